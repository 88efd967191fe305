"""Counting, and probability that needs no figure."""

import math
from fractions import Fraction

from agents.exercise.generators.answering import (
    WrongNumbers,
    about,
    decimal,
    exact,
    product,
    quotient,
    sums,
    table,
    yes_or_no,
)
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, num, par, times, total


def _chance(d: Draw, low: int = 1, high: int = 9, out_of: int = 10) -> Fraction:
    return Fraction(d.whole(low, high), out_of)


def _distribution(d: Draw, count: int) -> list[Fraction]:
    chances = [_chance(d, 1, 8, 20) for _ in range(count - 1)]
    need(Fraction(2, 5) < sum(chances) < 1)
    return [*chances, 1 - sum(chances, Fraction(0))]


@skill("statistics", (8, 10, 10), until=13, starts={"japan": 7}, leads_to="permutations_and_combinations")
def counting_outcomes(d: Draw) -> Worked:
    if d.difficulty == 1:
        counts = [d.whole(2, 6) for _ in range(3)]
        d.let(a=counts[0], b=counts[1], c=counts[2])
        mistakes = {"slips.added": sum(counts), "slips.stopped": counts[0] * counts[1]}
        return exact(d, math.prod(counts), chain(times(*counts), math.prod(counts)), mistakes=mistakes)
    if d.difficulty == 2:
        teams = d.whole(5, 20)
        d.let(teams=teams)
        step = chain(frac(times(teams, teams - 1), 2), math.comb(teams, 2))
        mistakes = {"twice": teams * (teams - 1), "repeats": teams * teams}
        return exact(d, math.comb(teams, 2), step, ask="league", hint="hint_league", mistakes=mistakes)
    digits, length = d.whole(5, 9), d.whole(3, 4)
    odd, answer = (digits + 1) // 2, (digits + 1) // 2 * math.perm(digits - 1, length - 1)
    d.let(digits=digits, length=length)
    mistakes = {"repeats": odd * digits ** (length - 1), "condition": math.perm(digits, length)}
    step = chain(times(odd, *range(digits - 1, digits - length, -1)), answer)
    return exact(d, answer, step, ask="odd", hint="hint_odd", mistakes=mistakes)


@skill("statistics", 12, starts={"france": 13, "japan": 11})
def permutations_and_combinations(d: Draw) -> Worked:
    n, k = d.whole(6, 14), d.whole(3, 4)
    d.let(n=n, k=k)
    ordered, unordered = math.perm(n, k), math.comb(n, k)
    falling = times(*range(n, n - k, -1))
    if d.difficulty == 1:
        return exact(
            d,
            ordered,
            chain(falling, ordered),
            mistakes={"order_matters": unordered, "counting_outcomes.repeats": n**k},
        )
    if d.difficulty == 2:
        step = chain(rf"\binom{{{n}}}{{{k}}}", frac(falling, times(*range(k, 0, -1))), unordered)
        mistakes = {"no_order": ordered, "by_k": ordered // k}
        return exact(d, unordered, step, ask="team", hint="hint_team", mistakes=mistakes)
    others = d.whole(4, 9)
    d.let(others=others)
    pairs = math.comb(others, 2)
    step = chain(
        times(rf"\binom{{{n}}}{{{k}}}", rf"\binom{{{others}}}{{2}}"), times(unordered, pairs), unordered * pairs
    )
    mistakes = {
        "slips.added": unordered + pairs,
        "counting_outcomes.condition": math.comb(n + others, k + 2),
        "no_order": ordered * 2 * pairs,
    }
    return exact(d, unordered * pairs, step, ask="mixed", hint="hint_team", mistakes=mistakes)


@skill("statistics", (8, 9, 10), until=11, starts={"france": 9})
def missing_probabilities(d: Draw) -> Worked:
    if d.difficulty == 1:
        chance = _chance(d, 3, 35, 100)
        d.let(chance=dec(chance))
        mistakes = {"complement": chance, "out_of_hundred": 100 - chance}
        return decimal(d, 1 - chance, sums(f"1 - {dec(chance)}", 1 - chance), mistakes=mistakes)
    chances, factor = _distribution(d, 4), d.whole(2, 4)
    known = chances[: d.by_difficulty(3, 3, 2)]
    rest = 1 - sum(known, Fraction(0))
    cells = [*map(dec, known), "x", f"{factor}x"][:4]
    d.let(table=table([d.say("sector"), *"ABCD"], [d.say("probability"), *(f"${cell}$" for cell in cells)]))
    left = sums(f"1 - ({' + '.join(map(dec, known))})", rest)
    if d.difficulty == 2:
        return decimal(
            d, rest, left, ask="spinner", mistakes={"complement": 1 - rest, "equally_likely": Fraction(1, 4)}
        )
    answer = rest / (factor + 1)
    need((100 * answer).denominator == 1)
    mistakes = {"slips.stopped": rest, "slips.other": factor * answer, "equally_likely": rest / 2}
    return decimal(
        d, answer, left, f"${factor + 1}x = {dec(rest)}$", sums("x", answer), ask="spinner", mistakes=mistakes
    )


@skill("statistics", (8, 9, 10), until=11, starts={"france": 10})
def expected_frequencies(d: Draw) -> Worked:
    chance, trials, more = _chance(d, 3, 17, 20), 20 * d.whole(2, 10), 100 * d.whole(3, 12)
    need(2 * chance != 1)
    hits = chance * trials
    d.let(chance=dec(chance), trials=trials, hits=hits, more=more)
    if d.difficulty == 1:
        mistakes = {"opposite": trials - hits, "slips.divided": trials / chance}
        return decimal(d, hits, sums(product(chance, trials), hits), mistakes=mistakes)
    if d.difficulty == 2:
        steps = sums(quotient(hits, trials), chance), sums(product(chance, more), chance * more)
        mistakes = {"missing_probabilities.equally_likely": Fraction(more, 2), "slips.stopped": chance}
        return decimal(d, chance * more, *steps, ask="pin", hint="hint_pin", mistakes=mistakes)
    few, lucky = 20, int(20 * chance) + d.signed(3, 2)
    many = d.pick(180, 230, 380, 480)
    often = int(chance * many) + d.signed(4)
    d.let(trials=few, hits=lucky, more=many, often=often)
    best = Fraction(lucky + often, few + many)
    mistakes = {
        "small_sample": Fraction(lucky, few),
        "mean_of_rates": (Fraction(lucky, few) + Fraction(often, many)) / 2,
    }
    step = sums(frac(f"{lucky} + {often}", f"{few} + {many}"), best)
    return decimal(d, best, step, ask="pooled", hint="hint_pooled", mistakes=mistakes)


@skill("statistics", (11, 11, 12), until=13)
def conditional_probability(d: Draw) -> Worked:
    a, given, otherwise = _chance(d, 2, 8), _chance(d, 2, 18, 20), _chance(d, 1, 9)
    need(given != otherwise and a != given)
    both = a * given
    d.let(a=dec(a), given=dec(given), both=dec(both), otherwise=dec(otherwise))
    if d.difficulty == 1:
        step = sums(r"P(B \mid A)", frac(dec(both), dec(a)), given)
        return decimal(d, given, step, mistakes={"slips.multiplied": both * a, "slips.both_not_given": both})
    if d.difficulty == 2:
        both_count, only_first, only_second, neither = (d.whole(3, 14) for _ in range(4))
        first, second = both_count + only_first, both_count + only_second
        everyone = first + only_second + neither
        d.let(everyone=everyone, first=first, second=second, both=both_count)
        answer = Fraction(both_count, first)
        wrong = {
            "slips.swapped_condition": Fraction(both_count, second),
            "slips.both_not_given": Fraction(both_count, everyone),
        }
        return exact(
            d,
            answer,
            chain(frac(both_count, first), answer),
            ask="club",
            hint="hint_club",
            kind="equivalent",
            mistakes=wrong,
        )
    b = both + (1 - a) * otherwise
    steps = (
        sums("P(B)", f"{product(a, given)} + {product(1 - a, otherwise)}", b),
        about(frac(dec(both), dec(b)), both / b, 3),
    )
    mistakes = {"slips.swapped_condition": given, "slips.both_not_given": both, "slips.stopped": b}
    return decimal(d, both / b, *steps, ask="reverse", hint="hint_reverse", places=3, mistakes=mistakes)


@skill("statistics", (10, 11, 12), until=13, starts={"france": 12, "china": 11, "japan": 11})
def independent_events(d: Draw) -> Worked:
    a, b = _chance(d, 1, 6), _chance(d, 2, 9, 20)
    d.let(a=dec(a), b=dec(b))
    if d.difficulty == 1:
        mistakes = {"slips.added": a + b if a + b < 1 else None, "neither": (1 - a) * (1 - b)}
        return decimal(d, a * b, sums(product(a, b), a * b), mistakes=mistakes)
    if d.difficulty == 2:
        neither = (1 - a) * (1 - b)
        steps = sums(product(1 - a, 1 - b), neither), sums(f"1 - {dec(neither)}", 1 - neither)
        mistakes = {"overlap": a + b if a + b < 1 else None, "complement": neither, "exactly_one": a + b - 2 * a * b}
        return decimal(d, 1 - neither, *steps, ask="at_least", hint="hint_at_least", mistakes=mistakes)
    both = a * b + d.pick(0, 0, 1, -1) * Fraction(1, 50)
    need(0 < both < min(a, b))
    d.let(both=dec(both))
    steps = sums("P(A) \\times P(B)", product(a, b), a * b), d.say("equal" if both == a * b else "unequal")
    return yes_or_no(d, *steps, is_yes=both == a * b, mistake="test", ask="whether", hint="hint_whether")


def binomial(n: int, chance: Fraction, k: int) -> Fraction:
    return math.comb(n, k) * chance**k * (1 - chance) ** (n - k)


def binomial_formula(n: int, chance: Fraction, k: int) -> str:
    return product(rf"\binom{{{n}}}{{{k}}}", f"{dec(chance)}^{k}", f"{dec(1 - chance)}^{{{n - k}}}")


@skill("statistics", 12, starts={"france": 13})
def binomial_distribution(d: Draw) -> Worked:
    n, chance, k = d.whole(5, 12), _chance(d, 2, 9, 20), d.whole(2, 3)
    d.let(n=n, chance=dec(chance), k=k)
    terms = [binomial(n, chance, each) for each in range(k + 1)]
    if d.difficulty == 1:
        mistakes: WrongNumbers = {
            "binomial_expansion.no_binomial": terms[k] / math.comb(n, k),
            "swapped": binomial(n, 1 - chance, k),
            "cumulative": sum(terms),
        }
        step = about(f"P(X = {k}) = {binomial_formula(n, chance, k)}", terms[k], 3)
        return decimal(d, terms[k], step, places=3, mistakes=mistakes)
    if d.difficulty == 2:
        step = about(f"1 - {dec(1 - chance)}^{{{n}}}", 1 - terms[0], 3)
        mistakes = {"complement": terms[0], "independent_events.exactly_one": terms[1]}
        return decimal(
            d, 1 - terms[0], step, ask="at_least", hint="independent_events.hint_at_least", places=3, mistakes=mistakes
        )
    steps = [about(f"P(X = {each})", value, 5) for each, value in enumerate(terms)]
    mistakes = {"last_only": terms[k], "boundary": sum(terms[:-1]), "complement": 1 - sum(terms)}
    working = about(rf"P(X \leq {k})", sum(terms), 3)
    return decimal(d, sum(terms), *steps, working, ask="at_most", hint="hint_at_most", places=3, mistakes=mistakes)


@skill("statistics", 12, starts={"japan": 11})
def expectation_and_variance(d: Draw) -> Worked:
    values = sorted(
        d.shuffled(range(d.by_difficulty(1, -4, -2), d.by_difficulty(8, 11, 5)))[: d.by_difficulty(3, 4, 3)]
    )
    chances = _distribution(d, len(values))
    need(d.difficulty < 3 or all(each.denominator != 20 for each in chances))
    d.let(
        table=table(["$x$", *(f"${each}$" for each in values)], ["$P(X = x)$", *(f"${dec(each)}$" for each in chances)])
    )
    pairs = list(zip(values, chances, strict=True))
    mean = sum((value * chance for value, chance in pairs), Fraction(0))
    need(mean)
    first = sums("E(X)", total(*(product(num(value), chance) for value, chance in pairs)), mean)
    if d.difficulty < 3:
        mistakes = {"unweighted": Fraction(sum(values), len(values)), "divided_again": mean / len(values)}
        return decimal(d, mean, first, mistakes=mistakes)
    squares = sum((value**2 * chance for value, chance in pairs), Fraction(0))
    second = sums("E(X^2)", total(*(product(f"{par(value)}^2", chance) for value, chance in pairs)), squares)
    last = sums(f"{dec(squares)} - {par(dec(mean))}^2", squares - mean**2)
    mistakes = {"slips.stopped": squares, "mean_not_squared": squares - mean}
    return decimal(d, squares - mean**2, first, second, last, ask="variance", hint="hint_variance", mistakes=mistakes)
