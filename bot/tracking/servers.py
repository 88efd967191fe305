"""MLflow's REST interface and OTLP over HTTP. Speaking them directly keeps MLflow itself out of the bot's process."""

import base64
import hashlib
import json
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

import aiohttp

from bot.errors import Refusal
from bot.ports import Assessment
from bot.tracking.settings import MlflowSettings
from bot.tracking.spans import mlflow_trace_id

_SECONDS = 15
_PROTOBUF = {"Content-Type": "application/x-protobuf"}
_WORTH_RETRYING = (408, 429, 502, 503, 504)
_API = "/api/2.0/mlflow"
_METRICS_AT_ONCE = 500


class Unavailable(Refusal):
    """Trying later may help."""


class Rejected(Refusal):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class _Server:
    """Its errors name the setting and the status. They never quote an answer, which may echo what was sent."""

    def __init__(self, url: str, setting: str, credentials: str, headers: Mapping[str, str]) -> None:
        self.url = url
        self.name = f"{url} (mlflow.{setting})"
        self.on_answer: Callable[[], None] = lambda: None
        self._credentials = credentials
        self._session = aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(total=_SECONDS))

    async def aclose(self) -> None:
        await self._session.close()

    async def _request(self, method: str, path: str, **options: Any) -> bytes:
        try:
            async with self._session.request(method, self.url + path, allow_redirects=False, **options) as response:
                status, body = response.status, await response.read()
        except aiohttp.ClientSSLError:
            raise Unavailable(f"no secure connection to {self.name}. Check its certificate, or use http://.") from None
        except (aiohttp.ClientError, TimeoutError):
            raise Unavailable(f"{self.name} does not answer. Start the server, or mend the address.") from None
        if status in _WORTH_RETRYING:
            raise Unavailable(f"{self.name} is unavailable (HTTP {status}). Try again later.")
        self.on_answer()
        if status == 403 and b"Host header" in body:
            raise Rejected(f"{self.name} refuses that host name. Add it to `mlflow server --allowed-hosts`.", status)
        if status in (401, 403):
            raise Rejected(f"{self.name} refused the credentials (HTTP {status}). Check {self._credentials}.", status)
        if status >= 300:
            raise Rejected(f"{self.name} answered HTTP {status}. Check the address, and the server's log.", status)
        return body


class Collector(_Server):
    """Any back end that takes OTLP over HTTP."""

    def __init__(self, settings: MlflowSettings) -> None:
        assert settings.otlp_url
        super().__init__(settings.otlp_url, "otlp_url", "mlflow.otlp_headers", settings.headers_for_otlp)

    async def export(self, spans: bytes) -> None:
        await self._request("POST", "", data=spans, headers=_PROTOBUF)


class TrackingServer(_Server):
    def __init__(self, settings: MlflowSettings) -> None:
        if not settings.tracking_uri:
            raise Refusal(
                "mlflow.tracking_uri is not set. Start `mlflow server`, and put its address under [mlflow] in "
                'config.toml: tracking_uri = "http://localhost:5000"'
            )
        credentials = "MLFLOW_TRACKING_TOKEN, or MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD"
        super().__init__(settings.tracking_uri, "tracking_uri", credentials, _authorization(settings))
        self._experiment = settings.experiment
        self._experiment_id: str | None = None

    async def find_experiment(self) -> str | None:
        try:
            answer = await self._call(
                "GET", f"{_API}/experiments/get-by-name", params={"experiment_name": self._experiment}
            )
        except Rejected as rejection:
            if rejection.status == 404:
                return None
            raise
        if self._field(answer, "experiment", "lifecycle_stage") == "deleted":
            raise Rejected(f"the experiment {self._experiment} is deleted. Restore it, or change mlflow.experiment.")
        return self._field(answer, "experiment", "experiment_id")

    async def experiment_id(self) -> str:
        """The experiment is made when it is missing."""
        self._experiment_id = self._experiment_id or await self.find_experiment() or await self._create_experiment()
        return self._experiment_id

    async def version(self) -> str:
        version = (await self._request("GET", "/version")).decode(errors="replace").strip()
        if not version[:1].isdigit() or len(version) > 40:
            raise self._not_mlflow()
        return version

    async def export(self, spans: bytes) -> None:
        headers = _PROTOBUF | {"x-mlflow-experiment-id": await self.experiment_id()}
        try:
            await self._request("POST", "/v1/traces", data=spans, headers=headers)
        except Rejected:
            self._experiment_id = None  # it may have been deleted, or the server's store replaced
            raise

    async def assess(self, assessment: Assessment) -> None:
        """A later verdict replaces the earlier one of the same name, as it does in our own tables."""
        trace = mlflow_trace_id(assessment.run_id)
        key = "a-" + hashlib.sha256(f"{trace}/{assessment.name}".encode()).hexdigest()[:32]
        path = f"/api/3.0/mlflow/traces/{trace}/assessments"
        verdict = {"assessment_id": key, "trace_id": trace, "feedback": {"value": assessment.value}}
        try:
            await self._call("PATCH", f"{path}/{key}", json={"assessment": verdict, "update_mask": "feedback"})
        except Rejected as rejection:
            if rejection.status != 404:
                raise
            now = datetime.now(UTC).isoformat()
            verdict |= {"assessment_name": assessment.name, "create_time": now, "last_update_time": now}
            verdict["source"] = {"source_type": "HUMAN", "source_id": "homeroom"}
            try:
                await self._call("POST", path, json={"assessment": verdict})
            except Rejected as second:
                if second.status != 404:  # a run from before tracing was set up has no trace
                    raise

    async def log_run(
        self, name: str, started_at: float, parameters: Mapping[str, str], metrics: Mapping[str, float]
    ) -> str:
        """Returns the run's page."""
        experiment, now = await self.experiment_id(), round(time.time() * 1000)
        start = {"experiment_id": experiment, "run_name": name, "start_time": round(started_at * 1000)}
        run_id = self._field(await self._call("POST", f"{_API}/runs/create", json=start), "run", "info", "run_id")
        points = [{"key": key, "value": value, "timestamp": now, "step": 0} for key, value in metrics.items()]
        batches: list[dict[str, Any]] = [{"params": [{"key": key, "value": v} for key, v in parameters.items()]}]
        batches += [{"metrics": points[at : at + _METRICS_AT_ONCE]} for at in range(0, len(points), _METRICS_AT_ONCE)]
        for batch in batches:
            await self._call("POST", f"{_API}/runs/log-batch", json={"run_id": run_id} | batch)
        await self._call("POST", f"{_API}/runs/update", json={"run_id": run_id, "status": "FINISHED", "end_time": now})
        return f"{self.url}/#/experiments/{experiment}/runs/{run_id}"

    async def _create_experiment(self) -> str:
        try:
            answer = await self._call("POST", f"{_API}/experiments/create", json={"name": self._experiment})
        except Rejected:
            if made_meanwhile := await self.find_experiment():
                return made_meanwhile
            raise
        return self._field(answer, "experiment_id")

    async def _call(self, method: str, path: str, **options: Any) -> Any:
        body = await self._request(method, path, **options)
        try:
            return json.loads(body)
        except ValueError:
            raise self._not_mlflow() from None

    def _field(self, answer: Any, *keys: str) -> str:
        for key in keys:
            if not isinstance(answer, dict) or key not in answer:
                raise self._not_mlflow()
            answer = answer[key]
        return str(answer)

    def _not_mlflow(self) -> Rejected:
        return Rejected(f"{self.name} does not answer as MLflow does. Check the address.")


def _authorization(settings: MlflowSettings) -> dict[str, str]:
    """Choose among the credentials in MLflow's own order of preference."""
    if settings.username and settings.password:
        pair = f"{settings.username.get_secret_value()}:{settings.password.get_secret_value()}"
        return {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
    return {"Authorization": f"Bearer {settings.token.get_secret_value()}"} if settings.token else {}
