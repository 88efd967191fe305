"""Which practice question comes next."""

import random
from collections.abc import Sequence

from agents.exercise.generators.schema import DIFFICULTIES, Difficulty

UNAIDED, HELPED, MISSED = 1.0, 0.5, 0.0
_SHARE_OF_WEAK = 0.4


def next_difficulty(results: Sequence[tuple[int, float]], start: Difficulty = 1) -> Difficulty:
    """From difficulties and scores, oldest first: down after a miss, and up after two unaided in a row."""
    if not results:
        return start
    level, score = results[-1]
    if score == MISSED:
        level -= 1
    elif list(results[-2:]) == [(level, UNAIDED)] * 2:
        level += 1
    return DIFFICULTIES[min(max(level, 1), 3) - 1]


def next_skill(skills: Sequence[str], weak: Sequence[str], lately: Sequence[str], draw: random.Random) -> str:
    """Often a weak skill, and otherwise one that has not come up `lately`. Never the last one, if there is another."""
    others = [skill for skill in skills if skill not in lately[-1:]] or skills
    due = [skill for skill in others if skill in weak]
    if due and (not lately or draw.random() < _SHARE_OF_WEAK):
        return draw.choice(due)
    return draw.choice([skill for skill in others if skill not in lately] or others)
