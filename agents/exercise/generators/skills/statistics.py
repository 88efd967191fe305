"""Statistics and percentage changes."""

import math
from fractions import Fraction
from statistics import median

from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, minus_if, percent, rounded, task, times, total


def _series(d: Draw, values: list[int]) -> str:
    return d.say("comma").join(f"${value}$" for value in values)


def _about(d: Draw, values: list[int], measure: str) -> str:
    return d.say("means.ask", measure=d.say(measure), values=_series(d, values))


def _in_order(d: Draw, values: list[int]) -> str:
    return d.say("medians.in_order", values=_series(d, sorted(values)))


@skill("statistics", (7, 8, 9), until=11, starts={"france": 8})
def means(d: Draw) -> Worked:
    values = [d.whole(3, 19) for _ in range(d.pick(4, 5))]
    if d.difficulty == 1:
        mean = Fraction(sum(values), len(values))
        hint = d.say("hint")
        steps = [hint, chain(frac(total(*values), len(values)), frac(sum(values), len(values)), dec(mean))]
        mistakes: Mistakes = {
            "total_only": sum(values),
            "median": dec(median(map(Fraction, values))),
            "forgot_value": dec(Fraction(sum(values[:-1]), len(values))),
        }
        return Worked(
            _about(d, values, "measure"), dec(mean), "equivalent", hint, steps, task("mean", *values), mistakes=mistakes
        )
    if d.difficulty == 2:
        values, counts = sorted(d.shuffled(range(5, 19))[:3]), [d.whole(2, 9) for _ in range(3)]
        need(sum(counts) in (10, 20))
        groups = list(zip(counts, values, strict=True))
        weighted = sum(count * value for count, value in groups)
        said = [d.say("scored", count=count, value=value) for count, value in groups]
        text = d.say("ask_weighted", first=said[0], second=said[1], third=said[2])
        hint = d.say("hint_weighted")
        formula, answer = (
            frac(total(*(times(*group) for group in groups)), total(*counts)),
            dec(Fraction(weighted, sum(counts))),
        )
        mistakes = {
            "unweighted": dec(rounded(Fraction(sum(values), 3), 2)),
            "by_groups": dec(rounded(Fraction(weighted, 3), 2)),
        }
        return Worked(
            text,
            answer,
            "equivalent",
            hint,
            [hint, chain(formula, frac(weighted, sum(counts)), answer)],
            task("word_problem", formula),
            mistakes=mistakes,
        )
    need(sum(values) % len(values) == 0)
    *known, missing = values
    target = sum(values) // len(values)
    text = d.say("ask_missing", scores=_series(d, known), target=target)
    hint = d.say("hint_missing")
    needed = chain(times(len(values), target), sum(values))
    steps = [
        d.say("needed", needed=needed),
        chain(f"{sum(values)} - ({total(*known)})", missing),
    ]
    mistakes = {"target": target, "total_only": sum(values)}
    return Worked(text, str(missing), "reduced", hint, steps, mistakes=mistakes)


@skill("statistics", (8, 8, 9), until=11, starts={"france": 9}, leads_to="spread")
def medians(d: Draw) -> Worked:
    values = [
        d.whole(d.by_difficulty(1, 1, -12), d.by_difficulty(20, 30, 15))
        for _ in range(d.by_difficulty(d.pick(5, 7), 6, d.pick(8, 10)))
    ]
    ordered, half = sorted(values), len(values) // 2
    need(values != ordered)
    if len(values) % 2:
        answer = str(ordered[half])
        why = d.say("middle", answer=answer)
    else:
        low, high = ordered[half - 1 : half + 1]
        need(low and high)
        answer = dec(Fraction(low + high, 2))
        working = chain(frac(total(low, high), 2), answer)
        why = d.say("two_middles", working=working)
    hint = d.say("hint")
    mistakes = {
        "unordered": dec(Fraction(values[half] + values[-half - 1], 2)),
        "mean": dec(rounded(Fraction(sum(values), len(values)), 2)),
        "position": dec(Fraction(len(values) + 1, 2)),
    }
    return Worked(
        _about(d, values, "measure"),
        answer,
        "equivalent",
        hint,
        [_in_order(d, values), why],
        task("median", *values),
        mistakes=mistakes,
    )


@skill("statistics", (8, 10, 10), starts={"france": 10})
def spread(d: Draw) -> Worked:
    # With 7 or 11 values, the French and English definitions of a quartile agree.
    values = d.shuffled(range(1, 40))[: d.by_difficulty(6, 7, 11)]
    ordered = sorted(values)
    if d.difficulty == 1:
        hint = d.say("hint_range")
        value = ordered[-1] - ordered[0]
        steps = [hint, chain(f"{ordered[-1]} - {ordered[0]}", value)]
        mistakes = {"medians.unordered": abs(values[-1] - values[0]), "largest": ordered[-1]}
        return Worked(
            _about(d, values, "range"), str(value), "reduced", hint, steps, task("range", *values), mistakes=mistakes
        )
    ranks = [math.ceil(len(values) * quarter / 4) for quarter in (1, 3)]
    lower, upper = (ordered[rank - 1] for rank in ranks)
    found = [
        d.say("quartile", n=n, rank=rank, value=value)
        for n, rank, value in zip((1, 3), ranks, (lower, upper), strict=True)
    ]
    hint = d.say("hint_quartiles")
    if d.difficulty == 2:
        mistakes = {"medians.position": ranks[0], "medians.unordered": values[ranks[0] - 1], "upper": upper}
        return Worked(
            _about(d, values, "lower_quartile"),
            str(lower),
            "reduced",
            hint,
            [_in_order(d, values), found[0]],
            mistakes=mistakes,
        )
    steps = [_in_order(d, values), *found, chain("Q_3 - Q_1", f"{upper} - {lower}", upper - lower)]
    mistakes = {"whole_range": ordered[-1] - ordered[0], "medians.position": ranks[1] - ranks[0]}
    return Worked(
        _about(d, values, "interquartile_range"), str(upper - lower), "reduced", hint, steps, mistakes=mistakes
    )


def _change(d: Draw, rate: int) -> str:
    return d.say("percentage_change.rises" if rate > 0 else "percentage_change.falls", rate=percent(abs(rate)))


def _multiplier(d: Draw, rate: int) -> tuple[str, str]:
    value = dec(1 + Fraction(rate, 100))
    working = chain(total(1, minus_if(rate) + frac(abs(rate), 100)), value)
    return value, d.say("percentage_change.multiplier", working=working)


@skill("statistics", (8, 9, 10), starts={"france": 9}, leads_to="successive_changes")
def percentage_change(d: Draw) -> Worked:
    rate, before = 5 * d.signed(12), 20 * d.whole(2, 20)
    need(before != 100)
    after, (multiplier, why) = before * (100 + rate) // 100, _multiplier(d, rate)
    if d.difficulty == 2:
        text = d.say("ask_rate", before=before, after=after)
        hint = d.say("hint_rate")
        formula = frac(f"{after} - {before}", before)
        steps = [hint, chain(formula, dec(Fraction(rate, 100)), percent(rate))]
        mistakes: Mistakes = {
            "by_new_price": percent(rounded(Fraction(100 * rate, 100 + rate), 1)),
            "as_amount": percent(after - before),
            "multiplier_as_rate": percent(100 + rate),
        }
        return Worked(text, percent(rate), "equivalent", hint, steps, task("word_problem", formula), mistakes=mistakes)
    if d.difficulty == 1:
        text = d.say("ask_new", before=before, change=_change(d, rate))
        hint = d.say("hint_new")
        formula, value = times(before, multiplier), after
    else:
        text = d.say("ask_original", change=_change(d, rate), after=after)
        hint = d.say("hint_original")
        formula, value = frac(after, multiplier), before
    mistakes = (
        {"as_amount": before + rate, "change_only": abs(after - before)}
        if d.difficulty == 1
        else {"opposite_change": dec(Fraction(after * (100 - rate), 100)), "as_amount": after - rate}
    )
    return Worked(
        text,
        str(value),
        "reduced",
        hint,
        [why, chain(formula, value)],
        task("word_problem", formula),
        mistakes=mistakes,
    )


@skill("statistics", 10, starts={"france": 11})
def successive_changes(d: Draw) -> Worked:
    rates = [10 * d.easy(6), d.by_difficulty(10, 5, 10) * d.easy(6), 10 * d.signed(5)][: d.by_difficulty(2, 2, 3)]
    need(d.difficulty == 1 or min(rates) < 0 < max(rates))
    overall = math.prod(1 + Fraction(rate, 100) for rate in rates)
    changes = d.say("then").join(_change(d, rate) for rate in rates)
    text = d.say("ask", changes=changes)
    hint = d.say("hint")
    product, answer = times(*(_multiplier(d, rate)[0] for rate in rates)), percent(100 * (overall - 1))
    steps = [hint, chain(product, dec(overall)), chain(f"{dec(overall)} - 1", dec(overall - 1), answer)]
    mistakes = {"added": percent(sum(rates)), "percentage_change.multiplier_as_rate": percent(100 * overall)}
    return Worked(text, answer, "equivalent", hint, steps, task("word_problem", f"{product} - 1"), mistakes=mistakes)
