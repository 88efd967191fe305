"""A pupil's typing is saved as it comes. It is not handed in, and no teacher sees it."""

from typing import Literal

from pydantic import BaseModel, Field

from bot.classroom.ownership import lines_of
from bot.classroom.refusals import NotYours, OutOfDate
from bot.classroom.unit import Unit
from storage import assignments, unsent_work
from storage.database import Reader
from storage.people import Person


class UnsentWork(BaseModel):
    version: Literal[1] = 1
    fields: dict[str, str] = Field(default={}, max_length=100)
    """An essay is under `text`, and a worksheet's answers are under `answer-1` and so on."""


async def saved_typing(db: Reader, person: Person, assignment_id: int) -> tuple[UnsentWork | None, int]:
    stored, saves = await unsent_work.get(db, assignment_id, person.id)
    return UnsentWork.model_validate_json(stored) if stored else None, saves


async def save_typing(unit: Unit, assignment_id: int, typing: UnsentWork, saves_seen: int) -> int:
    """Refuses if the pupil has saved from another tab or device since. Returns the count to send with the next save."""
    assignment = await assignments.get(unit.tx, assignment_id)
    lines = await lines_of(unit.tx, unit.actor)
    if not (assignment and assignment.published and any(line.class_id == assignment.class_id for line in lines)):
        raise NotYours
    stored, saves = await saved_typing(unit.tx, unit.actor, assignment_id)
    if stored and saves != saves_seen and stored != typing:
        raise OutOfDate
    await unsent_work.save(unit.tx, assignment_id, unit.actor.id, typing.model_dump_json(), saves + 1)
    return saves + 1


async def discard_typing(unit: Unit, assignment_id: int) -> None:
    await unsent_work.delete(unit.tx, assignment_id, unit.actor.id)
