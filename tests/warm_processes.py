"""Pools hand their idle processes on to the next test, since loading the scorer or SymPy costs more than most tests.

A pool with a memory cap of its own starts and ends its processes as it does outside the tests.
"""

import asyncio
from collections import defaultdict

import pytest

from agents.isolation.pool import MEMORY_MEGABYTES, IsolationPool


@pytest.fixture(autouse=True, scope="session")
def warm_processes():
    spare = defaultdict(list)
    take, close = IsolationPool._take, IsolationPool.close

    async def take_a_spare(pool, *, background):
        if not pool._idle and (waiting := spare[pool._megabytes, pool._niceness]):
            process = waiting.pop()
            pool._processes.add(process)
            pool._idle.append((process, background))
        return await take(pool, background=background)

    async def hand_on(pool):
        if pool._megabytes == MEMORY_MEGABYTES:
            # Cancelling a rehearsal would end the process that has the most loaded.
            await asyncio.gather(*pool._rehearsals.values(), return_exceptions=True)
            idle = [process for process, _ in pool._idle]
            pool._processes.difference_update(idle)
            pool._idle.clear()
            waiting = spare[pool._megabytes, pool._niceness]
            waiting += idle
            waiting.sort(key=lambda process: -process.pid)  # The oldest is taken first.
        await close(pool)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(IsolationPool, "_take", take_a_spare)
        patch.setattr(IsolationPool, "close", hand_on)
        yield
    for processes in spare.values():
        for process in processes:
            asyncio.run(process.end())
