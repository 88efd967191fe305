"""Essays, their grades, and each person's rubric. Results and rubrics are versioned JSON."""

import time
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Literal

from storage.database import Reader, Transaction

State = Literal["read", "to_confirm", "waiting", "unreadable"]


@dataclass(frozen=True)
class Essay:
    person_id: int
    name: str = ""
    topic: str = ""
    text: str = ""
    state: State = "read"
    cause: str | None = None
    cause_limit: int = 0
    batch_id: int | None = None
    position: int = 0
    id: int = 0
    """0 until it is stored."""


@dataclass(frozen=True)
class EssayFile:
    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Grade:
    essay_id: int
    person_id: int
    status: str
    total: float | None
    result: str
    rubric: str
    engine: str
    prompt_version: str
    fingerprint: str | None
    draft: str | None
    id: int = 0


_ESSAY = "person_id, name, topic, text, state, cause, cause_limit, batch_id, position"
_GRADE = "essay_id, person_id, status, total, result, rubric, engine, prompt_version, fingerprint, draft"
_IS_LATEST = "id = (SELECT max(id) FROM grades AS later WHERE later.essay_id = grades.essay_id)"


async def add_essay(tx: Transaction, essay: Essay, files: Iterable[EssayFile] = ()) -> int:
    essay_id = await tx.insert(
        f"INSERT INTO essays ({_ESSAY}, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *astuple(essay)[:-1],
        time.time(),
    )
    await tx.execute_many(
        "INSERT INTO essay_files (essay_id, name, media_type, data) VALUES (?, ?, ?, ?)",
        ((essay_id, file.name, file.media_type, file.data) for file in files),
    )
    return essay_id


async def essay(db: Reader, essay_id: int) -> Essay | None:
    row = await db.one(f"SELECT {_ESSAY}, id FROM essays WHERE id = ?", essay_id)
    return Essay(*row) if row else None


async def essay_files(db: Reader, essay_id: int) -> list[EssayFile]:
    rows = await db.all("SELECT name, media_type, data FROM essay_files WHERE essay_id = ? ORDER BY id", essay_id)
    return [EssayFile(*row) for row in rows]


async def set_text(tx: Transaction, essay_id: int, text: str, state: State, cause: str | None = None) -> None:
    await tx.execute("UPDATE essays SET text = ?, state = ?, cause = ? WHERE id = ?", text, state, cause, essay_id)


async def pass_on(tx: Transaction, essay_id: int) -> bool:
    """True the first time."""
    return bool(await tx.change("UPDATE essays SET passed_on = 1 WHERE id = ? AND NOT passed_on", essay_id))


async def add_grade(tx: Transaction, grade: Grade) -> int:
    return await tx.insert(
        f"INSERT INTO grades ({_GRADE}, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *astuple(grade)[:-1],
        time.time(),
    )


async def set_draft(tx: Transaction, grade_id: int, draft: str, total: float | None) -> None:
    await tx.execute("UPDATE grades SET draft = ?, total = ? WHERE id = ?", draft, total, grade_id)


async def grade(db: Reader, grade_id: int) -> Grade | None:
    return next(iter(await _grades(db, "id = ?", grade_id)), None)


async def latest_grade(db: Reader, essay_id: int) -> Grade | None:
    return next(iter(await _grades(db, "essay_id = ? ORDER BY id DESC LIMIT 1", essay_id)), None)


async def recent_grades(db: Reader, person_id: int, limit: int) -> list[Grade]:
    """Latest first, of the essays that a person sent one at a time."""
    alone = "(SELECT batch_id FROM essays WHERE essays.id = essay_id) IS NULL"
    condition = f"person_id = ? AND status != 'refused' AND {alone} AND {_IS_LATEST} ORDER BY id DESC LIMIT ?"
    return await _grades(db, condition, person_id, limit)


async def result_for(db: Reader, fingerprint: str) -> str | None:
    result: str | None = await db.value("SELECT result FROM grades WHERE fingerprint = ? LIMIT 1", fingerprint)
    return result


async def add_batch(tx: Transaction, person_id: int, size: int) -> int:
    return await tx.insert(
        "INSERT INTO essay_batches (person_id, unfinished, created_at) VALUES (?, ?, ?)", person_id, size, time.time()
    )


async def finish_one(tx: Transaction, batch_id: int) -> bool:
    """True when it was the batch's last."""
    sql = "UPDATE essay_batches SET unfinished = unfinished - 1 WHERE id = ? RETURNING unfinished"
    return bool(await tx.value(sql, batch_id) == 0)


async def reopen_batch(tx: Transaction, batch_id: int, size: int) -> bool:
    """False while its last round is still running."""
    sql = "UPDATE essay_batches SET unfinished = ? WHERE id = ? AND unfinished = 0"
    return bool(await tx.change(sql, size, batch_id))


async def batch_essays(db: Reader, batch_id: int, person_id: int) -> list[Essay]:
    sql = f"SELECT {_ESSAY}, id FROM essays WHERE batch_id = ? AND person_id = ? ORDER BY position"
    return [Essay(*row) for row in await db.all(sql, batch_id, person_id)]


async def rubric_of(db: Reader, person_id: int) -> str | None:
    rubric: str | None = await db.value("SELECT rubric FROM rubrics WHERE person_id = ?", person_id)
    return rubric


async def set_rubric(tx: Transaction, person_id: int, rubric: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO rubrics VALUES (?, ?, ?)", person_id, rubric, time.time())


async def clear_rubric(tx: Transaction, person_id: int) -> None:
    await tx.execute("DELETE FROM rubrics WHERE person_id = ?", person_id)


async def _grades(db: Reader, condition: str, *values: object) -> list[Grade]:
    return [Grade(*row) for row in await db.all(f"SELECT {_GRADE}, id FROM grades WHERE {condition}", *values)]
