"""Handed-in photos become text once the pupil confirms what a machine read. The hand-in keeps its time."""

from bot.classroom import hand_in
from bot.classroom.hand_in import Receipt
from bot.classroom.refusals import NotYours
from bot.commands.call import Call
from bot.commands.classes.choosing import expect
from bot.commands.grading_intake import transcribe
from bot.media.scans import can_read_scans
from bot.messages import Block, button, heading, paragraph, row
from storage.grades import Essay, EssayFile


def reading_offer(call: Call, receipt: Receipt) -> list[Block]:
    """It is the pupil's choice, because a name in a photo cannot be blanked out."""
    if not (
        hand_in.is_photographed_essay(receipt.duty, receipt.submission) and can_read_scans(call.model_name("vision"))
    ):
        return []
    read = button(call.words("assignments.photos.read"), "work_read", receipt.submission.id)
    return [
        paragraph(call.words("assignments.photos.offer" if call.model_name("vision") else "scans.offer")),
        row(read),
    ]


async def read_pages(call: Call) -> None:
    words = call.words
    submission, files = await hand_in.own_photos(call.db, call.person, call.number())
    pages = [EssayFile(file.name, file.media_type, file.data) for file in files]
    essay = await transcribe(call, Essay(call.person.id, submission.label, ""), pages)
    expect(call, "work_pages", submission.id)
    if essay.state != "to_confirm":
        blocks: list[Block] = [paragraph(words("assignments.photos.failed"))]
        if essay.cause == "vision_down":
            blocks.append(row(button(words("core.try_again"), "work_read", submission.id)))
        return call.reply(*blocks)
    call.session.state["transcript"] = {"reading": call.entry_id, "of": submission.id, "text": essay.text}
    return call.reply(
        heading(words("grading.photos.read", pages=words("grading.photos.pages", count=len(pages)))),
        paragraph(essay.text),
        paragraph(words("assignments.photos.check" if call.model_name("vision") else "scans.check_hand_in")),
        row(button(words("grading.buttons.confirm"), "work_confirm", submission.id, len(pages), call.entry_id)),
    )


async def confirm(call: Call) -> None:
    """Confirms only the reading above the button."""
    submission_id, pages_read, reading = call.numbers(3)
    transcript = call.session.state.pop("transcript", {})
    if (transcript.get("of"), transcript.get("reading")) != (submission_id, reading):
        raise NotYours
    async with call.unit() as unit:
        await hand_in.confirm_transcript(unit, submission_id, transcript["text"], pages_read)
        call.say("assignments.photos.confirmed", number=submission_id)
