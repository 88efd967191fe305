"""A poem as a picture to share. Chinese and Japanese run down the card, from right to left."""

import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agents.isolation.pool import IsolationError, IsolationPool
from agents.language import Language
from agents.verse.schema import Sky
from bot.media.typeset.compiler import PRELOAD, TypesetError, compile_pictures, font_families

_TEMPLATE = Path(__file__).with_suffix(".typ")
_PIXELS_PER_INCH = 216  # The card is 360 by 450 points, and so 1080 by 1350 pixels.
_LONGEST_COLUMN = 26
_LONGEST_TITLE = 40
_MARKS = 90
# A run of Latin letters lies on its side, and closing punctuation stays with the character before it.
_CELL = re.compile(r"[!-~À-ɏ]+(?: [!-~À-ɏ]+)*|\S")
_NEVER_OPENS_A_COLUMN = "，。、！？；：」』”）ーゃゅょっ"
_UPRIGHT = str.maketrans({"“": "「", "”": "」", "·": "・", "—": "︱", "…": "︙"})
_SERIFS = {"zh": "Noto Serif CJK SC", "ja": "Noto Serif CJK JP"}


@dataclass(frozen=True)
class PoemCard:
    title: str
    lines: Sequence[str]
    language: Language
    captions: Sequence[str]
    """The place, then the weather."""
    credit: str
    sky: Sky | None
    is_night: bool


async def card_picture(pool: IsolationPool, card: PoemCard) -> bytes | None:
    """A PNG, or None if it could not be typeset."""
    try:
        return (await pool.run(compile_pictures, _TEMPLATE, _data(card), _PIXELS_PER_INCH, preload=PRELOAD))[0]
    except (TypesetError, IsolationError):
        return None


def _data(card: PoemCard) -> dict[str, object]:
    vertical = card.language in _SERIFS
    fonts = font_families(card.language)
    chance = random.Random("".join(card.lines))
    return {
        "language": card.language,
        # The serif is used where the machine has it. Its punctuation must win over the Latin font's.
        "fonts": [_SERIFS[card.language], fonts[1], *fonts] if vertical else fonts,
        "vertical": vertical,
        "title": card.title,
        "lines": [re.sub(r"(?<=\w)'", "’", line) for line in card.lines],
        "title_columns": _columns(card.title[:_LONGEST_TITLE]) if vertical else [],
        "columns": [_columns(line) for line in card.lines] if vertical else [],
        "captions": list(card.captions),
        "credit": card.credit,
        "sky": card.sky or "unknown",
        "night": card.is_night,
        "marks": [[chance.random() for _ in range(3)] for _ in range(_MARKS)],
    }


def _columns(line: str) -> list[list[dict[str, object]]]:
    """The line's cells, in as few columns of even height as will hold them."""
    cells = _CELL.findall(line.translate(_UPRIGHT))
    height = math.ceil(len(cells) / math.ceil(len(cells) / _LONGEST_COLUMN)) if cells else 0
    columns: list[list[dict[str, object]]] = []
    for cell in cells:
        if not columns or (len(columns[-1]) >= height and cell not in _NEVER_OPENS_A_COLUMN):
            columns.append([])
        columns[-1].append({"text": cell, "sideways": cell[0] < "ɐ"})
    return columns
