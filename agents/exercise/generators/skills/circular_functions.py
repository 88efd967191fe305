"""Radians, the unit circle, and the sine and cosine as functions."""

from collections.abc import Callable
from fractions import Fraction

from agents.exercise.figures.graphs import (
    Axis,
    Plot,
)
from agents.exercise.figures.plane import polar
from agents.exercise.figures.shapes import Diagram
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Sketch,
    axis_over,
    graph_of,
)
from agents.exercise.generators.skills.trigonometry import FUNCTIONS, MISTAKEN_FOR, exact_ratio, negated
from agents.exercise.generators.writing import (
    chain,
    frac,
    minus_if,
    num,
    pair,
    par,
    rounded,
    simple_root,
    solutions,
    term,
    times,
    total,
)


def _in_radians(degrees: int) -> str:
    share = Fraction(degrees, 180)
    top = term(abs(share.numerator), r"\pi") or "0"
    return minus_if(share) + (frac(top, share.denominator) if share.denominator > 1 else top)


@skill("trigonometry", 12, starts={"china": 11})
def radians(d: Draw) -> Worked:
    degrees = d.by_difficulty(15, 15, 30) * d.whole(1, d.by_difficulty(23, 23, 11))
    need(degrees != 180)
    angle = _in_radians(degrees)
    d.let(degrees=degrees, angle=angle)
    if d.difficulty == 1:
        mistakes: Mistakes = {
            "full_turn": rf"{num(Fraction(degrees, 360))}\pi",
            "upside_down": rf"{num(Fraction(180, degrees))}\pi",
        }
        return d.worked(
            angle, chain(times(degrees, frac(r"\pi", 180)), angle), ask="ask_radians", kind="reduced", mistakes=mistakes
        )
    if d.difficulty == 2:
        mistakes = {"full_turn": 2 * degrees, "upside_down": rounded(Fraction(180 * 180, degrees), 1)}
        return d.worked(
            degrees, chain(times(angle, frac(180, r"\pi")), degrees), ask="ask_degrees", unit="°", mistakes=mistakes
        )
    radius = d.whole(2, 12)
    d.let(radius=radius)
    answer = _in_radians(degrees * radius)
    mistakes = {"sectors.area_for_arc": _in_radians(degrees * radius * radius // 2), "in_degrees": degrees * radius}
    return d.worked(
        answer, chain(times(radius, angle), answer), ask="ask_arc", hint="hint_arc", unit="cm", mistakes=mistakes
    )


def _on_unit_circle(*angles: int) -> Diagram:
    marked = {name: polar(1, angle) for name, angle in zip("MN", angles, strict=False)}
    axes = {"O": 0j, "I": 1, "J": 1j, "a": -1.25, "b": 1.25, "c": -1.25j, "d": 1.25j}
    sketch = Sketch(axes | marked).circle("OI").join("ab cd").dots("".join(marked))
    return sketch.join(" ".join(f"O{name}" for name in marked), "dashed").done()


@skill("trigonometry", 12, starts={"china": 11}, leads_to="trig_equations")
def unit_circle(d: Draw) -> Worked:
    name, acute = d.pick("sin", "cos"), d.pick(30, 45, 60)
    near = d.pick(180 - acute, -acute, 180 + acute) if d.difficulty > 1 else d.pick(acute, 180 - acute)
    degrees = near + (360 * d.signed(2) if d.difficulty == 3 else 0)
    formula, value = rf"\{name}\left({_in_radians(degrees)}\right)", exact_ratio(name, degrees)
    d.let(formula=formula, near=_in_radians(near), acute=_in_radians(acute))
    mistakes = {"quadrant": negated(value), "swapped": exact_ratio(MISTAKEN_FOR[name], degrees)}
    steps = [d.say("place"), chain(formula, value)]
    return d.worked(
        value,
        *steps,
        ask="exact_trig_values.ask",
        kind="reduced",
        solution_figure=_on_unit_circle(near),
        mistakes=mistakes,
    )


@skill("trigonometry", (12, 12, 13), starts={"china": 11})
def trig_equations(d: Draw) -> Worked:
    name, first = d.pick("sin", "cos"), d.pick(30, 45, 60) + d.pick(0, 90, 180, 270)
    second = (180 - first) % 360 if name == "sin" else 360 - first
    value, roots = exact_ratio(name, first), sorted((first, second))
    formula = rf"\{name} x = {value}"
    if d.difficulty == 3:
        doubled = simple_root(round(4 * FUNCTIONS[name](first) ** 2))
        formula = total(rf"2\{name} x", doubled if value[0] == "-" else f"-{doubled}") + " = 0"
    write: Callable[[int], str] = str if d.difficulty == 1 else _in_radians
    d.let(formula=formula)
    mirrored = sorted((first, 360 - first if name == "sin" else (180 - first) % 360))
    mistakes = {"solving.one_root": solutions(write(roots[0])), "wrong_symmetry": solutions(*map(write, mirrored))}
    answer = solutions(*map(write, roots))
    steps = [rf"$\{name} x = {value}$" if d.difficulty == 3 else "", d.say(f"symmetry_{name}"), chain("S", answer)]
    ask = "ask_degrees" if d.difficulty == 1 else "ask"
    return d.worked(answer, *steps, ask=ask, kind="set", solution_figure=_on_unit_circle(*roots), mistakes=mistakes)


@skill("trigonometry", (11, 12, 12), starts={"france": 12, "japan": 12}, figure=True)
def trig_graphs(d: Draw) -> Worked:
    name, size = d.pick("sin", "cos"), d.whole(2, 4)
    speed, lift = d.by_difficulty(1, d.pick(2, 3), d.pick(1, 2)), d.by_difficulty(0, 0, d.signed(2))
    wave = graph_of(lambda x: size * FUNCTIONS[name](speed * x) + lift, 0, 360, Fraction(15, 2))
    figure = Plot(x=Axis(low=0, high=360, step=30), y=axis_over([lift - size, lift + size, -1]), curves=[wave])
    d.let(name="\\" + name, inside=term(speed), high=lift + size, low=lift - size, period=360 // speed)
    if d.difficulty == 1:
        return d.worked(
            size,
            d.say("extremes"),
            chain("a", size),
            figure=figure,
            mistakes={"whole_height": 2 * size, "wrong_sign": -size},
        )
    if d.difficulty == 2:
        mistakes = {
            "period": pair(size, 360 // speed),
            "whole_height": pair(2 * size, speed),
            "upside_down": pair(size, Fraction(1, speed)),
        }
        steps = [d.say("extremes"), d.say("repeats"), chain("b", frac(360, 360 // speed), speed)]
        return d.worked(pair(size, speed), *steps, ask="ask_period", kind="tuple", figure=figure, mistakes=mistakes)
    high, low = lift + size, lift - size
    steps = [
        d.say("extremes"),
        chain("a", frac(f"{high} - {par(low)}", 2), size),
        chain("c", frac(total(high, low), 2), lift),
    ]
    mistakes = {"whole_height": pair(2 * size, lift), "peak": pair(high, lift)}
    return d.worked(pair(size, lift), *steps, ask="ask_lift", kind="tuple", figure=figure, mistakes=mistakes)
