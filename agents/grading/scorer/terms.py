"""The words that say what a text is about."""

import math
import re
from collections import Counter
from functools import cache, lru_cache

from agents.grading.manuscript import WORD
from agents.grading.scorer.lexicon import FUNCTION_WORDS, is_word, rarity, stem

_ABOUT_THE_TASK = frozenset(
    re.findall(
        r"\w+",
        """write writing essay article using use details author response explain explains explanatory argue argument
        argumentative arguing include examples example support supports read information story excerpt passage letter
        based relevant specific describe discuss paragraph paragraphs following tell convince convincing persuade
        persuasive evaluating idea ideas words assignment opinion reasons reason untitled topic free choice give
        inform fellow citizens audience reader readers imagine agree disagree advantages disadvantages pros cons
        attached source sources provided text texts evidence cite quote quotations least answer question extent
        conclusion however although though whereas furthermore moreover consequently therefore firstly secondly finally
        instead throughout without within generally frequently really think thing things going lot""",
    )
)
_IN_ANY_ESSAY = """people person student school life time help want make way learn need know get like day better good
    bad friend family feel someone something everyone everything anything always never sometimes able important believe
    try go see say said lots first second another take come even kids teacher class work best new allow"""
_SAME_THING = {
    **dict.fromkeys(("smartphone", "cellphone", "telephone", "mobile"), "phone"),
    **dict.fromkeys(("automobile", "vehicle"), "car"),
    "pupil": "student",
}
_MOST_KEY_TERMS = 60


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def content_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in FUNCTION_WORDS and word.replace("-", "").isalpha()]


def key_words(text: str) -> list[str]:
    """Without the words that any task or essay may use."""
    words = content_words(words_of(text.replace("-", " ").replace("'s ", " ")))
    return [word for word in words if word not in _ABOUT_THE_TASK and len(word) > 1]


@lru_cache(maxsize=50_000)
def root(word: str) -> str:
    """A stem, by which `smartphones`, `mobile` and `phone` are one word."""
    return stem(_SAME_THING.get(word.removesuffix("s"), word))[:7]


@lru_cache(maxsize=50_000)
def telling(word: str) -> float:
    """How much it says about a text that it uses this word: up to 1.8, and almost nothing if any essay might."""
    weight = max(0.6, min(rarity(word) - 2.5, 1.8))
    return 0.15 * weight if root(word) in _roots_of_any_essay() else weight


def key_terms(text: str) -> dict[str, float]:
    """The roots that say most about a text, as a unit vector. A word that no list holds counts once it comes twice."""
    words = key_words(text)
    counts = Counter(map(root, words))
    scored = Counter({root(w): telling(w) * counts[root(w)] for w in words if is_word(w) or counts[root(w)] > 1})
    kept = dict(scored.most_common(_MOST_KEY_TERMS))
    size = math.hypot(*kept.values())
    return {term: round(weight / size, 3) for term, weight in kept.items()}


@cache
def _roots_of_any_essay() -> frozenset[str]:
    return frozenset(map(root, _IN_ANY_ESSAY.split()))
