"""A pupil's /help and practice answers, while 140 essays are marked and while nothing is."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing

from tests.benchmarks import writing
from tests.benchmarks.figures import percentile, reported, within
from tests.benchmarks.rig import open_rig
from tests.fakes.classwork import TOPIC, zipped

ESSAYS = 140
_PROBERS = 30
_PROBE_SECONDS = 0.1
_IDLE_SECONDS = 4


async def measure():
    figures, stalls, pools = [], [], []
    for way, prepare in {"/submit": _handing_in, "/grade": _grading_their_own, "a ZIP": _uploading}.items():
        async with open_rig() as rig, rig.serving(sys.executable, "-m", "tests.benchmarks.watched", "run") as bot:
            marking = await prepare(rig, bot)
            askers, practisers = rig.people(_PROBERS), rig.people(_PROBERS)
            await asyncio.gather(*(rig.ask(pupil, "/practice factorising quadratics") for pupil in practisers))
            await asyncio.sleep(3)  # they read the question

            async def probe_during(work, askers=askers, practisers=practisers):
                done = asyncio.ensure_future(work)
                probes = _probe(rig, askers, "/help", "Commands", done), _probe(rig, practisers, "x+100", "Not ", done)
                return (await asyncio.gather(*probes, done))[:2]

            idle = await probe_during(asyncio.sleep(_IDLE_SECONDS))
            began = time.monotonic()
            busy = await probe_during(marking())
            figures.append(reported(f"Marking them all, from {way}", time.monotonic() - began, "s"))
            assert len(rig.model.requests) == 4 * ESSAYS
            for name, calm, loaded in zip(("/help", "a practice answer"), idle, busy, strict=True):
                figures.append(within(f"… p95 of {name}", percentile(loaded, 95), percentile(calm, 95), "ms", 3, 0.2))
            beats = (line.split() for line in (rig.folder / "stalls").read_text().splitlines())
            stalls += [float(late) for at, late in beats if float(at) >= began]
            pools.append((bot.pool_megabytes(), len(bot.children), bot.own_megabytes()))
    pool, workers, own = max(pools)
    return [
        *figures,
        reported("Worst stall of the event loop", max(stalls, default=0), "ms"),
        reported("Peak memory of the bot", own, "MB"),
        reported(f"Peak memory of its pool, {workers} processes", pool, "MB"),
    ]


async def _probe(rig, pupils, text, pattern, done):
    """On a fixed beat, so that a slow spell is sampled as often as a quick one. Taking turns avoids a chat's pace."""
    free, probes = asyncio.Queue(), []
    for pupil in pupils:
        free.put_nowait(pupil)

    async def ask():
        due = time.monotonic()
        pupil = await free.get()
        await rig.ask(pupil, text, pattern)
        free.put_nowait(pupil)
        return time.monotonic() - due

    while not done.done():
        probes.append(asyncio.create_task(ask()))
        await asyncio.sleep(_PROBE_SECONDS)
    return await asyncio.gather(*probes)


async def _teacher(rig, bot):
    teacher = rig.telegram.person("Grey")
    await rig.ask(teacher, (await bot.logged(r"To become the owner.*: (\S+)"))[1])
    return teacher


async def class_with_work(rig, bot, size):
    teacher, pupils = await _teacher(rig, bot), rig.people(size)
    teacher.send("/class 9B")
    code = (await rig.heard(teacher, "/join ")).text.partition("/join ")[2].split()[0]
    await asyncio.gather(*(rig.ask(pupil, f"/join {code}") for pupil in pupils))
    teacher.send(f"/assign {TOPIC} due in 5 days")
    while not any("Set it" in label for label in teacher.replies.buttons):
        await rig.heard(teacher)
    teacher.press("Set it")
    await asyncio.gather(*(rig.heard(pupil, "phones") for pupil in pupils))
    return teacher, pupils


async def _handing_in(rig, bot):
    _, pupils = await class_with_work(rig, bot, ESSAYS)

    async def marking():
        await asyncio.gather(*(rig.ask(pupil, f"/submit {writing.essay(pupil.id)}") for pupil in pupils))
        # Drafts are for the teacher to ask for, so no message tells of them.
        with closing(sqlite3.connect(rig.folder / "data" / "homeroom.db")) as db:
            while db.execute("SELECT count(result) FROM submissions").fetchone()[0] < ESSAYS:  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    return marking


async def _grading_their_own(rig, bot):
    async def marking():
        pupils = rig.people(ESSAYS)
        await asyncio.gather(*(rig.ask(pupil, writing.grade_command(pupil.id), writing.REMARK) for pupil in pupils))

    return marking


async def _uploading(rig, bot):
    teacher = await _teacher(rig, bot)
    archive = zipped({f"pupil-{number}.txt": writing.essay(number) for number in range(ESSAYS)})

    async def marking():
        teacher.attach("class.zip", archive, f"/grade {TOPIC}")
        while not teacher.replies.files:
            await rig.heard(teacher)

    return marking
