"""Events are read side by side. This keeps each person's in order, and bounds the memory that their files take."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any

import discord

from bot.messages import MAX_FILE_BYTES

BYTES_IN_HAND = 64 * 1024 * 1024
"""Further downloads wait until these are stored. An attachment's link lasts for hours."""


class Arrivals:
    def __init__(self) -> None:
        self._latest: dict[tuple[int | None, int], asyncio.Task[Any]] = {}
        self._bytes_in_hand = 0
        self._downloaders = asyncio.Lock()
        self._freed = asyncio.Event()

    async def finish(self, seconds: float) -> None:
        if arriving := list(self._latest.values()):
            await asyncio.wait(arriving, timeout=seconds)

    @contextlib.asynccontextmanager
    async def in_order(self, channel_id: int | None, user_id: int) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """Take a place in this person's line, and yield a function that waits for the event ahead."""
        key, task = (channel_id, user_id), asyncio.current_task()
        assert task
        ahead, self._latest[key] = self._latest.get(key), task

        async def wait_for_turn() -> None:
            if ahead:
                await asyncio.wait([ahead])

        try:
            yield wait_for_turn
        finally:
            if self._latest.get(key) is task:
                del self._latest[key]

    @contextlib.asynccontextmanager
    async def room_for(self, attachments: Sequence[discord.Attachment]) -> AsyncIterator[None]:
        """Ask only when it is the event's turn, or it could hold the room that the event ahead is waiting for."""
        size = sum(attachment.size for attachment in attachments if attachment.size <= MAX_FILE_BYTES)
        if size:
            async with self._downloaders:
                while self._bytes_in_hand and self._bytes_in_hand + size > BYTES_IN_HAND:
                    self._freed.clear()
                    await self._freed.wait()
                self._bytes_in_hand += size
        try:
            yield
        finally:
            self._bytes_in_hand -= size
            self._freed.set()
