"""Handed-in photos become text once the pupil confirms what a vision model read. The hand-in keeps its time."""

from bot.classroom.ownership import pupils_submission
from bot.commands.call import Call
from bot.commands.classes.choosing import expect
from bot.commands.classes.marking import queue_marking
from bot.commands.grading_intake import transcribe
from bot.errors import Declined
from bot.messages import Block, button, heading, paragraph, row
from storage import assignments, submissions
from storage.assignments import Assignment
from storage.database import Reader
from storage.grades import Essay, EssayFile
from storage.submissions import Submission


def reading_offer(call: Call, assignment: Assignment, submission: Submission) -> list[Block]:
    """It is the pupil's choice, because a name in a photo cannot be blanked out."""
    if not (_is_photographed_essay(assignment, submission) and call.model_name("vision")):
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


def _is_photographed_essay(assignment: Assignment, submission: Submission) -> bool:
    return submission.unread == "picture" and not (assignment.worksheet or submission.text or submission.replaced)


async def _own_photos(db: Reader, call: Call) -> Submission:
    """The button's submission, while it is this pupil's latest and the teacher has not marked it."""
    _, submission = await pupils_submission(db, call.person, call.number())
    assignment = await assignments.get(db, submission.assignment_id)
    marks = (await submissions.marks(db, [submission.id]))[submission.id]
    is_own = submission.sender_id == call.person.id
    if marks or not (is_own and assignment and _is_photographed_essay(assignment, submission)):
        raise Declined("core.old_button")
    return submission
