"""Short Python programs, sets and logic."""

import itertools
import math
from fractions import Fraction

from agents.exercise.generators.answering import decimal, exact, listing, poly_in, sums, yes_or_no
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, frac, solutions, times, total


def program(*lines: str) -> str:
    return "\n".join(["```", *lines, "```"])


@skill("programming", (10, 11, 11), until=12, starts={"france": 11}, leads_to="python_for_loops")
def python_variables(d: Draw) -> Worked:
    a, b, k = d.whole(2, 9), d.whole(2, 9), d.whole(2, 5)
    need(a != b)
    if d.difficulty == 1:
        d.let(program=program(f"a = {a}", f"b = {b}", "a = a + b", f"b = {k} * a - b", "print(b)"))
        answer = k * (a + b) - b
        steps = chain("a", total(a, b), a + b), chain("b", f"{times(k, a + b)} - {b}", answer)
        return exact(d, answer, *steps, mistakes={"old_value": k * a - b, "other_variable": a + b})
    if d.difficulty == 2:
        number, divisor = d.whole(20, 99), d.whole(3, 7)
        whole, rest = divmod(number, divisor)
        lines = (
            f"n = {number}",
            f"if n % {divisor} == 0:",
            f"    n = n // {divisor}",
            "else:",
            f"    n = {k} * n + 1",
            "print(n)",
        )
        d.let(program=program(*lines), number=number, divisor=divisor, rest=rest)
        answer, other = (k * number + 1, whole) if rest else (whole, k * number + 1)
        step = chain(f"{times(k, number)} + 1" if rest else frac(number, divisor), answer)
        mistakes = {"branch": other, "old_value": number}
        return exact(d, answer, d.say("otherwise" if rest else "then"), step, hint="hint_if", mistakes=mistakes)
    expression, kind, tempting = d.pick(
        (f"{a * b} / {b}", "float", "int"),
        (f"{a * b + 1} // {b}", "int", "float"),
        (f'"{a}" + "{b}"', "str", "int"),
        (f"{a} + {k} == {b}", "bool", "int"),
    )
    d.let(program=program(f"x = {expression}"))
    return exact(
        d, kind, d.say(f"is_{kind}"), ask="type", hint="hint_type", kind="choice", mistakes={"wrong_type": tempting}
    )


@skill("programming", 11, until=13, leads_to="python_while_loops")
def python_for_loops(d: Draw) -> Worked:
    start, a, b, count = d.whole(1, 6), d.whole(2, 3), d.whole(1, 7), d.whole(3, 5)
    lines: tuple[str, ...]
    if d.difficulty == 1:
        lines = f"u = {start}", f"for i in range({count}):", f"    u = {a} * u + {b}", "print(u)"
        values = list(itertools.accumulate(range(count + 1), lambda u, _: a * u + b, initial=start))
    elif d.difficulty == 2:
        lines = "u = 0", f"for i in range({start}, {start + count}):", f"    u = u + {a} * i", "print(u)"
        values = list(itertools.accumulate((a * i for i in range(start, start + count + 1)), initial=0))
    else:
        count += 2
        test = f"    if i % {a} == 0:", "        u = u + i ** 2", "    else:", "        u = u - 1"
        lines = f"u = {b}", f"for i in range(1, {count + 1}):", *test, "print(u)"
        values = list(itertools.accumulate((i * i if i % a == 0 else -1 for i in range(1, count + 2)), initial=b))
    d.let(program=program(*lines))
    step = d.say("trace", count=count, values=listing(d, values[1 : count + 1]))
    mistakes = {"end_included": values[count + 1], "one_short": values[count - 1], "once": values[1]}
    return exact(d, values[count], step, ask="python_variables.ask", mistakes=mistakes)


@skill("programming", 11, until=13)
def python_while_loops(d: Draw) -> Worked:
    start, a, b = d.whole(2, 9), d.whole(2, 3), d.whole(1, 9)
    if d.difficulty == 3:
        number, size = d.whole(40, 99), d.whole(9, 19)
        values = list(range(number, -1, -size))
        need(values[-1])
        d.let(program=program(f"u = {number}", f"while u >= {size}:", f"    u = u - {size}", "print(u)"))
        mistakes = {
            "stops_early": values[-2],
            "python_for_loops.once": values[1],
            "python_variables.other_variable": len(values) - 1,
        }
        step = d.say("python_for_loops.trace", count=len(values) - 1, values=listing(d, values[1:]))
        return exact(d, values[-1], step, ask="python_variables.ask", mistakes=mistakes)
    limit, added = 50 * d.whole(2, 10), d.by_difficulty(0, b)
    values = [start]
    while values[-1] < limit:
        values.append(a * values[-1] + added)
    rule = f"    u = {a} * u + {added}" if added else f"    u = {a} * u"
    d.let(program=program(f"u = {start}", "n = 0", f"while u < {limit}:", rule, "    n = n + 1", "print(n)"))
    count = len(values) - 1
    step = d.say("python_for_loops.trace", count=count, values=listing(d, values[1:]))
    mistakes = {"stops_early": count - 1, "python_variables.other_variable": values[-1], "slips.one_out": count + 1}
    return exact(d, count, step, ask="python_variables.ask", mistakes=mistakes)


@skill("programming", 11, until=13)
def python_functions(d: Draw) -> Worked:
    a, b, x, y = d.whole(2, 5), d.whole(1, 9), d.whole(3, 7), d.whole(2, 9)
    if d.difficulty == 1:
        need(x != y)
        d.let(program=program("def f(x, y):", f"    return {a} * x ** 2 + y", "", f"print(f({x}, {y}))"))
        answer = a * x * x + y
        mistakes = {"doubled_not_squared": 2 * a * x + y, "arguments": a * y * y + x, "whole_squared": (a * x) ** 2 + y}
        return exact(
            d, answer, chain(f"{times(a, f'{x}^2')} + {y}", answer), ask="python_variables.ask", mistakes=mistakes
        )
    if d.difficulty == 2:
        limit, price = 5 * d.whole(2, 4), a + b
        count = limit + y
        lines = (
            "def cost(n):",
            f"    if n <= {limit}:",
            f"        return {price} * n",
            f"    return {price * limit} + ... * (n - {limit})",
        )
        d.let(program=program(*lines), count=count, result=price * limit + a * y)
        steps = f"${price * limit} + {y}k = {price * limit + a * y}$", f"$k = {a}$"
        wrong = {"python_variables.branch": price, "slips.stopped": a * y}
        return decimal(d, a, *steps, ask="complete", hint="hint_complete", mistakes=wrong)
    sides, repeats = d.pick(8, 10, 20, 25), 1000 * d.whole(2, 9)
    least = d.whole(3, sides - 2)
    lines_of_trial = (
        "from random import randint",
        "",
        "def trial():",
        f"    if randint(1, {sides}) > {least}:",
        "        return 1",
        "    return 0",
    )
    d.let(program=program(*lines_of_trial), repeats=repeats)
    chance = Fraction(sides - least, sides)
    mistakes_in_chance = {"strict": chance + Fraction(1, sides), "complement": 1 - chance}
    step = sums(frac(sides - least, sides), chance)
    return decimal(d, chance, step, ask="simulate", hint="hint_simulate", mistakes=mistakes_in_chance)


@skill("programming", 11, starts={"japan": 11})
def set_operations(d: Draw) -> Worked:
    universe = set(range(1, 11))
    first, second = (set(d.shuffled(sorted(universe))[: d.whole(4, 5)]) for _ in range(2))
    need(first & second and first - second and second - first and first | second != universe)

    def written(members: set[int]) -> str:
        return solutions(*sorted(members))

    d.let(first=written(first), second=written(second))
    if d.difficulty == 3:
        count = len(first) * len(second)
        mistakes = {"slips.added": len(first) + len(second), "union": len(first | second)}
        return exact(
            d, count, chain(times(len(first), len(second)), count), ask="pairs", hint="hint_pairs", mistakes=mistakes
        )
    if d.difficulty == 1:
        sign, answer, other = d.pick(
            (r"\cap", first & second, first | second), (r"\cup", first | second, first & second)
        )
        formula, wrong = f"A {sign} B", {"signs": written(other), "exclusive": written(first ^ second)}
    else:
        formula, answer = r"\overline{A} \cap B", second - first
        wrong = {"no_complement": written(first & second), "signs": written((universe - first) | second)}
    d.let(formula=formula)
    complement = rf"$\overline{{A}} = {written(universe - first)}$" if d.difficulty == 2 else ""
    ask = d.by_difficulty("ask", "within")
    return exact(
        d, written(answer), complement, f"${formula} = {written(answer)}$", ask=ask, kind="set", mistakes=wrong
    )


@skill("programming", 11)
def negations(d: Draw) -> Worked:
    low, high = sorted((d.signed(9), d.signed(9)))
    need(low < high)
    both, neither = (True, True), (False, False)
    if d.difficulty == 1:
        statement, opposite, answer = f"$x > {low}$", rf"$x \leq {low}$", d.interval(None, low, both)
        mistakes = {"boundary": d.interval(None, low), "not_negated": d.interval(low, None)}
    elif d.difficulty == 2:
        statement = d.say("either", first=f"x < {low}", second=rf"x \geq {high}")
        opposite, answer = (
            d.say("both", first=rf"x \geq {low}", second=f"x < {high}"),
            d.interval(low, high, (True, False)),
        )
        mistakes = {"boundary": d.interval(low, high, (False, True)), "connective": r"\mathbb{R}"}
    else:
        statement = d.say("both", first=f"x > {low}", second=f"x < {high}")
        opposite = d.say("either", first=rf"x \leq {low}", second=rf"x \geq {high}")
        answer, strict = (
            rf"{d.interval(None, low, ends)} \cup {d.interval(high, None, ends)}" for ends in (both, neither)
        )
        mistakes = {"boundary": strict, "connective": r"\emptyset"}
    d.let(statement=statement)
    return exact(d, answer, d.say("negation", opposite=opposite), f"${answer}$", kind="interval", mistakes=mistakes)


@skill("programming", 11)
def implications(d: Draw) -> Worked:
    k, m = d.whole(2, 9), d.whole(2, 5)
    # Each row has a statement, a weaker one that it implies, and a value for which only the weaker holds.
    strong, weak, witness = d.pick(
        (f"x = {k}", f"x^2 = {k * k}", -k),
        (f"x > {k}", f"x^2 > {k * k}", -k - 1),
        (f"x > {k + m}", f"x > {k}", k + 1),
        (f"x = {k}", f"x^2 = {k}x", 0),
        (f"|x| < {k}", f"x < {k}", -k - 1),
    )
    is_forward = d.pick(True, False)
    premise, conclusion = (strong, weak) if is_forward else (weak, strong)
    d.let(statement=d.say("if_then", premise=premise, conclusion=conclusion), strong=strong, weak=weak, witness=witness)
    is_true = is_forward != (d.difficulty == 2)
    ask, hint = d.by_difficulty(
        ("ask", "hint"), ("converse", "hint_converse"), ("contrapositive", "hint_contrapositive")
    )
    return yes_or_no(
        d, d.say("follows" if is_true else "fails"), is_yes=is_true, mistake="direction", ask=ask, hint=hint
    )


def _least_factor(number: int) -> int:
    return next((each for each in range(2, math.isqrt(number) + 1) if number % each == 0), number)


@skill("programming", (9, 10, 11), until=12, starts={"france": 10})
def counterexamples(d: Draw) -> Worked:
    odd = 2 * d.whole(0, 12) + 1
    a, b = d.by_difficulty((0, 2 * d.whole(1, 15)), (1, 2 * d.whole(0, 3) + 1), (2, 2 * d.whole(0, 6)))
    values = [a * n * n + b * n + odd for n in range(1, 9)]
    failures = [n for n, value in enumerate(values, start=1) if _least_factor(value) < value]
    need(len(failures) > 1 and 3 <= failures[0] <= 6)
    first = failures[0]
    value, factor = values[first - 1], _least_factor(values[first - 1])
    d.let(formula=poly_in("n", a, b, odd))
    step = d.say(
        "primes",
        values=listing(d, values[: first - 1]),
        first=first,
        working=chain(value, times(factor, value // factor)),
    )
    return exact(d, first, step, mistakes={"the_value": value, "not_least": failures[1], "still_prime": first - 1})
