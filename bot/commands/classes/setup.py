"""/class, /bind, /timezone and /average."""

import time
from typing import get_args

from agents.grading.drafts import read_average
from agents.grading.rubric import Scale
from bot.classroom import erasure, school_classes
from bot.classroom.access import allows
from bot.classroom.marking import own_rubric
from bot.classroom.ownership import classes_of, teachers_of
from bot.classroom.refusals import NotYours
from bot.classroom.rosters import roster_of
from bot.classroom.unit import Unit
from bot.classroom.zones import find_zones, is_fixed, zone_label
from bot.commands.admission import turn_away
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class
from bot.errors import Declined
from bot.messages import button, paragraph, row, shorten
from bot.views.classes import class_card, invitation, moment
from storage.class_records import SchoolClass, Switch

_NO_AVERAGE = ("none", "off", "aucune", "无", "なし", "-")


async def open_class(call: Call) -> None:
    """Shows the current class, switches to a named one, or creates it."""
    name = shorten(call.argument, school_classes.LONGEST_CLASS_NAME)
    current = None if name else await chosen_class(call)
    async with call.unit() as unit:
        school_class = current or await school_classes.named_class(unit.tx, unit.actor, name)
        if school_class is None:
            school_class = await school_classes.create_class(unit, name)
            call.say("classes.created", name=name)
        await _show(call, unit, school_class.id)


async def choose(call: Call) -> None:
    async with call.unit() as unit:
        await _show(call, unit, call.number())


async def switch(call: Call) -> None:
    name = next((each for each in get_args(Switch) if each in call.button_fields), None)
    if name is None:
        raise NotYours
    class_id, on = call.number(), bool(call.number(2))
    async with call.unit() as unit:
        school_class = await school_classes.set_switch(unit, class_id, name, on=on)
        call.say(f"classes.{name}.{'on' if on else 'off'}", name=school_class.name)
        await _show(call, unit, class_id)


async def renew_code(call: Call) -> None:
    async with call.unit() as unit:
        await _show(call, unit, (await school_classes.renew_join_code(unit, call.number())).id)


async def delete(call: Call) -> None:
    school_class = await school_classes.led_class(call.db, call.person, call.number())
    if "sure" not in call.button_fields:
        sure = button(call.words("classes.delete_sure"), "class_delete", school_class.id, "sure")
        call.reply(paragraph(call.words("classes.delete_warning", name=school_class.name)), row(sure))
        return
    await erasure.begin_deleting_class(call.db, call.person, school_class.id)
    async with call.unit() as unit:
        await school_classes.delete_class(unit, school_class.id)
        call.say("classes.deleted", name=school_class.name)


async def bind(call: Call) -> None:
    school_class = await school_classes.class_with_bind_code(call.db, call.argument)
    if school_class is None:
        if call.standing == "anyone":
            return await turn_away(call)
        if not allows(call.standing, "teacher"):
            raise Declined("core.needs_teacher")
        school_class = await _named_class(call)
    if not call.in_group:
        raise Declined("classes.bind_in_group")
    platform, chat = call.message.platform, call.message.chat.model_dump_json()
    async with call.unit() as unit:
        school_class = await school_classes.bind_class(unit, school_class.id, platform, chat, call.argument)
        bound = paragraph(call.words("classes.now_bound", name=school_class.name))
        return call.reply(bound, invitation(school_class, _join_link(call, school_class), call.words))


async def timezone(call: Call) -> None:
    school_class, zones = await chosen_class(call), find_zones(call.argument)
    if not zones:
        raise Declined("classes.unknown_zone", name=school_class.name, zone=zone_label(school_class.zone))
    if len(zones) == 1:
        return await _set_zone(call, school_class.id, zones[0])
    choices = (row(button(zone_label(zone), "class_zone", school_class.id, zone)) for zone in zones)
    return call.reply(paragraph(call.words("deadlines.which_zone", typed=shorten(call.argument, 40))), *choices)


async def choose_zone(call: Call) -> None:
    await _set_zone(call, call.number(), call.argument.partition(":")[2])


async def _set_zone(call: Call, class_id: int, zone: str) -> None:
    async with call.unit() as unit:
        school_class = await school_classes.set_zone(unit, class_id, zone)
        now = moment(time.time(), school_class, call.words)
        notes = [call.words("classes.zone_set", name=school_class.name, now=now)]
        if is_fixed(zone):
            notes.append(call.words("deadlines.fixed_zone"))
        call.reply(*map(paragraph, notes))


async def average(call: Call) -> None:
    school_class, rubric = await chosen_class(call), await own_rubric(call.db, call.person.id)
    scale = rubric.scale if rubric else Scale()
    usual = read_average(call.argument[:40], scale)
    if usual is None and call.argument.casefold() not in _NO_AVERAGE:
        raise Declined("classes.average.how")
    async with call.unit() as unit:
        await school_classes.set_usual_average(unit, school_class.id, usual)
        if usual is None:
            call.say("classes.average.cleared", name=school_class.name)
        else:
            call.say("classes.average.set", name=school_class.name, mark=scale.show(usual, call.language))


async def _named_class(call: Call) -> SchoolClass:
    if not call.argument:
        return await chosen_class(call)
    if school_class := await school_classes.named_class(call.db, call.person, call.argument):
        return school_class
    raise Declined("classes.unknown", name=shorten(call.argument, school_classes.LONGEST_CLASS_NAME))


def _join_link(call: Call, school_class: SchoolClass) -> str | None:
    return call.private_link(f"join_{school_class.join_code}")


async def _show(call: Call, unit: Unit, class_id: int) -> None:
    """Showing a class makes it the current one."""
    school_class = await school_classes.choose_class(unit, class_id)
    roster, teachers = await roster_of(unit.tx, unit.actor, class_id), await teachers_of(unit.tx, school_class)
    others = [each for each in await classes_of(unit.tx, unit.actor) if each.id != class_id]
    call.reply(*class_card(school_class, roster, teachers, others, _join_link(call, school_class), call.words))
