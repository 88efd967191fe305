"""One process of the pool, as its parent sees it."""

import asyncio
import contextlib
import os
import pickle
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from agents.isolation.worker import HEADER

_SECRET_NAME = re.compile("TOKEN|KEY|SECRET|PASSWORD")


class WorkerProcess:
    """A thread waits on the pipes, so the process belongs to no event loop and can outlive one."""

    def __init__(self, megabytes: int, niceness: int) -> None:
        environment = {name: value for name, value in os.environ.items() if not _SECRET_NAME.search(name)}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "agents.isolation.worker", str(megabytes), str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # Libraries' warnings can quote a pupil's file.
            env=environment | {"OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "2"},
        )
        self._thread = ThreadPoolExecutor(1)
        self.pid = self._child.pid

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    @property
    def ran_out_of_time(self) -> bool:
        return sys.platform != "win32" and self._child.returncode in (-signal.SIGPROF, -signal.SIGALRM)

    async def exchange(self, message: bytes = b"") -> tuple[str, Any]:
        """Send the message, if any, and return the next reply. A dead process raises EOFError or OSError."""
        return await asyncio.wrap_future(self._thread.submit(self._exchange, message))

    async def end(self) -> None:
        self._child.kill()
        ended = self._thread.submit(self._reap)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(ended))

    def _exchange(self, message: bytes) -> tuple[str, Any]:
        assert self._child.stdin
        self._child.stdin.write(message)
        self._child.stdin.flush()
        (size,) = HEADER.unpack(self._read(HEADER.size))
        state, value = pickle.loads(self._read(size))
        return state, value

    def _read(self, size: int) -> bytes:
        assert self._child.stdout
        data = self._child.stdout.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def _reap(self) -> None:
        # Leaving the block closes the pipes, which may hold unsent bytes, and waits for the process.
        with contextlib.suppress(OSError), self._child:
            pass
