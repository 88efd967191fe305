"""What the schema says about its own tables."""

from dataclasses import dataclass

from storage.database import Reader


@dataclass(frozen=True)
class Reference:
    table: str
    column: str
    parent_column: str
    on_delete: str


async def references_to(db: Reader, parent: str) -> list[Reference]:
    rows = await db.all(
        """SELECT tables.name, keys."from", coalesce(keys."to", (SELECT name FROM pragma_table_info(?1) WHERE pk)),
                  keys.on_delete
        FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
        WHERE tables.type = 'table' AND keys."table" = ?1""",
        parent,
    )
    return [Reference(*row) for row in rows]


async def column_types(db: Reader, table: str) -> dict[str, str]:
    return {row["name"]: row["type"] for row in await db.all("SELECT name, type FROM pragma_table_info(?)", table)}


async def key_columns(db: Reader, table: str) -> list[str]:
    rows = await db.all("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", table)
    return [row[0] for row in rows] or ["rowid"]


async def files_under(db: Reader, table: str, condition: str) -> list[tuple[str, str]]:
    """Find the files that would go with these rows, as pairs of a table and a condition on it.

    A file is a row with a BLOB column named `data`.
    """
    found = [(table, condition)] if (await column_types(db, table)).get("data") == "BLOB" else []
    for child in await references_to(db, table):
        if child.on_delete == "CASCADE" and child.table != table:
            parents = f"SELECT {child.parent_column} FROM {table} WHERE {condition}"
            found += await files_under(db, child.table, f"{child.column} IN ({parents})")
    return found
