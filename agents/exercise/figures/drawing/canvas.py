"""A surface that keeps labels off each other and off the lines. Lengths are in points, and y runs upwards."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from agents.exercise.figures.captions import printed
from agents.exercise.figures.drawing.lettering import Lettering, extent, lettering
from agents.exercise.figures.plane import arc, polar, towards
from agents.language import Language

Ink = Literal["black", "blue", "red", "green", "grid", "white", "pale", "tint", "shade", "sand", "mint", "rose"]
USUAL_SIZE, SMALL_SIZE = 10.0, 8.5
_MARGIN = 3
_CLEARANCE = 0.6
_TURNS = (0, 25, -25, 50, -50, 80, -80, 110, -110, 145, -145, 180)


class CrowdedError(ValueError):
    """The labels of a figure cannot all be kept apart."""


@dataclass(frozen=True)
class Stroke:
    points: Sequence[complex]
    ink: Ink | None
    width: float
    dashed: bool
    closed: bool
    fill: Ink | None


@dataclass(frozen=True)
class PlacedLabel:
    runs: tuple[Lettering, ...]
    centre: complex
    extent: complex
    size: float
    ink: Ink
    backed: bool
    """A white patch hides the grid behind it."""


@dataclass(frozen=True)
class Drawing:
    corner: complex
    """The top left one."""
    width: float
    height: float
    strokes: list[Stroke]
    labels: list[PlacedLabel]


class Canvas:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.has_grid = False
        self._strokes: list[Stroke] = []
        self._labels: list[PlacedLabel] = []
        self._obstacles: list[tuple[float, float, float, float, complex, complex]] = []

    def line(
        self,
        *points: complex,
        ink: Ink = "black",
        width: float = 0.8,
        dashed: bool = False,
        closed: bool = False,
        fill: Ink | None = None,
    ) -> None:
        """Labels keep off it, unless it is a gridline. A label that is already in its way makes the figure crowded."""
        self._strokes.append(Stroke(points, ink, width, dashed, closed, fill))
        if ink == "grid":
            return
        for a, b in itertools.pairwise((*points, points[0]) if closed else points):
            if any(_crosses(a, b, label.centre, label.extent / 2) for label in self._labels):
                raise CrowdedError("A line runs through a label.")
            left, right = (a.real, b.real) if a.real < b.real else (b.real, a.real)
            low, high = (a.imag, b.imag) if a.imag < b.imag else (b.imag, a.imag)
            self._obstacles.append((left, right, low, high, a, b))

    def is_clear(self, start: complex, end: complex) -> bool:
        """Whether an arrow from `start` to `end` would miss every label."""
        return not any(_crosses(start, end, label.centre, label.extent / 2 + 2.5 + 2.5j) for label in self._labels)

    def fill(self, *points: complex, ink: Ink = "tint") -> None:
        self._strokes.append(Stroke(points, None, 0, dashed=False, closed=True, fill=ink))

    def rectangle(self, corner: complex, opposite: complex, *, ink: Ink = "black", fill: Ink | None = None) -> None:
        self.line(*corners(corner, opposite), ink=ink, closed=True, fill=fill, width=0.7)

    def arrow(self, start: complex, end: complex, *, ink: Ink = "black", width: float = 0.8) -> None:
        along = towards(start, end)
        length = 3.5 + 2.5 * width
        self.line(start, end - along * length / 2, ink=ink, width=width)
        barbs = [end - along * polar(length, turn) for turn in (20, -20)]
        self.line(end, barbs[0], end - along * length * 0.75, barbs[1], ink=ink, width=0.3, closed=True, fill=ink)

    def dot(self, centre: complex, *, radius: float = 1.6, ink: Ink = "black", fill: Ink | None = None) -> None:
        self.line(*arc(centre, radius, 0, 360)[:-1:6], ink=ink, closed=True, fill=fill or ink)

    def measure(self, text: str, size: float = USUAL_SIZE) -> complex:
        return extent(printed(text, self.language), size)

    def write(self, text: str, *centres: complex, size: float = USUAL_SIZE, ink: Ink = "black") -> None:
        """Puts a label at the first of `centres` that is free."""
        if not self.try_writing(text, centres, size=size, ink=ink):
            raise CrowdedError(f"There is no room for the label {text}.")

    def try_writing(self, text: str, centres: Iterable[complex], *, size: float, ink: Ink = "black") -> bool:
        if not text:
            return True
        shown = printed(text, self.language)
        room = extent(shown, size)
        for centre in centres:
            if self._is_free(centre, room):
                self._labels.append(PlacedLabel(lettering(shown), centre, room, size, ink, self.has_grid))
                return True
        return False

    def beside(
        self, text: str, place: complex, direction: complex, gap: float = 2.5, size: float = USUAL_SIZE
    ) -> complex:
        """The centre of a label that stands `gap` away from `place`, clear of a line across `direction`."""
        room, unit = self.measure(text, size) / 2, direction / abs(direction)
        return place + unit * (gap + abs(unit.real) * room.real + abs(unit.imag) * room.imag)

    def around(self, text: str, place: complex, direction: complex, size: float = USUAL_SIZE) -> Iterator[complex]:
        """Centres for the name of a point, starting from `direction`."""
        for gap, turn in itertools.product((2.5, 5.5), _TURNS):
            yield self.beside(text, place, direction * polar(1, turn), gap, size)

    def finished(self) -> Drawing:
        spots = [point for stroke in self._strokes for point in stroke.points]
        spots += [label.centre + side * label.extent / 2 for label in self._labels for side in (1, -1)]
        xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
        corner = complex(min(xs) - _MARGIN, max(ys) + _MARGIN)
        width, height = (max(each) - min(each) + 2 * _MARGIN for each in (xs, ys))
        return Drawing(corner, width, height, self._strokes, self._labels)

    def _is_free(self, centre: complex, room: complex) -> bool:
        half = room / 2 + complex(_CLEARANCE, _CLEARANCE)
        for other in self._labels:
            apart, needed = other.centre - centre, half + other.extent / 2
            if abs(apart.real) < needed.real + 1 and abs(apart.imag) < needed.imag:
                return False
        x0, x1, y0, y1 = (
            centre.real - half.real,
            centre.real + half.real,
            centre.imag - half.imag,
            centre.imag + half.imag,
        )
        return not any(
            left < x1 and right > x0 and low < y1 and high > y0 and _crosses(a, b, centre, half)
            for left, right, low, high, a, b in self._obstacles
        )


def corners(corner: complex, opposite: complex) -> list[complex]:
    return [corner, complex(opposite.real, corner.imag), opposite, complex(corner.real, opposite.imag)]


def _crosses(a: complex, b: complex, centre: complex, half: complex) -> bool:
    """Whether the segment from `a` to `b` enters a box, by the separating axis test."""
    middle, reach = (a + b) / 2 - centre, (b - a) / 2
    if abs(middle.real) >= half.real + abs(reach.real) or abs(middle.imag) >= half.imag + abs(reach.imag):
        return False
    across = abs(middle.real * reach.imag - middle.imag * reach.real)
    return across < half.real * abs(reach.imag) + half.imag * abs(reach.real)
