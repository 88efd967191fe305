"""Parabolas and other curves, their tangents, and graphs of motion."""

import itertools
import math
from fractions import Fraction

from agents.exercise.figures.graphs import (
    Curve,
    Plot,
)
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    axis_over,
    curve,
    graph_of,
    on_grid,
)
from agents.exercise.generators.skills.graphs import listed, straight
from agents.exercise.generators.writing import (
    Number,
    bracket,
    chain,
    dec,
    frac,
    minus_if,
    num,
    pair,
    par,
    poly,
    power,
    rounded,
    solutions,
    sqrt,
    term,
    times,
    total,
)

_HALF, _QUARTER = Fraction(1, 2), Fraction(1, 4)


def _parabola(a: Number, h: Number, k: Number, name: str = "") -> Curve:
    return graph_of(lambda x: a * (x - h) ** 2 + k, h - 6, h + 6, name=name)


@skill("functions", (10, 10, 11), starts={"france": 11}, figure=True)
def read_parabolas(d: Draw) -> Worked:
    a, h, gap = d.pick(1, -1), d.signed(3), d.whole(1, 2)
    k = -a * gap * gap if d.difficulty == 1 else d.signed(4)
    need(abs(h) != abs(k))
    a *= d.pick(1, 2) if d.difficulty == 3 else 1
    figure = on_grid(_parabola(a, h, k), reach=6)
    d.let(vertex=pair(h, k), a=a)
    if d.difficulty == 1:
        roots = (h - gap, h + gap)
        mistakes = {
            "solving.one_root": solutions(roots[1]),
            "intercept": solutions(a * h * h + k),
            "vertex": solutions(h),
        }
        found = listed(d, roots)
        return d.worked(
            solutions(*roots),
            d.say("hint"),
            f"${found}$",
            kind="set",
            shown=found,
            figure=figure,
            mistakes=mistakes,
        )
    if d.difficulty == 2:
        mistakes = {"swapped_coordinates": pair(k, h), "intercept": pair(0, a * h * h + k)}
        return d.worked(
            pair(h, k),
            d.say("turns"),
            ask="ask_vertex",
            hint="hint_vertex",
            kind="tuple",
            figure=figure,
            mistakes=mistakes,
        )
    answer, shifted, unscaled = (total(term(m, power(bracket(1, n), 2)), k) for m, n in ((a, -h), (a, h), (-a, -h)))
    mistakes = {"graph_transformations.sideways": shifted, "opening": unscaled}
    steps = [d.say("turns"), d.say("next_point"), chain("f(x)", answer)]
    return d.worked(
        answer, *steps, ask="ask_formula", hint="hint_vertex", kind="equivalent", figure=figure, mistakes=mistakes
    )


@skill("functions", (10, 11, 11), starts={"france": 11}, figure=True)
def recognise_graphs(d: Draw) -> Worked:
    a, b = d.easy(3), d.pick(2, 3)
    reach = Fraction(5, abs(a))
    shapes: dict[str, tuple[str, list[Curve]]] = {
        "line": (term(a), [straight(a, 0)]),
        "square": (term(a, "x^{2}"), [_parabola(a, 0, 0)]),
        "cube": (term(a, "x^{3}"), [graph_of(lambda x: a * x**3, -2, 2, _HALF)]),
        "reciprocal": (
            minus_if(a) + frac(abs(a), "x"),
            [graph_of(lambda x: a / x, low, high, _QUARTER) for low, high in ((-5, -_QUARTER), (_QUARTER, 5))],
        ),
        "absolute": (term(a, "|x|"), [curve([(-reach, a * reach), (0, 0), (reach, a * reach)], "segments")]),
        "root": (term(a, sqrt("x")), [curve([(Fraction(n * n, 4), a * Fraction(n, 2)) for n in range(6)])]),
        "exponential": (minus_if(a) + f"{b}^{{x}}", [graph_of(lambda x: math.copysign(b ** float(x), a), -5, 3)]),
    }
    offered = d.shuffled(list(shapes)[: d.by_difficulty(4, 6, 7)])[:4]
    name = d.pick(*offered)
    d.let(options=d.say("comma").join(f"$y = {shapes[each][0]}$" for each in offered))
    answer = f"y = {shapes[name][0]}"
    mistakes = {other: f"y = {shapes[other][0]}" for other in offered if other != name}
    return d.worked(
        answer,
        d.say(name),
        f"${answer}$",
        kind="equation",
        figure=on_grid(*shapes[name][1], reach=5),
        mistakes=mistakes,
    )


@skill("functions", 11, starts={"france": 12}, figure=True)
def graph_transformations(d: Draw) -> Worked:
    h, k, across, up = d.signed(3), d.signed(3), d.signed(3), d.signed(3)
    a, inside = d.pick(1, -1), f"f({poly(1, -across)})"
    formula, image, mistakes = d.by_difficulty(
        d.pick(
            (total("f(x)", up), (h, k + up), {"wrong_axis": (h + up, k), "wrong_sign": (h, k - up)}),
            (inside, (h + across, k), {"sideways": (h - across, k), "wrong_axis": (h, k - across)}),
        ),
        (
            total(inside, up),
            (h + across, k + up),
            {"sideways": (h - across, k + up), "wrong_axis": (h + up, k - across)},
        ),
        d.pick(
            (total("-f(x)", up), (h, up - k), {"wrong_axis": (-h, k + up), "no_reflection": (h, k + up)}),
            (total("f(-x)", up), (-h, k + up), {"wrong_axis": (h, up - k), "no_reflection": (h, k + up)}),
        ),
    )
    d.let(formula=formula, vertex=pair(h, k), image=pair(*image))
    wrong = {name: pair(*each) for name, each in mistakes.items()}
    return d.worked(
        pair(*image),
        d.say("hint"),
        d.say("moved"),
        kind="tuple",
        figure=on_grid(_parabola(a, h, k, "f"), reach=6),
        mistakes=wrong,
    )


@skill("analysis", (11, 11, 12), until=13, starts={"france": 12, "china": 12, "japan": 12}, figure=True)
def read_tangents(d: Draw) -> Worked:
    size, step = d.pick((Fraction(1), 1), (_HALF, 2), (_QUARTER, 2))
    a, h, k, step = size * d.pick(1, -1), d.signed(2), d.signed(3), step * d.pick(1, -1)
    x, y, slope = h + step, a * step**2 + k, 2 * a * step
    need(x and abs(y) <= 5 and y != slope)
    if d.difficulty == 1:
        far = h - 2 * step
        height = a * (far - h) ** 2 + k
        value = (height - y) / (far - x)
        d.let(low=min(x, far), high=max(x, far))
        figure = on_grid(_parabola(a, h, k, "f"), dots={"A": (x, y), "B": (far, height)}, reach=6)
        working = chain(frac(f"{num(height)} - {par(y)}", f"{far} - {par(x)}"), value)
        mistakes: Mistakes = {"upside_down": 1 / value, "slopes.mixed_order": -value, "slopes.rise_only": height - y}
        return d.worked(
            value, d.say("hint_chord"), working, ask="ask_chord", hint="hint_chord", figure=figure, mistakes=mistakes
        )
    figure = on_grid(
        _parabola(a, h, k, "f"), curve([(x, y), (x + 1, y + slope)], "line", "T"), dots={"A": (x, y)}, reach=6
    )
    d.let(x=x, run=1, rise=slope)
    steps = [d.say("hint"), d.say("read_lines.staircase")]
    if d.difficulty == 2:
        return d.worked(
            slope,
            *steps,
            figure=figure,
            mistakes={"height": y, "upside_down": 1 / slope, "read_lines.direction": -slope},
        )
    answer = f"y = {poly(slope, y - slope * x)}"
    mistakes = {
        "line_equations.point_as_intercept": f"y = {poly(slope, y)}",
        "read_lines.direction": f"y = {poly(-slope, y + slope * x)}",
    }
    working = chain("y", total(term(slope, bracket(1, -x)), y), poly(slope, y - slope * x))
    return d.worked(answer, *steps, working, ask="ask_equation", kind="equation", figure=figure, mistakes=mistakes)


def journey(d: Draw) -> tuple[Plot, list[tuple[int, int]]]:
    """A ride with one stop, as minutes and kilometres."""
    first, rest, second = d.pick(20, 30, 40, 60), d.pick(10, 20, 30), d.pick(20, 30, 40, 60)
    out, on = 2 * d.whole(2, 9), 2 * d.whole(2, 9)
    need(
        all(10 <= km * 60 / minutes <= 30 for km, minutes in ((out, first), (on, second)))
        and out * second != on * first
    )
    points = [(0, 0), (first, out), (first + rest, out), (first + rest + second, out + on)]
    x, y = axis_over([points[-1][0]], 10, d.say("motion.minutes")), axis_over([out + on], 2, d.say("motion.distance"))
    return Plot(x=x, y=y, curves=[curve(points, "segments")]), points


@skill("ratio", (8, 9, 9), until=11, figure=True, leads_to="speed_time")
def distance_time(d: Draw) -> Worked:
    figure, (_, (stops, out), (leaves, _), (arrives, whole)) = journey(d)
    if d.difficulty == 1:
        steps = [d.say("hint_stop"), chain(f"{leaves} - {stops}", leaves - stops)]
        return d.worked(
            leaves - stops,
            *steps,
            ask="ask_stop",
            hint="hint_stop",
            unit="min",
            figure=figure,
            mistakes={"clock": leaves, "height": out},
        )
    km, minutes = (out, stops) if d.difficulty == 2 else (whole - out, arrives - leaves)
    d.let(km=km, minutes=minutes)
    value = Fraction(60 * km, minutes)
    mistakes: Mistakes = {
        "per_minute": rounded(Fraction(km, minutes), 2),
        "whole_trip": rounded(Fraction(60 * whole, arrives), 1),
        "height": km,
    }
    working = chain(times(frac(km, minutes), 60), dec(value))
    return d.worked(
        value,
        d.say("stage"),
        working,
        ask="ask" if d.difficulty == 2 else "ask_last",
        unit="km/h",
        figure=figure,
        mistakes=mistakes,
    )


def tram_ride(d: Draw) -> tuple[Plot, int, tuple[int, int, int]]:
    """With the top speed, and the seconds spent speeding up, at that speed and braking."""
    top, times_taken = 2 * d.whole(4, 9), (d.pick(10, 20), 5 * d.whole(3, 8), d.pick(10, 15, 20))
    first, second, end = itertools.accumulate(times_taken)
    x, y = axis_over([end], 5, d.say("motion.seconds")), axis_over([top], 2, d.say("motion.speed"))
    return Plot(x=x, y=y, curves=[curve([(0, 0), (first, top), (second, top), (end, 0)], "segments")]), top, times_taken


@skill("ratio", (10, 11, 11), figure=True)
def speed_time(d: Draw) -> Worked:
    figure, top, (rising, level, falling) = tram_ride(d)
    d.let(rising=rising)
    if d.difficulty == 1:
        value = Fraction(top, rising)
        mistakes: Mistakes = {
            "upside_down": rounded(1 / value, 2),
            "distance_time.height": top,
            "area": top * rising // 2,
        }
        return d.worked(
            value, d.say("hint"), chain(frac(top, rising), dec(value)), unit="m/s²", figure=figure, mistakes=mistakes
        )
    pieces = [frac(times(rising, top), 2), times(level, top), frac(times(falling, top), 2)]
    seconds, metres = rising, top * rising // 2
    if d.difficulty == 3:
        seconds, metres = rising + level + falling, top * (rising + 2 * level + falling) // 2
    working = chain(total(*pieces[: d.by_difficulty(1, 1, 3)]), metres)
    mistakes = {"steady": top * seconds, "distance_time.height": top}
    ask = "ask_start" if d.difficulty == 2 else "ask_whole"
    return d.worked(
        metres, d.say("hint_area"), working, ask=ask, hint="hint_area", unit="m", figure=figure, mistakes=mistakes
    )
