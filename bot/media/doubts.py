"""What a reader is not sure of, as a question that buttons can answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.locales import Words
from bot.messages import shorten

MOST_CHOICES = 8


@dataclass(frozen=True)
class Option:
    name: str
    """Its phrase is `doubts.KIND.NAME`."""
    detail: str = ""


@dataclass(frozen=True)
class Doubt:
    kind: str
    options: tuple[Option, ...]
    """The likeliest comes first."""
    detail: str = ""

    def question(self, words: Words) -> str:
        return words(f"doubts.{self.kind}.question", detail=shorten(self.detail, 200))

    def labels(self, words: Words) -> list[str]:
        return [words(f"doubts.{self.kind}.{each.name}", detail=shorten(each.detail, 36)) for each in self.options]

    def remedy(self, words: Words) -> str:
        """Says how to mend the file, where there are no buttons to press."""
        return words(f"doubts.{self.kind}.remedy")


class Questions:
    """Gives a reader the answers so far, in the order in which it asks, and keeps the first doubt that has none."""

    def __init__(self, answers: Sequence[int] = ()) -> None:
        self.open: Doubt | None = None
        self._answers = list(answers)

    def ask(self, kind: str, options: Sequence[Option | str], detail: str = "") -> int:
        """Returns the position of the option chosen. Until there is an answer, that is the first."""
        offered = tuple(Option(each) if isinstance(each, str) else each for each in options[:MOST_CHOICES])
        if self.open is None:
            if self._answers and 0 <= self._answers[0] < len(offered):
                return self._answers.pop(0)
            self.open = Doubt(kind, offered, detail)
        return 0
