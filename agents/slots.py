"""A semaphore under which a class's batch cannot starve one pupil's message."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Slots:
    """Foreground waiters go first, and background work leaves one slot free when there are several."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._held = {False: 0, True: 0}
        self._waiting: dict[bool, deque[asyncio.Future[None]]] = {False: deque(), True: deque()}

    @asynccontextmanager
    async def hold(self, *, background: bool = False) -> AsyncIterator[None]:
        granted = asyncio.get_running_loop().create_future()
        self._waiting[background].append(granted)
        self._grant()
        try:
            await granted
            yield
        finally:
            if not granted.cancelled():
                self._held[background] -= 1
                self._grant()

    def _grant(self) -> None:
        for background, share in ((False, self._size), (True, max(1, self._size - 1))):
            waiting = self._waiting[background]
            while waiting and sum(self._held.values()) < self._size and self._held[background] < share:
                waiter = waiting.popleft()
                if not waiter.cancelled():
                    self._held[background] += 1
                    waiter.set_result(None)
