"""Finds slips in Japanese. Speech in 「」 is left as the pupil wrote it, but for its spelling."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from agents.grading.languages.japanese.kanji import find_kanji_slips
from agents.grading.languages.japanese.sentences import find_mixed_style, find_sentence_slips
from agents.grading.languages.japanese.verbs import find_verb_slips
from agents.grading.languages.punctuation import as_typed, find_unclosed
from agents.grading.languages.slips import LanguageSlip
from agents.grading.languages.text_rules import TextRules
from agents.grading.manuscript import Manuscript
from agents.japanese_tokens import JapaneseToken, tokenize

_QUOTED = re.compile("「[^「」]*」|『[^『』]*』|（[^（）\n]*）|“[^“”\n]*”")
_SENTENCE = re.compile(r"[^。．！？!?\n]+[。．！？!?]*")


def find_slips(essay: Manuscript) -> Iterator[LanguageSlip]:
    text = as_typed(essay)
    narration = _QUOTED.sub(lambda quoted: "「" + "＿" * (len(quoted[0]) - 2) + "」", text)
    tokens = tokenize(narration)
    inside = {at for token in tokens if token.kana for at in range(token.start + 1, token.end)}
    spelling, usage = _rules()
    yield from spelling.find(text)
    yield from find_verb_slips(narration, tokens)
    yield from usage.find(narration, inside)
    yield from find_kanji_slips(narration, tokens)
    sentences = list(_sentences(narration, tokens))
    yield from find_mixed_style(sentences)
    for sentence in sentences:
        yield from find_sentence_slips(sentence)
    yield from find_unclosed(text, "ja.punctuation")


def _sentences(text: str, tokens: list[JapaneseToken]) -> Iterator[list[JapaneseToken]]:
    ends = {sentence.end() for sentence in _SENTENCE.finditer(text)}
    sentence = []
    for token in tokens:
        if token.text.strip():
            sentence.append(token)
        if sentence and (token.end in ends or "\n" in token.text):
            yield sentence
            sentence = []


@cache
def _rules() -> tuple[TextRules, TextRules]:
    folder = Path(__file__).parent
    return TextRules(folder / "spelling.rules"), TextRules(folder / "usage.rules")
