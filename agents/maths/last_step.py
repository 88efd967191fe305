"""The last step that words ask for and a task cannot state: keep one root, round, say yes or no.

A key that such a step explains is unchecked. It never passes.
"""

import re
from fractions import Fraction

from agents.maths.choices import judge_choice
from agents.maths.compare import listed, same, without_label
from agents.maths.problems import Problem
from agents.maths.reading import read
from agents.maths.schema import Kind, Locale
from agents.maths.statements import holds
from agents.maths.tree import MathsError, Node, symbol
from agents.maths.values import inexact, value_of
from agents.maths.wording import QuestionWording


def may_follow(
    answer: str, kind: Kind, locale: Locale, result: Node, problem: Problem, wording: QuestionWording, is_story: bool
) -> bool:
    if wording.plain and wording.all_read and not _has_domain(wording) and not is_story:
        return False
    if kind == "choice" and not wording.direct and judge_choice(answer, "yes") in ("right", "different"):
        return True
    try:
        key = read(answer, kind, locale, like=result)
        if problem.operation == "complete_square" and key.op == "brackets":
            return True  # the vertex
        given = listed(without_label(key, None))
        if not given or any(value.symbols for value in given):
            return False
        selects = problem.operation == "solve" and (is_story or wording.selects or _has_domain(wording))
        results = list(result.args) if result.text == "()" and is_story and len(problem.formulas) > 1 else None
        results = results or listed(result)
        if results is None:
            inside = (holds(Node("member", (symbol("x"), result)), {"x": value_of(value)}) for value in given)
            return selects and all(inside)
        rounds = problem.step is None and (is_story or wording.approximates or wording.estimates)
        return (selects or len(given) == len(results)) and all(
            any(same(value, each) or (rounds and _is_rounded(value, each, wording)) for each in results)
            for value in given
        )
    except MathsError:
        return False


def _has_domain(wording: QuestionWording) -> bool:
    """An interval or a condition stands beside an equation."""
    conditions = [f for f in wording.formulas if f.has("brackets", "relation") and not f.is_equation and f.op != "and"]
    return bool(conditions) and any(formula.is_equation for formula in wording.formulas)


def _is_rounded(value: Node, exact: Node, wording: QuestionWording) -> bool:
    written = value.unsigned
    digits = written.args[0].text if written.op == "percent" else written.text
    if not re.fullmatch(r"[\d.]+", digits) or not exact.is_expression:
        return False
    whole, _, decimals = digits.partition(".")
    is_asked = wording.approximates or wording.estimates
    zeros = len(whole) - len(whole.rstrip("0")) if is_asked else 0
    step = Fraction(1, 10 ** len(decimals)) if decimals else Fraction(10**zeros)
    step /= 100 if written.op == "percent" else 1
    error = abs(inexact(value_of(value)) - inexact(value_of(exact)))
    if wording.counts and written.op == "number" and not decimals and error < 1:
        return True  # coaches are rounded up, and full boxes down
    return (is_asked or len(decimals) > 1) and bool(error <= inexact(step / 2))
