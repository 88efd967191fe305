"""Sends each run as a trace, and each rating or teacher's mark as feedback on it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import Any

from pydantic import BaseModel

from agents.runner import Run
from bot.errors import Refusal
from bot.ports import Assessment, Tracker
from bot.tracking.export_queue import ExportQueue
from bot.tracking.servers import Collector, TrackingServer
from bot.tracking.settings import MlflowSettings
from bot.tracking.spans import encode

log = logging.getLogger(__name__)

_OLDEST_SERVER = (3, 6)


class _Tracker:
    def __init__(self, settings: MlflowSettings) -> None:
        self._include_text = settings.include_text
        self._mlflow = ExportQueue(TrackingServer(settings)) if settings.tracking_uri else None
        other = ExportQueue(Collector(settings)) if settings.otlp_url else None
        self._queues = [queue for queue in (self._mlflow, other) if queue]

    def record(self, run: Run[Any], request: BaseModel) -> None:
        try:
            spans = encode(run, request, include_text=self._include_text)
        except Exception:
            log.exception("Run %s could not be made into a trace", run.id)
            return
        for queue in self._queues:
            queue.post(spans)

    def assess(self, assessment: Assessment) -> None:
        if self._mlflow:
            self._mlflow.post(assessment)

    async def close(self) -> None:
        await asyncio.gather(*(queue.close() for queue in self._queues))


@asynccontextmanager
async def open_tracker(settings: MlflowSettings) -> AsyncIterator[Tracker]:
    tracker = _Tracker(settings)
    try:
        yield tracker
    finally:
        await tracker.close()


async def check(settings: MlflowSettings) -> str:
    """Describe the servers for `homeroom doctor`, storing nothing on them."""
    found = []
    if settings.tracking_uri or not settings.otlp_url:
        async with aclosing(TrackingServer(settings)) as server:
            version = await server.version()
            if tuple(int(part) for part in version.split(".")[:2] if part.isdecimal()) < _OLDEST_SERVER:
                raise Refusal(f"{server.name} runs MLflow {version}, which is too old for these traces. Upgrade it.")
            await server.find_experiment()
        found.append(f"MLflow {version} answers at {server.url}, for the experiment {settings.experiment}")
    if settings.otlp_url:
        async with aclosing(Collector(settings)) as collector:
            await collector.export(b"")
        found.append(f"{collector.url} takes traces")
    return "; ".join([*found, f"pupils' text is {'included' if settings.include_text else 'left out'}"])
