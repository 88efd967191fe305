"""A teacher's own scores, and what the machine learns from them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from agents.grading.calibration import calibrate
from agents.grading.rubric import TOP_LEVEL, Rubric, aspect_named
from agents.grading.schema import Calibration, CriterionResult, GradeResult
from agents.isolation.pool import IsolationError, IsolationPool
from bot.classroom.gradebook import Task, Work, criteria_key
from bot.classroom.names import name_parts
from storage import submissions
from storage.database import Reader

Scores = dict[str, float | None]

_MARKS_LEARNT_FROM = 150
_SCORE = re.compile(r"(\d+(?=[\s:=])|\D+?)[\s:=]*(\d{1,4}(?:[.,]\d+)?)(?:\s*/\s*([1-9]\d{0,3}))?")


def top_score(task: Task) -> int:
    return 1 if task.sheet else TOP_LEVEL


def read_override(typed: str, task: Task, work: Work) -> tuple[float | None, Scores] | None:
    """The total and scores meant by `15`, or by `structure 3, depth 2.5`. None when it is neither, or off the scale."""
    criteria = work.machine.criteria if work.machine else task.criteria
    text = unicodedata.normalize("NFKC", typed).strip()
    scores = {each.key: work.scores.get(each.key) for each in criteria}
    if not re.match(r"\d+\s+\d", text) and (total := task.rubric.scale.read(text)) is not None:
        return total, _moved_to(total, scores, criteria)
    for piece in filter(None, re.split(r"\s*(?:[;\n、]|,(?!\d))\s*", text)) if text else [""]:
        found = _SCORE.fullmatch(piece)
        criterion = found and _named(found[1], criteria)
        if not (found and criterion):
            return None
        score = float(found[2].replace(",", ".")) / int(found[3] or top_score(task))
        if score > 1:
            return None
        scores[criterion.key] = score
    return _weighted(scores, criteria), scores


def _named(name: str, criteria: Sequence[CriterionResult]) -> CriterionResult | None:
    if name.isdecimal():
        return criteria[int(name) - 1] if len(name) < 4 and 1 <= int(name) <= len(criteria) else None
    wanted, aspect = "".join(name_parts(name)), aspect_named(name)
    named = [each for each in criteria if wanted and "".join(name_parts(each.name)).startswith(wanted)]
    named = named or [each for each in criteria if aspect and aspect in (each.key, each.aspect)]
    return named[0] if len(named) == 1 else None


def _weighted(scores: Mapping[str, float | None], criteria: Sequence[CriterionResult]) -> float | None:
    if any(each.weight and scores[each.key] is None for each in criteria):
        return None
    return min(1.0, round(sum(each.weight * (scores[each.key] or 0) for each in criteria), 4))


def _moved_to(total: float, scores: Scores, criteria: Sequence[CriterionResult]) -> Scores:
    """Keep an essay's bars in step with a new total. A worksheet's ticks and crosses stay as they are."""
    before = _weighted(scores, criteria)
    if before is None or before == total or criteria[0].key == "1":
        return scores
    target, share = (1.0, (total - before) / (1 - before)) if total > before else (0.0, 1 - total / before)
    return {key: None if score is None else round(score + (target - score) * share, 4) for key, score in scores.items()}


async def recalibrate(db: Reader, pool: IsolationPool, task: Task, work: Work, total: float) -> Calibration | None:
    """Fit to the teacher's marks so far and this new one. Those approved in bulk teach nothing."""
    if task.sheet or work.machine is None:
        return None
    stored = await submissions.teachers_marks(db, task.group.teacher_id, _MARKS_LEARNT_FROM)
    rubrics = {rubric: criteria_key(Rubric.model_validate_json(rubric)) for rubric in {row[1] for row in stored}}
    pairs = [
        (GradeResult.model_validate_json(result), mark)
        for submission_id, rubric, result, mark in stored
        if submission_id != work.submission.id and rubrics[rubric] == criteria_key(task.rubric)
    ]
    try:
        return await calibrate([*pairs, (work.machine, total)], pool)
    except IsolationError:
        return None
