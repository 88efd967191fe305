"""Other tests run these commands inside the test's process. Here each starts from nothing, as it does for a user."""

import json
from pathlib import Path

import pytest

from tests.fakes.classwork import essay


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (("grade", "essay.txt"), "total"),
        (("exercise", "fractions"), "questions"),
        (("poem", "a haiku on Paris"), "lines"),
    ],
)
def test_a_fresh_process_prints_one_line_of_json_and_nothing_else(homeroom, arguments, field):
    Path("essay.txt").write_text(essay(1))
    done = homeroom(*arguments, "--json", own_process=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert json.loads(done.stdout)[field]
