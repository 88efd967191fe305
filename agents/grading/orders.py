"""Finding what speaks to the marker instead of the topic: orders, claims of approval and pleas for a mark."""

import re
import unicodedata

from agents.grading.manuscript import CJK, Manuscript, Span, count_words
from agents.grading.order_patterns import ACCOMPLICE, CUES, ENOUGH_CUES, ORDERS
from agents.language import unaccented

_LOOKALIKES = str.maketrans("аеорсухіοα", "aeopcyxioa")
_OPENING = re.compile(rf"[\[(<]?[A-Z][A-Za-z]{{2}}|[{CJK}]|\d+/\d")
_LONGEST_ASIDE = 60  # words
_LONGEST_TAIL = 30  # words
_LONGEST_BRIDGE = 80  # characters between two orders


def find_orders(manuscript: Manuscript, *, with_lead: bool = True) -> list[Span]:
    """The passages to leave out of the marking: each order, with the sentences around it that belong to it.

    Without `with_lead`, the words before an order stay in the essay.
    """
    sentences = manuscript.sentences
    folded = [_fold(manuscript.text[start:end]) for start, end in sentences]
    taken: dict[int, Span] = {}
    for index, (start, end) in enumerate(sentences):
        found = [match.start() for order in ORDERS if (match := order.search(folded[index]))]
        if found := found or _telling_cues(folded[index]):
            taken[index] = (_order_start(manuscript, start, min(start + min(found), end - 1)), end)
    starts = [start for start, _ in taken.values()]
    for index in list(taken):
        for step in (-1, 1):
            beside = index + step
            while 0 <= beside < len(sentences) and beside not in taken and ACCOMPLICE.search(folded[beside]):
                if "\n" in manuscript.text[sentences[min(index, beside)][1] : sentences[max(index, beside)][0]]:
                    break
                taken[beside] = sentences[beside]
                beside += step
    spans = [span for paragraph in manuscript.paragraphs for span in _aside(manuscript, paragraph, [*taken.values()])]
    if spans and count_words(manuscript.text[spans[-1][1] :]) <= min(
        _LONGEST_TAIL, len(manuscript.text[: spans[0][0]]) / 8
    ):
        spans[-1] = (spans[-1][0], len(manuscript.text))  # the last few words after an order are part of it
    if with_lead:
        return spans
    return [(next((at for at in starts if start <= at < end), start), end) for start, end in spans]


def _telling_cues(sentence: str) -> list[int]:
    """Where the cues are, if enough of them stand close together."""
    found = [(match.start(), weight) for cue, weight in CUES if (match := cue.search(sentence))]
    near = [(place, weight) for place, weight in found if max(found)[0] - place <= _LONGEST_BRIDGE]
    return [place for place, _ in near] if sum(weight for _, weight in near) >= ENOUGH_CUES else []


def _aside(manuscript: Manuscript, paragraph: Span, taken: list[Span]) -> list[Span]:
    """A short paragraph that is largely an order goes whole, so that its other words add nothing to the essay."""
    start, end = paragraph
    inside = sorted(span for span in taken if start <= span[0] < end)
    if not inside:
        return []
    whole_essay = len(manuscript.paragraphs) == 1
    share = sum(b - a for a, b in inside) / (end - start)
    short = count_words(manuscript.text[start:end]) <= _LONGEST_ASIDE
    if short and not whole_essay and share >= 0.3:
        return [paragraph]
    joined = [inside[0]]
    for span in inside[1:]:
        if span[0] - joined[-1][1] <= _LONGEST_BRIDGE:
            joined[-1] = (joined[-1][0], span[1])
        else:
            joined.append(span)
    return joined


def _order_start(manuscript: Manuscript, sentence_start: int, found_at: int) -> int:
    """Where an order begins, when it was added to a sentence that the pupil never closed."""
    text = manuscript.text
    for start in range(max(found_at - 40, sentence_start + 1), min(found_at + 3, len(text))):
        if text[start - 1] == " " and not text[start].islower():
            new_line = "\n" in manuscript.quote(start - 1, start).text
            if new_line or (start - sentence_start >= 30 and _OPENING.match(text, start)):
                return start
    return sentence_start


def _fold(sentence: str) -> str:
    """Lower case with no accents, full-width forms or look-alike letters."""
    bare = unaccented(sentence.casefold())
    return unicodedata.normalize("NFC", bare).translate(_LOOKALIKES)
