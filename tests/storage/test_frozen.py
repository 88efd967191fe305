"""A database written by each release opens, whole, in this one.

Each was made by `frozen/make.py` at that release, and must never be made again.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FROZEN = sorted(Path(__file__).with_name("frozen").glob("*[0-9].db.gz"))


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [row[0] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: [dict(row) for row in connection.execute(f"SELECT * FROM {table}")] for table in tables}


@pytest.fixture(params=FROZEN, ids=lambda path: path.name)
def thawed(request, tmp_path):
    path = tmp_path / "data" / "homeroom.db"
    path.parent.mkdir()
    path.write_bytes(gzip.decompress(request.param.read_bytes()))
    return path


def test_there_is_a_frozen_database():
    assert FROZEN


async def test_every_row_survives_opening(thawed, open_school):
    before = contents(thawed)
    school = await open_school()
    assert await school.db.value("PRAGMA integrity_check") == "ok"
    assert await school.db.all("PRAGMA foreign_key_check") == []
    await school.say("")
    after = contents(thawed)
    # A person's platform and id are now their account's, and a teacher's chosen class has a table of its own.
    accounts = {each["person_id"]: each for each in after["accounts"]}
    for person in (each for each in after["people"] if each["id"] in accounts):
        person |= {column: accounts[person["id"]][column] for column in ("platform", "platform_id")}
    chosen = {
        each["teacher_id"]: each["id"] for each in sorted(before["classes"], key=lambda each: each.pop("chosen_at"))
    }
    assert chosen == {each["person_id"]: each["class_id"] for each in after["chosen_classes"]}
    # The queues move on as soon as the bot starts; the next test follows what was in them.
    for table in before.keys() - {"inbox", "outbox", "queued_files", "facts", "sqlite_sequence", "pupil_deadlines"}:
        for row in before[table]:
            assert any(row.items() <= kept.items() for kept in after[table]), table


async def test_everything_stored_can_still_be_read_and_used(thawed, open_school):
    school = await open_school(access={"open": True})

    async def heard(text, by="Grey"):
        return (await school.say(text, by=by)).text

    await heard("")
    assert [printed.text for printed in school.printed if printed.to == "zed"] == ["Sent before the upgrade."]
    assert any("Commands" in printed.text for printed in school.printed if printed.to == "yan")
    assert "Your mark: 17/20" in await heard("/results", "Ada Okafor")
    assert "Adapted to 9 of your marks" in await heard("/review phones")
    assert "1 ✓" in await heard("/review 2")
    assert "Ada Okafor" in (await school.say("/export 1", by="Grey")).files[1].read_text(encoding="utf-8-sig")
    assert "👍 1" in await heard("/progress")
    assert "Voice" in await heard("/rubric")
    assert "Approved" in await heard("Make question 1 harder")
    assert "Programme" in await heard("/curriculum")
    assert "Depth" in await heard("why this mark for depth?", "Bruno Okafor")
    assert "agent" in await heard("/trace", "Bruno Okafor")
    assert "Kyoto" in await heard("/history", "Chloé Okafor")
    assert "Kyoto" in await heard("another one", "Chloé Okafor")
    assert "Question" in (await school.say("skip", by="Dev Okafor")).text
    record = json.loads((await school.say("/mydata", by="Bruno Okafor")).files[0].read_text(encoding="utf-8"))
    assert record["grades"][0]["result"]["status"] == "graded"
