"""A rubric as the fields of a form, and back. Row 2's name is `c2_name`, and its first band's text is `c2_b0_text`."""

import math
from collections.abc import Mapping
from fractions import Fraction

from agents.grading.matching import MATCHES
from agents.grading.rubric import MOST_CRITERIA, TOP_LEVEL, Criterion, Level, Rubric
from bot.errors import Declined
from bot.locales import Words
from bot.media.rubrics.draft import LONGEST_NAME
from bot.media.rubrics.source import MOST_CHARACTERS
from bot.web.teacher.fields import read_number, read_scale, scale_field
from bot.web.teacher.forms import Form

MOST_BANDS = 40


def grid_fields(rubric: Rubric) -> dict[str, str]:
    fields = {"name": rubric.name, "year": rubric.year, "scale": scale_field(rubric.scale)}
    as_percent = 100 if math.isclose(sum(each.weight for each in rubric.criteria), 1) else 1
    for place, criterion in enumerate(rubric.criteria):
        row = {
            "name": criterion.name,
            "was": criterion.name,
            "key": criterion.key,
            "weight": f"{criterion.weight * as_percent:g}",
            "points": f"{criterion.points:g}" if criterion.points else "",
            "match": criterion.match or "",
            "description": criterion.description,
        }
        for column, band in enumerate(sorted(criterion.levels, key=lambda each: -each.level)):
            worth = f"{100 * band.level / TOP_LEVEL:.4g}"
            row |= {f"b{column}_worth": worth, f"b{column}_label": band.label, f"b{column}_text": band.descriptor}
        fields |= {f"c{place}_{name}": value for name, value in row.items()}
    return fields


def grid_shape(fields: Mapping[str, str]) -> dict[str, list[str]]:
    """Returns the prefix of each row's fields, with the prefixes of its bands."""
    rows = [f"c{place}_" for place in range(MOST_CRITERIA) if f"c{place}_name" in fields]
    return {row: [f"{row}b{at}_" for at in range(MOST_BANDS) if f"{row}b{at}_text" in fields] for row in rows}


def _level(form: Form, band: str, name: str, words: Words) -> Level:
    worth = read_number(form[band + "worth"], f"{name}, {words('desk.rubric.worth')}", may_be_zero=True)
    if worth > 100:
        raise Declined("desk.rubric.bad_bands", name=name)
    # A third is shown as 33.33, and must come back as a third.
    share = Fraction(worth / 100).limit_denominator(200)
    return Level(level=float(share * TOP_LEVEL), descriptor=form[band + "text"], label=form[band + "label"])


def _criterion(form: Form, row: str, bands: list[str], words: Words) -> Criterion:
    name = form[row + "name"]
    if not 0 < len(name) <= LONGEST_NAME:
        raise Declined("desk.rubric.bad_name", count=LONGEST_NAME)
    levels = [_level(form, band, name, words) for band in bands if form[band + "text"] or form[band + "label"]]
    if len({each.level for each in levels}) < len(levels):
        raise Declined("desk.rubric.bad_bands", name=name)
    points = form[row + "points"]
    return Criterion(
        # What has been learnt from her marks goes by the key, so it lasts as long as the name does.
        key=form[row + "key"] if name == form[row + "was"] and form[row + "key"] else name,
        name=name,
        weight=read_number(form[row + "weight"], f"{name}, {words('desk.rubric.weight')}"),
        description=form[row + "description"],
        levels=tuple(sorted(levels, key=lambda each: each.level)),
        points=read_number(points, f"{name}, {words('desk.rubric.points')}") if points else None,
        match=next((each for each in MATCHES if each == form[row + "match"]), None),
    )


def read_grid(form: Form, words: Words) -> Rubric:
    """A row or a band in which no words are written is left out."""
    if sum(map(len, form.fields.values())) > MOST_CHARACTERS:
        raise Declined("rubric.faults.too_long", detail=MOST_CHARACTERS)
    criteria: list[Criterion] = []
    for row, bands in grid_shape(form.fields).items():
        if form[row + "name"] or form[row + "description"] or any(form[band + "text"] for band in bands):
            new = _criterion(form, row, bands, words)
            taken = {name.casefold() for each in criteria for name in (each.key, each.name)}
            if {new.key.casefold(), new.name.casefold()} & taken:
                raise Declined("rubric.faults.twice", detail=new.name)
            criteria.append(new)
    if not criteria:
        raise Declined("desk.rubric.bad_name", count=LONGEST_NAME)
    return Rubric(name=form["name"], year=form["year"], scale=read_scale(form["scale"]), criteria=tuple(criteria))
