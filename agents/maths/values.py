"""The value of an expression: an exact fraction where possible, else 120 significant digits."""

import math
import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cmp_to_key
from typing import Any, TypeAlias

from mpmath import MPContext

from agents.maths.tree import MathsError, Node

NumericValue: TypeAlias = Any
"""A `Fraction`, or a real or complex number of mpmath."""
LetterValues: TypeAlias = Mapping[str, NumericValue]

DIGITS = 120
EXACT_BITS = 10_000
MOST_EXPONENT = 100_000
MOST_BITS = 2_000_000

real = MPContext()
real.dps = DIGITS
_NOISE = real.mpf(10) ** (25 - DIGITS)
_SPECIAL = [Fraction(n, 2) for n in (-6, -4, -2, -1, 1, 2, 4, 6, 8)]


class UndefinedError(MathsError):
    def __init__(self) -> None:
        super().__init__("undefined")


def inexact(value: NumericValue) -> NumericValue:
    return real.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


def _alike(left: NumericValue, right: NumericValue) -> tuple[NumericValue, NumericValue]:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left, right
    return inexact(left), inexact(right)


def add(left: NumericValue, right: NumericValue) -> NumericValue:
    """What is left when two inexact numbers cancel is rounding error, so it becomes zero."""
    left, right = _alike(left, right)
    total = left + right
    if isinstance(total, Fraction) or real.isinf(total):
        return total
    return Fraction(0) if abs(total) <= _NOISE * abs(left) else total


def multiply(left: NumericValue, right: NumericValue) -> NumericValue:
    left, right = _alike(left, right)
    return left * right


def divide(left: NumericValue, right: NumericValue) -> NumericValue:
    if right == 0:
        raise UndefinedError
    left, right = _alike(left, right)
    return left / right


def equal(left: NumericValue, right: NumericValue) -> bool:
    left, right = _alike(left, right)
    return bool(left == right or add(left, -right) == 0)


def order(left: NumericValue, right: NumericValue) -> int:
    """Returns -1, 0 or 1, as the first number is the smaller, the same or the greater."""
    if equal(left, right):
        return 0
    left, right = _alike(left, right)
    if left.imag or right.imag:
        raise UndefinedError
    return -1 if left.real < right.real else 1


def _power(base: NumericValue, exponent: NumericValue, imaginary: bool) -> NumericValue:
    if abs(exponent) > MOST_EXPONENT or (base != 0 and abs(real.mag(inexact(base))) * abs(exponent) > MOST_BITS):
        raise MathsError("too_big")
    if base == 0:
        if exponent.imag or exponent.real < 0:
            raise UndefinedError
        return Fraction(exponent == 0)
    if isinstance(exponent, Fraction):
        if exponent.denominator == 1:
            exact = isinstance(base, Fraction) and bits(base) * abs(exponent) <= EXACT_BITS
            return (base if exact else inexact(base)) ** exponent.numerator
        if not base.imag and base.real < 0 and exponent.denominator % 2:  # the cube root of -8 is -2
            return _power(-base, exponent, imaginary) * (-1 if exponent.numerator % 2 else 1)
    return _kept(real.power(inexact(base), inexact(exponent)), imaginary)


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _kept(value: NumericValue, imaginary: bool) -> NumericValue:
    if not real.isfinite(value) or (value.imag and not imaginary):
        raise UndefinedError
    return value.real if abs(value.imag) <= _NOISE * abs(value) else value


def _whole(value: NumericValue, most: int) -> int:
    if not isinstance(value, Fraction) or value.denominator != 1 or value < 0:
        raise UndefinedError
    if value > most:
        raise MathsError("too_big")
    return int(value)


def _call(name: str, arguments: list[NumericValue], imaginary: bool) -> NumericValue:
    first = arguments[0]
    match name:
        case "abs":
            return abs(first)
        case "conjugate":
            return first.conjugate()
        case "sign":
            return Fraction(order(first, Fraction(0)))
        case "degrees":
            return multiply(first, real.pi / 180)
        case "factorial":
            return Fraction(math.factorial(_whole(first, 3000)))
        case "binomial":
            return Fraction(math.comb(_whole(first, 1000), _whole(arguments[-1], 1000)))
        case "max" | "min":
            return (max if name == "max" else min)(arguments, key=cmp_to_key(order))
        case "gcd" | "lcm":
            return Fraction(getattr(math, name)(*(_whole(abs(each), 10**30) for each in arguments)))
        case "csch" | "coth" if first == 0:
            raise UndefinedError
        case "exp":
            return _power(+real.e, first, imaginary)
        case "log":
            base = arguments[1] if len(arguments) > 1 else Fraction(10)
            return divide(_call("ln", [first], imaginary), _call("ln", [base], imaginary))
        case "ln":
            return Fraction(0) if equal(first, Fraction(1)) else _kept(real.ln(inexact(first)), imaginary)
        case "tan" | "cot" | "sec" | "csc":
            sine, cosine = (_call(part, arguments, imaginary) for part in ("sin", "cos"))
            one = Fraction(1)
            return divide(
                *{"tan": (sine, cosine), "cot": (cosine, sine), "sec": (one, cosine), "csc": (one, sine)}[name]
            )
    if abs(first) > 10**9:
        raise MathsError("too_big")
    if name in ("floor", "ceiling"):
        nearest = Fraction(int(real.nint(inexact(first).real)))
        side = order(first, nearest)
        return nearest - (side < 0) if name == "floor" else nearest + (side > 0)
    result = _kept(getattr(real, name)(inexact(first)), imaginary)
    return Fraction(0) if name in ("sin", "cos") and abs(result) < _NOISE * abs(inexact(first)) else result


def value_of(node: Node, point: LetterValues | None = None, imaginary: bool = False) -> NumericValue:
    """Raises `UndefinedError` outside the domain, which is the reals unless `imaginary`."""
    if node.op == "number":
        return Fraction(node.text)
    if node.op == "symbol":
        if not point or node.text not in point:
            raise MathsError("wrong_shape")
        return point[node.text]
    if node.op == "constant":
        return {"pi": +real.pi, "e": +real.e, "i": real.mpc(0, 1)}[node.text]
    values = [value_of(argument, point, imaginary) for argument in node.args]
    match node.op:
        case "infinity":
            return real.inf
        case "group":
            return values[0]
        case "negative":
            return -values[0]
        case "percent":
            return divide(values[0], Fraction(100))
        case "sum" | "mixed" | "product":
            total = values[0]
            for value in values[1:]:
                total = multiply(total, value) if node.op == "product" else add(total, value)
                if isinstance(total, Fraction) and bits(total) > 2 * EXACT_BITS:
                    total = inexact(total)
            return total
        case "fraction":
            return divide(*values)
        case "power":
            return _power(values[0], values[1], imaginary)
        case "root":
            return _power(values[0], divide(Fraction(1), values[1]), imaginary)
        case "call":
            return _call(node.text, values, imaginary)
    raise MathsError("wrong_shape")


def refuse_huge(node: Node) -> None:
    """Raise on `9^9^9^9` and its like, wherever they stand."""
    if node.is_expression and not node.symbols:
        value_of(node, imaginary=True)
        return
    for argument in node.args:
        refuse_huge(argument)
    if node.op == "power" and node.args[1].is_expression and not node.args[1].symbols:
        _power(Fraction(2), value_of(node.args[1], imaginary=True), imaginary=True)


def sample_points(names: frozenset[str], count: int) -> Iterator[dict[str, Fraction]]:
    """Yields the same points every time: positive, of both signs, near zero, far from it, and simple."""
    draw = random.Random(0)
    for index in range(count):
        scale = (9973, 997, 99991, 9973, 7, 9973)[index % 6]
        if index >= 24:
            yield {name: draw.choice(_SPECIAL) for name in sorted(names)}
        else:
            signs = (1,) if index % 4 == 0 else (-1,) if index % 4 == 1 else (1, -1)
            yield {name: Fraction(draw.choice(signs) * draw.randint(1000, 60000), scale) for name in sorted(names)}


def same_value(left: Node, right: Node) -> bool:
    """Tells whether two expressions agree wherever both are defined.

    Two different school expressions that agree to 95 digits at two dozen scattered points are not met in practice.
    """
    names = left.symbols | right.symbols
    nodes = [*left.walk(), *right.walk()]
    # Powers with letters, and factorials, are defined or differ only at simple numbers.
    needs_simple = any(
        n.text in ("factorial", "binomial")
        or (n.op == "power" and n.args[1].symbols and n.args[0].op not in ("number", "constant"))
        for n in nodes
    )
    count = 1 if not names else 240 if needs_simple else 24
    failure: MathsError = UndefinedError()
    for imaginary in (True,) if Node("constant", text="i") in nodes else (False, True):
        compared = 0
        for point in sample_points(names, count):
            try:
                if not equal(value_of(left, point, imaginary), value_of(right, point, imaginary)):
                    return False
                compared += 1
            except MathsError as error:
                failure = error
        if compared >= min(count, 2):
            return True
    raise failure
