"""The values that go into and come out of the mathematical checks."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

Kind = Literal[
    "equivalent",
    "factored",
    "expanded",
    "reduced",
    "lowest_terms",
    "single_fraction",
    "completed_square",
    "set",
    "interval",
    "scientific",
    "equation",
    "rational_denominator",
    "decimal",
    "tuple",
    "choice",
]
"""What an answer must be, besides equal to the key."""
KINDS: tuple[Kind, ...] = get_args(Kind)

Locale = Literal["en", "fr"]
"""How numbers are written: `1.5` and `(2, 3]`, or `1,5` and `]2 ; 3]`."""


def locale_of(language: str) -> Locale:
    """Chinese and Japanese write numbers as English does."""
    return "fr" if language.lower().startswith("fr") else "en"


AnswerOutcome = Literal["right", "wrong_form", "wrong", "unreadable"]


class Verdict(BaseModel, frozen=True):
    outcome: AnswerOutcome
    """`wrong_form` is equal to the key, but not in the form asked."""
    code: str
    """Names the cause, such as `not_factored`, so that a chat can word it in the pupil's language."""
    reason: str
    """The cause, in English."""

    @property
    def correct(self) -> bool | None:
        return None if self.outcome == "unreadable" else self.outcome == "right"


Operation = Literal[
    "none",
    "evaluate",
    "simplify",
    "expand",
    "factorise",
    "complete_square",
    "solve",
    "compare",
    "round",
    "gcd",
    "lcm",
    "image",
    "preimage",
    "derivative",
    "vector",
    "midpoint",
    "distance",
    "norm",
    "determinant",
    "dot_product",
    "slope",
    "line",
    "mean",
    "median",
    "range",
    "word_problem",
]
Formula = Annotated[str, Field(max_length=200)]


class Task(BaseModel):
    """What a question asks, for a computer algebra system to work out."""

    operation: Operation = "none"
    formulas: list[Formula] = Field(default=[], max_length=30, description="LaTeX without $, copied from the question")
    given: list[Formula] = Field(default=[], max_length=30, description="Values that the operation needs, often none")


def task_guide() -> str:
    """Returns a prompt's Markdown on how to write `task`, `answer` and `kind`. It holds braces: do not format it."""
    return Path(__file__).with_name("task_guide.md").read_text(encoding="utf-8")


KeyStatus = Literal["passed", "failed", "unchecked"]


class KeyCheck(BaseModel, frozen=True):
    status: KeyStatus
    reason: str
    """It is in English, and precise enough for a corrector to act on."""
    expected: str | None = None
    """The answer that SymPy found, in LaTeX, when it found one."""
    kind: Kind | None = None
    """The kind to store instead, when the wording asks for a form ("Factorise") and the question's kind does not."""


class FoundKey(BaseModel, frozen=True):
    """A teacher's own question, with its key."""

    text: str
    """The question, with its formulas set in LaTeX."""
    answer: str | None
    """It is None when the teacher gave no key and algebra finds none."""
    kind: Kind
    check: KeyCheck
