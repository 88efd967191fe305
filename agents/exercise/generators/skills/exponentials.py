"""Exponentials and logarithms."""

import math
from fractions import Fraction

from agents.exercise.generators.answering import about, decimal, exact
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, num, poly, power, solutions, sqrt, term, times, total


def exp(exponent: object) -> str:
    return r"\mathrm{e}" if str(exponent) == "1" else rf"\mathrm{{e}}^{{{exponent}}}"


def _ln(argument: object) -> str:
    return rf"\ln {argument}" if str(argument).isalnum() else rf"\ln\left({argument}\right)"


@skill("analysis", 12, starts={"china": 11, "japan": 13})
def exponential_rules(d: Draw) -> Worked:
    a, b, c, n = d.whole(2, 6), d.signed(5), d.signed(6), d.whole(2, 4)
    if d.difficulty == 1:
        formula, step = times(exp(term(a)), exp(poly(b, c))), total(term(a), term(b), c)
        answer, wrong = (
            (a + b, c),
            {"monomials.multiplied_indices": poly(a * b, a * c, 0), "wrong_sign": poly(a - b, c)},
        )
    elif d.difficulty == 2:
        formula, step = frac(exp(term(a)), exp(poly(b, c))), f"{term(a)} - ({poly(b, c)})"
        answer, wrong = (a - b, -c), {"bracket": poly(a - b, c), "added": poly(a + b, c)}
    else:
        formula = frac(rf"\left({exp(poly(a, c))}\right)^{{{n}}}", exp(term(b)))
        step = total(f"{n}({poly(a, c)})", term(-b))
        answer = (n * a - b, n * c)
        wrong = {"monomials.added_indices": poly(a - b, c + n), "number_machines.first_term": poly(n * a - b, c)}
    need(answer[0] and "0" not in wrong.values())
    d.let(formula=formula)
    mistakes = {name: exp(exponent) for name, exponent in wrong.items()}
    return exact(d, exp(poly(*answer)), chain(formula, exp(step), exp(poly(*answer))), mistakes=mistakes)


@skill("analysis", 12, starts={"china": 11})
def equating_exponents(d: Draw) -> Worked:
    a, b, c, e = d.whole(2, 5), d.signed(7), d.signed(4), d.signed(9)
    # France meets the exponential function before any other base.
    base = r"\mathrm{e}" if d.language == "fr" else str(2 + abs(b) % 2)
    need(a != c and b != e and b != -e)
    left, right = f"{base}^{{{poly(a, b)}}}", f"{base}^{{{poly(c, e)}}}"
    root = Fraction(e - b, a - c)
    if d.difficulty == 1:
        root = Fraction(-b, a)
        d.let(equation=f"{left} = 1")
        mistakes = {"one": solutions(Fraction(1 - b, a)), "slips.moved_sign": solutions(-root)}
        return exact(
            d, solutions(root), f"${poly(a, b)} = 0$", chain("x", root), ask="asks.solve", kind="set", mistakes=mistakes
        )
    if d.difficulty == 2:
        d.let(equation=f"{left} = {right}")
        mistakes = {"slips.moved_sign": solutions(Fraction(e + b, a - c)), "wrong_sign": solutions(-root)}
        steps = f"${poly(a, b)} = {poly(c, e)}$", chain("x", root)
        return exact(d, solutions(root), *steps, ask="asks.solve", kind="set", mistakes=mistakes)
    d.let(inequality=f"{right} < {left}")
    above, below = d.interval(root, None), d.interval(None, root)
    answer, opposite = (above, below) if a > c else (below, above)
    steps = f"${poly(c, e)} < {poly(a, b)}$", f"$x {'>' if a > c else '<'} {num(root)}$"
    ask = "reference_functions.inequality"
    return exact(d, answer, *steps, ask=ask, hint="hint_order", kind="interval", mistakes={"direction": opposite})


@skill("analysis", 12, starts={"france": 14, "china": 11}, leads_to="logarithm_laws")
def logarithm_values(d: Draw) -> Worked:
    base = d.pick(2, 2, 3, 4, 5, 10)
    size = d.whole(2, {2: 8, 3: 5, 4: 4, 5: 4, 10: 5}[base])
    exponent = d.by_difficulty(Fraction(size), Fraction(-size), size - Fraction(3, 2))
    argument = d.by_difficulty(str(base**size), frac(1, base**size), term(base ** (size - 2), sqrt(base)))
    need(d.difficulty < 3 or base != 4)
    inside = f"({argument})" if d.difficulty == 3 else argument
    d.let(formula=rf"\log_{{{base}}} {inside}", base=base)
    mistakes = {
        "divided": Fraction(base**size, base) if d.difficulty == 1 else None,
        "upside_down": 1 / exponent,
        "wrong_sign": -exponent,
    }
    step = f"${argument} = {base}^{{{num(exponent)}}}$"
    return exact(d, exponent, step, ask="asks.by_hand", mistakes=mistakes)


@skill("analysis", 12, starts={"france": 13, "japan": 13}, leads_to="logarithmic_equations")
def logarithm_laws(d: Draw) -> Worked:
    a, b, n = d.whole(2, 7), d.whole(3, 9), d.whole(2, 3)
    need(a != b)
    if d.difficulty == 1:
        formula, step, answer = total(_ln(a), _ln(b)), times(a, b), Fraction(a * b)
        mistakes = {"inside": Fraction(a + b), "wrong_law": Fraction(a, b)}
    elif d.difficulty == 2:
        formula, step, answer = total(_ln(a * b * n), f"-{_ln(a)}"), frac(a * b * n, a), Fraction(b * n)
        mistakes = {"inside": Fraction(a * b * n - a), "wrong_law": Fraction(a * a * b * n)}
    else:
        formula = total(term(n, _ln(a)), _ln(b), f"-{_ln(2 * a)}")
        step, answer = frac(times(power(a, n), b), 2 * a), Fraction(a**n * b, 2 * a)
        mistakes = {"coefficient": Fraction(n * b, 2), "inside": Fraction(a**n + b - 2 * a)}
    d.let(formula=formula)
    return exact(d, answer, chain(formula, _ln(step), _ln(num(answer))), mistakes=mistakes)


@skill("analysis", 12, starts={"france": 13, "japan": 13})
def logarithmic_equations(d: Draw) -> Worked:
    a, b, k = d.whole(2, 5), d.signed(6), d.whole(2, 9)
    if d.difficulty == 1:
        d.let(equation=f"{exp(poly(a, b))} = {k}")
        answer = frac(total(_ln(k), -b), a)
        mistakes = {"slips.moved_sign": frac(total(_ln(k), b), a), "no_logarithm": num(Fraction(k - b, a))}
        return exact(d, answer, f"${poly(a, b)} = {_ln(k)}$", f"$x = {answer}$", kind="equivalent", mistakes=mistakes)
    if d.difficulty == 2:
        d.let(equation=f"{_ln(poly(a, b))} = {k}")
        answer = frac(total(exp(k), -b), a)
        mistakes = {"slips.moved_sign": frac(total(exp(k), b), a), "wrong_inverse": frac(total(_ln(k), -b), a)}
        return exact(d, answer, f"${poly(a, b)} = {exp(k)}$", f"$x = {answer}$", kind="equivalent", mistakes=mistakes)
    ratio, limit = Fraction(d.whole(70, 95), 100), Fraction(1, d.pick(10, 20, 50, 100))
    bound = math.log(limit) / math.log(ratio)
    d.let(inequality=f"{dec(ratio)}^n < {dec(limit)}")
    quotient = frac(rf"\ln {dec(limit)}", rf"\ln {dec(ratio)}")
    steps = rf"$n \ln {dec(ratio)} < \ln {dec(limit)}$", d.say("turns", quotient=quotient), about(quotient, bound, 2)
    wrong = {
        "slips.rounded_wrong_way": math.floor(bound),
        "logarithm_laws.inside": math.ceil(abs(math.log(limit / ratio))),
    }
    return decimal(d, math.ceil(bound), *steps, ask="least", hint="hint_least", mistakes=wrong)
