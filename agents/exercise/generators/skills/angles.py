"""Angles in lines, polygons and circles."""

import itertools
from dataclasses import replace
from fractions import Fraction

from agents.exercise.figures.plane import polar
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Sketch,
    apex,
    cosine,
    sine,
)
from agents.exercise.generators.writing import (
    Number,
    chain,
    dec,
    frac,
    rounded,
    times,
)


def _angle(d: Draw, value: Number, sketch: Sketch, rule: str, working: str, mistakes: Mistakes) -> Worked:
    steps = [d.say(rule), chain("x", *filter(None, [working]), dec(value))]
    return d.worked(value, *steps, ask="angles.find", hint=rule, unit="°", figure=sketch.done(), mistakes=mistakes)


def _rays(*openings: int) -> Sketch:
    """Rays OA, OB and so on, with the given angles between them."""
    ends = {name: polar(1, turn) for name, turn in zip("ABCD", itertools.accumulate(openings, initial=0), strict=False)}
    return Sketch({"O": 0j} | ends, named=False).join(" ".join(f"O{name}" for name in ends))


@skill("shapes", (7, 7, 8), figure=True, leads_to="parallel_lines")
def angles_at_a_point(d: Draw) -> Worked:
    a, b = d.whole(35, 145), d.whole(35, 145)
    if d.difficulty == 1:
        need(abs(a - 90) > 8)
        sketch = _rays(a, 180 - a).angles({"AOB": a, "BOC": "x"})
        return _angle(d, 180 - a, sketch, "line", f"180 - {a}", {"angles.used_360": 360 - a, "angles.copied": a})
    if d.difficulty == 2:
        need(195 < a + b < 290)
        sketch = _rays(a, b).angles({"AOB": a, "BOC": b, "COA": "x"})
        mistakes: Mistakes = {"angles.used_180": a + b - 180, "angles.sum_only": a + b, "angles.one_missed": 360 - a}
        return _angle(d, 360 - a - b, sketch, "point", f"360 - {a} - {b}", mistakes)
    x, k = d.whole(25, 48), d.pick(2, 3)
    rest = 180 - (k + 1) * x
    need(rest >= 30)
    sketch = _rays(x, rest, k * x).angles({"AOB": "x", "BOC": rest, "COD": f"{k}x"})
    mistakes = {
        "not_shared": 180 - rest,
        "miscounted": rounded(Fraction(180 - rest, k), 1),
        "angles.used_360": rounded(Fraction(360 - rest, k + 1), 1),
    }
    return _angle(d, x, sketch, "line", frac(f"180 - {rest}", f"{k} + 1"), mistakes)


@skill("shapes", (7, 8, 8), figure=True, leads_to="polygon_angles")
def triangle_angles(d: Draw) -> Worked:
    a, b = d.whole(32, 85), d.whole(32, 75)
    need(a + b < 145)
    if d.difficulty == 2:
        top = 180 - 2 * b
        need(b != 60)
        sketch = Sketch({"A": 0, "B": 1, "C": apex(1, b, b)}, turn=d.signed(20)).join("ABCA").equal("AC BC")
        if d.pick(True, False):
            mistakes: Mistakes = {"wrong_pair": Fraction(180 - b, 2), "angles.one_missed": 180 - b, "angles.copied": b}
            return _angle(d, top, sketch.angles({"BAC": b, "ACB": "x"}), "isosceles", f"180 - {times(2, b)}", mistakes)
        mistakes = {"forgot_half": 2 * b, "wrong_pair": 180 - 2 * top, "angles.copied": top}
        return _angle(d, b, sketch.angles({"ACB": top, "BAC": "x"}), "isosceles", frac(f"180 - {top}", 2), mistakes)
    corners = {"A": 0, "B": 1, "C": apex(1, a, b)}
    if d.difficulty == 1:
        sketch = Sketch(corners, turn=d.signed(20)).join("ABCA").angles({"BAC": a, "ABC": b, "ACB": "x"})
        mistakes = {"angles.used_360": 360 - a - b, "angles.sum_only": a + b, "angles.one_missed": 180 - a}
        return _angle(d, 180 - a - b, sketch, "sum", f"180 - {a} - {b}", mistakes)
    c = 180 - a - b
    sketch = Sketch(corners | {"D": 1.45}).join("AD BCA").angles({"BAC": a, "ACB": c, "CBD": "x"})
    return _angle(d, a + c, sketch, "exterior", f"{a} + {c}", {"interior": b, "angles.used_360": 360 - a - c})


@skill("shapes", (8, 8, 9), starts={"japan": 9}, figure=True)
def parallel_lines(d: Draw) -> Worked:
    a = d.pick(d.whole(42, 78), d.whole(102, 138))
    if d.difficulty == 3:
        a, b = d.whole(30, 60), d.whole(30, 60)
        upper, lower = polar(0.6 / sine(a), 180 - a), polar(0.6 / sine(b), 180 + b)
        points = {"A": upper, "B": complex(0.7, upper.imag), "C": lower, "D": complex(0.7, lower.imag), "E": 0j}
        sketch = Sketch(points).join("AB CD", "line").join("AEC").parallel("AB CD").dots("BD")
        mistakes = {"supplement": 180 - a - b, "angles.used_360": 360 - a - b, "angles.copied": a}
        return _angle(d, a + b, sketch.angles({"BAE": a, "DCE": b, "AEC": "x"}), "zigzag", f"{a} + {b}", mistakes)
    step = polar(0.9 / sine(a), a)
    top, ends = step / 2, {"A": -1.3 + 0.45j, "B": 1.3 + 0.45j, "C": -1.3 - 0.45j, "D": 1.3 - 0.45j}
    sketch = Sketch(ends | {"E": top, "F": -top, "G": 2.2 * top, "H": -2.2 * top}).join("AB CD GH").parallel("AB CD")
    rule, name = d.pick(("alternate", "AEF"), ("corresponding", "GEB")) if d.difficulty == 1 else ("allied", "BEF")
    sketch.angles({"DFE": a, name: "x"})
    if d.difficulty == 1:
        return _angle(d, a, sketch, rule, "", {"supplement": 180 - a, "right_angle": abs(90 - a)})
    return _angle(d, 180 - a, sketch, rule, f"180 - {a}", {"angles.copied": a, "angles.used_360": 360 - a})


@skill("shapes", (8, 9, 9), leads_to="circle_theorems")
def polygon_angles(d: Draw) -> Worked:
    if d.difficulty == 1:
        a, b, c = d.whole(60, 110), d.whole(60, 100), d.whole(80, 130)
        x, third = 360 - a - b - c, 1 + polar(0.6, 180 - b)
        need(55 < x < 140 and sine(a) * third.real > cosine(a) * third.imag + 0.3)
        fourth = third + polar((sine(a) * third.real - cosine(a) * third.imag) / sine(x), 360 - b - c)
        need(fourth.imag > 0.3)
        sketch = Sketch({"A": 0, "B": 1, "C": third, "D": fourth}).join("ABCDA")
        sketch.angles({"DAB": a, "ABC": b, "BCD": c, "CDA": "x"})
        mistakes = {"angles.sum_only": a + b + c, "angles.one_missed": 360 - a - b, "opposite_equal": b}
        return _angle(d, x, sketch, "quadrilateral", f"360 - {a} - {b} - {c}", mistakes)
    sides = d.pick(5, 6, 8, 9, 10, 12, 15, 18, 20, 24, 30, 36, 40, 45)
    outside = 360 // sides
    d.let(sides=sides, inside=180 - outside)
    if d.difficulty == 2:
        steps = [d.say("hint"), chain(frac(360, sides), outside), chain(f"180 - {outside}", 180 - outside)]
        mistakes = {"exterior": outside, "all_angles": 180 * (sides - 2)}
        return d.worked(180 - outside, *steps, ask="ask_angle", unit="°", mistakes=mistakes)
    steps = [d.say("hint"), chain(f"180 - {180 - outside}", outside), chain(frac(360, outside), sides)]
    return d.worked(sides, *steps, ask="ask_sides", mistakes={"exterior": outside, "angles.used_180": 180 // outside})


def _on_circle(d: Draw, **bearings: float) -> Sketch:
    points = {name: polar(1, turn) for name, turn in bearings.items()}
    return Sketch({"O": 0j} | points, turn=d.signed(25)).circle("OA")


@skill("shapes", 7, until=10, figure=True)
def circle_parts(d: Draw) -> Worked:
    options = d.by_difficulty(
        ("radius", "diameter", "chord"), ("chord", "tangent", "arc"), ("sector", "segment", "arc")
    )
    part, turn = d.pick(*options), d.whole(75, 125)
    points = {"O": 0j, "A": 1, "B": {"diameter": -1, "tangent": 1 + 1j}.get(part, polar(1, turn))}
    sketch = Sketch(points, turn=d.whole(0, 359)).circle("OA").dots("AB")
    if part == "sector":
        sketch.join("AOB").circle("OAB", shaded=True)
    elif part != "arc":
        sketch.join("OA" if part == "radius" else "AB", "line" if part == "tangent" else "solid")
    d.let(options=d.say("comma").join(map(d.say, options)), name="OA" if part == "radius" else "AB")
    ask = f"ask_{part}" if part in ("tangent", "arc", "sector", "segment") else "ask_line"
    wrong = {f"about_{other}": other for other in options if other != part}
    return d.choice(part, wrong, d.say(f"about_{part}"), ask=ask, figure=sketch.done())


@skill("shapes", (10, 10, 11), figure=True, leads_to="circle_tangents")
def circle_theorems(d: Draw) -> Worked:
    worked = _circle_theorem(d)
    return replace(worked, text=d.sentences(d.say("given"), worked.text))


def _circle_theorem(d: Draw) -> Worked:
    a, top = d.whole(32, d.by_difficulty(68, 56, 68)), d.whole(70, 110)
    if d.difficulty == 1:
        sketch = _on_circle(d, A=270 - a, B=270 + a, C=top).join("ACBOA")
        if d.pick(True, False):
            mistakes: Mistakes = {"wrong_way": 4 * a, "angles.copied": 2 * a, "parallel_lines.supplement": 180 - 2 * a}
            return _angle(d, a, sketch.angles({"AOB": 2 * a, "ACB": "x"}), "centre", frac(2 * a, 2), mistakes)
        mistakes = {"wrong_way": Fraction(a, 2), "angles.copied": a, "parallel_lines.supplement": 180 - a}
        return _angle(d, 2 * a, sketch.angles({"ACB": a, "AOB": "x"}), "centre", times(2, a), mistakes)
    if d.difficulty == 2 and d.pick(True, False):
        sketch = _on_circle(d, A=180, B=0, C=2 * a).join("ABCA").angles({"BAC": a, "ABC": "x"})
        return _angle(
            d, 90 - a, sketch, "semicircle", f"180 - 90 - {a}", {"angles.copied": a, "angles.one_missed": 180 - a}
        )
    if d.difficulty == 2:
        sketch = _on_circle(d, A=270 - a, B=270 + a, C=68 - a, D=115 + a).join("ACBDA").angles({"ACB": a, "ADB": "x"})
        return _angle(d, a, sketch, "same_arc", "", {"not_at_centre": 2 * a, "parallel_lines.supplement": 180 - a})
    a += 30
    need(abs(a - 90) > 4)
    sketch = _on_circle(d, A=top + 100, B=-a, C=d.signed(15), D=a).join("ABCDA").angles({"BAD": a, "BCD": "x"})
    return _angle(
        d,
        180 - a,
        sketch,
        "cyclic",
        f"180 - {a}",
        {"angles.copied": a, "angles.used_360": 360 - a, "not_at_centre": 2 * a},
    )


@skill("shapes", (10, 10, 11), starts={"japan": 11}, figure=True)
def circle_tangents(d: Draw) -> Worked:
    a = d.whole(48, 66)
    points = {"O": 0j, "A": polar(1, a), "P": 1 / cosine(a)}
    if d.difficulty == 1:
        sketch = Sketch(points).circle("OA").join("OAPO").angles({"AOP": a, "APO": "x"})
        worked = _angle(
            d, 90 - a, sketch, "radius", f"180 - 90 - {a}", {"angles.one_missed": 180 - a, "angles.copied": a}
        )
    elif d.difficulty == 2:
        sketch = (
            Sketch(points | {"B": polar(1, -a)}).circle("OA").join("OAPBO").angles({"APB": 180 - 2 * a, "AOB": "x"})
        )
        mistakes = {
            "circle_theorems.not_at_centre": 360 - 4 * a,
            "angles.one_missed": 90 + 2 * a,
            "angles.copied": 180 - 2 * a,
        }
        worked = _angle(d, 2 * a, sketch, "two", f"360 - 90 - 90 - {180 - 2 * a}", mistakes)
    else:
        points = {
            "O": 0j,
            "A": -1j,
            "P": 1.5 - 1j,
            "q": -1.2 - 1j,
            "B": polar(1, 2 * a - 90),
            "C": polar(1, d.whole(150, 170)),
        }
        sketch = Sketch(points).circle("OA").join("qP ABCA").angles({"PAB": a, "ACB": "x"})
        worked = _angle(
            d,
            a,
            sketch,
            "alternate",
            "",
            {"parallel_lines.right_angle": 90 - a, "circle_theorems.not_at_centre": 2 * a},
        )
    return replace(worked, text=d.sentences(d.say("given_two" if d.difficulty == 2 else "given"), worked.text))


@skill("shapes", (9, 9, 10), starts={"france": 12}, figure=True)
def bearings(d: Draw) -> Worked:
    a = d.by_difficulty(d.whole(200, 325), d.whole(40, 140), d.whole(40, 140))
    far = polar(1, 90 - a)
    sketch = (
        Sketch({"A": 0, "B": far, "n": 0.7j}).join("AB").join("An", "north").lengths({"An": d.say("north")}).dots("AB")
    )
    if d.difficulty == 1:
        value, working = a, f"360 - {360 - a}"
        sketch.angles({"nAB": 360 - a})
        mistakes = {"anticlockwise": 360 - a, "reversed": a - 180}
    elif d.difficulty == 2:
        value, working = a + 180, f"{a} + 180"
        sketch.angles({"nAB": a})
        mistakes = {"reversed": a, "anticlockwise": 180 - a, "angles.used_360": 360 - a}
    else:
        b = d.whole(60, 130)
        value, working = a + 180 - b, f"{a} + 180 - {b}"
        need(abs(value - 180) > 12 and value > 60)
        sketch = (
            Sketch({"A": 0, "B": far, "C": far + polar(0.9, 90 - value), "n": 0.7j}).join("ABC").join("An", "north")
        )
        sketch.lengths({"An": d.say("north")}).angles({"nAB": a, "ABC": b})
        mistakes = {"added_turn": a + b, "reversed": (value + 180) % 360}
    start, end = d.by_difficulty(("A", "B"), ("B", "A"), ("B", "C"))
    d.let(start=start, end=end)
    steps = [d.say("hint" if d.difficulty == 1 else "back"), chain(working, value)]
    worked = d.worked(value, *steps, unit="°", figure=sketch.done(), mistakes=mistakes)
    return replace(worked, text=d.sentences(worked.text, d.say("right_turn") if d.difficulty == 3 else ""))
