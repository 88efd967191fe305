"""Ratios such as `2:3:5`, which the parser would read as divisions."""

import math
import re
from fractions import Fraction

from agents.maths.parser import readings
from agents.maths.schema import Kind, Locale
from agents.maths.tokens import MOST_CHARACTERS

_RATIO = re.compile(r"\d+(?:[., ]\d+)*(?: ?: ?\d+(?:[., ]\d+)*)+")


def is_ratio(text: str) -> bool:
    return len(text) <= MOST_CHARACTERS and bool(_RATIO.fullmatch(text))


def _parts(text: str, locale: Locale) -> list[Fraction]:
    """Returns nothing unless it is a ratio of plain numbers."""
    parts = []
    for term in text.split(":") if _RATIO.fullmatch(text) else ():
        numbers = [each for each in readings(term, locale) if each.op == "number"]
        if not numbers:
            return []
        parts.append(Fraction(numbers[0].text))
    return parts


def judge_ratio(student: str, key: str, kind: Kind, locale: Locale) -> str | None:
    """Returns the code of the verdict, or None when the colons may stand for division, as they often do in French."""
    given, expected = _parts(student, locale), _parts(key, locale)
    if not any(expected) or not any(given):
        return "wrong_shape" if len(expected) > 2 and locale == "en" else None
    if [part / sum(given) for part in given] != [part / sum(expected) for part in expected]:
        return "different"
    is_simplest = all(part.denominator == 1 for part in given) and math.gcd(*map(int, given)) == 1
    return "right" if is_simplest or kind not in ("lowest_terms", "reduced") else "not_reduced"
