"""A rubric as a grid: a row for each criterion and a column for each band, or the other way round."""

import re
from itertools import zip_longest

from bot.media.documents.schema import Grid
from bot.media.rubrics.draft import BadRubric, Draft, DraftCriterion
from bot.media.rubrics.from_lines import read_lines, read_setting
from bot.media.rubrics.vocabulary import Band, Weight, read_band, read_weight, setting_named
from bot.media.tables import label

_COLUMNS = {
    "name": "criteri(?:on|a)(?: name)?|name|category|strand|trait|skill|aspect|criteres?|competences?|nom"
    "|评分项目?|项目|标准|维度|観点|評価項目|項目|基準",
    "weight": "weight(?:ing|s)?|(?:max )?(?:points|marks|score)|pts|max|maximum|out of|percent(?:age)?|poids"
    "|ponderation|coef+(?:icient)?|bareme|权重|分值|满分|配点|重み",
    "description": "descriptions?|descriptors?|details?|what .*|notes?|comments?|descripteurs?|attendus|indicateurs?"
    "|描述|说明|要求|説明",
    "band": "level|band|niveau|等级|レベル",
}


def read_grid(grid: Grid, draft: Draft) -> None:
    rows = [row for row in grid if any(row)]
    if not rows:
        return None
    margin = min(next(at for at, cell in enumerate(row) if cell) for row in rows)
    rows = [row[margin:] for row in rows]
    if _is_sideways(rows):
        rows = [list(column) for column in zip_longest(*rows, fillvalue="")]
    start = next((position for position, row in enumerate(rows) if _is_header(row)), None)
    if start is None:
        return read_lines([" | ".join(" ".join(cell.split()) for cell in row if cell) for row in rows], draft)
    for row in rows[:start]:
        if not read_setting(line := " | ".join(filter(None, row)), draft):
            draft.name = draft.name or line
    for row in rows[start + 1 :]:
        if row != rows[start]:
            _read_row(rows[start], row, draft)
    return None


def _role(heading: str) -> str | None:
    plain = label(heading)
    return (
        "weight"
        if heading == "%"
        else next((role for role, names in _COLUMNS.items() if re.fullmatch(names, plain)), None)
    )


def _is_header(row: list[str]) -> bool:
    roles = {_role(cell) for cell in row} - {None}
    bands = sum(read_band(cell) is not None for cell in row[1:])
    return (
        len(roles) >= 2
        or bands >= 2
        or bool(roles and _role(row[0]) == "name" and len(row) > 2)
        or (not row[0] and bool(roles))
    )


def _is_sideways(rows: Grid) -> bool:
    down = [row[0] for row in rows[1:]]
    headings = sum(bool(read_band(cell) or _role(cell) in ("weight", "description")) for cell in down)
    return headings * 2 > len(down) and len({_role(cell) for cell in rows[0][1:]} - {None}) == 0 and len(rows[0]) > 1


def _read_row(header: list[str], row: list[str], draft: Draft) -> None:
    cells = [(_role(heading), heading, cell) for heading, cell in zip_longest(header, row, fillvalue="")]
    place = next((at for at, (role, _, _) in enumerate(cells) if role == "name"), 0)
    name, *more = cells.pop(place)[2].split("\n")
    if setting_named(name) or label(name) == "total":
        read_setting(" | ".join(filter(None, row)), draft)
        return
    last = draft.criteria[-1] if draft.criteria else None
    own = {role: cell for role, _, cell in cells}
    if "band" in own and last and name in ("", last.name):
        criterion = last  # a row for each band
    elif not name or not any(cell for _, _, cell in cells):
        if not read_setting(line := " ".join(filter(None, row)), draft):
            draft.skipped.append(line)
        return
    else:
        criterion = _named(name, more)
        draft.criteria.append(criterion)
    for role, heading, cell in cells:
        text = " ".join(cell.split())
        if not text or role == "band":
            continue
        if role == "weight":
            criterion.weight = _weight(heading, text, criterion.name)
        elif own.get("band"):
            criterion.bands.append((read_band(own["band"]) or Band(), text))
        elif role or not heading or (not read_band(heading) and sum(not each for each, _, _ in cells) == 1):
            criterion.description += f" {text}"
        else:
            criterion.bands.append((read_band(heading) or Band(), text))


def _named(name: str, more: list[str]) -> DraftCriterion:
    """The name's cell may hold the weight and a description too."""
    found = Draft()
    read_lines([" ".join([name, *more[:1]]) if more and read_weight(more[0].strip("()")) else name], found)
    criterion = found.criteria[0] if found.criteria and found.criteria[0].weight else DraftCriterion(name)
    if criterion.weight and criterion.weight.unit == "share" and "(" not in name:
        criterion = DraftCriterion(name)  # the number in `Part 1` is no weight
    criterion.description += " ".join(line for line in more if not read_weight(line.strip("()")))
    return criterion


def _weight(heading: str, text: str, name: str) -> Weight:
    weight = read_weight(text)
    if weight is None:
        raise BadRubric("weight", name)
    in_points = weight.unit == "share" and re.search("points|pts|marks|out of|bareme|分值|满分|配点", label(heading))
    return Weight(weight.amount, "points") if in_points else weight
