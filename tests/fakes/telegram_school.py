"""The whole bot behind the fake Telegram, in this process or as `homeroom run`.

A conftest.py or test module gets the fixtures with `from tests.fakes.telegram_school import open_bot, telegram`.
"""

import asyncio
import os
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest

from bot.adapters.telegram import pacing
from bot.adapters.telegram.adapter import TelegramAdapter
from bot.app import running
from bot.classroom.access import issue_owner_code
from tests.fakes.school import make_settings
from tests.fakes.telegram import FakeTelegram
from tests.fakes.telegram_chats import Replies

_CHECKOUT = Path(__file__).resolve().parents[2]


class TelegramSchool:
    def __init__(self, telegram, settings):
        self.telegram, self.settings = telegram, settings
        self._heard = len(telegram.sent)

    @property
    def db(self):
        return self.app.services.db

    async def start(self):
        self._stack, adapter = AsyncExitStack(), TelegramAdapter(self.settings.telegram)
        self.app = await self._stack.enter_async_context(running(self.settings, [adapter], grace=0.1))
        return self

    async def stop(self):
        await self._stack.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def idle(self):
        """Wait until all that was sent is handled. Returns the replies, in any chat, since the last time."""
        await self.telegram.until(lambda: not self.telegram.updates)
        await self.app.scheduler.settled()
        await self.telegram.until(lambda: all(press.answered for press in self.telegram.presses.values()))
        heard, self._heard = Replies(self.telegram.sent[self._heard :]), len(self.telegram.sent)
        return heard

    async def say(self, person, text, **where):
        person.paste(text, **where)
        return await self.idle()

    async def press(self, person, label, **where):
        """The toast, and the replies."""
        press = person.press(label, **where)
        heard = await self.idle()
        return press.toast, heard

    async def owner(self, name="Olive"):
        person = self.telegram.person(name)
        await self.say(person, await issue_owner_code(self.db, "telegram"))
        return person


class Process:
    def __init__(self, child, log_path):
        self.child, self._log_path = child, log_path

    @property
    def log(self):
        return self._log_path.read_text(encoding="utf-8")

    async def logged(self, text, timeout=90):
        async with asyncio.timeout(timeout):
            while text not in self.log:
                assert self.child.returncode is None, self.log
                await asyncio.sleep(0.05)

    async def ended(self, timeout=60):
        return await asyncio.wait_for(self.child.wait(), timeout)


@asynccontextmanager
async def homeroom_run(telegram, log_path, model=None, **environment):
    """`homeroom run`, open to all, with both of its streams in a file. It is killed if it outlives the block."""
    usual = {"HOMEROOM_ACCESS__OPEN": "true", "PYTHONPATH": str(_CHECKOUT)}
    usual |= {"HOMEROOM_MODEL__NAME": "scripted", "HOMEROOM_MODEL__BASE_URL": model.url} if model else {}
    with log_path.open("wb") as log:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot" if telegram.rate_limits else "tests.fakes.unpaced", "run"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=os.environ | usual | telegram.environment | environment,
        )
    try:
        yield Process(child, log_path)
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()


@pytest.fixture
async def telegram():
    """Without rate limits. Set `telegram.rate_limits = True` before `open_bot` for the real ones."""
    async with FakeTelegram(rate_limits=False).running() as fake:
        yield fake


@pytest.fixture
async def open_bot(telegram, tmp_path, monkeypatch):
    """`await open_bot(model, access={"open": True})` starts the bot with those tables of config.toml."""
    opened = []

    async def start(model=None, **sections):
        if not telegram.rate_limits:
            monkeypatch.setattr(pacing, "SECONDS_APART", 0)
            monkeypatch.setattr(pacing, "GROUP_WINDOW_SECONDS", 0)
        settings = make_settings(tmp_path / "data", model, telegram=telegram.settings, **sections)
        opened.append(await TelegramSchool(telegram, settings).start())
        return opened[-1]

    yield start
    for school in opened:
        await school.stop()
