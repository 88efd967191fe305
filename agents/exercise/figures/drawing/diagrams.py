"""Plane geometry."""

import itertools
import statistics

from agents.exercise.figures.drawing.canvas import Canvas, CrowdedError, Ink
from agents.exercise.figures.plane import arc, distance_to_segment, heading, polar, towards
from agents.exercise.figures.shapes import AngleMark, Circle, Diagram, Segment

_WIDTH, _HEIGHT = 185, 125
_OVERRUN = 14
_FURTHEST_ANGLE_LABEL = 52


def draw_diagram(canvas: Canvas, figure: Diagram) -> None:
    _DiagramPainter(canvas, figure).paint()


def _outline(circle: Circle, places: dict[str, complex]) -> list[complex]:
    centre = places[circle.centre]
    spoke = places[circle.start] - centre
    sweep = heading((places[circle.end] - centre) / spoke) % 360 if circle.end else 360
    return arc(centre, abs(spoke), heading(spoke), sweep)


class _DiagramPainter:
    def __init__(self, canvas: Canvas, figure: Diagram) -> None:
        self._canvas, self._figure = canvas, figure
        spots = [*figure.places.values(), *(p for circle in figure.circles for p in _outline(circle, figure.places))]
        xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
        scale = 1 / max((max(xs) - min(xs)) / _WIDTH, (max(ys) - min(ys)) / _HEIGHT)
        self._at = {name: place * scale for name, place in figure.places.items()}
        self._middle = complex(statistics.fmean(xs), statistics.fmean(ys)) * scale
        self._edges = [self._ends(each) for each in figure.segments if each.style != "measure"]

    def paint(self) -> None:
        canvas, figure = self._canvas, self._figure
        if figure.shaded:
            canvas.fill(*(self._at[name] for name in figure.shaded))
        for circle in figure.circles:
            if circle.shaded:
                canvas.fill(*_outline(circle, self._at), *([self._at[circle.centre]] if circle.end else []))
        radii = [self._mark_angle(angle, place) for place, angle in enumerate(figure.angles)]
        for circle in figure.circles:
            canvas.line(*_outline(circle, self._at))
        for segment in figure.segments:
            self._draw_segment(segment)
        for point in figure.points:
            if point.dot:
                canvas.dot(self._at[point.name], radius=1.2)
        for place, (angle, radius) in enumerate(zip(figure.angles, radii, strict=True)):
            self._label_angle(angle, radius, self._angle_ink(place))
        for point in figure.points:
            if point.named:
                at = self._at[point.name]
                canvas.write(point.name, *canvas.around(point.name, at, self._open_side(at)))
        for segment in sorted(figure.segments, key=lambda each: (each.style == "measure", abs(figure.vector(each)))):
            self._label_segment(segment)

    def _ends(self, segment: Segment) -> tuple[complex, complex]:
        start, end = self._at[segment.start], self._at[segment.end]
        overrun = towards(start, end) * _OVERRUN if segment.style == "line" else 0
        return start - overrun, end + overrun

    def _draw_segment(self, segment: Segment) -> None:
        start, end = self._ends(segment)
        if segment.style == "arrow":
            self._canvas.arrow(start, end, ink="blue", width=1.2)
        elif segment.style == "north":
            self._canvas.arrow(start, end)
        elif segment.style != "measure":
            self._canvas.line(
                start, end, dashed=segment.style == "dashed", width=0.6 if segment.style == "dashed" else 0.9
            )
        along = towards(start, end)
        for tick in range(segment.ticks):
            centre = (start + end) / 2 + along * 2.6 * (tick - (segment.ticks - 1) / 2)
            self._canvas.line(centre - along * polar(3.6, 75), centre + along * polar(3.6, 75), ink="red")
        if (along * polar(1, -35)).real < 0:
            along = -along  # The arrows on parallel sides all point one way.
        for chevron in range(segment.parallel):
            tip = self._quiet_spot(start, end) + along * 4 * chevron
            self._canvas.line(tip - along * polar(5, 32), tip, tip - along * polar(5, -32), ink="red")

    def _quiet_spot(self, start: complex, end: complex) -> complex:
        """A place on a segment that is away from its middle, where the label goes, and from every point."""
        spots = [start + (end - start) * share for share in (0.68, 0.32, 0.85, 0.15)]
        return max(spots, key=lambda spot: min(26, *(abs(spot - place) for place in self._at.values())))

    def _sweep(self, angle: AngleMark) -> tuple[float, float]:
        vertex = self._at[angle.vertex]
        first = self._at[angle.start] - vertex
        turn = heading((self._at[angle.end] - vertex) / first)
        return heading(first), turn + (-360 if turn > 0 else 360) if angle.reflex else turn

    def _angle_ink(self, place: int) -> Ink:
        """Neighbours at one vertex differ in colour. So does the angle that is asked for."""
        angle = self._figure.angles[place]
        if angle.right:
            return "black"
        if not angle.label[:1].isdigit():
            return "red"
        earlier = [each for each in self._figure.angles[:place] if each.vertex == angle.vertex]
        return "green" if sum(each.label[:1].isdigit() for each in earlier) % 2 else "blue"

    def _mark_angle(self, angle: AngleMark, place: int) -> float:
        vertex = self._at[angle.vertex]
        start, sweep = self._sweep(angle)
        if angle.right:
            one, other = polar(7, start), polar(7, start + sweep)
            self._canvas.line(vertex + one, vertex + one + other, vertex + other, width=0.6)
            return 10
        neighbours = sum(each.vertex == angle.vertex for each in self._figure.angles[:place])
        radius = (19 if abs(sweep) < 45 else 14 if abs(sweep) < 100 else 11) + 2 * (neighbours % 2)
        points, ink = arc(vertex, radius, start, sweep), self._angle_ink(place)
        fills: dict[Ink, Ink] = {"blue": "shade", "red": "rose", "green": "mint"}
        self._canvas.fill(vertex, *points, ink=fills[ink])
        self._canvas.line(*points, ink=ink, width=0.7)
        return radius

    def _label_angle(self, angle: AngleMark, radius: float, ink: Ink) -> None:
        """The label stays inside its angle, and nearer to its own vertex than to the far end of either arm."""
        vertex = self._at[angle.vertex]
        start, sweep = self._sweep(angle)
        shortest_arm = min(abs(self._at[name] - vertex) for name in (angle.start, angle.end))
        furthest = min(_FURTHEST_ANGLE_LABEL, max(0.7 * shortest_arm, radius + 20))
        reaches = range(round(radius) + 5, round(furthest) + 1, 2)
        centres = (vertex + polar(r, start + sweep * share) for r in reaches for share in (0.5, 0.4, 0.6))
        if not self._canvas.try_writing(angle.label, centres, size=9, ink=ink):
            raise CrowdedError(f"There is no room for {angle.label} inside its angle.")

    def _open_side(self, place: complex) -> complex:
        """The middle of the widest gap between the lines that meet at a point."""
        spokes = [
            heading(end - place)
            for edge in self._edges
            if distance_to_segment(place, *edge) < 0.5
            for end in edge
            if abs(end - place) > 0.5
        ]
        for circle in self._figure.circles:
            centre = self._at[circle.centre]
            if abs(abs(place - centre) - abs(self._at[circle.start] - centre)) < 0.5:
                spokes += [heading((place - centre) * side) for side in (1j, -1j)]
        outwards = towards(self._middle, place) if abs(place - self._middle) > 1 else -1j
        if not spokes:
            return outwards
        spokes.sort()
        gaps = [(b - a, polar(1, (a + b) / 2)) for a, b in itertools.pairwise([*spokes, spokes[0] + 360])]
        return max(gaps, key=lambda gap: gap[0] + 15 * (gap[1] / outwards).real)[1]

    def _outer_side(self, start: complex, end: complex) -> complex:
        """The side of a segment that has fewer lines beyond it."""
        middle, normal = start + (end - start) * 0.497, towards(start, end) * 1j

        def crowding(side: complex) -> tuple[int, float]:
            seen = (((a - middle) / side, (b - middle) / side) for a, b in self._edges)
            crossed = sum(
                a.imag * b.imag < 0 and a.real + (b.real - a.real) * a.imag / (a.imag - b.imag) > 1 for a, b in seen
            )
            return crossed, ((self._middle - middle) / side).real

        return min((normal, -normal), key=crowding)

    def _label_segment(self, segment: Segment) -> None:
        canvas, label = self._canvas, segment.label
        start, end = self._at[segment.start], self._at[segment.end]
        if not label:
            return
        if segment.style == "north":
            canvas.write(label, *canvas.around(label, end, end - start))
            return
        outside = self._outer_side(start, end)
        sides = [outside, -outside]
        if segment.style == "measure":
            start, end = self._draw_measure(start, end, outside)
            sides = [outside]
        centres = (
            canvas.beside(label, start + (end - start) * share, side, gap)
            for shares in ((0.5,), (0.42, 0.58, 0.34, 0.66))
            for side in sides
            for gap in (2.2, 4.8)
            for share in shares
        )
        if segment.style != "measure":
            centres = (centre for centre in centres if self._belongs_to(centre, start, end))
        ink: Ink = "blue" if segment.style == "arrow" else "red" if label in ("?", "x") else "black"
        if not canvas.try_writing(label, centres, size=9.5, ink=ink):
            raise CrowdedError(f"There is no room for {label} beside {segment.start}{segment.end}.")

    def _belongs_to(self, centre: complex, start: complex, end: complex) -> bool:
        """Whether a label is clearly nearer to its own segment than to any other."""
        own = distance_to_segment(centre, start, end)
        others = (edge for edge in self._edges if max(distance_to_segment(each, *edge) for each in (start, end)) > 0.5)
        return all(distance_to_segment(centre, *edge) > 1.3 * own for edge in others)

    def _draw_measure(self, start: complex, end: complex, outside: complex) -> tuple[complex, complex]:
        offset = next((n for n in range(7, 50, 2) if self._canvas.is_clear(start + outside * n, end + outside * n)), 50)
        start, end = start + outside * offset, end + outside * offset
        for tip in (start, end):
            self._canvas.arrow((start + end) / 2, tip, width=0.45)
        return start, end
