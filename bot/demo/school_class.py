"""Fills an empty database with a class, through the same use-cases as any other door."""

import random
import time
import tomllib
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path

from agents.exercise.graph import EXERCISE
from agents.exercise.schema import Exercise, ExerciseRequest, Sheet
from agents.grading.rubric import default_rubric
from agents.runner import Order, Runner
from bot.classroom import hand_in, roster_import, rosters, school_classes, setting, sign_in
from bot.classroom.unit import Unit, Units
from bot.classroom.worksheet_answers import Answers
from bot.media.rosters import Listed
from bot.media.typeset.unicode import to_unicode
from storage.class_records import HandedIn

CLASS_NAME = "Demo class (essays are model-written)"
_FIRST_NAMES = (
    "Amara Ben Chloe Dev Elif Finn Greta Hugo Imani Jonas Keiko Leo Maya Nico Olga "
    "Pablo Quinn Rosa Sami Tess Umar Vera Wen Ximena Yusuf Zoe Arlo Bea Cyrus Dina"
)
_SURNAMES = "Alder Birch Cedar Elm Hazel Juniper Larch Linden Maple Oak Poplar Rowan Spruce Sycamore Walnut Willow Yew"
_SHEET_REQUEST = "5 questions on fractions and percentages for Year 8"
_DUE_IN_SECONDS = 3 * 86400
_SHARE_RIGHT = 0.8
_WRONG = ("1/2", "0.5", "12", "19/9", "no idea")


@dataclass(frozen=True)
class _Work:
    essay_id: int
    worksheet_id: int


def _names(count: int) -> list[str]:
    first_names, surnames = _FIRST_NAMES.split(), _SURNAMES.split()
    pairs = product(range(len(surnames)), enumerate(first_names))
    return [f"{first} {surnames[(turn + place) % len(surnames)]}" for turn, (place, first) in pairs][:count]


async def fill_class(units: Units, runner: Runner, teacher_id: int, size: int) -> int:
    """Returns the person of the first pupil, who still has the worksheet to do."""
    written = tomllib.loads(Path(__file__).with_name("essays.toml").read_text(encoding="utf-8"))
    request = ExerciseRequest(text=_SHEET_REQUEST, language="en", seed=1)
    worksheet = (await runner.run(EXERCISE, request, Order(id="demo"))).result.exercise
    assert worksheet is not None
    async with units.open(teacher_id) as unit:
        class_id = (await school_classes.create_class(unit, CLASS_NAME)).id
        await roster_import.import_roster(unit, class_id, [Listed(name) for name in _names(size)])
        roster = await rosters.roster_of(unit.tx, unit.actor, class_id)
        slips = [await sign_in.issue_slip(unit, pupil.id) for pupil in roster.pupils]
        work = _Work(
            await _set(unit, class_id, written["topic"], words=written["words"]),
            await _set(unit, class_id, worksheet.sheet.title, worksheet=worksheet),
        )
    pupils = [slip.pupil.person_id for slip in slips if slip.pupil.person_id]
    chance = random.Random(1)
    for person_id, essay in zip(pupils, cycle(written["essays"])):
        async with units.open(person_id) as unit:
            await hand_in.hand_in(unit, HandedIn("model-written", essay), unit.now, work.essay_id)
            if person_id != pupils[0]:
                answers = HandedIn("made up", _answers(worksheet.sheet, chance))
                await hand_in.hand_in(unit, answers, unit.now, work.worksheet_id)
    return pupils[0]


async def _set(
    unit: Unit, class_id: int, topic: str, *, words: int | None = None, worksheet: Exercise | None = None
) -> int:
    homework = await setting.draft_assignment(
        unit, class_id, topic, "en", default_rubric(), words=words, worksheet=worksheet
    )
    await setting.set_deadline(unit, homework.assignment.id, time.time() + _DUE_IN_SECONDS)
    await setting.publish(unit, homework.assignment.id)
    return homework.assignment.id


def _answers(sheet: Sheet, chance: random.Random) -> str:
    given = {
        number: to_unicode(question.shown_answer) if chance.random() < _SHARE_RIGHT else chance.choice(_WRONG)
        for number, question in enumerate(sheet.questions, start=1)
    }
    return Answers(len(given), given).text
