"""Scales, grids and their numbers."""

import math
from collections.abc import Sequence

from agents.exercise.figures.captions import numeral
from agents.exercise.figures.drawing.canvas import SMALL_SIZE, Canvas, CrowdedError
from agents.exercise.figures.graphs import Axis

OVERHANG = 9
"""How far an axis runs on past its grid."""
_STRIDES = {"5": (1, 2, 4, 10, 20), "25": (1, 2, 4, 8, 20), "3": (1, 3, 6, 12), "15": (1, 2, 4, 6, 12)}
_USUAL_STRIDES = (1, 2, 5, 10, 20)


class Ruler:
    """An axis laid over a length of the page."""

    def __init__(self, axis: Axis, length: float) -> None:
        self.axis, self.length = axis, length
        self.cell = length * axis.step / (axis.high - axis.low)

    def at(self, value: float) -> float:
        return (value - self.axis.low) / self.axis.step * self.cell

    @property
    def crossing(self) -> float:
        """Where the other axis stands: at zero, or else at the low end."""
        return self.at(0) if self.axis.holds(0) else 0

    def numbered(self, room: float) -> list[float]:
        """As many round values as fit, when each number takes `room`."""
        strides = _STRIDES.get(numeral(self.axis.step).strip("0.").replace(".", ""), _USUAL_STRIDES)
        stride = next((each for each in strides if each * self.cell >= room), math.ceil(room / self.cell))
        return [tick for tick in self.axis.ticks if round(tick / self.axis.step) % stride == 0]

    def numbered_across(self, canvas: Canvas) -> list[float]:
        widest = max(canvas.measure(numeral(tick), SMALL_SIZE).real for tick in self.axis.ticks)
        return self.numbered(widest + 3.5)


def cells(axis: Axis) -> int:
    return len(axis.ticks) - 1


def draw_grid(canvas: Canvas, x: Ruler, y: Ruler, *, upright_lines: bool = True) -> None:
    for tick in y.axis.ticks:
        canvas.line(1j * y.at(tick), x.length + 1j * y.at(tick), ink="grid", width=0.35)
    if upright_lines:
        for tick in x.axis.ticks:
            canvas.line(x.at(tick), x.at(tick) + 1j * y.length, ink="grid", width=0.35)


def draw_scale(canvas: Canvas, ruler: Ruler, origin: complex, along: complex, values: Sequence[float]) -> None:
    """An axis with its arrow, and a tick at each of `values`."""
    canvas.arrow(origin, origin + along * (ruler.length + OVERHANG), width=0.7)
    for value in values:
        place = origin + along * ruler.at(value)
        canvas.line(place - along * 1.8j, place + along * 1.8j, width=0.6)


def number_scale(canvas: Canvas, ruler: Ruler, origin: complex, along: complex, values: Sequence[float]) -> None:
    """A number that a curve runs through moves aside or across the axis, or is left for its neighbours to imply."""
    side, written = (-1j if along == 1 else -1 + 0j), 0
    for value in values:
        text, place = numeral(value), origin + along * ruler.at(value)
        usual = canvas.beside(text, place, side, 3, SMALL_SIZE)
        nudge = along * min(3, ruler.cell / 5)
        written += canvas.try_writing(text, [usual, usual - nudge, usual + nudge, 2 * place - usual], size=SMALL_SIZE)
    if written < min(2, len(values)):
        raise CrowdedError("An axis has no room for its numbers.")


def title_across(canvas: Canvas, title: str, length: float, below: float) -> None:
    canvas.write(title, canvas.beside(title, complex(length / 2, -below), -1j, 0, 9), size=9)


def title_upright(canvas: Canvas, title: str, tip: complex) -> None:
    """Stands level above the axis, starting near it, so that nobody has to turn the page."""
    room = canvas.measure(title, 9)
    canvas.write(title, tip + complex(max(0, room.real / 2 - 18), room.imag / 2 + 2.5), size=9)
