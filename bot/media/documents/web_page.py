"""HTML, as Moodle and Canvas export typed work and as schools' software saves tables under the name .xls.

This reader is our own because converters keep text that is hidden or struck through.
It also reads the tables of Excel's old XML format, which SIMS exports.
"""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from bot.media.documents.package import SMALLEST_POINTS, is_white, small_number
from bot.media.documents.schema import Document, EmbeddedPicture, Grid, Passage, table_passages
from bot.media.unreadable import MOST_ROWS, Unreadable

_OPENING = re.compile(
    r"\s*(?:<\?.{0,200}?\?>\s*|<!--.{0,2000}?-->\s*){0,4}"
    r"<(?:!doctype html|html|head|meta|body|style|p|div|span|table|h[1-6]|[ou]l|article|section|a|img|workbook)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_LEFT_OUT = {"script", "style", "title", "template", "noscript", "rt", "rp", "svg", "comment", "documentproperties"}
_STRUCK = {"s", "strike", "del"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "source", "embed", "area", "base"}
_BLOCKS = {"p", "div", "br", "hr", "li", "dt", "dd", "blockquote", "pre", "section", "article", "header", "caption"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell")
_PAGE_PIXELS = 794 * 1123
_WIDEST_SPAN = 64
_DEEPEST = 200


def is_web_page(name: str, text: str) -> bool:
    named = name.lower().endswith((".html", ".htm", ".xhtml")) and bool(re.search(r"</\w+>|<br", text))
    return named or bool(_OPENING.match(text))


def read_web_page(text: str) -> Document:
    reader = _PageReader(text)
    try:
        reader.feed(text)
        reader.close()
    except AssertionError:  # The parser says this of a malformed declaration.
        raise Unreadable("damaged") from None
    return reader.finish()


@dataclass(frozen=True)
class _Element:
    tag: str = ""
    hidden: bool = False
    struck: bool = False
    white: bool = False
    shaded: bool = False
    heading: int = 0
    preformatted: bool = False


@dataclass
class _OpenTable:
    rows: Grid = field(default_factory=list)
    cell: int | None = None
    covered: set[tuple[int, int]] = field(default_factory=set)
    """The rows and columns that merged cells reach into."""


def _declarations(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _is_white(colour: str) -> bool:
    return is_white(colour) or bool(re.match(r"#fff$|rgba?\((?:\s*2[45]\d\s*[,)]){3}", colour))


class _PageReader(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        # Google Docs and Word put a run's look in a class.
        rules = re.findall(r"\.([\w-]{1,60}) ?\{([^{}]{0,2000})\}", text.partition("<body")[0])
        self._classes = {name: _declarations(style) for name, style in rules}
        self._open = [_Element()]
        self._open_tables: list[_OpenTable] = []
        self._pieces: list[str] = []
        self._struck: list[str] = []
        self._passages: list[Passage] = []
        self._tables: list[Grid] = []
        self._pictures: list[EmbeddedPicture] = []
        self._sheet_names: list[str] = []
        self._has_links = False

    def finish(self) -> Document:
        while self._open_tables:
            self._end_table()
        self._end_paragraph()
        return Document(
            self._passages,
            self._tables,
            pictures=self._pictures,
            struck="".join(self._struck),
            has_links=self._has_links,
            table_names=self._sheet_names,
        )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS or tag in _HEADINGS or tag in ("table", *_ROWS, *_CELLS):
            self._end_paragraph()
        if tag in ("p", "li", *_ROWS, *_CELLS):
            self._close(tag, within=("table", "ul", "ol"))  # These need no end tag.
        if tag not in _EMPTY and len(self._open) < _DEEPEST:
            self._open.append(self._element(tag, attributes))
        if tag == "table":
            self._open_tables.append(_OpenTable())
        elif tag in _ROWS and self._open_tables:
            self._open_tables[-1].rows.append([])
            self._open_tables[-1].cell = None
        elif tag in _CELLS and self._open_tables:
            self._start_cell(self._open_tables[-1], attributes)
        elif tag == "worksheet":
            self._sheet_names.append(attributes.get("ss:name", ""))
        elif tag == "li":
            self._pieces.append("• ")
        elif tag == "img":
            area = small_number(attributes.get("width")) * small_number(attributes.get("height"))
            self._pictures.append(EmbeddedPicture(area / _PAGE_PIXELS or None))
        if tag in ("a", "iframe", "meta") and re.search("https?://", " ".join(attributes.values())):
            self._has_links = True

    def handle_endtag(self, tag: str) -> None:
        if tag == "table" and self._open_tables:
            self._end_table()
        elif tag in _BLOCKS or tag in _HEADINGS or tag in _CELLS:
            self._end_paragraph()
        self._close(tag)

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.hidden or (element.white and not element.shaded and data.strip()):
            return
        text = data if element.preformatted else re.sub(r"[ \t\n\xa0]+", " ", data)
        (self._struck if element.struck else self._pieces).append(text)

    def _close(self, tag: str, within: tuple[str, ...] = ()) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return
            if self._open[depth].tag in within:
                return

    def _element(self, tag: str, attributes: dict[str, str]) -> _Element:
        look = {"color": attributes.get("color", ""), "background": attributes.get("bgcolor", "")}
        for name in attributes.get("class", "").split():
            look |= self._classes.get(name, {})
        look |= _declarations(attributes.get("style", ""))
        parent = self._open[-1]
        size = re.fullmatch(r"(\d+)(?:\.\d+)?p[xt]|(0)", look.get("font-size", ""))
        unseen = look.get("display") == "none" or look.get("visibility") == "hidden" or "hidden" in attributes
        tiny = size is not None and small_number(size[1] or size[2], 12) < SMALLEST_POINTS
        ground = look.get("background-color") or look["background"]
        return replace(
            parent,
            tag=tag,
            hidden=parent.hidden or tag in _LEFT_OUT or unseen or tiny,
            struck=parent.struck or tag in _STRUCK or "line-through" in " ".join(look.values()),
            white=_is_white(look["color"]) if look["color"] else parent.white,
            shaded=parent.shaded if ground in ("", "transparent", "none") else not _is_white(ground),
            heading=_HEADINGS.get(tag, parent.heading),
            preformatted=parent.preformatted or tag == "pre",
        )

    def _start_cell(self, table: _OpenTable, attributes: dict[str, str]) -> None:
        if not table.rows:
            table.rows.append([])
        if len(table.rows) > MOST_ROWS:
            raise Unreadable("too_many_rows")
        number, row = len(table.rows), table.rows[-1]
        skip_to = min(small_number(attributes.get("ss:index")), _WIDEST_SPAN) - 1
        while (number, len(row)) in table.covered or len(row) < skip_to:
            row.append("")
        across = small_number(attributes.get("colspan"), 1) + small_number(attributes.get("ss:mergeacross"))
        across = min(max(across, 1), _WIDEST_SPAN)
        down = min(small_number(attributes.get("rowspan"), 1), _WIDEST_SPAN)
        table.covered |= {(number + below, len(row) + at) for below in range(1, down) for at in range(across)}
        table.cell = len(row)
        row += [""] * across

    def _end_paragraph(self) -> None:
        text, self._pieces = re.sub(" +", " ", "".join(self._pieces)).strip(), []
        if text == "•":
            self._pieces = ["• "]  # The item's text is in a paragraph of its own.
        elif text:
            self._add([Passage(line, self._open[-1].heading) for line in text.split("\n")])

    def _add(self, passages: list[Passage]) -> None:
        table = self._open_tables[-1] if self._open_tables else None
        if table and table.cell is not None:
            row = table.rows[-1]
            row[table.cell] = "\n".join([row[table.cell], *(passage.text for passage in passages)]).strip()
        else:
            self._passages += passages

    def _end_table(self) -> None:
        self._end_paragraph()
        self._tables.append(self._open_tables.pop().rows)
        self._add(table_passages(self._tables[-1], len(self._tables) - 1))
