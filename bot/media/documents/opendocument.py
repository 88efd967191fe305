"""LibreOffice's documents and sheets, with tracked changes accepted and without comments or notes.

This reader is our own because the libraries keep text that is hidden or struck through.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from bot.media.archives import open_zip
from bot.media.documents.package import SMALLEST_POINTS, Look, is_dark, is_white, read_part, small_number
from bot.media.documents.schema import Document, EmbeddedPicture, Grid, Passage, table_passages
from bot.media.unreadable import MOST_ROWS, Unreadable

_LEFT_OUT = {
    *("tracked-changes", "annotation", "note", "hidden-text", "ruby-text", "table-of-content"),
    *("title", "desc", "binary-data"),
}
_SIGNS = {"tab": "\t", "line-break": "\n"}
_MOST_COLUMNS = 256
_CENTIMETRES = {"cm": 1, "mm": 0.1, "in": 2.54, "pt": 2.54 / 72}
_PAGE_AREA = 21 * 29.7


def read_open_document(data: bytes) -> Document:
    with open_zip(io.BytesIO(data)) as package:
        content = read_part(package, "content.xml")
        shared = read_part(package, "styles.xml") if "styles.xml" in package.namelist() else Element("styles")
    body = content.find("body")
    if body is None:
        raise Unreadable("damaged")
    styles = {style.get("name", ""): style for part in (shared, content) for style in part.iter("style")}
    reader = _OpenDocumentReader(styles)
    pages = (*shared.iter("page-layout-properties"), *shared.iter("drawing-page-properties"))
    grounds = [
        page.get("background-color") or page.get("fill-color", "") for page in pages if page.get("fill") != "none"
    ]
    passages = list(reader.blocks(body, {"page-color": next(filter(is_dark, grounds), "")}))
    pictures = [
        EmbeddedPicture(_length(frame, "width") * _length(frame, "height") / _PAGE_AREA or None, image.get("href", ""))
        for frame in body.iter("frame")
        if (image := frame.find("image")) is not None
    ]
    return Document(
        passages,
        reader.tables,
        pictures=pictures,
        struck="".join(reader.struck),
        has_links=any(link.get("href", "").startswith("http") for link in body.iter("a")),
        table_names=reader.table_names,
    )


def _length(frame: Element, side: str) -> float:
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(cm|mm|in|pt)", frame.get(side, ""))
    return float(found[1]) * _CENTIMETRES[found[2]] if found else 0


def _is_hidden(look: Look) -> bool:
    size = look.get("font-size", "")
    tiny = size.endswith("pt") and small_number(size[:-2].partition(".")[0], 12) < SMALLEST_POINTS
    shaded = is_dark(look.get("background-color", "")) or is_dark(look.get("page-color", ""))
    faint = is_white(look.get("color", "")) and not shaded
    return look.get("display") == "none" or tiny or faint


class _OpenDocumentReader:
    def __init__(self, styles: dict[str, Element]) -> None:
        self.tables: list[Grid] = []
        self.table_names: list[str] = []
        self.struck: list[str] = []
        self._styles = styles
        self._looks: dict[str, Look] = {}

    def blocks(self, parent: Element, around: Look) -> Iterator[Passage]:
        for child in parent:
            if child.tag in _LEFT_OUT or child.get("display") == "none":
                continue
            if child.tag in ("p", "h"):
                look = around | self._style(child.get("style-name", ""))
                titled = "Title" in (look.get("name"), look.get("parent-style-name"))
                level = small_number(child.get("outline-level"), 1) if child.tag == "h" else int(titled)
                yield from (Passage(line, level) for line in self._text(child, look).split("\n"))
                for box in child.iterfind("frame/text-box"):
                    yield from self.blocks(box, around)
            elif child.tag == "table":
                yield from table_passages(self._table(child, around), len(self.tables) - 1)
            elif child.tag == "list-item":
                for position, item in enumerate(self.blocks(child, around)):
                    plain = position or item.heading or item.text.startswith("• ") or not item.text
                    yield item if plain else replace(item, text=f"• {item.text}")
            else:
                yield from self.blocks(child, around)

    def _table(self, table: Element, around: Look) -> Grid:
        grid: Grid = []
        for row in (*table.iterfind("*/table-row"), *table.iterfind("table-row")):
            cells: list[str] = []
            for cell in row:
                passages = self.blocks(cell, around | self._style(cell.get("style-name", "")))
                repeats = min(small_number(cell.get("number-columns-repeated"), 1), _MOST_COLUMNS - len(cells))
                cells += ["\n".join(passage.text for passage in passages).strip()] * repeats
            while cells and not cells[-1]:
                cells.pop()
            # A sheet ends in one empty row that is repeated a million times.
            grid += [cells] * (min(small_number(row.get("number-rows-repeated"), 1), MOST_ROWS + 1) if cells else 1)
            if len(grid) > MOST_ROWS:
                raise Unreadable("too_many_rows")
        self.tables.append(grid)
        self.table_names.append(table.get("name", ""))
        return grid

    def _text(self, parent: Element, look: Look) -> str:
        def seen(text: str | None) -> str:
            if text and look.get("text-line-through-style", "none") != "none":
                self.struck.append(text)
                return ""
            return "" if not text or (text.strip() and _is_hidden(look)) else text.replace("\n", " ")

        pieces = [seen(parent.text)]
        for child in parent:
            if child.tag == "s":
                pieces.append(" " * min(small_number(child.get("c"), 1), 80))
            elif child.tag in _SIGNS:
                pieces.append(_SIGNS[child.tag])
            elif child.tag not in _LEFT_OUT and child.tag != "frame":
                pieces.append(self._text(child, look | self._style(child.get("style-name", ""))))
            pieces.append(seen(child.tail))
        return "".join(pieces)

    def _style(self, name: str) -> Look:
        if name not in self._looks:
            self._looks[name] = {"name": name} if name else {}  # also ends a loop of parents
            if (style := self._styles.get(name)) is not None:
                own = {key: value for part in (style, *style) for key, value in part.attrib.items()}
                self._looks[name] = self._style(style.get("parent-style-name", "")) | own
        return self._looks[name]
