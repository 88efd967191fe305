"""Square roots, order and intervals."""

import math
from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    chain,
    frac,
    num,
    solutions,
    sqrt,
    task,
    term,
    times,
    total,
)


@skill("numbers", 10, starts={"france": 11, "china": 9}, leads_to="rationalise")
def square_roots(d: Draw) -> Worked:
    inside = d.pick(2, 3, 5, 6, 7, *([10, 11] if d.difficulty == 1 else []))
    outsides = d.shuffled(range(2, 7))[: d.difficulty]
    weights = [1, d.pick(1, -1)][: d.difficulty] if d.difficulty < 3 else [d.whole(2, 4), d.signed(3), d.signed(3)]
    terms = list(zip(weights, outsides, strict=True))
    size = sum(weight * outside for weight, outside in terms)
    need(size and max(outsides) ** 2 * inside <= 250)
    formula = total(*(term(weight, sqrt(outside**2 * inside)) for weight, outside in terms))
    answer = term(size, sqrt(inside))
    steps = [chain(sqrt(k * k * inside), times(sqrt(k * k), sqrt(inside)), term(k, sqrt(inside))) for k in outsides]
    if d.difficulty > 1:
        steps.append(chain(formula, total(*(term(weight * k, sqrt(inside)) for weight, k in terms)), answer))
    hint = d.either(
        "Under each root, look for a factor that is a perfect square: 4, 9, 16, 25, 36…",
        "Sous chaque racine, chercher un facteur qui est un carré parfait : 4, 9, 16, 25, 36…",
    )
    text = d.either(f"Simplify ${formula}$ fully.", f"Simplifier au maximum ${formula}$.")
    return Worked(text, answer, "reduced", hint, steps, task("simplify", formula))


@skill("numbers", (10, 10, 11), starts={"france": 11, "china": 9})
def rationalise(d: Draw) -> Worked:
    radicand, top, k = d.pick(2, 3, 5, 6, 7, 10, 11), d.whole(1, 12), d.signed(4)
    root = sqrt(radicand)
    if d.difficulty < 3:
        k = 1 if d.difficulty == 1 else abs(k) + 1
        value = Fraction(top, k * radicand)
        need((value.denominator == k * radicand) == (d.difficulty == 1))
        formula, by = frac(top, term(k, root)), root
        answer = term(value.numerator, root)
        answer = frac(answer, value.denominator) if value.denominator > 1 else answer
        middle = frac(term(top, root), k * radicand)
    else:
        gap, multiple = radicand - k * k, d.whole(1, 4)
        need(gap > 1)
        formula, by = frac(gap * multiple, total(root, k)), total(root, -k)
        middle = frac(f"{gap * multiple}({by})", f"{radicand} - {k * k}")
        answer = total(term(multiple, root), -k * multiple)
    hint = d.either(
        f"Multiply the top and the bottom by ${by}$.", f"Multiplier le numérateur et le dénominateur par ${by}$."
    )
    text = d.either(
        f"Rationalise the denominator of ${formula}$.", f"Écrire ${formula}$ sans racine carrée au dénominateur."
    )
    return Worked(
        text, answer, "rational_denominator", hint, [hint, chain(formula, middle, answer)], task("simplify", formula)
    )


@skill("numbers", (7, 8, 11))
def compare_numbers(d: Draw) -> Worked:
    if d.difficulty < 3:
        sign = d.by_difficulty(1, -1)
        a, b = sign * d.fraction(), sign * d.fraction(12)
        common = math.lcm(a.denominator, b.denominator)
        need(a.denominator != b.denominator and abs(a - b) < Fraction(1, 4) and common <= 60)
        left, right = num(a), num(b)
        hint = d.either("Write both over the same denominator.", "Mettre les deux fractions au même dénominateur.")
        steps = [chain(value, frac(value * common, common)) for value in (a, b)]
    else:
        (j, m), (k, n) = ((d.whole(2, 7), d.pick(2, 3, 5, 6, 7)) for _ in range(2))
        need((j - k) * (m - n) < 0 and abs(j * j * m - k * k * n) < 20)
        left, right, a, b = term(j, sqrt(m)), term(k, sqrt(n)), Fraction(j * j * m), Fraction(k * k * n)
        hint = d.either(
            "Positive numbers are in the same order as their squares.",
            "Deux nombres positifs sont rangés comme leurs carrés.",
        )
        steps = [chain(f"({left})^{{2}}", times(j * j, m), a), chain(f"({right})^{{2}}", times(k * k, n), b)]
    answer = "<" if a < b else ">"
    text = d.either(
        f"Compare ${left}$ and ${right}$: which sign goes between them, <, > or =?",
        f"Comparer ${left}$ et ${right}$ : quel signe placer entre les deux, <, > ou = ?",
    )
    steps = [hint, *steps, d.either("So ", "Donc ") + f"${left} {answer} {right}$."]
    return Worked(text, answer, "choice", hint, steps, task("compare", left, right))


@skill("numbers", 11)
def intervals(d: Draw) -> Worked:
    a, b, c, e = sorted(d.shuffled(range(-9, 13))[:4])
    closed = [d.pick(True, False) for _ in range(4)]
    rule = d.either(
        "A square bracket includes its end, and a round one leaves it out.",
        "Un crochet tourné vers l'intérieur inclut la borne ; tourné vers l'extérieur, il l'exclut.",
    )
    if d.difficulty == 1:
        low, high = (r"\leq" if end else "<" for end in closed[:2])
        condition, answer = f"{a} {low} x {high} {c}", d.interval(a, c, (closed[0], closed[1]))
        text = d.either(
            f"Write the set of real numbers $x$ such that ${condition}$ as an interval.",
            f"Écrire sous forme d'intervalle l'ensemble des réels $x$ tels que ${condition}$.",
        )
        steps = [rule, d.either(f"So ${condition}$ gives ${answer}$.", f"Ainsi, ${condition}$ donne ${answer}$.")]
        return Worked(text, answer, "interval", rule, steps, task("solve", condition))
    start = a if d.difficulty == 2 else d.pick(a, None)
    end = e if d.difficulty == 2 or start is None else None
    first, second = d.shuffled(
        [d.interval(start, c, (closed[0], closed[2])), d.interval(b, end, (closed[1], closed[3]))]
    )
    if d.difficulty == 2 or d.pick(True, False):
        formula, answer = rf"{first} \cap {second}", d.interval(b, c, (closed[1], closed[2]))
        meaning = d.either(
            "The intersection holds the numbers that are in both.",
            "L'intersection contient les nombres qui sont dans les deux à la fois.",
        )
    else:
        formula, answer = rf"{first} \cup {second}", d.interval(start, end, (closed[0], closed[3]))
        meaning = d.either(
            "The union holds the numbers that are in at least one.",
            "La réunion contient les nombres qui sont dans au moins l'un des deux.",
        )
    text = d.either(
        f"Write ${formula}$ as a single interval.", f"Écrire ${formula}$ sous la forme d'un seul intervalle."
    )
    hint = (
        d.either("Draw both intervals on a number line. ", "Représenter les deux intervalles sur une droite graduée. ")
        + meaning
    )
    return Worked(text, answer, "interval", hint, [meaning, rule, chain(formula, answer)])


@skill("numbers", (8, 11, 11), starts={"england": 11, "france": 11})
def absolute_value(d: Draw) -> Worked:
    centre, radius = d.signed(), d.whole(1, 9)
    hint = d.either("$|x - a|$ is the distance between $x$ and $a$.", "$|x - a|$ est la distance entre $x$ et $a$.")
    if d.difficulty == 1:
        a, b, c, e = (d.whole(1, 15) for _ in range(4))
        need(a < b and c != e)
        formula, value = f"|{a} - {b}| + |{c} - {e}|", b - a + abs(c - e)
        steps = [hint, chain(formula, f"|{a - b}| + |{c - e}|", f"{b - a} + {abs(c - e)}", value)]
        return Worked(
            d.either(f"Work out ${formula}$.", f"Calculer ${formula}$."),
            str(value),
            "reduced",
            hint,
            steps,
            task("evaluate", formula),
        )
    ends = [chain(f"{centre} - {radius}", centre - radius), chain(f"{centre} + {radius}", centre + radius)]
    strict = d.pick(True, False)
    sign, words = ("=", ("exactly", "égale à"))
    if d.difficulty == 3:
        sign, words = (
            ("<", ("less than", "strictement inférieure à"))
            if strict
            else (r"\leq", ("at most", "inférieure ou égale à"))
        )
    formula = f"|{total('x', -centre)}| {sign} {radius}"
    meaning = d.either(
        f"The distance between $x$ and ${centre}$ is {words[0]} ${radius}$.",
        f"La distance entre $x$ et ${centre}$ est {words[1]} ${radius}$.",
    )
    low, high = centre - radius, centre + radius
    answer = solutions(low, high) if d.difficulty == 2 else d.interval(low, high, (not strict, not strict))
    text = d.either(f"Solve ${formula}$.", rf"Résoudre dans $\mathbb{{R}}$ : ${formula}$.")
    steps = [meaning, *ends, chain("S", answer)]
    return Worked(text, answer, "set" if d.difficulty == 2 else "interval", hint, steps, task("solve", formula))
