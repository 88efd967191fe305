"""Runs a reader of people's files in the isolation pool."""

from collections.abc import Callable
from typing import TypeVar

from agents.isolation.pool import IsolationError, IsolationPool
from bot.media.unreadable import Unreadable

T = TypeVar("T")

_SECONDS = 30


async def read_isolated(pool: IsolationPool, reader: Callable[..., T], *arguments: object, background: bool) -> T:
    try:
        return await pool.run(_guarded, reader, arguments, timeout=_SECONDS, background=background)
    except IsolationError as error:
        raise Unreadable("damaged" if error.cause == "crashed" else "too_complex") from None


def _guarded(reader: Callable[..., T], arguments: tuple[object, ...]) -> T:
    try:
        return reader(*arguments)
    except RecursionError:
        raise Unreadable("too_complex") from None
