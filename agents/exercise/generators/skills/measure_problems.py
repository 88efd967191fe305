"""Problems in perimeters, areas and volumes."""

import math
from fractions import Fraction

from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.parts import part, problem
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Sketch,
    solid,
)
from agents.exercise.generators.skills.geometry_problems import in_tenths
from agents.exercise.generators.skills.measures import l_shape
from agents.exercise.generators.skills.triangles import squared
from agents.exercise.generators.writing import (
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
    width, height, slant = in_tenths(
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
            chain("s", sqrt(f"{squared(width)} + {squared(height)}"), dec(slant)),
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
