"""What code makes of a request before anything is written. Both engines and the checks work from it."""

from dataclasses import dataclass

from agents.exercise.generators.counts import read_count
from agents.exercise.generators.request import read_request
from agents.exercise.generators.schema import SheetRequest
from agents.exercise.generators.sheet import MOST_QUESTIONS
from agents.exercise.schema import ExerciseRequest, Notice
from agents.maths.schema import locale_of


@dataclass(frozen=True)
class Brief:
    request: ExerciseRequest
    understood: SheetRequest
    count: tuple[int, int] | None
    """The fewest and most questions that the sheet may have."""
    notices: tuple[Notice, ...]


def read_brief(request: ExerciseRequest) -> Brief:
    count = read_count(request.text)
    if revision := request.revision:
        removed = len(revision.edit.questions) if revision.edit.action == "remove" else 0
        size = len(revision.sheet.questions) + revision.edit.added - removed
        count = (size, size)
    notices = (Notice(code="capped", value=str(MOST_QUESTIONS)),) if count and count[0] > MOST_QUESTIONS else ()
    if count:
        count = (max(1, min(count[0], MOST_QUESTIONS)), max(1, min(count[1], MOST_QUESTIONS)))
    return Brief(request, read_request(request.text, locale_of(request.language)), count, notices)
