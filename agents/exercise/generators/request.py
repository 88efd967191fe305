"""Reading a plain request, such as "5 ou 6 questions sur la partie Nombres et calculs"."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.schema import DIFFICULTIES, TOPIC_NAMES, SheetRequest
from agents.language import detect
from agents.maths.schema import Locale, locale_of

MOST_CHARACTERS = 2000

_COUNT_WORDS = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen",
        "une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
        "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六",
    )
    for value, word in enumerate(words.split(), 1)
} | {"un": 1, "两": 2, "twenty": 20, "vingt": 20, "二十": 20, "thirty": 30, "trente": 30, "三十": 30}
_COUNT_WORDS |= {"dozen": 12, "dizaine": 10, "douzaine": 12, "quinzaine": 15, "vingtaine": 20}
_NUMBER = r"\d{1,6}|" + "|".join(sorted(_COUNT_WORDS, key=len, reverse=True))
_LEVEL = re.compile(r"\b(?:year|grade|level|niveau|stage|chapter|chapitre|class|difficulty|difficulte)\s+\d+")
_COUNT = re.compile(
    rf"(?<![a-z\d])(?P<low>{_NUMBER})(?:\s*(?:ou|or|to|a|et|and|-|–|~|〜|/|到|至|或|から|か|、)\s*(?P<high>{_NUMBER}))?"
    rf"(?:(?:[\s-]+(?!(?:{_NUMBER}|de|of|sur|on|avec|with)\b)[a-z]+){{0,3}}?(?:\s+de)?[\s-]*"
    r"(?P<noun>questions?|qs|items?|exercices?|exercises?|exos?|problems?|problemes?|calculs?|(?:in)?equations?|sums)\b|\s*[道题問个])"
)
_LOOKS_FRENCH = re.compile(
    r"[éèêàùç]|\b(?:les?|la|des?|du|sur|fonctions?|vecteurs?|droites?|nombres|calculs?"
    r"|puissances|racines|pourcentages?)\b",
    re.IGNORECASE,
)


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


def _fold(text: str) -> str:
    """Lower case without accents, one character for one, so that positions hold in the original."""
    narrow = (unicodedata.normalize("NFKC", character)[0].lower()[0] for character in text.replace("’", "'"))
    return "".join(unicodedata.normalize("NFD", c)[0] if c < "\u0250" else c for c in narrow)


def _mentions(text: str, words: str, meaning: object = "") -> list[_Mention]:
    return [_Mention(*found.span(), str(meaning)) for pattern in _patterns(words) for found in pattern.finditer(text)]


def _longest(mentions: list[_Mention]) -> list[_Mention]:
    """ "Systems of equations" is not also a mention of equations."""
    spans = {(start, end) for start, end, _ in mentions}
    return sorted(
        m for m in mentions if not any(a <= m.start and m.end <= b and b - a > m.end - m.start for a, b in spans)
    )


def read_count(text: str) -> tuple[int, int] | None:
    """The fewest and most questions asked for. "Un exercice" is the sheet, and no count."""
    matches = list(_COUNT.finditer(_LEVEL.sub(" ", _fold(text[:MOST_CHARACTERS]))))
    for found in sorted(matches, key=lambda found: not (found["noun"] or "").startswith("q")):
        low, high = (_COUNT_WORDS.get(word) or int(word) for word in (found["low"], found["high"] or found["low"]))
        if high > 1 or (found["noun"] or "").startswith("q") or found[0].endswith(("道", "問")):
            return min(low, high), max(low, high)
    return None


def read_request(text: str, default_locale: Locale = "en") -> SheetRequest:
    text = unicodedata.normalize("NFC", text[:MOST_CHARACTERS])
    folded, vocabulary = _fold(text), _vocabulary()
    mentions = _mentions(folded, vocabulary["uncovered"], "uncovered") + _mentions(
        folded, vocabulary["subjects"], "subject"
    )
    for section in ("topics", "difficulties", "locales"):
        mentions += [m for name, words in vocabulary[section].items() for m in _mentions(folded, words, name)]
    for skill in SKILLS.values():
        names = " ".join(re.escape(_fold(name).replace(" ", "_")) for name in skill.names.values())
        mentions += _mentions(folded, f"{skill.words} {names}", skill.id)
    mentions = _longest(mentions)
    meanings = [mention.meaning for mention in mentions]

    language = next((name for name in meanings if name in ("en", "fr")), None) or detect(text)
    locale = locale_of(language or ("fr" if _LOOKS_FRENCH.search(text) else default_locale))
    named = [skill for skill in SKILLS if skill in meanings]
    # "Des calculs de fractions" and "functions: images" name a topic only on the way to a skill.
    topics = [topic for topic in TOPIC_NAMES if topic in meanings and not _only_leads_on(topic, mentions, folded)]
    skills = [s.id for s in SKILLS.values() if s.id in named or s.topic in topics]
    left_out = list(dict.fromkeys(text[m.start : m.end] for m in mentions if m.meaning in ("uncovered", "subject")))
    coverage = "covered"
    if "subject" in meanings or (not skills and (left_out or _has_unknown_words(folded, mentions))):
        coverage, skills = "not_covered", []
    elif not skills:
        coverage, skills = "no_topic", list(SKILLS)
    if locale == "fr":
        skills = [skill for skill in skills if not SKILLS[skill].beyond_seconde or _asked_for(skill, mentions)]
    levels = [level for level in DIFFICULTIES if str(level) in meanings]
    return SheetRequest(
        coverage=coverage,
        skills=skills,
        title=_title(skills, locale),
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


def _has_unknown_words(text: str, mentions: list[_Mention]) -> bool:
    letters = list(text)
    for start, end, _ in mentions + _mentions(text, _vocabulary()["filler"] + " " + " ".join(_COUNT_WORDS)):
        letters[start:end] = " " * (end - start)
    return bool(re.search(r"[^\W\d_ぁ-ゖ]{3}|[一-鿿]{2}", "".join(letters)))


def _title(skills: list[str], locale: Locale) -> str:
    topics = list(dict.fromkeys(SKILLS[skill].topic for skill in skills))
    if 1 <= len(skills) <= 2:
        return " · ".join(SKILLS[skill].names[locale] for skill in skills)
    if 1 <= len(topics) <= 2:
        return " · ".join(TOPIC_NAMES[topic][locale] for topic in topics)
    return "Mathématiques" if locale == "fr" else "Mathematics"
