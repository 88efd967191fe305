"""/submit and /assignments: a pupil's side of the week."""

import time

from agents.grading.manuscript import count_words
from bot.classroom import hand_in, own_work, pupil_sheets
from bot.classroom.hand_in import Receipt, Unfiled
from bot.classroom.ownership import classes_of
from bot.classroom.refusals import NotYours
from bot.classroom.worksheet_answers import opens_with_a_number
from bot.commands.call import Call
from bot.commands.classes import overview
from bot.commands.classes.choosing import expect, expected
from bot.commands.classes.materials import read_work
from bot.commands.classes.photos import reading_offer
from bot.errors import Declined
from bot.media.hand_ins import NotTaken
from bot.messages import Block, bold, button, paragraph, row
from bot.views.assignments import announcement, materials
from bot.views.hand_ins import duty_label, duty_list, receipt_view
from storage import grades
from storage.class_records import HandedIn, KeptFile
from storage.database import Reader


async def submit(call: Call) -> None:
    await own_work.open_duties(call.db, call.person, call.message.sent_at)
    try:
        work = await read_work(call)
    except NotTaken as refusal:
        await _ask_again(call, refusal)
        return
    if work is None:
        call.session.awaiting = "work_submit"
        call.say("assignments.send_it")
        return
    call.session.awaiting = None
    await _hand_in(call, work)


async def _ask_again(call: Call, refusal: NotTaken) -> None:
    """The refusal asks for another file, so the next message is taken as the work."""
    async with call.unit() as unit:
        await hand_in.report_attempt(unit, refusal.cause, call.message.sent_at)
        call.session.awaiting = "work_submit"
        reason = call.words(refusal.key, **refusal.values)
        call.reply(paragraph(reason), paragraph(call.words("assignments.send_again")))


async def submit_if_answers(call: Call) -> bool:
    """A pupil who has a worksheet open may just reply with numbered answers."""
    if call.in_group or not opens_with_a_number(call.message.text):
        return False
    duties = await own_work.duties_of(call.db, call.person)
    if not any(duty.homework.sheet and duty.is_open(call.message.sent_at) for duty in duties):
        return False
    await submit(call)
    return True


async def _hand_in(call: Call, work: HandedIn) -> None:
    async with call.services.hand_in_turns, call.unit() as unit:
        outcome = await hand_in.hand_in(unit, work, call.message.sent_at)
        if isinstance(outcome, Unfiled):
            _ask_which(call, outcome)
        else:
            _acknowledge(call, outcome)


def _ask_which(call: Call, unfiled: Unfiled) -> None:
    submission_id, words = unfiled.submission.id, call.words
    choices = [
        row(button(duty_label(duty), "work_for", submission_id, duty.homework.assignment.id))
        for duty in unfiled.choices
    ]
    if unfiled.much_shorter:
        assignment_id = unfiled.choices[0].homework.assignment.id
        choices.append(row(button(words("assignments.add_as_ending"), "work_ending", submission_id, assignment_id)))
    call.reply(paragraph(words("assignments.much_shorter" if unfiled.much_shorter else "assignments.which")), *choices)
    if unfiled.submission.unread:
        expect(call, "work_pages", submission_id)


def _acknowledge(call: Call, receipt: Receipt) -> None:
    call.effects.safeguarded = True
    if receipt.submission.unread:
        expect(call, "work_pages", receipt.submission.id)
    elif receipt.answers:
        call.session.awaiting = "work_answers"
    call.reply(*receipt_view(receipt, call.words), *reading_offer(call, receipt))


async def choose_assignment(call: Call) -> None:
    async with call.unit() as unit:
        _acknowledge(call, await hand_in.file_under(unit, *call.numbers(2)))


async def add_as_ending(call: Call) -> None:
    submission_id, assignment_id = call.numbers(2)
    async with call.unit() as unit:
        _acknowledge(call, await hand_in.file_under(unit, submission_id, assignment_id, as_ending=True))


async def add_pages(call: Call) -> None:
    if (work := await read_work(call)) is None:
        raise Declined("assignments.nothing_open")
    async with call.unit() as unit:
        submission, pages = await hand_in.add_pages(unit, expected(call), work, call.message.sent_at)
        expect(call, "work_pages", submission.id)
        call.say("assignments.pages_added", number=submission.id, count=pages)


async def hand_in_offer(call: Call, db: Reader, essay_id: int) -> list[Block]:
    """This goes under a self-service mark, which a pupil could otherwise take for having handed in."""
    if not any(duty.is_open(time.time()) and duty.owed for duty in await own_work.duties_of(db, call.person)):
        return []
    offer = row(button(call.words("assignments.hand_it_in"), "work_essay", essay_id))
    return [paragraph(bold(call.words("assignments.not_yet_handed_in"))), offer]


async def hand_in_essay(call: Call) -> None:
    essay = await grades.essay(call.db, call.number())
    if essay is None or essay.person_id != call.person.id:
        raise NotYours
    files = [KeptFile(each.name, each.media_type, each.data) for each in await grades.essay_files(call.db, essay.id)]
    label = essay.name or call.words("review.words", count=count_words(essay.text))
    await _hand_in(call, HandedIn(label, essay.text, None if essay.state == "read" else "picture", files))


async def list_assignments(call: Call) -> None:
    if await classes_of(call.db, call.person):
        return await overview.list_assignments(call)
    return call.reply(*duty_list(await own_work.open_duties(call.db, call.person, time.time()), call.words))


async def show_assignment(call: Call) -> None:
    pool = call.services.tools.pool
    duty = await pupil_sheets.duty_with_own_numbers(call.db, pool, call.person, call.number())
    call.reply(
        *announcement(duty.homework, duty.due_at, call.words),
        *await materials(call.db, pool, duty.homework, call.words),
    )
