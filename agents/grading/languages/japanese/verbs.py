"""Verb forms from speech: ら抜き, い抜き, さ入れ and れ足す."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.grading.languages.slips import LanguageSlip
from agents.japanese_tokens import JapaneseToken, look_up

_ONE_STEP = ("上一段", "下一段", "カ行変格")
_STEM_AND_RE = re.compile("([一-鿿][ぁ-ゖ]?[えけげせてねべめ])れ(?=[るたて]|な[いくか]|ま[すせし])")


def find_verb_slips(text: str, tokens: Sequence[JapaneseToken]) -> Iterator[LanguageSlip]:
    # Sudachi cuts a form such as 読めれない in odd places, so it is looked up by its stem.
    for form in _STEM_AND_RE.finditer(text):
        verbs = [entry for entry in look_up(form[1] + "る") if entry.conjugation.startswith("下一段")]
        if verbs and all(_is_five_step(verb.standard) for verb in verbs) and not look_up(form[0] + "る"):
            yield LanguageSlip(*form.span(), "ja.extra_kana", form[1])
    for token, following in pairwise(tokens):
        if token.kind[0] == "動詞" and (stem := _stem_without_ra(token, following)):
            yield LanguageSlip(token.start, token.end, "ja.ranuki", f"{stem}ら{token.text.removeprefix(stem)}")
        if not token.conjugation:
            continue
        both = token.start, following.end
        if following.lemma == "れる" and token.conjugation.startswith(_ONE_STEP) and token.kind[0] == "動詞":
            if token.standard == token.lemma or not _is_five_step(token.standard):
                yield LanguageSlip(*both, "ja.ranuki", f"{token.text}ら{following.text}")
            else:
                yield LanguageSlip(*both, "ja.extra_kana", token.text + following.text[1:])
        elif following.lemma in ("てる", "でる") and following.kind[0] == "助動詞":
            yield LanguageSlip(*both, "ja.inuki", f"{token.text}{following.text[0]}い{following.text[1:]}")
        elif following.lemma == "させる" and token.conjugation.startswith("五段") and token.form.startswith("未然形"):
            yield LanguageSlip(*both, "ja.extra_kana", token.text + following.text[1:])


def _stem_without_ra(token: JapaneseToken, following: JapaneseToken) -> str:
    """Returns 見 for 見れる. The dictionary lists such a form under its verb, as it lists 走れる under 走る."""
    if not token.lemma.endswith("れる") or token.standard.endswith("れる") or token.conjugation != "下一段-ラ行":
        return ""
    stem = token.lemma.removesuffix("れる")
    if following.text in ("ば", "ど", "ども") and token.text == stem + "れ":
        return ""
    entries = [entry for entry in look_up(stem + "る") if entry.kind[0] == "動詞" and entry.standard == token.standard]
    one_step = any(entry.conjugation.startswith(_ONE_STEP) for entry in entries)
    # In kana, これ, くれ and いれ are far likelier to be other words.
    return stem if one_step and not _is_five_step(token.standard) and stem not in ("く", "い", "き") else ""


def _is_five_step(verb: str) -> bool:
    return any(entry.conjugation.startswith("五段") and entry.standard == verb for entry in look_up(verb))
