"""Trigonometry in triangles."""

import math
from collections.abc import Callable
from fractions import Fraction

from agents.exercise.figures.plane import polar
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Real,
    Sketch,
    apex,
    cosine,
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
    simple_root,
    sqrt,
    times,
)

_RATIOS = {"sin": ("AC", "BC"), "cos": ("AB", "BC"), "tan": ("AC", "AB")}
"""For the angle at B of `right_triangle`."""
FUNCTIONS: dict[str, Callable[[Real], float]] = {"sin": sine, "cos": cosine, "tan": tangent}
MISTAKEN_FOR = {"sin": "cos", "cos": "sin", "tan": "sin"}
_SINES = {0: "0", 30: frac(1, 2), 45: frac(sqrt(2), 2), 60: frac(sqrt(3), 2), 90: "1"}
_TANGENTS = {0: "0", 30: frac(sqrt(3), 3), 45: "1", 60: sqrt(3)}


def ratio_of(name: str, degrees: Number) -> str:
    return rf"\{name} {dec(degrees)}^\circ"


def _definition(name: str) -> str:
    return frac(*_RATIOS[name])


def negated(value: str) -> str:
    return value if value == "0" else value[1:] if value[0] == "-" else f"-{value}"


def exact_ratio(name: str, degrees: int) -> str:
    """For a multiple of 30 or 45 degrees."""
    acute = min(degrees % 180, -degrees % 180)
    size = _TANGENTS[acute] if name == "tan" else _SINES[acute if name == "sin" else 90 - acute]
    return negated(size) if FUNCTIONS[name](degrees) < 0 else size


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
    other = Fraction(*(sides[side] for side in _RATIOS[MISTAKEN_FOR[name]]))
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

    value, ratio = result(FUNCTIONS[name](angle)), ratio_of(name, angle)
    working = frac(dec(known), ratio) if divides else times(dec(known), ratio)
    mistakes = {
        "trig.other_ratio": result(FUNCTIONS[MISTAKEN_FOR[name]](angle)),
        "trig.rearranged": result(1 / FUNCTIONS[name](angle)),
        "trig.radians": result(FUNCTIONS[name](math.degrees(angle))),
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
    mistakes: Mistakes = {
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
    value, other = exact_ratio(name, angle), exact_ratio(MISTAKEN_FOR[name], angle)
    if d.difficulty != 2:
        d.let(formula=ratio_of(name, angle))
        mistakes: Mistakes = {
            "trig.other_ratio": other,
            "wrong_sign": negated(value),
            "proportional": Fraction(angle, 90) if angle % 45 else None,
        }
        return d.worked(value, d.say("hint"), chain(ratio_of(name, angle), value), kind="reduced", mistakes=mistakes)
    known = 6 * d.whole(1, 5)
    wanted, given = _RATIOS[name]
    figure = (
        right_triangle(d, cosine(angle), sine(angle)).lengths({given: known, wanted: "x"}).angles({"ABC": angle}).done()
    )
    answer, wrong = (simple_root(round((known * FUNCTIONS[each](angle)) ** 2)) for each in (name, MISTAKEN_FOR[name]))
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
        ratio = Fraction(b * b + c * c - a * a, 2 * b * c)
        need(ratio and -0.5 < ratio < 0.8)
        angle = math.degrees(math.acos(ratio))
        sketch = _scalene(d, third_corner(c, b, a), c).lengths({"AB": c, "AC": b, "BC": a}).angles({"BAC": "x"})
        working = chain(r"\cos x", frac(f"{squared(b)} + {squared(c)} - {squared(a)}", times(2, b, c)), ratio)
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
