"""Marking a worksheet a question at a time, so that one decision covers everyone who gave the same answer."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from bot.classroom.comments import without_overruled
from bot.classroom.gradebook import Gradebook, open_gradebook
from bot.classroom.refusals import NotYours, OutOfDate
from bot.classroom.review import add_mark
from bot.classroom.typed_marks import total_for_scores
from bot.classroom.unit import Unit
from bot.classroom.work import Work
from bot.classroom.worksheet_answers import read_answers
from bot.errors import Declined


@dataclass(frozen=True)
class SameAnswer:
    written: list[str]
    """These are the different ways in which it was written."""
    key: str
    score: float | None
    misconception: str
    works: list[Work]


def same_answers(book: Gradebook, number: int) -> list[SameAnswer]:
    """Answers that the algebra found right are one. Those that wait for the teacher come first, then the commonest."""
    found: dict[tuple[object, ...], SameAnswer] = {}
    for work in book.works:
        sheet, draft = work.homework.sheet, work.draft
        if sheet is None or not 1 <= number <= len(sheet.questions):
            raise NotYours
        if draft is None:
            continue
        question, score = sheet.questions[number - 1], work.scores.get(str(number))
        written = read_answers(work.submission.text, len(sheet.questions)).by_number.get(number, "")
        outcome = draft.criteria[number - 1].comment
        squeezed = "".join(unicodedata.normalize("NFKC", written).casefold().split())
        # A pupil whose answer could not be placed has nothing in common with another such.
        likeness = "" if outcome == "right" else (question.answer, squeezed or outcome == "blank" or work.submission.id)
        named = next((each.text for each in draft.next_steps if each.criterion == str(number)), "")
        key = (
            ""
            if outcome == "right" and book.homework.assignment.own_numbers
            else question.shown_answer or question.answer
        )
        same = found.setdefault((likeness, score), SameAnswer([], key, score, named, []))
        same.works.append(work)
        if (shown := written or (work.submission.text if outcome != "blank" else "")) not in same.written:
            same.written.append(shown)
    return sorted(found.values(), key=lambda same: (same.score is not None, same.score == 1, -len(same.works)))


async def score_question(
    unit: Unit, assignment_id: int, number: int, revisions: Mapping[int, int], score: float
) -> None:
    """`revisions` holds each submission's id with the revision that the teacher saw. A stale one stops them all."""
    book = await open_gradebook(unit.tx, unit.actor, assignment_id)
    if not (book.homework.sheet and 1 <= number <= len(book.homework.sheet.questions)):
        raise NotYours
    if not 0 <= score <= 1:
        raise Declined("review.off_the_scale")
    for submission_id, revision in revisions.items():
        work = book.work(submission_id)
        if work is None or work.revision != revision:
            raise OutOfDate
        scores = {each.key: work.scores.get(each.key) for each in work.homework.criteria} | {str(number): score}
        if scores != work.scores:
            comment = without_overruled(work.comment, work.homework, work.draft, scores)
            await add_mark(unit, work, "score", total_for_scores(work, scores), scores, comment)
