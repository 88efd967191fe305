"""/review: a machine's mark is a draft until the teacher approves it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.classroom.gradebook import Gradebook, Work, criteria_key, load_gradebook
from bot.classroom.overrides import Scores, read_override, recalibrate, top_score
from bot.classroom.ownership import own_submission
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_gradebook, expect, expected, gradebook_of
from bot.commands.classes.marking import queue_marking
from bot.errors import Declined
from bot.messages import Block, File, button, heading, paragraph, preformatted, row
from bot.ports import Assessment
from bot.views.classes import title
from bot.views.marks import changes_view, comment_after, comment_of, review_card, shown_total
from storage import submissions
from storage.database import Reader
from storage.submissions import Change

LONGEST_COMMENT = 6000


@dataclass(frozen=True)
class _Decision:
    change: Change
    total: float | None
    scores: Scores
    comment: str


async def _work(db: Reader, call: Call, submission_id: int) -> tuple[Gradebook, Work]:
    group, assignment, _ = await own_submission(db, call.person, submission_id)
    book = await load_gradebook(db, group, assignment)
    if (work := book.work(submission_id)) is None:
        raise Declined("review.replaced")
    return book, work


async def review(call: Call) -> None:
    call.reply(*_next_card(call, await chosen_gradebook(call, lambda book: book.to_review)))


async def open_card(call: Call) -> None:
    call.reply(*review_card(*await _work(call.db, call, call.number()), call.words))


async def find(call: Call) -> None:
    """`/review NAME` opens one pupil's card, approved or not; anything else names an assignment."""
    if call.argument:
        book = await chosen_gradebook(call, lambda book: book.works, named="")
        named = [work for work in book.works if call.argument.casefold() in work.pupil.name.casefold()]
        if len(named) == 1:
            return call.reply(*review_card(book, named[0], call.words))
    return await review(call)


async def skip(call: Call) -> None:
    book, work = await _work(call.db, call, call.number())
    call.reply(*_next_card(call, book, after=work))


async def read(call: Call) -> None:
    _, _, submission = await own_submission(call.db, call.person, call.number())
    files = [
        File(name=name, media_type=media_type, data=data)
        for name, media_type, data in await submissions.files(call.db, submission.id)
    ]
    call.reply(heading(submission.label), *([paragraph(submission.text)] if submission.text else []), *files)


async def changes(call: Call) -> None:
    book, work = await _work(call.db, call, call.number())
    call.reply(*changes_view(book.task, work, call.words))


async def approve(call: Call) -> None:
    book, work = await _work(call.db, call, call.number())
    if work.approved:
        raise Declined("review.already_approved", name=work.pupil.name)
    if work.stamp != call.number(1) or work.total is None:
        call.reply(paragraph(call.words("review.out_of_date")), *review_card(book, work, call.words))
        return

    def confirm(book: Gradebook, work: Work) -> list[Block]:
        mark = shown_total(work.total, book.task.rubric.scale, call.words)
        return [paragraph(call.words("review.approved", name=work.pupil.name, mark=mark)), *_next_card(call, book)]

    await _decide(
        call, book, work, _Decision("approved", work.total, work.scores, comment_of(book.task, work)), confirm
    )


async def approve_all(call: Call) -> None:
    """Only what had come in when the card was shown."""
    async with call.commit() as tx:
        book = await gradebook_of(tx, call, call.number())
        ready = [work for work in book.to_review if not work.flagged and work.total is not None]
        ready = [work for work in ready if work.submission.id <= call.number(1)]
        for work in ready:
            comment = comment_of(book.task, work)
            await submissions.add_mark(tx, work.submission.id, "approved_in_bulk", work.total, work.scores, comment)
        book = await gradebook_of(tx, call, call.number())
        call.reply(paragraph(call.words("review.approved_all", count=len(ready))), *_next_card(call, book))


async def mark_again(call: Call) -> None:
    """After an outage, so that a whole class need not be marked from a stand-in's drafts."""
    async with call.commit() as tx:
        for work in (await gradebook_of(tx, call, call.number())).works:
            if work.worth_retrying:
                await submissions.set_result(tx, work.submission.id, None, None)
                queue_marking(call, work.submission.id)
        call.reply(*_next_card(call, await gradebook_of(tx, call, call.number())))


async def ask_score(call: Call) -> None:
    book, work = await _work(call.db, call, call.number())
    expect(call, "mark_score", work.submission.id)
    call.say("review.ask_score", **_score_help(call, book, work))


async def give_score(call: Call) -> None:
    book, work = await _work(call.db, call, expected(call))
    override = read_override(call.argument[:500], book.task, work)
    if override is None:
        raise Declined("review.bad_score", **_score_help(call, book, work))
    decision = _Decision("score", *override, comment_after(book.task, work, override[1]))
    await _decide(call, book, work, decision, lambda book, work: review_card(book, work, call.words))


async def ask_comment(call: Call) -> None:
    book, work = await _work(call.db, call, call.number())
    expect(call, "mark_comment", work.submission.id)
    current = comment_of(book.task, work)
    call.reply(
        paragraph(call.words("review.ask_comment", name=work.pupil.name)), *[preformatted(current)] * bool(current)
    )


async def give_comment(call: Call) -> None:
    book, work = await _work(call.db, call, expected(call))
    comment = "" if call.argument == "-" else call.argument
    if comment.startswith(("+", "＋")):
        comment = f"{comment[1:].strip()}\n\n{comment_of(book.task, work)}".strip()
    if not call.argument or len(comment) > LONGEST_COMMENT:
        raise Declined("review.bad_comment", count=LONGEST_COMMENT)
    decision = _Decision("comment", work.total, work.scores, comment)
    await _decide(call, book, work, decision, lambda book, work: review_card(book, work, call.words))


async def _decide(
    call: Call, book: Gradebook, work: Work, decision: _Decision, then: Callable[[Gradebook, Work], list[Block]]
) -> None:
    task, submission_id = book.task, work.submission.id
    calibration = None
    if decision.total is not None and decision.change != "comment":
        calibration = await recalibrate(call.db, call.services.tools.pool, task, work, decision.total)
    async with call.commit() as tx:
        # The teacher may have the same card open in two chats.
        if (await _work(tx, call, submission_id))[1].marks != work.marks:
            raise Declined("review.out_of_date")
        await submissions.add_mark(
            tx, submission_id, decision.change, decision.total, decision.scores, decision.comment
        )
        if decision.change == "approved":
            await submissions.set_second_look(tx, submission_id, None)
        if decision.change == "score" and decision.total is not None and work.submission.run_id:
            call.effects.assessments.append(Assessment(work.submission.run_id, "teacher_mark", decision.total))
        if calibration:
            await submissions.save_calibration(
                tx, call.person.id, criteria_key(task.rubric), calibration.model_dump_json()
            )
        call.reply(*then(*await _work(tx, call, submission_id)))


def _score_help(call: Call, book: Gradebook, work: Work) -> dict[str, object]:
    task = book.task
    return {
        "name": work.pupil.name,
        "total": task.rubric.scale.show(0.75, call.language),
        "criterion": f"{task.criteria[-1].name} {top_score(task)}",
        "top": top_score(task),
    }


def _next_card(call: Call, book: Gradebook, after: Work | None = None) -> list[Block]:
    assignment, waiting = book.task.assignment, book.to_review
    if after in waiting:
        position = waiting.index(after) + 1
        waiting = waiting[position:] + waiting[:position]
    if ready := [work for work in waiting if not work.being_marked]:
        return review_card(book, ready[0], call.words)
    if waiting:
        again = button(call.words("review.buttons.check_again"), "work_review", assignment.id)
        by_hand = button(call.words("review.buttons.by_hand"), "mark_open", waiting[0].submission.id)
        return [paragraph(call.words("review.still_marking", count=len(waiting))), row(again, by_hand)]
    done = paragraph(call.words("review.all_done" if book.works else "review.nothing_in", title=title(assignment)))
    release = row(button(call.words("assignments.buttons.release"), "work_release", assignment.id))
    return [done, release] if any(work.ready_to_release for work in book.works) else [done]
