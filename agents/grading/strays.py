"""Off-topic work, judged by what the rest of the class wrote about as well as by the topic's words."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

from agents.context import BUILT_IN
from agents.grading.schema import GradeResult

FEWEST_COMPARED = 5

_LEAST_LIKENESS = 0.31
_LIKE_THE_REST = 0.6
"""Both are shares of the class's median likeness to its centre."""
_LEAST_COMMON_SUBJECT = 0.2
"""Under this median likeness, the essays have no subject in common to stray from."""
_FEWEST_WORDS = 30
_FEWEST_FOR_RANGE = 150
"""A shorter answer has too few words to be expected to share the class's range of them."""
_MODELS_OFF_TOPIC = 0.25


def off_topic(results: Sequence[GradeResult], *, has_topic: bool) -> list[bool]:
    """For each essay of a class. Without a topic, files that were sent together may be about anything."""
    verdicts = ["off_topic" in result.flags for result in results]
    compared = [index for index, result in enumerate(results) if result.key_terms and result.words >= _FEWEST_WORDS]
    if not has_topic or len(compared) < FEWEST_COMPARED:
        return verdicts
    likeness = dict(
        zip(compared, _likeness_to_the_others([results[index].key_terms for index in compared]), strict=True)
    )
    usual = median(likeness.values())
    if usual < _LEAST_COMMON_SUBJECT:
        return verdicts
    class_keeps_to_topic = sum(verdicts[index] for index in compared) < len(compared) / 2
    apart = _apart_in_range([results[index].key_terms for index in compared])
    for (index, alike), is_apart in zip(likeness.items(), apart, strict=True):
        result = results[index]
        if (is_apart and result.words >= _FEWEST_FOR_RANGE) or alike / usual + result.evidence.features.get(
            "topic_share", 0
        ) / 2 < _LEAST_LIKENESS:
            verdicts[index] = True
        elif class_keeps_to_topic and alike / usual >= _LIKE_THE_REST and not _by_the_model(result):
            verdicts[index] = False
    return verdicts


def _apart_in_range(vectors: Sequence[dict[str, float]]) -> list[bool]:
    """Compares whole ranges of words, since an essay on driverless cars says "car" as often as one on car-free towns.

    The closer a class keeps together, the less far an essay has to be from it.
    """
    flattened = ({term: weight**0.3 for term, weight in vector.items()} for vector in vectors)
    sized = ((vector, math.hypot(*vector.values())) for vector in flattened)
    likeness = _likeness_to_the_others([{term: each / size for term, each in vector.items()} for vector, size in sized])
    usual = median(likeness)
    return [alike < usual * min(0.53, 1.15 * usual) for alike in likeness]


def _likeness_to_the_others(vectors: Sequence[dict[str, float]]) -> list[float]:
    """Each unit vector's cosine to the sum of the others."""
    centre: Counter[str] = Counter()
    for vector in vectors:
        centre.update(vector)
    size = sum(weight**2 for weight in centre.values())
    products = (sum(weight * centre[term] for term, weight in vector.items()) for vector in vectors)
    return [(product - 1) / math.sqrt(max(size - 2 * product + 1, 1e-9)) for product in products]


def _by_the_model(result: GradeResult) -> bool:
    scores = (each.raw_score for each in result.criteria if each.aspect == "relevance")
    return result.engine != BUILT_IN and any(score is not None and score <= _MODELS_OFF_TOPIC for score in scores)
