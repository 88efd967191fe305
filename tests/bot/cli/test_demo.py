import asyncio
import json
import re
import sys

import aiohttp

from tests.fakes.web import Visitor


async def test_the_demo_serves_drafts_to_a_teacher_and_work_to_a_pupil_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("HOMEROOM_MODEL__NAME", "never-asked")
    command = [sys.executable, "-m", "bot", "demo", "--pupils", "2", "--json"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        links = json.loads(await demo.stdout.readline())
        for role, path, shown in (("teacher", "/marking/1", "model-written"), ("pupil", "/work", "To do")):
            async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
                browser = Visitor(session, links["url"])
                await browser.post("/sign-in", data={"link": re.search("link=(.+)", links[f"{role}_link"])[1]})
                assert shown in (await browser.get(path)).text
    finally:
        demo.terminate()
    assert (await demo.wait(), list(tmp_path.glob("homeroom-demo-*")), (tmp_path / "data").exists()) == (0, [], False)


def test_a_class_past_the_limit_is_refused(homeroom):
    refused = homeroom("demo", "--pupils", "0")
    assert refused.returncode == 1 and "from 1 to 500" in refused.stderr
