"""Japanese text as words with their readings and grammar, by Sudachi with its small dictionary."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ"))}
# Sudachi refuses lone surrogates and long input, so it is given a sentence at a time.
_SURROGATE = re.compile("[\ud800-\udfff]")
_SENTENCE = re.compile(r"[^。\n]{1,1000}[。\n]?|[。\n]")


@dataclass(frozen=True)
class JapaneseToken:
    text: str
    start: int
    kana: str
    """The reading in hiragana. It is empty for a word that the dictionary lacks."""
    lemma: str
    """The dictionary form as it is spelt here: 食べる for 食べ, and たべる for たべ."""
    standard: str
    """The dictionary form in its standard spelling: 食べる for both."""
    kind: tuple[str, ...]
    """UniDic's part of speech, from broad to narrow, such as ("名詞", "固有名詞", "人名")."""
    conjugation: str
    """Such as 五段-カ行. It is empty for a word that does not inflect."""
    form: str
    """Such as 連用形-一般."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def to_hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def tokenize(text: str) -> list[JapaneseToken]:
    """Returns the likeliest analysis. The tokens cover the whole text, punctuation and spaces included."""
    tokenizer = _dictionary().tokenizer()
    return [
        _token(morpheme, sentence.start() + morpheme.begin())
        for sentence in _SENTENCE.finditer(_SURROGATE.sub("\ufffd", text))
        for morpheme in tokenizer.tokenize(sentence[0])
        if morpheme.surface()
    ]


def look_up(word: str) -> list[JapaneseToken]:
    """Returns every entry that is spelt exactly so, inflected forms included, in no useful order."""
    return [_token(morpheme, 0) for morpheme in _dictionary().lookup(_SURROGATE.sub("\ufffd", word))]


def _token(morpheme: Any, start: int) -> JapaneseToken:
    *kind, conjugation, form = ("" if part == "*" else part for part in morpheme.part_of_speech())
    return JapaneseToken(
        text=morpheme.surface(),
        start=start,
        kana="" if morpheme.is_oov() else to_hiragana(morpheme.reading_form()),
        lemma=morpheme.dictionary_form(),
        standard=morpheme.normalized_form(),
        kind=tuple(part for part in kind if part),
        conjugation=conjugation,
        form=form,
    )


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary  # type: ignore[import-untyped, unused-ignore]

    return Dictionary(dict="small")
