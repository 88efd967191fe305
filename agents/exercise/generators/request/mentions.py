"""Finds the keywords of a request."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.language import Language

_KINDS = ("topic", "difficulty", "language", "year", "stage", "wish", "trait", "other")
"""Each is a table of vocabulary.toml, whose keys are the meanings."""
_NOT_FILLER = ("everyday", "within_topic", "chinese", "japanese", "french", "instruction", "aspect", "heading")
"""The words of every other cue name no topic."""
_EDGE = r"(?!(?<=[a-z])[a-z]|(?<=\d)\d)"
_GROUP = re.compile(r"\([^()]*\)(?:[?*+]|\{[\d,]*\})?")
_NOT_LITERAL = re.compile(r"(?:\[[^\]]*\]|\\.|\.)(?:[?*+]|\{[\d,]*\})?|.(?:[?*]|\{[\d,]*\})|[_+^$]")
_UNKNOWN = re.compile(r"[a-zß-ɏ]{3,}|[一-鿿々]{2,}|[ァ-ヺー]{2,}|[^\W\d_\x00-ɏ\u3000-\u9fff]{3,}")
_ONE_CHARACTER = re.compile(r"(?<![一-鿿])[一-鿿](?![一-鿿])")


@dataclass(frozen=True)
class KeywordMention:
    """A stretch of the request with all that it may mean, by kind: `{"skill": ["means"], "topic": […]}`."""

    start: int
    end: int
    meanings: dict[str, list[str]] = field(default_factory=dict)

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def meaning(self, kind: str) -> str | None:
        return next(iter(self.meanings.get(kind, ())), None)

    @property
    def is_mathematics(self) -> bool:
        return "skill" in self.meanings or "topic" in self.meanings


def fold(text: str) -> str:
    """Lower case without accents, one character for one, so that positions hold in the original."""
    narrow = (unicodedata.normalize("NFKC", character)[0].lower()[0] for character in text.replace("’", "'"))
    return "".join(unicodedata.normalize("NFD", c)[0] if c < "\u0250" else c for c in narrow)


def blanked(text: str, spans: Iterable[tuple[int, int]], filling: str = " ") -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = filling * (end - start)
    return "".join(letters)


@cache
def vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))


def _source(keyword: str) -> str:
    """A Latin keyword matches whole words only. Chinese and Japanese have no spaces to go by."""
    if not keyword.isascii():
        return keyword.replace("_", r"[\s-]*")
    return f"{_EDGE}(?:{keyword}){_EDGE}".replace("_", r"[\s-]+")


@cache
def cue(name: str, template: str = "{}") -> re.Pattern[str]:
    """Any word of a list under `[cue]`, in the place of the template's `{}`."""
    words = sorted(vocabulary()["cue"][name].split(), key=len, reverse=True)
    return re.compile(template.replace("{}", f"(?:{'|'.join(map(_source, words))})"))


@cache
def _pattern(keyword: str) -> re.Pattern[str]:
    return re.compile(_source(keyword))


@cache
def _keywords(words: str) -> list[tuple[str, str]]:
    """Each keyword with letters that any match must hold. Few of the thousands then need compiling."""
    keywords = []
    for keyword in words.split():
        outside = keyword
        while (simpler := _GROUP.sub("_", outside)) != outside:
            outside = simpler
        keywords.append((keyword, "" if "|" in outside else max(_NOT_LITERAL.split(outside), key=len)))
    return keywords


def spans_of(words: str, folded: str) -> Iterator[tuple[int, int]]:
    for keyword, letters in _keywords(words):
        if letters in folded:
            yield from (found.span() for found in _pattern(keyword).finditer(folded) if found[0])


def _as_keywords(names: Iterable[str]) -> str:
    return " ".join(re.escape(re.sub(r"[\s-]+", "_", fold(name))) for name in names)


@cache
def _entries() -> list[tuple[str, str, str]]:
    """Kind, meaning and keywords. Whatever name the interface shows is understood too."""
    entries = [(kind, meaning, words) for kind in _KINDS for meaning, words in vocabulary()[kind].items()]
    entries += [("topic", topic, _as_keywords(names.values())) for topic, names in TOPIC_NAMES.items()]
    return entries + [("skill", s.id, f"{s.words} {_as_keywords(s.names.values())}") for s in SKILLS.values()]


def find_mentions(folded: str) -> list[KeywordMention]:
    """The mentions come in order. Only the longest counts: "systems of equations" does not also mention equations."""
    found: dict[tuple[int, int], dict[str, list[str]]] = {}
    for kind, meaning, words in _entries():
        for span in set(spans_of(words, folded)):
            found.setdefault(span, {}).setdefault(kind, []).append(meaning)
    mentions: list[KeywordMention] = []
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        # The 式の計算 in 方程式の計算 is there by chance.
        is_by_chance = bool(mentions) and start < mentions[-1].end and set(found[start, end]) == {"topic"}
        if (not mentions or end > mentions[-1].end) and not is_by_chance:
            mentions.append(KeywordMention(start, end, found[start, end]))
    return mentions


def unknown_words(folded: str, known: Iterable[tuple[int, int]], spoken: Language) -> list[KeywordMention]:
    """A character that is filler in Japanese may be part of a Chinese term, so each has only its own."""
    filler = " ".join(words for name, words in vocabulary()["filler"].items() if name in ("en", "fr", spoken))
    cues = [
        span
        for name, words in vocabulary()["cue"].items()
        if name not in _NOT_FILLER
        for span in spans_of(words, folded)
    ]
    rest = blanked(folded, [*known, *cues, *spans_of(filler, folded)])
    found = [KeywordMention(*word.span()) for word in _UNKNOWN.finditer(rest)]
    # One character is a word when it stands as a topic would: 圆的面积, 円の問題.
    alone = [at for at in _ONE_CHARACTER.finditer(rest) if folded[at.end() : at.end() + 1] in ("的", "の", "と", "和")]
    return sorted([*found, *(KeywordMention(*at.span()) for at in alone)], key=lambda each: each.start)


@cache
def _spellings() -> list[str]:
    """The plain words that name a topic, a skill or a wish."""
    sources = [words.replace("s?", "s") for kind, _, words in _entries() if kind in ("skill", "topic", "wish")]
    return sorted(set(re.findall(r"[a-z]{6,}", " ".join([*sources, "questions exercises exercices factorisation"]))))


def respelled(word: str) -> str | None:
    """The keyword of which an unknown word is probably a misspelling."""
    close = difflib.get_close_matches(word, [known for known in _spellings() if known[0] == word[0]], 1, cutoff=0.86)
    return close[0] if close and close[0] != word else None
