"""Waits while Telegram cannot be used, and says why in the log now and then rather than on every attempt."""

import asyncio
import logging
import time
from typing import Any

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from agents.backoff import doubling_pauses
from bot.adapters.telegram.client import Client, Json, pause_asked
from bot.errors import Refusal

log = logging.getLogger(__name__)

BAD_TOKEN = (
    "Telegram refused the bot token. Copy it again from @BotFather (/mybots) into TELEGRAM_BOT_TOKEN"
    " or telegram.token; if you set telegram.api_url, check that too."
)
WEBHOOK = (
    "this bot has a webhook, which takes its messages. Remove it with the Bot API's deleteWebhook,"
    " or give Homeroom a bot of its own"
)
_SECOND_POLLER = "another program is reading this bot's messages (409). Stop it, or give Homeroom a bot of its own"
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 8
_REMINDER_SECONDS = 300


class Outages:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.online = asyncio.Event()
        self._remind_at: dict[str, float] = {}
        """This is kept across calls, because two programs that share a bot fail and recover by turns."""

    async def call(self, method: str, fields: Json, seconds: float) -> Any:
        """Try until Telegram answers. Raises Refusal for a bad token."""
        pauses, reported = doubling_pauses(_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS), False
        while True:
            try:
                result = await self._client.call(method, fields, seconds)
            except TelegramError as error:
                # The library takes any 404 for a bad token. Once the token has worked, a 404 is a proxy's.
                if isinstance(error, InvalidToken) and (method == "getMe" or "Unauthorized" in error.message):
                    raise Refusal(BAD_TOKEN) from None
                self.online.clear()
                if time.monotonic() >= self._remind_at.get(trouble := self._explain(error), 0):
                    log.warning("telegram: %s. Trying again until it passes.", trouble)
                    self._remind_at[trouble], reported = time.monotonic() + _REMINDER_SECONDS, True
                await asyncio.sleep(pause_asked(error) if isinstance(error, RetryAfter) else next(pauses))
                if "timeout" in fields:
                    fields = fields | {"timeout": 0}  # a long poll would hide the recovery until it ended
            else:
                if reported:
                    log.info("telegram: connected again")
                self.online.set()
                return result

    def _explain(self, error: TelegramError) -> str:
        if isinstance(error, Conflict):
            return WEBHOOK if "webhook" in error.message.lower() else _SECOND_POLLER
        if isinstance(error, RetryAfter):
            return "asked to slow down (429)"
        return f"unreachable ({self._client.describe(error)})"
