"""The far end of tracing: as much of a tracking server as the bot uses, with an OTLP endpoint."""

import asyncio
import time
from contextlib import asynccontextmanager

from aiohttp import web

from agents.grading.schema import CriterionResult, GradeRequest, GradeResult
from agents.runner import Run
from agents.trace import Trace
from tests.fakes.loopback import serve

REQUEST = GradeRequest(text="My secret diary", topic="A secret topic")


def make_run(run_id="run-1"):
    trace, started = Trace(), time.time()
    with trace.step("agent", "grammar"):
        with trace.step("model", "grader") as step:
            step.model, step.prompt_version, step.prompt_tokens, step.completion_tokens = "m", "v1", 100, 20
        with trace.step("check", "quotations") as step:
            step.outcome = "failed"
    with trace.step("tool", "forecast") as step:
        step.outcome, step.detail = "error", "down"
    criterion = CriterionResult(key="grammar", name="Grammar", weight=1, score=0.5, comment="On your secret")
    result = GradeResult(status="graded", total=0.5, criteria=[criterion], words=3, engine="m", title="Secret")
    return Run(run_id, "grade", result, trace.steps, started, time.time() - started)


class FakeTracking:
    def __init__(self):
        self.url = ""
        self.status = 200
        self.delay = 0.0
        self.stage = "active"
        self.version = "3.18.0"
        self.headers = []
        self.received = []
        """The bodies of exports as bytes, and verdicts as dicts, in the order that they came."""

    @property
    def spans(self):
        from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

        whole = ExportTraceServiceRequest.FromString(b"".join(b for b in self.received if isinstance(b, bytes)))
        return [span for resource in whole.resource_spans for scope in resource.scope_spans for span in scope.spans]

    @asynccontextmanager
    async def running(self):
        async with serve([web.route("*", "/{path:.*}", self._answer)]) as self.url:
            yield self

    async def _answer(self, request):
        self.headers.append(request.headers)
        await asyncio.sleep(self.delay)
        if self.status != 200 or request.method == "PATCH":
            return web.Response(status=404 if self.status == 200 else self.status)
        if request.path == "/version":
            return web.Response(text=self.version)
        if request.path == "/v1/traces":
            self.received.append(await request.read())
        elif request.path.endswith("/assessments"):
            self.received.append((await request.json())["assessment"])
        return web.json_response({"experiment": {"experiment_id": "7", "lifecycle_stage": self.stage}})
