"""Texts whose slips are written as {wrong|right}."""

import re
from dataclasses import dataclass
from pathlib import Path

ESSAYS = Path(__file__).with_name("essays")
"""Model-written essays with model-planted slips. The rules were mended on `practice-*`, and never on `fresh-*`."""


@dataclass(frozen=True)
class Planted:
    start: int
    end: int
    right: str

    def touches(self, quote):
        return quote.start < self.end and self.start < quote.end

    def is_mended_by(self, correction, text):
        mended = text[: correction.quote.start] + correction.replacement + text[correction.quote.end :]
        return mended == text[: self.start] + self.right + text[self.end :]


def read_planted(marked):
    text, slips = "", []
    for plain, wrong, right in re.findall(r"([^{]*)(?:\{([^|]+)\|([^}]*)\})?", marked):
        text += plain
        if wrong:
            slips.append(Planted(len(text), len(text) + len(wrong), right))
        text += wrong
    return text, slips
