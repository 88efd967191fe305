"""A worksheet, marked a question at a time."""

from aiohttp import web
from pydantic import BaseModel, Field

from agents.grading.rubric import Scale
from bot.classroom import by_question
from bot.classroom.gradebook import open_gradebook
from bot.classroom.refusals import NotYours
from bot.errors import Declined
from bot.media.typeset.unicode import to_unicode
from bot.views.marks import shown_score
from bot.web.marking.anonymity import Naming
from bot.web.visit import Visit, redirect


class _Decision(BaseModel):
    pieces: str = Field(pattern=r"^\d{1,15}:\d{1,9}(?: \d{1,15}:\d{1,9})*$")
    """Each is a submission's id with the revision that the teacher saw."""
    share: str = ""
    points: str = ""


async def show(visit: Visit) -> web.Response:
    book, number = await open_gradebook(visit.db, visit.person, visit.number("assignment")), visit.number("question")
    homework, words = book.homework, visit.words
    if homework.sheet is None or not 1 <= number <= len(homework.sheet.questions):
        raise NotYours
    drafted = [work for work in book.works if work.draft]
    return visit.page(
        "marking/questions.html",
        book=book,
        naming=Naming(visit, book),
        number=number,
        question=homework.sheet.questions[number - 1],
        top=words.number(homework.out_of(str(number)), 2),
        answers=by_question.same_answers(book, number),
        waiting=[sum(work.scores.get(each.key) is None for work in drafted) for each in homework.criteria],
        photographed=[work for work in book.to_review if work.draft is None],
        plain=to_unicode,
        shown=lambda score: shown_score(homework, str(number), score, words),
    )


async def score(visit: Visit) -> web.Response:
    decision, assignment_id, number = await visit.body(_Decision), visit.number("assignment"), visit.number("question")
    homework = (await open_gradebook(visit.db, visit.person, assignment_id)).homework
    if homework.sheet is None or not 1 <= number <= len(homework.sheet.questions):
        raise NotYours
    scale = Scale(maximum=1 if decision.share else homework.out_of(str(number)))
    if (share := scale.read(decision.share or decision.points)) is None:
        raise Declined("review.off_the_scale")
    revisions = {int(piece): int(revision) for piece, revision in (each.split(":") for each in decision.pieces.split())}
    async with visit.unit() as unit:
        await by_question.score_question(unit, assignment_id, number, revisions, share)
    return redirect(visit.request.path)
