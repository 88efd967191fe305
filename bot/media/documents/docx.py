"""Word documents, as they read with every tracked change accepted. Comments, notes and headers are left out."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.media.archives import open_zip
from bot.media.documents.package import SMALLEST_POINTS, is_white, read_part, small_number
from bot.media.documents.schema import Document, Grid, Passage, table_passages
from bot.media.unreadable import Unreadable

_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt", "txbxContent"}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FORMULA_PARTS = {"sup": "^({})", "sub": "_({})", "num": "({})/", "den": "({})", "rad": "√({})"}
_OFF = ("0", "false", "off")

Look = dict[str, str]


def read_docx(data: bytes) -> Document:
    with open_zip(io.BytesIO(data)) as package:
        names = package.namelist()
        main = min((name for name in names if re.match(r"word/document\d*\.xml", name)), key=len)
        body = read_part(package, main).find("body")
        styles = read_part(package, "word/styles.xml") if "word/styles.xml" in names else Element("styles")
    if body is None:
        raise Unreadable("damaged")
    reader = _Reader(styles)
    passages = list(reader.blocks(body, shaded=False))
    pictures = any(element.tag in ("blip", "imagedata") for element in body.iter())
    return Document(passages, reader.tables, has_pictures=pictures)


def _look(properties: Element | None) -> Look:
    children = () if properties is None else properties
    return {child.tag: child.get("fill" if child.tag == "shd" else "val", "") for child in children}


def _is_shaded(look: Look) -> bool:
    fills = (look.get("shd", ""), look.get("highlight", ""))
    return any(fill not in ("", "auto", "none") and not is_white(fill) for fill in fills)


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with these tags, through whatever wraps them."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _within(child, *tags)


class _Reader:
    def __init__(self, styles: Element) -> None:
        self.tables: list[Grid] = []
        self._styles = {style.get("styleId", ""): style for style in styles.iter("style")}
        self._looks: dict[str, Look] = {}

    def blocks(self, parent: Element, shaded: bool) -> Iterator[Passage]:
        carried = ""
        for block in _within(parent, "p", "tbl"):
            if block.tag == "tbl":
                yield from table_passages(self._table(block))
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
                yield from self.blocks(box, shaded=False)
        if carried:
            yield Passage(carried.replace("\n", " "))

    def _table(self, table: Element) -> Grid:
        styled = table.find("tblPr/tblStyle") is not None  # a table's style may shade any cell
        grid: Grid = []
        for row in _within(table, "tr"):
            if row.find("trPr/del") is None:
                grid.append([])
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
            if child.tag == "t":
                pieces.append((child.text or "").replace("\n", " "))
            elif child.tag in _SIGNS:
                pieces.append(_SIGNS[child.tag])
            elif child.find("sdtPr/showingPlcHdr") is None:
                text = self._text(child, style, shaded)
                pieces.append(_FORMULA_PARTS.get(child.tag, "{}").format(text) if text else "")
        return "".join(pieces)

    def _is_hidden(self, run: Element, style: Look, shaded: bool) -> bool:
        own = _look(run.find("rPr"))
        look = style | self._style(own.get("rStyle", "")) | own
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
