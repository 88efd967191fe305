"""Sorts a document's paragraphs into sections, mending the headings that its reader could only guess."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.exercise.curriculum.schema import Curriculum, CurriculumPassage, CurriculumSection
from agents.model.tokens import estimate_tokens

_BULLET = re.compile(r"([•●▪■◦・\ue000-\uf8ff]|[-−–—*+](?= )) *")
_DASHES = "-−–—*+\uf02d"
_PAGE_NUMBER = re.compile(r"[ .·…\t]+\d+$")
_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]")
_LONGEST_HEADING = 110
_LONGEST_PASSAGE = 500
_SHORTEST_CONTENTS = 4
_MINOR = 10
"""Added to the level of a heading that the table of contents leaves out."""


@dataclass(frozen=True)
class CurriculumParagraph:
    text: str
    level: int = 0
    """From 1 for a heading."""
    page: int | None = None
    indent: int = 0

    @property
    def bullet(self) -> str:
        return found[1] if (found := _BULLET.match(self.text)) else ""

    @property
    def words(self) -> str:
        """Without its bullet, or the signs of a symbol font, which no other font has."""
        return " ".join(re.sub("[\ue000-\uf8ff]", " ", self.text.removeprefix(self.bullet)).split())


def split_curriculum(name: str, paragraphs: Sequence[CurriculumParagraph]) -> Curriculum:
    """`name` is the title of a document that gives none."""
    tokens = estimate_tokens("\n".join(" ".join(paragraph.text.split()) for paragraph in paragraphs))
    kept = _follow_contents(_mend_headings([paragraph for paragraph in paragraphs if paragraph.words]))
    headings = [paragraph for paragraph in kept if paragraph.level]
    top = min((heading.level for heading in headings), default=0)
    titles = [heading for heading in headings if heading.level == top]
    if len(titles) == 1 < len(headings) and titles[0] in kept[:3]:
        name = titles[0].words
        kept.remove(titles[0])
    return Curriculum(title=name[:120], sections=_sections(kept), tokens=tokens)


def _could_head(text: str) -> bool:
    """A fraction that was laid out on three lines leaves scraps that are short, but are no headings."""
    letters = sum(character.isalpha() for character in text)
    has_word = _WORD.search(text)
    is_formula = re.search(r"=|[A-Za-z]\([^\d\W]\W*\)", text)
    return bool(has_word) and not is_formula and 0.4 * len(text) <= letters and len(text) <= _LONGEST_HEADING


def _mend_headings(paragraphs: list[CurriculumParagraph]) -> list[CurriculumParagraph]:
    mended = []
    for place, paragraph in enumerate(paragraphs):
        if paragraph.level and not _could_head(paragraph.words):
            paragraph = replace(paragraph, level=0)
        elif not paragraph.level and _is_bulleted_heading(paragraphs, place):
            paragraph = replace(paragraph, level=_MINOR)
        mended.append(paragraph)
    return mended


def _is_bulleted_heading(paragraphs: list[CurriculumParagraph], place: int) -> bool:
    """A bullet that stands alone, where an item would have others like it around it."""
    paragraph = paragraphs[place]
    around = paragraphs[max(0, place - 1) : place + 2]
    if paragraph.bullet in _DASHES or sum(other.bullet == paragraph.bullet for other in around) > 1:
        return False
    text = paragraph.words
    return place + 1 < len(paragraphs) and text[0].isupper() and text[-1].isalpha() and _could_head(text)


def _contents(paragraphs: list[CurriculumParagraph]) -> range:
    """The table of contents: the first run of lines that each come again further on."""
    last_place = {paragraph.words: place for place, paragraph in enumerate(paragraphs)}
    start = 0
    for place, paragraph in enumerate(paragraphs[:300]):
        title = _PAGE_NUMBER.sub("", paragraph.words)
        if last_place.get(title, 0) <= place or paragraph.bullet or not _could_head(title) or title.endswith("."):
            if place - start >= _SHORTEST_CONTENTS:
                return range(start, place)
            start = place + 1
    return range(0)


def _follow_contents(paragraphs: list[CurriculumParagraph]) -> list[CurriculumParagraph]:
    """Drop the table of contents. If it is indented, it knows the levels better than any guess."""
    contents = _contents(paragraphs)
    entries, body = paragraphs[contents.start : contents.stop], paragraphs[contents.stop :]
    front = paragraphs[: contents.start]
    if front and len(front[-1].words) < 20:
        front.pop()  # the word "Contents"
    indents = sorted({entry.indent for entry in entries})
    if len(indents) < 2:
        return front + body
    levels, start = {}, 0
    texts = [paragraph.words for paragraph in body]
    for entry in entries:
        if (title := _PAGE_NUMBER.sub("", entry.words)) in texts[start:]:
            start = texts.index(title, start) + 1
            levels[start - 1] = 1 + indents.index(entry.indent)
    return [replace(paragraph, level=0) for paragraph in front] + [
        replace(paragraph, level=levels.get(place) or (paragraph.level and 2 * _MINOR))
        for place, paragraph in enumerate(body)
    ]


def _sections(paragraphs: list[CurriculumParagraph]) -> list[CurriculumSection]:
    recurring = Counter(_singular(paragraph.words) for paragraph in paragraphs if paragraph.level)
    above: list[CurriculumParagraph] = []
    found: list[tuple[list[str], int | None, list[CurriculumPassage]]] = [([], None, [])]
    label = ""
    for paragraph in paragraphs:
        if not paragraph.level:
            listed = bool(paragraph.bullet)
            pieces = _pieces(paragraph.words) if listed or _WORD.search(paragraph.words) else []
            found[-1][2].extend(
                CurriculumPassage(text=text, page=paragraph.page, listed=listed, label=label) for text in pieces
            )
        elif recurring[_singular(paragraph.words)] > 2 or paragraph.level == 2 * _MINOR:
            label = paragraph.words
        else:
            above = [heading for heading in above if heading.level < paragraph.level] + [paragraph]
            found.append(([heading.words for heading in above], paragraph.page, []))
            label = ""
    return [
        CurriculumSection(path=path, page=page, passages=passages) for path, page, passages in found if path or passages
    ]


def _singular(heading: str) -> str:
    return re.sub(r"s\b", "", heading.casefold())


def _pieces(text: str) -> list[str]:
    """A long paragraph as several, so that a part of it can be quoted."""
    pieces = re.findall(rf"\S.{{0,{_LONGEST_PASSAGE}}}(?:$|(?<=[.!?])\s|。)|\S.{{0,{_LONGEST_PASSAGE}}}", text)
    return [piece.strip() for piece in pieces]
