"""Whether a text is English, another language, or no language at all."""

import re
from itertools import pairwise
from statistics import fmean

from agents.grading.manuscript import CJK, WORD
from agents.grading.scorer.lexicon import FUNCTION_WORDS, affinity, is_word
from agents.language import Language, detect, unaccented

_KEY_RUNS = frozenset(
    keys[start : start + 4]
    for row in ("qwertyuiop", "asdfghjkl", "zxcvbnm", "azertyuiop", "qsdfghjklm")
    for keys in (row, row[::-1])
    for start in range(len(keys) - 3)
) - {"erty"}
_SHARED_WITH_OTHER_LANGUAGES = frozenset({"a", "as", "on", "in", "no", "me", "he", "do", "an", "so", "or", "was", "am"})
_FRENCH_ARTICLES = frozenset({"le", "la", "les", "une", "des", "du", "au", "aux", "cette", "ces", "ses", "sa"})
_NEVER_AFTER_THEM = frozenset({"et", "de", "à", "que", "qui", "dans", "pour", "des", "du", "est", "il", "en", "sur"})
_ONLY_FRENCH = re.compile(
    r"\b(?:les|et|est|des|du|une|pas|pour|dans|qui|nous|vous|sont|on|ont|ce|cette|ces|au|aux|avec|sur|mais|elles?|ils|mon"
    r"|ça)\b|\b(?:[cjnm]|qu)'"
)
_NEVER_FRENCH = re.compile(
    r"\b(?:el|los|las|por|con|para|del|una|pero|che|di|per|è|sono|o|os|não|em|um|uma|het|een|ik|niet|dat|der|die|und|ist)\b"
)
_FEWEST_PAIRS = 14


def is_english(text: str) -> bool:
    """Badly spelt English is English."""
    words = [word for word in WORD.findall(text.lower()) if word[0].isalpha()]
    if not words or detect(text) not in ("en", None):
        return False
    known = sum(map(is_word, words)) / len(words)
    grammar = sum(word in FUNCTION_WORDS and word not in _SHARED_WITH_OTHER_LANGUAGES for word in words) / len(words)
    return known >= 0.8 or (known >= 0.45 and grammar >= 0.12)


def language_of(text: str) -> Language | None:
    """None for any other language. Spanish, Italian and Dutch share many short words with French."""
    if is_english(text):
        return "en"
    language, lowered = detect(text), text.lower()
    if language in ("zh", "ja"):
        return language
    french, other = len(_ONLY_FRENCH.findall(lowered)), len(_NEVER_FRENCH.findall(lowered))
    return "fr" if language == "fr" and french >= 2 * other and (french or len(lowered) < 100) else None


def is_gibberish(text: str) -> bool:
    """No letters, a mashed keyboard, filler, or real words in no order."""
    letters = [letter for letter in text.lower() if letter.isalpha()]
    if not letters or (len(letters) >= 12 and len(set(letters)) <= 3) or text.lower().startswith("lorem ipsum dolor"):
        return True
    if is_english(text):
        return _is_shuffled_english(text)
    return _is_mashed(text) or (detect(text) == "fr" and _is_shuffled_french(text))


def _is_mashed(text: str) -> bool:
    bare = unaccented(text.lower())
    words = re.findall("[a-zæøœıłđß]+", bare)
    letters = "".join(words)
    if len(letters) < 6 or len(letters) < 0.7 * sum(map(str.isalpha, bare)) or re.search(f"[{CJK}]", text):
        return False
    unsayable = sum(
        len(word)
        for word in words
        if re.search("[^aeiouyæøœı]{6}|^[^aeiouyæøœı]{4,}$", word)
        or any(word[start : start + 4] in _KEY_RUNS for start in range(len(word) - 3))
    )
    vowels = len(re.findall("[aeiouyæøœı]", letters))
    return unsayable > 0.45 * len(letters) or (len(letters) >= 40 and vowels < 0.28 * len(letters))


def _is_shuffled_english(text: str) -> bool:
    """In prose, neighbours go together far better than words some way apart. In a shuffle they do not."""
    tokens = text.lower().split()[:3000]
    words = [token.strip(".,;:!?\"'()[]") for token in tokens]
    unbroken = (pair for token, pair in zip(tokens, pairwise(words), strict=False) if token[-1].isalpha())
    neighbours = [value for pair in unbroken if (value := affinity(*pair)) is not None]
    if len(neighbours) < _FEWEST_PAIRS or fmean(neighbours) >= 0.1:
        return False
    distant = (pair for gap in (3, 5, 7, 11) for pair in zip(words, words[gap:] + words[:gap], strict=True))
    strangers = [value for pair in distant if (value := affinity(*pair)) is not None]
    margin = 0.65 if len(neighbours) >= 40 else 0.5
    return fmean(neighbours) - fmean(strangers or [0]) < margin


def _is_shuffled_french(text: str) -> bool:
    following = [second for first, second in pairwise(text.lower().split()) if first in _FRENCH_ARTICLES]
    impossible = sum(word in _NEVER_AFTER_THEM or word in _FRENCH_ARTICLES for word in following)
    return impossible >= 4 and impossible >= 0.15 * len(following)
