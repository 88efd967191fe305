"""Functions, lines and circles, worked on without a figure."""

import math
from fractions import Fraction

from agents.exercise.generators.answering import WrongNumbers, about, decimal, exact, poly_in, yes_or_no
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    Number,
    bracket,
    chain,
    dec,
    frac,
    num,
    pair,
    par,
    poly,
    solutions,
    sqrt,
    substituted,
    term,
    times,
    total,
)


def value_at(coefficients: tuple[Number, ...], x: Number) -> Number:
    """The coefficients start with the highest degree."""
    result: Number = 0
    for coefficient in coefficients:
        result = result * x + coefficient
    return result


def line(slope: Number, intercept: Number) -> str:
    return f"y = {poly(slope, intercept)}"


@skill("equations", 11, until=12, starts={"france": 12, "china": 10})
def line_and_curve(d: Draw) -> Worked:
    low, high = sorted((d.signed(6), d.signed(6)))
    need(low < high and low + high)
    if d.difficulty == 3:
        shift = -(low + high)
        first, second = f"x^2 + y^2 = {low**2 + high**2}", line(1, shift)
        joined = f"x^2 + {bracket(1, shift)}^2 = {low**2 + high**2}"
    else:
        slope, intercept = (low + high, -low * high) if d.difficulty == 1 else (d.signed(4), d.signed(9))
        curve = poly(1, slope - low - high, intercept + low * high)
        first, second, joined = f"y = {curve}", line(slope, intercept), f"{curve} = {poly(slope, intercept)}"
    d.let(first=first, second=second)
    steps = f"${joined}$", f"${poly(1, -low - high, low * high)} = 0$", f"${bracket(1, -low)}{bracket(1, -high)} = 0$"
    mistakes = {"factor_theorem.root_sign": solutions(-high, -low), "slips.lost_solution": solutions(high)}
    shown = rf"x = {low} \text{{ {d.say('or')} }} x = {high}"
    return exact(d, solutions(low, high), *steps, f"${shown}$", kind="set", mistakes=mistakes, shown=shown)


@skill("equations", 11)
def inequality_rules(d: Draw) -> Worked:
    low, high = sorted((d.signed(6), d.signed(6)))
    need(low < high)
    given = rf"{low} \leq x \leq {high}"
    if d.difficulty == 3:
        bottom, top = sorted((d.whole(1, 9), d.whole(1, 9)))
        need(bottom < top and high - low != top - bottom)
        d.let(given=d.say("negations.both", first=given, second=rf"{bottom} \leq y \leq {top}"), formula="x - y")
        ends, step = (low - top, high - bottom), rf"{-top} \leq -y \leq {-bottom}"
        wrong = {"end_from_end": sorted((low - bottom, high - top)), "sum": [low + bottom, high + top]}
    else:
        a, b = d.by_difficulty(1, -1) * d.whole(2, 6), d.signed(9)
        d.let(given=f"${given}$", formula=poly(a, b))
        least, most = sorted((a * low, a * high))
        ends, step = (least + b, most + b), rf"{least} \leq {a}x \leq {most}"
        wrong = {"slips.stopped": [least, most], "wrong_sign": [b - most, b - least]}
    closed = (True, True)
    mistakes = {name: d.interval(each[0], each[1], closed) for name, each in wrong.items()}
    answer = d.interval(*ends, closed)
    return exact(
        d, answer, f"${step}$", d.say("between", low=ends[0], high=ends[1]), kind="interval", mistakes=mistakes
    )


@skill("equations", 11, until=13, starts={"france": 12})
def iteration(d: Draw) -> Worked:
    a, b, start, count = d.whole(2, 7), d.whole(3, 12), d.whole(1, 3), d.by_difficulty(2, 2, 3)
    rule = d.by_difficulty(sqrt(f"{a}x_n + {b}"), f"{a} + {frac(b, 'x_n')}", rf"\sqrt[3]{{{a}x_n + {b}}}")
    equation = d.by_difficulty(poly(1, -a, -b), poly(1, -a, -b), poly(1, 0, -a, -b))
    values = [float(start)]
    for _ in range(count + 1):
        x = values[-1]
        values.append(d.by_difficulty(math.sqrt(a * x + b), a + b / x, math.cbrt(a * x + b)))
    need(abs(values[count] - values[count - 1]) > 0.005 and abs(values[count] * 1000 % 1 - 0.5) > 0.01)
    d.let(equation=f"{equation} = 0", rule=rule, start=start, count=count)
    steps = [about(f"x_{n}", values[n], 3 if n == count else 5) for n in range(1, count + 1)]
    return decimal(d, values[count], *steps, places=3, mistakes={"too_few": values[count - 1], "too_many": values[-1]})


@skill("equations", 12, starts={"china": 10})
def roots_of_quadratics(d: Draw) -> Worked:
    a, b, c = d.by_difficulty(d.whole(1, 4), d.whole(2, 5), 1), d.signed(9, 2), d.signed(9)
    if d.difficulty == 1:
        need(b % 2 == 0)
        d.let(equation=f"{total(term(a, 'x^{2}'), term(b), 'k')} = 0")
        answer = Fraction(b * b, 4 * a)
        steps = f"${par(b)}^2 - {times(4, a, 'k')} = 0$", chain("k", frac(b * b, 4 * a), answer)
        return exact(d, answer, *steps, mistakes={"no_four": 4 * answer, "wrong_sign": -answer})
    need(b * b > 4 * a * c)
    d.let(equation=f"{poly(a, b, c)} = 0")
    added, multiplied = Fraction(-b, a), Fraction(c, a)
    if d.difficulty == 2:
        mistakes = {"wrong_sign": -added, "product": multiplied, "no_a": Fraction(-b)}
        step = chain("x_1 + x_2", f"-{frac('b', 'a')}", added)
        return exact(d, added, step, ask="sum", hint="hint_sum", mistakes=mistakes)
    step = chain("(x_1 + x_2)^2 - 2x_1 x_2", f"{par(added)}^2 - {times(2, c)}", b * b - 2 * c)
    wrong = {"square_of_sum": b * b, "wrong_sign": b * b + 2 * c}
    return exact(d, b * b - 2 * c, step, ask="squares", hint="hint_sum", mistakes=wrong)


@skill("functions", 11, until=13, starts={"france": 13, "japan": 13})
def composite_functions(d: Draw) -> Worked:
    a, b, c, k = d.whole(2, 5), d.signed(7), d.signed(7), d.whole(2, 5)
    inner, outer = ((1, 0, c), (a, b)) if d.difficulty < 3 else ((a, b), (1, 0, c))
    d.let(f=poly(*outer), g=poly(*inner), input=k if d.difficulty == 1 else "x")
    if d.difficulty == 1:
        middle = value_at(inner, k)
        answer = value_at(outer, middle)
        steps = (
            chain(f"g({k})", substituted(inner, k), middle),
            chain(f"f({middle})", substituted(outer, middle), answer),
        )
        mistakes = {"order": value_at(inner, value_at(outer, k)), "product": middle * value_at(outer, k)}
        return exact(d, answer, *steps, mistakes=mistakes)
    linear_last, square_last = poly(a, 0, a * c + b), poly(a * a, 2 * a * b, b * b + c)
    if d.difficulty == 2:
        formula, step, other = linear_last, total(f"{a}{bracket(1, 0, c)}", b), square_last
    else:
        formula, step, other = square_last, total(f"{bracket(a, b)}^2", c), linear_last
    wrong = {"order": other, "product": poly(a, b, a * c, b * c)}
    return exact(d, formula, chain("f(g(x))", step, formula), kind="equivalent", mistakes=wrong)


@skill("functions", 11, until=13, starts={"france": 14, "japan": 13})
def inverse_functions(d: Draw) -> Worked:
    a, b, c = d.whole(2, 7), d.signed(9), d.whole(2, 6)
    need(a != c and b != -a * c)
    if d.difficulty == 1:
        formula, step, answer = poly(a, b), f"{total('y', -b)} = {a}x", frac(poly(1, -b), a)
        slip = frac(poly(1, b), a)
    elif d.difficulty == 2:
        formula, step, answer = frac(poly(a, b), c), f"{poly_in('y', c, -b)} = {a}x", frac(poly(c, -b), a)
        slip = frac(poly(c, b), a)
    else:
        formula, step = frac(poly(a, b), poly(1, -c)), f"x(y - {a}) = {poly_in('y', c, b)}"
        answer, slip = frac(poly(c, b), poly(1, -a)), frac(poly(c, b), poly(1, a))
    d.let(formula=formula)
    reciprocal = d.by_difficulty(frac(1, formula), frac(c, poly(a, b)), frac(poly(1, -c), poly(a, b)))
    steps = f"$y = {formula}$", f"${step}$", f"$f^{{-1}}(x) = {answer}$"
    return exact(d, answer, *steps, kind="equivalent", mistakes={"reciprocal": reciprocal, "slips.moved_sign": slip})


@skill("functions", (10, 10, 11))
def points_on_curves(d: Draw) -> Worked:
    a, b, c, x = d.signed(3), d.signed(5), d.signed(9), d.signed(4, 2)
    curve = (b, c) if d.difficulty == 1 else (a, b, c)
    y = value_at(curve, x)
    if d.difficulty == 3:
        d.let(curve=total("k x^{2}", term(b), c), point=pair(x, y))
        steps = f"${total(f'{x * x}k', b * x, c)} = {y}$", f"$k = {a}$"
        mistakes: WrongNumbers = {
            "slips.stopped": a * x * x,
            "doubled_not_squared": Fraction(a * x, 2),
            "wrong_sign": -a,
        }
        return exact(d, a, *steps, ask="parameter", mistakes=mistakes)
    shown = d.pick(y, y, value_at(curve, -x), y + d.signed(2))
    d.let(curve=poly(*curve), point=pair(x, shown))
    steps = chain(substituted(curve, x), y), d.say("on" if shown == y else "off", y=shown)
    return yes_or_no(d, *steps, is_yes=shown == y, mistake="check")


@skill("functions", 11)
def reference_functions(d: Draw) -> Worked:
    k = d.whole(2, 9)
    if d.difficulty == 1:
        first, second = Fraction(d.whole(11, 49), 10), Fraction(d.whole(11, 49), 10)
        need(first != second)
        sign = d.pick(1, -1, -1)
        name, shape = d.pick(("square", "({})^2"), ("reciprocal", r"\frac{{1}}{{{}}}"), ("modulus", "|{}|"))
        shape = "{}^2" if name == "square" and sign > 0 else shape
        falls = name == "reciprocal" or sign < 0
        d.let(first=shape.format(dec(sign * first)), second=shape.format(dec(sign * second)), name=d.say(name))
        order = "<" if sign * first < sign * second else ">"
        other = ">" if order == "<" else "<"
        why = d.say("falls" if falls else "rises", side=d.say("positive" if sign > 0 else "negative"))
        right, wrong = (other, order) if falls else (order, other)
        step = f"${dec(sign * first)} {order} {dec(sign * second)}$"
        return exact(d, right, step, why, ask="compare", hint="hint_compare", kind="choice", mistakes={"order": wrong})
    if d.difficulty == 2:
        cube = d.signed(5, 2)
        equation, roots, mistakes = d.pick(
            (
                f"{sqrt('x')} = {k}",
                [Fraction(k * k)],
                {"doubled_not_squared": solutions(2 * k), "wrong_undo": solutions(sqrt(k))},
            ),
            (
                f"x^3 = {cube**3}",
                [Fraction(cube)],
                {"one_root": solutions(-abs(cube), abs(cube)), "wrong_undo": solutions(Fraction(cube**3, 3))},
            ),
            (
                f"{frac(1, 'x')} = {-k}",
                [Fraction(-1, k)],
                {"wrong_undo": solutions(k), "wrong_sign": solutions(Fraction(1, k))},
            ),
            (
                f"|x| = {k}",
                [Fraction(-k), Fraction(k)],
                {"slips.lost_solution": solutions(k), "wrong_sign": solutions(-k)},
            ),
        )
        d.let(equation=equation)
        found = f" {d.say('or')} ".join(f"$x = {num(root)}$" for root in roots)
        return exact(d, solutions(*roots), found, ask="asks.solve", kind="set", mistakes=mistakes)
    inequality, answer, slips = d.pick(
        (
            f"x^2 < {k * k}",
            d.interval(-k, k),
            {"far_side": d.interval(None, k), "slips.lost_solution": d.interval(0, k)},
        ),
        (
            f"{sqrt('x')} < {k}",
            d.interval(0, k * k, (True, False)),
            {"far_side": d.interval(None, k * k), "doubled_not_squared": d.interval(0, 2 * k, (True, False))},
        ),
        (
            f"{frac(1, 'x')} > {k}",
            d.interval(0, Fraction(1, k)),
            {"far_side": d.interval(None, Fraction(1, k)), "order": d.interval(Fraction(1, k), None)},
        ),
    )
    d.let(inequality=inequality)
    return exact(d, answer, d.say("read_off", answer=answer), ask="inequality", kind="interval", mistakes=slips)


@skill("functions", 11, until=12, starts={"china": 12, "japan": 12}, leads_to="differentiating_polynomials")
def average_rates(d: Draw) -> Worked:
    low = d.easy(3)
    high = low + d.whole(2, 4)
    curve = d.by_difficulty(
        (d.whole(1, 3), 0, d.signed(9)), (d.signed(3), d.signed(6), d.signed(9)), (1, 0, d.signed(6), 0)
    )
    start, end = value_at(curve, low), value_at(curve, high)
    need(start != end)
    d.let(formula=poly(*curve), low=low, high=high)
    answer = Fraction(end - start, high - low)
    step = chain(
        frac(f"f({high}) - f({low})", f"{high} - {par(low)}"), frac(f"{end} - {par(start)}", high - low), answer
    )
    mistakes = {"change_only": end - start, "upside_down": 1 / answer, "mean": Fraction(start + end, 2)}
    return exact(d, answer, step, mistakes=mistakes)


@skill("geometry", (10, 11, 11), until=12, starts={"france": 11, "china": 12, "japan": 12})
def parallel_and_perpendicular(d: Draw) -> Worked:
    given, intercept, y = d.signed(5, 2), d.signed(9), d.signed(8)
    x = d.signed(4) if d.difficulty == 1 else given * d.signed(2)
    # French schools meet perpendicular lines only with the scalar product, a year after this skill.
    is_parallel = d.difficulty == 1 or (d.language == "fr" and d.year < 12)
    slope = Fraction(given) if is_parallel else Fraction(-1, given)
    need(y - given * x != intercept)
    equation = f"{total(term(2 * given), '-2y', 2 * intercept)} = 0" if d.difficulty == 3 else line(given, intercept)
    d.let(line=equation, point=pair(x, y))

    def through(gradient: Fraction) -> str:
        return line(gradient, y - gradient * x)

    steps = [f"${line(given, intercept)}$" if d.difficulty == 3 else "", chain("m", slope)]
    steps += [chain(f"{y} - {times(par(slope), x)}", y - slope * x), f"${through(slope)}$"]
    if is_parallel:
        mistakes = {"y_as_intercept": line(slope, y), "slips.moved_sign": line(slope, y + slope * x)}
        return exact(d, through(slope), *steps, kind="equation", mistakes=mistakes)
    mistakes = {
        "no_minus": through(-slope),
        "not_inverted": through(Fraction(-given)),
        "y_as_intercept": line(slope, y),
    }
    return exact(d, through(slope), *steps, ask="across", hint="hint_across", kind="equation", mistakes=mistakes)


@skill("geometry", (9, 10, 11), until=12, starts={"france": 11})
def intersecting_lines(d: Draw) -> Worked:
    x, y, first, second = d.easy(6), d.easy(9), d.signed(4), d.signed(4)
    need(first != second and abs(x) != abs(y))
    p, q = y - first * x, y - second * x
    other = f"{total(term(-second), 'y', -q)} = 0" if d.difficulty == 3 else line(second, q)
    d.let(first=line(first, p), second=other)
    steps = f"${poly(first, p)} = {poly(second, q)}$", f"$x = {x}$", chain("y", substituted((first, p), x), y)
    mistakes = {"swapped_coordinates": pair(y, x), "slips.moved_sign": pair(-x, p - first * x)}
    return exact(d, pair(x, y), *steps, kind="tuple", mistakes=mistakes)


@skill("geometry", (11, 11, 12), until=13, starts={"france": 12, "china": 12, "japan": 12})
def circle_equations(d: Draw) -> Worked:
    x, y = d.signed(6), d.signed(6)
    need(abs(x) != abs(y))
    square = x * x + y * y
    d.let(point=pair(x, y), square=square)
    if d.difficulty == 1:
        circle = "x^2 + y^2 = {}".format
        mistakes = {"radius": circle(sqrt(square)), "sum_first": circle((abs(x) + abs(y)) ** 2)}
        step = chain("r^2", f"{par(x)}^2 + {par(y)}^2", square)
        return exact(d, circle(square), step, f"${circle(square)}$", kind="equation", mistakes=mistakes)
    if d.difficulty == 2:
        slope = Fraction(-x, y)
        answer = line(slope, Fraction(square, y))
        steps = (
            d.say("slopes", radius=Fraction(y, x), tangent=slope),
            chain(f"{y} - {times(par(slope), x)}", Fraction(square, y)),
        )
        mistakes = {
            "the_radius": line(Fraction(y, x), 0),
            "parallel_and_perpendicular.no_minus": line(-slope, y + slope * x),
        }
        return exact(
            d, answer, *steps, f"${answer}$", ask="tangent", hint="hint_tangent", kind="equation", mistakes=mistakes
        )
    radius = d.whole(2, 8)
    d.let(equation=f"{total('x^2 + y^2', term(-2 * x), term(-2 * y, 'y'), square - radius**2)} = 0")
    step = f"${bracket(1, -x)}^2 + ({total('y', -y)})^2 = {radius**2}$"
    mistakes = {"wrong_sign": pair(-x, -y), "forgot_half": pair(2 * x, 2 * y)}
    return exact(d, pair(x, y), step, ask="centre", hint="hint_centre", kind="tuple", mistakes=mistakes)
