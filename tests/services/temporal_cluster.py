"""A real Temporal server and real `homeroom worker` processes, on loopback."""

import asyncio
import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections import Counter
from pathlib import Path

from tests.fakes.documents import ESSAY

KEY = "a key for the tests alone, 0123456789"
NOWHERE = "http://127.0.0.1:9"
CRITERIA = 4
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
_ROOT = Path(__file__).parents[2]


def essay(number):
    return f"{ESSAY}\n\nI have now thought about this rule for {number} long days."


def judgement(asked):
    return {"level": 3, "comment": "Clear and orderly.", "quotes": ["makes the morning simpler"]}


def calls_by_essay(model):
    return Counter(int(re.search(r"for (\d+) long days", asked.text)[1]) for asked in model.requests)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def until(condition, seconds=90):
    """Waits for a plain or async function to return something true, and returns that."""
    deadline = time.monotonic() + seconds
    while True:
        found = condition()
        if found := await found if asyncio.iscoroutine(found) else found:
            return found
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        await asyncio.sleep(0.1)


class Process:
    """In a process group of its own, so that killing it takes its helpers too, as a power cut would."""

    def __init__(self, command, folder, environment):
        name = uuid.uuid4().hex[:8]
        self._out, self._log = folder / f"{name}.out", folder / f"{name}.log"
        with self._out.open("wb") as out, self._log.open("wb") as log:
            self.popen = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=out,
                stderr=log,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._out.read_text(encoding="utf-8")

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def type(self, line):
        self.popen.stdin.write(f"{line}\n".encode())
        self.popen.stdin.flush()

    async def ended(self, seconds=150):
        self.popen.stdin.close()
        await until(lambda: self.popen.poll() is not None, seconds)
        return self.popen.returncode

    def kill(self):
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()
        self.popen.stdin.close()


class Server:
    def __init__(self, folder, on_disk=False):
        self.port, self._folder, self._on_disk = free_port(), folder, on_disk
        self.address = f"127.0.0.1:{self.port}"
        self._process = None

    def start(self):
        program = shutil.which("temporal") or shutil.which("temporal", path=_CACHE / "homeroom-services/temporal/bin")
        assert program, "Temporal's command line is missing: run tests/services/install"
        own = ["--disable-config-env", "--disable-config-file"]
        command = [program, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", str(self.port), *own]
        command += ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"]
        # A deletion waits for the queues' next acknowledgement, by default half a minute off, and then backs off.
        for queue in ("transfer", "visibility"):
            command += ["--dynamic-config-value", f'history.{queue}ProcessorUpdateAckInterval="200ms"']
        command += ["--db-filename", "temporal.db"] if self._on_disk else []
        self._process = Process(command, self._folder, os.environ)
        probe = [program, "workflow", "count", "--address", self.address, *own]
        deadline = time.monotonic() + 90
        while subprocess.run(probe, capture_output=True).returncode:
            assert self._process.popen.poll() is None and time.monotonic() < deadline, self._process.log
            time.sleep(0.3)
        return self

    def stop(self):
        if self._process:
            self._process.kill()


class Deployment:
    """One task queue on a server, and the processes that use it."""

    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        self.table = {"address": server.address, "key": KEY, "task_queue": f"test-{uuid.uuid4().hex[:8]}"}
        self._processes = []
        (folder / "config.toml").touch()

    def homeroom(self, *arguments, **settings):
        """Settings are named as in the environment, without the prefix: `model__name="…"`."""
        closed = ("model__base_url", "telegram__api_url", "weather__geocoding_url", "weather__forecast_url")
        own = dict.fromkeys(closed, NOWHERE) | {"data_dir": self.folder / "data"}
        own |= {f"temporal__{name}": value for name, value in self.table.items()} | settings
        foreign = ("HOMEROOM_", "OPENAI_", "TELEGRAM_", "DISCORD_")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        environment |= {f"HOMEROOM_{name.upper()}": str(value) for name, value in own.items()}
        command = [sys.executable, "-m", "bot", *map(str, arguments)]
        self._processes.append(Process(command, self.folder, environment | {"PYTHONPATH": str(_ROOT)}))
        return self._processes[-1]

    async def worker(self, model=None, **settings):
        """Returns once the server has seen it polling."""
        from bot.remote.cluster import Cluster
        from bot.remote.settings import TemporalSettings

        if model:
            settings = {"model__name": "scripted", "model__base_url": model.url, "model__retries": 0} | settings
        worker, cluster = self.homeroom("worker", **settings), Cluster(TemporalSettings(**self.table))

        async def polling():
            assert worker.popen.poll() is None, worker.log
            return any(identity.name.startswith(f"{worker.popen.pid}@") for identity in await cluster.pollers())

        await until(polling)
        return worker

    async def client(self):
        from temporalio.client import Client

        return await Client.connect(self.server.address)

    async def workflows(self, status=None):
        query = f"TaskQueue = '{self.table['task_queue']}'" + (f" AND ExecutionStatus = '{status}'" if status else "")
        return [each async for each in (await self.client()).list_workflows(query)]

    def close(self):
        for process in self._processes:
            process.kill()


@contextlib.contextmanager
def running_server(folder, **options):
    server = Server(folder, **options)
    try:
        yield server.start()
    finally:
        server.stop()
