"""Statistical charts."""

import itertools

from agents.exercise.figures.drawing import axes
from agents.exercise.figures.drawing.axes import OVERHANG, Ruler
from agents.exercise.figures.drawing.canvas import SMALL_SIZE, Canvas, Ink
from agents.exercise.figures.graphs import Axis, BarChart, BoxPlot, Histogram, PieChart
from agents.exercise.figures.plane import arc, polar

_WIDTH, _HEIGHT = 200, 125
_FILLS: list[Ink] = ["shade", "sand", "mint", "rose", "pale"]
_PIE_RADIUS = 55
_BOX_ROW = 32


def _upright_scale(canvas: Canvas, y: Ruler) -> None:
    values = y.numbered(11.5)
    axes.draw_scale(canvas, y, 0, 1j, values)
    axes.number_scale(canvas, y, 0, 1j, values)
    axes.title_upright(canvas, y.axis.title, 1j * (y.length + OVERHANG))


def draw_bars(canvas: Canvas, figure: BarChart) -> None:
    count = len(figure.values)
    widest = max(canvas.measure(name, SMALL_SIZE).real for name in figure.categories)
    # Long names alternate between two lines rather than make the chart wider than a phone.
    is_staggered = count * (widest + 3) > 1.2 * _WIDTH
    slot = max(min(40, _WIDTH / count), (widest + 3) / (2 if is_staggered else 1))
    x, y = Ruler(Axis(low=0, high=count), slot * count), Ruler(figure.y, _HEIGHT)
    axes.draw_grid(canvas, x, y, upright_lines=False)
    tops = [complex(x.at(place + 0.5), y.at(value)) for place, value in enumerate(figure.values)]
    for top in tops:
        if figure.joined:
            canvas.line(top.real, top.real + 1j * y.length, ink="grid", width=0.35)
            canvas.dot(top, ink="blue")
        else:
            canvas.rectangle(top.real - 0.3 * slot, top + 0.3 * slot, ink="blue", fill="shade")
    if figure.joined:
        canvas.line(*tops, ink="blue", width=1.2)
    canvas.line(0, x.length, width=0.7)
    _upright_scale(canvas, y)
    for place, (name, top) in enumerate(zip(figure.categories, tops, strict=True)):
        drop = 14 if is_staggered and place % 2 else 4
        canvas.write(name, canvas.beside(name, top.real, -1j, drop, SMALL_SIZE), size=SMALL_SIZE)
    axes.title_across(canvas, figure.title, x.length, 27 if is_staggered else 17)


def draw_histogram(canvas: Canvas, figure: Histogram) -> None:
    x, y = Ruler(figure.x, _WIDTH), Ruler(figure.y, _HEIGHT)
    bars = [
        (complex(x.at(low)), complex(x.at(high), y.at(height)))
        for (low, high), height in zip(itertools.pairwise(figure.edges), figure.heights, strict=True)
    ]
    for bar in bars:
        canvas.rectangle(*bar, ink="blue", fill="shade")
    axes.draw_grid(canvas, x, y)
    for bar in bars:
        canvas.rectangle(*bar, ink="blue")
    values = x.numbered_across(canvas)
    axes.draw_scale(canvas, x, 0, 1, values)
    _upright_scale(canvas, y)
    axes.number_scale(canvas, x, -1.5j, 1, values)
    axes.title_across(canvas, figure.x.title, x.length, 17)


def draw_pie(canvas: Canvas, figure: PieChart) -> None:
    whole = sum(each.size for each in figure.slices)
    edges = list(itertools.accumulate((-360 * each.size / whole for each in figure.slices), initial=90.0))
    for place, (start, end) in enumerate(itertools.pairwise(edges)):
        canvas.line(
            0, *arc(0, _PIE_RADIUS, start, end - start), closed=True, fill=_FILLS[place % len(_FILLS)], width=0.7
        )
    for piece, (start, end) in zip(figure.slices, itertools.pairwise(edges), strict=True):
        outwards, name = polar(1, (start + end) / 2), piece.name
        inside = [outwards * _PIE_RADIUS * share for share in (0.6, 0.68, 0.75)]
        if not canvas.try_writing(piece.label, inside, size=9):
            name = f"{name} ({piece.label})"
        # A wide name slides sideways along the rim instead of standing far off it.
        room = canvas.measure(name, 9) / 2
        slide = complex(room.real * max(-1, min(1, 2.5 * outwards.real)), room.imag * outwards.imag)
        canvas.write(name, *(outwards * (_PIE_RADIUS + gap) + slide for gap in (4, 7, 11, 16, 22)), size=9)


def draw_boxes(canvas: Canvas, figure: BoxPlot) -> None:
    x = Ruler(figure.axis, _WIDTH)
    height = _BOX_ROW * len(figure.boxes) + 6
    for tick in figure.axis.ticks:
        canvas.line(x.at(tick), x.at(tick) + 1j * height, ink="grid", width=0.35)
    for place, box in enumerate(figure.boxes):
        level = 1j * (height - _BOX_ROW * (place + 0.5))
        least, lower, median, upper, most = (x.at(value) + level for value in box.values)
        canvas.rectangle(lower - 8j, upper + 8j, fill=_FILLS[place])
        canvas.line(median - 8j, median + 8j, width=1.3)
        for end, side in ((least, lower), (most, upper)):
            canvas.line(end, side)
            canvas.line(end - 4.5j, end + 4.5j)
        canvas.write(box.name, canvas.beside(box.name, level, -1, 5, 9), size=9)
    values = x.numbered_across(canvas)
    axes.draw_scale(canvas, x, 0, 1, values)
    axes.number_scale(canvas, x, 0, 1, values)
    axes.title_across(canvas, figure.axis.title, x.length, 16)
