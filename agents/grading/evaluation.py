"""How well an engine's results agree with people's marks, beside what counting words achieves."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, pstdev

from pydantic import BaseModel, Field

from agents.grading.agreement import Pairs, kappa_interval, mean_kappa, nearest_step
from agents.grading.calibration import cross_validated, evidence_of
from agents.grading.drafts import Expectations, Script, draft_class
from agents.grading.rubric import Aspect, aspect_named
from agents.grading.schema import CriterionResult, GradeResult

OVERALL = "overall"

_FEWEST_TO_ADAPT = 8
_TRAITS: dict[str, Aspect] = {"syntax": "grammar", "phraseology": "grammar", "sentence_fluency": "grammar"}


class HumanMark(BaseModel):
    share: float = Field(ge=0, le=1)
    """0 for the scale's lowest mark and 1 for its highest."""
    steps: int = Field(ge=1)
    """How many steps lead from the one to the other."""


class MarkedEssay(BaseModel):
    text: str
    topic: str = ""
    marks: dict[str, HumanMark]
    """`overall`, and any traits."""


class Figures(BaseModel):
    """Quadratic weighted kappas. One is None when the marks never vary, or are too few for it."""

    trait: str
    compared_with: str
    """A criterion's key, or `total`."""
    essays: int
    kappa: float | None
    """With the engine's score mapped linearly onto the markers' scale. No score counts as the lowest mark."""
    interval: tuple[float, float] | None
    adapted: float | None
    """For `overall`, calibrated to the other essays' marks. For a trait, given the markers' mean and spread."""
    word_count: float | None
    """The baseline: length alone, given the markers' mean and spread."""
    mean_error: float | None = None
    adapted_mean_error: float | None = None
    """How far the engine's score is from the marker's on average, as a share of the scale."""


class Evaluation(BaseModel):
    version: int = 1
    engine: str
    prompt_version: str
    essays: int
    without_total: int
    stand_ins: int
    """Essays that the built-in scorer marked because the model failed."""
    flagged: int
    figures: list[Figures]
    """`overall` comes first."""


_Case = tuple[GradeResult, HumanMark]


def drafts_by_topic(essays: Sequence[MarkedEssay], results: Sequence[GradeResult]) -> list[GradeResult]:
    """The essays on one topic are drafted as one class, as they are wherever else they are marked."""
    classes: dict[str, list[int]] = defaultdict(list)
    for index, essay in enumerate(essays):
        classes[essay.topic].append(index)
    drafts = list(results)
    for topic, members in classes.items():
        scripts = [Script(str(index), results[index]) for index in members]
        for index, draft in zip(members, draft_class(scripts, Expectations(topic)), strict=True):
            drafts[index] = draft
    return drafts


def evaluate(essays: Sequence[MarkedEssay], results: Sequence[GradeResult]) -> Evaluation:
    """Essays marked on different scales are compared apart, and their kappas averaged."""
    by_trait: dict[str, dict[int, list[_Case]]] = defaultdict(lambda: defaultdict(list))
    for essay, result in zip(essays, results, strict=True):
        for trait, mark in essay.marks.items():
            scale = essay.marks.get(OVERALL, mark).steps
            by_trait[trait][scale].append((result, mark))
    traits = sorted(by_trait, key=lambda trait: trait != OVERALL)
    engine = Counter(result.engine for result in results).most_common(1)[0][0]
    return Evaluation(
        engine=engine,
        prompt_version=max(result.prompt_version for result in results if result.engine == engine),
        essays=len(results),
        without_total=sum(result.total is None for result in results),
        stand_ins=sum(result.model_failure is not None and result.total is not None for result in results),
        flagged=sum(bool(result.flags) for result in results),
        figures=[_figures(trait, list(by_trait[trait].values()), engine) for trait in traits],
    )


def _figures(trait: str, groups: list[list[_Case]], engine: str) -> Figures:
    criterion = _criterion_for(trait, groups[0][0][0])
    as_given, adapted, by_length = [], [], []
    for cases in groups:
        marks = [mark for _, mark in cases]
        scores = [(result.criterion(criterion.key).score if criterion else result.total) or 0 for result, _ in cases]
        as_given.append(_paired(scores, marks))
        if len(cases) >= _FEWEST_TO_ADAPT:
            adapted.append(_paired(_calibrated(cases, engine) if trait == OVERALL else _rescaled(scores, marks), marks))
            by_length.append(_paired(_rescaled([math.sqrt(result.words) for result, _ in cases], marks), marks))
    return Figures(
        trait=trait,
        compared_with=criterion.key if criterion else "total",
        essays=sum(map(len, groups)),
        kappa=mean_kappa(as_given),
        interval=kappa_interval(as_given),
        adapted=mean_kappa(adapted),
        word_count=mean_kappa(by_length),
        mean_error=_mean_error(as_given),
        adapted_mean_error=_mean_error(adapted),
    )


def _mean_error(groups: Sequence[Pairs]) -> float | None:
    errors = [abs(score - mark) for pairs in groups for score, mark in pairs]
    return fmean(errors) if errors else None


def _criterion_for(trait: str, result: GradeResult) -> CriterionResult | None:
    aspect = _TRAITS.get(trait) or aspect_named(trait.replace("_", " "))
    named = [each for each in result.criteria if trait.casefold() in (each.key.casefold(), each.name.casefold())]
    return next(iter(named or [each for each in result.criteria if aspect and each.aspect == aspect]), None)


def _calibrated(cases: Sequence[_Case], engine: str) -> list[float]:
    totals = [result.total or 0 for result, _ in cases]
    usable = [i for i, (each, _) in enumerate(cases) if each.engine == engine and each.evidence.raw_total is not None]
    if len(usable) >= _FEWEST_TO_ADAPT:
        evidence, marks = [evidence_of(cases[i][0]) for i in usable], [cases[i][1].share for i in usable]
        for index, total in zip(usable, cross_validated(engine, evidence, marks), strict=True):
            totals[index] = total
    return totals


def _rescaled(values: Sequence[float], marks: Sequence[HumanMark]) -> list[float]:
    shares = [mark.share for mark in marks]
    middle, target, stretch = fmean(values), fmean(shares), pstdev(shares) / (pstdev(values) or 1)
    return [target + stretch * (value - middle) for value in values]


def _paired(scores: Sequence[float], marks: Sequence[HumanMark]) -> Pairs:
    return [(nearest_step(score, mark.steps), mark.share) for score, mark in zip(scores, marks, strict=True)]
