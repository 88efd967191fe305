"""Groups and servers that the owner has admitted, and chats whose id changed."""

from storage.database import Reader, Transaction


async def is_admitted(db: Reader, platform: str, platform_id: str) -> bool:
    return bool(
        await db.value("SELECT admitted FROM groups WHERE platform = ? AND platform_id = ?", platform, platform_id)
    )


async def note(tx: Transaction, platform: str, platform_id: str, title: str) -> int:
    return await tx.insert(
        "INSERT INTO groups (platform, platform_id, title) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET title = excluded.title",
        platform,
        platform_id,
        title,
    )


async def set_admitted(tx: Transaction, group_id: int, admitted: bool) -> str | None:
    """Returns the group's title. People who came in through a revoked group lose their access with it."""
    row = await tx.one("UPDATE groups SET admitted = ? WHERE id = ? RETURNING *", admitted, group_id)
    if row and not admitted:
        await tx.execute(
            "UPDATE people SET admitted_through = NULL"
            " WHERE id IN (SELECT person_id FROM accounts WHERE platform = ?) AND admitted_through = ?",
            row["platform"],
            row["platform_id"],
        )
    return row["title"] if row else None


async def admitted(db: Reader) -> dict[int, str]:
    return {row["id"]: row["title"] for row in await db.all("SELECT id, title FROM groups WHERE admitted")}


async def moves(db: Reader) -> list[tuple[str, str, str]]:
    return [tuple(row) for row in await db.all("SELECT platform, first_id, current_id FROM moved_chats")]


async def note_move(tx: Transaction, platform: str, first_id: str, current_id: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO moved_chats VALUES (?, ?, ?)", platform, first_id, current_id)
