"""/roster and /join."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.classroom.access import read_code
from bot.classroom.names import match_name, same_name
from bot.classroom.ownership import may_see, own_pupil
from bot.commands.admission import turn_away
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class, expect, expected
from bot.errors import Declined
from bot.locales import Words
from bot.media.rosters import LONGEST_NAME, Listed, NoNameColumn, pasted_roster, read_roster
from bot.media.unreadable import Unreadable
from bot.messages import Block, button, paragraph, row, shorten
from bot.views.classes import names, roster_view, vouch_button
from storage import classes, people, submissions
from storage.classes import Class, Pupil
from storage.database import Transaction

MOST_PUPILS = 500
_SHORTEST_ID = 4
_VERBS = {
    "remove": "remove|delete|supprimer|retirer|删除|移除|削除",
    "unlink": "unlink|délier|解绑|解除",
    "rename": "rename|renommer|改名|変更",
}
_EDIT = re.compile(rf"({'|'.join(_VERBS.values())})\s+([^=\n]+?)(?:\s*=\s*(.+))?", re.IGNORECASE)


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
    for other in await classes.taught_by(call.db, call.person.id):
        if other.name.casefold() == call.argument.casefold():
            group, call.argument = other, ""
    edit = _EDIT.fullmatch(call.argument)
    listed = [] if edit else await _listed(call)
    call.session.awaiting = None if edit or listed else "roster_list"
    async with call.commit() as tx:
        await classes.choose(tx, group.id)
        if edit:
            verb = next(name for name, words in _VERBS.items() if edit[1].lower() in words.split("|"))
            pupil = named_pupil(edit[2], await classes.roster(tx, group.id), call)
            if verb == "remove":
                sure = button(call.words("classes.roster.remove_sure"), "pupil_remove", pupil.id)
                call.reply(paragraph(call.words("classes.roster.remove_warning", name=pupil.name)), row(sure))
                return
            if verb == "unlink":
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
    if not group and call.standing == "anyone" and not call.message.text.startswith(("/", "／")):
        return await turn_away(call)  # it only looked like a class code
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
        await _take_name(call, tx, pupil, name)


async def _enrol(call: Call, tx: Transaction, group: Class, typed_name: str | None) -> None:
    listed = await classes.roster(tx, group.id)
    if group.teacher_id == call.person.id:
        raise Declined("classes.join.own_class", name=group.name)
    if mine := next((pupil for pupil in listed if pupil.person_id == call.person.id), None):
        if mine.listed or not typed_name:
            raise Declined("classes.join.already", group=group.name, name=mine.name)
        return await _take_name(call, tx, mine, typed_name)
    name = shorten(typed_name or call.person.name, LONGEST_NAME)
    unclaimed = [pupil for pupil in listed if pupil.person_id is None]
    if line := match_name(name, unclaimed).sure:
        pupil = replace(line, person_id=call.person.id)
        await classes.save_pupil(tx, pupil)
        await _ask_to_vouch(call, tx, pupil)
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
    return call.reply(*map(paragraph, texts))


async def _take_name(call: Call, tx: Transaction, pupil: Pupil, name: str) -> None:
    renamed = await _rename(tx, pupil, name)
    await _ask_to_vouch(call, tx, renamed)
    call.say("classes.join.named" if renamed.listed else "classes.join.named_freely", name=renamed.name)


async def _ask_to_vouch(call: Call, tx: Transaction, pupil: Pupil) -> None:
    """A released mark is waiting under this name, and only the teacher can say that the account may have it."""
    group = await classes.get(tx, pupil.class_id)
    if group and any(
        each.released_mark_id and not may_see(pupil, each) for each in await submissions.of_pupil(tx, pupil.id)
    ):

        def question(words: Words) -> list[Block]:
            return [
                paragraph(words("review.release.unconfirmed", names=pupil.name)),
                vouch_button(pupil, call.person, words),
            ]

        await call.send_to(tx, group.teacher_id, question)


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
    known = await classes.roster(tx, group.id)
    lines: dict[int, Pupil] = {}
    for is_same in (_same_identifier, _same_name):
        for position, each in enumerate(listed):
            free = (pupil for pupil in known if is_same(pupil, each) and pupil not in lines.values())
            if position not in lines and (line := next(free, None)):
                lines[position] = line
    if len(known) + len(listed) - len(lines) > MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    for position, each in enumerate(listed):
        if line := lines.get(position):
            number, email = each.number or line.number, each.email or line.email
            await classes.save_pupil(tx, replace(line, name=each.name, number=number, email=email, listed=True))
        else:
            await classes.add_pupil(tx, group.id, each.name, each.number, each.email)
    return len(listed) - len(lines)


def _same_identifier(pupil: Pupil, listed: Listed) -> bool:
    """A short number may be a mere row count, and siblings share an address, so the names must be alike too."""
    number = bool(pupil.number) and pupil.number == listed.number
    email = bool(pupil.email) and pupil.email.casefold() == listed.email.casefold()
    if number and len(pupil.number) >= _SHORTEST_ID:
        return True
    return (number or email) and same_name(pupil.name, listed.name)


def _same_name(pupil: Pupil, listed: Listed) -> bool:
    other_id = len(pupil.number) >= _SHORTEST_ID and listed.number not in ("", pupil.number)
    return not other_id and same_name(pupil.name, listed.name)


async def _show(call: Call, tx: Transaction, group: Class) -> None:
    listed, accounts = await classes.roster(tx, group.id), await classes.account_names(tx, group.id)
    call.reply(*roster_view(group, listed, accounts, call.words))
