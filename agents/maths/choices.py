"""Answers that are a word, a letter or a sign."""

import re
import unicodedata

from agents.language import unaccented
from agents.maths.tokens import normalise

_FAMILIES = [
    {"yes": "yes y yeah yep oui ouais o v t true vrai vraie 是 对 はい"}
    | {"no": "no n nope non nan f false faux fausse 否 不是 错 いいえ"},
    {"<": "< \\lt less smaller inferieur petit", ">": "> \\gt greater bigger larger superieur grand"}
    | {"=": "= equal egal egaux"},
    {"increasing": "increasing croissante croissant", "decreasing": "decreasing decroissante decroissant"},
    {"even": "even paire pair", "odd": "odd impaire impair", "neither": "neither ni aucune aucun ∅"},
]
_SIGNS = {"leq": "≤", "le": "≤", "leqslant": "≤", "geq": "≥", "ge": "≥", "geqslant": "≥", "neq": "≠", "ne": "≠"}
_SIGNS |= {"in": "∈", "notin": "∉", "subset": "⊂", "<=": "≤", ">=": "≥", "!=": "≠", "⩽": "≤", "⩾": "≥"}
_LETTERS = re.compile(r"[a-h](?:(?:[ ,;&]|\band\b|\bet\b)+[a-h])*")
_GIVING_UP = re.compile(
    r"idk|dunno|(?:i )?don'?t know|no idea|jsp|(?:je )?(?:ne )?sais pas|不知道|不会|わかりません|わからない"
)
_PADDING = re.compile(
    r"^(?:(?:the )?answer(?: is)?|(?:la )?reponse(?: est)?|option|choice|choix"
    r"|i think|je pense que|it is|it'?s|c'est|(?:elle|il|f|(?:la fonction|the function)(?: f)?) (?:est|is))\b:? *"
    r"|^(?:strictly|strictement|plus(?= petit| grand)) "
    r"|^(?:答案是|答え[は:]?|它?是(?=[^的]))|(?<=.)(?:的|です|だと思います)$"
)


def plain(text: str) -> str:
    """Returns the text without case, accents, or the punctuation around it."""
    text = re.sub(r"\\mathbb\s*\{([A-Z])\}", r"\1", text).replace("ℝ", "R")
    text = re.sub(r"\\([a-z]+)|[<>!]=|[⩽⩾]", lambda sign: _SIGNS.get(sign[1] or sign[0], sign[0]), normalise(text))
    if text in _SIGNS.values():
        return text  # the stroke of ≠ and ∉ is no accent
    text = " ".join(unaccented(text.casefold().replace("’", "'")).split())
    text = unicodedata.normalize("NFC", text)
    return _PADDING.sub("", _PADDING.sub("", text)).strip(" .!?()[]{}\"'«»*")


def judge_choice(student: str, key: str) -> str:
    """Returns the code of the verdict."""
    given, expected = plain(student), plain(key)
    if not given:
        return "empty"
    if given == expected:
        return "right"
    if _GIVING_UP.fullmatch(given):
        return "not_a_choice"
    if _LETTERS.fullmatch(expected):
        option = re.fullmatch(r"([a-h])[.):] (?!.*\b[a-h]\b).+", given)  # "B. 42"
        chosen = option[1] if option else given
        if _LETTERS.fullmatch(chosen):
            given_letters, letters = (set(re.findall(r"\b[a-h]\b", text)) for text in (chosen, expected))
            return "right" if given_letters == letters else "different"
    if (expected, given) in (("v", "vrai"), ("t", "true"), ("f", "faux"), ("f", "false")):
        return "right"
    for family in _FAMILIES:
        meanings = {word: meaning for meaning, words in family.items() for word in words.split()}
        if expected in meanings and not (len(expected) == 1 and expected.isascii() and expected.isalpha()):
            first, *rest = re.split(r"[ ,]+", given)
            contradicted = any(
                meanings.get(word, meanings.get(first)) != meanings.get(first) for word in rest if word[1:]
            )
            if first not in meanings or contradicted or (first in "fvtyno" and len(first) == 1 and rest):
                return "not_a_choice"
            return "right" if meanings[first] == meanings[expected] else "different"
    return "different"
