"""How far an English essay uses its topic's words. This cannot tell whether the question was answered."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from agents.grading.scorer.legibility import is_english
from agents.grading.scorer.lexicon import rarity
from agents.grading.scorer.terms import key_terms, key_words, root, telling, words_of
from agents.language import detect

_OPEN_TASK = re.compile(
    r"\b(?:(?:write|tell) an? (?:\w+ )?(?:story|poem|narrative)|a time (?:when|you)"
    r"|describe (?:an?|your)|your (?:choice|favou?rite))\b",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(r"(?:y|ies|ance|ence|ment|ness|ion|ing|ism|al|ive|ship|ure|ess|self|ude|ed)s?$")
_LONGEST_LABEL = 8  # words
_FEWEST_WORDS = 30
_FULL_LENGTH = 170
_LEAST_TOPIC_SHARE = 0.14


@dataclass(frozen=True)
class TopicMatch:
    topic_share: float
    """From 0 to 1: how much of what the essay is about lies in the topic's own words."""
    off_topic: bool
    shared: list[str]
    """The topic's key words that the essay uses, the most telling first."""
    missing: list[str]


def is_foreign(topic: str) -> bool:
    """A name or two that no dictionary holds does not make a topic foreign."""
    letters = [letter for letter in topic if letter.isalpha()]
    other_script = sum(map(str.isascii, letters)) < len(letters) / 2
    return other_script or detect(topic) == "fr" or (len(topic.split()) >= 6 and not is_english(topic))


def is_open_task(topic: str) -> bool:
    """A story or a description may be about anything."""
    return bool(_OPEN_TASK.search(topic))


def match_topic(text: str, topic: str) -> TopicMatch | None:
    """None for a topic that names no subject, such as `Essay 2`."""
    asked = {root(word): word for word in reversed(key_words(topic))}
    if not asked:
        return None
    used = Counter(map(root, key_words(text)))
    share = math.hypot(*(weight for term, weight in key_terms(text).items() if term in asked))
    ranked = sorted(asked, key=lambda term: -telling(asked[term]) * (1 + min(used[term], 5)))
    return TopicMatch(
        topic_share=share,
        off_topic=share < _least_share(topic, len(words_of(text))),
        shared=[asked[term] for term in ranked if used[term]],
        missing=[asked[term] for term in ranked if not used[term]],
    )


def _least_share(topic: str, length: int) -> float:
    """Under this share, an essay is off topic. It is 0 where an honest essay may never use the topic's words."""
    if length < _FEWEST_WORDS or is_open_task(topic) or all(telling(word) < 0.5 for word in key_words(topic)):
        return 0
    if len(topic.split()) <= _LONGEST_LABEL and not re.search("[.?]", topic):
        # An essay on "Self-reliance" need not say so, but one on "Volcanoes" does.
        names_a_thing = any(rarity(word) > 4.1 and not _ABSTRACT.search(word) for word in key_words(topic))
        return _LEAST_TOPIC_SHARE / 4 if names_a_thing else 0
    # A short answer has had fewer chances to use the topic's words, and a short question has fewer to use.
    return _LEAST_TOPIC_SHARE * min(1.0, length / _FULL_LENGTH) * min(1.0, len(topic.split()) / 14)
