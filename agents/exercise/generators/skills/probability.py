"""Probability."""

from fractions import Fraction

from agents.exercise.figures.tables import ProbabilityTree, TreeBranch
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, num, task, times, total


def _bag(d: Draw, red: int, blue: int, green: int = 0) -> str:
    if green:
        return d.say("simple_probability.three_colours", red=red, blue=blue, green=green)
    return d.say("simple_probability.two_colours", red=red, blue=blue)


@skill("statistics", (7, 8, 9), until=11, starts={"france": 8, "china": 9, "japan": 9}, leads_to="probability_trees")
def simple_probability(d: Draw) -> Worked:
    hint = d.say("hint")
    if d.difficulty < 3:
        red, blue, green = (d.whole(2, 9) for _ in range(3))
        good, every = d.by_difficulty(red, blue + green), red + blue + green
        text = d.sentences(_bag(d, red, blue, green), d.say("ask_red" if d.difficulty == 1 else "ask_not_red"))
    else:
        sides = d.pick(4, 6, 6, 8)
        target, at_least = d.whole(3, 2 * sides - 1), d.pick(True, False)
        sums = [a + b for a in range(1, sides + 1) for b in range(1, sides + 1)]
        good, every = sum(value >= target if at_least else value == target for value in sums), len(sums)
        text = d.say("ask_at_least" if at_least else "ask_total", sides=sides, target=target)
        hint = d.sentences(d.say("table"), hint)
    why = d.say("counts", every=every, good=good)
    value = Fraction(good, every)
    mistakes = {
        "complement": 1 - value,
        "odds": Fraction(good, every - good),
        "not_equally_likely": Fraction(1, 2 * sides - 1) if d.difficulty == 3 else Fraction(d.difficulty, 3),
    }
    return Worked(
        text,
        num(value),
        "equivalent",
        hint,
        [why, chain("p", frac(good, every), value)],
        task("word_problem", frac(good, every)),
        mistakes=mistakes,
    )


@skill("statistics", 11, leads_to="probability_trees")
def combined_events(d: Draw) -> Worked:
    unit = Fraction(1, d.by_difficulty(10, 20, 20))
    both, only_a, only_b = (unit * d.whole(1, d.by_difficulty(4, 8, 8)) for _ in range(3))
    need(both + only_a + only_b < 1)
    a, b, meet, join = dec(both + only_a), dec(both + only_b), dec(both), dec(both + only_a + only_b)
    cap, cup = r"P(A \cap B)", r"P(A \cup B)"
    known, value, wanted, answer = (cup, join, cap, meet) if d.difficulty == 2 else (cap, meet, cup, join)
    hint = d.say("use", rule=f"{cup} = P(A) + P(B) - {cap}")
    formula = f"{a} + {b} - {value}"
    steps, ask = [hint, chain(wanted, formula, answer)], d.say("ask", wanted=wanted)
    if d.difficulty == 3:
        ask = d.say("ask_neither")
        formula, answer = f"1 - ({formula})", dec(1 - both - only_a - only_b)
        opposite = d.say("opposite")
        hint, steps = d.sentences(opposite, hint), [*steps, opposite, chain(f"1 - {join}", answer)]
    text = d.say("given", a=a, b=b, known=known, value=value, ask=ask)
    mistakes = d.by_difficulty(
        {"counted_twice": dec(2 * both + only_a + only_b), "only_one": dec(only_a + only_b)},
        {"independent": dec((both + only_a) * (both + only_b)), "only_one": dec(only_a + only_b)},
        {"complement": join, "not_both": dec(1 - both)},
    )
    return Worked(text, answer, "equivalent", hint, steps, task("word_problem", formula), mistakes=mistakes)


def two_draws(d: Draw, red: int, blue: int, gone: int) -> ProbabilityTree:
    """The tree of two draws from a bag. `gone` is 1 when the first ball is not put back."""
    counts = {d.say("probability_trees.red"): red, d.say("probability_trees.blue"): blue}
    branches = []
    for first, count in counts.items():
        branches.append(TreeBranch(path=[first], probability=f"{count}/{red + blue}"))
        for second, left in (counts | {first: count - gone}).items():
            branches.append(TreeBranch(path=[first, second], probability=f"{left}/{red + blue - gone}"))
    return ProbabilityTree(branches=branches)


@skill("statistics", 10)
def probability_trees(d: Draw) -> Worked:
    red, blue = d.whole(2, 7), d.whole(2, 7)
    every, gone = red + blue, int(d.difficulty > 1)
    how = d.say("without") if gone else d.say("with")
    event = d.say("different") if d.difficulty == 3 else d.say("both_red")
    text = d.sentences(_bag(d, red, blue), d.say("ask", how=how, event=event))
    paths = [(red, blue), (blue, red)] if d.difficulty == 3 else [(red, red - gone)]
    formula = total(*(times(frac(first, every), frac(second, every - gone)) for first, second in paths))
    good, possible = sum(first * second for first, second in paths), every * (every - gone)
    hint = d.say("hint")
    why = d.say("second", left=every - gone)
    if d.difficulty == 3:
        why = d.sentences(why, d.say("two_ways"))
    value = Fraction(good, possible)
    mistakes = {
        "replacement": Fraction(red * red, every**2)
        if d.difficulty == 2
        else Fraction(2 * red * blue, every**2)
        if gone
        else Fraction(red * (red - 1), every * (every - 1)),
        "one_path": value / 2 if d.difficulty == 3 else None,
        "one_draw": Fraction(red, every),
    }
    return Worked(
        text,
        num(value),
        "equivalent",
        hint,
        [why, chain("p", formula, frac(good, possible), value)],
        task("word_problem", formula),
        mistakes=mistakes,
        solution_figure=two_draws(d, red, blue, gone),
    )
