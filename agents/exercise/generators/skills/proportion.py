"""Percentages, ratio and proportion."""

import math
from fractions import Fraction

from agents.exercise.generators.answering import WrongNumbers, about, decimal, exact, product, quotient, someone, sums
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, percent, sqrt, times, total, with_unit


def multiplier(rate: int | Fraction) -> Fraction:
    return 1 + Fraction(rate) / 100


def _ratio(*terms: int) -> str:
    return ":".join(map(str, terms))


def _coprime(d: Draw, count: int, high: int = 9) -> list[int]:
    terms = [d.whole(1, high) for _ in range(count)]
    need(math.gcd(*terms) == 1 and len(set(terms)) == count)
    return terms


@skill("ratio", (8, 9, 10), starts={"france": 10})
def multipliers(d: Draw) -> Worked:
    if d.difficulty == 3:
        rate = d.signed(45, 8)
        undo = 1 / multiplier(rate)
        d.let(change=d.say("rise" if rate > 0 else "fall", rate=percent(abs(rate))))
        steps = (
            about(frac(1, dec(multiplier(rate))), undo, 4),
            about(rf"\left({frac(1, dec(multiplier(rate)))} - 1\right) \times 100", 100 * (undo - 1), 1),
        )
        wrong: WrongNumbers = {"same_rate": -rate, "not_a_rate": 100 * undo}
        return decimal(d, 100 * (undo - 1), *steps, ask="undo", hint="hint_undo", unit="%", places=1, mistakes=wrong)
    rate = d.signed(60, 2)
    factor, step = multiplier(rate), sums(f"1 {'+' if rate > 0 else '-'} {frac(abs(rate), 100)}", multiplier(rate))
    if d.difficulty == 1:
        d.let(change=d.say("rise" if rate > 0 else "fall", rate=percent(abs(rate))))
        return decimal(
            d, factor, step, mistakes={"change_only": Fraction(abs(rate), 100), "slips.wrong_way": 2 - factor}
        )
    d.let(factor=dec(factor))
    mistakes = {"not_a_rate": 100 * factor, "slips.wrong_way": Fraction(-rate)}
    return decimal(d, rate, step, ask="rate", unit="%", mistakes=mistakes)


@skill("ratio", (9, 9, 10), until=11, starts={"france": 10, "china": 7, "japan": 7})
def reverse_percentages(d: Draw) -> Worked:
    rate = d.by_difficulty(5 * d.whole(2, 12), -5 * d.whole(2, 9), d.whole(2, 18))
    original = d.by_difficulty(20 * d.whole(6, 45), 20 * d.whole(2, 12), 50 * d.whole(8, 24))
    factor = Fraction(rate, 100) if d.difficulty == 1 else multiplier(rate)
    known = original * factor
    d.let(rate=percent(abs(rate)), count=dec(known), price=d.money(known), factor=dec(factor))
    step = sums(quotient(known, factor), original)
    if d.difficulty == 1:
        return decimal(
            d, original, step, mistakes={"slips.multiplied": known * factor, "slips.other": original - known}
        )
    mistakes = {"slips.wrong_base": known * (2 - factor), "slips.multiplied": known * factor}
    return decimal(d, original, step, ask=d.by_difficulty("", "sale", "rent"), unit=d.currency, mistakes=mistakes)


@skill("ratio", (10, 10, 11), until=12, starts={"france": 11})
def compound_interest(d: Draw) -> Worked:
    rate = d.by_difficulty(Fraction(d.whole(3, 10), 2), Fraction(-d.whole(8, 22)), Fraction(d.whole(4, 9)))
    start, years, factor = 500 * d.whole(*d.by_difficulty((2, 16), (20, 56), (2, 16))), d.whole(3, 7), multiplier(rate)
    d.let(start=d.money(start), rate=percent(abs(rate)), years=years, factor=dec(factor))

    def after(count: int) -> str:
        return about(product(start, f"{dec(factor)}^{{{count}}}"), start * factor**count, 2)

    if d.difficulty == 3:
        target = start * Fraction(d.pick(15, 16, 18, 20), 10)
        years = next(count for count in range(99) if start * factor**count > target)
        d.let(target=d.money(target))
        wrong = {"slips.one_out": years - 1, "slips.simple_growth": (target - start) // (start * rate / 100) + 1}
        return exact(d, years, after(years - 1), after(years), ask="until", mistakes=wrong)
    mistakes = {"slips.simple_growth": start * multiplier(rate * years), "slips.one_out": start * factor ** (years - 1)}
    ask = d.by_difficulty("ask", "car")
    return decimal(d, start * factor**years, after(years), ask=ask, unit=d.currency, places=2, mistakes=mistakes)


@skill("ratio", (9, 10, 10), until=11, starts={"france": 11})
def percentages_of_percentages(d: Draw) -> Worked:
    outer, inner = (d.by_difficulty(10 * d.whole(2, 8), 5 * d.whole(3, 15), 5 * d.whole(3, 15)) for _ in range(2))
    need(outer != inner)
    both = Fraction(outer * inner, 100)
    d.let(outer=percent(outer), inner=percent(inner), both=percent(both))
    first, second = Fraction(outer, 100), Fraction(inner, 100)
    if d.difficulty < 3:
        step = sums(product(first, second), first * second, percent(both))
        mistakes = {
            "slips.added": outer + inner if outer + inner < 100 else None,
            "subtracted": abs(outer - inner),
            "of_the_part": inner,
        }
        return decimal(d, both, step, unit="%", mistakes=mistakes)
    step = sums(quotient(first * second, first), second, percent(inner))
    return decimal(
        d, inner, step, ask="inner", unit="%", mistakes={"subtracted": outer - both, "slips.multiplied": both * first}
    )


@skill("ratio", (7, 8, 9), starts={"france": 8}, leads_to="sharing_in_a_ratio")
def simplify_ratios(d: Draw) -> Worked:
    terms = _coprime(d, 3 if d.difficulty == 2 else 2)
    factor = d.pick(20, 25, 40, 50, 150) if d.difficulty == 3 else d.whole(2, 12)
    given = [factor * each for each in terms]
    d.let(formula=_ratio(*given))
    mistakes = {"order": _ratio(*terms[::-1]), "one_term": _ratio(*terms[:-1], given[-1])}
    steps = [d.say("divide", formula=_ratio(*given), factor=factor, result=_ratio(*terms))]
    if d.difficulty == 3:
        need(given[1] > 100)
        metres = with_unit(Fraction(given[1], 100), "m")
        d.let(formula=f"{with_unit(given[0], 'cm')} : {metres}")
        steps.insert(0, f"${metres} = {with_unit(given[1], 'cm')}$")
        unconverted = Fraction(100 * terms[0], terms[1])
        mistakes["slips.not_converted"] = _ratio(unconverted.numerator, unconverted.denominator)
    return exact(d, _ratio(*terms), *steps, kind="lowest_terms", mistakes=mistakes)


@skill("ratio", (7, 8, 9), until=11, starts={"france": 8}, leads_to="ratios_and_fractions")
def sharing_in_a_ratio(d: Draw) -> Worked:
    terms, size, names = _coprime(d, 3 if d.difficulty == 2 else 2), d.whole(3, 15), someone(d)
    first, parts = terms[0], sum(terms)
    need(first > 1)
    d.let(a=names[0], b=names[1], c=names[2], ratio=_ratio(*terms), amount=d.money(size * parts))
    share = sums(product(first, size), first * size)
    if d.difficulty == 3:
        gap = first - terms[1]
        need(gap > 1)
        d.let(amount=d.money(gap * size))
        steps = sums(f"{first} - {terms[1]}", gap), sums(quotient(gap * size, gap), size), share
        mistakes = {"as_total": Fraction(gap * size * first, parts), "slips.other": Fraction(terms[1] * size)}
        return decimal(d, first * size, *steps, ask="gap", hint="hint_gap", unit=d.currency, mistakes=mistakes)
    steps = sums(total(*terms), parts), sums(quotient(size * parts, parts), size), share
    wrong: WrongNumbers = {
        "by_own_term": Fraction(size * parts, first),
        "slips.stopped": size,
        "slips.other": terms[1] * size,
    }
    return decimal(d, first * size, *steps, ask=d.by_difficulty("ask", "three"), unit=d.currency, mistakes=wrong)


@skill("ratio", (8, 9, 10), until=11, starts={"france": 9})
def ratios_and_fractions(d: Draw) -> Worked:
    a, b = _coprime(d, 2)
    d.let(ratio=_ratio(a, b))
    share = Fraction(a, a + b)
    if d.difficulty == 1:
        mistakes = {"part_to_part": Fraction(a, b), "slips.other": 1 - share}
        return exact(d, share, chain(frac(a, f"{a} + {b}"), share), kind="lowest_terms", mistakes=mistakes)
    if d.difficulty == 2:
        large = Fraction(d.whole(1, 3), d.whole(4, 5))
        d.let(large=large)
        mistakes = {"part_to_part": Fraction(a, b) * large, "slips.stopped": share}
        step = chain(times(large, frac(a, a + b)), share * large)
        return exact(d, share * large, step, ask="of_share", kind="lowest_terms", mistakes=mistakes)
    c, e = _coprime(d, 2)
    need(b != c and a * c != b * e)
    d.let(second=_ratio(c, e))
    common, value = math.lcm(b, c), Fraction(a * c, b * e)
    step = d.say("joined", all=_ratio(a * common // b, common, e * common // c))
    ends = Fraction(a, e)
    wrong = {
        "ends": _ratio(ends.numerator, ends.denominator),
        "simplify_ratios.order": _ratio(value.denominator, value.numerator),
    }
    answer = _ratio(value.numerator, value.denominator)
    return exact(d, answer, step, ask="chain", hint="hint_chain", kind="lowest_terms", mistakes=wrong)


@skill("ratio", (7, 7, 8), until=10, leads_to="direct_proportion")
def unitary_method(d: Draw) -> Worked:
    known, wanted = d.whole(3, 8), d.whole(3, 15)
    need(wanted % known)
    if d.difficulty == 1:
        each, unit, ask = Fraction(5 * d.whole(6, 16)), "g", "ask"
    elif d.difficulty == 2:
        each, unit, ask = Fraction(5 * d.whole(17, 59), 100), d.currency, "notebooks"
    else:
        each, unit, ask = Fraction(d.whole(16, 29), 2), "km", "fuel"
    amount = known * each
    d.let(known=known, wanted=wanted, amount=d.money(amount) if d.difficulty == 2 else with_unit(amount, unit))
    steps = sums(quotient(amount, known), each), sums(product(each, wanted), each * wanted)
    mistakes = {"slips.additive": amount + wanted - known, "slips.stopped": each, "not_one": amount * wanted}
    return decimal(d, each * wanted, *steps, ask=ask, unit=unit, mistakes=mistakes)


@skill("ratio", (7, 8, 8), until=10)
def map_scales(d: Draw) -> Worked:
    scale = d.pick(50, 200, 250, 500) if d.difficulty == 1 else d.pick(20_000, 25_000, 50_000, 200_000)
    drawn = Fraction(d.whole(5, 30), 2)
    unit, size = ("m", 100) if d.difficulty == 1 else ("km", 100_000)
    real = drawn * scale / size
    d.let(scale=scale, drawn=dec(drawn), real=dec(real))
    converted = f"${with_unit(drawn * scale, 'cm')} = {with_unit(real, unit)}$"
    if d.difficulty == 3:
        step = sums(quotient(drawn * scale, scale), drawn, unit="cm")
        mistakes = {"metres": drawn / 100, "slips.point": drawn * 10}
        return decimal(d, drawn, converted, step, ask="on_map", unit="cm", mistakes=mistakes)
    mistakes = {"slips.not_converted": drawn * scale, "slips.point": real * 10}
    step = sums(product(drawn, scale), drawn * scale)
    return decimal(d, real, step, converted, ask=d.by_difficulty("ask", "map"), unit=unit, mistakes=mistakes)


@skill("ratio", (9, 11, 11), starts={"china": 9, "japan": 8})
def direct_proportion(d: Draw) -> Worked:
    constant, first, second = Fraction(d.whole(3, 16), 2), 2 * d.whole(1, 4), d.whole(3, 11)
    need(first != second)
    exponent = d.by_difficulty(Fraction(1), Fraction(2), Fraction(1, 2))
    x1, x2 = (first**2, second**2) if d.difficulty == 3 else (first, second)
    size1, size2 = (first**2, second**2) if d.difficulty == 2 else (first, second)
    shape = d.by_difficulty("x", "x^2", sqrt("x"))
    d.let(shape=shape, x1=x1, y1=dec(constant * size1), x2=x2)
    steps = (
        sums("k", quotient(constant * size1, size1), constant),
        sums("y", product(constant, size2), constant * size2),
    )
    mistakes = {
        "slips.additive": constant * size1 + x2 - x1,
        "as_linear": constant * size1 * x2 / x1 if exponent != 1 else None,
        "slips.stopped": constant,
    }
    return decimal(d, constant * size2, *steps, mistakes=mistakes)


@skill("ratio", (9, 10, 11), starts={"france": 11, "japan": 8})
def inverse_proportion(d: Draw) -> Worked:
    first, second = d.whole(2, 8), d.whole(2, 10)
    exponent = d.by_difficulty(1, 1, 2)
    constant = math.lcm(first, second) ** exponent * d.whole(1, 4)
    known, answer = constant // first**exponent, constant // second**exponent
    need(first != second and answer > 1 and 1 < known < d.by_difficulty(25, 60, 200))
    d.let(shape=d.by_difficulty("x", "x", "x^2"), x1=first, y1=known, x2=second)
    steps = sums(product(known, first**exponent), constant), sums(quotient(constant, second**exponent), answer)
    mistakes = {
        "as_direct": known * Fraction(second, first) ** exponent,
        "direct_proportion.as_linear": Fraction(known * first, second),
        "slips.stopped": constant,
    }
    if d.difficulty == 1:
        return decimal(d, answer, *steps, ask="pumps", hint="hint_pumps", unit="h", mistakes=mistakes)
    return decimal(d, answer, *steps, mistakes=mistakes)
