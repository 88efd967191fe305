"""How many questions a request asks for."""

import re
import unicodedata
from itertools import pairwise

MOST_CHARACTERS = 2000

COUNT_WORDS = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
        " seventeen eighteen nineteen twenty",
        "une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
        " dix-sept dix-huit dix-neuf vingt",
        "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十",
    )
    for value, word in enumerate(words.split(), 1)
}
COUNT_WORDS |= {
    twenty + word: 20 + value
    for word, value in COUNT_WORDS.items()
    for twenty in (("twenty-", "vingt-", "vingt-et-") if word.isascii() else ("二十",))
    if value < 10
}
COUNT_WORDS |= {"un": 1, "两": 2, "thirty": 30, "trente": 30, "三十": 30, "couple": 2, "half-a-dozen": 6}
COUNT_WORDS |= {"dozen": 12, "demi-douzaine": 6, "dizaine": 10, "douzaine": 12, "quinzaine": 15, "vingtaine": 20}

_NUMBER = r"\d{1,6}|" + "|".join(word.replace("-", "[ -]") for word in sorted(COUNT_WORDS, key=len, reverse=True))
_LEVEL = re.compile(r"\b(?:year|grade|level|niveau|stage|chapter|chapitre|class|set|difficulty|difficulte)\s+\d+")
_COUNT = re.compile(
    r"(?:(?P<least>at least|au moins|minimum(?: de| of)?|至少)\s*|(?P<most>at most|up to|no more than|au plus"
    r"|pas plus de|max(?:imum)?(?: de| of)?|最多)\s*)?"
    rf"(?<![a-z\d])(?P<low>(?>{_NUMBER}))"
    rf"(?:\s*(?:ou|or|to|a|et|and|-|–|~|〜|/|到|至|或|から|か|、)\s*(?P<high>{_NUMBER}))?"
    rf"(?:(?:[\s-]+(?!(?:{_NUMBER}|de|of|sur|on|avec|with|min\w*|marks?|points?)\b)[a-z]+){{0,3}}?(?:\s+(?:de|of))?[\s-]*"
    r"(?P<noun>q(?:u?es?tions?|uesitons?|uetsions?|s)|items?|exerci[cs]es?|exos?|problem(?:e|s|es)?|calculs?"
    r"|(?:in)?equations?|sums|fractions|quadratics|inequalities|factorisations|developpements)\b|\s*[道题問个])"
)
_AND = re.compile(r"(?:(?<!\d )\b(?:and|et|plus|then|puis)|[,+和])\s*$")
_INCLUDING = re.compile(r"\b(?:includ\w+|with|of which|dont|avec|parmi|each|chaque|chacun)\b|[:(]|其中|包括")
_LEEWAY = 2


def fold(text: str) -> str:
    """Lower case without accents, one character for one, so that positions hold in the original."""
    narrow = (unicodedata.normalize("NFKC", character)[0].lower()[0] for character in text.replace("’", "'"))
    return "".join(unicodedata.normalize("NFD", c)[0] if c < "\u0250" else c for c in narrow)


def _range(found: re.Match[str]) -> tuple[int, int]:
    words = (found["low"], found["high"] or found["low"])
    low, high = sorted(COUNT_WORDS.get(word.replace(" ", "-")) or int(word) for word in words)
    return max(low - _LEEWAY, min(low, 1)) if found["most"] else low, high + _LEEWAY * bool(found["least"])


def _counts(folded: str) -> list[re.Match[str]]:
    """ "Un exercice" is the sheet, and no count."""
    return [
        found
        for found in _COUNT.finditer(_LEVEL.sub(lambda level: " " * len(level[0]), folded))
        if _range(found)[1] > 1 or (found["noun"] or "").startswith("q") or found[0].endswith(("道", "問"))
        if not _names_the_topic(found)
    ]


def _names_the_topic(found: re.Match[str]) -> bool:
    """As the "two" of "a system of two equations" does."""
    is_few = _range(found) in ((2, 2), (3, 3)) and (found["noun"] or "").endswith(("equations", "fractions"))
    return is_few and bool(
        re.search(r"(?:\b(?:of|de|on|sur|a|with|add|compare)|ing|er) $", found.string[: found.start()])
    )


def read_shares(text: str) -> list[tuple[int, str]]:
    """The two halves of "3 questions on fractions and 4 on powers", each with its count. Usually there are none."""
    folded = fold(text[:MOST_CHARACTERS])
    counts = _counts(folded)
    if not counts or _INCLUDING.search(folded, counts[0].end()) or _range(counts[0])[0] != _range(counts[0])[1]:
        return []
    elided = re.compile(rf"(?<![a-z\d])(?P<low>{_NUMBER})(?P<high>)(?P<least>)(?P<most>) (?:on|about|sur)\b")
    later = [found for found in counts[1:] if (found["noun"] == "questions") == (counts[0]["noun"] == "questions")]
    later += elided.finditer(_LEVEL.sub(lambda level: " " * len(level[0]), folded), counts[0].end())
    counts = [counts[0], *sorted(later, key=re.Match.start)]
    joins = [folded[before.end() : after.start()] for before, after in pairwise(counts)]
    # In "6 questions, 3 on fractions and 3 on powers", the first count is the total.
    is_total = len(counts) > 2 and _range(counts[0])[0] == sum(_range(found)[0] for found in counts[1:])
    if (
        not joins
        or is_total
        or not all(map(_AND.search, joins))
        or not re.search(r"\b(?:and|et|plus|puis)\b", joins[-1])
    ):
        return []
    ends = [found.start() for found in counts[1:]] + [len(folded)]
    return [(_range(found)[0], text[found.start() : end]) for found, end in zip(counts, ends, strict=True)]


def read_count(text: str) -> tuple[int, int] | None:
    """The fewest and most questions asked for."""
    if total := sum(count for count, _ in read_shares(text)):
        return total, total
    counts = _counts(fold(text[:MOST_CHARACTERS]))
    return _range(min(counts, key=lambda found: not (found["noun"] or "").startswith("q"))) if counts else None
