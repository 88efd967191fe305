"""Perimeters and areas."""

import math
from dataclasses import replace
from fractions import Fraction

from agents.exercise.figures.plane import polar
from agents.exercise.figures.shapes import Diagram, Solid
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Real,
    Sketch,
)
from agents.exercise.generators.skills.triangles import TRIPLES, squared
from agents.exercise.generators.writing import (
    Number,
    about,
    chain,
    dec,
    frac,
    term,
    times,
    total,
)

_PI = Fraction(314, 100)


def times_pi(value: Number) -> str:
    return term(value, r"\pi")


def rectangle(width: Real, height: Real, unit: str = "cm") -> Sketch:
    corners = {"A": 0j, "B": float(width), "C": complex(width, height), "D": float(height) * 1j}
    return Sketch(corners, unit=unit).join("ABCDA").right("DAB ABC BCD CDA").shade("ABCD")


def l_shape(d: Draw, unit: str = "cm") -> tuple[Diagram, int, int, int, int]:
    """With its whole width and height, and those of the corner that is cut away."""
    width, height = d.whole(8, 14), d.whole(6, 10)
    across, down = d.whole(3, width - 4), d.whole(3, height - 3)
    corners = [
        0,
        width,
        complex(width, height - down),
        complex(width - across, height - down),
        complex(width - across, height),
        height * 1j,
    ]
    sketch = Sketch(dict(zip("ABCDEF", corners, strict=True)), unit=unit).join("ABCDEFA").shade("ABCDEF")
    sketch.right("FAB ABC BCD DEF EFA").lengths({"AB": width, "FA": height, "BC": height - down, "EF": width - across})
    return sketch.done(), width, height, across, down


def _area(d: Draw, value: Number, figure: Diagram, hint: str, working: str, mistakes: Mistakes) -> Worked:
    steps = [d.say(hint), chain(working, dec(value))]
    return d.worked(value, *steps, ask="measures.area", hint=hint, unit="cm²", figure=figure, mistakes=mistakes)


@skill("measures", 7, figure=True, leads_to="circumference")
def perimeters(d: Draw) -> Worked:
    if d.difficulty == 3:
        figure, width, height, across, down = l_shape(d)
        sides = [width, height - down, across, down, width - across, height]
        steps = [chain("CD", f"{width} - {width - across}", across), chain("DE", f"{height} - {height - down}", down)]
        mistakes: Mistakes = {
            "labelled_only": sum(sides) - across - down,
            "measures.area_instead": width * height - across * down,
        }
        return d.worked(
            sum(sides), *steps, chain(total(*sides), sum(sides)), unit="cm", figure=figure, mistakes=mistakes
        )
    long, short = (d.whole(7, 15), d.whole(3, 9)) if d.difficulty == 1 else (d.tenths(5, 9), d.tenths(4, 7))
    need(short < long < 3 * short)
    if d.difficulty == 1:
        sketch, value, working = rectangle(long, short), 2 * (long + short), times(2, f"({long} + {short})")
        mistakes = {"measures.area_instead": long * short, "labelled_only": long + short}
    else:
        top = complex(long / 2, math.sqrt(short**2 - long**2 / 4)) if 2 * short > 1.3 * long else 0
        need(top)
        sketch = Sketch({"A": 0j, "B": float(long), "C": top}).join("ABCA").equal("AC BC").shade("ABC")
        value, working = long + 2 * short, f"{dec(long)} + {times(2, dec(short))}"
        mistakes = {"labelled_only": long + short, "wrong_twin": 2 * long + short}
    figure = sketch.lengths({"AB": long, "BC": short}).done()
    return d.worked(value, d.say("hint"), chain(working, dec(value)), unit="cm", figure=figure, mistakes=mistakes)


@skill("measures", (7, 8, 8), figure=True, leads_to="compound_areas")
def triangle_areas(d: Draw) -> Worked:
    foot, height, slant = d.pick(*TRIPLES[:4], *TRIPLES[5:7])
    if d.pick(True, False):
        foot, height = height, foot
    if d.difficulty == 1:
        base = foot
        sketch = (
            Sketch({"A": 0j, "B": base, "C": height * 1j})
            .join("ABCA")
            .right("BAC")
            .lengths({"AC": height, "BC": slant})
        )
        sketch.lengths({"AB": base})
    else:
        base, along = (
            (foot + d.whole(foot // 2 + 1, foot + 2), foot)
            if d.difficulty == 2
            else (d.whole(height // 2 + 2, height + 3), -foot)
        )
        sketch = Sketch({"A": 0j, "B": base, "C": complex(along, height), "H": along}).join("ABCA")
        sketch.join("CH" if d.difficulty == 2 else "CHA", "dashed").right("CHB").lengths({"CH": height, "AC": slant})
        if d.difficulty == 2:
            sketch.measure("AB", base)
        else:
            sketch.lengths({"AB": base})
    mistakes: Mistakes = {"forgot_half": base * height, "measures.slant": Fraction(base * slant, 2)}
    return _area(
        d, Fraction(base * height, 2), sketch.shade("ABC").done(), "hint", frac(times(base, height), 2), mistakes
    )


@skill("measures", (7, 8, 8), figure=True, leads_to="compound_areas")
def quadrilateral_areas(d: Draw) -> Worked:
    if d.difficulty == 1:
        long, short = Fraction(d.whole(12, 25), 2), d.whole(3, 6)
        figure = rectangle(long, short).lengths({"AB": long, "BC": short}).done()
        mistakes: Mistakes = {"measures.perimeter_instead": 2 * (long + short), "measures.halved": long * short / 2}
        return _area(d, long * short, figure, "rectangle", times(dec(long), short), mistakes)
    lean, height, slant = d.pick(*TRIPLES[:5])
    base = d.whole(height + lean, 2 * height + 2)
    top = base if d.difficulty == 2 else d.whole(base // 3 + 1, base - lean - 1)
    corners = {"A": 0j, "B": base, "C": complex(lean + top, height), "D": complex(lean, height), "H": lean}
    sketch = Sketch(corners).join("ABCDA").join("DH", "dashed").right("DHB").shade("ABCD").parallel("AB DC")
    sketch.lengths({"DH": height, "AD": slant, "DC": top})
    if d.difficulty == 2:
        mistakes = {
            "measures.slant": base * slant,
            "measures.halved": Fraction(base * height, 2),
            "measures.perimeter_instead": 2 * (base + slant),
        }
        return _area(
            d, base * height, sketch.parallel("AD BC", 2).done(), "parallelogram", times(base, height), mistakes
        )
    mean = Fraction(base + top, 2)
    mistakes = {"forgot_half": 2 * mean * height, "measures.slant": mean * slant, "one_base": base * height}
    return _area(
        d,
        mean * height,
        sketch.measure("AB", base).done(),
        "trapezium",
        times(frac(f"{base} + {top}", 2), height),
        mistakes,
    )


@skill("measures", (7, 8, 9), figure=True)
def compound_areas(d: Draw) -> Worked:
    if d.difficulty == 1:
        figure, width, height, across, down = l_shape(d)
        mistakes: Mistakes = {
            "whole_box": width * height,
            "measures.perimeter_instead": 2 * (width + height),
            "overlap": width * (height - down) + (width - across) * height,
        }
        working = f"{times(width, height)} - ({width} - {width - across}) \\times ({height} - {height - down})"
        return _area(d, width * height - across * down, figure, "hint", working, mistakes)
    width, height = d.whole(6, 12), 2 * d.whole(2, 4)
    corners = {"A": 0j, "B": width, "C": complex(width, height), "D": height * 1j}
    if d.difficulty == 2:
        nose = d.whole(4, 7)
        sketch = (
            Sketch(corners | {"E": width + nose}).join("AECDA").join("BC", "dashed").right("DAB ADC CBE").shade("AECD")
        )
        figure = sketch.lengths({"DC": width, "AD": height}).measure("AE", width + nose).done()
        mistakes = {"forgot_half": (width + nose) * height, "one_piece": width * height}
        working = f"{times(width, height)} + {frac(times(f'({width + nose} - {width})', height), 2)}"
        return _area(d, width * height + nose * height // 2, figure, "hint", working, mistakes)
    radius = height // 2
    sketch = Sketch(corners | {"O": complex(width, radius)}).join("CDAB").join("BC", "dashed").right("DAB ADC ABC")
    figure = sketch.shade("ABCD").circle("OBC", shaded=True).lengths({"AB": width, "AD": height}).done()
    box, half = width * height, math.pi * radius**2 / 2
    working = about(times(width, height) + " + " + frac(times(r"\pi", squared(radius)), 2), value=box + half)
    mistakes = {"forgot_half": box + 2 * half, "measures.diameter": box + 4 * half, "one_piece": box}
    return d.worked(
        box + half, d.say("hint"), working, ask="measures.area", unit="cm²", places=1, figure=figure, mistakes=mistakes
    )


def _disc(d: Draw, radius: Number, *, shows_diameter: bool) -> Diagram:
    if shows_diameter:
        sketch = Sketch({"O": 0j, "A": -1, "B": 1}, turn=d.signed(15)).join("AB").measure("AB", 2 * radius)
    else:
        sketch = Sketch({"O": 0j, "A": 1}, turn=d.signed(30)).lengths({"OA": radius})
    return sketch.circle("OA", shaded=True).done()


def with_pi(
    d: Draw,
    multiple: Number,
    working: str,
    figure: Diagram | Solid,
    ask: str,
    unit: str,
    mistakes: dict[str, Number],
    *,
    exact: bool,
    hint: str = "hint",
) -> Worked:
    """A result that is `multiple` times pi, as are its mistakes."""
    if exact:
        wrong: Mistakes = {name: times_pi(each) for name, each in mistakes.items()}
        worked = d.worked(
            times_pi(multiple),
            d.say(hint),
            chain(working, times_pi(multiple)),
            ask=ask,
            hint=hint,
            unit=unit,
            figure=figure,
            mistakes=wrong,
        )
        return replace(worked, text=d.sentences(worked.text, d.say("measures.exact")))
    value, wrong = math.pi * multiple, {name: math.pi * each for name, each in mistakes.items()}
    return d.worked(
        value,
        d.say(hint),
        about(working, value=value),
        ask=ask,
        hint=hint,
        unit=unit,
        places=1,
        figure=figure,
        mistakes=wrong,
    )


def _circle(
    d: Draw,
    radius: Number,
    multiple: Number,
    factors: str,
    unit: str,
    mistakes: dict[str, Number],
    *,
    shows_diameter: bool,
) -> Worked:
    figure = _disc(d, radius, shows_diameter=shows_diameter)
    if d.difficulty > 1:
        return with_pi(d, multiple, times(r"\pi", factors), figure, "ask", unit, mistakes, exact=d.difficulty == 3)
    steps = [d.say("hint"), chain(times(dec(_PI), factors), dec(_PI * multiple))]
    worked = d.worked(
        _PI * multiple, *steps, unit=unit, figure=figure, mistakes={name: _PI * each for name, each in mistakes.items()}
    )
    return replace(worked, text=d.sentences(worked.text, d.say("measures.take_pi")))


@skill("measures", (7, 7, 8), until=10, figure=True, leads_to="sectors")
def circumference(d: Draw) -> Worked:
    radius, shows_diameter = Fraction(d.whole(5, 24), d.by_difficulty(1, 2, 1)), d.pick(True, False)
    slip = {"measures.diameter": 4 * radius} if shows_diameter else {"radius_only": radius}
    factors = dec(2 * radius) if shows_diameter else times(2, dec(radius))
    return _circle(
        d,
        radius,
        2 * radius,
        factors,
        "cm",
        {"measures.area_instead": radius**2, **slip},
        shows_diameter=shows_diameter,
    )


@skill("measures", (7, 8, 8), until=10, starts={"france": 8}, figure=True, leads_to="sectors")
def circle_areas(d: Draw) -> Worked:
    radius = Fraction(d.whole(3, 15), d.by_difficulty(1, 2, 1))
    mistakes: dict[str, Number] = {"measures.perimeter_instead": 2 * radius, "measures.diameter": 4 * radius**2}
    return _circle(
        d, radius, radius**2, squared(radius), "cm²", mistakes, shows_diameter=d.difficulty > 1 and d.pick(True, False)
    )


@skill("measures", (10, 10, 11), starts={"japan": 8}, figure=True)
def sectors(d: Draw) -> Worked:
    radius, angle = d.whole(3, 15), 5 * d.whole(9, 30)
    share = Fraction(angle, 360)
    arc, area = 2 * radius * share, radius**2 * share
    sketch = (
        Sketch({"O": 0j, "A": 1, "B": polar(1, angle)}).join("AOB").circle("OAB", shaded=True).lengths({"OA": radius})
    )
    figure = sketch.angles({"AOB": "x" if d.difficulty == 3 else angle}).done()
    if d.difficulty == 1:
        working = times(frac(angle, 360), 2, r"\pi", radius)
        return with_pi(
            d,
            arc,
            working,
            figure,
            "ask_arc",
            "cm",
            {"area_for_arc": area, "whole": 2 * radius, "circumference.radius_only": arc / 2},
            exact=False,
        )
    if d.difficulty == 2:
        working = times(frac(angle, 360), r"\pi", squared(radius))
        return with_pi(
            d, area, working, figure, "measures.area", "cm²", {"area_for_arc": arc, "whole": radius**2}, exact=False
        )
    need(arc.denominator < 4)
    d.let(arc=times_pi(arc))
    working = chain("x", times(frac(times_pi(arc), times_pi(2 * radius)), 360), angle)
    mistakes: Mistakes = {"circumference.radius_only": 2 * angle, "angles.used_180": Fraction(angle, 2)}
    return d.worked(angle, d.say("hint"), working, ask="ask_angle", unit="°", figure=figure, mistakes=mistakes)
