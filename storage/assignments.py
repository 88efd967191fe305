"""Work that a teacher has set, and each pupil's deadline for it."""

import time
from dataclasses import dataclass

from storage.database import Reader, Transaction


@dataclass(frozen=True)
class Assignment:
    id: int
    class_id: int
    topic: str
    language: str
    rubric: str
    worksheet: str | None
    due_at: float | None
    published: bool
    created_at: float


async def get(db: Reader, assignment_id: int | None) -> Assignment | None:
    row = await db.one("SELECT * FROM assignments WHERE id = ?", assignment_id)
    return Assignment(**row) if row else None


async def published(db: Reader, class_id: int) -> list[Assignment]:
    """Oldest first."""
    rows = await db.all("SELECT * FROM assignments WHERE class_id = ? AND published ORDER BY id", class_id)
    return [Assignment(**row) for row in rows]


async def draft(
    tx: Transaction, class_id: int, topic: str, language: str, rubric: str, worksheet: str | None
) -> Assignment:
    (row,) = await tx.all(
        "INSERT INTO assignments (class_id, topic, language, rubric, worksheet, created_at) VALUES (?, ?, ?, ?, ?, ?)"
        " RETURNING *",
        *(class_id, topic, language, rubric, worksheet, time.time()),
    )
    return Assignment(**row)


async def set_deadline(tx: Transaction, assignment_id: int, due_at: float) -> None:
    await tx.execute("UPDATE assignments SET due_at = ? WHERE id = ?", due_at, assignment_id)


async def publish(tx: Transaction, assignment_id: int) -> None:
    await tx.execute("UPDATE assignments SET published = 1 WHERE id = ?", assignment_id)


async def delete(tx: Transaction, assignment_id: int) -> None:
    await tx.execute("DELETE FROM assignments WHERE id = ?", assignment_id)


async def extensions(db: Reader, assignment_id: int) -> dict[int, float]:
    rows = await db.all(
        "SELECT pupil_id, due_at FROM pupil_deadlines WHERE assignment_id = ? AND due_at IS NOT NULL", assignment_id
    )
    return {row[0]: row[1] for row in rows}


async def extend(tx: Transaction, assignment_id: int, pupil_id: int, due_at: float) -> None:
    await tx.execute(
        "INSERT INTO pupil_deadlines VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET due_at = excluded.due_at",
        *(assignment_id, pupil_id, due_at),
    )


async def note_reminder(tx: Transaction, assignment_id: int, pupil_id: int) -> bool:
    """True the first time."""
    changed = await tx.change(
        "INSERT INTO pupil_deadlines VALUES (?, ?, NULL, 1) ON CONFLICT DO UPDATE SET reminded = 1 WHERE NOT reminded",
        *(assignment_id, pupil_id),
    )
    return bool(changed)


async def latest_exercise(db: Reader, teacher_id: int) -> str | None:
    """What `/assign worksheet` takes a copy of."""
    payload: str | None = await db.value(
        "SELECT payload FROM exercises WHERE person_id = ? ORDER BY id DESC LIMIT 1", teacher_id
    )
    return payload
