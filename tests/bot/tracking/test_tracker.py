import asyncio
import base64
import subprocess
import sys
import time

import pytest

pytest.importorskip("opentelemetry.proto", reason="needs the mlflow extra")

from bot.errors import Refusal
from bot.ports import Assessment
from bot.tracking import export_queue
from bot.tracking.settings import MlflowSettings
from bot.tracking.spans import encode, mlflow_trace_id, trace_id
from bot.tracking.tracker import check, open_tracker
from tests.fakes.tracking import REQUEST, FakeTracking, make_run

NOWHERE = "http://127.0.0.1:9"


@pytest.fixture
async def server():
    async with FakeTracking().running() as fake:
        yield fake


def attributes(span):
    return {each.key: each.value.string_value or each.value.int_value for each in span.attributes}


async def test_steps_become_spans_and_a_verdict_follows_its_trace(server):
    run = make_run()
    async with open_tracker(MlflowSettings(tracking_uri=server.url)) as tracker:
        tracker.record(run, REQUEST)
        tracker.assess(Assessment(run.id, "helpful", True))

    root, agent, call, checked, tool = server.spans
    parents = [span.parent_span_id for span in server.spans]
    assert parents == [b"", root.span_id, agent.span_id, agent.span_id, root.span_id]
    assert call.start_time_unix_nano == pytest.approx(run.steps[1].started_at * 1e9, abs=1000)
    assert (attributes(call)["gen_ai.usage.input_tokens"], attributes(call)["homeroom.prompt_version"]) == (100, "v1")
    assert (checked.status.code, tool.status.code, tool.status.message) == (1, 2, "down")
    assert server.received[1]["trace_id"] == mlflow_trace_id(run.id) == f"tr-{root.trace_id.hex()}"
    assert server.headers[1]["x-mlflow-experiment-id"] == "7"


def test_writing_stays_out_unless_allowed():
    assert b"secret" not in encode(make_run(), REQUEST, include_text=False).lower()
    assert b"My secret diary" in encode(make_run(), REQUEST, include_text=True)


async def test_another_back_end_gets_the_spans_and_never_mlflows_token(server, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_TOKEN", "for-mlflow")
    settings = MlflowSettings(otlp_url=f"{server.url}/v1/traces", otlp_headers="x-team=a%20b=, x-key=k")
    async with open_tracker(settings) as tracker:
        tracker.record(make_run(), REQUEST)
        tracker.assess(Assessment("run-1", "helpful", True))
    [headers] = server.headers
    assert (headers["x-team"], headers["x-key"], headers.get("Authorization")) == ("a b=", "k", None)
    assert len(server.spans) == 5


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"TOKEN": "t0ken"}, "Bearer t0ken"),
        (
            {"USERNAME": "me", "PASSWORD": "pä55", "TOKEN": "t"},
            f"Basic {base64.b64encode('me:pä55'.encode()).decode()}",
        ),
    ],
)
async def test_mlflows_credentials_are_honoured(server, monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(f"MLFLOW_TRACKING_{name}", value)
    await check(MlflowSettings(tracking_uri=server.url))
    assert {headers["Authorization"] for headers in server.headers} == {expected}


@pytest.mark.parametrize("hanging", [True, False])
async def test_a_dead_or_hanging_server_delays_only_the_exit_and_briefly(server, hanging, caplog, monkeypatch):
    monkeypatch.setattr(export_queue, "SILENT_SECONDS", 0.3)
    server.delay, started = 60, time.monotonic()
    async with open_tracker(MlflowSettings(tracking_uri=server.url if hanging else NOWHERE)) as tracker:
        tracker.record(make_run(), REQUEST)
        await asyncio.sleep(0.05)
    assert time.monotonic() - started < 2
    assert "did not confirm: 1" in caplog.text


async def test_the_bot_answers_while_the_server_hangs(server, open_school):
    server.delay = 60
    school = await open_school(access={"open": True}, mlflow={"tracking_uri": server.url})
    assert "👍" in (await school.say("/poem Paris")).buttons
    assert len(server.headers) <= 2 and not server.received


async def test_an_outage_keeps_the_newest_traces_in_bounded_memory(server, monkeypatch, caplog):
    monkeypatch.setattr(export_queue, "MOST_BYTES", 10 * len(encode(make_run("run-00"), REQUEST, include_text=False)))
    server.status = 503
    async with open_tracker(MlflowSettings(tracking_uri=server.url)) as tracker:
        for number in range(30):
            tracker.record(make_run(f"run-{number:02}"), REQUEST)
        while "unavailable" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        server.status = 200
    assert {span.trace_id for span in server.spans} == {trace_id(f"run-{number}") for number in range(20, 30)}
    assert "did not confirm: 20" in caplog.text


async def test_closing_waits_for_a_slow_server_that_keeps_answering(server, monkeypatch):
    monkeypatch.setattr(export_queue, "SILENT_SECONDS", 0.8)
    server.delay = 0.1
    async with open_tracker(MlflowSettings(tracking_uri=server.url)) as tracker:
        for number in range(200):
            tracker.record(make_run(f"run-{number}"), REQUEST)
    assert len(server.received) > 8 and len(server.spans) == 1000


async def test_a_rejection_is_said_once_and_does_not_block_later_traces(server, caplog):
    server.status = 401
    async with open_tracker(MlflowSettings(tracking_uri=server.url)) as tracker:
        tracker.record(make_run("refused"), REQUEST)
        tracker.assess(Assessment("refused", "helpful", True))
        while len(server.headers) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        server.status = 200
        tracker.record(make_run("taken"), REQUEST)
    assert caplog.text.count("MLFLOW_TRACKING_TOKEN") == 1
    assert {span.trace_id for span in server.spans} == {trace_id("taken")}


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        ({"status": 401}, "MLFLOW_TRACKING_TOKEN"),
        ({"status": 302}, "Check the address"),
        ({"stage": "deleted"}, "Restore it"),
        ({"version": "2.22.1"}, "Upgrade"),
        ({"version": "<html>"}, "does not answer as MLflow does"),
        ({"url": NOWHERE}, "Start the server"),
    ],
)
async def test_the_check_names_the_remedy(server, fault, remedy):
    vars(server).update(fault)
    with pytest.raises(Refusal, match=remedy):
        await check(MlflowSettings(tracking_uri=server.url))


def test_tracing_does_not_import_mlflow():
    code = "import sys, bot.tracking.tracker; sys.exit('mlflow' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
