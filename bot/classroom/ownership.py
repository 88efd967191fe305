"""A teacher reaches only the classes that they teach, and a pupil only their own work. Every use-case asks here."""

from bot.classroom.refusals import NotYours
from bot.classroom.unit import BareUnit, NoticeKind, Subject
from storage import assignments, classes, people, submissions
from storage.class_records import Assignment, Pupil, SchoolClass, Submission, Switch
from storage.database import Reader
from storage.people import Person


def is_staff(person: Person) -> bool:
    return person.role in ("teacher", "owner")


async def teachers_of(db: Reader, school_class: SchoolClass) -> list[Person]:
    """Returns the lead teacher and then the co-teachers, without any who have been dismissed."""
    ids = [school_class.teacher_id, *await classes.co_teacher_ids(db, school_class.id)]
    return [person for person_id in ids if (person := await people.get(db, person_id)) and is_staff(person)]


async def classes_of(db: Reader, teacher: Person) -> list[SchoolClass]:
    """Returns the classes that a person may open. The owner also has those whose lead teacher was dismissed."""
    if not is_staff(teacher):
        return []
    taught = await classes.taught_by(db, teacher.id)
    if teacher.role == "owner":
        taught += [each for each in await classes.without_lead_teacher(db) if each not in taught]
    return taught


async def responsible_for(db: Reader, school_class: SchoolClass) -> list[Person]:
    """Returns who is told of a pupil's requests and troubles: the teachers or, with none left, the owners."""
    return await teachers_of(db, school_class) or await people.with_role(db, "owner")


async def notify_teachers(
    unit: BareUnit, school_class: SchoolClass, kind: NoticeKind, /, *about: Subject, **details: object
) -> bool:
    """Returns False if there was nobody to tell."""
    adults = await responsible_for(unit.tx, school_class)
    for adult in adults:
        await unit.notify(adult.id, kind, school_class, *about, **details)
    return bool(adults)


async def notify_pupil(
    unit: BareUnit, school_class: SchoolClass, pupil: Pupil, kind: NoticeKind, /, *about: Subject, **details: object
) -> int | None:
    """Returns the notice's id, or None if the pupil has no account or has been shut out."""
    person = await people.get(unit.tx, pupil.person_id) if pupil.person_id else None
    if person is None or person.role == "revoked":
        return None
    return await unit.notify(person.id, kind, school_class, pupil, *about, **details)


async def own_class(db: Reader, teacher: Person, class_id: int | None) -> SchoolClass:
    for school_class in await classes_of(db, teacher):
        if school_class.id == class_id:
            return school_class
    raise NotYours


async def own_pupil(db: Reader, teacher: Person, pupil_id: int | None) -> tuple[SchoolClass, Pupil]:
    if (pupil := await classes.pupil(db, pupil_id)) is None:
        raise NotYours
    return await own_class(db, teacher, pupil.class_id), pupil


async def own_assignment(db: Reader, teacher: Person, assignment_id: int | None) -> tuple[SchoolClass, Assignment]:
    if (assignment := await assignments.get(db, assignment_id)) is None:
        raise NotYours
    return await own_class(db, teacher, assignment.class_id), assignment


async def own_submission(db: Reader, teacher: Person, submission_id: int) -> tuple[SchoolClass, Assignment, Submission]:
    if (submission := await submissions.get(db, submission_id)) is None:
        raise NotYours
    return *await own_assignment(db, teacher, submission.assignment_id), submission


async def class_of(db: Reader, member: Pupil | Assignment) -> SchoolClass:
    if (school_class := await classes.get(db, member.class_id)) is None:
        raise NotYours
    return school_class


async def lines_of(db: Reader, person: Person) -> list[Pupil]:
    """Returns a person's line on each roster. Somebody who has been shut out can use none."""
    return [] if person.role == "revoked" else await classes.lines_of(db, person.id)


def may_see(pupil: Pupil, submission: Submission) -> bool:
    """Anyone with the code can claim a name, so work that this account did not send needs the teacher's word."""
    return pupil.person_id is not None and (bool(pupil.confirmed) or submission.sender_id == pupil.person_id)


async def pupils_submission(db: Reader, person: Person, submission_id: int) -> tuple[Pupil, Submission]:
    submission = await submissions.get(db, submission_id)
    for pupil in await lines_of(db, person):
        if submission and submission.pupil_id == pupil.id and may_see(pupil, submission):
            return pupil, submission
    raise NotYours


async def classes_attended(db: Reader, person: Person) -> list[SchoolClass]:
    return await classes.attended_by(db, person.id)


async def switched_off(db: Reader, person: Person, switch: Switch) -> SchoolClass | None:
    """Returns a class of this pupil's whose teacher has turned something off."""
    if is_staff(person):
        return None
    return next((each for each in await classes_attended(db, person) if not getattr(each, switch)), None)
