"""`homeroom run` as a process of its own: killed, stopped, doubled and read over."""

# ruff: noqa: F811

import asyncio
import re
import sqlite3
from contextlib import closing

from tests.fakes.model import failure
from tests.fakes.telegram import TOKEN
from tests.fakes.telegram_school import homeroom_run, telegram  # noqa: F401

KEY = "sk-a-key-that-must-stay-out-of-the-log"


def echo(asked):
    return {"route": "answer", "text": "You asked about " + re.findall(r"riddle \d+", asked.text)[-1] + "."}


async def test_200_chats_are_all_answered_across_a_kill(telegram, model, tmp_path):
    model.respond, model.delay = echo, 0.05
    telegram.delays["sendMessage"] = 0.02
    pupils = [telegram.person(f"Pupil {number}") for number in range(200)]
    async with homeroom_run(telegram, tmp_path / "first.log", model) as first:
        await first.logged("serving telegram")
        for pupil in pupils:
            pupil.send(f"What is the answer to riddle {pupil.id}?")
        await telegram.until(lambda: len(telegram.sent) >= 80, timeout=60)
        first.child.kill()
        await first.ended()
    assert not all(pupil.replies for pupil in pupils)

    async with homeroom_run(telegram, tmp_path / "second.log", model) as second:
        await telegram.until(lambda: all(pupil.replies for pupil in pupils), timeout=90)
        second.child.terminate()
        assert await second.ended() == 0
    assert all(f"riddle {pupil.id}." in sent.text for pupil in pupils for sent in pupil.replies)
    assert sum(len(pupil.replies) - 1 for pupil in pupils) <= 10
    assert "did not stop cleanly" in second.log and "ERROR" not in first.log + second.log
    with closing(sqlite3.connect(tmp_path / "data" / "homeroom.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_sigterm_finishes_quick_work_and_requeues_slow_work(telegram, model, tmp_path):
    asked_twice, stopping = asyncio.Barrier(3), asyncio.Event()

    async def stall(asked):
        await asked_twice.wait()
        await (stopping.wait() if "riddle 1" in asked.text else asyncio.Future())
        return echo(asked)

    model.script(stall, stall, echo)
    quick, slow = telegram.person("Quick"), telegram.person("Slow")
    quick.send("What is the answer to riddle 1?")
    slow.send("What is the answer to riddle 2?")
    async with homeroom_run(telegram, tmp_path / "first.log", model) as first:
        await asyncio.wait_for(asked_twice.wait(), 90)
        first.child.terminate()
        await first.logged("stopping")
        stopping.set()
        assert await first.ended() == 0
    assert (len(quick.replies), len(slow.replies)) == (1, 0)
    assert all(sent.deleted for sent in slow.messages)

    async with homeroom_run(telegram, tmp_path / "second.log", model) as second:
        await slow.reply("riddle 2", timeout=90)
    assert (len(quick.replies), len(slow.replies)) == (1, 1)
    assert "did not stop cleanly" not in second.log and "Traceback" not in first.log


async def test_a_second_process_is_refused_and_the_log_keeps_no_secret(telegram, model, tmp_path):
    essay = "My grandmother keeps marmalade in the piano, and nobody may say so. " * 12
    model.respond = lambda asked: failure(400, f"{KEY} may not send {asked.text[-300:]}")
    telegram.fail("getUpdates", 500, f"nothing at /bot{TOKEN}/getUpdates")
    telegram.fail("download", 404, f"nothing at /file/bot{TOKEN}/")
    telegram.flood(1)
    ann = telegram.person("Ann")
    async with homeroom_run(telegram, tmp_path / "first.log", model, HOMEROOM_MODEL__API_KEY=KEY) as first:
        await first.logged("serving telegram")
        async with homeroom_run(telegram, tmp_path / "second.log") as second:
            telegram.push(message={"text": essay})
            ann.attach("essay.txt", essay, "/grade")
            ann.send(f"Is it true? {essay[:70]}")
            ann.send("/help")
            assert await second.ended() != 0
        await ann.reply("Commands", timeout=90)
        first.child.terminate()
        await first.ended()
    assert "already running" in second.log and len(second.log.splitlines()) == 1
    assert model.requests and "unreachable" in first.log and "could not be read" in first.log
    assert not [secret for secret in (TOKEN.partition(":")[2], KEY, "marmalade", "Warning") if secret in first.log]


async def test_a_bad_token_ends_the_process_with_one_clear_line(telegram, tmp_path):
    telegram.token = "another"
    async with homeroom_run(telegram, tmp_path / "run.log") as process:
        assert await process.ended() != 0
    assert "refused the bot token" in process.log.splitlines()[-1]
    assert TOKEN not in process.log and "Traceback" not in process.log
