"""The connection to Temporal, its queues, and who is polling them."""

import asyncio
import functools
import os
import socket
import time
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError
from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest
from temporalio.client import Client
from temporalio.runtime import Runtime, TelemetryConfig
from temporalio.service import RPCError, RPCStatusCode, TLSConfig

from bot.errors import Refusal
from bot.remote.seal import Seal
from bot.remote.settings import TemporalSettings

CALL_TIMEOUT = timedelta(seconds=10)
# The server lists a poller for five minutes after it has gone. A live one asks again every minute.
_SILENT_SECONDS = 90
_DENIED = (RPCStatusCode.UNAUTHENTICATED, RPCStatusCode.PERMISSION_DENIED)


class TemporalUnreachable(Refusal):
    """This is worth waiting out, unlike a wrong setting."""


class WorkerIdentity(BaseModel):
    """From a worker's identity in Temporal, the front process learns its key and its models."""

    version: Literal[1] = 1
    name: str
    key_id: str
    models: dict[str, str]
    """This names the model of each role."""


class Cluster:
    def __init__(self, settings: TemporalSettings) -> None:
        if not settings.address:
            raise Refusal("temporal.address is not set. Set it to the server's host and port, such as localhost:7233.")
        self.settings, self.address = settings, settings.address
        self.seal = Seal(settings)
        self._tls = _tls(settings)
        self._client: Client | None = None

    def job_queue(self, *, background: bool) -> str:
        """The queue is named after the key, so that a worker with another key is never handed a job."""
        return f"{self.settings.task_queue}.{self.seal.key_id}.{'batch' if background else 'chat'}"

    def identity(self, models: Mapping[str, str]) -> WorkerIdentity:
        return WorkerIdentity(
            name=f"{os.getpid()}@{socket.gethostname()}", key_id=self.seal.key_id, models=dict(models)
        )

    async def client(self) -> Client:
        if self._client is None:
            api_key = self.settings.api_key
            try:
                async with asyncio.timeout(CALL_TIMEOUT.total_seconds()):
                    self._client = await Client.connect(
                        self.address,
                        namespace=self.settings.namespace,
                        api_key=api_key.get_secret_value() if api_key else None,
                        tls=self._tls,
                        runtime=_quiet_runtime(),
                    )
            except (RuntimeError, ValueError, TimeoutError) as error:
                raise self.explain(error) from None
        return self._client

    async def pollers(self) -> list[WorkerIdentity]:
        """List the workers on our task queue, whatever their key."""
        request = DescribeTaskQueueRequest(
            namespace=self.settings.namespace,
            task_queue=TaskQueue(name=self.settings.task_queue),
            task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
        )
        try:
            queue = await (await self.client()).workflow_service.describe_task_queue(request, timeout=CALL_TIMEOUT)
        except RPCError as error:
            raise self.explain(error) from None
        recent = [each for each in queue.pollers if each.last_access_time.seconds > time.time() - _SILENT_SECONDS]
        return [identity for poller in recent if (identity := _read_identity(poller.identity))]

    async def workers(self) -> list[WorkerIdentity]:
        """List the workers that can run our jobs, and refuse when there are only others."""
        pollers = await self.pollers()
        ours = [identity for identity in pollers if identity.key_id == self.seal.key_id]
        if pollers and not ours:
            raise Refusal(
                f"every worker on the task queue {self.settings.task_queue} has another temporal.key"
                f" (key id {pollers[0].key_id}; ours is {self.seal.key_id}). Give the bot and the workers the same one."
            )
        return ours

    def explain(self, error: Exception) -> Refusal:
        where, status = f"Temporal at {self.address}", getattr(error, "status", None)
        # A failed connection has only its text.
        if status in _DENIED or "Unauthenticated" in str(error) or "PermissionDenied" in str(error):
            return Refusal(f"{where} refused us. Check temporal.api_key and temporal.namespace.")
        if status == RPCStatusCode.NOT_FOUND:
            return Refusal(f"{where} has no namespace {self.settings.namespace}. Check temporal.namespace.")
        if status == RPCStatusCode.RESOURCE_EXHAUSTED:
            return TemporalUnreachable(f"{where} is limiting requests. Lower temporal.jobs_at_once.")
        if "certificate" in str(error).lower():
            return Refusal(f"TLS with {where} failed on a certificate. Check temporal.ca_file and temporal.cert_file.")
        return TemporalUnreachable(f"cannot reach {where}. Check that it runs, and temporal.address and temporal.tls.")

    @property
    def no_workers(self) -> str:
        return f"no worker is polling the task queue {self.settings.task_queue}. Start one with `homeroom worker`."


def _read_identity(text: str) -> WorkerIdentity | None:
    try:
        return WorkerIdentity.model_validate_json(text)
    except ValidationError:
        return None


@functools.cache
def _quiet_runtime() -> Runtime:
    # The SDK's core would print its own log among our JSON lines.
    return Runtime(telemetry=TelemetryConfig(logging=None), worker_heartbeat_interval=None)


def _tls(settings: TemporalSettings) -> TLSConfig | bool:
    return settings.uses_tls and TLSConfig(
        server_root_ca_cert=_pem(settings.ca_file, "ca_file"),
        client_cert=_pem(settings.cert_file, "cert_file"),
        client_private_key=_pem(settings.cert_key_file, "cert_key_file"),
    )


def _pem(path: Path | None, setting: str) -> bytes | None:
    if path is None:
        return None
    try:
        content = path.expanduser().read_bytes()
    except OSError as error:
        raise Refusal(f"cannot read {path} (temporal.{setting}): {error.strerror}. Check the path.") from None
    if b"-----BEGIN " not in content:
        raise Refusal(f"{path} (temporal.{setting}) is not a PEM file. Convert it with openssl.")
    return content
