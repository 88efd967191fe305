"""Derivatives, integrals and limits of functions."""

from fractions import Fraction

from agents.exercise.generators.answering import WrongNumbers, exact
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.skills.curves import line, value_at
from agents.exercise.generators.skills.exponentials import exp
from agents.exercise.generators.writing import (
    Number,
    bracket,
    chain,
    frac,
    minus_if,
    num,
    par,
    poly,
    power,
    sqrt,
    term,
    total,
)


def derivative(coefficients: tuple[Number, ...]) -> tuple[Number, ...]:
    degree = len(coefficients) - 1
    return tuple(each * (degree - place) for place, each in enumerate(coefficients[:-1]))


def antiderivative(coefficients: tuple[Number, ...]) -> tuple[Number, ...]:
    return (*(Fraction(each, len(coefficients) - place) for place, each in enumerate(coefficients)), 0)


def _over(top: int, bottom: str) -> str:
    return minus_if(top) + frac(abs(top), bottom)


@skill("analysis", 12, leads_to="tangents")
def differentiating_polynomials(d: Draw) -> Worked:
    if d.difficulty == 3:
        a, b, c = d.signed(5), d.signed(9), 2 * d.whole(1, 5)
        d.let(formula=total(term(a, "x^{2}"), _over(b, "x"), term(c, sqrt("x"))))
        first, second, third = term(2 * a), _over(-b, "x^{2}"), _over(c // 2, sqrt("x"))
        answer = total(first, second, third)
        mistakes = {
            "reciprocal": total(first, _over(b, "x^{2}"), third),
            "forgot_half": total(first, second, _over(c, sqrt("x"))),
        }
        return exact(
            d, answer, chain("f'(x)", answer), ask="positive", hint="hint_roots", kind="equivalent", mistakes=mistakes
        )
    curve = (d.signed(5), *(d.signed(9) for _ in range(d.difficulty + 1)))
    slope = derivative(curve)
    d.let(formula=poly(*curve))
    degree = len(slope)
    scaled = [
        term(each, rf" \times {term(degree - n, power('x', degree - n - 1))}")
        if abs(each) > 1
        else term(slope[n], power("x", degree - n - 1))
        for n, each in enumerate(curve[:-2])
    ]
    mistakes = {
        "constant_kept": poly(*slope[:-1], slope[-1] + curve[-1]),
        "no_factor": poly(*curve[:-1]),
        "not_lowered": poly(*slope, 0),
    }
    step = chain("f'(x)", total(*scaled, slope[-1]), poly(*slope))
    return exact(d, poly(*slope), step, ask="asks.derivative", kind="equivalent", mistakes=mistakes)


@skill("analysis", 13, starts={"france": 12, "china": 12})
def products_and_quotients(d: Draw) -> Worked:
    a, b, c, e = d.whole(2, 5), d.signed(7), d.whole(1, 4), d.signed(7)
    u, left = poly(a, b), bracket(a, b)
    if d.difficulty == 1:
        d.let(formula=left + bracket(1, 0, e))
        step, answer = total(f"{a}{bracket(1, 0, e)}", f"2x{left}"), poly(3 * a, 2 * b, a * e)
        mistakes = {"each_factor": poly(2 * a, 0), "one_term": poly(a, 0, a * e)}
    elif d.difficulty == 2:
        need(a * e != b * c)
        d.let(formula=frac(u, poly(c, e)))
        square = f"{bracket(c, e)}^{{2}}"
        step, answer = frac(total(f"{a}{bracket(c, e)}", term(-c, left)), square), _over(a * e - b * c, square)
        mistakes = {
            "each_factor": num(Fraction(a, c)),
            "order": _over(b * c - a * e, square),
            "not_squared": _over(a * e - b * c, poly(c, e)),
        }
    else:
        need(a + b)
        d.let(formula=left + exp("x"))
        step, answer = total(term(a, exp("x")), left + exp("x")), bracket(a, a + b) + exp("x")
        mistakes = {"each_factor": term(a, exp("x")), "one_term": left + exp("x")}
    hint = d.by_difficulty("hint", "hint_quotient", "hint")
    return exact(
        d, answer, chain("f'(x)", step, answer), ask="asks.derivative", hint=hint, kind="equivalent", mistakes=mistakes
    )


@skill("analysis", (13, 13, 13), starts={"china": 12})
def chain_rule(d: Draw) -> Worked:
    a, b, n = d.signed(5, 2), d.whole(1, 9), d.whole(3, 6)
    if d.difficulty == 1:
        inner, slope, formula = poly(a, b), str(a), power(bracket(a, b), n)
        outer = term(n, power(bracket(a, b), n - 1))
        answer, wrong = (
            term(n * a, power(bracket(a, b), n - 1)),
            {"differentiating_polynomials.not_lowered": term(n * a, formula)},
        )
    elif d.difficulty == 2:
        inner, slope = poly(a, 0, b), term(2 * a)
        formula = outer = exp(inner)
        answer, wrong = slope + outer, {"inside_replaced": exp(slope)}
    else:
        inner, slope = poly(abs(a), 0, b), term(2 * abs(a))
        formula, outer = rf"\ln({inner})", frac(1, inner)
        answer, wrong = frac(slope, inner), {"inside_replaced": frac(1, slope)}
    d.let(formula=formula)
    steps = f"$u = {inner}$", f"$u' = {slope}$", chain("f'(x)", answer)
    return exact(d, answer, *steps, ask="asks.derivative", kind="equivalent", mistakes={"no_inner": outer, **wrong})


@skill("analysis", 12, leads_to="stationary_points")
def tangents(d: Draw) -> Worked:
    x = d.signed(3)
    curve = d.by_difficulty(
        (d.signed(4), d.signed(7), d.signed(9)),
        (d.signed(3), d.signed(7), d.signed(9)),
        (1, d.signed(4), d.signed(6), d.signed(9)),
    )
    y, slope = value_at(curve, x), value_at(derivative(curve), x)
    need(slope and y)
    d.let(formula=poly(*curve), x=x)
    steps = [chain("f'(x)", poly(*derivative(curve))), chain(f"f'({x})", slope)]
    if d.difficulty == 1:
        return exact(
            d,
            slope,
            *steps,
            mistakes={"slips.value_not_slope": y, "differentiating_polynomials.constant_kept": slope + curve[-1]},
        )
    answer = line(slope, y - slope * x)
    steps += [chain(f"f({x})", y), chain("y", total(term(slope, bracket(1, -x)), y), poly(slope, y - slope * x))]
    mistakes = {
        "parallel_and_perpendicular.y_as_intercept": line(slope, y),
        "wrong_sign": line(slope, y + slope * x),
        "swapped": line(y, slope - y * x),
    }
    return exact(d, answer, *steps, ask="equation", hint="hint_equation", kind="equation", mistakes=mistakes)


@skill("analysis", 12)
def stationary_points(d: Draw) -> Worked:
    low, high = sorted((d.signed(4), d.signed(5)))
    need(low < high and low + high)
    lead = 2 if (low + high) % 2 else 1
    curve = (lead, -3 * lead * (low + high) // 2, 3 * lead * low * high, d.signed(9))
    d.let(formula=poly(*curve), low=low, high=high)
    steps = chain("f'(x)", poly(*derivative(curve)), f"{3 * lead}{bracket(1, -low)}{bracket(1, -high)}"), d.say("signs")
    if d.difficulty == 1:
        mistakes = {
            "other_point": low,
            "factor_theorem.root_sign": -high,
            "slips.where_not_what": value_at(curve, high),
        }
        return exact(d, high, *steps, mistakes=mistakes)
    if d.difficulty == 2:
        answer = value_at(curve, low)
        wrong = {"other_point": value_at(curve, high), "slips.where_not_what": low}
        return exact(d, answer, *steps, chain(f"f({low})", answer), ask="maximum", mistakes=wrong)
    closed = (True, True)
    slips = {"factor_theorem.root_sign": d.interval(-high, -low, closed), "rising": d.interval(high, None, closed)}
    return exact(d, d.interval(low, high, closed), *steps, ask="decreasing", kind="interval", mistakes=slips)


@skill("analysis", 13)
def limits_of_functions(d: Draw) -> Worked:
    a, b, c = d.signed(6), d.signed(6), d.whole(2, 7)
    if d.difficulty == 1:
        need(a * c != b)
        formula = frac(poly(a, b), poly(c, 1))
        limit = rf"\lim_{{x \to +\infty}} {formula}"
        d.let(limit=limit)
        step = f"${formula} = {frac(total(a, _over(b, 'x')), total(c, frac(1, 'x')))}$"
        mistakes = {"limits_of_sequences.constants": b, "limits_of_sequences.infinity_over_infinity": 1}
        return exact(d, Fraction(a, c), step, d.say("so", result=f"{limit} = {num(Fraction(a, c))}"), mistakes=mistakes)
    if d.difficulty == 2:
        need(a != b)
        formula = frac(poly(1, -a - b, a * b), poly(1, -a))
        limit = rf"\lim_{{x \to {a}}} {formula}"
        d.let(limit=limit)
        step = chain(formula, frac(bracket(1, -a) + bracket(1, -b), poly(1, -a)), poly(1, -b))
        wrong = {"zero_over_zero": 0, "factor_theorem.root_sign": a + b}
        return exact(d, a - b, step, d.say("so", result=f"{limit} = {a - b}"), hint="hint_factor", mistakes=wrong)
    formula = frac(total(term(a, exp("x")), term(b)), total(term(c, exp("x")), 1))
    limit = rf"\lim_{{x \to +\infty}} {formula}"
    d.let(limit=limit)
    step = f"${formula} = {frac(total(a, term(b, 'x' + exp('-x'))), total(c, exp('-x')))}$"
    slips: WrongNumbers = {"at_zero": Fraction(a, c + 1), "limits_of_sequences.infinity_over_infinity": 1}
    result = d.say("so", result=f"{limit} = {num(Fraction(a, c))}")
    return exact(d, Fraction(a, c), step, result, hint="hint_growth", mistakes=slips)


@skill("analysis", (12, 12, 13), starts={"france": 13, "china": 13}, leads_to="definite_integrals")
def antiderivatives(d: Draw) -> Worked:
    k, x = d.signed(9), d.by_difficulty(0, d.whole(1, 2), 0)
    if d.difficulty == 3:
        rate, scale = d.signed(4, 2), d.whole(2, 5)
        need(k != scale)
        body = exp(term(rate))
        d.let(formula=term(rate * scale, body), x=0, value=k)
        general, constant = term(scale, body), k - scale
        mistakes = {
            "differentiated": total(term(rate * rate * scale, body), k - rate * rate * scale),
            "not_divided": total(term(rate * scale, body), k - rate * scale),
            "constant": total(general, k),
        }
    else:
        curve = (3 * d.signed(3), 2 * d.signed(5), d.signed(9))
        primitive = antiderivative(curve)
        d.let(formula=poly(*curve), x=x, value=k)
        general, constant = poly(*primitive), k - int(value_at(primitive, x))
        mistakes = {
            "differentiated": poly(*derivative(curve)),
            "not_divided": poly(*curve, constant),
            "constant": total(general, k if x else 0),
        }
    answer = total(general, constant)
    steps = f"$F(x) = {general} + C$", d.say("find_constant", constant=constant), f"$F(x) = {answer}$"
    return exact(d, answer, *steps, kind="equivalent", mistakes=mistakes)


def integral(low: object, high: object, body: str) -> str:
    return rf"\int_{{{low}}}^{{{high}}} {body} \,\mathrm{{d}}x"


def _evaluated(curve: tuple[Number, ...], low: int, high: int) -> tuple[Number, str]:
    """Returns a polynomial's integral, and the working for it."""
    primitive = antiderivative(curve)
    top, bottom = value_at(primitive, high), value_at(primitive, low)
    limits = rf"\left[{poly(*primitive)}\right]_{{{low}}}^{{{high}}}"
    return top - bottom, chain(limits, f"{num(top)} - {par(bottom)}", top - bottom)


@skill("analysis", (12, 12, 13), starts={"france": 13, "china": 13}, leads_to="areas_by_integration")
def definite_integrals(d: Draw) -> Worked:
    if d.difficulty == 3:
        rate, scale, high = d.whole(2, 4), d.whole(2, 6), d.whole(2, 3)
        d.let(formula=integral(0, high, term(rate * scale, exp(term(rate)))))
        top = term(scale, exp(rate * high))
        step = chain(rf"\left[{term(scale, exp(term(rate)))}\right]_{{0}}^{{{high}}}", total(top, -scale))
        wrong = {
            "at_zero": top,
            "antiderivatives.not_divided": total(term(rate * scale, exp(rate * high)), -rate * scale),
        }
        return exact(d, total(top, -scale), step, ask="exactly", kind="equivalent", mistakes=wrong)
    low = d.by_difficulty(d.whole(1, 2), -d.whole(1, 3))
    high = d.whole(max(2, low + 1), 4)
    curve = d.by_difficulty((2 * d.whole(1, 4), d.signed(9)), (d.signed(4), d.signed(6), d.signed(9)))
    d.let(formula=integral(low, high, bracket(*curve)))
    answer, step = _evaluated(curve, low, high)
    mistakes = {
        "upper_only": value_at(antiderivative(curve), high),
        "not_integrated": value_at(curve, high) - value_at(curve, low),
        "order": -answer,
    }
    return exact(d, answer, step, ask="exactly", mistakes=mistakes)


@skill("analysis", 12, starts={"france": 13, "china": 13})
def areas_by_integration(d: Draw) -> Worked:
    low = d.whole(-3, 2)
    high, scale = low + d.whole(2, 5), d.whole(1, 3)
    need(high != 1)
    gap = (-scale, scale * (low + high), -scale * low * high)
    answer, step = _evaluated(gap, low, high)
    d.let(low=low, high=high)
    steps = [d.say("limits"), f"${integral(low, high, bracket(*gap))} = {step[1:]}"]
    mistakes: dict[str, Number] = {
        "negative": -answer,
        "definite_integrals.upper_only": value_at(antiderivative(gap), high),
    }
    if d.difficulty < 3:
        d.let(curve=poly(*(each * d.by_difficulty(1, -1) for each in gap)))
        return exact(d, answer, *steps, hint=d.by_difficulty("hint", "hint_below"), mistakes=mistakes)
    slope, intercept = d.signed(3), d.signed(6)
    curve = (scale, slope - gap[1], intercept - gap[2])
    d.let(curve=poly(*curve), line=poly(slope, intercept))
    under_curve = _evaluated(curve, low, high)[0]
    mistakes["one_curve"] = max(under_curve, -under_curve)
    return exact(d, answer, *steps, ask="between", hint="hint_between", mistakes=mistakes)


@skill("analysis", 13, starts={"china": 14})
def differential_equations(d: Draw) -> Worked:
    rate, start = d.signed(5, 2), d.whole(2, 12)
    rest = d.by_difficulty(0, d.signed(8), d.signed(8))
    need(abs(start - rest) > 1 and abs(start + rest) > 1 and start != rate)
    body = exp(term(rate))
    if d.difficulty == 3:
        equation = total("2y'", term(-2 * rate, "y")) + f" = {-2 * rate * rest}"
    else:
        equation = f"y' = {total(term(rate, 'y'), -rate * rest)}"
    d.let(equation=equation, start=start)
    answer = total(term(start - rest, body), rest)
    steps = f"$y = {total('C' + body, rest)}$", f"${total('C', rest)} = {start}$", f"$y = {answer}$"
    mistakes = {
        "wrong_sign": total(term(start - rest, exp(term(-rate))), rest),
        "antiderivatives.constant": total(term(start, body), rest),
        "swapped": None if rest else term(rate, exp(term(start))),
    }
    return exact(
        d,
        answer,
        *steps,
        hint=d.by_difficulty("hint", "hint_constant", "hint_constant"),
        kind="equivalent",
        mistakes=mistakes,
    )
