import asyncio
from functools import partial

import discord
import pytest

from bot.commands import table
from bot.commands.family import Action, Command
from bot.messages import paragraph
from tests.fakes.school import NOWHERE


class Probe:
    """The commands /probe and /secret, and buttons of those names, which do whatever the test says."""

    def __init__(self):
        self.messages = []
        self.started, self.may_finish = asyncio.Event(), asyncio.Event()
        self.may_finish.set()
        self.answer = lambda call: call.reply(paragraph("done"))

    async def handle(self, call):
        self.messages.append(call.message)
        call.progress.set("Reading")
        self.started.set()
        await self.may_finish.wait()
        self.answer(call)

    def phrase(self, real, command, words):
        return "A probe" if command.handler == self.handle else real(command, words)


@pytest.fixture(autouse=True)
def no_real_discord(monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"{NOWHERE}/api/v10")


@pytest.fixture
def probe(monkeypatch):
    probe = Probe()
    for name, private in (("probe", False), ("secret", True)):
        command = Command(name, probe.handle, private=private, takes_text=True, takes_files=True, long_text=private)
        monkeypatch.setitem(table.COMMANDS, name, command)
        monkeypatch.setitem(table.BUTTONS, name, Action(name, probe.handle, private=private))
    monkeypatch.setitem(table.LISTENERS, "conversation", Action("conversation", probe.handle))
    for name in ("description", "argument_hint"):
        monkeypatch.setattr(table, name, partial(probe.phrase, getattr(table, name)))
    monkeypatch.setattr("bot.runtime.handling.PROGRESS_AFTER_SECONDS", 0.1)
    return probe
