"""A run's steps as OpenTelemetry spans, with GenAI attributes for any back end and MLflow's own beside them."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status
from pydantic import BaseModel

from agents.runner import Run
from agents.trace import Step, StepKind

_SPAN_TYPES: dict[StepKind, str] = {
    "agent": "AGENT",
    "handoff": "HANDOFF",
    "tool": "TOOL",
    "check": "GUARDRAIL",
    "model": "CHAT_MODEL",
}
# Fields of a result that hold a number or one of our own labels, and so never anyone's writing.
_FACTS = ("status", "outcome", "total", "flags", "engine", "prompt_version", "model_failure")
_BULKY = {"pages", "curriculum", "calibration"}

Attributes = Mapping[str, str | int]


def trace_id(run_id: str) -> bytes:
    """Derived, so that a rating finds its trace after a restart."""
    return hashlib.sha256(run_id.encode()).digest()[:16]


def mlflow_trace_id(run_id: str) -> str:
    return f"tr-{trace_id(run_id).hex()}"


def encode(run: Run[Any], request: BaseModel, *, include_text: bool) -> bytes:
    """Return the body of an OTLP request. Several bodies joined end to end are one too."""
    message = ExportTraceServiceRequest()
    resource_spans = message.resource_spans.add()
    resource_spans.resource.attributes.extend(_key_values({"service.name": "homeroom"}))
    scope_spans = resource_spans.scope_spans.add()
    scope_spans.scope.name = "homeroom"
    scope_spans.spans.extend(
        [_root(run, request, include_text=include_text), *(_child(run.id, step) for step in run.steps)]
    )
    return message.SerializeToString()


def _root(run: Run[Any], request: BaseModel, *, include_text: bool) -> Span:
    facts = _facts(run.result)
    tags = {"job": run.job, "run_id": run.id} | {name: fact for name, fact in facts.items() if isinstance(fact, str)}
    outputs = run.result.model_dump(mode="json") if include_text else facts
    attributes = {
        "gen_ai.operation.name": "invoke_workflow",
        "gen_ai.workflow.name": run.job,
        "mlflow.spanType": "WORKFLOW",
        "mlflow.spanOutputs": _json(outputs),
        **{f"{prefix}.{name}": tag for name, tag in tags.items() for prefix in ("homeroom", "mlflow.traceTag")},
    }
    if include_text:
        attributes["mlflow.spanInputs"] = _json(request.model_dump(mode="json", exclude=_BULKY, exclude_defaults=True))
    return _span(run.id, None, run.job, run.started_at, run.seconds, attributes)


def _facts(result: BaseModel) -> dict[str, Any]:
    sources = (result, getattr(result, "exercise", None))
    found = ((name, getattr(source, name, None)) for source in sources for name in _FACTS)
    return {name: fact for name, fact in found if fact not in (None, "", [])}


def _child(run_id: str, step: Step) -> Span:
    outputs = {"outcome": step.outcome} | ({"detail": step.detail} if step.detail else {})
    attributes = {
        "homeroom.kind": step.kind,
        **{f"homeroom.{name}": value for name, value in outputs.items()},
        "mlflow.spanType": _SPAN_TYPES[step.kind],
        "mlflow.spanOutputs": _json(outputs),
        **_gen_ai(step),
    }
    span = _span(run_id, step.number, step.name, step.started_at, step.seconds, attributes)
    span.parent_span_id = _span_id(run_id, step.parent)
    if step.kind == "model":
        span.name, span.kind = f"chat {step.model}", Span.SPAN_KIND_CLIENT
    # A check that says `failed` did its job, so only an exception marks a span.
    if step.outcome == "error":
        span.status.code, span.status.message = Status.STATUS_CODE_ERROR, step.detail
        span.attributes.extend(_key_values({"error.type": step.detail or "_OTHER"}))
    return span


def _gen_ai(step: Step) -> Attributes:
    if step.kind == "agent":
        return {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": step.name}
    if step.kind == "tool":
        return {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": step.name}
    if step.kind == "model":
        return {
            "gen_ai.operation.name": "chat",
            "gen_ai.request.model": step.model,
            "gen_ai.usage.input_tokens": step.prompt_tokens,
            "gen_ai.usage.output_tokens": step.completion_tokens,
            "homeroom.role": step.name,
            "homeroom.prompt_version": step.prompt_version,
        }
    return {}


def _span(run_id: str, number: int | None, name: str, start: float, seconds: float, attributes: Attributes) -> Span:
    return Span(
        trace_id=trace_id(run_id),
        span_id=_span_id(run_id, number),
        name=name,
        kind=Span.SPAN_KIND_INTERNAL,
        start_time_unix_nano=round(start * 1e9),
        end_time_unix_nano=round(start * 1e9) + round(seconds * 1e9),
        attributes=_key_values(attributes),
        status=Status(code=Status.STATUS_CODE_OK),
    )


def _span_id(run_id: str, number: int | None) -> bytes:
    """Derived too, so that sending a run again adds no spans."""
    return hashlib.sha256(f"{run_id}/{number}".encode()).digest()[:8]


def _key_values(attributes: Attributes) -> list[KeyValue]:
    return [
        KeyValue(key=key, value=AnyValue(int_value=value) if isinstance(value, int) else AnyValue(string_value=value))
        for key, value in attributes.items()
    ]


def _json(value: object) -> str:
    # Half of a surrogate pair can arrive in a message, and protobuf refuses it.
    return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
