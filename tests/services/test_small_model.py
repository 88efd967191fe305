"""Every job against a real llama.cpp server. Its tiny model writes nonsense, so this tests honesty, not quality."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from agents.exercise.schema import PASS_NOTE
from tests.fakes.classwork import TOPIC, essay

pytestmark = [pytest.mark.services, pytest.mark.timeout(2400)]

NAME = "smollm2"
_INSTALL_SECONDS = 1800
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _healthy(root):
    try:
        with _DIRECT.open(f"{root}/health", timeout=5):
            return True
    except OSError:
        return False


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    root, log = f"http://127.0.0.1:{port}", tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("wb") as output:
        command = [Path(__file__).with_name("serve-small-model"), str(port)]
        # llama.cpp's threads spin while they wait for each other, so on a busy machine one is faster than several.
        environment = os.environ | {"LLAMA_ARG_THREADS": "1"}
        child = subprocess.Popen(command, stdout=output, stderr=output, env=environment, start_new_session=True)
    try:
        deadline = time.monotonic() + _INSTALL_SECONDS
        while not _healthy(root):
            assert child.poll() is None and time.monotonic() < deadline, log.read_text(errors="replace")[-2000:]
            time.sleep(0.25)
        yield root
    finally:
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGKILL)  # its own group, which may still be installing
        child.wait()


@pytest.fixture
def run(server):
    """The command's JSON lines. A call that rambles past the time-out is one more way for the model to fail."""
    settings = {"NAME": NAME, "BASE_URL": f"{server}/v1", "CONCURRENCY": "1", "TIMEOUT_SECONDS": "60"}
    environment = {f"HOMEROOM_MODEL__{key}": value for key, value in settings.items()}

    def run(*arguments, typed="", **changes):
        ended = subprocess.run(
            [sys.executable, "-m", "bot", *arguments, "--json"],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment | changes,
            timeout=1500,
        )
        print(ended.stdout, ended.stderr)
        assert ended.returncode == 0 and "Traceback" not in ended.stderr
        # The protocol must work: only slowness and nonsense are allowed.
        assert "refused" not in ended.stderr and "cannot be reached" not in ended.stderr
        return [json.loads(line) for line in ended.stdout.splitlines()]

    return run


@pytest.mark.ci
def test_a_question_gets_a_labelled_answer_or_an_admission(run):
    replies = run("chat", typed="Why is the sky blue?\n/trace\n", HOMEROOM_MODEL__TIMEOUT_SECONDS="600")
    *answers, trace = (reply["text"] for reply in replies)
    said = "\n".join(answers)
    # It may also send the question to the wrong agent, which then asks for what it needs.
    honest = (f"language model ({NAME})", "no usable answer", "Where are you?", "Send me the essay", "Written by")
    assert any(words in said for words in honest)
    assert re.search(r"model calls? · [1-9][\d,]* tokens", trace), "the server must really have answered"


def test_a_mark_names_its_engine_and_quotes_only_the_essay(run):
    Path("essay.txt").write_text(essay(1))
    (grade,) = run("grade", "essay.txt", "--topic", TOPIC)
    assert grade["engine"] in (NAME, "built-in")
    scores = [criterion["score"] for criterion in grade["criteria"].values()]
    assert all(score is None or 0 <= score <= 1 for score in scores)
    assert (grade["status"], grade["total"] is None) == (
        ("needs_teacher", True) if None in scores else ("graded", False)
    )
    assert grade["engine"] == NAME or grade["doubtful"]
    assert all(quote in essay(1) for criterion in grade["criteria"].values() for quote in criterion["quotes"])


def test_a_sheet_is_approved_only_if_its_keys_hold(run):
    (sheet,) = run("exercise", "2 questions on fractions", "--seed", "1")
    assert sheet["engine"] in (NAME, "built-in") and sheet["questions"]
    checks = [question["check"] for question in sheet["questions"]]
    if sheet["status"] == "approved":
        assert len(checks) == 2 and "failed" not in checks
        assert sheet["engine"] != NAME or sheet["reviews"][-1]["note"] >= PASS_NOTE
    else:
        assert (sheet["status"], sheet["engine"]) == ("unapproved", NAME)


def test_a_poem_passes_only_if_the_checker_agrees_and_reports_no_weather_it_lacks(run):
    (poem,) = run("poem", "a haiku about Paris")
    assert poem["engine"] in (NAME, "built-in") and poem["weather"] is None
    Path("poem.jsonl").write_text(json.dumps({"id": 1, "form": poem["form"], "lines": poem["lines"]}))
    (checked,) = run("check", "verse", "poem.jsonl")
    assert poem["check"] == {True: "passed", False: "failed", None: "unchecked"}[checked["ok"]]
