"""Ruler, protractor and measuring jug, so that a checker can measure a figure instead of repeating a formula."""

import cmath
import itertools
import math
import re
from fractions import Fraction

import sympy

from agents.maths.parser import parse
from agents.maths.symbolic import to_sympy


def exact(value):
    return sympy.Rational(Fraction(str(value)).limit_denominator(10**5))


def expression(latex):
    return to_sympy(parse(latex, "en"))


def places(figure):
    """The points in the figure's own units, once every given length and angle is found to be drawn exactly."""
    at = {point.name: complex(point.x, point.y) for point in figure.points}
    scales = [
        float(given[1]) / abs(at[each.start] - at[each.end])
        for each in figure.segments
        if (given := re.fullmatch(r"([\d.]+)( \w+)?", each.label))
    ]
    assert all(math.isclose(scale, scales[0], rel_tol=1e-6) for scale in scales), scales
    for mark in figure.angles:
        if mark.right or re.fullmatch(r"[\d.]+°", mark.label):
            assert math.isclose(_opening(at, mark), 90 if mark.right else float(mark.label[:-1]), abs_tol=1e-5), mark
    return {name: place * (scales[0] if scales else 1) for name, place in at.items()}


def _turn(a, vertex, b):
    return abs(math.degrees(cmath.phase((a - vertex) / (b - vertex))))


def _opening(at, mark):
    size = _turn(at[mark.start], at[mark.vertex], at[mark.end])
    return 360 - size if mark.reflex else size


def length(figure, path):
    at = places(figure)
    return sum(abs(at[a] - at[b]) for a, b in itertools.pairwise(path))


def angle(figure, name):
    return _turn(*map(places(figure).get, name))


def area(figure, corners):
    at = [places(figure)[name] for name in [*corners, corners[0]]]
    return abs(sum((a.conjugate() * b).imag for a, b in itertools.pairwise(at))) / 2


def unknown_length(figure):
    (segment,) = (each for each in figure.segments if each.label == "x")
    return length(figure, segment.start + segment.end)


def unknown_angle(figure):
    return _opening(places(figure), next(each for each in figure.angles if each.label == "x"))


def integrated(function, low, high):
    """Simpson's rule, which is exact up to cubics."""
    return (high - low) * (function(low) + 4 * function((low + high) / 2) + function(high)) / 6


def _sizes(figure):
    return {name: exact(label.split()[0]) for name, label in figure.labels if label[:1].isdigit()}


def volume(figure):
    """Adds up horizontal slices, from the labels alone."""
    size = _sizes(figure)
    radius, height, zero = size.get("radius"), size.get("height"), sympy.S.Zero
    base = sympy.pi * radius**2 if radius else size["length"] * size["width"]
    narrowing = {"prism": 1, "pyramid": 2, "cone": 2}.get(figure.shape, 0)
    body = integrated(lambda z: base * (1 - z / height) ** narrowing, zero, height) if height else 0
    if figure.shape in ("sphere", "silo"):
        low = -radius if figure.shape == "sphere" else zero
        body += integrated(lambda z: sympy.pi * (radius**2 - z**2), low, radius)
    return body


def surface(figure):
    """Adds up rings, or the faces of a cuboid."""
    size, zero = _sizes(figure), sympy.S.Zero
    if figure.shape == "cuboid":
        return sum(a * b for a, b in itertools.permutations(size.values(), 2))
    radius = size["radius"]
    disc = integrated(lambda r: 2 * sympy.pi * r, zero, radius)
    if figure.shape == "cone":
        return disc + disc * size["slant"] / radius
    # By Archimedes, a sphere has the area of the tube that holds it.
    tube = 2 * sympy.pi * radius * size.get("height", 2 * radius)
    return tube if figure.shape == "sphere" else tube + 2 * disc


def height_at(curve, x):
    """Reads between the two nearest points of a curve, or along a line."""
    points = [(exact(a), exact(b)) for a, b in curve.points]
    for (x0, y0), (x1, y1) in itertools.pairwise(points):
        if x0 <= x <= x1 or curve.style == "line":
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    raise AssertionError(f"{x} is off the curve")
