"""Chinese words and how common they are, from jieba, and which characters sound alike, from pypinyin."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from agents.language import unaccented
from agents.verse.dictionaries import installed_file

HAN = "一-鿿"
_EVERYDAY_CHARACTER = 10


def frequency(word: str) -> int:
    """Counts the word in jieba's corpus of 60 million. It is 0 for an unknown word."""
    return int(_segmenter().FREQ.get(word, 0))


def part_of_speech(word: str) -> str:
    """Returns jieba's one tag for the word, such as n, v, a or i (an idiom). It is a hint, and often wrong."""
    return _parts().get(word, "")


def segment(text: str) -> list[tuple[int, str]]:
    """Returns each word with its position. A word that the dictionary lacks falls apart into characters."""
    return [(start, word) for word, start, _ in _segmenter().tokenize(text, HMM=False)]


@cache
def homophones(character: str) -> dict[str, bool]:
    """Returns the other everyday characters that are typed with the same pinyin, and whether the tone is the same."""
    readings, characters = _pinyin()
    mine = readings.get(character, [])[:1]
    alike = (other for reading in mine for other in characters[unaccented(reading)] if other != character)
    return {other: mine[0] in readings[other] for other in alike}


@cache
def _segmenter() -> Any:
    import jieba  # type: ignore[import-untyped, unused-ignore]

    # Left to itself, jieba would log to the terminal and trust a cache file in the shared temporary folder.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter


@cache
def _parts() -> dict[str, str]:
    rows = installed_file("jieba", "_data/dict.txt").read_text(encoding="utf-8")
    return dict(re.findall(r"^(\S{1,4}) \d{2,} (\w+)", rows, re.MULTILINE))


@cache
def _pinyin() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    from pypinyin.pinyin_dict import pinyin_dict

    readings, characters = {}, defaultdict(list)
    for code in range(0x4E00, 0x9FA6):
        character = chr(code)
        readings[character] = pinyin_dict.get(code, "").split(",")[:2]
        if frequency(character) >= _EVERYDAY_CHARACTER:
            for syllable in dict.fromkeys(map(unaccented, readings[character])):
                characters[syllable].append(character)
    return readings, characters
