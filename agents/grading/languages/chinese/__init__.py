"""Finds slips in Chinese. The rules are in simplified characters, so traditional text is converted and back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from agents.grading.languages.chinese.characters import find_miswritten
from agents.grading.languages.chinese.lexicon import HAN, frequency, segment
from agents.grading.languages.chinese.particles import find_adverbial_slips
from agents.grading.languages.punctuation import as_typed, find_unclosed
from agents.grading.languages.slips import LanguageSlip
from agents.grading.languages.text_rules import TextRules
from agents.grading.manuscript import Manuscript

_MOST_COMMAS = 9
_LONGEST_SENTENCE = 90
_REAL_WORD = 20


def find_slips(essay: Manuscript) -> Iterator[LanguageSlip]:
    typed = as_typed(essay)
    text = simplified(typed)
    traditional = sum(mine != theirs for mine, theirs in zip(text, typed, strict=True)) > len(text) / 20
    for slip in _slips(text):
        if traditional and slip.replacement:
            slip = replace(slip, replacement=_converter("s2t").convert(slip.replacement))
        if slip.replacement != typed[slip.start : slip.end]:
            yield slip
    yield from _run_ons(essay)


def simplified(text: str) -> str:
    """Converts character by character, so that positions hold."""
    table = {ord(each): _simplified_character(each) for each in set(re.findall(f"[{HAN}]", text))}
    return text.translate(table)


@cache
def _simplified_character(character: str) -> str:
    return str(_converter("t2s").convert(character))[0]


def _slips(text: str) -> Iterator[LanguageSlip]:
    words = segment(text)
    inside = {start + at for start, word in words for at in range(1, len(word)) if frequency(word) >= _REAL_WORD}
    characters, usage = _rules()
    yield from characters.find(text, inside)
    yield from usage.find(text)
    yield from find_adverbial_slips(text, words, usage.lists)
    yield from find_miswritten(text, words)
    yield from find_unclosed(text, "zh.punctuation")


def _run_ons(essay: Manuscript) -> Iterator[LanguageSlip]:
    """Finds 一逗到底, and points at a comma near the middle."""
    for start, end in essay.sentences:
        sentence = essay.text[start:end]
        commas = list(re.finditer(f"[{HAN}]{{1,4}}，", sentence))
        if len(commas) > _MOST_COMMAS and len(sentence) > _LONGEST_SENTENCE and not re.search("[；：]", sentence):
            middle = commas[len(commas) // 2]
            yield LanguageSlip(start + middle.start(), start + middle.end(), "zh.run_on")


@cache
def _converter(direction: str) -> Any:
    from opencc import OpenCC  # type: ignore[import-untyped, unused-ignore]

    return OpenCC(direction)


@cache
def _rules() -> tuple[TextRules, TextRules]:
    folder = Path(__file__).parent
    return TextRules(folder / "characters.rules"), TextRules(folder / "usage.rules")
