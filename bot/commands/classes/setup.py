"""/teacher, /class, /bind and /timezone."""

import time
from dataclasses import replace
from typing import get_args

from bot.classroom.access import allows, new_code, read_code
from bot.classroom.ownership import own_class
from bot.classroom.zones import find_zone, host_zone
from bot.commands.admission import named_person, turn_away
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class
from bot.errors import Declined
from bot.messages import button, paragraph, row, shorten
from bot.views.classes import class_card, invitation, moment
from storage import classes, people
from storage.classes import Class
from storage.database import Transaction

MOST_CLASSES = 20
_LONGEST_NAME = 40


async def teacher(call: Call) -> None:
    async with call.commit() as tx:
        person = await named_person(call, tx)
        if person and person.role not in ("teacher", "owner"):
            await people.set_role(tx, person.id, "teacher")
            call.send(person, lambda words: [paragraph(words("classes.you_teach"))])
        if person:
            call.say("classes.appointed", name=person.name)
            return
        dismissals = [
            row(button(call.words("classes.dismiss", name=shorten(each.name, 40)), "teacher_dismiss", each.id))
            for each in await people.with_role(tx, "teacher")
        ]
        call.reply(paragraph(call.words("classes.how_to_appoint")), *dismissals)


async def dismiss_teacher(call: Call) -> None:
    async with call.commit() as tx:
        person = await people.get(tx, call.number())
        if person is None or person.role != "teacher":
            raise Declined("core.old_button")
        await people.set_role(tx, person.id, "member")
        call.say("classes.dismissed", name=person.name)


async def open_class(call: Call) -> None:
    """Show the current class, switch to a named one, or create it."""
    name = shorten(call.argument, _LONGEST_NAME)
    group = None if name else await chosen_class(call)
    async with call.commit() as tx:
        taught = await classes.taught_by(tx, call.person.id)
        group = group or next((each for each in taught if each.name.casefold() == name.casefold()), None)
        if group is None:
            if len(taught) >= MOST_CLASSES:
                raise Declined("classes.too_many", count=MOST_CLASSES)
            zone = taught[-1].zone if taught else host_zone()
            group = await classes.create(tx, call.person.id, name, new_code(), new_code(), zone)
            call.say("classes.created", name=name)
        await _show(call, tx, group)


async def choose(call: Call) -> None:
    async with call.commit() as tx:
        await _show(call, tx, await own_class(tx, call.person, call.number()))


async def switch(call: Call) -> None:
    name = next((each for each in get_args(classes.Switch) if each in call.argument.split(":")), None)
    async with call.commit() as tx:
        group = await own_class(tx, call.person, call.number())
        if name is None:
            raise Declined("core.old_button")
        on = bool(call.number(2))
        group = replace(group, conversation=on) if name == "conversation" else replace(group, self_grading=on)
        call.say(f"classes.{name}.{'on' if on else 'off'}", name=group.name)
        await _show(call, tx, group)


async def renew_code(call: Call) -> None:
    async with call.commit() as tx:
        await _show(call, tx, replace(await own_class(tx, call.person, call.number()), join_code=new_code()))


async def delete(call: Call) -> None:
    async with call.commit() as tx:
        group = await own_class(tx, call.person, call.number())
        if call.argument.endswith(":sure"):
            await classes.delete(tx, group.id)
            call.effects.scrub = True
            call.say("classes.deleted", name=group.name)
        else:
            sure = button(call.words("classes.delete_sure"), "class_delete", group.id, "sure")
            call.reply(paragraph(call.words("classes.delete_warning", name=group.name)), row(sure))


async def bind(call: Call) -> None:
    """A teacher binds by being who they are. In a channel, where nobody is, a one-time code stands in."""
    code = read_code(call.argument)
    group = await classes.by_bind_code(call.db, code) if code else None
    if group is None:
        if call.standing == "anyone":
            return await turn_away(call)
        if not allows(call.standing, "teacher"):
            raise Declined("core.needs_teacher")
        group = await _named_class(call)
    if not call.in_group:
        raise Declined("classes.bind_in_group")
    async with call.commit() as tx:
        owner = await people.get(tx, group.teacher_id)
        if owner is None or owner.platform != call.message.platform:
            raise Declined("classes.other_platform")
        await classes.save(tx, replace(group, chat=call.message.chat.model_dump_json(), bind_code=new_code()))
        url = call.private_link(f"join_{group.join_code}")
        call.reply(paragraph(call.words("classes.now_bound", name=group.name)), invitation(group, url, call.words))
    return None


async def timezone(call: Call) -> None:
    group = await chosen_class(call)
    zone = find_zone(call.argument)
    if zone is None:
        raise Declined("classes.unknown_zone", name=group.name, zone=group.zone)
    group = replace(group, zone=zone)
    async with call.commit() as tx:
        await classes.save(tx, group)
        call.say("classes.zone_set", name=group.name, now=moment(time.time(), group, call.words))


async def _named_class(call: Call) -> Class:
    if not call.argument:
        return await chosen_class(call)
    for group in await classes.taught_by(call.db, call.person.id):
        if group.name.casefold() == call.argument.casefold():
            return group
    raise Declined("classes.unknown", name=shorten(call.argument, _LONGEST_NAME))


async def _show(call: Call, tx: Transaction, group: Class) -> None:
    """Also saves the class, which makes it the current one."""
    await classes.save(tx, group)
    others = [each for each in await classes.taught_by(tx, call.person.id) if each.id != group.id]
    url = call.private_link(f"join_{group.join_code}")
    call.reply(*class_card(group, await classes.roster(tx, group.id), others, url, call.words))
