"""Changing a result's scores without reading the essay again. Its criteria always add up to its total."""

import math
from collections.abc import Iterable, Sequence

from agents.grading.schema import CriterionResult, GradeResult, LengthBasis, SecondOpinion
from agents.grading.school_scale import estimates

PLACES = 4

_LARGE_DISAGREEMENT = 0.35


def weighted_total(criteria: Iterable[CriterionResult]) -> float | None:
    """What the assessed criteria earn. None when there are none."""
    earned = [criterion.weight * criterion.score for criterion in criteria if criterion.score is not None]
    return min(1.0, round(math.fsum(earned), PLACES)) if earned else None


def engines_total(criteria: Sequence[CriterionResult]) -> float | None:
    """The raw total over all but the criteria that are the teacher's to mark. None if the engine left any other."""
    if any(each.unassessed not in (None, "no_topic", "needs_model", "for_teacher") for each in criteria):
        return None
    assessed = [(each.weight, each.raw_score) for each in criteria if each.raw_score is not None]
    whole = sum(weight for weight, _ in assessed)
    return min(1.0, round(math.fsum(weight * score for weight, score in assessed) / whole, PLACES)) if whole else None


def on_school_scale(result: GradeResult, expected_words: int, basis: LengthBasis) -> GradeResult:
    """With the built-in estimates made again for this length, and no calibration. A model's scores stay its own."""
    features = result.evidence.features
    scores = (
        estimates(features, expected_words, basis, off_topic="off_topic" in result.flags)
        if "accuracy" in features
        else {}
    )
    criteria = []
    for each in result.criteria:
        score = round(scores[each.aspect], PLACES) if each.estimated and each.aspect and scores else each.raw_score
        unchanged = score is None or score == each.score == each.raw_score
        criteria.append(each if unchanged else each.model_copy(update={"score": score, "raw_score": score}))
    known = {"raw_total": engines_total(criteria), "expected_words": expected_words, "length_basis": basis}
    changes = {"evidence": result.evidence.model_copy(update=known), "calibrated_on": 0, "centred_on": None}
    if result.second_opinion and scores:
        total, models = round(scores["overall"], PLACES), engines_total(criteria)
        # A short answer is marked low for want of knowing the task, which is no reason to doubt the model.
        comparable = basis != "level" or result.words >= expected_words / 2
        disagrees = comparable and models is not None and abs(models - total) > _LARGE_DISAGREEMENT
        changes["second_opinion"] = SecondOpinion(total=total, disagrees=disagrees)
    return _with_criteria(result, criteria).model_copy(update=changes)


def moved_to(result: GradeResult, total: float) -> GradeResult:
    """Every raw score moves the same part of the way towards 1, or towards 0, until they average `total`."""
    raw, total = engines_total(result.criteria) or 0, max(0.0, min(1.0, total))

    def moved(criterion: CriterionResult, score: float) -> float:
        if total <= raw:
            return score * total / raw if raw else score
        if criterion.aspect == "relevance" and "off_topic" in result.flags:
            return score  # being long and well spelt does not make up for answering another question
        return score + (1 - score) * (total - raw) / (1 - raw)

    criteria = [
        each
        if each.raw_score is None
        else each.model_copy(update={"score": round(moved(each, each.raw_score), PLACES)})
        for each in result.criteria
    ]
    return _with_criteria(result, criteria)


def _with_criteria(result: GradeResult, criteria: list[CriterionResult]) -> GradeResult:
    total = None if result.total is None else weighted_total(criteria)
    return result.model_copy(update={"criteria": criteria, "total": total})
