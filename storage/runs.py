"""Each run's steps, and what people thought of its result."""

import json
import time
from dataclasses import dataclass
from typing import Any

from storage.database import Reader, Transaction


@dataclass(frozen=True)
class StoredRun:
    id: str
    job: str
    steps: list[dict[str, Any]]
    tokens: int
    seconds: float
    created_at: float


async def add(tx: Transaction, person_id: int, run: StoredRun) -> None:
    steps = json.dumps({"version": 1, "steps": run.steps}, ensure_ascii=False)
    await tx.execute(
        "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)",
        run.id,
        person_id,
        run.job,
        steps,
        run.tokens,
        run.seconds,
        run.created_at,
    )


async def latest(db: Reader, person_id: int, skip: int = 0) -> StoredRun | None:
    row = await db.one(
        "SELECT id, job, steps, tokens, seconds, created_at FROM runs WHERE person_id = ?"
        " ORDER BY created_at DESC LIMIT 1 OFFSET ?",
        person_id,
        skip,
    )
    return StoredRun(**dict(row) | {"steps": json.loads(row["steps"])["steps"]}) if row else None


async def rate(tx: Transaction, run_id: str, person_id: int, helpful: bool) -> bool:
    """A later rating replaces the person's earlier one. False when the run is gone."""
    changed = await tx.change(
        "INSERT OR REPLACE INTO ratings SELECT id, ?, ?, ? FROM runs WHERE id = ?",
        person_id,
        helpful,
        time.time(),
        run_id,
    )
    return bool(changed)


async def add_feedback(tx: Transaction, person_id: int, text: str) -> None:
    await tx.execute(
        "INSERT INTO feedback (person_id, text, created_at) VALUES (?, ?, ?)", person_id, text, time.time()
    )
