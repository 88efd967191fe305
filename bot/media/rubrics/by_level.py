"""A table with a row for each level: a holistic scale, an exam board's scheme, or criteria in columns."""

from dataclasses import dataclass, replace

from bot.media.rubrics.bands import Band, read_band, stated_direction
from bot.media.rubrics.by_criterion import read_criterion_rows
from bot.media.rubrics.cells import DOWN, named_criterion, put_in_order, read_titles, weight_in
from bot.media.rubrics.columns import Column, RubricTable, is_even_run, is_lone, is_total_row, one_line, role_of
from bot.media.rubrics.draft import DraftCriterion, RubricDraft
from bot.media.rubrics.from_lines import read_setting
from bot.media.rubrics.vocabulary import is_rubric_title, read_weight


@dataclass(frozen=True)
class _LevelColumns:
    labels: list[int]
    """The level's name, and any column of marks beside it."""
    texts: list[int]
    name: int | None
    weight: int | None


def level_column(table: RubricTable) -> int | None:
    """Returns the column that names a level in each row, if the levels run down the table."""
    columns = table.columns
    # `Content (50%)` looks like a level, but not above a column of levels' names.
    names_levels = (
        columns[0].role == "band" or sum(band.rank is not None and len(band.label) > 2 for band in columns[0].bands) > 1
    )
    if sum(read_band(heading) is not None for heading in table.header) > 1 and not names_levels:
        return None
    if table.is_points_grid:
        return None
    texts = [at for at, column in enumerate(columns) if column.is_text and not column.bands]
    if not texts:
        return 0 if columns[0].role == "band" and len(columns) > 1 else None
    first = columns[texts[0]]
    has_names = first.role == "name" or (first.role is None and texts[0] == 0 and not first.is_prose)
    names_repeat = has_names and len(set(first.cells)) < len(table.body)
    for at, column in enumerate(columns):
        bands = column.bands
        if column.role == "band" and len(column.cells) > 1 and (at == 0 or bands or names_repeat):
            return at
        if len(bands) < 2 or len(set(column.cells)) < 2 or column.role in ("serial", "weight"):
            continue
        is_worded = not any(read_weight(band.label) for band in bands)
        if names_repeat and texts[0] < at and len(bands) == len(table.body):
            holds_levels = len(texts) < 3 and (is_worded or _falls_for_each_name(table, texts[0], at))
        elif column.counts_rows and column.role not in ("points", "score"):
            holds_levels = is_worded and not has_names and (first.is_prose or first.role == "description")
        elif is_worded:
            holds_levels = at == 0 or not has_names
        else:
            # Plain numbers are weights if they stand beside names, or add up to a total.
            is_scale = is_even_run(bands) or any(band.number == 0 for band in bands)
            are_weights = any(map(is_total_row, table.rows)) or (has_names and not first.is_prose)
            holds_levels = is_scale and not are_weights and (at == 0 or len(texts) == 1)
        if holds_levels:
            return at
    return None


def _falls_for_each_name(table: RubricTable, names: int, numbers: int) -> bool:
    """Tells a criterion's levels, which run in order, from its parts, whose points add up."""
    runs: dict[str, list[Band]] = {}
    name = ""
    for row in table.body:
        name = row[names] or name
        runs.setdefault(name, []).extend(filter(None, [read_band(row[numbers])]))
    scales = [run for run in runs.values() if len(run) > 1]
    in_order = all(stated_direction(run)[0] and len({band.number for band in run}) == len(run) for run in scales)
    are_whole = all(len(run) > 2 or any(band.number == 0 for band in run) for run in scales)
    has_parts = sum(role_of(heading) == "name" for heading in table.header) > 1
    return in_order and not has_parts and (are_whole or table.columns[numbers].role != "points")


def read_level_rows(table: RubricTable, levels: int, draft: RubricDraft, caption: str) -> bool:
    """Returns whether the caption, the line above the table, named its criterion."""
    places = _find_columns(table, levels)
    if not places.texts:
        draft.skipped.append(one_line([*table.header, *table.rows[0]]))
        return False
    own_caption = table.above[-1][0] if table.above and is_lone(table.above[-1]) else ""
    title = own_caption or caption
    is_weighted = named_criterion(title).weight is not None
    are_criteria = len(places.texts) > 1 and not all(role_of(table.header[at]) for at in places.texts)
    if places.name is None and are_criteria and not (is_weighted and draft.is_one_of_several):
        read_titles(table.above, draft)
        read_criterion_rows(_with_criteria_in_rows(table, places), draft, DOWN)
        return False
    has_sections = any(map(is_lone, table.rows[:-1]))
    names_criterion = bool(title) and places.name is None and (is_weighted or draft.is_one_of_several or has_sections)
    read_titles(table.above[:-1] if names_criterion and own_caption else table.above, draft)
    heading = table.header[places.texts[0]]
    first_name = title if names_criterion else heading if heading and not role_of(heading) else draft.holistic_name
    found = _criteria(table, places, first_name, draft)
    if len(found) == 1 and is_rubric_title(found[0].name) and not draft.is_one_of_several:
        draft.add_title(found[0].name)
        found[0].name = draft.holistic_name
    draft.skipped += [each.name for each in found if not (each.bands or each.weight)]
    found = [each for each in found if each.bands or each.weight]
    put_in_order(found, draft, DOWN)
    for each in found:
        in_marks = any(band.unit == "points" for band, _ in each.bands)
        each.has_own_points = in_marks or len(found) == 1 or len({other.top for other in found}) > 1
    draft.criteria += found
    return names_criterion and not own_caption


def _find_columns(table: RubricTable, levels: int) -> _LevelColumns:
    columns = table.columns
    labels = [levels, *(at for at, column in enumerate(columns) if at != levels and _gives_marks(column))][:2]
    others = [at for at in range(len(columns)) if at not in labels]
    texts = [at for at in others if columns[at].is_text and columns[at].role != "remarks"]
    name = texts.pop(0) if len(texts) > 1 and (texts[0] < levels or columns[texts[0]].role == "name") else None
    weight = next((at for at in others if columns[at].is_numeric and columns[at].role != "serial"), None)
    return _LevelColumns(labels, texts, name, weight)


def _gives_marks(column: Column) -> bool:
    """A column of weights is filled once for each criterion, or says the same in all of its rows."""
    if len(column.bands) < 2 or column.role in ("weight", "serial"):
        return False
    return all(above != below for above, below in zip(column.cells, column.cells[1:], strict=False)) and column.is_full


def _with_criteria_in_rows(table: RubricTable, places: _LevelColumns) -> RubricTable:
    rows = [
        ["\n".join(filter(None, (row[at] for at in places.labels))), *(row[at] for at in places.texts)]
        for row in table.rows
    ]
    return RubricTable([], ["", *(table.header[at] for at in places.texts)], rows).turned()


def _criteria(table: RubricTable, places: _LevelColumns, first_name: str, draft: RubricDraft) -> list[DraftCriterion]:
    found: list[DraftCriterion] = []
    last_name = ""
    for row in table.rows:
        text = " ".join(" ".join(row[at] for at in places.texts).split())
        labels = [row[at] for at in places.labels]
        if is_total_row(row):
            draft.add_total(row)
            continue
        if is_lone(row) or not (labels[0] or text):
            if not read_setting(one_line(row), draft):
                found.append(named_criterion(" ".join(filter(None, row))))
            continue
        if places.name is not None and row[places.name] not in ("", last_name):
            last_name = row[places.name]
            found.append(named_criterion(last_name))
        elif not found:
            found.append(named_criterion(first_name))
        criterion = found[-1]
        if places.weight is not None and row[places.weight] and not criterion.weight:
            criterion.weight = weight_in(row[places.weight], table.header[places.weight], criterion.name)
        if criterion.bands and not labels[0]:
            band, above = criterion.bands.pop()
            criterion.bands.append((band, f"{above} {text}"))
        else:
            criterion.bands.append((_band_of(labels, [table.header[at] for at in places.labels]), text))
    return found


def _band_of(cells: list[str], headings: list[str]) -> Band:
    """Joins a level's name and its marks, which say more than its number."""
    bands = [
        replace(band, unit=band.unit or ("points" if role_of(heading) == "points" or band.is_span else ""))
        for cell, heading in zip(cells, headings, strict=True)
        if (band := read_band(cell))
    ]
    best = max(bands, key=lambda band: (band.number is not None, bool(band.unit)), default=Band())
    rank = next((band.rank for band in bands if band.rank is not None), None)
    return replace(best, rank=rank, label=" · ".join(line for cell in cells for line in cell.split("\n") if line))
