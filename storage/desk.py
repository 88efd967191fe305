"""What a teacher's own pages list: the notices that she has not put away, and her latest worksheets."""

import json

from storage.database import Reader, Transaction
from storage.notices import Notice


async def unseen_notices(db: Reader, person_id: int) -> list[tuple[Notice, float]]:
    """Returns each with the time that it was written, latest first."""
    rows = await db.all(
        """SELECT created_at, kind, person_id, actor_id, class_id, assignment_id, pupil_id, submission_id, details, id
        FROM notices WHERE person_id = ? AND json_extract(details, '$.seen') IS NULL ORDER BY id DESC""",
        person_id,
    )
    found = []
    for row in rows:
        columns = dict(row) | {"details": json.loads(row["details"])}
        written_at = columns.pop("created_at")
        found.append((Notice(**columns), written_at))
    return found


async def mark_seen(tx: Transaction, person_id: int, notice_id: int) -> None:
    await tx.execute(
        "UPDATE notices SET details = json_set(details, '$.seen', 1) WHERE id = ? AND person_id = ?",
        *(notice_id, person_id),
    )


async def latest_worksheets(db: Reader, person_id: int, limit: int) -> list[tuple[int, str]]:
    """Returns the id of the last version written for each request, with that request."""
    rows = await db.all(
        """SELECT max(id), json_extract(payload, '$.request') FROM exercises WHERE person_id = ?
        GROUP BY 2 ORDER BY 1 DESC LIMIT ?""",
        *(person_id, limit),
    )
    return [(row[0], row[1]) for row in rows]
