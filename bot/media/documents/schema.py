"""A document, whatever its format was."""

from collections.abc import Iterator
from dataclasses import dataclass, field

Grid = list[list[str]]

SMALLEST_PHOTO = 0.08
"""A picture that covers less of a page than this cannot hold a page of writing."""

_SHORTEST_ANSWER = 200
_LONGEST_LABEL = 30


@dataclass(frozen=True)
class Passage:
    """A paragraph, a heading, an item of a list or a row of a table, on one line."""

    text: str
    heading: int = 0
    """Its level from 1, or 0 for running text."""
    page: int | None = None
    """Where it starts, from 1, in a format that has pages."""
    table: int | None = None
    """The position, among the document's tables, of the one that it stands in."""


@dataclass(frozen=True)
class EmbeddedPicture:
    share: float | None = None
    """The part of a page that it covers, if the format says."""
    part: str = ""
    """Its name inside a DOCX or ODT package."""


@dataclass(frozen=True)
class Document:
    passages: list[Passage]
    tables: list[Grid] = field(default_factory=list)
    """Their text is among the passages too."""
    pages: int | None = None
    pictures: list[EmbeddedPicture] = field(default_factory=list)
    scanned_pages: list[int] = field(default_factory=list)
    """The pages of a PDF, from 1, that are pictures with no text."""
    struck: str = ""
    """The text that is struck through, which the passages leave out."""
    has_links: bool = False
    is_ruled: bool = False
    """Whether a PDF draws the upright lines of a table."""
    table_names: list[str] = field(default_factory=list)
    """The names of a workbook's sheets."""

    @property
    def text(self) -> str:
        """With an empty line between passages."""
        return "\n\n".join(passage.text for passage in self.passages)

    def blocks(self) -> Iterator[Passage | Grid]:
        """Yields the passages and the tables in order. A table that only frames others gives way to them."""
        done = 0
        for passage in self.passages:
            if passage.table is None:
                yield passage
            elif passage.table >= done:
                inner = [
                    table for table in self.tables[done : passage.table] if len(table) > 1 and any(map(any, table))
                ]
                yield from inner or [self.tables[passage.table]]
                done = passage.table + 1


def table_passages(grid: Grid, position: int) -> list[Passage]:
    """Returns a row as one passage, but the paragraphs of a frame or an answer box one by one."""
    if all(len(row) == 1 for row in grid):
        return [Passage(line, table=position) for (cell,) in grid for line in cell.split("\n")]
    is_form = any(_is_answer(cell) for row in grid for cell in row)
    texts: list[str] = []
    for row in grid:
        cells = [cell for cell in row if cell.strip()]
        if any(map(_is_answer, cells)):
            texts += [line for cell in cells for line in cell.split("\n")]
        elif is_form and len(cells) == 2 and len(cells[0]) < _LONGEST_LABEL:
            texts.append(" ".join(f"{cells[0].rstrip(':： ')}: {cells[1]}".split()))
        else:
            texts.append(" | ".join(" ".join(cell.split()) for cell in cells))
    return [Passage(text, table=position) for text in texts]


def _is_answer(cell: str) -> bool:
    return "\n" in cell and len(cell.encode(errors="replace")) > _SHORTEST_ANSWER
