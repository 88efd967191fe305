"""Tells the line breaks that an editor put in from those that end a paragraph."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise

UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
BULLET = re.compile(r"[•◦▪■●○‣·\uf000-\uf8ff]|[-*+–−] |\(?(?:\d{1,2}|[a-h])[.)] ")
_CLOSED = re.compile(r"""[.!?:。！？…]["'”’»)」』\s]*$""")
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 170


def is_closed(line: str) -> bool:
    return bool(_CLOSED.search(line[-8:]))


def run_on_lines(lines: Sequence[str], headings: Collection[int] = ()) -> set[int]:
    """Returns the positions of the lines that go on with the paragraph above. Pass empty lines too, as evidence."""
    kept = _single_spaced(lines)
    width = _wrap_width([lines[at].rstrip() for at in kept if lines[at].strip() and at not in headings])
    if width is None:
        return set()
    # Where empty lines part the paragraphs, a full stop near the margin is no reason to end one.
    spaced = sum(not lines[at].strip() for at in kept[1:-1]) * 25 > len(kept)
    return {
        at
        for above, at in pairwise(kept)
        if above not in headings and at not in headings and _runs_on(lines[above], lines[at], width, spaced=spaced)
    }


def run_on_offsets(text: str) -> set[int]:
    """Returns the offset in a text of the first character of each line that goes on with the paragraph above."""
    lines = text.splitlines(keepends=True)
    running = run_on_lines(text.splitlines())
    offsets, start = set(), 0
    for position, line in enumerate(lines):
        if position in running:
            offsets.add(start + _indent(line))
        start += len(line)
    return offsets


def _single_spaced(lines: Sequence[str]) -> list[int]:
    """Returns the lines' positions, without the empty line that some programs put after every wrapped one."""
    filled = [line for line in lines[::2] if line.strip()]
    alternating = not any(above.strip() and line.strip() for above, line in pairwise(lines))
    if not alternating or sum(line.lstrip()[0].islower() for line in filled) < max(3, len(filled) / 2):
        return list(range(len(lines)))
    return [at for at, (above, line) in enumerate(pairwise(["", *lines])) if line.strip() or not above.strip()]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _columns(text: str) -> int:
    if not UNSPACED.search(text):
        return len(text)
    return sum(2 if unicodedata.east_asian_width(character) in "WFA" else 1 for character in text)


def _wrap_width(lines: list[str]) -> int | None:
    """Returns the column at which lines were wrapped, if they were. A few, such as an address, may run past it."""
    if len(lines) < 2:
        return None
    widths = [_columns(line) for line in lines]
    width = sorted(widths)[-1 - len(widths) // 20]
    cut = sum(size > 0.7 * width and not is_closed(line) for line, size in zip(lines[:-1], widths, strict=False))
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP and cut >= max(1, len(lines) / 5) else None


def _runs_on(above: str, line: str, width: int, *, spaced: bool) -> bool:
    last, text = above.rstrip(), line.strip()
    if not last or not text or last.startswith("|") or text.startswith("|"):
        return False
    closed = is_closed(last)
    next_word = 2 if UNSPACED.match(text) else len(text.split()[0])
    reach = (_columns(last) + 1 + next_word) / width
    if BULLET.match(text) and (closed or reach <= 1 or last.endswith(";") or BULLET.match(last.lstrip())):
        return False
    if not closed:
        return reach > (0.5 if text[0].islower() else 0.8)
    return _indent(line) <= _indent(last) and reach > (0.8 if spaced else 0.99)
