"""The skills of the first release whose keys `verify_key` cannot work out from the text."""

import itertools
import re
import statistics
from fractions import Fraction

import sympy

from agents.maths.checks import verify_key
from agents.maths.parser import parse
from agents.maths.symbolic import to_sympy, unknown
from tests.agents.exercise.generators.harness import X, Y, checker, formulas, numbers


def points(text):
    return [sympy.Point(int(x), int(y)) for x, y in re.findall(r"\((-?\d+), (-?\d+)\)", text)]


def sides(formula):
    return [to_sympy(side) for side in parse(formula, "en").args]


def body(text):
    return to_sympy(parse(re.search(r"f\(x\) = ([^$]+)", text)[1], "en"))


def region(text):
    ends = re.findall(r"([\[(])(-?\d+|-\\infty), (-?\d+|\+\\infty)([\])])", text)
    value = {r"-\infty": -sympy.oo, r"+\infty": sympy.oo}
    parts = [sympy.Interval(value.get(a) or int(a), value.get(b) or int(b), o == "(", c == ")") for o, a, b, c in ends]
    return (sympy.Intersection if r"\cap" in text else sympy.Union)(*parts) if parts else sympy.Reals


def chance(outcomes, event):
    outcomes = list(outcomes)
    return sympy.Rational(sum(map(event, outcomes)), len(outcomes))


def balls(text):
    return "".join(colour * int(count) for colour, count in zip("rbg", numbers(text), strict=False))


def rates(text):
    return [
        sympy.Rational(size) / (100 if verb == "rises" else -100)
        for verb, size in re.findall(r"(rises|falls) by \$(\d+)", text)
    ]


def solved(equation):
    (solution,) = sympy.solve(equation)
    return solution


@checker
def powers(q):
    left, right = sides(formulas(q.text)[1])
    return next(n for n in range(-40, 41) if right.subs(unknown("n"), n) == left)


@checker
def percentages(q):
    a, b = numbers(q.text)
    return [a * b / 100, b / a, solved(X * b / 100 - a)][q.difficulty - 1]


@checker
def intervals(q):
    return (
        region(q.text)
        if q.difficulty > 1
        else verify_key(f"Solve ${formulas(q.text)[1]}$.", "0", "interval", "en").expected
    )


@checker
def linear_functions(q):
    p, at_p, q, at_q = numbers(q.text)
    return sympy.interpolate([(p, at_p), (q, at_q)], X)


@checker
def variations(q):
    return "increasing" if sympy.is_increasing(body(q.text), region(q.text), X) else "decreasing"


@checker
def extreme_values(q):
    values = [body(q.text).subs(X, x) for x in range(-13, 14) if x in region(q.text)]
    return min(values) if "minimum" in q.text else max(values)


@checker
def vector_operations(q):
    combination = to_sympy(parse(formulas(q.text)[-1], "en"))
    return sympy.Tuple(
        *(combination.subs({unknown("→u"): u, unknown("→v"): v}) for u, v in zip(*points(q.text), strict=True))
    )


@checker
def collinearity(q):
    if q.difficulty == 3:
        a, b, c = numbers(q.text)
        return solved(sympy.Matrix([[a, b], [c, Y]]).det())
    return "yes" if sympy.Point.is_collinear(*points(q.text), *[sympy.Point(0, 0)] * (q.difficulty == 1)) else "no"


@checker
def means(q):
    values = numbers(q.text)
    if q.difficulty == 3:
        return solved((sum(values[:-1]) + X) / len(values) - values[-1])
    scores = [
        Fraction(int(score)) for count, score in zip(values[::2], values[1::2], strict=True) for _ in range(count)
    ]
    return sympy.Rational(statistics.mean(scores))


@checker
def spread(q):
    lower, _, upper = statistics.quantiles(map(int, numbers(q.text)))
    return int(lower if q.difficulty == 2 else upper - lower)


@checker
def percentage_change(q):
    a, b = numbers(q.text)
    if q.difficulty == 2:
        return b / a - 1
    return a + a * rates(q.text)[0] if q.difficulty == 1 else solved(X + X * rates(q.text)[0] - b)


@checker
def successive_changes(q):
    price = 100
    for rate in rates(q.text):
        price += price * rate
    return (price - 100) / 100


@checker
def simple_probability(q):
    if q.difficulty < 3:
        return chance(balls(q.text), lambda ball: (ball == "r") != ("not red" in q.text))
    _, faces, target = map(int, numbers(q.text))
    totals = map(sum, itertools.product(range(1, faces + 1), repeat=2))
    return chance(totals, lambda total: total == target or ("at least" in q.text and total > target))


@checker
def combined_events(q):
    a, b, third = numbers(q.text)
    both = a + b - third if q.difficulty == 2 else third
    return [a + (b - both), both, (1 - a) - (b - both)][q.difficulty - 1]


@checker
def probability_trees(q):
    draws = (
        itertools.permutations(balls(q.text), 2) if "without" in q.text else itertools.product(balls(q.text), repeat=2)
    )
    return chance(draws, lambda two: two[0] != two[1] if "different" in q.text else two == ("r", "r"))


@checker
def slopes(q):
    return sympy.diff(sympy.solve(sides(formulas(q.text)[0])[0], Y)[0], X)


@checker
def prime_factors(q):
    return numbers(q.text)[0]


@checker
def domains(q):
    return sympy.calculus.util.continuous_domain(body(q.text), X, sympy.Reals)


@checker
def vector_coordinates(q):
    a, b, c = points(q.text)
    return sympy.Tuple(*(a + c - b))


@checker
def midpoints(q):
    end, middle = points(q.text)
    return sympy.Tuple(*end.rotate(sympy.pi, middle))


@checker
def line_equations(q):
    return sympy.Eq(sympy.Line(points(q.text)[0], slope=numbers(q.text)[0]).equation(X, Y), 0)
