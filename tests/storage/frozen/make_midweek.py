"""Freezes a database that was stopped in the middle of a week, with the buttons that its users were holding.

It is written against commit b866666, and runs only there: `python -m tests.storage.frozen.make_midweek`.
"""

import asyncio
import contextlib
import gzip
import json
import re
import tempfile
import time
from pathlib import Path

from bot.adapters.terminal.adapter import TerminalAdapter
from bot.messages import Chat, Incoming, Sender
from bot.ports import TryLater, Unreachable
from bot.runtime.records import arrival
from storage import inbox
from storage.backup import back_up
from storage.database import open_database
from tests.fakes.classwork import NAMES, TOPIC, essay, marker
from tests.fakes.model import FakeModel
from tests.fakes.school import School, make_settings

ADA, BRUNO, CHLOE, DEV, ELIF, FEMI, GRETA = NAMES[:7]


def cut_off(failures):
    """Makes sending to these people fail, as when one has blocked the bot and another's platform is down."""
    send = TerminalAdapter.send

    async def failing(self, address, part, key):
        if address.user in failures:
            raise failures[address.user]
        await send(self, address, part, key)

    TerminalAdapter.send = failing


async def week(school, model):
    async def grey(*lines):
        for line in lines:
            heard = await school.say(line, by="Grey")
        return heard

    def buttons(heard):
        return {each.label: each.data for printed in heard for row in printed.part.buttons for each in row}

    await school.say("/teacher Grey")
    code = re.search(r"/join (\S+)", (await grey("/class 9B")).text)[1]
    await grey("/class 9C", "/roster Quinn Smith", "/class 9B", "/roster " + "\n".join([*NAMES[:7], "Paper Only"]))
    await grey(f"/assign {TOPIC} due in 5 days", "/press Set it")
    for name in NAMES[:7]:
        await school.say(f"/join {code}", by=name)
    for name in NAMES[:4]:
        await school.say(f"/submit {essay(name)}", by=name)
    await school.attach("Paper Only.txt", essay("paper"), "/collect", by="Grey")
    for name, mark in ((ADA, "17"), (BRUNO, "14"), (CHLOE, "18")):
        await grey(f"/review {name}", "/press Change score", mark, "/press Approve")
    # This displaced an approved mark, which must be found again.
    await school.say(f"/submit {essay('second try')}", by=CHLOE)
    held = buttons(await grey("/missing")) | buttons(await grey(f"/review {DEV}"))
    held |= buttons(await grey("/assign My town due in 9 days"))
    cut_off({ADA.casefold(): Unreachable(), BRUNO.casefold(): TryLater(5)})
    await grey("/release")
    await school.type("/press Send the marks", by="Grey")
    model.delay = 600
    await school.type(f"/submit {essay(ELIF)}", by=ELIF)
    await school.type("/review Paper", by="Grey")
    await asyncio.sleep(1)
    await school.type("/press Edit comment", by="Grey")
    await asyncio.sleep(1)
    return held


async def main(target):
    async with FakeModel().running() as model:
        model.respond = marker()
        school = await School(make_settings(Path("data").absolute(), model)).start()
        held = await week(school, model)
        await school.stop()
    sender, chat = Sender(id=FEMI.casefold(), name=FEMI), Chat(id=FEMI.casefold(), kind="private")
    queued = Incoming(
        platform="terminal", key="k", chat=chat, sender=sender, sent_at=time.time(), text=f"/submit {essay(FEMI)}"
    )
    async with open_database(school.settings.database_path) as db, db.transaction() as tx:
        await inbox.add(tx, arrival(queued))
    back_up(school.settings.database_path, Path("frozen.db").absolute())
    with target.open("xb") as file:
        file.write(gzip.compress(Path("frozen.db").read_bytes(), mtime=0))
    facts = {"stopped_at": time.time(), "buttons": held}
    target.with_name("midweek.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    frozen = Path(__file__).absolute().with_name("0.1.0-midweek.db.gz")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        asyncio.run(main(frozen))
