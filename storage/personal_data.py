"""Exports, erases and expires people's data, as `storage.tables` declares."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from storage.database import Database, Reader, Transaction
from storage.introspection import column_types, files_under, key_columns, references_to
from storage.people import Person
from storage.tables import POLICIES, WITH_PARENT

ERASURE_WAIT_SECONDS = 10
_RETRY_SECONDS = 0.5
_BATCH_ROWS = 100
_BATCH_BYTES = 2 * 1024 * 1024


@dataclass(frozen=True)
class FileReference:
    """Stands for a file's bytes in an exported row, so that only one file need be in memory at a time."""

    size: int
    query: str
    values: tuple[object, ...]

    async def read(self, db: Reader) -> bytes | None:
        """Return None if the file has been erased meanwhile."""
        data: bytes | None = await db.value(self.query, *self.values)
        return data


async def own_rows(db: Reader, person_id: int) -> dict[str, AsyncIterator[dict[str, Any]]]:
    """Return a person's own rows by table, to be read as they are needed. A class's records are not among them."""
    return {
        table: rows(db, table, policy.mydata, person_id)
        for table, policy in POLICIES.items()
        if isinstance(policy.mydata, str)
        and await db.one(f"SELECT 1 FROM {table} WHERE {policy.mydata} LIMIT 1", person_id)
    }


async def rows(db: Reader, table: str, condition: str, value: object) -> AsyncIterator[dict[str, Any]]:
    """Read rows a few at a time, with a `FileReference` in place of each BLOB. `?1` in the condition is the value."""
    types = await column_types(db, table)
    names = [name for name in types if name not in POLICIES[table].secret_columns]
    columns = ", ".join(f'length("{name}")' if types[name] == "BLOB" else f'"{name}"' for name in names)
    keys = await key_columns(db, table)
    key, places = ", ".join(keys), ", ".join("?" for _ in keys)
    source = f"FROM {table} WHERE ({condition})"
    after, last = "", tuple[object, ...]()
    while page := await db.all(
        f"SELECT {columns}, {key} {source} {after} ORDER BY {key} LIMIT {_BATCH_ROWS}", value, *last
    ):
        for row in page:
            fields, last = dict(zip(names, row, strict=False)), tuple(row)[len(names) :]
            for name in names:
                if types[name] == "BLOB" and fields[name] is not None:
                    # The condition is checked again, since a deleted row's key can pass to somebody else's.
                    query = f'SELECT "{name}" {source} AND ({key}) = ({places})'
                    fields[name] = FileReference(fields[name], query, (value, *last))
            yield fields
        after = f"AND ({key}) > ({places})"


async def erase_bulk(db: Database, person_id: int) -> None:
    """Erase a person's own rows in small commits, so that `erase_own` has little left to hold others up with."""
    for table, policy in POLICIES.items():
        if isinstance(policy.forget, str):
            await delete_gradually(db, table, policy.forget, person_id)


async def erase_own(tx: Transaction, person: Person) -> int:
    """Erase what is the person's alone, and return how many rows went."""
    erased = 0
    for table, policy in POLICIES.items():
        if isinstance(policy.forget, str):
            erased += await tx.change(f"DELETE FROM {table} WHERE {policy.forget}", person.id)
    await tx.execute(
        "UPDATE people SET name = '', chosen_language = NULL, spoken_language = NULL, app_language = NULL WHERE id = ?",
        person.id,
    )
    await tx.execute("UPDATE accounts SET name = '' WHERE person_id = ?", person.id)
    return erased


async def erase_if_unneeded(tx: Transaction, person: Person) -> bool:
    """The person's own row stays for an owner, for someone shut out, and while anything needs it."""
    if person.role in ("owner", "revoked"):
        return False
    return bool(await tx.change(f"DELETE FROM people WHERE id = ? AND {await _unneeded(tx)}", person.id))


async def _unneeded(db: Reader) -> str:
    """Return the condition on `people` that no row holds the person in place."""
    return " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {reference.table} WHERE {reference.column} = people.id)"
        for reference in await references_to(db, "people")
        if reference.on_delete != "SET NULL"
        and not (reference.on_delete == "CASCADE" and POLICIES[reference.table].forget is WITH_PARENT)
    )


async def finish_erasure(db: Database, wait: float = ERASURE_WAIT_SECONDS) -> bool:
    """Return whether everything deleted so far has left the disk. Only the caller waits.

    A long backup or a failing disk can stand in the way. Housekeeping then keeps trying.
    """
    deadline = time.monotonic() + wait
    while not await db.scrub():
        if time.monotonic() >= deadline:
            return False
        await asyncio.sleep(_RETRY_SECONDS)
    return True


async def expire(db: Database, cutoff: float) -> None:
    """Erase what is older than the retention period."""
    for table, policy in POLICIES.items():
        if isinstance(policy.retention, str):
            condition = f"({policy.retention}) AND {await _unneeded(db)}" if table == "people" else policy.retention
            await delete_gradually(db, table, condition, cutoff)


async def delete_gradually(db: Database, table: str, condition: str, value: object) -> None:
    """Delete rows, their files first, in commits that each hold other writers up only briefly.

    `?1` in the condition is the value. An interruption leaves the deletion half done, so the caller must retry it.
    """
    if not await db.one(f"SELECT 1 FROM {table} WHERE {condition} LIMIT 1", value):
        return
    await delete_files_gradually(db, table, condition, value)
    key = ", ".join(await key_columns(db, table))
    statement = (
        f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {condition} LIMIT {_BATCH_ROWS})"
    )
    while await _delete_and_give_way(db, statement, value) == _BATCH_ROWS:
        pass


async def delete_files_gradually(db: Database, table: str, condition: str, value: object) -> None:
    """Delete only the files that hang from these rows, so that one quick commit can then delete the rows."""
    for file_table, file_condition in await files_under(db, table, condition):
        statement = f"DELETE FROM {file_table} WHERE ({file_condition}) AND rowid IN (SELECT value FROM json_each(?2))"
        files = await db.all(f"SELECT rowid, length(data) FROM {file_table} WHERE {file_condition}", value)
        while files:
            batch, size = [], 0
            while files and size < _BATCH_BYTES:
                row_id, length = files.pop()
                batch.append(row_id)
                size += length or 0
            await _delete_and_give_way(db, statement, value, json.dumps(batch))


async def _delete_and_give_way(db: Database, statement: str, *values: object) -> int:
    started = time.monotonic()
    async with db.transaction() as tx:
        deleted = await tx.change(statement, *values)
    await asyncio.sleep(time.monotonic() - started)  # A reply takes several commits, and they fit in this pause.
    return deleted
