"""/submit and /assignments: a pupil's side of the week."""

import time

from agents.grading.manuscript import count_words
from bot.classroom.access import allows
from bot.classroom.deadlines import is_late
from bot.classroom.duties import Duty, duties_of
from bot.commands.call import Call
from bot.commands.classes import overview
from bot.commands.classes.choosing import expect, expected
from bot.commands.classes.marking import queue_marking
from bot.commands.classes.materials import read_work, worksheet_blocks
from bot.commands.classes.photos import reading_offer
from bot.errors import Declined
from bot.locales import Words
from bot.messages import Block, bold, button, lines, paragraph, row, shorten
from bot.views.classes import announcement, moment, title
from storage import classes, grades, submissions
from storage.database import Reader, Transaction
from storage.submissions import HandedIn, Submission

MOST_TRIES = 10
MOST_PAGES = 20
_FEWEST_WORDS = 5


async def _open_duties(db: Reader, call: Call, at: float) -> list[Duty]:
    if duties := [duty for duty in await duties_of(db, call.person.id) if duty.is_open(at)]:
        return duties
    in_a_class = await classes.places_of(db, call.person.id)
    raise Declined("assignments.nothing_open" if in_a_class else "assignments.not_in_a_class")


async def submit(call: Call) -> None:
    sent_at = call.message.sent_at
    duties = await _open_duties(call.db, call, sent_at)
    work = await read_work(call)
    if work is None:
        call.session.awaiting = "work_submit"
        call.say("assignments.send_it")
        return
    # A stray "thanks" must not replace an essay.
    if not (work.files or any(duty.task.sheet for duty in duties)) and count_words(work.text) < _FEWEST_WORDS:
        raise Declined("assignments.too_short")
    call.session.awaiting = None
    async with call.commit() as tx:
        await _take(call, tx, work, sent_at, duties)


async def _take(call: Call, tx: Transaction, work: HandedIn, sent_at: float, duties: list[Duty]) -> None:
    await submissions.discard_unfiled(tx, call.person.id, keep=MOST_TRIES - 1)
    submission_id = await submissions.add(tx, None, call.person.id, work, sent_at, uploaded=False)
    if len(duties) == 1 and not _is_much_shorter(work, duties[0]):
        await _file(call, tx, submission_id, duties[0].task.assignment.id)
        return
    choices = (row(button(_label(duty), "work_for", submission_id, duty.task.assignment.id)) for duty in duties[-10:])
    call.reply(paragraph(call.words("assignments.which" if len(duties) > 1 else "assignments.much_shorter")), *choices)
    if work.unread:
        expect(call, "work_pages", submission_id)


def _is_much_shorter(work: HandedIn, duty: Duty) -> bool:
    """Typed words that would replace far more are likelier a remark than a new version."""
    if work.files or not duty.handed_in:
        return False
    earlier = duty.handed_in[-1]
    return bool(earlier.unread) or 3 * len(work.text) < len(earlier.text)


async def add_pages(call: Call) -> None:
    """A phone's camera sends pages one at a time."""
    work = await read_work(call)
    async with call.commit() as tx:
        submission = await submissions.get(tx, expected(call))
        is_own = submission is not None and submission.sender_id == call.person.id
        if not (work and submission and is_own and submission.unread) or submission.released_mark_id:
            raise Declined("assignments.nothing_open")
        pages = await submissions.add_files(tx, submission.id, work.files)
        if pages > MOST_PAGES:
            raise Declined("assignments.too_many_pages", count=MOST_PAGES)
        expect(call, "work_pages", submission.id)
        call.say("assignments.pages_added", number=submission.id, count=pages)


async def hand_in_offer(call: Call, db: Reader, essay_id: int) -> list[Block]:
    """Under a self-service mark, which a pupil could otherwise take for having handed in."""
    owed = [duty for duty in await duties_of(db, call.person.id) if duty.is_open(time.time()) and not duty.handed_in]
    offer = row(button(call.words("assignments.hand_it_in"), "work_essay", essay_id))
    return [paragraph(bold(call.words("assignments.not_yet_handed_in"))), offer] if owed else []


async def hand_in_essay(call: Call) -> None:
    async with call.commit() as tx:
        essay = await grades.essay(tx, call.number())
        if essay is None or essay.person_id != call.person.id:
            raise Declined("core.old_button")
        files = [(each.name, each.media_type, each.data) for each in await grades.essay_files(tx, essay.id)]
        label = essay.name or call.words("review.words", count=count_words(essay.text))
        work = HandedIn(label, essay.text, None if essay.state == "read" else "picture", files)
        await _take(call, tx, work, call.message.sent_at, await _open_duties(tx, call, call.message.sent_at))


async def choose_assignment(call: Call) -> None:
    async with call.commit() as tx:
        await _file(call, tx, call.number(), call.number(1))


async def _file(call: Call, tx: Transaction, submission_id: int, assignment_id: int) -> None:
    submission = await submissions.get(tx, submission_id)
    if submission is None or submission.sender_id != call.person.id or submission.assignment_id is not None:
        raise Declined("core.old_button")
    duties = await _open_duties(tx, call, submission.sent_at)
    duty = next((each for each in duties if each.task.assignment.id == assignment_id), None)
    if duty is None:
        raise Declined("core.old_button")
    if len(duty.handed_in) >= MOST_TRIES:
        raise Declined("assignments.too_many_tries", count=MOST_TRIES)
    replaces = await submissions.file_under(tx, submission_id, assignment_id, duty.pupil.id)
    queue_marking(call, submission_id)
    call.effects.safeguarded = True
    if submission.unread:
        expect(call, "work_pages", submission_id)
    call.reply(
        *_receipt(duty, submission, replaces, call.words), *reading_offer(call, duty.task.assignment, submission)
    )


def _label(duty: Duty) -> str:
    return f"{shorten(duty.task.group.name, 15)}: {title(duty.task.assignment, 40)}"


def _receipt(duty: Duty, submission: Submission, replaces: bool, words: Words) -> list[Block]:
    timing = "late" if is_late(submission.sent_at, duty.due_at) else "on_time"
    facts = [
        _label(duty),
        words(f"assignments.receipt.{timing}", when=moment(submission.sent_at, duty.task.group, words)),
        submission.label,
    ]
    notes = [*["replaces"] * replaces, *["unread"] * bool(submission.unread), "next"]
    return [
        lines([bold(words("assignments.receipt.title", number=submission.id)), *facts]),
        paragraph(" ".join(words(f"assignments.receipt.{note}") for note in notes)),
    ]


async def list_assignments(call: Call) -> None:
    if allows(call.standing, "teacher") and await classes.taught_by(call.db, call.person.id):
        return await overview.list_assignments(call)
    blocks: list[Block] = []
    for duty in await _open_duties(call.db, call, time.time()):
        state = "assignments.handed_in" if duty.handed_in else "assignments.not_handed_in"
        due = call.words("assignments.due", when=moment(duty.due_at, duty.task.group, call.words))
        blocks.append(lines([bold(_label(duty)), due, call.words(state)]))
        blocks.append(row(button(_label(duty), "work_show", duty.task.assignment.id)))
    return call.reply(*blocks)


async def show_assignment(call: Call) -> None:
    for duty in await duties_of(call.db, call.person.id):
        if duty.task.assignment.id == call.number():
            sheet = await worksheet_blocks(call, duty.task)
            return call.reply(*announcement(duty.task, duty.due_at, call.words), *sheet)
    raise Declined("core.old_button")
