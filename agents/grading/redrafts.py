"""What changed between two drafts of an essay, and which slips a writer keeps making."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from agents.grading.manuscript import CJK, Span, count_words
from agents.grading.schema import Correction, GradeResult, Remark
from agents.grading.slips import SLIP_STEP, SlipPattern, slip_patterns

_TOKEN = re.compile(rf"[^\W{CJK}]+(?:['’][^\W{CJK}]+)*|\S")
_MOST_COMPARED_CLOSELY = 3000
"""Past this many tokens, the commonest ones no longer anchor the comparison, which keeps it quick."""
_SHORTEST_KEPT = 3
"""Fewer tokens between two changes are part of one change."""
_ESSAYS_REMEMBERED = 5


@dataclass(frozen=True)
class Change:
    before: str
    after: str
    start: int
    end: int
    """Where `after` stands in the new draft."""

    @property
    def kind(self) -> Literal["added", "removed", "reworded"]:
        return "reworded" if self.before and self.after else "added" if self.after else "removed"


@dataclass(frozen=True)
class FlaggedPassage:
    step: Remark
    """A next step of the earlier draft."""
    touched: bool
    """Its passage was changed, or something was added right after it. That need not mean that it is better."""


@dataclass(frozen=True)
class RedraftChanges:
    before: GradeResult
    after: GradeResult
    changes: list[Change]
    words_added: int
    words_removed: int
    flagged: list[FlaggedPassage]
    slips_mended: list[Correction]
    slips_left: list[Correction]
    """These two divide the earlier draft's slips."""
    slips_new: list[Correction]


def compare_drafts(before_text: str, before: GradeResult, after_text: str, after: GradeResult) -> RedraftChanges:
    """Each text is the one that its result quotes. Only paragraph breaks count among changes of spacing."""
    old, new = _tokens(before_text), _tokens(after_text)
    matcher = SequenceMatcher(
        None,
        [before_text[start:end].strip() for start, end in old],
        [after_text[start:end].strip() for start, end in new],
        autojunk=max(len(old), len(new)) > _MOST_COMPARED_CLOSELY,
    )
    edits = [opcode[1:] for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
    touched = [_span(old, first, last) for first, last, _, _ in edits]
    changes = []
    for first, last, new_first, new_last in _merged(edits):
        (was_start, was_end), (start, end) = _span(old, first, last), _span(new, new_first, new_last)
        changes.append(Change(before_text[was_start:was_end], after_text[start:end], start, end))
    still_there = Counter(map(_slip_key, after.corrections))
    mended, left = [], []
    for slip in sorted(before.corrections, key=lambda slip: _is_touched(slip.quote.start, slip.quote.end, touched)):
        if still_there[_slip_key(slip)] > 0:
            still_there[_slip_key(slip)] -= 1
            left.append(slip)
        else:
            mended.append(slip)
    slips_new: list[Correction] = []
    for slip in reversed(after.corrections):
        if still_there[_slip_key(slip)] > 0:
            still_there[_slip_key(slip)] -= 1
            slips_new.insert(0, slip)

    def was_touched(step: Remark) -> bool:
        if any(step.kind == SLIP_STEP + slip.pattern for slip in mended):
            return True
        return step.quote is not None and _is_touched(step.quote.start, step.quote.end, touched)

    return RedraftChanges(
        before=before,
        after=after,
        changes=changes,
        words_added=sum(count_words(after_text[slice(*_span(new, first, last))]) for _, _, first, last in edits),
        words_removed=sum(count_words(before_text[start:end]) for start, end in touched),
        flagged=[FlaggedPassage(step, was_touched(step)) for step in before.next_steps if step.quote],
        slips_mended=mended,
        slips_left=left,
        slips_new=slips_new,
    )


def recurring_slips(results: Sequence[GradeResult]) -> list[SlipPattern]:
    """The patterns in a writer's latest essay that their last few also had, the most stubborn first."""
    recent = results[-_ESSAYS_REMEMBERED:]
    essays = Counter(pattern.key for result in recent for pattern in slip_patterns(result.corrections))
    patterns = slip_patterns(recent[-1].corrections) if recent else []
    recurring = [replace(pattern, essays=essays[pattern.key]) for pattern in patterns if essays[pattern.key] > 1]
    return sorted(recurring, key=lambda pattern: -pattern.essays)


def _tokens(text: str) -> list[Span]:
    return [token.span() for token in re.finditer(rf"{_TOKEN.pattern}|\n\s*", text.rstrip())]


def _span(tokens: Sequence[Span], first: int, last: int) -> Span:
    """An empty run of tokens stands right after the token before it."""
    if first < last:
        return tokens[first][0], tokens[last - 1][1]
    return (tokens[first - 1][1],) * 2 if first else (0, 0)


def _merged(edits: Sequence[tuple[int, int, int, int]]) -> list[tuple[int, int, int, int]]:
    merged: list[tuple[int, int, int, int]] = []
    for first, last, new_first, new_last in edits:
        if merged and first - merged[-1][1] < _SHORTEST_KEPT:
            first, _, new_first, _ = merged.pop()
        merged.append((first, last, new_first, new_last))
    return merged


def _is_touched(start: int, end: int, edits: Sequence[Span]) -> bool:
    return any(
        start - 1 <= first <= end + 2 if first == last else first < end and start < last for first, last in edits
    )


def _slip_key(slip: Correction) -> tuple[str, str]:
    return slip.kind, slip.quote.text
