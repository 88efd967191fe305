"""/results, and a pupil's request for a second look."""

from bot.classroom.duties import duties_of
from bot.classroom.ownership import pupils_submission, responsible_for
from bot.commands.call import Call
from bot.commands.classes.choosing import expect, expected
from bot.errors import Declined
from bot.locales import Words
from bot.messages import Block, button, heading, paragraph, row, shorten
from bot.views.classes import title
from bot.views.marks import released_report, shown_total
from storage import assignments, classes, submissions

_EARLIER_RESULTS = 10


async def results(call: Call) -> None:
    released = [(duty.task, duty.released) for duty in await duties_of(call.db, call.person.id) if duty.released]
    if call.message.button:
        released = [(task, submission) for task, submission in released if submission.id == call.number()]
    if not released:
        raise Declined("core.old_button" if call.message.button else "review.no_results")
    marks = await submissions.marks(call.db, [submission.id for _, submission in released])
    reports = [
        (task, next(mark for mark in marks[submission.id] if mark.id == submission.released_mark_id))
        for task, submission in released
    ]
    *earlier, (task, mark) = sorted(reports, key=lambda report: report[1].id)[-_EARLIER_RESULTS:]
    call.reply(*released_report(task, mark, call.words))
    choices = [
        row(
            button(
                f"{shown_total(mark.total, task.rubric.scale, call.words)} · {title(task.assignment, 40)}",
                "result",
                mark.submission_id,
            )
        )
        for task, mark in reversed(earlier)
    ]
    if choices:
        call.reply(heading(call.words("review.earlier")), *choices)


async def ask_second_look(call: Call) -> None:
    _, submission = await pupils_submission(call.db, call.person, call.number())
    if submission.released_mark_id is None or submission.replaced:
        raise Declined("core.old_button")
    if submission.second_look is not None:
        raise Declined("review.second_look.waiting")
    expect(call, "second_look", submission.id)
    call.say("review.second_look.ask")


async def give_reason(call: Call) -> None:
    reason = shorten(call.argument, 500)
    async with call.commit() as tx:
        pupil, submission = await pupils_submission(tx, call.person, expected(call))
        group, assignment = await classes.get(tx, pupil.class_id), await assignments.get(tx, submission.assignment_id)
        assert group and assignment
        await submissions.set_second_look(tx, submission.id, reason)

        def request(words: Words) -> list[Block]:
            text = words("review.second_look.asked", name=pupil.name, title=title(assignment), reason=reason)
            return [paragraph(text), row(button(words("review.buttons.open"), "mark_open", submission.id))]

        await call.send_to(tx, (await responsible_for(tx, group)).id, request)
        call.say("review.second_look.sent")
