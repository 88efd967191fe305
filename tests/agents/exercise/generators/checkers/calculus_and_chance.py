"""SymPy does the calculus, outcomes are listed, and programs are run."""

import contextlib
import io
import itertools
import re
import statistics
from collections import Counter
from fractions import Fraction

import sympy
from sympy import Rational

from agents.maths.solver import to_latex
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


def slope(q):
    return formula(q.text).diff(X)


@checker
def differentiating_polynomials(q):
    return slope(q)


@checker
def products_and_quotients(q):
    return slope(q)


@checker
def chain_rule(q):
    return slope(q)


@checker
def tangents(q):
    at = formula(q.text, 1)
    line = sympy.rem(formula(q.text), (X - at) ** 2)
    return line.coeff(X) if "gradient" in q.text else f"y = {to_latex(line, 'en')}"


@checker
def stationary_points(q):
    if "decreasing" in q.text:
        return sympy.solveset(slope(q) <= 0, X, sympy.Reals)
    bottom, top = sorted(sympy.solve(slope(q)), key=lambda x: formula(q.text).subs(X, x))
    return bottom if "minimum" in q.text else formula(q.text).subs(X, top)


@checker
def limits_of_functions(q):
    place, body = re.search(r"\\to (.+?)\} (.+)\$", q.text).groups()
    near = (300 if "{e}" in body else 10**12) if "infty" in place else value(place) + Rational(1, 10**12)
    return Rational(str(value(body).subs(X, near).evalf(30))).limit_denominator(100)


@checker
def antiderivatives(q):
    at = value(re.search(r"F\((\d)\)", q.text)[1])
    primitive = sympy.integrate(formula(q.text, 1), X)
    return primitive - primitive.subs(X, at) + formula(q.text, 2)


@checker
def definite_integrals(q):
    low, high, body = re.search(r"\\int_\{(.+?)\}\^\{(.+?)\} (.+) \\,", q.text).groups()
    return sympy.integrate(value(body), (X, value(low), value(high)))


@checker
def areas_by_integration(q):
    gap = formula(q.text) - (formula(q.text, 1) if "the line" in q.text else 0)
    low, high = sympy.solve(gap)
    # Archimedes: a segment of a parabola is two thirds of the parallelogram around it.
    return abs(Rational(2, 3) * (high - low) * gap.subs(X, (low + high) / 2))


@checker
def differential_equations(q):
    rate = only(sympy.solve(difference(formulas(q.text)[2].replace("y'", "x")), X))
    rest = only(sympy.solve(rate, Y))
    found = rest + (formula(q.text, 3) - rest) * sympy.exp(rate.diff(Y) * X)
    assert sympy.expand(found.diff(X) - rate.subs(Y, found)) == 0
    return found


@checker
def exponential_rules(q):
    return formula(q.text)


@checker
def equating_exponents(q):
    left, sign, right = re.split("([<=])", formulas(q.text)[-1])
    gap = sympy.expand(sympy.expand_log(sympy.log(value(left)) - sympy.log(value(right)), force=True))
    root = Rational(str((-gap.subs(X, 0) / gap.diff(X)).evalf(30))).limit_denominator(100)
    if sign == "=":
        return sympy.FiniteSet(root)
    is_below = gap.subs(X, root - 1).evalf() < 0
    return sympy.Interval.open(-sympy.oo, root) if is_below else sympy.Interval.open(root, sympy.oo)


@checker
def logarithm_values(q):
    return float(formula(q.text))


@checker
def logarithm_laws(q):
    return float(sympy.exp(value(formulas(q.text)[0].split("=")[0])))


@checker
def logarithmic_equations(q):
    if "least" in q.text:
        base, limit = amounts(q.text)
        return first_whole(lambda n: base**n < limit)
    return only(sympy.solve(difference(formulas(q.text)[0]), X))


def count(outcomes):
    return sum(1 for _ in outcomes)


@checker
def counting_outcomes(q):
    found = amounts(q.text)
    if "menu" in q.text:
        return count(itertools.product(*map(range, found)))
    if "league" in q.text:
        return count(itertools.combinations(range(found[0]), 2))
    return sum(digits[-1] % 2 for digits in itertools.permutations(range(1, found[2] + 1), int(found[0])))


@checker
def permutations_and_combinations(q):
    found = list(map(int, amounts(q.text)))
    if "race" in q.text:
        return count(itertools.permutations(range(found[0]), found[1]))
    groups = [itertools.combinations(range(n), k) for k, n in zip(found[::2], found[1::2], strict=True)]
    return count(itertools.product(*groups))


@checker
def missing_probabilities(q):
    cells = formulas(q.text)[1:] if "spinner" in q.text else [*formulas(q.text), "x"]
    return only(sympy.solve(sum(map(value, cells)) - 1))


@checker
def expected_frequencies(q):
    found = amounts(q.text)
    if "best estimate" in q.text:
        return sum(found[::2]) / sum(found[1::2])
    return found[0] * found[1] if "seed" in q.text else unknown_in(lambda hits: hits / found[2] - found[1] / found[0])


@checker
def conditional_probability(q):
    found = amounts(q.text)
    if "music" in q.text:
        return found[3] / found[1]
    if len(found) == 2:
        return unknown_in(lambda given: found[0] * given - found[1])
    odds = found[0] / (1 - found[0]) * found[1] / found[2]
    return odds / (1 + odds)


@checker
def independent_events(q):
    a, b, *both = amounts(q.text)
    if both:
        return yes_if(both[0] / a == b)
    reds = [(first < 20 * a, second < 20 * b) for first, second in itertools.product(range(20), repeat=2)]
    return Rational(sum(map(any if "at least" in q.text else all, reds)), 400)


def successes(trials, chance):
    """The law of the number of successes, built one trial at a time."""
    law = [Fraction(1)]
    for _ in range(trials):
        law = [
            same * (1 - Fraction(chance)) + fewer * Fraction(chance)
            for same, fewer in zip([*law, 0], [0, *law], strict=True)
        ]
    return [Rational(each) for each in law]


@checker
def binomial_distribution(q):
    found = amounts(q.text)
    if "archer" not in q.text:
        return sum(successes(found[0], found[1])[: found[2] + 1])
    law = successes(found[1], found[0])
    return law[found[2]] if "exactly" in q.text else sum(law[1:])


def rows(text):
    return [formulas(line.split("|", 2)[2]) for line in text.splitlines() if line.startswith("|") and "$" in line]


@checker
def expectation_and_variance(q):
    data = [Fraction(each) for each, chance in zip(*rows(q.text), strict=True) for _ in range(20 * value(chance))]
    assert len(data) == 20
    return (statistics.pvariance if "variance" in q.text else statistics.mean)(data)


@checker
def changing_means(q):
    first, second, third = amounts(q.text)
    if "multiplied" in q.text:
        return sum(mark * second + third for mark in (first - 3, first + 1, first + 2)) / 3
    if "new mean" in q.text:
        return sum([second] * first + [third]) / (first + 1)
    return unknown_in(lambda score: sum([second] * first + [score]) / (first + 1) - third)


@checker
def grouped_data(q):
    classes, counts = rows(q.text)
    middles = [int(sum(amounts(each)) / 2) for each in classes]
    data = [middle for middle, each in zip(middles, counts, strict=True) for _ in range(int(each))]
    if "median" in q.text:
        return statistics.median_grouped(data, middles[1] - middles[0])
    return Counter(data).most_common(1)[0][0] if "modal" in q.text else Rational(sum(data), len(data))


@checker
def standard_deviation(q):
    data = list(map(Fraction, formulas(q.text)))
    return statistics.pvariance(data) if "variance" in q.text else statistics.pstdev(data)


@checker
def sampling(q):
    a, b, c = amounts(q.text)
    return unknown_in(lambda fish: c * fish - a * b) if "fish" in q.text else unknown_in(lambda n: n / c - b / a)


def run(text, **names):
    """Runs the program of a question. Returns what it prints, and its variables."""
    source = text.split("```")[1].replace("from random import randint", "")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, names)
    return printed.getvalue().strip(), names


@checker
def python_variables(q):
    printed, names = run(q.text)
    return printed or type(names["x"]).__name__


@checker
def python_for_loops(q):
    return run(q.text)[0]


@checker
def python_while_loops(q):
    return run(q.text)[0]


@checker
def python_functions(q):
    if "replace" in q.text:
        argument, result = amounts(q.text)[:2]
        return first_whole(lambda n: run(q.text.replace("...", str(n)))[1]["cost"](argument) == result)
    if "randint" not in q.text:
        return run(q.text)[0]
    sides = int(re.search(r"randint\(1, (\d+)", q.text)[1])
    faces = iter(range(1, sides + 1))
    trial = run(q.text, randint=lambda *_: next(faces))[1]["trial"]
    return Rational(sum(trial() for _ in range(sides)), sides)


@checker
def set_operations(q):
    first, second = (sympy.FiniteSet(*amounts(each)) for each in formulas(q.text) if "=" in each)
    if "pairs" in q.text:
        return len(first * second)
    if "A'" in q.text:
        first = sympy.FiniteSet(*range(1, 11)) - first
    return first & second if "cap" in q.text else first | second


def truth_set(statement):
    left, sign, right = re.split(r"(<|>|=|\\geq)", statement)
    relation = sympy.Rel(value(left), value(right), {"=": "==", r"\geq": ">="}.get(sign, sign))
    return sympy.solveset(relation, X, sympy.Reals)


@checker
def negations(q):
    sets = map(truth_set, formulas(q.text)[1:])
    return sympy.Reals - (sympy.Union if " or " in q.text else sympy.Intersection)(*sets)


@checker
def implications(q):
    premise, conclusion = map(truth_set, formulas(q.text)[:2])
    if "converse" in q.text:
        premise, conclusion = conclusion, premise
    if "contrapositive" in q.text:
        premise, conclusion = sympy.Reals - conclusion, sympy.Reals - premise
    return yes_if(premise - conclusion == sympy.EmptySet)


@checker
def counterexamples(q):
    rule = formula(q.text)
    return first_whole(lambda n: not sympy.isprime(rule.subs(only(rule.free_symbols), n)), start=1)
