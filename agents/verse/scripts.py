"""Which language a poem is in. Lines are too short for `agents.language.detect`, so the dictionaries decide."""

import re
from collections.abc import Sequence

from agents.language import Language

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af々〇"
KANA = "ぁ-ゖァ-ヺー"
LATIN = "a-zA-ZÀ-ÖØ-öø-ɏ"


def poem_language(lines: Sequence[str], likely: Sequence[Language]) -> Language | None:
    """`likely` settles a tie, in its order. None for a script that is none of the four languages'."""
    text = " ".join(lines)
    kana, han = len(re.findall(f"[{KANA}]", text)), len(re.findall(f"[{HAN}]", text))
    words = re.findall(f"[{LATIN}]+", text.lower())
    foreign = re.findall(rf"[^\W\d_{HAN}{KANA}{LATIN}]", text)
    if len(foreign) > kana + han + sum(map(len, words)):
        return None
    if kana + han >= len(words) and kana + han:
        return "ja" if kana * 10 > han or (kana and "ja" in likely) else "zh"
    if not words:
        return likely[0]

    from agents.verse import english, french

    known: dict[Language, int] = {
        "en": sum(english.is_common(word) for word in words[:300]),
        "fr": sum(french.is_common(word) for word in words[:300]),
    }
    order = [*likely, *known]
    return max(known, key=lambda language: (known[language], -order.index(language)))
