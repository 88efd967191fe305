"""From our trees to SymPy objects. No text ever reaches SymPy, whose own parsers evaluate Python."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import sympy

from agents.maths.tree import MathsError, Node
from agents.maths.values import EXACT_BITS, bits, value_of

Expression: TypeAlias = Any

MOST_DEGREE = 60

_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I}
_FUNCTIONS = {
    "abs": sympy.Abs,
    "max": sympy.Max,
    "min": sympy.Min,
    "ln": sympy.log,
    "log": lambda value, base=10: sympy.log(value, base),
    "degrees": lambda value: value * sympy.pi / 180,
}


def unknown(name: str) -> Expression:
    return sympy.Symbol(name, real=True)


def degree(node: Node) -> float:
    """An upper bound, found without expanding."""
    if not node.args:
        return 1 if node.op == "symbol" else 0
    if node.op == "power" and not node.args[1].symbols:
        return degree(node.args[0]) * max(1, float(abs(value_of(node.args[1], imaginary=True))))
    degrees = [degree(argument) for argument in node.args]
    return sum(degrees) if node.op in ("product", "fraction") else max(degrees)


def to_sympy(node: Node, known: Mapping[str, Fraction] | None = None) -> Expression:
    if degree(node) > MOST_DEGREE:
        raise MathsError("too_big")
    return _convert(node, known or {})


def _convert(node: Node, known: Mapping[str, Fraction]) -> Expression:
    parts = [_convert(argument, known) for argument in node.args]
    match node.op:
        case "number":
            return sympy.Rational(Fraction(node.text))
        case "symbol":
            return sympy.Rational(known[node.text]) if node.text in known else unknown(node.text)
        case "constant":
            return _CONSTANTS[node.text]
        case "infinity":
            return sympy.oo
        case "group":
            return parts[0]
        case "negative":
            return -parts[0]
        case "percent":
            return parts[0] / 100
        case "sum" | "mixed":
            return sympy.Add(*parts)
        case "product":
            return sympy.Mul(*parts)
        case "fraction":
            return parts[0] / parts[1]
        case "power" | "root":
            return _power(parts[0], parts[1] if node.op == "power" else 1 / parts[1])
        case "call":
            if parts[0].is_number and node.text in ("factorial", "binomial") and abs(parts[0]) > 1000:
                raise MathsError("too_big")
            return (_FUNCTIONS.get(node.text) or getattr(sympy, node.text))(*parts)
    raise MathsError("wrong_shape")


def _power(base: Expression, exponent: Expression) -> Expression:
    if exponent.is_Rational:
        size = bits(Fraction(base.p, base.q)) if base.is_Rational else 20
        if size * abs(exponent.p) > EXACT_BITS or exponent.q > 1000:
            raise MathsError("too_big")
        if base.is_negative and exponent.q % 2:
            return (-1) ** exponent.p * (-base) ** exponent
    return base**exponent
