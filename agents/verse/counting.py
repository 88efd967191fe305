"""Counts a line whose words may each be said in more than one way."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

LICENCE = 100
"""The cost of a pronunciation that only a poet would use. Ordinary variants cost far less."""


@dataclass(frozen=True)
class Word:
    text: str
    counts: dict[int, int]
    """The cost of each possible count; the usual one costs nothing. Empty when the word cannot be read."""
    mute_ending: bool = False
    """Its last counted syllable is a French mute e, which cannot carry the caesura."""


@dataclass(frozen=True)
class Scansion:
    counts: tuple[int, ...]
    cost: int

    @property
    def total(self) -> int:
        return sum(self.counts)


def scansions(words: Sequence[Word]) -> dict[int, Scansion]:
    """The most natural way to reach each possible total."""
    best = {0: Scansion((), 0)}
    for word in words:
        longer: dict[int, Scansion] = {}
        for total, scansion in best.items():
            for count, cost in word.counts.items():
                if total + count not in longer or scansion.cost + cost < longer[total + count].cost:
                    longer[total + count] = Scansion((*scansion.counts, count), scansion.cost + cost)
        best = longer
    return best


def fit(words: Sequence[Word], wanted: Container[int], most_cost: int) -> Scansion | None:
    """The way that gives a wanted total, or else the most natural way. None when a word cannot be read."""
    ways = sorted(scansions(words).values(), key=lambda way: way.cost)
    return next((way for way in ways if way.total in wanted and way.cost <= most_cost), ways[0] if ways else None)
