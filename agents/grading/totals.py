"""From verdicts to a result: the arithmetic, the status, and the choice of what to tell the pupil."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from agents.context import BUILT_IN
from agents.grading.examiner import PROMPT
from agents.grading.rubric import Criterion, Rubric
from agents.grading.schema import (
    SHORTEST_FITTED,
    Correction,
    CriterionResult,
    Evidence,
    Flag,
    GradeRequest,
    GradeResult,
    Quote,
    RelevanceBasis,
    Remark,
    SecondOpinion,
    Status,
)
from agents.grading.screening import Screening
from agents.grading.verdict import Note, Reading, Verdict
from agents.grading.wording import PHRASES
from agents.model.errors import Cause

PLACES = 4
_MOST_REMARKS = 3
# The built-in scorer is within 0.25 of the raters on nine essays in ten, and models mark more kindly than they do.
_LARGE_DISAGREEMENT = 0.35


def add_up(
    request: GradeRequest,
    rubric: Rubric,
    screening: Screening,
    reading: Reading | None,
    verdicts: Mapping[str, Verdict],
    *,
    title: str,
    model: str | None,
    failure: Cause | None,
) -> GradeResult:
    """`model` is None when the built-in scorer gave the verdicts, and `failure` is then why it had to."""
    shares = _shares(rubric, verdicts)
    criteria = [_result(each, shares[each.key], verdicts[each.key], request, model) for each in rubric.criteria]
    gaps = {criterion.unassessed for criterion in criteria} - {None, "no_topic"}
    total = weighted_total(criteria) if gaps <= {"early_exit"} else None
    status: Status = "graded" if total is not None and not gaps else "needs_teacher"
    built_in_total = _built_in_total(rubric, reading) if reading else None
    raw_total = (total if status == "graded" else None) if model else built_in_total
    flags: list[Flag] = [*screening.flags, *(flag for verdict in verdicts.values() for flag in verdict.flags)]
    if reading and reading.off_topic:
        flags.append("off_topic")
    second_opinion = None
    if model and built_in_total is not None:
        gap = 0 if raw_total is None else abs(raw_total - built_in_total)
        # It marks all short texts low, so a short task would be disputed throughout.
        disagrees = gap > _LARGE_DISAGREEMENT and screening.words >= SHORTEST_FITTED
        second_opinion = SecondOpinion(total=built_in_total, disagrees=disagrees)
    assessed = [criterion for criterion in criteria if criterion.score is not None]
    by_room = sorted(assessed, key=lambda each: -each.weight * (1 - (each.score or 0)))
    by_score = sorted(assessed, key=lambda each: -(each.score or 0))
    relevance_judged = any(each.aspect == "relevance" for each in assessed)
    basis: RelevanceBasis = "none" if not relevance_judged else "topic" if request.topic.strip() else "title"
    models = sorted({verdict.model for verdict in verdicts.values()} - {""})
    corrections = [correction for verdict in verdicts.values() for correction in verdict.corrections]
    return GradeResult(
        status="refused" if gaps & {"empty", "gibberish"} else status,
        total=total,
        lower_bound=total is not None and bool(gaps),
        criteria=criteria,
        strengths=_remarks({each.key: verdicts[each.key].strengths for each in by_score}),
        next_steps=_remarks({each.key: verdicts[each.key].next_steps for each in by_room}),
        corrections=_apart([*corrections, *(reading.corrections if reading else ())]),
        flags=list(dict.fromkeys(flags)),
        set_aside=screening.set_aside,
        welfare_concern=screening.welfare_concern or any(verdict.welfare_concern for verdict in verdicts.values()),
        words=screening.words,
        relevance_basis=basis,
        title=title if basis == "title" else "",
        language=request.language,
        engine=" + ".join(models) or model or BUILT_IN,
        prompt_version=PROMPT.version if model else reading.version if reading else "",
        model_failure=failure or next((verdict.failure for verdict in verdicts.values() if verdict.failure), None),
        second_opinion=second_opinion,
        evidence=Evidence(features=_features(screening, reading), raw_total=raw_total),
    )


def weighted_total(criteria: Iterable[CriterionResult]) -> float | None:
    """What the assessed criteria earn. None when there are none."""
    earned = [criterion.weight * criterion.score for criterion in criteria if criterion.score is not None]
    return min(1.0, round(math.fsum(earned), PLACES)) if earned else None


def built_in_verdict(criterion: Criterion, reading: Reading) -> Verdict:
    return reading.verdicts[criterion.aspect] if criterion.aspect else Verdict(unassessed="needs_model")


def _shares(rubric: Rubric, verdicts: Mapping[str, Verdict]) -> dict[str, float]:
    weights = {each.key: 0 if verdicts[each.key].unassessed == "no_topic" else each.weight for each in rubric.criteria}
    return {key: weight / (sum(weights.values()) or 1) for key, weight in weights.items()}


def _built_in_total(rubric: Rubric, reading: Reading) -> float | None:
    verdicts = {criterion.key: built_in_verdict(criterion, reading) for criterion in rubric.criteria}
    shares = _shares(rubric, verdicts)
    if not any(shares.values()) or any(verdicts[key].score is None for key, share in shares.items() if share):
        return None
    return min(
        1.0, round(math.fsum(share * _rounded(verdicts[key].score or 0) for key, share in shares.items()), PLACES)
    )


def _rounded(score: float) -> float:
    return round(score, PLACES)


def _result(
    criterion: Criterion, share: float, verdict: Verdict, request: GradeRequest, model: str | None
) -> CriterionResult:
    score = None if verdict.score is None else _rounded(verdict.score)
    reason = "too_long" if verdict.failure == "too_long" else verdict.unassessed
    return CriterionResult(
        key=criterion.key,
        name=criterion.name,
        weight=share,
        aspect=criterion.aspect,
        score=score,
        raw_score=score,
        comment=PHRASES.text(request.language, f"feedback.unassessed.{reason}") if reason else verdict.comment,
        quotes=verdict.quotes,
        dropped_quotes=verdict.dropped_quotes,
        estimated=score is not None and not model,
        unassessed=verdict.unassessed,
    )


def _features(screening: Screening, reading: Reading | None) -> dict[str, float]:
    features = {"length": math.sqrt(min(screening.fresh_words, 1200)) / 3} | (reading.features if reading else {})
    return {name: _rounded(value) for name, value in features.items()}


def _remarks(notes: Mapping[str, Sequence[Note]]) -> list[Remark]:
    """Each criterion's best note before any criterion's second, and a sentence used twice only for want of others."""
    chosen: dict[str, Remark] = {}
    quoted: set[Quote | None] = set()
    ranked = [(key, note) for row in zip_longest(*notes.values()) for key, note in zip(notes, row, strict=True) if note]
    for allow_repeats in (False, True):
        for key, note in ranked:
            if allow_repeats or note.quote is None or note.quote not in quoted:
                chosen.setdefault(note.text, Remark(criterion=key, text=note.text, quote=note.quote))
                quoted.add(note.quote)
    return list(chosen.values())[:_MOST_REMARKS]


def _apart(corrections: Iterable[Correction]) -> list[Correction]:
    """In the essay's order. Of two that overlap, the one listed first stays."""
    kept: list[Correction] = []
    for new in corrections:
        if all(new.quote.end <= old.quote.start or old.quote.end <= new.quote.start for old in kept):
            kept.append(new)
    return sorted(kept, key=lambda correction: correction.quote.start)
