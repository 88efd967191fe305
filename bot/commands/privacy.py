"""/mydata and /forget."""

import time
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from bot.classroom.ownership import may_see, own_pupil, responsible_for
from bot.commands.call import Call
from bot.commands.family import Action, Command, Family
from bot.errors import Declined
from bot.locales import Words
from bot.media.kept_files import erase_files_of
from bot.media.personal_export import pack
from bot.messages import Block, button, paragraph, row
from bot.views.classes import erasure_buttons
from storage import assignments, classes, inbox, people, personal_data, submissions
from storage.classes import Class, Pupil
from storage.database import Reader, Transaction
from storage.people import Person

_CONFIRMATIONS = ("confirm", "confirmer", "确认", "確認")


async def mydata(call: Call) -> None:
    record = {
        "version": 1,
        "exported_at": time.time(),
        "person": asdict(call.person),
        **await personal_data.export(call.db, call.person),
        "classes": [await _class_record(call.db, pupil) for pupil in await classes.places_of(call.db, call.person.id)],
        "classes_taught": [group.name for group in await classes.taught_by(call.db, call.person.id)],
    }
    call.reply(paragraph(call.words("privacy.exported")), *await call.services.tools.pool.run(pack, record))


async def _class_record(db: Reader, pupil: Pupil) -> dict[str, Any]:
    """With released marks only: a draft is not yet the pupil's to see."""
    group = await classes.get(db, pupil.class_id)
    own = [each for each in await submissions.of_pupil(db, pupil.id) if may_see(pupil, each)]
    marks = await submissions.marks(db, [each.id for each in own])
    handed_in = []
    for each in own:
        assignment, files = await assignments.get(db, each.assignment_id), await submissions.files(db, each.id)
        handed_in.append(
            {
                "assignment": assignment and assignment.topic,
                "sent_at": each.sent_at,
                "text": each.text,
                "files": [{"name": name, "data": data} for name, _, data in files],
                "second_look": each.second_look,
                "mark": next((asdict(mark) for mark in marks[each.id] if mark.id == each.released_mark_id), None),
            }
        )
    listed = {"number": pupil.number, "email": pupil.email} if pupil.confirmed else {}
    return {"class": group and group.name, "name": pupil.name, **listed, "submissions": handed_in}


async def forget(call: Call) -> None:
    if call.argument.casefold() not in _CONFIRMATIONS:
        call.reply(paragraph(call.words("privacy.ask")), row(button(call.words("privacy.erase"), "forget", "confirm")))
        return
    person = call.person
    async with call.commit() as tx:
        erased = await personal_data.erase_own(tx, person)
        await submissions.discard_unfiled(tx, person.id)
        places = await classes.places_of(tx, person.id)
        waiting = [group for pupil in places if (group := await _leave(call, tx, pupil))]
        gone = await personal_data.erase_if_unneeded(tx, person)
        call.effects.withdrawn = await inbox.withdraw_sender(
            tx, person.platform, person.platform_id, call.entry_id, gone
        )
        _erase_files(call, person)
        call.effects.erased = True
        # A stranger with nothing stored waits for the hourly scrub, and so cannot keep the disk busy.
        call.effects.scrub = bool(erased or places or call.effects.withdrawn) or call.standing != "anyone"
        await personal_data.ask_for_scrub(tx)
        notes = [call.words("privacy.erased")]
        if waiting:
            notes.append(
                call.words("privacy.waits", names=call.words("classes.comma").join(each.name for each in waiting))
            )
        if not waiting and any(pupil.listed for pupil in places):
            notes.append(call.words("privacy.still_listed"))
        if await classes.taught_by(tx, person.id):
            notes.append(call.words("privacy.classes_stay"))
        call.reply(*map(paragraph, [*notes, call.words("privacy.out_of_reach")]))


async def _leave(call: Call, tx: Transaction, pupil: Pupil) -> Class | None:
    """The class, if its teacher must first agree."""
    group = await classes.get(tx, pupil.class_id)
    assert group
    adult = await responsible_for(tx, group)
    if not await submissions.of_pupil(tx, pupil.id):
        if pupil.listed:
            # The line is the teacher's own record, and anyone with the code could have claimed it.
            await classes.save_pupil(tx, replace(pupil, person_id=None, confirmed=False))
            await call.send_to(tx, adult.id, partial(_left, pupil, group))
        else:
            await classes.remove_pupil(tx, pupil.id)
        return None

    def request(words: Words) -> list[Block]:
        return [paragraph(words("privacy.request", name=pupil.name, group=group.name)), erasure_buttons(pupil, words)]

    if not pupil.erasure_asked:
        await classes.save_pupil(tx, replace(pupil, erasure_asked=True))
        await call.send_to(tx, adult.id, request)
    return group


def _left(pupil: Pupil, group: Class, words: Words) -> list[Block]:
    remove = button(words("classes.roster.remove_sure"), "pupil_remove", pupil.id)
    return [paragraph(words("privacy.left", name=pupil.name, group=group.name)), row(remove)]


async def decide(call: Call) -> None:
    """The teacher's answer to a pupil's request."""
    async with call.commit() as tx:
        group, pupil = await own_pupil(tx, call.person, call.number())
        person = await people.get(tx, pupil.person_id or 0)
        if not pupil.erasure_asked:
            raise Declined("core.old_button")
        outcome = "agreed" if call.number(1) else "kept"
        if person:
            call.send(person, partial(_outcome, f"privacy.{outcome}.pupil", group))
        call.say(f"privacy.{outcome}.teacher")
        if outcome == "kept":
            await classes.save_pupil(tx, replace(pupil, erasure_asked=False))
            return
        await classes.remove_pupil(tx, pupil.id)
        call.effects.scrub = True
        if person and await personal_data.erase_if_unneeded(tx, person):
            call.effects.withdrawn = await inbox.withdraw_sender(tx, person.platform, person.platform_id, 0, True)
            _erase_files(call, person)


def _outcome(key: str, group: Class, words: Words) -> list[Block]:
    return [paragraph(words(key, group=group.name))]


def _erase_files(call: Call, person: Person) -> None:
    if person.platform == "terminal":
        erase_files_of(call.settings.data_dir, person.platform_id)


FAMILY = Family(
    "privacy",
    commands=[
        Command("mydata", mydata, "anyone", private=True, keeps_place=True),
        Command("forget", forget, "anyone", private=True, overtakes=True, takes_text=True, keeps_place=True),
    ],
    buttons=[
        Action("forget", forget, "anyone", private=True, overtakes=True),
        Action("erasure", decide, "teacher", private=True),
    ],
)
