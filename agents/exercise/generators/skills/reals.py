"""Square roots, order and intervals."""

import math
from fractions import Fraction

from agents.exercise.figures.graphs import Axis, NumberLine, Stretch
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import (
    chain,
    frac,
    num,
    simple_root,
    solutions,
    sqrt,
    task,
    term,
    times,
    total,
)


@skill("numbers", 10, starts={"france": 11, "china": 9}, leads_to="rationalise")
def square_roots(d: Draw) -> Worked:
    inside = d.pick(2, 3, 5, 6, 7, *([10, 11] if d.difficulty == 1 else []))
    outsides = d.shuffled(range(2, 7))[: d.difficulty]
    weights = [1, d.pick(1, -1)][: d.difficulty] if d.difficulty < 3 else [d.whole(2, 4), d.signed(3), d.signed(3)]
    terms = list(zip(weights, outsides, strict=True))
    size = sum(weight * outside for weight, outside in terms)
    need(size and max(outsides) ** 2 * inside <= 250)
    formula = total(*(term(weight, sqrt(outside**2 * inside)) for weight, outside in terms))
    answer = term(size, sqrt(inside))
    steps = [chain(sqrt(k * k * inside), times(sqrt(k * k), sqrt(inside)), term(k, sqrt(inside))) for k in outsides]
    if d.difficulty > 1:
        steps.append(chain(formula, total(*(term(weight * k, sqrt(inside)) for weight, k in terms)), answer))
    hint = d.say("hint")
    text = d.say("ask", formula=formula)
    under = inside * sum(weight * k * k for weight, k in terms)
    mistakes = {
        "square_outside": term(sum(w * k * k for w, k in terms), sqrt(inside)) or None,
        "swapped": term(inside, sqrt(size)) if d.difficulty == 1 and size != inside else None,
        "added_under": simple_root(under) if d.difficulty > 1 and under > 0 else None,
    }
    return Worked(text, answer, "reduced", hint, steps, task("simplify", formula), mistakes=mistakes)


@skill("numbers", (10, 10, 11), starts={"france": 11, "china": 9})
def rationalise(d: Draw) -> Worked:
    radicand, top, k = d.pick(2, 3, 5, 6, 7, 10, 11), d.whole(1, 12), d.signed(4)
    root = sqrt(radicand)
    if d.difficulty < 3:
        k = 1 if d.difficulty == 1 else abs(k) + 1
        value = Fraction(top, k * radicand)
        need((value.denominator == k * radicand) == (d.difficulty == 1))
        formula, by = frac(top, term(k, root)), root
        answer = term(value.numerator, root)
        answer = frac(answer, value.denominator) if value.denominator > 1 else answer
        middle = frac(term(top, root), k * radicand)
        mistakes = {"bottom_only": num(value), "top_only": term(Fraction(top, k), root)}
    else:
        gap, multiple = radicand - k * k, d.whole(1, 4)
        need(gap > 1)
        formula, by = frac(gap * multiple, total(root, k)), total(root, -k)
        middle = frac(f"{gap * multiple}({by})", f"{radicand} - {k * k}")
        answer = total(term(multiple, root), -k * multiple)
        mistakes = {"bottom_only": str(multiple), "same_sign": total(term(multiple, root), k * multiple)}
    hint = d.say("hint", by=by)
    text = d.say("ask", formula=formula)
    return Worked(
        text,
        answer,
        "rational_denominator",
        hint,
        [hint, chain(formula, middle, answer)],
        task("simplify", formula),
        mistakes=mistakes,
    )


@skill("numbers", (7, 8, 11))
def compare_numbers(d: Draw) -> Worked:
    if d.difficulty < 3:
        sign = d.by_difficulty(1, -1)
        a, b = sign * d.fraction(), sign * d.fraction(12)
        common = math.lcm(a.denominator, b.denominator)
        need(a.denominator != b.denominator and abs(a - b) < Fraction(1, 4) and common <= 60)
        left, right = num(a), num(b)
        hint = d.say("hint_fractions")
        steps = [chain(value, frac(value * common, common)) for value in (a, b)]
    else:
        (j, m), (k, n) = ((d.whole(2, 7), d.pick(2, 3, 5, 6, 7)) for _ in range(2))
        need((j - k) * (m - n) < 0 and abs(j * j * m - k * k * n) < 20)
        left, right, a, b = term(j, sqrt(m)), term(k, sqrt(n)), Fraction(j * j * m), Fraction(k * k * n)
        hint = d.say("hint_roots")
        steps = [chain(f"({left})^{{2}}", times(j * j, m), a), chain(f"({right})^{{2}}", times(k * k, n), b)]
    answer = "<" if a < b else ">"
    text = d.say("ask", left=left, right=right)
    steps = [hint, *steps, d.say("so", result=f"{left} {answer} {right}")]
    mistakes = {d.by_difficulty("by_parts", "negatives", "by_one_factor"): ">" if a < b else "<", "close": "="}
    return Worked(text, answer, "choice", hint, steps, task("compare", left, right), mistakes=mistakes)


@skill("numbers", 11)
def intervals(d: Draw) -> Worked:
    a, b, c, e = sorted(d.shuffled(range(-9, 13))[:4])
    closed = [d.pick(True, False) for _ in range(4)]
    rule = d.say("rule")
    if d.difficulty == 1:
        low, high = (r"\leq" if end else "<" for end in closed[:2])
        condition, answer = f"{a} {low} x {high} {c}", d.interval(a, c, (closed[0], closed[1]))
        text = d.say("ask_condition", condition=condition)
        steps = [rule, d.say("gives", condition=condition, answer=answer)]
        mistakes = {
            "brackets": d.interval(a, c, (not closed[0], not closed[1])),
            "one_bracket": d.interval(a, c, (closed[0], not closed[1])),
        }
        return Worked(text, answer, "interval", rule, steps, task("solve", condition), mistakes=mistakes)
    start = a if d.difficulty == 2 else d.pick(a, None)
    end = e if d.difficulty == 2 or start is None else None
    first, second = d.shuffled(
        [d.interval(start, c, (closed[0], closed[2])), d.interval(b, end, (closed[1], closed[3]))]
    )
    meet, join = d.interval(b, c, (closed[1], closed[2])), d.interval(start, end, (closed[0], closed[3]))
    if d.difficulty == 2 or d.pick(True, False):
        other, flipped = join, d.interval(b, c, (not closed[1], not closed[2]))
        formula, answer = rf"{first} \cap {second}", meet
        meaning = d.say("intersection")
    else:
        formula, answer = rf"{first} \cup {second}", join
        other, flipped = meet, d.interval(start, end, (not closed[0], not closed[3]))
        meaning = d.say("union")
    text = d.say("ask_single", formula=formula)
    hint = d.sentences(d.say("sketch"), meaning)
    stretches = [
        Stretch(low=start, high=c, includes_low=closed[0], includes_high=closed[2]),
        Stretch(low=b, high=end, includes_low=closed[1], includes_high=closed[3]),
    ]
    line = NumberLine(axis=Axis(low=a - 1, high=e + 1), intervals=stretches)
    mistakes = {"swapped": other, "brackets": flipped}
    return Worked(
        text, answer, "interval", hint, [meaning, rule, chain(formula, answer)], mistakes=mistakes, solution_figure=line
    )


@skill("numbers", (8, 11, 11), starts={"england": 11, "france": 11})
def absolute_value(d: Draw) -> Worked:
    centre, radius = d.signed(), d.whole(1, 9)
    hint = d.say("hint")
    if d.difficulty == 1:
        a, b, c, e = (d.whole(1, 15) for _ in range(4))
        need(a < b and c != e)
        formula, value = f"|{a} - {b}| + |{c} - {e}|", b - a + abs(c - e)
        steps = [hint, chain(formula, f"|{a - b}| + |{c - e}|", f"{b - a} + {abs(c - e)}", value)]
        mistakes = {"dropped_bars": a - b + c - e, "changed_signs": a + b + c + e}
        return Worked(
            d.say("work_out", formula=formula),
            str(value),
            "reduced",
            hint,
            steps,
            task("evaluate", formula),
            mistakes=mistakes,
        )
    ends = [chain(f"{centre} - {radius}", centre - radius), chain(f"{centre} + {radius}", centre + radius)]
    strict = d.pick(True, False)
    sign, words = "=", "exactly"
    if d.difficulty == 3:
        sign, words = ("<", "less") if strict else (r"\leq", "at_most")
    formula = f"|{total('x', -centre)}| {sign} {radius}"
    meaning = d.say(words, centre=centre, radius=radius)
    low, high = centre - radius, centre + radius
    answer = solutions(low, high) if d.difficulty == 2 else d.interval(low, high, (not strict, not strict))
    text = d.say("ask", formula=formula)
    if d.difficulty == 2:
        wrong = {"centre_sign": solutions(-high, -low), "one_side": solutions(high)}
    else:
        closed = (not strict, not strict)
        wrong = {"centre_sign": d.interval(-high, -low, closed), "one_side": d.interval(None, high, closed)}
    steps = [meaning, *ends, chain("S", answer)]
    return Worked(
        text, answer, "set" if d.difficulty == 2 else "interval", hint, steps, task("solve", formula), mistakes=wrong
    )
