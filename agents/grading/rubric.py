"""What an essay is marked against, and the scale on which the mark is shown."""

import math
import re
import unicodedata
from functools import cache
from typing import Literal, Self, cast

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agents.grading.aspect_words import aspects_in, matching_aspect
from agents.grading.wording import PHRASES
from agents.language import Language

TOP_LEVEL = 4
"""Every criterion is judged from 0 to this, in fractions too. Its score is the level divided by this."""
MOST_CRITERIA = 12

Aspect = Literal["relevance", "grammar", "structure", "depth", "vocabulary", "overall"]
"""All that the built-in scorer can estimate."""
Match = Aspect | Literal["teacher"]

DEFAULT_WEIGHTS: dict[Aspect, float] = {"relevance": 0.3, "grammar": 0.2, "structure": 0.2, "depth": 0.3}
ASPECTS = tuple(DEFAULT_WEIGHTS)
"""The default criteria."""

_NUMBER = r"\d{1,6}(?:[.,]\d+)?"
_MARK = re.compile(
    rf"(?P<whole>{_NUMBER})?\s*(?P<part>[½¼¾])?\s*(?:(?P<percent>%)"
    rf"|(?:/|sur\b|out of\b|of\b)\s*(?P<out_of>{_NUMBER}))?\s*(?:分|点|(?:pts?|points?|marks?)\b)?",
    re.IGNORECASE,
)
_PARTS = {"½": 0.5, "¼": 0.25, "¾": 0.75}
_PLACE_IN_BAND = {"": 1 / 2, "+": 5 / 6, "-": 1 / 6}
_AS_TYPED = 1e-7
"""A total this close to a mark that a teacher can type is shown as she typed it."""


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Level(_Value):
    """What work at one level looks like. Spread a teacher's bands over 0 to 4: three bands may be 0, 2 and 4."""

    level: float = Field(ge=0, le=TOP_LEVEL)
    descriptor: str
    label: str = ""
    """The teacher's own name for the band, such as `Good`, `Band 7` or `19–24`."""


class Criterion(_Value):
    key: str = Field(min_length=1)
    """Names the criterion in JSON: one of `ASPECTS` in the default rubric, and else the teacher's own name."""
    name: str = Field(min_length=1)
    weight: float = Field(default=1, gt=0)
    """Relative to the other criteria: 30 and 70 mean the same as 0.3 and 0.7."""
    description: str = ""
    levels: tuple[Level, ...] = ()
    points: float | None = Field(default=None, gt=0)
    """What the teacher marks it out of, if the rubric says: 24 for `AO5 /24`, or 9 for bands from 0 to 9."""
    match: Match | None = None
    """The teacher's choice of what the built-in scorer estimates for it. With `teacher`, no engine marks it."""

    @property
    def aspect(self) -> Aspect | None:
        """What the built-in scorer estimates for it: the teacher's choice, or else going by its name."""
        if self.match:
            return None if self.match == "teacher" else self.match
        return cast(Aspect | None, matching_aspect(self.key) or matching_aspect(self.name))


class Letter(_Value):
    letter: str = Field(min_length=1)
    at_least: float = Field(ge=0, le=1)


LETTERS = tuple(
    Letter(letter=letter, at_least=at_least)
    for letter, at_least in (("A", 0.85), ("B", 0.65), ("C", 0.45), ("D", 0.25), ("F", 0))
)
"""Set so that level 4 is an A, 3 a B, 2 a C and 1 a D; a teacher's own thresholds replace them."""


class Scale(_Value):
    """Marks out of `maximum`, or letters when there are any: `Scale(maximum=100)`, `Scale(letters=LETTERS)`."""

    maximum: float = Field(default=20, gt=0)
    letters: tuple[Letter, ...] = ()

    def points(self, total: float) -> float:
        """A total from 0 to 1 in points: tenths or an exact quarter, and from 50 up whole ones or an exact half."""
        points = total * self.maximum
        parts, typed_parts = (1, 2) if self.maximum >= 50 else (10, 4)
        if abs(points - (typed := round(points * typed_parts) / typed_parts)) < _AS_TYPED:
            return typed
        return math.floor(points * parts + 0.5 + 1e-9) / parts

    def show(self, total: float, language: Language = "en") -> str:
        """A total from 0 to 1 as a teacher writes it: `15.2/20`, `15,2/20`, `76/100`, `B` or `B+`."""
        if self.letters:
            typed = (letter for letter, value in self._letter_totals().items() if abs(total - value) < _AS_TYPED)
            ranked = sorted(self.letters, key=lambda band: -band.at_least)
            return next(typed, next((band for band in ranked if total + 1e-9 >= band.at_least), ranked[-1]).letter)
        mark = f"{self.points(total):g}/{self.maximum:g}"
        return mark.replace(".", ",") if language == "fr" else mark

    def read(self, mark: str) -> float | None:
        """The total meant by `15`, `14½`, `15,5/20`, `14 sur 20`, `85分`, `76%` or `B+`; None if off the scale."""
        typed = _narrowed(mark).strip()
        letter = "".join(typed.split()).casefold()
        for known, total in self._letter_totals().items():
            if known.casefold() == letter:
                return total
        found = _MARK.fullmatch(typed)
        if not found or not (found["whole"] or found["part"]):
            return None
        if self.letters and not (found["percent"] or found["out_of"]):
            return None
        points = _number(found["whole"] or "0") + _PARTS.get(found["part"], 0)
        out_of = 100 if found["percent"] else _number(found["out_of"]) if found["out_of"] else self.maximum
        return points / out_of if out_of > 0 and points <= out_of else None

    def read_opening(self, message: str) -> tuple[float, str] | None:
        """The total and the comment in `15 Good use of evidence`. None unless the message opens with a mark."""
        message = message.strip()
        narrow = _narrowed(message)
        if (number := _MARK.match(narrow)) and number[0]:
            end = len(number[0].rstrip())
            if re.match(r"[A-Za-z\d/]|[.,:-]\d|\s*[/\d]", narrow[end:]):
                return None  # "2nd paragraph", "15-16" and "1 2" are not marks
        else:
            end = len(re.split(r"[\s,.:;。、]", narrow)[0])
            if re.fullmatch(r"(?:a|A|I) +[a-z].*", narrow, re.DOTALL):
                return None  # "A good start" is a comment
        total = self.read(message[:end])
        return None if total is None else (total, message[end:].lstrip(" \t\n,.:;-–—，。：；、\u3000"))

    def _letter_totals(self) -> dict[str, float]:
        """A letter means the middle of its band, and with a sign the middle of its upper or lower third."""
        totals, ceiling = {}, 1.0
        for band in sorted(self.letters, key=lambda band: -band.at_least):
            signed = any(other.letter in (band.letter + "+", band.letter + "-") for other in self.letters)
            for sign in [""] if signed or band.letter[-1] in "+-*" else _PLACE_IN_BAND:
                totals[band.letter + sign] = band.at_least + (ceiling - band.at_least) * _PLACE_IN_BAND[sign]
            ceiling = band.at_least
        return totals


def _narrowed(text: str) -> str:
    """Full-width digits and signs become plain ones, and every character keeps its position."""
    plain = (unicodedata.normalize("NFKC", character) for character in text)
    narrow = "".join(new if len(new) == 1 else old for old, new in zip(text, plain, strict=True))
    return narrow.replace("−", "-").replace("–", "-")


def _number(typed: str) -> float:
    return float(typed.replace(",", "."))


class Rubric(_Value):
    version: int = 1
    name: str = ""
    criteria: tuple[Criterion, ...] = Field(min_length=1, max_length=MOST_CRITERIA)
    year: str = ""
    """The pupils' year level in the teacher's words, such as `Year 9` or `seconde`."""
    scale: Scale = Scale()

    @model_validator(mode="after")
    def _keys_differ(self) -> Self:
        if len({criterion.key.casefold() for criterion in self.criteria}) < len(self.criteria):
            raise ValueError("two criteria have the same name")
        return self

    def share(self, criterion: Criterion) -> float:
        """A criterion's part of the total, from 0 to 1."""
        return criterion.weight / sum(other.weight for other in self.criteria)

    def out_of(self, key: str) -> float:
        """What a criterion's score is typed and shown out of: its own points, or else the top level."""
        criterion = next(each for each in self.criteria if each.key == key)
        weights_are_points = math.isclose(sum(each.weight for each in self.criteria), self.scale.maximum)
        return criterion.points or (criterion.weight if weights_are_points else TOP_LEVEL)

    def matched(self, key: str, match: Match) -> "Rubric":
        """This rubric, with the teacher's choice of what the built-in scorer estimates for one criterion."""
        criteria = (each.model_copy(update={"match": match}) if each.key == key else each for each in self.criteria)
        return self.model_copy(update={"criteria": tuple(criteria)})


@cache
def default_rubric(language: Language = "en") -> Rubric:
    """The four default criteria, worded in a language. Their keys and weights are the same in all."""
    return Rubric(
        criteria=tuple(
            Criterion(
                key=aspect,
                name=PHRASES.text(language, f"rubric.{aspect}.name"),
                weight=DEFAULT_WEIGHTS[aspect],
                description=PHRASES.text(language, f"rubric.{aspect}.description"),
                levels=tuple(
                    Level(level=level, descriptor=PHRASES.text(language, f"rubric.{aspect}.level_{level}"))
                    for level in range(TOP_LEVEL + 1)
                ),
            )
            for aspect in ASPECTS
        )
    )


def aspect_named(name: str) -> Aspect | None:
    """`Spelling and grammar` is grammar. `Historical evidence` asks for more than depth, so it is no aspect."""
    found = aspects_in(name)
    return cast(Aspect, found.pop()) if len(found) == 1 else None
