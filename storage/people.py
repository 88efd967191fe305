"""People, and their standing with the bot."""

import time
from dataclasses import dataclass
from typing import Literal

from storage.database import Reader, Row, Transaction

Role = Literal["revoked", "stranger", "member", "teacher", "owner"]


@dataclass(frozen=True)
class Person:
    id: int
    platform: str
    platform_id: str
    name: str
    role: Role
    admitted_through: str | None
    chosen_language: str | None
    spoken_language: str | None
    app_language: str | None
    refused_at: float | None
    created_at: float


def _person(row: Row | None) -> Person | None:
    return Person(**row) if row else None


async def get(db: Reader, person_id: int) -> Person | None:
    return _person(await db.one("SELECT * FROM people WHERE id = ?", person_id))


async def find(db: Reader, platform: str, platform_id: str) -> Person | None:
    return _person(await db.one("SELECT * FROM people WHERE platform = ? AND platform_id = ?", platform, platform_id))


async def search(db: Reader, platform: str, id_or_name: str) -> list[Person]:
    rows = await db.all(
        "SELECT * FROM people WHERE platform = ? AND (platform_id = ? OR name = ? COLLATE NOCASE) ORDER BY id",
        platform,
        id_or_name,
        id_or_name,
    )
    return [Person(**row) for row in rows]


async def with_role(db: Reader, role: Role) -> list[Person]:
    return [Person(**row) for row in await db.all("SELECT * FROM people WHERE role = ? ORDER BY id", role)]


async def waiting(db: Reader, since: float, limit: int) -> list[Person]:
    """Strangers who were turned away, latest first."""
    rows = await db.all(
        "SELECT * FROM people WHERE role = 'stranger' AND admitted_through IS NULL AND refused_at > ?"
        " ORDER BY refused_at DESC LIMIT ?",
        since,
        limit,
    )
    return [Person(**row) for row in rows]


async def meet(
    tx: Transaction, platform: str, platform_id: str, name: str, app_language: str | None, role: Role = "stranger"
) -> Person:
    """Add a person with this role, or bring a known one's name and app language up to date."""
    (row,) = await tx.all(
        """INSERT INTO people (platform, platform_id, name, app_language, role, created_at) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET name = excluded.name, app_language = coalesce(excluded.app_language, app_language)
        RETURNING *""",
        platform,
        platform_id,
        name,
        app_language,
        role,
        time.time(),
    )
    return Person(**row)


async def set_role(tx: Transaction, person_id: int, role: Role) -> None:
    await tx.execute("UPDATE people SET role = ?, refused_at = NULL WHERE id = ?", role, person_id)


async def admit_through(tx: Transaction, person_id: int, group: str) -> None:
    await tx.execute("UPDATE people SET admitted_through = ?, refused_at = NULL WHERE id = ?", group, person_id)


async def note_refusal(tx: Transaction, person_id: int) -> bool:
    """True the first time."""
    changed = await tx.change(
        "UPDATE people SET refused_at = ? WHERE id = ? AND refused_at IS NULL", time.time(), person_id
    )
    return bool(changed)


async def choose_language(tx: Transaction, person_id: int, language: str | None) -> None:
    await tx.execute("UPDATE people SET chosen_language = ?, spoken_language = NULL WHERE id = ?", language, person_id)


async def note_spoken_language(tx: Transaction, person_id: int, language: str) -> None:
    await tx.execute("UPDATE people SET spoken_language = ? WHERE id = ?", language, person_id)
