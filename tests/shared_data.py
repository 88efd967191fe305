"""Public data sets that sit beside the checkout on some machines. Tests that need one skip without it."""

import json
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared_path(name):
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"the public data set {name} is not on this machine")
    return path


def shared_rows(name):
    return [json.loads(line) for line in shared_path(name).read_text(encoding="utf-8").split("\n") if line]
