"""Trigonometry in triangles, and on the unit circle."""

import math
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
    Real,
    Sketch,
    apex,
    axis_over,
    cosine,
    graph_of,
    sine,
    tangent,
)
from agents.exercise.generators.skills.triangles import TRIPLES, right_triangle, squared, third_corner
from agents.exercise.generators.writing import (
    Number,
    about,
    chain,
    dec,
    frac,
    minus_if,
    num,
    pair,
    par,
    rounded,
    simple_root,
    solutions,
    sqrt,
    term,
    times,
    total,
)

_RATIOS = {"sin": ("AC", "BC"), "cos": ("AB", "BC"), "tan": ("AC", "AB")}
"""For the angle at B of `right_triangle`."""
_FUNCTIONS: dict[str, Callable[[Real], float]] = {"sin": sine, "cos": cosine, "tan": tangent}
_OTHER = {"sin": "cos", "cos": "sin", "tan": "sin"}
_SINES = {0: "0", 30: frac(1, 2), 45: frac(sqrt(2), 2), 60: frac(sqrt(3), 2), 90: "1"}
_TANGENTS = {0: "0", 30: frac(sqrt(3), 3), 45: "1", 60: sqrt(3)}


def ratio_of(name: str, degrees: Number) -> str:
    return rf"\{name} {dec(degrees)}^\circ"


def _definition(name: str) -> str:
    return frac(*_RATIOS[name])


def _opposite(value: str) -> str:
    return value if value == "0" else value[1:] if value[0] == "-" else f"-{value}"


def _exact(name: str, degrees: int) -> str:
    """For a multiple of 30 or 45 degrees."""
    acute = min(degrees % 180, -degrees % 180)
    size = _TANGENTS[acute] if name == "tan" else _SINES[acute if name == "sin" else 90 - acute]
    return _opposite(size) if _FUNCTIONS[name](degrees) < 0 else size


def _in_radians(degrees: int) -> str:
    share = Fraction(degrees, 180)
    top = term(abs(share.numerator), r"\pi") or "0"
    return minus_if(share) + (frac(top, share.denominator) if share.denominator > 1 else top)


@skill("trigonometry", 10, until=11, starts={"japan": 11}, figure=True, leads_to="trig_sides")
def trig_ratios(d: Draw) -> Worked:
    a, b, c = d.pick(*TRIPLES)
    name, sides = d.pick(*_RATIOS), {"AC": a, "AB": b, "BC": c}
    top, bottom = (sides[side] for side in _RATIOS[name])
    hidden = d.by_difficulty("", next(side for side in sides if side not in _RATIOS[name]), _RATIOS[name][0])
    figure = right_triangle(d, b, a).lengths({side: size for side, size in sides.items() if side != hidden})
    d.let(name="\\" + name)
    missing = chain(hidden, sqrt(f"{squared(c)} - {squared(a + b - top)}"), top) if d.difficulty == 3 else ""
    value = Fraction(top, bottom)
    other = Fraction(*(sides[side] for side in _RATIOS[_OTHER[name]]))
    steps = [missing, chain(rf"\{name} x", _definition(name), frac(top, bottom), value)]
    mistakes = {"upside_down": 1 / value, "trig.other_ratio": other}
    return d.worked(value, *steps, hint="trig.ratios", figure=figure.angles({"ABC": "x"}).done(), mistakes=mistakes)


@skill("trigonometry", 10, starts={"japan": 11}, figure=True, leads_to="sine_rule")
def trig_sides(d: Draw) -> Worked:
    name, angle = d.pick(*_RATIOS), d.whole(26, 62)
    known, divides = d.by_difficulty(Fraction(d.whole(5, 15)), d.tenths(4, 12), d.tenths(4, 12)), d.difficulty == 3
    given, wanted = _RATIOS[name] if divides else _RATIOS[name][::-1]
    need(angle != 45)
    sides = {"AB": cosine(angle), "AC": sine(angle), "BC": 1}
    sketch = right_triangle(d, sides["AB"], sides["AC"]).lengths({given: known, wanted: "x"}).angles({"ABC": angle})

    def result(ratio: float) -> float:
        return known / ratio if divides else known * ratio

    value, ratio = result(_FUNCTIONS[name](angle)), ratio_of(name, angle)
    working = frac(dec(known), ratio) if divides else times(dec(known), ratio)
    mistakes = {
        "trig.other_ratio": result(_FUNCTIONS[_OTHER[name]](angle)),
        "trig.rearranged": result(1 / _FUNCTIONS[name](angle)),
        "trig.radians": result(_FUNCTIONS[name](math.degrees(angle))),
    }
    steps = [chain(ratio, _definition(name)), about("x", working, value=value)]
    return d.worked(
        value,
        *steps,
        ask="triangles.find",
        hint="trig.ratios",
        unit="cm",
        places=1,
        figure=sketch.done(),
        mistakes=mistakes,
    )


@skill("trigonometry", 10, starts={"japan": 11}, figure=True, leads_to="cosine_rule")
def trig_angles(d: Draw) -> Worked:
    name = d.by_difficulty("cos", d.pick(*_RATIOS), d.pick(*_RATIOS))
    top, bottom = (d.tenths(3, 14) if d.difficulty == 3 else Fraction(d.whole(3, 14)) for _ in range(2))
    need(top != bottom and 0.45 < top / bottom < (1.8 if name == "tan" else 0.9))
    angle = math.degrees({"sin": math.asin, "cos": math.acos, "tan": math.atan}[name](top / bottom))
    labels = dict(zip(_RATIOS[name], (top, bottom), strict=True))
    figure = right_triangle(d, cosine(angle), sine(angle)).lengths(labels).angles({"ABC": "x"}).done()
    places, quotient = d.by_difficulty(0, 0, 1), frac(dec(top), dec(bottom))
    steps = [
        chain(rf"\{name} x", _definition(name), quotient),
        about("x", rf"\arc{name}\left({quotient}\right)", value=angle, places=places),
    ]
    mistakes = {
        "other_angle": 90 - angle,
        "no_inverse": top / bottom,
        "trig.other_ratio": None if name == "tan" else math.degrees(math.atan(top / bottom)),
    }
    return d.worked(
        angle, *steps, ask="angles.find", hint="trig.ratios", unit="°", places=places, figure=figure, mistakes=mistakes
    )


@skill("trigonometry", (10, 10, 11), starts={"france": 11, "japan": 11}, leads_to="unit_circle")
def exact_trig_values(d: Draw) -> Worked:
    name = d.pick(*_RATIOS)
    angle = d.pick(*d.by_difficulty((0, 30, 45, 60, 90), (30, 45, 60), (120, 135, 150)))
    need((name, angle) != ("tan", 90))
    value, other = _exact(name, angle), _exact(_OTHER[name], angle)
    if d.difficulty != 2:
        d.let(formula=ratio_of(name, angle))
        mistakes: Mistakes = {
            "trig.other_ratio": other,
            "wrong_sign": _opposite(value),
            "proportional": Fraction(angle, 90) if angle % 45 else None,
        }
        return d.worked(value, d.say("hint"), chain(ratio_of(name, angle), value), kind="reduced", mistakes=mistakes)
    known = 6 * d.whole(1, 5)
    wanted, given = _RATIOS[name]
    figure = (
        right_triangle(d, cosine(angle), sine(angle)).lengths({given: known, wanted: "x"}).angles({"ABC": angle}).done()
    )
    answer, wrong = (simple_root(round((known * _FUNCTIONS[each](angle)) ** 2)) for each in (name, _OTHER[name]))
    working = chain("x", times(known, ratio_of(name, angle)), times(known, value), answer)
    mistakes = {"trig.other_ratio": wrong, "ratio_only": value}
    return d.worked(answer, working, ask="ask_side", kind="equivalent", unit="cm", figure=figure, mistakes=mistakes)


def _scalene(d: Draw, corner: complex, base: Real) -> Sketch:
    return Sketch({"A": 0j, "B": float(base), "C": corner}, turn=d.signed(15)).join("ABCA")


@skill("trigonometry", 11, starts={"france": 12}, figure=True)
def sine_rule(d: Draw) -> Worked:
    a, b, side = d.whole(48, 85), d.whole(30, 65), d.whole(5, 14)
    need(a > b + 8 and a + b < 140)
    rule = d.say("use", rule=frac("a", r"\sin A") + " = " + frac("b", r"\sin B"))
    if d.difficulty == 3:
        shorter = d.whole(4, 12)
        need(0.55 < shorter / side < 0.9)
        angle = math.degrees(math.asin(shorter * sine(a) / side))
        sketch = _scalene(d, apex(1, a, angle), 1).lengths({"BC": side, "AC": shorter}).angles({"BAC": a, "ABC": "x"})
        steps = [
            rule,
            chain(r"\sin x", frac(times(shorter, ratio_of("sin", a)), side)),
            d.say("acute"),
            about("x", value=angle),
        ]
        mistakes = {
            "no_sines": a * shorter / side,
            "trig.not_right": math.degrees(math.asin(shorter / side)),
            "obtuse": 180 - angle,
        }
        return d.worked(angle, *steps, ask="angles.find", unit="°", places=1, figure=sketch.done(), mistakes=mistakes)
    known, facing = ("BC", a) if d.difficulty == 1 else ("AB", 180 - a - b)
    need(facing != b)
    sketch = _scalene(d, apex(1, a, b), 1).lengths({known: side, "AC": "x"}).angles({"BAC": a, "ABC": b})
    value = side * sine(b) / sine(facing)
    third = chain("C", f"180 - {a} - {b}", facing) if d.difficulty == 2 else ""
    working = about("x", frac(times(side, ratio_of("sin", b)), ratio_of("sin", facing)), value=value)
    mistakes = {
        "wrong_pairs": side * sine(facing) / sine(b),
        "no_sines": side * b / facing,
        "trig.not_right": side * sine(b),
    }
    return d.worked(
        value, third, rule, working, ask="triangles.find", unit="cm", places=1, figure=sketch.done(), mistakes=mistakes
    )


@skill("trigonometry", 11, starts={"france": 12}, figure=True)
def cosine_rule(d: Draw) -> Worked:
    b, c = d.whole(4, 11), d.whole(6, 13)
    need(0.55 < b / c < 1.3)
    rule = d.say("use", rule=r"a^{2} = b^{2} + c^{2} - 2bc\cos A")
    if d.difficulty == 3:
        a = d.whole(5, 15)
        value = Fraction(b * b + c * c - a * a, 2 * b * c)
        need(value and -0.5 < value < 0.8)
        angle = math.degrees(math.acos(value))
        sketch = _scalene(d, third_corner(c, b, a), c).lengths({"AB": c, "AC": b, "BC": a}).angles({"BAC": "x"})
        working = chain(r"\cos x", frac(f"{squared(b)} + {squared(c)} - {squared(a)}", times(2, b, c)), value)
        mistakes = {
            "wrong_sign": 180 - angle,
            "wrong_corner": math.degrees(math.acos((a * a + c * c - b * b) / (2 * a * c))),
        }
        return d.worked(
            angle,
            rule,
            working,
            about("x", value=angle),
            ask="angles.find",
            unit="°",
            places=1,
            figure=sketch.done(),
            mistakes=mistakes,
        )
    angle = d.by_difficulty(d.whole(38, 80), d.whole(100, 130), 0)
    sketch = _scalene(d, polar(b, angle), c).lengths({"AB": c, "AC": b, "BC": "x"}).angles({"BAC": angle})
    squares, product = b * b + c * c, 2 * b * c * cosine(angle)
    formula = f"{squared(b)} + {squared(c)} - {times(2, b, c, ratio_of('cos', angle))}"
    value = math.sqrt(squares - product)
    steps = [rule, about("x^{2}", formula, value=squares - product, places=2), about("x", value=value)]
    mistakes = {
        "forgot_root": squares - product,
        "wrong_sign": math.sqrt(squares + product),
        "trig.not_right": math.sqrt(squares),
    }
    return d.worked(value, *steps, ask="triangles.find", unit="cm", places=1, figure=sketch.done(), mistakes=mistakes)


@skill("trigonometry", 11, starts={"france": 12}, figure=True)
def area_from_sine(d: Draw) -> Worked:
    b, c, angle = d.whole(4, 11), d.whole(6, 13), d.by_difficulty(d.whole(35, 80), d.whole(100, 135), d.pick(30, 150))
    need(0.55 < b / c < 1.3)
    sketch = _scalene(d, polar(b, angle), c).shade("ABC").angles({"BAC": angle})
    half = frac(1, 2)
    if d.difficulty == 3:
        area = Fraction(b * c, 4)
        d.let(area=dec(area))
        steps = [
            chain(times(half, c, "x", ratio_of("sin", angle)), dec(area)),
            chain("x", frac(times(4, dec(area)), c), b),
        ]
        mistakes: Mistakes = {"forgot_half": Fraction(b, 2), "no_sine": Fraction(b, 4)}
        return d.worked(
            b, *steps, ask="ask_side", unit="cm", figure=sketch.lengths({"AB": c, "AC": "x"}).done(), mistakes=mistakes
        )
    value = b * c * sine(angle) / 2
    mistakes = {"forgot_half": 2 * value, "no_sine": b * c / 2, "trig.other_ratio": abs(b * c * cosine(angle) / 2)}
    working = about(times(half, b, c, ratio_of("sin", angle)), value=value)
    return d.worked(
        value,
        d.say("hint"),
        working,
        unit="cm²",
        places=1,
        figure=sketch.lengths({"AB": c, "AC": b}).done(),
        mistakes=mistakes,
    )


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
    formula, value = rf"\{name}\left({_in_radians(degrees)}\right)", _exact(name, degrees)
    d.let(formula=formula, near=_in_radians(near), acute=_in_radians(acute))
    mistakes = {"quadrant": _opposite(value), "swapped": _exact(_OTHER[name], degrees)}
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
    value, roots = _exact(name, first), sorted((first, second))
    formula = rf"\{name} x = {value}"
    if d.difficulty == 3:
        doubled = simple_root(round(4 * _FUNCTIONS[name](first) ** 2))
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
    wave = graph_of(lambda x: size * _FUNCTIONS[name](speed * x) + lift, 0, 360, Fraction(15, 2))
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
