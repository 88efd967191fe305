"""A teacher's bank of comments, which fills from the remarks that she makes."""

from collections.abc import Iterable

from bot.classroom.names import name_parts
from bot.classroom.unit import Unit
from storage import mark_edits
from storage.class_records import Pupil
from storage.database import Reader
from storage.people import Person

MOST_BANKED = 200
_LONGEST_BANKED = 300


async def bank_of(db: Reader, teacher: Person) -> list[tuple[int, str]]:
    return await mark_edits.bank(db, teacher.id, MOST_BANKED)


async def learn_remarks(unit: Unit, pupil: Pupil, remarks: Iterable[str]) -> None:
    """Each line is a comment. One that names its pupil would not suit another, and must not outlast their erasure."""
    for line in dict.fromkeys(line.strip() for remark in remarks for line in remark.splitlines()):
        named = any(
            part in name_parts(line) or (not part.isascii() and part in line) for part in name_parts(pupil.name)
        )
        if 0 < len(line) <= _LONGEST_BANKED and not named:
            await mark_edits.add_to_bank(unit.tx, unit.actor.id, line, MOST_BANKED)


async def forget_comment(unit: Unit, comment_id: int) -> None:
    await mark_edits.remove_from_bank(unit.tx, unit.actor.id, comment_id)
