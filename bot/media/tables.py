"""Tables in text, workbooks and documents, as Excel and schools' software really save them."""

import csv
import datetime
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from agents.language import unaccented
from bot.media.documents import parse_document
from bot.media.documents.opendocument import read_open_document
from bot.media.documents.schema import Document, Grid
from bot.media.documents.web_page import is_web_page, read_web_page
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.unreadable import MOST_ROWS, Unreadable, check_size
from bot.messages import MAX_FILE_BYTES

_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_MOST_COLUMNS = 256
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class NamedGrid:
    """A sheet of a workbook, or a table of a document."""

    name: str
    cells: Grid
    struck: str = ""
    """The text that is struck through, which the cells leave out."""


@dataclass(frozen=True)
class Table:
    header: list[str]
    """The first row below any title. A bare list of names has no header, and then this is its first name."""
    rows: list[list[str]]
    """Trimmed text, each row as wide as the header, with empty rows and columns left out."""
    numbers: list[int]
    """Each row's number as a spreadsheet shows it, for messages."""
    titles: list[str]
    """The rows above the header."""
    header_number: int
    name: str = ""
    """The name of its sheet."""

    def column(self, *names: str) -> int | None:
        """The column under the first of these names that is there, whatever its case, accents and spacing."""
        labels = [label(cell) for cell in self.header]
        return next((labels.index(label(name)) for name in names if label(name) in labels), None)


def label(text: str) -> str:
    """`Prénom ` and `PRENOM` are the same label."""
    bare = unaccented(text.casefold())
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))


def read_number(text: str) -> float | None:
    """`15`, `15.5` or `15,5`."""
    typed = unicodedata.normalize("NFKC", text).strip().replace(",", ".").replace("−", "-")
    return (
        float(typed)
        if re.fullmatch(r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?", typed)
        else None
    )


def read_tables(name: str, data: bytes, headers: Sequence[str] = ()) -> list[Table]:
    """Returns a table for each sheet. `headers` are column names to expect, which settle where its header is."""
    return [replace(_table(grid.cells, headers), name=grid.name) for grid in read_grids(name, data)]


def read_grids(name: str, data: bytes) -> list[NamedGrid]:
    """Returns every sheet or table that holds anything, cell for cell. Raises Unreadable."""
    check_size(data)
    match sniff(name, data):
        case "text":
            text = decode(data)
            grids = _tables_of(read_web_page(text)) if is_web_page(name, text) else [NamedGrid("", split_text(text))]
        case "xlsx":
            grids = _read_workbook(data)
        case "xls":
            grids = _read_old_workbook(data)
        case "ods":
            grids = _tables_of(read_open_document(data))
        case "docx" | "odt" | "rtf":
            grids = _tables_of(parse_document(name, data))
        case _:
            raise Unreadable("not_a_table")
    if not (grids := [grid for grid in grids if any(map(any, grid.cells))]):
        raise Unreadable("empty")
    return grids


def _tables_of(document: Document) -> list[NamedGrid]:
    """A table is named by its sheet, or else by the line above it. With no table, each line is a row."""
    grids: list[NamedGrid] = []
    above = ""
    for block in document.blocks():
        if isinstance(block, list):
            sheets = zip(document.tables, document.table_names, strict=False)
            name = next((name for table, name in sheets if table is block), "")
            grids.append(NamedGrid(name or above, _bounded(block)))
            above = ""
        else:
            above = block.text
    grids = grids or [NamedGrid("", _bounded(passage.text.split("\t") for passage in document.passages))]
    return [replace(grids[0], struck=document.struck), *grids[1:]]


def split_text(text: str) -> Grid:
    """The separator is chosen here because csv.Sniffer is misled by titles and decimal commas."""
    csv.field_size_limit(MAX_FILE_BYTES)
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(text[:500_000], candidate))
        if not _regularity(text[:500_000], separator):
            separator = "\x1f"  # one column, whose cells may hold commas
    try:
        return _bounded(_split(text, separator, strict=True))
    except csv.Error as error:
        if "end of data" in str(error):
            raise Unreadable("cut_off") from None  # an open quotation mark would swallow every later row
        return _bounded(_split(text, separator))


def _split(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _regularity(text: str, separator: str) -> float:
    """The share of rows that have the usual number of cells, less for a comma, which also marks decimals."""
    widths = [len(row) for row in islice(_split(text, separator), 200) if "".join(row).strip()]
    split = Counter(width for width in widths if width > 1)
    if not split:
        return 0
    width, count = split.most_common(1)[0]
    share = (count + split.total()) / 2 / len(widths)
    if share < 0.4 and count < 2:
        return 0
    return share * (0.9 if separator == "," else 1) + min(width, 20) / 1000


def _bounded(rows: Iterable[Sequence[object]]) -> Grid:
    grid: Grid = []
    empty_run = 0
    for row in rows:
        cells = [_cell(value) for value in row[:_MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        empty_run = 0 if cells else empty_run + 1
        if empty_run > 2000:  # formatting that was dragged to the foot of the sheet
            break
        if cells and len(grid) >= MOST_ROWS:
            raise Unreadable("too_many_rows")
        grid.append(cells)
    return grid


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    text = "" if value is None else unicodedata.normalize("NFC", str(value)).replace("_x000D_", "").strip()
    kept_as_text = re.fullmatch(r'="([^"]*)"', text)
    return kept_as_text[1] if kept_as_text else text


def _read_workbook(data: bytes) -> list[NamedGrid]:
    """openpyxl reads these, since calamine cannot say which cells are percentages or struck through."""
    from openpyxl import load_workbook

    try:
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [_read_sheet(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    except (Unreadable, MemoryError):
        raise
    except Exception:  # openpyxl raises whatever a bad part happens to cause
        raise Unreadable("damaged") from None


def _read_sheet(sheet: Any) -> NamedGrid:
    struck: list[str] = []

    def shown(cell: Any) -> object:
        if cell.value is None:
            return None
        if cell.font.strike:
            struck.append(_cell(cell.value))
            return None
        is_percentage = isinstance(cell.value, int | float) and cell.number_format.endswith("%")
        return f"{cell.value * 100:.10g}%" if is_percentage else cell.value

    sheet.reset_dimensions()  # schools' software often states a wrong size
    cells = _bounded([shown(cell) for cell in row] for row in sheet.iter_rows())
    return NamedGrid(sheet.title, cells, " ".join(struck))


def _read_old_workbook(data: bytes) -> list[NamedGrid]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return [
            NamedGrid(name, _bounded(workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)))
            for name in names
        ]
    except CalamineError as error:
        raise Unreadable("encrypted" if isinstance(error, PasswordError) else "damaged") from None


def _table(grid: Grid, headers: Sequence[str]) -> Table:
    numbered = [(number, row) for number, row in enumerate(grid, start=1) if any(row)]
    start = _header_position([row for _, row in numbered], {label(name) for name in headers})
    titles = [" ".join(filter(None, row)) for _, row in numbered[:start]]
    used = sorted({column for _, row in numbered[start:] for column, cell in enumerate(row) if cell})
    (header_number, header), *body = (
        (number, [row[at] if at < len(row) else "" for at in used]) for number, row in numbered[start:]
    )
    body = [(number, row) for number, row in body if row != header]  # repeated on every printed page
    return Table(header, [row for _, row in body], [number for number, _ in body], titles, header_number)


def _header_position(rows: Grid, expected: set[str]) -> int:
    first_rows = rows[:_MOST_TITLE_ROWS]
    filled = [sum(map(bool, row)) for row in rows[:200]]
    matches = [len(expected & {label(cell[:100]) for cell in row}) for row in first_rows]
    if any(matches):
        return max(range(len(first_rows)), key=lambda position: (matches[position], filled[position]))
    usual = max(Counter(filled).items(), key=lambda entry: (entry[1] * min(entry[0], 3), entry[0]))[0]
    for position, row in enumerate(first_rows):
        corner_is_blank = not row[0] and filled[position] == usual - 1 >= 2
        if (filled[position] >= usual or corner_is_blank) and not next(filter(None, row)).endswith((":", "：")):
            return position
    return 0
