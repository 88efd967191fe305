"""Misspelt English words, with the word that was meant only when no other comes close."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from string import ascii_lowercase

from agents.grading.scorer.lexicon import affinity, everyday_words, is_word, pair_count, rarity, word_shares
from agents.grading.scorer.mistake import Mistake, cased_like


def _table(pairs: str) -> dict[str, str]:
    return {wrong: right.replace("_", " ") for wrong, right in re.findall(r"(\w+)=(\S+)", pairs)}


_CONTRACTIONS = {
    word.replace("'", "").lower(): word
    for word in re.findall(
        r"\S+",
        """don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't wouldn't couldn't shouldn't can't I'm
        I've you're you've you'll they're they've they'll we've that's there's what's he's she's who's it'll won't""",
    )
}
_TEXT_SPEAK = _table(
    """bc=because bcuz=because cuz=because coz=because cuse=because ppl=people u=you plz=please pls=please
    tho=though thru=through kinda=kind_of idk=I_don't_know prolly=probably abt=about"""
)
_BY_SOUND = _table(
    """definatly=definitely definately=definitely enuf=enough nite=night wuz=was shud=should wud=would
    sed=said ect=etc wat=what wich=which wen=when teh=the thier=their untill=until wierd=weird skool=school"""
)
_IRREGULAR = _table(
    """lifes=lives wifes=wives knifes=knives halfs=halves childs=children childrens=children
    tooths=teeth taked=took maked=made goed=went runned=ran thinked=thought
    teached=taught buyed=bought catched=caught bringed=brought feeled=felt keeped=kept knowed=knew payed=paid
    sayed=said telled=told losted=lost choosed=chose drived=drove writed=wrote hurted=hurt spended=spent
    themself=themselves themselfs=themselves theirselves=themselves hisself=himself
    ourselfs=ourselves yourselfs=yourselves"""
)
_JOINED = _table(
    """alot=a_lot atleast=at_least everytime=every_time eachother=each_other aswell=as_well infact=in_fact
    incase=in_case infront=in_front noone=no_one ofcourse=of_course highschool=high_school bestfriend=best_friend"""
)
_USUAL_SLIPS = {
    "apostrophe": _CONTRACTIONS,
    "text_speak": _TEXT_SPEAK,
    "spelling": _BY_SOUND,
    "word_form": _IRREGULAR,
    "spacing": _JOINED,
}
_NEWER_WORDS = frozenset(
    re.findall(
        r"\w+",
        """selfie emoji wifi vlog vlogger influencer cyberbully cyberbullying cyberbullied hashtag livestream
        meme esports
        chatbot screenshot podcast unfollow unfriend covid lockdown homeschool homeschooled homeschooling tv ok okay etc
        online offline vape vaping earbud smartwatch multitask youtube youtuber facebook instagram snapchat tiktok
        gmail wikipedia myspace cofounder rearview iphone ipad ipod xbox whatsapp netflix minecraft wellbeing mindset
        headteacher breaktime""",
    )
)
_TOKEN = re.compile(r"(?<![\w'@./])[A-Za-z]+(?:'[a-z]+)?(?![\w@]|\.\w+\.\w|\.(?:com|org|net)\b)")
_SENTENCE_OPENS = re.compile(r"""(?<!Dr)(?<!Mr)(?<!Ms)(?<!Mrs)(?<!Prof)[.!?]["' ]+\Z""")
_TWO_SLIPS_AT_ONCE = re.compile(r"thier (?:is|are|was|were|will|would)\b|wont (?:to|a|the)\b", re.IGNORECASE)
_DOUBLED = re.compile(r"(.)\1+")
_COMMON_WORDS = 25_000
"""The list of frequencies starts with the commonest."""
_LONGEST_WORD = 24
_RAREST_SUGGESTED = 5.6
_SURE_LEAD = 1.3
"""By this much merit the best word must lead the next."""


def misspellings(text: str) -> list[Mistake]:
    """British and American spellings both pass, and so do names. A rule is named once two words break it."""
    found = list(_misspelt(text))
    rules = [_rule_broken(text[each.start : each.end].lower(), each) for each in found]
    words = Counter(rule for rule, _ in {(rule, each.replacement) for rule, each in zip(rules, found, strict=True)})
    return [replace(each, pattern=rule) if words[rule] > 1 else each for rule, each in zip(rules, found, strict=True)]


def _rule_broken(word: str, mistake: Mistake) -> str:
    meant = (mistake.replacement or "").lower()
    if mistake.pattern != "spelling" or not meant:
        return mistake.pattern
    rules = {
        "plural_ies": word.endswith("ys") and meant == word[:-2] + "ies",
        "ie_ei": word.replace("ei", "ie") == meant.replace("ei", "ie"),
        "silent_e": word.replace("eing", "ing") == meant or re.sub("e(ly|ment|ful|less|ty)$", r"\1", meant) == word,
        "double_letter": _DOUBLED.sub(r"\1", word) == _DOUBLED.sub(r"\1", meant),
    }
    return next((rule for rule, broken in rules.items() if broken), "spelling")


def _misspelt(text: str) -> Iterator[Mistake]:
    known = {word for word in re.findall("[a-z]{4,}", text.lower()) if is_word(word)}
    for token in _TOKEN.finditer(text):
        typed, (start, end) = token[0], token.span()
        word = typed.lower()
        if typed[1:] != word[1:] or len(word) > _LONGEST_WORD or re.fullmatch("x+", word):
            continue
        if typed != word and start and not _SENTENCE_OPENS.search(text, max(0, start - 8), start):
            continue
        pattern = next((pattern for pattern, slips in _USUAL_SLIPS.items() if word in slips), None)
        if pattern and typed != "U" and text[end : end + 1] != "-":
            unsure = _TWO_SLIPS_AT_ONCE.match(text, start)
            yield Mistake(start, end, pattern, None if unsure else cased_like(typed, _USUAL_SLIPS[pattern][word]))
        elif len(word) > 2 and "'" not in word and not _exists(word) and "-" not in text[start - 1 : end + 1]:
            before = re.search(r"([a-z]+) \Z", text[max(0, start - 20) : start].lower())
            after = re.match(r" ([a-z]+)", text[end : end + 20].lower())
            ranked = _ranked(word, known, before[1] if before else "", after[1] if after else "")
            meant = _sure(word, ranked, known)
            # A capital may open a name as well as a sentence, and a word like no other may be a term of art.
            if ranked and (typed == word or (meant in _one_edit_away(word) and rarity(meant) < 4.7 and len(word) > 5)):
                pattern = "spacing" if " " in meant else "spelling"
                yield Mistake(start, end, pattern, cased_like(typed, meant) if meant else None)


@lru_cache(maxsize=20_000)
def _exists(word: str) -> bool:
    if (
        word in word_shares()
        or word in everyday_words()
        or word.removesuffix("s") in _NEWER_WORDS
        or word in _NEWER_WORDS
    ):
        return True
    american = re.sub("(?<=[a-z]{4}[iy])s(?=e|ing|ation)", "z", word)
    if american in everyday_words():
        return True
    # No list holds every word such as `driverless`.
    root = re.fullmatch(r"(?:non|anti|multi|semi|cyber|micro|eco|over|under)([a-z]{5,})|([a-z]{6,})(?:less|like)", word)
    return bool(root and is_word(root[1] or root[2]))


def _sure(word: str, ranked: list[tuple[float, str]], known: set[str]) -> str:
    if re.search("[^aeiou]ys$", word) and is_word(word[:-1]) and is_word(plural := word[:-2] + "ies"):
        return plural
    if not ranked or len(word) < 4:
        return ""
    merit, best = ranked[0]
    # An ending that was added on purpose is no typing slip, and a short word has too many neighbours.
    if word in (best + "s", best + "y", best + "d") or (len(word) == len(best) == 4 and set(word) != set(best)):
        return ""
    lead = merit - ranked[1][0] if len(ranked) > 1 else _SURE_LEAD
    rarest = _RAREST_SUGGESTED + (0.8 if len(word) >= 8 else 0) if len(best) > 4 else 4.3
    familiar = best in known or " " in best or rarity(best) < rarest
    alike = len(word) >= 7 and (
        _sound(best) == _sound(word) or (_likeness(word, best) >= 0.85 and best[-2:] == word[-2:])
    )
    close = best in _one_edit_away(word) or " " in best or alike
    return best if familiar and close and lead >= _SURE_LEAD and best[0] == word[0] else ""


def _ranked(word: str, known: set[str], before: str, after: str) -> list[tuple[float, str]]:
    """The words that may be meant, by their letters, their neighbours and the words that the essay spells right."""
    near = _one_edit_away(word)
    split = [f"{word[:cut]} {word[cut:]}" for cut in range(1, len(word)) if pair_count(word[:cut], word[cut:]) > 2e8]

    def merit(candidate: str) -> float:
        parts = candidate.split()
        fit = (affinity(before, parts[0]) or 0) + (affinity(parts[-1], after) or 0)
        same_letters = set(word) == set(candidate)
        bonus = 1.5 * (candidate in near) + 1.2 * same_letters + (candidate[0] == word[0]) + (candidate in known)
        bonus += _sound(candidate) == _sound(word)
        return 8 * _likeness(word, "".join(parts)) + bonus + 0.35 * fit - (4 if len(parts) > 1 else rarity(candidate))

    return sorted(((merit(each), each) for each in {*near, *split, *_alike(word)}), reverse=True)


@lru_cache(maxsize=5000)
def _alike(word: str) -> list[str]:
    """Common words that have nearly the same letters."""
    letters = set(word)
    sizes = range(len(word) - 2, len(word) + 3)
    sized = (each for size in sizes for each in _common_words(word[0]).get(size, ()))
    return [each for each in sized if len(letters.symmetric_difference(each)) <= 2 and _likeness(word, each) >= 0.72]


@cache
def _common_words(initial: str) -> dict[int, list[str]]:
    """Those that start with a letter, by length."""
    words = defaultdict(list)
    for word in islice(word_shares(), _COMMON_WORDS):
        if word[0] == initial:
            words[len(word)].append(word)
    return words


def _likeness(first: str, second: str) -> float:
    """The share of two words' letters that they have in the same order. A bit stands for each letter of the first."""
    unmatched = everything = (1 << len(first)) - 1
    places = _places(first)
    for letter in second:
        matches = unmatched & places.get(letter, 0)
        unmatched = ((unmatched + matches) | (unmatched - matches)) & everything
    return 2 * (len(first) - unmatched.bit_count()) / (len(first) + len(second))


@lru_cache(maxsize=1)
def _places(word: str) -> dict[str, int]:
    return {letter: sum(1 << at for at, each in enumerate(word) if each == letter) for letter in word}


def _sound(word: str) -> str:
    """The consonants that are heard, which a pupil who spells by ear gets right."""
    heard = re.sub("s?c(?=[eiy])|z|t(?=io)", "s", word.replace("ph", "f")).replace("c", "k")
    return _DOUBLED.sub(r"\1", heard[0] + re.sub("[aeiouy]", "", heard[1:]))


@lru_cache(maxsize=5000)
def _one_edit_away(word: str) -> frozenset[str]:
    cuts = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    edits = {left + right[1:] for left, right in cuts}
    edits |= {left + right[1:2] + right[:1] + right[2:] for left, right in cuts}
    edits |= {left + letter + right[skip:] for left, right in cuts for letter in ascii_lowercase for skip in (0, 1)}
    return frozenset(filter(word_shares().__contains__, edits)) - {word}
