"""SymPy's answer to a problem, in LaTeX."""

import itertools
import re

import sympy

from agents.maths.problems import REWRITING, Problem
from agents.maths.schema import Locale
from agents.maths.symbolic import Expression, to_sympy, unknown
from agents.maths.tree import MathsError, Node
from agents.maths.values import refuse_huge

_RELATIONS = {"=": sympy.Eq, "<": sympy.Lt, "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge, "!=": sympy.Ne}


def solve(problem: Problem) -> Expression:
    """A number, expression, equation, tuple or set of SymPy, or the sign that compares two numbers."""
    for formula in problem.formulas:
        refuse_huge(formula)
    result = _solve(problem)
    if problem.step is None:
        return result
    step = sympy.Rational(problem.step)

    def rounded(value: Expression) -> Expression:
        return sympy.sign(value) * sympy.floor(abs(value) / step + sympy.S.Half) * step

    if isinstance(result, sympy.FiniteSet | sympy.Tuple):
        return result.func(*map(rounded, result))
    return rounded(result)


def _solve(problem: Problem) -> Expression:
    operation = problem.operation
    if operation == "solve":
        return _solutions(problem)
    if problem.formulas[0].op == "brackets":
        return _geometry(operation, [sympy.Matrix(list(map(to_sympy, pair.args))) for pair in problem.formulas])
    values, given = list(map(to_sympy, problem.formulas)), list(map(to_sympy, problem.given))
    first = values[0]
    if operation in REWRITING:
        return _rewritten(operation, first)
    if operation == "derivative":
        (variable,) = first.free_symbols
        slope = sympy.diff(first, variable)
        return slope.subs(variable, given[0]) if given else slope
    if operation == "compare":
        difference = sympy.simplify(first - values[1])
        return "=" if difference == 0 else "<" if difference < 0 else ">"
    if operation in ("gcd", "lcm"):
        return (sympy.igcd if operation == "gcd" else sympy.ilcm)(*values) * sympy.S.One
    counts = given or [1] * len(values)
    if operation == "mean":
        return sum(value * count for value, count in zip(values, counts, strict=True)) / sum(counts)
    if sum(counts) > 100_000:
        raise MathsError("too_big")
    ordered = [value for value, count in sorted(zip(values, counts, strict=True)) for _ in range(count)]
    if operation == "range":
        return ordered[-1] - ordered[0]
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def _rewritten(operation: str, expression: Expression) -> Expression:
    if operation == "factorise":
        return sympy.factor(expression)
    if operation == "complete_square" and len(expression.free_symbols) == 1:
        (variable,) = expression.free_symbols
        if len(coefficients := sympy.Poly(expression, variable).all_coeffs()) == 3:
            a, b, c = coefficients
            return a * (variable + b / (2 * a)) ** 2 + (c - b**2 / (4 * a))
    if operation == "expand" or expression.is_polynomial():
        return sympy.expand(sympy.radsimp(expression) if expression.is_number else expression)
    return sympy.cancel(expression) if expression.is_rational_function() else expression


def _solutions(problem: Problem) -> Expression:
    letters = sorted(frozenset().union(*(formula.symbols for formula in problem.formulas)))
    steps = [
        (to_sympy(left), sign, to_sympy(right))
        for formula in problem.formulas
        for (left, right), sign in zip(itertools.pairwise(formula.args), formula.text.split(), strict=True)
    ]
    if len(letters) == 1:
        variable = unknown(letters[0])
        sets = [sympy.solveset(_RELATIONS[sign](left - right, 0), variable, sympy.Reals) for left, sign, right in steps]
        return sympy.Intersection(*sets) - sympy.Union(*(_poles(part, variable) for part in problem.formulas))
    if any(sign != "=" for _, sign, _ in steps):
        raise MathsError("too_hard")
    unknowns = [unknown(node.text) for node in problem.given] if len(steps) == 1 else list(map(unknown, letters))
    solutions = sympy.solve([left - right for left, _, right in steps], unknowns, dict=True)
    if len(unknowns) != len(steps) or any(len(solution) < len(unknowns) for solution in solutions):
        raise MathsError("too_hard")
    points = [
        sympy.Tuple(*map(solution.get, unknowns)) if len(unknowns) > 1 else solution[unknowns[0]]
        for solution in solutions
    ]
    return points[0] if len(points) == 1 else sympy.FiniteSet(*points)


def _poles(formula: Node, variable: Expression) -> Expression:
    """SymPy cancels (x-1)/(x-1) on sight, and would forget that 1 is forbidden."""
    bottoms = [node.args[1] for node in formula.walk() if node.op == "fraction" and node.args[1].symbols]
    return sympy.Union(*(sympy.solveset(to_sympy(bottom), variable, sympy.Reals) for bottom in bottoms))


def _geometry(operation: str, points: list[Expression]) -> Expression:
    first, last = points[0], points[-1]
    match operation:
        case "vector":
            return sympy.Tuple(*(last - first))
        case "midpoint":
            return sympy.Tuple(*((first + last) / 2))
        case "distance":
            return (last - first).norm()
        case "norm":
            return first.norm()
        case "dot_product":
            return first.dot(last)
        case "determinant":
            return first.row_join(last).det()
    run, rise = last - first
    if operation == "slope":
        return rise / run
    x, y = unknown("x"), unknown("y")
    return sympy.Eq(x, first[0]) if run == 0 else sympy.Eq(y, sympy.expand(first[1] + rise / run * (x - first[0])))


def to_latex(result: Expression, locale: Locale) -> str:
    comma = ";" if locale == "fr" else ", "
    if result is sympy.EmptySet:
        return r"\emptyset"
    if result == sympy.Reals:
        return r"\mathbb{R}"
    if isinstance(result, sympy.FiniteSet):
        return r"\{" + comma.join(to_latex(member, locale) for member in result) + r"\}"
    if isinstance(result, sympy.Tuple):
        return "(" + comma.join(to_latex(member, locale) for member in result) + ")"
    if isinstance(result, sympy.Union):
        return r" \cup ".join(to_latex(part, locale) for part in result.args)
    if isinstance(result, sympy.Interval):
        opening, closing = "][" if locale == "fr" else "()"
        ends = to_latex(result.start, locale) + comma + to_latex(result.end, locale)
        return (opening if result.left_open else "[") + ends + (closing if result.right_open else "]")
    if isinstance(result, sympy.Set) or result.has(sympy.CRootOf, sympy.LambertW):
        raise MathsError("too_hard")
    if result.has(sympy.zoo, sympy.nan):
        raise MathsError("undefined")
    return "+\\infty" if result is sympy.oo else re.sub(r"^- ", "-", sympy.latex(result, ln_notation=True))
