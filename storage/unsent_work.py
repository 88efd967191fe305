"""What a pupil has typed in a browser and not handed in."""

import time

from storage.database import Reader, Transaction


async def get(db: Reader, assignment_id: int, person_id: int) -> tuple[str | None, int]:
    """Returns the typing, and how many times it has been saved."""
    sql = "SELECT typing, saves FROM unsent_work WHERE assignment_id = ? AND person_id = ?"
    row = await db.one(sql, assignment_id, person_id)
    return (row[0], row[1]) if row else (None, 0)


async def save(tx: Transaction, assignment_id: int, person_id: int, typing: str, saves: int) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO unsent_work VALUES (?, ?, ?, ?, ?)",
        assignment_id,
        person_id,
        typing,
        saves,
        time.time(),
    )


async def delete(tx: Transaction, assignment_id: int, person_id: int) -> None:
    await tx.execute("DELETE FROM unsent_work WHERE assignment_id = ? AND person_id = ?", assignment_id, person_id)
