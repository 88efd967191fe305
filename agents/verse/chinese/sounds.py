"""A character's rhyme groups and tones, under 平水韵 and under 中华新韵's fourteen modern groups."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from agents.verse.dictionaries import installed_file
from agents.verse.schema import RhymeSystem

_MODERN_GROUPS = {
    "麻": "a ia ua",
    "波": "o e uo",
    "皆": "ie ve ê",
    "开": "ai uai",
    "微": "ei uei",
    "豪": "ao iao",
    "尤": "ou iou",
    "寒": "an ian uan van",
    "文": "en in uen vn",
    "唐": "ang iang uang",
    "庚": "eng ing ueng ong iong",
    "齐": "i er v",
    "支": "-i",
    "姑": "u",
}
_STILL_TWO_TONES = "思听聽骑騎吹衣王疏闻聞凭憑胜勝污汙妻从從乘操防援迎烧燒先忘裁浮儿兒颇頗俱拥擁"
_GROUP_OF_FINAL = {final: group for group, finals in _MODERN_GROUPS.items() for final in finals.split()}


class Sound(NamedTuple):
    group: str
    level: bool
    """平 rather than 仄."""


def sounds(character: str, system: RhymeSystem) -> tuple[Sound, ...]:
    """Every way to read the character, in either script. Empty when the system does not list it."""
    return _classical(character) if system == "pingshui" else _modern(character)


def tones(character: str, system: RhymeSystem) -> frozenset[bool]:
    """The modern tone stands in for the few characters that 平水韵 lacks."""
    possible = frozenset(sound.level for sound in sounds(character, system) or _modern(character))
    # 平水韵 also lists rare oblique senses of everyday level characters (三, 风), which would excuse real slips.
    if len(possible) == 2 and character not in _STILL_TWO_TONES and all(sound.level for sound in _modern(character)):
        return frozenset({True})
    return possible


@cache
def pinyin(character: str) -> tuple[str, ...]:
    """Readings in use today, the commonest first. The full dictionary's rare ones would make anything rhyme."""
    from pypinyin.pinyin_dict import pinyin_dict

    listed = pinyin_dict.get(ord(character), "").split(",")
    in_words = {
        reading for form in (character, *_table("TSCharacters").get(character, "")) for reading in _in_words()[form]
    }
    return tuple(reading for rank, reading in enumerate(listed) if reading and (rank == 0 or reading in in_words))


@cache
def _in_words() -> dict[str, set[str]]:
    from pypinyin.phrases_dict import phrases_dict

    readings = defaultdict(set)
    for word, syllables in phrases_dict.items():
        for character, syllable in zip(word, syllables, strict=False):
            readings[character].add(syllable[0])
    return readings


@cache
def _modern(character: str) -> tuple[Sound, ...]:
    from pypinyin.contrib.tone_convert import to_finals, to_initials, to_tone3

    found = []
    for rank, reading in enumerate(pinyin(character)):
        final, tone = to_finals(reading), to_tone3(reading)[-1]
        if final == "i" and to_initials(reading) in {"z", "c", "s", "zh", "ch", "sh", "r"}:
            final = "-i"
        if final in _GROUP_OF_FINAL and (tone.isdigit() or rank == 0):
            found.append(Sound(_GROUP_OF_FINAL[final], tone not in "34"))
    return tuple(dict.fromkeys(found))


@cache
def _classical(character: str) -> tuple[Sound, ...]:
    # A simplified character may stand for several traditional ones, and so has all their sounds.
    forms = [*_table("STCharacters").get(character, ""), character]
    for _ in range(3):
        if found := [sound for form in forms for sound in _pingshui().get(form, ())]:
            return tuple(dict.fromkeys(found))
        forms = [variant for form in forms for variant in _variants().get(form, "")]
    return ()


@cache
def _pingshui() -> dict[str, list[Sound]]:
    table = defaultdict(list)
    for row in files(__package__).joinpath("pingshui.txt").read_text(encoding="utf-8").splitlines():
        if not row.startswith("#"):
            tone, group, characters = row.split()
            for character in characters.replace("+", ""):
                table[character].append(Sound(group, tone == "平"))
    return table


@cache
def _table(name: str) -> dict[str, str]:
    rows = installed_file("opencc", f"dictionary/{name}.txt").read_text(encoding="utf-8").splitlines()
    return {row[0]: "".join(row.split()[1:]) for row in rows if row}


@cache
def _variants() -> dict[str, str]:
    variants: dict[str, str] = defaultdict(str)
    for name in ("STCharacters", "TSCharacters", "TWVariants", "HKVariants", "JPVariants"):
        for character, others in _table(name).items():
            for other in others:
                variants[character] += other
                variants[other] += character
    return variants
