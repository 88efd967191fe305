"""/roster and /join."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.classroom.access import read_code
from bot.classroom.names import match_name, same_name
from bot.classroom.ownership import own_pupil
from bot.commands.admission import turn_away
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class, expect, expected
from bot.errors import Declined
from bot.media.rosters import LONGEST_NAME, Listed, NoNameColumn, pasted_roster, read_roster
from bot.media.unreadable import Unreadable
from bot.messages import button, paragraph, row, shorten
from bot.views.classes import names, roster_view
from storage import classes, people
from storage.classes import Class, Pupil
from storage.database import Transaction

MOST_PUPILS = 500
_EDIT = re.compile(r"(remove|unlink|rename)\s+([^=\n]+?)(?:\s*=\s*(.+))?", re.IGNORECASE)


def named_pupil(typed: str, roster: Sequence[Pupil], call: Call) -> Pupil:
    """A whole name, or a part of one that fits a single pupil."""
    match = match_name(typed[:200], roster)
    if match.sure or len(match.candidates) == 1:
        return match.sure or match.candidates[0]
    if match.candidates:
        raise Declined("classes.roster.which", names=names(match.candidates, call.words))
    raise Declined("classes.roster.nobody", name=shorten(typed, 40))


async def roster(call: Call) -> None:
    group = await chosen_class(call)
    edit = _EDIT.fullmatch(call.argument)
    listed = [] if edit else await _listed(call)
    async with call.commit() as tx:
        if edit:
            pupil = named_pupil(edit[2], await classes.roster(tx, group.id), call)
            if edit[1].lower() == "remove":
                sure = button(call.words("classes.roster.remove_sure"), "pupil_remove", pupil.id)
                call.reply(paragraph(call.words("classes.roster.remove_warning", name=pupil.name)), row(sure))
                return
            if edit[1].lower() == "unlink":
                await classes.save_pupil(tx, replace(pupil, person_id=None, confirmed=False))
            else:
                await _rename(tx, pupil, edit[3] or "")
        elif listed:
            added = await _import(tx, group, listed)
            call.say("classes.roster.imported", added=added, known=len(listed) - added)
        await _show(call, tx, group)


async def remove(call: Call) -> None:
    async with call.commit() as tx:
        group, pupil = await own_pupil(tx, call.person, call.number())
        await classes.remove_pupil(tx, pupil.id)
        call.effects.scrub = True
        call.say("classes.roster.removed", name=pupil.name, group=group.name)


async def join(call: Call) -> None:
    found = re.fullmatch(r"(\w{4}[-\s]?\w{4})(?:\s+(.+))?", call.argument, re.DOTALL)
    code = found and read_code(found[1])
    if call.person.role == "revoked" or (call.standing == "anyone" and not code):
        return await turn_away(call)
    call.require_private_chat()
    group = await classes.by_join_code(call.db, code) if code else None
    if not (found and group):
        raise Declined("classes.join.wrong_code" if code else "classes.join.how")
    call.private = True
    async with call.commit() as tx:
        await _enrol(call, tx, group, found[2])
    return None


async def give_name(call: Call) -> None:
    name = call.argument
    if not name or len(name) > LONGEST_NAME or "\n" in name:
        raise Declined("classes.join.not_a_name")
    async with call.commit() as tx:
        pupil = await classes.pupil(tx, expected(call))
        if pupil is None or pupil.person_id != call.person.id:
            raise Declined("core.old_button")
        call.say("classes.join.named", name=(await _rename(tx, pupil, name)).name)


async def _enrol(call: Call, tx: Transaction, group: Class, typed_name: str | None) -> None:
    listed = await classes.roster(tx, group.id)
    if group.teacher_id == call.person.id:
        raise Declined("classes.join.own_class", name=group.name)
    if mine := next((pupil for pupil in listed if pupil.person_id == call.person.id), None):
        raise Declined("classes.join.already", group=group.name, name=mine.name)
    name = shorten(typed_name or call.person.name, LONGEST_NAME)
    unclaimed = [pupil for pupil in listed if pupil.person_id is None]
    if line := match_name(name, unclaimed).sure:
        pupil = replace(line, person_id=call.person.id)
        await classes.save_pupil(tx, pupil)
    elif len(listed) >= MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    else:
        pupil = await classes.add_pupil(tx, group.id, name, person_id=call.person.id)
    if call.person.role == "stranger":
        await people.set_role(tx, call.person.id, "member")
    texts = [call.words("classes.join.joined", group=group.name, name=pupil.name), call.words("classes.join.notice")]
    if unclaimed and not (line or typed_name):
        expect(call, "pupil_name", pupil.id)
        texts.append(call.words("classes.join.ask_name"))
    call.reply(*map(paragraph, texts))


async def _rename(tx: Transaction, pupil: Pupil, name: str) -> Pupil:
    """Taking the name of a line that has no account makes the two lines one."""
    if not (name := shorten(name, LONGEST_NAME)):
        raise Declined("classes.roster.help")
    others = [each for each in await classes.roster(tx, pupil.class_id) if each.id != pupil.id and not each.person_id]
    renamed = replace(pupil, name=name)
    if pupil.person_id and (line := match_name(name, others).sure):
        await classes.merge_pupils(tx, line.id, pupil.id)
        renamed = replace(line, person_id=pupil.person_id, erasure_asked=pupil.erasure_asked)
    await classes.save_pupil(tx, renamed)
    return renamed


async def _listed(call: Call) -> list[Listed]:
    if not (files := call.message.all_files):
        return pasted_roster(call.argument)
    try:
        listed = await read_roster(call.services.tools.pool, files[0])
    except Unreadable as problem:
        raise Declined("classes.as_said", text=problem.explain(call.words, files[0].name)) from None
    except NoNameColumn as error:
        raise Declined("classes.roster.no_column", header=shorten(", ".join(error.header), 200)) from None
    if not listed:
        raise Declined("classes.roster.no_names")
    return listed


async def _import(tx: Transaction, group: Class, listed: Sequence[Listed]) -> int:
    """Adds and updates, and never removes. Namesakes in the file stay two pupils."""
    if len(listed) > MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    unmatched, added = await classes.roster(tx, group.id), 0
    room = MOST_PUPILS - len(unmatched)
    for each in listed:
        same = [pupil for pupil in unmatched if same_name(pupil.name, each.name)]
        if known := next((pupil for pupil in same if pupil.number == each.number), same[0] if same else None):
            unmatched.remove(known)
            number, email = each.number or known.number, each.email or known.email
            await classes.save_pupil(tx, replace(known, name=each.name, number=number, email=email))
        elif (added := added + 1) > room:
            raise Declined("classes.roster.full", count=MOST_PUPILS)
        else:
            await classes.add_pupil(tx, group.id, each.name, each.number, each.email)
    return added


async def _show(call: Call, tx: Transaction, group: Class) -> None:
    listed, accounts = await classes.roster(tx, group.id), await classes.account_names(tx, group.id)
    call.reply(*roster_view(group, listed, accounts, call.words))
