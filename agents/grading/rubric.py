"""What an essay is marked against, and the scale on which the mark is shown."""

import math
import re
import unicodedata
from functools import cache
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agents.grading.wording import PHRASES
from agents.language import Language, unaccented

TOP_LEVEL = 4
"""Every criterion is judged from 0 to this, in fractions too. Its score is the level divided by this."""
MOST_CRITERIA = 12

Aspect = Literal["relevance", "grammar", "structure", "depth"]
"""The default criteria, which are also all that the built-in scorer can estimate."""
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)

_DEFAULT_WEIGHTS: dict[Aspect, float] = {"relevance": 0.3, "grammar": 0.2, "structure": 0.2, "depth": 0.3}
_ASPECT_WORDS: dict[Aspect, str] = {
    "relevance": "relevance|relevancy|focus|topic|prompt adherence|task response|task achievement|pertinence"
    "|respect du sujet|comprehension du sujet|切题|切题度|扣题|审题|相关性|関連性|課題への適合|主題",
    "grammar": "grammar|grammatical|spelling|punctuation|conventions|mechanics|spag|language|technical accuracy"
    "|grammaire|orthographe|langue|syntaxe|ponctuation|语法|语言|语言表达|文法|表記|言語",
    "structure": "structure|organi[sz]ation|coherence|cohesion|paragraphing|plan|结构|篇章结构|条理|構成|構造",
    "depth": "depth|analysis|content|ideas|development|argument|arguments|argumentation|reasoning|evidence|elaboration"
    "|profondeur|analyse|contenu|idees|developpement|深度|分析|内容|论证|深さ|考察|論証",
}
# Words that may stand beside those without changing what is asked for.
_FILLER = (
    "and|of|the|to|use|usage|quality|accuracy|range|overall|essay|paragraphs?|sentences?|support|supporting"
    "|et|de|des|du|la|l|au|sujet|maitrise|correction|qualite|texte|与|和|及|的|と|の"
)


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
    match: Aspect | Literal["teacher"] | None = None
    """The teacher's choice of what the built-in scorer estimates for it. With `teacher` it estimates nothing."""

    @property
    def aspect(self) -> Aspect | None:
        """The default criterion that this one amounts to: the teacher's choice, or else going by its name."""
        if self.match:
            return None if self.match == "teacher" else self.match
        return aspect_named(self.key) or aspect_named(self.name)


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
        """A total from 0 to 1 in points: whole ones on a scale of 50 or more, and else tenths."""
        parts = 1 if self.maximum >= 50 else 10
        return math.floor(total * self.maximum * parts + 0.5 + 1e-9) / parts

    def show(self, total: float, language: Language = "en") -> str:
        """A total from 0 to 1 as a teacher writes it: `15.2/20`, `15,2/20`, `76/100` or `B`."""
        if self.letters:
            ranked = sorted(self.letters, key=lambda band: -band.at_least)
            return next((band for band in ranked if total + 1e-9 >= band.at_least), ranked[-1]).letter
        mark = f"{self.points(total):g}/{self.maximum:g}"
        return mark.replace(".", ",") if language == "fr" else mark

    def read(self, mark: str) -> float | None:
        """The total meant by `15`, `15,5/20`, `76%` or `B` (the middle of its band); None if off the scale."""
        typed = "".join(unicodedata.normalize("NFKC", mark).split())
        ceiling = 1.0
        for band in sorted(self.letters, key=lambda band: -band.at_least):
            if band.letter.casefold() == typed.casefold():
                return (band.at_least + ceiling) / 2
            ceiling = band.at_least
        number = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?:(%)|/(\d{1,6}(?:\.\d+)?))?", typed.replace(",", "."))
        if not number or (self.letters and not (number[2] or number[3])):
            return None
        points, out_of = float(number[1]), 100 if number[2] else float(number[3] or self.maximum)
        return points / out_of if out_of > 0 and points <= out_of else None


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

    def matched(self, key: str, match: Aspect | Literal["teacher"]) -> "Rubric":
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
                weight=_DEFAULT_WEIGHTS[aspect],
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
    """`Spelling and grammar` is grammar. `Historical evidence` asks for more than depth, so it is none of the four."""
    plain = unicodedata.normalize("NFC", unaccented(name.casefold()))
    for aspect, words in _ASPECT_WORDS.items():
        known = "|".join(sorted(f"{words}|{_FILLER}".split("|"), key=len, reverse=True))
        rest = re.sub(f"(?<![a-z])(?:{known})(?![a-z])", "", plain)
        if re.search(f"(?<![a-z])(?:{words})(?![a-z])", plain) and not any(map(str.isalpha, rest)):
            return aspect
    return None
