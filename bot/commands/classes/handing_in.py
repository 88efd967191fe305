"""/submit, /assignments and /results: a pupil's side of the week."""

import time
from dataclasses import dataclass

from agents.grading.manuscript import count_words
from bot.classroom.access import allows
from bot.classroom.deadlines import is_late
from bot.classroom.gradebook import Task, deadline_for
from bot.classroom.ownership import may_see, pupils_submission
from bot.commands.call import Call
from bot.commands.classes import overview
from bot.commands.classes.choosing import expect, expected
from bot.commands.classes.marking import queue_marking
from bot.commands.classes.materials import read_work, worksheet_blocks
from bot.errors import Declined
from bot.locales import Words
from bot.messages import Block, bold, button, heading, lines, paragraph, row, shorten
from bot.views.classes import announcement, moment, title
from bot.views.marks import released_report, shown_total
from storage import assignments, classes, submissions
from storage.classes import Pupil
from storage.database import Reader, Transaction
from storage.submissions import Submission

MOST_TRIES = 10
LATE_WINDOW_SECONDS = 28 * 86400
_EARLIER_RESULTS = 10
_FEWEST_WORDS = 5


@dataclass(frozen=True)
class Duty:
    """One assignment as it stands for one pupil."""

    task: Task
    pupil: Pupil
    due_at: float
    handed_in: list[Submission]

    @property
    def released(self) -> Submission | None:
        return next((each for each in reversed(self.handed_in) if each.released_mark_id), None)

    def is_open(self, at: float) -> bool:
        return self.released is None and at < self.due_at + LATE_WINDOW_SECONDS


async def _duties(db: Reader, person_id: int) -> list[Duty]:
    duties = []
    for pupil in await classes.places_of(db, person_id):
        group = await classes.get(db, pupil.class_id)
        assert group
        handed_in = [each for each in await submissions.of_pupil(db, pupil.id) if may_see(pupil, each)]
        for assignment in await assignments.published(db, group.id):
            due_at = deadline_for(assignment, await assignments.extensions(db, assignment.id), pupil)
            own = [each for each in handed_in if each.assignment_id == assignment.id]
            duties.append(Duty(Task(group, assignment), pupil, due_at, own))
    return sorted(duties, key=lambda duty: duty.due_at)


async def _open_duties(db: Reader, call: Call, at: float) -> list[Duty]:
    if duties := [duty for duty in await _duties(db, call.person.id) if duty.is_open(at)]:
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
    call.session.awaiting, call.effects.safeguarded = None, True
    async with call.commit() as tx:
        await submissions.discard_unfiled(tx, call.person.id, keep=MOST_TRIES - 1)
        submission_id = await submissions.add(tx, None, call.person.id, work, sent_at, uploaded=False)
        if len(duties) == 1:
            await _file(call, tx, submission_id, duties[0].task.assignment.id)
            return
        choices = (
            row(button(_label(duty), "work_for", submission_id, duty.task.assignment.id)) for duty in duties[-10:]
        )
        call.reply(paragraph(call.words("assignments.which")), *choices)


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
    call.reply(*_receipt(duty, submission, replaces, call.words))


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
    for duty in await _duties(call.db, call.person.id):
        if duty.task.assignment.id == call.number():
            sheet = await worksheet_blocks(call, duty.task)
            return call.reply(*announcement(duty.task, duty.due_at, call.words), *sheet)
    raise Declined("core.old_button")


async def results(call: Call) -> None:
    released = [(duty.task, duty.released) for duty in await _duties(call.db, call.person.id) if duty.released]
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

        await call.send_to(tx, group.teacher_id, request)
        call.say("review.second_look.sent")
