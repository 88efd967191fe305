"""Requests and tokens by UTC day, for the quotas."""

import time

from storage.database import Reader, Transaction


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime())


async def so_far(db: Reader, person_id: int) -> tuple[int, int]:
    """This person's requests today, and everybody's tokens."""
    (row,) = await db.all(
        """SELECT (SELECT requests FROM daily_requests WHERE person_id = ? AND day = ?),
                  (SELECT tokens FROM daily_usage WHERE day = ?)""",
        person_id,
        today(),
        today(),
    )
    return row[0] or 0, row[1] or 0


async def add_request(tx: Transaction, person_id: int) -> None:
    tx.defer(
        "INSERT INTO daily_requests SELECT id, ?, 1 FROM people WHERE id = ?"
        " ON CONFLICT DO UPDATE SET requests = requests + 1",
        today(),
        person_id,
    )


async def add_model_calls(tx: Transaction, tokens: int, calls: int, failures: int) -> None:
    tx.defer(
        """INSERT INTO daily_usage VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        tokens = tokens + excluded.tokens,
        model_calls = model_calls + excluded.model_calls,
        model_failures = model_failures + excluded.model_failures""",
        today(),
        tokens,
        calls,
        failures,
    )
