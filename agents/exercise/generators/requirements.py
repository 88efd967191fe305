"""What a drawn question must have or lack, beyond being of its skill."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.request.mentions import fold
from agents.exercise.generators.request.schema import Detail, Trait
from agents.exercise.generators.schema import GeneratedQuestion

_STEM = 7
_MARKS: dict[Trait, re.Pattern[str]] = {
    "fractions": re.compile(r"\\[dt]?frac|\d/\d"),
    "negatives": re.compile(r"(?:^|[$({\[\]=;,<>]|\\times|\\div|\\[lg]eq?)\s*-\s*(?:\d|\\frac|\\sqrt|[a-z])"),
    "decimals": re.compile(r"\d(?:\.|\{,\})\d"),
    "roots": re.compile(r"\\sqrt"),
    "brackets": re.compile(r"(?<![A-Zfgh])\([^(),;]*[-+][^(),;]*\)"),
}


class Requirements(BaseModel, frozen=True):
    """They stay with the question, so that version B and each pupil's own numbers meet them too."""

    shown: tuple[Detail, ...] = ()
    avoided: tuple[Detail, ...] = ()
    figure: bool | None = None
    choices: bool = False
    parts: int | None = None
    """A problem must have at least this many parts, and is cut there."""

    def are_met_by(self, parts: Sequence[GeneratedQuestion]) -> bool:
        return (
            all(any(shows(part, detail) for part in parts) for detail in self.shown)
            and not any(shows(part, detail) for part in parts for detail in self.avoided)
            and self.figure in (None, any(part.figure for part in parts))
            and (not self.choices or all(map(can_be_multiple_choice, parts)))
            and len(parts) >= (self.parts or 0)
        )


def can_be_multiple_choice(question: GeneratedQuestion) -> bool:
    """It needs two wrong options, unless it has only one, as a question of yes or no does."""
    return len(question.misconceptions) >= (1 if question.kind == "choice" else 2)


def shows(question: GeneratedQuestion, detail: Detail) -> bool:
    if detail.trait == "calculator":
        return question.places is not None and r"\approx" in question.solution
    if detail.trait:
        return has_trait(f"{question.context} {question.text}", f"${question.answer_latex}$", detail.trait)
    names = SKILLS[question.skill].names.values()
    written = fold(" ".join([question.context, question.text, question.solution, question.hint, *names]))
    return all(_stem(word) in written for word in fold(detail.words).replace("-", " ").split())


def has_trait(text: str, answer: str, trait: Trait) -> bool:
    """The text and the answer are Markdown."""
    if trait == "untidy_answers":
        return any(_MARKS[mark].search(answer) for mark in ("fractions", "decimals", "roots"))
    formulas = re.findall(r"\$[^$]+\$", f"{text} {answer}")
    return trait in _MARKS and any(map(_MARKS[trait].search, formulas))


def _stem(word: str) -> str:
    return re.sub(r"(?<=[a-z]{3})(?:ing|ies|es|[sx])$", "", word)[:_STEM]
