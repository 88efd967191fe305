"""A teacher reaches only their own classes, and a pupil only their own work. Every command and button asks here."""

from bot.errors import Declined
from bot.messages import Chat
from storage import assignments, classes, people, submissions
from storage.assignments import Assignment
from storage.classes import Class, Pupil
from storage.database import Reader
from storage.people import Person
from storage.submissions import Submission


def _not_yours() -> Declined:
    """The same words whether a thing is gone or is someone else's, so that neither can be probed for."""
    return Declined("core.old_button")


def bound_chat(group: Class) -> Chat | None:
    return Chat.model_validate_json(group.chat) if group.chat else None


async def current_class(db: Reader, teacher: Person, chat: Chat) -> Class:
    """The class that is bound to this chat, or else the one chosen last."""
    taught = await classes.taught_by(db, teacher.id)
    if not taught:
        raise Declined("classes.none_yet")

    def closeness(group: Class) -> tuple[bool, bool, float]:
        bound = bound_chat(group)
        here = bound is not None and bound.id == chat.id
        return here, bound is not None and here and bound.thread == chat.thread, group.chosen_at

    return max(taught, key=closeness)


async def own_class(db: Reader, teacher: Person, class_id: int) -> Class:
    group = await classes.get(db, class_id)
    if group is None or not (group.teacher_id == teacher.id or teacher == await responsible_for(db, group)):
        raise _not_yours()
    return group


async def responsible_for(db: Reader, group: Class) -> Person:
    """Who is told of a pupil's requests and troubles: the teacher or, once they are dismissed, the owner."""
    teacher = await people.get(db, group.teacher_id)
    assert teacher
    if teacher.role in ("teacher", "owner"):
        return teacher
    return next((each for each in await people.with_role(db, "owner") if each.platform == teacher.platform), teacher)


async def own_pupil(db: Reader, teacher: Person, pupil_id: int) -> tuple[Class, Pupil]:
    if (pupil := await classes.pupil(db, pupil_id)) is None:
        raise _not_yours()
    return await own_class(db, teacher, pupil.class_id), pupil


async def own_assignment(db: Reader, teacher: Person, assignment_id: int | None) -> tuple[Class, Assignment]:
    if (assignment := await assignments.get(db, assignment_id)) is None:
        raise _not_yours()
    return await own_class(db, teacher, assignment.class_id), assignment


async def own_submission(db: Reader, teacher: Person, submission_id: int) -> tuple[Class, Assignment, Submission]:
    if (submission := await submissions.get(db, submission_id)) is None:
        raise _not_yours()
    return *await own_assignment(db, teacher, submission.assignment_id), submission


def may_see(pupil: Pupil, submission: Submission) -> bool:
    """Anyone with the code can claim a name, so work that this account did not send needs the teacher's word."""
    return pupil.person_id is not None and (bool(pupil.confirmed) or submission.sender_id == pupil.person_id)


async def pupils_submission(db: Reader, person: Person, submission_id: int) -> tuple[Pupil, Submission]:
    submission = await submissions.get(db, submission_id)
    pupil = submission and await classes.pupil(db, submission.pupil_id)
    if not (submission and pupil and pupil.person_id == person.id and may_see(pupil, submission)):
        raise _not_yours()
    return pupil, submission


async def switched_off(db: Reader, person: Person, switch: classes.Switch) -> Class | None:
    """A class of this pupil's whose teacher has turned something off."""
    if person.role in ("teacher", "owner"):
        return None
    return next((group for group in await classes.attended_by(db, person.id) if not getattr(group, switch)), None)
