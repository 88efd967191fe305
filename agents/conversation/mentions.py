"""Finds what may be a place's name: whatever is left of a request once its ordinary words are taken out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache

from agents.conversation import vocabulary
from agents.conversation.vocabulary import pattern
from agents.verse.scripts import HAN, KANA
from agents.weather.gazetteer import UNSPACED, cities, country_code, folded, is_region, regions, split_region


class Certainty(IntEnum):
    GUESS = 0
    """A place only if the geocoder knows a sizeable town by this name."""
    LIKELY = 1
    PLAIN = 2


@dataclass(frozen=True)
class Mention:
    name: str
    certainty: Certainty
    here: bool = False
    """The person says that they are there."""
    only_wish: bool = False
    """A guess that is the request's one wish, unless it proves to be a place."""


_LONGEST_NAME = 60
_MOST_WORDS = 5
_CJK = f"{HAN}{KANA}"
_WORD = re.compile(rf"(?:[Ss]t\.? )?[^\W_{_CJK}]+(?:[-'][^\W_{_CJK}]+)*|[^\s{_CJK}]|[{_CJK}]+")
_ELISION = re.compile(r"\b([dljmsc]|qu|aujourd)'|-(?=(?:moi|nous|tu|vous|le|la|en)(?![\w-]))", re.IGNORECASE)
_POSTAL = re.compile(r"\b([^\W\d]{3,})(,?) ([A-Za-z]{2,3})(?![\w'-])(?! [A-Z]{2,3}\b)")
_HERE_BEFORE = pattern(
    r"\b(?:i'?m|i am|we'?re|we are|live|living|here)(?: currently| now| here)? (?:in|at|near|from) $",
    r"\b(?:suis|sommes|on est|habite|habitons|vis)(?: actuellement)?(?: (?:à|a|au|aux|en|dans|près de))? $",
    "(?:我[们們]?(?:[现現]在|目前|正)?[住人]?|住)在 ?$",
)
_HERE_AFTER = pattern(" ?(?:に(?:います|いる|住んで|おり|来て)|在住)")
_WEATHER_BEFORE = pattern(r"\b(?:weather|météo|meteo|temps|fait)(?: today| du jour)? (?:in|at|for|of|à|de|d|sur) $")
_INSTEAD_BEFORE = pattern(
    r"^(?:and |ok,? )?(?:now|same|et|maintenant|pareil)(?: one)? (?:for|pour) $", "^(?:[换換][成到]|次は|今度は) ?$"
)
_WEATHER_AFTER = pattern("(?:'s)? (?:weather|today)", "[的の]?(?:今[天日]|[现現]在)?[的の]?天[气氣気]")
_ADDRESS = re.compile(
    "(?P<region>.{2,3}[省県]|北海道|中[国國]|日本|河[北南]|山[东東西]|湖[北南]|[广廣][东東西]|江[苏蘇西]|浙江|安徽|福建|四川|[云雲]南"
    "|[贵貴]州|[陕陝]西|甘[肃肅]|青海|海南|[辽遼][宁寧]|吉林|黑[龙龍]江|新疆|西藏|[宁寧]夏|[内內]蒙古|[台臺][湾灣])(?P<town>.{2,5})"
)
"""Largest first and with no comma, as in 浙江绍兴 and 神奈川県鎌倉市."""


@dataclass(frozen=True)
class _Fragment:
    start: int
    end: int
    introduced_by: str = ""


def find_mentions(text: str) -> tuple[list[Mention], list[str]]:
    """The possible places, likeliest first, and the fragments that mean something other than a place."""
    text = _ELISION.sub(lambda found: f"{found[1]} " if found[1] and not _in_name(found) else _kept(found), text)
    text = _POSTAL.sub(_with_comma, text)
    fragments = _with_regions(text, sorted([*_spaced(text), *_unspaced(text)], key=lambda part: part.start))
    found = [list(_judge(text, fragment, alone=len(fragments) == 1)) for fragment in fragments]
    mentions = sorted((m for some in found for m in some), key=lambda mention: (-mention.certainty, mention.here))
    others = [
        text[fragment.start : fragment.end]
        for fragment, some in zip(fragments, found, strict=True)
        if all(mention.certainty == Certainty.GUESS for mention in some)
    ]
    return [replace(m, only_wish=len(others) == 1 and m.certainty == Certainty.GUESS) for m in mentions], others


def _with_comma(found: re.Match[str]) -> str:
    """Writes `Paris TX` and `portland, me` as a town, a comma and a code in capitals."""
    town, comma, code = found.groups()
    if code.lower() not in regions() or town.lower() in vocabulary.LATIN_FILLER:
        return found[0]
    ends = not re.search(r"\w", found.string[found.end() :])
    is_also_a_word = code.lower() in vocabulary.LATIN_FILLER | vocabulary.ALSO_CODES
    if (code.isupper() and not town.isupper()) or (comma and ends) or (not is_also_a_word and (ends or comma)):
        return f"{town}, {code.upper()}"
    return found[0]


def _in_name(elision: re.Match[str]) -> bool:
    """Villeneuve-d'Ascq, L'Aquila."""
    before, after = elision.string[: elision.start()], elision.string[elision.end() :]
    return before.endswith("-") or (elision[1] == "L" and after[:1].isupper())


def _kept(elision: re.Match[str]) -> str:
    return elision[0] if elision[1] else " "


def _spaced(text: str) -> Iterator[_Fragment]:
    words = list(_WORD.finditer(text))
    lower = [word[0].lower() for word in words]
    named = [
        word[:1].isalnum() and not UNSPACED.match(word) and word not in vocabulary.LATIN_FILLER and word != "a"
        for word in lower
    ]
    for at, word in enumerate(words):  # ON and ME are regions after a comma, and ordinary words elsewhere.
        named[at] |= at > 0 and lower[at - 1] == "," and word[0].isupper() and lower[at] in regions()
    at = 0
    while at < len(words):
        if not named[at]:
            at += 1
            continue
        first = last = at
        capital = words[at][0][0].isupper()
        for ahead in range(at + 1, len(words)):
            if named[ahead] and words[ahead][0][0].isupper() == capital:
                joined = folded(text[words[first].start() : words[ahead].end()])
                if ahead > last + 1 and not capital and joined not in cities():
                    break
                last = ahead
            elif lower[ahead] in vocabulary.ENDS_OF_NAMES and ahead == last + 1:
                last = ahead
            elif lower[ahead] not in vocabulary.INSIDE_NAMES or folded(words[last][0]) in cities():
                break
        if first and lower[first - 1] in vocabulary.STARTS_OF_NAMES:
            article = words[first - 1][0]
            first -= article[0].isupper() == capital and (capital or first == 1 or _locates(lower[first - 2 : first]))
        possessive = lower[last].endswith("'s") and not lower[last].startswith(("st ", "st. "))
        end = words[last].end() - 2 * possessive
        yield _Fragment(words[first].start(), end, lower[first - 1] if first else "")
        at = last + 1


def _locates(words: list[str]) -> bool:
    """True before "in le havre", and not before "in the park"."""
    return words[0] in vocabulary.LOCATIVES and words[1] != "the"


@cache
def _unspaced_cities() -> re.Pattern[str]:
    names = sorted((name for name in cities() if UNSPACED.match(name)), key=len, reverse=True)
    # In katakana, a city's name is often just the start of another word: パリパリ, ローマ字.
    return re.compile(
        "|".join(f"(?<![ァ-ー]){name}(?![ァ-ー字])" if "ァ" <= name[0] <= "ー" else name for name in names)
    )


def _unspaced(text: str) -> Iterator[_Fragment]:
    if UNSPACED.search(text):
        left = vocabulary.UNSPACED_FILLER.sub(lambda filler: " " * len(filler[0]), text)
        yield from (_Fragment(*found.span()) for found in re.finditer(f"[{_CJK}・]+", left))


def _with_regions(text: str, fragments: list[_Fragment]) -> list[_Fragment]:
    """Join `Paris` and `Texas` across their comma."""
    joined: list[_Fragment] = []
    for fragment in fragments:
        last = joined[-1] if joined else None
        if last and text[last.end : fragment.start].strip() == ",":
            town, region = text[last.start : last.end], text[fragment.start : fragment.end]
            alike = town[0].isupper() == region[0].isupper() and region.lower() not in vocabulary.SUBJECTS
            if alike or country_code(region) or region.lower() in regions():
                joined[-1] = _Fragment(last.start, fragment.end, last.introduced_by)
                continue
        joined.append(fragment)
    return joined


def _judge(text: str, fragment: _Fragment, alone: bool) -> Iterator[Mention]:
    name, before, after = text[fragment.start : fragment.end], text[: fragment.start], text[fragment.end :]
    town, region = split_region(name)
    here = bool(_HERE_BEFORE.search(before[-40:]) or _HERE_AFTER.match(after))
    pointed_at = here or bool(_WEATHER_BEFORE.search(before[-40:]) or _WEATHER_AFTER.match(after))
    bare = not re.search(r"\w", before + after) or bool(_INSTEAD_BEFORE.search(before))
    if folded(town) in cities():
        yield Mention(name, Certainty.PLAIN, here)
    elif inside := _unspaced_cities().search(town):  # 中国上海, 東京都
        yield Mention(inside[0], Certainty.PLAIN, here)
    elif city := _described_city(town):
        yield Mention(city, Certainty.PLAIN, here)
    elif address := _ADDRESS.fullmatch(town):
        certainty = Certainty.PLAIN if pointed_at else Certainty.LIKELY if bare else Certainty.GUESS
        yield Mention(f"{address['town']}, {address['region']}", certainty, here)
    elif not (_could_be_a_name(town) or (town.istitle() and region and is_region(region))):
        return
    elif UNSPACED.match(town):
        yield Mention(name, Certainty.PLAIN if pointed_at else Certainty.LIKELY if bare else Certainty.GUESS, here)
    elif town[0].isupper():
        if fragment.introduced_by in ("au", "du"):
            yield Mention(f"Le {name}", Certainty.PLAIN if f"le {folded(town)}" in cities() else Certainty.LIKELY, here)
        introduced = fragment.introduced_by in vocabulary.PREPOSITIONS or (not before.strip() and alone)
        yield Mention(name, Certainty.PLAIN if pointed_at else Certainty(introduced), here)
    elif bare or ((pointed_at or fragment.introduced_by in vocabulary.LOCATIVES) and alone):
        yield Mention(name, Certainty.LIKELY, here)
    elif fragment.introduced_by in ("sur", "pour") or (  # in French, a common noun would have its article
        fragment.introduced_by in vocabulary.PREPOSITIONS and town not in vocabulary.ALSO_WORDS
    ):
        yield Mention(name, Certainty.GUESS, here)


def _described_city(words: str) -> str | None:
    """The city of `rainy paris` or `paris winter`, but not of `new london` or `paris texas`."""
    first, _, rest = words.partition(" ")
    if folded(rest) in cities() and first.islower() and first not in vocabulary.QUARTERS:
        return rest
    return first if folded(first) in cities() and rest.lower() in vocabulary.SUBJECTS else None


def _could_be_a_name(town: str) -> bool:
    words = town.lower().split()
    fits = 2 <= len(town) <= _LONGEST_NAME and len(words) <= _MOST_WORDS and not re.search(r"\d", town)
    return fits and not all(word in vocabulary.SUBJECTS for word in words)
