"""Finds a rubric table's header, and what each of its columns holds."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from statistics import mean
from typing import Literal

from bot.media.documents.schema import Grid
from bot.media.rubrics.bands import Band, read_band, stated_direction
from bot.media.rubrics.vocabulary import is_total, read_weight
from bot.media.tables import label

ColumnRole = Literal["name", "weight", "points", "score", "description", "band", "serial", "remarks"]

_ROLES: dict[ColumnRole, str] = {
    "serial": r"no?|n°|nr|item no|序号|编号|番号",
    "weight": r"(?:\w+ )?weight(?:ing|s)?(?: \w+)?|percent(?:age)?|share|multiplier|poids|ponderation|coef+(?:icient)?"
    "|权重|比重|占比|重み|比率|割合",
    "points": r"(?:max(?:imum)?|possible|total|available) (?:points?|marks?|score|pts)|(?:points?|marks?|pts)"
    r"(?: (?:possible|available|max|maximum))?|max|maximum|out of|worth"
    r"|value|bareme|sur|分值|满分|配分|配点|満点|分数段",
    "score": r"(?:(?:your|my|self|peer|teacher|student) )?(?:score|rating)"
    r"|(?:points?|marks?) (?:earned|awarded|obtenus)"
    r"|total|mark range|range|note|得分|评分|分数|[自互师]评|得点|点数|自己評価",
    "description": r"(?:\w+ )?(?:descriptions?|descriptors?)(?: \w+)*|details?|what .*|notes|characteristics|guidance"
    r"|descripteurs?|attendus|indicateurs?(?: de reussite)?|.{0,4}(?:描述|说明|要求|要点|细则|説明)",
    "remarks": r"(?:\w+ )?(?:comments?|feedback)|remarks|commentaires?"
    r"|observations?|remarques?|评语|备注|コメント|備考",
    "band": r"(?:performance |achievement )?(?:levels?|bands?|grade)|niveaux?(?: de maitrise)?|paliers?|等级|档次|等第"
    "|レベル|段階|評定|評価",
    "name": r"(?:\w+ )?criteri(?:on|a)(?: name)?|name|(?:\w+ )?category|strand|trait|skills?"
    r"|aspect|area|domain|dimension|element"
    r"|component|(?:assessment )?objectives?|criteres?(?: \w+)*|competences?(?: \w+)?|domaines?|nom|items?"
    "|.{0,4}(?:项目?|标准|维度|指标|観点|項目|[基規]準)|[评評][价分]内容",
}
_TICK = re.compile(r"[\s☐□☑✓✔_.…]*")
_LONGEST_HEADING = 45


def role_of(heading: str) -> ColumnRole | None:
    """Headings only hint at a column's part. What the column holds has the last word."""
    signs: dict[str, ColumnRole] = {"%": "weight", "#": "serial", "/": "points"}
    plain = label(re.sub(r"[(（].*[)）]|/ ?\d+", "", heading[:100]))
    return signs.get(heading) or next((role for role, names in _ROLES.items() if re.fullmatch(names, plain)), None)


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[str]
    """Its filled cells, without those of any row of totals."""
    is_full: bool = False

    @property
    def role(self) -> ColumnRole | None:
        return role_of(self.heading)

    @cached_property
    def bands(self) -> list[Band]:
        """The levels that its cells name, if nearly all of them name one."""
        if self.role == "description":
            return []
        bands = [band for cell in self.cells if (band := read_band(cell))]
        if self.role != "band":
            bands = [band for band in bands if not band.may_be_criterion]
        return bands if len(bands) > 0.7 * len(self.cells) else []

    @property
    def is_numeric(self) -> bool:
        return sum(read_weight(cell) is not None for cell in self.cells) * 2 > len(self.cells)

    @property
    def counts_rows(self) -> bool:
        marks = [label(cell) for cell in self.cells]
        runs = ([str(at + 1) for at in range(len(marks))], list("abcdefghijklmnop"), list("一二三四五六七八九十"))
        return self.role == "serial" or (len(marks) > 1 and any(marks == run[: len(marks)] for run in runs))

    @property
    def is_text(self) -> bool:
        return bool(self.cells) and not self.is_numeric and self.role != "serial"

    @property
    def is_prose(self) -> bool:
        """Whether its cells are as long as sentences, which names seldom are."""
        return sum(len(cell.split("\n")[0].encode()) for cell in self.cells) > 32 * len(self.cells)


@dataclass(frozen=True)
class RubricTable:
    above: Grid
    header: list[str]
    """Empty headings, if it has no header."""
    rows: Grid

    @cached_property
    def body(self) -> Grid:
        """Its rows, without headings and totals."""
        return [row for row in self.rows if not is_lone(row) and not is_total_row(row)] or self.rows

    @cached_property
    def columns(self) -> list[Column]:
        return [
            Column(heading, [row[at] for row in self.body if row[at]], is_full=all(row[at] for row in self.body))
            for at, heading in enumerate(self.header)
        ]

    @cached_property
    def is_points_grid(self) -> bool:
        """Whether each row only lists the points that can be given, as in `Spelling | 0 | 1 | 2`."""
        rows = [[band for cell in row[1:] if (band := read_band(cell))] for row in self.body]
        return not any(self.header) and all(len(bands) > 2 and stated_direction(bands)[0] for bands in rows)

    def turned(self) -> "RubricTable":
        """Returns the table with its rows as columns."""
        rows = [self.header, *self.rows] if any(self.header) else self.rows
        first, *others = (list(column) for column in zip(*rows, strict=True))
        if len(rows) == 2 and first[0] and read_weight(first[1]) and not role_of(first[0]):
            return RubricTable([], ["", ""], [first, *others])
        return RubricTable([], ["Criterion", *first[1:]], others)


def one_line(row: list[str]) -> str:
    return " | ".join(" ".join(cell.split()) for cell in row if cell)


def is_total_row(row: list[str]) -> bool:
    return any(map(is_total, row[:2]))


def is_lone(row: list[str]) -> bool:
    """Says whether a row has only its first cell, as a title or a merged row does."""
    return len(row) > 1 and bool(row[0]) and not any(row[1:])


def tidy(grid: Grid) -> Grid:
    """Returns equally wide rows, without empty rows and columns or boxes to tick."""
    rows = [["" if _TICK.fullmatch(cell) else cell.strip() for cell in row] for row in grid]
    columns = [column for column in zip_longest(*filter(any, rows), fillvalue="") if any(column)]
    return [list(row) for row in zip(*columns, strict=True)]


def split_header(rows: Grid) -> RubricTable:
    headless = RubricTable([], [""] * len(rows[0]), rows)
    start = next((at for at in range(min(len(rows), 20)) if _is_header(rows[at], rows[at + 1 :])), None)
    if start is None:
        return headless
    header, end = rows[start], start + 1
    while end < len(rows) - 1 and end < start + 3 and _goes_on(header, rows[end]):
        header, end = _joined(header, rows[end]), end + 1
    if end < len(rows) and not rows[end][0] and not role_of(header[0]) and not _names_further_in(header):
        return headless  # It was the first criterion's own row of points.
    return RubricTable(rows[:start], header, [row for row in rows[end:] if row not in rows[start:end]])


def _names_further_in(header: list[str]) -> bool:
    return any(role_of(cell) in ("name", "description") for cell in header[1:])


def _is_header(row: list[str], below: Grid) -> bool:
    filled = [cell for cell in row if cell]
    roles = [role for cell in filled if (role := role_of(cell))]
    if len(row) == 1:
        return role_of(row[0]) == "name"
    if not below or any(len(cell) > 100 for cell in row) or re.search(r"_{3}|[:：]$", row[0]):
        return False
    if len(filled) < 2:
        return bool(roles) and not row[0] and len(row) == 2
    bands = [band for cell in row[1:] if (band := read_band(cell))]
    if label(row[0]) in ("name", "nom") and any(role_of(other[0]) == "name" and other != row for other in below):
        return False  # It is a form's line for the pupil's name.
    if len(roles) > 1 or role_of(row[0]) in ("name", "band") or (roles and not row[0]):
        return not (len(filled) == 2 and filled[1].isdigit())  # `Level | 9` is a setting.
    if len(bands) > 1:
        # A criterion's own points look like numbered levels, but then the next criterion has some too.
        next_has_points = below[0][0] and sum(read_band(cell) is not None for cell in below[0][1:]) > 1
        return not (row[0] and next_has_points and all(band.rank is None for band in bands))
    return _differs_from_body(row, below)


def _differs_from_body(row: list[str], below: Grid) -> bool:
    """Headings that we do not know still differ from what is under them: they are shorter, or words over numbers."""
    under = [Column(cell, [other[at] for other in below if other[at]]) for at, cell in enumerate(row) if cell]
    is_narrow = len(under) < max(sum(map(bool, other)) for other in below) - 1
    if is_narrow or any(len(each.heading) > _LONGEST_HEADING or read_weight(each.heading) for each in under):
        return False
    if sum(not each.cells for each in under) > 1 and under[0].cells:
        return True  # Its columns are there to be ticked.
    if any((each.is_numeric or each.bands) and not read_band(each.heading) for each in under):
        return True
    cells = [len(cell) for column in under[1:] for cell in column.cells]
    is_shorter = len(under) > 2 and bool(cells) and mean(cells) > 2 * mean(len(each.heading) for each in under[1:])
    return is_shorter or bool(below[0][0] and not row[0])


def _goes_on(header: list[str], row: list[str]) -> bool:
    """Says whether a row is a further line of the header, as when numbers stand under the levels' names."""
    cells = [cell for cell in row[1:] if cell]
    if row[0] not in ("", header[0]) and role_of(row[0]) not in ("name", "points", "score", "band"):
        return False
    if len(cells) < 2 or any(len(cell) > _LONGEST_HEADING for cell in cells):
        return False
    if any(cell and not heading for heading, cell in zip(header[1:], row[1:], strict=True)):
        return True
    are_headings = sum(bool(read_band(cell) or role_of(cell)) for cell in cells) * 2 > len(cells)
    # Under the criteria's names, a row headed `Points` holds their weights.
    return are_headings and (not row[0] or any(map(read_band, header[1:])))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """A heading that spans several columns, such as `Levels of achievement`, gives way to the ones below it."""
    joined = [upper[0] or lower[0]]
    for at in range(1, len(upper)):
        spans = at + 1 < len(upper) and not upper[at + 1] and lower[at + 1]
        repeats = upper.count(upper[at]) > 1
        parts = [lower[at]] if lower[at] and (spans or repeats) else dict.fromkeys((upper[at], lower[at]))
        joined.append("\n".join(filter(None, parts)))
    return joined


def is_even_run(bands: list[Band]) -> bool:
    """Says whether numbered bands go up or down in equal steps, as 6, 5, 4 do and weights seldom do."""
    numbers = [band.number for band in bands if band.number is not None]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and steps != {0}
