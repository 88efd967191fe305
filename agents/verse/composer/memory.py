"""What a reader has been sent, and so how stale a phrase would be to them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from agents.verse.composer.bank import Phrase, PhraseText

POEMS_REMEMBERED = 30
_POEMS_IN_A_ROW = 12
"""The composer goes out of its way to repeat nothing within so many. Older phrases merely come last."""


class ReaderMemory:
    def __init__(self, sent: Sequence[Sequence[str]]) -> None:
        """`sent` holds the lines of each poem, oldest first."""
        poems = sent[-POEMS_REMEMBERED:]
        first = POEMS_REMEMBERED - len(poems) + 1
        self._lines = {line_key(line): number for number, poem in enumerate(poems, first) for line in poem}
        self._last_opening = line_key(poems[-1][0]) if poems and poems[-1] else ""

    def staleness(self, phrase: Phrase) -> dict[PhraseText, int]:
        """For each wording: 0 if it is new, and otherwise the more the later it, or one of its lines, was sent."""
        met = {wording: [self._lines.get(line_key(line), 0) for line in wording] for wording in phrase.wordings}
        whole = max(map(min, met.values()))
        return {wording: max(whole, *numbers) for wording, numbers in met.items()}

    def opened_last_poem(self, options: Sequence[Phrase]) -> bool:
        return any(line_key(wording[0]) == self._last_opening for phrase in options for wording in phrase.wordings)


def is_recent(staleness: int) -> bool:
    return staleness > POEMS_REMEMBERED - _POEMS_IN_A_ROW + 1


@lru_cache(maxsize=16384)
def line_key(line: str) -> str:
    """A line is the same line whatever its case and punctuation."""
    return re.sub(r"\W", "", line.lower())
