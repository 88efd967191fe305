"""The outlines that come with Homeroom. Their names are stored and typed by users, so they never change."""

from functools import cache
from pathlib import Path

from agents.exercise.curriculum.schema import Curriculum
from agents.exercise.curriculum.sections import CurriculumParagraph, split_curriculum

SHIPPED = ("fr-seconde-2026", "england-ks4")


@cache
def shipped_curriculum(name: str) -> Curriculum:
    text = (Path(__file__).with_name("outlines") / f"{name}.md").read_text(encoding="utf-8")
    lines = (line for line in text.replace("\n  ", " ").splitlines() if line)
    return split_curriculum(
        name, [CurriculumParagraph(line.lstrip("# "), len(line) - len(line.lstrip("#"))) for line in lines]
    )
