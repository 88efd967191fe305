"""Graphs on a grid, and number lines."""

import itertools
from collections.abc import Iterator, Sequence

from agents.exercise.figures.captions import numeral
from agents.exercise.figures.drawing import axes
from agents.exercise.figures.drawing.axes import OVERHANG, Ruler
from agents.exercise.figures.drawing.canvas import SMALL_SIZE, Canvas, Ink
from agents.exercise.figures.graphs import Curve, NumberLine, Plot, Stretch
from agents.exercise.figures.plane import towards

_WIDTH, _HEIGHT = 200, 170
_LARGEST_CELL = 21
_INKS: list[Ink] = ["blue", "red", "green", "black"]
_PIECE = 3
"""The length of the straight pieces that make up a smooth curve."""


def draw_plot(canvas: Canvas, figure: Plot) -> None:
    x, y = _rulers(figure)
    corner = complex(x.length, y.length)
    paths = [_path(curve, x, y) for curve in figure.curves]
    shown = [list(_clipped(path, corner)) for path in paths]
    for curve, pieces in zip(figure.curves, shown, strict=True):
        for piece in pieces if curve.shaded else []:
            feet = [] if curve.style == "polygon" else [complex(piece[end].real, y.crossing) for end in (-1, 0)]
            canvas.fill(*piece, *feet, ink="shade")
    axes.draw_grid(canvas, x, y)
    canvas.has_grid = True
    across, upright = x.numbered_across(canvas), y.numbered(11.5)
    axes.draw_scale(canvas, x, 1j * y.crossing, 1, across)
    axes.draw_scale(canvas, y, x.crossing, 1j, upright)
    inks = _inks(figure)
    for curve, pieces, ink in zip(figure.curves, shown, inks, strict=True):
        for piece in pieces:
            if curve.style == "arrow":
                canvas.arrow(piece[0], piece[-1], ink=ink, width=1.3)
            else:
                canvas.line(*piece, ink=ink, width=0.9 if curve.dashed else 1.3, dashed=curve.dashed)
    places = [complex(x.at(dot.x), y.at(dot.y)) for dot in figure.dots]
    for place in places:
        for arm in (2.1 + 2.1j, 2.1 - 2.1j):
            canvas.line(place - arm, place + arm, ink="black" if figure.curves else "red", width=1)
    _title_axes(canvas, x, y)
    _number_axes(canvas, x, y, across, upright)
    for dot, place in zip(figure.dots, places, strict=True):
        canvas.write(
            dot.name, *itertools.chain(*(canvas.around(dot.name, place + d, 1 + 1j) for d in (1 + 1j, -1 - 1j)))
        )
    for curve, pieces, ink in zip(figure.curves, shown, inks, strict=True):
        if curve.name:
            canvas.write(curve.name, *_name_spots(canvas, curve, max(pieces, key=len)), ink=ink)


def _inks(figure: Plot) -> list[Ink]:
    """A smooth curve that starts after another has ended is a further branch of it, and keeps its colour."""
    inks, used = _INKS[: len(figure.curves[:1])], 0
    for before, curve in itertools.pairwise(figure.curves):
        if not (before.style == curve.style == "smooth" and before.points[-1][0] < curve.points[0][0]):
            used += 1
        inks.append(_INKS[used % len(_INKS)])
    return inks


def _rulers(figure: Plot) -> tuple[Ruler, Ruler]:
    """The cells are square when both axes count alike and have no unit, so that angles and slopes look true."""
    columns, rows = axes.cells(figure.x), axes.cells(figure.y)
    wide, tall = min(_LARGEST_CELL * 1.3, _WIDTH / columns), min(_LARGEST_CELL, _HEIGHT / rows)
    if figure.x.step == figure.y.step and len(figure.x.title) < 2:
        wide = tall = min(wide, tall)
    return Ruler(figure.x, wide * columns), Ruler(figure.y, tall * rows)


def _title_axes(canvas: Canvas, x: Ruler, y: Ruler) -> None:
    right, top = complex(x.length + OVERHANG, y.crossing), complex(x.crossing, y.length + OVERHANG)
    if len(title := x.axis.title or "x") == 1:
        canvas.write(title, *canvas.around(title, right, 1))
    else:
        axes.title_across(canvas, title, x.length, 16)
    if len(title := y.axis.title or "y") == 1:
        canvas.write(title, *canvas.around(title, top, 1j))
    else:
        axes.title_upright(canvas, title, top)


def _number_axes(canvas: Canvas, x: Ruler, y: Ruler, across: list[float], upright: list[float]) -> None:
    has_origin = x.axis.holds(0) and y.axis.holds(0)
    if has_origin:
        across, upright = ([value for value in values if value] for values in (across, upright))
    axes.number_scale(canvas, x, 1j * y.crossing, 1, across)
    axes.number_scale(canvas, y, x.crossing, 1j, upright)
    if has_origin:
        canvas.try_writing("0", [complex(x.crossing - 4.2, y.crossing - 5.2)], size=7.5)


def _path(curve: Curve, x: Ruler, y: Ruler) -> list[complex]:
    points = [complex(x.at(across), y.at(up)) for across, up in curve.points]
    if curve.style == "smooth" and len(points) > 2:
        return list(_smoothed(points))
    if curve.style == "line":
        far = towards(*points) * (x.length + y.length)
        return [points[0] - far, points[1] + far]
    return [*points, points[0]] if curve.style == "polygon" else points


def _smoothed(points: Sequence[complex]) -> Iterator[complex]:
    """Cubic pieces that never overshoot, so that the curve turns only at its own points. A parabola comes out exact."""
    widths = [b.real - a.real for a, b in itertools.pairwise(points)]
    chords = [(b.imag - a.imag) / (b.real - a.real) for a, b in itertools.pairwise(points)]
    slopes = []
    for (left, right), (before, after) in zip(itertools.pairwise(chords), itertools.pairwise(widths), strict=True):
        slope, most = (left * after + right * before) / (before + after), 3 * min(abs(left), abs(right))
        slopes.append(max(-most, min(most, slope)) if left * right > 0 else 0)
    first, last = (2 * chords[end] - slopes[end] for end in (0, -1))
    slopes = [first if first * chords[0] > 0 else 0, *slopes, last if last * chords[-1] > 0 else 0]
    for (a, b), (leaving, arriving) in zip(itertools.pairwise(points), itertools.pairwise(slopes), strict=True):
        third = (b.real - a.real) / 3
        first_pull, second_pull = a + complex(third, leaving * third), b - complex(third, arriving * third)
        count = min(30, max(1, round(abs(b - a) / _PIECE)))
        for t in (step / count for step in range(count)):
            yield (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * first_pull + t * second_pull) + t**3 * b
    yield points[-1]


def _clipped(path: Sequence[complex], corner: complex) -> Iterator[list[complex]]:
    """The stretches of a path that lie on the grid."""
    piece: list[complex] = []
    for a, b in itertools.pairwise(path):
        enters, leaves = 0.0, 1.0
        for start, move, size in ((a.real, (b - a).real, corner.real), (a.imag, (b - a).imag, corner.imag)):
            if move:
                low, high = sorted(((-1e-6 - start) / move, (size + 1e-6 - start) / move))
                enters, leaves = max(enters, low), min(leaves, high)
            elif not -1e-6 <= start <= size + 1e-6:
                leaves = -1
        if enters < leaves:
            piece += [a + (b - a) * share for share in ([leaves] if piece else [enters, leaves])]
        if leaves < 1 and piece:
            yield piece
            piece = []
    if piece:
        yield piece


def _name_spots(canvas: Canvas, curve: Curve, path: Sequence[complex]) -> Iterator[complex]:
    """An arrow is named at its middle, a polygon inside, and a curve near its right-hand end."""
    if curve.style == "polygon":
        middle = sum(path[1:]) / len(path[1:])
        yield from (middle + nudge for nudge in (0, 2, -2, 2j, -2j))
    shares = (
        (0.5, 0.35, 0.65) if curve.style in ("arrow", "polygon") else (0.93, 0.07, 0.85, 0.15, 0.75, 0.25, 0.6, 0.4)
    )
    for share in shares:
        place, rest = divmod(share * (len(path) - 1), 1)
        a, b = path[int(place)], path[int(place) + 1]
        if a != b:
            yield from (canvas.beside(curve.name, a + (b - a) * rest, (b - a) * side, 2) for side in (1j, -1j))


def draw_number_line(canvas: Canvas, figure: NumberLine) -> None:
    ruler = Ruler(figure.axis, 215)
    canvas.arrow(-OVERHANG, ruler.length + 14)
    numbered = figure.numbered or ruler.numbered_across(canvas)
    for tick in figure.axis.ticks:
        reach = 4j if tick in numbered else 2.5j
        canvas.line(ruler.at(tick) - reach, ruler.at(tick) + reach, width=0.6)
    for place, stretch in enumerate(figure.intervals):
        _draw_stretch(canvas, ruler, stretch, 11j * (place + 1) if len(figure.intervals) > 1 else 0j, _INKS[place])
    for dot in figure.dots:
        canvas.dot(ruler.at(dot.x), radius=2, ink="red")
    for value in numbered:
        canvas.write(numeral(value), ruler.at(value) - 12.5j, size=SMALL_SIZE)
    for dot in figure.dots:
        canvas.write(
            dot.name, *(canvas.beside(dot.name, ruler.at(dot.x), 1j, gap) for gap in (6, 18, 30, 42)), ink="red"
        )


def _draw_stretch(canvas: Canvas, ruler: Ruler, stretch: Stretch, lift: complex, ink: Ink) -> None:
    """France marks the ends with brackets, and the other countries with filled or open circles."""
    start = lift + (-OVERHANG if stretch.low is None else ruler.at(stretch.low))
    end = lift + (ruler.length + OVERHANG if stretch.high is None else ruler.at(stretch.high))
    canvas.line(start, end, ink=ink, width=2.4)
    ends = [(stretch.low, start, stretch.includes_low, 1), (stretch.high, end, stretch.includes_high, -1)]
    for value, place, is_included, inwards in ends:
        if value is None:
            continue
        if canvas.language == "fr":
            lip = 3 * (inwards if is_included else -inwards)
            canvas.line(place + 6j + lip, place + 6j, place - 6j, place - 6j + lip, ink=ink, width=1.4)
        else:
            canvas.dot(place, radius=3.2, ink=ink, fill=ink if is_included else "white")
