"""A pupil joins a class, and finds their line on its roster.

Anyone with the class's code can claim any free line. So until a teacher confirms the account, it reaches only what
it has sent itself, and changes nothing else on that line.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agents.language import Language
from bot.classroom.access import read_code
from bot.classroom.identity import known_language
from bot.classroom.names import match_name, same_name
from bot.classroom.ownership import class_of, lines_of, may_see, notify_teachers
from bot.classroom.refusals import NotYours, WhichPupil
from bot.classroom.unit import Unit
from bot.classroom.versions import has_marks
from bot.errors import Declined
from storage import classes, people, submissions
from storage.class_records import Pupil, SchoolClass
from storage.database import Reader

MOST_PUPILS = 500
LONGEST_NAME = 80


@dataclass(frozen=True)
class Enrolment:
    school_class: SchoolClass
    pupil: Pupil
    outcome: Literal["joined", "named", "named_freely", "claim_waits"]
    name_wanted: bool = False
    """The roster has free lines, and the account's own name is on none of them."""
    language: Language | None = None
    """A pupil who has shown no language of their own is given their teacher's."""


async def class_with_join_code(db: Reader, typed_code: str) -> SchoolClass | None:
    code = read_code(typed_code)
    return await classes.by_join_code(db, code) if code else None


def checked_name(name: str) -> str:
    if not name.strip() or len(name) > LONGEST_NAME or "\n" in name.strip():
        raise Declined("classes.join.not_a_name")
    return " ".join(name.split())


async def needs_confirming(db: Reader, pupil: Pupil) -> bool:
    """Says whether the line has an account, and holds work which that account may not see."""
    return bool(pupil.person_id) and not all(may_see(pupil, each) for each in await submissions.of_pupil(db, pupil.id))


async def join(unit: Unit, typed_code: str, typed_name: str = "", line_id: int | None = None) -> Enrolment:
    """The code also admits its holder to the bot. `line_id` answers a `WhichPupil`."""
    tx, actor = unit.tx, unit.actor
    school_class = await class_with_join_code(tx, typed_code)
    if school_class is None or actor.role == "revoked":
        raise Declined("classes.join.wrong_code")
    if school_class in await classes.taught_by(tx, actor.id):
        raise Declined("classes.join.own_class", name=school_class.name)
    roster = await classes.roster(tx, school_class.id)
    if own := next((pupil for pupil in roster if pupil.person_id == actor.id), None):
        if own.listed or not typed_name:
            raise Declined("classes.join.already", class_name=school_class.name, name=own.name)
        return await give_name(unit, own.id, typed_name, line_id)
    name = checked_name(typed_name or actor.name[:LONGEST_NAME])
    if line := free_line(name, roster, line_id):
        pupil = await _claim(unit, school_class, line)
    elif len(roster) >= MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    else:
        pupil = await classes.add_pupil(tx, school_class.id, name, person_id=actor.id)
    if actor.role == "stranger":
        await people.set_role(tx, actor.id, "member")
    teacher = await people.get(tx, school_class.teacher_id)
    language = known_language(teacher) if teacher and known_language(actor) is None else None
    if language:
        await people.note_spoken_language(tx, actor.id, language)
    name_wanted = not (line or typed_name) and any(each.person_id is None for each in roster)
    return Enrolment(school_class, pupil, "joined", name_wanted, language)


async def give_name(unit: Unit, pupil_id: int, typed_name: str, line_id: int | None = None) -> Enrolment:
    """A pupil who is not on the teacher's list corrects their name, which may lead them to a line on it."""
    tx, name = unit.tx, checked_name(typed_name)
    own = next((pupil for pupil in await lines_of(tx, unit.actor) if pupil.id == pupil_id), None)
    if own is None:
        raise NotYours
    school_class = await class_of(tx, own)
    if own.listed:
        raise Declined("classes.join.already", class_name=school_class.name, name=own.name)
    line = free_line(name, await classes.roster(tx, school_class.id), line_id)
    handed_in = await submissions.of_pupil(tx, own.id)
    if line and handed_in:
        # Work and marks move to another line only on a teacher's word.
        if own.claimed_id != line.id:
            await classes.save_pupil(tx, replace(own, claimed_id=line.id))
            await notify_teachers(unit, school_class, "confirm_account", line, account=unit.actor.id)
        return Enrolment(school_class, line, "claim_waits")
    if line:
        await classes.merge_pupils(tx, line.id, own.id)
        return Enrolment(school_class, await _claim(unit, school_class, line), "named")
    if own.confirmed or any([not may_see(own, each) or await has_marks(tx, each) for each in handed_in]):
        raise Declined("classes.join.ask_teacher", name=own.name)
    renamed = replace(own, name=name, claimed_id=None)
    await classes.save_pupil(tx, renamed)
    return Enrolment(school_class, renamed, "named_freely")


def free_line(name: str, roster: list[Pupil], line_id: int | None) -> Pupil | None:
    """Returns the line with no account that bears this name. Namesakes are chosen between by `line_id`."""
    free = [pupil for pupil in roster if pupil.person_id is None]
    match = match_name(name, free)
    namesakes = [pupil for pupil in free if match.whole and same_name(pupil.name, match.whole[0].name)]
    if line_id is not None:
        chosen = next((pupil for pupil in namesakes if pupil.id == line_id), None)
        if chosen is None:
            raise NotYours
        return chosen
    if len(namesakes) > 1:
        raise WhichPupil(namesakes)
    # A classmate's ID number is not a name, and must not reveal one.
    return match.sure if match.whole else None


def namesake_hints(namesakes: Sequence[Pupil]) -> list[str]:
    """Returns just enough of each line's ID or address for its pupil to know it, since anyone with the code may ask."""
    choices = (
        [f"…{pupil.number[-3:]}" if pupil.number else "" for pupil in namesakes],
        [f"…{pupil.email.partition('@')[0][-3:]}@" if pupil.email else "" for pupil in namesakes],
        [str(count) for count in range(1, len(namesakes) + 1)],
    )
    return next(hints for hints in choices if all(hints) and len(set(hints)) == len(namesakes))


async def _claim(unit: Unit, school_class: SchoolClass, line: Pupil) -> Pupil:
    pupil = replace(line, person_id=unit.actor.id, confirmed=False)
    await classes.save_pupil(unit.tx, pupil)
    if await needs_confirming(unit.tx, pupil):
        await notify_teachers(unit, school_class, "confirm_account", pupil, account=unit.actor.id)
    return pupil
