"""200 chats at once, against a bare relay."""

import asyncio
import sys
from dataclasses import dataclass

from tests.benchmarks.figures import capped, percentile, within
from tests.benchmarks.rig import open_rig
from tests.benchmarks.writing import ANSWER

CHATS, TURNS = 200, 5


@dataclass(frozen=True)
class Cost:
    cpu_a_reply: float
    first_p95: float
    p95: float
    megabytes: float


async def talk(rig, person, turns):
    return [await rig.ask(person, f"What makes the sky blue, and not colour {turn}?", ANSWER) for turn in range(turns)]


async def measure():
    relay, ours = await _cost(sys.executable, "-m", "tests.benchmarks.relay"), await _cost()
    return [
        within("CPU per reply", ours.cpu_a_reply, relay.cpu_a_reply, "ms", 0.8),
        within("p95 of all replies", ours.p95, relay.p95, "s", 1),
        within("p95 of the first 200", ours.first_p95, relay.first_p95, "s", 1),
        capped("Peak memory", ours.megabytes, "MB", 250),
    ]


async def _cost(*command):
    async with open_rig() as rig, rig.serving(*command) as bot:
        await talk(rig, rig.telegram.person("Early"), 1)
        before = bot.cpu_seconds()
        chats = await asyncio.gather(*(talk(rig, person, TURNS) for person in rig.people(CHATS)))
        cpu, waits = bot.cpu_seconds() - before, [wait for chat in chats for wait in chat]
        assert len(rig.model.requests) == len(waits) + 1
        return Cost(
            cpu / len(waits), percentile([chat[0] for chat in chats], 95), percentile(waits, 95), bot.megabytes()
        )
