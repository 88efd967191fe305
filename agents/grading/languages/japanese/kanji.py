"""Kanji slips that no list foresees, as the dictionary shows them. It cannot say which kanji was meant."""

import re
from collections.abc import Iterator, Sequence

from agents.grading.languages.slips import LanguageSlip
from agents.japanese_tokens import JapaneseToken

_PAIR = re.compile("(?<![一-鿿々ァ-ヺー0-9０-９])[一-鿿]{2}(?=[をがはのにでと]|[すしさ][るてたまれな])")
_INFLECTED = re.compile("([一-鿿]+)([ぁ-ゖ]+)")
# The official rules allow these their longer okurigana.
_EITHER_WAY = ("行う", "表す", "現す", "表れる", "現れる", "著す", "断る", "賜る", "癒す")


def find_kanji_slips(text: str, tokens: Sequence[JapaneseToken]) -> Iterator[LanguageSlip]:
    starting_at = {token.start: token for token in tokens}
    for pair in _PAIR.finditer(text):
        first, second, after = (starting_at.get(at) for at in range(pair.start(), pair.end() + 1))
        if first and after and text.count(pair[0]) == 1 and _is_no_word(first, second, after):
            yield LanguageSlip(*pair.span(), "ja.kanji")
    for token in tokens:
        written, standard = _INFLECTED.fullmatch(token.lemma), _INFLECTED.fullmatch(token.standard)
        if token.conjugation and written and standard and token.standard not in _EITHER_WAY:
            extra = written[2].removesuffix(standard[2])
            # A potential or a causative is also listed under its verb, but it conjugates in another way.
            if written[1] == standard[1] and len(extra) == 1 and extra != written[2] and _is_plain_form(token):
                yield LanguageSlip(
                    token.start, token.end, "ja.okurigana", token.text.replace(written[1] + extra, written[1])
                )


def _is_no_word(first: JapaneseToken, second: JapaneseToken | None, after: JapaneseToken) -> bool:
    if second is None:
        # 強力する: the word exists, but it is not one that takes する.
        return after.standard == "為る" and first.kind[0] == "形状詞"
    # 調正する: two kanji that make no word together.
    nouns = all(token.kind[:3] == ("名詞", "普通名詞", "一般") or token.kind[0] == "記号" for token in (first, second))
    return after.standard == "為る" or (
        nouns and max(len(first.kana), len(second.kana)) <= 3 and _are_bound(first, second)
    )


def _are_bound(*tokens: JapaneseToken) -> bool:
    """Whether both have the shape of Chinese readings, such as しつ and もん, which seldom stand alone."""
    return all(re.fullmatch(".[ゃゅょ]?[んういつくき]?", token.kana) for token in tokens)


def _is_plain_form(token: JapaneseToken) -> bool:
    return not token.conjugation.startswith(("下一段", "文語")) and token.text.startswith(token.lemma[:-1])
