"""The typing status, and in a private chat one status message that follows the work's stage."""

import asyncio
import contextlib
import time

from telegram.error import Forbidden, RetryAfter, TelegramError

from bot.adapters.telegram.client import Client, Json
from bot.adapters.telegram.optional_calls import OptionalCalls
from bot.adapters.telegram.pacing import ChatPace, Rate
from bot.adapters.telegram.sending import NO_PREVIEW, destination
from bot.messages import Address, shorten
from bot.ports import Stage

TICK_SECONDS = 1.0
_TYPING_SECONDS = 4  # Telegram shows it for five
_CALLS_PER_SECOND = 10
_LONGEST_STATUS = 200


class Progress:
    """It uses only the room that replies leave: when the bot is busy, a turn is skipped."""

    def __init__(self, client: Client, pace: ChatPace, rate: Rate, optional_calls: OptionalCalls) -> None:
        self._client = client
        self._pace = pace
        self._rate = rate
        self._optional_calls = optional_calls
        self._allowance = Rate(_CALLS_PER_SECOND)

    async def show(self, address: Address, stage: Stage) -> None:
        if address.chat and address.chat.kind == "channel":
            return
        where = destination(address)
        status: asyncio.Task[Json] | None = None
        shown, typing_due = "", 0.0
        try:
            while True:
                if time.monotonic() >= typing_due and not self._allowance.full:
                    typing_due = time.monotonic() + _TYPING_SECONDS
                    await self._type(where)
                await asyncio.sleep(TICK_SECONDS)
                if address.personal and stage.text not in ("", shown) and self._has_room(where["chat_id"]):
                    shown = stage.text
                    fields: Json = {"text": shorten(shown, _LONGEST_STATUS), "link_preview_options": NO_PREVIEW}
                    if status:
                        await self._write("editMessageText", _identity(where, status.result()) | fields)
                    else:
                        # Shielded, so that we learn the id of a message that is already on its way.
                        fields |= {**where, "disable_notification": True}
                        status = self._optional_calls.start(self._write("sendMessage", fields))
                        await asyncio.shield(status)
                        typing_due = 0  # a new message clears the typing status
        except TelegramError:
            await asyncio.Future()  # what is shown stays until the work ends
        finally:
            if status:
                self._optional_calls.start(self._remove(where, status))

    def _has_room(self, chat_id: int) -> bool:
        """Return whether both the status and the reply after it can go without waiting."""
        return not (self._rate.full or self._allowance.full or self._pace.delay(chat_id, messages=2))

    async def _type(self, where: Json) -> None:
        try:
            async with self._allowance:
                await self._client.call("sendChatAction", where | {"action": "typing"})
        except (Forbidden, RetryAfter):
            raise
        except TelegramError:
            pass

    async def _write(self, method: str, fields: Json) -> Json:
        self._pace.note(fields["chat_id"])
        async with self._allowance, self._rate:
            message: Json = await self._client.call(method, fields)
        return message

    async def _remove(self, where: Json, status: asyncio.Task[Json]) -> None:
        with contextlib.suppress(TelegramError):
            await self._client.call("deleteMessage", _identity(where, await status))


def _identity(where: Json, message: Json) -> Json:
    return {"chat_id": where["chat_id"], "message_id": message["message_id"]}
