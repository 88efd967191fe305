"""The fake servers and a scratch folder, for one measurement."""

import asyncio
import contextlib
import re
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import openai

from tests.benchmarks.processes import HOMEROOM, launched
from tests.benchmarks.writing import respond
from tests.fakes.model import FakeModel
from tests.fakes.telegram import FakeTelegram
from tests.fakes.weather import FakeWeather

MODEL_SECONDS = 0.5
_REPLY_SECONDS = 180


class _Telegram(FakeTelegram):
    """Wakes only the chat that was written to, so that hundreds of waiting chats cost the benchmark nothing."""

    def __init__(self):
        super().__init__(rate_limits=False)
        self.unread = defaultdict(asyncio.Queue)

    def _answer(self, method, fields):
        return method == "deleteWebhook" or super()._answer(method, fields)

    def _send(self, method, fields):
        wire = super()._send(method, fields)
        if not fields.get("disable_notification"):
            self.unread[fields["chat_id"]].put_nowait(self.sent[-1])
        return wire


@dataclass
class Rig:
    folder: Path
    telegram: _Telegram
    model: FakeModel
    weather: FakeWeather

    @property
    def environment(self):
        """Default settings, but for the send rate, the daily token cap and open access."""
        return {
            **self.telegram.environment,
            **self.weather.environment,
            "HOMEROOM_MODEL__NAME": "scripted",
            "HOMEROOM_MODEL__BASE_URL": self.model.url,
            "HOMEROOM_ACCESS__OPEN": "true",
            "HOMEROOM_LIMITS__DAILY_TOKENS": str(10**12),  # not 0, which would skip the check
        }

    def homeroom(self, *words):
        return launched(self.folder, [HOMEROOM, *words], self.environment)

    @contextlib.asynccontextmanager
    async def serving(self, *command):
        """`homeroom run`, or another bot, once it polls."""
        polls = len(self.telegram.called("getUpdates"))
        async with launched(self.folder, command or [HOMEROOM, "run"], self.environment) as bot:
            while len(self.telegram.called("getUpdates")) == polls:
                assert bot.child.returncode is None, bot.log
                await asyncio.sleep(0.05)
            yield bot
            assert not re.search("ERROR|Traceback", bot.log), bot.log

    def people(self, count):
        return [self.telegram.person(f"Pupil {number}") for number in range(count)]

    async def heard(self, person, pattern=""):
        """The next reply to this person that matches."""
        async with asyncio.timeout(_REPLY_SECONDS):
            while True:
                sent = await self.telegram.unread[person.id].get()
                if re.search(pattern, sent.text):
                    return sent

    async def ask(self, person, text, pattern=""):
        """Seconds from a message's arrival at Telegram to its reply's."""
        self.telegram.unread.pop(person.id, None)
        began = time.monotonic()
        person.send(text)
        return (await self.heard(person, pattern)).at - began

    def stock_client(self):
        plain = openai.DefaultAsyncHttpxClient(trust_env=False)
        return openai.AsyncOpenAI(base_url=self.model.url, api_key="none", http_client=plain)


@contextlib.asynccontextmanager
async def open_rig(model_seconds=MODEL_SECONDS):
    with tempfile.TemporaryDirectory() as folder:
        async with _Telegram().running() as telegram, FakeModel().running() as model, FakeWeather().running() as sky:
            model.delay, model.respond = model_seconds, respond
            yield Rig(Path(folder), telegram, model, sky)
