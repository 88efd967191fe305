"""A week that the first release left half done goes on: its queues, its marks and the buttons that it had sent."""

import gzip
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.messages import Chat, Incoming, Sender
from tests.fakes.classwork import NAMES, marker
from tests.fakes.school import Heard

ADA, BRUNO, CHLOE, DEV, ELIF, FEMI, GRETA = NAMES[:7]
FROZEN = Path(__file__).with_name("frozen")
FACTS = json.loads((FROZEN / "midweek.json").read_text(encoding="utf-8"))


@pytest.fixture
async def upgraded(tmp_path, open_school, model):
    path = tmp_path / "data" / "homeroom.db"
    path.parent.mkdir()
    path.write_bytes(gzip.decompress((FROZEN / "0.1.0-midweek.db.gz").read_bytes()))
    # The week is moved to the present, whenever that is.
    gap = int(time.time() - FACTS["stopped_at"]) - 10
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, column in (
            ("assignments", "due_at"),
            ("inbox", "due_at"),
            ("outbox", "not_before"),
            ("sessions", "updated_at"),
        ):
            connection.execute(f"UPDATE {table} SET {column} = {column} + ?", (gap,))
        connection.execute(
            """UPDATE inbox SET payload = json_set(
                payload, '$.sent_at', json_extract(payload, '$.sent_at') + ?1, '$.text',
                CASE json_extract(payload, '$.task')
                WHEN 'work_remind' THEN '1:' || (SELECT CAST(due_at AS INTEGER) FROM assignments WHERE id = 1)
                WHEN 'work_report' THEN '' || json_set(json_extract(payload, '$.text'), '$.since', ?2)
                ELSE json_extract(payload, '$.text') END)
            WHERE state = 'queued'""",
            (gap, time.time()),
        )
    model.respond = marker()
    school = await open_school(model)
    await school.say("")
    return school


async def press(school, label):
    seen = len(school.printed)
    sender, chat = Sender(id="grey", name="Grey"), Chat(id="grey", kind="private")
    pressed = Incoming(
        platform="terminal", key=label, chat=chat, sender=sender, sent_at=time.time(), button=FACTS["buttons"][label]
    )
    await school.app.scheduler.receive([pressed])
    await school.app.scheduler.settled()
    return Heard(school.printed[seen:])


async def test_what_was_queued_is_done(upgraded):
    heard = Heard(upgraded.printed)
    assert "Your mark: 14/20" in heard.to(BRUNO).text
    assert "Handed in" in heard.to(FEMI).text
    assert "1 of 2 delivered" in heard.to("Grey").text
    assert "Your mark: 17/20" in (await upgraded.say("/help", by=ADA)).text
    assert "Half a question" in (await upgraded.say("Half a question", by="Grey")).text
    for name in (ELIF, FEMI):
        assert "Draft (scripted)" in (await upgraded.say(f"/review {name}", by="Grey")).text
    async with upgraded.db.transaction() as tx:
        await tx.execute("UPDATE jobs SET due_at = 0")
    await upgraded.restart()
    await upgraded.say("")
    assert [printed.to for printed in upgraded.printed if "A reminder" in printed.text] == [GRETA.casefold()]


async def test_its_buttons_still_work(upgraded):
    assert f"Approved: {DEV}, 10/20" in (await press(upgraded, "Approve")).text
    # These essays share their sentences, so they are now flagged and left for the teacher.
    assert "0 marks approved" in (await press(upgraded, "Approve all unflagged (3)")).text
    assert "My town" in (await press(upgraded, "Set it")).to(GRETA).text
    assert len((await press(upgraded, "Export")).files) == 2


async def test_a_mark_that_was_displaced_is_found_again_and_an_unlinked_accounts_held_mark_is_dropped(upgraded):
    assert "18/20 · Approved" in (await upgraded.say(f"/review {CHLOE}", by="Grey")).text
    assert (
        "Grey"
        in (await upgraded.say("/review Ada", by="Grey")).text + (await upgraded.press("Changes", by="Grey")).text
    )
    await upgraded.say(f"/roster unlink {ADA}", by="Grey")
    assert "Your mark:" not in (await upgraded.say("/help", by=ADA)).text
