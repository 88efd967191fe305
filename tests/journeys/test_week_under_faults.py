"""The teacher's week against `homeroom run` as a process of its own, which is killed or runs out of disk."""

# ruff: noqa: F811

import asyncio
import csv
import io
import os
import random
import re
import resource
import sqlite3
import sys
from contextlib import AsyncExitStack, closing

import pytest

from bot.runtime.delivery import UNRECORDED_SENDS
from tests.fakes.classwork import NAMES, TOPIC, essay, marker
from tests.fakes.platforms import eventually
from tests.fakes.telegram_school import homeroom_run, telegram  # noqa: F401

pytestmark = pytest.mark.timeout(600)

PATIENCE = 120
SEED = int(os.environ.get("KILL_SEED", "1"))  # set it to try other moments


class Host:
    def __init__(self, telegram, model, folder):
        self.telegram, self.model, self.folder = telegram, model, folder
        self.stack, self.processes = AsyncExitStack(), []

    async def start(self):
        log = self.folder / f"{len(self.processes)}.log"
        self.processes.append(await self.stack.enter_async_context(homeroom_run(self.telegram, log, self.model)))

    @property
    def log(self):
        return "".join(process.log for process in self.processes)

    def rows(self, sql):
        with closing(sqlite3.connect(self.folder / "data" / "homeroom.db")) as db:
            return db.execute(sql).fetchall()

    def marked(self):
        return self.rows("SELECT count(result) FROM submissions")[0][0]

    def check_database(self):
        assert self.rows("PRAGMA integrity_check") == [("ok",)]
        assert self.rows("PRAGMA foreign_key_check") == []

    async def kill_and_restart(self):
        self.processes[-1].child.kill()
        await self.processes[-1].ended()
        self.check_database()
        await self.start()

    async def set_work(self):
        """Returns the teacher and the class's code."""
        await self.processes[-1].logged("serving telegram")
        teacher = self.telegram.person("Grey")
        teacher.send(re.search(r"on Telegram: (\S+)", self.log)[1])
        teacher.send("/class 9B")
        code = re.search(r"/join (\S+)", (await teacher.reply("/join", PATIENCE)).text)[1]
        teacher.send(f"/assign {TOPIC} due in 5 days")
        await teacher.reply("Is this right?", PATIENCE)
        return teacher, code


@pytest.fixture
async def host(telegram, model, tmp_path):
    model.respond, host = marker(), Host(telegram, model, tmp_path)
    async with host.stack:
        await host.start()
        yield host


def told(pupils, words):
    return sum(words in pupil.replies.text for pupil in pupils)


async def test_the_week_survives_being_killed_at_random_moments(host, telegram, model):
    chance, pupils = random.Random(SEED), [telegram.person(name) for name in NAMES]
    telegram.delays["sendMessage"] = 0.02

    async def kill_during(progress, end=35):
        """The kill lands at a random point of the way, and a random few milliseconds after it."""
        point, lag = chance.randrange(end), chance.uniform(0, 0.02)
        await eventually(lambda: progress() >= point, PATIENCE)
        await asyncio.sleep(lag)
        await host.kill_and_restart()

    teacher, code = await host.set_work()
    for pupil in pupils:
        pupil.send(f"/join {code}")
    await kill_during(lambda: told(pupils, "You have joined"))
    await telegram.until(lambda: told(pupils, "You have joined") == 35, PATIENCE)
    teacher.press("Set it")
    await telegram.until(lambda: told(pupils, TOPIC) == 35, PATIENCE)

    for pupil, name in zip(pupils, NAMES, strict=True):
        pupil.attach("essay.txt", essay(name), "/submit")
    await kill_during(lambda: told(pupils, "receipt"))
    await host.processes[-1].logged("serving telegram")
    await kill_during(host.marked)
    await eventually(lambda: host.marked() == told(pupils, "receipt") == 35, PATIENCE)

    teacher.send(f"/review {NAMES[0]}")
    await teacher.reply("Draft", PATIENCE)
    teacher.press("Change score")
    teacher.send("17")
    teacher.press("Approve all")
    teacher.send("/release")
    await kill_during(lambda: len(host.rows("SELECT 1 FROM marks")), end=2)
    await teacher.reply("send 35 approved marks", PATIENCE)
    teacher.press("Send the marks")
    await kill_during(lambda: told(pupils, "Your mark: "))
    await teacher.reply("35 of 35 delivered", PATIENCE)
    teacher.send("/export")
    await telegram.until(lambda: len(teacher.replies.files) == 2, PATIENCE)

    _, *rows = csv.reader(io.StringIO(teacher.replies.files[-1].data.decode("utf-8-sig")))
    assert {row[0]: row[3] for row in rows} == dict.fromkeys(NAMES, "10") | {NAMES[0]: "17"}
    assert sorted(text for (text,) in host.rows("SELECT text FROM submissions")) == sorted(map(essay, NAMES))
    assert len(host.rows("SELECT 1 FROM marks")) == 36
    assert told(pupils[:1], "Your mark: 17/20") + told(pupils[1:], "Your mark: 10/20") == 35
    for words, kills in (("You have joined", 1), ("receipt", 2), ("Your mark: ", 1)):
        assert sum(pupil.replies.text.count(words) for pupil in pupils) <= 35 + kills * UNRECORDED_SENDS
    assert "ERROR" not in host.log and "went wrong" not in telegram.sent.text
    host.check_database()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_loses_nothing_and_pays_the_model_no_more(host, telegram, model):
    (teacher, code), (ada, bruno) = await host.set_work(), map(telegram.person, NAMES[:2])
    teacher.press("Set it")
    await teacher.reply("It is set", PATIENCE)
    full, child = asyncio.Event(), host.processes[-1].child

    async def mark_once_full(asked):
        await full.wait()
        return marker()(asked)

    model.respond = mark_once_full
    for pupil in (ada, bruno):
        pupil.send(f"/join {code}")
    ada.send(f"/submit {essay(1)}")
    await eventually(lambda: len(model.requests) == 4 and told([ada], "receipt"), PATIENCE)

    # No file may grow past this size, which the database has passed and the log has not.
    _, hard = resource.prlimit(child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (32_000, hard))
    full.set()
    bruno.send(f"/submit {essay(2)}")
    await host.processes[-1].logged("they stay with Telegram. Is the disk full?")
    await host.processes[-1].logged("trying again in 2 s. Is the disk full?")
    assert len(telegram.updates) == 1 and not told([bruno], "receipt")
    assert len(model.requests) == 4

    resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (hard, hard))
    await eventually(lambda: host.marked() == told([ada, bruno], "receipt") == 2, PATIENCE)
    assert [pupil.replies.text.count("receipt") for pupil in (ada, bruno)] == [1, 1]
    assert "Traceback" not in host.log and child.returncode is None
    host.check_database()
