"""Adapting either engine to one teacher's marks, from the evidence that results keep.

Teachers differ in what they reward as well as in how generous they are. So the marks are regressed on a few
qualities (the engine's own total, length, accuracy, vocabulary), none of which may count against a pupil.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev, pvariance

from agents.context import BUILT_IN
from agents.grading.agreement import kappa
from agents.grading.regression import bounded_ridge
from agents.grading.rescoring import moved_to, on_school_scale
from agents.grading.schema import Agreement, Calibration, GradeResult
from agents.grading.school_scale import USUAL_WORDS, relative_to_length
from agents.isolation.pool import IsolationPool

FEWEST_MARKS = 3

_MOST_MARKS = 1000
_FEWEST_TO_WEIGH = 8
"""With fewer marks, only the level and the spread of the totals are learnt."""
_FOLDS = 10
_PENALTY = 12
"""The starting beliefs below count for about as much as this many marks."""
_BUILT_IN_PRIOR = {"total": 0.3, "fullness": 0.3, "accuracy": 0.08, "richness": 0.05, "word_choice": 0.05}
_USUAL_SPREAD = 0.14
_MOST_STRETCH = 1.8
_FITTED_FREEDOM = 1.5
"""About how many more marks the regression spends on fitting itself, which flatters its error on those same marks."""

Measures = dict[str, float]


@dataclass(frozen=True)
class _Line:
    intercept: float
    weights: dict[str, float]
    means: dict[str, float]


async def calibrate(pairs: Sequence[tuple[GradeResult, float]], pool: IsolationPool) -> Calibration | None:
    """Learn from results and the teacher's marks for them (0 to 1, oldest first). None with too few usable pairs.

    A pair is usable if the result has a raw total, is on topic, and comes from the engine that marked most of them.
    Drafts teach more than plain results, since their lengths are counted against their own assignments.
    """
    if any(not 0 <= mark <= 1 for _, mark in pairs):
        raise ValueError("a mark must be between 0 and 1")
    usable = [pair for pair in pairs if pair[0].evidence.raw_total is not None and "off_topic" not in pair[0].flags]
    engines = Counter(result.engine for result, _ in reversed(usable)).most_common(1)
    if not engines or engines[0][1] < FEWEST_MARKS:
        return None
    engine = engines[0][0]
    usable = [pair for pair in usable if pair[0].engine == engine][-_MOST_MARKS:]
    results = [
        each if each.evidence.expected_words else on_school_scale(each, USUAL_WORDS, "level") for each, _ in usable
    ]
    return await pool.run(fit_calibration, engine, list(map(evidence_of, results)), [mark for _, mark in usable])


def fit_calibration(engine: str, evidence: Sequence[Measures], marks: Sequence[float]) -> Calibration:
    line = _fit(engine, evidence, marks)
    return Calibration(
        version=2,
        engine=engine,
        marks=len(marks),
        intercept=line.intercept,
        weights=line.weights,
        means=line.means,
        agreement=_agreement(cross_validated(engine, evidence, marks), marks),
        agreement_before=_agreement([row["total"] for row in evidence], marks),
    )


def cross_validated(engine: str, evidence: Sequence[Measures], marks: Sequence[float]) -> list[float]:
    """Each essay's total under a calibration that never saw its mark."""
    unseen = [0.0] * len(marks)
    folds = min(_FOLDS, len(marks))
    for fold in range(folds):
        others = [index for index in range(len(marks)) if index % folds != fold]
        line = _fit(engine, [evidence[index] for index in others], [marks[index] for index in others])
        unseen[fold::folds] = [_predict(line, row) for row in evidence[fold::folds]]
    return unseen


def apply_calibration(result: GradeResult, calibration: Calibration) -> GradeResult:
    """The result on the teacher's scale, replacing any earlier calibration. Its criteria still add up to its total.

    A result of another engine, or one without a raw total, comes back as it is. So does a built-in result that is
    on a newer scale than the calibration.
    """
    if result.engine != calibration.engine or result.lower_bound or result.evidence.raw_total is None:
        return result
    if calibration.version > 1 and not result.evidence.expected_words:
        result = on_school_scale(result, USUAL_WORDS, "level")
    elif calibration.version == 1 and result.evidence.expected_words and result.engine == BUILT_IN:
        return result
    total = _predict(calibration, evidence_of(result))
    return moved_to(result, total).model_copy(update={"calibrated_on": calibration.marks})


def teachers_average(calibration: Calibration) -> float:
    """The mark that the teacher gave to a usual essay among those that were learnt from."""
    return _predict(calibration, calibration.means)


def evidence_of(result: GradeResult) -> Measures:
    features = result.evidence.features
    evidence = {"total": result.evidence.raw_total or 0.0} | features
    evidence |= relative_to_length(
        features, result.evidence.expected_words or USUAL_WORDS, result.evidence.length_basis
    )
    if result.engine != BUILT_IN:  # the built-in criteria only restate its features
        evidence |= {f"criterion:{each.key}": each.raw_score for each in result.criteria if each.raw_score is not None}
    return evidence


def _fit(engine: str, evidence: Sequence[Measures], marks: Sequence[float]) -> _Line:
    """The regression and the rescaled total, mixed by how likely each makes the teacher's marks.

    Where the engine already ranks as the teacher does, weighing its qualities anew would only add noise.
    """
    plain, count = _level_and_spread([row["total"] for row in evidence], marks), len(marks)
    if count < _FEWEST_TO_WEIGH:
        return plain
    weighed = _regress(engine, evidence, marks)
    plain_error, weighed_error = (
        math.dist([_predict(line, row) for row in evidence], marks) for line in (plain, weighed)
    )
    log_odds = count * math.log((plain_error + 1e-9) / (weighed_error / (1 - _FITTED_FREEDOM / count) + 1e-9))
    trust = (1 + math.tanh(log_odds / 2)) / 2
    weights = {name: trust * weight for name, weight in weighed.weights.items()}
    weights["total"] += (1 - trust) * plain.weights["total"]
    return _Line(trust * weighed.intercept + (1 - trust) * plain.intercept, weights, weighed.means)


def _level_and_spread(totals: Sequence[float], marks: Sequence[float]) -> _Line:
    """The spread is drawn towards the engine's own, which counts for as much as two marks."""
    settled = 2 * _USUAL_SPREAD**2
    slope = math.sqrt((len(marks) * pvariance(marks) + settled) / (len(marks) * pvariance(totals) + settled))
    return _Line(fmean(marks) - slope * fmean(totals), {"total": slope}, {"total": fmean(totals)})


def _is_weighed(name: str) -> bool:
    return name in _BUILT_IN_PRIOR or name.startswith("criterion:")


def _regress(engine: str, evidence: Sequence[Measures], marks: Sequence[float]) -> _Line:
    counts = Counter(name for row in evidence for name in row)
    names = [name for name, count in counts.items() if 2 * count >= len(evidence) and _is_weighed(name)]
    prior = _BUILT_IN_PRIOR if engine == BUILT_IN else _model_prior(names)
    means = {name: fmean(row[name] for row in evidence if name in row) for name in names}
    spreads = {name: _spread(name, [row.get(name, means[name]) for row in evidence]) for name in names}
    rows = [[(row.get(name, means[name]) - means[name]) / spreads[name] for name in names] for row in evidence]
    middle, spread = fmean(marks), pstdev(marks)
    targets = [(mark - middle) / (spread or 1) for mark in marks]
    slopes = bounded_ridge(rows, targets, _PENALTY, [prior.get(name, 0) for name in names], [0] * len(names))
    # Regression crowds marks towards the middle, where a teacher uses the whole range.
    fitted = pstdev(sum(slope * value for slope, value in zip(slopes, row, strict=True)) for row in rows)
    stretch = 1 / max(fitted, 1 / _MOST_STRETCH)
    weights = {name: spread * stretch * slope / spreads[name] for name, slope in zip(names, slopes, strict=True)}
    return _Line(middle - sum(weights[name] * means[name] for name in names), weights, means)


def _model_prior(names: Sequence[str]) -> dict[str, float]:
    """Trust the model, and partly criterion by criterion, so that one the teacher ignores can fall away."""
    criteria = [name for name in names if name.startswith("criterion:")]
    return {"total": 0.3} | {name: 0.6 / len(criteria) for name in criteria}


def _spread(name: str, values: Sequence[float]) -> float:
    """Drawn towards the usual spread, so that a chance likeness among a few essays does not magnify small gaps."""
    usual = 0.12 if name == "total" or name.startswith("criterion:") else 0.7
    return math.sqrt((len(values) * pvariance(values) + 3 * usual**2) / (len(values) + 3))


def _predict(line: _Line | Calibration, evidence: Measures) -> float:
    total = line.intercept + sum(weight * evidence.get(name, line.means[name]) for name, weight in line.weights.items())
    return max(0.0, min(1.0, total))


def _agreement(predicted: Sequence[float], marks: Sequence[float]) -> Agreement:
    errors = (abs(guess - mark) for guess, mark in zip(predicted, marks, strict=True))
    return Agreement(kappa=kappa(predicted, marks), mean_error=fmean(errors))
