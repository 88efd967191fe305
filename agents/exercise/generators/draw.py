"""What a skill is handed, and what it hands back."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias, TypeVar

from agents.exercise.figures.schema import Figure
from agents.exercise.generators.levels import LAST_YEAR, SchoolLevel
from agents.exercise.generators.schema import Difficulty
from agents.exercise.generators.writing import Number, dec, ends, fixed, num, with_unit
from agents.exercise.phrasebook import Phrasebook
from agents.language import Language
from agents.maths.schema import Kind, Task, locale_of

T = TypeVar("T")
Answerable: TypeAlias = str | Number | float
Mistakes: TypeAlias = Mapping[str, Answerable | None]

PHRASES = Phrasebook(*sorted(Path(__file__).with_name("phrases").glob("*.toml")))
_CURRENCIES: dict[Language, str] = {"en": "£", "fr": "€", "zh": "元", "ja": "ドル"}


@dataclass(frozen=True)
class Worked:
    """A question with its key. `GeneratedQuestion` explains the fields that it shares."""

    text: str
    answer: str
    """Without its unit."""
    kind: Kind
    hint: str
    steps: list[str]
    task: Task = field(default_factory=Task)
    shown: str | None = None
    """The answer for display, where it differs."""
    mistakes: Mistakes = field(default_factory=dict)
    """Wrong answers, by the phrase that names each. One that is None, or the same as the key, is dropped."""
    unit: str = ""
    places: int | None = None
    figure: Figure | None = None
    solution_figure: Figure | None = None
    points: int = 1
    follows: str = ""


@dataclass(frozen=True)
class LinkedParts:
    """A problem."""

    context: str
    parts: list[Worked]
    figure: Figure | None = None


class UntidyError(Exception):
    """These numbers make a poor question, so others are drawn."""


def need(condition: object) -> None:
    if not condition:
        raise UntidyError


def written(value: Answerable, places: int | None, *, as_decimal: bool) -> str:
    """An answer as LaTeX. A float is an approximation, and so needs `places`."""
    if isinstance(value, str):
        return value
    if places is not None:
        return fixed(value, places)
    if isinstance(value, float):
        raise TypeError("A float needs a number of decimal places.")
    return dec(value) if as_decimal and ends(value) else num(value)


class Draw:
    """The same seed gives the same numbers in every language, and on every version of Python."""

    def __init__(
        self, skill: str, difficulty: Difficulty, language: Language, seed: int, level: SchoolLevel | None
    ) -> None:
        self.difficulty = difficulty
        self.language = language
        self.locale = locale_of(language)
        self.year = level.year if level else LAST_YEAR
        self.currency = _CURRENCIES[language]
        self._skill = skill
        self._values: dict[str, str] = {}
        self._random = random.Random(f"{skill}/{difficulty}/{seed}")

    def let(self, **values: object) -> None:
        """Sets values for every later phrase. A fraction is written as one: use `dec` for decimals."""
        self._values |= _as_text(values)

    def say(self, phrase: str, /, **values: object) -> str:
        """A phrase from this skill's table or else from `[common]`, or from any table as `table.key`."""
        names = [phrase] if "." in phrase else [f"{self._skill}.{phrase}", f"common.{phrase}"]
        name = next((each for each in names if each in PHRASES.phrases), names[0])
        return PHRASES.text(self.language, name, self._values | _as_text(values))

    def sentences(self, *sentences: str) -> str:
        """Chinese and Japanese put no space between sentences."""
        return ("" if self.language in ("zh", "ja") else " ").join(filter(None, sentences))

    def money(self, amount: Number) -> str:
        """LaTeX for a price in the reader's currency."""
        return with_unit(fixed(amount, 0 if amount.denominator == 1 else 2), self.currency)

    def worked(
        self,
        answer: Answerable,
        *steps: str,
        ask: str = "ask",
        hint: str = "hint",
        kind: Kind | None = None,
        mistakes: Mistakes | None = None,
        unit: str = "",
        places: int | None = None,
        figure: Figure | None = None,
        solution_figure: Figure | None = None,
        task: Task | None = None,
        shown: str | None = None,
        points: int = 1,
        follows: str = "",
    ) -> Worked:
        """The question that the phrases `ask` and `hint` word. With `places`, it also says how to round."""
        key = written(answer, places, as_decimal=bool(unit))
        if kind is None:
            kind = "decimal" if places is not None else "reduced" if key.lstrip("-").isdigit() else "equivalent"
        rounding = "" if places is None else self.say(f"round_to_{places}")
        return Worked(
            text=self.sentences(self.say(ask), rounding),
            answer=key,
            kind=kind,
            hint=self.say(hint),
            steps=[step for step in steps if step],
            task=task or Task(),
            shown=shown,
            mistakes=mistakes or {},
            unit=unit,
            places=places,
            figure=figure,
            solution_figure=solution_figure,
            points=points,
            follows=follows,
        )

    def choice(
        self, right: str, wrong: Mapping[str, str], *steps: str, ask: str = "ask", figure: Figure | None = None
    ) -> Worked:
        """A question answered by a word. `right` is a phrase, and `wrong` maps a mistake to the phrase it leads to."""
        mistakes = {name: self.say(word) for name, word in wrong.items()}
        return self.worked(self.say(right), *steps, ask=ask, kind="choice", mistakes=mistakes, figure=figure)

    def by_difficulty(self, *options: T) -> T:
        return options[self.difficulty - 1]

    def whole(self, low: int, high: int) -> int:
        return low + int(self._random.random() * (high - low + 1))

    def tenths(self, low: int, high: int) -> Fraction:
        """A number with at most one decimal place."""
        return Fraction(self.whole(10 * low, 10 * high), 10)

    def pick(self, *options: T) -> T:
        return options[self.whole(0, len(options) - 1)]

    def signed(self, high: int = 9, low: int = 1) -> int:
        return self.pick(1, -1) * self.whole(low, high)

    def easy(self, high: int = 9, low: int = 1) -> int:
        """Positive at the first difficulty, and of either sign after it."""
        return self.whole(low, high) if self.difficulty == 1 else self.signed(high, low)

    def fraction(self, high: int = 9) -> Fraction:
        """Positive, and not a whole number."""
        while (value := Fraction(self.whole(1, high), self.whole(2, high))).denominator == 1:
            pass
        return value

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random.random())

    def interval(self, low: Number | None, high: Number | None, closed: tuple[bool, bool] = (False, False)) -> str:
        """None is infinity."""
        open_start, open_end = "][" if self.locale == "fr" else "()"
        opening = "[" if closed[0] and low is not None else open_start
        closing = "]" if closed[1] and high is not None else open_end
        start, end = r"-\infty" if low is None else num(low), r"+\infty" if high is None else num(high)
        return f"{opening}{start};{end}{closing}"


def _as_text(values: Mapping[str, object]) -> dict[str, str]:
    return {name: num(value) if isinstance(value, Fraction) else str(value) for name, value in values.items()}
