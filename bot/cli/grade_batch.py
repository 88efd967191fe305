"""Grades many essays side by side, in their order, with a bounded number in memory."""

import asyncio
import uuid
from collections import deque
from collections.abc import AsyncGenerator, Coroutine, Iterable
from typing import IO, Any, TypeVar
from weakref import WeakValueDictionary

from agents.grading.graph import GRADE
from agents.grading.schema import GradeRequest, GradeResult
from agents.runner import Order
from bot.commands.grading_marks import fingerprint, may_repeat
from bot.engines import Engines

T = TypeVar("T")


async def in_order(work: Iterable[Coroutine[Any, Any, T]], at_once: int) -> AsyncGenerator[T, None]:
    running: deque[asyncio.Task[T]] = deque()
    try:
        for step in work:
            running.append(asyncio.create_task(step))
            if len(running) >= at_once:
                yield await running.popleft()
        while running:
            yield await running.popleft()
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


class Marker:
    """Grades each distinct request once. Results wait for their duplicates in a scratch file, not in memory."""

    def __init__(self, engines: Engines, scratch: IO[bytes]) -> None:
        self._runner = engines.runner
        self._model = engines.model_name("grader")
        self._scratch = scratch
        self._offsets: dict[str, int] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def mark(self, request: GradeRequest) -> GradeResult:
        key = fingerprint(request, self._model)
        async with self._turns.setdefault(key, asyncio.Lock()):
            if key in self._offsets:
                self._scratch.seek(self._offsets[key])
                return GradeResult.model_validate_json(self._scratch.readline())
            result = (await self._runner.run(GRADE, request, Order(id=uuid.uuid4().hex))).result
            if may_repeat(result, self._model):
                self._offsets[key] = self._scratch.seek(0, 2)
                self._scratch.write(result.model_dump_json().encode() + b"\n")
            return result
