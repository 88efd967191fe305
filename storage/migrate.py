"""Numbered SQL migrations. A released one is never edited: add the next number."""

from pathlib import Path

import aiosqlite

from storage.errors import WrongDatabase

APPLICATION_ID = int.from_bytes(b"HmRm")
MIGRATIONS = {int(path.name[:3]): path for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))}
LATEST = max(MIGRATIONS)

FORMAT_QUERY = """
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
FROM pragma_application_id, pragma_user_version
"""


def check_format(application_id: int, version: int, tables: int) -> None:
    if version > LATEST:
        raise WrongDatabase(
            f"it was written by a newer Homeroom (format {version}; this one reads up to {LATEST}). Upgrade Homeroom."
        )
    if tables and application_id != APPLICATION_ID:
        raise WrongDatabase("it belongs to another program. Choose another data_dir.")


async def migrate(connection: aiosqlite.Connection) -> None:
    (found,) = await connection.execute_fetchall(FORMAT_QUERY)
    check_format(*found)
    for number, path in MIGRATIONS.items():
        if number > found[1]:
            # `executescript` commits first, so the step and its version number share the script's own transaction.
            await connection.executescript(
                f"BEGIN IMMEDIATE;\n{path.read_text(encoding='utf-8')}\n"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
            )
