"""Vectors and straight lines, in coordinates."""

from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    Number,
    chain,
    frac,
    num,
    pair,
    par,
    poly,
    simple_root,
    sqrt,
    task,
    term,
    times,
    total,
)

Point = tuple[int, int]
_AB, _U, _V = r"\overrightarrow{AB}", r"\vec{u}", r"\vec{v}"


def _point(d: Draw, high: int = 9) -> Point:
    return d.easy(high), d.easy(high)


def _two_points(d: Draw) -> tuple[Point, Point]:
    a, b = _point(d), _point(d)
    need(a[0] != b[0] and a[1] != b[1])
    return a, b


def _named(**points: Point) -> list[str]:
    return [name + pair(*point) for name, point in points.items()]


def _given(d: Draw, things: list[str], english: str, french: str) -> str:
    *first, last = (f"${thing}$" for thing in things)
    return d.either(
        f"Consider {', '.join(first)} and {last}. {english}",
        f"Dans un repère orthonormé, on considère {', '.join(first)} et {last}. {french}",
    )


def _gap(a: Point, b: Point, axis: int) -> str:
    return f"{b[axis]} - {par(a[axis])}"


@skill("geometry", 10, until=13, starts={"france": 11, "china": 11, "japan": 12})
def vector_coordinates(d: Draw) -> Worked:
    a, b = _two_points(d)
    x, y = b[0] - a[0], b[1] - a[1]
    working = (
        f"${_AB}$ {d.either('is', 'a pour coordonnées')} {chain(f'({_gap(a, b, 0)};{_gap(a, b, 1)})', pair(x, y))}."
    )
    if d.difficulty < 3:
        text = _given(
            d,
            _named(A=a, B=b),
            f"Find the components of the vector ${_AB}$.",
            f"Calculer les coordonnées du vecteur ${_AB}$.",
        )
        hint = d.either(
            "Subtract the coordinates of $A$ from those of $B$.", "Soustraire les coordonnées de $A$ de celles de $B$."
        )
        return Worked(text, pair(x, y), "tuple", hint, [hint, working], task("vector", *_named(A=a, B=b)))
    c = _point(d)
    need(x * (c[1] - a[1]) != y * (c[0] - a[0]))
    text = _given(
        d,
        _named(A=a, B=b, C=c),
        "Find the coordinates of $D$ such that $ABCD$ is a parallelogram.",
        "Déterminer les coordonnées du point $D$ tel que $ABCD$ soit un parallélogramme.",
    )
    equality = rf"$\overrightarrow{{DC}} = {_AB}$"
    hint = d.either(f"$ABCD$ is a parallelogram when {equality}.", f"$ABCD$ est un parallélogramme lorsque {equality}.")
    steps = [hint, working, chain("D", f"({c[0]} - {par(x)};{c[1]} - {par(y)})", pair(c[0] - x, c[1] - y))]
    return Worked(text, pair(c[0] - x, c[1] - y), "tuple", hint, steps)


@skill("geometry", 10, until=13, starts={"france": 11, "china": 11, "japan": 12})
def vector_operations(d: Draw) -> Worked:
    u, v = (d.signed(7), d.signed(7)), (d.signed(7), d.signed(7))
    j, k = d.by_difficulty((1, 1), (d.whole(2, 4), d.pick(1, -1)), (d.signed(4, 2), -d.whole(2, 5)))
    formula = total(term(j, _U), term(k, _V))
    answer = pair(j * u[0] + k * v[0], j * u[1] + k * v[1])
    text = _given(
        d,
        [_U + pair(*u), _V + pair(*v)],
        f"Find the components of ${formula}$.",
        f"Calculer les coordonnées de ${formula}$.",
    )
    hint = d.either(
        "Work on the first components, then on the second.",
        "Calculer séparément avec les abscisses, puis avec les ordonnées.",
    )
    steps = [chain(term(n, name), pair(n * w[0], n * w[1])) for n, name, w in ((j, _U, u), (k, _V, v)) if n != 1]
    steps.append(chain(formula, f"({total(j * u[0], k * v[0])};{total(j * u[1], k * v[1])})", answer))
    return Worked(text, answer, "tuple", hint, [hint, *steps])


@skill("geometry", (9, 9, 10), starts={"france": 11})
def midpoints(d: Draw) -> Worked:
    a, b = _two_points(d)
    if d.difficulty < 3:
        x, y = Fraction(a[0] + b[0], 2), Fraction(a[1] + b[1], 2)
        need(d.difficulty == 2 or x.denominator == y.denominator == 1)
        text = _given(
            d, _named(A=a, B=b), "Find the midpoint of $AB$.", "Calculer les coordonnées du milieu du segment $[AB]$."
        )
        hint = d.either(
            "Each coordinate is the mean of those of $A$ and $B$.",
            "Chaque coordonnée est la moyenne de celles de $A$ et de $B$.",
        )
        steps = [
            chain(name, frac(total(a[axis], b[axis]), 2), value)
            for axis, (name, value) in enumerate([("x", x), ("y", y)])
        ]
        return Worked(text, pair(x, y), "tuple", hint, [hint, *steps], task("midpoint", *_named(A=a, B=b)))
    text = _given(
        d,
        _named(A=a, M=b),
        "Find the coordinates of $B$ such that $M$ is the midpoint of $AB$.",
        "Déterminer les coordonnées du point $B$ tel que $M$ soit le milieu de $[AB]$.",
    )
    hint = d.either(
        "From $M$ to $B$ is the same move as from $A$ to $M$.", "On passe de $M$ à $B$ comme on passe de $A$ à $M$."
    )
    far = (2 * b[0] - a[0], 2 * b[1] - a[1])
    steps = [
        chain(f"{n}_B", f"2{n}_M - {n}_A", f"{times(2, b[axis])} - {par(a[axis])}", far[axis])
        for axis, n in enumerate("xy")
    ]
    return Worked(text, pair(*far), "tuple", hint, steps)


@skill("geometry", 10, starts={"france": 11})
def distances(d: Draw) -> Worked:
    a = _point(d, 6)
    x, y = d.shuffled(d.pick((3, 4), (6, 8), (5, 12))) if d.difficulty == 1 else (d.signed(8), d.signed(8))
    b, square = (a[0] + x, a[1] + y), x * x + y * y
    answer = simple_root(square)
    need(d.difficulty == 1 or ("sqrt" in answer and (answer == sqrt(square)) == (d.difficulty == 2)))
    text = _given(
        d, _named(A=a, B=b), "Find the exact distance $AB$.", "Calculer la valeur exacte de la distance $AB$."
    )
    rule = r"$AB = \sqrt{(x_B - x_A)^{2} + (y_B - y_A)^{2}}$"
    hint = d.either(f"Use {rule}.", f"Utiliser {rule}.")
    working = chain(
        "AB",
        sqrt(f"({_gap(a, b, 0)})^{{2}} + ({_gap(a, b, 1)})^{{2}}"),
        sqrt(f"{x * x} + {y * y}"),
        sqrt(square),
        answer,
    )
    return Worked(text, answer, "equivalent", hint, [hint, working], task("distance", *_named(A=a, B=b)))


@skill("geometry", 11, starts={"japan": 12})
def collinearity(d: Draw) -> Worked:
    u, k = (d.signed(5), d.signed(5)), d.signed(3, 2)
    v = (k * u[0], k * u[1] + d.pick(0, 0, 1, -1))
    hint = d.either(
        "The vectors $(a;b)$ and $(c;d)$ are parallel when $ad - bc = 0$.",
        "Les vecteurs $(a;b)$ et $(c;d)$ sont colinéaires lorsque leur déterminant $ad - bc$ est nul.",
    )
    if d.difficulty == 3:
        u, v = (d.signed(6, 2), d.signed(6, 2)), (d.signed(9), 0)
        value = Fraction(u[1] * v[0], u[0])
        text = _given(
            d,
            [_U + pair(*u), f"{_V}({v[0]};y)"],
            "For which value of $y$ are these vectors parallel?",
            "Pour quelle valeur de $y$ ces vecteurs sont-ils colinéaires ?",
        )
        equation = f"{term(u[0], 'y')} - {times(par(u[1]), v[0])} = 0"
        steps = [hint, f"${equation}$", chain(term(u[0], "y"), u[1] * v[0]), chain("y", value)]
        return Worked(text, num(value), "equivalent", hint, steps, task("word_problem", equation))
    determinant = u[0] * v[1] - u[1] * v[0]
    answer = d.either("no", "non") if determinant else d.either("yes", "oui")
    steps = [hint, chain(f"{times(u[0], v[1])} - {times(par(u[1]), v[0])}", determinant)]
    if d.difficulty == 1:
        text = _given(
            d,
            [_U + pair(*u), _V + pair(*v)],
            "Are these vectors parallel (yes or no)?",
            "Ces vecteurs sont-ils colinéaires (oui ou non) ?",
        )
    else:
        a = _point(d, 5)
        points = _named(A=a, B=(a[0] + u[0], a[1] + u[1]), C=(a[0] + v[0], a[1] + v[1]))
        text = _given(
            d, points, "Are they on one straight line (yes or no)?", "Ces points sont-ils alignés (oui ou non) ?"
        )
        vectors = rf"${_AB}$ {d.either('and', 'et')} $\overrightarrow{{AC}}$"
        steps.insert(
            0,
            d.either(
                f"{vectors} are ${pair(*u)}$ and ${pair(*v)}$.",
                f"{vectors} ont pour coordonnées ${pair(*u)}$ et ${pair(*v)}$.",
            ),
        )
        hint = d.either(f"Check whether {vectors} are parallel. ", f"Tester si {vectors} sont colinéaires. ") + hint
    steps.append(d.either(f"So the answer is {answer}.", f"La réponse est donc {answer}."))
    return Worked(text, answer, "choice", hint, steps, shown=rf"\text{{{answer}}}")


def _slope_steps(a: Point, b: Point) -> tuple[Fraction, str]:
    slope = Fraction(b[1] - a[1], b[0] - a[0])
    return slope, chain("m", frac(_gap(a, b, 1), _gap(a, b, 0)), frac(b[1] - a[1], b[0] - a[0]), slope)


@skill("geometry", (9, 9, 10), starts={"france": 11}, leads_to="line_equations")
def slopes(d: Draw) -> Worked:
    if d.difficulty == 3:
        p, q, r = d.whole(1, 7), d.signed(7, 2), d.signed()
        line, slope = f"{total(term(p), term(q, 'y'), r)} = 0", Fraction(-p, q)
        text = d.either(
            f"Find the gradient of the line ${line}$.",
            f"Déterminer le coefficient directeur de la droite d'équation ${line}$.",
        )
        hint = d.either(
            "Make $y$ the subject, and read the coefficient of $x$.", "Isoler $y$, puis lire le coefficient de $x$."
        )
        steps = [chain(term(q, "y"), poly(-p, -r)), chain("y", poly(slope, Fraction(-r, q))), chain("m", slope)]
        return Worked(text, num(slope), "equivalent", hint, steps)
    a, b = _two_points(d)
    slope, working = _slope_steps(a, b)
    need((slope.denominator == 1) == (d.difficulty == 1))
    text = _given(
        d,
        _named(A=a, B=b),
        "Find the gradient of the line $AB$.",
        "Calculer le coefficient directeur de la droite $(AB)$.",
    )
    hint = d.either(
        "Divide the change in $y$ by the change in $x$.",
        "Diviser la différence des ordonnées par la différence des abscisses.",
    )
    return Worked(text, num(slope), "equivalent", hint, [hint, working], task("slope", *_named(A=a, B=b)))


@skill("geometry", (9, 10, 10), starts={"france": 11})
def line_equations(d: Draw) -> Worked:
    a, b = _two_points(d)
    slope: Number
    slope, working = _slope_steps(a, b)
    intercept, letter = a[1] - slope * a[0], d.either("c", "p")
    need(
        intercept.denominator == 1
        and abs(intercept) < 16
        and slope.denominator < 5
        and (slope.denominator > 1) == (d.difficulty == 3)
    )
    answer = f"y = {poly(slope, intercept)}"
    equation = f"${a[1]} = {total(times(slope, a[0]), letter)}$"
    through = d.either(
        f"At $A$, {equation}, so $c = {intercept}$.", f"Au point $A$, {equation}, donc $p = {intercept}$."
    )
    hint = d.either(
        "Write $y = mx + c$. Once you have the gradient $m$, the point $A$ gives $c$.",
        "Écrire $y = mx + p$. Une fois le coefficient directeur $m$ connu, le point $A$ donne $p$.",
    )
    if d.difficulty == 1:
        text = d.either(
            f"Find the equation of the line with gradient ${slope}$ through $A{pair(*a)}$.",
            f"Déterminer une équation de la droite de coefficient directeur ${slope}$ passant par $A{pair(*a)}$.",
        )
        return Worked(text, answer, "equation", hint, [through, f"${answer}$"])
    text = _given(
        d, _named(A=a, B=b), "Find the equation of the line $AB$.", "Déterminer une équation de la droite $(AB)$."
    )
    return Worked(text, answer, "equation", hint, [working, through, f"${answer}$"], task("line", *_named(A=a, B=b)))
