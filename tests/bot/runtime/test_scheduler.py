import asyncio
import logging
import time

import pytest

from bot.commands import table
from bot.commands.family import Command
from bot.errors import Declined
from bot.messages import Chat, File, Incoming, Sender, paragraph
from storage import facts, runs
from storage.database import open_database


@pytest.fixture
def command(monkeypatch):
    """Adds a command of the test's own to the table."""

    def add(handler, **options):
        monkeypatch.setitem(table.COMMANDS, handler.__name__, Command(handler.__name__, handler, **options))

    return add


@pytest.fixture
def echo(command):
    async def echo(call):
        call.reply(paragraph(call.argument + "".join(f"[{file.data.decode()}]" for file in call.message.files)))

    command(echo)


@pytest.fixture
def gate(command):
    """/slow waits until `gate.open` is set."""

    async def slow(call):
        slow.entered.set()
        await slow.open.wait()
        call.reply(paragraph(f"slow {call.argument}"))

    slow.entered, slow.open = asyncio.Event(), asyncio.Event()
    command(slow)
    return slow


def message(key, text="", **fields):
    chat, sender = Chat(id="owner", kind="private"), Sender(id="owner", name="owner")
    base = {"platform": "terminal", "chat": chat, "sender": sender, "sent_at": time.time(), "message_id": key}
    return Incoming(key=key, text=text, **base | fields)


async def answers(school, *messages):
    seen = len(school.printed)
    await school.app.scheduler.receive(messages)
    await school.app.scheduler.settled()
    return [printed.text for printed in school.printed[seen:]]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_session_runs_in_order_and_does_not_hold_up_others(school, echo, gate):
    await school.type("/slow 1")
    await school.type("/echo 2")
    await school.type("/echo other", by="Ann")
    await until(lambda: school.printed)
    gate.open.set()
    await school.say("")
    assert [printed.text for printed in school.printed] == ["other", "slow 1", "2"]


async def test_a_repeated_delivery_is_answered_once_even_after_a_restart(school, echo):
    assert await answers(school, message("a", "/echo hi"), message("a", "/echo hi")) == ["hi"]
    await school.restart()
    assert await answers(school, message("a", "/echo hi")) == []


async def test_cancel_stops_running_and_queued_work_but_not_later_messages(school, echo, gate):
    await school.type("/slow 1")
    await school.type("/echo 2")
    await gate.entered.wait()
    assert await answers(school, message("c", "/cancel"), message("d", "/echo 3")) == ["Cancelled.", "3"]
    assert (await school.say("/cancel")).text == "There was nothing to cancel."


async def test_work_cut_short_by_a_shutdown_is_done_at_the_next_start(school, gate):
    await school.type("/slow 1")
    await gate.entered.wait()
    await school.stop()
    gate.open.set()
    await school.start()
    await school.say("")
    assert [printed.text for printed in school.printed] == ["slow 1"]


async def test_pieces_of_a_paste_are_joined_with_the_space_that_was_trimmed(school, echo):
    pieces = [
        message("1", "/echo One.", continues=True),
        message("2", "Two and", continues=True),
        message("3", "three"),
    ]
    assert await answers(school, *pieces, message("4", "/echo apart")) == ["One.\n\nTwo and three", "apart"]


async def test_an_album_is_one_message_whichever_caption_holds_the_command(school, echo):
    pages = [
        message(str(n), text, album="x", addressed=bool(text), files=(File(name="p.jpg", data=str(n).encode()),))
        for n, text in enumerate(["", "/echo pages", ""])
    ]
    assert await answers(school, *pages, message("9", "chatter", addressed=False)) == ["pages[0][1][2]"]
    assert await school.db.value("SELECT count(*) FROM queued_files") == 0


async def test_an_edit_replaces_a_waiting_message_and_is_offered_for_an_answered_one(school, echo):
    edit = message("2", "/echo new", message_id="1", edited=True)
    assert await answers(school, message("1", "/echo old"), edit) == ["new"]
    assert "You edited" in (await answers(school, message("3", "/echo newer", message_id="1", edited=True)))[0]
    assert (await school.press("Use the new version")).text == "newer"
    assert "out of date" in (await school.press("Use the new version")).text


async def test_a_message_that_always_crashes_is_set_aside_and_can_be_tried_again(school, echo, command, caplog):
    async def fragile(call):
        async with call.commit() as tx:
            await runs.add_feedback(tx, call.person.id, "half done")
            if not mended:
                raise ValueError
            call.reply(paragraph(call.message.files[0].data.decode()))

    mended = False
    command(fragile)
    sent = message("1", "/fragile", files=(File(name="essay.txt", data=b"my essay"),))
    with caplog.at_level(logging.ERROR):
        apology, after = await answers(school, sent, message("2", "/echo next"))
    assert ("I've kept it" in apology, after) == (True, "next")
    assert caplog.text.count("failed (attempt") == 3
    assert await school.db.value("SELECT count(*) FROM feedback") == 0
    mended = True
    await school.restart()
    assert (await school.press("Try again")).text == "my essay"


async def test_a_message_that_keeps_killing_the_process_is_set_aside(school, gate):
    await school.type("/slow")
    for _ in range(6):
        await gate.entered.wait()
        gate.entered.clear()
        await school.stop()
        await crash_marker(school)
        await school.start()
    await school.say("")
    assert "I've kept it" in school.printed[-1].text


async def crash_marker(school):
    """What a killed process leaves behind."""
    async with open_database(school.settings.database_path) as db, db.transaction() as tx:
        await facts.put(tx, "running", "yes")


async def test_declining_inside_the_commit_keeps_nothing(school, command):
    async def fussy(call):
        call.session.awaiting = "feedback"
        async with call.commit() as tx:
            await runs.add_feedback(tx, call.person.id, "no")
            call.say("core.cancelled")
            raise Declined("core.old_button")

    command(fussy)
    assert "out of date" in (await school.say("/fussy")).text
    assert await school.db.value("SELECT (SELECT count(*) FROM feedback) + (SELECT count(*) FROM sessions)") == 0


async def test_a_task_survives_a_restart(school, command, monkeypatch):
    restarted = asyncio.Event()

    async def later(call):
        call.enqueue("ring", "soon")
        call.say("core.older")

    async def ring(call):
        await restarted.wait()
        call.reply(paragraph(call.argument))

    command(later)
    monkeypatch.setitem(table.TASKS, "ring", ring)
    await school.type("/later")
    await until(lambda: school.printed)
    await school.stop()
    restarted.set()
    await school.start()
    await school.say("")
    assert [printed.text for printed in school.printed] == ["Older", "soon"]


async def test_slow_work_shows_its_stage(school, command):
    async def staged(call):
        call.stage("core.older")
        await until(lambda: school.notes)

    command(staged)
    await school.say("/staged")
    assert school.notes == ["Older"]
