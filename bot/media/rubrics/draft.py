"""A rubric as it was written, in any format, and the checks that make it a Rubric."""

from dataclasses import dataclass, field
from typing import Literal

from agents.grading.rubric import MOST_CRITERIA, TOP_LEVEL, Criterion, Level, Rubric, Scale
from bot.locales import Words
from bot.media.rubrics.vocabulary import Band, Setting, Weight, read_scale
from bot.messages import shorten

LONGEST_NAME = 80

Fault = Literal[
    "no_criteria", "too_many", "too_long", "twice", "weight", "no_weight", "mixed", "scale", "toml", "flat_table"
]
Note = tuple[Literal["rescaled", "equal", "skipped"], str]


class BadRubric(Exception):
    def __init__(self, fault: Fault, detail: object = "") -> None:
        super().__init__(fault, detail)
        self.fault = fault
        self.detail = shorten(str(detail), 120)

    def explain(self, words: Words) -> str:
        return words(f"rubric.faults.{self.fault}", detail=self.detail)


@dataclass(frozen=True)
class Understood:
    rubric: Rubric
    notes: list[Note]
    """What was assumed or passed over, for the teacher to check."""

    def explain_notes(self, words: Words) -> list[str]:
        return [words(f"rubric.notes.{kind}", detail=shorten(detail, 100)) for kind, detail in self.notes[:6]]


@dataclass
class DraftCriterion:
    name: str
    weight: Weight | None = None
    description: str = ""
    bands: list[tuple[Band, str]] = field(default_factory=list)


@dataclass
class Draft:
    criteria: list[DraftCriterion] = field(default_factory=list)
    name: str = ""
    year: str = ""
    scale: Scale | None = None
    skipped: list[str] = field(default_factory=list)

    def set(self, setting: Setting, value: str) -> None:
        if setting == "name":
            self.name = value
        elif setting == "year":
            self.year = value
        elif scale := read_scale(value):
            self.scale = scale
        else:
            raise BadRubric("scale", value)

    def finish(self, base: Rubric) -> Understood:
        """A draft with only a scale or a year level changes those in `base`."""
        notes: list[Note] = [("skipped", line) for line in self.skipped]
        name, year = shorten(self.name, 120), shorten(self.year, 60)
        if not self.criteria:
            if self.skipped or not (year or self.scale):
                raise BadRubric("no_criteria")
            return Understood(
                base.model_copy(update={"year": year or base.year, "scale": self.scale or base.scale}), []
            )
        if len(self.criteria) > MOST_CRITERIA:
            raise BadRubric("too_many", MOST_CRITERIA)
        names = [" ".join(criterion.name.split()) for criterion in self.criteria]
        for position, each in enumerate(names):
            if not each or len(each) > LONGEST_NAME:
                raise BadRubric("no_criteria")
            if each.casefold() in map(str.casefold, names[:position]):
                raise BadRubric("twice", each)
        weights = self._weights(notes)
        criteria = tuple(
            Criterion(
                key=key, name=key, weight=weight, description=each.description.strip(), levels=_levels(each.bands)
            )
            for key, weight, each in zip(names, weights, self.criteria, strict=True)
        )
        in_points = all(each.weight and each.weight.unit == "points" for each in self.criteria)
        scale = self.scale or (Scale(maximum=sum(weights)) if in_points else Scale())
        return Understood(Rubric(name=name, criteria=criteria, year=year, scale=scale), notes)

    def _weights(self, notes: list[Note]) -> list[float]:
        given = [criterion.weight for criterion in self.criteria if criterion.weight]
        if not given:
            notes += [("equal", "")] * (len(self.criteria) > 1)
            return [1.0] * len(self.criteria)
        units = {weight.unit for weight in given}
        if {"percent", "points"} <= units:
            raise BadRubric("mixed")
        amounts = []
        for criterion in self.criteria:
            if criterion.weight is None:
                raise BadRubric("no_weight", criterion.name)
            if criterion.weight.amount <= 0:
                raise BadRubric("weight", criterion.name)
            fraction = "percent" in units and criterion.weight.unit == "share" and criterion.weight.amount < 1
            amounts.append(criterion.weight.amount * (100 if fraction else 1))
        if "percent" in units and abs(sum(amounts) - 100) > 0.5:
            notes.append(("rescaled", f"{sum(amounts):g}"))
        return amounts


def _levels(bands: list[tuple[Band, str]]) -> tuple[Level, ...]:
    """The teacher's bands on the grader's levels, from the lowest up."""
    bands = [(band, text.strip()) for band, text in bands if text.strip()]
    numbers = [band.number for band, _ in bands if band.number is not None]
    if len(numbers) == len(bands):
        top = max(numbers, default=0)
        # Bands 1, 2, 3 are a whole scale, but a lone band 2 is one of ours.
        out_of = top if top > TOP_LEVEL or (top >= 2 and len(set(numbers)) >= top) else TOP_LEVEL
        levels = [TOP_LEVEL * each / out_of for each in numbers]
    else:
        if all(band.rank is not None for band, _ in bands):
            bands.sort(key=lambda pair: pair[0].rank or 0)
        elif ranked := [(band.rank, at) for at, (band, _) in enumerate(bands) if band.rank is not None]:
            bands = bands[::-1] if min(ranked)[1] > max(ranked)[1] else bands
        step = 1 if len(bands) in (1, TOP_LEVEL) else TOP_LEVEL / (len(bands) - 1)
        levels = [TOP_LEVEL - step * position for position in range(len(bands))]
    paired = sorted(zip(levels, bands, strict=True), key=lambda pair: pair[0])
    return tuple(Level(level=abs(round(level, 2)), descriptor=text) for level, (_, text) in paired)
