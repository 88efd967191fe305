"""Word documents, as they read with every tracked change accepted. Comments, notes and headers are left out.

This reader is our own because the libraries keep text that is hidden or struck through.
"""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.media.archives import open_zip
from bot.media.documents.package import SMALLEST_POINTS, Look, is_dark, is_white, read_part, small_number
from bot.media.documents.schema import Document, EmbeddedPicture, Grid, Passage, table_passages
from bot.media.unreadable import Unreadable

_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt", "txbxContent"}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FORMULA_PARTS = {"sup": "^({})", "sub": "_({})", "num": "({})/", "den": "({})", "rad": "√({})"}
_PAGE_AREA = 7_560_000 * 10_692_000  # A4, in the units of Word's drawings
_OFF = ("0", "false", "off")


def read_docx(data: bytes) -> Document:
    with open_zip(io.BytesIO(data)) as package:
        names = package.namelist()
        main = min((name for name in names if re.match(r"word/document\d*\.xml", name)), key=len)
        root = read_part(package, main)
        styles, links = (
            read_part(package, name) if name in names else Element("absent")
            for name in ("word/styles.xml", f"word/_rels/{main.removeprefix('word/')}.rels")
        )
    body = root.find("body")
    if body is None:
        raise Unreadable("damaged")
    reader = _WordReader(styles)
    dark_page = any(is_dark(ground.get("color", "")) for ground in root.iterfind("background"))
    passages = list(reader.blocks(body, shaded=dark_page))
    targets = {link.get("Id", ""): link.get("Target", "") for link in links}
    return Document(
        passages,
        reader.tables,
        pictures=list(_pictures(body, targets)),
        struck="".join(reader.struck),
        has_links=any(targets.get(link.get("id", ""), "").startswith("http") for link in body.iter("hyperlink")),
    )


def _pictures(body: Element, targets: dict[str, str]) -> Iterator[EmbeddedPicture]:
    is_typed = sum(map(len, body.itertext())) > 500
    for drawing in _within(body, "drawing", "pict"):
        if is_typed and drawing.find("anchor[@behindDoc='1']") is not None:
            continue  # It is the paper under the text.
        extent = drawing.find("*/extent")
        area = 0 if extent is None else small_number(extent.get("cx")) * small_number(extent.get("cy"))
        for image in (*drawing.iter("blip"), *drawing.iter("imagedata")):
            target = targets.get(image.get("embed") or image.get("id", ""), "")
            part = target.removeprefix("/") if target.startswith("/") else f"word/{target}"
            yield EmbeddedPicture(area / _PAGE_AREA or None, part if target else "")


def _look(properties: Element | None) -> Look:
    children = () if properties is None else properties
    return {child.tag: child.get("fill" if child.tag == "shd" else "val", "") for child in children}


def _is_shaded(look: Look) -> bool:
    return is_dark(look.get("shd", "")) or is_dark(look.get("highlight", ""))


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with these tags, through whatever wraps them."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _within(child, *tags)


class _WordReader:
    def __init__(self, styles: Element) -> None:
        self.tables: list[Grid] = []
        self.struck: list[str] = []
        self._styles = {style.get("styleId", ""): style for style in styles.iter("style")}
        self._looks: dict[str, Look] = {}

    def blocks(self, parent: Element, shaded: bool) -> Iterator[Passage]:
        carried = ""
        for block in _within(parent, "p", "tbl"):
            if block.tag == "tbl":
                yield from table_passages(self._table(block, shaded), len(self.tables) - 1)
                continue
            own = _look(block.find("pPr"))
            style = self._style(own.get("pStyle", ""))
            carried += self._text(block, style, shaded or _is_shaded(style | own))
            # A deleted paragraph mark joins this paragraph to the next.
            if block.find("pPr/rPr/del") is None:
                level = _heading_level(style | own)
                marker = "• " if "numPr" in style | own and not level and carried.strip() else ""
                yield from (Passage(line, level) for line in (marker + carried).split("\n"))
                carried = ""
            for box in _within(block, "txbxContent"):
                yield from self.blocks(box, shaded)
        if carried:
            yield Passage(carried.replace("\n", " "))

    def _table(self, table: Element, shaded: bool) -> Grid:
        styled = shaded or table.find("tblPr/tblStyle") is not None  # a table's style may shade any cell
        grid: Grid = []
        for row in _within(table, "tr"):
            if row.find("trPr/del") is None:
                skipped = small_number(_look(row.find("trPr")).get("gridBefore"))
                grid.append([""] * min(skipped, 64))
                for cell in _within(row, "tc"):
                    look = _look(cell.find("tcPr"))
                    text = "\n".join(passage.text for passage in self.blocks(cell, styled or _is_shaded(look)))
                    grid[-1] += [text.strip()] + [""] * (min(small_number(look.get("gridSpan"), 1), 64) - 1)
        self.tables.append(grid)
        return grid

    def _text(self, parent: Element, style: Look, shaded: bool) -> str:
        pieces = []
        for child in parent:
            if child.tag in _LEFT_OUT or (child.tag == "r" and self._is_hidden(child, style, shaded)):
                continue
            if child.tag == "r" and self._is_struck(child, style):
                self.struck.append(self._text(child, style, shaded))
            elif child.tag == "t":
                pieces.append((child.text or "").replace("\n", " "))
            elif child.tag in _SIGNS:
                pieces.append(_SIGNS[child.tag])
            elif child.find("sdtPr/showingPlcHdr") is None:
                text = self._text(child, style, shaded)
                pieces.append(_FORMULA_PARTS.get(child.tag, "{}").format(text) if text else "")
        return "".join(pieces)

    def _run_look(self, run: Element, style: Look) -> Look:
        own = _look(run.find("rPr"))
        return style | self._style(own.get("rStyle", "")) | own

    def _is_struck(self, run: Element, style: Look) -> bool:
        look = self._run_look(run, style)
        return any(look.get(line, "0") not in _OFF for line in ("strike", "dstrike"))

    def _is_hidden(self, run: Element, style: Look, shaded: bool) -> bool:
        look = self._run_look(run, style)
        if look.get("vanish", "0") not in _OFF:
            return True
        faint = is_white(look.get("color", "")) and not (shaded or _is_shaded(look))
        tiny = small_number(look.get("sz"), 24) < 2 * SMALLEST_POINTS
        return (faint or tiny) and bool("".join(run.itertext()).strip())

    def _style(self, name: str) -> Look:
        if name not in self._looks:
            self._looks[name] = {"name": name}  # also ends a loop of styles that are based on each other
            if (style := self._styles.get(name)) is not None:
                own = _look(style)
                inherited = self._style(own["basedOn"]) if "basedOn" in own else {}
                self._looks[name] = inherited | own | _look(style.find("pPr")) | _look(style.find("rPr"))
        return self._looks[name]


def _heading_level(look: Look) -> int:
    name = look.get("name", "").lower()
    if numbered := re.fullmatch(r"heading ?([1-9])", name):
        return int(numbered[1])
    outline = small_number(look.get("outlineLvl"), 9)
    return 1 if name == "title" else outline + 1 if outline < 9 else 0
