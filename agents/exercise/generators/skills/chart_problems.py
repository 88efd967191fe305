"""Problems on graphs, charts, tables, trees and maps."""

from fractions import Fraction

from agents.exercise.figures.graphs import (
    Axis,
    Plot,
)
from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.parts import part, problem
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    axis_over,
    curve,
    on_grid,
    two_step_tree,
)
from agents.exercise.generators.skills.chance_diagrams import lunch_table
from agents.exercise.generators.skills.charts import five_numbers, two_boxes
from agents.exercise.generators.skills.curve_reading import tram_ride
from agents.exercise.generators.writing import (
    about,
    chain,
    dec,
    ends,
    frac,
    pair,
    sqrt,
    times,
    total,
)


@skill("ratio", 11, figure=True)
def tram_journey(d: Draw) -> LinkedParts:
    figure, top, (rising, level, falling) = tram_ride(d)
    seconds, metres = rising + level + falling, top * (rising + 2 * level + falling) // 2
    mean = Fraction(metres, seconds)
    need(ends(mean) and (100 * mean).denominator == 1)
    pieces = total(frac(times(rising, top), 2), times(level, top), frac(times(falling, top), 2))
    return problem(
        d,
        figure,
        part(
            d,
            1,
            metres,
            chain(pieces, metres),
            unit="m",
            mistakes={"speed_time.steady": top * seconds, "distance_time.height": top},
        ),
        part(
            d,
            2,
            mean,
            chain(frac(metres, seconds), dec(mean)),
            unit="m/s",
            follows=f"a/{seconds}",
            mistakes={"half_top": top // 2, "distance_time.height": top},
        ),
        part(
            d,
            3,
            mean * Fraction(18, 5),
            chain(times(dec(mean), frac(3600, 1000)), dec(mean * Fraction(18, 5))),
            unit="km/h",
            follows="3.6 b",
        ),
    )


@skill("functions", 9, until=11, figure=True)
def taxi_fare(d: Draw) -> LinkedParts:
    start, rate, far = 2 * d.whole(2, 4), d.pick(Fraction(1), Fraction(2), Fraction(3)), d.whole(14, 30)
    x, y = Axis(low=0, high=10, title=d.say("motion.distance")), axis_over([start + 10 * rate], 2, d.say("fare"))
    d.let(far=far)
    return problem(
        d,
        Plot(x=x, y=y, curves=[curve([(0, start), (10, start + 10 * rate)], "segments")]),
        part(d, 1, start, f"${d.money(start)}$", unit=d.currency),
        part(
            d,
            2,
            rate,
            chain(frac(f"{start + 10 * rate} - {start}", 10), rate),
            unit=d.currency,
            follows=f"({start + 10 * rate} - a)/10",
            mistakes={"proportional": rate + Fraction(start, 10), "bar_charts.squares": rate / 2},
        ),
        part(
            d,
            3,
            start + far * rate,
            chain(f"{start} + {times(far, rate)}", start + far * rate),
            unit=d.currency,
            follows=f"a + {far} b",
            mistakes={"no_start": far * rate, "proportional": far * (rate + Fraction(start, 10))},
        ),
    )


@skill("statistics", (9, 11, 11), until=12, figure=True)
def lunch_survey(d: Draw) -> LinkedParts:
    a, _, c, e = counts = d.shuffled(range(12, 48))[:4]
    whole = sum(counts)
    return problem(
        d,
        lunch_table(d, counts, [(1, 0), (0, 1), (1, 1), (2, 1)]),
        part(
            d,
            1,
            c,
            chain(f"{a + c} - {a}", c),
            mistakes={"two_way_tables.other_cell": e, "two_way_tables.row_total": c + e},
        ),
        part(
            d,
            2,
            Fraction(c, whole),
            chain(frac(c, whole), Fraction(c, whole)),
            follows=f"a/{whole}",
            mistakes={"among_boys": Fraction(c, c + e), "two_way_tables.row_total": Fraction(c + e, whole)},
        ),
        part(
            d,
            3,
            Fraction(c, c + e),
            chain(frac(c, c + e), Fraction(c, c + e)),
            follows=f"a/{c + e}",
            mistakes={"conditions.ignored": Fraction(c, whole), "conditions.reversed": Fraction(c, a + c)},
        ),
    )


@skill("statistics", (10, 12, 12), until=13, starts={"france": 11, "china": 12, "japan": 11}, figure=True)
def late_bus(d: Draw) -> LinkedParts:
    rain, wet, dry = Fraction(d.whole(2, 4), 10), Fraction(d.whole(6, 12), 20), Fraction(d.whole(1, 4), 20)
    both, late = rain * wet, rain * wet + (1 - rain) * dry
    other = times(dec(1 - rain), dec(dry))
    return problem(
        d,
        two_step_tree("A", "B", [rain, wet, "", "", dry, ""]),
        part(
            d,
            1,
            dec(both),
            chain(times(dec(rain), dec(wet)), dec(both)),
            mistakes={"weighted_trees.added": dec(rain + wet), "weighted_trees.last_branch": dec(wet)},
        ),
        part(
            d,
            2,
            dec(late),
            chain(f"{dec(both)} + {other}", dec(late)),
            follows=f"a + {other}",
            mistakes={"weighted_trees.added": dec(wet + dry), "probability_trees.one_path": dec(late - both)},
        ),
        part(
            d,
            3,
            both / late,
            about(frac(dec(both), dec(late)), value=both / late, places=2),
            places=2,
            follows="a/b",
            mistakes={"conditions.reversed": wet, "conditions.ignored": both},
        ),
    )


@skill("statistics", 10, until=12, starts={"china": 9, "japan": 9}, figure=True)
def two_classes(d: Draw) -> LinkedParts:
    first, second = five_numbers(d), five_numbers(d)
    wide, narrow = first[3] - first[1], second[3] - second[1]
    need(wide > narrow + 1 and first[2] != second[2])
    pupils = 4 * d.whole(6, 8)
    d.let(pupils=pupils, upper=first[3], narrow=narrow)
    return problem(
        d,
        two_boxes(d, first, second),
        part(
            d,
            1,
            wide,
            chain(f"{first[3]} - {first[1]}", wide),
            mistakes={"spread.whole_range": first[4] - first[0], "box_plots.half_box": first[3] - first[2]},
        ),
        part(
            d,
            2,
            wide - narrow,
            chain(f"{wide} - ({second[3]} - {second[1]})", wide - narrow),
            d.say("steadier"),
            follows=f"a - {narrow}",
            mistakes={"box_plots.medians": abs(first[2] - second[2]), "box_plots.one_class": narrow},
        ),
        part(
            d,
            3,
            pupils // 4,
            chain(frac(pupils, 4), pupils // 4),
            mistakes={"histograms.other_side": 3 * pupils // 4, "half": pupils // 2},
        ),
    )


@skill("geometry", 11, starts={"japan": 12}, figure=True)
def drone_flight(d: Draw) -> LinkedParts:
    across, up, length = d.pick((3, 4, 5), (4, 3, 5), (8, 6, 10), (6, 8, 10))
    a, b = (d.whole(-5, -2), d.whole(-4, -2)), (d.signed(5), d.signed(5))
    c, square, speed = (a[0] + across, a[1] + up), d.pick(100, 200, 300), d.pick(4, 5, 10)
    need(abs(across * (b[1] - a[1]) - up * (b[0] - a[0])) > 2 * length and max(c) <= 6)
    d.let(square=square, speed=speed)
    figure = on_grid(curve([a, b], "arrow"), curve([b, c], "arrow"), dots={"A": a, "B": b, "C": c})
    metres = length * square
    return problem(
        d,
        figure,
        part(
            d,
            1,
            length,
            rf"$\overrightarrow{{AC}}{pair(across, up)}$",
            chain(sqrt(f"{across}^{{2}} + {up}^{{2}}"), length),
            mistakes={"forgot_root": length**2, "distances.added_gaps": across + up},
        ),
        part(d, 2, metres, chain(times(length, square), metres), unit="m", follows=f"{square} a"),
        part(d, 3, metres // speed, chain(frac(metres, speed), metres // speed), unit="s", follows=f"b/{speed}"),
    )
