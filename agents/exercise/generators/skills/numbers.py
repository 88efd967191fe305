"""Calculation with whole numbers, fractions, powers and percentages."""

import math
from collections import Counter
from fractions import Fraction

from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    chain,
    dec,
    frac,
    minus_if,
    num,
    par,
    percent,
    power,
    task,
    times,
    total,
)

_PRODUCT = r"a^{m} \times a^{p} = a^{m+p}"
_QUOTIENT = r"\frac{a^{m}}{a^{p}} = a^{m-p}"
_POWER = r"\left(a^{m}\right)^{p} = a^{mp}"


@skill("numbers", (7, 8, 9))
def order_of_operations(d: Draw) -> Worked:
    a, b, c, e = d.easy(12, 2), d.whole(2, 9), d.easy(9, 2), d.whole(2, 9)
    if d.difficulty == 1:
        steps, value = [f"{a} + {times(b, c)}", f"{a} + {b * c}"], a + b * c
    elif d.difficulty == 2:
        need(abs(c - e) > 1)
        need(d.year > 8 or a > b * (c - e) > 0)  # Products of negative numbers come a year later.
        steps = [rf"{a} - {b} \times ({c} - {e})", f"{a} - {times(b, c - e)}", total(a, -b * (c - e))]
        value = a - b * (c - e)
    else:
        need(1 < abs(c + e) < 7 and b < 6)
        steps = [
            rf"{a * e} \div {e} - {b} \times ({c} + {e})^{{2}}",
            rf"{a} - {b} \times {par(c + e)}^{{2}}",
            f"{a} - {times(b, (c + e) ** 2)}",
        ]
        value = a - b * (c + e) ** 2
    hint = d.say("hint")
    text = d.say("work_out", formula=steps[0])
    mistakes = {
        "left_to_right": d.by_difficulty((a + b) * c, (a - b) * (c - e), (a - b) * (c + e) ** 2),
        **d.by_difficulty(
            {"added_all": a + b + c},
            {"ignored_brackets": a - b * c - e, "wrong_sign": a + b * (c - e)},
            {"squared_product": a - (b * (c + e)) ** 2, "doubled_not_squared": a - 2 * b * (c + e)},
        ),
    }
    return Worked(
        text, str(value), "reduced", hint, [hint, chain(*steps, value)], task("evaluate", steps[0]), mistakes=mistakes
    )


def _as_fraction(d: Draw, formula: str, value: Fraction, hint: str, steps: list[str], mistakes: Mistakes) -> Worked:
    need(value.denominator > 1)
    text = d.say("add_fractions.ask", formula=formula)
    return Worked(text, num(value), "lowest_terms", hint, steps, task("evaluate", formula), mistakes=mistakes)


@skill("numbers", (7, 8, 9))
def add_fractions(d: Draw) -> Worked:
    parts = [d.fraction(), d.fraction(d.by_difficulty(12, 9, 6)) * (1 if d.difficulty == 1 else d.pick(1, -1))]
    if d.difficulty == 3:
        parts.insert(d.whole(0, 2), d.pick(Fraction(d.signed(3)), -d.fraction(6)))
    bottoms = [part.denominator for part in parts]
    common = math.lcm(*bottoms)
    need(len(set(bottoms)) == len(bottoms) and common <= 40 and (common in bottoms) == (d.difficulty == 1))
    formula, value = total(*parts), sum(parts, Fraction(0))
    over_common = total(*(minus_if(part) + frac(abs(part * common), common) for part in parts))
    steps = [
        d.say("denominator", common=common),
        chain(formula, over_common, minus_if(value) + frac(abs(value * common), common), value),
    ]
    hint = d.say("hint")
    tops = sum(part.numerator for part in parts)
    mistakes = {
        "added_denominators": Fraction(tops, sum(bottoms)),
        "kept_numerators": Fraction(tops, common),
        "multiplied_denominators": Fraction(tops, math.prod(bottoms)),
    }
    return _as_fraction(d, formula, value, hint, steps, mistakes)


@skill("numbers", (7, 8, 9), starts={"france": 9})
def multiply_fractions(d: Draw) -> Worked:
    a, b, c = d.fraction(), d.fraction(), d.fraction(6)
    factor = b if d.difficulty == 1 else 1 / b
    need(a != b and factor.denominator > 1)
    product = frac(times(a.numerator, factor.numerator), times(a.denominator, factor.denominator))
    unreduced = frac(a.numerator * factor.numerator, a.denominator * factor.denominator)
    if d.difficulty == 1:
        hint = d.say("hint_product")
        mistakes = {"crossed": a / b, "added": a + b}
        return _as_fraction(
            d, times(a, b), a * b, hint, [hint, chain(times(a, b), product, unreduced, a * b)], mistakes
        )
    hint = d.say("hint_quotient")
    quotient = rf"{num(a)} \div {num(b)}"
    steps = [hint, chain(quotient, times(a, factor), unreduced, a / b)]
    if d.difficulty == 2:
        mistakes = {"not_inverted": a * b, "inverted_first": b / a}
        return _as_fraction(d, quotient, a / b, hint, steps, mistakes)
    common = math.lcm(c.denominator, (a / b).denominator)
    need(common <= 36)
    steps.append(chain(total(c, -a / b), f"{frac(c * common, common)} - {frac(a / b * common, common)}", c - a / b))
    first = d.say("division_first")
    mistakes = {"order_of_operations.left_to_right": (c - a) / b, "not_inverted": c - a * b}
    return _as_fraction(d, f"{num(c)} - {quotient}", c - a / b, d.sentences(first, hint), steps, mistakes)


@skill("numbers", (9, 10, 10))
def powers(d: Draw) -> Worked:
    base, m, n, p = d.pick(2, 3, 5, 7, 10), d.easy(9, 2), d.easy(9, 2), d.whole(2, 9)
    first, second = power(base, m), power(base, n)
    formula, working, exponent = d.by_difficulty(
        (times(first, second), f"{m} + {n}", m + n),
        (frac(times(first, second), power(base, p)), f"{m} + {par(n)} - {p}", m + n - p),
        (frac(rf"\left({first}\right)^{{{p}}}", second), f"{times(m, p)} - {par(n)}", m * p - n),
    )
    need(1 < abs(exponent) <= 30)
    rules = d.by_difficulty(
        [_PRODUCT],
        [_PRODUCT, _QUOTIENT],
        [_POWER, _QUOTIENT],
    )
    hint = d.say("use", rule=rules[0]) if len(rules) == 1 else d.say("use_both", first=rules[0], second=rules[1])
    text = d.say("ask", formula=formula, base=base)
    steps = [hint, chain(formula, f"{base}^{{{working}}}", f"{base}^{{{exponent}}}"), chain("n", exponent)]
    mistakes = d.by_difficulty(
        {"multiplied": m * n, "subtracted": m - n},
        {"multiplied": m * n - p, "added_below": m + n + p},
        {"added_power": m + p - n, "added_below": m * p + n},
    )
    return Worked(text, str(exponent), "reduced", hint, steps, task("word_problem", working), mistakes=mistakes)


@skill("numbers", 9)
def scientific_notation(d: Draw) -> Worked:
    digits, exponent = (
        d.whole(11, d.by_difficulty(99, 999, 99)),
        d.by_difficulty(d.whole(2, 6), -d.whole(2, 5), d.signed(9, 2)),
    )
    need(digits % 10)
    mantissa = Fraction(digits, 10 ** (len(str(digits)) - 1))
    if d.difficulty < 3:
        value = mantissa * Fraction(10) ** exponent
        formula = f"{int(value):,}".replace(",", r"\,") if d.difficulty == 1 else dec(value)
        steps = [d.say("moves", places=abs(exponent), mantissa=dec(mantissa))]
        working = []
    else:
        factor, other = d.whole(3, 9), d.signed(9, 2)
        need(mantissa * factor > 10 and abs(exponent + other) > 2)
        formula = times(dec(mantissa), power(10, exponent), factor, power(10, other))
        steps = [d.say("product")]
        working = [times(dec(mantissa * factor), power(10, exponent + other))]
        mantissa, exponent = mantissa * factor / 10, exponent + other + 1
    answer = times(dec(mantissa), power(10, exponent))
    text = d.say("ask", formula=formula)
    hint = d.say("hint")
    mistakes = {
        "exponent_sign": times(dec(mantissa), power(10, -exponent)),
        "miscounted": times(dec(mantissa), f"10^{{{exponent + (1 if d.difficulty < 3 else -1)}}}"),
    }
    return Worked(
        text,
        answer,
        "scientific",
        hint,
        [*steps, chain(formula, *working, answer)],
        task("evaluate", formula),
        mistakes=mistakes,
    )


def _prime_factors(value: int) -> list[int]:
    smallest = next((n for n in range(2, value + 1) if value % n == 0), None)
    return [smallest, *_prime_factors(value // smallest)] if smallest else []


def _as_primes(value: int) -> str:
    return times(*(power(prime, count) for prime, count in Counter(_prime_factors(value)).items()))


@skill("numbers", (8, 8, 9), until=11)
def prime_factors(d: Draw) -> Worked:
    value = d.whole(*d.by_difficulty((12, 100), (100, 500), (500, 3000)))
    primes = _prime_factors(value)
    need(len(primes) >= d.by_difficulty(3, 3, 4) and primes[-1] <= 13 and len(primes) < 7)
    working = [times(*primes[:count], math.prod(primes[count:])) for count in range(1, len(primes))]
    text = d.say("ask", value=value)
    hint = d.say("hint")
    answer = _as_primes(value)
    mistakes = {"lost_repeat": _as_primes(math.prod(set(primes))), "stopped_early": _as_primes(value // primes[-1])}
    return Worked(
        text,
        answer,
        "factored",
        hint,
        [hint, chain(value, *working, answer)],
        task("factorise", value),
        mistakes=mistakes,
    )


@skill("numbers", (7, 8, 9), until=11, starts={"france": 9})
def common_divisors(d: Draw) -> Worked:
    shared = d.by_difficulty(d.whole(2, 9), d.pick(2, 3, 4, 5, 6), d.pick(12, 14, 15, 18, 21, 24, 28, 30, 36))
    a, b = (shared * d.whole(2, 9) for _ in range(2))
    need(math.gcd(a, b) == shared)
    if d.difficulty == 2:
        name, value = d.say("multiple"), math.lcm(a, b)
        rule = d.say("higher")
    else:
        name, value = d.say("factor"), shared
        rule = d.say("lower")
    text = d.say("ask", name=name, a=a, b=b)
    hint = d.say("hint")
    steps = [chain(a, _as_primes(a)), chain(b, _as_primes(b)), rule, chain(_as_primes(value), value)]
    mistakes = {
        "swapped": a * b // value,
        "product": a * b if d.difficulty == 2 else None,
        "not_highest": None if d.difficulty == 2 else _prime_factors(shared)[0],
    }
    return Worked(
        text, str(value), "reduced", hint, steps, task("lcm" if d.difficulty == 2 else "gcd", a, b), mistakes=mistakes
    )


@skill("numbers", (7, 8, 9), until=11, leads_to="percentage_change")
def percentages(d: Draw) -> Worked:
    rate, whole = 5 * d.whole(1, 19), 20 * d.whole(2, 25)
    need(whole != 100)
    part, share = rate * whole // 100, dec(Fraction(rate, 100))
    if d.difficulty == 1:
        text = d.say("ask_part", rate=percent(rate), whole=whole)
        hint = d.say("hint_part")
        formula, answer, working = times(share, whole), str(part), []
    elif d.difficulty == 2:
        text = d.say("ask_rate", whole=whole, part=part)
        hint = d.say("hint_rate")
        formula, answer, working = frac(part, whole), percent(rate), [share]
    else:
        text = d.say("ask_whole", part=part, rate=percent(rate))
        hint = d.say("hint_whole")
        formula, answer, working = frac(part, share), str(whole), []
    steps = [hint, chain(formula, *working, answer)]
    mistakes: Mistakes = d.by_difficulty(
        {"remainder": whole - part, "by_ten": part * 10},
        {"remainder": percent(100 - rate), "part_as_rate": percent(part)},
        {"of_the_part": dec(Fraction(part * rate, 100)), "remainder": whole - part},
    )
    return Worked(
        text,
        answer,
        "equivalent" if d.difficulty == 2 else "reduced",
        hint,
        steps,
        task("word_problem", formula),
        mistakes=mistakes,
    )
