"""A teacher uploads work on her pupils' behalf, and says whose each doubtful file is."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from bot.classroom.gradebook import Gradebook, open_gradebook
from bot.classroom.names import match_name
from bot.classroom.ownership import own_assignment, own_submission
from bot.classroom.refusals import NotYours
from bot.classroom.unit import Unit
from bot.classroom.versions import add_version
from storage import classes, submissions
from storage.class_records import HandedIn, KeptFile, Pupil, Submission
from storage.database import Reader
from storage.people import Person


def sure_owners(labels: Sequence[str], roster: Sequence[Pupil]) -> list[int | None]:
    """Returns the id of the pupil whom each file's name surely names. It is slow, so it runs before the unit."""
    matches = (match_name(str(PurePosixPath(label).with_suffix("")), roster).sure for label in labels)
    return [pupil.id if pupil else None for pupil in matches]


def likely_owners(book: Gradebook, piece: Submission) -> list[Pupil]:
    roster = book.roster.pupils
    return match_name(piece.label, roster).candidates or match_name(piece.text[:100], roster).candidates


async def upload(
    unit: Unit, assignment_id: int, pieces: Sequence[HandedIn], owners: Sequence[int | None]
) -> list[tuple[Pupil, HandedIn]]:
    """Files each piece whose owner has nothing in yet, and returns those. The rest wait in `Gradebook.unmatched`."""
    book = await open_gradebook(unit.tx, unit.actor, assignment_id)
    if not book.homework.assignment.published:
        raise NotYours
    missing, matched = {pupil.id: pupil for pupil in book.missing}, []
    for owner_id, piece in _one_piece_each(pieces, owners):
        submission = await submissions.add(unit.tx, assignment_id, unit.actor.id, piece, unit.now, uploaded=True)
        if owner_id in missing:
            await add_version(unit, book.homework.school_class, missing[owner_id], submission)
            matched.append((missing[owner_id], piece))
    return matched


def _one_piece_each(pieces: Sequence[HandedIn], owners: Sequence[int | None]) -> list[tuple[int | None, HandedIn]]:
    """One pupil's photographed pages are one piece. Two documents that bear the same name are both doubtful."""
    sorted_out: list[tuple[int | None, HandedIn]] = []
    for piece, owner_id in zip(pieces, owners, strict=True):
        theirs = [each for each, other in zip(pieces, owners, strict=True) if owner_id and other == owner_id]
        if not (len(theirs) == 1 or (theirs and all(each.unread for each in theirs))):
            sorted_out.append((None, piece))
        elif piece is theirs[0]:
            sorted_out.append((owner_id, replace(piece, files=[file for each in theirs for file in each.files])))
    return sorted_out


async def next_to_match(db: Reader, teacher: Person, assignment_id: int | None) -> Gradebook | None:
    """Opens this assignment if it has a file with no pupil, or else another of the same class that has one."""
    school_class, assignment = await own_assignment(db, teacher, assignment_id)
    waiting = await submissions.assignments_with_unmatched(db, school_class.id)
    if not waiting:
        return None
    return await open_gradebook(db, teacher, assignment.id if assignment.id in waiting else waiting[0])


async def match_upload(unit: Unit, submission_id: int, pupil_id: int) -> tuple[Submission, Pupil]:
    """If the pupil already has work in, this becomes a new version of it."""
    school_class, _, submission = await own_submission(unit.tx, unit.actor, submission_id)
    pupil = await classes.pupil(unit.tx, pupil_id)
    if submission.pupil_id is not None or pupil is None or pupil.class_id != school_class.id:
        raise NotYours
    await add_version(unit, school_class, pupil, submission)
    return submission, pupil


async def leave_out(unit: Unit, submission_id: int) -> Submission:
    _, _, submission = await own_submission(unit.tx, unit.actor, submission_id)
    if submission.pupil_id is not None:
        raise NotYours
    await submissions.delete(unit.tx, submission.id)
    return submission


async def read_submission(db: Reader, teacher: Person, submission_id: int) -> tuple[Submission, list[KeptFile]]:
    """A teacher may read any version, and any file that is not yet matched."""
    _, _, submission = await own_submission(db, teacher, submission_id)
    return submission, await submissions.files(db, submission.id)
