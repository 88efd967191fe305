"""The built-in scorer's estimates on a school's scale, where a usual essay of the length expected gets 12/20.

The weights are set, not fitted. Only grammar is a diagnosis: the other estimates mostly follow overall quality.
"""

import math
import re
import unicodedata
from collections.abc import Mapping

from agents.grading.rubric import DEFAULT_WEIGHTS, Aspect
from agents.grading.schema import LengthBasis
from agents.language import unaccented

USUAL_MARK = 0.6
USUAL_WORDS = 300
"""The length expected when neither the task, the class nor the level tells it."""

_SPREAD = 0.175
"""What one standard deviation of quality is worth."""
_LONGEST_REWARDED: dict[LengthBasis, float] = {"asked": 1.5, "level": 1.5, "class": 2}
"""As a multiple of the length expected."""
_LENGTH_SPREAD = 0.17
"""The usual spread, in a class, of the square root of an essay's share of the median length."""
_OFF_TOPIC_RELEVANCE = 0.1
_SOFTNESS = 0.09
_WEIGHTS: dict[Aspect, dict[str, float]] = {
    "relevance": {
        "base": 0.1,
        "fullness": 0.72,
        "richness": 0.45,
        "accuracy": 0.3,
        "word_choice": 0.2,
        "closeness": 0.25,
        "unrelated": -3,
        "misspelling": -6,
    },
    "grammar": {
        "base": 0.2,
        "fullness": 0.2,
        "richness": 0.1,
        "accuracy": 1.35,
        "word_choice": 0.1,
        "misspelling": -22,
    },
    "structure": {
        "base": -0.17,
        "fullness": 0.75,
        "richness": 0.2,
        "accuracy": 0.3,
        "word_choice": 0.1,
        "organisation": 0.45,
        "unrelated": -2,
        "misspelling": -6,
    },
    "depth": {
        "base": -0.17,
        "fullness": 0.82,
        "richness": 0.5,
        "accuracy": 0.25,
        "word_choice": 0.3,
        "development": 0.3,
        "misspelling": -6,
    },
    "vocabulary": {"fullness": 0.45, "richness": 0.7, "accuracy": 0.4, "word_choice": 0.45, "misspelling": -12},
}
_WORDS_BY_AGE = ((8, 100), (10, 150), (11, 200), (13, 250), (15, 350), (99, 450))
_AGES = {
    r"\b(?:cp|ce ?[12]|ks ?1)\b": 8,
    r"\b(?:cm ?[12]|ks ?2|primary|elementary|a[12])\b|小学|小[1-6]": 10,
    r"\b(?:[65] ?(?:e|eme)|sixieme|cinquieme|ks ?3|middle school|b1)\b|初[一二]|中学?[12]": 12,
    r"\b(?:[43] ?(?:e|eme)|quatrieme|troisieme|seconde|2n?de|ks ?4|i?gcse|high school|b2)\b|初三|中学?3|高[一1]": 15,
    r"\b(?:premiere|1 ?e?re|terminale|ks ?5|a.level|sixth form|university|c[12])\b|高[二三23]|大学": 17,
}
_NUMBER = r"(\d{1,2}[, ]\d{3}|\d{2,4})"
_WORDS_ASKED = re.compile(
    rf"(?<!\d){_NUMBER}(?: ?(?:[-–~〜]|to|and|à|et|到|至) ?{_NUMBER})?[ -]?(?:words?\b|mots\b|个?单?词|字|語)",
    re.IGNORECASE,
)


def estimates(
    features: Mapping[str, float], expected_words: int, basis: LengthBasis = "level", *, off_topic: bool
) -> dict[Aspect, float]:
    """From a result's stored evidence. A quality that an older result lacks counts as usual."""
    known = {"base": 1, **features, **relative_to_length(features, expected_words, basis)}
    scores = {
        aspect: _bounded(USUAL_MARK + _SPREAD * sum(weight * known.get(name, 0) for name, weight in weights.items()))
        for aspect, weights in _WEIGHTS.items()
    }
    if "closeness" not in features:
        # With no topic to go by, a title must not move the mark.
        others = {aspect: weight for aspect, weight in DEFAULT_WEIGHTS.items() if aspect != "relevance"}
        scores["relevance"] = sum(weight * scores[aspect] for aspect, weight in others.items()) / sum(others.values())
    if off_topic:
        scores["relevance"] = min(scores["relevance"], _OFF_TOPIC_RELEVANCE)
    scores["overall"] = sum(weight * scores[aspect] for aspect, weight in DEFAULT_WEIGHTS.items())
    return scores


def length_feature(words: float) -> float:
    """The form in which evidence keeps the number of words that were marked."""
    return math.sqrt(words) / 3


def marked_words(features: Mapping[str, float]) -> int:
    return round((3 * features.get("length", 0)) ** 2)


def relative_to_length(features: Mapping[str, float], expected_words: int, basis: LengthBasis) -> dict[str, float]:
    """`fullness` is length against what was expected, and `richness` is vocabulary against an essay as long."""
    words = marked_words(features)
    share = min((words + 5) / (expected_words + 5), _LONGEST_REWARDED[basis])
    fullness = (math.sqrt(share) - 1) / _LENGTH_SPREAD
    if "vocabulary" not in features:
        return {"fullness": fullness}
    usual_vocabulary = 2.34 * math.log(min(words, 1200) + 30) - 13.75  # the line through ASAP 2.0's essays
    return {"fullness": fullness, "richness": max(-1.5, min(1.0, features["vocabulary"] - usual_vocabulary))}


def words_asked_in(topic: str) -> int | None:
    """The length in `Write 300 words`, or the middle of `250-300 mots`."""
    found = _WORDS_ASKED.search(unicodedata.normalize("NFKC", topic))
    if not found:
        return None
    ends = [int(re.sub(r"\D", "", number)) for number in found.groups() if number]
    return sum(ends) // len(ends) or None


def words_for_level(level: str) -> int:
    """The usual length of an essay in English at `Year 9`, `grade 7`, `3e` or `初二`."""
    plain = unaccented(level.casefold())
    age = next((age for names, age in _AGES.items() if re.search(names, plain)), None)
    if age is None and (number := re.search(r"(?<!\d)\d{1,2}(?!\d)", plain)):
        age = int(number[0]) + (5 if re.search(r"\by(?:ear|r)? ?\d", plain) else 6)
    return (
        USUAL_WORDS if age is None else next((words for oldest, words in _WORDS_BY_AGE if age <= oldest), USUAL_WORDS)
    )


def _bounded(score: float) -> float:
    """Eases towards 0 and 1 instead of stopping there, so that the weakest and the best essays stay in order."""

    def above(edge: float) -> float:
        return _SOFTNESS * math.log1p(math.exp((score - edge) / _SOFTNESS))

    return min(1.0, above(0) - above(1))
