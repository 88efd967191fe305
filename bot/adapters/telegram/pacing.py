"""Keeps within Telegram's rate limits, so that 429 stays the exception."""

import asyncio
import time
from collections import deque
from typing import Any

SECONDS_APART = 1.0
BURST = 3
GROUP_MESSAGES = 20
GROUP_WINDOW_SECONDS = 61.0
_SWEEP_SECONDS = 600


class ChatPace:
    """A chat gets about one message a second, after a short burst, and twenty a minute in a group."""

    def __init__(self) -> None:
        self._rested_at: dict[int, float] = {}
        """This is when each chat will have its whole burst again."""
        self._group_sends: dict[int, deque[float]] = {}
        self._swept_at = time.monotonic()

    def delay(self, chat_id: int, messages: int = 1) -> float:
        """Return the seconds until there is room for so many messages."""
        ready_at = self._rested_at.get(chat_id, 0) - (BURST - messages) * SECONDS_APART
        if len(sends := self._group_sends.get(chat_id, ())) == GROUP_MESSAGES:
            ready_at = max(ready_at, min(sends) + GROUP_WINDOW_SECONDS)
        return max(ready_at - time.monotonic(), 0)

    def note(self, chat_id: int) -> None:
        now = time.monotonic()
        self._rested_at[chat_id] = max(self._rested_at.get(chat_id, 0), now) + SECONDS_APART
        if chat_id < 0:
            self._group_sends.setdefault(chat_id, deque(maxlen=GROUP_MESSAGES)).append(now)
        if now - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = now
            self._rested_at = {chat: at for chat, at in self._rested_at.items() if now - at < GROUP_WINDOW_SECONDS}
            self._group_sends = {chat: sends for chat, sends in self._group_sends.items() if chat in self._rested_at}


class Rate:
    """This limits the calls a second. A place is freed a second after its call ends, so jitter cannot bunch them."""

    def __init__(self, per_second: float) -> None:
        places = max(1, int(min(per_second, 1e6)))
        self._places = asyncio.Semaphore(places)
        self._window = places / per_second

    @property
    def full(self) -> bool:
        return self._places.locked()

    async def __aenter__(self) -> None:
        await self._places.acquire()

    async def __aexit__(self, *_: Any) -> None:
        asyncio.get_running_loop().call_later(self._window, self._places.release)
