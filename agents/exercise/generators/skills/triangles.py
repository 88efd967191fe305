"""Pythagoras, and similar and congruent triangles."""

import math
from collections.abc import Sequence
from fractions import Fraction

from agents.exercise.figures.plane import polar
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Real,
    Sketch,
    apex,
    solid,
)
from agents.exercise.generators.writing import (
    Number,
    about,
    chain,
    dec,
    frac,
    minus_if,
    num,
    power,
    rounded,
    sqrt,
    times,
    total,
)

TRIPLES = [
    (3, 4, 5),
    (6, 8, 10),
    (9, 12, 15),
    (12, 16, 20),
    (5, 12, 13),
    (8, 15, 17),
    (15, 20, 25),
    (20, 21, 29),
    (10, 24, 26),
    (18, 24, 30),
]


def right_triangle(d: Draw, across: Real, up: Real) -> Sketch:
    """ABC, with its right angle at A, and AB as `across`."""
    points = {"A": 0j, "B": float(across) * d.pick(1, -1), "C": float(up) * 1j}
    return Sketch(points, turn=d.pick(0, 0, 180, d.signed(30, 10))).join("ABCA").right("BAC")


def third_corner(base: Real, left: Real, right: Real) -> complex:
    """The corner above a base from 0, given its distances from the two ends."""
    need(max(base, left, right) < (base + left + right) / 2)
    return polar(float(left), math.degrees(math.acos((base**2 + left**2 - right**2) / (2 * base * left))))


def squared(value: Number) -> str:
    return power(dec(value), 2)


@skill("shapes", 9, until=11, starts={"japan": 10}, figure=True, leads_to="pythagoras_in_space")
def pythagoras(d: Draw) -> Worked:
    scale = Fraction(1, d.pick(1, 1, 2) if d.difficulty == 2 else 1)
    a, b, c = (side * scale for side in d.pick(*TRIPLES))
    finds_hypotenuse = d.by_difficulty(True, False, d.pick(True, False))
    if d.difficulty == 3:
        a, b, c = d.tenths(3, 9), d.tenths(4, 10), d.tenths(7, 14)
        need(1.2 * a < c < 2.4 * a)
    other, sign = (b, 1) if finds_hypotenuse else (c, -1)
    square = other**2 + sign * a**2
    value, places = math.sqrt(square), 1 if d.difficulty == 3 else None
    labels: dict[str, Real | str] = {"AC": a, "AB": b, "BC": "x"} if finds_hypotenuse else {"AC": a, "AB": "x", "BC": c}
    figure = right_triangle(d, b if finds_hypotenuse else value, a).lengths(labels).done()
    answer = value if places else c if finds_hypotenuse else b
    steps = [
        d.say("theorem"),
        chain("x^{2}", total(squared(other), minus_if(sign) + squared(a)), dec(square)),
        about("x", sqrt(dec(square)), value=value) if places else chain("x", sqrt(dec(square)), dec(rounded(value, 2))),
    ]
    mistakes: Mistakes = {
        "forgot_root": square,
        "no_squares": other + sign * a,
        "wrong_operation": rounded(math.sqrt(abs(other**2 - sign * a**2)), 1),
    }
    return d.worked(answer, *steps, ask="triangles.find", unit="cm", places=places, figure=figure, mistakes=mistakes)


@skill("shapes", 9, until=11, starts={"japan": 10}, figure=True)
def pythagoras_converse(d: Draw) -> Worked:
    scale = d.by_difficulty(Fraction(1), Fraction(1, 2), Fraction(d.pick(3, 4, 7), 10))
    a, b, c = (side * scale for side in d.pick(*TRIPLES))
    is_right = d.pick(True, False)
    if not is_right:
        c += d.pick(1, -1) * (1 if d.difficulty == 1 else Fraction(1, 10))
    need(c > b)
    sketch = Sketch({"B": 0j, "C": float(c), "A": third_corner(c, a, b)}, turn=d.signed(25)).join("ABCA")
    steps = [
        chain("BC^{2}", squared(c), dec(c * c)),
        chain("AB^{2} + AC^{2}", f"{squared(a)} + {squared(b)}", dec(a * a + b * b)),
        d.say("equal" if is_right else "unequal"),
    ]
    wrong = {"longest": "no"} if is_right else {"by_eye": "yes"}
    return d.choice(
        "yes" if is_right else "no", wrong, *steps, figure=sketch.lengths({"AB": a, "AC": b, "BC": c}).done()
    )


@skill("shapes", (10, 10, 11), figure=True)
def pythagoras_in_space(d: Draw) -> Worked:
    length, width, height = d.whole(6, 12), d.whole(4, 9), d.whole(3, 9)
    figure = solid("cuboid", length=length, width=width, height=height).model_copy(update={"diagonal": True})
    floor = length**2 + width**2
    first = chain("AC^{2}", f"{squared(length)} + {squared(width)}", floor)
    if d.difficulty == 3:
        angle = math.degrees(math.atan(height / math.sqrt(floor)))
        steps = [first, chain(r"\tan x", frac("CG", "AC"), frac(height, sqrt(floor))), about("x", value=angle)]
        mistakes: Mistakes = {"edge": math.degrees(math.atan(height / length)), "trig_angles.other_angle": 90 - angle}
        return d.worked(angle, *steps, ask="ask_angle", unit="°", places=1, figure=figure, mistakes=mistakes)
    name, square = ("AC", floor) if d.difficulty == 1 else ("AG", floor + height**2)
    d.let(name=name)
    second = chain("AG^{2}", "AC^{2} + CG^{2}", f"{floor} + {squared(height)}", square) if name == "AG" else ""
    mistakes = {
        "forgot_root": square,
        "pythagoras.no_squares": length + width + (height if name == "AG" else 0),
        "other_diagonal": math.sqrt(floor if name == "AG" else floor + height**2),
    }
    last = about(name, sqrt(square), value=math.sqrt(square))
    return d.worked(math.sqrt(square), first, second, last, unit="cm", places=1, figure=figure, mistakes=mistakes)


def _cut_triangle(b: complex, c: complex, along_b: Real, along_c: Real, turn: float) -> Sketch:
    """ABC, with M on the line AB and N on the line AC. A negative share puts them beyond A."""
    points = {"A": 0j, "B": b, "C": c, "M": b * float(along_b), "N": c * float(along_c)}
    return Sketch(points, turn=turn).join("ABCA MN" if along_b > 0 else "MBCNM")


@skill("shapes", (9, 9, 10), until=11, starts={"china": 10, "japan": 10}, figure=True, leads_to="intercept_converse")
def intercept_theorem(d: Draw) -> Worked:
    share = d.pick(*(Fraction(*each) for each in ((1, 2), (2, 5), (3, 5), (2, 3), (3, 4), (5, 8), (4, 7))))
    side, base = (Fraction(share.denominator * d.whole(2, 8), 2) for _ in range(2))
    need(4 <= side <= 16 and side * 0.5 < base < side * 0.95)
    near, small = share * side, share * base
    corner = third_corner(side, float(side) * d.pick(0.9, 1.05), base)
    along = -share if d.difficulty == 3 else share
    sketch = _cut_triangle(float(side), corner, along, along, d.pick(0, -15))
    sketch.parallel("MN BC")
    finds_large = d.difficulty > 1
    sketch.lengths({"AM": near, "MN": small, "BC": "x"} if finds_large else {"AM": near, "MN": "x", "BC": base})
    if d.difficulty == 1:
        sketch.measure("AB", side)
    else:
        sketch.lengths({"MB": side - near} if d.difficulty == 2 else {"AB": side})
    known, top, bottom = (small, side, near) if finds_large else (base, near, side)
    steps = [
        d.say("theorem"),
        chain("AB", f"{dec(near)} + {dec(side - near)}", dec(side)) if d.difficulty == 2 else "",
        chain("x", frac(times(dec(known), dec(top)), dec(bottom)), dec(known * top / bottom)),
    ]
    mistakes = {
        "triangles.inverted": rounded(known * bottom / top, 2),
        "triangles.additive": known + top - bottom,
        "part_of_side": rounded(small * (side - near) / near, 2) if d.difficulty == 2 else None,
    }
    return d.worked(known * top / bottom, *steps, unit="cm", figure=sketch.done(), mistakes=mistakes)


@skill("shapes", (9, 10, 10), until=11, starts={"china": 10, "japan": 10}, figure=True)
def intercept_converse(d: Draw) -> Worked:
    share = Fraction(*d.pick((1, 2), (2, 5), (3, 5), (2, 3), (3, 4)))
    first, second = (Fraction(share.denominator * d.whole(2, 8), d.by_difficulty(1, 2, 2)) for _ in range(2))
    need(5 <= first <= 20 and first != second and 0.7 < second / first < 1.3)
    is_parallel = d.pick(True, False)
    near = share * second + (0 if is_parallel else d.pick(1, -1) * Fraction(d.by_difficulty(5, 2, 2), 10))
    sign = -1 if d.difficulty == 3 else 1
    sketch = _cut_triangle(float(first), polar(float(second), d.whole(40, 55)), sign * share, sign * near / second, -10)
    sketch.lengths({"AM": share * first, "AN": near})
    if d.difficulty == 3:
        sketch.lengths({"AB": first, "AC": second})
    else:
        sketch.measure("AB", first).measure("AC", second)
    steps = [
        chain(frac("AM", "AB"), frac(dec(share * first), dec(first)), share),
        chain(frac("AN", "AC"), frac(dec(near), dec(second)), near / second),
        d.say("equal" if is_parallel else "unequal"),
    ]
    wrong = {"differences": "no"} if is_parallel else {"pythagoras_converse.by_eye": "yes"}
    return d.choice("yes" if is_parallel else "no", wrong, *steps, figure=sketch.done())


def _two_triangles(first: Sequence[complex], scale: Real, turn: float) -> Sketch:
    """ABC, and DEF on its right."""
    second = [corner * polar(float(scale), turn) for corner in first]
    shift = max(z.real for z in first) - min(z.real for z in second) + 0.45 * abs(first[1])
    shift_up = (sum(first) - sum(second)).imag / 3
    corners = [*first, *(corner + complex(shift, shift_up) for corner in second)]
    return Sketch(dict(zip("ABCDEF", corners, strict=True))).join("ABCA DEFD")


@skill(
    "shapes",
    (9, 10, 10),
    until=11,
    starts={"france": 10, "china": 10, "japan": 10},
    figure=True,
    leads_to="similar_areas",
)
def similar_triangles(d: Draw) -> Worked:
    scale = d.by_difficulty(Fraction(2), Fraction(d.pick(5, 6, 7), 4), Fraction(d.pick(3, 4), 5))
    base, left, right = d.whole(4, 12), d.whole(4, 12), d.whole(4, 12)
    need(base != left and 0.75 < left / base < 1.35 and 0.75 < right / base < 1.3)
    sketch = _two_triangles([0, base, third_corner(base, left, right)], scale, d.by_difficulty(0, 0, 180))
    sketch.lengths({"AB": base, "AC": left, "DE": base * scale, "DF": "x"})
    steps = [
        d.say("factor", working=chain(frac(dec(base * scale), base), dec(scale))),
        chain("x", times(left, dec(scale)), dec(left * scale)),
    ]
    mistakes = {"triangles.additive": left + base * scale - base, "triangles.inverted": rounded(left / scale, 2)}
    return d.worked(left * scale, *steps, unit="cm", figure=sketch.done(), mistakes=mistakes)


@skill("shapes", (10, 10, 11))
def similar_areas(d: Draw) -> Worked:
    small, large = d.pick((1, 2), (1, 3), (2, 3), (2, 5), (3, 4), (1, 4))
    dimension, k, size = d.by_difficulty(2, 3, 2), d.whole(2, 6), d.whole(3, 12)
    scale, before = Fraction(large, small), size * small**dimension
    after = size * large**dimension
    d.let(small=small * k, large=large * k, before=before, after=after)
    if d.difficulty == 3:
        steps = [d.say("hint"), chain("k", sqrt(frac(after, before)), scale), chain(times(small * k, scale), large * k)]
        mistakes = {"same_factor": small * k * scale**2, "triangles.inverted": rounded(small * k / scale, 2)}
        return d.worked(large * k, *steps, ask="ask_length", unit="cm", mistakes=mistakes)
    factor = power(rf"\left({num(scale)}\right)" if small > 1 else large, dimension)
    steps = [d.say("hint"), chain("k", frac(large * k, small * k), scale), chain(times(before, factor), after)]
    mistakes = {"same_factor": before * scale, "other_power": before * scale ** (5 - dimension)}
    ask, unit = ("ask_area", "cm²") if dimension == 2 else ("ask_volume", "cm³")
    return d.worked(after, *steps, ask=ask, unit=unit, mistakes=mistakes)


@skill("shapes", 9, until=11, figure=True)
def congruent_triangles(d: Draw) -> Worked:
    a, b, base = d.whole(50, 80), d.whole(40, 65), d.whole(4, 9)
    c = 180 - a - b
    need(len({a, b, c}) == 3 and c > 42)
    corner = apex(base, a, b)
    sketch = _two_triangles([0, base, corner], 1, d.pick(180, 120, -120)).equal("AB DE")
    if d.difficulty == 3:
        sketch.equal("AC DF", 2).angles({"BAC": a, "EDF": a, "ABC": b, "DFE": "x"})
    else:
        sketch.equal("AC DF", 2).equal("BC EF", 3).angles({"BAC": a, "ABC": b, d.by_difficulty("DEF", "DFE", ""): "x"})
    value = b if d.difficulty == 1 else c
    steps = [
        d.say("sas" if d.difficulty == 3 else "sss"),
        chain("x", b) if d.difficulty == 1 else chain("x", f"180 - {a} - {b}", c),
    ]
    mistakes = {"wrong_corner": a, "by_position": b + c - value}
    return d.worked(value, *steps, ask="angles.find", unit="°", figure=sketch.done(), mistakes=mistakes)
