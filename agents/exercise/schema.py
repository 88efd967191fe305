"""What goes into and comes out of the exercise graph."""

from typing import Literal

from pydantic import BaseModel

from agents.exercise.curriculum.schema import Citation, Curriculum
from agents.exercise.generators.schema import GeneratedQuestion
from agents.language import Language
from agents.maths.schema import KeyCheck, Kind, Locale, Task
from agents.model.errors import Cause

MOST_REVIEWS = 5
PASS_NOTE = 8
OUTSIDE_CURRICULUM_NOTE = 3
LONGEST_REQUEST = 6000


class Question(BaseModel, frozen=True):
    """`text`, `solution` and `hint` are Markdown with `$LaTeX$`."""

    text: str
    answer: str
    """Valid as the key of `check_answer`, with `kind` and the sheet's `locale`."""
    kind: Kind
    solution: str = ""
    hint: str = ""
    task: Task = Task()
    shown_answer: str = ""
    """The answer as Markdown."""
    check: KeyCheck = KeyCheck(status="unchecked", reason="")
    generated: GeneratedQuestion | None = None
    """Set when a built-in generator made the question, which can then make another like it."""

    @property
    def further_hint(self) -> str:
        """The hint, unless the solution already says the same."""
        return "" if self.hint in self.solution else self.hint


class Sheet(BaseModel, frozen=True):
    title: str
    introduction: str = ""
    language: str
    """A two-letter code. A model may write in a language that the interface lacks."""
    locale: Locale
    questions: list[Question]
    citations: list[Citation] = []

    @property
    def content(self) -> list[object]:
        """What must differ for a draft to count as changed."""
        fields = {"text", "answer", "kind", "solution", "hint", "task"}
        return [self.title, self.introduction, self.citations, *(q.model_dump(include=fields) for q in self.questions)]


class Fault(BaseModel, frozen=True):
    """A failed check."""

    code: Literal["count", "key", "stalled", "formula", "repeat", "citation", "not_revised"]
    question: int | None = None
    detail: str
    """In English, for the corrector and the history. It may give an answer away."""


class Review(BaseModel, frozen=True):
    note: int
    comment: str
    changes: list[str] = []
    outside_curriculum: list[int] = []


class Round(BaseModel, frozen=True):
    sheet: Sheet
    faults: list[Fault]
    review: Review | None = None
    """None when the reviewer could not be reached."""

    @property
    def approved(self) -> bool:
        return not self.faults and self.review is not None and self.review.note >= PASS_NOTE


Ending = Literal["approved", "unchanged", "review_limit", "model_failed"]


class Notice(BaseModel, frozen=True):
    """Where the result is not quite what was asked for."""

    code: Literal["model_failed", "capped", "left_out", "english_only", "by_keywords", "hardest", "easiest"]
    value: str = ""


class Exercise(BaseModel, frozen=True):
    version: Literal[1] = 1
    request: str
    change: str = ""
    """On a revision, the words that asked for it."""
    rounds: list[Round]
    delivered: int
    """The position of the best round."""
    ending: Ending
    engine: str
    curriculum: str | None = None
    """The title of the curriculum that was followed."""
    notices: list[Notice] = []

    @property
    def best(self) -> Round:
        return self.rounds[self.delivered]

    @property
    def sheet(self) -> Sheet:
        return self.best.sheet

    @property
    def status(self) -> Literal["approved", "unapproved"]:
        return "approved" if self.best.approved else "unapproved"


class Edit(BaseModel, frozen=True):
    """A change to an exercise, as far as code understands it."""

    action: Literal["harder", "easier", "replace", "remove", "add", "variant", "other"]
    questions: list[int] = []
    """Counted from 1. Empty for the whole sheet."""
    added: int = 0
    words: str = ""


class Revision(BaseModel, frozen=True):
    sheet: Sheet
    edit: Edit

    @property
    def untouched(self) -> list[Question]:
        return [question for n, question in enumerate(self.sheet.questions, start=1) if n not in self.edit.questions]


class ExerciseRequest(BaseModel, frozen=True):
    text: str
    """For a revision, the request that the first sheet answered."""
    language: Language = "en"
    seed: int = 0
    curriculum: Curriculum | None = None
    revision: Revision | None = None


class ExerciseResult(BaseModel, frozen=True):
    exercise: Exercise | None = None
    """None when the request needs a model, and none answered."""
    model_failure: Cause | None = None
