"""Vectors and straight lines, in coordinates."""

from fractions import Fraction

from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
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


def _given(d: Draw, things: list[str], ask: str) -> str:
    *first, last = (f"${thing}$" for thing in things)
    return d.sentences(
        d.say("vector_coordinates.given", first=d.say("vector_coordinates.comma").join(first), last=last), ask
    )


def _gap(a: Point, b: Point, axis: int) -> str:
    return f"{b[axis]} - {par(a[axis])}"


@skill("geometry", 10, until=13, starts={"france": 11, "china": 11, "japan": 12})
def vector_coordinates(d: Draw) -> Worked:
    a, b = _two_points(d)
    x, y = b[0] - a[0], b[1] - a[1]
    gaps = chain(f"({_gap(a, b, 0)};{_gap(a, b, 1)})", pair(x, y))
    working = d.say("components", vector=_AB, working=gaps)
    if d.difficulty < 3:
        text = _given(
            d,
            _named(A=a, B=b),
            d.say("ask", vector=_AB),
        )
        hint = d.say("hint")
        mistakes = {
            "reversed": pair(-x, -y),
            "added": pair(a[0] + b[0], a[1] + b[1]),
            "swapped_coordinates": pair(y, x),
        }
        return Worked(
            text, pair(x, y), "tuple", hint, [hint, working], task("vector", *_named(A=a, B=b)), mistakes=mistakes
        )
    c = _point(d)
    need(x * (c[1] - a[1]) != y * (c[0] - a[0]))
    text = _given(
        d,
        _named(A=a, B=b, C=c),
        d.say("ask_parallelogram"),
    )
    equality = rf"$\overrightarrow{{DC}} = {_AB}$"
    hint = d.say("hint_parallelogram", equality=equality)
    steps = [hint, working, chain("D", f"({c[0]} - {par(x)};{c[1]} - {par(y)})", pair(c[0] - x, c[1] - y))]
    mistakes = {"wrong_order": pair(c[0] + x, c[1] + y), "vector_only": pair(x, y)}
    return Worked(text, pair(c[0] - x, c[1] - y), "tuple", hint, steps, mistakes=mistakes)


@skill("geometry", 10, until=13, starts={"france": 11, "china": 11, "japan": 12})
def vector_operations(d: Draw) -> Worked:
    u, v = (d.signed(7), d.signed(7)), (d.signed(7), d.signed(7))
    j, k = d.by_difficulty((1, 1), (d.whole(2, 4), d.pick(1, -1)), (d.signed(4, 2), -d.whole(2, 5)))
    formula = total(term(j, _U), term(k, _V))
    answer = pair(j * u[0] + k * v[0], j * u[1] + k * v[1])
    text = _given(
        d,
        [_U + pair(*u), _V + pair(*v)],
        d.say("ask", formula=formula),
    )
    hint = d.say("hint")
    steps = [chain(term(n, name), pair(n * w[0], n * w[1])) for n, name, w in ((j, _U, u), (k, _V, v)) if n != 1]
    steps.append(chain(formula, f"({total(j * u[0], k * v[0])};{total(j * u[1], k * v[1])})", answer))
    mistakes = {
        "wrong_sign": pair(j * u[0] - k * v[0], j * u[1] - k * v[1]),
        "first_only": pair(j * u[0] + k * v[0], u[1] + v[1]),
        "within": pair(j * sum(u), k * sum(v)),
    }
    return Worked(text, answer, "tuple", hint, [hint, *steps], mistakes=mistakes)


@skill("geometry", (9, 9, 10), starts={"france": 11})
def midpoints(d: Draw) -> Worked:
    a, b = _two_points(d)
    if d.difficulty < 3:
        x, y = Fraction(a[0] + b[0], 2), Fraction(a[1] + b[1], 2)
        need(d.difficulty == 2 or x.denominator == y.denominator == 1)
        text = _given(d, _named(A=a, B=b), d.say("ask"))
        hint = d.say("hint")
        steps = [
            chain(name, frac(total(a[axis], b[axis]), 2), value)
            for axis, (name, value) in enumerate([("x", x), ("y", y)])
        ]
        mistakes = {"subtracted": pair(b[0] - x, b[1] - y), "forgot_half": pair(2 * x, 2 * y)}
        return Worked(
            text, pair(x, y), "tuple", hint, [hint, *steps], task("midpoint", *_named(A=a, B=b)), mistakes=mistakes
        )
    text = _given(
        d,
        _named(A=a, M=b),
        d.say("ask_end"),
    )
    hint = d.say("hint_end")
    far = (2 * b[0] - a[0], 2 * b[1] - a[1])
    steps = [
        chain(f"{n}_B", f"2{n}_M - {n}_A", f"{times(2, b[axis])} - {par(a[axis])}", far[axis])
        for axis, n in enumerate("xy")
    ]
    mistakes = {
        "midpoint_of_given": pair(Fraction(a[0] + b[0], 2), Fraction(a[1] + b[1], 2)),
        "wrong_way": pair(2 * a[0] - b[0], 2 * a[1] - b[1]),
    }
    return Worked(text, pair(*far), "tuple", hint, steps, mistakes=mistakes)


@skill("geometry", 10, starts={"france": 11})
def distances(d: Draw) -> Worked:
    a = _point(d, 6)
    x, y = d.shuffled(d.pick((3, 4), (6, 8), (5, 12))) if d.difficulty == 1 else (d.signed(8), d.signed(8))
    b, square = (a[0] + x, a[1] + y), x * x + y * y
    answer = simple_root(square)
    need(d.difficulty == 1 or ("sqrt" in answer and (answer == sqrt(square)) == (d.difficulty == 2)))
    text = _given(d, _named(A=a, B=b), d.say("ask"))
    rule = r"AB = \sqrt{(x_B - x_A)^{2} + (y_B - y_A)^{2}}"
    hint = d.say("use", rule=rule)
    working = chain(
        "AB",
        sqrt(f"({_gap(a, b, 0)})^{{2}} + ({_gap(a, b, 1)})^{{2}}"),
        sqrt(f"{x * x} + {y * y}"),
        sqrt(square),
        answer,
    )
    mistakes = {"forgot_root": square, "added_gaps": abs(x) + abs(y)}
    return Worked(
        text, answer, "equivalent", hint, [hint, working], task("distance", *_named(A=a, B=b)), mistakes=mistakes
    )


@skill("geometry", 11, starts={"japan": 12})
def collinearity(d: Draw) -> Worked:
    u, k = (d.signed(5), d.signed(5)), d.signed(3, 2)
    v = (k * u[0], k * u[1] + d.pick(0, 0, 1, -1))
    hint = d.say("hint")
    if d.difficulty == 3:
        u, v = (d.signed(6, 2), d.signed(6, 2)), (d.signed(9), 0)
        value = Fraction(u[1] * v[0], u[0])
        text = _given(
            d,
            [_U + pair(*u), f"{_V}({v[0]};y)"],
            d.say("ask_value"),
        )
        equation = f"{term(u[0], 'y')} - {times(par(u[1]), v[0])} = 0"
        steps = [hint, f"${equation}$", chain(term(u[0], "y"), u[1] * v[0]), chain("y", value)]
        mistakes: Mistakes = {"wrong_sign": -value, "crossed": Fraction(u[0] * v[0], u[1]), "added": u[1] + v[0] - u[0]}
        return Worked(text, num(value), "equivalent", hint, steps, task("word_problem", equation), mistakes=mistakes)
    determinant = u[0] * v[1] - u[1] * v[0]
    answer = d.say("no") if determinant else d.say("yes")
    steps = [hint, chain(f"{times(u[0], v[1])} - {times(par(u[1]), v[0])}", determinant)]
    if d.difficulty == 1:
        text = _given(
            d,
            [_U + pair(*u), _V + pair(*v)],
            d.say("ask_vectors"),
        )
    else:
        a = _point(d, 5)
        points = _named(A=a, B=(a[0] + u[0], a[1] + u[1]), C=(a[0] + v[0], a[1] + v[1]))
        text = _given(d, points, d.say("ask_points"))
        vectors = rf"${_AB}$ {d.say('and')} $\overrightarrow{{AC}}$"
        steps.insert(
            0,
            d.say("components", vectors=vectors, u=pair(*u), v=pair(*v)),
        )
        hint = d.sentences(d.say("hint_points", vectors=vectors), hint)
    steps.append(d.say("verdict", answer=answer))
    mistakes = {"one_component" if determinant else "not_equal": d.say("yes" if determinant else "no")}
    return Worked(text, answer, "choice", hint, steps, shown=rf"\text{{{answer}}}", mistakes=mistakes)


def _slope_steps(a: Point, b: Point) -> tuple[Fraction, str]:
    slope = Fraction(b[1] - a[1], b[0] - a[0])
    return slope, chain("m", frac(_gap(a, b, 1), _gap(a, b, 0)), frac(b[1] - a[1], b[0] - a[0]), slope)


@skill("geometry", (9, 9, 10), starts={"france": 11}, leads_to="line_equations")
def slopes(d: Draw) -> Worked:
    if d.difficulty == 3:
        p, q, r = d.whole(1, 7), d.signed(7, 2), d.signed()
        line, slope = f"{total(term(p), term(q, 'y'), r)} = 0", Fraction(-p, q)
        text = d.say("ask_equation", line=line)
        hint = d.say("hint_equation")
        steps = [chain(term(q, "y"), poly(-p, -r)), chain("y", poly(slope, Fraction(-r, q))), chain("m", slope)]
        mistakes: Mistakes = {"wrong_sign": -slope, "not_rearranged": p, "upside_down": 1 / slope}
        return Worked(text, num(slope), "equivalent", hint, steps, mistakes=mistakes)
    a, b = _two_points(d)
    slope, working = _slope_steps(a, b)
    need((slope.denominator == 1) == (d.difficulty == 1))
    text = _given(
        d,
        _named(A=a, B=b),
        d.say("ask"),
    )
    hint = d.say("hint")
    mistakes = {"upside_down": 1 / slope, "mixed_order": -slope, "rise_only": b[1] - a[1]}
    return Worked(
        text, num(slope), "equivalent", hint, [hint, working], task("slope", *_named(A=a, B=b)), mistakes=mistakes
    )


@skill("geometry", (9, 10, 10), starts={"france": 11})
def line_equations(d: Draw) -> Worked:
    a, b = _two_points(d)
    slope: Number
    slope, working = _slope_steps(a, b)
    intercept, letter = a[1] - slope * a[0], d.say("intercept")
    need(
        intercept.denominator == 1
        and abs(intercept) < 16
        and slope.denominator < 5
        and (slope.denominator > 1) == (d.difficulty == 3)
    )
    answer = f"y = {poly(slope, intercept)}"
    mistakes = {
        "point_as_intercept": f"y = {poly(slope, a[1])}",
        "linear_equations.moved_sign": f"y = {poly(slope, a[1] + slope * a[0])}",
    }
    equation = f"${a[1]} = {total(times(slope, a[0]), letter)}$"
    through = d.say("through", equation=equation, intercept=intercept)
    hint = d.say("hint")
    if d.difficulty == 1:
        text = d.say("ask_gradient", slope=slope, point=pair(*a))
        return Worked(text, answer, "equation", hint, [through, f"${answer}$"], mistakes=mistakes)
    text = _given(d, _named(A=a, B=b), d.say("ask"))
    return Worked(
        text,
        answer,
        "equation",
        hint,
        [working, through, f"${answer}$"],
        task("line", *_named(A=a, B=b)),
        mistakes=mistakes,
    )
