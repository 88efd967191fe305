"""/roster: seeing the class list, mending a line, and confirming or unlinking an account."""

import re

from bot.classroom import erasure, rosters, school_classes
from bot.classroom.ownership import own_pupil
from bot.classroom.refusals import NotYours, WhichPupil
from bot.classroom.rosters import Unlinking, roster_of
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class, which_pupil
from bot.commands.classes.roster_import import import_message, show_roster
from bot.errors import Declined
from bot.messages import Block, button, paragraph, row, shorten

_VERBS = {
    "remove": "remove|delete|supprimer|retirer|删除|移除|削除",
    "unlink": "unlink|délier|解绑|解除",
    "rename": "rename|renommer|改名|変更",
    "confirm": "confirm|confirmer|确认|確認",
}
_EDIT = re.compile(rf"({'|'.join(_VERBS.values())})\s+([^=\n]+?)(?:\s*=\s*(.+))?", re.IGNORECASE)


async def roster(call: Call) -> None:
    school_class = await chosen_class(call)
    if named := await school_classes.named_class(call.db, call.person, call.argument):
        school_class, call.argument = named, ""
    call.session.awaiting = None
    if edit := _EDIT.fullmatch(call.argument):
        verb = next(name for name, words in _VERBS.items() if edit[1].lower() in words.split("|"))
        if verb == "rename" and not edit[3]:
            raise Declined("classes.roster.help")
        listed = await roster_of(call.db, call.person, school_class.id)
        try:
            return await _edit(call, verb, listed.named(edit[2]).id, edit[3] or "")
        except WhichPupil as doubt:
            call.session.state["new_name"] = edit[3] or ""
            return call.reply(*which_pupil(call, listed, doubt.candidates, lambda each: (each.id, verb), "pupil_edit"))
    if call.argument or call.message.all_files:
        return await import_message(call, school_class.id)
    call.session.awaiting = "roster_list"
    async with call.unit() as unit:
        return await show_roster(call, unit, school_class.id)


async def press_edit(call: Call) -> None:
    """The button names a pupil and a verb, and for a renaming perhaps also the namesake whose line is meant."""
    verb = "".join(call.button_fields[1:2])
    new_name = call.session.state.pop("new_name", "")
    if verb not in _VERBS or (verb == "rename" and not new_name):
        raise NotYours
    await _edit(call, verb, call.number(), new_name, call.number(2) if call.button_fields[2:] else None)


async def _edit(call: Call, verb: str, pupil_id: int, new_name: str, line_id: int | None = None) -> None:
    school_class, pupil = await own_pupil(call.db, call.person, pupil_id)
    listed = await roster_of(call.db, call.person, school_class.id)
    if verb == "remove":
        sure = button(call.words("classes.roster.remove_sure"), "pupil_remove", pupil.id)
        return call.reply(paragraph(call.words("classes.roster.remove_warning", name=listed.name(pupil))), row(sure))
    if verb == "confirm" and (pupil.person_id is None or pupil.confirmed):
        raise Declined("classes.roster.nothing_to_confirm", name=listed.name(pupil))
    try:
        async with call.unit() as unit:
            if verb == "unlink":
                call.reply(*_unlinked(call, await rosters.unlink(unit, pupil.id)))
            elif verb == "confirm":
                await rosters.confirm_account(unit, pupil.id, pupil.person_id or 0)
            else:
                await rosters.rename(unit, pupil.id, new_name, line_id)
            return await show_roster(call, unit, school_class.id)
    except WhichPupil as doubt:
        call.session.state["new_name"] = new_name
        choices = which_pupil(call, listed, doubt.candidates, lambda line: (pupil.id, verb, line.id), "pupil_edit")
        return call.reply(*choices)


def _unlinked(call: Call, unlinking: Unlinking) -> list[Block]:
    words, pupil = call.words, unlinking.pupil
    blocks: list[Block] = [paragraph(words("classes.roster.unlinked", name=pupil.name))]
    if unlinking.set_apart:
        blocks.append(paragraph(words("classes.roster.set_apart", count=len(unlinking.set_apart), name=pupil.name)))
        blocks.append(
            row(button(words("assignments.buttons.match"), "work_match", unlinking.set_apart[0].assignment_id))
        )
    if unlinking.marked:
        blocks.append(paragraph(words("classes.roster.marked_stay", count=len(unlinking.marked), name=pupil.name)))
        label = words("classes.roster.take_off", name=shorten(pupil.name, 30))
        blocks.append(row(button(label, "pupil_take_off", pupil.id, unlinking.person_id)))
    return blocks


async def confirm_account(call: Call) -> None:
    async with call.unit() as unit:
        call.say("review.release.vouched", name=(await rosters.confirm_account(unit, *call.numbers(2))).name)


async def reject_account(call: Call) -> None:
    async with call.unit() as unit:
        call.reply(*_unlinked(call, await rosters.reject_account(unit, *call.numbers(2))))


async def take_off_line(call: Call) -> None:
    async with call.unit() as unit:
        pieces = await rosters.take_off_line(unit, *call.numbers(2))
        match = button(call.words("assignments.buttons.match"), "work_match", pieces[0].assignment_id)
        call.reply(paragraph(call.words("classes.roster.taken_off", count=len(pieces))), row(match))


async def remove(call: Call) -> None:
    await erasure.begin_removing_pupil(call.db, call.person, call.number())
    async with call.unit() as unit:
        school_class, pupil = await rosters.remove(unit, call.number())
        call.say("classes.roster.removed", name=pupil.name, class_name=school_class.name)
