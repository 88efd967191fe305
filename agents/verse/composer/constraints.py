"""What a line must satisfy to be chosen. Stricter than the checker: no licence, and no second way to count."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from agents.language import Language
from agents.verse import english, french, japanese
from agents.verse.check import plain_text
from agents.verse.chinese.sounds import Sound, sounds, tones
from agents.verse.chinese.tones import patterns
from agents.verse.counting import LICENCE, scansions
from agents.verse.forms import CHINESE_SHAPES, JAPANESE_SHAPES
from agents.verse.schema import Form
from agents.verse.scripts import HAN

Constraint = Callable[[Sequence[str], str], bool]
"""Given the lines so far, may this one come next?"""

# 平水韵 gives many characters both tones, for different senses. The bank means the sense of today's commonest
# reading, except for these.
_EITHER_TONE = "看听望忘过"
_LEVEL = "长重铺弹"
_OBLIQUE = "为兴"
_RHYMES_AS = {"行": "杭", "涯": "家"}
_CUT = re.compile("(?:や|かな|けり|よ)$", re.MULTILINE)
_SMALL_WORDS = re.compile(
    r"the|and|its|for|with|from|into|that|this|has|are|you|les|des|une|sur|dans|qui|que|est|son|ses|aux|mes|mon|par|pas"
)


def constraint(form: Form, language: Language, chance: Random) -> Constraint:
    if form in CHINESE_SHAPES:
        scheme = patterns(*CHINESE_SHAPES[form], opens_level=chance.random() < 0.5, first_rhymes=chance.random() < 0.3)
        return lambda lines, line: _keeps_tones(line, scheme[len(lines)]) and _keeps_rhyme(lines, line, scheme)
    if form in JAPANESE_SHAPES:
        return lambda lines, line: counts_as(line, language, JAPANESE_SHAPES[form][len(lines)])
    return lambda lines, line: True


def repeats(lines: Sequence[str], phrase: str, form: Form, language: Language) -> bool:
    """Whether the phrase uses a word again, or a quatrain's character, or gives a haiku a second 切れ字."""
    if form in CHINESE_SHAPES:
        characters = re.sub(r"(.)\1", r"\1", "".join(lines) + phrase)
        return len(set(characters)) < len(characters)
    if (form, language) == ("haiku", "ja") and len(_CUT.findall("\n".join([*lines, *phrase.split(" / ")]))) > 1:
        return True
    return not _words(phrase, language).isdisjoint(_words(" ".join(lines), language))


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
        return False
    # The first of each pair is free, unless that would leave a lone level tone or spoil the last three.
    free = {0, 2} if len(line) == 7 else {0}
    if pattern.endswith("平平仄仄平"):
        free = free - {len(line) - 5} | {len(line) - 3}
    return all(index in free or pattern[index] in bank_tones(character) for index, character in enumerate(line))


def _keeps_rhyme(lines: Sequence[str], line: str, scheme: Sequence[str]) -> bool:
    """Under both systems, so that it is correct by the book and a class can hear it."""
    earlier = [text for text, pattern in zip(lines, scheme, strict=False) if pattern.endswith("平")]
    return not scheme[len(lines)].endswith("平") or not earlier or _rhyme(earlier[0][-1]) == _rhyme(line[-1])


@lru_cache(maxsize=512)
def _rhyme(character: str) -> tuple[Sound | None, ...]:
    character = _RHYMES_AS.get(character, character)
    systems = (sounds(character, "pingshui"), sounds(character, "modern"))
    return tuple(next((sound for sound in found if sound.level), None) for found in systems)
