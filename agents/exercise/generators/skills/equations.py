"""Equations, inequalities and systems."""

import math
from collections.abc import Sequence
from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    Number,
    bracket,
    chain,
    frac,
    num,
    pair,
    par,
    poly,
    simple_root,
    solutions,
    sqrt,
    substituted,
    task,
    term,
    times,
    total,
)

_FLIPPED = {"<": ">", ">": "<", r"\leq": r"\geq", r"\geq": r"\leq"}


def _solve(d: Draw, formula: str, values: Sequence[Number | str], hint: str, steps: list[str]) -> Worked:
    text = d.either(f"Solve ${formula}$.", rf"Résoudre dans $\mathbb{{R}}$ l'équation ${formula}$.")
    answer = solutions(*values)
    listed = r" \text{ or } ".join(f"x = {value if isinstance(value, str) else num(value)}" for value in values)
    shown = d.either(listed or r"\text{no solution}", f"S = {answer}")
    if d.year < 11:
        text = d.either(text, f"Résoudre l'équation ${formula}$.")
        shown = d.either(shown, listed.replace("{ or }", "{ ou }") or r"\text{aucune solution}")
    if f"${shown}$".replace(r" \text{ or } ", "$ or $") not in steps:
        steps = [*steps, f"${shown}$"]
    return Worked(text, answer, "set", hint, steps, task("solve", formula), shown)


def isolating(a: int, b: int, c: int, e: int) -> list[str]:
    """The steps that solve ax + b = cx + e."""
    steps = [
        chain(total(term(a), term(-c)), total(e, -b)),
        chain(term(a - c), e - b),
        chain("x", Fraction(e - b, a - c)),
    ]
    return list(dict.fromkeys(steps))


@skill("equations", (8, 9, 9), until=11, leads_to="quotient_equations")
def linear_equations(d: Draw) -> Worked:
    a, b, c = d.easy(9, 2), d.signed(12), d.by_difficulty(0, d.signed(7), d.signed(7))
    need(a != c)
    e = (a - c) * d.easy() + b
    formula, steps = f"{poly(a, b)} = {poly(c, e)}", []
    if d.difficulty == 3:
        k, m, n, e = d.whole(2, 5), d.whole(1, 3), d.signed(6), d.signed(12)
        a, b = k * m, k * n
        need(a != c and b != e)
        formula, steps = f"{term(k, bracket(m, n))} = {poly(c, e)}", [chain(poly(a, b), poly(c, e))]
    hint = d.either(
        "Gather the terms in $x$ on one side and the numbers on the other, then divide.",
        "Regrouper les termes en $x$ d'un côté et les nombres de l'autre, puis diviser.",
    )
    if d.difficulty == 3:
        hint = d.either("Expand the bracket first. ", "Commencer par développer. ") + hint
    return _solve(d, formula, [Fraction(e - b, a - c)], hint, steps + isolating(a, b, c, e))


def _zero_product(d: Draw, *factors: tuple[int, int]) -> tuple[list[Number], list[str]]:
    roots: list[Number] = [Fraction(-b, a) for a, b in factors]
    need(len(set(roots)) == len(roots))
    rule = d.either(
        "A product is zero when one of its factors is zero.", "Un produit est nul lorsque l'un de ses facteurs est nul."
    )
    gives = d.either("gives", "donne")
    steps = [
        f"${poly(*factor)} = 0$ {gives} $x = {num(root)}$." for factor, root in zip(factors, roots, strict=True) if root
    ]
    return sorted(roots), [rule, *steps]


@skill("equations", 10, leads_to="quadratic_equations")
def product_equations(d: Draw) -> Worked:
    a, b, c, e = (
        d.by_difficulty(1, d.whole(2, 5), d.whole(2, 7)),
        d.signed(),
        d.by_difficulty(1, d.signed(4), 1),
        d.signed(),
    )
    if d.difficulty < 3:
        roots, steps = _zero_product(d, (a, b), (c, e))
        return _solve(d, f"{bracket(a, b)}{bracket(c, e)} = 0", roots, steps[0], steps)
    need(math.gcd(a, b) == 1)  # or the solution would stop at x(6x + 6)
    roots, steps = _zero_product(d, (1, 0), (a, b))
    hint = d.either(
        "Move everything to one side and factorise. Do not divide by $x$.",
        "Tout ramener d'un côté et factoriser, sans diviser par $x$.",
    )
    first = [chain(poly(a, b, 0), 0), chain("x" + bracket(a, b), 0)]
    steps.insert(1, d.either("The first factor gives $x = 0$.", "Le premier facteur donne $x = 0$."))
    return _solve(d, f"{poly(a, 0, 0)} = {poly(-b, 0)}", roots, hint, first + steps)


@skill("equations", (10, 10, 11), leads_to="quadratic_equations")
def square_equations(d: Draw) -> Worked:
    hint = d.either(
        "A positive number has two square roots, one the opposite of the other. A negative number has none.",
        r"Si $a > 0$, $X^{2} = a$ a deux solutions, $-\sqrt{a}$ et $\sqrt{a}$. Si $a < 0$, il n'y en a aucune.",
    )
    either = d.either("or", "ou")
    if d.difficulty == 3:
        a, b, r = d.whole(1, 3), d.signed(), d.whole(1, 9)
        steps = [
            f"${poly(a, b)} = {-r}$ {either} ${poly(a, b)} = {r}$",
            f"${term(a)} = {-r - b}$ {either} ${term(a)} = {r - b}$",
        ]
        return _solve(d, f"{bracket(a, b)}^{{2}} = {r * r}", [Fraction(-r - b, a), Fraction(r - b, a)], hint, steps)
    square = d.by_difficulty(d.whole(1, 12) ** 2, d.pick(2, 3, 5, 6, 7, 8, 10, 12, 18, 20, -4, -9))
    a, b = d.by_difficulty(1, d.whole(2, 5)), d.by_difficulty(d.pick(0, -square, d.signed()), d.signed())
    formula = f"{poly(a, 0, b)} = {a * square + b}"
    steps = [
        step
        for step in dict.fromkeys([chain(poly(a, 0, 0), a * square), chain("x^{2}", square)])
        if formula not in step
    ]
    if square < 0:
        return _solve(
            d, formula, [], hint, [*steps, d.either("A square is never negative.", "Un carré n'est jamais négatif.")]
        )
    steps.append(f"$x = -{sqrt(square)}$ {either} $x = {sqrt(square)}$")
    return _solve(d, formula, ["-" + simple_root(square), simple_root(square)], hint, steps)


@skill("equations", 10, until=13, starts={"france": 12})
def quadratic_equations(d: Draw) -> Worked:
    if d.difficulty < 3:
        a, p, q = d.by_difficulty(1, d.pick(2, 3)), d.signed(7), d.signed(7)
        need(p + a * q and math.gcd(a, p) == 1)
        roots, steps = _zero_product(d, (a, p), (1, q))
        hint = d.either("Factorise the left-hand side.", "Factoriser le membre de gauche, ou calculer le discriminant.")
        return _solve(
            d, f"{poly(a, p + a * q, p * q)} = 0", roots, hint, [chain(bracket(a, p) + bracket(1, q), 0), *steps]
        )
    h, n = d.signed(5), d.pick(2, 3, 5, 6, 7, 10)
    b, c = -2 * h, h * h - n
    hint = d.either(
        r"Use $x = \frac{-b \pm \sqrt{b^{2} - 4ac}}{2a}$.", r"Calculer le discriminant $\Delta = b^{2} - 4ac$."
    )
    top = rf"{-b} \pm "
    steps = [
        chain(d.either("b^{2} - 4ac", r"\Delta"), f"{par(b)}^{{2}} - {times(4, 1, c)}", 4 * n),
        chain("x", frac(top + sqrt(4 * n), 2), frac(top + term(2, sqrt(n)), 2)),
    ]
    return _solve(d, f"{poly(1, b, c)} = 0", [f"{h} - {sqrt(n)}", f"{h} + {sqrt(n)}"], hint, steps)


@skill("equations", 11, starts={"china": 9})
def quotient_equations(d: Draw) -> Worked:
    a, b, p, k = d.whole(1, 5), d.signed(), d.signed(7), d.by_difficulty(0, d.signed(5, 2), d.whole(2, 7))
    hint = d.either(
        "Find the values that $x$ cannot take, then clear the denominators.",
        "Chercher les valeurs interdites, puis se ramener à une équation sans dénominateur.",
    )
    forbidden = rf"$x \neq {-p}$"
    formula, line = f"{frac(poly(a, b), poly(1, p))} = {k}", (a, b, k, k * p)
    cleared = chain(poly(a, b), term(k, bracket(1, p)) or "0")
    if d.difficulty == 3:
        a, q = a + 1, d.signed(7)
        need(p != q)
        formula, line = f"{frac(a, poly(1, p))} = {frac(k, poly(1, q))}", (a, a * q, k, k * p)
        forbidden += rf" {d.either('and', 'et')} $x \neq {-q}$"
        cleared = chain(term(a, bracket(1, q)), term(k, bracket(1, p)))
    need(a != k and (root := Fraction(line[3] - line[1], a - k)) != -p and root.denominator < 6)
    steps = [d.either(f"We need {forbidden}.", f"Il faut {forbidden}."), cleared, *isolating(*line)]
    return _solve(d, formula, [root], hint, steps)


def _inequality(d: Draw, formula: str, answer: str, in_words: str, hint: str, steps: list[str]) -> Worked:
    text = d.either(f"Solve the inequality ${formula}$.", rf"Résoudre dans $\mathbb{{R}}$ l'inéquation ${formula}$.")
    shown = d.either(in_words, f"S = {answer}")
    return Worked(
        text, answer, "interval", hint, list(dict.fromkeys([*steps, f"${shown}$"])), task("solve", formula), shown
    )


@skill("equations", (9, 10, 10), starts={"france": 11, "china": 8, "japan": 11}, leads_to="sign_tables")
def linear_inequalities(d: Draw) -> Worked:
    a, b, c = (
        d.by_difficulty(d.whole(2, 9), -d.whole(2, 9), d.signed(7, 2)),
        d.signed(12),
        d.by_difficulty(0, 0, d.signed(7)),
    )
    need(abs(a - c) > 1)
    e, sign = d.signed(12) if d.difficulty == 3 else a * d.signed(7) + b, d.pick(*_FLIPPED)
    bound, final = Fraction(e - b, a - c), sign if a > c else _FLIPPED[sign]
    closed = ("eq" in sign, "eq" in sign)
    answer = d.interval(None, bound, closed) if final in ("<", r"\leq") else d.interval(bound, None, closed)
    hint = d.either(
        "Work as for an equation, but reverse the sign if you divide by a negative number.",
        "Procéder comme pour une équation, mais changer le sens si l'on divise par un nombre négatif.",
    )
    why = d.either(f"Dividing by ${a - c}$ reverses the sign.", f"Diviser par ${a - c}$ change le sens de l'inégalité.")
    result = f"x {final} {num(bound)}"
    steps = [
        f"${total(term(a), term(-c))} {sign} {total(e, -b)}$",
        f"${term(a - c)} {sign} {e - b}$",
        *[why] * (a < c),
        f"${result}$",
    ]
    return _inequality(d, f"{poly(a, b)} {sign} {poly(c, e)}", answer, result, hint, steps)


@skill("equations", 11)
def sign_tables(d: Draw) -> Worked:
    a, b, c, e = (
        d.by_difficulty(1, d.whole(2, 4), d.whole(1, 3)),
        d.signed(),
        d.by_difficulty(1, d.pick(1, -1, -2), 1),
        d.signed(),
    )
    sign, roots = d.pick(*_FLIPPED), (Fraction(-b, a), Fraction(-e, c))
    need(roots[0] != roots[1])
    low, high = sorted(roots)
    closed = ["eq" in sign and not (d.difficulty == 3 and end == roots[1]) for end in (low, high)]
    at_most = [r"\leq" if end else "<" for end in closed]
    if (sign in ("<", r"\leq")) == (c > 0):
        answer, words = (
            d.interval(low, high, (closed[0], closed[1])),
            f"{num(low)} {at_most[0]} x {at_most[1]} {num(high)}",
        )
    else:
        answer = rf"{d.interval(None, low, (False, closed[0]))} \cup {d.interval(high, None, (closed[1], False))}"
        words = rf"x {at_most[0]} {num(low)} \text{{ or }} x {_FLIPPED[at_most[1]]} {num(high)}"
    steps = [
        d.either(
            f"${poly(*factor)}$ is zero at ${num(root)}$, and positive {'above' if factor[0] > 0 else 'below'} it.",
            f"${poly(*factor)}$ s'annule en ${num(root)}$ et est positif {'après' if factor[0] > 0 else 'avant'}.",
        )
        for factor, root in zip(((a, b), (c, e)), roots, strict=True)
    ]
    between, outside = [d.either("negative", "négative"), "positive"][:: 1 if c > 0 else -1]
    steps.append(
        d.either(
            f"So the expression is {between} between ${num(low)}$ and ${num(high)}$, and {outside} outside.",
            f"L'expression est donc {between} entre ${num(low)}$ et ${num(high)}$, et {outside} à l'extérieur.",
        )
    )
    if d.difficulty == 3:
        steps.append(d.either(f"It is undefined at ${num(roots[1])}$.", f"${num(roots[1])}$ est une valeur interdite."))
    left = frac(poly(a, b), poly(c, e)) if d.difficulty == 3 else bracket(a, b) + bracket(c, e)
    hint = d.either(
        "Find where each part is zero, then make a table of signs.",
        "Chercher où chaque facteur s'annule, puis dresser un tableau de signes.",
    )
    return _inequality(d, f"{left} {sign} 0", answer, words, hint, steps)


@skill("equations", (9, 10, 10), starts={"france": 11, "china": 8})
def systems(d: Draw) -> Worked:
    x, y = d.easy(7), d.easy(7)
    a, b, c, e = d.by_difficulty(
        (d.whole(1, 3), 1, d.whole(1, 3), -1),
        (d.whole(1, 4), 1, d.whole(1, 5), d.signed(4, 2)),
        (d.whole(2, 5), d.whole(2, 5), d.whole(2, 5), d.signed(5, 2)),
    )
    need(a * e != b * c and (d.difficulty < 3 or b != abs(e)))
    f, g = a * x + b * y, c * x + e * y

    def row(p: int, q: int, right: int) -> str:
        return f"{total(term(p), term(q, 'y'))} = {right}"

    rows = [row(a, b, f), row(c, e, g)]
    m, n = math.lcm(b, e) // b, math.lcm(b, e) // abs(e)
    steps = [
        d.either(
            f"Multiply the {which[0]} equation by ${k}$: ${scaled}$.",
            f"On multiplie la {which[1]} équation par ${k}$ : ${scaled}$.",
        )
        for k, which, scaled in [
            (m, ("first", "première"), row(m * a, m * b, m * f)),
            (n, ("second", "seconde"), row(n * c, n * e, n * g)),
        ]
        if k > 1
    ]
    sign, verb = (1, ("Add", "additionne")) if e < 0 else (-1, ("Subtract", "soustrait"))
    in_x = d.either(", so ", ", donc ").join(
        dict.fromkeys([chain(term(m * a + sign * n * c), m * f + sign * n * g), chain("x", x)])
    )
    in_y = f"${total(substituted([a, 0], x), term(b, 'y'))} = {f}$"
    steps += [
        d.either(f"{verb[0]} the equations: {in_x}.", f"On {verb[1]} les équations membre à membre : {in_x}."),
        d.either(
            f"In the first equation, {in_y}, so $y = {y}$.", f"Dans la première équation, {in_y}, donc $y = {y}$."
        ),
    ]
    system = rf"$$\begin{{cases}} {rows[0]} \\ {rows[1]} \end{{cases}}$$"
    text = d.either(
        f"Solve the simultaneous equations for $(x;y)$.\n\n{system}",
        f"Résoudre le système d'inconnues $(x;y)$.\n\n{system}",
    )
    hint = d.either(
        "Combine the two equations so that $y$ disappears.", "Combiner les deux équations pour éliminer $y$."
    )
    return Worked(text, pair(x, y), "tuple", hint, steps, task("solve", *rows), f"(x;y) = {pair(x, y)}")
