"""Each run's steps, and what people thought of its result."""

import json
import time
from collections.abc import Sequence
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


@dataclass(frozen=True)
class Opinions:
    ratings: dict[str, tuple[int, int]]
    """Thumbs up and down, by job."""
    remarks: int
    latest_remarks: list[str]


async def add(tx: Transaction, person_id: int, run: StoredRun) -> None:
    steps = json.dumps({"version": 1, "steps": run.steps}, ensure_ascii=False)
    tx.defer(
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


async def opinions(db: Reader, person_ids: Sequence[int], latest: int) -> Opinions:
    among, ids = "person_id IN (SELECT value FROM json_each(?))", json.dumps(list(person_ids))
    ratings = await db.all(
        f"SELECT job, sum(helpful), sum(NOT helpful) FROM ratings JOIN runs ON id = run_id WHERE ratings.{among}"
        " GROUP BY job",
        ids,
    )
    remarks = await db.all(
        f"SELECT text, count(*) OVER () FROM feedback WHERE {among} ORDER BY id DESC LIMIT ?", ids, latest
    )
    return Opinions(
        {job: (up, down) for job, up, down in ratings}, remarks[0][1] if remarks else 0, [row[0] for row in remarks]
    )
