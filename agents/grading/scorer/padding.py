"""Passages that have nothing to do with the rest of an essay or with its topic."""

import re
from collections import Counter
from collections.abc import Sequence

from agents.grading.manuscript import Span, sentence_spans
from agents.grading.scorer.lexicon import is_word
from agents.grading.scorer.terms import key_words, root, telling

_Terms = dict[str, float]

_LONGEST_RUN = 14  # sentences
_MOST_SENTENCES = 200
_LEAST_WEIGHT = 24
"""Padding holds at least this much in telling words, which is about two full sentences."""
_LEAST_ALONE = 11
_MOST_TIES = 0.07
"""The part of a passage's weight that may come again elsewhere in the essay by chance."""


def unrelated_passages(text: str, topic: str, *, story: bool) -> list[Span]:
    """In an essay given as one paragraph. A quotation is evidence, and a story moves from scene to scene."""
    spans = list(sentence_spans(text))[:_MOST_SENTENCES]
    unquoted = re.sub(r'"[^"]{15,600}"', lambda quotation: " " * len(quotation[0]), text)
    terms = [_terms(unquoted[start:end]) for start, end in spans]
    uses = Counter(term for start, end in spans for term in _terms(text[start:end]))
    uses.update(dict.fromkeys(_terms(topic), 3))
    whole = sum(sum(each.values()) for each in terms)
    # Without a topic, only its size tells the essay from the padding.
    most = whole * (0.7 if topic else 0.45)
    found = set(_loosest_run(terms, uses, _MOST_TIES / 3 if story else _MOST_TIES, most))
    alone = [
        index
        for index, each in enumerate(terms)
        if sum(each.values()) >= _LEAST_ALONE and _tied(each, Counter(each.keys()), uses) < 0.5
    ]
    if _LEAST_WEIGHT <= sum(sum(terms[index].values()) for index in found.union(alone)) <= most:
        found.update(alone)
    passages: list[Span] = []
    for index in sorted(found):
        start = passages.pop()[0] if index - 1 in found else spans[index][0]
        passages.append((start, spans[index][1]))
    return passages


def _terms(text: str) -> _Terms:
    return {root(word): telling(word) for word in key_words(text) if is_word(word)}


def _tied(terms: _Terms, inside: Counter[str], uses: Counter[str]) -> float:
    """The weight of a passage's uses of words that also stand outside it, counting up to three uses there."""
    return sum(weight * inside[term] * min(uses[term] - inside[term], 3) for term, weight in terms.items())


def _loosest_run(terms: Sequence[_Terms], uses: Counter[str], most_ties: float, most_weight: float) -> range:
    """The sentences in a row that hold the most words of their own. The opening sentence is the essay's."""
    best, best_margin = range(0), 0.0
    whole = sum(sum(each.values()) for each in terms)
    for first in range(1, len(terms)):
        passage: _Terms = {}
        inside: Counter[str] = Counter()
        for last in range(first, min(len(terms), first + _LONGEST_RUN)):
            passage |= terms[last]
            inside.update(terms[last].keys())
            weight = sum(passage.values())
            if _LEAST_WEIGHT <= weight <= most_weight and terms[first] and terms[last]:
                tied = _tied(passage, inside, uses)
                # Little that is outside can be tied to a passage that is most of the essay.
                if tied <= most_ties * min(weight, whole - weight) and weight - 4 * tied > best_margin:
                    best, best_margin = range(first, last + 1), weight - 4 * tied
    return best
