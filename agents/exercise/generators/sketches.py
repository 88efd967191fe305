"""Short ways to build the figures that many skills share."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, Self

from agents.exercise.figures.captions import numeral
from agents.exercise.figures.graphs import Axis, Curve, Dot, Plot
from agents.exercise.figures.plane import polar
from agents.exercise.figures.shapes import (
    AngleMark,
    Circle,
    Diagram,
    Segment,
    SegmentStyle,
    Solid,
    SolidLabels,
    SolidShape,
    Vertex,
)
from agents.exercise.figures.tables import DataTable, ProbabilityTree, SignRow, SignTable, TreeBranch
from agents.exercise.generators.writing import Number, poly

Real = Number | float


def caption(value: Real | str, unit: str = "") -> str:
    """A decimal, or a text, as a figure prints it."""
    if isinstance(value, str):
        return value
    return numeral(float(value)) + (unit if unit in ("", "°", "%") else f" {unit}")


class Sketch:
    """A diagram under construction. Points have one letter each, and those in lower case are not printed."""

    def __init__(self, points: Mapping[str, complex], *, unit: str = "cm", turn: float = 0, named: bool = True) -> None:
        self._points = {name: place * polar(1, turn) for name, place in points.items()}
        self._unit, self._named = unit, named
        self._segments: dict[frozenset[str], Segment] = {}
        self._measures: list[Segment] = []
        self._angles: list[AngleMark] = []
        self._circles: list[Circle] = []
        self._dots = self._shaded = ""

    def join(self, paths: str, style: SegmentStyle = "solid") -> Self:
        """`ABCA DE` draws a triangle and a segment."""
        for path in paths.split():
            for start, end in itertools.pairwise(path):
                self._segments[frozenset(start + end)] = Segment(start=start, end=end, style=style)
        return self

    def lengths(self, labels: Mapping[str, Real | str]) -> Self:
        """A number is shown with the sketch's unit."""
        for ends, label in labels.items():
            self._mark(ends, label=caption(label, self._unit))
        return self

    def measure(self, ends: str, label: Real | str) -> Self:
        """A length shown by a double arrow, for a segment that has other points on it."""
        self._measures.append(Segment(start=ends[0], end=ends[1], label=caption(label, self._unit), style="measure"))
        return self

    def equal(self, segments: str, ticks: int = 1) -> Self:
        for ends in segments.split():
            self._mark(ends, ticks=ticks)
        return self

    def parallel(self, segments: str, arrows: int = 1) -> Self:
        for ends in segments.split():
            self._mark(ends, parallel=arrows)
        return self

    def angles(self, labels: Mapping[str, Real | str], *, reflex: bool = False) -> Self:
        for name, label in labels.items():
            self._angles.append(
                AngleMark(start=name[0], vertex=name[1], end=name[2], label=caption(label, "°"), reflex=reflex)
            )
        return self

    def right(self, angles: str) -> Self:
        self._angles += [AngleMark(start=name[0], vertex=name[1], end=name[2], right=True) for name in angles.split()]
        return self

    def circle(self, points: str, *, shaded: bool = False) -> Self:
        """`OA` is the circle about O through A, and `OAB` is its arc from A anticlockwise to B."""
        self._circles.append(Circle(centre=points[0], start=points[1], end=points[2:] or None, shaded=shaded))
        return self.dots(points[0])

    def dots(self, points: str) -> Self:
        self._dots += points
        return self

    def shade(self, corners: str) -> Self:
        self._shaded = corners
        return self

    def done(self) -> Diagram:
        points = [
            Vertex(
                name=n, x=round(at.real, 9), y=round(at.imag, 9), named=self._named and n.isupper(), dot=n in self._dots
            )
            for n, at in self._points.items()
        ]
        segments = [*self._segments.values(), *self._measures]
        return Diagram(
            points=points, segments=segments, angles=self._angles, circles=self._circles, shaded=list(self._shaded)
        )

    def _mark(self, ends: str, **marks: object) -> None:
        segment = self._segments.get(frozenset(ends)) or Segment(start=ends[0], end=ends[1])
        self._segments[frozenset(ends)] = segment.model_copy(update=marks)


def apex(base: Real, left: Real, right: Real) -> complex:
    """The third corner of a triangle on a base from 0, given the angles at the two ends of the base."""
    return polar(float(base) * sine(right) / sine(left + right), float(left))


def sine(degrees: Real) -> float:
    return math.sin(math.radians(degrees))


def cosine(degrees: Real) -> float:
    return math.cos(math.radians(degrees))


def tangent(degrees: Real) -> float:
    return math.tan(math.radians(degrees))


def axis_over(values: Iterable[Real], step: Real = 1, title: str = "", *, margin: int = 1) -> Axis:
    """An axis that holds zero and every value, with `margin` steps to spare beyond the values."""
    steps = [value / step for value in values]
    low = math.floor(min(steps)) - margin if min(steps) < 0 else 0
    return Axis(
        low=float(low * step),
        high=float((max(0, math.ceil(max(steps))) + margin) * step),
        step=float(step),
        title=title,
    )


def curve(
    points: Iterable[tuple[Real, Real]],
    style: Literal["smooth", "segments", "line", "arrow", "polygon"] = "smooth",
    name: str = "",
    *,
    dashed: bool = False,
    shaded: bool = False,
) -> Curve:
    places = [[round(float(x), 6), round(float(y), 6)] for x, y in points]
    return Curve(points=places, style=style, name=name, dashed=dashed, shaded=shaded)


def graph_of(
    function: Callable[[Fraction], Real], low: Number, high: Number, step: Number = 1, name: str = ""
) -> Curve:
    xs = (Fraction(low + n * step) for n in range(int((high - low) / step) + 1))
    return curve(((x, function(x)) for x in xs), name=name)


def on_grid(*curves: Curve, dots: Mapping[str, tuple[Real, Real]] | None = None, reach: int | None = None) -> Plot:
    """A plot in unit squares, as far as `reach` each way or else just past every point."""
    marked = [Dot(x=float(x), y=float(y), name=name) for name, (x, y) in (dots or {}).items()]
    places = [*(point for each in curves for point in each.points), *([dot.x, dot.y] for dot in marked)]
    x, y = (
        Axis(low=-reach, high=reach) if reach else axis_over([-1, 1, *values]) for values in zip(*places, strict=True)
    )
    return Plot(x=x, y=y, curves=list(curves), dots=marked)


def table(*rows: Iterable[Real | str], two_way: bool = False) -> DataTable:
    return DataTable(rows=[list(map(caption, row)) for row in rows], two_way=two_way)


def solid(shape: SolidShape, unit: str = "cm", **sizes: Real) -> Solid:
    """Every size is labelled."""
    labels = SolidLabels(**{name: caption(size, unit) for name, size in sizes.items()})
    return Solid.model_validate(
        {"shape": shape, "labels": labels} | {name: float(size) for name, size in sizes.items()}
    )


def two_step_tree(first: str, second: str, chances: Sequence[Real | str]) -> ProbabilityTree:
    """`chances` go down the tree: the first event, its two branches, its complement, and the complement's two."""
    paths = [[one, *more] for one in (first, f"~{first}") for more in ([], [second], [f"~{second}"])]
    return ProbabilityTree(
        branches=[TreeBranch(path=path, probability=caption(each)) for path, each in zip(paths, chances, strict=True)]
    )


def sign_table(factors: Sequence[tuple[int, int]], *, is_quotient: bool = False) -> SignTable:
    """The signs of each `ax + b`, and of their product, or of the first divided by the second."""
    zeros = [Fraction(-b, a) for a, b in factors]
    roots = sorted(zeros)
    samples = [roots[0] - 1, *(root + Fraction(1, 1000) for root in roots)]

    def signs(parts: Sequence[tuple[int, int]]) -> list[Literal["+", "-", "?"]]:
        return ["+" if math.prod(a * x + b for a, b in parts) > 0 else "-" for x in samples]

    rows = [
        SignRow(name=poly(*factor), signs=signs([factor]), marks=["0" if root == zero else "none" for root in roots])
        for factor, zero in zip(factors, zeros, strict=True)
    ]
    whole = SignRow(
        name="Q(x)" if is_quotient else "P(x)",
        signs=signs(factors),
        marks=["undefined" if is_quotient and root == zeros[-1] else "0" for root in roots],
    )
    return SignTable(bounds=["-∞", *map(str, roots), "+∞"], rows=[*rows, whole])
