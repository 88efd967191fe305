"""Slips in the build of a Japanese sentence: mixed です and だ, a run-on, a lone たり, a second を."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.grading.languages.slips import LanguageSlip
from agents.japanese_tokens import JapaneseToken

Sentence = Sequence[JapaneseToken]

_POLITE = re.compile("(?:です|でした|でしょう|ます|ました|ません|ましょう|ください|下さい)[かねよ]*$")
_TO_POLITE = {
    "のだ": "のです",
    "のである": "のです",
    "である": "です",
    "であった": "でした",
    "だった": "でした",
    "だろうか": "でしょうか",
    "だろう": "でしょう",
    "と思う": "と思います",
    "と思った": "と思いました",
    "と考える": "と考えます",
    "ている": "ています",
    "ていた": "ていました",
    "がある": "があります",
    "できる": "できます",
    "になる": "になります",
    "なった": "なりました",
    "ではない": "ではありません",
    "からだ": "からです",
    "べきだ": "べきです",
}
_TO_PLAIN = {polite: plain for plain, polite in reversed(_TO_POLITE.items()) if polite != "です"}
_JOINTS = ("し", "が", "けど", "けれど", "ので", "から", "て", "で", "のに", "たら")
_LONG_SENTENCE = 110
_MANY_JOINTS = 5


def find_mixed_style(sentences: Sequence[Sentence]) -> Iterator[LanguageSlip]:
    """Flags the endings in the style that the essay uses less. A tie goes to the style that it began in."""
    polite, plain = [], []
    for sentence in sentences:
        words = [token for token in sentence if token.kind[0] != "補助記号"]
        if len(words) < 3 or sentence[-1].text not in "。．" or sentence[-2] is not words[-1]:
            continue
        if _POLITE.search(_text(words)):
            polite.append(words)
        elif _is_plain(words):
            plain.append(words)
    if not polite or not plain:
        return
    if (len(polite), -polite[0][0].start) > (len(plain), -plain[0][0].start):
        yield from (_ending_slip(words, "ja.mixed_plain", _TO_POLITE) for words in plain)
    else:
        yield from (_ending_slip(words, "ja.mixed_polite", _TO_PLAIN) for words in polite)


def _is_plain(words: Sentence) -> bool:
    last = words[-2] if words[-1].text == "か" and words[-2].text == "だろう" else words[-1]
    return last.form.startswith("終止形") or last.text in ("だろう", "あろう")


def _ending_slip(words: Sentence, pattern: str, endings: dict[str, str]) -> LanguageSlip:
    text, last = _text(words), words[-1]
    if ending := max((ending for ending in endings if text.endswith(ending)), key=len, default=""):
        return LanguageSlip(last.end - len(ending), last.end, pattern, endings[ending])
    head = next((word for word in reversed(words) if word.kind[0] not in ("助動詞", "助詞")), words[0])
    swapped = {"だ": "です", "です": "だ"}.get(last.text) if last.lemma == last.text and head is words[-2] else None
    return LanguageSlip(
        head.start, last.end, pattern, head.text + swapped if swapped and not head.conjugation else None
    )


def find_sentence_slips(sentence: Sentence) -> Iterator[LanguageSlip]:
    yield from _run_on(sentence)
    yield from _lone_tari(sentence)
    yield from _second_object(sentence)


def _run_on(sentence: Sentence) -> Iterator[LanguageSlip]:
    joints = [
        index
        for index, token in enumerate(sentence[:-1])
        if index and token.text in _JOINTS and _joins_clauses(sentence[index - 1], token, sentence[index + 1])
    ]
    length = len(_text(sentence).replace("＿", ""))
    listed = sum(sentence[index].text == "し" for index in joints) >= 3
    if listed or len(joints) >= _MANY_JOINTS or (len(joints) >= 3 and length > _LONG_SENTENCE):
        middle = joints[len(joints) // 2]
        head = next((token for token in reversed(sentence[:middle]) if token.kind[0] not in ("助動詞", "助詞")), None)
        yield LanguageSlip((head or sentence[0]).start, sentence[middle].end, "ja.run_on")


def _joins_clauses(before: JapaneseToken, token: JapaneseToken, after: JapaneseToken) -> bool:
    if token.text in ("て", "で", "たら"):
        return after.text == "、" and (bool(before.conjugation) or before.text == "の")
    return "接続助詞" in token.kind


def _lone_tari(sentence: Sentence) -> Iterator[LanguageSlip]:
    """Finds 本を読んだり、音楽を聞きます, where the second action lacks its たり."""
    found = [index for index, token in enumerate(sentence) if token.standard == "たり" and "副助詞" in token.kind]
    if len(found) != 1 or not found[0]:
        return
    before, tari, *rest = sentence[found[0] - 1 :]
    verb = next((index for index, token in enumerate(rest) if token.kind[0] == "動詞"), 0)
    if any(token.text in ("を", "に", "と", "で") for token in rest[:verb]) and "など" not in _text(rest):
        yield LanguageSlip(before.start, tari.end, "ja.tari")


def _second_object(sentence: Sentence) -> Iterator[LanguageSlip]:
    """Finds a second を with nothing since the first that could be its verb."""
    waiting = False
    for before, token in pairwise(sentence):
        if token.text == "を":
            if waiting:
                yield LanguageSlip(before.start, token.end, "ja.particle")
            waiting = True
        elif token.text != "の":
            plain_noun = token.kind[0] in ("名詞", "代名詞") and {"サ変可能", "副詞可能"}.isdisjoint(token.kind)
            waiting = waiting and plain_noun and bool(token.kana)


def _text(tokens: Sentence) -> str:
    return "".join(token.text for token in tokens)
