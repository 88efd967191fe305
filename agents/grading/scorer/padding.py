"""Passages that have nothing to do with the rest of an essay or with its topic.

An honest example may also share no words with the rest. So a passage counts as padding only if it is packed with new
words, as stray facts are, or if it comes after the essay has ended.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from agents.grading.manuscript import Span, count_words, sentence_spans
from agents.grading.scorer.lexicon import is_word
from agents.grading.scorer.terms import key_words, root, telling

_LONGEST_RUN = 20  # sentences
_MOST_SENTENCES = 200
_LEAST_WEIGHT = 22
"""Padding holds at least this much in telling words, which is about two full sentences."""
_LEAST_ALONE = 8
_PACKED = 1.0
"""The weight for each word of a passage that is packed. A pupil's own prose has about half as much."""
_MOST_TIES = 0.07
_MOST_TIES_AT_THE_END = 0.12
"""The part of a passage's weight that may come again elsewhere in the essay by chance."""
_COST_OF_A_WORD = 0.2
_SHORTEST_ENDED = 150  # words
_QUOTED = re.compile('["\ufffd][^"\ufffd]{15,600}["\ufffd]')


@dataclass(frozen=True)
class _Sentence:
    span: Span
    words: int
    terms: dict[str, float]
    """Each root's weight, outside quotations, since those are evidence."""

    @property
    def weight(self) -> float:
        return sum(self.terms.values())


def unrelated_passages(text: str, topic: str, *, story: bool) -> list[Span]:
    """In an essay given as one paragraph. A story may end anywhere."""
    unquoted = _QUOTED.sub(lambda quotation: " " * len(quotation[0]), text)
    spans = list(sentence_spans(text))[-_MOST_SENTENCES:]
    sentences = [_Sentence((a, b), count_words(text[a:b]), _terms(unquoted[a:b])) for a, b in spans]
    uses = Counter(term for start, end in spans for term in _terms(text[start:end]))
    subject = {term for term, weight in _terms(topic).items() if weight > 0.5}
    uses.update(dict.fromkeys(subject, 3))
    # Without a topic, only its size tells the essay from the padding.
    most = sum(each.weight for each in sentences) * (0.8 if any(uses[term] > 3 for term in subject) else 0.5)
    found = set(_loosest_run(sentences, uses, subject, most, has_an_ending=not story))
    alone = {
        index
        for index, each in enumerate(sentences)
        if each.weight >= max(_LEAST_ALONE, _PACKED * each.words)
        and _tied(each.terms, Counter(each.terms.keys()), uses) < 0.5
    }
    if (
        _LEAST_WEIGHT + (0 if found else _LEAST_ALONE)
        <= sum(sentences[index].weight for index in found | alone)
        <= most
    ):
        found |= alone
    passages: list[Span] = []
    for index in sorted(found):
        start = passages.pop()[0] if index - 1 in found else spans[index][0]
        passages.append((start, spans[index][1]))
    return passages


def _terms(text: str) -> dict[str, float]:
    return {root(word): telling(word) for word in key_words(text) if is_word(word)}


def _tied(terms: dict[str, float], inside: Counter[str], uses: Counter[str]) -> float:
    """The weight of a passage's uses of words that also stand outside it, counting up to three uses there."""
    return sum(weight * inside[term] * min(uses[term] - inside[term], 3) for term, weight in terms.items())


def _loosest_run(
    sentences: Sequence[_Sentence], uses: Counter[str], subject: set[str], most_weight: float, *, has_an_ending: bool
) -> range:
    """The sentences in a row that hold the most words of their own."""
    best, best_margin = range(0), 0.0
    all_words = sum(each.words for each in sentences)
    for first in range(len(sentences)):
        terms: dict[str, float] = {}
        inside: Counter[str] = Counter()
        words, weight = 0, 0.0
        for last, sentence in enumerate(sentences[first : first + _LONGEST_RUN], start=first):
            words, weight = words + sentence.words, weight + sentence.weight
            if not subject.isdisjoint(sentence.terms) or weight > most_weight:
                break
            terms |= sentence.terms
            inside.update(sentence.terms.keys())
            after_the_end = (
                has_an_ending and last == len(sentences) - 1 and all_words - words >= max(_SHORTEST_ENDED, 2 * words)
            )
            if weight >= _LEAST_WEIGHT and (after_the_end or weight >= _PACKED * words):
                tied = _tied(terms, inside, uses)
                # Each word costs a little, so that the run takes in none of the essay's own sentences.
                margin = weight - 4 * tied - _COST_OF_A_WORD * words
                if tied <= (_MOST_TIES_AT_THE_END if after_the_end else _MOST_TIES) * weight and margin > best_margin:
                    best, best_margin = range(first, last + 1), margin
    return best
