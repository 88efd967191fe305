"""The whole bot in this process, spoken to through the real terminal adapter."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from bot.adapters.terminal.adapter import OWNER, TerminalAdapter
from bot.app import running
from bot.config import Settings

NOWHERE = "http://127.0.0.1:9"


def make_settings(data_dir, model=None, **sections):
    """Settings that reach only loopback. `model` is a FakeModel, or the `[model]` table."""
    if model is not None and not isinstance(model, dict):
        model = {"name": "scripted", "base_url": model.url, "retries": 0}
    defaults = {
        "data_dir": data_dir,
        "model": model or {"base_url": NOWHERE},
        "weather": {"geocoding_url": NOWHERE, "forecast_url": NOWHERE},
        "telegram": {"api_url": NOWHERE},
    }
    return Settings.model_validate(defaults | sections)


class Heard(list):
    """What was printed in answer to one line."""

    @property
    def text(self):
        return "\n\n".join(printed.text for printed in self)

    @property
    def buttons(self):
        return [label for printed in self for label in printed.buttons]

    @property
    def files(self):
        return [path for printed in self for path in printed.files]

    def to(self, name):
        return Heard(printed for printed in self if printed.to == name.casefold())


class School:
    def __init__(self, settings):
        self.settings = settings
        self.printed, self.notes = [], []

    @property
    def db(self):
        return self.app.services.db

    async def start(self):
        self._lines, self._stack = asyncio.Queue(), AsyncExitStack()
        terminal = TerminalAdapter(self.settings.data_dir, self._typed(), self, None, interactive=True)
        self.app = await self._stack.enter_async_context(running(self.settings, [terminal], grace=0.1))
        await self.type("")
        return self

    async def stop(self):
        await self._stack.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def type(self, text, *, by=OWNER, group=""):
        """Returns once the line is stored, without waiting for its answer."""
        for line in (f"/as {by}", f"/in {group}", text):
            self._lines.put_nowait(line)
        await self._lines.join()

    async def say(self, text, *, by=OWNER, group=""):
        """Everything that anyone was sent before the bot fell idle again."""
        seen = len(self.printed)
        await self.type(text, by=by, group=group)
        await self.app.scheduler.settled()
        return Heard(self.printed[seen:])

    async def attach(self, name, data, caption="", **who):
        path = Path(name).absolute()
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return await self.say(f'/attach "{path}" {caption}', **who)

    async def press(self, label, **who):
        notes = len(self.notes)
        heard = await self.say(f"/press {label}", **who)
        assert not any(note.startswith("No button") for note in self.notes[notes:]), self.notes[-1]
        return heard

    def show(self, printed):
        self.printed.append(printed)

    def note(self, text):
        self.notes.append(text)

    def prompt(self, speaker):
        pass

    async def _typed(self):
        while True:
            yield await self._lines.get()
            self._lines.task_done()
