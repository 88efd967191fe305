"""Equations, inequalities and systems."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import sign_table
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

_SETS_FROM = 11
"""The year from which French pupils solve "in the reals", and write a set of solutions."""
_WrongRoots = Mapping[str, Sequence[Number | str]]
_FLIPPED = {"<": ">", ">": "<", r"\leq": r"\geq", r"\geq": r"\leq"}


def _solve(
    d: Draw,
    formula: str,
    values: Sequence[Number | str],
    hint: str,
    steps: list[str],
    wrong: _WrongRoots,
) -> Worked:
    knows_sets = d.year >= _SETS_FROM
    text = d.say("solving.ask" if knows_sets else "solving.ask_early", formula=formula)
    answer, joint = solutions(*values), _or(d)
    listed = joint.join(f"x = {value if isinstance(value, str) else num(value)}" for value in values)
    shown = f"S = {answer}" if d.locale == "fr" and knows_sets else listed or rf"\text{{{d.say('solving.none')}}}"
    if f"${shown}$".replace(joint, f"$ {d.say('or')} $") not in steps:
        steps = [*steps, f"${shown}$"]
    mistakes = {name: solutions(*each) for name, each in wrong.items() if set(each) != set(values)}
    return Worked(text, answer, "set", hint, steps, task("solve", formula), shown, mistakes)


def _or(d: Draw) -> str:
    return rf" \text{{ {d.say('or')} }} "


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
    hint = d.say("hint")
    if d.difficulty == 3:
        hint = d.sentences(d.say("expand"), hint)
    wrong: _WrongRoots = {
        "moved_sign": [Fraction(e + b, a - c)],
        "subtracted_coefficient": [e - b - (a - c)],
        "wrong_sign": [Fraction(b - e, a - c)],
    }
    return _solve(d, formula, [Fraction(e - b, a - c)], hint, steps + isolating(a, b, c, e), wrong)


def _zero_product(d: Draw, *factors: tuple[int, int]) -> tuple[list[Number], list[str]]:
    roots: list[Number] = [Fraction(-b, a) for a, b in factors]
    need(len(set(roots)) == len(roots))
    rule = d.say("solving.zero_product")
    steps = [
        d.say("solving.gives", factor=poly(*factor), root=root)
        for factor, root in zip(factors, roots, strict=True)
        if root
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
        wrong = {"solving.root_signs": [-root for root in roots], "solving.one_root": roots[1:]}
        return _solve(d, f"{bracket(a, b)}{bracket(c, e)} = 0", roots, steps[0], steps, wrong)
    need(math.gcd(a, b) == 1)  # or the solution would stop at x(6x + 6)
    roots, steps = _zero_product(d, (1, 0), (a, b))
    hint = d.say("hint")
    first = [chain(poly(a, b, 0), 0), chain("x" + bracket(a, b), 0)]
    steps.insert(1, d.say("first"))
    wrong = {"divided_by_x": [Fraction(-b, a)], "solving.root_signs": [-root for root in roots]}
    return _solve(d, f"{poly(a, 0, 0)} = {poly(-b, 0)}", roots, hint, first + steps, wrong)


@skill("equations", (10, 10, 11), leads_to="quadratic_equations")
def square_equations(d: Draw) -> Worked:
    hint = d.say("hint")
    either = d.say("or")
    if d.difficulty == 3:
        a, b, r = d.whole(1, 3), d.signed(), d.whole(1, 9)
        steps = [
            f"${poly(a, b)} = {-r}$ {either} ${poly(a, b)} = {r}$",
            f"${term(a)} = {-r - b}$ {either} ${term(a)} = {r - b}$",
        ]
        wrong: _WrongRoots = {"solving.one_root": [Fraction(r - b, a)], "no_root": [Fraction(r * r - b, a)]}
        return _solve(
            d, f"{bracket(a, b)}^{{2}} = {r * r}", [Fraction(-r - b, a), Fraction(r - b, a)], hint, steps, wrong
        )
    square = d.by_difficulty(d.whole(1, 12) ** 2, d.pick(2, 3, 5, 6, 7, 8, 10, 12, 18, 20, -4, -9))
    a, b = d.by_difficulty(1, d.whole(2, 5)), d.by_difficulty(d.pick(0, -square, d.signed()), d.signed())
    formula = f"{poly(a, 0, b)} = {a * square + b}"
    steps = [
        step
        for step in dict.fromkeys([chain(poly(a, 0, 0), a * square), chain("x^{2}", square)])
        if formula not in step
    ]
    if square < 0:
        wrong = {
            "negative_square": ["-" + simple_root(-square), simple_root(-square)],
            "negative_root": ["-" + simple_root(-square)],
        }
        return _solve(d, formula, [], hint, [*steps, d.say("never")], wrong)
    steps.append(f"$x = -{sqrt(square)}$ {either} $x = {sqrt(square)}$")
    wrong = {"solving.one_root": [simple_root(square)], "halved": [Fraction(-square, 2), Fraction(square, 2)]}
    return _solve(d, formula, ["-" + simple_root(square), simple_root(square)], hint, steps, wrong)


@skill("equations", 10, until=13, starts={"france": 12})
def quadratic_equations(d: Draw) -> Worked:
    if d.difficulty < 3:
        a, p, q = d.by_difficulty(1, d.pick(2, 3)), d.signed(7), d.signed(7)
        need(p + a * q and math.gcd(a, p) == 1)
        roots, steps = _zero_product(d, (a, p), (1, q))
        hint = d.say("hint_factorise")
        wrong: _WrongRoots = {"solving.root_signs": [-root for root in roots], "solving.one_root": roots[1:]}
        return _solve(
            d, f"{poly(a, p + a * q, p * q)} = 0", roots, hint, [chain(bracket(a, p) + bracket(1, q), 0), *steps], wrong
        )
    h, n = d.signed(5), d.pick(2, 3, 5, 6, 7, 10)
    b, c = -2 * h, h * h - n
    hint = d.say("hint_formula")
    top = rf"{-b} \pm "
    steps = [
        chain(d.say("discriminant"), f"{par(b)}^{{2}} - {times(4, 1, c)}", 4 * n),
        chain("x", frac(top + sqrt(4 * n), 2), frac(top + term(2, sqrt(n)), 2)),
    ]
    wrong = {
        "minus_b": [f"{-h} - {sqrt(n)}", f"{-h} + {sqrt(n)}"],
        "not_divided": [f"{h} - 2{sqrt(n)}", f"{h} + 2{sqrt(n)}"],
    }
    return _solve(d, f"{poly(1, b, c)} = 0", [f"{h} - {sqrt(n)}", f"{h} + {sqrt(n)}"], hint, steps, wrong)


@skill("equations", 11, starts={"china": 9})
def quotient_equations(d: Draw) -> Worked:
    a, b, p, k = d.whole(1, 5), d.signed(), d.signed(7), d.by_difficulty(0, d.signed(5, 2), d.whole(2, 7))
    hint = d.say("hint")
    forbidden = rf"$x \neq {-p}$"
    formula, line = f"{frac(poly(a, b), poly(1, p))} = {k}", (a, b, k, k * p)
    cleared = chain(poly(a, b), term(k, bracket(1, p)) or "0")
    if d.difficulty == 3:
        a, q = a + 1, d.signed(7)
        need(p != q)
        formula, line = f"{frac(a, poly(1, p))} = {frac(k, poly(1, q))}", (a, a * q, k, k * p)
        forbidden += rf" {d.say('also')} $x \neq {-q}$"
        cleared = chain(term(a, bracket(1, q)), term(k, bracket(1, p)))
    need(a != k and (root := Fraction(line[3] - line[1], a - k)) != -p and root.denominator < 6)
    steps = [d.say("condition", forbidden=forbidden), cleared, *isolating(*line)]
    wrong: _WrongRoots = {"forbidden": [-p], "linear_equations.moved_sign": [Fraction(line[3] + line[1], a - k)]}
    return _solve(d, formula, [root], hint, steps, wrong)


def _half_line(d: Draw, sign: str, bound: Number) -> str:
    closed = ("eq" in sign, "eq" in sign)
    return d.interval(None, bound, closed) if sign in ("<", r"\leq") else d.interval(bound, None, closed)


def _inequality(
    d: Draw, formula: str, answer: str, in_words: str, hint: str, steps: list[str], mistakes: Mistakes
) -> Worked:
    text = d.say("solving.ask_inequality" if d.year >= _SETS_FROM else "solving.ask_inequality_early", formula=formula)
    shown = f"S = {answer}" if d.locale == "fr" and d.year >= _SETS_FROM else in_words
    return Worked(
        text,
        answer,
        "interval",
        hint,
        list(dict.fromkeys([*steps, f"${shown}$"])),
        task("solve", formula),
        shown,
        mistakes=mistakes,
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
    answer = _half_line(d, final, bound)
    hint = d.say("hint")
    why = d.say("reverses", divisor=a - c)
    result = f"x {final} {num(bound)}"
    steps = [
        f"${total(term(a), term(-c))} {sign} {total(e, -b)}$",
        f"${term(a - c)} {sign} {e - b}$",
        *([why] if a < c else []),
        f"${result}$",
    ]
    mistakes = {
        "not_reversed" if a < c else "reversed": _half_line(d, _FLIPPED[final], bound),
        "linear_equations.moved_sign": _half_line(d, final, Fraction(e + b, a - c)),
    }
    return _inequality(d, f"{poly(a, b)} {sign} {poly(c, e)}", answer, result, hint, steps, mistakes=mistakes)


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
        words = rf"x {at_most[0]} {num(low)}{_or(d)}x {_FLIPPED[at_most[1]]} {num(high)}"
    steps = [
        d.say("positive_above" if factor[0] > 0 else "positive_below", factor=poly(*factor), root=root)
        for factor, root in zip(((a, b), (c, e)), roots, strict=True)
    ]
    steps.append(d.say("negative_between" if c > 0 else "positive_between", low=low, high=high))
    if d.difficulty == 3:
        steps.append(d.say("undefined", root=num(roots[1])))
    left = frac(poly(a, b), poly(c, e)) if d.difficulty == 3 else bracket(a, b) + bracket(c, e)
    hint = d.say("hint")
    between, (first, last) = d.interval(low, high), (d.interval(None, low), d.interval(high, None))
    mistakes = {
        "other_region": between if "cup" in answer else rf"{first} \cup {last}",
        "one_factor": _half_line(d, sign, roots[0]),
    }
    worked = _inequality(d, f"{left} {sign} 0", answer, words, hint, steps, mistakes)
    return replace(worked, solution_figure=sign_table([(a, b), (c, e)], is_quotient=d.difficulty == 3))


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
        d.say(which, k=k, scaled=scaled)
        for k, which, scaled in [
            (m, "scale_first", row(m * a, m * b, m * f)),
            (n, "scale_second", row(n * c, n * e, n * g)),
        ]
        if k > 1
    ]
    sign, verb = (1, "add") if e < 0 else (-1, "subtract")
    in_x = d.say("so").join(dict.fromkeys([chain(term(m * a + sign * n * c), m * f + sign * n * g), chain("x", x)]))
    in_y = f"${total(substituted([a, 0], x), term(b, 'y'))} = {f}$"
    steps += [
        d.say(verb, result=in_x),
        d.say("back", result=in_y, y=y),
    ]
    system = rf"$$\begin{{cases}} {rows[0]} \\ {rows[1]} \end{{cases}}$$"
    text = d.say("ask", system=system)
    hint = d.say("hint")
    mistakes = {"swapped_coordinates": pair(y, x), "wrong_sign": pair(x, -y), "signs_of_both": pair(-x, -y)}
    return Worked(
        text, pair(x, y), "tuple", hint, steps, task("solve", *rows), f"(x;y) = {pair(x, y)}", mistakes=mistakes
    )
