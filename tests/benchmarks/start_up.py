"""How long the command takes before it does anything."""

import sys
import time
from statistics import median

from tests.benchmarks import writing
from tests.benchmarks.figures import reported, within
from tests.benchmarks.processes import HOMEROOM, launched
from tests.benchmarks.rig import open_rig

_LIBRARIES = "import aiosqlite, discord, langgraph.graph, openai, sympy, telegram.ext"


async def measure():
    async with open_rig() as rig:
        (rig.folder / "essay.txt").write_text(writing.essay(1), encoding="utf-8")
        ours, libraries = await _time(rig, HOMEROOM, "--help"), await _time(rig, sys.executable, "-c", _LIBRARIES)
        return [
            within("`homeroom --help`", ours, libraries, "ms", 0.25),
            reported("`homeroom grade`, one essay", await _time(rig, HOMEROOM, "grade", "essay.txt"), "s"),
            reported("`homeroom poem`", await _time(rig, HOMEROOM, "poem", "上海 七绝"), "s"),
        ]


async def _time(rig, *command):
    """The median of three runs, after one that fills the caches."""
    seconds = []
    for _ in range(4):
        began = time.monotonic()
        async with launched(rig.folder, command, rig.environment) as run:
            await run.child.communicate()
            assert run.child.returncode == 0, run.log
            seconds.append(time.monotonic() - began)
    return median(seconds[1:])
