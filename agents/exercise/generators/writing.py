"""Tidy LaTeX.

Skills write decimals with a point and separate coordinates with a semicolon. `localise` does the rest.
"""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from agents.maths.schema import Locale, Operation, Task

Number: TypeAlias = int | Fraction


def task(operation: Operation, *formulas: object, given: Sequence[object] = ()) -> Task:
    return Task(operation=operation, formulas=list(map(str, formulas)), given=list(map(str, given)))


def localise(formula: str, locale: Locale) -> str:
    return re.sub(r"(?<=\d)\.(?=\d)", "{,}", formula) if locale == "fr" else formula.replace(";", ", ")


def localise_text(text: str, locale: Locale) -> str:
    return re.sub(r"\$[^$]+\$", lambda formula: localise(formula[0], locale), text)


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def minus_if(value: Number) -> str:
    """The sign to write before the size of `value`."""
    return "-" if value < 0 else ""


def num(value: Number) -> str:
    if value.denominator == 1:
        return str(value.numerator)
    return minus_if(value) + frac(abs(value.numerator), value.denominator)


def dec(value: Number) -> str:
    """For a value whose decimals end."""
    return f"{Decimal(value.numerator) / value.denominator:f}"


def rounded(value: Number | float, places: int) -> Fraction:
    """Halves go away from zero, as they do at school."""
    if isinstance(value, float):
        value = Fraction(f"{value:.10f}")  # The float for sin 30° is just under a half.
    size = Fraction(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return -size if value < 0 else size


def fixed(value: Number | float, places: int) -> str:
    """Rounded, with its final zeros."""
    return f"{Decimal(dec(rounded(value, places))):.{places}f}"


def ends(value: Number) -> bool:
    """Whether its decimals end within six places."""
    return 10**6 % value.denominator == 0


def with_unit(value: Number | str, unit: str) -> str:
    """LaTeX for a quantity, whose unit is plain text such as `cm²`, `km/h`, `°` or `£`."""
    text = value if isinstance(value, str) else dec(value)
    if unit in ("", "°", "%"):
        return text + {"": "", "°": r"^\circ", "%": r"\,\%"}[unit]
    if unit == "£":
        return rf"\text{{£}}{text}"
    name = unit.rstrip("²³")
    return rf"{text}\,\text{{{name}}}" + {"": "", "²": "^{2}", "³": "^{3}"}[unit.removeprefix(name)]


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
    return (minus_if(coefficient) if body and abs(coefficient) == 1 else num(coefficient)) + body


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


def about(*steps: Number | str, value: Number | float, places: int = 1) -> str:
    """A chain of equalities that ends on a rounded value."""
    sign = "=" if rounded(value, places) == value else r"\approx"
    return f"{chain(*steps)[:-1]} {sign} {fixed(value, places)}$"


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
