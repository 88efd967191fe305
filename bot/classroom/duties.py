"""Each assignment as it stands for one pupil."""

from dataclasses import dataclass

from bot.classroom.gradebook import Task, deadline_for
from bot.classroom.ownership import may_see
from storage import assignments, classes, submissions
from storage.classes import Pupil
from storage.database import Reader
from storage.submissions import Submission

LATE_WINDOW_SECONDS = 28 * 86400


@dataclass(frozen=True)
class Duty:
    task: Task
    pupil: Pupil
    due_at: float
    handed_in: list[Submission]
    """Only what this account may see."""
    marked: bool

    @property
    def released(self) -> Submission | None:
        return next((each for each in reversed(self.handed_in) if each.released_mark_id), None)

    def is_open(self, at: float) -> bool:
        return not self.marked and at < self.due_at + LATE_WINDOW_SECONDS


async def duties_of(db: Reader, person_id: int) -> list[Duty]:
    duties = []
    for pupil in await classes.places_of(db, person_id):
        group = await classes.get(db, pupil.class_id)
        assert group
        handed_in = await submissions.of_pupil(db, pupil.id)
        for assignment in await assignments.published(db, group.id):
            due_at = deadline_for(assignment, await assignments.extensions(db, assignment.id), pupil)
            own = [each for each in handed_in if each.assignment_id == assignment.id]
            visible, marked = [each for each in own if may_see(pupil, each)], any(each.released_mark_id for each in own)
            duties.append(Duty(Task(group, assignment), pupil, due_at, visible, marked))
    return sorted(duties, key=lambda duty: duty.due_at)
