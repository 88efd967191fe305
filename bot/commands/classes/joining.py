"""/join."""

import re

from bot.classroom import enrolment
from bot.classroom.access import read_code
from bot.classroom.enrolment import Enrolment
from bot.classroom.refusals import NotYours, WhichPupil
from bot.commands.admission import turn_away
from bot.commands.call import Call
from bot.commands.classes.choosing import expect, expected
from bot.errors import Declined
from bot.locales import Words
from bot.messages import button, paragraph, row, shorten


async def join(call: Call) -> None:
    found = re.fullmatch(r"(\w{4}[-\s]?\w{4})(?:\s+(.+))?", call.argument, re.DOTALL)
    code = read_code(found[1]) if found else None
    if call.person.role == "revoked" or (call.standing == "anyone" and not code):
        return await turn_away(call)
    call.require_private_chat()
    if not (found and code):
        raise Declined("classes.join.how")
    if await enrolment.class_with_join_code(call.db, code):
        call.private = True
    elif call.standing == "anyone" and not call.message.text.startswith(("/", "／")):
        return await turn_away(call)  # It only looked like a class code.
    return await _enrol(call, {"code": code, "name": found[2] or ""})


async def give_name(call: Call) -> None:
    await _enrol(call, {"pupil": str(expected(call)), "name": call.argument})


async def choose_line(call: Call) -> None:
    if not (asked := call.session.state.pop("joining", None)):
        raise NotYours
    await _enrol(call, asked, call.number())


async def _enrol(call: Call, asked: dict[str, str], line_id: int | None = None) -> None:
    try:
        async with call.unit() as unit:
            if "code" in asked:
                _welcome(call, await enrolment.join(unit, asked["code"], asked["name"], line_id))
            else:
                _welcome(call, await enrolment.give_name(unit, int(asked["pupil"]), asked["name"], line_id))
    except WhichPupil as doubt:
        call.session.state["joining"] = asked
        hints = enrolment.namesake_hints(doubt.candidates)
        choices = (
            row(button(f"{shorten(pupil.name, 40)} ({hint})", "join_line", pupil.id))
            for pupil, hint in zip(doubt.candidates, hints, strict=True)
        )
        call.reply(paragraph(call.words("classes.join.which_line")), *choices)


def _welcome(call: Call, joined: Enrolment) -> None:
    call.words = Words(joined.language or call.language)
    notes = [call.words(f"classes.join.{joined.outcome}", class_name=joined.school_class.name, name=joined.pupil.name)]
    if joined.outcome == "joined":
        notes.append(call.words("classes.join.notice"))
    if joined.name_wanted:
        expect(call, "pupil_name", joined.pupil.id)
        notes.append(call.words("classes.join.ask_name"))
    call.reply(*map(paragraph, notes))
