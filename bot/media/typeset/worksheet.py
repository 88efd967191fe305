"""Worksheets and their keys, as an A4 PDF or as pictures for a phone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from agents.exercise.schema import Exercise, Question
from agents.isolation.pool import IsolationError, IsolationPool
from agents.language import Language, from_code
from bot.locales import Words
from bot.media.typeset.compiler import PRELOAD, TypesetError, compile_pdf, compile_pictures, font_families
from bot.media.typeset.content import Node, blocks
from bot.media.typeset.unicode import to_unicode

T = TypeVar("T")

_TEMPLATE = Path(__file__).with_name("worksheet.typ")
_PIXELS_PER_INCH = 298
"""1080 pixels across."""
_LINES_A_PICTURE = 28
"""Chats shrink a picture that is much taller than a screen until it cannot be read."""
_CHARACTERS_A_LINE = 42
_LINES_A_PAGE = 44


@dataclass(frozen=True)
class Printout:
    versions: Sequence[tuple[str, Exercise]]
    """Each with its letter, or with none when it stands alone."""
    language: Language
    """For the labels of a sheet whose own language the interface lacks."""
    key: bool = False


async def as_pdf(pool: IsolationPool, printout: Printout) -> bytes | None:
    """None when it cannot be typeset, which leaves the text version."""
    return await _typeset(pool, _pdf, printout)


async def as_pictures(pool: IsolationPool, printout: Printout) -> list[bytes]:
    return await _typeset(pool, _pictures, printout) or []


def verdict(question: Question, words: Words) -> str:
    """How far a key was checked, as Markdown."""
    if question.generated:
        return words("exercise.check.computed")
    if question.check.status == "failed" and question.check.expected:
        return words("exercise.check.differs", expected=f"${question.check.expected}$")
    return words(f"exercise.check.{question.check.status}")


def sources(exercise: Exercise, words: Words) -> str:
    cited = [
        words("exercise.on_pages", heading=citation.heading, pages=", ".join(map(str, citation.pages)))
        if citation.pages
        else citation.heading
        for citation in exercise.sheet.citations
    ]
    return words("exercise.sources", sources=" · ".join(cited)) if cited else ""


async def _typeset(pool: IsolationPool, render: Callable[[Printout, bool], T], printout: Printout) -> T | None:
    for formulas_as_text in (False, True):
        try:
            return await pool.run(render, printout, formulas_as_text, preload=PRELOAD)
        except (TypesetError, IsolationError):
            continue
    return None


def _pdf(printout: Printout, formulas_as_text: bool) -> bytes:
    return compile_pdf(_TEMPLATE, _Layout(printout, formulas_as_text).data("a4"))


def _pictures(printout: Printout, formulas_as_text: bool) -> list[bytes]:
    return compile_pictures(_TEMPLATE, _Layout(printout, formulas_as_text).data("phone"), _PIXELS_PER_INCH)


class _Layout:
    def __init__(self, printout: Printout, formulas_as_text: bool) -> None:
        self._printout = printout
        self._as_text = formulas_as_text
        self._language = printout.versions[0][1].sheet.language
        self._words = Words(from_code(self._language) or printout.language)

    def data(self, paper: str) -> Node:
        sheets = []
        for letter, exercise in self._printout.versions:
            numbered = list(enumerate(exercise.sheet.questions, start=1))
            parts = self._screens(exercise) if paper == "phone" else [numbered]
            for part in parts:
                questions = [self._question(number, question) for number, question in part]
                footer = sources(exercise, self._words) if part is parts[-1] else ""
                own = {"questions": questions, "opens": part is parts[0], "footer": footer[:300]}
                sheets.append(self._heading(letter, exercise) | own)
        return {
            "paper": paper,
            "language": self._language,
            "fonts": font_families(self._language),
            "words": {name: self._words(f"exercise.page.{name}") for name in ("answer", "hint")},
            "sheets": sheets,
        }

    def _blocks(self, markdown: str) -> list[Node]:
        if self._language == "fr":
            markdown = re.sub(r"(?<=[^\s\\]) ([:;?!»](?:\s|$))", "\u00a0\\1", markdown).replace("« ", "«\u00a0")
        return blocks(markdown, self._as_text)

    def _heading(self, letter: str, exercise: Exercise) -> Node:
        words, is_key, sheet = self._words, self._printout.key, exercise.sheet
        badges = [words("exercise.page.key")] * is_key + [words("exercise.version", letter=letter)] * bool(letter)
        used = _lines(sheet.introduction) / 2 + sum(_lines(question.text) * 0.8 for question in sheet.questions)
        return {
            "name": to_unicode(sheet.title),
            "title": self._blocks(sheet.title),
            "badge": " · ".join(badges),
            "warning": words("exercise.page.unapproved") if exercise.status == "unapproved" else "",
            "introduction": self._blocks(sheet.introduction),
            "fields": [] if is_key else [words(f"exercise.page.{name}") for name in ("name", "class", "date")],
            # What is left of the page is shared out as room to write in.
            "gap": max(1.6, min(7, (_LINES_A_PAGE - used) / len(sheet.questions))),
        }

    def _question(self, number: int, question: Question) -> Node:
        node: Node = {"number": number, "text": self._blocks(question.text)}
        if not self._printout.key:
            return node
        return node | {
            "answer": self._blocks(question.shown_answer or question.answer),
            "check": question.check.status,
            "verdict": self._blocks(verdict(question, self._words)),
            "solution": self._blocks(question.solution),
            "hint": self._blocks(question.further_hint),
        }

    def _screens(self, exercise: Exercise) -> list[list[tuple[int, Question]]]:
        screens: list[list[tuple[int, Question]]] = [[]]
        used = _lines(exercise.sheet.introduction)
        for number, question in enumerate(exercise.sheet.questions, start=1):
            shown = (
                [question.shown_answer, "check", question.solution, question.further_hint] if self._printout.key else []
            )
            needed = 1 + sum(map(_lines, [question.text, *shown]))
            if screens[-1] and used + needed > _LINES_A_PICTURE:
                screens.append([])
                used = 0
            screens[-1].append((number, question))
            used += needed
        return screens


def _lines(markdown: str) -> int:
    """About how many lines of a phone it fills."""
    lines = to_unicode(markdown).splitlines()
    widths = (len(line) + len(re.findall("[\u3000-\u9fff]", line)) for line in lines)
    return sum(1 + width // _CHARACTERS_A_LINE for width in widths) + ("frac" in markdown) + markdown.count("\\\\")
