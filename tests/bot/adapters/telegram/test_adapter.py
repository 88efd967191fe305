import asyncio
import os

import pytest

from bot.adapters.proxy import proxy_for
from bot.adapters.telegram.adapter import TelegramAdapter, check
from bot.adapters.telegram.client import AiohttpRequest
from bot.commands.table import COMMANDS
from bot.config import TelegramSettings
from bot.errors import Refusal
from tests.fakes.school import NOWHERE
from tests.fakes.telegram import TOKEN
from tests.fakes.telegram_rules import Violation, check_call, specification


async def test_the_menu_lists_every_command_in_four_languages(adapter, telegram):
    await telegram.until(lambda: len(telegram.menus) == 5)
    assert set(telegram.menus) == {"", "en", "fr", "zh", "ja"}
    assert all({entry["command"] for entry in menu} == set(COMMANDS) for menu in telegram.menus.values())
    assert len({str(menu) for menu in telegram.menus.values()}) == 4


async def test_connecting_waits_out_an_outage(telegram):
    adapter = TelegramAdapter(TelegramSettings(**telegram.settings))
    assert adapter.private_link("waiting") is None
    telegram.set_outage(True)
    connecting = asyncio.create_task(adapter.connect())
    await telegram.until(lambda: telegram.called("getMe"))
    telegram.set_outage(False)
    await connecting
    assert adapter.private_link("waiting") == "https://t.me/homeroom_bot?start=waiting"
    await adapter.close()


@pytest.mark.parametrize("token", ["123456:wrong-secret", "wrong-secret with/odd?signs"])
async def test_a_bad_token_is_refused_and_never_shown(telegram, caplog, token):
    settings = TelegramSettings(token=token, api_url=telegram.url)
    adapter = TelegramAdapter(settings)
    for attempt in (adapter.connect(), check(settings)):
        with pytest.raises(Refusal, match="BotFather") as raised:
            await attempt
        assert "wrong-secret" not in str(raised.value) + caplog.text
    await adapter.close()


async def test_the_doctors_check(telegram):
    settings = TelegramSettings(**telegram.settings)
    assert (await check(settings)).startswith("@homeroom_bot; privacy mode is on")
    telegram.webhook = "https://example.org/hook"
    with pytest.raises(Refusal, match="deleteWebhook"):
        await check(settings)
    telegram.privacy_mode = False
    telegram.lack("getWebhookInfo")
    assert "privacy mode is off" in await check(settings)
    assert not telegram.called("getUpdates")
    with pytest.raises(Refusal, match="cannot reach Telegram") as raised:
        await check(TelegramSettings(token=TOKEN, api_url=NOWHERE))
    assert TOKEN not in str(raised.value)


def test_proxy_variables(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", "school.test")
    assert proxy_for("https://api.test") == "http://127.0.0.1:3128"
    assert proxy_for("https://bots.school.test") is proxy_for("https://127.0.0.1:8081") is None
    monkeypatch.setenv("HTTPS_PROXY", "socks5://127.0.0.1:1080")
    with pytest.raises(Refusal, match="SOCKS"):
        proxy_for("https://api.test")


async def test_calls_go_through_the_proxy(telegram):
    request = AiohttpRequest(proxy=telegram.url)
    await request.initialize()
    assert (await request.post(f"{NOWHERE}/bot{TOKEN}/getMe"))["username"] == "homeroom_bot"
    await request.shutdown()


@pytest.mark.parametrize("fault", [{"colour": "red"}, {"chat_id": 1.5}, {"reply_parameters": {"message_id": "7"}}])
def test_the_fake_holds_calls_to_the_specification(fault):
    if not specification():
        pytest.skip("The Bot API specification is not on this machine")
    with pytest.raises(Violation):
        check_call("sendMessage", {"chat_id": 1, "text": "Hello"} | fault)
