"""The key of a question that a teacher typed, found or checked by algebra."""

import re

from sympy import factorint

from agents.maths.budget import budget
from agents.maths.judge import judge
from agents.maths.keys import MOST_TEXT, SECONDS, typeset_answer, verify
from agents.maths.latex import tree_latex
from agents.maths.parser import parse
from agents.maths.problems import Problem, from_text
from agents.maths.schema import FoundKey, KeyCheck, Kind, Locale, Operation, Task
from agents.maths.solver import solve, to_latex
from agents.maths.tree import MathsError, Node, number
from agents.maths.values import value_of
from agents.maths.wording import QuestionWording, read_wording, with_typeset_formulas

_SUBJECT = re.compile(
    r"make \$?([a-z])\$? the subject(?: of(?: the formula)?)?|(?:isoler|exprimer) \$?([a-z])\$? dans", re.IGNORECASE
)
_KINDS: dict[Operation, Kind] = {
    "factorise": "factored",
    "expand": "reduced",
    "complete_square": "completed_square",
    "compare": "choice",
    "line": "equation",
    "vector": "tuple",
    "midpoint": "tuple",
}


def find(text: str, locale: Locale, answer: str | None) -> FoundKey:
    answer = (answer or "").strip().strip("$") or None
    kind: Kind = "equivalent"
    asked = shown = text
    try:
        if len(text) > MOST_TEXT:
            raise MathsError("too_long")
        with budget(SECONDS):
            shown = with_typeset_formulas(text, locale)
            asked = _SUBJECT.sub(lambda found: f"Solve for ${found[1] or found[2]}$", shown)
            wording = read_wording(asked, locale)
            if wording.plain and not (wording.operations or wording.forms) and wording.formulas:
                # A formula alone is to be solved or worked out.
                asked = ("Solve " if all(each.has("relation") for each in wording.formulas) else "Simplify ") + shown
                wording = read_wording(asked, locale)
            problem = None if wording.modified else from_text(wording)
            found = None
            if problem:
                found, kind = _worked_out(problem, wording, locale)
    except MathsError:
        found = None
    if answer is None:
        check = verify(asked, found, kind, locale, Task()) if found else None
        if check and check.status == "passed":
            return FoundKey(text=shown, answer=found, kind=kind, check=check)
        reason = "Computer algebra cannot find the answer to this question."
        return FoundKey(text=shown, answer=None, kind="equivalent", check=KeyCheck(status="unchecked", reason=reason))
    # Pupils must be able to give the teacher's own answer, whatever its form.
    if typeset_answer(answer, locale) is None and not (found and judge(answer, found, kind, locale, "").correct):
        kind = "choice"
    elif not judge(answer, answer, kind, locale, "").correct:
        kind = "equivalent"
    check = verify(asked, answer, kind, locale, Task())
    return FoundKey(text=shown, answer=answer, kind=kind, check=check)


def _worked_out(problem: Problem, wording: QuestionWording, locale: Locale) -> tuple[str, Kind]:
    result = solve(problem)
    if isinstance(result, str):
        return result, "choice"
    latex = to_latex(result, locale)
    tree = parse(to_latex(result, "fr"), "fr")
    if problem.operation == "solve":
        is_inequality = any(not formula.is_equation for formula in problem.formulas)
        shapes: dict[str, Kind] = {"set": "set", "brackets": "tuple"}
        return latex, "interval" if is_inequality else shapes.get(tree.op, "equivalent")
    kind = next(iter(wording.forms), _KINDS.get(problem.operation, "reduced"))
    if getattr(result, "is_Rational", False):
        if kind == "factored" and result.is_Integer and 1 < result < 10**12:
            return _prime_product(int(result)), kind
        if kind == "scientific" and result:
            return _scientific(tree, locale), kind
        has_decimals = any(
            "." in node.text or node.op == "percent" for each in problem.formulas for node in each.walk()
        )
        if problem.step or kind == "decimal" or (kind == "reduced" and has_decimals and _decimal(tree)):
            return tree_latex(_decimal(tree) or tree, locale), "decimal" if problem.step else kind
    if kind == "reduced" and problem.operation not in ("expand", "simplify") and (tree.symbols or tree.has("call")):
        kind = "equivalent"
    if kind in ("reduced", "rational_denominator") and not judge(latex, latex, kind, locale, "").correct:
        kind = "equivalent"
    return latex, kind


def _decimal(tree: Node) -> Node | None:
    """Returns None if the decimals do not end."""
    value = value_of(tree)
    places = next((places for places in range(40) if (value * 10**places).denominator == 1), None)
    if places is None:
        return None
    digits = str(abs(int(value * 10**places))).zfill(places + 1)
    written = number(f"{digits[:-places]}.{digits[-places:]}" if places else digits)
    return Node("negative", (written,)) if value < 0 else written


def _scientific(tree: Node, locale: Locale) -> str:
    written = _decimal(tree)
    if written is None:
        raise MathsError("too_hard")
    whole, _, decimals = written.unsigned.text.partition(".")
    digits = (whole + decimals).lstrip("0")
    exponent = len(digits) - len(decimals) - 1
    mantissa = number(re.sub(r"\.?0*$", "", f"{digits[0]}.{digits[1:]}"))
    return rf"{'-' if written.op == 'negative' else ''}{tree_latex(mantissa, locale)} \times 10^{{{exponent}}}"


def _prime_product(whole: int) -> str:
    return r" \times ".join(f"{prime}^{{{n}}}" if n > 1 else str(prime) for prime, n in factorint(whole).items())
