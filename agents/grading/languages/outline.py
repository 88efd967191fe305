"""An essay as paragraphs of sentences, each with the signposts that show what it is doing."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from agents.grading.languages.chinese import simplified
from agents.grading.manuscript import Manuscript, count_words
from agents.grading.schema import Quote
from agents.language import Language

LINKS = ("order", "addition", "contrast", "concession", "cause", "consequence", "conclusion")
# A Chinese or Japanese character counts as a word, so this many of them say what one French word does.
_WORD_WORTH: dict[Language, float] = {"fr": 1, "zh": 1.5, "ja": 2.2}
_SPEECH = re.compile(r'«[^»]{8,}»|「[^」]{4,}」|"[^"]{3,}[.!?。！？]"|^[—–] ?\w')
_CLOSED = re.compile(r"""[.!?。！？．…]["»」』） ]*$""")


@dataclass(frozen=True)
class Sentence:
    quote: Quote
    length: float
    """It is counted in French words."""
    signposts: dict[str, list[str]]
    """The pupil's own words, by their role in signposts.toml."""

    def does(self, *roles: str) -> bool:
        return any(role in self.signposts for role in roles)

    def signpost(self, *roles: str) -> str:
        return next(self.signposts[role][0] for role in roles if role in self.signposts)


@dataclass(frozen=True)
class LanguageOutline:
    language: Language
    paragraphs: list[list[Sentence]]
    """Titles, greetings and signatures are left out."""

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    def doing(self, *roles: str) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.does(*roles)]

    @property
    def argues(self) -> bool:
        reasoning = len(self.doing("position", "plan", "concession", "order")) * 2
        reasoning += len(self.doing("cause", "consequence", "example", "addition"))
        return reasoning >= 3 and reasoning > 1.5 * len(self.doing("time", "past", "speech"))

    @property
    def narrates(self) -> bool:
        return not self.argues and len(self.doing("time", "past", "speech")) >= 2

    def suggestion(self, role: str) -> str:
        return str(_signposts()[self.language]["suggest"][role])


def read_outline(essay: Manuscript, language: Language) -> LanguageOutline:
    text = simplified(essay.text) if language == "zh" else essay.text
    paragraphs = []
    for first, last in essay.paragraphs:
        line = text[first:last]
        short = count_words(line) / _WORD_WORTH[language] < 16
        heading = not _CLOSED.search(line) or (first == 0 and line.endswith(("?", "？")))
        spans = [(start, end) for start, end in essay.sentences if first <= start < last]
        if spans and not (short and heading):
            paragraphs.append([_sentence(essay, text, span, language) for span in spans])
    return LanguageOutline(language, paragraphs)


def _sentence(essay: Manuscript, text: str, span: tuple[int, int], language: Language) -> Sentence:
    sentence, typed = text[slice(*span)], essay.text[slice(*span)]
    found = {
        role: [typed[slice(*match.span())].strip(",，、。 ") for match in expression.finditer(sentence)]
        for role, expression in _expressions(language).items()
    }
    signposts = {role: words for role, words in found.items() if words}
    return Sentence(essay.quote(*span), count_words(sentence) / _WORD_WORTH[language], signposts)


@cache
def _expressions(language: Language) -> dict[str, re.Pattern[str]]:
    whole_words = r"\b(?:{})(?:(?<=['%,])|\b)" if language == "fr" else "{}"
    roles = {role: source for role, source in _signposts()[language].items() if role != "suggest"}
    compiled = {role: re.compile(whole_words.format(source), re.IGNORECASE) for role, source in roles.items()}
    return compiled | {"speech": _SPEECH}


@cache
def _signposts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("signposts.toml").read_text(encoding="utf-8"))
