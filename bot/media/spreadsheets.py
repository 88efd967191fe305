"""XLSX and CSV files that open correctly in the reader's Excel, and in which no cell runs as a formula."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from agents.isolation.pool import IsolationPool
from agents.language import Language
from bot.messages import File

Kind = Literal["xlsx", "csv"]
Cell = str | int | float | None
"""None leaves the cell empty, and a word such as `absent` stays a word: averages skip both, and neither is a zero."""

_MEDIA_TYPES: dict[Kind, str] = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_LONGEST_CELL = 32_000
_WIDEST_COLUMN = 50


@dataclass(frozen=True)
class WorkbookTab:
    title: str
    header: list[str]
    rows: list[list[Cell]]


async def spreadsheet_file(
    pool: IsolationPool, sheet: WorkbookTab, stem: str, kind: Kind, language: Language, *, background: bool = False
) -> File:
    if kind == "csv":
        data = await pool.run(write_csv, sheet, language, timeout=60, background=background)
    else:
        data = await pool.run(write_xlsx, sheet, timeout=60, preload=["openpyxl"], background=background)
    return File(name=f"{stem}.{kind}", data=data, media_type=_MEDIA_TYPES[kind])


def write_csv(sheet: WorkbookTab, language: Language) -> bytes:
    """UTF-8 with a byte-order mark. French Excel expects semicolons and decimal commas."""
    separator, decimal_mark = (";", ",") if language == "fr" else (",", ".")

    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            text = _writable(cell)
            # Under the other separator, Excel would start a new cell in the middle of this one.
            text = re.sub(r"(?<=[,;\t\n])(?=[=+@]|-\S)", "'", text)
            return "'" + text if _FORMULA.match(text) else text
        return "" if cell is None else f"{cell:.10g}".replace(".", decimal_mark)

    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator)
    writer.writerow(map(written, sheet.header))
    writer.writerows(map(written, row) for row in sheet.rows)
    return output.getvalue().encode("utf-8-sig")


def write_xlsx(sheet: WorkbookTab) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    page = workbook.create_sheet(re.sub(r"[\[\]:*?/\\']", " ", _writable(sheet.title))[:31].strip() or None)
    page.freeze_panes = "B2"
    for number, column in enumerate(zip(sheet.header, *sheet.rows[:200], strict=True), start=1):
        page.column_dimensions[get_column_letter(number)].width = min(_WIDEST_COLUMN, max(map(_width, column)) + 3)

    def written(value: Cell, bold: bool = False) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(page, _writable(value) or None)
        if cell.value:
            cell.data_type = "s"
        if _FORMULA.match(value):
            cell.quotePrefix = True  # so that it stays text when it is edited
        if bold:
            cell.font = Font(name="Calibri", size=11, bold=True)
        return cell

    page.append([written(name, bold=True) for name in sheet.header])
    for row in sheet.rows:
        page.append([written(value) for value in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _writable(text: str) -> str:
    return _UNWRITABLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")[:_LONGEST_CELL]


def _width(cell: Cell) -> int:
    text = "" if cell is None else str(cell)[:_WIDEST_COLUMN]
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
