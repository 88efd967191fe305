"""Classes and their rosters."""

import time
from dataclasses import dataclass
from typing import Literal

from storage.database import Reader, Transaction

Switch = Literal["conversation", "self_grading"]


@dataclass(frozen=True)
class Class:
    id: int
    teacher_id: int
    name: str
    join_code: str
    bind_code: str
    zone: str
    conversation: bool
    self_grading: bool
    chat: str | None
    curriculum_id: int | None
    chosen_at: float
    created_at: float


@dataclass(frozen=True)
class Pupil:
    id: int
    class_id: int
    name: str
    number: str = ""
    email: str = ""
    person_id: int | None = None
    listed: bool = False
    confirmed: bool = False
    erasure_asked: bool = False
    created_at: float = 0


async def _classes(db: Reader, condition: str, *values: object) -> list[Class]:
    return [Class(**row) for row in await db.all(f"SELECT * FROM classes WHERE {condition} ORDER BY id", *values)]


async def get(db: Reader, class_id: int) -> Class | None:
    return next(iter(await _classes(db, "id = ?", class_id)), None)


async def by_join_code(db: Reader, code: str) -> Class | None:
    return next(iter(await _classes(db, "join_code = ?", code)), None)


async def by_bind_code(db: Reader, code: str) -> Class | None:
    return next(iter(await _classes(db, "bind_code = ?", code)), None)


async def taught_by(db: Reader, teacher_id: int) -> list[Class]:
    return await _classes(db, "teacher_id = ?", teacher_id)


async def attended_by(db: Reader, person_id: int) -> list[Class]:
    return await _classes(db, "id IN (SELECT class_id FROM pupils WHERE person_id = ?)", person_id)


async def create(tx: Transaction, teacher_id: int, name: str, join_code: str, bind_code: str, zone: str) -> Class:
    (row,) = await tx.all(
        "INSERT INTO classes (teacher_id, name, join_code, bind_code, zone, chosen_at, created_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *",
        *(teacher_id, name, join_code, bind_code, zone, time.time(), time.time()),
    )
    return Class(**row)


async def save(tx: Transaction, changed: Class) -> None:
    await tx.execute(
        """UPDATE classes SET name = ?, join_code = ?, bind_code = ?, zone = ?, conversation = ?, self_grading = ?,
        chat = ?, curriculum_id = ?, chosen_at = ? WHERE id = ?""",
        *(changed.name, changed.join_code, changed.bind_code, changed.zone, changed.conversation),
        *(changed.self_grading, changed.chat, changed.curriculum_id, time.time(), changed.id),
    )


async def choose(tx: Transaction, class_id: int) -> None:
    await tx.execute("UPDATE classes SET chosen_at = ? WHERE id = ?", time.time(), class_id)


async def delete(tx: Transaction, class_id: int) -> None:
    await tx.execute("DELETE FROM classes WHERE id = ?", class_id)


async def _pupils(db: Reader, condition: str, *values: object) -> list[Pupil]:
    rows = await db.all(f"SELECT * FROM pupils WHERE {condition} ORDER BY name COLLATE NOCASE, id", *values)
    return [Pupil(**row) for row in rows]


async def roster(db: Reader, class_id: int) -> list[Pupil]:
    return await _pupils(db, "class_id = ?", class_id)


async def pupil(db: Reader, pupil_id: int | None) -> Pupil | None:
    return next(iter(await _pupils(db, "id = ?", pupil_id)), None)


async def places_of(db: Reader, person_id: int) -> list[Pupil]:
    """A person's line on each roster."""
    return await _pupils(db, "person_id = ?", person_id)


async def account_names(db: Reader, class_id: int) -> dict[int, str]:
    rows = await db.all(
        "SELECT pupils.id, people.name FROM pupils JOIN people ON people.id = person_id WHERE class_id = ?", class_id
    )
    return {row[0]: row[1] for row in rows}


async def add_pupil(
    tx: Transaction, class_id: int, name: str, number: str = "", email: str = "", person_id: int | None = None
) -> Pupil:
    (row,) = await tx.all(
        "INSERT INTO pupils (class_id, name, number, email, person_id, listed, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)"
        " RETURNING *",
        *(class_id, name, number, email, person_id, person_id is None, time.time()),
    )
    return Pupil(**row)


async def save_pupil(tx: Transaction, changed: Pupil) -> None:
    await tx.execute(
        """UPDATE pupils SET name = ?, number = ?, email = ?, person_id = ?, confirmed = ?, erasure_asked = ?,
        listed = ? WHERE id = ?""",
        *(changed.name, changed.number, changed.email, changed.person_id, changed.confirmed, changed.erasure_asked),
        *(changed.listed, changed.id),
    )


async def merge_pupils(tx: Transaction, kept_id: int, duplicate_id: int) -> None:
    """Two lines are one pupil. Where both handed in the same work, the later piece counts."""
    await tx.execute("UPDATE submissions SET pupil_id = ? WHERE pupil_id = ?", kept_id, duplicate_id)
    await tx.execute(
        """UPDATE submissions SET replaced = 1 WHERE pupil_id = ? AND id NOT IN
        (SELECT max(id) FROM submissions WHERE pupil_id = ? AND NOT replaced GROUP BY assignment_id)""",
        kept_id,
        kept_id,
    )
    await tx.execute("UPDATE OR IGNORE pupil_deadlines SET pupil_id = ? WHERE pupil_id = ?", kept_id, duplicate_id)
    await remove_pupil(tx, duplicate_id)


async def remove_pupil(tx: Transaction, pupil_id: int) -> None:
    await tx.execute("DELETE FROM pupils WHERE id = ?", pupil_id)
