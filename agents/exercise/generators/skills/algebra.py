"""Expanding, factorising and rewriting expressions."""

import math

from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    bracket,
    chain,
    frac,
    minus_if,
    par,
    poly,
    power,
    substituted,
    task,
    term,
    times,
    total,
)

_IDENTITIES = {
    1: "(a + b)^{2} = a^{2} + 2ab + b^{2}",
    -1: "(a - b)^{2} = a^{2} - 2ab + b^{2}",
    0: "(a - b)(a + b) = a^{2} - b^{2}",
}


@skill("algebra", (7, 8, 9), starts={"france": 8})
def substitute(d: Draw) -> Worked:
    coefficients = [d.easy(5, 2), *(d.signed() for _ in range(d.by_difficulty(1, 2, 2)))]
    x = d.by_difficulty(d.whole(2, 9), d.whole(2, 5), -d.whole(2, 5))
    terms = [c * x**n for n, c in enumerate(reversed(coefficients))][::-1]
    formula = poly(*coefficients)
    text = d.say("ask", formula=formula, x=x)
    hint = d.say("hint", x=par(x))
    lead, rest = coefficients[0], sum(terms[1:])
    mistakes = d.by_difficulty(
        {"joined": 10 * lead + x + rest, "added": lead + x + rest},
        {"squared_coefficient": (lead * x) ** 2 + rest, "doubled_not_squared": 2 * lead * x + rest},
        {"negative_square": rest - terms[0], "squared_coefficient": (lead * x) ** 2 + rest},
    )
    steps = [hint, chain(substituted(coefficients, x), total(*terms), sum(terms))]
    return Worked(
        text, str(sum(terms)), "reduced", hint, steps, task("evaluate", formula, given=[f"x={x}"]), mistakes=mistakes
    )


@skill("algebra", (8, 9, 9), leads_to="expand_brackets")
def collect_terms(d: Draw) -> Worked:
    size = d.by_difficulty(2, 3, 3)
    first, second = [d.easy() for _ in range(size)], [d.easy() for _ in range(size)]
    bodies = ["x^{2}", "x", ""][-size:]
    hint = d.say("hint")
    written = total(
        *d.shuffled([term(c, body) for row in (first, second) for c, body in zip(row, bodies, strict=True)])
    )
    if d.difficulty == 3:
        written, second = f"{bracket(*first)} - {bracket(*second)}", [-c for c in second]
        hint = d.sentences(d.say("minus"), hint)
    sums = [a + b for a, b in zip(first, second, strict=True)]
    need(all(sums))
    grouped = total(*(term(c, body) for a, b, body in zip(first, second, bodies, strict=True) for c in (a, b)))
    text = d.say("ask", formula=written)
    mistakes = {
        "unlike": term(sum(sums), bodies[0]) or None,
        "first_sign_only": poly(sums[0], *(a - b for a, b in zip(first[1:], second[1:], strict=True)))
        if d.difficulty == 3
        else None,
        "raised_power": total(term(sums[0], power("x", 2 * size - 2)), poly(*sums[1:])),
    }
    return Worked(
        text,
        poly(*sums),
        "reduced",
        hint,
        [hint, chain(written, grouped, poly(*sums))],
        task("simplify", written),
        mistakes=mistakes,
    )


def _expand(d: Draw, formula: str, answer: str, hint: str, *working: str, mistakes: Mistakes) -> Worked:
    text = d.say("expand_brackets.ask", formula=formula)
    return Worked(
        text,
        answer,
        "reduced",
        hint,
        [hint, chain(formula, *working, answer)],
        task("expand", formula),
        mistakes=mistakes,
    )


@skill("algebra", (8, 9, 10), starts={"france": 9}, leads_to="expand_identities")
def expand_brackets(d: Draw) -> Worked:
    a, b, c, e, k = d.whole(1, 5), d.signed(), d.whole(1, 4), d.signed(), d.signed(7, 2)
    if d.difficulty == 1:
        hint = d.say("hint_single", k=k)
        mistakes = {"first_term_only": poly(k * a, b), "wrong_sign": poly(k * a, -k * b)}
        return _expand(
            d,
            term(k, bracket(a, b)),
            poly(k * a, k * b),
            hint,
            f"{times(k, term(a))} + {times(par(k), b)}",
            mistakes=mistakes,
        )
    need((a, b) != (c, e))
    hint = d.say("hint_double")
    formula, terms = bracket(a, b) + bracket(c, e), [term(a * c, "x^{2}"), term(a * e), term(b * c), term(b * e, "")]
    if d.difficulty == 2:
        mistakes = {
            "no_cross_terms": poly(a * c, 0, b * e),
            "wrong_sign": poly(a * c, a * e + b * c, -b * e),
            "lost_square": poly(a * c + a * e + b * c, b * e),
        }
        return _expand(d, formula, poly(a * c, a * e + b * c, b * e), hint, total(*terms), mistakes=mistakes)
    k, m = -abs(k), d.signed(6)
    answer = poly(a * c, a * e + b * c + k, b * e + k * m)
    mistakes = {
        "no_cross_terms": poly(a * c, k, b * e + k * m),
        "wrong_sign": poly(a * c, a * e + b * c + k, b * e - k * m),
    }
    return _expand(
        d, total(formula, term(k, bracket(1, m))), answer, hint, total(*terms, term(k), k * m), mistakes=mistakes
    )


def _squared(a: int) -> str:
    return "x^{2}" if a == 1 else f"({a}x)^{{2}}"


def _square_pattern(a: int, b: int) -> str:
    return total(_squared(a), minus_if(b) + times(2, term(a), abs(b)), power(abs(b), 2))


def _identity(d: Draw, sign: int) -> str:
    return d.say("use", rule=_IDENTITIES[sign])


@skill("algebra", 10, starts={"china": 9})
def expand_identities(d: Draw) -> Worked:
    a, b = d.by_difficulty(1, d.whole(2, 6), d.whole(2, 4)), d.signed(d.by_difficulty(12, 9, 6))
    square, hint = power(bracket(a, b), 2), _identity(d, 1 if b > 0 else -1)
    if d.difficulty == 3:
        c = d.whole(1, 7)
        formula = f"{square} - {bracket(1, -c)}{bracket(1, c)}"
        working = f"{poly(a * a, 2 * a * b, b * b)} - {bracket(1, 0, -c * c)}"
        both = d.say("use_both", first=_IDENTITIES[1 if b > 0 else -1], second=_IDENTITIES[0])
        mistakes = {
            "no_middle": poly(a * a - 1, 0, b * b + c * c),
            "wrong_sign": poly(a * a - 1, 2 * a * b, b * b - c * c),
        }
        return _expand(d, formula, poly(a * a - 1, 2 * a * b, b * b + c * c), both, working, mistakes=mistakes)
    if d.whole(1, 3) == 1:
        formula = bracket(a, b) + bracket(a, -b)
        mistakes = {
            "wrong_sign": poly(a * a, 0, b * b),
            "doubled_not_squared": poly(a * a, 0, -2 * abs(b)),
            "coefficient": poly(a, 0, -b * b),
        }
        return _expand(
            d,
            formula,
            poly(a * a, 0, -b * b),
            _identity(d, 0),
            f"{_squared(a)} - {power(abs(b), 2)}",
            mistakes=mistakes,
        )
    mistakes = {
        "no_middle": poly(a * a, 0, b * b),
        "single_middle": poly(a * a, a * b, b * b),
        "coefficient": poly(a, 2 * a * b, b * b),
    }
    return _expand(d, square, poly(a * a, 2 * a * b, b * b), hint, _square_pattern(a, b), mistakes=mistakes)


def _factorise(d: Draw, formula: str, answer: str, hint: str, why: str, *working: str, mistakes: Mistakes) -> Worked:
    text = d.say("common_factor.ask", formula=formula)
    return Worked(
        text,
        answer,
        "factored",
        hint,
        [why, chain(formula, *working, answer)],
        task("factorise", formula),
        mistakes=mistakes,
    )


@skill("algebra", (8, 9, 11), starts={"france": 9, "china": 9, "japan": 10}, leads_to="factorise_identities")
def common_factor(d: Draw) -> Worked:
    a, b, k = d.whole(1, 5), d.signed(), d.whole(2, 9)
    need(math.gcd(a, b) == 1)
    if d.difficulty < 3:
        shared = str(k) if d.difficulty == 1 else term(k)
        formula, answer = poly(k * a, k * b, *[0] * (d.difficulty - 1)), shared + bracket(a, b)
        working = total(times(shared, term(a)), minus_if(b) + times(shared, abs(b)))
        mistakes = {"one_term": shared + bracket(a, k * b), "wrong_sign": shared + bracket(a, -b)}
    else:
        c, e, f, g, sign = d.whole(2, 6), d.signed(), d.whole(1, 4), d.signed(), d.pick(1, -1)
        slope, constant = c + sign * f, e + sign * g
        need(
            slope > 0
            and constant
            and math.gcd(slope, constant) == 1
            and len({(a, b), (c, e), (f, g), (slope, constant)}) == 4
        )
        shared = bracket(a, b)
        formula = total(shared + bracket(c, e), term(sign, shared + bracket(f, g)))
        working, answer = f"{shared}({total(term(c), e, term(sign * f), sign * g)})", shared + bracket(slope, constant)
        mistakes = {
            "twice": power(shared, 2) + bracket(slope, constant),
            "wrong_sign": shared + bracket(slope, e - sign * g),
        }
    hint = d.say("hint")
    why = d.say("found", shared=shared)
    return _factorise(d, formula, answer, hint, why, working, mistakes=mistakes)


@skill("algebra", (10, 10, 11), starts={"china": 9}, leads_to="factorise_quadratics")
def factorise_identities(d: Draw) -> Worked:
    a, b = d.by_difficulty(d.pick(1, 1, 2, 3), d.whole(1, 5), d.whole(1, 3)), d.signed(d.by_difficulty(12, 9, 9))
    need(math.gcd(a, b) == 1)
    if d.difficulty == 2:
        hint = _identity(d, 1 if b > 0 else -1)
        mistakes = {"wrong_sign": power(bracket(a, -b), 2), "other_identity": bracket(a, -b) + bracket(a, b)}
        return _factorise(
            d,
            poly(a * a, 2 * a * b, b * b),
            power(bracket(a, b), 2),
            hint,
            hint,
            _square_pattern(a, b),
            mistakes=mistakes,
        )
    hint = d.sentences(d.say("difference"), _identity(d, 0))
    if d.difficulty == 1:
        answer = bracket(a, -abs(b)) + bracket(a, abs(b))
        mistakes = {"other_identity": power(bracket(a, -abs(b)), 2), "no_root": bracket(a, -b * b) + bracket(a, b * b)}
        return _factorise(
            d, poly(a * a, 0, -b * b), answer, hint, hint, f"{_squared(a)} - {power(abs(b), 2)}", mistakes=mistakes
        )
    c, inside = d.whole(2, 9), poly(a, b)
    need(abs(b) != c and math.gcd(a, b - c) == math.gcd(a, b + c) == 1)
    answer = bracket(a, b - c) + bracket(a, b + c)
    mistakes = {"other_identity": power(bracket(a, b - c), 2), "no_root": bracket(a, b - c * c) + bracket(a, b + c * c)}
    return _factorise(
        d, f"({inside})^{{2}} - {c * c}", answer, hint, hint, f"({inside} - {c})({inside} + {c})", mistakes=mistakes
    )


@skill("algebra", (10, 10, 11), starts={"france": 12, "china": 9})
def factorise_quadratics(d: Draw) -> Worked:
    a, p, q = d.by_difficulty(1, 1, d.pick(2, 3, 5)), d.easy(), d.easy(d.by_difficulty(9, 9, 5))
    middle = p + a * q
    need(middle and p != q and math.gcd(a, p) == 1 and (d.difficulty != 2 or min(p, q) < 0))
    hint = d.say("hint", product=a * p * q, sum=middle)
    why = d.say("found", p=p, q=a * q, product=a * p * q, sum=middle)
    working = [total(term(a, "x^{2}"), term(p), term(a * q), p * q), total("x" + bracket(a, p), term(q, bracket(a, p)))]
    mistakes = {"signs": bracket(a, -p) + bracket(1, -q), "sum_and_product": bracket(a, middle) + bracket(1, p * q)}
    return _factorise(d, poly(a, middle, p * q), bracket(a, p) + bracket(1, q), hint, why, *working, mistakes=mistakes)


@skill("algebra", (10, 11, 11), starts={"france": 12})
def complete_square(d: Draw) -> Worked:
    a, h, c = d.by_difficulty(1, 1, d.pick(2, 3, -2, 4)), d.easy(d.by_difficulty(6, 9, 4)), d.easy(15)
    square, formula = power(bracket(1, h), 2), poly(a, 2 * a * h, c)
    need(c != a * h * h)
    answer = total(term(a, square), c - a * h * h)
    working = [total(term(a, square), -a * h * h, c)]
    if a != 1:
        working.insert(0, total(term(a, bracket(1, 2 * h, 0)), c))
    hint = d.say("hint")
    if a != 1:
        hint = d.sentences(d.say("take_out", a=a), hint)
    text = d.say("ask", formula=formula)
    steps = [chain(poly(1, 2 * h, 0), total(square, -h * h)), chain(formula, *working, answer)]
    mistakes = {
        "added_square": total(term(a, square), c + a * h * h),
        "not_halved": total(term(a, power(bracket(1, 2 * h), 2)), c - 4 * a * h * h),
        "kept_constant": total(term(a, square), c),
    }
    return Worked(text, answer, "completed_square", hint, steps, task("complete_square", formula), mistakes=mistakes)


@skill("algebra", 11, starts={"china": 9})
def algebraic_fractions(d: Draw) -> Worked:
    a, b, p, q, sign = d.whole(1, 7), d.whole(2, 7), d.signed(6), d.signed(6), d.pick(1, -1)
    if d.difficulty == 1:
        p = d.whole(2, 7)
        need(math.gcd(a, p) == math.gcd(b, p) == 1)
        formula, bottom = total(frac(term(a), p), term(sign, frac(b, "x"))), term(p)
        top = working = poly(a, 0, sign * b * p)
        bare, opposite = poly(a, sign * b), poly(a, 0, -sign * b * p)
    elif d.difficulty == 2:
        formula, bottom = total(b, term(sign, frac(a, poly(1, p)))), poly(1, p)
        working, top = total(term(b, bracket(1, p)), sign * a), poly(b, b * p + sign * a)
        bare, opposite = str(b + sign * a), poly(b, b * p - sign * a)
    else:
        need(p != q and a > 1 and a + sign * b > 0)
        formula, bottom = total(frac(a, poly(1, p)), term(sign, frac(b, poly(1, q)))), bracket(1, p) + bracket(1, q)
        working = total(term(a, bracket(1, q)), term(sign * b, bracket(1, p)))
        top = poly(a + sign * b, a * q + sign * b * p)
        bare, opposite = str(a + sign * b), poly(a + sign * b, a * q - sign * b * p)
    hint = d.say("hint", bottom=bottom)
    text = d.say("ask", formula=formula)
    steps = [hint, chain(formula, frac(working, bottom), frac(top, bottom))]
    mistakes = {
        "add_fractions.kept_numerators": frac(bare, bottom) if bare != "0" else None,
        "wrong_sign": frac(opposite, bottom),
    }
    return Worked(text, frac(top, bottom), "single_fraction", hint, steps, task("simplify", formula), mistakes=mistakes)
