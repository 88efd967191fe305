"""Judges an answer in practice, away from the event loop."""

from agents.exercise.schema import SheetQuestion
from agents.isolation.pool import IsolationError, IsolationPool
from agents.language import Language
from agents.maths.checks import PRELOAD_ANSWERS, check_answer, name_misconception
from agents.maths.schema import Locale, Verdict
from agents.maths.verdicts import verdict

_SECONDS = 10


async def judge_answer(pool: IsolationPool, typed: str, asked: SheetQuestion, locale: Locale) -> Verdict:
    if typed == asked.answer:
        return verdict("right")
    arguments = (typed, asked.answer, asked.kind, locale, asked.text)
    try:
        return await pool.run(check_answer, *arguments, timeout=_SECONDS, preload=PRELOAD_ANSWERS)
    except IsolationError:
        return verdict("too_hard")


async def misconception_behind(
    pool: IsolationPool, typed: str, asked: SheetQuestion, locale: Locale, language: Language
) -> str | None:
    known = [(each.answer, each.name) for each in asked.misconceptions]
    arguments = (typed, asked.answer, asked.kind, locale, language, asked.text, known)
    try:
        return await pool.run(name_misconception, *arguments, timeout=_SECONDS, preload=PRELOAD_ANSWERS)
    except IsolationError:
        return None
