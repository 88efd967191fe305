"""A pressed button spins until it is answered, and it can be answered only once."""

import asyncio

from telegram.error import TelegramError

from bot.adapters.telegram.client import Client
from bot.adapters.telegram.layout import units
from bot.adapters.telegram.optional_calls import OptionalCalls
from bot.messages import Part

PATIENCE_SECONDS = 3.0
_LONGEST_TOAST = 200
_READ_AT_A_GLANCE = 70


class Presses:
    def __init__(self, client: Client, optional_calls: OptionalCalls) -> None:
        self._client = client
        self._optional_calls = optional_calls
        self._open: dict[str, asyncio.TimerHandle] = {}

    def expect(self, press: str) -> None:
        """Keep the answer for a toast, but not for long."""
        if press not in self._open:
            self._open[press] = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.settle, press)

    def is_open(self, press: str) -> bool:
        return press in self._open

    def settle(self, press: str) -> None:
        if self._claim(press):
            self._optional_calls.start(self._client.call("answerCallbackQuery", {"callback_query_id": press}))

    def settle_all(self) -> None:
        for press in list(self._open):
            self.settle(press)

    async def answer(self, press: str, part: Part) -> bool:
        """Return whether the part was shown as a toast, and so needs no message."""
        if not part.toast or part.files or part.buttons or units(part.text) > _LONGEST_TOAST:
            self.settle(press)
            return False
        if not self._claim(press):
            return False
        fields = {"callback_query_id": press, "text": part.text, "show_alert": len(part.text) > _READ_AT_A_GLANCE}
        try:
            await self._client.call("answerCallbackQuery", fields)
        except TelegramError:
            return False
        return True

    def _claim(self, press: str) -> bool:
        if timer := self._open.pop(press, None):
            timer.cancel()
        return timer is not None
