"""The process under measurement, with its children, as Linux accounts for them."""

import asyncio
import contextlib
import os
import re
import sys
from pathlib import Path

HOMEROOM = str(Path(sys.executable).with_name("homeroom"))
_CHECKOUT = Path(__file__).parents[2]
_TICKS = os.sysconf("SC_CLK_TCK")


class Measured:
    def __init__(self, child, log_path):
        self.child, self._log_path = child, log_path

    @property
    def log(self):
        return self._log_path.read_text(encoding="utf-8")

    @property
    def children(self):
        return [pid for pid in os.listdir("/proc") if pid.isdigit() and _stat(pid)[1:2] == [str(self.child.pid)]]  # noqa: PTH208

    def cpu_seconds(self):
        """User and system time of every thread, and of every child, living or not."""
        return sum(int(ticks) for pid in (self.child.pid, *self.children) for ticks in _stat(pid)[11:15]) / _TICKS

    def written_bytes(self):
        """Everything that the process itself has written to files."""
        return int(re.search(r"wchar: (\d+)", Path(f"/proc/{self.child.pid}/io").read_text())[1])

    def own_megabytes(self):
        return _peak_megabytes(self.child.pid)

    def pool_megabytes(self):
        return sum(map(_peak_megabytes, self.children))

    def megabytes(self):
        """The sum of each process's peak resident size, so pages that they share count more than once."""
        return self.own_megabytes() + self.pool_megabytes()

    async def logged(self, pattern):
        while not (found := re.search(pattern, self.log)):
            assert self.child.returncode is None, self.log
            await asyncio.sleep(0.05)
        return found


@contextlib.asynccontextmanager
async def launched(folder, command, environment=None):
    """It sees none of the host's settings, keys or proxies, and may cache bytecode as an installed copy has."""
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    own = {"HOME": str(folder), "HOMEROOM_DATA_DIR": str(folder / "data"), "PYTHONPATH": str(_CHECKOUT)}
    with (folder / "log").open("wb") as log:
        child = await asyncio.create_subprocess_exec(
            *command,
            cwd=folder,
            env=kept | own | {"LANG": "C.UTF-8"} | (environment or {}),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            limit=1 << 20,
        )
    try:
        yield Measured(child, folder / "log")
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.terminate()
        try:
            await asyncio.wait_for(child.communicate(b""), 15)
        except TimeoutError:
            child.kill()
            await child.wait()


def _stat(pid):
    """The fields after the name. There are none once the process has gone."""
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return []


def _peak_megabytes(pid):
    with contextlib.suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0
