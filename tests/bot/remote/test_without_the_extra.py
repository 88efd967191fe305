import subprocess
import sys

import pytest
from pydantic import ValidationError

from bot.remote.settings import TemporalSettings

WITHOUT_TEMPORALIO = """
import sys
from bot.cli.main import main

class Absent:
    def find_spec(self, name, path, target=None):
        if name == "temporalio":
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, Absent())
sys.exit(main())
"""


def homeroom(*arguments):
    command = [sys.executable, "-c", WITHOUT_TEMPORALIO, *arguments]
    return subprocess.run(command, input="/help\n", capture_output=True, encoding="utf-8")


def test_the_bot_runs_without_temporalio():
    assert "/grade" in homeroom("chat").stdout


@pytest.mark.parametrize("command", ["worker", "chat"])
def test_what_needs_the_extra_names_it_in_one_line(monkeypatch, command):
    monkeypatch.setenv("HOMEROOM_TEMPORAL__ADDRESS", "127.0.0.1:9")
    done = homeroom(command)
    assert done.returncode == 1 and "pip install '.[temporal]'" in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize("address", ["localhost", "http://localhost:7233", "localhost:", ":7233", "localhost:70000"])
def test_an_address_is_a_host_and_a_port(address):
    with pytest.raises(ValidationError, match="a host and a port"):
        TemporalSettings(address=address)
    assert TemporalSettings(address="[::1]:7233").address


def test_a_credential_turns_tls_on_unless_it_is_turned_off():
    assert not TemporalSettings().uses_tls and not TemporalSettings(api_key="secret", tls=False).uses_tls
    assert TemporalSettings(api_key="secret").uses_tls and TemporalSettings(ca_file="ca.pem").uses_tls
    with pytest.raises(ValidationError, match="go together"):
        TemporalSettings(cert_file="cert.pem")
