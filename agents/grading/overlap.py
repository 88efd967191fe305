"""Passages that essays share with one another or with the assignment's sources. This finds wording, never intent."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from agents.grading.manuscript import CJK, WORD, Span

SOURCES = -1
"""Stands for the assignment's sources where an essay's number would."""

_RUN_WORDS, _RUN_CHARACTERS = 5, 9
_SHORTEST_PASSAGE = 8  # words
_FEWEST_SHARED = 25
_SHARE_OF_TWO = 0.15
"""Of the shorter essay, in runs that no third essay has."""
_SHARE_OF_MANY = 0.5
"""Of the shorter essay, in any runs. It finds three or more who hand in one text."""
_FEWEST_OF_MANY = 50
_SHARE_LIFTED = 0.15
_MOST_HOLDERS = 40
_MOST_NAMED = 5
_QUOTED = re.compile('"[^"]{1,1000}"|“[^”]{1,1000}”|«[^»]{1,1000}»|「[^」]{1,1000}」')


@dataclass(frozen=True)
class Overlap:
    other: int
    spans: list[Span]
    share: float


@dataclass(frozen=True)
class _Runs:
    """A text as the hashes of its runs of words, one for each word that a run starts at."""

    hashes: Sequence[int]
    length: int
    words: int


@lru_cache(maxsize=4)
def overlaps(texts: tuple[str, ...], topic: str, sources: tuple[str, ...]) -> list[list[Overlap]]:
    """For each text, what it shares. Wording from the topic or the sources makes no two essays alike."""
    runs = [_runs(text) for text in texts]
    asked = set(_runs(topic).hashes)
    given = {run for source in sources for run in _runs(source).hashes} - asked
    found: list[list[Overlap]] = [[] for _ in texts]
    for first, second in _alike(runs, asked | given):
        shared = set(runs[first].hashes).intersection(runs[second].hashes) - asked - given
        for own, other in ((first, second), (second, first)):
            if len(found[own]) < _MOST_HOLDERS and (overlap := _located(texts[own], runs[own], shared, other)):
                found[own].append(overlap)
    for own, text in enumerate(texts if given else ()):
        unquoted = _QUOTED.sub(lambda quotation: "x" * len(quotation[0]), text)
        lifted = _located(unquoted, _runs(unquoted), given, SOURCES)
        words = 0 if lifted is None else lifted.share * _runs(unquoted).words
        if lifted and words >= min(2 * _FEWEST_SHARED, max(_FEWEST_SHARED, _SHARE_LIFTED * runs[own].words)):
            found[own].append(Overlap(SOURCES, lifted.spans, words / runs[own].words))
    return found


def _alike(runs: Sequence[_Runs], ignored: set[int]) -> list[tuple[int, int]]:
    holders = defaultdict(list)
    for number, each in enumerate(runs):
        for run in set(each.hashes) - ignored:
            holders[run].append(number)
    theirs_alone: Counter[tuple[int, ...]] = Counter()
    in_common: Counter[tuple[int, int]] = Counter()
    for numbers, count in Counter(tuple(numbers) for numbers in holders.values() if len(numbers) > 1).items():
        if len(numbers) == 2:
            theirs_alone[numbers] += count
        # Among very many holders, each is compared with the first few, which is enough to flag them all.
        pairs = (
            combinations(numbers, 2)
            if len(numbers) <= _MOST_HOLDERS
            else ((a, b) for a in numbers[:_MOST_NAMED] for b in numbers if a < b)
        )
        for pair in pairs:
            in_common[pair] += count

    def are_alike(pair: tuple[int, int]) -> bool:
        shorter, longer = sorted(len(runs[number].hashes) for number in pair)
        by_two = theirs_alone[pair] >= max(_FEWEST_SHARED, _SHARE_OF_TWO * shorter)
        by_many = in_common[pair] >= max(_FEWEST_OF_MANY, _SHARE_OF_MANY * shorter)
        return by_two or by_many or in_common[pair] >= max(_SHORTEST_PASSAGE, 0.9 * longer)

    return sorted(pair for pair, count in in_common.items() if count >= _SHORTEST_PASSAGE and are_alike(pair))


@lru_cache(maxsize=500)
def _runs(text: str) -> _Runs:
    words = [word.casefold() for word in WORD.findall(text.replace("’", "'"))]
    unspaced = len(re.findall(f"[{CJK}]", text)) > len(words) / 2
    length = _RUN_CHARACTERS if unspaced else _RUN_WORDS
    hashes = map(hash, zip(*(words[start:] for start in range(length)), strict=False))
    return _Runs(array("q", hashes), length, len(words))


def _located(text: str, runs: _Runs, shared: set[int], other: int) -> Overlap | None:
    stretches = _joined((at, at + runs.length) for at, run in enumerate(runs.hashes) if run in shared)
    stretches = [
        (start, end) for start, end in stretches if end - start >= max(_SHORTEST_PASSAGE, runs.length + 3)
    ] or ([] if other == SOURCES else stretches)
    if not stretches:
        return None
    tokens = list(WORD.finditer(text))
    spans = [(tokens[start].start(), tokens[end - 1].end()) for start, end in stretches]
    return Overlap(other, spans, sum(end - start for start, end in stretches) / runs.words)


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in spans:
        joined.append((joined.pop()[0], end) if joined and start <= joined[-1][1] else (start, end))
    return joined
