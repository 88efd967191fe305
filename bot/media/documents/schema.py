"""A document, whatever its format was."""

from dataclasses import dataclass, field

Grid = list[list[str]]


@dataclass(frozen=True)
class Passage:
    """A paragraph, a heading, an item of a list or a row of a table, on one line."""

    text: str
    heading: int = 0
    """Its level from 1, or 0 for running text."""
    page: int | None = None
    """Where it starts, from 1, in a format that has pages."""


@dataclass(frozen=True)
class Document:
    passages: list[Passage]
    tables: list[Grid] = field(default_factory=list)
    """Their text is among the passages too."""
    pages: int | None = None
    has_pictures: bool = False

    @property
    def text(self) -> str:
        """With an empty line between passages."""
        return "\n\n".join(passage.text for passage in self.passages)


def table_passages(grid: Grid) -> list[Passage]:
    """A table of one column is only a frame round paragraphs."""
    if all(len(row) == 1 for row in grid):
        return [Passage(line) for (cell,) in grid for line in cell.split("\n")]
    return [Passage(" | ".join(" ".join(cell.split()) for cell in row if cell.strip())) for row in grid]
