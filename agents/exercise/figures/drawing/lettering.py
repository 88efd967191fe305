"""How a label is set, and how much room it takes."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from agents.exercise.figures.captions import OVERLINE

LetteringStyle = Literal["plain", "italic", "fraction", "root", "bar", "vector"]

_LETTER = "A-Za-zÀ-ÖØ-öø-ÿœ"
_SPECIAL = re.compile(
    rf"""
      (?P<fraction>(?<![\d.,\w])(?:\d+|\d*π)/\d+(?![\d.,]))
    | √(?P<root>\d+)
    | (?P<bar>\w){OVERLINE}
    | →(?P<vector>[A-Za-z]+)
    | (?<![{_LETTER}/°'’])(?P<italic>[A-Zabcdfknpqrtuvwxyzαβθ]|(?<!\d[ ])(?<![(（])[hm](?!/))
      (?![{_LETTER}’]|'[{_LETTER}])
    """,
    re.VERBOSE,
)
_WIDTHS = {
    character: width
    for characters, width in [
        (".,:;'’′ilj!|", 0.31),
        (" ", 0.34),
        ("()[]ftrsI²³°\u202f", 0.41),
        ("0123456789/?acegoéèêàz", 0.51),
        ("bdhknpquvxyπ", 0.57),
        ("m%MW∞@", 1.03),
    ]
    for character in characters
}
_USUAL_WIDTH = 0.8
_LINE_HEIGHT, _FRACTION_HEIGHT = 1.0, 2.1


@dataclass(frozen=True)
class Lettering:
    style: LetteringStyle
    text: str


@lru_cache(maxsize=4096)
def lettering(text: str) -> tuple[Lettering, ...]:
    """Single letters are variables or points, and so italic, unless they are units."""
    runs, done = [], 0
    for found in _SPECIAL.finditer(text):
        styles: list[LetteringStyle] = ["fraction", "root", "bar", "vector", "italic"]
        style = next(each for each in styles if found[each])
        runs += [Lettering("plain", text[done : found.start()]), Lettering(style, found[style])]
        done = found.end()
    return tuple(run for run in [*runs, Lettering("plain", text[done:])] if run.text)


@lru_cache(maxsize=4096)
def extent(text: str, size: float) -> complex:
    """The width and height in points. It errs on the large side, so that no font has to be read."""
    width, height = 0.0, _LINE_HEIGHT
    for run in lettering(text):
        if run.style == "fraction":
            width, height = width + max(map(_width, run.text.split("/"))) + 0.25, _FRACTION_HEIGHT
        else:
            width += _width(run.text) + {"plain": 0, "root": 0.9}.get(run.style, 0.12)
            if run.style in ("root", "bar", "vector"):
                height = max(height, 1.35)
    return complex(width, height) * size


def _width(text: str) -> float:
    return sum(_WIDTHS.get(c, 1.0 if unicodedata.east_asian_width(c) in "WF" else _USUAL_WIDTH) for c in text)
