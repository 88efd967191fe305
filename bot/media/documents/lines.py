"""What printing does to text: words cut at the end of a line, page numbers and running headers."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from agents.wrapping import UNSPACED, is_closed

_PAGE_NUMBER = re.compile(
    r"[-–—(\[\s]*(?:page|p\.|第)?\s*\d{1,4}\s*(?:[页頁]|ページ)?\s*(?:[/|,，]?\s*(?:of|sur|de|共)?\s*\d{1,4}\s*[页頁]?)?[-–—)\]\s]*"
    r"|\d{1,4}\s*\|\s*P ?a ?g ?e",
    re.IGNORECASE,
)
_EDGE_LINES = 3
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_FRENCH_COMPOUND = re.compile(
    r"(?:peut|est|au|là|quelques|grands?|week|celui|celle|ceux|vis|rendez|arc|après|demi|non|dix|vingt)-.*"
    r"|.*-(?:je|il|ils|elles?|nous|vous|moi|toi|mêmes?|là|à|t|dire|être)"
)


def furniture(pages: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """The (page, line) of page numbers and running headers, given each page's lines from top to bottom."""

    def pattern(line: str) -> str:
        return re.sub(r"\d+", "#", " ".join(line.split()))

    found: set[tuple[int, int]] = set()
    for edge in (range(_EDGE_LINES), range(-1, -_EDGE_LINES - 1, -1)):
        places = [[place % len(page) for place in edge if -len(page) <= place < len(page)] for page in pages]
        seen = Counter(
            shape for page, near in zip(pages, places, strict=True) for shape in {pattern(page[at]) for at in near}
        )
        for number, page in enumerate(pages):
            for place in places[number]:
                line = page[place].strip()
                is_prose = is_closed(line) or (line[:1].islower() and len(line.split()) >= 8)
                running = seen[pattern(line)] >= max(2, 0.4 * len(pages)) and not is_prose
                if not (running or (len(line) < 30 and _PAGE_NUMBER.fullmatch(line))):
                    break
                found.add((number, place))
    return found


class Joiner:
    """Joins the lines of a paragraph. `typeset` lines may be hyphenated anywhere; typed ones seldom are."""

    def __init__(self, whole_text: str, typeset: bool) -> None:
        self._text = whole_text
        self._typeset = typeset

    def join(self, lines: Sequence[str]) -> str:
        pieces = [lines[0].strip()]
        for line in filter(None, map(str.strip, lines[1:])):
            before = pieces[-1]
            if before.endswith("\xad") or (before.endswith(("-", "‐")) and self._cuts_a_word(before[:-1], line)):
                pieces[-1] = before[:-1]
            elif not (
                re.search(r"\S[-‐–—]$", before[-2:])
                or (UNSPACED.match(before[-1:]) and UNSPACED.match(line))
                or (UNSPACED.search(before[-3:]) and UNSPACED.search(line[:3]) and not before[-1].isalpha())
            ):
                pieces.append(" ")
            pieces.append(line)
        return "".join(pieces)

    @cached_property
    def _own_words(self) -> set[str]:
        return set(_WORD.findall(self._text.lower()))

    def _cuts_a_word(self, before: str, after: str) -> bool:
        from agents.grading.scorer.lexicon import word_shares

        start, end = re.search(r"[^\W\d_]+$", before[-40:]), re.match(r"[^\W\d_]+", after)
        if not (start and end) or (end[0][0].isupper() and not start[0].isupper()):
            return False
        first, second = start[0].lower(), end[0].lower()
        if f"{first}-{second}" in self._own_words:
            return False
        if first + second in self._own_words:
            return True
        if _FRENCH_COMPOUND.fullmatch(f"{first}-{second}") and "the" not in self._own_words:
            return False
        english = word_shares()
        both_words = first in english and second in english and "the" in self._own_words
        if first + second in english:
            return self._typeset or not both_words or min(len(first), len(second)) < 4
        if before[: -len(first)].endswith("-"):
            return False  # as in `39-year-olds`
        return not both_words and (self._typeset or "the" not in self._own_words)
