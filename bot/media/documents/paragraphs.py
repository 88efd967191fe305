"""A PDF holds lines and no paragraphs, so these are recovered from gaps, indents, type and short last lines."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from agents.wrapping import BULLET, UNSPACED, is_closed
from bot.media.documents.lines import Joiner, furniture
from bot.media.documents.schema import Passage

_LONGEST_HEADING = 150


@dataclass(frozen=True)
class PrintedLine:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    """Measured up from the foot of the page."""
    size: float
    bold: bool


def recover_paragraphs(pages: list[list[PrintedLine]]) -> list[Passage]:
    lines = _body(pages)
    if not lines:
        return []
    layout = _Layout(lines)
    groups = [[lines[0]]]
    for before, line in pairwise(lines):
        if layout.parts(before, line, opens=len(groups[-1]) == 1):
            groups.append([])
        groups[-1].append(line)
    joiner = Joiner("\n".join(line.text for line in lines), typeset=True)
    texts = [joiner.join([line.text for line in group]) for group in groups]
    styles = [layout.heading_style(group[0], text) for group, text in zip(groups, texts, strict=True)]
    levels = {style: min(level, 6) for level, style in enumerate(sorted(set(filter(None, styles)), reverse=True), 1)}
    return [
        Passage(text, levels[style] if style else 0, group[0].page)
        for group, text, style in zip(groups, texts, styles, strict=True)
    ]


def _body(pages: list[list[PrintedLine]]) -> list[PrintedLine]:
    """Without page numbers and running headers, which are not always drawn first and last."""
    downwards = [sorted(page, key=lambda line: -line.baseline) for page in pages]
    found = {downwards[page][place] for page, place in furniture([[line.text for line in page] for page in downwards])}
    return [line for page in pages for line in page if line not in found]


class _Layout:
    def __init__(self, lines: list[PrintedLine]) -> None:
        inks: Counter[tuple[float, bool]] = Counter()
        for line in lines:
            inks[line.size, line.bold] += len(line.text)
        self._size, self._bold = inks.most_common(1)[0][0]
        steps = [(round(a.baseline - b.baseline, 1), a, b) for a, b in pairwise(lines) if a.page == b.page]
        steps = [(step, a, b) for step, a, b in steps if step > 0 and a.size == b.size == self._size]
        # A step in the middle of a sentence is surely one within a paragraph.
        inner = [step for step, a, _ in steps if not is_closed(a.text)] or [step for step, _, _ in steps]
        self._leading = Counter(sorted(inner)).most_common(1)[0][0] if inner else 1.2 * self._size
        rights = sorted(line.right for line in lines)
        self._margin = rights[-1 - len(rights) // 20]
        self._edges = {line: self._right_edge(line, lines[max(0, n - 6) : n + 7]) for n, line in enumerate(lines)}
        gaps = sum(step > 1.2 * self._leading and is_closed(a.text) for step, a, _ in steps)
        indents = sum(b.left > a.left + 0.8 * a.size and is_closed(a.text) for _, a, b in steps)
        self._marks_paragraphs = gaps + indents > 0

    def parts(self, before: PrintedLine, line: PrintedLine, opens: bool) -> bool:
        """Whether a paragraph ends between two lines. `opens` says that the first is its paragraph's first."""
        closed = is_closed(before.text)
        step = before.baseline - line.baseline if before.page == line.page else 0
        mid_sentence = not closed and line.text[0].islower()
        if step > 1.2 * self._leading * max(1, line.size / self._size) + 0.5 and not (
            mid_sentence and step < 2 * self._leading
        ):
            return True
        if (abs(before.size - line.size) > 0.6 or (before.bold != line.bold and opens)) and not mid_sentence:
            return True
        if BULLET.match(line.text) and (closed or before.text.endswith(";") or not line.text[0].isalnum()):
            return True
        hanging = opens and BULLET.match(before.text)
        if closed and not hanging and 0.8 * line.size < line.left - before.left < 8 * line.size:
            return True
        word = 1 if UNSPACED.match(line.text) else len(line.text.split()[0])
        edge = self._edges[before]
        room = edge - before.right - (word + 1) * (line.right - line.left) / len(line.text)
        spare = room / max(edge - min(before.left, line.left), 1)
        return spare > (0.5 if mid_sentence else 0.2 if not closed or self._marks_paragraphs else 0.1)

    def heading_style(self, line: PrintedLine, text: str) -> tuple[float, bool] | None:
        stands_out = line.size > self._size + 0.6 or (line.bold and not self._bold and not text.endswith("."))
        is_label = len(text) <= _LONGEST_HEADING and sum(map(str.isalpha, text)) * 2 > len(text)
        return (round(line.size), line.bold) if stands_out and is_label else None

    def _right_edge(self, line: PrintedLine, neighbours: list[PrintedLine]) -> float:
        """The page's margin, or a column's if the lines around are all cut short of it in mid-sentence."""
        column = [other for other in neighbours if other.left < line.right and line.left < other.right]
        edge = max((other.right for other in column), default=line.right)
        cut = sum(edge - other.right < 5 * other.size and not is_closed(other.text) for other in column)
        return edge if cut >= 4 and edge < 0.8 * self._margin else self._margin
