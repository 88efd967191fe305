"""A pupil's own numbers for a worksheet, and the marking of their answers by computer algebra."""

import random
import string
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from agents.context import BUILT_IN
from agents.exercise.keys import is_typed_back
from agents.exercise.revisions import with_other_numbers
from agents.exercise.schema import Exercise, Sheet, SheetQuestion
from agents.grading.schema import CriterionResult, GradeResult, Remark
from agents.isolation.pool import IsolationError, IsolationPool
from agents.maths.checks import PRELOAD, check_answer, follows_through, name_misconception
from bot.classroom.worksheet_answers import Answers, read_answers

T = TypeVar("T")
AnswerOutcome = Literal["right", "followed", "wrong_form", "wrong", "blank", "unreadable", "unchecked"]
"""`followed` is a right method on a wrong answer to an earlier part. The last two wait for the teacher."""

_SCORES: dict[AnswerOutcome, float] = {"right": 1, "followed": 1, "wrong_form": 0.5, "wrong": 0, "blank": 0}
_SECONDS = 10


def has_own_numbers(sheet: Sheet) -> bool:
    """Only the generators can give a question other numbers. A teacher's or a model's is the same for everyone."""
    return any(question.generated for question in sheet.questions)


def pupil_exercise(exercise: Exercise, seed: int | str) -> Exercise:
    """The same skills, order and points, with numbers that depend on the seed alone."""
    sheet = with_other_numbers(exercise.sheet, random.Random(f"pupil/{seed}"))
    return exercise.model_copy(update={"rounds": [exercise.best.model_copy(update={"sheet": sheet})], "delivered": 0})


def sheet_criteria(sheet: Sheet) -> list[CriterionResult]:
    """An unscored criterion for each question, weighted by its points."""
    points = [question.points or 1 for question in sheet.questions]
    return [CriterionResult(key=str(n), name=str(n), weight=each / sum(points)) for n, each in enumerate(points, 1)]


async def mark_worksheet(pool: IsolationPool, sheet: Sheet, text: str) -> GradeResult:
    """Each criterion's `comment` is an `AnswerOutcome`. The misconceptions recognised are the `next_steps`."""
    marker = _Marker(pool, sheet, read_answers(text, len(sheet.questions)))
    criteria, misconceptions = [], []
    for number, criterion in enumerate(sheet_criteria(sheet), start=1):
        outcome, score = await marker.mark(number)
        criteria.append(criterion.model_copy(update={"score": score, "comment": outcome}))
        if outcome == "wrong" and (name := await marker.misconception(number)):
            misconceptions.append(Remark(criterion=criterion.key, text=name, kind=name))
    is_whole = all(each.score is not None for each in criteria)
    return GradeResult(
        status="graded" if is_whole else "needs_teacher",
        total=round(sum(each.weight * (each.score or 0) for each in criteria), 4) if is_whole else None,
        criteria=criteria,
        next_steps=misconceptions,
        words=len(text.split()),
        engine=BUILT_IN,
    )


@dataclass(frozen=True)
class _Marker:
    pool: IsolationPool
    sheet: Sheet
    answers: Answers

    async def mark(self, number: int) -> tuple[AnswerOutcome, float | None]:
        question, written = self.sheet.questions[number - 1], self.answers.by_number.get(number, "")
        if not written:
            # The answer may be among the lines that could not be placed.
            may_be_unplaced = any(character.isdigit() for line in self.answers.unplaced for character in line)
            return ("unreadable", None) if may_be_unplaced or not self.answers.by_number else ("blank", 0)
        if not question.answer or question.check.status == "failed":
            return "unchecked", None
        answer, asked = self._result(number), question.for_answer(self._result(number))
        verdict = await self._run(check_answer, answer, asked.answer, asked.kind, self.sheet.locale, question.text)
        if verdict is None:
            return "unreadable", None
        outcome: AnswerOutcome = verdict.outcome
        if outcome == "wrong" and await self._follows(number, question):
            outcome = "followed"
        # A pupil is not marked down against a key that nobody checked, nor on a guess at which line is the answer.
        elif outcome != "right" and (question.check.status != "passed" or answer != written):
            outcome = "unchecked"
        if outcome == "wrong_form" and await self._run(is_typed_back, answer, question.text, self.sheet.locale):
            return outcome, 0
        return outcome, _SCORES.get(outcome)

    async def misconception(self, number: int) -> str | None:
        answer = self._result(number)
        asked = self.sheet.questions[number - 1].for_answer(answer)
        known = [(each.answer, each.name) for each in asked.misconceptions]
        language = self.sheet.interface_language
        return await self._run(
            name_misconception, answer, asked.answer, asked.kind, self.sheet.locale, language, asked.text, known
        )

    def _result(self, number: int) -> str:
        """Working ends in its result."""
        return self.answers.by_number.get(number, "").rpartition("\n")[2]

    async def _follows(self, number: int, question: SheetQuestion) -> bool:
        if not (question.generated and question.generated.follows):
            return False
        parts = dict(
            zip(string.ascii_lowercase, self.sheet.numbers_of_parts(number)[: question.part - 1], strict=False)
        )
        earlier = {name: self._result(part) for name, part in parts.items() if self._result(part)}
        keys = {name: self.sheet.questions[part - 1].answer for name, part in parts.items()}
        arguments = (question.generated.follows, earlier, question.answer, question.kind, self.sheet.locale, keys)
        return bool(await self._run(follows_through, self._result(number), *arguments))

    async def _run(self, check: Callable[..., T], *arguments: object) -> T | None:
        try:
            return await self.pool.run(check, *arguments, timeout=_SECONDS, preload=PRELOAD, background=True)
        except IsolationError:
            return None
