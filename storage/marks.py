"""Teachers' decisions, which are only ever added to, and the calibrations that are fitted to them."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass

from storage.class_records import Mark, MarkChange, Scores
from storage.database import Reader, Transaction


@dataclass(frozen=True)
class MarkedDraft:
    """A machine's draft and a teacher's total for the same essay are what calibration learns from."""

    submission_id: int
    class_id: int
    author_id: int | None
    rubric: str
    draft: str
    total: float


async def add(
    tx: Transaction,
    submission_id: int,
    author_id: int,
    change: MarkChange,
    total: float | None,
    scores: Scores,
    comment: str,
    notes: str | None,
) -> int:
    return await tx.insert(
        "INSERT INTO marks (submission_id, author_id, change, total, scores, comment, notes, created_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(submission_id, author_id, change, total, json.dumps({"version": 1, "scores": scores}), comment, notes),
        time.time(),
    )


async def undo(tx: Transaction, submission_id: int, first_mark_id: int) -> None:
    """The rows stay in the piece's history, and no longer count."""
    await tx.execute(
        "UPDATE marks SET undone_at = ? WHERE submission_id = ? AND id >= ? AND undone_at IS NULL",
        *(time.time(), submission_id, first_mark_id),
    )


async def history(db: Reader, submission_ids: Sequence[int]) -> dict[int, list[Mark]]:
    """Returns each submission's marks, oldest first, with those that were undone."""
    found: dict[int, list[Mark]] = {submission_id: [] for submission_id in submission_ids}
    rows = await db.all(
        """SELECT marks.*, people.name AS author_name FROM marks LEFT JOIN people ON people.id = author_id
        WHERE submission_id IN (SELECT value FROM json_each(?)) ORDER BY marks.id""",
        json.dumps(list(submission_ids)),
    )
    for row in rows:
        found[row["submission_id"]].append(Mark(**dict(row) | {"scores": json.loads(row["scores"])["scores"]}))
    return found


async def marked_drafts(db: Reader, author_id: int, class_id: int, limit: int) -> list[MarkedDraft]:
    """Returns the latest essays that were scored or approved singly, by this teacher or in this class, oldest first."""
    rows = await db.all(
        """SELECT submissions.id, class_id, author_id, coalesce(submissions.rubric, assignments.rubric),
            coalesce(decided_draft, result), total
        FROM marks JOIN submissions ON submissions.id = submission_id JOIN assignments ON assignments.id = assignment_id
        WHERE (author_id = ? OR class_id = ?) AND worksheet IS NULL AND result IS NOT NULL AND total IS NOT NULL
            AND marks.id = (
                SELECT max(id) FROM marks AS later
                WHERE later.submission_id = submissions.id AND change IN ('score', 'approved') AND undone_at IS NULL
            )
        ORDER BY marks.id DESC LIMIT ?""",
        *(author_id, class_id, limit),
    )
    return [MarkedDraft(*row) for row in reversed(rows)]


async def calibration(db: Reader, teacher_id: int, class_id: int | None, criteria: str) -> str | None:
    """Returns the class's own if it has one, or else the teacher's."""
    found: str | None = await db.value(
        """SELECT coalesce(
            (SELECT calibration FROM class_calibrations WHERE class_id = ? AND criteria = ?),
            (SELECT calibration FROM calibrations WHERE person_id = ? AND criteria = ?)
        )""",
        *(class_id, criteria, teacher_id, criteria),
    )
    return found


async def save_teacher_calibration(tx: Transaction, teacher_id: int, criteria: str, fitted: str | None) -> None:
    await tx.execute("DELETE FROM calibrations WHERE person_id = ? AND criteria = ?", teacher_id, criteria)
    if fitted:
        await tx.execute("INSERT INTO calibrations VALUES (?, ?, ?, ?)", teacher_id, criteria, fitted, time.time())


async def save_class_calibration(tx: Transaction, class_id: int, criteria: str, fitted: str | None) -> None:
    await tx.execute("DELETE FROM class_calibrations WHERE class_id = ? AND criteria = ?", class_id, criteria)
    if fitted:
        await tx.execute("INSERT INTO class_calibrations VALUES (?, ?, ?, ?)", class_id, criteria, fitted, time.time())


async def leave_calibrations_with_class(tx: Transaction, teacher_id: int, class_id: int) -> None:
    """A class that is handed over keeps its scale until its new teacher has marked."""
    await tx.execute(
        "INSERT OR IGNORE INTO class_calibrations SELECT ?, criteria, calibration, created_at FROM calibrations"
        " WHERE person_id = ?",
        *(class_id, teacher_id),
    )
