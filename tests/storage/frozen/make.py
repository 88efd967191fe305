"""Freezes a small database that uses every table: `python -m tests.storage.frozen.make`, once for each release."""

import asyncio
import contextlib
import gzip
import json
import re
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from bot.app import LAYOUTS
from bot.commands.call import Outgoing
from bot.messages import Address, Chat, File, Incoming, Reply, Sender, paragraph
from bot.runtime.records import arrival, store_outgoing
from storage import groups, inbox
from storage.backup import back_up
from storage.database import open_database
from tests.fakes.classwork import NAMES, TOPIC, essay, marker
from tests.fakes.model import FakeModel
from tests.fakes.school import School, make_settings

PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(40)


async def teach(school):
    async def grey(*lines):
        for line in lines:
            heard = await school.say(line, by="Grey")
        return heard

    await school.say("/teacher Grey")
    await school.say("/admit", group="9B-chat")
    code = re.search(r"/join (\S+)", (await grey("/class 9B")).text)[1]
    await school.say("/bind", by="Grey", group="9B-chat")
    await grey(f"/assign {TOPIC} due in 5 days", "/press Set it")
    for name in NAMES[:10]:
        await school.say(f"/join {code}", by=name)
        await school.attach("essay.txt", essay(name), "/submit", by=name)
    await grey("/extend Elif in 9 days", "/review")
    for number in range(9):
        await grey("/press Change score", str(16 + number % 2), "/press Approve")
    await grey("/release", "/press Send the marks", "/rubric Grammar 60\nVoice 40")
    await grey("/curriculum # Programme\n## Fractions\nAdd, multiply and simplify fractions.", "/press Use for 9B")
    await school.say(f"/grade {essay('own')}", by=NAMES[1])
    await school.press("👍", by=NAMES[1])
    await school.attach("page.png", PHOTO, "/grade", by=NAMES[4])
    await school.say("/feedback Thank you", by=NAMES[1])


async def practise(school):
    for line in ("/exercise 2 questions on fractions", "/assign worksheet due in 6 days", "/press Set it"):
        await school.say(line, by="Grey")
    stored = json.loads(await school.db.value("SELECT payload FROM exercises"))
    await school.say(f"/submit 1) {stored['rounds'][-1]['sheet']['questions'][0]['answer']}", by=NAMES[0])
    await school.say("/poem Kyoto haiku", by=NAMES[2])
    for line in ("/practice fractions", "98765", "/press Solution"):
        await school.say(line, by=NAMES[3])


async def leave_work_queued(path):
    sender, chat = Sender(id="yan", name="Yan"), Chat(id="yan", kind="private")
    files = (File(name="page.png", data=PHOTO),)
    message = Incoming(
        platform="terminal", key="k", chat=chat, sender=sender, sent_at=time.time(), text="/help", files=files
    )
    reply = Outgoing(Address(platform="terminal", user="zed"), Reply((paragraph("Sent before the upgrade."),)))
    async with open_database(path) as db, db.transaction() as tx:
        await inbox.add(tx, arrival(message))
        await store_outgoing(tx, LAYOUTS, reply, background=False)
        await groups.note_move(tx, "telegram", "-1", "-1001")


async def main(target):
    async with FakeModel().running() as model:
        model.respond = marker()
        for engine, act in ((model, teach), (None, practise)):
            school = await School(make_settings(Path("data").absolute(), engine)).start()
            await act(school)
            await school.stop()
    await leave_work_queued(school.settings.database_path)
    back_up(school.settings.database_path, Path("frozen.db").absolute())
    with target.open("xb") as file:
        file.write(gzip.compress(Path("frozen.db").read_bytes(), mtime=0))


if __name__ == "__main__":
    frozen = Path(__file__).absolute().with_name(f"{version('homeroom')}.db.gz")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        asyncio.run(main(frozen))
