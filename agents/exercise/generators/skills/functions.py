"""Functions."""

from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.skills.equations import isolating
from agents.exercise.generators.writing import (
    Number,
    bracket,
    chain,
    frac,
    num,
    par,
    poly,
    power,
    solutions,
    sqrt,
    substituted,
    task,
    term,
    times,
    total,
)


def _let(d: Draw, body: str, english: str, french: str) -> str:
    return d.either(f"Let $f(x) = {body}$. {english}", f"Soit $f$ la fonction définie par $f(x) = {body}$. {french}")


@skill("functions", (10, 10, 11), leads_to="preimages")
def images(d: Draw) -> Worked:
    x: Number = (
        d.pick(1, -1) * d.fraction(3) if d.difficulty == 3 else d.signed(9, 2) if d.difficulty == 1 else -d.whole(1, 5)
    )
    coefficients = [
        d.easy(d.by_difficulty(9, 3, 4), d.by_difficulty(2, 1, 2)),
        *(d.signed(7) for _ in range(d.by_difficulty(1, 2, 2))),
    ]
    terms = [c * Fraction(x) ** n for n, c in enumerate(reversed(coefficients))][::-1]
    body, value = poly(*coefficients), sum(terms)
    call = rf"f\left({num(x)}\right)" if d.difficulty == 3 else f"f({x})"
    text = _let(d, body, f"Find ${call}$.", f"Calculer l'image de ${num(x)}$ par $f$.")
    hint = d.either(f"Replace each $x$ with ${par(x)}$.", f"Remplacer chaque $x$ par ${par(x)}$.")
    steps = [hint, chain(call, substituted(coefficients, x), total(*terms), value)]
    return Worked(text, num(value), "reduced", hint, steps, task("image", f"f(x) = {body}", given=[num(x)]))


@skill("functions", (10, 10, 11))
def preimages(d: Draw) -> Worked:
    a, b, r = d.easy(d.by_difficulty(9, 9, 4), 2), d.signed(), d.whole(1, 7)
    if d.difficulty < 3:
        body, y = poly(a, b), a * r + b if d.difficulty == 1 else d.signed(12)
        answer, steps = solutions(Fraction(y - b, a)), isolating(a, b, 0, y)
    else:
        body, y, answer = poly(a, 0, b), a * r * r + b, solutions(-r, r)
        steps = [chain(poly(a, 0, 0), y - b), chain("x^{2}", r * r), f"$x = {-r}$ {d.either('or', 'ou')} $x = {r}$"]
    text = _let(d, body, f"Solve $f(x) = {y}$.", f"Déterminer tous les antécédents de ${y}$ par $f$.")
    hint = d.either(f"Solve the equation ${body} = {y}$.", f"Résoudre l'équation ${body} = {y}$.")
    return Worked(
        text,
        answer,
        "set",
        hint,
        [hint, *steps],
        task("preimage", f"f(x) = {body}", given=[y]),
        answer[2:-2] if d.year < 11 else None,
    )


@skill("functions", (10, 10, 11))
def linear_functions(d: Draw) -> Worked:
    slope: Number = d.easy(5) if d.difficulty < 3 else d.pick(1, -1) * d.fraction(4)
    b, p, q = (
        d.signed(),
        d.by_difficulty(0, d.signed(4), d.signed(2)) * slope.denominator,
        d.whole(1, 5) * slope.denominator,
    )
    need(p < q)
    at_p, at_q = slope * p + b, slope * q + b
    text = d.either(
        f"A function $f(x) = ax + b$ has $f({p}) = {at_p}$ and $f({q}) = {at_q}$. Find $f(x)$.",
        f"Une fonction affine $f$ vérifie $f({p}) = {at_p}$ et $f({q}) = {at_q}$. Déterminer l'expression de $f(x)$.",
    )
    hint = d.either(
        "$a$ is the change in $f(x)$ divided by the change in $x$. Then use one value to find $b$.",
        "Dans $f(x) = ax + b$, $a$ est la variation de $f(x)$ divisée par celle de $x$. Une valeur donne ensuite $b$.",
    )
    steps = [
        chain("a", frac(f"{at_q} - {par(at_p)}", f"{q} - {par(p)}"), slope),
        chain("b", f"{at_q} - {times(par(slope), q)}", b),
        chain("f(x)", poly(slope, b)),
    ]
    return Worked(text, poly(slope, b), "equivalent", hint, steps, shown=f"f(x) = {poly(slope, b)}")


@skill("functions", 11)
def domains(d: Draw) -> Worked:
    a, edge, k = d.by_difficulty(1, d.whole(1, 5), -d.whole(1, 5)), d.signed(), d.whole(1, 9)
    inside = poly(a, -a * edge) if a > 0 or edge < 0 else total(-a * edge, term(a))
    if d.difficulty == 1:
        body, condition, result = frac(k, inside), rf"{inside} \neq 0", rf"x \neq {edge}"
        answer = rf"\mathbb{{R}} \setminus {solutions(edge)}"
        hint = d.either("A denominator cannot be zero.", "Un dénominateur ne peut pas être nul.")
    elif d.difficulty == 2:
        body, condition, result = sqrt(inside), rf"{inside} \geq 0", rf"x \geq {edge}"
        answer = d.interval(edge, None, (True, False))
        hint = d.either(
            "The number under a square root cannot be negative.",
            "Le nombre sous une racine carrée doit être positif ou nul.",
        )
    else:
        body, condition, result, answer = frac(k, sqrt(inside)), f"{inside} > 0", f"x < {edge}", d.interval(None, edge)
        hint = d.either(
            "The square root must exist, and must not be zero.", "La racine carrée doit exister, et ne pas être nulle."
        )
    text = d.either(
        f"For which real numbers $x$ is $f(x) = {body}$ defined?",
        f"Déterminer l'ensemble de définition de la fonction $f$ donnée par $f(x) = {body}$.",
    )
    steps = [
        hint,
        d.either(f"We need ${condition}$, that is ${result}$.", f"Il faut ${condition}$, c'est-à-dire ${result}$."),
    ]
    return Worked(text, answer, "interval", hint, steps, task("word_problem", condition), d.either(result, answer))


@skill("functions", 11)
def variations(d: Draw) -> Worked:
    a, b, h = d.signed(9, 2), d.signed(), d.signed(7)
    if d.difficulty == 1:
        body, where, rises = d.pick(poly(a, b), total(b, term(a))), r"\mathbb{R}", a > 0
        hint = d.either("Look at the sign of the coefficient of $x$.", "Regarder le signe du coefficient de $x$.")
        why = d.either(
            f"The coefficient of $x$ is ${a}$.", f"La fonction est affine, et le coefficient de $x$ est ${a}$."
        )
    else:
        h, after = d.by_difficulty(0, 0, h), d.pick(True, False)
        body = total(term(a, power(bracket(1, -h) if h else "x", 2)), b)
        where, rises = (
            d.interval(h, None, (True, False)) if after else d.interval(None, h, (False, True)),
            (a > 0) == after,
        )
        hint = d.either(
            "Sketch the parabola: where is its vertex, and which way does it open?",
            "Esquisser la parabole : où est son sommet, et vers où est-elle tournée ?",
        )
        why = d.either(
            f"The parabola opens {'upwards' if a > 0 else 'downwards'}, and its vertex is at $x = {h}$.",
            f"La parabole est tournée vers le {'haut' if a > 0 else 'bas'}, et son sommet a pour abscisse ${h}$.",
        )
    answer = d.either("increasing", "croissante") if rises else d.either("decreasing", "décroissante")
    text = _let(
        d,
        body,
        f"Is $f$ increasing or decreasing on ${where}$?",
        f"Est-elle croissante ou décroissante sur ${where}$ ?",
    )
    steps = [why, d.either(f"So $f$ is {answer} on ${where}$.", f"Donc $f$ est {answer} sur ${where}$.")]
    return Worked(text, answer, "choice", hint, steps, shown=rf"\text{{{answer}}}")


@skill("functions", 11)
def extreme_values(d: Draw) -> Worked:
    a, h, k = d.by_difficulty(1, d.signed(5, 2), d.signed(4)), d.signed(7), d.signed(12)
    body = total(term(a, power(bracket(1, -h), 2)), k)
    name = "minimum" if a > 0 else "maximum"
    hint = d.either(
        "A square is never negative. When is this one zero?",
        "Un carré est toujours positif ou nul. Quand celui-ci est-il nul ?",
    )
    bound = r"\geq" if a > 0 else r"\leq"
    steps = [
        d.either(
            f"A square is never negative, so $f(x) {bound} {k}$.",
            f"Un carré est positif ou nul, donc $f(x) {bound} {k}$.",
        ),
        d.either(f"As $f({h}) = {k}$, the {name} is ${k}$.", f"Comme $f({h}) = {k}$, le {name} est ${k}$."),
    ]
    if d.difficulty < 3:
        return Worked(
            _let(d, body, f"Find the {name} value of $f$.", f"Déterminer le {name} de $f$."),
            str(k),
            "reduced",
            hint,
            steps,
        )
    low, high, name = h + d.whole(1, 2), h + d.whole(3, 5), d.pick("minimum", "maximum")
    where, x = d.interval(low, high, (True, True)), low if (a > 0) == (name == "minimum") else high
    value = a * (x - h) ** 2 + k
    trend = d.either("increasing", "croissante") if a > 0 else d.either("decreasing", "décroissante")
    text = _let(d, body, f"Find the {name} value of $f$ on ${where}$.", f"Déterminer le {name} de $f$ sur ${where}$.")
    hint = d.either(
        "Is $f$ increasing or decreasing on this interval?", "Quel est le sens de variation de $f$ sur cet intervalle ?"
    )
    why = d.either(
        f"After $x = {h}$, $f$ is {trend}, so its {name} on ${where}$ is at $x = {x}$.",
        f"Après ${h}$, $f$ est {trend} : son {name} sur ${where}$ est atteint en ${x}$.",
    )
    return Worked(text, str(value), "reduced", hint, [why, chain(f"f({x})", substituted([a, 0, k], x - h), value)])
