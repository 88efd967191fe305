"""Turning words into algebra, and reshaping it."""

import math
from fractions import Fraction

from agents.exercise.generators.answering import WrongNumbers, decimal, exact, poly_in, product, someone, sums
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import bracket, chain, dec, frac, par, poly, power, sqrt, term, times, total


@skill("algebra", (7, 8, 9), leads_to="forming_equations")
def number_machines(d: Draw) -> Worked:
    added, factor, taken, start = d.whole(2, 9), d.whole(2, 9), d.whole(2, 15), d.whole(2, 12)
    result = (start + added) * factor - taken
    need(result > 0 and added * factor != taken and added != taken)
    d.let(added=added, factor=factor, taken=taken, start=start, result=result)
    d.let(machine=d.say("machine"))
    if d.difficulty == 1:
        step = chain(f"{times(f'({start} + {added})', factor)} - {taken}", total(result + taken, -taken), result)
        mistakes = {"no_brackets": abs(start + added * factor - taken), "slips.stopped": result + taken}
        return exact(d, result, step, mistakes=mistakes)
    if d.difficulty == 2:
        step = chain(rf"({result} + {taken}) \div {factor} - {added}", total(start + added, -added), start)
        wrong: WrongNumbers = {
            "forwards": (result + added) * factor - taken,
            "same_order": Fraction(result - added, factor) + taken,
        }
        return decimal(d, start, step, ask="backwards", hint="hint_backwards", mistakes=wrong)
    answer = poly(factor, added * factor - taken)
    slips = {"no_brackets": poly(1, added * factor - taken), "first_term": poly(factor, added - taken)}
    return exact(d, answer, chain(f"{factor}{bracket(1, added)} - {taken}", answer), ask="general", mistakes=slips)


@skill("algebra", (7, 8, 9), starts={"france": 8}, leads_to="forming_equations")
def writing_expressions(d: Draw) -> Worked:
    a, b = d.whole(2, 9), d.whole(2, 12)
    need(a != b)
    if d.difficulty == 1:
        d.let(each=d.money(a), fee=d.money(b))
        answer = poly_in("n", a, b)
        mistakes = {"swapped": poly_in("n", b, a), "fee_each": poly_in("n", a + b, 0)}
        return exact(d, answer, chain(f"{times(a, 'n')} + {b}", answer), kind="equivalent", mistakes=mistakes)
    d.let(a=a, b=b)
    if d.difficulty == 2:
        answer = poly(4, 2 * a)
        mistakes = {"two_sides": poly(2, a), "area": poly(1, a, 0)}
        return exact(
            d,
            answer,
            chain(f"2x + 2{bracket(1, a)}", answer),
            ask="perimeter",
            hint="hint_perimeter",
            mistakes=mistakes,
        )
    names = someone(d)
    d.let(first=names[0], second=names[1], third=names[2])
    answer = poly(2 + a, b + a * b)
    mistakes = {"number_machines.first_term": poly(2 + a, 2 * b), "wrong_person": poly(2 + a, b)}
    step = chain(f"x + {bracket(1, b)} + {a}{bracket(1, b)}", answer)
    return exact(d, answer, step, ask="cards", hint="hint_cards", mistakes=mistakes)


@skill("algebra", (9, 9, 10), until=11, starts={"france": 10})
def monomials(d: Draw) -> Worked:
    a, b, m, n = d.whole(2, 9), d.whole(2, 6), d.whole(2, 6), d.whole(2, 4)
    need(m * n != m + n and a * b != a + b)

    def of(coefficient: int, x: int, y: int = 0) -> str:
        return term(coefficient, power("x", x) + (power("y", y) if y else ""))

    if d.difficulty == 1:
        formula, answer = times(of(a, m), of(b, n)), of(a * b, m + n)
        step = rf"{times(a, b)} \times x^{{{m} + {n}}}"
        mistakes = {"multiplied_indices": of(a * b, m * n), "numbers_as_indices": of(a + b, m + n)}
    elif d.difficulty == 2:
        formula, answer = frac(of(a * b, m * n, n + 1), of(b, n, 1)), of(a, m * n - n, n)
        step = rf"{frac(a * b, b)} \times x^{{{m * n} - {n}}} \times y^{{{n + 1} - 1}}"
        mistakes = {"divided_indices": of(a, m, n + 1), "numbers_as_indices": of(a * b - b, m * n - n, n)}
    else:
        need(b**n < 130)
        formula, answer = power(f"({of(b, m, 1)})", n), of(b**n, m * n, n)
        step = rf"{b}^{{{n}}} \times x^{{{times(m, n)}}} \times y^{{{n}}}"
        mistakes = {"number_left": of(b, m * n, n), "added_indices": of(b**n, m + n, n)}
    d.let(formula=formula)
    return exact(d, answer, chain(step, answer), ask="asks.simplify", hint=f"hint_{d.difficulty}", mistakes=mistakes)


@skill("algebra", (9, 10, 11), until=12, starts={"france": 11})
def rearranging(d: Draw) -> Worked:
    a, b, c = d.whole(2, 9), d.signed(9), d.whole(2, 12)
    if d.difficulty == 1:
        formula, subject, steps = f"y = {poly(a, b)}", "x", [f"{total('y', -b)} = {a}x"]
        answer = frac(total("y", -b), a)
        mistakes = {"slips.moved_sign": frac(total("y", b), a), "part_divided": total(frac("y", a), -b)}
    elif d.difficulty == 2:
        # Each row has a formula, its new subject, a step, the answer, and the answer without its root.
        formula, subject, step, answer, wrong = d.pick(
            (r"A = \pi r^2", "r", rf"r^2 = {frac('A', 'π')}", sqrt(frac("A", "π")), frac("A", "π")),
            (r"V = \pi r^2 h", "r", rf"r^2 = {frac('V', 'π h')}", sqrt(frac("V", "π h")), frac("V", "π h")),
            (rf"E = {frac('m v^2', 2)}", "v", f"v^2 = {frac('2E', 'm')}", sqrt(frac("2E", "m")), frac("2E", "m")),
            ("P = R I^2", "I", f"I^2 = {frac('P', 'R')}", sqrt(frac("P", "R")), frac("P", "R")),
            (f"y = {a}x^2 + {c}", "x", f"x^2 = {frac(f'y - {c}', a)}", sqrt(frac(f"y - {c}", a)), frac(f"y - {c}", a)),
            (f"s = {frac('t^2', a)} + {c}", "t", f"t^2 = {a}(s - {c})", sqrt(f"{a}(s - {c})"), f"{a}(s - {c})"),
        )
        steps, answer, wrong = [step.replace("π", r"\pi")], answer.replace("π", r"\pi"), wrong.replace("π", r"\pi")
        mistakes = {"forgot_root": wrong, "halved": frac(wrong, 2)}
    else:
        need(b != -a * c)
        formula, subject = f"y = {frac(poly(a, b), poly(1, -c))}", "x"
        top = poly_in("y", c, b)
        steps = [f"xy - {c}y = {poly(a, b)}", f"x(y - {a}) = {top}"]
        answer = frac(top, f"y - {a}")
        mistakes = {"slips.moved_sign": frac(top, f"y + {a}"), "number_machines.first_term": frac(c + b, f"y - {a}")}
    d.let(formula=formula, subject=subject)
    working = [f"${each}$" for each in (*steps, f"{subject} = {answer}")]
    ask, hint = d.by_difficulty("ask", "positive", "ask"), d.by_difficulty("hint", "hint", "hint_twice")
    return exact(d, answer, *working, ask=ask, hint=hint, kind="equivalent", mistakes=mistakes)


@skill("algebra", 11, until=12, starts={"france": 12, "china": 9})
def triple_brackets(d: Draw) -> Worked:
    lead, p, q, r = d.by_difficulty(1, 1, d.whole(2, 3)), d.easy(5), d.easy(5), d.easy(5)
    if d.difficulty == 2:
        q = r = p
    first = (1, q + r, q * r)
    terms = (lead, lead * first[1] + p, lead * first[2] + p * first[1], p * first[2])
    need(all(terms) and all(first))
    formula = f"{bracket(1, p)}^3" if d.difficulty == 2 else bracket(lead, p) + bracket(1, q) + bracket(1, r)
    d.let(formula=formula)
    step = chain(formula, bracket(lead, p) + bracket(*first), poly(*terms))
    mistakes = {"ends_only": poly(lead, 0, 0, terms[-1]), "middle_lost": poly(lead, p, lead * first[2], terms[-1])}
    return exact(d, poly(*terms), step, mistakes=mistakes)


@skill("algebra", (10, 11, 11), until=12, starts={"france": 11})
def identities(d: Draw) -> Worked:
    a, b, c, k = d.whole(2, 6), d.signed(7), d.signed(7), d.signed(8, 2)
    if d.difficulty == 1:
        left, right = f"{a}{bracket(1, b)} + {abs(c) + 1}(x + k)", poly(a + abs(c) + 1, a * b + (abs(c) + 1) * k)
        step = f"{total(a * b, f'{abs(c) + 1}k')} = {a * b + (abs(c) + 1) * k}"
        mistakes = {"number_machines.first_term": (abs(c) + 1) * k, "wrong_sign": -k}
    elif d.difficulty == 2:
        left, right = f"{bracket(a, b)}(x + k)", poly(a, a * k + b, b * k)
        step = f"{term(b, 'k')} = {b * k}"
        mistakes = {"wrong_sign": -k, "slips.stopped": b * k}
    else:
        left, right = f"{a}{bracket(1, b)}^2 + k", poly(a, 2 * a * b, a * b * b + k)
        step = f"{a * b * b} + k = {a * b * b + k}"
        mistakes = {"outside_factor": (a - 1) * b * b + k, "slips.moved_sign": 2 * a * b * b + k}
    d.let(left=left, right=right)
    return exact(d, k, f"${step}$", f"$k = {k}$", mistakes=mistakes)


@skill("algebra", 12, starts={"france": 13})
def factor_theorem(d: Draw) -> Worked:
    root, b, c = d.signed(3), d.signed(6), d.signed(9)

    def value(x: int, *coefficients: int) -> int:
        return sum(each * x**degree for degree, each in enumerate(reversed(coefficients)))

    if d.difficulty == 1:
        cubic = (1, b, c, d.signed(9))
        d.let(cubic=poly(*cubic), factor=poly(1, -root), root=root)
        answer = value(root, *cubic)
        step = chain(f"p({root})", total(root**3, b * root**2, c * root, cubic[-1]), answer)
        return exact(d, answer, step, mistakes={"root_sign": value(-root, *cubic), "constant": cubic[-1]})
    if d.difficulty == 2:
        constant = -value(root, 1, b, c, 0)
        need(constant)
        d.let(cubic=total("x^{3}", term(b, "x^{2}"), "kx", constant), factor=poly(1, -root), root=root)
        step = f"$p({root}) = {total(root**3, b * root**2, term(root, 'k'), constant)} = 0$"
        mistakes: WrongNumbers = {"root_sign": Fraction(value(-root, 1, b, 0, constant), root), "wrong_sign": -c}
        return exact(d, c, step, f"$k = {c}$", ask="unknown", mistakes=mistakes)
    p, q = d.signed(5), d.signed(5)
    need(len({abs(root), abs(p), abs(q)}) == 3)
    cubic_terms = poly(1, -root - p - q, root * p + root * q + p * q, -root * p * q)
    d.let(cubic=cubic_terms, factor=poly(1, -root), root=root)
    answer_text = bracket(1, -root) + bracket(1, -p) + bracket(1, -q)
    working = chain("p(x)", bracket(1, -root) + bracket(1, -p - q, p * q), answer_text)
    wrong = {"root_sign": bracket(1, -root) + bracket(1, p) + bracket(1, q)}
    return exact(d, answer_text, working, ask="fully", hint="hint_fully", kind="factored", mistakes=wrong)


@skill("algebra", 12, starts={"france": 13})
def binomial_expansion(d: Draw) -> Worked:
    n, k = d.whole(4, 7), d.whole(2, 3)
    a, b = d.by_difficulty((1, d.whole(2, 3)), (d.whole(2, 3), 1), (d.whole(2, 3), -d.whole(2, 3)))
    need(a != -b)
    choices = math.comb(n, k)
    d.let(formula=f"({total(a, term(b))})^{{{n}}}", power=power("x", k), n=n, k=k)
    answer = choices * a ** (n - k) * b**k
    factors = [rf"\binom{{{n}}}{{{k}}}", *(power(par(base), e) for base, e in ((a, n - k), (b, k)) if base != 1)]
    mistakes = {"no_binomial": answer // choices, "binomial_only": choices, "not_raised": choices * a ** (n - k) * b}
    return exact(d, answer, chain(times(*factors), answer), mistakes=mistakes)


@skill("equations", (8, 9, 10), until=11)
def forming_equations(d: Draw) -> Worked:
    x, a, b = d.whole(4, 16), d.whole(2, 6), d.whole(3, 15)
    if d.difficulty == 1:
        need(x < 10)
        d.let(each=d.money(a), fee=d.money(b), paid=d.money(a * x + b))
        steps = [f"{poly(a, b)} = {a * x + b}", f"{a}x = {a * x}"]
        mistakes = {
            "slips.fixed_part": x + Fraction(b, a),
            "slips.moved_sign": x + Fraction(2 * b, a),
            "slips.stopped": Fraction(a * x),
        }
        ask, unit = "ask", ""
    elif d.difficulty == 2:
        d.let(more=b, perimeter=4 * x + 2 * b)
        steps = [f"2x + 2{bracket(1, b)} = {4 * x + 2 * b}", f"4x = {4 * x}"]
        mistakes = {"writing_expressions.two_sides": 2 * x + Fraction(b, 2), "slips.other": Fraction(x + b)}
        ask, unit = "rectangle", "cm"
    else:
        factor, child = d.whole(2, 3), d.whole(4, 14)
        parent = factor * (child + x) - x
        need(22 <= parent - child <= 40)
        d.let(parent=parent, child=child, factor=factor)
        steps = [f"{parent} + x = {factor}({child} + x)", f"{parent - factor * child} = {term(factor - 1)}"]
        mistakes = {"both_age": Fraction(abs(parent - factor * child), factor), "slips.other": Fraction(child + x)}
        ask, unit = "ages", ""
    return decimal(d, x, *(f"${step}$" for step in (*steps, f"x = {x}")), ask=ask, unit=unit, mistakes=mistakes)


@skill("equations", (9, 10, 10), until=11, starts={"france": 11, "china": 8})
def forming_systems(d: Draw) -> Worked:
    if d.difficulty == 1:
        x, y = d.whole(8, 30), d.whole(5, 25)
        need(x != y)
        d.let(count=x + y, wheels=4 * x + 2 * y)
        steps = f"$x + y = {x + y}$", f"$4x + 2y = {4 * x + 2 * y}$", d.say("eliminate", first=2, step=f"2x = {2 * x}")
        return exact(d, x, *steps, f"$x = {x}$", mistakes={"slips.other": y, "slips.stopped": 2 * x})
    adult = Fraction(d.whole(16, 28), d.by_difficulty(1, 1, 2))
    child = adult - d.whole(2, 5)
    a, b, c = d.whole(2, 4), d.whole(2, 5), d.whole(1, 5)
    e = b * d.whole(2, 3) if d.difficulty == 2 else d.whole(2, 7)
    need(a * e != b * c and c > 1)
    first, second = a * adult + b * child, c * adult + e * child
    d.let(a=a, b=b, c=c, e=e, first=d.money(first), second=d.money(second))
    m, n = math.lcm(b, e) // b, math.lcm(b, e) // e
    reduced = f"{term(abs(m * a - n * c))} = {dec(abs(m * a - n * c) * adult)}"
    working = [f"${a}x + {b}y = {dec(first)}$", f"${c}x + {e}y = {dec(second)}$", d.say("eliminate", step=reduced)]
    mistakes = {"slips.other": child, "same_price": first / (a + b)}
    return decimal(
        d, adult, *working, sums("x", adult), ask="tickets", hint="hint_tickets", unit=d.currency, mistakes=mistakes
    )


@skill("equations", (9, 10, 10), until=11, starts={"france": 11, "china": 8, "japan": 11})
def forming_inequalities(d: Draw) -> Worked:
    each, fee = Fraction(d.whole(5, 16), d.by_difficulty(1, 2, 2)), d.whole(8, 30)
    if d.difficulty == 3:
        saving = Fraction(d.whole(3, 7), 2)
        limit = fee / saving
        need(limit.denominator > 1)
        d.let(full=d.money(each + saving), fee=d.money(fee), each=d.money(each))
        steps = f"${fee} + {dec(each)}n < {dec(each + saving)}n$", f"$n > {frac(fee, dec(saving))}$"
        answer = math.ceil(limit)
        mistakes = {"slips.rounded_wrong_way": answer - 1, "saving": math.ceil(fee / each)}
        return exact(d, answer, *steps, d.say("least", answer=answer), ask="card", mistakes=mistakes)
    budget = 10 * d.whole(6, 15)
    limit = (budget - fee) / each
    need(limit.denominator > 1)
    d.let(each=d.money(each), fee=d.money(fee), budget=d.money(budget))
    answer = math.floor(limit)
    steps = rf"${fee} + {dec(each)}n \leq {budget}$", rf"$n \leq {frac(budget - fee, dec(each))}$"
    check = sums(f"{fee} + {product(each, answer)}", fee + each * answer)
    mistakes = {"slips.rounded_wrong_way": answer + 1, "slips.fixed_part": math.floor(budget / each)}
    return exact(d, answer, *steps, d.say("greatest", answer=answer), check, mistakes=mistakes)
