"""Named values about this installation."""

from storage.database import Reader, Transaction


async def get(db: Reader, name: str) -> str | None:
    value: str | None = await db.value("SELECT value FROM facts WHERE name = ?", name)
    return value


async def put(tx: Transaction, name: str, value: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


async def remove(tx: Transaction, name: str) -> bool:
    return bool(await tx.change("DELETE FROM facts WHERE name = ?", name))
