"""What a teacher decides on a card: approving, her own mark or comment, a redraft, and undoing."""

from bot.classroom import release, review
from bot.classroom.gradebook import Gradebook, open_gradebook, open_work
from bot.classroom.learning import Learnt, learn, learn_without
from bot.classroom.refusals import OutOfDate
from bot.classroom.typed_marks import read_mark, read_mark_with_remark
from bot.classroom.unit import Unit
from bot.classroom.work import Work
from bot.commands.call import Call
from bot.commands.classes.choosing import expect, expected, expected_fact
from bot.commands.classes.review import card, next_card
from bot.errors import Declined
from bot.messages import button, lines, paragraph, preformatted, row
from bot.views.marks import shown_total
from storage.class_records import Scores


async def _learn(call: Call, work: Work, total: float | None) -> Learnt | None:
    return await learn(call.db, call.services.tools.pool, call.person, work, total)


async def _show_again(call: Call, submission_id: int) -> None:
    book, work = await open_work(call.db, call.person, submission_id)
    call.reply(paragraph(call.words("review.out_of_date")), *card(call, book, work), in_place=True)


async def _move_on(call: Call, unit: Unit, submission_id: int, first_mark_id: int, passed: list[int]) -> None:
    book, work = await open_work(unit.tx, unit.actor, submission_id)
    mark = shown_total(work.total, work.homework.rubric.scale, call.words)
    outcome = [call.words("review.approved", name=book.name(work), mark=mark)]
    if work.penalised:
        outcome.append(call.words("review.penalty"))
    call.reply(
        lines(outcome),
        row(button(call.words("review.buttons.undo"), "mark_undo", submission_id, first_mark_id)),
        *next_card(call, book, passed),
        in_place=True,
    )


async def approve(call: Call) -> None:
    submission_id, stamp = call.numbers(2)
    book, work = await open_work(call.db, call.person, submission_id)
    learnt = await _learn(call, work, work.total) if work.bears(stamp) and not work.approved else None
    try:
        async with call.unit() as unit:
            mark_id = await review.approve(unit, submission_id, stamp, learnt)
            await _move_on(call, unit, submission_id, mark_id, book.up_to(work))
    except OutOfDate:
        await _show_again(call, submission_id)


async def approve_all(call: Call) -> None:
    assignment_id, last_seen_id = call.numbers(2)
    async with call.unit() as unit:
        count = await review.approve_unflagged(unit, assignment_id, last_seen_id)
        book = await open_gradebook(unit.tx, unit.actor, assignment_id)
        call.reply(paragraph(call.words("review.approved_all", count=count)), *next_card(call, book), in_place=True)


async def _expected_work(call: Call) -> tuple[Gradebook, Work, int]:
    """Returns the piece that the teacher's message is about, and the revision of it that she saw."""
    revision = expected_fact(call, "revision")
    book, work = await open_work(call.db, call.person, expected(call))
    return book, work, work.revision if revision is None else revision


async def mark_under_card(call: Call) -> None:
    book, work, revision = await _expected_work(call)
    typed = read_mark_with_remark(call.argument, work)
    if typed is None and (scored := read_mark(call.argument[:500], work)):
        return await _set_score(call, work, revision, *scored)
    if typed is None:
        raise Declined("review.bad_quick_mark", **_score_help(call, book, work))
    total, scores, remark = typed
    learnt = await _learn(call, work, total)
    try:
        async with call.unit() as unit:
            first_mark_id = await review.mark_and_approve(
                unit, work.submission.id, revision, total, scores, remark, learnt
            )
            await _move_on(call, unit, work.submission.id, first_mark_id, book.up_to(work))
    except OutOfDate:
        await _show_again(call, work.submission.id)
    return None


async def undo(call: Call) -> None:
    submission_id, first_mark_id = call.numbers(2)
    _, work = await open_work(call.db, call.person, submission_id)
    learnt = await learn_without(call.db, call.services.tools.pool, call.person, work, first_mark_id)
    async with call.unit() as unit:
        await review.undo(unit, submission_id, first_mark_id, learnt)
        book, work = await open_work(unit.tx, unit.actor, submission_id)
        call.reply(paragraph(call.words("review.undone", name=book.name(work))), *card(call, book, work), in_place=True)


async def ask_score(call: Call) -> None:
    book, work = await open_work(call.db, call.person, call.number())
    expect(call, "mark_score", work.submission.id, revision=work.revision)
    call.say("review.ask_score", **_score_help(call, book, work))


async def give_score(call: Call) -> None:
    book, work, revision = await _expected_work(call)
    typed = read_mark(call.argument[:500], work)
    if typed is None:
        raise Declined("review.bad_score", **_score_help(call, book, work))
    await _set_score(call, work, revision, *typed)


async def _set_score(call: Call, work: Work, revision: int, total: float | None, scores: Scores) -> None:
    learnt = await _learn(call, work, total) if total is not None else None
    try:
        async with call.unit() as unit:
            await review.set_score(unit, work.submission.id, revision, total, scores, learnt)
            call.reply(*card(call, *await open_work(unit.tx, unit.actor, work.submission.id)))
    except OutOfDate:
        await _show_again(call, work.submission.id)


async def ask_comment(call: Call) -> None:
    book, work = await open_work(call.db, call.person, call.number())
    expect(call, "mark_comment", work.submission.id, revision=work.revision)
    question = paragraph(call.words("review.ask_comment", name=book.name(work)))
    call.reply(question, *([preformatted(work.comment)] if work.comment else []))


async def give_comment(call: Call) -> None:
    _, work, revision = await _expected_work(call)
    if not call.argument:
        raise Declined("review.bad_comment", count=review.LONGEST_COMMENT)
    comment = "" if call.argument == "-" else call.argument
    if comment.startswith(("+", "＋")):
        comment = f"{comment[1:].strip()}\n\n{work.comment}".strip()
    try:
        async with call.unit() as unit:
            await review.set_comment(unit, work.submission.id, revision, comment)
            call.reply(*card(call, *await open_work(unit.tx, unit.actor, work.submission.id)))
    except OutOfDate:
        await _show_again(call, work.submission.id)


async def return_for_redraft(call: Call) -> None:
    """It reaches the pupil at once, so the teacher confirms it."""
    submission_id, stamp = call.numbers(2)
    book, work = await open_work(call.db, call.person, submission_id)
    if "sure" not in call.button_fields:
        mark = shown_total(work.total, work.homework.rubric.scale, call.words)
        sure = button(call.words("review.redraft.sure"), "mark_return", submission_id, stamp, "sure")
        call.reply(paragraph(call.words("review.redraft.confirm", name=book.name(work), mark=mark)), row(sure))
        return
    try:
        async with call.unit() as unit:
            await release.return_for_redraft(unit, submission_id, stamp)
            returned = paragraph(call.words("review.redraft.returned", name=book.name(work)))
            after = await open_gradebook(unit.tx, unit.actor, book.homework.assignment.id)
            call.reply(returned, *next_card(call, after, book.up_to(work)), in_place=True)
    except OutOfDate:
        await _show_again(call, submission_id)


def _score_help(call: Call, book: Gradebook, work: Work) -> dict[str, object]:
    homework = work.homework
    last = homework.criteria[-1]
    top = call.words.number(homework.out_of(last.key))
    return {
        "name": book.name(work),
        "total": homework.rubric.scale.show(0.75, call.language),
        "criterion": f"{last.name} {top}",
    }
