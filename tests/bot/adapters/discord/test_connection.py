import asyncio
import os
import re
import traceback
from pathlib import Path

import discord
import pytest
import yarl

import bot
from bot.adapters.discord.adapter import PERMISSIONS, DiscordAdapter, check
from bot.config import DiscordSettings
from bot.errors import Refusal
from bot.messages import Address, Chat, File, Part
from bot.ports import TryLater
from tests.fakes.discord_wire import TOKEN, DiscordWire, answer
from tests.fakes.school import NOWHERE

CLASS = Address(platform="discord", user=None, chat=Chat(id="5", kind="group"))
SHEET = Part(files=(File(name="练习 été.pdf", data=b"%PDF\x00\xff"),))


class Inbox(asyncio.Queue):
    async def receive(self, messages):
        for message in messages:
            self.put_nowait(message.text)


@pytest.fixture
async def wire(monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.adapter.FIRST_PAUSE_SECONDS", 0.01)
    async with DiscordWire().running(monkeypatch) as wire:
        yield wire


@pytest.fixture
async def adapter(wire):
    adapter = DiscordAdapter(DiscordSettings(token=TOKEN))
    yield adapter
    await adapter.close()


async def test_outages_are_waited_out_and_a_dropped_gateway_resumes(wire, adapter):
    wire.drops = {"login": 4, "gateway": 2}
    inbox = Inbox()
    await adapter.connect()
    listening = asyncio.create_task(adapter.listen(inbox))
    await wire.connected.wait()
    await wire.direct_message(1, "before")
    assert await inbox.get() == "before"
    await wire.hang_up()
    await wire.connected.wait()
    await wire.direct_message(2, "after")
    assert await inbox.get() == "after"

    identify, resume = wire.greetings
    intents = discord.Intents._from_value(identify["d"]["intents"])
    assert {name for name, wanted in intents if wanted} == {"guilds", "guild_messages", "dm_messages"}
    assert resume["d"]["session_id"] == "s"
    assert len(wire.menus) == 1

    listening.cancel()
    await asyncio.wait([listening])
    await adapter.send(CLASS, SHEET, "key")
    assert wire.sent[0]["uploaded"] == b"%PDF\x00\xff"
    assert wire.sent[0]["attachments"] == [{"id": 0, "filename": "练习 été.pdf"}]


async def test_a_long_rate_limit_goes_back_to_the_outbox(wire, adapter):
    await adapter.connect()
    wire.send_response = answer({"retry_after": 200, "global": False}, 429, {"Via": "1.1 google"})
    with pytest.raises(TryLater) as raised:
        await adapter.send(CLASS, SHEET, "key")
    assert raised.value.seconds == 200


async def test_a_refused_menu_does_not_stop_the_bot(wire, adapter, caplog):
    wire.menu_response = answer({"code": 30034, "message": "Max number of daily creates"}, 400)
    await adapter.connect()
    assert "slash commands stay as they were" in caplog.text


@pytest.mark.parametrize("token", ["wrong-secret", "wrong-secret\nsplit", "wrong-secret…"])
async def test_a_bad_token_is_refused_and_never_shown(wire, token):
    settings = DiscordSettings(token=token)
    adapter = DiscordAdapter(settings)
    for attempt in (adapter.connect, lambda: check(settings)):
        with pytest.raises(Refusal, match="Reset Token") as raised:
            await attempt()
        assert "wrong-secret" not in "".join(traceback.format_exception(raised.value))
    await adapter.close()


@pytest.mark.parametrize(("code", "words"), [(4004, "Reset Token"), (4011, "code 4011")])
async def test_a_gateway_that_closes_for_good_is_a_refusal(wire, adapter, code, words):
    wire.close_code = code
    await adapter.connect()
    with pytest.raises(Refusal, match=words):
        await adapter.listen(Inbox())


async def test_closing_is_safe_before_connecting_has_finished(wire, adapter):
    await DiscordAdapter(DiscordSettings(token=TOKEN)).close()
    wire.drops["login"] = 10**6
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(adapter.connect(), 0.1)
    await adapter.close()
    assert adapter.client.is_closed()


async def test_check_gives_the_name_and_the_invite_link_of_the_manual(wire):
    found = await check(DiscordSettings(token=f"Bot {TOKEN}"))
    query = f"&scope=bot+applications.commands&permissions={PERMISSIONS.value}"
    assert found.startswith("Homeroom") and found.endswith(f"client_id=42{query}")
    assert query in (Path(bot.__file__).parent.parent / "docs/discord.md").read_text()


async def test_check_names_what_is_wrong(wire):
    wire.endpoint_url = "https://example.org/interactions"
    with pytest.raises(Refusal, match="clear Interactions Endpoint URL"):
        await check(DiscordSettings(token=TOKEN))
    wire.drops["login"] = 10
    with pytest.raises(Refusal, match="cannot reach Discord"):
        await check(DiscordSettings(token=TOKEN))


async def test_the_proxy_in_the_environment_carries_calls_and_the_gateway(wire, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    # The fake plays the proxy, and Discord's own addresses lead to a closed port.
    monkeypatch.setenv("HTTP_PROXY", wire.url)
    monkeypatch.setattr("bot.adapters.proxy._LOOPBACK", re.compile("none"))
    monkeypatch.setattr(discord.http.Route, "BASE", f"{NOWHERE}/api")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(NOWHERE.replace("http", "ws")))
    adapter = DiscordAdapter(DiscordSettings(token=TOKEN))
    async with asyncio.timeout(30):
        await adapter.connect()
        listening = asyncio.create_task(adapter.listen(Inbox()))
        await wire.connected.wait()
    assert (len(wire.menus), len(wire.greetings)) == (1, 1)
    listening.cancel()
    await adapter.close()


async def test_direct_chats_are_opened_at_a_pace_and_only_once(wire, adapter, monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.sending._SECONDS_BETWEEN_SENDS", 0)
    monkeypatch.setattr("bot.adapters.discord.sending.SECONDS_BETWEEN_DIRECT_CHATS", 0.7)
    await adapter.connect()

    async def write_to(user):
        address = Address(platform="discord", user=str(user), private=True)
        await adapter.wait_turn(address)
        await adapter.send(address, SHEET, f"key-{user}")

    for _ in range(2):
        await asyncio.gather(*map(write_to, range(100, 113)))
    assert (len(wire.sent), len(wire.chats_opened)) == (26, 13)


async def test_downloads_wait_for_room_in_memory_and_plain_messages_do_not(wire, adapter):
    class SlowDisk(Inbox):
        ready = asyncio.Event()

        async def receive(self, messages):
            if messages[0].files:
                await self.ready.wait()
            await super().receive(messages)

    inbox = SlowDisk()
    await adapter.connect()
    listening = asyncio.create_task(adapter.listen(inbox))
    await wire.connected.wait()
    for number in range(10):
        await wire.direct_message(number, f"file {number}", author=100 + number % 5, file_bytes=20 << 20)
    await wire.direct_message(10, "plain")
    assert await inbox.get() == "plain"
    await asyncio.sleep(0.2)
    assert len(wire.downloads) <= 3
    inbox.ready.set()
    stored = [await inbox.get() for _ in range(10)]
    assert all(stored.index(f"file {number}") < stored.index(f"file {number + 5}") for number in range(5))
    listening.cancel()
