"""Checks the key of one question that a model wrote. It calls SymPy, so run it in the pool."""

import re

from agents.exercise.notation.markdown import formula_faults
from agents.exercise.schema import Question
from agents.maths.checks import answer_latex, check_answer, verify_key
from agents.maths.schema import KeyCheck, Locale, Task

_ONE_FORMULA = re.compile(r"\$\$?([^$]+)\$\$?\.?|\\\((.+)\\\)\.?", re.DOTALL)


def check_key(question: Question, title: str, introduction: str, locale: Locale) -> Question:
    """The question with its check, and with an answer and a kind that `check_answer` accepts."""
    wrapped = _ONE_FORMULA.fullmatch(question.answer)
    answer = (wrapped[1] or wrapped[2]).strip() if wrapped else question.answer
    question = question.model_copy(update={"answer": answer})
    check = _verify(question, title, introduction, locale)
    kind = check.kind or question.kind
    if check.status == "unchecked" and answer_latex(answer, locale) is None and "\\" not in answer:
        kind = "choice"
    elif not check_answer(answer, answer, kind, locale).correct:
        kind = "equivalent" if check_answer(answer, answer, "equivalent", locale).correct else "choice"
    # In English, the comma of (2,5) separates, and is set with a space after it.
    spaced = re.sub(r"(?<=\d),(?=\d(?!\d\d))", ", ", answer) if locale == "en" and kind != "choice" else answer
    shown = _shown(spaced, locale, is_formula=bool(wrapped), is_word=kind == "choice")
    return question.model_copy(update={"check": check, "kind": kind, "shown_answer": shown})


def _verify(question: Question, title: str, introduction: str, locale: Locale) -> KeyCheck:
    """A question may lean on what stands above it: "Let f(x) = 2x", or "Factorise each expression"."""

    def verify(text: str, task: Task) -> KeyCheck:
        return verify_key(text, question.answer, question.kind, locale, task)

    alone = verify(question.text, question.task)
    above = introduction or (title if _ONE_FORMULA.fullmatch(question.text) else "")
    if not above or (alone.status == "passed" and not _ONE_FORMULA.fullmatch(question.text)):
        return alone
    together = verify(f"{above}\n\n{question.text}", question.task)
    return alone if together.status == "unchecked" and alone.expected else together


def _shown(answer: str, locale: Locale, *, is_formula: bool, is_word: bool) -> str:
    if is_formula or ("$" not in answer and "\\" in answer and not formula_faults(f"${answer}$")):
        return f"${answer}$"
    latex = None if is_word else answer_latex(answer, locale)
    return f"${latex}$" if latex and not formula_faults(f"${latex}$") else answer
