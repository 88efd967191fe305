"""Patterns of numbers, progressions and their limits."""

import itertools
from fractions import Fraction

from agents.exercise.generators.answering import WrongNumbers, exact, listing, poly_in
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import Number, chain, frac, num, par, power, term, times, total


def _raised(base: Number, exponent: object) -> str:
    written = rf"\left({num(base)}\right)" if base.denominator > 1 else par(base)
    return f"{written}^{{{exponent}}}"


def _gaps(values: list[int]) -> list[int]:
    return [after - before for before, after in itertools.pairwise(values)]


@skill("sequences", (7, 8, 9), until=11, leads_to="nth_terms")
def next_terms(d: Draw) -> Worked:
    first, step = d.whole(2, 12), d.whole(3, 9)
    rule = d.pick(*d.by_difficulty(("add", "subtract"), ("multiply", "two_before"), ("squares", "cubes", "triangles")))
    start = first % 4 + 1
    values = {
        "add": [first + step * n for n in range(7)],
        "subtract": [first + step * (7 - n) for n in range(7)],
        "multiply": [(first // 2 + 1) * (2 + step % 2) ** n for n in range(7)],
        "two_before": [
            a * first + b * (first + step) for a, b in ((1, 0), (0, 1), (1, 1), (1, 2), (2, 3), (3, 5), (5, 8))
        ],
        "squares": [n * n for n in range(first, first + 7)],
        "cubes": [n**3 for n in range(start, start + 7)],
        "triangles": [n * (n + 1) // 2 for n in range(first, first + 7)],
    }[rule]
    d.let(
        terms=listing(d, values[:5]),
        kind=d.say(f"is_{rule}" if d.difficulty > 1 else "is_add"),
        step=step,
        ratio=2 + step % 2,
    )
    same_gap = 2 * values[4] - values[3]
    mistakes = {"same_gap": same_gap, "too_far": values[6], "direction": values[3] if d.difficulty == 1 else None}
    return exact(d, values[5], d.say(rule), d.say("next", value=values[5]), mistakes=mistakes)


@skill("sequences", (8, 9, 10), until=11, starts={"france": 10, "china": 8}, leads_to="quadratic_sequences")
def nth_terms(d: Draw) -> Worked:
    step, first = d.by_difficulty(1, -1, 1) * d.whole(2, 9), d.whole(2, 30)
    need(first != step)
    formula = poly_in("n", step, first - step)
    d.let(terms=listing(d, [first + step * n for n in range(4)]), step=step)
    working = chain(f"{first} + {times(par(step), '(n - 1)')}", formula)
    if d.difficulty < 3:
        mistakes = {"first_as_constant": poly_in("n", step, first), "term_to_term": poly_in("n", 1, step)}
        return exact(d, formula, working, kind="equivalent", mistakes=mistakes)
    place = d.whole(20, 80)
    target = first + step * (place - 1)
    d.let(target=target)
    wrong = {"slips.one_out": place - 1, "slips.stopped": step * place}
    return exact(d, place, working, f"${formula} = {target}$", f"$n = {place}$", ask="place", mistakes=wrong)


@skill("sequences", 11, starts={"france": 12, "china": 12, "japan": 12})
def quadratic_sequences(d: Draw) -> Worked:
    a, b, c = d.by_difficulty(1, 1, d.whole(2, 4)), d.by_difficulty(0, 1, 1) * d.signed(5), d.signed(9)
    values = [a * n * n + b * n + c for n in range(1, 6)]
    d.let(terms=listing(d, values))
    square, answer = term(a, "n^{2}"), poly_in("n", a, b, c)
    steps = [
        d.say("differences", gaps=listing(d, _gaps(values)), second=2 * a, square=square),
        d.say("rest", square=square, rest=listing(d, [b * n + c for n in range(1, 6)]), linear=poly_in("n", b, c)),
        f"${answer}$",
    ]
    mistakes = {"not_halved": poly_in("n", 2 * a, b, c), "as_linear": poly_in("n", 3 * a + b, c - 2 * a)}
    return exact(d, answer, *steps, kind="equivalent", mistakes=mistakes)


def _first_index(d: Draw) -> int:
    """French sequences usually start from 0. The terms asked for move with it, so the answer is the same."""
    return 0 if d.language == "fr" else 1


@skill("sequences", 12, leads_to="sums_of_sequences")
def arithmetic_sequences(d: Draw) -> Worked:
    first, step, count, start = d.signed(20), d.easy(9, 2), d.whole(9, 40), _first_index(d)
    answer = first + count * step
    last = f"u_{{{start + count}}}"
    d.let(first=f"u_{start} = {first}", step=step, last=last)
    if d.difficulty == 1:
        mistakes = {"slips.one_out": answer + step, "no_start": count * step}
        return exact(d, answer, chain(last, f"{first} + {times(count, step)}", answer), mistakes=mistakes)
    early, late = d.whole(2, 4), d.whole(6, 8)
    known = [first + step * n for n in (early, late)]
    d.let(one=f"u_{start + early} = {known[0]}", other=f"u_{start + late} = {known[1]}")
    found = chain(d.say("letter"), frac(f"{known[1]} - {par(known[0])}", f"{start + late} - {start + early}"), step)
    if d.difficulty == 2:
        wrong: WrongNumbers = {
            "all_steps": known[1] - known[0],
            "slips.one_out": Fraction(known[1] - known[0], late - early + 1),
        }
        return exact(d, step, found, ask="difference", mistakes=wrong)
    working = chain(last, f"{known[1]} + {times(count - late, step)}", answer)
    mistakes = {"slips.one_out": answer + step, "from_known": known[1] + count * step}
    return exact(d, answer, found, working, ask="from_two", mistakes=mistakes)


@skill("sequences", 12, leads_to="sums_of_sequences")
def geometric_sequences(d: Draw) -> Worked:
    count, start = d.whole(4, 7), _first_index(d)
    ratio = Fraction(d.pick(*d.by_difficulty((2, 3), (Fraction(1, 2), -2, Fraction(-1, 2)), (2, 3, -2, -3, 4))))
    first = d.whole(2, 7) * ratio.denominator ** d.whole(4, 6)
    if d.difficulty == 3:
        early = d.whole(1, 2)
        known = [first * ratio**n for n in (early, early + 3)]
        d.let(one=f"u_{start + early} = {num(known[0])}", other=f"u_{start + early + 3} = {num(known[1])}")
        letter = d.say("letter")
        steps = chain(f"{letter}^3", frac(num(known[1]), num(known[0])), ratio**3), chain(letter, ratio)
        return exact(d, ratio, *steps, ask="ratio", mistakes={"all_steps": ratio**3, "thirds": ratio**3 / 3})
    answer, last = first * ratio**count, f"u_{start + count}"
    d.let(first=f"u_{start} = {first}", ratio=ratio, last=last)
    mistakes = {
        "slips.one_out": answer * ratio,
        "as_arithmetic": first + count * ratio,
        "times_count": first * ratio * count,
    }
    return exact(d, answer, chain(last, times(first, _raised(ratio, count)), answer), mistakes=mistakes)


@skill("sequences", (12, 12, 13))
def sums_of_sequences(d: Draw) -> Worked:
    first = d.whole(2, 12)
    if d.difficulty == 1:
        step, count = d.whole(2, 7), d.whole(12, 40)
        last = first + (count - 1) * step
        d.let(first=first, step=step, count=count)
        answer = count * (first + last) // 2
        steps = (
            d.say("last", working=chain(f"{first} + {times(count - 1, step)}", last)),
            chain(times(count, frac(f"{first} + {last}", 2)), answer),
        )
        mistakes: WrongNumbers = {
            "forgot_half": 2 * answer,
            "slips.stopped": last,
            "slips.one_out": Fraction(count * (first + last + step), 2),
        }
        return exact(d, answer, *steps, mistakes=mistakes)
    if d.difficulty == 2:
        ratio, count = d.pick(2, 3), d.whole(6, 10)
        d.let(first=first, ratio=ratio, count=count)
        answer, short = (first * (ratio**n - 1) // (ratio - 1) for n in (count, count - 1))
        step_text = chain(times(first, frac(f"1 - {power(ratio, count)}", f"1 - {ratio}")), answer)
        wrong = {"slips.one_out": short, "slips.stopped": answer - short}
        return exact(d, answer, step_text, ask="geometric", hint="hint_geometric", mistakes=wrong)
    shrink = d.pick(1, -1) * Fraction(d.whole(1, 3), d.whole(4, 5))
    d.let(first=first, ratio=shrink)
    limit = first / (1 - shrink)
    slips = {"wrong_sign": first / (1 + shrink), "slips.multiplied": first * (1 - shrink)}
    working = chain(frac(first, f"1 - {par(shrink)}"), limit)
    return exact(d, limit, working, ask="infinite", hint="hint_infinite", mistakes=slips)


@skill("sequences", 12)
def recurrences(d: Draw) -> Worked:
    a, b, first, start = d.easy(3, 2), d.signed(7), d.whole(1, 6), _first_index(d)
    if d.difficulty == 3:
        fixed = d.signed(6)
        need(first != fixed)
        d.let(rule=total(term(a, "u_n"), fixed * (1 - a)), first=f"u_1 = {first}", shifted=total("u_n", -fixed))

        def general(scale: int, exponent: str, constant: int) -> str:
            return total(term(scale, (r" \times " if abs(scale) > 1 else "") + _raised(a, exponent)), constant)

        answer = general(first - fixed, "n-1", fixed)
        steps = d.say("shifted", ratio=a, start=first - fixed), f"$u_n = {answer}$"
        wrong = {"slips.one_out": general(first - fixed, "n", fixed), "slips.stopped": general(first - fixed, "n-1", 0)}
        return exact(d, answer, *steps, ask="general", hint="hint_general", kind="equivalent", mistakes=wrong)
    # With n in the rule, the terms depend on where n starts, so it starts from 1 everywhere.
    start = start if d.difficulty == 1 else 1
    extras = [b if d.difficulty == 1 else b * (start + n) for n in range(4)]
    values = list(itertools.accumulate(extras, lambda value, extra: a * value + extra, initial=first))
    need(len(set(values)) == len(values))
    rule = total(term(a, "u_n"), b if d.difficulty == 1 else term(b, "n"))
    d.let(rule=rule, first=f"u_{start} = {first}", last=f"u_{start + 3}")
    working = [chain(f"u_{start + n + 1}", total(times(a, values[n]), extras[n]), values[n + 1]) for n in range(3)]
    mistakes = {"iteration.too_few": values[2], "iteration.too_many": values[4]}
    return exact(d, values[3], *working, mistakes=mistakes)


@skill("sequences", 13)
def limits_of_sequences(d: Draw) -> Worked:
    a, b, c, e = d.signed(7), d.signed(9), d.whole(2, 6), d.whole(1, 9)
    need(a * e != b * c)
    if d.difficulty == 1:
        ratio = Fraction(d.whole(1, 4), 5)
        d.let(formula=total(b, rf"{'-' if a < 0 else ''}{abs(a) + 1} \times {_raised(ratio, 'n')}"))
        start = b + (a - 1 if a < 0 else a + 1)
        step = rf"$\lim {_raised(ratio, 'n')} = 0$"
        return exact(d, b, step, rf"$\lim u_n = {b}$", hint="hint_power", mistakes={"to_one": start, "all_zero": 0})
    degree = d.difficulty - 1
    top, bottom = ((a, b), (c, e)) if degree == 1 else ((a, d.signed(5), b), (c, 0, e))
    d.let(formula=frac(poly_in("n", *top), poly_in("n", *bottom)), power=power("n", degree))

    def divided(coefficients: tuple[int, ...]) -> str:
        rest = [(each, frac(abs(each), power("n", n))) for n, each in enumerate(coefficients) if n and each]
        return total(coefficients[0], *(("-" if each < 0 else "") + text for each, text in rest))

    steps = f"$u_n = {frac(divided(top), divided(bottom))}$", rf"$\lim u_n = {num(Fraction(a, c))}$"
    return exact(d, Fraction(a, c), *steps, mistakes={"constants": Fraction(b, e), "infinity_over_infinity": 1})
