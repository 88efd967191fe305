"""What a line must satisfy to be chosen. Stricter than the checker: no licence, and no second way to count."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from agents.language import Language
from agents.verse import english, french, japanese
from agents.verse.check import plain_text
from agents.verse.chinese.sounds import Sound, sounds, tones
from agents.verse.chinese.tones import patterns
from agents.verse.composer.bank import PhraseText, rules
from agents.verse.counting import LICENCE, scansions
from agents.verse.forms import CHINESE_SHAPES, JAPANESE_SHAPES
from agents.verse.schema import Form
from agents.verse.scripts import HAN

_SPARE_CHARACTERS = 1
"""How many characters each phrase of a 律诗 may share with the rest."""

# 平水韵 gives many characters both tones, for different senses. The bank means the sense of today's commonest
# reading, except for these.
_EITHER_TONE = "看听望忘过思教重量"
_LEVEL = "长铺弹缝跳"
_OBLIQUE = "为兴"
_RHYMES_AS = {"行": "杭", "平": "明", "量": "光"}
_CUT = re.compile("(?:や|かな|けり|よ)$", re.MULTILINE)
_SMALL_WORDS = re.compile(
    "the|and|its|for|with|from|into|that|this|has|are|you|your|have|but|not|all|was|will|what|where|when|out|our|one"
    "|les|des|une|sur|dans|qui|que|est|son|ses|aux|mes|mon|par|pas|pour|tout|plus|ton|tes|nous|vous|moi|fait"
)


def fits(lines: Sequence[str], form: Form, language: Language) -> bool:
    """Whether a poem in this form may have these lines. Those that are not yet written are empty."""
    if form in CHINESE_SHAPES:
        in_tone = any(all(map(_keeps_tones, lines, scheme)) for scheme in _schemes(form))
        # The rhyme holds under both systems, so that it is correct by the book and a class can hear it.
        ends = [line[-1] for line in lines[1::2] if line]
        return in_tone and len({*map(_rhyme, ends)}) < 2 and len({*ends}) == len(ends) and not _clashes(lines)
    if form in JAPANESE_SHAPES:
        counts = zip(lines, JAPANESE_SHAPES[form], strict=True)
        return all(counts_as(line, language, count) for line, count in counts if line)
    return True


def _clashes(lines: Sequence[str]) -> bool:
    """Whether a Chinese poem says two things that the bank lists as at odds."""
    text = " ".join(lines)
    pairs = (pair.split(" / ") for pair in rules("zh")["clash"]["any"])
    return any(re.search(one, text) and re.search(other, text) for one, other in pairs)


def repeats(before: Sequence[str], wording: PhraseText, after: Sequence[str], form: Form, language: Language) -> bool:
    """Whether the wording uses a word again, or a 绝句's character, or gives Japanese verse a second 切れ字."""
    others = [*before, *after]
    if form in CHINESE_SHAPES:
        # A line may echo its own characters, as in 一街一巷.
        shared = set("".join(others)) & set("".join(wording))
        spare = _SPARE_CHARACTERS if CHINESE_SHAPES[form][0] > 4 else 0
        noticed = "".join([*before[-2:], *after[:2], *(line[-1:] for line in (*others, *wording))])
        if len(shared) > spare or not shared.isdisjoint(noticed):
            return True
    if language == "ja" and form != "free" and len(_CUT.findall("\n".join([*others, *wording]))) > 1:
        return True
    return not _words(" ".join(wording), language).isdisjoint(_words(" ".join(others), language))


@lru_cache(maxsize=4096)
def _words(text: str, language: Language) -> set[str]:
    if language == "ja":
        return set(re.findall(f"[{HAN}]|[ァ-ヺー]{{2,}}|ひとつ", text)) - set("一日")
    if language == "zh":
        return set(re.findall(f"(?=([{HAN}]{{2}}))", re.sub("[的了在一着]", " ", text)))
    words = re.findall(r"[^\W\d]{3,}", text.lower())
    return {word.removesuffix("s")[:6] for word in words if not _SMALL_WORDS.fullmatch(word)}


@lru_cache(maxsize=8192)
def counts_as(line: str, language: Language, count: int) -> bool:
    """A pupil who counts on their fingers must get the same number, whatever they do with a mute e."""
    text = plain_text(line)
    if language == "ja":
        return any(reading.morae == count for reading in japanese.read_line(text)[0])
    if language == "fr":
        return {*scansions(french.read_line(text)), *scansions(french.read_line(text, spoken=True))} == {count}
    return {total for total, way in scansions(english.read_line(text)).items() if way.cost < LICENCE} == {count}


@lru_cache(maxsize=2048)
def bank_tones(character: str) -> str:
    possible = tones(character, "pingshui")
    if len(possible) == 1:
        return "平" if True in possible else "仄"
    if character in _EITHER_TONE:
        return "平仄"
    level = character in _LEVEL or (character not in _OBLIQUE and sounds(character, "modern")[0].level)
    return "平" if level else "仄"


@lru_cache(maxsize=65536)
def _keeps_tones(line: str, pattern: str) -> bool:
    if len(line) != len(pattern):
        return not line
    # The first of each pair is free, unless that would leave a lone level tone or spoil the last three.
    free = {0, 2} if len(line) == 7 else {0}
    if pattern.endswith("平平平仄仄") and "".join(bank_tones(character)[0] for character in line[-5:])[::2] == "平仄仄":
        # 平平仄平仄, the exchange that Tang poets allow.
        pattern, free = pattern[:-3] + "仄平仄", free - {len(line) - 5}
    elif pattern.endswith("平平仄仄平"):
        free = free - {len(line) - 5} | {len(line) - 3}
    return all(index in free or pattern[index] in bank_tones(character) for index, character in enumerate(line))


@cache
def _schemes(form: Form) -> list[list[str]]:
    return [patterns(*CHINESE_SHAPES[form], opens_level=level, first_rhymes=False) for level in (False, True)]


@lru_cache(maxsize=512)
def _rhyme(character: str) -> tuple[Sound | None, ...]:
    character = _RHYMES_AS.get(character, character)
    systems = (sounds(character, "pingshui"), sounds(character, "modern"))
    return tuple(next((sound for sound in found if sound.level), None) for found in systems)
