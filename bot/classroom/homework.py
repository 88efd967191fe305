"""An assignment together with its class, and with its stored rubric and worksheet read."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from agents.exercise.schema import Exercise, Sheet
from agents.grading.rubric import Rubric
from agents.grading.schema import CriterionResult
from agents.language import Language, from_code
from agents.verse.schema import Form
from agents.verse.set_work import form_set_by
from bot.classroom.worksheets import sheet_criteria
from bot.text import shorten
from storage.class_records import Assignment, Pupil, SchoolClass, Submission


@lru_cache(maxsize=64)
def read_rubric(stored: str) -> Rubric:
    return Rubric.model_validate_json(stored)


@dataclass(frozen=True)
class Homework:
    school_class: SchoolClass
    assignment: Assignment

    @property
    def language(self) -> Language:
        return from_code(self.assignment.language) or "en"

    @property
    def rubric(self) -> Rubric:
        return read_rubric(self.assignment.rubric)

    @cached_property
    def exercise(self) -> Exercise | None:
        return Exercise.model_validate_json(self.assignment.worksheet) if self.assignment.worksheet else None

    @property
    def sheet(self) -> Sheet | None:
        return self.exercise.sheet if self.exercise else None

    @cached_property
    def criteria(self) -> list[CriterionResult]:
        """These have no scores. A worksheet's criteria are its questions."""
        if self.sheet:
            return sheet_criteria(self.sheet)
        rubric = self.rubric
        return [CriterionResult(key=each.key, name=each.name, weight=rubric.share(each)) for each in rubric.criteria]

    @cached_property
    def verse_form(self) -> Form | None:
        """This is the form of the poem that the wording asks for, if it asks for one."""
        return None if self.assignment.worksheet else form_set_by(self.assignment.topic)

    def out_of(self, key: str) -> float:
        """Returns what a criterion's or a question's score is typed and shown out of."""
        return (self.sheet.questions[int(key) - 1].points or 1) if self.sheet else self.rubric.out_of(key)

    def title(self, length: int = 50) -> str:
        return title_of(self.assignment, length)

    def as_given(self, own_sheet: str | None, submission: Submission | None = None) -> "Homework":
        """Returns it with one pupil's own numbers, and under the rubric that their piece was marked with."""
        rubric = submission.rubric if submission else None
        if not (own_sheet or rubric):
            return self
        given = replace(
            self.assignment, worksheet=own_sheet or self.assignment.worksheet, rubric=rubric or self.assignment.rubric
        )
        return Homework(self.school_class, given)


def criteria_key(rubric: Rubric) -> str:
    """Marks given under the same criteria and weights calibrate one another, whatever the scale."""
    return json.dumps([[each.key, round(rubric.share(each), 3)] for each in rubric.criteria], ensure_ascii=False)


def deadline_for(assignment: Assignment, extensions: dict[int, float], pupil: Pupil) -> float:
    return max(assignment.due_at or 0, extensions.get(pupil.id, 0))


def title_of(assignment: Assignment, length: int = 50) -> str:
    return shorten(assignment.topic, length)
