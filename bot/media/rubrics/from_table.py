"""A rubric as a table. Its structure says whether a row is a criterion or a level, and which way it is turned."""

import re

from bot.media.documents.schema import Grid
from bot.media.doubts import Option
from bot.media.rubrics.bands import read_band, split_cell
from bot.media.rubrics.by_criterion import read_criterion_rows
from bot.media.rubrics.by_level import level_column, read_level_rows
from bot.media.rubrics.cells import DOWN, read_titles
from bot.media.rubrics.columns import RubricTable, one_line, role_of, split_header, tidy
from bot.media.rubrics.draft import RubricDraft
from bot.media.rubrics.from_lines import read_lines
from bot.media.rubrics.vocabulary import is_total, read_weight
from bot.media.tables import label

_FORMAT_VERSION = re.compile(r"v\d+\.\d+(?:-\w+)?")


def read_grid(grid: Grid, draft: RubricDraft, caption: str = "") -> bool:
    """Adds a table's criteria to the draft. Returns whether its caption, the line above it, named one of them."""
    rows = tidy(grid)
    # Google Classroom opens its export with a warning and the format's version.
    version = next((at for at, row in enumerate(rows[:20]) if _FORMAT_VERSION.fullmatch(row[0])), -1)
    if not (rows := rows[version + 1 :]):
        return False
    if caption and is_one_scale(rows):
        cells = ["\n".join(filter(None, column)) for column in zip(*rows, strict=True)]
        read_criterion_rows(RubricTable([], [""] * (len(cells) + 1), [[caption, *cells]]), draft)
        return True
    if _has_a_scale_in_each_column(rows):
        named = [list(column) for column in zip(*rows, strict=True)]
        read_criterion_rows(RubricTable([], [""] * len(rows), named), draft, DOWN)
        return False
    table = _without_repeated_headings(split_header(rows), draft)
    if not table.rows:
        return False
    if (levels := level_column(table)) is not None:
        return read_level_rows(table, levels, draft, caption)
    read_titles(table.above, draft)
    if _is_sideways(table):
        table = table.turned()
    if any(table.header) or table.is_points_grid or sum(column.is_text for column in table.columns[1:]) > 1:
        read_criterion_rows(table, draft)
    else:
        is_numbered = len(table.header) > 1 and table.columns[0].counts_rows
        read_lines([one_line(row[1:] if is_numbered and len(row[0]) < 4 else row) for row in table.rows], draft)
    return False


def is_one_scale(rows: Grid) -> bool:
    """Says whether a table is only a row of levels over their descriptors."""
    return 2 <= len(rows) <= 3 and len(rows[0]) > 1 and all(map(read_band, rows[0])) and not read_weight(rows[-1][-1])


def _has_a_scale_in_each_column(rows: Grid) -> bool:
    """Says whether each column is a criterion's name over descriptors that carry their own points."""
    cells = [split_cell(cell) for row in rows[1:] for cell in row if cell]
    return len(rows) > 2 and len(rows[0]) > 1 and all(rows[0]) and all(band and text for band, text in cells)


def _without_repeated_headings(table: RubricTable, draft: RubricDraft) -> RubricTable:
    """Canvas gives each level several columns under repeated headings. They become one, with a line for each."""
    labels = [re.sub(r" ?\d+", "", label(heading)) for heading in table.header]
    start = next((at for at, each in enumerate(labels) if each and labels.count(each) > 1), 0)
    width = labels.index(labels[start], start + 1) - start if start else 1
    first, second = labels[start : start + width], labels[start + width : start + 2 * width]
    if width < 2 or not all(first) or first != second:
        return table
    rows = table.rows
    titled = next((at for at in range(start) if "rubric" in labels[at]), None)
    if titled is not None and (titles := list(dict.fromkeys(row[titled] for row in rows if row[titled]))):
        answer = draft.questions.ask("rubric", [Option("one", title) for title in titles]) if len(titles) > 1 else 0
        draft.name = titles.pop(answer)
        draft.skipped += titles
        rows = [row for row in rows if row[titled] not in titles]
    kept = [at for at in range(start) if at != titled and (at == 0 or role_of(table.header[at]))]
    levels = [at for at in range(start, len(labels), width) if labels[at] == first[0]]
    draft.skipped += filter(None, table.header[levels[-1] + width :])
    merged = [[*(row[at] for at in kept), *("\n".join(row[at : at + width]).strip() for at in levels)] for row in rows]
    return RubricTable(table.above, [*(table.header[at] for at in kept), *([""] * len(levels))], merged)


def _is_sideways(table: RubricTable) -> bool:
    """Says whether the criteria are along the top, over rows of weights or descriptions."""
    top, *rows = [table.header, *table.rows] if any(table.header) else table.rows
    are_names = all(is_total(cell) or (cell and not role_of(cell) and not read_band(cell)) for cell in top[1:])
    if len(top) < 2 or not are_names:
        return False
    if len(rows) == 1 and all(map(read_weight, rows[0])):
        return True
    levels = sum(not band.may_be_criterion for row in rows if (band := read_band(row[0])))
    headings = levels + sum(role_of(row[0]) in ("weight", "points", "description") for row in rows)
    return headings * 2 > len(rows) and not table.columns[0].counts_rows
