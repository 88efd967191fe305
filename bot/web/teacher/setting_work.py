"""Setting an essay or a worksheet, and changing it afterwards."""

import time

from aiohttp import web

from agents.exercise.schema import Exercise
from bot.classroom import setting
from bot.classroom.ownership import own_class
from bot.classroom.worksheets import has_own_numbers
from bot.errors import Declined
from bot.media import hand_ins
from bot.media.typeset.unicode import to_unicode
from bot.web.teacher.fields import deadline_field, read_deadline, read_number, read_scale, scale_field
from bot.web.teacher.forms import Actions, Form, Outcome, teacher_page, whole_number
from bot.web.teacher.rubric import present_rubric
from bot.web.teacher.worksheets import chosen_worksheet
from bot.web.visit import Visit, redirect

_WEEK = 7 * 86400


async def _worksheet(visit: Visit) -> Exercise | None:
    stored = await chosen_worksheet(visit)
    return Exercise.model_validate_json(stored.payload) if stored else None


def _length(visit: Visit, form: Form) -> int | None:
    return round(read_number(form["words"], visit.words("desk.work.length"))) if form["words"] else None


async def show_new(visit: Visit, outcome: Outcome) -> web.Response:
    school_class = await own_class(visit.db, visit.person, visit.number("class"))
    worksheet, rubric = await _worksheet(visit), await present_rubric(visit)
    present = {
        "topic": to_unicode(worksheet.sheet.title) if worksheet else "",
        "due": deadline_field(time.time() + _WEEK, school_class)[:11] + "23:59",
        "scale": scale_field((worksheet and setting.scale_of_points(worksheet)) or rubric.scale),
        "words": "",
    }
    return teacher_page(
        visit,
        "work",
        outcome,
        school_class=school_class,
        homework=None,
        sheet=worksheet.sheet if worksheet else None,
        may_vary=bool(worksheet and has_own_numbers(worksheet.sheet)),
        rubric=rubric,
        present=present,
        attachments=[],
    )


async def _set(visit: Visit, form: Form) -> web.Response:
    school_class = await own_class(visit.db, visit.person, visit.number("class"))
    due_at, length = read_deadline(form["due"], school_class, time.time()), _length(visit, form)
    rubric = (await present_rubric(visit)).model_copy(update={"scale": read_scale(form["scale"])})
    worksheet, files = await _worksheet(visit), await hand_ins.read_attachments(visit.pool, form.files, visit.words)
    async with visit.unit() as unit:
        homework = await setting.draft_assignment(
            unit,
            school_class.id,
            form["topic"],
            visit.words.language,
            rubric,
            worksheet=worksheet,
            words=length,
            own_numbers=bool(form["own_numbers"]),
            files=files,
        )
        await setting.set_deadline(unit, homework.assignment.id, due_at)
        await setting.publish(unit, homework.assignment.id)
    return redirect(f"/desk/assignments/{homework.assignment.id}")


async def show_editing(visit: Visit, outcome: Outcome) -> web.Response:
    homework = await setting.open_homework(visit.db, visit.person, visit.number("assignment"))
    assignment = homework.assignment
    present = {
        "topic": assignment.topic,
        "due": deadline_field(assignment.due_at, homework.school_class) if assignment.due_at else "",
        "scale": scale_field(homework.rubric.scale),
        "words": assignment.words or "",
    }
    return teacher_page(
        visit,
        "work",
        outcome,
        school_class=homework.school_class,
        homework=homework,
        sheet=homework.sheet,
        may_vary=False,
        rubric=homework.rubric,
        present=present,
        attachments=await setting.attachments_of(visit.db, homework),
    )


async def _edit(visit: Visit, form: Form) -> Outcome:
    homework = await setting.open_homework(visit.db, visit.person, visit.number("assignment"))
    school_class, before, length = homework.school_class, homework.assignment, _length(visit, form)
    if before.words and not length:
        raise Declined("desk.work.length_stays")
    scale = homework.rubric.scale if form["scale"] == scale_field(homework.rubric.scale) else read_scale(form["scale"])
    rubric = await present_rubric(visit) if form["use_rubric"] else homework.rubric
    rubric = rubric.model_copy(update={"scale": scale})
    files = await hand_ins.read_attachments(visit.pool, form.files, visit.words)
    note = visit.words("desk.saved")
    async with visit.unit() as unit:
        for name in form.fields:
            if name.startswith("detach_"):
                await setting.detach(unit, before.id, whole_number(name.removeprefix("detach_")))
        # A deadline that has gone by may stay as it is.
        if form["due"] != deadline_field(before.due_at or 0, school_class):
            await setting.set_deadline(unit, before.id, read_deadline(form["due"], school_class, unit.now))
        if files or (form["topic"], rubric, length) != (before.topic, homework.rubric, before.words):
            edit = await setting.edit(unit, before.id, topic=form["topic"], rubric=rubric, words=length, files=files)
            note = visit.words(
                "assignments.edit.done", name=school_class.name, redrafted=edit.redrafted, kept=edit.kept
            )
    return Outcome([note])


NEW_ACTIONS: Actions = {"save": _set}
EDITING_ACTIONS: Actions = {"save": _edit}
