"""Cuts a text into runs for a template to draw, each with the notes that cover it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.classroom.own_work import ReleasedMark
from bot.classroom.passage_notes import ShownNote, own_notes, suggestions_of


@dataclass(frozen=True)
class TextRun:
    text: str
    notes: list[ShownNote]
    ending: list[ShownNote]
    """These notes end with this run."""


def text_runs(text: str, notes: Sequence[ShownNote], shown: str | None = None) -> list[TextRun]:
    """`shown` is the text with its names masked, if they are hidden. A note whose quotation has moved is not drawn."""
    placed = [
        (each.quote, each)
        for each in notes
        if each.quote and text[each.quote.start : each.quote.end] == each.quote.text
    ]
    cuts = sorted({0, len(text), *(at for quote, _ in placed for at in (quote.start, quote.end))})
    return [
        TextRun(
            (shown or text)[start:end],
            [note for quote, note in placed if quote.start <= start and end <= quote.end],
            [note for quote, note in placed if quote.end == end],
        )
        for start, end in pairwise(cuts)
    ]


def released_runs(released: ReleasedMark) -> list[TextRun]:
    """Returns a piece as its pupil reads it, with the notes that the teacher let stand and her own."""
    notes = [*suggestions_of(released.kept_draft), *own_notes(released.notes)]
    return text_runs(released.submission.marked_text or released.submission.text, notes)
