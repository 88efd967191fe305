"""These need the extra, though no server."""

import base64
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import agents
from agents.runner import TooLarge
from bot.errors import Refusal
from bot.remote.payloads import Report
from bot.remote.settings import TemporalSettings
from tests.fakes.documents import ESSAY
from tests.services.temporal_cluster import KEY

pytestmark = [pytest.mark.services, pytest.mark.ci]

CLOSED = "127.0.0.1:9"


def seal(key=KEY):
    from bot.remote.seal import Seal

    return Seal(TemporalSettings(key=key))


@given(st.text())
def test_any_text_comes_back(text):
    assert seal().open(Report, seal().close(Report(result=text), "job"), "job").result == text


@given(st.data())
def test_a_changed_or_shortened_payload_is_refused(data):
    sealed = seal().close(Report(result="my essay"), "job")
    at = data.draw(st.integers(0, len(sealed) - 1))
    for damaged in (sealed[:at], sealed[:at] + bytes([sealed[at] ^ 1]) + sealed[at + 1 :]):
        with pytest.raises(Refusal, match="cannot be decrypted"):
            seal().open(Report, damaged, "job")


@pytest.mark.parametrize(("key", "workflow_id"), [(KEY[::-1], "job"), (KEY, "another job")])
def test_a_payload_opens_only_with_its_key_and_in_its_job(key, workflow_id):
    with pytest.raises(Refusal, match=r"same temporal\.key"):
        seal(key).open(Report, seal().close(Report(result=ESSAY), "job"), workflow_id)


def test_the_limit_is_on_the_compressed_size():
    assert len(seal().close(Report(result=ESSAY * 5000), "job")) < 100_000
    with pytest.raises(TooLarge):
        seal().close(Report(result=base64.b64encode(os.urandom(2_100_000)).decode()), "job")


def test_workers_know_every_job():
    from bot.remote.activity import JOBS

    sources = (path.read_text(encoding="utf-8") for path in Path(agents.__file__).parent.rglob("*.py"))
    assert {name for source in sources for name in re.findall(r'= Job\(\s*"(\w+)"', source)} == {j.name for j in JOBS}


@pytest.mark.parametrize(
    ("arguments", "settings", "said"),
    [
        (["worker"], {}, "temporal.address is not set"),
        (["worker"], {"ADDRESS": CLOSED}, "temporal.key is not set"),
        (["chat"], {"ADDRESS": CLOSED}, "temporal.key is not set"),
        (["worker"], {"ADDRESS": CLOSED, "KEY": "hunter2"}, "temporal.key is shorter than 32"),
        (["worker"], {"ADDRESS": CLOSED, "KEY": KEY, "CA_FILE": "absent.pem"}, "cannot read absent.pem"),
        (["worker"], {"ADDRESS": CLOSED, "KEY": KEY, "CA_FILE": "essay.txt"}, "is not a PEM file"),
        (["grade", "essay.txt"], {"ADDRESS": CLOSED, "KEY": KEY}, f"cannot reach Temporal at {CLOSED}"),
    ],
)
def test_a_wrong_setting_is_refused_in_one_line(homeroom, arguments, settings, said):
    Path("essay.txt").write_text(ESSAY)
    done = homeroom(*arguments, **{f"HOMEROOM_TEMPORAL__{name}": value for name, value in settings.items()})
    assert done.returncode == 1 and said in done.stderr and done.stderr.count("\n") == 1, done.stderr
