"""Runs one step whenever it is woken, and never two at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.background.persistence import persistently

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE_SECONDS = 15


class Wakeable:
    def __init__(self, step: Callable[[], Awaitable[None]]) -> None:
        self._step = step
        self._woken = False
        self._stopped = False
        self._timer: asyncio.TimerHandle | None = None
        self.busy: set[asyncio.Task[None]] = set()

    def wake(self) -> None:
        self._woken = True
        if not (self.busy or self._stopped):
            self.busy.add(asyncio.create_task(self._run()))

    def wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.wake)

    async def stop(self) -> None:
        self._stopped = True
        running = list(self.busy)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        self.busy.clear()
        if self._timer:
            self._timer.cancel()

    async def _run(self) -> None:
        try:
            while self._woken:
                self._woken = False
                await persistently(self._step)
        except Exception:
            log.exception("background work failed unexpectedly, and will be tried again")
            self.wake_in(_PAUSE_AFTER_FAILURE_SECONDS)
        finally:
            self.busy.clear()
