"""Solids in oblique projection, with their hidden edges dashed."""

import itertools
import math

from agents.exercise.figures.drawing.canvas import Canvas, Ink, corners
from agents.exercise.figures.plane import arc, heading, polar, towards
from agents.exercise.figures.shapes import CubeStack, Solid

_WIDTH, _HEIGHT = 150, 110
_DEPTH = polar(0.55, 38)
"""Where one unit away from the reader goes on the page."""
_FLATTENING = 0.3
_CUBE = 21


def draw_solid(canvas: Canvas, figure: Solid) -> None:
    painters = {"cuboid": _cuboid, "prism": _prism, "pyramid": _pyramid, "cone": _cone, "sphere": _sphere}
    painters.get(figure.shape, _cylinder)(canvas, figure)


def _scale(width: float, height: float) -> float:
    return min(_WIDTH / width, _HEIGHT / height)


def _label(canvas: Canvas, text: str, start: complex, end: complex) -> None:
    """Writes on the right of the way from `start` to `end`, or on its left if that is taken."""
    right = towards(start, end) * -1j
    spots = [start + (end - start) * share for share in (0.5, 0.4, 0.6, 0.3)]
    centres = [canvas.beside(text, spot, side) for side in (right, -right) for spot in spots]
    canvas.write(text, *centres, size=9.5, ink="red" if text in ("?", "x", "h", "r") else "black")


def _hidden(canvas: Canvas, *points: complex) -> None:
    canvas.line(*points, dashed=True, width=0.55)


def _right_angle(canvas: Canvas, corner: complex, side: complex = 1) -> None:
    canvas.line(corner + 5 * side, corner + 5 * side + 5j, corner + 5j, width=0.5)


def _measure_beside(canvas: Canvas, text: str, start: complex, end: complex) -> None:
    """A length that has no room on the solid itself."""
    if text:
        for tip in (start, end):
            canvas.arrow((start + end) / 2, tip, width=0.45)
        _label(canvas, text, start, end)


def _box_edges(across: float, away: float, up: float, depth: complex = _DEPTH) -> tuple[float, complex, complex]:
    scale = _scale(across + away * depth.real, up + away * depth.imag)
    return across * scale, away * scale * depth, up * scale * 1j


def _cuboid(canvas: Canvas, figure: Solid) -> None:
    depth, rise = _DEPTH, heading(complex(figure.length, figure.height))
    if figure.diagonal and abs(rise - heading(depth)) < 22:
        # The diagonal would run along the edge that leads away from the reader.
        depth = polar(abs(depth), rise + 26 if rise < heading(depth) else rise - 22)
    across, away, up = _box_edges(figure.length, figure.width, figure.height, depth)
    a, b, c, d = 0j, across + 0j, across + away, away
    e, f, g, h = (corner + up for corner in (a, b, c, d))
    faces: list[tuple[list[complex], Ink]] = [([a, b, f, e], "tint"), ([b, c, g, f], "shade"), ([e, f, g, h], "pale")]
    for face, ink in faces:
        canvas.line(*face, closed=True, fill=ink)
    _hidden(canvas, a, d, c)
    _hidden(canvas, d, h)
    if figure.diagonal:
        canvas.line(c, a, g, ink="red", dashed=True)
        sides = (-1 - 1j, 1 - 2j, 1, -1 + 0.6j, -1, -1 + 2j, 1 + 1j, -1 + 2j)
        for name, corner, side in zip("ABCDEFGH", (a, b, c, d, e, f, g, h), sides, strict=True):
            canvas.write(name, *canvas.around(name, corner, side))
    _label(canvas, figure.labels.length, a, b)
    _label(canvas, figure.labels.width, b, c)
    _label(canvas, figure.labels.height, c, g)


def _prism(canvas: Canvas, figure: Solid) -> None:
    across, away, up = _box_edges(figure.width, figure.length, figure.height)
    a, b, c = 0j, across + 0j, up
    canvas.line(a, b, c, closed=True, fill="tint")
    canvas.line(b, b + away, c + away, c, closed=True, fill="pale")
    _hidden(canvas, a, away, b + away)
    _hidden(canvas, away, c + away)
    _right_angle(canvas, a)
    _label(canvas, figure.labels.width, a, b)
    _label(canvas, figure.labels.length, b, b + away)
    _label(canvas, figure.labels.height, c, a)
    _label(canvas, figure.labels.slant, b + away, c + away)


def _pyramid(canvas: Canvas, figure: Solid) -> None:
    across, away, up = _box_edges(figure.length, figure.width, figure.height)
    a, b, c, d = 0j, across + 0j, across + away, away
    foot = c / 2
    apex = foot + up
    sees_behind = ((d - a) / (apex - a)).imag > 0
    if sees_behind:
        canvas.line(a, d, apex, closed=True, fill="pale")
    canvas.line(a, b, apex, closed=True, fill="tint")
    canvas.line(b, c, apex, closed=True, fill="shade")
    _hidden(canvas, a, d, c)
    _hidden(canvas, d, apex)
    canvas.line(foot, apex, ink="red", dashed=True, width=0.6)
    _right_angle(canvas, foot)
    _label(canvas, figure.labels.length, a, b)
    _label(canvas, figure.labels.width, b, c)
    if figure.labels.height:
        beside = -8 + 1j * foot.imag
        for end, level in ((foot, beside), (apex, beside + up)):
            canvas.line(end, level, ink="grid", width=0.5)
        _measure_beside(canvas, figure.labels.height, beside + up, beside)


def _rim(canvas: Canvas, centre: complex, radius: float) -> None:
    """A horizontal circle whose far half is hidden."""
    canvas.line(*arc(centre, radius, 180, 180, _FLATTENING))
    _hidden(canvas, *arc(centre, radius, 0, 180, _FLATTENING))


def _radius(canvas: Canvas, text: str, centre: complex, radius: float, outside: complex) -> None:
    """Draws a radius, with its label on it where there is room, and else just `outside` the rim."""
    if text:
        canvas.dot(centre, radius=0.9)
        canvas.line(centre, centre + radius, ink="red", width=0.7)
        spots = [canvas.beside(text, centre + radius * share, 1j, 1, 9.5) for share in (0.5, 0.4, 0.3)]
        if not canvas.try_writing(text, spots, size=9.5):
            level = centre + outside * (radius * _FLATTENING + 6)
            ends = (level, level + radius)
            _measure_beside(canvas, text, *(ends[::-1] if outside == 1j else ends))


def _cylinder(canvas: Canvas, figure: Solid) -> None:
    has_dome = figure.shape == "silo"
    scale = _scale(
        2.6 * figure.radius, figure.height + figure.radius * (_FLATTENING + (1 if has_dome else _FLATTENING))
    )
    radius, top = figure.radius * scale, figure.height * scale * 1j
    canvas.fill(*arc(0, radius, 180, 180, _FLATTENING), top + radius, top - radius)
    if has_dome:
        canvas.line(*arc(top, radius, 0, 180), fill="tint")
        _rim(canvas, top, radius)
    else:
        canvas.line(*arc(top, radius, 0, 360, _FLATTENING), fill="pale")
    _rim(canvas, 0, radius)
    for side in (radius, -radius):
        canvas.line(side, side + top)
    _measure_beside(canvas, figure.labels.height, radius + 8, radius + 8 + top)
    _radius(canvas, figure.labels.radius, 0 if has_dome else top, radius, -1j if has_dome else 1j)


def _cone(canvas: Canvas, figure: Solid) -> None:
    scale = _scale(2.4 * figure.radius, figure.height + figure.radius * _FLATTENING)
    radius, apex = figure.radius * scale, figure.height * scale * 1j
    # The sides touch the ellipse of the base a little behind its widest point.
    touch = math.degrees(math.asin(min(0.9, _FLATTENING * radius / apex.imag)))
    front = arc(0, radius, 180 - touch, 180 + 2 * touch, _FLATTENING)
    canvas.line(*front, apex, closed=True, fill="tint")
    _hidden(canvas, *arc(0, radius, touch, 180 - 2 * touch, _FLATTENING))
    canvas.line(0, apex, ink="red", dashed=True, width=0.6)
    _right_angle(canvas, 0)
    _radius(canvas, figure.labels.radius, 0, radius, -1j)
    _label(canvas, figure.labels.slant, front[-1], apex)
    if figure.labels.height:
        beside = -radius - 8
        for end in (0j, apex):
            canvas.line(end, beside + end, ink="grid", width=0.5)
        _measure_beside(canvas, figure.labels.height, beside + apex, beside)


def _sphere(canvas: Canvas, figure: Solid) -> None:
    radius = 52
    canvas.line(*arc(0, radius, 0, 360), fill="tint")
    _rim(canvas, 0, radius)
    _radius(canvas, figure.labels.radius, 0, radius, 3.4j)


def draw_cubes(canvas: Canvas, figure: CubeStack) -> None:
    """The far cubes are painted first, so that the near ones cover them."""
    away = _CUBE * _DEPTH
    for depth, row in reversed(list(enumerate(figure.rows))):
        for column, level in itertools.product(range(len(row)), range(max(row))):
            if level < row[column]:
                origin = complex(column, level) * _CUBE + depth * away
                a, b, c, d = corners(origin, origin + complex(_CUBE, _CUBE))
                canvas.line(a, b, c, d, closed=True, fill="tint", width=0.7)
                canvas.line(b, b + away, c + away, c, closed=True, fill="shade", width=0.7)
                canvas.line(d, c, c + away, d + away, closed=True, fill="white", width=0.7)
    front = complex(len(figure.rows[0]) * _CUBE / 2, -3)
    canvas.arrow(front - 1.6 * away, front, ink="red")
