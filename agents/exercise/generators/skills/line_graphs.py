"""Straight lines on a grid."""

from fractions import Fraction

from agents.exercise.figures.graphs import (
    Axis,
    Plot,
)
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    curve,
    on_grid,
)
from agents.exercise.generators.skills.graphs import straight
from agents.exercise.generators.writing import (
    Number,
    chain,
    frac,
    pair,
    poly,
    term,
    total,
)

_AT_MOST = r"\leq"


@skill("functions", (9, 9, 10), until=11, starts={"france": 10}, figure=True)
def read_lines(d: Draw) -> Worked:
    slope = d.by_difficulty(Fraction(d.signed(3)), Fraction(d.signed(3)), d.pick(1, -1) * d.fraction(4))
    intercept, run = d.signed(4), slope.denominator
    need(abs(intercept + slope * run) <= 5 and intercept != slope)
    figure = on_grid(straight(slope, intercept), reach=5)
    d.let(run=run, rise=slope.numerator, intercept=intercept)
    steps = [d.say("staircase"), chain("m", frac(slope.numerator, run), slope)]
    if d.difficulty == 1:
        return d.worked(
            slope,
            *steps,
            figure=figure,
            mistakes={"upside_down": 1 / slope, "direction": -slope, "intercept": intercept},
        )
    wrong: dict[str, tuple[Number, Number]] = {
        "upside_down": (1 / slope, intercept),
        "direction": (-slope, intercept),
        "linear_functions.swapped": (intercept, slope),
    }
    answer = f"y = {poly(slope, intercept)}"
    mistakes = {name: f"y = {poly(*each)}" for name, each in wrong.items()}
    return d.worked(
        answer,
        *steps,
        d.say("crosses"),
        f"${answer}$",
        ask="ask_equation",
        kind="equation",
        figure=figure,
        mistakes=mistakes,
    )


@skill("equations", (9, 10, 10), until=11, starts={"france": 10}, figure=True)
def graph_intersections(d: Draw) -> Worked:
    x, y = d.easy(4), d.easy(4)
    slopes = [Fraction(d.whole(1, 3), d.by_difficulty(1, 1, 2)), -Fraction(d.whole(1, 2), d.by_difficulty(1, 1, 2))]
    lines = [(slope, y - slope * x) for slope in slopes]
    need(x != y and all(b.denominator == 1 and abs(b) <= 5 for _, b in lines))
    d.let(first=poly(*lines[0]), second=poly(*lines[1]), point=pair(x, y))
    figure = on_grid(*(straight(*each, name) for each, name in zip(lines, ("d", "d′"), strict=True)), reach=6)
    mistakes = {"swapped_coordinates": pair(y, x), "intercepts": pair(lines[0][1], lines[1][1])}
    return d.worked(
        pair(x, y), d.say("hint"), chain("(x;y)", pair(x, y)), kind="tuple", figure=figure, mistakes=mistakes
    )


@skill("equations", 11, starts={"france": 12}, figure=True)
def inequality_regions(d: Draw) -> Worked:
    left, floor, slope = d.by_difficulty(0, d.whole(0, 2), d.whole(0, 2)), d.whole(0, 2), d.pick(1, 1, 2)
    width, is_strict = d.whole(2, 4), d.difficulty == 3
    right, top = left + width, floor + slope * width
    need(top <= 8)
    ceiling = top + slope * left
    columns = [top - slope * step - floor + 1 for step in range(width + 1)]
    count = sum(columns) - (width + 1 if is_strict else 0)
    edge = curve([(left, top), (right, floor)], "line", dashed=is_strict)
    sides = [curve([(left, floor), end], "line") for end in ((left, top), (right, floor))]
    figure = Plot(x=Axis(low=-1, high=7), y=Axis(low=-1, high=9), curves=[edge, *sides])
    d.let(left=left, floor=floor, line=f"{total(term(slope), 'y')} {'<' if is_strict else _AT_MOST} {ceiling}")
    inner = sum(max(0, each - 2) for each in columns[1:])
    mistakes = {"edge": sum(columns) if is_strict else count - width - 1, "inside_only": inner}
    counts = [each - is_strict for each in columns]
    return d.worked(count, d.say("columns"), chain(total(*counts), count), figure=figure, mistakes=mistakes)
