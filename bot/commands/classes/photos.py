"""Handed-in photos become text once the pupil confirms what a vision model read. The hand-in keeps its time."""

from bot.classroom.duties import duties_of
from bot.classroom.gradebook import Task
from bot.commands.call import Call
from bot.commands.classes.choosing import expect
from bot.commands.classes.marking import queue_marking
from bot.commands.grading_intake import transcribe
from bot.errors import Declined
from bot.messages import Block, button, heading, paragraph, row
from storage import submissions
from storage.database import Reader
from storage.grades import Essay, EssayFile
from storage.submissions import Submission


def reading_offer(call: Call, task: Task, submission: Submission) -> list[Block]:
    """It is the pupil's choice, because a name in a photo cannot be blanked out."""
    if not (_is_photographed_essay(task, submission) and call.model_name("vision")):
        return []
    read = button(call.words("assignments.photos.read"), "work_read", submission.id)
    return [paragraph(call.words("assignments.photos.offer")), row(read)]


async def read_pages(call: Call) -> None:
    submission = await _own_photos(call.db, call)
    pages = [EssayFile(*file) for file in await submissions.files(call.db, submission.id)]
    essay = await transcribe(call, Essay(call.person.id, submission.label, ""), pages)
    expect(call, "work_pages", submission.id)
    if essay.state != "to_confirm":
        again = row(button(call.words("core.try_again"), "work_read", submission.id))
        call.reply(paragraph(call.words("assignments.photos.failed")), *[again] * (essay.cause == "vision_down"))
        return
    call.session.state["transcript"] = {"reading": call.entry_id, "of": submission.id, "text": essay.text}
    confirm = button(call.words("grading.buttons.confirm"), "work_confirm", submission.id, len(pages), call.entry_id)
    call.reply(
        heading(call.words("grading.photos.read", pages=call.words("grading.photos.pages", count=len(pages)))),
        paragraph(essay.text),
        paragraph(call.words("assignments.photos.check")),
        row(confirm),
    )


async def confirm(call: Call) -> None:
    """Only the reading above the button, and only if no page has come since."""
    async with call.commit() as tx:
        submission = await _own_photos(tx, call)
        transcript = call.session.state.pop("transcript", {})
        is_latest = (transcript.get("of"), transcript.get("reading")) == (submission.id, call.number(2))
        if not is_latest or len(await submissions.files(tx, submission.id)) != call.number(1):
            raise Declined("core.old_button")
        await submissions.set_text(tx, submission.id, transcript["text"])
        queue_marking(call, submission.id)
        call.say("assignments.photos.confirmed", number=submission.id)


def _is_photographed_essay(task: Task, submission: Submission) -> bool:
    return submission.unread == "picture" and not (task.sheet or submission.text or submission.replaced)


async def _own_photos(db: Reader, call: Call) -> Submission:
    """The button's submission, while it is this pupil's latest and the teacher has not marked it."""
    for duty in await duties_of(db, call.person.id):
        for submission in duty.handed_in:
            is_own = submission.id == call.number() and submission.sender_id == call.person.id
            if is_own and _is_photographed_essay(duty.task, submission):
                if (await submissions.marks(db, [submission.id]))[submission.id]:
                    raise Declined("core.old_button")
                return submission
    raise Declined("core.old_button")
