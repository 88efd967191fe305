"""Whether two equations, inequalities or sets of reals say the same thing.

Along one unknown, the truth of a statement changes only at a few boundary points. So two statements are the same when
they agree at each of those points and between them. With several unknowns, this is done along each in turn.
"""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from functools import cmp_to_key

import sympy

from agents.maths.symbolic import Expression, to_sympy, unknown
from agents.maths.tree import MathsError, Node, both_signs, minus, symbol
from agents.maths.values import (
    DIGITS,
    LetterValues,
    NumericValue,
    UndefinedError,
    add,
    divide,
    equal,
    inexact,
    order,
    real,
    sample_points,
    value_of,
)

_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_REVERSED = str.maketrans("<>", "><")
_SLICES = 4
_MOST_ABSOLUTE_VALUES = 4


def holds(statement: Node, point: LetterValues) -> bool:
    """A relation is false where one of its sides is undefined."""
    match statement.op:
        case "and":
            return all(holds(part, point) for part in statement.args)
        case "or":
            return any(holds(part, point) for part in statement.args)
        case "not":
            return not holds(statement.args[0], point)
        case "member":
            return _contains(statement.args[1], value_of(statement.args[0], point), point)
        case "relation" if statement.has("plus_minus"):
            quantifier = all if statement.text == "!=" else any
            return quantifier(holds(reading, point) for reading in both_signs(statement))
        case "relation":
            try:
                sides = [value_of(side, point) for side in statement.args]
                return all(map(_related, sides, statement.text.split(), sides[1:]))
            except UndefinedError:
                return False
    raise MathsError("wrong_shape")


def _related(left: NumericValue, sign: str, right: NumericValue) -> bool:
    return order(left, right) in _ORDERS[sign] if sign in _ORDERS else equal(left, right) == (sign == "=")


def _contains(region: Node, value: NumericValue, point: LetterValues) -> bool:
    match region.op:
        case "reals":
            return True
        case "set":
            return any(equal(value, value_of(each, point)) for item in region.args for each in both_signs(item))
        case "brackets" if len(region.args) == 2:
            low, high = (value_of(end, point) for end in region.args)
            if order(low, high) > 0 and not region.symbols:
                raise MathsError("reversed_interval")
            above = _related(low, "<=" if region.text[0] == "[" else "<", value)
            return above and _related(value, "<=" if region.text[1] == "]" else "<", high)
        case "union":
            return any([_contains(part, value, point) for part in region.args])  # noqa: C419 (each part is validated)
        case "intersection":
            return all(_contains(part, value, point) for part in region.args)
        case "difference":
            return _contains(region.args[0], value, point) and not _contains(region.args[1], value, point)
    raise MathsError("wrong_shape")


def _differences(statement: Node) -> Iterator[Node]:
    """Yields expressions that are zero, or undefined, wherever the statement's truth can change."""
    for node in statement.walk():
        if node.op == "relation":
            for reading in both_signs(node):
                yield from itertools.starmap(minus, itertools.pairwise(reading.args))
        elif node.op == "member":
            ends = [end for part in node.args[1].walk() if part.op in ("set", "brackets") for end in part.args]
            yield from (
                minus(node.args[0], each) for end in ends for each in both_signs(end) if not end.has("infinity")
            )
        elif node.op == "fraction" and node.args[1].symbols:
            yield node.args[1]
        elif (node.op in ("root", "power") or node.text in ("ln", "log")) and node.args[0].symbols:
            yield node.args[0]


def _as_value(constant: Expression) -> NumericValue | None:
    if constant.is_Rational:
        return Fraction(constant.p, constant.q)
    part, imaginary = constant.evalf(DIGITS + 10).as_real_imag()
    return real.mpf(part._mpf_) if part.is_Float and imaginary.is_Number and abs(imaginary) < 1e-60 else None


def _zeros(expression: Expression, variable: Expression) -> list[Expression]:
    """Returns at least every real zero: a spare point does no harm."""
    bars = [bar for bar in expression.atoms(sympy.Abs) if bar.has(variable)]
    if len(bars) > _MOST_ABSOLUTE_VALUES:
        raise MathsError("too_hard")
    if bars:
        bar = max(bars, key=sympy.default_sort_key)
        branches = [bar.args[0], *(expression.xreplace({bar: sign * bar.args[0]}) for sign in (1, -1))]
        return [zero for branch in branches for zero in _zeros(branch, variable)]
    top = sympy.together(expression).as_numer_denom()[0]
    if not top.has(variable) or top.has(sympy.zoo, sympy.nan):
        return []
    polynomial = top.as_poly(variable)
    if polynomial is not None and (polynomial.domain.is_ZZ or polynomial.domain.is_QQ):
        return list(polynomial.sqf_part().real_roots()) if polynomial.degree() > 0 else []
    if any(call.has(variable) for call in top.atoms(sympy.sin, sympy.cos, sympy.tan, sympy.floor, sympy.ceiling)):
        raise MathsError("too_hard")  # infinitely many
    return list(sympy.solve(top, variable, check=False, simplify=False))


def _boundaries(name: str, difference: Node, others: dict[str, Fraction]) -> list[NumericValue]:
    terms = difference.args if difference.op == "sum" else ()
    if len(terms) == 2 and terms[0] == symbol(name) and name not in terms[1].symbols:  # x - a needs no algebra
        try:
            zero = -value_of(terms[1], others)
        except UndefinedError:
            return []
        return [zero] if not zero.imag and real.isfinite(inexact(zero)) else []
    zeros = map(_as_value, _zeros(to_sympy(difference, others), unknown(name)))
    return [zero for zero in zeros if zero is not None]


def _along(name: str, differences: list[Node], others: dict[str, Fraction]) -> Iterator[LetterValues]:
    boundaries: list[NumericValue] = [Fraction(0)]
    for difference in differences:
        boundaries += _boundaries(name, difference, others)
    boundaries.sort(key=cmp_to_key(order))
    between = [divide(add(low, high), Fraction(2)) for low, high in itertools.pairwise(boundaries)]
    for value in (*boundaries, *between, add(boundaries[0], Fraction(-1)), add(boundaries[-1], Fraction(1))):
        yield others | {name: value}


def _crossings(statement: Node, names: frozenset[str]) -> Iterator[LetterValues]:
    """Yields the solutions of each system, which a line drawn at random would miss."""
    for node in statement.walk():
        equations = [part for part in (node.args if node.op == "and" else (node,)) if part.is_equation]
        sides = [minus(*pair) for part in equations for pair in itertools.pairwise(both_signs(part)[0].args)]
        if len(sides) < 2:
            continue
        for solution in sympy.solve(list(map(to_sympy, sides)), [unknown(name) for name in sorted(names)], dict=True):
            for free in sample_points(names, 2):
                fixed = {unknown(name): sympy.Rational(value) for name, value in free.items()}
                point = {name: _as_value(solution.get(unknown(name), unknown(name)).subs(fixed)) for name in names}
                if all(value is not None for value in point.values()):
                    yield point


def _proportional(left: Node, right: Node) -> bool:
    """Tells whether one relation is the other with its terms moved, and both sides multiplied by a number."""
    if not (left.op == right.op == "relation" and len(left.args) == len(right.args) == 2):
        return False
    if left.has("plus_minus", "infinity") or right.has("plus_minus", "infinity"):
        return False
    ratios = []
    for point in sample_points(left.symbols | right.symbols, 12):
        values = []
        for side in (left, right):
            try:
                values.append(value_of(minus(*side.args), point))
            except UndefinedError:
                continue
        if len(values) == 1 or (values and (values[0] == 0) != (values[1] == 0)):
            return False
        if values and values[1] != 0:
            ratios.append(divide(*values))
    if len(ratios) < 2 or not all(equal(ratio, ratios[0]) for ratio in ratios):
        return False
    if left.text in _ORDERS and order(ratios[0], Fraction(0)) < 0:
        return left.text.translate(_REVERSED) == right.text
    return left.text == right.text


def _same_chain(left: Node, right: Node) -> bool:
    """Tells whether they hold the same numbers in the same order, read from either end."""
    signs = left.text.split()
    readings = ((signs, left.args), ([sign.translate(_REVERSED) for sign in signs[::-1]], left.args[::-1]))
    return any(
        between == right.text.split() and all(map(equal, map(value_of, sides), map(value_of, right.args)))
        for between, sides in readings
    )


def same_statement(left: Node, right: Node) -> bool:
    names = left.symbols | right.symbols
    if not names:
        if left.is_equation and right.is_equation:  # 1+1=2 is no answer to 3×4=12
            return holds(left, {}) == holds(right, {}) and equal(value_of(left.args[-1]), value_of(right.args[-1]))
        if left.op == right.op == "relation":  # nor is 1<π<9 to 3<π<4
            return _same_chain(left, right)
        return holds(left, {}) == holds(right, {})
    has_poles = any(node.op == "fraction" and node.args[1].symbols for side in (left, right) for node in side.walk())
    if left == right or ((left.is_equation or not has_poles) and _proportional(left, right)):
        return True
    differences = list(dict.fromkeys([*_differences(left), *_differences(right)]))
    lines = (
        _along(name, differences, others)
        for name in sorted(names)
        for others in sample_points(names - {name}, _SLICES if len(names) > 1 else 1)
    )
    crossings = (_crossings(side, names) for side in (left, right) if len(names) > 1)
    ever_true = False
    for point in itertools.chain.from_iterable(itertools.chain(lines, crossings)):
        truth = holds(left, point)
        if truth != holds(right, point):
            return False
        ever_true |= truth
    # x²+1=0 and x²+2=0 have no real solution, yet are different equations.
    return ever_true or not (left.is_equation and right.is_equation)
