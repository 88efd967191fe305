"""A bounded queue to one server, emptied in the background, so that nobody waits for that server."""

import asyncio
import contextlib
import logging
from collections import deque

from agents.backoff import doubling_pauses
from bot.errors import Refusal
from bot.ports import Assessment
from bot.tracking.servers import Collector, TrackingServer, Unavailable

log = logging.getLogger(__name__)

Export = bytes | Assessment
"""Encoded traces and verdicts share a queue, because a verdict must arrive after its trace."""

MOST_BYTES = 16 << 20
SILENT_SECONDS = 2.0
"""On closing, a server is given up once it has said nothing for this long."""
_FLUSH_SECONDS = 30
_BATCH_BYTES = 32 << 10
_VERDICT_BYTES = 500
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.5, 30


class ExportQueue:
    def __init__(self, server: TrackingServer | Collector) -> None:
        self._server = server
        self._queue: deque[Export] = deque()
        self._bytes = 0
        self._batch: list[Export] = []
        self._lost = 0
        self._trouble = ""
        self._more, self._closing = asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._work())

    def post(self, export: Export) -> None:
        self._queue.append(export)
        self._bytes += _size(export)
        while self._bytes > MOST_BYTES:
            self._take()
            self._lost += 1
        self._more.set()

    async def close(self) -> None:
        """Send what is left, for as long as the server keeps answering."""
        self._closing.set()
        self._more.set()
        loop = asyncio.get_running_loop()
        try:
            if self._batch or self._queue:
                async with asyncio.timeout(_FLUSH_SECONDS), asyncio.timeout(SILENT_SECONDS) as silence:

                    def extend() -> None:
                        if not silence.expired():
                            silence.reschedule(loop.time() + SILENT_SECONDS)

                    self._server.on_answer = extend
                    await self._task
        except TimeoutError:
            pass
        finally:
            self._task.cancel()
            await asyncio.wait([self._task])
            await self._server.aclose()
        if lost := self._lost + len(self._batch) + len(self._queue):
            log.warning("Traces and verdicts that %s did not confirm: %d", self._server.name, lost)

    async def _work(self) -> None:
        if isinstance(self._server, TrackingServer):
            with contextlib.suppress(Exception):  # only a head start: the first export tries again, and complains
                await self._server.experiment_id()
        while self._queue or not self._closing.is_set():
            if not self._queue:
                self._more.clear()
                await self._more.wait()
                continue
            self._batch = self._next_batch()
            if not await self._deliver():
                return
            self._batch = []

    async def _deliver(self) -> bool:
        """Return False when the server is down and there is no time left to wait for it."""
        pauses = doubling_pauses(_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        while True:
            try:
                await self._send()
            except Unavailable as outage:
                self._complain(str(outage))
                if self._closing.is_set():
                    return False
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._closing.wait(), next(pauses))
                continue
            except Exception as error:
                self._lost += len(self._batch)
                self._complain(str(error) if isinstance(error, Refusal) else type(error).__name__)
            else:
                self._trouble = ""
            return True

    async def _send(self) -> None:
        first = self._batch[0]
        if isinstance(first, bytes):
            await self._server.export(b"".join(export for export in self._batch if isinstance(export, bytes)))
        elif isinstance(self._server, TrackingServer):
            await self._server.assess(first)

    def _next_batch(self) -> list[Export]:
        """Take one verdict, or traces few enough for a slow server to answer before it seems silent."""
        batch = [self._take()]
        while self._queue and isinstance(batch[0], bytes) and isinstance(self._queue[0], bytes):
            if sum(map(_size, [*batch, self._queue[0]])) > _BATCH_BYTES:
                break
            batch.append(self._take())
        return batch

    def _take(self) -> Export:
        self._bytes -= _size(self._queue[0])
        return self._queue.popleft()

    def _complain(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("Tracing: %s", trouble)
        self._trouble = trouble


def _size(export: Export) -> int:
    return len(export) if isinstance(export, bytes) else _VERDICT_BYTES
