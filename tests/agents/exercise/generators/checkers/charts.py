"""Statistics and probability, by listing every individual that a figure stands for."""

import itertools
import re
import statistics
from fractions import Fraction

import sympy

from tests.agents.exercise.generators.checkers.graphs import area_under, dots
from tests.agents.exercise.generators.harness import checker, numbers
from tests.agents.exercise.generators.instruments import (
    exact,
    height_at,
)


def quoted(q):
    return re.findall(r'"([^"]+)"', q.text)


def share(population, event, condition=lambda _: True):
    chosen = [each for each in population if condition(each)]
    return sympy.Rational(sum(map(event, chosen)), len(chosen))


def individuals(names, counts):
    return [name for name, count in zip(names, counts, strict=True) for _ in range(int(count))]


@checker
def bar_charts(q):
    pupils = individuals(q.figure.categories, q.figure.values)
    counts = [pupils.count(name) for name in quoted(q)]
    if "percentage" in q.text:
        return sympy.Rational(100 * counts[0], len(pupils))
    return counts[0] - counts[1] if counts else len(pupils)


@checker
def pie_charts(q):
    whole = 100 if "%" in q.description else 360
    known = {each.name: numbers(each.label)[0] for each in q.figure.slices if each.label != "?"}
    part = known.get(quoted(q)[0], whole - sum(known.values())) / whole
    return numbers(q.text)[0] / part if "were asked" in q.text else numbers(q.text)[0] * part


@checker
def time_series(q):
    values = dict(zip(q.figure.categories, map(int, q.figure.values), strict=True))
    if "average" in q.text:
        first, last = (q.figure.categories.index(name) for name in re.search(r"for (\w+) to (\w+)", q.text).groups())
        return statistics.mean(list(values.values())[first : last + 1])
    pairs = itertools.pairwise(values.values()) if "rise" in q.text else itertools.permutations(values.values(), 2)
    return max(b - a for a, b in pairs)


@checker
def frequency_tables(q):
    rows = [row[1:] for row in q.figure.rows] if q.figure.kind == "table" else [q.figure.categories, q.figure.values]
    scores = list(map(Fraction, individuals(*rows)))
    measures = {"mode": statistics.mode, "mean": statistics.mean, "median": statistics.median}
    return exact(measures[re.search("mode|mean|median", q.text)[0]](scores))


@checker
def histograms(q):
    classes = list(itertools.pairwise(q.figure.edges))
    counts = [
        round(h * (b - a if "density" in q.description else 1))
        for h, (a, b) in zip(q.figure.heights, classes, strict=True)
    ]
    times = individuals([Fraction(a + b) / 2 for a, b in classes], counts)
    return exact(statistics.mean(times)) if "mean" in q.text else sum(time < int(numbers(q.text)[0]) for time in times)


@checker
def cumulative_frequency(q):
    (graph,), whole = q.figure.curves, numbers(q.text)[0]
    if "more than" in q.text:
        return whole - height_at(graph, numbers(q.text)[1])
    lower, median, upper = (
        next(t for t in range(0, 100, 5) if height_at(graph, t) == whole * n / 4) for n in (1, 2, 3)
    )
    return median if "median" in q.text else upper - lower


def boxes(q):
    return [
        list(map(int, each))
        for each in re.findall(r"box from (\d+) to (\d+), and a line in the box at (\d+)", q.description)
    ]


@checker
def box_plots(q):
    widths = [upper - lower for lower, upper, _ in boxes(q)]
    return boxes(q)[0][2] if "median" in q.text else widths[0] - sum(widths[1:])


@checker
def scatter_graphs(q):
    xs, ys = zip(*((dot.x, dot.y) for dot in q.figure.dots), strict=True)
    if not q.figure.curves:
        r = statistics.correlation(xs, ys)
        assert not 0.2 < abs(r) < 0.7
        return "positive" if r > 0.5 else "negative" if r < -0.5 else "none"
    (line,) = q.figure.curves
    assert abs(statistics.linear_regression(xs, ys).slope - (height_at(line, 1) - height_at(line, 0))) < 1
    return height_at(line, numbers(q.text)[0]) if "estimate" in q.text else height_at(line, 1) - height_at(line, 0)


def diners(figure):
    """Solves for the four inner cells, and lists each pupil as (is a girl, eats in the canteen)."""
    cells = sympy.Matrix(2, 2, sympy.symbols("p:s"))
    adding = sympy.Matrix([[1, 0], [0, 1], [1, 1]])
    shown = [cell for row in figure.rows[1:] for cell in row[1:]]
    found = sympy.solve(
        [each - int(cell) for each, cell in zip(adding * cells * adding.T, shown, strict=True) if cell.isdigit()]
    )
    return individuals(list(itertools.product((True, False), repeat=2)), [found[cell] for cell in cells])


@checker
def two_way_tables(q):
    pupils = diners(q.figure)
    if "How many" in q.text:
        return pupils.count((False, False))
    return share(pupils, all, lambda each: each[0] if "the girls" in q.text else each[1] or "who eat in" not in q.text)


@checker
def venn_diagrams(q):
    pupils = individuals([(True, False), (True, True), (False, True), (False, False)], numbers(q.description))
    if "also" in q.text:
        return share(pupils, all, lambda each: each[0])
    return share(pupils, any if "at least" in q.text else lambda each: each[0])


def trials(figure, unknown=0):
    """Runs 400 trials through the tree in exact proportion, each as (A happens, B happens)."""
    shown = {" ".join(each.path): each.probability for each in figure.branches}
    first, after, otherwise = (unknown if shown[path] == "?" else exact(shown[path]) for path in ("A", "A B", "~A B"))
    return [(i < 20 * first, j < 20 * (after if i < 20 * first else otherwise)) for i in range(20) for j in range(20)]


def chances(outcomes):
    outcomes = [tuple(map(bool, each)) for each in outcomes]
    return share(outcomes, all), share(outcomes, lambda each: each[1]), 1 - share(outcomes, any)


@checker
def weighted_trees(q):
    both, second, neither = chances(trials(q.figure))
    return both if "both" in q.text else neither if "neither" in q.text else second


@checker
def conditional_trees(q):
    if "?" not in q.description:
        both, second, _ = chances(trials(q.figure))
        return both / second
    known = "both" not in q.text
    never, always = (chances(trials(q.figure, each))[known] for each in (0, 1))
    return (numbers(q.text)[0] - never) / (always - never)


def given(q, *answers):
    return list(answers[: len(q.parts)])


def last(q):
    """The first number in the last part, which the easiest version lacks."""
    return (numbers(q.parts[2]) if q.parts[2:] else [1])[0]


@checker
def tram_journey(q):
    end = exact(q.figure.curves[0].points[-1][0])
    metres = area_under(q.figure.curves[0], end)
    return given(q, metres, metres / end, (metres / 1000) / (end / 3600))


@checker
def taxi_fare(q):
    line = q.figure.curves[0].model_copy(update={"style": "line"})
    return given(q, height_at(line, 0), height_at(line, 4) - height_at(line, 3), height_at(line, last(q)))


@checker
def lunch_survey(q):
    pupils, wanted = diners(q.figure), lambda each: each == (False, True)
    return given(q, pupils.count((False, True)), share(pupils, wanted), share(pupils, wanted, lambda each: not each[0]))


@checker
def late_bus(q):
    both, late, _ = chances(trials(q.figure))
    return given(q, both, late, both / late)


@checker
def two_classes(q):
    first, second = (upper - lower for lower, upper, _ in boxes(q))
    assert not q.parts[2:] or numbers(q.parts[2])[1] == boxes(q)[0][1]
    return given(q, first, first - second, sympy.S(last(q)) / 4)


@checker
def drone_flight(q):
    units = dots(q)["A"].distance(dots(q)["C"])
    return given(q, units, units * numbers(q.text)[0], units * numbers(q.text)[0] / last(q))
