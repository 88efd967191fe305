"""Marks a pupil's answers to a worksheet by computer algebra."""

import re

from agents.context import BUILT_IN
from agents.exercise.schema import Question, Sheet
from agents.grading.schema import CriterionResult, GradeResult
from agents.isolation.pool import IsolationError, IsolationPool
from agents.maths.checks import PRELOAD, check_answer

# "2.5" is an answer, while "2. 5" and "2) 5" are answers to the second question.
_NUMBERED = re.compile(
    r"\s*(?:(?:q|question|ex|第|問)\s*(\d{1,2})\s*(?:题|問)?[\s.):：、]+|[(（]?(\d{1,2})\s*(?:[)）:：、]|[.．](?!\d)))\s*(.*)",
    re.IGNORECASE,
)
_SECONDS = 5


def split_answers(text: str, count: int) -> dict[int, str] | None:
    """Answers by question number. Unnumbered lines count only when there is exactly one for each question."""
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    answers: dict[int, list[str]] = {}
    under: list[str] = []
    for row in rows:
        found = _NUMBERED.fullmatch(row)
        if found and 1 <= (number := int(found[1] or found[2])) <= count:
            under = answers[number] = [found[3]]
        else:
            under.append(row)
    if answers:
        return {number: "\n".join(filter(None, written)) for number, written in answers.items()}
    return dict(enumerate(rows, start=1)) if len(rows) == count else None


async def mark_worksheet(pool: IsolationPool, sheet: Sheet, text: str) -> GradeResult:
    """A question scores 1 or 0, or is left to the teacher. Its `comment` names the outcome."""
    count = len(sheet.questions)
    answers = split_answers(text, count)
    criteria = []
    for number, question in enumerate(sheet.questions, start=1):
        outcome = await _outcome(pool, sheet, question, answers.get(number, "")) if answers else "unreadable"
        score = {"right": 1.0, "wrong_form": 0.5, "wrong": 0.0, "blank": 0.0}.get(outcome)
        key = str(number)
        criteria.append(CriterionResult(key=key, name=key, weight=1 / count, score=score, comment=outcome))
    whole = all(each.score is not None for each in criteria)
    return GradeResult(
        status="graded" if whole else "needs_teacher",
        total=round(sum(each.score or 0 for each in criteria) / count, 4) if whole else None,
        criteria=criteria,
        words=len(text.split()),
        engine=BUILT_IN,
    )


async def _outcome(pool: IsolationPool, sheet: Sheet, question: Question, written: str) -> str:
    if not written:
        return "blank"
    answer = written.splitlines()[-1]  # working ends in its result
    try:
        verdict = await pool.run(
            check_answer,
            *(answer, question.answer, question.kind, sheet.locale),
            timeout=_SECONDS,
            preload=PRELOAD,
            background=True,
        )
    except IsolationError:
        return "unreadable"
    # A pupil is not marked down against a key that nobody checked, nor on a guess at which line is the answer.
    if verdict.outcome != "right" and (question.check.status != "passed" or answer != written):
        return "unchecked"
    return verdict.outcome
