"""Pupils' practice results, and the skills that they find hard."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass

from storage.database import Reader, Transaction

RECENT = 5
"""A skill is judged on a pupil's last results in it, so old mistakes fade."""
WEAK_BELOW = 0.6

_RECENT_RESULTS = f"""
    SELECT * FROM (
        SELECT *, row_number() OVER (PARTITION BY person_id, skill ORDER BY id DESC) AS age
        FROM practice_results WHERE person_id IN (SELECT value FROM json_each(?))
    ) WHERE age <= {RECENT}
"""


@dataclass(frozen=True)
class SkillSummary:
    skill: str
    """A key of `agents.exercise.generators.catalogue.SKILLS`."""
    pupils: int
    """How many have practised it."""
    struggling: int
    mastery: float
    """The mean of their recent scores, from 0 to 1, each pupil counting once."""


async def add(tx: Transaction, person_id: int, skill: str, difficulty: int, score: float) -> None:
    await tx.execute(
        "INSERT INTO practice_results (person_id, skill, difficulty, score, created_at) VALUES (?, ?, ?, ?, ?)",
        person_id,
        skill,
        difficulty,
        score,
        time.time(),
    )


async def recent(db: Reader, person_id: int) -> dict[str, list[tuple[int, float]]]:
    """For each skill, the difficulty and score of the last results, oldest first."""
    results: dict[str, list[tuple[int, float]]] = {}
    for row in await db.all(f"{_RECENT_RESULTS} ORDER BY id", json.dumps([person_id])):
        results.setdefault(row["skill"], []).append((row["difficulty"], row["score"]))
    return results


async def weak_skills(db: Reader, person_ids: Sequence[int]) -> list[SkillSummary]:
    """The skills with which any of these pupils struggles, those that trouble the most pupils first."""
    rows = await db.all(
        f"""
        SELECT skill, count(*), sum(mastery < ?) AS struggling, avg(mastery) AS mean
        FROM (SELECT skill, avg(score) AS mastery FROM ({_RECENT_RESULTS}) GROUP BY person_id, skill)
        GROUP BY skill HAVING struggling ORDER BY struggling DESC, mean, skill
        """,
        WEAK_BELOW,
        json.dumps(list(person_ids)),
    )
    return [SkillSummary(*row) for row in rows]
