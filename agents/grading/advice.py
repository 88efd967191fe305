"""Choosing the strengths and next steps that matter most for one writer, beside the class and their earlier work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from agents.grading.schema import GradeResult, Quote, Remark
from agents.grading.school_scale import USUAL_MARK, marked_words
from agents.grading.slips import SLIP_STEP, slip_patterns
from agents.grading.wording import PHRASES, joined

_MOST_STRENGTHS, _MOST_STEPS = 2, 3
_WORTH_SAYING = 0.8
_SHORT = 0.7
"""An essay is told to say more when it has less than this share of the words expected."""
_USUAL_GAP = 0.15
_FOR_STRONG_WRITERS = {"other_side", "qualify", "so_what", "go_further", "last_line", "hedge", "vague", "show_feeling"}


@dataclass(frozen=True)
class Classmates:
    """What is usual in a class, for telling one essay from the rest."""

    scores: Mapping[str, float]
    """Each criterion's mean score before calibration."""
    shares: Mapping[str, float]
    """For each kind of remark, the share of the class that it is true of."""

    @classmethod
    def of(cls, results: Sequence[GradeResult]) -> "Classmates":
        """A small class is drawn towards a usual one."""
        scores: dict[str, list[float]] = {}
        kinds: Counter[str] = Counter()
        for result in results:
            kinds.update({remark.kind for remark in (*result.possible_strengths, *result.possible_steps)})
            for criterion in result.criteria:
                if criterion.raw_score is not None:
                    scores.setdefault(criterion.key, [USUAL_MARK] * 3).append(criterion.raw_score)
        shares = {kind: (count + 1) / (len(results) + 3) for kind, count in kinds.items()}
        return cls({key: fmean(values) for key, values in scores.items()}, shares)


def advised(result: GradeResult, classmates: Classmates, earlier: Sequence[GradeResult]) -> GradeResult:
    """A model's remarks, and those of a result of version 1, stay as they are."""
    if not (result.possible_strengths or result.possible_steps):
        return result
    standing = {
        each.key: max(-2.0, min(2.0, (each.raw_score - classmates.scores[each.key]) / _USUAL_GAP))
        for each in result.criteria
        if each.raw_score is not None
    }
    overall = fmean(standing.values()) if standing else 0.0
    told_before = {step.kind for before in earlier[-1:] for step in before.next_steps}
    told_before |= {
        SLIP_STEP + each.key
        for before in earlier[-1:]
        for each in slip_patterns(before.corrections)
        if len(each.slips) > 1
    }

    def rarity(remark: Remark) -> float:
        return 1.25 - 0.5 * classmates.shares[remark.kind]

    def merit(remark: Remark) -> float:
        return remark.weight * rarity(remark) * (1 + 0.2 * (standing.get(remark.criterion, overall) - overall))

    def need(remark: Remark) -> float:
        behind = overall - standing.get(remark.criterion, overall)
        readiness = 1 + 0.25 * overall if remark.kind in _FOR_STRONG_WRITERS else 1
        return (
            remark.weight * rarity(remark) * (1 + 0.2 * behind) * readiness * (1.4 if remark.kind in told_before else 1)
        )

    astray = "off_topic" in result.flags
    relevance = {each.key for each in result.criteria if each.aspect == "relevance"}
    praise = [each for each in result.possible_strengths if not (astray and each.criterion in relevance)]
    strengths = _chosen(sorted(praise, key=merit, reverse=True), 1, _MOST_STRENGTHS if overall > -1 else 1, [])
    possible = sorted((_weighed(step, result) for step in result.possible_steps), key=need, reverse=True)
    steps = _chosen([step for step in possible if step.weight], 2, _MOST_STEPS, strengths)
    steps = [_again(step, result) if step.kind in told_before else step for step in steps]
    return result.model_copy(update={"strengths": [*strengths, *_mended(result, earlier)], "next_steps": steps})


def _weighed(step: Remark, result: GradeResult) -> Remark:
    """Some steps depend on what only the whole class or the teacher can tell."""
    astray = "off_topic" in result.flags
    if step.kind == "answer_first" and astray:
        return step.model_copy(update={"weight": 20})
    if step.kind == "length" and (expected := result.evidence.expected_words):
        words = marked_words(result.evidence.features)
        if words < _SHORT * expected and (result.set_aside or result.words < _SHORT * expected):
            count = words if result.set_aside else result.words
            key = (
                "feedback.step.length_asked"
                if result.evidence.length_basis == "asked"
                else "feedback.step.length_usual"
            )
            opening = PHRASES.text(result.language, key, count=count, expected=expected)
            text = opening if astray else joined([opening, step.text], result.language)
            return step.model_copy(update={"text": text, "weight": 6 * (1 - words / expected)})
    if astray and not step.kind.startswith(SLIP_STEP):
        # There is little use in developing what is off the topic, so this is said only for want of anything else.
        return step.model_copy(update={"weight": min(step.weight, _WORTH_SAYING / 2)})
    return step


def _chosen(ranked: Sequence[Remark], fewest: int, most: int, said: Sequence[Remark]) -> list[Remark]:
    """The first that differ in their passages, with slips taking two places only if nothing else is worth one."""
    chosen: list[Remark] = []
    for choosy in (True, False):
        for remark in ranked:
            if remark in chosen or len(chosen) >= (most if choosy else fewest):
                continue
            pressing = remark.weight >= 2
            is_a_slip = remark.kind.startswith(SLIP_STEP)
            repeats = not (pressing or is_a_slip) and any(
                _overlap(remark.quote, other.quote) for other in (*said, *chosen)
            )
            slips = sum(each.kind.startswith(SLIP_STEP) for each in chosen) if is_a_slip else 0
            crowded = slips >= (2 if pressing else 1)
            if not choosy or (remark.weight >= _WORTH_SAYING and not repeats and not crowded):
                chosen.append(remark)
    return chosen


def _overlap(first: Quote | None, second: Quote | None) -> bool:
    return bool(first and second and first.start < second.end and second.start < first.end)


def _again(step: Remark, result: GradeResult) -> Remark:
    text = joined([step.text, PHRASES.text(result.language, "feedback.step.again")], result.language)
    return step.model_copy(update={"text": text})


def _mended(result: GradeResult, earlier: Sequence[GradeResult]) -> list[Remark]:
    """Praise for a pattern of slips that the writer's last essay had and this one has not."""
    if not earlier or result.words < earlier[-1].words / 2:
        return []
    now = {correction.pattern for correction in result.corrections}
    for pattern in slip_patterns(earlier[-1].corrections):
        if pattern.rule and len(pattern.slips) >= 3 and pattern.key not in now:
            text = PHRASES.text(
                result.language, "feedback.strength.mended", name=pattern.name, count=len(pattern.slips)
            )
            return [Remark(criterion="", text=text, kind="mended")]
    return []
