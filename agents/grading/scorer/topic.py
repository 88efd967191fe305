"""How close an English essay's words are to its topic's. This cannot tell whether the question was answered."""

import math
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from agents.grading.scorer.features import content_words, words_of
from agents.grading.scorer.legibility import is_english
from agents.grading.scorer.lexicon import rarity, stem
from agents.grading.scorer.vectors import Vector, directions, meaning, weighted_meaning
from agents.language import detect

_ABOUT_THE_TASK = frozenset(
    re.findall(
        r"\w+",
        """write writing essay article using use details author response explain explains explanatory argue argument
        argumentative arguing include examples example support supports read information story excerpt passage letter
        based relevant specific describe discuss paragraph paragraphs following tell convince convincing persuade
        persuasive evaluating idea ideas words homework assignment opinion reasons untitled topic free choice
        inform fellow citizens audience reader readers imagine agree disagree advantages disadvantages pros cons""",
    )
)
_OPEN_TASK = re.compile(
    r"\b(?:(?:write|tell) an? (?:\w+ )?(?:story|poem|narrative)|a time (?:when|you)"
    r"|describe (?:an?|your)|your (?:choice|favou?rite))\b",
    re.IGNORECASE,
)
_ANY_SCHOOL_ESSAY = re.findall(
    r"\w+",
    "people school students think good things life time help want make way work learn need know get like day better",
)
_FULL_LENGTH = 170
_FEWEST_WORDS = 30


@dataclass(frozen=True)
class TopicMatch:
    closeness: float
    """About 0 for an essay as close as is usual for this kind of topic, and -1 for one that shares nothing."""
    off_topic: bool
    shared: list[str]
    """The topic's key words that the essay uses, the most telling first."""
    missing: list[str]
    vector: Vector


def key_words(text: str) -> list[str]:
    words = content_words(words_of(text.replace("-", " ").replace("'s ", " ")))
    return [word for word in words if word not in _ABOUT_THE_TASK and len(word) > 1]


def is_foreign(topic: str) -> bool:
    """A name or two that no dictionary holds does not make a topic foreign."""
    letters = [letter for letter in topic if letter.isalpha()]
    other_script = sum(map(str.isascii, letters)) < len(letters) / 2
    return other_script or detect(topic) == "fr" or (len(topic.split()) >= 6 and not is_english(topic))


def match_topic(text: str, topic: str) -> TopicMatch | None:
    """None for a topic that names no subject, such as `Essay 2`."""
    asked, written = key_words(topic), key_words(text)
    if not asked:
        return None
    used = Counter(map(_root, written))
    telling = {word: _telling(word) for word in asked}
    covered = sum(weight * min(1, used[_root(word)] / 2) ** 0.5 for word, weight in telling.items())
    vector = meaning(asked)
    likeness = float(meaning(written) @ vector) + 0.3 * covered / sum(telling.values())
    usual, least = _expected(topic, [used[root] for root in _subject_roots(topic, asked)])
    length = len(words_of(text))
    # A short answer has had fewer chances to use the topic's words.
    brevity = min(1.0, length / _FULL_LENGTH)
    ranked = sorted(telling, key=lambda word: -telling[word] * (1 + min(used[_root(word)], 5)))
    return TopicMatch(
        closeness=likeness / (usual * brevity**0.3 or 1) - 1,
        off_topic=length >= _FEWEST_WORDS and _aboutness(written, asked, vector) < least * max(brevity, 0.3),
        shared=[word for word in ranked if used[_root(word)]],
        missing=[word for word in ranked if not used[_root(word)]],
        vector=vector,
    )


def _aboutness(written: list[str], asked: list[str], topic: Vector) -> float:
    """Likeness in meaning, less what any school essay would show, plus the essay's share of the topic's terms."""
    counts = Counter(written)
    if not counts:
        return 0.0
    likeness = weighted_meaning({word: math.sqrt(count) for word, count in counts.items()}) @ topic
    # A near synonym counts in part, so that an answer in the pupil's own words is not accused.
    kinship = np.clip(((directions(counts) @ directions(set(asked)).T).max(axis=1) - 0.4) / 0.4, 0, 1)
    roots = set(map(_root, asked))
    kinship[[_root(word) in roots for word in counts]] = 1
    weights = [count * _telling(word) for word, count in counts.items()]
    share = np.average(kinship, weights=weights)
    return float(likeness - 0.4 * (meaning(_ANY_SCHOOL_ESSAY) @ topic) + 0.5 * math.sqrt(share))


def _telling(word: str) -> float:
    return max(0.3, min(rarity(word), 5.5) - 2.8)


def _expected(topic: str, subject_uses: list[int]) -> tuple[float, float]:
    """The usual likeness, and the least aboutness that is on topic. The less a topic pins down, the lower both are."""
    length = len(topic.split())
    if length <= 8 and not re.search("[.?]", topic):
        return 0.45, 0.04
    if _OPEN_TASK.search(topic):
        return 0.5, 0.14
    if length < 12:
        return 0.6, 0.1
    # An essay on Venus is much like one on Mars, except that it never says Mars.
    return 0.72, 0.46 if subject_uses and not any(subject_uses) else 0.26


def _subject_roots(topic: str, asked: list[str]) -> set[str]:
    """The uncommon names in a topic. The author of a saying is not its subject."""
    if re.search(r"\b(?:said|wrote|stated|believed)\b", topic):
        return set()
    named = {word.lower() for word in re.findall(r"(?<![.?!] )(?<!^)\b[A-Z][a-z]+", topic)}
    return {_root(word) for word in asked if rarity(word) > 4.4 and word in named}


def _root(word: str) -> str:
    return stem(word)[:8]
