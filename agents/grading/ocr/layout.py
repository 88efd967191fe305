"""Puts the lines that were found in a photo into reading order and paragraphs."""

import cmath
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from agents.grading.manuscript import CJK

Point = tuple[float, float]

_UNSPACED = f"[{CJK}\u3001-\u303f\uff00-\uffef]"
_CLOSED = re.compile(r"""[.!?:。！？…]["'”’»)」』\s]*$""")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page |p\. ?|第)?\d{1,2}(?: ?(?:/|of|sur) ?\d{1,2})?[页頁]?[-–— ]*", re.IGNORECASE)
_WIDE_MARKS = str.maketrans(",;:!?", "，；：！？")


@dataclass(frozen=True)
class Box:
    text: str
    confidence: float
    corners: Sequence[Point]
    """They run clockwise from the top left."""

    @property
    def length(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def thickness(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


@dataclass(frozen=True)
class TypedPage:
    text: str
    runs_on: bool
    """Its last sentence goes on over the page."""


@dataclass(frozen=True)
class _Line:
    text: str
    left: float
    right: float
    middle: float
    height: float


def lay_out(boxes: Sequence[Box], size: tuple[int, int]) -> TypedPage | None:
    """Returns None for a page in columns, or one that the photo cuts off: its text would be out of order or partial."""
    rows = _rows(_straightened(boxes))
    if _is_cut_off(boxes, size) or sum(map(_has_gutter, rows)) > max(2, len(rows) / 3):
        return None
    lines = [_merged(row) for row in rows]
    if len(lines) > 1 and _PAGE_NUMBER.fullmatch(lines[-1].text):
        lines.pop()
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    steps = sorted(after.middle - before.middle for before, after in pairwise(lines))
    text = lines[0].text
    for before, line in pairwise(lines):
        spaced = line.middle - before.middle > 1.4 * steps[len(steps) // 3]
        indented = line.left - before.left > 0.7 * line.height
        room = (right - before.right) / (right - left)
        closed = bool(_CLOSED.search(before.text))
        ended = spaced or room > 0.3 or (closed and (indented or room > 0.15))
        text = f"{text}\n\n{line.text}" if ended else run_together(text, line.text)
    full_last_line = right - lines[-1].right < 0.3 * (right - left)
    return TypedPage(_with_wide_marks(text), runs_on=full_last_line and not _CLOSED.search(text))


def run_together(before: str, after: str) -> str:
    """Joins a line to the one that it continues."""
    unspaced = re.match(_UNSPACED, before[-1]) or re.match(_UNSPACED, after) or re.search(r"\w[-'’]$", before[-2:])
    return before + after if unspaced else f"{before} {after}"


def _straightened(boxes: Sequence[Box]) -> list[_Line]:
    """Turns the page until its lines are level. Vertical Japanese then reads like any other page."""
    longest = sorted(boxes, key=lambda box: -max(box.length, box.thickness))[: max(1, len(boxes) // 2)]
    downwards = sum(box.thickness > box.length for box in longest) > len(longest) / 2
    edges = [complex(*box.corners[3 if downwards else 1]) - complex(*box.corners[0]) for box in longest]
    turn = cmath.rect(1, -median(cmath.phase(edge) for edge in edges))
    lines = []
    for box in boxes:
        points = [complex(*corner) * turn for corner in box.corners]
        across = [point.real for point in points]
        middle = sum(point.imag for point in points) / len(points)
        lines.append(_Line(box.text, min(across), max(across), middle, box.length if downwards else box.thickness))
    return lines


def _rows(lines: Sequence[_Line]) -> list[list[_Line]]:
    rows: list[list[_Line]] = []
    for line in sorted(lines, key=lambda line: line.middle):
        if rows and line.middle - rows[-1][0].middle < 0.5 * min(line.height, rows[-1][0].height):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _has_gutter(row: Sequence[_Line]) -> bool:
    return any(after.left - before.right > 0.5 * before.height for before, after in pairwise(row))


def _merged(row: Sequence[_Line]) -> _Line:
    text = row[0].text
    for piece in row[1:]:
        text = run_together(text, piece.text)
    return _Line(text, row[0].left, row[-1].right, row[0].middle, row[0].height)


def _is_cut_off(boxes: Sequence[Box], size: tuple[int, int]) -> bool:
    width, height = size
    return sum(any(min(x, y, width - 1 - x, height - 1 - y) < 2 for x, y in box.corners) for box in boxes) > 1


def _with_wide_marks(text: str) -> str:
    """A photo cannot show whether Chinese punctuation was typed wide, so the pupil gets the benefit of the doubt."""
    text = re.sub(f"(?<={_UNSPACED})[,;:!?] ?", lambda mark: mark[0].strip().translate(_WIDE_MARKS), text)
    if re.search("[，。]", text):
        text = re.sub('"([^"\n]*)"', r"“\1”", text)
    return re.sub(f"(?<={_UNSPACED}) +(?={_UNSPACED})", "", text)
