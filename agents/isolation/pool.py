"""A pool of processes with time and memory caps. They start on first use and are reused."""

import asyncio
import os
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from agents.isolation.process import WorkerProcess
from agents.isolation.worker import WAITING_FACTOR, frame
from agents.slots import Slots

T = TypeVar("T")

MEMORY_MEGABYTES = 1024
_IMPORT_SECONDS = 600


class IsolationError(Exception):
    """The call ran out of time or memory, or its process died."""

    def __init__(self, cause: Literal["timeout", "memory", "crashed"]) -> None:
        super().__init__(cause)
        self.cause = cause


class IsolationPool:
    def __init__(self, size: int | None = None, megabytes: int = MEMORY_MEGABYTES, niceness: int = 5) -> None:
        self._slots = Slots(size or min(4, max(2, os.cpu_count() or 2)))
        self._megabytes, self._niceness = megabytes, niceness
        self._processes: set[WorkerProcess] = set()
        self._idle: list[tuple[WorkerProcess, bool]] = []
        self._rehearsals: dict[object, asyncio.Task[Any]] = {}

    @property
    def process_ids(self) -> list[int]:
        return [process.pid for process in self._processes]

    async def run(
        self,
        function: Callable[..., T],
        *arguments: object,
        timeout: float = 20,
        preload: Sequence[str] = (),
        background: bool = False,
    ) -> T:
        """Call a module-level function in another process, and raise what it raises.

        `timeout` is in seconds of processor time, so that a busy machine does not fail good work. It is counted once
        the function's module and the `preload` modules are imported.
        """
        if (rehearsal := self._rehearsals.get(function)) and rehearsal is not asyncio.current_task():
            await asyncio.wait([rehearsal])  # It ends sooner than a second process would be ready.
        async with self._slots.hold(background=background):
            call = frame((function, arguments, tuple(preload), timeout))
            try:
                process = await self._take(background=background)
                state, value = await self._call(process, call, timeout, background=background)
            except IsolationError as error:
                if error.cause != "crashed":
                    raise
                # Something outside may have killed the process, and the idle ones with it. Calls have no side effects.
                state, value = await self._call(self._start(), call, timeout, background=background)
        if state == "raised":
            raise value
        result: T = value
        return result

    def rehearse(self, function: Callable[..., object], *arguments: object, preload: Sequence[str] = ()) -> None:
        """Start a call whose result nobody wants, so that the real one finds its modules and dictionaries loaded."""
        if function not in self._rehearsals:
            task = self._rehearsals[function] = asyncio.create_task(self.run(function, *arguments, preload=preload))
            task.add_done_callback(lambda _: self._rehearsals.pop(function).cancelled() or task.exception())

    async def close(self) -> None:
        for rehearsal in self._rehearsals.values():
            rehearsal.cancel()
        await asyncio.gather(*self._rehearsals.values(), return_exceptions=True)
        self._idle.clear()
        for process in list(self._processes):
            await self._end(process)

    async def _call(self, process: WorkerProcess, call: bytes, timeout: float, *, background: bool) -> tuple[str, Any]:
        try:
            async with asyncio.timeout(_IMPORT_SECONDS):
                state, value = await process.exchange(call)
            if state == "started":
                async with asyncio.timeout(timeout * WAITING_FACTOR):
                    state, value = await process.exchange()
            if isinstance(value, MemoryError):
                raise IsolationError("memory")
        except BaseException as error:
            await self._end(process)
            if isinstance(error, TimeoutError):
                raise IsolationError("timeout") from None
            if isinstance(error, EOFError | OSError):
                raise IsolationError("timeout" if process.ran_out_of_time else "crashed") from None
            raise
        self._idle.append((process, background))
        return state, value

    async def _take(self, *, background: bool) -> WorkerProcess:
        while self._idle:
            # A process that did the same kind of work already has the right modules loaded.
            self._idle.sort(key=lambda entry: entry[1] == background)
            process, _ = self._idle.pop()
            if process.alive:
                return process
            await self._end(process)
        return self._start()

    def _start(self) -> WorkerProcess:
        process = WorkerProcess(self._megabytes, self._niceness)
        self._processes.add(process)
        return process

    async def _end(self, process: WorkerProcess) -> None:
        if process in self._processes:
            self._processes.remove(process)
            await process.end()
