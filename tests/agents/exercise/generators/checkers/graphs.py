"""Transformations, vectors and graphs, read from the figure with SymPy's geometry or by search."""

import itertools
import re
from fractions import Fraction

import sympy

from tests.agents.exercise.generators.harness import X, Y, checker, formulas, numbers
from tests.agents.exercise.generators.instruments import (
    exact,
    expression,
    height_at,
    length,
    places,
)

ORIGIN = sympy.Point(0, 0)


def dots(q):
    return {dot.name: sympy.Point(exact(dot.x), exact(dot.y)) for dot in q.figure.dots}


def line_of(curve):
    return sympy.Line(*(sympy.Point(*map(exact, point)) for point in curve.points))


def arrows(q):
    return {each.name[1:]: sympy.Matrix(list(line_of(each).direction)) for each in q.figure.curves}


def tuples(text):
    return [sympy.Matrix(numbers(each)) for each in re.findall(r"\(-?\d+(?:, -?\d+)+\)", text)]


def lattice(curve):
    return {exact(x): exact(y) for x, y in curve.points}


def fitted(curve):
    return sympy.interpolate(list(lattice(curve).items())[5:8], X)


def turning_point(function):
    (x,) = sympy.solve(function.diff(X))
    return x, function.subs(X, x)


@checker
def read_coordinates(q):
    at = dots(q)
    return tuple(at["B"].rotate(sympy.pi, at["A"].midpoint(at["C"])) if "parallelogram" in q.text else at["A"])


@checker
def reflections(q):
    point = dots(q)["A"]
    return tuple(line_of(q.figure.curves[1]).projection(point) * 2 - point)


@checker
def rotations(q):
    turn = sympy.rad(numbers(q.text)[0]) * (-1 if " clockwise" in q.text else 1)
    return tuple(dots(q)["A"].rotate(turn, dots(q)["C"]))


@checker
def translations(q):
    (move,) = {(c - a, e - b) for (a, b), (c, e) in zip(*(each.points for each in q.figure.curves), strict=True)}
    return tuple(dots(q).get("M", ORIGIN).translate(*map(exact, move)))


@checker
def enlargements(q):
    factor = expression(formulas(q.text)[1])
    return tuple(dots(q)["A"].scale(factor, factor, dots(q)["C"]))


@checker
def combined_transformations(q):
    point = dots(q)["A"]
    for step in q.text.split(", and then"):
        if "translated" in step:
            point = point.translate(*tuples(step)[0])
        elif "turned" in step:
            point = point.rotate(sympy.pi / 2)
        else:
            point = point.scale(1, -1) if "$x$-axis" in step else point.scale(-1, 1)
    return tuple(point)


@checker
def plans_and_elevations(q):
    cubes = [(x, y, z) for y, row in enumerate(q.figure.rows) for x, pile in enumerate(row) for z in range(pile)]
    views = {"front elevation": (0, 2), "side elevation": (1, 2), "plan": (0, 1), "How many cubes": (0, 1, 2)}
    (kept,) = (axes for words, axes in views.items() if words in q.text)
    return len({tuple(cube[axis] for axis in kept) for cube in cubes})


@checker
def read_vectors(q):
    formula = expression(re.sub(r"\\vec\{(.)\}", r" \1", formulas(q.text)[0]))
    return tuple(formula.subs({each: arrows(q)[each.name][n] for each in formula.free_symbols}) for n in (0, 1))


@checker
def vector_sums(q):
    at = places(q.figure)
    first, second = re.findall(r"\{([A-Z]{2})\}", q.text)[1:]
    end = at[first[1]] + (at[second[1]] - at[second[0]]) * (-1 if " - " in q.text else 1)
    return next(name for name, place in at.items() if abs(place - end) < 1e-6)


@checker
def vector_decomposition(q):
    found = arrows(q)
    return tuple(found["u"].row_join(found["v"]).solve(found["w"]))


@checker
def vector_norms(q):
    return (arrows(q)["u"] if q.figure else tuples(q.text)[0]).norm()


@checker
def direction_vectors(q):
    if q.difficulty == 1:
        run = numbers(formulas(q.text)[1])[0]
        return run * sympy.solve(expression(formulas(q.text)[2].split("=")[0]), Y)[0].diff(X)
    start, other = tuples(q.text)
    return sympy.Eq(sympy.Line(tuple(start), tuple(other if q.difficulty == 3 else start + other)).equation(X, Y), 0)


@checker
def dot_products(q):
    if q.figure:
        value = (length(q.figure, "AB") ** 2 + length(q.figure, "AC") ** 2 - length(q.figure, "BC") ** 2) / 2
        return sympy.sqrt(round(value**2)) * (1 if value > 0 else -1)
    u, *others = tuples(q.text)
    v = others[0] if others else sympy.Matrix([numbers(q.text)[2], X])
    product = sympy.expand(((u + v).dot(u + v) - u.dot(u) - v.dot(v)) / 2)
    return product if others else sympy.solve(product)[0]


@checker
def space_vectors(q):
    first, second = tuples(q.text)
    if q.difficulty == 3:
        return sympy.Eq(sympy.Plane(tuple(first), normal_vector=tuple(second)).equation(X, Y, expression("z")), 0)
    return first.dot(second) if q.difficulty == 2 else (first - second).norm()


@checker
def number_lines(q):
    steps, start, count = numbers(q.description)[-3:]
    return start + count / steps


@checker
def number_line_intervals(q):
    (each,) = q.figure.intervals
    ends = [-sympy.oo if each.low is None else exact(each.low), sympy.oo if each.high is None else exact(each.high)]
    found = sympy.Interval(*ends, not each.includes_low, not each.includes_high)
    return sum(n in found for n in range(-9, 10)) if "How many" in q.text else found


@checker
def read_graphs(q):
    values, (given,) = lattice(q.figure.curves[0]), numbers(q.text)
    return sympy.FiniteSet(*(x for x in values if values[x] == given)) if "every" in q.text else values[given]


@checker
def graph_equations(q):
    own, *other = q.figure.curves
    xs = [Fraction(n, 6) for n in range(6 * int(own.points[0][0]), 6 * int(own.points[-1][0]) + 1)]
    gaps = {x: height_at(own, x) - (height_at(other[0], x) if other else numbers(q.text)[0]) for x in map(exact, xs)}
    if "eq" not in formulas(q.text)[-1]:
        assert all(a * b >= 0 for a, b in itertools.pairwise(gaps.values()))
        return sympy.FiniteSet(*(x for x in gaps if gaps[x] == 0))
    kept = [x for x in gaps if (gaps[x] >= 0 if "geq" in q.text else gaps[x] <= 0)]
    assert len(kept) == 6 * (kept[-1] - kept[0]) + 1
    return sympy.Interval(kept[0], kept[-1])


@checker
def graph_variations(q):
    values = lattice(q.figure.curves[0])
    if "interval" in q.text:
        xs = [x for x in values if x + 1 in values and bool(values[x + 1] > values[x]) == ("increasing" in q.text)]
        assert len(xs) == xs[-1] - xs[0] + 1
        return sympy.Interval(xs[0], xs[-1] + 1)
    best = (max if "maximum" in q.text else min)(values.values())
    (where,) = (x for x in values if values[x] == best)
    return where if "At which" in q.text else best


@checker
def variation_tables(q):
    corners = [(int(x), int(y)) for x, y in zip(q.figure.bounds, q.figure.values, strict=True)]
    sides = list(itertools.pairwise(corners))
    if "How many" in q.text:
        return sum(numbers(q.text)[0] in range(min(a[1], b[1]), max(a[1], b[1])) for a, b in sides)
    if "Which sign" in q.text:
        first, second = (
            next(a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) for a, b in sides if a[0] <= x <= b[0])
            for x in numbers(q.text)
        )
        return "<" if first < second else ">"
    return (max if "maximum" in q.text else min)(y for _, y in corners)


@checker
def read_sign_tables(q):
    bounds, (row,) = [-sympy.oo, *map(int, q.figure.bounds[1:-1]), sympy.oo], q.figure.rows
    wanted = "+" if re.search(r">|geq", q.text) else "-"
    parts = [
        sympy.Interval.open(*ends)
        for ends, sign in zip(itertools.pairwise(bounds), row.signs, strict=True)
        if sign == wanted
    ]
    zeros = [x for x, mark in zip(bounds[1:], row.marks, strict=False) if mark == "0" and "eq " in q.text]
    return sympy.Union(*parts, sympy.FiniteSet(*zeros))


@checker
def read_lines(q):
    line = line_of(q.figure.curves[0])
    return line.slope if "gradient" in q.text else sympy.Eq(line.equation(X, Y), 0)


@checker
def graph_intersections(q):
    (point,) = sympy.intersection(*map(line_of, q.figure.curves))
    assert all(expression(each[4:]).subs(X, point.x) == point.y for each in formulas(q.text)[:2])
    return tuple(point)


@checker
def inequality_regions(q):
    left, floor = numbers(q.text)[:2]
    side, limit = re.split(r"<|\\leq", formulas(q.text)[2])
    slope = int(expression(side).coeff(X))
    return sum(slope * x + y < int(limit) + ("<" not in q.text) for x in range(left, 20) for y in range(floor, 20))


@checker
def read_parabolas(q):
    function = fitted(q.figure.curves[0])
    return [sympy.FiniteSet(*sympy.solve(function)), turning_point(function), function][q.difficulty - 1]


@checker
def recognise_graphs(q):
    points = [point for each in q.figure.curves for point in each.points]
    points = [
        *points[:2],
        *points[-2:],
        *([[-2 * x, -2 * y] for x, y in points] if q.figure.curves[0].style == "line" else []),
    ]
    (answer,) = (
        each
        for each in formulas(q.text)
        if all(abs(complex(expression(each[4:]).subs(X, x or 1e-12)) - y) < 1e-4 for x, y in points)
    )
    return answer


@checker
def graph_transformations(q):
    outside, inside, rest = re.fullmatch(r"y = (-?)f\((.*)\)(.*)", formulas(q.text)[1]).groups()
    moved = fitted(q.figure.curves[0]).subs(X, expression(inside))
    return turning_point((-moved if outside else moved) + expression(f"0{rest}"))


@checker
def read_tangents(q):
    function = fitted(q.figure.curves[0])
    if q.difficulty == 1:
        low, high = numbers(q.text)
        return (function.subs(X, high) - function.subs(X, low)) / (high - low)
    touching = sympy.Line(dots(q)["A"], slope=function.diff(X).subs(X, dots(q)["A"].x))
    assert touching.slope == line_of(q.figure.curves[1]).slope
    return touching.slope if q.difficulty == 2 else sympy.Eq(touching.equation(X, Y), 0)


def changes(curve):
    """How much the graph rises in each unit of time."""
    heights = [height_at(curve, t) for t in range(0, int(curve.points[-1][0]) + 1, 5)]
    return [(b - a) / 5 for a, b in itertools.pairwise(heights)]


def area_under(curve, end):
    return sum(5 * height_at(curve, t + sympy.Rational(5, 2)) for t in range(0, int(end), 5))


@checker
def distance_time(q):
    rises = changes(q.figure.curves[0])
    return 5 * rises.count(0) if "minutes" in q.text else 60 * rises[0 if "before" in q.text else -1]


@checker
def speed_time(q):
    (graph,) = q.figure.curves
    if "acceleration" in q.text:
        return changes(graph)[0]
    return area_under(graph, numbers(q.text)[0] if "first" in q.text else graph.points[-1][0])
