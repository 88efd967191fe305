"""Vectors on a grid, their products, and vectors in space."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

from agents.exercise.figures.graphs import (
    Curve,
    Plot,
)
from agents.exercise.figures.plane import polar
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.levels import Country
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    Sketch,
    cosine,
    curve,
    on_grid,
    sine,
)
from agents.exercise.generators.skills.transformations import coordinates, grid_point, swapped, xy
from agents.exercise.generators.writing import (
    chain,
    minus_if,
    pair,
    par,
    power,
    simple_root,
    sqrt,
    term,
    times,
    total,
)

_FIRST_VECTORS: dict[Country, int] = {"france": 11, "china": 11, "japan": 12}
_U, _V = r"\vec{u}", r"\vec{v}"


def arrow(start: complex, move: complex, name: str = "") -> Curve:
    return curve([xy(start), xy(start + move)], "arrow", f"→{name}" if name else "")


def _vector(ends: str) -> str:
    return rf"\overrightarrow{{{ends}}}"


def _apart(d: Draw, **moves: complex) -> Plot:
    """Each vector from a start of its own, far enough from the others to be told from them."""
    starts = [grid_point(d) for _ in moves]
    stretches = [
        [start + move * step / 4 for step in range(5)] for start, move in zip(starts, moves.values(), strict=True)
    ]
    need(all(max(abs(each[-1].real), abs(each[-1].imag)) < 6 for each in stretches))
    need(all(abs(a - b) > 1.4 for one, other in itertools.combinations(stretches, 2) for a in one for b in other))
    return on_grid(
        *(arrow(start, move, name) for start, (name, move) in zip(starts, moves.items(), strict=True)), reach=6
    )


@skill("geometry", 10, until=12, starts=_FIRST_VECTORS, figure=True, leads_to="vector_decomposition")
def read_vectors(d: Draw) -> Worked:
    u, v = grid_point(d), grid_point(d, 4)
    need(abs(u.real) != abs(u.imag) and abs(u) > 2 and abs(v) > 2)
    if d.difficulty == 1:
        figure = _apart(d, u=u)
        end = complex(*figure.curves[0].points[1])
        d.let(formula=_U)
        mistakes = {
            "swapped_coordinates": swapped(u),
            "vector_coordinates.reversed": coordinates(-u),
            "end_point": coordinates(end),
        }
        return d.worked(
            coordinates(u), d.say("hint"), f"${_U}{coordinates(u)}$", kind="tuple", figure=figure, mistakes=mistakes
        )
    j, k = (1, 1) if d.difficulty == 2 else (d.pick(1, 2), d.pick(-1, -2))
    formula, value = total(term(j, _U), term(k, _V)), j * u + k * v
    d.let(formula=formula, u=coordinates(u), v=coordinates(v))
    working = chain(
        formula, f"({total(xy(j * u)[0], xy(k * v)[0])};{total(xy(j * u)[1], xy(k * v)[1])})", coordinates(value)
    )
    mistakes = {"wrong_sign": coordinates(j * u - k * v), "swapped_coordinates": swapped(value)}
    return d.worked(
        coordinates(value), d.say("found"), working, kind="tuple", figure=_apart(d, u=u, v=v), mistakes=mistakes
    )


@skill("geometry", (10, 10, 11), until=12, starts={"china": 11, "japan": 12}, figure=True)
def vector_sums(d: Draw) -> Worked:
    rows = ["ABCD", "EFGH", "KLNP"]
    cells = {name: complex(column, -row) for row, names in enumerate(rows) for column, name in enumerate(names)}
    at = {place: name for name, place in cells.items()}
    a, b, c, e = d.shuffled(list(cells))[:4]
    start = a if d.difficulty == 1 else c
    sign, other = (-1 if d.difficulty == 3 else 1), cells[e] - cells[start]
    target = cells[b] + sign * other
    need(target in at and at[target] != a)
    formula = total(_vector(a + b), minus_if(sign) + _vector(start + e))
    d.let(formula=formula, start=a, moved=_vector(b + at[target]), second=minus_if(sign) + _vector(start + e))
    sketch = Sketch({name: place + 0.35 * place.imag for name, place in cells.items()})
    sketch.join("AD EH KP AK BL CN DP").dots("".join(cells))
    steps = [d.say("same"), chain(formula, f"{_vector(a + b)} + {_vector(b + at[target])}", _vector(a + at[target]))]
    mistakes = {"not_end_to_end": e, "backwards": at.get(cells[b] - sign * other), "first_only": b}
    return d.worked(at[target], *steps, kind="choice", shown=at[target], figure=sketch.done(), mistakes=mistakes)


@skill("geometry", 11, starts={"japan": 12}, figure=True)
def vector_decomposition(d: Draw) -> Worked:
    u = complex(d.whole(1, 3), 0 if d.difficulty < 3 else 1)
    v = complex(0 if d.difficulty == 1 else d.signed(2), d.whole(1, 2))
    a, b = d.easy(3), d.signed(3)
    w = a * u + b * v
    need(a != b and (u.conjugate() * v).imag and min(abs(u), abs(v)) > 1.3 and abs(w) > 2)
    d.let(u=coordinates(u), v=coordinates(v), w=coordinates(w))
    rows = [f"{total(term(xy(u)[n], 'a'), term(xy(v)[n], 'b'))} = {xy(w)[n]}" for n in (0, 1)]
    steps = [
        d.say("found"),
        d.say("system", first=rows[0], second=rows[1]),
        chain(r"\vec{w}", total(term(a, _U), term(b, _V))),
    ]
    mistakes = {"components": coordinates(w), "swapped": pair(b, a), "wrong_sign": pair(a, -b)}
    return d.worked(pair(a, b), *steps, kind="tuple", figure=_apart(d, u=u, v=v, w=w), mistakes=mistakes)


@skill("geometry", 11, starts={"japan": 12})
def vector_norms(d: Draw) -> Worked:
    x, y = (d.pick(1, -1) * each for each in d.shuffled(d.pick((3, 4), (6, 8), (5, 12), (8, 15), (9, 12))))
    if d.difficulty > 1:
        x, y = d.signed(7), d.signed(7)
    square = x * x + y * y
    d.let(u=pair(x, y))
    working = chain(sqrt(f"{power(par(x), 2)} + {power(par(y), 2)}"), sqrt(square), simple_root(square))
    mistakes = {"forgot_root": square, "distances.added_gaps": abs(x) + abs(y)}
    figure = _apart(d, u=complex(x, y)) if d.difficulty == 3 else None
    return d.worked(
        simple_root(square),
        d.say("hint"),
        working,
        ask="ask_drawn" if figure else "ask",
        kind="equivalent",
        figure=figure,
        mistakes=mistakes,
    )


@skill("geometry", 11, starts={"england": 12, "china": 12, "japan": 12})
def direction_vectors(d: Draw) -> Worked:
    p, q, x, y = d.whole(1, 5), d.signed(5), d.signed(5), d.signed(5)
    need(math.gcd(p, q) == 1 and p != abs(q))

    def line(a: int, b: int) -> str:
        return f"{total(term(a), term(b, 'y'), -a * x - b * y)} = 0"

    d.let(line=line(q, -p), point=pair(x, y), u=pair(p, q), p=p * 2)
    if d.difficulty == 1:
        steps = [d.say("hint"), d.say("one_vector"), chain("k", times(2, q), 2 * q)]
        return d.worked(
            2 * q, *steps, ask="ask_vector", mistakes={"wrong_sign": -2 * q, "normal": Fraction(-2 * p * p, q)}
        )
    a, b = (q, -p) if q > 0 else (-q, p)
    d.let(a=a, b=b, other=pair(x + p, y + q), start=total(term(a), term(b, "y"), "c"))
    steps = [d.say("begins"), chain(total(times(a, x), times(b, y), "c"), 0), f"${line(a, b)}$"]
    mistakes = {"normal": line(p, q), "wrong_sign": line(a, -b)}
    return d.worked(
        line(a, b), *steps, ask="ask" if d.difficulty == 2 else "ask_points", kind="equation", mistakes=mistakes
    )


@skill("geometry", 12, starts={"china": 11})
def dot_products(d: Draw) -> Worked:
    a, b, c, e = (d.signed(7) for _ in range(4))
    d.let(u=pair(a, b), v=pair(c, e), c=c)
    if d.difficulty == 1:
        working = chain(rf"{_U} \cdot {_V}", f"{times(a, c)} + {times(par(b), e)}", a * c + b * e)
        return d.worked(
            a * c + b * e, d.say("hint"), working, mistakes={"determinant": a * e - b * c, "wrong_sign": a * c - b * e}
        )
    if d.difficulty == 3:
        value = Fraction(-a * c, b)
        steps = [d.say("zero"), chain(total(times(a, c), term(b, "k")), 0), chain("k", value)]
        return d.worked(
            value,
            *steps,
            ask="ask_perpendicular",
            hint="zero",
            mistakes={"wrong_sign": -value, "determinant": Fraction(b * c, a)},
        )
    first, second, angle = d.whole(4, 9), 2 * d.whole(2, 4), d.pick(30, 45, 60, 120, 135, 150)
    sketch = Sketch({"A": 0j, "B": first, "C": polar(second, angle)}, unit="").join("AB AC", "arrow")
    figure = sketch.lengths({"AB": first, "AC": second}).angles({"BAC": angle}).done()
    size, other = (simple_root(round((first * second * ratio(angle)) ** 2)) for ratio in (cosine, sine))
    value_text = ("-" if angle > 90 else "") + size
    working = chain(times(first, second, rf"\cos {angle}^\circ"), value_text)
    mistakes = {"no_angle": str(first * second), "trig.other_ratio": other, "wrong_sign": size}
    return d.worked(
        value_text,
        d.say("hint_angle"),
        working,
        ask="ask_angle",
        hint="hint_angle",
        kind="equivalent",
        figure=figure,
        mistakes=mistakes,
    )


def _triple(values: Sequence[int]) -> str:
    return f"({';'.join(map(str, values))})"


@skill("geometry", 13, starts={"china": 12, "japan": 12})
def space_vectors(d: Draw) -> Worked:
    a, u = ([d.signed(5) for _ in range(3)] for _ in range(2))
    b = [start + move for start, move in zip(a, u, strict=True)]
    d.let(a=_triple(a), b=_triple(b), u=_triple(u))
    if d.difficulty == 1:
        square = sum(each * each for each in u)
        steps = [
            f"${_vector('AB')}{_triple(u)}$",
            chain("AB", sqrt(" + ".join(power(par(each), 2) for each in u)), sqrt(square), simple_root(square)),
        ]
        mistakes: Mistakes = {"forgot_root": square, "flat": simple_root(square - u[2] ** 2)}
        return d.worked(simple_root(square), *steps, kind="equivalent", mistakes=mistakes)
    product = sum(p * q for p, q in zip(a, u, strict=True))
    working = " + ".join(times(par(q), p) for p, q in zip(a, u, strict=True))
    if d.difficulty == 2:
        mistakes = {"flat": product - a[2] * u[2], "wrong_sign": product - 2 * a[2] * u[2]}
        return d.worked(
            product,
            d.say("hint_product"),
            chain(working, product),
            ask="ask_product",
            hint="hint_product",
            mistakes=mistakes,
        )

    def plane(normal: Sequence[int], constant: int) -> str:
        return f"{total(*(term(n, letter) for n, letter in zip(normal, 'xyz', strict=True)), constant)} = 0"

    need(product and len({Fraction(p, q) for p, q in zip(a, u, strict=True)}) > 1)
    steps = [d.say("hint_plane"), chain("d", f"-({working})", -product), f"${plane(u, -product)}$"]
    mistakes = {"wrong_sign": plane(u, product), "roles": plane(a, -product)}
    return d.worked(plane(u, -product), *steps, ask="ask_plane", hint="hint_plane", kind="equation", mistakes=mistakes)
