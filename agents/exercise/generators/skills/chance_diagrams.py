"""Probability from two-way tables, Venn diagrams and trees."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from agents.exercise.figures.tables import (
    DataTable,
    VennDiagram,
)
from agents.exercise.generators.draw import Draw, Mistakes, Worked
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    table,
    two_step_tree,
)
from agents.exercise.generators.writing import (
    about,
    chain,
    dec,
    frac,
    times,
    total,
)


def lunch_table(d: Draw, counts: Sequence[int], hidden: Sequence[tuple[int, int]] = ()) -> DataTable:
    """Girls and then boys, by canteen and packed lunch, with totals. The first hidden cell is the one asked for."""
    a, b, c, e = counts
    cells: list[list[int | str]] = [[a, b, a + b], [c, e, c + e], [a + c, b + e, sum(counts)]]
    for place, (row, column) in enumerate(hidden):
        cells[row][column] = "" if place else "?"
    names = [d.say(name) for name in ("two_way_tables.girls", "two_way_tables.boys", "total")]
    heading = ["", d.say("two_way_tables.canteen"), d.say("two_way_tables.packed"), d.say("total")]
    return table(heading, *([name, *row] for name, row in zip(names, cells, strict=True)), two_way=True)


def _chance(good: int, every: int) -> str:
    return chain("p", frac(good, every), Fraction(good, every))


@skill("statistics", (7, 9, 11), until=12, figure=True)
def two_way_tables(d: Draw) -> Worked:
    a, b, c, e = counts = d.shuffled(range(8, 45))[:4]
    whole = sum(counts)
    if d.difficulty == 1:
        steps = [chain(f"{a + b} - {a}", b), chain(f"{b + e} - {b}", e)]
        figure = lunch_table(d, counts, [(1, 1), (0, 1), (1, 0), (1, 2)])
        return d.worked(e, *steps, figure=figure, mistakes={"first_step": b, "row_total": c + e, "other_cell": c})
    figure = lunch_table(d, counts)
    if d.difficulty == 2:
        mistakes = {
            "within_row": Fraction(a, a + b),
            "row_total": Fraction(a + b, whole),
            "simple_probability.odds": Fraction(a, whole - a),
        }
        return d.worked(
            Fraction(a, whole),
            _chance(a, whole),
            ask="ask_both",
            hint="simple_probability.hint",
            figure=figure,
            mistakes=mistakes,
        )
    ask, known, other = d.pick(("ask_given_girl", a + b, a + c), ("ask_given_canteen", a + c, a + b))
    mistakes = {"conditions.ignored": Fraction(a, whole), "conditions.reversed": Fraction(a, other)}
    return d.worked(
        Fraction(a, known),
        d.say("conditions.hint"),
        _chance(a, known),
        ask=ask,
        hint="conditions.hint",
        figure=figure,
        mistakes=mistakes,
    )


@skill("statistics", (9, 10, 11), until=12, starts={"france": 11, "china": 11, "japan": 11}, figure=True)
def venn_diagrams(d: Draw) -> Worked:
    music, both, sport, neither = counts = d.shuffled(range(2, 16))[:4]
    whole = sum(counts)
    figure = VennDiagram(
        first=d.say("music"),
        second=d.say("sport"),
        only_first=str(music),
        both=str(both),
        only_second=str(sport),
        neither=str(neither),
    )
    good, every = d.by_difficulty((music + both, whole), (whole - neither, whole), (both, music + both))
    wrong = d.by_difficulty(
        {"overlap_missed": (music, whole), "outside_missed": (good, whole - neither)},
        {
            "overlap_missed": (music + sport, whole),
            "combined_events.counted_twice": (good + both, whole),
            "and_for_or": (both, whole),
        },
        {"conditions.ignored": (both, whole), "conditions.reversed": (both, both + sport)},
    )
    mistakes = {name: Fraction(*each) for name, each in wrong.items()}
    steps = [chain(total(*(counts[:2] if d.difficulty == 3 else counts)), every), _chance(good, every)]
    ask, hint = d.by_difficulty(("ask", "hint"), ("ask_or", "hint"), ("ask_given", "conditions.hint"))
    worked = d.worked(Fraction(good, every), *steps, ask=ask, hint=hint, figure=figure, mistakes=mistakes)
    return replace(worked, text=d.sentences(d.say("given"), worked.text))


def tree_chances(d: Draw) -> tuple[Fraction, Fraction, Fraction]:
    """The probability of a first event, and of a second after it and after its complement."""
    first, after, otherwise = (Fraction(each, 10) for each in d.shuffled((1, 2, 3, 4, 6, 7, 8, 9))[:3])
    return first, after, otherwise


@skill(
    "statistics",
    (10, 10, 11),
    until=13,
    starts={"france": 11, "china": 12, "japan": 11},
    figure=True,
    leads_to="conditional_trees",
)
def weighted_trees(d: Draw) -> Worked:
    p, q, r = tree_chances(d)
    if d.difficulty == 1:
        figure = two_step_tree("A", "B", [p, q, 1 - q, 1 - p, r, 1 - r])
        mistakes = {"added": dec(p + q), "last_branch": dec(q), "other_path": dec(p * (1 - q))}
        return d.worked(
            dec(p * q), d.say("hint"), chain(times(dec(p), dec(q)), dec(p * q)), figure=figure, mistakes=mistakes
        )
    figure = two_step_tree("A", "B", [p, q, "", "", r, ""])
    if d.difficulty == 2:
        value = (1 - p) * (1 - r)
        working = chain(times(f"(1 - {dec(p)})", f"(1 - {dec(r)})"), times(dec(1 - p), dec(1 - r)), dec(value))
        mistakes = {
            "combined_events.not_both": dec(1 - p * q),
            "last_branch": dec(1 - r),
            "other_path": dec((1 - p) * (1 - q)),
        }
        return d.worked(dec(value), d.say("complete"), working, ask="ask_neither", figure=figure, mistakes=mistakes)
    value = p * q + (1 - p) * r
    working = chain("P(B)", f"{times(dec(p), dec(q))} + {times(dec(1 - p), dec(r))}", dec(value))
    mistakes = {"probability_trees.one_path": dec(p * q), "added": dec(q + r), "complement": dec(1 - value)}
    return d.worked(
        dec(value), d.say("complete"), d.say("paths"), working, ask="ask_total", figure=figure, mistakes=mistakes
    )


@skill("statistics", (11, 12, 12), until=13, starts={"china": 12}, figure=True)
def conditional_trees(d: Draw) -> Worked:
    p, q, r = tree_chances(d)
    both, second = p * q, p * q + (1 - p) * r
    d.let(both=dec(both), second=dec(second))
    if d.difficulty == 1:
        figure = two_step_tree("A", "B", [p, "?", "", "", r, ""])
        mistakes: Mistakes = {"conditions.ignored": dec(both), "multiplied": dec(both * p), "complement": dec(1 - q)}
        return d.worked(dec(q), d.say("hint"), chain(frac(dec(both), dec(p)), dec(q)), figure=figure, mistakes=mistakes)
    if d.difficulty == 2:
        figure = two_step_tree("A", "B", [p, q, "", "", "?", ""])
        steps = [
            d.say("weighted_trees.paths"),
            chain(f"{dec(second)} - {times(dec(p), dec(q))}", dec(second - both)),
            chain(frac(dec(second - both), dec(1 - p)), dec(r)),
        ]
        mistakes = {"conditions.ignored": dec(second - both), "complement": dec(1 - r), "same_branches": dec(q)}
        return d.worked(dec(r), *steps, ask="ask_branch", figure=figure, mistakes=mistakes)
    steps = [
        chain("P(B)", f"{times(dec(p), dec(q))} + {times(dec(1 - p), dec(r))}", dec(second)),
        about(frac(dec(both), dec(second)), value=both / second, places=2),
    ]
    figure = two_step_tree("A", "B", [p, q, 1 - q, 1 - p, r, 1 - r])
    return d.worked(
        both / second,
        *steps,
        ask="ask_reverse",
        places=2,
        figure=figure,
        mistakes={"conditions.reversed": q, "conditions.ignored": both},
    )
