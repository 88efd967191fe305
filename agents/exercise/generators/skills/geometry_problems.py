"""Problems in lengths, areas, volumes and angles. A harder one has one more part, or less friendly numbers."""

import math
from fractions import Fraction

from agents.exercise.figures.plane import polar
from agents.exercise.figures.schema import Figure
from agents.exercise.generators.draw import Answerable, Draw, LinkedParts, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Sketch,
    apex,
    cosine,
    sine,
    solid,
)
from agents.exercise.generators.skills.measures import l_shape
from agents.exercise.generators.skills.triangles import squared
from agents.exercise.generators.writing import (
    Number,
    about,
    chain,
    dec,
    fixed,
    frac,
    power,
    rounded,
    sqrt,
    times,
    total,
)
from agents.maths.schema import Kind


def part(
    d: Draw,
    number: int,
    answer: Answerable,
    *steps: str,
    unit: str = "",
    places: int | None = None,
    follows: str = "",
    mistakes: Mistakes | None = None,
    kind: Kind | None = None,
) -> Worked:
    """Worded by the phrases `ask_N` and `hint_N`."""
    hint = f"hint_{number}"
    return d.worked(
        answer,
        d.say(hint),
        *steps,
        ask=f"ask_{number}",
        hint=hint,
        unit=unit,
        places=places,
        follows=follows,
        mistakes=mistakes,
        kind=kind,
        points=2 if follows else 1,
    )


def problem(d: Draw, figure: Figure, *parts: Worked) -> LinkedParts:
    """The easiest version stops before the last part."""
    return LinkedParts(d.say("context"), list(parts[:-1] if d.difficulty == 1 else parts), figure)


def _hypotenuse(name: str, a: Number, b: Number, c: Number) -> str:
    return chain(name, sqrt(f"{squared(a)} + {squared(b)}"), dec(c))


def _leg(name: str, c: Number, a: Number, b: Number) -> str:
    return chain(name, sqrt(f"{squared(c)} - {squared(a)}"), dec(b))


def _tenths(*sides: int) -> list[Fraction]:
    return [Fraction(side, 10) for side in sides]


@skill("shapes", 9, until=11, starts={"japan": 10}, figure=True)
def ladder(d: Draw) -> LinkedParts:
    foot, height, length = _tenths(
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
            _leg("AC", length, foot, height),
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


@skill("measures", 7, until=9, figure=True)
def new_floor(d: Draw) -> LinkedParts:
    figure, width, height, across, down = l_shape(d, "m")
    area, price, door = width * height - across * down, d.whole(12, 35), d.pick(1, 2)
    d.let(price=d.money(price), door=door)
    edge = 2 * (width + height)
    return problem(
        d,
        figure,
        part(
            d,
            1,
            area,
            chain(f"{times(width, height)} - {times(across, down)}", area),
            unit="m²",
            mistakes={"compound_areas.whole_box": width * height, "measures.perimeter_instead": edge},
        ),
        part(d, 2, area * price, chain(times(area, price), area * price), unit=d.currency, follows=f"{price} a"),
        part(
            d,
            3,
            edge - door,
            chain(total(width, height - down, across, down, width - across, height, -door), edge - door),
            unit="m",
            mistakes={"perimeters.labelled_only": edge - door - across - down, "door": edge},
        ),
    )


@skill("measures", 7, until=9, figure=True)
def fish_tank(d: Draw) -> LinkedParts:
    length, width, height, jug = 10 * d.whole(5, 10), 10 * d.whole(3, 4), 10 * d.whole(4, 6), d.pick(2, 3, 4, 5)
    depth = height - d.pick(5, 10)
    water = length * width * depth
    need(water % (1000 * jug) == 0)
    d.let(gap=height - depth, jug=jug)
    litres = water // 1000
    return problem(
        d,
        solid("cuboid", length=length, width=width, height=height),
        part(
            d,
            1,
            water,
            chain(times(length, width, f"({height} - {height - depth})"), water),
            unit="cm³",
            mistakes={"full": length * width * height, "measures.base_only": length * width},
        ),
        part(
            d,
            2,
            litres,
            chain(frac(water, 1000), litres),
            follows="a/1000",
            mistakes={"by_hundred": 10 * litres, "by_ten_thousand": dec(Fraction(litres, 10))},
        ),
        part(d, 3, litres // jug, chain(frac(litres, jug), litres // jug), follows=f"b/{jug}"),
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


@skill("measures", 10, until=11, starts={"japan": 8}, figure=True)
def ice_cream(d: Draw) -> LinkedParts:
    radius, height, litres = Fraction(d.pick(5, 6, 7), 2), d.whole(9, 13), d.pick(2, 3, 4, 5)
    d.let(litres=litres)
    cone, dome = math.pi * radius**2 * height / 3, 2 * math.pi * radius**3 / 3
    whole = rounded(cone, 1) + rounded(dome, 1)
    count = math.floor(1000 * litres / whole)
    need(whole == rounded(cone + dome, 1) and count == math.floor(1000 * litres / (cone + dome)))
    half_ball = times(frac(2, 3), r"\pi", power(dec(radius), 3))
    return problem(
        d,
        solid("cone", radius=radius, height=height),
        part(
            d,
            1,
            cone,
            about(frac(times(r"\pi", squared(radius), height), 3), value=cone),
            unit="cm³",
            places=1,
            mistakes={"pyramid_volumes.no_third": 3 * cone, "pyramid_volumes.half": 1.5 * cone},
        ),
        part(
            d,
            2,
            whole,
            about(f"{fixed(cone, 1)} + {half_ball}", value=rounded(cone, 1) + dome),
            unit="cm³",
            places=1,
            follows=f"a + {half_ball}",
            mistakes={"spheres.whole_sphere": cone + 2 * dome, "compound_areas.one_piece": dome},
        ),
        part(
            d,
            3,
            count,
            about(frac(1000 * litres, dec(whole)), value=1000 * litres / whole, places=2),
            mistakes={"rounded_up": count + 1},
        ),
    )


@skill("measures", 8, until=10, figure=True)
def running_track(d: Draw) -> LinkedParts:
    straight, across, laps = 5 * d.whole(14, 20), 2 * d.whole(22, 32), d.whole(4, 12)
    d.let(laps=laps, across=across)
    points = {
        "A": 0j,
        "B": straight,
        "C": complex(straight, across),
        "D": across * 1j,
        "o": complex(straight, across / 2),
        "p": across * 0.5j,
    }
    sketch = (
        Sketch(points, unit="m").join("AB CD").join("BC AD", "dashed").circle("oBC").circle("pDA").right("DAB ABC BCD")
    )
    figure = sketch.lengths({"AB": straight}).done()
    bends = math.pi * across
    lap = rounded(bends, 1) + 2 * straight
    need(rounded(lap * laps / 1000, 2) == rounded((bends + 2 * straight) * laps / 1000, 2))
    return problem(
        d,
        figure,
        part(
            d,
            1,
            bends,
            about(times(r"\pi", across), value=bends),
            unit="m",
            places=1,
            mistakes={"measures.diameter": 2 * bends, "circumference.radius_only": bends / 2},
        ),
        part(
            d,
            2,
            lap,
            chain(f"{fixed(bends, 1)} + {times(2, straight)}", dec(lap)),
            unit="m",
            places=1,
            follows=f"a + {2 * straight}",
            mistakes={"dashes": lap + 2 * across, "one_straight": lap - straight},
        ),
        part(
            d,
            3,
            lap * laps / 1000,
            about(frac(times(laps, dec(lap)), 1000), value=lap * laps / 1000, places=2),
            unit="km",
            places=2,
            follows=f"{laps} b/1000",
        ),
    )


@skill("measures", 9, until=11, starts={"japan": 10}, figure=True)
def lean_to(d: Draw) -> LinkedParts:
    width, height, slant = _tenths(
        *d.pick((15, 20, 25), (18, 24, 30), (24, 18, 30), (20, 21, 29), (21, 28, 35), (20, 15, 25))
    )
    length, price = Fraction(d.whole(6, 10), 2), 2 * d.whole(9, 20)
    d.let(price=d.money(price))
    roof = slant * length
    return problem(
        d,
        solid("prism", "m", length=length, width=width, height=height),
        part(
            d,
            1,
            slant,
            _hypotenuse("s", width, height, slant),
            unit="m",
            mistakes={"pythagoras.no_squares": width + height, "forgot_root": slant**2},
        ),
        part(
            d,
            2,
            roof,
            chain(times(dec(slant), dec(length)), dec(roof)),
            unit="m²",
            follows=f"{dec(length)} a",
            mistakes={"floor": width * length, "measures.halved": roof / 2},
        ),
        part(
            d, 3, roof * price, chain(times(dec(roof), price), dec(roof * price)), unit=d.currency, follows=f"{price} b"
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
