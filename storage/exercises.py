"""Exercises and curricula. Their payloads are JSON that carries its own version."""

import time
from dataclasses import dataclass

from storage.database import Reader, Transaction

_EXERCISE = "SELECT id, person_id, curriculum_id, variant_of, payload FROM exercises"
_CURRICULUM = "SELECT id, person_id, title, shipped, payload FROM curricula"


@dataclass(frozen=True)
class StoredExercise:
    id: int
    person_id: int
    curriculum_id: int | None
    variant_of: int | None
    payload: str


@dataclass(frozen=True)
class StoredCurriculum:
    id: int
    person_id: int
    title: str
    shipped: str | None
    payload: str | None


async def add(
    tx: Transaction, person_id: int, payload: str, curriculum_id: int | None = None, variant_of: int | None = None
) -> int:
    # The curriculum may have been deleted from another chat while the exercise was being written.
    return await tx.insert(
        "INSERT INTO exercises (person_id, curriculum_id, variant_of, payload, created_at)"
        " VALUES (?, (SELECT id FROM curricula WHERE id = ?), (SELECT id FROM exercises WHERE id = ?), ?, ?)",
        person_id,
        curriculum_id,
        variant_of,
        payload,
        time.time(),
    )


async def get(db: Reader, exercise_id: int) -> StoredExercise | None:
    row = await db.one(f"{_EXERCISE} WHERE id = ?", exercise_id)
    return StoredExercise(*row) if row else None


async def variant(db: Reader, exercise_id: int) -> StoredExercise | None:
    row = await db.one(f"{_EXERCISE} WHERE variant_of = ? ORDER BY id DESC LIMIT 1", exercise_id)
    return StoredExercise(*row) if row else None


async def add_curriculum(
    tx: Transaction, person_id: int, title: str, *, shipped: str | None = None, payload: str | None = None
) -> int:
    """Sending the same one again gives the same id."""
    values = (person_id, title, shipped, payload)
    known = await tx.value(
        "SELECT id FROM curricula WHERE person_id = ? AND title = ? AND shipped IS ? AND payload IS ?", *values
    )
    return known or await tx.insert(
        "INSERT INTO curricula (person_id, title, shipped, payload, created_at) VALUES (?, ?, ?, ?, ?)",
        *values,
        time.time(),
    )


async def get_curriculum(db: Reader, curriculum_id: int) -> StoredCurriculum | None:
    row = await db.one(f"{_CURRICULUM} WHERE id = ?", curriculum_id)
    return StoredCurriculum(*row) if row else None


async def uploaded_curricula(db: Reader, person_id: int) -> dict[int, str]:
    """Titles by id, latest first."""
    rows = await db.all(
        "SELECT id, title FROM curricula WHERE person_id = ? AND shipped IS NULL ORDER BY id DESC", person_id
    )
    return {row["id"]: row["title"] for row in rows}


async def delete_curriculum(tx: Transaction, curriculum_id: int) -> None:
    await tx.execute("DELETE FROM curricula WHERE id = ?", curriculum_id)


async def choose_curriculum(tx: Transaction, person_id: int, curriculum_id: int | None) -> None:
    await tx.execute("DELETE FROM chosen_curricula WHERE person_id = ?", person_id)
    await tx.execute(
        "INSERT INTO chosen_curricula SELECT ?, id, ? FROM curricula WHERE id = ?",
        person_id,
        time.time(),
        curriculum_id,
    )


async def chosen_curriculum(db: Reader, person_id: int) -> StoredCurriculum | None:
    row = await db.one(
        f"{_CURRICULUM} WHERE id = (SELECT curriculum_id FROM chosen_curricula WHERE person_id = ?)", person_id
    )
    return StoredCurriculum(*row) if row else None
