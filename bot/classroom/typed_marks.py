"""Reads a mark as a teacher types it: a total, or scores for some criteria in their own points."""

import re
import unicodedata
from collections.abc import Sequence

from agents.grading.rubric import Scale, aspect_named
from agents.grading.schema import CriterionResult
from bot.classroom.names import name_parts
from bot.classroom.work import Version
from storage.class_records import Scores

# The criterion is the shortest opening that leaves a score after it, which also suits `AO5 18` and `3 1`.
_SCORE = re.compile(r"(.+?)(?:[\s:=]+|(?<=[^\d\s.,/]))(\d[\d.,½¼¾]*\s*(?:(?:/|sur|out of)\s*\d+|分|点|%)?|[½¼¾])")


def read_mark(typed: str, work: Version) -> tuple[float | None, Scores] | None:
    """Returns the total and scores meant by `15`, or by `structure 3, depth 2.5`. None means neither fits the scale."""
    homework, criteria, text = work.homework, _criteria(work), typed.strip()
    if not re.match(r"\d+\s+\d", text) and (total := homework.rubric.scale.read(text)) is not None:
        return total, scores_for_total(work, total)
    scores = {each.key: work.scores.get(each.key) for each in criteria}
    narrow = "".join(each if each in "½¼¾" else unicodedata.normalize("NFKC", each) for each in text)
    for piece in filter(None, re.split(r"\s*(?:[;\n、]|,(?!\d))\s*", narrow)) if text else [""]:
        found = _SCORE.fullmatch(piece)
        criterion = found and _named(found[1], criteria)
        if not (found and criterion):
            return None
        if (score := Scale(maximum=homework.out_of(criterion.key)).read(found[2])) is None:
            return None
        scores[criterion.key] = score
    return total_for_scores(work, scores), scores


def read_mark_with_remark(typed: str, work: Version) -> tuple[float, Scores, str] | None:
    """Returns the total, the scores that follow from it, and the remark in `15 Good use of evidence`."""
    opening = work.homework.rubric.scale.read_opening(typed)
    return (opening[0], scores_for_total(work, opening[0]), opening[1]) if opening else None


def total_for_scores(work: Version, scores: Scores) -> float | None:
    """Returns None while a criterion that carries weight has no score."""
    criteria = _criteria(work)
    if any(each.weight and scores.get(each.key) is None for each in criteria):
        return None
    return min(1.0, round(sum(each.weight * (scores.get(each.key) or 0) for each in criteria), 6))


def scores_for_total(work: Version, total: float) -> Scores:
    """Keeps an essay's criteria in step with a new total. A worksheet's ticks and crosses stay as they are."""
    scores = {each.key: work.scores.get(each.key) for each in _criteria(work)}
    before = total_for_scores(work, scores)
    if before is None or before == total or work.homework.sheet:
        return scores
    target, share = (1.0, (total - before) / (1 - before)) if total > before else (0.0, 1 - total / before)
    return {key: None if score is None else round(score + (target - score) * share, 4) for key, score in scores.items()}


def _criteria(work: Version) -> list[CriterionResult]:
    return work.draft.criteria if work.draft else work.homework.criteria


def _named(name: str, criteria: Sequence[CriterionResult]) -> CriterionResult | None:
    if name.isdecimal():
        return criteria[int(name) - 1] if len(name) < 4 and 1 <= int(name) <= len(criteria) else None

    def squeezed(text: str) -> str:
        return "".join(name_parts(text)) + "".join(re.findall(r"\d", text))

    wanted, aspect = squeezed(name), aspect_named(name)
    named = [each for each in criteria if wanted and squeezed(each.name) == wanted]
    named = named or [each for each in criteria if each.name.casefold().startswith(name.casefold())]
    named = named or [each for each in criteria if wanted and squeezed(each.name).startswith(wanted)]
    named = named or [each for each in criteria if aspect and aspect in (each.key, each.aspect)]
    return named[0] if len(named) == 1 else None
