"""One assignment, a line a pupil: what came in, the machine's draft, and what the teacher decided."""

import json
from dataclasses import dataclass
from functools import cached_property

from agents.exercise.schema import Exercise, Sheet
from agents.grading.calibration import apply_calibration
from agents.grading.rubric import Rubric
from agents.grading.schema import Calibration, CriterionResult, GradeResult
from bot.classroom.deadlines import is_late
from storage import assignments, classes, submissions
from storage.assignments import Assignment
from storage.classes import Class, Pupil
from storage.database import Reader
from storage.submissions import Mark, Submission

_VERY_LOW = 0.15


@dataclass(frozen=True)
class Task:
    """An assignment with its stored parts read."""

    group: Class
    assignment: Assignment

    @cached_property
    def rubric(self) -> Rubric:
        return Rubric.model_validate_json(self.assignment.rubric)

    @cached_property
    def exercise(self) -> Exercise | None:
        return Exercise.model_validate_json(self.assignment.worksheet) if self.assignment.worksheet else None

    @property
    def sheet(self) -> Sheet | None:
        return self.exercise.sheet if self.exercise else None

    @cached_property
    def criteria(self) -> list[CriterionResult]:
        """Unscored. A worksheet's criteria are its questions."""
        if self.sheet:
            count = len(self.sheet.questions)
            return [CriterionResult(key=str(n), name=str(n), weight=1 / count) for n in range(1, count + 1)]
        rubric = self.rubric
        return [CriterionResult(key=each.key, name=each.name, weight=rubric.share(each)) for each in rubric.criteria]


def criteria_key(rubric: Rubric) -> str:
    """Marks given under the same criteria and weights calibrate one another, whatever the scale."""
    return json.dumps([[each.key, round(rubric.share(each), 3)] for each in rubric.criteria], ensure_ascii=False)


@dataclass(frozen=True)
class Work:
    submission: Submission
    pupil: Pupil
    late: bool
    machine: GradeResult | None
    """Calibrated as of now. None while it is being marked, and when no machine could read it."""
    marks: list[Mark]

    @property
    def total(self) -> float | None:
        if self.marks:
            return self.marks[-1].total
        return self.machine.total if self.machine and not self.machine.lower_bound else None

    @property
    def scores(self) -> dict[str, float | None]:
        if self.marks:
            return self.marks[-1].scores
        return {each.key: each.score for each in self.machine.criteria} if self.machine else {}

    @property
    def being_marked(self) -> bool:
        return not (self.machine or self.submission.unread or self.marks)

    @property
    def approved(self) -> bool:
        decided = bool(self.marks) and self.marks[-1].change in ("approved", "approved_in_bulk")
        return decided and self.submission.second_look is None

    @property
    def released(self) -> Mark | None:
        """What the pupil was told, which a later change does not alter until it too is released."""
        return next((mark for mark in self.marks if mark.id == self.submission.released_mark_id), None)

    @property
    def ready_to_release(self) -> bool:
        return self.approved and self.released != self.marks[-1]

    @property
    def worth_retrying(self) -> bool:
        """The machine failed on it, and the teacher has not touched it since."""
        return not self.marks and self.machine is not None and self.machine.worth_retrying

    @property
    def very_low(self) -> bool:
        """A machine's mark that would hurt, so it should not go out unread."""
        return not self.marks and self.total is not None and self.total < _VERY_LOW

    @property
    def flagged(self) -> bool:
        asked = self.submission.second_look is not None
        doubtful = self.machine is None or self.machine.doubtful or self.very_low
        return doubtful or asked or bool(self.submission.welfare)

    @property
    def stamp(self) -> int:
        """Changes whenever the draft does, so that a card's Approve approves only what the card showed."""
        return len(self.marks) * 10_000 + (0 if self.total is None else 1 + round(self.total * 1000))


@dataclass(frozen=True)
class Gradebook:
    task: Task
    roster: list[Pupil]
    extensions: dict[int, float]
    works: list[Work]
    calibration: Calibration | None

    def due_at(self, pupil: Pupil) -> float:
        return deadline_for(self.task.assignment, self.extensions, pupil)

    def work(self, submission_id: int) -> Work | None:
        return next((work for work in self.works if work.submission.id == submission_id), None)

    @property
    def missing(self) -> list[Pupil]:
        handed_in = {work.pupil.id for work in self.works}
        return [pupil for pupil in self.roster if pupil.id not in handed_in]

    @property
    def to_review(self) -> list[Work]:
        """Welfare concerns first, then the other flagged ones, and last those that are still being marked."""
        waiting = (work for work in self.works if not work.approved)
        return sorted(waiting, key=lambda work: (not work.submission.welfare, work.being_marked, not work.flagged))


def deadline_for(assignment: Assignment, extensions: dict[int, float], pupil: Pupil) -> float:
    return max(assignment.due_at or 0, extensions.get(pupil.id, 0))


async def load_gradebook(db: Reader, group: Class, assignment: Assignment) -> Gradebook:
    task = Task(group, assignment)
    roster = await classes.roster(db, group.id)
    extensions = await assignments.extensions(db, assignment.id)
    current = await submissions.current(db, assignment.id)
    marks = await submissions.marks(db, [submission.id for submission in current])
    stored = None if task.sheet else await submissions.calibration(db, group.teacher_id, criteria_key(task.rubric))
    calibration = Calibration.model_validate_json(stored) if stored else None
    handed_in = {submission.pupil_id: submission for submission in current}
    works = []
    for pupil in roster:
        if submission := handed_in.get(pupil.id):
            machine = GradeResult.model_validate_json(submission.result) if submission.result else None
            machine = apply_calibration(machine, calibration) if machine and calibration else machine
            late = not submission.uploaded and is_late(submission.sent_at, deadline_for(assignment, extensions, pupil))
            works.append(Work(submission, pupil, late, machine, marks[submission.id]))
    return Gradebook(task, roster, extensions, works, calibration)
