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


def _let(d: Draw, body: str, ask: str) -> str:
    return d.sentences(d.say("images.let", body=body), ask)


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
    text = _let(d, body, d.say("ask", call=call, x=num(x)))
    hint = d.say("hint", x=par(x))
    steps = [hint, chain(call, substituted(coefficients, x), total(*terms), value)]
    mistakes = {
        "wrong_sign": value - 2 * terms[-2],
        "substitute.negative_square": value - 2 * terms[0] if d.difficulty > 1 and x < 0 else None,
        "substitute.added": coefficients[0] + x + terms[-1] if d.difficulty == 1 else None,
        "doubled_not_squared": value - terms[0] + 2 * x * coefficients[0] if d.difficulty > 1 else None,
    }
    return Worked(
        text, num(value), "reduced", hint, steps, task("image", f"f(x) = {body}", given=[num(x)]), mistakes=mistakes
    )


@skill("functions", (10, 10, 11))
def preimages(d: Draw) -> Worked:
    a, b, r = d.easy(d.by_difficulty(9, 9, 4), 2), d.signed(), d.whole(1, 7)
    if d.difficulty < 3:
        body, y = poly(a, b), a * r + b if d.difficulty == 1 else d.signed(12)
        answer, steps = solutions(Fraction(y - b, a)), isolating(a, b, 0, y)
    else:
        body, y, answer = poly(a, 0, b), a * r * r + b, solutions(-r, r)
        steps = [chain(poly(a, 0, 0), y - b), chain("x^{2}", r * r), f"$x = {-r}$ {d.say('or')} $x = {r}$"]
    text = _let(d, body, d.say("ask", y=y))
    hint = d.say("hint", body=body, y=y)
    mistakes = {
        "image": solutions(a * y ** (2 if d.difficulty == 3 else 1) + b),
        "solving.one_root": solutions(r) if d.difficulty == 3 else None,
        "linear_equations.moved_sign": solutions(Fraction(y + b, a)) if d.difficulty < 3 else None,
    }
    return Worked(
        text,
        answer,
        "set",
        hint,
        [hint, *steps],
        task("preimage", f"f(x) = {body}", given=[y]),
        answer[2:-2] if d.year < 11 else None,
        mistakes=mistakes,
    )


@skill("functions", (10, 10, 11), starts={"china": 9, "japan": 9})
def linear_functions(d: Draw) -> Worked:
    slope: Number = d.easy(5) if d.difficulty < 3 else d.pick(1, -1) * d.fraction(4)
    b, p, q = (
        d.signed(),
        d.by_difficulty(0, d.signed(4), d.signed(2)) * slope.denominator,
        d.whole(1, 5) * slope.denominator,
    )
    need(p < q)
    at_p, at_q = slope * p + b, slope * q + b
    name, wording = ("f(x)", "") if d.year > 9 else ("y", "_early")
    text = d.say(f"ask{wording}", p=p, at_p=at_p, q=q, at_q=at_q)
    hint = d.say(f"hint{wording}")
    steps = [
        chain("a", frac(f"{at_q} - {par(at_p)}", f"{q} - {par(p)}"), slope),
        chain("b", f"{at_q} - {times(par(slope), q)}", b),
        chain(name, poly(slope, b)),
    ]
    mistakes = {
        "upside_down": poly(1 / Fraction(slope), at_q - q / Fraction(slope)),
        "value_as_intercept": poly(slope, at_q),
        "swapped": poly(b, slope),
    }
    return Worked(
        text, poly(slope, b), "equivalent", hint, steps, shown=f"{name} = {poly(slope, b)}", mistakes=mistakes
    )


@skill("functions", 11)
def domains(d: Draw) -> Worked:
    a, edge, k = d.by_difficulty(1, d.whole(1, 5), -d.whole(1, 5)), d.signed(), d.whole(1, 9)
    inside = poly(a, -a * edge) if a > 0 or edge < 0 else total(-a * edge, term(a))
    if d.difficulty == 1:
        body, condition, result = frac(k, inside), rf"{inside} \neq 0", rf"x \neq {edge}"
        answer = rf"\mathbb{{R}} \setminus {solutions(edge)}"
        hint = d.say("hint_denominator")
    elif d.difficulty == 2:
        body, condition, result = sqrt(inside), rf"{inside} \geq 0", rf"x \geq {edge}"
        answer = d.interval(edge, None, (True, False))
        hint = d.say("hint_root")
    else:
        body, condition, result, answer = frac(k, sqrt(inside)), f"{inside} > 0", f"x < {edge}", d.interval(None, edge)
        hint = d.say("hint_both")
    text = d.say("ask", body=body)
    steps = [
        hint,
        d.say("condition", condition=condition, result=result),
    ]
    mistakes = d.by_difficulty(
        {"wrong_sign": rf"\mathbb{{R}} \setminus {solutions(-edge)}", "zero": r"\mathbb{R} \setminus \{0\}"},
        {"edge": d.interval(edge, None), "wrong_sign": d.interval(-edge, None, (True, False))},
        {"edge": d.interval(None, edge, (False, True)), "linear_inequalities.not_reversed": d.interval(edge, None)},
    )
    return Worked(
        text,
        answer,
        "interval",
        hint,
        steps,
        task("word_problem", condition),
        answer if d.locale == "fr" else result,
        mistakes=mistakes,
    )


@skill("functions", 11)
def variations(d: Draw) -> Worked:
    a, b, h = d.signed(9, 2), d.signed(), d.signed(7)
    if d.difficulty == 1:
        body, where, rises = d.pick(poly(a, b), total(b, term(a))), r"\mathbb{R}", a > 0
        hint = d.say("hint_line")
        why = d.say("coefficient", a=a)
    else:
        h, after = d.by_difficulty(0, 0, h), d.pick(True, False)
        body = total(term(a, power(bracket(1, -h) if h else "x", 2)), b)
        where, rises = (
            d.interval(h, None, (True, False)) if after else d.interval(None, h, (False, True)),
            (a > 0) == after,
        )
        hint = d.say("hint_parabola")
        why = d.say("opens_up" if a > 0 else "opens_down", h=h)
    answer = d.say("increasing") if rises else d.say("decreasing")
    text = _let(
        d,
        body,
        d.say("ask", where=where),
    )
    steps = [why, d.say("so", trend=answer, where=where)]
    mistakes = {
        "by_constant" if d.difficulty == 1 else "wrong_side": d.say("decreasing" if rises else "increasing"),
        "confused_sign": d.say("constant"),
    }
    return Worked(text, answer, "choice", hint, steps, shown=rf"\text{{{answer}}}", mistakes=mistakes)


@skill("functions", 11)
def extreme_values(d: Draw) -> Worked:
    a, h, k = d.by_difficulty(1, d.signed(5, 2), d.signed(4)), d.signed(7), d.signed(12)
    body = total(term(a, power(bracket(1, -h), 2)), k)
    name = d.say("minimum" if a > 0 else "maximum")
    hint = d.say("hint")
    bound = r"\geq" if a > 0 else r"\leq"
    steps = [
        d.say("bounded", bound=bound, k=k),
        d.say("reached", h=h, k=k, name=name),
    ]
    if d.difficulty < 3:
        mistakes = {"place": h, "wrong_sign": -k}
        return Worked(
            _let(d, body, d.say("ask", name=name)),
            str(k),
            "reduced",
            hint,
            steps,
            mistakes=mistakes,
        )
    low, high, wanted = h + d.whole(1, 2), h + d.whole(3, 5), d.pick("minimum", "maximum")
    where, x = d.interval(low, high, (True, True)), low if (a > 0) == (wanted == "minimum") else high
    name = d.say(wanted)
    value = a * (x - h) ** 2 + k
    trend = d.say("variations.increasing") if a > 0 else d.say("variations.decreasing")
    text = _let(d, body, d.say("ask_within", name=name, where=where))
    hint = d.say("hint_within")
    why = d.say("at_end", h=h, trend=trend, name=name, where=where, x=x)
    mistakes = {"vertex_outside": k, "other_end": a * (low + high - x - h) ** 2 + k, "place": x}
    return Worked(
        text,
        str(value),
        "reduced",
        hint,
        [why, chain(f"f({x})", substituted([a, 0, k], x - h), value)],
        mistakes=mistakes,
    )
