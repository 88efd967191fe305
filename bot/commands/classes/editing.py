"""Changing an assignment's wording, rubric and attachments, before or after it is set."""

from agents.grading.rubric import default_rubric
from bot.classroom import setting
from bot.classroom.homework import Homework
from bot.classroom.instructions import read_instructions
from bot.classroom.marking import own_rubric
from bot.classroom.setting import AssignmentEdit
from bot.classroom.unit import Unit
from bot.commands.call import Call
from bot.commands.classes.choosing import expect, expected
from bot.commands.classes.materials import read_attachments
from bot.messages import Block, button, paragraph, preformatted, row, shorten
from bot.views.assignments import draft_card, terms


async def menu(call: Call) -> None:
    homework = await setting.open_homework(call.db, call.person, call.number())
    words, assignment_id = call.words, homework.assignment.id
    expect(call, "work_edit", assignment_id)
    blocks: list[Block] = [paragraph(words("assignments.edit.how")), preformatted(homework.assignment.topic)]
    if not homework.sheet:
        blocks.append(row(button(words("assignments.edit.use_rubric"), "work_rubric", assignment_id)))
    for attachment in await setting.attachments_of(call.db, homework):
        label = words("assignments.edit.detach", name=shorten(attachment.name, 40))
        blocks.append(row(button(label, "work_detach", assignment_id, attachment.id)))
    call.reply(*blocks)


async def give_change(call: Call) -> None:
    """A message with files attaches them, and any text in it is the new wording."""
    homework = await setting.open_homework(call.db, call.person, expected(call))
    assignment_id = homework.assignment.id
    # A deadline is changed by its own button, so any date here belongs to the wording.
    typed = read_instructions(call.argument, lambda text: False)
    topic = call.argument if typed.deadline else typed.topic
    rubric = homework.rubric.model_copy(update={"scale": typed.scale}) if typed.scale else None
    files = await read_attachments(call)
    async with call.unit() as unit:
        await _confirm(
            call,
            unit,
            await setting.edit(unit, assignment_id, topic=topic or None, rubric=rubric, words=typed.words, files=files),
        )


async def use_rubric(call: Call) -> None:
    rubric = await own_rubric(call.db, call.person.id) or default_rubric(call.language)
    async with call.unit() as unit:
        await _confirm(call, unit, await setting.edit(unit, call.number(), rubric=rubric))


async def detach(call: Call) -> None:
    async with call.unit() as unit:
        homework = await setting.detach(unit, *call.numbers(2))
        call.say("assignments.edit.detached")
        await _show(call, unit, homework)


async def _confirm(call: Call, unit: Unit, edit: AssignmentEdit) -> None:
    if edit.homework.assignment.published:
        name = edit.homework.school_class.name
        call.say("assignments.edit.done", name=name, redrafted=edit.redrafted, kept=edit.kept)
    await _show(call, unit, edit.homework)


async def _show(call: Call, unit: Unit, homework: Homework) -> None:
    attachments = await setting.attachments_of(unit.tx, homework)
    if homework.assignment.published:
        call.reply(*terms(homework, homework.assignment.due_at, attachments, call.words))
    else:
        call.reply(*draft_card(homework, attachments, call.words))
