"""The links and slips that sign in to the web, and the browsers that have done so."""

import time

from storage.database import Reader, Transaction


async def add_link(tx: Transaction, digest: str, person_id: int, expires_at: float) -> None:
    await tx.execute("DELETE FROM sign_in_links WHERE person_id = ? AND expires_at < ?", person_id, time.time())
    await tx.execute("INSERT INTO sign_in_links VALUES (?, ?, ?)", digest, person_id, expires_at)


async def spend_link(tx: Transaction, digest: str, now: float) -> int | None:
    sql = "DELETE FROM sign_in_links WHERE digest = ? AND expires_at > ? RETURNING person_id"
    person_id: int | None = await tx.value(sql, digest, now)
    return person_id


async def set_slip(tx: Transaction, pupil_id: int, person_id: int, digest: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO slips VALUES (?, ?, ?, ?)", pupil_id, person_id, digest, time.time())


async def slip_holder(db: Reader, digest: str) -> int | None:
    """A slip stops working once its line has been given to another account."""
    person_id: int | None = await db.value(
        "SELECT slips.person_id FROM slips JOIN pupils ON pupils.id = pupil_id AND pupils.person_id = slips.person_id"
        " WHERE digest = ?",
        digest,
    )
    return person_id


async def pupils_with_slips(db: Reader, class_id: int) -> set[int]:
    rows = await db.all(
        "SELECT pupil_id FROM slips JOIN pupils ON pupils.id = pupil_id AND pupils.person_id = slips.person_id"
        " WHERE class_id = ?",
        class_id,
    )
    return {row[0] for row in rows}


async def delete_slips(tx: Transaction, person_id: int) -> None:
    await tx.execute("DELETE FROM slips WHERE person_id = ?", person_id)


async def add_browser(tx: Transaction, digest: str, person_id: int, expires_at: float) -> None:
    await tx.execute("DELETE FROM browsers WHERE person_id = ? AND expires_at < ?", person_id, time.time())
    await tx.execute("INSERT INTO browsers VALUES (?, ?, ?)", digest, person_id, expires_at)


async def browser_holder(db: Reader, digest: str, now: float) -> int | None:
    person_id: int | None = await db.value(
        "SELECT person_id FROM browsers WHERE digest = ? AND expires_at > ?", digest, now
    )
    return person_id


async def delete_browser(tx: Transaction, digest: str) -> None:
    await tx.execute("DELETE FROM browsers WHERE digest = ?", digest)


async def sign_out_everywhere(tx: Transaction, person_id: int) -> None:
    for table in ("browsers", "sign_in_links"):
        await tx.execute(f"DELETE FROM {table} WHERE person_id = ?", person_id)
