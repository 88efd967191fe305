"""A teacher's typing that is not yet a mark, and her bank of comments."""

import time

from storage.database import Reader, Transaction


async def get(db: Reader, submission_id: int, person_id: int) -> tuple[str | None, int]:
    """Returns the edits, and how many times they have been saved."""
    row = await db.one(
        "SELECT edits, saves FROM mark_edits WHERE submission_id = ? AND person_id = ?", submission_id, person_id
    )
    return (row[0], row[1]) if row else (None, 0)


async def save(tx: Transaction, submission_id: int, person_id: int, edits: str, saves: int) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO mark_edits VALUES (?, ?, ?, ?, ?)", submission_id, person_id, edits, saves, time.time()
    )


async def delete(tx: Transaction, submission_id: int, person_id: int) -> None:
    await tx.execute("DELETE FROM mark_edits WHERE submission_id = ? AND person_id = ?", submission_id, person_id)


async def bank(db: Reader, person_id: int, limit: int) -> list[tuple[int, str]]:
    """Returns the most used, and then the latest."""
    rows = await db.all(
        "SELECT id, text FROM banked_comments WHERE person_id = ? ORDER BY uses DESC, id LIMIT ?",
        *(person_id, limit),
    )
    return [tuple(row) for row in rows]


async def add_to_bank(tx: Transaction, person_id: int, text: str, most_kept: int) -> None:
    await tx.execute(
        """INSERT INTO banked_comments (person_id, text, uses, created_at) VALUES (?, ?, 1, ?)
        ON CONFLICT DO UPDATE SET uses = uses + 1, created_at = excluded.created_at""",
        *(person_id, text, time.time()),
    )
    await tx.execute(
        """DELETE FROM banked_comments WHERE id IN (
            SELECT id FROM banked_comments WHERE person_id = ? ORDER BY created_at DESC LIMIT -1 OFFSET ?
        )""",
        *(person_id, most_kept),
    )


async def remove_from_bank(tx: Transaction, person_id: int, comment_id: int) -> None:
    await tx.execute("DELETE FROM banked_comments WHERE person_id = ? AND id = ?", person_id, comment_id)
