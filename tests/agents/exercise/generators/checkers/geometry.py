"""Angles, triangles, trigonometry and measures, nearly all by measuring the figure."""

import cmath
import itertools
import math
import re

import sympy

from tests.agents.exercise.generators.harness import X, checker, formulas, numbers
from tests.agents.exercise.generators.instruments import (
    angle,
    area,
    exact,
    expression,
    length,
    places,
    surface,
    unknown_angle,
    unknown_length,
    volume,
)


def by_protractor(q):
    return unknown_angle(q.figure)


def by_ruler(q):
    return unknown_length(q.figure)


for name in [
    "angles_at_a_point",
    "triangle_angles",
    "parallel_lines",
    "circle_theorems",
    "circle_tangents",
    "congruent_triangles",
    "trig_angles",
]:
    checker(by_protractor, name)
for name in ("pythagoras", "intercept_theorem", "similar_triangles", "trig_sides"):
    checker(by_ruler, name)
for name in ("sine_rule", "cosine_rule"):
    checker(lambda q: by_protractor(q) if "angle" in q.text else by_ruler(q), name)
for name in ("prism_volumes", "pyramid_volumes", "spheres", "surface_areas"):
    checker(lambda q: volume(q.figure) if "volume" in q.text else surface(q.figure), name)
for name in ("triangle_areas", "quadrilateral_areas"):
    checker(lambda q: area(q.figure, q.figure.shaded), name)


def corner_of_regular(sides):
    first, corner, last = (cmath.rect(1, 2 * math.pi * n / sides) for n in range(3))
    return abs(math.degrees(cmath.phase((first - corner) / (last - corner))))


@checker
def polygon_angles(q):
    if q.figure:
        return by_protractor(q)
    (given,) = numbers(q.text)
    if q.difficulty == 2:
        return corner_of_regular(int(given))
    return next(sides for sides in range(3, 100) if abs(corner_of_regular(sides) - given) < 1e-6)


@checker
def circle_parts(q):
    at = places(q.figure)
    if not q.figure.segments:
        return "arc"
    if any(circle.shaded for circle in q.figure.circles):
        return "sector"
    if "region" in q.text:
        return "segment"
    ends = [at[name] for name in (q.figure.segments[0].start, q.figure.segments[0].end)]
    if 0 in ends:
        return "radius"
    if abs(ends[1]) > 1.01 * abs(ends[0]):
        assert math.isclose(angle(q.figure, "OAB"), 90)
        return "tangent"
    return "diameter" if abs(sum(ends)) < 1e-6 else "chord"


@checker
def bearings(q):
    at, (end, start) = places(q.figure), formulas(q.text)[:2]
    return math.degrees(cmath.phase((at["n"] - at["A"]) / (at[end] - at[start]))) % 360


@checker
def pythagoras_converse(q):
    return "yes" if any(math.isclose(angle(q.figure, name), 90) for name in ("ABC", "BCA", "CAB")) else "no"


@checker
def intercept_converse(q):
    at = places(q.figure)
    return "yes" if abs(((at["N"] - at["M"]) / (at["C"] - at["B"])).imag) < 1e-7 else "no"


@checker
def pythagoras_in_space(q):
    x, y, z = (float(label.split()[0]) for _, label in q.figure.labels if label)
    if "angle" in q.text:
        return math.degrees(math.acos((x * x + y * y) / (math.hypot(x, y) * math.hypot(x, y, z))))
    return math.dist((0, 0, 0), (x, y, z if "AG" in q.text else 0))


@checker
def similar_areas(q):
    a, b, c = numbers(q.text)
    if q.difficulty == 3:
        return sympy.sqrt(b / (a / c**2))
    dimension = 3 if "bottles" in q.text else 2
    return c / a**dimension * b**dimension


@checker
def trig_ratios(q):
    name = re.search(r"sin|cos|tan", q.text)[0]
    return {"sin": math.sin, "cos": math.cos, "tan": math.tan}[name](math.radians(by_protractor(q)))


@checker
def exact_trig_values(q):
    return sympy.sqrt(round(by_ruler(q) ** 2)) if q.figure else expression(formulas(q.text)[0])


@checker
def unit_circle(q):
    return expression(formulas(q.text)[0])


@checker
def area_from_sine(q):
    if q.difficulty < 3:
        return area(q.figure, "ABC")
    assert math.isclose(area(q.figure, "ABC"), numbers(q.text)[0])
    return by_ruler(q)


@checker
def radians(q):
    given = [expression(each) for each in formulas(q.text)]
    if q.difficulty == 3:
        return 2 * sympy.pi * given[0] * given[1] / (2 * sympy.pi)
    return given[0] if q.difficulty == 1 else sympy.deg(given[0])


@checker
def trig_equations(q):
    left, right = map(expression, formulas(q.text)[0].split("="))
    roots = [n for n in range(0, 360, 15) if abs((left - right).subs(X, math.radians(n))) < 1e-9]
    return sympy.FiniteSet(*(n if "degrees" in q.text else sympy.rad(n) for n in roots))


@checker
def trig_graphs(q):
    wave = math.sin if "sin" in q.text else math.cos
    ((a, b, c),) = (
        (a, b, c)
        for a, b, c in itertools.product(range(-5, 6), range(1, 5), range(-3, 4))
        if all(abs(a * wave(math.radians(b * x)) + c - y) < 1e-4 for x, y in q.figure.curves[0].points)
    )
    return [a, (a, b), (a, c)][q.difficulty - 1]


@checker
def perimeters(q):
    return length(q.figure, q.figure.shaded + q.figure.shaded[:1])


def rim(figure):
    """The length and area of a fine polygon along the figure's circle or arc."""
    at, circle = places(figure), figure.circles[0]
    spoke = at[circle.start] - at[circle.centre]
    sweep = cmath.phase((at[circle.end] - at[circle.centre]) / spoke) % math.tau if circle.end else math.tau
    step = spoke * cmath.rect(1, sweep / 10**6)
    return 10**6 * abs(step - spoke), 10**6 * (spoke.conjugate() * step).imag / 2


def in_pi(q, value):
    if "3.14" in q.text or "terms of" in q.text:
        return exact(round(value / math.pi, 4)) * (exact(3.14) if "3.14" in q.text else sympy.pi)
    return value


@checker
def compound_areas(q):
    return area(q.figure, q.figure.shaded) + (rim(q.figure)[1] if q.figure.circles else 0)


@checker
def circumference(q):
    return in_pi(q, rim(q.figure)[0])


@checker
def circle_areas(q):
    return in_pi(q, rim(q.figure)[1])


@checker
def sectors(q):
    if q.difficulty < 3:
        return rim(q.figure)["area" in q.text]
    assert math.isclose(rim(q.figure)[0], expression(formulas(q.text)[1]), rel_tol=1e-6)
    return by_protractor(q)
