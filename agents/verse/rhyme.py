"""Rhyme schemes, for any language that can say whether two words rhyme."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Literal

from agents.verse.schema import VerseCheck, VerseFinding

Rhyme = Literal["full", "near", "unknown", "none"]
Compare = Callable[[str, str], Rhyme]

_BEST_FIRST: tuple[Rhyme, ...] = ("full", "near", "unknown", "none")
_REACH = 5
# The later and the earlier line of each rhyme, in ABAB, AABB, ABBA and ABCB.
_QUATRAINS = (((2, 0), (3, 1)), ((1, 0), (3, 2)), ((2, 1), (3, 0)), ((3, 1),))
_EVEN_WITHIN = 2
_OCTAVES = ("ababcdcd", "abbacddc", "ababcddc", "abbacdcd", "aabbccdd")
_SESTETS = (
    "efefgg",
    "efgefg",
    "eefgfg",
    "eefggf",
    "effegg",
    "efefef",
    "efgfeg",
    "efgegf",
    "efggef",
    "efgfge",
    "efggfe",
)


def check_limerick(check: VerseCheck, ends: Sequence[str], compare: Compare) -> None:
    partners = {1: [0], 3: [2], 4: [0, 1]}
    if compare(ends[0], ends[1]) == "none" and compare(ends[1], ends[4]) in ("full", "near"):
        partners = {0: [1], 3: [2], 4: [1]}
    for index, others in partners.items():
        _judge(check, ends, compare, index, others)
    _letter(check, ends, compare)


def check_quatrain(check: VerseCheck, ends: Sequence[str], compare: Compare) -> None:
    """The scheme with the fewest missed rhymes names the faults, and among those the one with the most rhymes made."""

    def distance(pairs: Sequence[tuple[int, int]]) -> tuple[int, int, int]:
        found = [compare(ends[index], ends[other]) for index, other in pairs]
        return found.count("none"), found.count("unknown"), -found.count("full")

    for index, other in min(_QUATRAINS, key=distance):
        _judge(check, ends, compare, index, [other])
        count, wanted = check.lines[index].count, check.lines[other].count
        if count and wanted and abs(count - wanted) > _EVEN_WITHIN:
            uneven = VerseFinding(
                code="uneven", line=index + 1, other_line=other + 1, found=count, expected=str(wanted)
            )
            check.advice.append(uneven)
    _letter(check, ends, compare)


def check_sonnet(check: VerseCheck, ends: Sequence[str], compare: Compare) -> None:
    """Poets vary the scheme, so any will do in which every line has a rhyme nearby. The closest one names faults."""

    def partners(scheme: str, index: int) -> list[int]:
        return [other for other, letter in enumerate(scheme) if letter == scheme[index] and other != index]

    def distance(scheme: str) -> int:
        return sum(_BEST_FIRST.index(_best(ends, compare, index, partners(scheme, index))[0]) for index in range(14))

    scheme = min((octave + sestet for octave in _OCTAVES for sestet in _SESTETS), key=distance)
    judged: set[int] = set()
    for index in reversed(range(14)):
        in_scheme, nearby = partners(scheme, index), _nearby(index, 14)
        elsewhere = _best(ends, compare, index, nearby)[0] == "full"
        others = nearby if elsewhere and _best(ends, compare, index, in_scheme)[0] != "full" else in_scheme
        if index not in judged:
            judged.add(_judge(check, ends, compare, index, others))
    _letter(check, ends, compare)


def advise_on_rhyme(check: VerseCheck, ends: Sequence[str], compare: Compare) -> None:
    """For lines whose form is their metre alone."""
    for index, end in enumerate(ends):
        if len(ends) > 1 and _best(ends, compare, index, _nearby(index, len(ends)))[0] == "none":
            check.advice.append(VerseFinding(code="blank_verse", line=index + 1, words=[end]))
    _letter(check, ends, compare)


def _nearby(index: int, lines: int) -> list[int]:
    return [other for other in range(max(0, index - _REACH), min(lines, index + _REACH + 1)) if other != index]


def _best(ends: Sequence[str], compare: Compare, index: int, others: Sequence[int]) -> tuple[Rhyme, int]:
    found = [(compare(ends[index], ends[other]), other) for other in others]
    return min(found, key=lambda pair: _BEST_FIRST.index(pair[0]))


def _judge(check: VerseCheck, ends: Sequence[str], compare: Compare, index: int, others: Sequence[int]) -> int:
    """Record what is wrong with a line's best rhyme among `others`, and return that other line."""
    quality, other = _best(ends, compare, index, others)
    finding = VerseFinding(code="no_rhyme", line=index + 1, other_line=other + 1, words=[ends[index], ends[other]])
    if quality == "none":
        check.faults.append(finding)
    elif quality == "near":
        check.advice.append(finding.model_copy(update={"code": "near_rhyme"}))
    elif quality == "unknown":
        check.unread += [word for word in finding.words if compare(word, "a") == "unknown"]
    elif ends[index].lower() == ends[other].lower():
        check.advice.append(finding.model_copy(update={"code": "same_word"}))
    return other


def _letter(check: VerseCheck, ends: Sequence[str], compare: Compare) -> None:
    used = 0
    for index, line in enumerate(check.lines):
        quality, other = _best(ends, compare, index, _nearby(index, index)) if index else ("none", 0)
        if quality == "near" and _best(ends, compare, index, _nearby(index, len(ends)))[0] == "full":
            quality = "none"
        if quality in ("full", "near"):
            line.rhyme = check.lines[other].rhyme
        else:
            line.rhyme, used = ascii_uppercase[used % 26], used + 1
