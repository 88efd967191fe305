"""A curriculum as it is stored, and the part of it that a model is shown."""

from typing import Literal

from pydantic import BaseModel

MOST_WORDS = 100_000


class CurriculumPassage(BaseModel, frozen=True):
    """A list item or a paragraph."""

    text: str
    page: int | None = None
    listed: bool = False
    label: str = ""
    """The recurring subheading that it stands under, such as "Capacités attendues"."""


class CurriculumSection(BaseModel, frozen=True):
    path: list[str]
    """Its heading, after those above it. Empty before the first heading."""
    page: int | None = None
    passages: list[CurriculumPassage] = []


class Curriculum(BaseModel, frozen=True):
    version: Literal[1] = 1
    title: str
    sections: list[CurriculumSection]
    tokens: int
    """What sending the whole document would cost."""

    @property
    def headings(self) -> list[str]:
        """The highest level that divides the document into several parts."""
        for depth in range(6):
            names = list(dict.fromkeys(s.path[depth] for s in self.sections if len(s.path) > depth))
            if len(names) > 3:
                return names
        return list(dict.fromkeys(section.path[-1] for section in self.sections if section.path))


class Citation(BaseModel, frozen=True):
    heading: str
    pages: list[int] = []


class Excerpt(BaseModel, frozen=True):
    text: str
    sources: dict[str, Citation]
    """By the label that each section bears in `text`."""
    matched: bool
    """False when no section is about the request, so that `text` only samples them."""
