"""/assign: drafting work, setting it, reusing it and withdrawing it."""

from functools import partial

from agents.grading.drafts import read_average
from agents.grading.rubric import default_rubric
from bot.classroom import erasure, school_classes, setting
from bot.classroom.gradebook import open_gradebook
from bot.classroom.homework import Homework
from bot.classroom.instructions import read_instructions
from bot.classroom.marking import own_rubric
from bot.classroom.ownership import classes_of
from bot.classroom.unit import Unit
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class
from bot.commands.classes.dating import ask_deadline, reads_as_deadline, take_deadline
from bot.commands.classes.materials import own_files, read_attachments
from bot.errors import Declined
from bot.messages import button, paragraph, row


async def assign(call: Call) -> None:
    school_class = await chosen_class(call)
    quoted = call.message.quoted.text if call.message.quoted and not call.message.quoted.from_bot else ""
    typed = read_instructions(f"{quoted}\n{call.argument}", partial(reads_as_deadline, call, school_class))
    if not typed.topic:
        if own_files(call.message):
            raise Declined("assignments.topic_with_file")
        call.session.awaiting = "work_topic"
        call.say("assignments.how_to_assign", name=school_class.name)
        return
    call.session.awaiting = None
    worksheet = await setting.latest_worksheet(call.db, call.person) if typed.worksheet else None
    rubric = await own_rubric(call.db, call.person.id) or default_rubric(call.language)
    scale = typed.scale or (worksheet and setting.scale_of_points(worksheet)) or rubric.scale
    average = read_average(typed.average, scale) if typed.average else None
    if typed.average and average is None:
        raise Declined("classes.average.how")
    files = await read_attachments(call)
    async with call.unit() as unit:
        if average:
            await school_classes.set_usual_average(unit, school_class.id, average)
            call.say("classes.average.set", name=school_class.name, mark=scale.show(average, call.language))
        homework = await setting.draft_assignment(
            unit,
            school_class.id,
            worksheet.sheet.title if worksheet else typed.topic,
            call.language,
            rubric.model_copy(update={"scale": scale}),
            worksheet=worksheet,
            words=typed.words,
            own_numbers=typed.own_numbers,
            files=files,
        )
        await _date(call, unit, homework, typed.deadline)


async def _date(call: Call, unit: Unit, homework: Homework, typed: str) -> None:
    if typed:
        try:
            return await take_deadline(call, unit, homework, typed)
        except Declined as declined:  # The topic is kept, and only the date is asked for again.
            call.say(declined.key, **declined.values)
    return ask_deadline(call, homework)


async def reuse(call: Call) -> None:
    if call.button_fields[1:]:
        async with call.unit() as unit:
            return ask_deadline(call, await setting.reuse(unit, *call.numbers(2)))
    original = await setting.open_homework(call.db, call.person, call.number())
    others = [each for each in await classes_of(call.db, call.person) if each.id != original.school_class.id]
    if not others:
        raise Declined("assignments.no_other_class")
    choices = (row(button(each.name, "work_reuse", original.assignment.id, each.id)) for each in others)
    return call.reply(paragraph(call.words("assignments.reuse_where", title=original.title())), *choices)


async def publish(call: Call) -> None:
    try:
        async with call.unit() as unit:
            homework = await setting.publish(unit, call.number())
            again = button(call.words("assignments.buttons.reuse"), "work_reuse", homework.assignment.id)
            call.reply(paragraph(call.words("assignments.set", name=homework.school_class.name)), row(again))
    except setting.NoDeadline:
        ask_deadline(call, await setting.open_homework(call.db, call.person, call.number()))


async def discard(call: Call) -> None:
    async with call.unit() as unit:
        await setting.discard(unit, call.number())
        call.say("assignments.discarded")


async def withdraw(call: Call) -> None:
    book = await open_gradebook(call.db, call.person, call.number())
    assignment_id = book.homework.assignment.id
    about = {"name": book.homework.school_class.name, "title": book.homework.title()}
    if "sure" not in call.button_fields:
        sure = button(call.words("assignments.withdraw_sure"), "work_withdraw", assignment_id, "sure")
        call.reply(paragraph(call.words("assignments.withdraw_warning", count=len(book.works), **about)), row(sure))
        return
    await erasure.begin_withdrawing(call.db, call.person, assignment_id)
    async with call.unit() as unit:
        await setting.withdraw(unit, assignment_id)
        call.say("assignments.withdrawn", **about)
