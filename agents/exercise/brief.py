"""What code makes of a request before anything is written. Both engines and the checks work from it."""

from dataclasses import dataclass

from agents.exercise.amendments import adds_questions, read_amended
from agents.exercise.generators.request import read_request
from agents.exercise.generators.request.schema import SheetRequest
from agents.exercise.generators.sheet import MOST_QUESTIONS
from agents.exercise.schema import ExerciseRequest, Revision, Shortfall

_MOST_PARTS = 6


@dataclass(frozen=True)
class SheetBrief:
    request: ExerciseRequest
    understood: SheetRequest
    """The request, with every later message that amended it."""
    changes: list[str]
    amendment: SheetRequest | None
    """This is the message in hand, when it amends the request."""
    count: tuple[int, int] | None
    """The fewest and most questions that the sheet may have."""
    left_out: tuple[Shortfall, ...]


def read_brief(request: ExerciseRequest) -> SheetBrief:
    revision = request.revision
    changes, amendment = list(revision.sheet.changes) if revision else [], None
    if revision and revision.edit.action == "amend":
        changes.append(revision.edit.words)
    understood = read_amended(request.text, changes, request.language)
    if revision and revision.edit.action == "amend":
        amendment = read_request(revision.edit.words, understood.language, understood)
    count = _revised_count(revision, amendment) if revision else _count(understood)
    is_capped = count is not None and count[0] > MOST_QUESTIONS
    if count:
        count = (max(1, min(count[0], MOST_QUESTIONS)), max(1, min(count[1], MOST_QUESTIONS)))
    left_out = (Shortfall(code="capped", got=str(MOST_QUESTIONS)),) if is_capped else ()
    return SheetBrief(request, understood, changes, amendment, count, left_out)


def _count(request: SheetRequest) -> tuple[int, int] | None:
    """Each part of a problem is a question, and how many parts a problem has is left open."""
    if request.count is None:
        return None
    fewest, most = (each + len(request.own_questions) for each in request.count)
    problems = request.problems if request.problems_on_top and isinstance(request.problems, int) else 0
    return fewest + problems, most + problems * _MOST_PARTS + (2 * len(request.strands) if problems else 0)


def _revised_count(revision: Revision, amendment: SheetRequest | None) -> tuple[int, int] | None:
    edit, size = revision.edit, len(revision.sheet.questions)
    if amendment and adds_questions(edit.words, amendment):
        added = _count(amendment) or (1, MOST_QUESTIONS)
        return size + added[0], size + added[1]
    if amendment and amendment.problems is not None:
        return None
    size += edit.added - (len(edit.questions) if edit.action == "remove" else 0)
    return size, size
