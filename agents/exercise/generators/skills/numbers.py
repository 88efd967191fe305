"""Calculation with whole numbers, fractions, powers and percentages."""

import math
from collections import Counter
from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    chain,
    dec,
    frac,
    num,
    par,
    percent,
    power,
    task,
    times,
    total,
)


@skill("numbers", (7, 8, 9))
def order_of_operations(d: Draw) -> Worked:
    a, b, c, e = d.easy(12, 2), d.whole(2, 9), d.easy(9, 2), d.whole(2, 9)
    if d.difficulty == 1:
        steps, value = [f"{a} + {times(b, c)}", f"{a} + {b * c}"], a + b * c
    elif d.difficulty == 2:
        need(abs(c - e) > 1)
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
    hint = d.either(
        "Brackets first, then powers, then multiplication and division, and last addition and subtraction.",
        "D'abord les parenthèses, puis les puissances, puis les multiplications et divisions, et enfin le reste.",
    )
    text = d.either(f"Work out ${steps[0]}$.", f"Calculer ${steps[0]}$.")
    return Worked(text, str(value), "reduced", hint, [hint, chain(*steps, value)], task("evaluate", steps[0]))


def _as_fraction(d: Draw, formula: str, value: Fraction, hint: str, steps: list[str]) -> Worked:
    need(value.denominator > 1)
    text = d.either(
        f"Work out ${formula}$. Give your answer as a fraction in lowest terms.",
        f"Calculer ${formula}$ et donner le résultat sous forme de fraction irréductible.",
    )
    return Worked(text, num(value), "lowest_terms", hint, steps, task("evaluate", formula))


@skill("numbers", (7, 8, 9))
def add_fractions(d: Draw) -> Worked:
    parts = [d.fraction(), d.fraction(d.by_difficulty(12, 9, 6)) * (1 if d.difficulty == 1 else d.pick(1, -1))]
    if d.difficulty == 3:
        parts.insert(d.whole(0, 2), d.pick(Fraction(d.signed(3)), -d.fraction(6)))
    bottoms = [part.denominator for part in parts]
    common = math.lcm(*bottoms)
    need(len(set(bottoms)) == len(bottoms) and common <= 40 and (common in bottoms) == (d.difficulty == 1))
    formula, value = total(*parts), sum(parts, Fraction(0))
    over_common = total(*("-" * (part < 0) + frac(abs(part * common), common) for part in parts))
    steps = [
        d.either(f"The lowest common denominator is ${common}$.", f"Le plus petit dénominateur commun est ${common}$."),
        chain(formula, over_common, "-" * (value < 0) + frac(abs(value * common), common), value),
    ]
    hint = d.either(
        "Write every term over the same denominator, then work on the numerators.",
        "Mettre tous les termes au même dénominateur, puis calculer avec les numérateurs.",
    )
    return _as_fraction(d, formula, value, hint, steps)


@skill("numbers", (7, 8, 9), starts={"france": 9})
def multiply_fractions(d: Draw) -> Worked:
    a, b, c = d.fraction(), d.fraction(), d.fraction(6)
    factor = b if d.difficulty == 1 else 1 / b
    need(a != b and factor.denominator > 1)
    product = frac(times(a.numerator, factor.numerator), times(a.denominator, factor.denominator))
    unreduced = frac(a.numerator * factor.numerator, a.denominator * factor.denominator)
    if d.difficulty == 1:
        hint = d.either(
            "Multiply the numerators, multiply the denominators, then cancel.",
            "Multiplier les numérateurs entre eux et les dénominateurs entre eux, puis simplifier.",
        )
        return _as_fraction(d, times(a, b), a * b, hint, [hint, chain(times(a, b), product, unreduced, a * b)])
    hint = d.either(
        "To divide by a fraction, multiply by its reciprocal.",
        "Diviser par une fraction, c'est multiplier par son inverse.",
    )
    quotient = rf"{num(a)} \div {num(b)}"
    steps = [hint, chain(quotient, times(a, factor), unreduced, a / b)]
    if d.difficulty == 2:
        return _as_fraction(d, quotient, a / b, hint, steps)
    common = math.lcm(c.denominator, (a / b).denominator)
    need(common <= 36)
    steps.append(chain(total(c, -a / b), f"{frac(c * common, common)} - {frac(a / b * common, common)}", c - a / b))
    first = d.either("The division comes before the subtraction. ", "La division passe avant la soustraction. ")
    return _as_fraction(d, f"{num(c)} - {quotient}", c - a / b, first + hint, steps)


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
        r"$a^{m} \times a^{p} = a^{m+p}$",
        r"$a^{m} \times a^{p} = a^{m+p}$, $\frac{a^{m}}{a^{p}} = a^{m-p}$",
        r"$\left(a^{m}\right)^{p} = a^{mp}$, $\frac{a^{m}}{a^{p}} = a^{m-p}$",
    )
    hint = d.either(f"Use {rules}.".replace(", ", " and "), f"Utiliser {rules}.".replace(", ", " et "))
    text = d.either(
        f"Find the integer $n$ such that ${formula} = {base}^{{n}}$.",
        f"Déterminer l'entier $n$ tel que ${formula} = {base}^{{n}}$.",
    )
    steps = [hint, chain(formula, f"{base}^{{{working}}}", f"{base}^{{{exponent}}}"), chain("n", exponent)]
    return Worked(text, str(exponent), "reduced", hint, steps, task("word_problem", working))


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
        steps = [
            d.either(
                f"The decimal point moves ${abs(exponent)}$ places to give ${dec(mantissa)}$.",
                f"On déplace la virgule de ${abs(exponent)}$ rangs pour obtenir ${dec(mantissa)}$.",
            )
        ]
        working = []
    else:
        factor, other = d.whole(3, 9), d.signed(9, 2)
        need(mantissa * factor > 10 and abs(exponent + other) > 2)
        formula = times(dec(mantissa), power(10, exponent), factor, power(10, other))
        steps = [
            d.either(
                "Multiply the numbers, and add the exponents.", "On multiplie les nombres et on ajoute les exposants."
            )
        ]
        working = [times(dec(mantissa * factor), power(10, exponent + other))]
        mantissa, exponent = mantissa * factor / 10, exponent + other + 1
    answer = times(dec(mantissa), power(10, exponent))
    text = d.either(
        f"Write ${formula}$ in standard form (scientific notation).", f"Écrire ${formula}$ en notation scientifique."
    )
    hint = d.either(
        r"Aim for $a \times 10^{n}$ with $1 \leq a < 10$.",
        r"On cherche la forme $a \times 10^{n}$ avec $1 \leq a < 10$.",
    )
    return Worked(
        text, answer, "scientific", hint, [*steps, chain(formula, *working, answer)], task("evaluate", formula)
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
    text = d.either(
        f"Write ${value}$ as a product of prime factors.", f"Décomposer ${value}$ en produit de facteurs premiers."
    )
    hint = d.either(
        "Divide by 2 as long as you can, then by 3, by 5, by 7…",
        "Diviser par 2 tant que c'est possible, puis par 3, par 5, par 7…",
    )
    answer = _as_primes(value)
    return Worked(text, answer, "factored", hint, [hint, chain(value, *working, answer)], task("factorise", value))


@skill("numbers", (7, 8, 9), until=11, starts={"france": 9})
def common_divisors(d: Draw) -> Worked:
    shared = d.by_difficulty(d.whole(2, 9), d.pick(2, 3, 4, 5, 6), d.pick(12, 14, 15, 18, 21, 24, 28, 30, 36))
    a, b = (shared * d.whole(2, 9) for _ in range(2))
    need(math.gcd(a, b) == shared)
    if d.difficulty == 2:
        name, value = d.either("lowest common multiple", "plus petit multiple commun"), math.lcm(a, b)
        rule = d.either(
            "Take every prime, with its higher exponent.",
            "On prend tous les facteurs premiers, avec leur plus grand exposant.",
        )
    else:
        name, value = d.either("highest common factor", "plus grand diviseur commun"), shared
        rule = d.either(
            "Take the shared primes, with their lower exponent.",
            "On prend les facteurs premiers communs, avec leur plus petit exposant.",
        )
    text = d.either(f"Find the {name} of ${a}$ and ${b}$.", f"Déterminer le {name} de ${a}$ et ${b}$.")
    hint = d.either(
        "Write each number as a product of primes.", "Décomposer chaque nombre en produit de facteurs premiers."
    )
    steps = [chain(a, _as_primes(a)), chain(b, _as_primes(b)), rule, chain(_as_primes(value), value)]
    return Worked(text, str(value), "reduced", hint, steps, task("lcm" if d.difficulty == 2 else "gcd", a, b))


@skill("numbers", (7, 8, 9), until=11, leads_to="percentage_change")
def percentages(d: Draw) -> Worked:
    rate, whole = 5 * d.whole(1, 19), 20 * d.whole(2, 25)
    need(whole != 100)
    part, share = rate * whole // 100, dec(Fraction(rate, 100))
    if d.difficulty == 1:
        text = d.either(f"Work out ${percent(rate)}$ of ${whole}$.", f"Calculer ${percent(rate)}$ de ${whole}$.")
        hint = d.either(
            "Write the percentage as a decimal, then multiply.",
            "Écrire le pourcentage en nombre décimal, puis multiplier.",
        )
        formula, answer, working = times(share, whole), str(part), []
    elif d.difficulty == 2:
        text = d.either(
            f"In a school of ${whole}$ pupils, ${part}$ come by bus. What percentage of the pupils is that?",
            f"Sur ${whole}$ élèves, ${part}$ viennent en bus. Quel pourcentage cela représente-t-il ?",
        )
        hint = d.either("Divide the part by the whole.", "Diviser l'effectif de la partie par l'effectif total.")
        formula, answer, working = frac(part, whole), percent(rate), [share]
    else:
        text = d.either(
            f"A club has ${part}$ juniors, who are ${percent(rate)}$ of its members. How many members has it?",
            f"Un club compte ${part}$ juniors, soit ${percent(rate)}$ de ses membres. Combien a-t-il de membres ?",
        )
        hint = d.either(
            "The whole is the part divided by its proportion.",
            "Le total s'obtient en divisant la partie par sa proportion.",
        )
        formula, answer, working = frac(part, share), str(whole), []
    steps = [hint, chain(formula, *working, answer)]
    return Worked(
        text, answer, "equivalent" if d.difficulty == 2 else "reduced", hint, steps, task("word_problem", formula)
    )
