"""Algebra, curves and sequences. SymPy solves what the text states, or the terms are listed one by one."""

import itertools
import re

import sympy
from sympy import Rational

from agents.maths.solver import to_latex
from agents.maths.symbolic import unknown
from tests.agents.exercise.generators.harness import X, Y, checker, formulas
from tests.agents.exercise.generators.reading import (
    amounts,
    difference,
    first_whole,
    formula,
    only,
    unknown_in,
    value,
    yes_if,
)

K, N = unknown("k"), unknown("n")


def point(text):
    return tuple(map(value, re.search(r"\$\((-?\d+), +(-?\d+)\)\$", text).groups()))


def equations(text):
    return [difference(each) for each in formulas(text) if "=" in each]


@checker
def number_machines(q):
    added, factor, taken, *given = amounts(q.text)
    output = sympy.expand((X + added) * factor - taken)
    if "Which input" in q.text:
        return only(sympy.solve(output - given[0]))
    return output.subs(X, given[0]) if given else output


@checker
def writing_expressions(q):
    found = amounts(q.text)
    if "Tickets" in q.text:
        return found[0] * N + found[1]
    return sum([X, X + found[0]] * 2) if "rectangle" in q.text else X + (1 + found[1]) * (X + found[0])


@checker
def monomials(q):
    return formula(q.text)


@checker
def triple_brackets(q):
    return sympy.expand(formula(q.text))


@checker
def rearranging(q):
    subject, equation = formulas(q.text)
    roots = sympy.solve(difference(equation), unknown(subject), check=False)
    return max(roots, key=lambda root: root.subs(dict.fromkeys(root.free_symbols, 50)))


@checker
def identities(q):
    gap = sympy.Poly(difference(formulas(q.text)[0].replace(r"\equiv", "=")), X)
    return sympy.solve(gap.coeffs(), K, dict=True)[0][K]


@checker
def factor_theorem(q):
    quotient, remainder = sympy.div(formula(q.text), formula(q.text, 1), X)
    if "product" in q.text:
        assert remainder == 0
        return quotient * formula(q.text, 1)
    return only(sympy.solve(remainder, K)) if "divisible" in q.text else remainder


@checker
def binomial_expansion(q):
    return sympy.expand(formula(q.text, 1)).coeff(formula(q.text))


@checker
def forming_equations(q):
    a, b, *rest = amounts(q.text)
    if "Bike" in q.text:
        return first_whole(lambda hours: a + b * hours == rest[0])
    if "rectangle" in q.text:
        return first_whole(lambda width: 2 * width + 2 * (width + a) == b)
    return first_whole(lambda years: a + years == rest[0] * (b + years))


@checker
def forming_systems(q):
    found = amounts(q.text)
    if "wheels" in q.text:
        return first_whole(lambda cars: 4 * cars + 2 * (found[0] - cars) == found[1])
    return sympy.solve([a * X + b * Y - paid for a, b, paid in (found[:3], found[3:])])[X]


@checker
def forming_inequalities(q):
    a, b, c = amounts(q.text)
    return first_whole(lambda n: b + c * n < a * n) if "swim" in q.text else first_whole(lambda n: a + b * n > c) - 1


@checker
def line_and_curve(q):
    return sympy.FiniteSet(*(each[X] for each in sympy.solve(equations(q.text), dict=True)))


@checker
def inequality_rules(q):
    *given, wanted = formulas(q.text)
    corners = itertools.product(*([value(end) for end in each.split(r"\leq")[::2]] for each in given))
    values = [value(wanted).subs(dict(zip((X, Y), corner, strict=False))) for corner in corners]
    return sympy.Interval(min(values), max(values))


@checker
def iteration(q):
    equation, rule, start, wanted = formulas(q.text)
    step, x = value(rule.split("=")[1].replace("x_n", "x")), value(start.split("=")[1])
    values = list(itertools.accumulate(range(40), lambda each, _: step.subs(X, each).evalf(30), initial=x))
    residuals = [abs(difference(equation).subs(X, each)) for each in (values[1], values[-1])]
    assert residuals[1] < residuals[0] / 100
    return values[int(wanted[-1])]


@checker
def roots_of_quadratics(q):
    (equation,) = equations(q.text)
    if "repeated" in q.text:
        return only(sympy.solve([equation, equation.diff(X)], dict=True))[K]
    return sympy.expand(sum(root ** (2 if "squares" in q.text else 1) for root in sympy.solve(equation)))


@checker
def composite_functions(q):
    given = value(formulas(q.text)[2].removeprefix("fg"))
    return sympy.expand(formula(q.text).subs(X, formula(q.text, 1)).subs(X, given))


@checker
def inverse_functions(q):
    return only(sympy.solve(formula(q.text).subs(X, Y) - X, Y))


@checker
def points_on_curves(q):
    gap = only(equations(q.text)).subs(dict(zip((X, Y), point(q.text), strict=True)))
    return only(sympy.solve(gap)) if gap.free_symbols else yes_if(gap == 0)


@checker
def reference_functions(q):
    if "compare" in q.text:
        return "<" if formula(q.text) < formula(q.text, 1) else ">"
    left, sign, right = re.split("([<>=])", formulas(q.text)[-1])
    return sympy.solveset(sympy.Rel(value(left), value(right), sign.replace("=", "==")), X, sympy.Reals)


@checker
def average_rates(q):
    low, high = formula(q.text, 2), formula(q.text, 3)
    return sympy.integrate(formula(q.text).diff(X), (X, low, high)) / (high - low)


@checker
def parallel_and_perpendicular(q):
    given = only(equations(q.text))
    (x, y), a, b = point(q.text), given.diff(X), given.diff(Y)
    a, b = (a, b) if "parallel" in q.text else (-b, a)
    return to_latex(a * (X - x) + b * (Y - y), "en") + " = 0"


@checker
def intersecting_lines(q):
    found = sympy.solve(equations(q.text))
    return found[X], found[Y]


@checker
def circle_equations(q):
    if "the centre" in q.text:
        found = sympy.solve([only(equations(q.text)).diff(letter) for letter in (X, Y)])
        return found[X], found[Y]
    x, y = point(q.text)
    if "tangent" in q.text:
        assert only(equations(q.text)).subs({X: x, Y: y}) == 0
    side = x * X + y * Y if "tangent" in q.text else X**2 + Y**2
    return f"{to_latex(side, 'en')} = {x * x + y * y}"


def fitted(terms):
    return sympy.expand(sympy.interpolate(list(terms), N))


@checker
def next_terms(q):
    terms = [value(each) for each in formulas(q.text)]
    if "Fibonacci" in q.text:
        return terms[-1] + terms[-2]
    return terms[-1] ** 2 / terms[-2] if "geometric" in q.text else fitted(terms).subs(N, 6)


@checker
def nth_terms(q):
    rule = fitted(map(value, formulas(q.text)[:4]))
    return only(sympy.solve(rule - formula(q.text, 4))) if "position" in q.text else rule


@checker
def quadratic_sequences(q):
    return fitted(map(value, formulas(q.text)[:5]))


def progression(q, rule):
    """Solves for the first term and the step of a sequence whose nth term is `rule`."""
    known = re.findall(r"u_\{?(\d+)\}? = (-?\d+)", q.text)
    facts = [rule(int(place)) - int(term) for place, term in known]
    if len(known) == 1:
        facts.append(Y - formula(q.text, 1))
    found = only(sympy.solve(facts, [X, Y], dict=True))
    wanted = re.search(r"Find \$u_\{?(\d+)", q.text)
    return rule(int(wanted[1])).subs(found) if wanted else found[Y]


@checker
def arithmetic_sequences(q):
    return progression(q, lambda place: X + (place - 1) * Y)


@checker
def geometric_sequences(q):
    return progression(q, lambda place: X * Y ** (place - 1))


@checker
def sums_of_sequences(q):
    first, step, *count = map(value, formulas(q.text))
    if not count:
        return unknown_in(lambda whole: first + step * whole - whole)
    return sum(first + step * n if "arithmetic" in q.text else first * step**n for n in range(count[0]))


@checker
def recurrences(q):
    rule = value(formulas(q.text)[1].split("=")[1].replace("u_n", "x"))
    terms = [None, formula(q.text)]
    for n in range(1, 6):
        terms.append(rule.subs({X: terms[-1], N: n}))
    if "in terms of" not in q.text:
        return terms[int(formulas(q.text)[2][-1])]
    ratio = Rational(terms[3] - terms[2], terms[2] - terms[1])
    return terms[1] + (terms[2] - terms[1]) * (ratio ** (N - 1) - 1) / (ratio - 1)


@checker
def limits_of_sequences(q):
    far = formula(q.text).subs(N, 10**12 if "n^" in q.text or "^{n}" not in q.text else 300)
    return Rational(far).limit_denominator(100)
