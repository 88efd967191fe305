"""How the queues and the model are doing."""

import time
from dataclasses import dataclass

from storage.database import Reader
from storage.usage import today


@dataclass(frozen=True)
class Health:
    queued_messages: int
    queued_tasks: int
    oldest_message_seconds: float
    set_aside: int
    unsent: int
    oldest_unsent_seconds: float
    held: int
    refused_sends: int
    handled_last_day: int
    latency_p50_seconds: float | None
    latency_p95_seconds: float | None
    tokens_today: int
    model_calls_today: int
    model_failures_today: int


async def measure(db: Reader, platforms: list[str]) -> Health:
    """Ages count only on these platforms: what waits for one that is not served is not stuck."""
    now, served = time.time(), " ".join(platforms)
    (waiting,) = await db.all(
        """SELECT total(due AND NOT background), total(due AND background), total(state = 'set_aside'),
                  min(due_at) FILTER (WHERE due AND NOT background AND instr(?, platform))
        FROM (SELECT *, state = 'queued' AND due_at <= ? AS due FROM inbox WHERE state != 'done')""",
        served,
        now,
    )
    (sending,) = await db.all(
        """SELECT total(state = 'pending'), total(state = 'held'), total(state = 'failed'),
                  min(max(created_at, not_before)) FILTER (WHERE state = 'pending' AND instr(?, platform))
        FROM outbox""",
        served,
    )
    rows = await db.all(
        "SELECT finished_at - due_at FROM inbox WHERE finished_at > ? AND state = 'done' AND NOT background ORDER BY 1",
        now - 86400,
    )
    p50, p95 = (round(rows[int(len(rows) * share)][0], 3) if rows else None for share in (0.5, 0.95))
    usage = await db.one("SELECT tokens, model_calls, model_failures FROM daily_usage WHERE day = ?", today())
    tokens, calls, failures = usage or (0, 0, 0)
    return Health(
        queued_messages=int(waiting[0]),
        queued_tasks=int(waiting[1]) + await db.value("SELECT count(*) FROM jobs WHERE due_at <= ?", now),
        oldest_message_seconds=round(now - (waiting[3] or now), 1),
        set_aside=int(waiting[2]),
        unsent=int(sending[0]),
        oldest_unsent_seconds=round(max(0, now - (sending[3] or now)), 1),
        held=int(sending[1]),
        refused_sends=int(sending[2]),
        handled_last_day=len(rows),
        latency_p50_seconds=p50,
        latency_p95_seconds=p95,
        tokens_today=tokens,
        model_calls_today=calls,
        model_failures_today=failures,
    )
