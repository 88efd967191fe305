"""/practice: one generated question at a time. It calls no model, so it counts against no quota."""

import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from pydantic import BaseModel, ValidationError

from agents.conversation import intents
from agents.exercise.asides import is_a_request, read_step
from agents.exercise.generators.adaptive import HELPED, MISSED, UNAIDED, next_difficulty, next_skill
from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.request import read_request
from agents.exercise.generators.schema import DIFFICULTIES, TOPIC_NAMES, Difficulty, GeneratedQuestion
from agents.exercise.generators.sheet import fresh
from agents.isolation.pool import IsolationError
from agents.language import detect
from agents.maths.checks import PRELOAD_ANSWERS, check_answer
from agents.maths.schema import Verdict, locale_of
from agents.maths.verdicts import verdict
from bot.commands.call import Call
from bot.commands.conversation import converse
from bot.commands.family import Action, Command, Family
from bot.errors import Declined
from bot.locales import Words
from bot.messages import Block, button, italic, paragraph, row
from bot.views import practice as views
from storage import practice as results
from storage.database import Reader, Transaction

_NAME = "practice"
_REMEMBERED = 20
_JUDGE_SECONDS = 10
_LEFT_AFTER_SECONDS = 3 * 3600


class Round(BaseModel):
    """Where a pupil stands. The question is kept whole, so that an upgrade cannot change it under them."""

    version: Literal[1] = 1
    skills: list[str]
    start: Difficulty
    question: GeneratedQuestion
    hinted: bool = False
    mistakes: int = 0
    number: int = 1
    right: int = 0
    finished: int = 0
    lately: list[tuple[str, int, float]] = []
    """The skill, difficulty and score of the last questions finished."""
    seen: list[str] = []
    touched_at: float = 0


async def practice(call: Call) -> None:
    request = read_request(call.argument, locale_of(call.language))
    if request.locale != locale_of(call.language) and not call.person.chosen_language:
        call.words = Words(request.locale)  # "les inéquations" is too short for routing to tell
    if request.coverage == "not_covered":
        return call.reply(paragraph(call.words("practice.not_covered")), *views.topic_menu(call.words))
    return await _begin(call, request.skills, request.difficulty)


async def choose(call: Call) -> None:
    """A topic, a skill, `weak` or `all`; with nothing, the menu."""
    choice = call.argument
    if not choice:
        return call.reply(paragraph(call.words("practice.choose")), *views.topic_menu(call.words))
    if choice == "weak":
        skills = await _weak(call, call.db)
        if not skills:
            raise Declined("practice.no_weak")
    elif choice in TOPIC_NAMES or choice == "all":
        usual = read_request("", locale_of(call.language)).skills
        skills = [skill for skill in usual if choice in (SKILLS[skill].topic, "all")]
    else:
        raise Declined("core.old_button")
    return await _begin(call, skills, None)


async def answer(call: Call) -> None:
    state, typed = _current(call), call.argument
    if state is None:
        call.session.awaiting = None
        return await converse(call)
    if step := read_step(typed):
        return await _STEPS[step](call, state)
    judged = await _judge(call, typed, state.question)
    if judged.outcome == "unreadable" and time.time() - state.touched_at > _LEFT_AFTER_SECONDS:
        call.session.awaiting = None  # they walked away long ago, and have come back about something else
        return await converse(call)
    if judged.outcome == "unreadable" and _is_about_something_else(typed):
        return await _pause(call, state)
    if judged.outcome == "right":
        return await _move_on(
            call, state, HELPED if state.hinted else UNAIDED, [views.right(state.question, call.words)]
        )
    remark = views.remark(judged, state.question, call.words)
    if judged.outcome == "wrong":
        state.mistakes += 1
        if state.mistakes > 1:
            return await _move_on(call, state, MISSED, [remark, *views.solution(state.question, call.words)])
        if not state.hinted:
            state.hinted = True
            return _wait(call, state, [remark, views.hint(state.question)])
    return _wait(call, state, [remark])


def _is_about_something_else(typed: str) -> bool:
    asks_for_work = intents.intent(typed) in ("poem", "exercise", "grade")
    return asks_for_work or is_a_request(typed) or intents.is_an_essay(typed, intents.SHORT_ESSAY_WORDS)


async def _pause(call: Call, state: Round) -> None:
    call.session.awaiting = None
    if not call.person.chosen_language:
        call.words = Words(detect(call.argument) or call.language)
    resume = button(call.words("practice.buttons.resume"), "practice", "resume", state.question.seed)
    call.reply(paragraph(italic(call.words("practice.paused"))), row(resume))
    await converse(call)


async def press(call: Call) -> None:
    """A button belongs to one question, and to the session of whoever was asked it."""
    step, state = call.argument.partition(":")[0], _current(call)
    if state is None or step not in _STEPS or (call.number(1) != state.question.seed and step != "stop"):
        raise Declined("core.old_button")
    await _STEPS[step](call, state)


async def _hint(call: Call, state: Round) -> None:
    state.hinted = True
    _wait(call, state, [views.hint(state.question)])


async def _help(call: Call, state: Round) -> None:
    """The hint, and only after it the solution."""
    if not state.hinted:
        return await _hint(call, state)
    return await _move_on(call, state, MISSED, views.solution(state.question, call.words))


async def _skip(call: Call, state: Round) -> None:
    await _move_on(call, state, MISSED if state.mistakes else None, [])


async def _resume(call: Call, state: Round) -> None:
    _wait(call, state, views.question(state.question, state.number, call.words))


async def _shift(call: Call, state: Round, by: int) -> None:
    """Another question on the same skill. The round then goes on from that level."""
    level = DIFFICULTIES[max(0, min(len(DIFFICULTIES) - 1, state.question.difficulty - 1 + by))]
    async with call.commit() as tx:
        if state.mistakes:
            await _record(call, tx, state, MISSED)
        state.question = _question(call, state.question.skill, level, [*state.seen, state.question.text])
        state.start, state.lately, state.hinted, state.mistakes = level, [], False, 0
        await _resume(call, state)


async def _stop(call: Call, state: Round) -> None:
    async with call.commit() as tx:
        if state.mistakes:
            await _record(call, tx, state, MISSED)
        weak = [] if call.in_group else await _weak(call, tx)
        call.reply(*views.summary(state.right, state.finished, weak, call.words))
        del call.session.state[_NAME]
        if call.session.awaiting == _NAME:
            call.session.awaiting = None


_STEPS: dict[str, Callable[[Call, Round], Awaitable[None]]] = {
    "hint": _help,
    "first_hint": _hint,
    "skip": _skip,
    "stop": _stop,
    "resume": _resume,
    "easier": partial(_shift, by=-1),
    "harder": partial(_shift, by=1),
}


def _current(call: Call) -> Round | None:
    try:
        return Round.model_validate(call.session.state.get(_NAME))
    except ValidationError:
        return None


async def _weak(call: Call, db: Reader) -> list[str]:
    return [each.skill for each in await results.weak_skills(db, [call.person.id]) if each.skill in SKILLS]


async def _judge(call: Call, typed: str, question: GeneratedQuestion) -> Verdict:
    typed = typed.replace("X", "x").replace("Y", "y")  # phones capitalise the first letter
    if typed == question.answer:
        return verdict("right")
    arguments = (typed, question.answer, question.kind, question.locale, question.text)
    try:
        return await call.services.tools.answer_pool.run(
            check_answer, *arguments, timeout=_JUDGE_SECONDS, preload=PRELOAD_ANSWERS
        )
    except IsolationError:
        return verdict("too_hard")


async def _begin(call: Call, skills: list[str], difficulty: Difficulty | None) -> None:
    # The algebra loads while the pupil reads the first question.
    call.services.tools.answer_pool.rehearse(check_answer, "2x+2", "2(x+1)", "factored", "en", preload=PRELOAD_ANSWERS)
    async with call.commit() as tx:
        if (left := _current(call)) and left.mistakes:
            await _record(call, tx, left, MISSED)
        skill = next_skill(skills, await _weak(call, tx), [], random.Random())
        level = difficulty or next_difficulty((await results.recent(tx, call.person.id)).get(skill, []))
        state = Round(skills=skills, start=difficulty or 1, question=_question(call, skill, level, []))
        _wait(call, state, [*views.opening(call.words, call.in_group), *views.question(state.question, 1, call.words)])


async def _record(call: Call, tx: Transaction, state: Round, score: float) -> None:
    question = state.question
    await results.add(tx, call.person.id, question.skill, question.difficulty, score)
    state.lately = [*state.lately, (question.skill, question.difficulty, score)][-_REMEMBERED:]
    state.finished += 1
    state.right += score > MISSED


async def _move_on(call: Call, state: Round, score: float | None, blocks: list[Block]) -> None:
    """Finish the question, with no score if it was skipped, and ask the next."""
    last = state.question.skill
    async with call.commit() as tx:
        if score is not None:
            await _record(call, tx, state, score)
        lately = [skill for skill, _, _ in state.lately]
        second_chance = score == MISSED and bool(blocks) and lately[-2:] != [last, last]
        skill = (
            last if second_chance else next_skill(state.skills, await _weak(call, tx), [*lately, last], random.Random())
        )
        # A skill that gives trouble keeps its own pace. The others follow the pace of the round.
        own = (await results.recent(tx, call.person.id)).get(skill, [])
        level = next_difficulty([(level, each) for _, level, each in state.lately], state.start)
        if own:
            level = max(level, next_difficulty(own)) if own[-1][1] == UNAIDED else next_difficulty(own)
        state.seen = [*state.seen, state.question.text][-_REMEMBERED:]
        state.question = _question(call, skill, level, state.seen)
        state.hinted, state.mistakes, state.number = False, 0, state.number + 1
        _wait(call, state, [*blocks, *views.question(state.question, state.number, call.words)])


def _question(call: Call, skill: str, difficulty: Difficulty, seen: list[str]) -> GeneratedQuestion:
    return fresh(skill, difficulty, locale_of(call.language), random.getrandbits(31), seen)


def _wait(call: Call, state: Round, blocks: list[Block]) -> None:
    state.touched_at = time.time()
    call.session.state[_NAME] = state.model_dump(mode="json")
    call.session.awaiting = _NAME
    call.reply(*blocks, *views.buttons(state.question, state.hinted, call.words))


FAMILY = Family(
    _NAME,
    commands=[Command(_NAME, practice, takes_text=True, shows_language=True)],
    buttons=[Action("practice", press), Action("practice_topic", choose)],
    listeners=[Action(_NAME, answer)],
)
