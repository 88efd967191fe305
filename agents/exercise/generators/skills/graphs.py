"""Reading number lines and the graphs of functions."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

from agents.exercise.figures.graphs import (
    Axis,
    Curve,
    Dot,
    NumberLine,
    Plot,
    Stretch,
)
from agents.exercise.figures.tables import (
    SignRow,
    SignTable,
    VariationTable,
)
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    curve,
    on_grid,
)
from agents.exercise.generators.writing import (
    Number,
    chain,
    dec,
    num,
    solutions,
    times,
)

_SIGNS = ("<", r"\leq", ">", r"\geq")


def listed(d: Draw, roots: Sequence[int]) -> str:
    return rf" \text{{ {d.say('or')} }} ".join(f"x = {root}" for root in roots)


def straight(slope: Number, intercept: Number, name: str = "", *, dashed: bool = False) -> Curve:
    run = slope.denominator
    return curve([(0, intercept), (run, intercept + slope * run)], "line", name, dashed=dashed)


@skill("numbers", (7, 8, 8), until=11, figure=True)
def number_lines(d: Draw) -> Worked:
    parts = d.by_difficulty(d.pick(5, 10), d.pick(2, 4, 5), d.pick(3, 6, 7))
    low = d.by_difficulty(d.whole(0, 9), -d.whole(2, 6), -d.whole(0, 2))
    wholes, steps = 2 if parts > 5 else 3, d.whole(1, 2 * parts - 1)
    value = low + Fraction(steps, parts)
    need(value.denominator > 1)
    before, extra = math.floor(value), steps % parts
    axis = Axis(low=low, high=low + wholes, step=1 / parts)
    figure = NumberLine(axis=axis, numbered=list(range(low, low + wholes + 1)), dots=[Dot(x=float(value), name="A")])
    write = num if d.difficulty == 3 else dec
    d.let(parts=parts, step=write(Fraction(1, parts)))
    mistakes = {
        "as_tenths": dec(before + Fraction(extra, 10)),
        "wrong_way": write(before - Fraction(extra, parts)) if before < 0 else None,
        "counted_marks": write(value + Fraction(1, parts)),
    }
    working = chain(f"{before} + {times(extra, write(Fraction(1, parts)))}", write(value))
    return d.worked(
        write(value),
        d.say("step"),
        working,
        ask="ask_fraction" if d.difficulty == 3 else "ask",
        kind="equivalent",
        figure=figure,
        mistakes=mistakes,
    )


@skill("equations", (9, 9, 10), until=11, starts={"france": 11, "china": 8, "japan": 11}, figure=True)
def number_line_intervals(d: Draw) -> Worked:
    low = d.whole(-5, 1)
    high, closed = low + d.whole(2, 5), (d.pick(True, False), d.pick(True, False))
    start, end = d.pick((low, None), (None, high)) if d.difficulty == 1 else (low, high)
    stretch = Stretch(low=start, high=end, includes_low=closed[0], includes_high=closed[1])
    figure = NumberLine(axis=Axis(low=-6, high=7), intervals=[stretch])
    first, second = (r"\leq" if each else "<" for each in closed)
    condition = f"{low} {first} x {second} {high}"
    if d.difficulty == 1:
        condition = f"x {second} {high}" if start is None else f"x {_SIGNS[2 + closed[0]]} {low}"
    if d.difficulty == 3:
        inside = list(range(low + (not closed[0]), high + closed[1]))
        listed = d.say("comma").join(f"${each}$" for each in inside)
        mistakes: Mistakes = {"both_ends": high - low + 1, "no_ends": high - low - 1, "length": high - low}
        return d.worked(len(inside), f"${condition}$", listed, ask="ask_count", figure=figure, mistakes=mistakes)
    answer = d.interval(start, end, closed)
    other = d.interval(high, None, (closed[1], False)) if start is None else d.interval(None, low, (False, closed[0]))
    mistakes = {"ends": d.interval(start, end, (not closed[0], not closed[1])), "other_side": other}
    shown = answer if d.locale == "fr" else condition
    return d.worked(answer, d.say("hint"), f"${shown}$", kind="interval", shown=shown, figure=figure, mistakes=mistakes)


def _wave(d: Draw) -> tuple[dict[int, int], list[int]]:
    """A function that has a whole value at every whole x, and the x at which it starts, turns twice and ends."""
    x, y, direction = d.whole(-5, -3), d.signed(3), d.pick(1, -1)
    values, bounds = {x: y}, [x]
    for _ in range(3):
        for step in d.pick((1, 2, 1), (1, 1), (2, 2), (1, 3, 1), (1, 2, 2, 1), (2, 3, 2)):
            x, y = x + 1, y + direction * step
            values[x] = y
        bounds.append(x)
        direction = -direction
    need(x <= 6 and max(map(abs, values.values())) <= 5 and len({values[each] for each in bounds}) == 4)
    return values, bounds


def _graph(values: dict[int, int], *others: Curve) -> Plot:
    return on_grid(curve(values.items(), name="f"), *others)


def _crossings(values: dict[int, int], level: int) -> list[int]:
    """Where the curve meets a level line, which must be only at whole x."""
    gaps = {x: y - level for x, y in values.items()}
    need(all(a * b >= 0 and (a or b) for a, b in itertools.pairwise(gaps.values())))
    return [x for x, gap in gaps.items() if gap == 0]


@skill("functions", 10, until=12, figure=True, leads_to="graph_equations")
def read_graphs(d: Draw) -> Worked:
    values, _ = _wave(d)
    x = d.pick(*values)
    y = values[x]
    need(x != y and (x > 0 or d.difficulty > 1))
    d.let(x=x, y=y)
    if d.difficulty < 3:
        other = next((each for each in values if values[each] == x), None)
        need(other is not None and y)
        return d.worked(y, d.say("found"), figure=_graph(values), mistakes={"axes_swapped": other, "wrong_sign": -y})
    roots = _crossings(values, y)
    need(len(roots) > 1 and y in values)
    mistakes = {"axes_swapped": solutions(values[y]), "missed": solutions(*roots[1:])}
    steps = [d.say("hint_reverse"), f"${listed(d, roots)}$"]
    return d.worked(
        solutions(*roots),
        *steps,
        ask="ask_reverse",
        hint="hint_reverse",
        kind="set",
        shown=listed(d, roots),
        figure=_graph(values),
        mistakes=mistakes,
    )


@skill("functions", 11, figure=True)
def graph_equations(d: Draw) -> Worked:
    values, bounds = _wave(d)
    slope, level = (d.pick(1, -1) if d.difficulty == 3 else 0), d.whole(-3, 3)
    roots = _crossings(values, level)
    if slope:
        need(not set(roots) & set(bounds))
        values = {x: y + slope * x for x, y in values.items()}
        need(max(map(abs, values.values())) <= 7)
    need(len(roots) > 1)
    d.let(y=level, roots=solutions(*roots))
    if d.difficulty == 2:
        sign = d.pick(1, -1)
        above = [x for x in values if sign * (values[x] - level) >= 0]
        low, high = above[0], above[-1]
        need(len(above) == high - low + 1 > 2 and roots == [low, high])
        d.let(sign=r"\geq" if sign > 0 else r"\leq")
        answer, heights = d.interval(low, high, (True, True)), [values[x] for x in above]
        mistakes = {
            "intervals.brackets": d.interval(low, high),
            "heights": d.interval(min(heights), max(heights), (True, True)),
        }
        steps = [d.say("above" if sign > 0 else "below"), chain("S", answer)]
        return d.worked(answer, *steps, ask="ask_inequality", kind="interval", figure=_graph(values), mistakes=mistakes)
    figure = _graph(values, straight(slope, level, "g")) if slope else _graph(values)
    mistakes = {"heights": solutions(*sorted({values[x] for x in roots})), "read_graphs.missed": solutions(*roots[1:])}
    need({values[x] for x in roots} not in (set(roots), set(roots[1:])))
    steps = [d.say("meets" if slope else "read_graphs.hint_reverse"), chain("S", solutions(*roots))]
    return d.worked(
        solutions(*roots), *steps, ask="ask_two" if slope else "ask", kind="set", figure=figure, mistakes=mistakes
    )


def _variations(values: dict[int, int], bounds: list[int]) -> VariationTable:
    rises = values[bounds[1]] > values[bounds[0]]
    return VariationTable(bounds=list(map(str, bounds)), values=[str(values[x]) for x in bounds], rises_first=rises)


@skill("functions", 11, figure=True)
def graph_variations(d: Draw) -> Worked:
    values, bounds = _wave(d)
    figure, summary = _graph(values), _variations(values, bounds)
    if d.difficulty == 3:
        first, second = bounds[1:3]
        d.let(trend=d.say("variations.increasing" if summary.rises(1) else "variations.decreasing"))
        answer, heights = d.interval(first, second, (True, True)), sorted((values[first], values[second]))
        mistakes: Mistakes = {
            "graph_equations.heights": d.interval(heights[0], heights[1], (True, True)),
            "opposite": d.interval(bounds[0], first, (True, True)),
        }
        return d.worked(
            answer,
            d.say("table"),
            f"${answer}$",
            ask="ask_interval",
            kind="interval",
            figure=figure,
            solution_figure=summary,
            mistakes=mistakes,
        )
    name = d.pick("minimum", "maximum")
    ranked = sorted(bounds, key=lambda x: values[x], reverse=name == "maximum")
    x, y = ranked[0], values[ranked[0]]
    d.let(name=d.say(f"extreme_values.{name}"), h=x, k=y)
    if d.difficulty == 1:
        value, mistakes = y, {"extreme_values.place": x, "local": values[ranked[1]], "opposite": values[ranked[-1]]}
    else:
        value, mistakes = x, {"graph_equations.heights": y, "local": ranked[1], "opposite": ranked[-1]}
    ask = "ask" if d.difficulty == 1 else "ask_where"
    return d.worked(
        value, d.say("table"), d.say("reached"), ask=ask, figure=figure, solution_figure=summary, mistakes=mistakes
    )


@skill("functions", 11, starts={"japan": 12}, figure=True)
def variation_tables(d: Draw) -> Worked:
    bounds, heights = sorted(d.shuffled(range(-8, 10))[:4]), d.shuffled(range(-7, 10))[:4]
    need(all((b - a) * (c - b) < 0 for a, b, c in zip(heights, heights[1:], heights[2:], strict=False)))
    figure = _variations(dict(zip(bounds, heights, strict=True)), bounds)
    if d.difficulty == 1:
        name, other = d.pick(("maximum", min), ("minimum", max))
        y = max(heights) if name == "maximum" else min(heights)
        d.let(name=d.say(f"extreme_values.{name}"), h=bounds[heights.index(y)], k=y)
        mistakes = {"extreme_values.place": bounds[heights.index(y)], "graph_variations.opposite": other(heights)}
        return d.worked(y, d.say("graph_variations.reached"), figure=figure, mistakes=mistakes)
    if d.difficulty == 2:
        place = d.whole(0, 2)
        need(bounds[place + 1] - bounds[place] > 2)
        a, b = bounds[place] + 1, bounds[place + 1] - 1
        answer, other_sign = "<>" if figure.rises(place) else "><"
        trend = d.say("variations.increasing" if figure.rises(place) else "variations.decreasing")
        d.let(a=a, b=b, trend=trend, where=d.interval(bounds[place], bounds[place + 1], (True, True)), sign=answer)
        return d.worked(
            answer,
            d.say("compared"),
            ask="ask_compare",
            kind="choice",
            figure=figure,
            mistakes={"order": other_sign, "same_arrow": "="},
        )
    level = d.whole(min(heights) + 1, max(heights) + 1)
    need(level not in heights)
    count = sum((a - level) * (b - level) < 0 for a, b in itertools.pairwise(heights))
    d.let(level=level, count=count)
    return d.worked(
        count,
        d.say("counted"),
        ask="ask_count",
        figure=figure,
        mistakes={"every_arrow": 3, "not_written": 0, "first_only": 1},
    )


@skill("functions", 11, figure=True)
def read_sign_tables(d: Draw) -> Worked:
    low, high = sorted(d.shuffled(range(-7, 9))[:2])
    inner, wants_inside = d.pick(1, -1), d.difficulty == 1 or d.pick(True, False)
    includes, has_pole = d.difficulty > 1 and d.pick(True, d.difficulty == 3), d.difficulty == 3
    row = SignRow(
        name="f(x)",
        signs=["-", "+", "-"] if inner > 0 else ["+", "-", "+"],
        marks=["0", "undefined" if has_pole else "0"],
    )
    figure = SignTable(bounds=["-∞", str(low), str(high), "+∞"], rows=[row])

    def region(at_low: bool, at_high: bool, *, inside: bool) -> str:
        if inside:
            return d.interval(low, high, (at_low, at_high))
        return rf"{d.interval(None, low, (False, at_low))} \cup {d.interval(high, None, (at_high, False))}"

    is_positive, closed = (inner > 0) == wants_inside, (includes, includes and not has_pole)
    d.let(sign=_SIGNS[2 * is_positive + includes], mark="+" if is_positive else "-")
    answer = region(*closed, inside=wants_inside)
    mistakes = {
        "sign_tables.other_region": region(*closed, inside=not wants_inside),
        "zeros": region(not includes, not includes and not has_pole, inside=wants_inside),
        "pole": region(includes, includes, inside=wants_inside),
    }
    return d.worked(
        answer, d.say("columns"), d.say("hint"), chain("S", answer), kind="interval", figure=figure, mistakes=mistakes
    )
