"""A rubric as it was written, in any format, and the checks that make it a Rubric."""

import math
from dataclasses import dataclass, field
from typing import Literal

from agents.grading.rubric import MOST_CRITERIA, Criterion, Match, Rubric, Scale, aspect_named
from agents.language import Language
from bot.locales import Words
from bot.media.doubts import Doubt, Questions
from bot.media.rubrics.bands import Band, as_levels, read_band
from bot.media.rubrics.vocabulary import RubricSetting, Weight, is_aside, is_subtotal, read_scale, read_weight
from bot.messages import shorten

LONGEST_NAME = 80
_MOST_NOTES = 8

RubricFault = Literal[
    "no_criteria", "too_many", "too_long", "twice", "weight", "no_weight", "mixed", "scale", "toml", "flat_table"
]
NoteKind = Literal[
    "rescaled", "equal", "skipped", "best", "total", "total_differs", "section", "sheet", "struck", "aside"
]


class BadRubric(Exception):
    def __init__(self, fault: RubricFault, detail: object = "") -> None:
        super().__init__(fault, detail)
        self.fault = fault
        self.detail = shorten(str(detail), 120)

    def explain(self, words: Words) -> str:
        return words(f"rubric.faults.{self.fault}", detail=self.detail)


class DoubtfulRubric(BadRubric):
    """A rubric that needs an answer, where nobody can be asked."""

    def __init__(self, doubt: Doubt) -> None:
        self.args, self.fault, self.detail, self.doubt = (doubt,), "no_criteria", "", doubt

    def explain(self, words: Words) -> str:
        return f"{self.doubt.question(words)} {self.doubt.remedy(words)}"


@dataclass(frozen=True)
class Understood:
    rubric: Rubric
    notes: list[tuple[NoteKind, str]]
    """What was assumed or passed over, for the teacher to check."""
    doubt: Doubt | None = None
    """While there is one, the rubric is only the likeliest reading."""

    def explain_notes(self, words: Words) -> list[str]:
        shown = [words(f"rubric.notes.{kind}", detail=shorten(detail, 100)) for kind, detail in self.notes]
        if len(shown) > _MOST_NOTES:
            return [*shown[:_MOST_NOTES], words("rubric.notes.more", count=len(shown) - _MOST_NOTES)]
        return shown


@dataclass
class DraftCriterion:
    name: str
    weight: Weight | None = None
    description: str = ""
    bands: list[tuple[Band, str]] = field(default_factory=list)
    points: float | None = None
    match: Match | None = None
    section: str = ""
    """The heading that it stands under."""
    has_own_points: bool = False
    """Whether its levels have points of their own, the highest of which is then its weight."""

    @property
    def top(self) -> float | None:
        """The points of its best level."""
        numbers = [band.number or 0 for band, _ in self.bands if band.unit != "percent"]
        return max(numbers) or None if len(numbers) > 1 else None

    @property
    def is_described(self) -> bool:
        return bool(self.description or any(text for _, text in self.bands))


@dataclass
class RubricDraft:
    questions: Questions = field(default_factory=Questions)
    language: Language = "en"
    criteria: list[DraftCriterion] = field(default_factory=list)
    name: str = ""
    year: str = ""
    scale: Scale | None = None
    total: float | None = None
    """The points that a row of totals states."""
    skipped: list[str] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)
    notes: list[tuple[NoteKind, str]] = field(default_factory=list)
    is_headed: bool = False
    """Whether it came from a table with a rubric's header."""
    is_one_of_several: bool = False
    """Whether other tables stand beside this one, so that a caption names its criterion."""
    is_shaky: bool = False
    """Whether the layout was so unusual that the teacher must confirm the reading."""

    @property
    def holistic_name(self) -> str:
        return Words(self.language)("rubric.holistic")

    @property
    def is_solid(self) -> bool:
        """Whether it is more than a list of lines, which a form or a page of instructions is too."""
        return bool(self.criteria) and (self.is_headed or any(each.weight or each.bands for each in self.criteria))

    def note(self, kind: NoteKind, detail: str = "") -> None:
        if (kind, detail) not in self.notes:
            self.notes.append((kind, detail))

    def add_title(self, line: str) -> None:
        if self.name:
            self.skipped.append(line)
        self.name = self.name or line

    def add_total(self, cells: list[str]) -> None:
        weights = [weight for cell in cells if (weight := read_weight(cell.split(":")[-1]))]
        points = [weight.amount for weight in weights if weight.unit != "percent" and weight.amount > 1]
        if points and not any(map(is_subtotal, cells)):
            self.total = max(points)

    def set(self, setting: RubricSetting, value: str) -> None:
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
        name, year = shorten(self.name, 120), shorten(self.year, 60)
        stated = self.scale or (Scale(maximum=self.total) if self.total else None)
        if not self.criteria:
            if self.skipped or not (year or stated):
                raise BadRubric("no_criteria")
            return Understood(base.model_copy(update={"year": year or base.year, "scale": stated or base.scale}), [])
        self._drop_asides()
        given = [each.weight for each in self.criteria if each.weight]
        if given and all(weight.is_multiplier for weight in given):
            for each in self.criteria:
                each.weight = each.weight or Weight(1, "share")
        if all(each.weight or (each.has_own_points and each.top) for each in self.criteria):
            for each in self.criteria:
                each.weight = each.weight or Weight(each.top or 0, "points")
        self._drop_total()
        names, weights = self._names(), self._weights()
        in_points = all(each.weight and each.weight.unit == "points" for each in self.criteria)
        if in_points and self.total and not math.isclose(self.total, sum(weights)):
            self.note("total_differs", f"{sum(weights):g} ≠ {self.total:g}")
        criteria = tuple(
            Criterion(
                key=key,
                name=key,
                weight=weight,
                description=each.description.strip(),
                levels=as_levels(each.bands),
                points=weight if in_points else each.points or (each.top if len(each.bands) > 2 else None),
                match=each.match,
            )
            for key, weight, each in zip(names, weights, self.criteria, strict=True)
        )
        if self.is_shaky or _look_misread(names):
            self.questions.ask("layout", ["yes"])
        scale = stated or (Scale(maximum=sum(weights)) if in_points else Scale())
        notes: list[tuple[NoteKind, str]] = [*self.notes, *(("skipped", line) for line in self.skipped)]
        return Understood(Rubric(name=name, criteria=criteria, year=year, scale=scale), notes, self.questions.open)

    def _drop_asides(self) -> None:
        asides = [each for each in self.criteria if is_aside(each.name) or is_aside(each.section)]
        if len(asides) < len(self.criteria):
            for each in asides:
                self.criteria.remove(each)
                self.note("aside", each.name)
            self.notes = [(kind, detail) for kind, detail in self.notes if kind != "section" or not is_aside(detail)]

    def _drop_total(self) -> None:
        """A last row that sums the others may be their total, whatever it is called."""
        *others, last = self.criteria
        aspect = aspect_named(last.name)
        amounts = [each.weight.amount for each in others if each.weight]
        if len(others) < 2 or len(amounts) < len(others) or not last.weight or aspect not in (None, "overall"):
            return
        if not math.isclose(last.weight.amount, sum(amounts)) or self.total == 2 * sum(amounts):
            return
        is_percent = last.weight.unit == "percent"
        if last.weight.amount == 50 or last.bands:
            return
        is_bare = not last.is_described and any(each.is_described for each in others)
        is_bare |= "total" in last.name.casefold()
        if (
            is_bare
            or (is_percent and last.weight.amount == 100)
            or not self.questions.ask("total", ["yes", "no"], last.name)
        ):
            self.note("total", self.criteria.pop().name)

    def _names(self) -> list[str]:
        if len(self.criteria) > MOST_CRITERIA:
            raise BadRubric("too_many", MOST_CRITERIA)
        names = [" ".join(criterion.name.split()) for criterion in self.criteria]
        for position, each in enumerate(names):
            if not any(map(str.isalpha, each)) or len(each) > LONGEST_NAME:
                raise BadRubric("no_criteria")
            if each.casefold() in map(str.casefold, names[:position]):
                raise BadRubric("twice", each)
        return names

    def _weights(self) -> list[float]:
        given = [criterion.weight for criterion in self.criteria if criterion.weight]
        if not given:
            if len(self.criteria) > 1:
                self.note("equal")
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
            self.note("rescaled", f"{sum(amounts):g}")
        return amounts


def _look_misread(names: list[str]) -> bool:
    """Criteria with the names of levels, or with half a bracket, mean that a table was read the wrong way."""
    levels = [band for name in names if (band := read_band(name)) and (band.rank is not None or band.number)]
    return len(levels) > 1 or any(name.count("(") != name.count(")") for name in names)
