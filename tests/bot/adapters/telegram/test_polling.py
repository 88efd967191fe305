import asyncio
import logging

import pytest

from bot.adapters.telegram import downloads
from bot.errors import Refusal
from tests.fakes.telegram import TOKEN


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(downloads, "RETRY_PAUSES", (0.01, 0.01))
    monkeypatch.setattr("bot.adapters.telegram.outages._FIRST_PAUSE_SECONDS", 0.01)


async def test_a_full_disk_leaves_updates_unacknowledged(inbox, telegram, ann, caplog):
    inbox.full = True
    ann.send("keep me")
    await telegram.until(lambda: inbox.refusals >= 2)
    assert len(telegram.updates) == 1
    assert "Is the disk full?" in caplog.text
    inbox.full = False
    assert [message.text for message in await inbox.take()] == ["keep me"]


@pytest.mark.parametrize(
    "odd",
    [
        {"message": {"text": "a private thought"}},
        {"message": "a private thought"},
        {"message": {"message_id": 1, "chat": {"id": 5, "type": "new kind"}, "text": "a private thought"}},
        {"message": {"message_id": 1, "chat": {"id": 5, "type": "private"}, "from": {"id": 5}, "photo": [7]}},
        {"callback_query": {"id": "1"}},
        {"invented_next_year": {}},
    ],
)
async def test_an_odd_update_blocks_nothing(inbox, telegram, ann, caplog, odd):
    ann.send("before")
    telegram.push(**odd)
    ann.send("after \ud83d")
    assert [message.text for message in await inbox.take()] == ["before", "after \ufffd"]
    assert "private thought" not in caplog.text


async def test_update_ids_may_start_again_lower(inbox, telegram, ann, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.polling._LONG_POLL_SECONDS", 0)
    ann.send("first")
    await inbox.take()
    polls = len(telegram.called("getUpdates"))
    await telegram.until(lambda: len(telegram.called("getUpdates")) > polls)
    telegram.next_update_id = 3
    ann.send("a week later")
    assert [message.text for message in await inbox.take()] == ["a week later"]


@pytest.mark.parametrize(
    ("status", "description", "logged"),
    [
        (502, "", "unreachable"),
        (404, "Not Found", "unreachable"),
        (500, f"no route for /bot{TOKEN}/getUpdates", "unreachable"),
        (409, "Conflict: terminated by other getUpdates request", "another program"),
        (409, "Conflict: can't use getUpdates method while webhook is active", "has a webhook"),
    ],
)
async def test_trouble_is_logged_once_and_waited_out(inbox, telegram, ann, caplog, status, description, logged):
    caplog.set_level(logging.INFO, "bot")
    telegram.fail("getUpdates", status, description, times=3)
    ann.send("one")
    await inbox.take()
    telegram.fail("getUpdates", status, description)
    ann.send("two")
    assert [message.text for message in await inbox.take()] == ["two"]
    assert caplog.text.count(logged) == 1
    assert "connected again" in caplog.text
    assert TOKEN not in caplog.text


async def test_a_revoked_token_is_a_refusal(inbox, telegram, ann):
    telegram.token = "another"
    ann.send("hello")
    with pytest.raises(Refusal, match="refused the bot token"):
        await asyncio.wait_for(inbox.listening, 10)


async def test_a_slow_download_holds_up_its_own_session_only(inbox, telegram, ann):
    slow = ann.attach("essay.txt", "words")
    telegram.delays[slow["document"]["file_id"]] = 1.5
    ann.send("after the file")
    await telegram.until(lambda: telegram.called("getFile"))
    telegram.person("Bob").send("quick")
    await telegram.until(lambda: inbox.messages)
    assert len(telegram.updates) == 3
    assert [message.text for message in await inbox.take()] == ["quick", "", "after the file"]
    assert len(telegram.called("getFile")) == 1


async def test_an_album_is_stored_whole_and_in_order(inbox, telegram, ann, room):
    pages = ann.album([(b"1", ""), (b"2", "/help"), (b"3", "")], to=room)
    telegram.delays[pages[1]["photo"][-1]["file_id"]] = 0.5
    await inbox.take()
    (batch,) = inbox.batches
    assert [(page.files[0].data, page.addressed) for page in batch] == [(b"1", False), (b"2", True), (b"3", False)]
    assert len({page.album for page in batch}) == 1


async def test_a_download_is_retried(inbox, telegram, ann):
    telegram.fail("getFile", 502)
    telegram.fail("download", 500)
    ann.attach("essay.txt", "words")
    assert (await inbox.take())[0].files[0].data == b"words"


async def test_files_that_cannot_be_had_say_why(inbox, telegram, ann):
    telegram.files["huge"] = bytes(21 << 20)
    ann.send(document={"file_id": "declared", "file_size": 21 << 20})
    ann.send(document={"file_id": "huge"})
    ann.send(document={"file_id": "gone", "mime_type": "application/pdf"})
    telegram.lack("download")
    ann.attach("essay.txt", "words")
    assert [(message.files[0].name, message.files[0].problem) for message in await inbox.take()] == [
        ("document", "too_large"),
        ("document", "too_large"),
        ("document.pdf", "unavailable"),
        ("essay.txt", "unavailable"),
    ]


async def test_an_album_stays_whole_when_a_poll_brings_only_its_first_page(inbox, telegram, ann):
    pages = ann.album([(b"1", ""), (b"2", ""), (b"3", "")])
    late = [telegram.updates.pop(), telegram.updates.pop()]
    telegram.delays[pages[2]["photo"][-1]["file_id"]] = 0.3
    await telegram.until(lambda: telegram.called("getFile"))
    await asyncio.sleep(0.1)
    telegram.updates.extend(reversed(late))
    await inbox.take()
    assert [[page.files[0].data for page in batch] for batch in inbox.batches] == [[b"1", b"2", b"3"]]
