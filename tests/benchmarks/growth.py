"""Ten times the essays, the turns or the stored messages, against a tenth of each."""

import asyncio
import json
import os
import sqlite3
import time
from contextlib import closing

from tests.benchmarks import writing
from tests.benchmarks.chats import CHATS, talk
from tests.benchmarks.figures import within
from tests.benchmarks.rig import open_rig
from tests.fakes.classwork import TOPIC

ESSAYS, TURNS, MESSAGES = 1400, 2000, 100_000
_SLOWER, _LARGER = 1.5, 1.15
_COPIES = {
    "turns": {"id": "NULL", "created_at": "created_at - n"},
    "runs": {"id": "id || '-' || n", "created_at": "created_at - n"},
    "inbox": {"id": "NULL", "key": "key || '-' || n", "due_at": "due_at - n", "finished_at": "finished_at - n"},
}
"""How the nth copy of a row differs from it."""


async def essays():
    return await _compare(_grade_beyond_the_first, ESSAYS, "essay")


async def conversation():
    return await _compare(_converse, TURNS, "turn")


async def database():
    return await _compare(_serve_over, MESSAGES, "reply")


async def _compare(measure, size, item):
    tenth, whole = await measure(size // 10), await measure(size)
    return [
        within(f"Time per {item}, at {size:,}", whole[0], tenth[0], "ms", _SLOWER),
        within(f"CPU per {item}", whole[1], tenth[1], "ms", _SLOWER),
        within("Peak memory", whole[2], tenth[2], "MB", _LARGER),
    ]


async def _grade_beyond_the_first(count):
    """Start-up is taken off, or it would flatter the longer run."""
    (start_up, start_up_cpu, _), (seconds, cpu, megabytes) = await _grade(1), await _grade(count)
    return (seconds - start_up) / (count - 1), (cpu - start_up_cpu) / (count - 1), megabytes


async def _grade(count):
    async with open_rig() as rig:
        rows = (json.dumps({"id": number, "text": writing.essay(number), "prompt": TOPIC}) for number in range(count))
        (rig.folder / "essays.jsonl").write_text("\n".join(rows), encoding="utf-8")
        began, cpu, megabytes = time.monotonic(), sum(os.times()[2:4]), 0
        async with rig.homeroom("grade", "essays.jsonl", "--json") as run:
            for left in reversed(range(count)):
                assert json.loads(await run.child.stdout.readline())["status"] == "graded", run.log
                if left % 20 == 0:
                    megabytes = max(megabytes, run.megabytes())
            assert await run.child.wait() == 0, run.log
        return time.monotonic() - began, sum(os.times()[2:4]) - cpu, megabytes


async def _converse(turns):
    async with open_rig(model_seconds=0) as rig, rig.homeroom("chat", "--json") as chat:

        async def say(turn):
            chat.child.stdin.write(f"What makes the sky blue, and not colour {turn}?\n".encode())
            assert writing.ANSWER in json.loads(await chat.child.stdout.readline())["text"]

        await say(0)
        began, cpu = time.monotonic(), chat.cpu_seconds()
        for turn in range(turns):
            await say(turn)
        return (time.monotonic() - began) / turns, (chat.cpu_seconds() - cpu) / turns, chat.megabytes()


async def _serve_over(messages):
    async with open_rig(model_seconds=0) as rig:
        pupils = rig.people(CHATS)
        async with rig.serving():
            await asyncio.gather(*(talk(rig, pupil, 1) for pupil in pupils))
        _multiply(rig.folder / "data" / "homeroom.db", messages)

        async def visit(pupil):
            await talk(rig, pupil, 2)
            await rig.ask(pupil, "/history", "sky blue")

        async with rig.serving() as bot:
            await visit(rig.telegram.person("Early"))
            began, cpu = time.monotonic(), bot.cpu_seconds()
            await asyncio.gather(*map(visit, pupils))
            replies = 3 * CHATS
            return (time.monotonic() - began) / replies, (bot.cpu_seconds() - cpu) / replies, bot.megabytes()


def _multiply(path, messages):
    """Copy every row that the first messages left behind."""
    counting = "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)"
    with closing(sqlite3.connect(path)) as db, db:
        for table, changes in _COPIES.items():
            columns = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            copy = "SELECT " + ", ".join(changes.get(column, column) for column in columns)
            db.execute(f"{counting} INSERT INTO {table} {copy} FROM copies, {table}", [messages // CHATS - 1])
            assert db.execute(f"SELECT count(*) FROM {table}").fetchone() == (messages,)
