"""Volumes and surface areas."""

import math
from fractions import Fraction

from agents.exercise.figures.shapes import Solid, SolidLabels
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    caption,
    solid,
)
from agents.exercise.generators.skills.measures import with_pi
from agents.exercise.generators.skills.triangles import squared
from agents.exercise.generators.writing import (
    Number,
    chain,
    dec,
    frac,
    power,
    times,
    total,
)


@skill("measures", (7, 8, 8), until=10, figure=True, leads_to="pyramid_volumes")
def prism_volumes(d: Draw) -> Worked:
    length, width, height = d.whole(5, 12), d.whole(3, 8), d.whole(3, 9)
    if d.difficulty == 3:
        figure, working = solid("cylinder", radius=width, height=length), times(r"\pi", squared(width), length)
        slips: dict[str, Number] = {
            "doubled_not_squared": 2 * width * length,
            "measures.diameter": 4 * width**2 * length,
        }
        return with_pi(d, width**2 * length, working, figure, "measures.volume", "cm³", slips, exact=False)
    box = length * width * height
    if d.difficulty == 1:
        value, working = Fraction(box), times(length, width, height)
        mistakes: Mistakes = {"added": length + width + height, "measures.base_only": length * width}
    else:
        value, working = Fraction(box, 2), times(frac(times(width, height), 2), length)
        mistakes = {"forgot_half": box, "measures.base_only": Fraction(width * height, 2)}
    figure = solid("cuboid" if d.difficulty == 1 else "prism", length=length, width=width, height=height)
    return d.worked(
        value,
        d.say("hint"),
        chain(working, dec(value)),
        ask="measures.volume",
        unit="cm³",
        figure=figure,
        mistakes=mistakes,
    )


@skill("measures", (9, 9, 10), starts={"japan": 8}, figure=True, leads_to="spheres")
def pyramid_volumes(d: Draw) -> Worked:
    length, width, height = d.whole(6, 12), d.whole(3, 8), d.whole(6, 12)
    if d.difficulty > 1:
        tube = width**2 * height
        need(height > width and (d.difficulty == 2 or tube % 3 == 0))
        figure, working = solid("cone", radius=width, height=height), frac(times(r"\pi", squared(width), height), 3)
        slips: dict[str, Number] = {
            "no_third": tube,
            "doubled_not_squared": Fraction(2 * width * height, 3),
            "half": Fraction(tube, 2),
        }
        return with_pi(d, Fraction(tube, 3), working, figure, "measures.volume", "cm³", slips, exact=d.difficulty == 3)
    box = length * width * height
    need(box % 3 == 0)
    figure, working = (
        solid("pyramid", length=length, width=width, height=height),
        chain(frac(times(length, width, height), 3), box // 3),
    )
    return d.worked(
        box // 3,
        d.say("hint"),
        working,
        ask="measures.volume",
        unit="cm³",
        figure=figure,
        mistakes={"no_third": box, "half": Fraction(box, 2)},
    )


@skill("measures", 10, starts={"japan": 8, "china": 11}, figure=True)
def spheres(d: Draw) -> Worked:
    radius, height = Fraction(d.whole(4, 18), d.pick(1, 2)), d.whole(6, 16)
    ball, skin = 4 * radius**3 / 3, 4 * radius**2
    cubed = times(r"\pi", power(dec(radius), 3))
    if d.difficulty == 3:
        need(radius < height < 4 * radius)
        tube = radius**2 * height
        working = times(r"\pi", squared(radius), height) + " + " + times(frac(2, 3), cubed)
        slips: dict[str, Number] = {"whole_sphere": tube + ball, "compound_areas.one_piece": tube}
        return with_pi(
            d,
            tube + ball / 2,
            working,
            solid("silo", radius=radius, height=height),
            "ask_silo",
            "cm³",
            slips,
            exact=False,
            hint="hint_silo",
        )
    figure = solid("sphere", radius=radius)
    if d.difficulty == 1:
        return with_pi(
            d,
            ball,
            times(frac(4, 3), cubed),
            figure,
            "measures.volume",
            "cm³",
            {"squared": skin / 3, "swapped": skin},
            exact=False,
        )
    slips = {"swapped": ball, "disc": radius**2}
    return with_pi(
        d,
        skin,
        times(4, r"\pi", squared(radius)),
        figure,
        "measures.surface",
        "cm²",
        slips,
        exact=False,
        hint="hint_area",
    )


@skill("measures", (8, 9, 10), figure=True)
def surface_areas(d: Draw) -> Worked:
    length, width, height = d.whole(6, 12), d.whole(3, 7), d.whole(3, 9)
    if d.difficulty == 1:
        faces = [(length, width), (length, height), (width, height)]
        half = sum(a * b for a, b in faces)
        working = chain(times(2, f"({total(*(times(*face) for face in faces))})"), 2 * half)
        mistakes = {"visible_only": half, "spheres.swapped": length * width * height, "all_alike": 6 * length * width}
        figure = solid("cuboid", length=length, width=width, height=height)
        return d.worked(
            2 * half, d.say("hint"), working, ask="measures.surface", unit="cm²", figure=figure, mistakes=mistakes
        )
    disc, base = width**2, times(r"\pi", squared(width))
    if d.difficulty == 2:
        side, working = 2 * width * length, f"{times(2, base)} + " + times(2, r"\pi", width, length)
        slips: dict[str, Number] = {"no_base": side, "one_end": side + disc, "spheres.swapped": disc * length}
        return with_pi(
            d,
            side + 2 * disc,
            working,
            solid("cylinder", radius=width, height=length),
            "measures.surface",
            "cm²",
            slips,
            exact=False,
            hint="hint_cylinder",
        )
    need(length > 1.5 * width)
    labels = SolidLabels(radius=caption(width, "cm"), slant=caption(length, "cm"))
    figure = Solid(shape="cone", radius=width, height=math.sqrt(length**2 - disc), labels=labels)
    slips = {"no_base": width * length, "as_cylinder": 2 * width * length + disc}
    return with_pi(
        d,
        disc + width * length,
        f"{base} + " + times(r"\pi", width, length),
        figure,
        "measures.surface",
        "cm²",
        slips,
        exact=True,
        hint="hint_cone",
    )
