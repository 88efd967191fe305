"""Verifying a question's key.

A key passes only on a problem read from the text that the pupil sees. A model's task can fail a key, and can vouch
for wording that is not plain, but a task alone passes nothing.
"""

import re

from agents.maths.budget import budget
from agents.maths.choices import judge_choice
from agents.maths.compare import same, without_label
from agents.maths.forms import form_fault, is_simplified, is_solved
from agents.maths.last_step import may_follow
from agents.maths.latex import tree_latex
from agents.maths.parser import parse
from agents.maths.parts import chosen_option, split_parts, split_task
from agents.maths.problems import REWRITING, Problem, from_task, from_text, shows_material, task_formulas
from agents.maths.ratios import is_ratio
from agents.maths.reading import read
from agents.maths.schema import KeyCheck, Kind, Locale, Operation, Task
from agents.maths.solver import solve, to_latex
from agents.maths.tokens import normalise
from agents.maths.tree import MathsError, Node
from agents.maths.units import key_quantity, unit_latex
from agents.maths.values import same_value, value_of
from agents.maths.verdicts import verdict
from agents.maths.wording import QuestionWording, is_numeral, read_wording

SECONDS = 4
MOST_TEXT = 4000

_FORM_OF: dict[Operation, Kind] = {"factorise": "factored", "expand": "expanded", "complete_square": "completed_square"}
_ALSO_ASKED_AS: dict[Operation, tuple[Operation, ...]] = {
    "evaluate": ("simplify", "image", "round"),
    "simplify": ("expand",),
    "expand": ("simplify",),
    "solve": ("preimage",),
    "preimage": ("solve",),
    "norm": ("distance",),
    "distance": ("norm",),
}


def verify(text: str, answer: str, kind: Kind, locale: Locale, task: Task) -> KeyCheck:
    try:
        with budget(SECONDS):
            text = text[:MOST_TEXT]
            if option := chosen_option(text, answer):
                return _verify_option(*option, locale)
            if parts := split_parts(text, answer):
                return _all([_verify(read_wording(t, locale), a, "equivalent", locale, Task()) for t, a in parts])
            wording = read_wording(text, locale)
            if tasks := split_task(task, answer):
                return _all([_verify(wording, a, "equivalent", locale, each) for each, a in tasks])
            return _verify(wording, answer, kind, locale, task)
    except MathsError as error:
        if error.code == "undefined":
            return _failed("The question's formula is undefined, as a division by zero is.")
        return _unchecked(f"Computer algebra could not work this question out ({verdict(error.code).reason}).")


def typeset_answer(answer: str, locale: Locale) -> str | None:
    if is_ratio(answer):
        return answer.replace(",", "{,}").replace(" ", "")
    try:
        quantity = key_quantity(answer)
    except MathsError:
        return None
    if quantity and quantity.parts > 1:
        return r"\,".join(unit_latex(piece) for piece in normalise(answer).split())
    if quantity:
        number = typeset_answer(quantity.number, locale)
        return number and rf"{number}\,{unit_latex(quantity.written_unit)}"
    if re.search(r"(?<![\\a-zA-Z])(?!sqrt|abs|sin|cos|tan|exp|log|and|inf)[a-zA-Z]{3}", answer):
        return None
    try:
        return tree_latex(parse(answer, locale), locale)
    except MathsError:
        return None


def _failed(reason: str, expected: str | None = None) -> KeyCheck:
    return KeyCheck(status="failed", reason=reason, expected=expected)


def _unchecked(reason: str) -> KeyCheck:
    return KeyCheck(status="unchecked", reason=reason)


def _all(checks: list[KeyCheck]) -> KeyCheck:
    for number, check in enumerate(checks, start=1):
        if check.status == "failed":
            return _failed(f"Part {number}: {check.reason}")
    if all(check.status == "passed" for check in checks):
        return KeyCheck(status="passed", reason="Computer algebra finds the same answer to each part.")
    return _unchecked("Code cannot work out every part of this question.")


def _verify_option(stem: str, option: str, locale: Locale) -> KeyCheck:
    wording = read_wording(stem, locale)
    if wording.plain and typeset_answer(option, locale):
        check = _verify(wording, option, "equivalent", locale, Task())
        return check.model_copy(update={"kind": None})
    return _unchecked("Code cannot choose among these options.")


def _verify(wording: QuestionWording, answer: str, kind: Kind, locale: Locale, task: Task) -> KeyCheck:
    problem = None if wording.modified else from_text(wording)
    if problem and problem.operation == "evaluate":
        nothing_to_do = is_numeral(problem.formulas[0]) and not (wording.forms or wording.step)
        # Among unknown words, "find" may want a limit or a domain, and a number may be a date.
        vague = not wording.direct and (kind == "choice" or not wording.typeset or problem.formulas[0].symbols)
        if nothing_to_do or vague:
            problem = None
    if problem and problem.operation == "compare" and not wording.typeset and len(answer.split()) > 3:
        problem = None  # "Compare 1914 and 1939"
    if problem and wording.plain:
        return _against(problem, wording, answer, kind, locale)
    by_text = _against(problem, wording, answer, kind, locale) if problem else None
    if by_text and by_text.status == "failed" and (wording.direct or task.operation == "none"):
        if task.operation == "word_problem" and _by_task(task, wording, answer, kind, locale) is None:
            return _unchecked("The calculation is right, but code cannot tell whether it fits the story.")
        advice = "" if wording.direct else " If the question asks for something else, give it a `word_problem` task."
        return by_text.model_copy(update={"reason": by_text.reason + advice})
    if task.operation == "none":
        return _own_form(answer, kind, locale) or _unchecked("Nothing in this question can be worked out by code.")
    if fault := _by_task(task, wording, answer, kind, locale):
        return fault
    if by_text and by_text.status == "passed" and wording.direct:
        return by_text
    return _unchecked("Code cannot tell whether the task is all that the words ask.")


def _by_task(task: Task, wording: QuestionWording, answer: str, kind: Kind, locale: Locale) -> KeyCheck | None:
    """Returns what is wrong with the task, or with the answer given the task."""
    is_story = task.operation == "word_problem" or not _has_something_to_copy(wording, task)
    try:
        formulas, given = task_formulas(task.formulas, locale), task_formulas(task.given, locale)
        problem = from_task(task, locale)
    except MathsError as error:
        if not wording.all_read or (is_story and task.operation != "word_problem"):
            return None
        return _failed(
            f"A formula of the task cannot be read ({verdict(error.code).reason}). Copy it from the question."
        )
    if task.operation != "word_problem" and wording.formulas and not _is_working(formulas, wording, answer, locale):
        is_story = False
    if not is_story:
        shown = _shown(wording)
        values = [node.args[-1] if node.is_equation else node for node in given if task.operation != "round"]
        missing = [node for node in formulas + values if not _parts(node) <= shown and node.op != "symbol"]
        # After "hence", a task starts from an earlier answer, and leads where the text does.
        problems = (problem, from_text(wording))
        if (
            missing
            and wording.all_read
            and not all(p and _against(p, wording, answer, kind, locale).status == "passed" for p in problems)
        ):
            latex = tree_latex(missing[0], locale)
            return _failed(f"The task uses ${latex}$, which the question does not show. Copy its formulas exactly.")
        asked = [name for name in wording.operations if name not in ("evaluate", "round")]
        if asked and not {task.operation, *_ALSO_ASKED_AS.get(task.operation, ())} & set(asked):
            return _failed(f"The wording asks for `{asked[0]}`, but the task's operation is `{task.operation}`.")
    if problem is None:
        if is_story:
            return None
        return _failed(f"The task lacks what `{task.operation}` needs, or has more. See the table of operations.")
    if wording.step and problem.step is None:
        problem = Problem(problem.operation, problem.formulas, problem.given, wording.step)
    check = _against(problem, wording, answer, kind, locale, is_story)
    if check.status == "failed" and is_story and "%" in answer:
        check = _against(problem, wording, re.sub(r"\\?%", "", answer), kind, locale, is_story)
    # For x > 0, the root of x² is x, and a task cannot say so.
    has_conditions = any(node.op == "relation" and set(node.text) & set("<>") for node in wording.formulas)
    depends_on_sign = any(node.op in ("root", "call") and node.symbols for f in formulas for node in f.walk())
    if check.status != "failed" or (has_conditions and depends_on_sign and task.operation == "simplify"):
        return None
    advice = " If the question asks for something else, mend the task." if check.expected else ""
    return check.model_copy(update={"reason": check.reason + advice})


def _is_working(formulas: list[Node], wording: QuestionWording, answer: str, locale: Locale) -> bool:
    """Tells whether a task starts from the question's numbers, and does more than state the answer."""
    used, shown = (
        {n for tree in trees for n in tree.walk() if n.op == "number"} for trees in (formulas, wording.formulas)
    )
    try:
        restates = task_formulas([answer], locale) == formulas
    except MathsError:
        restates = False
    return not restates and (not used or bool(used & shown) or wording.estimates or not wording.all_read)


def _has_something_to_copy(wording: QuestionWording, task: Task) -> bool:
    """Otherwise the task is the working of a word problem, whatever it calls itself."""
    problem = from_text(wording)
    first = problem.formulas[0] if problem and problem.operation == "evaluate" else None
    if first and not (first.symbols or is_numeral(first)) and not wording.estimates:
        return True
    asked = [name for name in wording.operations if name in (*REWRITING, "solve") and name not in ("evaluate", "round")]
    return any(shows_material(wording, operation) for operation in (task.operation, *asked))


def _parts(node: Node) -> set[Node]:
    if node.op in ("list", "and"):
        return {part for item in node.args for part in _parts(item)}
    return {(node.args[1] if node.op == "named" else node).flat}


def _shown(wording: QuestionWording) -> set[Node]:
    """Returns whole formulas, what a name stands for, and the 3 of f(3)."""
    table = [cell for row in wording.frequencies or () for cell in row]
    shown = {part for node in wording.formulas + table for part in _parts(node)}
    shown |= {side for node in shown if node.is_equation for side in node.args}
    return shown | {node.args[1] for node in shown if node.op == "product" and node.args[0].op == "symbol"}


def _own_form(answer: str, kind: Kind, locale: Locale) -> KeyCheck | None:
    """A key must at least be accepted as an answer to itself."""
    if is_ratio(answer):
        return None
    try:
        key = without_label(read(answer, kind, locale), None) if kind not in ("choice", "equation") else None
    except MathsError:
        return None
    fault = form_fault(key, key, kind, locale) if key else None
    return _failed(f"The answer is not of the kind `{kind}`: {verdict(fault).reason}.") if fault else None


def _against(
    problem: Problem, wording: QuestionWording, answer: str, kind: Kind, locale: Locale, is_story: bool = False
) -> KeyCheck:
    of_angle = any(n.text in ("sin", "cos", "tan") and n.symbols for f in problem.formulas for n in f.walk())
    in_degrees = any(node.text == "degrees" for formula in wording.formulas for node in formula.walk())
    if problem.operation == "solve" and of_angle and in_degrees:
        raise MathsError("too_hard")
    result = solve(problem)
    if isinstance(result, str):
        return _comparison(problem, result, answer, locale)
    latex = to_latex(result, locale)
    expected = parse(to_latex(result, "fr"), "fr")
    if problem.operation in REWRITING and not expected.symbols and not problem.formulas[0].has("constant"):
        value_of(problem.formulas[0])  # the root of a negative number is undefined at school
    misfit = None
    try:
        key = read(answer, kind, locale, like=expected)
        agrees = same(key, expected)
    except MathsError as error:
        if error.code == "too_hard":
            raise
        agrees, misfit = False, error.code
    if not agrees and may_follow(answer, kind, locale, expected, problem, wording, is_story):
        return _unchecked("The answer fits the calculation, but code cannot tell whether it is what the words ask.")
    if misfit:
        cause = verdict(misfit).reason
        return _failed(f"The answer cannot be used as a key ({cause}). Give the result alone: ${latex}$.", latex)
    if not agrees:
        return _failed(f"The answer is wrong: computer algebra finds ${latex}$.", latex)
    key = without_label(key, expected) if expected.is_expression else key
    asked = [*wording.forms, *filter(None, [_FORM_OF.get(problem.operation)])] if expected.is_expression else []
    if "expanded" in asked and "simplify" in wording.operations:
        asked = ["reduced"]
    if problem.operation == "solve" and not is_solved(key):
        return _failed(f"The answer is not solved for the unknown: ${latex}$.", latex)
    for form in (*asked, kind):
        if fault := form_fault(key, expected if form == "lowest_terms" else key, form, locale):
            return _failed(f"The answer has the right value, but is {verdict(fault).reason}.", latex)
    if problem.operation in ("evaluate", "simplify") and not asked and _is_unfinished(key, problem):
        return _failed(f"The answer has the right value, but is not worked out: ${latex}$.", latex)
    stricter = asked[0] if asked and kind == "equivalent" else None
    return KeyCheck(status="passed", reason="Computer algebra finds the same answer.", expected=latex, kind=stricter)


def _is_unfinished(key: Node, problem: Problem) -> bool:
    if problem.operation == "simplify" and not is_simplified(key):
        return True
    return key.flat == problem.formulas[0].flat and form_fault(key, key, "reduced", "en") is not None


def _comparison(problem: Problem, sign: str, answer: str, locale: Locale) -> KeyCheck:
    code = judge_choice(answer, sign)
    if code == "not_a_choice":
        try:
            stated = parse(answer, locale)
        except MathsError:
            stated = Node("list")
        sides = stated.args if stated.op == "relation" and len(stated.args) == 2 and not stated.symbols else None
        for order, wanted in ((1, sign), (-1, sign.translate(str.maketrans("<>", "><")))):
            if sides and all(map(same_value, sides[::order], problem.formulas)) and stated.text == wanted:
                code = "right"
    if code == "right":
        return KeyCheck(status="passed", reason="Computer algebra finds the same order.", expected=sign)
    return _failed(f"The answer must be `{sign}`, the sign between the first number and the second.", sign)
