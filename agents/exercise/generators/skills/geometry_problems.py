"""Problems in lengths and angles."""

import math
from fractions import Fraction

from agents.exercise.figures.plane import polar
from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.parts import part, problem
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Sketch,
    apex,
    cosine,
    sine,
)
from agents.exercise.generators.skills.triangles import squared
from agents.exercise.generators.writing import (
    about,
    chain,
    dec,
    fixed,
    frac,
    rounded,
    sqrt,
    times,
)


def in_tenths(*sides: int) -> list[Fraction]:
    return [Fraction(side, 10) for side in sides]


@skill("shapes", 9, until=11, starts={"japan": 10}, figure=True)
def ladder(d: Draw) -> LinkedParts:
    foot, height, length = in_tenths(
        *d.pick(
            (14, 48, 50),
            (15, 36, 39),
            (20, 48, 52),
            (25, 60, 65),
            (16, 63, 65),
            (21, 72, 75),
            (18, 80, 82),
            (12, 35, 37),
        )
    )
    window, slip = height + Fraction(d.whole(3, 9), 10), Fraction(d.whole(4, 12), 10)
    d.let(length=dec(length), foot=dec(foot), window=dec(window), slip=dec(slip))
    sketch = Sketch(
        {"A": 0j, "B": float(foot), "C": float(height) * 1j, "g": float(foot) + 1, "w": float(window) * 1j + 0.3j},
        unit="m",
    )
    figure = sketch.join("wAg BC").right("BAC").lengths({"AB": foot, "BC": length}).done()
    lower = math.sqrt(length**2 - (foot + slip) ** 2)
    new_height = sqrt(f"{squared(length)} - {squared(foot + slip)}")
    need(rounded(height - lower, 2))
    return problem(
        d,
        figure,
        part(
            d,
            1,
            height,
            chain("AC", sqrt(f"{squared(length)} - {squared(foot)}"), dec(height)),
            unit="m",
            mistakes={"pythagoras.no_squares": length - foot, "forgot_root": height**2},
        ),
        part(
            d,
            2,
            window - height,
            chain(f"{dec(window)} - {dec(height)}", dec(window - height)),
            unit="m",
            follows=f"{dec(window)} - a",
        ),
        part(
            d,
            3,
            height - lower,
            about(f"{dec(height)} - {new_height}", value=height - lower, places=2),
            unit="m",
            places=2,
            follows=f"a - {new_height}",
            mistakes={"same_slip": slip, "new_height": lower},
        ),
    )


@skill("trigonometry", 10, until=11, starts={"japan": 11}, figure=True)
def zip_wire(d: Draw) -> LinkedParts:
    ground, low, drop = 5 * d.whole(6, 10), d.whole(6, 8), d.whole(9, 15)
    d.let(ground=ground, low=low, high=low + drop)
    points = {"A": 0j, "B": ground, "C": complex(ground, low), "H": low * 1j, "D": (low + drop) * 1j}
    sketch = Sketch(points, unit="m").join("DABCD").join("HC", "dashed").right("DHC ABC HAB")
    figure = sketch.lengths({"AB": ground, "BC": low}).measure("AD", low + drop).done()
    angle, cable = math.degrees(math.atan(drop / ground)), math.hypot(ground, drop)
    return problem(
        d,
        figure,
        part(d, 1, drop, chain("DH", f"{low + drop} - {low}", drop), unit="m"),
        part(
            d,
            2,
            angle,
            about(rf"\arctan\left({frac(drop, ground)}\right)", value=angle),
            unit="°",
            places=1,
            follows=rf"\frac{{180}}{{\pi}} \times \arctan(a/{ground})",
            mistakes={
                "trig_angles.other_angle": 90 - angle,
                "whole_tower": math.degrees(math.atan((low + drop) / ground)),
            },
        ),
        part(
            d,
            3,
            cable,
            about("DC", sqrt(f"{squared(ground)} + {squared(drop)}"), value=cable),
            unit="m",
            places=1,
            follows=sqrt(f"{ground}^2 + a^2"),
            mistakes={"pythagoras.no_squares": ground + drop, "whole_tower": math.hypot(ground, low + drop)},
        ),
    )


@skill("shapes", 9, until=11, starts={"china": 10, "japan": 10}, figure=True)
def tree_shadow(d: Draw) -> LinkedParts:
    stick, shadow, scale = Fraction(d.pick(15, 16, 18, 20), 10), Fraction(d.pick(20, 24, 25, 30), 10), d.pick(3, 4)
    whole, tree, later = shadow * scale, stick * scale, shadow + Fraction(d.whole(4, 12), 10)
    d.let(later=dec(later))
    points = {"A": 0j, "M": float(shadow), "N": complex(shadow, stick), "B": float(whole), "C": complex(whole, tree)}
    sketch = Sketch(points, unit="m").join("ABC MN").join("AC", "dashed").right("BMN ABC")
    figure = sketch.lengths({"AM": shadow, "MB": whole - shadow, "MN": stick}).done()
    return problem(
        d,
        figure,
        part(d, 1, whole, chain("AB", f"{dec(shadow)} + {dec(whole - shadow)}", dec(whole)), unit="m"),
        part(
            d,
            2,
            tree,
            chain("BC", frac(times(dec(stick), dec(whole)), dec(shadow)), dec(tree)),
            unit="m",
            follows=f"{dec(stick)} a/{dec(shadow)}",
            mistakes={"intercept_theorem.part_of_side": tree - stick, "triangles.additive": stick + whole - shadow},
        ),
        part(
            d,
            3,
            later * scale,
            chain(frac(times(dec(later), dec(tree)), dec(stick)), dec(later * scale)),
            unit="m",
            follows=f"{dec(later)} b/{dec(stick)}",
            mistakes={"triangles.additive": whole + later - shadow},
        ),
    )


@skill("trigonometry", 11, starts={"france": 12}, figure=True)
def sailing_race(d: Draw) -> LinkedParts:
    first, second, angle, speed = d.whole(6, 12), d.whole(5, 10), d.whole(95, 130), d.pick(8, 10, 12, 15)
    d.let(speed=speed)
    sketch = (
        Sketch({"B": 0j, "A": first, "C": polar(second, angle)}, unit="km", turn=180 - d.whole(0, 25))
        .join("ABC")
        .join("AC", "dashed")
    )
    figure = sketch.lengths({"AB": first, "BC": second}).angles({"ABC": angle}).done()
    home = math.sqrt(first**2 + second**2 - 2 * first * second * cosine(angle))
    whole = first + second + rounded(home, 1)
    minutes = whole * 60 / speed
    need(rounded(minutes, 0) == rounded((first + second + home) * 60 / speed, 0))
    rule = f"{squared(first)} + {squared(second)} - " + times(2, first, second, rf"\cos {angle}^\circ")
    return problem(
        d,
        figure,
        part(
            d,
            1,
            home,
            about("AC", sqrt(rule), value=home),
            unit="km",
            places=1,
            mistakes={"trig.not_right": math.hypot(first, second), "forgot_root": home**2},
        ),
        part(
            d,
            2,
            whole,
            chain(f"{first} + {second} + {fixed(home, 1)}", dec(whole)),
            unit="km",
            places=1,
            follows=f"a + {first + second}",
        ),
        part(
            d,
            3,
            minutes,
            about(times(frac(dec(whole), speed), 60), value=minutes, places=0),
            unit="min",
            places=0,
            follows=f"60 b/{speed}",
        ),
    )


@skill("trigonometry", 11, starts={"france": 12}, figure=True)
def river_width(d: Draw) -> LinkedParts:
    base, a, b = 10 * d.whole(5, 12), d.whole(50, 72), d.whole(38, 58)
    top = apex(base, a, b)
    sketch = (
        Sketch({"A": 0j, "B": base, "C": top, "H": top.real}, unit="m").join("ABCA").join("CH", "dashed").right("CHB")
    )
    figure = sketch.angles({"BAC": a, "ABC": b}).measure("AB", base).done()
    c, side = 180 - a - b, abs(top)
    need(rounded(rounded(side, 1) * sine(a), 1) == rounded(top.imag, 1))
    sin_a, sin_b, sin_c = (rf"\sin {each}^\circ" for each in (a, b, c))
    return problem(
        d,
        figure,
        part(d, 1, c, chain(f"180 - {a} - {b}", c), unit="°"),
        part(
            d,
            2,
            side,
            about("AC", frac(times(base, sin_b), sin_c), value=side),
            unit="m",
            places=1,
            follows=rf"{base} \sin({b}^\circ) / \sin(a \pi/180)",
            mistakes={"sine_rule.wrong_pairs": base * sine(a) / sine(c), "trig.not_right": base * sine(b)},
        ),
        part(
            d,
            3,
            top.imag,
            about("CH", times(fixed(side, 1), sin_a), value=rounded(side, 1) * sine(a)),
            unit="m",
            places=1,
            follows=times("b", sin_a),
            mistakes={"trig.other_ratio": top.real},
        ),
    )


@skill("shapes", 8, until=10, figure=True)
def roof_frame(d: Draw) -> LinkedParts:
    pitch = d.whole(32, 43)
    top = apex(2, pitch, pitch)
    sketch = Sketch({"A": 0j, "B": 2, "C": top, "M": top / 2, "N": (top + 2) / 2}).join("ABCA MN").parallel("AB MN")
    figure = sketch.angles({"BAC": pitch}).done()
    ridge = 180 - 2 * pitch
    return problem(
        d,
        figure,
        part(
            d,
            1,
            ridge,
            chain(f"180 - {times(2, pitch)}", ridge),
            unit="°",
            mistakes={"angles.one_missed": 180 - pitch, "triangle_angles.wrong_pair": Fraction(180 - pitch, 2)},
        ),
        part(
            d,
            2,
            pitch,
            f"${pitch}^\\circ$",
            unit="°",
            mistakes={"parallel_lines.supplement": 180 - pitch, "parallel_lines.right_angle": 90 - pitch},
        ),
        part(
            d,
            3,
            180 - pitch,
            chain(f"180 - {pitch}", 180 - pitch),
            unit="°",
            follows="180 - b",
            mistakes={"angles.copied": pitch, "angles.used_360": 360 - pitch},
        ),
    )
