"""What runs the agents' jobs, for the bot and the command line alike."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from agents.context import Tools
from agents.runner import LocalRunner, Runner
from bot.config import Settings


@dataclass(frozen=True)
class Engines:
    tools: Tools
    runner: Runner


@asynccontextmanager
async def open_engines(settings: Settings) -> AsyncIterator[Engines]:
    tools = Tools(settings.model, settings.weather)
    try:
        yield Engines(tools, LocalRunner(tools))
    finally:
        await tools.close()
