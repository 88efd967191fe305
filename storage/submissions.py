"""Work that was handed in, and the teacher's decisions on it."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from storage.database import Reader, Row, Transaction

Change = Literal["score", "comment", "approved", "approved_in_bulk"]


@dataclass(frozen=True)
class Submission:
    id: int
    assignment_id: int | None
    pupil_id: int | None
    sender_id: int | None
    uploaded: bool
    label: str
    text: str
    unread: str | None
    sent_at: float
    replaced: bool
    result: str | None
    run_id: str | None
    welfare: bool
    second_look: str | None
    released_mark_id: int | None
    created_at: float
    transcribed: bool
    """Its text was read from its photos."""


@dataclass(frozen=True)
class Mark:
    id: int
    submission_id: int
    change: Change
    total: float | None
    scores: dict[str, float | None]
    comment: str
    created_at: float


@dataclass(frozen=True)
class HandedIn:
    label: str
    text: str
    unread: str | None
    files: Sequence[tuple[str, str, bytes]]
    """The name, media type and bytes of each."""


async def _select(db: Reader, condition: str, *values: object) -> list[Submission]:
    rows = await db.all(
        f"""SELECT *, unread IS NULL AND EXISTS (
            SELECT 1 FROM submission_files WHERE submission_id = submissions.id AND media_type LIKE 'image/%'
        ) AS transcribed FROM submissions WHERE {condition} ORDER BY id""",
        *values,
    )
    return [Submission(**row) for row in rows]


async def get(db: Reader, submission_id: int) -> Submission | None:
    return next(iter(await _select(db, "id = ?", submission_id)), None)


async def current(db: Reader, assignment_id: int) -> list[Submission]:
    """Each pupil's latest piece."""
    return await _select(db, "assignment_id = ? AND pupil_id IS NOT NULL AND NOT replaced", assignment_id)


async def unmatched(db: Reader, assignment_id: int) -> list[Submission]:
    return await _select(db, "assignment_id = ? AND pupil_id IS NULL", assignment_id)


async def of_pupil(db: Reader, pupil_id: int) -> list[Submission]:
    return await _select(db, "pupil_id = ?", pupil_id)


async def result_for_same_text(db: Reader, submission: Submission) -> str | None:
    result: str | None = await db.value(
        "SELECT result FROM submissions WHERE assignment_id = ? AND text = ? AND result IS NOT NULL AND id != ?"
        " ORDER BY id DESC",
        *(submission.assignment_id, submission.text, submission.id),
    )
    return result


async def add(
    tx: Transaction, assignment_id: int | None, sender_id: int, work: HandedIn, sent_at: float, uploaded: bool
) -> int:
    """It counts for nobody until it is filed."""
    submission_id = await tx.insert(
        "INSERT INTO submissions (assignment_id, sender_id, uploaded, label, text, unread, sent_at, created_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(assignment_id, sender_id, uploaded, work.label, work.text, work.unread, sent_at, time.time()),
    )
    await add_files(tx, submission_id, work.files)
    return submission_id


async def add_files(tx: Transaction, submission_id: int, more: Sequence[tuple[str, str, bytes]]) -> int:
    """Returns how many it now has."""
    count: int = await tx.value("SELECT count(*) FROM submission_files WHERE submission_id = ?", submission_id)
    await tx.execute_many(
        "INSERT INTO submission_files VALUES (?, ?, ?, ?, ?)",
        ((submission_id, position, *file) for position, file in enumerate(more, start=count)),
    )
    return count + len(more)


async def file_under(tx: Transaction, submission_id: int, assignment_id: int, pupil_id: int) -> bool:
    """Make it this pupil's piece for this assignment. True when it replaces an earlier one, which is kept."""
    replaced = await tx.change(
        "UPDATE submissions SET replaced = 1 WHERE assignment_id = ? AND pupil_id = ? AND NOT replaced",
        *(assignment_id, pupil_id),
    )
    await tx.execute(
        "UPDATE submissions SET assignment_id = ?, pupil_id = ? WHERE id = ?", assignment_id, pupil_id, submission_id
    )
    return bool(replaced)


async def discard(tx: Transaction, submission_id: int) -> None:
    await tx.execute("DELETE FROM submissions WHERE id = ?", submission_id)


async def discard_unfiled(tx: Transaction, sender_id: int, keep: int = 0) -> None:
    """Drop all but the latest few pieces whose sender never said which assignment they were for."""
    await tx.execute(
        """DELETE FROM submissions WHERE id IN (
            SELECT id FROM submissions WHERE sender_id = ? AND assignment_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?
        )""",
        sender_id,
        keep,
    )


async def files(db: Reader, submission_id: int) -> list[tuple[str, str, bytes]]:
    rows = await db.all(
        "SELECT name, media_type, data FROM submission_files WHERE submission_id = ? ORDER BY position", submission_id
    )
    return [tuple(row) for row in rows]


async def set_text(tx: Transaction, submission_id: int, text: str) -> None:
    await tx.execute("UPDATE submissions SET text = ?, unread = NULL WHERE id = ?", text, submission_id)


async def set_result(tx: Transaction, submission_id: int, result: str | None, run_id: str | None) -> None:
    await tx.execute("UPDATE submissions SET result = ?, run_id = ? WHERE id = ?", result, run_id, submission_id)


async def flag_welfare(tx: Transaction, submission_id: int) -> bool:
    """True the first time."""
    return bool(await tx.change("UPDATE submissions SET welfare = 1 WHERE id = ? AND NOT welfare", submission_id))


async def set_second_look(tx: Transaction, submission_id: int, reason: str | None) -> None:
    await tx.execute("UPDATE submissions SET second_look = ? WHERE id = ?", reason, submission_id)


async def release(tx: Transaction, submission_id: int, mark_id: int) -> None:
    await tx.execute("UPDATE submissions SET released_mark_id = ? WHERE id = ?", mark_id, submission_id)


async def add_mark(
    tx: Transaction,
    submission_id: int,
    change: Change,
    total: float | None,
    scores: Mapping[str, float | None],
    comment: str,
) -> None:
    await tx.execute(
        "INSERT INTO marks (submission_id, change, total, scores, comment, created_at) VALUES (?, ?, ?, ?, ?, ?)",
        *(submission_id, change, total, json.dumps({"version": 1, "scores": scores}), comment, time.time()),
    )


def _mark(row: Row) -> Mark:
    return Mark(**dict(row) | {"scores": json.loads(row["scores"])["scores"]})


async def marks(db: Reader, submission_ids: Sequence[int]) -> dict[int, list[Mark]]:
    """Each submission's decisions, oldest first."""
    found: dict[int, list[Mark]] = {submission_id: [] for submission_id in submission_ids}
    for row in await db.all(
        "SELECT * FROM marks WHERE submission_id IN (SELECT value FROM json_each(?)) ORDER BY id",
        json.dumps(list(submission_ids)),
    ):
        found[row["submission_id"]].append(_mark(row))
    return found


async def teachers_marks(db: Reader, teacher_id: int, limit: int) -> list[tuple[int, str, str, float]]:
    """The id, rubric, machine's result and mark of essays that the teacher scored or approved singly, oldest first."""
    rows = await db.all(
        """SELECT submissions.id, rubric, result, total FROM classes
        JOIN assignments ON class_id = classes.id AND worksheet IS NULL
        JOIN submissions ON assignment_id = assignments.id AND result IS NOT NULL
        JOIN marks ON marks.id = (
            SELECT max(id) FROM marks WHERE submission_id = submissions.id AND change IN ('score', 'approved')
        )
        WHERE teacher_id = ? AND total IS NOT NULL ORDER BY marks.id DESC LIMIT ?""",
        teacher_id,
        limit,
    )
    return [tuple(row) for row in reversed(rows)]


async def calibration(db: Reader, teacher_id: int, criteria: str) -> str | None:
    found: str | None = await db.value(
        "SELECT calibration FROM calibrations WHERE person_id = ? AND criteria = ?", teacher_id, criteria
    )
    return found


async def save_calibration(tx: Transaction, teacher_id: int, criteria: str, fitted: str) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO calibrations VALUES (?, ?, ?, ?)", teacher_id, criteria, fitted, time.time()
    )
