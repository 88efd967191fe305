"""Waiting out a full or locked disk."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from agents.backoff import doubling_pauses
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

T = TypeVar("T")


async def persistently(attempt: Callable[[], Awaitable[T]]) -> T:
    pauses = doubling_pauses(0.5, 30)
    while True:
        try:
            return await attempt()
        except StorageUnavailable as error:
            pause = next(pauses)
            log.error("cannot write to the database (%s); trying again in %g s. Is the disk full?", error, pause)
            await asyncio.sleep(pause)
