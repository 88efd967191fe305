"""Tables, trees and Venn diagrams, which grow to fit their text."""

import itertools
from collections.abc import Sequence

from agents.exercise.figures.drawing.canvas import Canvas, corners
from agents.exercise.figures.plane import arc, towards
from agents.exercise.figures.tables import DataTable, ProbabilityTree, SignRow, SignTable, VariationTable, VennDiagram

_PADDING = 5
_VARIATION_HEIGHT = 54


def _width(canvas: Canvas, texts: Sequence[str]) -> float:
    return max(canvas.measure(text).real for text in texts) + 2 * _PADDING


def _height(canvas: Canvas, texts: Sequence[str]) -> float:
    return max(canvas.measure(text).imag for text in texts) + 8


def draw_table(canvas: Canvas, figure: DataTable) -> None:
    widths = [max(24, _width(canvas, column)) for column in zip(*figure.rows, strict=True)]
    xs = list(itertools.accumulate(widths, initial=0.0))
    ys = list(itertools.accumulate((-_height(canvas, row) for row in figure.rows), initial=0.0))
    canvas.fill(*corners(0, complex(xs[1], ys[-1])))
    if figure.two_way:
        canvas.fill(*corners(0, complex(xs[-1], ys[1])))
    for x in xs:
        canvas.line(x, complex(x, ys[-1]), width=0.6)
    for y in ys:
        canvas.line(1j * y, complex(xs[-1], y), width=0.6)
    for row, (top, bottom) in zip(figure.rows, itertools.pairwise(ys), strict=True):
        for text, (left, right) in zip(row, itertools.pairwise(xs), strict=True):
            canvas.write(text, complex(left + right, top + bottom) / 2, ink="red" if text == "?" else "black")


class _Frame:
    """The column of names and the row of values of x that sign tables and variation tables share."""

    def __init__(self, canvas: Canvas, names: Sequence[str], bounds: Sequence[str], values: Sequence[str] = ()) -> None:
        self._canvas = canvas
        self._left = max(28, _width(canvas, names))
        cell = _width(canvas, [*bounds, *values])
        gap = max(cell + 18, 150 / (len(bounds) - 1))
        self.xs = [self._left + cell / 2 + gap * place for place in range(len(bounds))]
        self._right = self.xs[-1] + cell / 2
        self._bottom = 0.0
        top, bottom = self.add_row("x", _height(canvas, bounds))
        for x, bound in zip(self.xs, bounds, strict=True):
            canvas.write(bound, complex(x, (top + bottom) / 2))

    def add_row(self, name: str, height: float) -> tuple[float, float]:
        top, self._bottom = self._bottom, self._bottom - height
        self._canvas.rectangle(1j * top, complex(self._left, self._bottom), fill="tint")
        self._canvas.rectangle(complex(self._left, top), complex(self._right, self._bottom))
        self._canvas.write(name, complex(self._left, top + self._bottom) / 2)
        return top, self._bottom

    def add_signs(self, row: SignRow) -> None:
        canvas = self._canvas
        top, bottom = self.add_row(row.name, _height(canvas, [row.name]) + 2)
        level = (top + bottom) / 2
        for x, mark in zip(self.xs[1:], row.marks, strict=False):
            if mark == "undefined":
                for side in (-1.2, 1.2):
                    canvas.line(complex(x + side, top), complex(x + side, bottom), width=0.6)
            else:
                canvas.line(complex(x, top), complex(x, bottom), ink="grid", width=0.7)
                canvas.write("0" if mark == "0" else "", complex(x, level))
        for (left, right), sign in zip(itertools.pairwise(self.xs), row.signs, strict=True):
            canvas.write(sign, complex((left + right) / 2, level), ink="red" if sign == "?" else "black")


def draw_signs(canvas: Canvas, figure: SignTable) -> None:
    frame = _Frame(canvas, [row.name for row in figure.rows], figure.bounds)
    for row in figure.rows:
        frame.add_signs(row)


def draw_variations(canvas: Canvas, figure: VariationTable) -> None:
    name, slope = f"{figure.name}(x)", f"{figure.name}′(x)"
    frame = _Frame(canvas, [name, slope], figure.bounds, figure.values)
    steps = range(len(figure.bounds) - 1)
    if figure.derivative:
        frame.add_signs(
            SignRow(name=slope, signs=["+" if figure.rises(n) else "-" for n in steps], marks=["0" for _ in steps[1:]])
        )
    inset = _height(canvas, figure.values) / 2
    top, bottom = frame.add_row(name, _VARIATION_HEIGHT + 2 * (inset - 9))
    places = [complex(x, bottom + inset if figure.rises(n) else top - inset) for n, x in enumerate(frame.xs)]
    for (start, end), texts in zip(itertools.pairwise(places), itertools.pairwise(figure.values), strict=True):
        along = towards(start, end)
        leaving, arriving = (along * (canvas.measure(text).real / 2 + 4) / along.real for text in texts)
        canvas.arrow(start + leaving, end - arriving, ink="blue")
    for text, place in zip(figure.values, places, strict=True):
        canvas.write(text, place)


def draw_tree(canvas: Canvas, figure: ProbabilityTree) -> None:
    is_tall = any("/" in branch.probability for branch in figure.branches)
    is_bare = not any(branch.probability for branch in figure.branches)
    reach = 38 if is_bare else max(60, _width(canvas, [branch.probability for branch in figure.branches]) + 34)
    has_middle = any(len(figure.after(branch.path[:-1])) > 2 for branch in figure.branches)
    row = 15 if is_bare else (34 if is_tall else 24) + (10 if has_middle else 0)
    columns = [0.0]
    for depth in range(1, max(len(branch.path) for branch in figure.branches) + 1):
        names = [branch.path[-1] for branch in figure.branches if len(branch.path) == depth]
        columns.append(columns[-1] + reach + _width(canvas, names) - _PADDING)
    leaves = itertools.count()
    chances: list[tuple[str, complex, complex]] = []

    def grow(path: list[str]) -> float:
        """Draws what follows `path`, and gives the height at which it stands."""
        branches = figure.after(path)
        if not branches:
            return -row * next(leaves)
        levels = [grow(branch.path) for branch in branches]
        root = complex(columns[len(path)], (levels[0] + levels[-1]) / 2)
        for branch, level in zip(branches, levels, strict=True):
            tip = complex(root.real + reach, level)
            canvas.line(root, tip, width=0.7)
            canvas.write(branch.path[-1], complex(tip.real + columns[len(path) + 1], 2 * level) / 2)
            chances.append((branch.probability, root, tip))
        return root.imag

    grow([])
    for text, root, tip in chances:
        side = (tip - root) * (1j if tip.imag >= root.imag else -1j)
        spots = (canvas.beside(text, root + (tip - root) * share, side, 1.2, 9) for share in (0.55, 0.68, 0.8))
        canvas.write(text, *spots, size=9, ink="red" if text == "?" else "blue")


def draw_venn(canvas: Canvas, figure: VennDiagram) -> None:
    radius = max(40, _width(canvas, [figure.only_first, figure.both, figure.only_second]) + 8)
    apart = 0.58 * radius
    reach = max(apart + radius + 12, _width(canvas, [figure.first, figure.second]) + 8)
    floor = -radius - 16
    canvas.rectangle(complex(-reach, floor), complex(reach, radius + 18))
    canvas.line(*arc(-apart, radius, 0, 360), ink="blue", width=1)
    canvas.line(*arc(apart, radius, 0, 360), ink="red", width=1)
    for name, side in ((figure.first, -1), (figure.second, 1)):
        offset = max(apart + 0.3 * radius, canvas.measure(name).real / 2 + 4)
        offset = min(offset, reach - canvas.measure(name).real / 2 - 3)
        canvas.write(name, complex(side * offset, radius + 8), ink="blue" if side < 0 else "red")
    for text, place in ((figure.only_first, -radius), (figure.both, 0), (figure.only_second, radius)):
        canvas.write(text, place)
    room = canvas.measure(figure.neither) / 2
    canvas.write(figure.neither, complex(reach - 6 - room.real, floor + 5 + room.imag))
