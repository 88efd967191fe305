"""Everything of one person's: exporting it, erasing it, and letting it expire.

Their own tables are found from the schema, as those whose rows go with the person, so a new one cannot be missed.
"""

import logging
import time
from typing import Any

from storage import facts
from storage.database import Database, Reader, Transaction
from storage.errors import StorageUnavailable
from storage.people import Person

log = logging.getLogger(__name__)

SETTINGS_TABLES = ("rubrics", "curricula", "chosen_curricula", "calibrations")
"""A teacher's tools rather than anyone's work, so they do not expire."""
_AGE_COLUMNS = {"sessions": "updated_at", "daily_requests": "CAST(strftime('%s', day) AS REAL)"}
_SCRUB_DUE = "scrub_due"


async def _dependants(db: Reader, parent: str, *, cascading: bool = True) -> list[tuple[str, str]]:
    """The tables and columns that point at a table, and either go with its rows or hold them in place."""
    rows = await db.all(
        """SELECT tables.name, keys."from" FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
        WHERE tables.type = 'table' AND keys."table" = ? AND keys.on_delete = ?""",
        parent,
        "CASCADE" if cascading else "NO ACTION",
    )
    return [tuple(row) for row in rows]


async def export(db: Reader, person: Person) -> dict[str, list[dict[str, Any]]]:
    """Their own rows by table, with the rows that hang from those. A class's records are not among them."""
    owned = dict(await _dependants(db, "people"))
    queries = {table: f"SELECT * FROM {table} WHERE {column} = ?" for table, column in owned.items()}
    for table, column in owned.items():
        for child, link in await _dependants(db, table):
            mine = f"SELECT id FROM {table} WHERE {column} = ?"
            queries.setdefault(child, f"SELECT * FROM {child} WHERE {link} IN ({mine})")
    found = {table: [dict(row) for row in await db.all(query, person.id)] for table, query in queries.items()}
    return {table: rows for table, rows in found.items() if rows}


async def erase_own(tx: Transaction, person: Person) -> int:
    """Returns how many rows went."""
    erased = 0
    for table, column in await _dependants(tx, "people"):
        erased += await tx.change(f"DELETE FROM {table} WHERE {column} = ?", person.id)
    erased += await tx.change(
        "DELETE FROM outbox WHERE platform = ? AND recipient = ?", person.platform, person.platform_id
    )
    await tx.execute(
        "UPDATE people SET name = '', chosen_language = NULL, spoken_language = NULL, app_language = NULL WHERE id = ?",
        person.id,
    )
    return erased


async def erase_if_unneeded(tx: Transaction, person: Person) -> bool:
    """The account's own row stays for an owner, for someone shut out, and while anything points at it."""
    if person.role in ("owner", "revoked"):
        return False
    for table, column in [*await _dependants(tx, "people", cascading=False), *await _dependants(tx, "people")]:
        if await tx.one(f"SELECT 1 FROM {table} WHERE {column} = ?", person.id):
            return False
    await tx.execute("DELETE FROM people WHERE id = ?", person.id)
    return True


async def expire(tx: Transaction, cutoff: float) -> int:
    """Erase what is older than the retention period. Classes, rosters and accounts stay."""
    conditions = {
        table: f"{_AGE_COLUMNS.get(table, 'created_at')} < ?"
        for table, _ in await _dependants(tx, "people")
        if table not in SETTINGS_TABLES
    } | {
        "assignments": """max(
            coalesce(due_at, created_at),
            coalesce((SELECT max(due_at) FROM pupil_deadlines WHERE assignment_id = assignments.id), 0),
            coalesce((SELECT max(created_at) FROM submissions WHERE assignment_id = assignments.id), 0)
        ) < ?""",
        "submissions": "assignment_id IS NULL AND created_at < ?",
        "inbox": "state = 'set_aside' AND finished_at < ?",
        "outbox": "state != 'pending' AND created_at < ?",
        "people": """role = 'stranger' AND refused_at < ? AND id NOT IN (SELECT teacher_id FROM classes)
            AND NOT EXISTS (SELECT 1 FROM pupils WHERE person_id = people.id)""",
    }
    return sum([await tx.change(f"DELETE FROM {table} WHERE {when}", cutoff) for table, when in conditions.items()])


async def ask_for_scrub(tx: Transaction) -> None:
    """Noted with the erasure itself, so that a crash cannot leave the bytes behind for good."""
    await facts.put(tx, _SCRUB_DUE, str(time.time()))


async def scrub_if_due(db: Database) -> None:
    try:
        asked = await facts.get(db, _SCRUB_DUE)
        if asked and await db.scrub():
            async with db.transaction() as tx:
                await tx.execute("DELETE FROM facts WHERE name = ? AND value = ?", _SCRUB_DUE, asked)
        elif asked:
            log.warning(
                "erased rows are still in the database's log, which is being read; trying again within the hour"
            )
    except StorageUnavailable as error:
        log.error("cannot rewrite the database after an erasure (%s); trying again within the hour", error)
