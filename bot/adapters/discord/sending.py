"""Chooses the way out: the interaction while its token lasts, and otherwise a channel or a direct message."""

import asyncio
import contextlib
import hashlib
import time
from collections import deque
from typing import Any

import discord
from discord.http import Route

from bot.adapters.discord import rest
from bot.adapters.discord.interactions import Exchange, Exchanges
from bot.adapters.discord.rest import Draft
from bot.locales import Words
from bot.messages import Address, Part
from bot.ports import SendError, Stage

IN_CONFIDENCE = "in_confidence"
"""In a handle: the pressed button was on an ephemeral message, so its answer is no more public than that."""

# Discord allows 50 requests a second, and a first direct message takes two.
_SECONDS_BETWEEN_SENDS = 0.04
_TYPING_SECONDS = 8
_SECONDS_BETWEEN_STAGES = 1
_NONCE_LENGTH = 25
_CANNOT_REPLY_WITHOUT_HISTORY = 160002


class Sending:
    def __init__(self, client: discord.Client, exchanges: Exchanges) -> None:
        self._client = client
        self._exchanges = exchanges
        self._next_turn = 0.0
        self._replied_to: deque[str] = deque(maxlen=256)
        self._edits: set[asyncio.Task[bool]] = set()

    async def wait_turn(self, address: Address) -> None:
        """Only the overall limit. discord.py follows each channel's from the response headers."""
        if self._exchange(address) is None:
            now = time.monotonic()
            turn = max(now, self._next_turn)
            self._next_turn = turn + _SECONDS_BETWEEN_SENDS
            await asyncio.sleep(turn - now)

    async def send(self, address: Address, part: Part, key: str) -> None:
        draft = Draft.of(part)
        with rest.as_send_errors():
            exchange = self._exchange(address)
            if not (exchange and await self._answer(exchange, address, draft, part)):
                await self.post(address, draft, key)

    async def post(self, address: Address, draft: Draft, key: str) -> None:
        """Send an ordinary message."""
        rest.check_size(draft, rest.DEFAULT_UPLOAD_LIMIT)
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=await self._channel(address))
        nonce = hashlib.sha256(key.encode()).hexdigest()[:_NONCE_LENGTH]
        fields: dict[str, Any] = {"nonce": nonce, "enforce_nonce": True}
        if address.reply_to and not _personal(address) and address.reply_to not in self._replied_to:
            reference = {"message_id": address.reply_to, "fail_if_not_exists": False}
            try:
                await rest.write(self._client, route, draft, **fields, message_reference=reference)
                self._replied_to.append(address.reply_to)
                return
            except discord.HTTPException as error:
                if error.code != _CANNOT_REPLY_WITHOUT_HISTORY:
                    raise
        await rest.write(self._client, route, draft, **fields)

    async def show_progress(self, address: Address, stage: Stage) -> None:
        exchange = self._exchange(address)
        while exchange:
            stage.changed.clear()
            # An edit that was abandoned halfway could land after the reply, and overwrite it.
            edit = asyncio.create_task(self._show(exchange, stage.text))
            self._edits.add(edit)
            edit.add_done_callback(self._edits.discard)
            if not await asyncio.shield(edit):
                break
            await asyncio.sleep(_SECONDS_BETWEEN_STAGES)
            await stage.changed.wait()
        with contextlib.suppress(SendError), rest.as_send_errors():
            route = Route("POST", "/channels/{channel_id}/typing", channel_id=await self._channel(address))
            while True:
                await rest.request(self._client, route)
                await asyncio.sleep(_TYPING_SECONDS)

    async def dismiss(self, address: Address) -> None:
        if exchange := self._exchange(address):
            with rest.as_send_errors():
                await exchange.clear()

    async def stop(self) -> None:
        for edit in self._edits:
            edit.cancel()
        await asyncio.gather(*self._edits, return_exceptions=True)

    async def _answer(self, exchange: Exchange, address: Address, draft: Draft, part: Part) -> bool:
        rest.check_size(draft, int(exchange.handle.upload_limit))
        words, toast = Words(address.language), part.toast
        if address.chat and address.chat.kind == "private":
            # Already private, and an ordinary message is kept.
            ephemeral = toast and exchange.handle.placeholder == "none"
        else:
            ephemeral = toast or _personal(address)
            # An answer typed in the channel would be seen by everyone except the bot.
            answer = words("discord.answer") if part.asks and _personal(address) else None
            draft = draft.with_own_buttons(words("discord.keep") if ephemeral and not toast else None, answer)
        return await exchange.answer(draft, ephemeral, words, toast and ephemeral)

    async def _show(self, exchange: Exchange, stage: str) -> bool:
        with contextlib.suppress(SendError), rest.as_send_errors():
            return await exchange.show(stage)
        return True

    async def _channel(self, address: Address) -> int:
        """A personal message goes by the user's id, never the chat's, so no mistake about a chat can expose it."""
        if address.chat and not _personal(address):
            return int(address.chat.thread or address.chat.id)
        if not (address.user and address.user.isdecimal()):
            raise SendError("a private message has no Discord user to go to")
        return (await self._client.create_dm(discord.Object(address.user))).id

    def _exchange(self, address: Address) -> Exchange | None:
        return self._exchanges.find(address.handle, Words(address.language))


def _personal(address: Address) -> bool:
    return address.personal or IN_CONFIDENCE in address.handle
