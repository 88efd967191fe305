"""What the built-in scorer measures in an English essay."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean

from agents.grading.manuscript import WORD, Span, sentence_spans
from agents.grading.repetition import echoes
from agents.grading.scorer import signposts
from agents.grading.scorer.lexicon import affinity, is_word, rarity, stem
from agents.grading.scorer.mistake import MISSPELLINGS, Mistake
from agents.grading.scorer.terms import content_words, key_words, root, words_of

RUN_ON_WORDS = 40
_VARIETY_WINDOW = 50
_MOST_SENTENCES_COMPARED = 80


def measure(text: str, mistakes: Sequence[Mistake], unrelated: Sequence[Span] = ()) -> dict[str, float]:
    """The features of an essay given as one paragraph. Rates are damped, so that ten words prove little.

    The `unrelated` passages earn nothing, though the slips in them still count.
    """
    kinds = Counter(mistake.kind for mistake in mistakes)
    misspelt = [text[each.start : each.end].lower() for each in mistakes if each.pattern in MISSPELLINGS]
    other_spelling = kinds["spelling"] - len(misspelt)
    for start, end in sorted(unrelated, reverse=True):
        text = text[:start] + text[end:].lstrip()
    words = words_of(text)
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    lengths = [len(words_of(sentence)) for sentence in sentences]
    content = [word for word in content_words(words) if is_word(word)]
    pairs = _affinities(text)
    size = len(words) + 20

    def rate(count: float) -> float:
        return math.sqrt(100 * count / size)

    def kinds_of(pattern: re.Pattern[str]) -> float:
        return math.log1p(len({found.lower() for found in pattern.findall(text)}))

    return {
        "words": echoes(words).count(False),
        "misspelt_share": len(misspelt) / size,
        "vocabulary": math.log(min(len({stem(word) for word in content}), 400) + 10),
        "long_words": math.log(min(len({word for word in content if len(word) >= 8}), 120) + 3),
        "word_length": (sum(min(len(word), 14) for word in words) + 20 * 4.2) / size,
        "word_variety": _variety(words),
        "word_rarity": (sum(map(rarity, content)) + 10 * 3.9) / (len(content) + 10),
        "spelling_errors": rate(len(set(misspelt)) + other_spelling / 2),
        "grammar_errors": rate(kinds["grammar"] + kinds["word_choice"]),
        "mechanical_errors": rate(kinds["capitals"] + kinds["punctuation"]),
        "odd_phrasing": (sum(pair < -1 for pair in pairs) + 20 * 0.05) / (len(pairs) + 20),
        "natural_phrasing": (sum(pairs) + 20 * 1.3) / (len(pairs) + 20),
        "run_ons": sum(length for length in lengths if length > RUN_ON_WORDS) / size,
        "links": kinds_of(signposts.LINK),
        "flow": _flow(sentences),
        "closing": float(any(found.start() > 2 / 3 * len(text) for found in signposts.CLOSING.finditer(text))),
        "reasons": kinds_of(signposts.REASON),
        "examples": kinds_of(signposts.EXAMPLE),
        "other_views": kinds_of(signposts.OTHER_VIEW),
    }


def _affinities(text: str) -> list[float]:
    tokens = list(WORD.finditer(text))
    pairs = ((a[0].lower(), b[0].lower()) for a, b in pairwise(tokens) if text[a.end() : b.start()] == " ")
    return [value for pair in pairs if (value := affinity(*pair)) is not None]


def _variety(words: list[str]) -> float:
    """The share of different words in a moving window, which unlike that of the whole does not fall with length."""
    starts = range(0, len(words) - _VARIETY_WINDOW + 1, 5)
    return fmean([len(set(words[start : start + _VARIETY_WINDOW])) / _VARIETY_WINDOW for start in starts] or [0.76])


def _flow(sentences: list[str]) -> float:
    """How many more words neighbouring sentences share than any two do. It is about 0 in a random order."""
    terms = [set(map(root, key_words(sentence))) for sentence in sentences[:_MOST_SENTENCES_COMPARED]]
    if len(terms) < 4:
        return 0.0

    def likeness(first: set[str], second: set[str]) -> float:
        return len(first & second) / math.sqrt((len(first) + 1) * (len(second) + 1))

    neighbours = fmean(likeness(*pair) for pair in pairwise(terms))
    any_two = fmean(likeness(*pair) for pair in combinations(terms, 2))
    return (neighbours - any_two) * len(terms) / (len(terms) + 5)
