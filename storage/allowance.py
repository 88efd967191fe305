"""How much one person may keep and send, so that nobody can fill the disk or the owner's chat."""

import time

from storage.database import Reader
from storage.introspection import files_under

KEPT_MEGABYTES = 250
TEACHER_KEPT_MEGABYTES = 2000
DAILY_FEEDBACK = 10


async def file_bytes(db: Reader, table: str, condition: str, value: object) -> int:
    """Add up the files that hang from these rows. `?1` in the condition is the value."""
    total = 0
    for file_table, file_condition in await files_under(db, table, condition):
        total += int(await db.value(f"SELECT total(length(data)) FROM {file_table} WHERE {file_condition}", value))
    return total


async def exceeded_megabytes(db: Reader, person_id: int, adding: int, *, teaches: bool) -> int | None:
    """Return the cap on a person's own photos and scans, if so many more bytes would pass it."""
    cap = TEACHER_KEPT_MEGABYTES if teaches else KEPT_MEGABYTES
    return cap if adding and await file_bytes(db, "essays", "person_id = ?1", person_id) + adding > cap << 20 else None


async def may_send_feedback(db: Reader, person_id: int) -> bool:
    """The count starts again at midnight UTC, like the other quotas."""
    midnight = time.time() // 86400 * 86400
    sent = await db.value("SELECT count(*) FROM feedback WHERE person_id = ? AND created_at >= ?", person_id, midnight)
    return bool(sent < DAILY_FEEDBACK)
