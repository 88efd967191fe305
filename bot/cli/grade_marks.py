"""The teacher's own marks, as `--marks` calibrates on them."""

import sys
from dataclasses import dataclass
from pathlib import Path

from agents.grading.calibration import FEWEST_MARKS
from agents.grading.evaluation import OVERALL
from agents.grading.rubric import Scale
from agents.isolation.pool import IsolationPool
from bot.adapters.terminal.console import printable
from bot.cli.marked_essays import read_marked_essays
from bot.locales import Words


@dataclass(frozen=True)
class TeachersMark:
    text: str
    topic: str
    mark: float


async def read_marks(pool: IsolationPool, path: Path, scale: Scale, words: Words) -> list[TeachersMark]:
    """Reads the file as `evaluate` does, and says on standard error what was assumed or skipped."""
    essays, notes = await read_marked_essays(path, None, pool, scale=scale, fewest=FEWEST_MARKS, words=words)
    for note in notes:
        print(printable(note), file=sys.stderr)
    return [TeachersMark(essay.text, essay.topic, essay.marks[OVERALL].share) for essay in essays]
