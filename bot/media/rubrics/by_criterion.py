"""A table with a row for each criterion, and perhaps a column for each level."""

from dataclasses import replace

from bot.media.doubts import Option
from bot.media.rubrics.bands import Band, read_band, split_cell
from bot.media.rubrics.cells import ACROSS, named_criterion, put_in_order, weight_in
from bot.media.rubrics.columns import Column, RubricTable, is_lone, is_total_row, one_line, role_of
from bot.media.rubrics.draft import DraftCriterion, RubricDraft
from bot.media.rubrics.from_lines import read_setting, weighted_criterion
from bot.media.rubrics.vocabulary import is_form_field, is_total, read_weight, setting_named

_USUAL_TOTALS = (1, 10, 20, 100)


def read_criterion_rows(table: RubricTable, draft: RubricDraft, ends: tuple[str, str] = ACROSS) -> None:
    if len(table.header) > 1 and all(map(read_band, table.header)):
        table = _with_a_column_of_names(table, draft)
    columns = table.columns
    name, section = _name_columns(columns, draft)
    rest = [
        at for at in range(len(columns)) if at > name or (at not in (name, section) and not columns[at].counts_rows)
    ]
    headed = [at for at in rest if read_band(table.header[at])]
    weights = _weight_columns(table, [at for at in rest if at not in headed or len(headed) < 2], draft)
    levels = _level_columns(columns, [at for at in rest if at not in weights])
    if table.is_points_grid:
        weights, levels = [], rest
    described = [at for at in rest if at not in (*weights, *levels) and columns[at].is_text]
    headings = ["" if columns[at].role else table.header[at] for at in levels]
    found: list[DraftCriterion] = []
    for row, heading in _whole_rows(table, name, section, draft):
        criterion = named_criterion(row[name])
        criterion.section = heading
        for at in reversed(weights):
            if row[at]:
                criterion.weight = weight_in(row[at], table.header[at], criterion.name)
                criterion.points = criterion.weight.amount if criterion.weight.unit == "points" else criterion.points
        criterion.description = " ".join(" ".join([criterion.description, *(row[at] for at in described)]).split())
        if any(row[at] for at in levels):
            _add_levels(criterion, headings, [row[at] for at in levels])
        found.append(criterion)
    put_in_order(found, draft, ends)
    # A column of words beside the levels, under a heading that we do not know, may be one more level.
    draft.is_shaky |= any(not columns[at].role and at - 1 in levels for at in described)
    draft.criteria += found
    draft.is_headed = any(role_of(heading) or read_band(heading) for heading in table.header)


def _with_a_column_of_names(table: RubricTable, draft: RubricDraft) -> RubricTable:
    """Every column is a level, so the criteria have rows to themselves, or there is only one."""
    rows = [[*row, ""] if is_lone(row) else ["", *row] for row in table.rows]
    if not any(map(is_lone, table.rows)):
        rows[0][0] = draft.holistic_name
    return RubricTable([], ["", *table.header], rows)


def _name_columns(columns: list[Column], draft: RubricDraft) -> tuple[int, int | None]:
    """Returns the column of the criteria's names, and any column before it that groups them."""
    if not any(column.heading for column in columns) or not (columns[0].cells or columns[0].heading):
        return (1 if columns[0].counts_rows and len(columns) > 2 else 0), None
    texts = [
        at for at, each in enumerate(columns) if each.is_text and not each.counts_rows and not read_band(each.heading)
    ]
    named = [at for at in texts if columns[at].role == "name"]
    if not texts:
        return 0, None
    first, second = texts[0], texts[0] + 1
    if second in texts and len(set(columns[first].cells)) < len(set(columns[second].cells)):
        weighted = [column for column in columns if column.is_numeric and not column.counts_rows]
        has_own_weight = any(len(column.cells) == len(columns[second].cells) for column in weighted)
        has_own_weight |= all(map(weighted_criterion, columns[second].cells)) and not columns[second].is_prose
        if has_own_weight or (not weighted and second in named and not columns[second].is_prose):
            return second, first
        return first, None
    if not named or first in named or (not columns[first].is_prose and columns[named[0]].is_prose):
        return first, None
    if columns[first].role:
        return named[0], None
    offered = [named[0], first]
    options = [Option("these", ", ".join(columns[at].cells)) for at in offered]
    return offered[draft.questions.ask("criteria", options)], None


def _level_columns(columns: list[Column], places: list[int]) -> list[int]:
    def is_level(at: int) -> bool:
        column = columns[at]
        if column.role is None:
            return bool(column.cells or read_band(column.heading))
        # A heading such as `Ratings` spans the levels' columns, and so stands over the first of them.
        spans = at + 1 in places and not columns[at + 1].heading and bool(columns[at + 1].cells)
        return spans and (column.role in ("band", "score") or all(split_cell(cell)[0] for cell in column.cells))

    levels = [at for at in places if is_level(at)]
    known = [at for at in levels if read_band(columns[at].heading)]
    if len(known) > 2 and all(columns[known[0]].heading and columns[at].heading for at in levels):
        # Beside a numbered scale, a column with no number is something else. A named scale may have one more name.
        is_numbered = all((read_band(columns[at].heading) or Band()).number is not None for at in known)
        reach = 0 if is_numbered else 1
        levels = [at for at in levels if known[0] - reach <= at <= known[-1] + reach]
    return [at for at in levels if columns[at].heading or not columns[at].is_numeric] if len(levels) > 1 else known


def _weight_columns(table: RubricTable, places: list[int], draft: RubricDraft) -> list[int]:
    """Returns the columns that give weights, the one that counts first."""
    columns = table.columns
    # Where `Mark` stands beside `Out of`, the larger is what can be earned.
    by_size = sorted(
        places, key=lambda at: -sum(weight.amount for weight in map(read_weight, columns[at].cells) if weight)
    )
    stated = [at for role in ("weight", "points") for at in by_size if columns[at].role == role]
    if stated := [at for at in stated if any(row[at] for row in table.rows)]:
        return stated
    found = [at for at in places if columns[at].role in ("score", None) and columns[at].is_numeric]
    if not any(table.header):
        return found[:1]
    has_levels = any(map(read_band, table.header))
    for at in found:
        column = columns[at]
        weights = [weight for cell in column.cells if (weight := read_weight(cell))]
        totals = [weight.amount for row in table.rows if is_total_row(row) and (weight := read_weight(row[at]))]
        adds_up = round(sum(weight.amount for weight in weights), 6) in (*_USUAL_TOTALS, *totals)
        # Beside levels, a column headed `Score` may be one pupil's marks.
        is_likely = len(found) == 1 and (not has_levels if column.role else adds_up)
        have_units = all(weight.unit != "share" for weight in weights) or all(cell[0] in "x×" for cell in column.cells)
        shown = f"{column.heading}: {', '.join(column.cells)}"
        if is_likely or have_units or len(set(column.cells)) == 1:
            return [at]
        if draft.questions.ask("weights", ["yes", "no"], shown) == 0:
            return [at]
        draft.skipped.append(shown)
    return []


def _whole_rows(table: RubricTable, name: int, section: int | None, draft: RubricDraft) -> list[tuple[list[str], str]]:
    """Returns one row for each criterion, with its section's heading. A row with no name goes on from above."""
    whole: list[tuple[list[str], str]] = []
    alone: list[str] = []  # These had rows to themselves. The next row shows whether they are headings or a name.
    heading = ""
    is_checklist = not any(cell for row in table.rows if not is_total_row(row) for cell in row[name + 1 :])
    for row in table.rows:
        first, filled = next(filter(None, row), ""), sum(map(bool, row))
        is_alone = filled == 1 and len(row) > 1 and first in (row[0], row[name])
        may_be_setting = is_alone or (
            filled == 2 and setting_named(first) in ("year", "scale") and role_of(first) != "band"
        )
        if is_total(row[name]) or is_total(first):
            draft.add_total(row)
        elif not first or is_form_field(first) or (may_be_setting and read_setting(one_line(row), draft)):
            continue
        elif is_alone and (not is_checklist or first != row[name] or weighted_criterion(first)):
            alone.append(first)
        elif row[name] and not (whole and row[name] == whole[-1][0][name] and section is None and not alone):
            heading = alone[-1] if alone else row[section] or heading if section is not None else heading
            draft.sections += alone
            whole.append((list(row), heading))
            alone = []
        elif alone:
            is_described = len(alone) > 1 and (bool(whole) or len(alone) > 2 or len(alone[-1]) > len(alone[-2]))
            start = -2 if is_described else -1
            for title in alone[:start]:
                draft.add_title(title)
            whole.append(([*row[:name], "\n".join(alone[start:]), *row[name + 1 :]], heading))
            alone = []
        elif whole:
            pairs = zip(whole[-1][0], row, strict=True)
            whole[-1] = ([old if new in ("", old) else f"{old}\n{new}".strip() for old, new in pairs], heading)
        else:
            draft.skipped.append(one_line(row))
    for line in alone:
        if (found := weighted_criterion(line)) and found.weight and found.weight.amount > 0:
            whole.append(([line if at == name else "" for at in range(len(table.header))], ""))
        else:
            draft.skipped.append(line)
    return whole


def _add_levels(criterion: DraftCriterion, headings: list[str], cells: list[str]) -> None:
    """Takes each level's points from its cell if every cell has some, and else from its heading."""
    split = [split_cell(cell) for cell in cells]
    criterion.has_own_points = all(band for (band, _), cell in zip(split, cells, strict=True) if cell)
    for heading, cell, (own, text) in zip(headings, cells, split, strict=True):
        stated = read_band(heading) or Band(label=" ".join(heading.split()))
        if not criterion.has_own_points:
            criterion.bands.append((stated, " ".join(cell.split())))
        elif own:
            band = replace(
                own,
                number=stated.number if own.number is None else own.number,
                rank=stated.rank if own.rank is None else own.rank,
                label=" · ".join(dict.fromkeys(filter(None, (stated.label, own.label)))),
                unit=own.unit or "points",
            )
            criterion.bands.append((band, text or stated.label))
