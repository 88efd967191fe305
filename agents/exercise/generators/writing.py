"""What every generator writes with: random draws, and tidy LaTeX.

Generators write decimals with a point and separate coordinates with a semicolon. `localise` does the rest.
"""

import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias, TypeVar

from agents.exercise.generators.schema import Difficulty
from agents.maths.schema import Kind, Locale, Operation, Task

T = TypeVar("T")
Number: TypeAlias = int | Fraction


@dataclass(frozen=True)
class Draft:
    text: str
    answer: str
    kind: Kind
    hint: str
    steps: list[str]
    task: Task = field(default_factory=Task)
    shown: str | None = None
    """The answer for display, where it differs."""


class UntidyError(Exception):
    """These numbers make a poor question, so others are drawn."""


def need(condition: object) -> None:
    if not condition:
        raise UntidyError


class Draw:
    """The same seed gives the same numbers in both languages, and on every version of Python."""

    def __init__(self, skill: str, level: Difficulty, locale: Locale, seed: int) -> None:
        self.level = level
        self.locale = locale
        self._random = random.Random(f"{skill}/{level}/{seed}")

    def say(self, english: str, french: str) -> str:
        return french if self.locale == "fr" else english

    def by_level(self, *options: T) -> T:
        return options[self.level - 1]

    def whole(self, low: int, high: int) -> int:
        return low + int(self._random.random() * (high - low + 1))

    def pick(self, *options: T) -> T:
        return options[self.whole(0, len(options) - 1)]

    def signed(self, high: int = 9, low: int = 1) -> int:
        return self.pick(1, -1) * self.whole(low, high)

    def easy(self, high: int = 9, low: int = 1) -> int:
        """Positive at the first level, and of either sign after it."""
        return self.whole(low, high) if self.level == 1 else self.signed(high, low)

    def fraction(self, high: int = 9) -> Fraction:
        """Positive, and not a whole number."""
        while (value := Fraction(self.whole(1, high), self.whole(2, high))).denominator == 1:
            pass
        return value

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random.random())

    def interval(self, low: Number | None, high: Number | None, closed: tuple[bool, bool] = (False, False)) -> str:
        """None is infinity."""
        opening = "[" if closed[0] and low is not None else self.say("(", "]")
        closing = "]" if closed[1] and high is not None else self.say(")", "[")
        start, end = r"-\infty" if low is None else num(low), r"+\infty" if high is None else num(high)
        return f"{opening}{start};{end}{closing}"


def task(operation: Operation, *formulas: object, given: Sequence[object] = ()) -> Task:
    return Task(operation=operation, formulas=list(map(str, formulas)), given=list(map(str, given)))


def localise(formula: str, locale: Locale) -> str:
    return re.sub(r"(?<=\d)\.(?=\d)", "{,}", formula) if locale == "fr" else formula.replace(";", ", ")


def localise_text(text: str, locale: Locale) -> str:
    return re.sub(r"\$[^$]+\$", lambda formula: localise(formula[0], locale), text)


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def num(value: Number) -> str:
    if value.denominator == 1:
        return str(value.numerator)
    return "-" * (value < 0) + frac(abs(value.numerator), value.denominator)


def dec(value: Number) -> str:
    """For a value whose decimals end."""
    return f"{Decimal(value.numerator) / value.denominator:f}"


def percent(value: Number) -> str:
    return dec(value) + r"\,\%"


def par(value: Number | str) -> str:
    """In brackets when negative, to follow a sign."""
    text = value if isinstance(value, str) else num(value)
    if not text.startswith("-"):
        return text
    return rf"\left({text}\right)" if "frac" in text else f"({text})"


def times(*factors: Number | str) -> str:
    first, *rest = factors
    return r" \times ".join([first if isinstance(first, str) else num(first), *map(par, rest)])


def term(coefficient: Number, body: str = "x") -> str:
    """Empty when the coefficient is zero."""
    if coefficient == 0:
        return ""
    return ("-" * (coefficient < 0) if body and abs(coefficient) == 1 else num(coefficient)) + body


def total(*terms: Number | str) -> str:
    """A sum with no zero term and no "+ -"."""
    written = [text for each in terms if (text := each if isinstance(each, str) else term(each, ""))]
    if not written:
        return "0"
    return written[0] + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in written[1:])


def power(base: object, exponent: int) -> str:
    return str(base) if exponent == 1 else f"{base}^{{{exponent}}}"


def poly(*coefficients: Number) -> str:
    """Highest degree first."""
    degrees = range(len(coefficients) - 1, -1, -1)
    return total(*(term(c, power("x", n) if n else "") for c, n in zip(coefficients, degrees, strict=True)))


def bracket(*coefficients: Number) -> str:
    return f"({poly(*coefficients)})"


def substituted(coefficients: Sequence[int], x: Number) -> str:
    """A polynomial with a number in the place of x."""
    terms: list[Number | str] = []
    for degree, coefficient in zip(range(len(coefficients) - 1, 0, -1), coefficients, strict=False):
        base = rf"\left({num(x)}\right)" if x.denominator > 1 else par(x)
        body = power(base, degree) if degree > 1 else par(x)
        terms.append(term(coefficient, body if abs(coefficient) == 1 else rf" \times {body}"))
    return total(*terms, coefficients[-1])


def chain(*steps: Number | str) -> str:
    """`$a = b = c$`, without a step that repeats the one before."""
    written = [step if isinstance(step, str) else num(step) for step in steps]
    return "$" + " = ".join(s for s, before in zip(written, ["", *written], strict=False) if s != before) + "$"


def sqrt(radicand: object) -> str:
    return rf"\sqrt{{{radicand}}}"


def simple_root(radicand: int) -> str:
    outside = max(n for n in range(1, math.isqrt(radicand) + 1) if radicand % (n * n) == 0)
    inside = radicand // outside**2
    return str(outside) if inside == 1 else term(outside, sqrt(inside))


def pair(x: Number, y: Number) -> str:
    inside = f"{num(x)};{num(y)}"
    return rf"\left({inside}\right)" if "frac" in inside else f"({inside})"


def solutions(*values: Number | str) -> str:
    inside = ";".join(value if isinstance(value, str) else num(value) for value in values)
    return rf"\{{{inside}\}}" if values else r"\emptyset"
