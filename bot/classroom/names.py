"""Matching typed names and file names to a roster, and keeping names out of what a model reads."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.language import unaccented
from storage.classes import Pupil

_CJK = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "'": None, "’": None})
_MOST_CANDIDATES = 4


@dataclass(frozen=True)
class Match:
    sure: Pupil | None
    candidates: list[Pupil]
    """Likeliest first, for a person to choose from."""


def name_parts(text: str) -> list[str]:
    bare = unaccented(text.casefold()).translate(_UNACCENTED)
    return re.findall("[a-z]+|[^\\W\\d_a-z]+", unicodedata.normalize("NFC", bare))


def same_name(one: str, other: str) -> bool:
    """Whatever the case, the accents, or the order of given and family names."""
    first, second = name_parts(one), name_parts(other)
    if not first:
        return one == other
    return sorted(first) == sorted(second) or "".join(first) == "".join(second)


def match_name(text: str, roster: Sequence[Pupil]) -> Match:
    """Sure only when the text holds one pupil's whole name, or their number, and nobody else's."""
    parts = {*name_parts(text), *name_parts(re.sub("(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])", " ", text))}
    numbers = set(re.findall(r"[^\W_]{4,}", text.casefold()))
    whole = [pupil for pupil in roster if _holds_name(text, parts, pupil.name) or pupil.number.casefold() in numbers]
    # "Anna Maria Lee" also holds the name of Anna Lee.
    whole = [pupil for pupil in whole if not any(_is_part_of(pupil.name, other.name) for other in whole)]
    if len(whole) == 1 and not _shares_a_lone_name(whole[0], roster):
        return Match(whole[0], whole)
    likeness = {pupil.id: _likeness(parts, pupil.name) for pupil in roster}
    likely = sorted((pupil for pupil in roster if likeness[pupil.id]), key=lambda pupil: -likeness[pupil.id])
    return Match(None, list(dict.fromkeys([*whole, *likely]))[:_MOST_CANDIDATES])


def _holds_name(text: str, parts: set[str], name: str) -> bool:
    wanted = name_parts(name)
    if _CJK.search(name):
        return len("".join(wanted)) > 1 and "".join(wanted) in "".join(name_parts(text))
    run_together = {"".join(wanted[turn:] + wanted[:turn]) for turn in range(len(wanted))}
    return bool(wanted) and (parts >= set(wanted) or bool(parts & run_together))


def _is_part_of(name: str, longer: str) -> bool:
    short, long = name_parts(name), name_parts(longer)
    if _CJK.search(name):
        return "".join(short) != "".join(long) and "".join(short) in "".join(long)
    return set(short) < set(long)


def _shares_a_lone_name(pupil: Pupil, roster: Sequence[Pupil]) -> bool:
    """A pupil listed as plain "Sam" cannot be told from Sam Lee by a file called Sam."""
    lone = len(name_parts(pupil.name)) == 1 and not _CJK.search(pupil.name)
    return lone and any(_is_part_of(pupil.name, other.name) for other in roster)


def _likeness(parts: set[str], name: str) -> float:
    score = 0.0
    for wanted in name_parts(name):
        if _CJK.search(wanted):
            shared = max((len(set(wanted) & set(part)) for part in parts), default=0)
            score += shared if shared > 1 else 0
        elif len(wanted) > 1:
            ratios = (difflib.SequenceMatcher(None, wanted, part).ratio() for part in parts)
            score += max((ratio for ratio in ratios if ratio >= 0.75), default=0)
            score += 0.5 * any(len(wanted) > 3 and wanted in part and wanted != part for part in parts)
    return score + (0.2 * sum(wanted[0] in parts for wanted in name_parts(name)) if score else 0)


def mask_names(text: str, whole_names: Iterable[str], own_names: Iterable[str]) -> str:
    """Blank out classmates' whole names and each part of the writer's own. Every character keeps its position."""
    folded = "".join(_fold(character) for character in text)
    patterns = [_name_pattern(name) for name in (*whole_names, *own_names)]
    spans = [found.span() for pattern in filter(None, patterns) for found in re.finditer(pattern, folded)]
    for part in {part for name in own_names for part in re.findall(r"\w{2,}", "".join(map(_fold, name)))}:
        # Only with a capital: Will and Rose are ordinary words too.
        alone = re.finditer(rf"(?<![a-z]){re.escape(part)}(?![a-z])", folded)
        spans += [found.span() for found in alone if not text[found.start()].islower()]
    masked = list(text)
    for position in (position for start, end in spans for position in range(start, end)):
        if text[position].isalnum():
            masked[position] = "某" if _CJK.match(text[position]) else "x" if text[position].islower() else "X"
    return "".join(masked)


def _fold(character: str) -> str:
    return character if _CJK.match(character) else unicodedata.normalize("NFD", character)[0].lower()[0]


def _name_pattern(name: str) -> str | None:
    parts = [re.escape(part) for part in re.findall(r"\w+", "".join(map(_fold, name)))]
    if len(parts) < 2 and not (_CJK.search(name) and len(name) > 1):
        return None
    orders = (r"[\W_]{0,3}".join(parts[turn:] + parts[:turn]) for turn in range(len(parts)))
    return rf"(?<![a-z])(?:{'|'.join(orders)})(?![a-z])"
