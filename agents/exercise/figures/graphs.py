"""Figures that are read against a scale: graphs, number lines and statistical charts."""

import itertools
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from agents.exercise.figures.shapes import Caption, Coordinate, Extent, FigurePart, require

_MOST_STEPS = 40
Position = Annotated[list[Coordinate], Field(min_length=2, max_length=2)]


class Axis(FigurePart, frozen=True):
    low: Coordinate
    high: Coordinate
    step: float = Field(default=1, ge=1e-4, le=1e7, description="Between gridlines")
    title: Caption = ""

    @property
    def ticks(self) -> list[float]:
        return [round(self.low + n * self.step, 9) for n in range(round((self.high - self.low) / self.step) + 1)]

    def holds(self, *values: float) -> bool:
        return all(self.low - 1e-9 <= value <= self.high + 1e-9 for value in values)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        steps = (self.high - self.low) / self.step
        require(1.5 < steps < _MOST_STEPS + 0.5, f"An axis needs from 2 to {_MOST_STEPS} steps.")
        ends = (self.low / self.step, self.high / self.step)
        require(all(abs(end - round(end)) < 1e-6 for end in ends), "An axis must end on multiples of its step.")
        return self


class Curve(FigurePart, frozen=True):
    points: list[Position] = Field(min_length=2, max_length=100, description="Each is [x, y]")
    style: Literal["smooth", "segments", "line", "arrow", "polygon"] = Field(
        default="smooth",
        description="A smooth curve needs increasing x, and turns only at its points. A line runs on past its two",
    )
    name: Caption = ""
    dashed: bool = False
    shaded: bool = Field(default=False, description="Inside a polygon, or between a curve and the x-axis")

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        steps = list(itertools.pairwise(self.points))
        require(all(a != b for a, b in steps), "A curve repeats a point.")
        require(self.style != "smooth" or all(a[0] < b[0] for a, b in steps), "A smooth curve needs increasing x.")
        require(self.style not in ("line", "arrow") or len(steps) == 1, "A line or an arrow takes two points.")
        require(self.style != "polygon" or len(steps) > 1, "A polygon needs three points.")
        return self


class Dot(FigurePart, frozen=True):
    x: Coordinate
    y: Coordinate = 0
    name: Caption = ""


class Plot(FigurePart, frozen=True):
    """Axes on a grid, with curves, vectors, polygons or scattered points."""

    kind: Literal["plot"] = "plot"
    x: Axis
    y: Axis
    curves: list[Curve] = Field(default=[], max_length=6)
    dots: list[Dot] = Field(default=[], max_length=30)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        require(self.curves or self.dots, "The plot is empty.")
        require(all(self.x.holds(dot.x) and self.y.holds(dot.y) for dot in self.dots), "A dot is off the grid.")
        for curve in self.curves:
            inside = [x for x, y in curve.points if self.x.holds(x) and self.y.holds(y)]
            require(len(inside) >= (2 if curve.style == "smooth" else len(curve.points)), "A curve is off the grid.")
        return self


class Stretch(FigurePart, frozen=True):
    """An interval. An end that is left out is infinite."""

    low: Coordinate | None = None
    high: Coordinate | None = None
    includes_low: bool = False
    includes_high: bool = False


class NumberLine(FigurePart, frozen=True):
    kind: Literal["number_line"] = "number_line"
    axis: Axis
    numbered: list[Coordinate] = Field(default=[], max_length=41, description="If empty, as many ticks as fit")
    dots: list[Dot] = Field(default=[], max_length=8)
    intervals: list[Stretch] = Field(default=[], max_length=3)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        ends = [[end for end in (each.low, each.high) if end is not None] for each in self.intervals]
        require(all(each and each == sorted(set(each)) for each in ends), "An interval needs an end, and low < high.")
        places = [*self.numbered, *(dot.x for dot in self.dots), *itertools.chain(*ends)]
        require(self.axis.holds(*places), "A number is off the line.")
        require(len(set(self.numbered)) != 1, "One number does not give a scale.")
        return self


class BarChart(FigurePart, frozen=True):
    kind: Literal["bar_chart"] = "bar_chart"
    categories: list[Caption] = Field(min_length=2, max_length=12)
    values: list[Coordinate] = Field(max_length=12)
    y: Axis
    title: Caption = Field(default="", description="Under the categories")
    joined: bool = Field(default=False, description="A line graph instead of bars, for a time series")

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        require(len(self.values) == len(self.categories), "Each category needs one value.")
        require(self.y.holds(*self.values), "A value is off the scale.")
        require(self.joined or self.y.low == 0, "Bars must start from zero.")
        return self


class Histogram(FigurePart, frozen=True):
    kind: Literal["histogram"] = "histogram"
    x: Axis
    y: Axis
    edges: list[Coordinate] = Field(min_length=3, max_length=13)
    heights: list[Extent] = Field(max_length=12)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        require(self.edges == sorted(set(self.edges)), "The edges must increase.")
        require(len(self.heights) == len(self.edges) - 1, "Each class needs one height.")
        require(self.x.holds(*self.edges) and self.y.holds(0, *self.heights), "A bar is off the scale.")
        return self


class PieSlice(FigurePart, frozen=True):
    name: Caption
    size: Extent
    label: Caption = Field(default="", description="What is printed of its size, such as 90° or 25%")


class PieChart(FigurePart, frozen=True):
    kind: Literal["pie_chart"] = "pie_chart"
    slices: list[PieSlice] = Field(min_length=2, max_length=8)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        sizes = [each.size for each in self.slices]
        require(min(sizes) > 0.03 * sum(sizes), "A slice is too thin to draw.")
        return self


class FiveNumbers(FigurePart, frozen=True):
    name: Caption = ""
    values: list[Coordinate] = Field(min_length=5, max_length=5, description="Minimum, Q1, median, Q3, maximum")


class BoxPlot(FigurePart, frozen=True):
    kind: Literal["box_plot"] = "box_plot"
    axis: Axis
    boxes: list[FiveNumbers] = Field(min_length=1, max_length=3)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        for values in (box.values for box in self.boxes):
            require(values == sorted(values) and values[1] < values[3], "The five numbers must increase.")
            require(self.axis.holds(*values), "A box is off the scale.")
        return self
