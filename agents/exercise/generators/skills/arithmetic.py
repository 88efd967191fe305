"""Whole numbers, decimals and their accuracy."""

import math
from fractions import Fraction

from agents.exercise.generators.answering import about, decimal, exact, product, quotient, sums
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, fixed, frac, par, rounded, sqrt, times, total


@skill("numbers", 7, until=8, leads_to="decimal_arithmetic")
def long_multiplication(d: Draw) -> Worked:
    first = d.by_difficulty(d.whole(13, 59), d.whole(112, 499), d.whole(1012, 4999))
    tens, units = d.whole(1, d.by_difficulty(3, 7, 9)), d.whole(2, 9)
    need(first % 10)
    d.let(formula=times(first, 10 * tens + units))
    answer = first * (10 * tens + units)
    split = total(times(first, 10 * tens), times(first, units))
    mistakes = {"no_zero": first * (tens + units), "like_with_like": first // 10 * 100 * tens + first % 10 * units}
    step = chain(split, total(first * tens * 10, first * units), answer)
    return exact(d, answer, step, ask="asks.by_hand", mistakes=mistakes)


@skill("numbers", 7, until=9)
def remainders(d: Draw) -> Worked:
    size = d.by_difficulty(d.whole(4, 9), d.pick(6, 12, 15, 18, 24), d.whole(42, 57))
    full, left = d.whole(*d.by_difficulty((12, 60), (8, 30), (3, 9))), d.whole(1, size - 1)
    count = size * full + left
    d.let(count=count, size=size)
    step = chain(count, total(times(size, full), left))
    if d.difficulty == 1:
        return exact(d, left, step, mistakes={"quotient": full, "short_of": size - left})
    if d.difficulty == 2:
        return exact(d, full, step, ask="boxes", mistakes={"slips.rounded_wrong_way": full + 1, "remainder": left})
    mistakes = {"slips.rounded_wrong_way": full, "remainder": left}
    return exact(d, full + 1, step, d.say("one_more", left=left), ask="coaches", mistakes=mistakes)


@skill("numbers", (7, 7, 8))
def decimal_arithmetic(d: Draw) -> Worked:
    first, second = d.whole(21, 199), d.whole(12, 99)
    need(first % 10 and second % 10)
    a = Fraction(first, 10)
    if d.difficulty == 1:
        b, sign = Fraction(second + 100, 100), d.pick(1, -1)
        operator, answer = "+" if sign > 0 else "-", a + sign * b
        d.let(formula=f"{dec(a)} {operator} {dec(b)}")
        misaligned = Fraction(abs(first + sign * (second + 100)), 100)
        mistakes = {"misaligned": misaligned, "tenths_as_hundredths": answer - Fraction(9 * (first % 10), 100)}
        step = sums(f"{fixed(a, 2)} {operator} {dec(b)}", answer)
        return decimal(d, answer, step, ask="asks.by_hand", mistakes=mistakes)
    b = Fraction(d.whole(2, 9), d.pick(10, 10, 100))
    if d.difficulty == 2:
        scale = 10 if (10 * b).denominator == 1 else 100
        d.let(formula=product(a, b))
        steps = sums(product(first, b * scale), first * b * scale), sums(quotient(first * b * scale, 10 * scale), a * b)
        mistakes = {"slips.point": 10 * a * b, "too_many_places": a * b / 10}
        return decimal(d, a * b, *steps, ask="asks.by_hand", hint="hint_product", mistakes=mistakes)
    scale, answer = 10 if (10 * b).denominator == 1 else 100, Fraction(second)
    d.let(formula=quotient(answer * b, b))
    step = sums(quotient(answer * b, b), quotient(answer * b * scale, b * scale), answer)
    mistakes = {"one_side": answer / scale, "slips.point": answer * 10}
    return decimal(d, answer, step, ask="asks.by_hand", hint="hint_quotient", mistakes=mistakes)


@skill("numbers", (8, 8, 9), starts={"england": 7}, leads_to="order_of_operations")
def directed_numbers(d: Draw) -> Worked:
    a, b, c = d.signed(15, 2), -d.whole(2, 15), d.signed(9, 2)
    need(abs(a) != abs(b))
    if d.difficulty == 1:
        d.let(formula=f"{a} + {par(b)}")
        mistakes = {"sign_ignored": a - b, "wrong_sign": -a - b}
        return exact(d, a + b, chain(total(a, b), a + b), ask="work_out", mistakes=mistakes)
    if d.difficulty == 2:
        d.let(formula=f"{a} - {par(b)} + {par(c)}")
        mistakes = {"minus_minus": a + b + c, "sign_ignored": a - b - c}
        return exact(d, a - b + c, chain(total(a, -b, c), a - b + c), ask="work_out", mistakes=mistakes)
    divisor = d.pick(*(n for n in range(2, 16) if b * c % n == 0)) * d.pick(1, -1)
    need(abs(divisor) not in (abs(b), abs(c)))
    d.let(formula=rf"{times(b, c)} \div {par(divisor)}")
    answer = b * c // divisor
    step = chain(rf"{b * c} \div {par(divisor)}", answer)
    return exact(
        d, answer, step, ask="work_out", hint="hint_product", mistakes={"signs": -answer, "slips.stopped": b * c}
    )


@skill("numbers", (7, 8, 11), until=11)
def multiples_and_parity(d: Draw) -> Worked:
    if d.difficulty == 1:
        size, limit = d.whole(6, 19), 50 * d.whole(2, 12)
        full, left = divmod(limit, size)
        need(left)
        d.let(size=size, limit=limit)
        steps = chain(limit, total(times(size, full), left)), chain(times(size, full), size * full)
        return exact(d, size * full, *steps, mistakes={"too_great": size * (full + 1), "slips.stopped": full})
    if d.difficulty == 2:
        digits = [d.whole(1, 9) for _ in range(3)]
        missing = -sum(digits) % 9
        need(missing)
        d.let(formula=rf"{digits[0]}\,\square\,{digits[1]}\,{digits[2]}")
        steps = chain(total(*digits), sum(digits)), chain(total(sum(digits), missing), sum(digits) + missing)
        mistakes = {"only_three": missing % 3, "remainder": sum(digits) % 9}
        return exact(d, missing, *steps, ask="digit", hint="hint_digit", mistakes=mistakes)
    a, b, is_odd = d.whole(3, 9), d.whole(1, 12), d.pick(True, False)
    constant = a + b if is_odd else b
    d.let(formula=f"{a}n + {b}", given=d.say("odd" if is_odd else "even"))
    form = f"{a}(2k + 1) + {b}" if is_odd else rf"{a} \times 2k + {b}"
    step = chain(form, f"2({total(f'{a}k', constant // 2)})" + (" + 1" if constant % 2 else ""))
    right, wrong = ("odd", "even") if constant % 2 else ("even", "odd")
    words = {"parity": d.say(wrong)}
    return exact(d, d.say(right), step, ask="ask_parity", hint="hint_parity", kind="choice", mistakes=words)


@skill("numbers", (7, 8, 9), until=11, leads_to="bounds")
def rounding(d: Draw) -> Worked:
    digits = d.whole(10_000, 99_999)
    need(digits % 10)
    if d.difficulty == 1:
        value, step = Fraction(digits), Fraction(d.pick(10, 100, 1000))
        d.let(accuracy=d.say(f"nearest_{step}"))
    elif d.difficulty == 2:
        places = d.pick(1, 2)
        value, step = Fraction(digits, 1000), Fraction(1, 10**places)
        d.let(accuracy=d.say(f"places_{places}"))
    else:
        figures, scale = d.pick(2, 3), Fraction(1, d.pick(1, 100, 10**6))
        value, step = digits * scale, 10 ** (5 - figures) * scale
        d.let(accuracy=d.say("figures", count=figures))
    low, answer = value // step * step, rounded(value / step, 0) * step
    need(answer / step % 10)
    d.let(value=dec(value), low=dec(low), high=dec(low + step), digit=int(value / step * 10) % 10)
    wrong_way = "cut" if answer > low else "went_up"
    mistakes = {wrong_way: 2 * low + step - answer, "wrong_place": rounded(value / step / 10, 0) * step * 10}
    return decimal(
        d, answer, d.say("between"), d.say("so", result=rf"{dec(value)} \approx {dec(answer)}"), mistakes=mistakes
    )


@skill("numbers", (7, 8, 10), until=11)
def estimating(d: Draw) -> Worked:
    if d.difficulty == 3:
        root = d.whole(4, 14)
        square = d.whole(root**2 + 1, (root + 1) ** 2 - 1)
        d.let(root=sqrt(square))
        step = f"${root}^2 = {root**2} < {square} < {(root + 1) ** 2} = {root + 1}^2$"
        return exact(
            d, root, step, ask="ask_root", hint="hint_root", mistakes={"above": root + 1, "halved": square // 2}
        )
    a, b, c = 100 * d.whole(2, 9), 10 * d.whole(2, 9), Fraction(d.pick(2, 4, 5), 10)
    near_a, near_b = a + d.signed(24, 3), b + Fraction(d.signed(19), 10)
    if d.difficulty == 1:
        d.let(formula=product(near_a, near_b))
        mistakes = {"zeros": Fraction(a * b, 10), "not_estimated": near_a * near_b}
        return decimal(d, a * b, sums(product(a, b), a * b), mistakes=mistakes)
    d.let(formula=frac(product(near_a, near_b), dec(c + Fraction(d.signed(15), 1000))))
    step = sums(frac(product(a, b), dec(c)), frac(a * b, dec(c)), a * b / c)
    return decimal(d, a * b / c, step, mistakes={"slips.multiplied": a * b * c, "zeros": a * b / c / 10})


@skill("numbers", (10, 11, 11), starts={"france": 11})
def bounds(d: Draw) -> Worked:
    half = Fraction(1, 2)
    if d.difficulty == 1:
        value, tenth = d.tenths(2, 30), Fraction(1, 10)
        d.let(value=fixed(value, 1))
        if d.pick(True, False):
            mistakes = {"as_rounded": value + tenth / 2, "nines": value + Fraction(9, 100)}
            step = rf"${fixed(value, 1)} \leq x < {fixed(value + tenth, 1)}$"
            return decimal(d, value + tenth, step, ask="truncated", hint="hint_truncated", mistakes=mistakes)
        mistakes = {"whole_unit": value + tenth, "nines": value + Fraction(4, 100), "other_bound": value - tenth / 2}
        step = rf"${dec(value - tenth / 2)} \leq x < {dec(value + tenth / 2)}$"
        return decimal(d, value + tenth / 2, step, mistakes=mistakes)
    if d.difficulty == 2:
        length, width = d.whole(11, 25), d.whole(4, 10)
        d.let(length=length, width=width)
        area = (length - half) * (width - half)
        mistakes = {"after": length * width - half, "other_bound": (length + half) * (width + half)}
        step = sums(product(length - half, width - half), area, unit="m²")
        return decimal(d, area, step, ask="area", unit="m²", mistakes=mistakes)
    metres = 10 * d.whole(10, 40)
    seconds = metres // d.whole(5, 7)
    d.let(metres=metres, seconds=seconds)
    speed = (metres + 5) / (seconds - half)
    mistakes = {"same_side": (metres + 5) / (seconds + half), "other_bound": (metres - 5) / (seconds + half)}
    step = about(frac(metres + 5, dec(seconds - half)), speed, 2, "m/s")
    return decimal(d, speed, step, ask="speed", hint="hint_quotient", unit="m/s", places=2, mistakes=mistakes)


@skill("numbers", 11)
def decimal_approximations(d: Draw) -> Worked:
    places, radicand = d.by_difficulty(1, 2, 2), d.whole(2, 99)
    need(math.isqrt(radicand) ** 2 != radicand)
    shift = d.whole(11, 20) if d.difficulty == 3 else 0
    value, step = math.sqrt(radicand) - shift, Fraction(1, 10**places)
    low = math.floor(value * 10**places) * step
    need(low < rounded(value, places + 2) < low + step and (low / step) % 10)
    d.let(formula=total(sqrt(radicand), -shift), step=dec(step))
    formula = total(sqrt(radicand), -shift)
    steps = about(formula, value, places + 2), f"${dec(low)} < {formula} < {dec(low + step)}$"
    return decimal(d, low, *steps, mistakes={"upper": low + step, "slips.one_out": low - step})


@skill("numbers", 11, starts={"england": 12})
def number_sets(d: Draw) -> Worked:
    a, b = d.whole(2, 12), d.whole(2, 9)
    denominator, prime = d.pick(2, 4, 5, 20, 25), d.pick(2, 3, 5, 7, 11)
    need(math.gcd(a, denominator) == 1 and a % 3)
    # Each number is disguised more at each difficulty.
    forms = {
        "N": (frac(a * b, b), sqrt(a * a), frac(sqrt(prime * a * a), sqrt(prime)), str(a)),
        "Z": (f"-{frac(a * b, b)}", f"-{sqrt(a * a)}", f"(1 - {sqrt(a + 1)})(1 + {sqrt(a + 1)})", str(-a)),
        "D": (
            frac(a, denominator),
            frac(3 * a, 3 * denominator),
            sqrt(frac(a * a, denominator**2)),
            dec(Fraction(a, denominator)),
        ),
        "Q": (frac(a, 3), frac(5 * a, 15), sqrt(frac(a * a, 9)), frac(a, 3)),
        "R": (
            sqrt(prime),
            sqrt(prime * b * b),
            frac(sqrt(prime * b * b), b),
            (f"{b}" if d.difficulty == 2 else "") + sqrt(prime),
        ),
    }
    name = d.pick(*forms)
    formula = forms[name][d.difficulty - 1]
    d.let(formula=formula)
    # Only French schools name the set of decimals.
    sets = "NZDQR" if d.language == "fr" else "NZQR"
    answer = name if name in sets else "Q"
    place = sets.index(answer)
    mistakes = {"too_wide": sets[place + 1 :][:1] or None, "too_narrow": sets[:place][-1:] or None}
    steps = chain(formula, forms[name][-1]), d.say(f"is_{answer}")
    return exact(d, answer, *steps, kind="choice", mistakes=mistakes, shown=rf"\mathbb{{{answer}}}")
