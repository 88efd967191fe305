"""What the built-in scorer measures in an English essay."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from agents.grading.manuscript import WORD, sentence_spans
from agents.grading.repetition import echoes
from agents.grading.scorer import signposts
from agents.grading.scorer.lexicon import FUNCTION_WORDS, affinity, is_word, rarity, stem
from agents.grading.scorer.proofreading import Mistake
from agents.grading.scorer.vectors import meaning

RUN_ON_WORDS = 40
_LONGEST_REWARDED = 900
_VARIETY_WINDOW = 50


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def content_words(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in FUNCTION_WORDS and word.replace("-", "").isalpha()]


def measure(text: str, mistakes: Sequence[Mistake]) -> dict[str, float]:
    """The features of an essay given as one paragraph. Rates are damped, so that ten words prove little."""
    words = words_of(text)
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    by_sentence = [words_of(sentence) for sentence in sentences]
    lengths = [len(sentence) for sentence in by_sentence]
    content = [word for word in content_words(words) if is_word(word)]
    kinds = Counter(mistake.kind for mistake in mistakes)
    misspelt = {text[mistake.start : mistake.end].lower() for mistake in mistakes if mistake.kind == "spelling"}
    pairs = _affinities(text)
    fresh = echoes(words).count(False)
    size = len(words) + 20

    def rate(count: float) -> float:
        return math.sqrt(100 * count / size)

    def kinds_of(pattern: re.Pattern[str]) -> float:
        return math.log1p(len({found.lower() for found in pattern.findall(text)}))

    return {
        **length_features(fresh),
        "vocabulary": math.log(min(len({stem(word) for word in content}), 400) + 10),
        "long_words": math.log(min(len({word for word in content if len(word) >= 8}), 120) + 3),
        "word_length": (sum(min(len(word), 14) for word in words) + 20 * 4.2) / size,
        "word_variety": _variety(words),
        "word_rarity": (sum(map(rarity, content)) + 10 * 3.9) / (len(content) + 10),
        "spelling_errors": rate(len(misspelt)),
        "grammar_errors": rate(kinds["grammar"] + kinds["word_choice"]),
        "mechanical_errors": rate(kinds["capitals"] + kinds["punctuation"]),
        "odd_phrasing": (sum(pair < -1 for pair in pairs) + 20 * 0.05) / (len(pairs) + 20),
        "natural_phrasing": (sum(pairs) + 20 * 1.3) / (len(pairs) + 20),
        "run_ons": sum(length for length in lengths if length > RUN_ON_WORDS) / size,
        "full_sentences": sum(length for length in lengths if 14 <= length <= RUN_ON_WORDS) / size,
        "commas": rate(min(text.count(","), len(words) / 12)),
        "links": kinds_of(signposts.LINK),
        "flow": _flow(by_sentence),
        "follow_ups": rate(min(sum(sentence[0] in ("this", "these") for sentence in by_sentence[1:]), 6)),
        "closing": float(closes(text)),
        "return_to_opening": _return_to_opening(content),
        "reasons": kinds_of(signposts.REASON),
        "examples": kinds_of(signposts.EXAMPLE),
        "other_views": kinds_of(signposts.OTHER_VIEW),
        "quotations": math.log1p(min(len(signposts.QUOTATION.findall(text)), 4)),
        "consequences": rate(min(len(signposts.CONSEQUENCE.findall(text)), len(words) / 16)),
    }


def length_features(words: float) -> dict[str, float]:
    rewarded = min(words, _LONGEST_REWARDED)
    return {"words": rewarded / 100, "log_words": math.log(rewarded + 30)}


def closes(text: str) -> bool:
    """Whether a conclusion is announced in the last third."""
    return any(found.start() > 2 / 3 * len(text) for found in signposts.CLOSING.finditer(text))


def _affinities(text: str) -> list[float]:
    tokens = list(WORD.finditer(text))
    pairs = ((a[0].lower(), b[0].lower()) for a, b in pairwise(tokens) if text[a.end() : b.start()] == " ")
    return [value for pair in pairs if (value := affinity(*pair)) is not None]


def _variety(words: list[str]) -> float:
    """The share of different words in a moving window, which unlike that of the whole does not fall with length."""
    starts = range(0, len(words) - _VARIETY_WINDOW + 1, 5)
    return fmean([len(set(words[start : start + _VARIETY_WINDOW])) / _VARIETY_WINDOW for start in starts] or [0.76])


def _flow(sentences: list[list[str]]) -> float:
    """How much closer in meaning neighbouring sentences are than any two: about 0 for sentences in random order."""
    if len(sentences) < 4:
        return 0.0
    vectors = np.array([meaning(set(content_words(words))) for words in sentences[:200]])
    likeness, count = vectors @ vectors.T, len(vectors)
    any_two = (likeness.sum() - likeness.trace()) / (count * (count - 1))
    return float(np.clip((np.diagonal(likeness, 1).mean() - any_two) * count / (count + 5), -0.1, 0.12))


def _return_to_opening(content: list[str]) -> float:
    """How close in meaning the last fifth is to the first."""
    fifth = len(content) // 5
    return float(meaning(content[:fifth]) @ meaning(content[-fifth:])) if fifth >= 3 else 0.3
