"""Recurring decimals that end in dots, whose repeating part only the key can settle."""

import re
from fractions import Fraction

from agents.maths.tokens import normalise
from agents.maths.tree import MathsError, Node
from agents.maths.values import value_of

_DOTTED = re.compile(r"(\d+)([.,])(\d{1,24}) ?(?:\.{2,}|…|⋯|\\[lc]?dots)")


def is_recurring(answer: str) -> bool:
    return bool(re.search(r"\\(?:overline|bar|dot)\s*\{\d", normalise(answer)))


def as_the_key_recurs(answer: str, key: Node) -> str:
    """Writes `0.83…` as 0.8 with a recurring 3 if the key holds 5/6. One whole period must have been typed."""
    if not _DOTTED.search(answer):
        return answer
    values = set()
    for node in key.walk():
        if node.op == "fraction" and node.is_expression and not node.symbols:
            try:
                values.add(abs(value_of(node)))
            except MathsError:
                continue

    def rewritten(found: re.Match[str]) -> str:
        whole, mark, digits = found.groups()
        for start in range(len(digits)):
            for end in range(start + 1, len(digits) + 1):
                fixed, period = digits[:start], digits[start:end]
                value = Fraction(int(whole + fixed + period) - int(whole + fixed), int("9" * len(period) + "0" * start))
                if value in values and (fixed + period * len(digits)).startswith(digits):
                    return rf"{whole}{mark}{fixed}\overline{{{period}}}"
        return found[0]

    return _DOTTED.sub(rewritten, answer)
