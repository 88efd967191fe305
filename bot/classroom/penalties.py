"""Tells a mark that punishes a pupil's conduct from one that judges the writing."""

from agents.grading.schema import GradeResult

_MISCONDUCT = frozenset({"similar", "from_source", "addresses_marker"})
_FAR_BELOW = 0.25


def is_penalty(draft: GradeResult | None, total: float) -> bool:
    """A penalty is far below the draft, and is either a zero or given to work that was flagged for cheating."""
    if draft is None or draft.total is None or draft.total - total < _FAR_BELOW:
        return False
    return total == 0 or not _MISCONDUCT.isdisjoint(draft.flags)
