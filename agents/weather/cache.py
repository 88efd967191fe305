"""A small, short-lived cache in which simultaneous askers share one request."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class SharedCache(Generic[T]):
    """Failures are shared with whoever is waiting, and never kept."""

    def __init__(self, seconds: float, size: int) -> None:
        self._seconds = seconds
        self._size = size
        self._kept: OrderedDict[Hashable, tuple[float, T]] = OrderedDict()
        self._running: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if (kept := self._kept.get(key)) and time.monotonic() < kept[0]:
            self._kept.move_to_end(key)
            return kept[1]
        if key not in self._running:
            self._running[key] = asyncio.create_task(fetch())
            self._running[key].add_done_callback(lambda task: self._finish(key, task))
        # One person's /cancel must not take the answer from the others.
        return await asyncio.shield(self._running[key])

    async def close(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    def _finish(self, key: Hashable, task: asyncio.Task[T]) -> None:
        del self._running[key]
        if not task.cancelled() and task.exception() is None:
            self._kept[key] = (time.monotonic() + self._seconds, task.result())
            self._kept.move_to_end(key)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
