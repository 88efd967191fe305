"""What a pupil may read: each assignment as it stands for them, and the marks that have been released to them."""

from dataclasses import dataclass

from agents.grading.schema import GradeResult
from bot.classroom.class_drafts import read_result
from bot.classroom.comments import for_the_pupil
from bot.classroom.homework import Homework, deadline_for
from bot.classroom.ownership import class_of, lines_of, may_see
from bot.classroom.passage_notes import PassageNotes, without_dismissed
from bot.classroom.refusals import NotYours
from bot.errors import Declined
from storage import assignments, marks, submissions
from storage.class_records import Mark, Pupil, Submission
from storage.database import Reader
from storage.people import Person

LATE_WINDOW_SECONDS = 28 * 86400


@dataclass(frozen=True)
class Duty:
    """A duty is one assignment as it stands for one pupil."""

    homework: Homework
    pupil: Pupil
    due_at: float
    handed_in: list[Submission]
    """These are the versions that this account may see, oldest first."""
    last_released: Submission | None
    """It may be one that this account is not allowed to see, so it serves only to tell whether the work is closed."""

    @property
    def redraft_wanted(self) -> bool:
        return self.last_released is not None and bool(self.last_released.returned)

    @property
    def latest(self) -> Submission | None:
        """Returns the version that a new one would replace."""
        return next((each for each in reversed(self.handed_in) if each.held or not each.replaced), None)

    @property
    def owed(self) -> bool:
        return self.latest is None or bool(self.latest.returned)

    def is_open(self, at: float) -> bool:
        return self.redraft_wanted or (self.last_released is None and at < self.due_at + LATE_WINDOW_SECONDS)


@dataclass(frozen=True)
class ReleasedMark:
    homework: Homework
    submission: Submission
    mark: Mark
    draft: GradeResult | None
    """It holds the located slips and quotations. Its scores and flags are not for the pupil."""

    @property
    def notes(self) -> PassageNotes:
        return PassageNotes.stored(self.mark.notes)

    @property
    def kept_draft(self) -> GradeResult | None:
        """This is the part of the draft that the teacher let stand. Removing the whole comment removes it all."""
        if self.homework.sheet or self.draft is None or not self.mark.comment:
            return None
        return for_the_pupil(without_dismissed(self.draft, self.notes), self.mark.comment)


async def duties_of(db: Reader, person: Person) -> list[Duty]:
    """Returns them in the order of their deadlines."""
    duties = []
    for pupil in await lines_of(db, person):
        school_class, handed_in = await class_of(db, pupil), await submissions.of_pupil(db, pupil.id)
        for assignment in await assignments.published(db, school_class.id):
            due_at = deadline_for(assignment, await assignments.extensions(db, assignment.id), pupil)
            own_sheets = await assignments.pupil_sheets(db, assignment.id) if assignment.own_numbers else {}
            versions = [each for each in handed_in if each.assignment_id == assignment.id]
            released = [each for each in versions if each.released_mark_id]
            last_released = max(released, key=lambda each: each.released_mark_id or 0, default=None)
            homework = Homework(school_class, assignment).as_given(own_sheets.get(pupil.id))
            duties.append(
                Duty(homework, pupil, due_at, [each for each in versions if may_see(pupil, each)], last_released)
            )
    return sorted(duties, key=lambda duty: duty.due_at)


async def duty_of(db: Reader, person: Person, assignment_id: int | None) -> Duty:
    for duty in await duties_of(db, person):
        if duty.homework.assignment.id == assignment_id:
            return duty
    raise NotYours


async def open_duties(db: Reader, person: Person, at: float) -> list[Duty]:
    if duties := [duty for duty in await duties_of(db, person) if duty.is_open(at)]:
        return duties
    raise Declined("assignments.nothing_open" if await lines_of(db, person) else "assignments.not_in_a_class")


async def released_marks(db: Reader, person: Person) -> list[ReleasedMark]:
    """Returns the released mark of each version that the account may see, the latest first."""
    released = [
        (duty, each) for duty in await duties_of(db, person) for each in duty.handed_in if each.released_mark_id
    ]
    history = await marks.history(db, [submission.id for _, submission in released])
    found = []
    for duty, submission in released:
        mark = next(mark for mark in history[submission.id] if mark.id == submission.released_mark_id)
        stored = submission.decided_draft or submission.result
        draft = read_result(stored) if stored else None
        found.append(ReleasedMark(duty.homework.as_given(None, submission), submission, mark, draft))
    return sorted(found, key=lambda each: -each.mark.id)


async def released_mark(db: Reader, person: Person, submission_id: int | None) -> ReleasedMark:
    for released in await released_marks(db, person):
        if released.submission.id == submission_id:
            return released
    raise NotYours
