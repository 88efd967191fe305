"""Finds the themes that a request names, and leaves alone the towns that are named like them."""

import re

from agents.conversation import vocabulary
from agents.verse.themes import themes
from agents.weather.gazetteer import cities, folded, is_region

_WORD_BEFORE = re.compile(r"([A-ZÀ-Ý][\w'-]*) $")
_WORD_AFTER = re.compile(r"(,?) ([A-ZÀ-Ý][\w'-]*(?: [A-Z]\w+)?)")
_REFUSED = re.compile(
    r"(?:\b(?:not|no|without|instead of|pas|sans|au lieu d[eu'])(?: \w+){0,2} ?|不要写?|[别別][写寫])$", re.I
)
_REFUSED_AFTER = re.compile("ではなく|じゃなく")


def take_themes(text: str) -> tuple[list[str], str]:
    """The themes in the order in which `tidy` text names them, and the text without them."""
    found: dict[str, int] = {}
    rest = text
    for name, theme in themes().items():
        for match in theme.asked.finditer(rest):
            if _is_in_a_name(match):
                continue
            if not (_REFUSED.search(text[: match.start()]) or _REFUSED_AFTER.match(text, match.end())):
                found.setdefault(name, match.start())
            rest = rest[: match.start()] + "\0".ljust(len(match[0]), "\0") + rest[match.end() :]
    if rest == text:
        return [], text
    wider = {themes()[name].within for name in found}
    named = [name for name in sorted(found, key=found.__getitem__) if name not in wider]
    return named, vocabulary.AROUND_THEMES.sub(" ; ", re.sub("\0+", " ; ", rest))


def _is_in_a_name(match: re.Match[str]) -> bool:
    """Winter Park, Silver Spring, and Spring, Texas; but not Paris Spring, or Christmas in Paris."""
    if not match[0][0].isupper():
        return False
    before, after = _WORD_BEFORE.search(match.string[: match.start()]), _WORD_AFTER.match(match.string, match.end())
    if after and after[1]:
        return is_region(after[2])
    neighbours = [before[1] if before else "", after[2] if after else ""]
    return any(
        word and word.split()[0].lower() not in vocabulary.LATIN_FILLER and folded(word) not in cities()
        for word in neighbours
    )
