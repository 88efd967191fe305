"""Geometric figures, in the plane and in space."""

import itertools
import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from agents.exercise.figures.plane import heading, opening

Caption = Annotated[str, Field(max_length=40, pattern=r"^[^$\\\n]*$")]
"""Plain text, such as `3.5 cm`, `2x + 1`, `3/4` or `√2`. Decimals take a point, which French shows as a comma."""
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
Extent = Annotated[float, Field(ge=0, le=1e7)]
PointName = Annotated[str, Field(pattern=r"^[A-Za-z][0-9']?$")]
SegmentStyle = Literal["solid", "dashed", "arrow", "line", "north", "measure"]

_DEGREES_OFF = 2
_SCALE_OFF = 1.08
_SMALLEST_ANGLE = 12
_CLOSEST_POINTS = 0.04
_LENGTH = re.compile(r"(\d+(?:\.\d+)?) ?([a-z]?m|)")
_ANGLE = re.compile(r"(\d+(?:\.\d+)?)°")


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


class FigurePart(BaseModel, frozen=True, extra="forbid"):
    pass


class Vertex(FigurePart, frozen=True):
    name: PointName
    x: Coordinate
    y: Coordinate
    named: bool = Field(default=True, description="Whether the name is printed")
    dot: bool = False


class Segment(FigurePart, frozen=True):
    start: PointName
    end: PointName
    label: Caption = ""
    style: SegmentStyle = Field(
        default="solid", description="A line runs on past both points; a measure is a double arrow beside the segment"
    )
    ticks: int = Field(default=0, ge=0, le=3, description="Equal lengths have the same number")
    parallel: int = Field(default=0, ge=0, le=2, description="Parallel segments have the same number")


class AngleMark(FigurePart, frozen=True):
    start: PointName
    vertex: PointName
    end: PointName
    label: Caption = ""
    right: bool = False
    reflex: bool = False


class Circle(FigurePart, frozen=True):
    centre: PointName
    start: PointName = Field(description="A point on it")
    end: PointName | None = Field(default=None, description="For an arc, which runs anticlockwise from start to end")
    shaded: bool = False


class Diagram(FigurePart, frozen=True):
    """Plane geometry. The coordinates only place the points, and are not shown."""

    kind: Literal["diagram"] = "diagram"
    points: list[Vertex] = Field(min_length=2, max_length=20)
    segments: list[Segment] = Field(default=[], max_length=30)
    angles: list[AngleMark] = Field(default=[], max_length=12)
    circles: list[Circle] = Field(default=[], max_length=4)
    shaded: list[PointName] = Field(default=[], max_length=12, description="The corners of a shaded polygon")
    to_scale: bool = Field(default=True, description="If so, labelled lengths and angles must fit the coordinates")

    @cached_property
    def places(self) -> dict[str, complex]:
        return {point.name: complex(point.x, point.y) for point in self.points}

    @cached_property
    def span(self) -> float:
        return max(abs(a - b) for a, b in itertools.combinations(self.places.values(), 2))

    def vector(self, segment: Segment) -> complex:
        return self.places[segment.end] - self.places[segment.start]

    def degrees(self, angle: AngleMark) -> float:
        size = opening(self.places[angle.start], self.places[angle.vertex], self.places[angle.end])
        return 360 - size if angle.reflex else size

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        self._check_points()
        self._check_lengths()
        self._check_angles()
        return self

    def _check_points(self) -> None:
        require(len(self.places) == len(self.points), "Two points have the same name.")
        require(self.segments or self.circles, "The diagram has no segment and no circle.")
        uses = [[each.start, each.end] for each in self.segments] + [self.shaded]
        uses += [[each.start, each.vertex, each.end] for each in self.angles]
        uses += [list(filter(None, (each.centre, each.start, each.end))) for each in self.circles]
        for names in uses:
            require(set(names) <= set(self.places), f"{''.join(names)} uses a point that is not listed.")
            require(len(set(names)) == len(names), f"{''.join(names)} uses a point twice.")
        for (a, at_a), (b, at_b) in itertools.combinations(self.places.items(), 2):
            require(abs(at_a - at_b) > _CLOSEST_POINTS * self.span, f"{a} and {b} are too close to tell apart.")
        for circle in self.circles:
            centre = self.places[circle.centre]
            radii = [abs(self.places[name] - centre) for name in (circle.start, circle.end or circle.start)]
            require(max(radii) < 1.02 * min(radii), f"The ends of the arc are not equally far from {circle.centre}.")

    def _check_lengths(self) -> None:
        for first, second in itertools.combinations(self.segments, 2):
            names = f"{first.start}{first.end} and {second.start}{second.end}"
            ratio = self.vector(first) / self.vector(second)
            if first.parallel and first.parallel == second.parallel:
                require(abs(heading(ratio**2)) < 2 * _DEGREES_OFF, f"{names} are marked parallel, but are not.")
            if first.ticks and first.ticks == second.ticks:
                require(1 / _SCALE_OFF < abs(ratio) < _SCALE_OFF, f"{names} are marked equal, but are not.")
            one, other = _LENGTH.fullmatch(first.label), _LENGTH.fullmatch(second.label)
            if self.to_scale and one and other and one[2] == other[2]:
                drawn, said = abs(ratio) * float(other[1]), float(one[1])
                require(said / _SCALE_OFF < drawn < said * _SCALE_OFF, f"{names} are not drawn to the same scale.")

    def _check_angles(self) -> None:
        for angle in self.angles:
            name, size = angle.start + angle.vertex + angle.end, self.degrees(angle)
            require(size >= _SMALLEST_ANGLE, f"The angle {name} is too narrow to mark.")
            require(not angle.right or abs(size - 90) < _DEGREES_OFF, f"{name} is marked right, but is {size:.0f}°.")
            if self.to_scale and (said := _ANGLE.fullmatch(angle.label)):
                require(abs(size - float(said[1])) < _DEGREES_OFF, f"{name} says {angle.label}, but is {size:.0f}°.")


class SolidLabels(FigurePart, frozen=True):
    length: Caption = ""
    width: Caption = ""
    height: Caption = ""
    radius: Caption = ""
    slant: Caption = ""


SolidShape = Literal["cuboid", "prism", "pyramid", "cylinder", "cone", "sphere", "silo"]
_SIZES: dict[SolidShape, set[str]] = {
    "cuboid": {"length", "width", "height"},
    "prism": {"length", "width", "height"},
    "pyramid": {"length", "width", "height"},
    "cylinder": {"radius", "height"},
    "cone": {"radius", "height"},
    "sphere": {"radius"},
    "silo": {"radius", "height"},
}


class Solid(FigurePart, frozen=True):
    """A prism's end is a right-angled triangle of that width and height. A silo is a cylinder under a hemisphere."""

    kind: Literal["solid"] = "solid"
    shape: SolidShape
    length: Extent = 0
    width: Extent = 0
    height: Extent = 0
    radius: Extent = 0
    labels: SolidLabels = SolidLabels()
    diagonal: bool = Field(default=False, description="Names a cuboid's corners A to H, and draws AC and AG")

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        needed = _SIZES[self.shape]
        sizes = {name: size for name, size in self.model_dump(include={*_SIZES["cuboid"], "radius"}).items() if size}
        require(set(sizes) == needed, f"A {self.shape} takes exactly these sizes: {', '.join(sorted(needed))}.")
        require(max(sizes.values()) <= 6 * min(sizes.values()), "The solid is too thin to draw.")
        labelled = {name for name, label in self.labels if label}
        allowed = needed | {"slant"} if self.shape in ("cone", "prism") else needed
        require(labelled <= allowed, f"A {self.shape} has no {', '.join(sorted(labelled - allowed))}.")
        require(self.shape == "cuboid" or not self.diagonal, "Only a cuboid has a diagonal.")
        return self


class CubeStack(FigurePart, frozen=True):
    """Piles of cubes on a square grid."""

    kind: Literal["cubes"] = "cubes"
    rows: list[list[Annotated[int, Field(ge=0, le=4)]]] = Field(
        min_length=1, max_length=3, description="The height of each pile, left to right, front row first"
    )

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        require(len(set(map(len, self.rows))) == 1 and len(self.rows[0]) <= 5, "Rows need one length, of at most 5.")
        require(any(map(any, self.rows)), "There is no cube.")
        for front, back in itertools.pairwise(self.rows):
            require(all(a <= b for a, b in zip(front, back, strict=True)), "A pile hides a lower one behind it.")
        return self
