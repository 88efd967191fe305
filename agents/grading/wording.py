"""The phrases in which the grader words rubrics and its own feedback."""

from collections.abc import Iterable
from pathlib import Path

from agents.language import Catalogue, Language

PHRASES = Catalogue(Path(__file__).with_name("phrases"))


def comma_list(parts: Iterable[str], language: Language) -> str:
    return ("、" if language in ("zh", "ja") else ", ").join(parts)


def quoted_list(words: Iterable[str], language: Language) -> str:
    return comma_list((PHRASES.text(language, "feedback.quoted", word=word) for word in words), language)


def joined(sentences: Iterable[str], language: Language) -> str:
    return ("" if language in ("zh", "ja") else " ").join(filter(None, sentences))
