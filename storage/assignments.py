"""Work that a teacher has set, its attachments, and each pupil's deadline and numbers for it."""

import time

from storage.class_records import Assignment, Attachment, KeptFile
from storage.database import Reader, Transaction


async def get(db: Reader, assignment_id: int | None) -> Assignment | None:
    row = await db.one("SELECT * FROM assignments WHERE id = ?", assignment_id)
    return Assignment(**row) if row else None


async def published(db: Reader, class_id: int) -> list[Assignment]:
    """Returns them oldest first."""
    rows = await db.all("SELECT * FROM assignments WHERE class_id = ? AND published ORDER BY id", class_id)
    return [Assignment(**row) for row in rows]


async def add(
    tx: Transaction, class_id: int, topic: str, language: str, rubric: str, worksheet: str | None
) -> Assignment:
    (row,) = await tx.all(
        "INSERT INTO assignments (class_id, topic, language, rubric, worksheet, created_at) VALUES (?, ?, ?, ?, ?, ?)"
        " RETURNING *",
        *(class_id, topic, language, rubric, worksheet, time.time()),
    )
    return Assignment(**row)


async def save(tx: Transaction, changed: Assignment) -> None:
    await tx.execute(
        "UPDATE assignments SET topic = ?, rubric = ?, due_at = ?, published = ?, words = ?, own_numbers = ?"
        " WHERE id = ?",
        *(changed.topic, changed.rubric, changed.due_at, changed.published, changed.words, changed.own_numbers),
        changed.id,
    )


async def delete(tx: Transaction, assignment_id: int) -> None:
    await tx.execute("DELETE FROM assignments WHERE id = ?", assignment_id)


async def attachments(db: Reader, assignment_id: int) -> list[Attachment]:
    rows = await db.all(
        "SELECT id, name, text FROM assignment_files WHERE assignment_id = ? ORDER BY id", assignment_id
    )
    return [Attachment(*row) for row in rows]


async def attached_files(db: Reader, assignment_id: int) -> list[KeptFile]:
    rows = await db.all(
        "SELECT name, media_type, data FROM assignment_files WHERE assignment_id = ? ORDER BY id", assignment_id
    )
    return [KeptFile(*row) for row in rows]


async def attach(tx: Transaction, assignment_id: int, file: KeptFile, text: str) -> None:
    await tx.execute(
        "INSERT INTO assignment_files (assignment_id, name, media_type, text, data) VALUES (?, ?, ?, ?, ?)",
        *(assignment_id, file.name, file.media_type, text, file.data),
    )


async def detach(tx: Transaction, assignment_id: int, attachment_id: int) -> bool:
    sql = "DELETE FROM assignment_files WHERE assignment_id = ? AND id = ?"
    return bool(await tx.change(sql, assignment_id, attachment_id))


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
    """Returns True the first time."""
    changed = await tx.change(
        "INSERT INTO pupil_deadlines VALUES (?, ?, NULL, 1) ON CONFLICT DO UPDATE SET reminded = 1 WHERE NOT reminded",
        *(assignment_id, pupil_id),
    )
    return bool(changed)


async def pupil_sheets(db: Reader, assignment_id: int) -> dict[int, str]:
    rows = await db.all("SELECT pupil_id, worksheet FROM pupil_sheets WHERE assignment_id = ?", assignment_id)
    return {row[0]: row[1] for row in rows}


async def add_pupil_sheet(tx: Transaction, assignment_id: int, pupil_id: int, worksheet: str) -> None:
    """The first sheet that a pupil is given stays theirs. Nothing is added if the pupil or the work has gone."""
    await tx.execute(
        """INSERT OR IGNORE INTO pupil_sheets SELECT assignments.id, pupils.id, ? FROM assignments, pupils
        WHERE assignments.id = ? AND pupils.id = ?""",
        *(worksheet, assignment_id, pupil_id),
    )


async def latest_exercise(db: Reader, teacher_id: int) -> str | None:
    """Returns the exercise that `/assign worksheet` takes a copy of."""
    payload: str | None = await db.value(
        "SELECT payload FROM exercises WHERE person_id = ? ORDER BY id DESC LIMIT 1", teacher_id
    )
    return payload
