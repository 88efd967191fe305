"""Reading a plain request, such as "5 ou 6 questions sur la partie Nombres et calculs"."""

import difflib
import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.counts import COUNT_WORDS, MOST_CHARACTERS, fold, read_count, read_shares
from agents.exercise.generators.schema import DIFFICULTIES, TOPIC_NAMES, SheetRequest
from agents.exercise.generators.titles import title
from agents.language import detect
from agents.maths.schema import Locale, locale_of

_LOOKS_FRENCH = re.compile(
    r"[éèêàùç]|\b(?:les?|la|des?|du|sur|fonctions?|vecteurs?|droites?|nombres|calculs?"
    r"|puissances|racines|pourcentages?)\b",
    re.IGNORECASE,
)

_WITHOUT = re.compile(r"\b(?:no|not|without|except|excluding|sans|sauf|pas d[e']|ni)(?: (?:any|the|les?|la|de))? ?$")
_NOT_TOO = re.compile(r"\b(?:not|nothing|pas)(?: (?:too|very|so|trop|tres))? $")
_MOST_TYPOS = 3


class _Mention(NamedTuple):
    start: int
    end: int
    meaning: str


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("request.toml").read_text(encoding="utf-8"))


@cache
def _patterns(words: str) -> list[re.Pattern[str]]:
    return [
        re.compile(f"(?<![a-z])(?:{word})(?![a-z])".replace("_", r"[\s-]+") if word.isascii() else word)
        for word in words.split()
    ]


def _mentions(text: str, words: str, meaning: object = "") -> list[_Mention]:
    return [_Mention(*found.span(), str(meaning)) for pattern in _patterns(words) for found in pattern.finditer(text)]


def _longest(mentions: list[_Mention]) -> list[_Mention]:
    """ "Systems of equations" is not also a mention of equations."""
    spans = {(start, end) for start, end, _ in mentions}
    return sorted(
        m for m in mentions if not any(a <= m.start and m.end <= b and b - a > m.end - m.start for a, b in spans)
    )


def read_request(text: str, default_locale: Locale = "en") -> SheetRequest:
    text = unicodedata.normalize("NFC", text[:MOST_CHARACTERS])
    text = _without_typos(text)
    request = _read(text, default_locale)
    shares = [(count, _read(words, request.locale)) for count, words in read_shares(text)]
    if all(share.coverage == "covered" for _, share in shares):
        return request.model_copy(update={"shares": [(count, share.skills) for count, share in shares]})
    return request


@cache
def _spellings() -> list[str]:
    """The plain words that name a topic or a skill."""
    sources = [*_vocabulary()["topics"].values(), "questions exercises exercices factorisation"]
    for skill in SKILLS.values():
        sources += [skill.words.replace("s?", "s"), *map(fold, skill.names.values())]
    return sorted(set(re.findall(r"[a-z]{6,}", " ".join(sources))))


def _without_typos(text: str) -> str:
    """Only when that explains every unknown word: "factions in parliament" is not about fractions."""
    folded = fold(text)
    unknown = _unknown_words(folded, _all_mentions(folded))
    if len(unknown) > _MOST_TYPOS:
        return text
    mended = text
    for word in reversed(unknown):
        close = difflib.get_close_matches(word[0], _spellings(), n=1, cutoff=0.86)
        if not close or close[0][0] != word[0][0]:
            return text
        mended = mended[: word.start()] + close[0] + mended[word.end() :]
    return mended


def _all_mentions(folded: str) -> list[_Mention]:
    vocabulary = _vocabulary()
    mentions = _mentions(folded, vocabulary["uncovered"], "uncovered") + _mentions(
        folded, vocabulary["subjects"], "subject"
    )
    for section in ("topics", "difficulties", "locales"):
        mentions += [m for name, words in vocabulary[section].items() for m in _mentions(folded, words, name)]
    for skill in SKILLS.values():
        names = " ".join(re.escape(fold(name).replace(" ", "_")) for name in skill.names.values())
        mentions += _mentions(folded, f"{skill.words} {names}", skill.id)
    return _longest(mentions)


def _is_everyday(mention: _Mention, folded: str, unknown: list[re.Match[str]]) -> bool:
    """ "Nuclear power" and "the function of the heart" are not mathematics."""
    if folded[mention.start : mention.end] not in _vocabulary()["everyday"].split():
        return False
    gaps = (folded[min(mention.end, word.end()) : max(mention.start, word.start())] for word in unknown)
    return any(re.fullmatch(r"(?:'s)? (?:(?:of|the|du|de|la|des) )*", gap) for gap in gaps)


def _read(text: str, default_locale: Locale) -> SheetRequest:
    folded = fold(text)
    mentions = _all_mentions(folded)
    unknown = _unknown_words(folded, mentions)
    mentions = [m for m in mentions if not _is_everyday(m, folded, unknown)]
    mentions = [
        m._replace(meaning="2") if m.meaning in ("1", "3") and _NOT_TOO.search(folded[: m.start]) else m
        for m in mentions
    ]
    refused = [m for m in mentions if not m.meaning.isdigit() and _WITHOUT.search(folded[: m.start])]
    mentions = [m for m in mentions if m not in refused]
    meanings = [mention.meaning for mention in mentions]

    language = next((name for name in meanings if name in ("en", "fr")), None) or detect(text)
    locale = locale_of(language or ("fr" if _LOOKS_FRENCH.search(text) else default_locale))
    named = [skill for skill in SKILLS if skill in meanings]
    # "Des calculs de fractions" and "functions: images" name a topic only on the way to a skill.
    topics = [topic for topic in TOPIC_NAMES if topic in meanings and not _only_leads_on(topic, mentions, folded)]
    skills = [s.id for s in SKILLS.values() if s.id in named or s.topic in topics]
    left_out = list(dict.fromkeys(text[m.start : m.end] for m in mentions if m.meaning in ("uncovered", "subject")))
    coverage = "covered"
    if "subject" in meanings or (not skills and (left_out or unknown)):
        coverage, skills = "not_covered", []
    elif not skills:
        coverage, skills = "no_topic", list(SKILLS)
    unwanted = {m.meaning for m in refused}
    if "add_fractions" in unwanted:
        unwanted |= {"algebraic_fractions", "quotient_equations"}
    skills = [skill for skill in skills if not {skill, SKILLS[skill].topic} & unwanted] or skills
    if locale == "fr":
        skills = [skill for skill in skills if not SKILLS[skill].beyond_seconde or _asked_for(skill, mentions)]
    levels = [level for level in DIFFICULTIES if str(level) in meanings]
    return SheetRequest(
        coverage=coverage,
        skills=skills,
        title=title(skills, locale),
        count=read_count(text),
        difficulty=levels[0] if len(levels) == 1 else None,
        locale=locale,
        left_out=left_out,
    )


def _only_leads_on(topic: str, mentions: list[_Mention], text: str) -> bool:
    """Whether a topic's name is tied to a narrower one with no "and" between them."""
    if any(m.meaning in SKILLS and SKILLS[m.meaning].topic == topic for m in mentions):
        return True
    narrower = [m for m in mentions if m.meaning in SKILLS or m.meaning == "uncovered"]
    gaps = (text[min(m.end, n.end) : max(m.start, n.start)] for m in mentions if m.meaning == topic for n in narrower)
    return any(len(gap) < 16 and not re.search(r"\b(?:et|and|ou|or|puis)\b|[,+&和与と、]", gap) for gap in gaps)


def _asked_for(skill: str, mentions: list[_Mention]) -> bool:
    """By a word that asks for nothing easier."""
    easier = {m.start for m in mentions if m.meaning in SKILLS and not SKILLS[m.meaning].beyond_seconde}
    return any(m.meaning == skill and m.start not in easier for m in mentions)


def _unknown_words(text: str, mentions: list[_Mention]) -> list[re.Match[str]]:
    letters = list(text)
    for start, end, _ in mentions + _mentions(text, _vocabulary()["filler"] + " " + " ".join(COUNT_WORDS)):
        letters[start:end] = " " * (end - start)
    return list(re.finditer(r"[^\W\d_ぁ-ゖ]{3,}|[一-鿿]{2}", "".join(letters)))
