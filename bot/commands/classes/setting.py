"""/assign and /extend: setting work, its deadlines, and the one reminder."""

import re
import time
from dataclasses import replace
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from agents.grading.rubric import Rubric
from bot.classroom.deadlines import DeadlineError, is_late, read_deadline
from bot.classroom.gradebook import Task, load_gradebook
from bot.classroom.instructions import read_instructions
from bot.classroom.names import match_name
from bot.classroom.ownership import own_assignment, own_class
from bot.commands.call import Call
from bot.commands.classes.announcing import moved, tell_class
from bot.commands.classes.choosing import chosen_class, chosen_gradebook, expect, expected
from bot.commands.classes.materials import rubric_for_assignment, worksheet_blocks, worksheet_for_assignment
from bot.commands.classes.roster import named_pupil
from bot.errors import Declined
from bot.locales import Words
from bot.messages import Block, button, paragraph, row, shorten
from bot.views.classes import draft_card, moment, names, title
from storage import assignments, classes, submissions
from storage.assignments import Assignment
from storage.classes import Class
from storage.database import Transaction

LONGEST_TOPIC = 3000
_DAY = 86400
_SHORTEST_NOTICE = 1800


async def assign(call: Call) -> None:
    group = await chosen_class(call)
    quoted = call.message.quoted.text if call.message.quoted and not call.message.quoted.from_bot else ""
    typed = read_instructions(f"{quoted}\n{call.argument}", partial(_is_deadline, call, group))
    if not typed.topic:
        call.session.awaiting = "work_topic"
        call.say("assignments.how_to_assign", name=group.name)
        return
    call.session.awaiting = None
    if len(typed.topic) > LONGEST_TOPIC:
        raise Declined("assignments.topic_too_long", count=LONGEST_TOPIC)
    topic, worksheet = await worksheet_for_assignment(call) if typed.worksheet else (typed.topic, None)
    rubric = await rubric_for_assignment(call)
    rubric = rubric.model_copy(update={"scale": typed.scale or rubric.scale})
    async with call.commit() as tx:
        await _draft(call, tx, group, topic, rubric, worksheet, typed.deadline)


async def reuse(call: Call) -> None:
    async with call.commit() as tx:
        group, original = await own_assignment(tx, call.person, call.number())
        if ":" in call.argument:
            target = await own_class(tx, call.person, call.number(1))
            await _draft(call, tx, target, original.topic, Task(group, original).rubric, original.worksheet, "")
            return
        others = [each for each in await classes.taught_by(tx, call.person.id) if each.id != group.id]
        if not others:
            raise Declined("assignments.no_other_class")
        choices = (row(button(each.name, "work_reuse", original.id, each.id)) for each in others)
        call.reply(paragraph(call.words("assignments.reuse_where", title=title(original))), *choices)


async def ask_deadline(call: Call) -> None:
    group, assignment = await own_assignment(call.db, call.person, call.number())
    _ask_deadline(call, group, assignment)


async def give_deadline(call: Call) -> None:
    async with call.commit() as tx:
        group, assignment = await own_assignment(tx, call.person, expected(call))
        due_at = _deadline(call, group, call.argument)
        await assignments.set_deadline(tx, assignment.id, due_at)
        task = Task(group, replace(assignment, due_at=due_at))
        if not assignment.published:
            call.reply(*draft_card(task, call.words))
            return
        _schedule_reminder(call, assignment, due_at)
        call.reply(*moved(task, due_at, call.words))
        await tell_class(call, tx, task, new=False)


async def publish(call: Call) -> None:
    group, assignment = await own_assignment(call.db, call.person, call.number())
    task = Task(group, assignment)
    sheet = [] if assignment.published else await worksheet_blocks(call, task)
    async with call.commit() as tx:
        group, assignment = await own_assignment(tx, call.person, assignment.id)
        if assignment.published:
            raise Declined("assignments.already_set")
        if assignment.due_at is None or is_late(time.time(), assignment.due_at):
            return _ask_deadline(call, group, assignment)
        await assignments.publish(tx, assignment.id)
        await classes.choose(tx, group.id)
        _schedule_reminder(call, assignment, assignment.due_at)
        await tell_class(call, tx, Task(group, assignment), new=True, sheet=sheet)
        again = button(call.words("assignments.buttons.reuse"), "work_reuse", assignment.id)
        call.reply(paragraph(call.words("assignments.set", name=group.name)), row(again))
    return None


async def discard(call: Call) -> None:
    async with call.commit() as tx:
        _, assignment = await own_assignment(tx, call.person, call.number())
        if assignment.published:
            raise Declined("assignments.already_set")
        await assignments.delete(tx, assignment.id)
        call.say("assignments.discarded")


async def withdraw(call: Call) -> None:
    async with call.commit() as tx:
        group, assignment = await own_assignment(tx, call.person, call.number())
        about = {"name": group.name, "title": title(assignment)}
        if not call.argument.endswith(":sure"):
            count = len(await submissions.current(tx, assignment.id))
            sure = button(call.words("assignments.withdraw_sure"), "work_withdraw", assignment.id, "sure")
            call.reply(paragraph(call.words("assignments.withdraw_warning", count=count, **about)), row(sure))
            return
        await assignments.delete(tx, assignment.id)
        call.effects.scrub = True
        call.say("assignments.withdrawn", **about)
        for pupil in await classes.roster(tx, group.id):
            await call.send_to(tx, pupil.person_id, lambda words: [paragraph(words("assignments.withdrawn", **about))])


async def extend(call: Call) -> None:
    """`/extend [#NUMBER] NAME[, NAME…] DEADLINE`"""
    found = re.fullmatch(r"(#\d+)?\s*(.*)", call.argument[:500], re.DOTALL)
    assert found
    book = await chosen_gradebook(call, named=found[1] or "")
    task, text = book.task, found[2]
    group = task.group
    # The earliest cut that leaves a name before it and a deadline after it.
    cuts = (gap.start() for gap in re.finditer(r"(?<=[\s,，:：])|(?<=[\u3040-\u9fff])", text))
    cut = next(
        (at for at in cuts if _is_deadline(call, group, text[at:]) and match_name(text[:at], book.roster).candidates),
        None,
    )
    if cut is None:
        raise Declined("assignments.how_to_extend")
    typed_names = filter(str.strip, re.split(r"[,，、;&]| and | et ", text[:cut].strip(" :：")))
    pupils = [named_pupil(name, book.roster, call) for name in typed_names]
    due_at = _deadline(call, group, text[cut:])
    if due_at <= (task.assignment.due_at or 0):
        raise Declined("assignments.not_later", when=moment(task.assignment.due_at or 0, group, call.words))
    async with call.commit() as tx:
        for pupil in pupils:
            await assignments.extend(tx, task.assignment.id, pupil.id, due_at)
            await call.send_to(tx, pupil.person_id, partial(moved, task, due_at))
        _schedule_reminder(call, task.assignment, due_at)
        call.reply(paragraph(names(pupils, call.words)), *moved(task, due_at, call.words))


async def remind(call: Call) -> None:
    """The task's argument is the assignment and the deadline that it was scheduled for, which may have moved since."""
    async with call.commit() as tx:
        assignment, due_at = await assignments.get(tx, call.number()), call.number(1)
        group = assignment and await classes.get(tx, assignment.class_id)
        if not (assignment and group) or is_late(time.time(), due_at):
            return
        book = await load_gradebook(tx, group, assignment)

        def reminder(words: Words) -> list[Block]:
            when = moment(due_at, group, words)
            return [paragraph(words("assignments.reminder", name=group.name, title=title(assignment), when=when))]

        for pupil in (each for each in book.missing if each.person_id and book.due_at(each) == due_at):
            if await assignments.note_reminder(tx, assignment.id, pupil.id):
                await call.send_to(tx, pupil.person_id, reminder)


async def _draft(
    call: Call, tx: Transaction, group: Class, topic: str, rubric: Rubric, worksheet: str | None, deadline: str
) -> None:
    assignment = await assignments.draft(tx, group.id, topic, call.language, rubric.model_dump_json(), worksheet)
    try:
        due_at = _deadline(call, group, deadline) if deadline else None
    except Declined as declined:  # the topic is kept, and only the date is asked for again
        call.say(declined.key, **declined.values)
        due_at = None
    if due_at is None:
        _ask_deadline(call, group, assignment)
    else:
        await assignments.set_deadline(tx, assignment.id, due_at)
        call.reply(*draft_card(Task(group, replace(assignment, due_at=due_at)), call.words))


def _ask_deadline(call: Call, group: Class, assignment: Assignment) -> None:
    expect(call, "work_deadline", assignment.id)
    call.say("assignments.ask_deadline", name=group.name, title=title(assignment))


def _deadline(call: Call, group: Class, typed: str) -> float:
    now = datetime.fromtimestamp(call.message.sent_at, ZoneInfo(group.zone))
    try:
        return read_deadline(typed, now, call.language).timestamp()
    except DeadlineError as error:
        raise Declined(f"assignments.deadline.{error.cause}", typed=shorten(typed, 40)) from None


def _is_deadline(call: Call, group: Class, typed: str) -> bool:
    """A date that is past or impossible is still a date, and gets its own complaint."""
    try:
        _deadline(call, group, typed)
    except Declined as declined:
        return not declined.key.endswith("unreadable")
    return True


def _schedule_reminder(call: Call, assignment: Assignment, due_at: float) -> None:
    """A day ahead, or half way there when the deadline is under two days off."""
    notice = min(_DAY, (due_at - time.time()) / 2)
    if notice >= _SHORTEST_NOTICE:
        call.enqueue("work_remind", f"{assignment.id}:{due_at:.0f}", due_at=due_at - notice, cancellable=False)
