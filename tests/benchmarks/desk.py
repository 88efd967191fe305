"""The marking desk in a class of 350, while 30 pupils upload and one chats."""

import asyncio
import itertools
import json
import re
import sqlite3
import time
from contextlib import AsyncExitStack, closing

import aiohttp

from tests.benchmarks import writing
from tests.benchmarks.class_load import class_with_work
from tests.benchmarks.figures import capped, percentile, reported
from tests.benchmarks.processes import HOMEROOM
from tests.benchmarks.rig import open_rig
from tests.fakes.photos import photograph, typed_page
from tests.fakes.web import Visitor

PUPILS, UPLOADERS, PIECES = 350, 30, 40
_READING_SECONDS = 0.3


async def measure():
    async with open_rig(0) as rig, rig.serving(HOMEROOM, "run", "--web") as bot, AsyncExitStack() as stack:

        async def signed_in(person):
            person.send("/desk")
            url, secret = re.search(r"(http\S+)/sign-in#link=(\S+)", (await rig.heard(person, "link=")).text).groups()
            session = await stack.enter_async_context(aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
            browser = Visitor(session, url)
            await browser.post("/sign-in", data={"link": secret}, allow_redirects=False)
            return browser

        teacher, pupils = await class_with_work(rig, bot, PUPILS)
        early, late = pupils[UPLOADERS:], pupils[:UPLOADERS]
        await asyncio.gather(*(rig.ask(pupil, f"/submit {writing.essay(pupil.id)}") for pupil in early))
        with closing(sqlite3.connect(rig.folder / "data" / "homeroom.db")) as db:
            while db.execute("SELECT count(result) FROM submissions").fetchone()[0] < len(early):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
        desk, phones = await signed_in(teacher), [await signed_in(pupil) for pupil in late]
        first = await desk.get("/marking/1")
        marking = asyncio.create_task(_mark(desk, first.path))
        chat, *_ = await asyncio.gather(
            _chat(rig, early, marking), *(_upload(phone, turn) for turn, phone in enumerate(phones))
        )
        times = await marking
        return [
            capped("p95 of the next essay", percentile(times["next"], 95), "ms", 0.05),
            capped("p95 of an autosave", percentile(times["save"], 95), "ms", 0.05),
            reported("p95 of an approval", percentile(times["approve"], 95), "ms"),
            reported("p95 of /help meanwhile", percentile(chat, 95), "ms"),
            capped("The marking page, with its styles and scripts", await _kilobytes(desk, first), "kB", 150),
        ]


async def _mark(desk, path):
    times = {"next": [], "save": [], "approve": []}

    async def timed(name, request):
        began = time.monotonic()
        page = await request
        times[name].append(time.monotonic() - began)
        assert page.status == 200, page.text
        return page

    for number in range(PIECES):
        state = json.loads(re.search(r'id="state">(.*?)</script>', (await timed("next", desk.get(path))).text)[1])
        await asyncio.sleep(_READING_SECONDS)
        body = {"edits": {"mark": str(9 + number % 9)}, "saves": state["saves"], "stamp": state["stamp"]}
        await timed("save", desk.post(f"{state['address']}/save", json=body))
        path = json.loads((await timed("approve", desk.post(f"{state['address']}/approve", json=body))).data)["next"]
    return times


async def _upload(phone, turn):
    """Half send text, which changes the class's drafts, and half a photo."""
    await asyncio.sleep(turn * _READING_SECONDS)
    form = aiohttp.FormData()
    if turn % 2:
        form.add_field("file", writing.essay(-turn).encode(), filename="essay.txt")
    else:
        form.add_field("file", await asyncio.to_thread(photograph, typed_page("An essay")), filename="page.jpg")
    assert (await phone.post("/work/1", data=form)).status == 200


async def _chat(rig, pupils, until):
    waits = []
    for pupil in itertools.cycle(pupils):
        if until.done():
            break
        waits.append(await rig.ask(pupil, "/help", "Commands"))
        await asyncio.sleep(0.1)
    return waits


async def _kilobytes(desk, page):
    waiting, sizes = re.findall(r'"(/static/[^"?]+\.(?:css|js))', page.text), {"": len(page.data)}
    for path in waiting:
        if path not in sizes:
            file = await desk.get(path)
            sizes[path] = len(file.data)
            folder = file.path.rpartition("/")[0]
            waiting += [f"{folder}/{name}" for name in re.findall(r'from "(\.[^"]+)"', file.text)]
    return sum(sizes.values()) / 1000
