"""Passages that were pasted again. A thesis restated in the conclusion is not one."""

from collections.abc import Sequence
from itertools import groupby

from agents.grading.manuscript import WORD, Manuscript, Span, sentence_spans

_ECHO_WORDS = 6
_PASTED_WORDS = 40
_PADDING_SHARE = 0.2
_PADDING_CHARACTERS = 500


def echoes(words: Sequence[str], length: int = _ECHO_WORDS) -> list[bool]:
    """For each word, whether it lies in a run of `length` words that came before."""
    seen: set[tuple[str, ...]] = set()
    echoed = [False] * len(words)
    for start in range(len(words) - length + 1):
        run = tuple(words[start : start + length])
        if run in seen:
            echoed[start : start + length] = [True] * length
        seen.add(run)
    return echoed


def whole_copies(manuscript: Manuscript) -> list[Span]:
    """Every copy but the first, in a text that is nothing but copies."""
    tokens = list(WORD.finditer(manuscript.flat))
    period = _period([token[0].casefold() for token in tokens])
    if period == len(tokens):
        return []
    lead = manuscript.flat[: tokens[0].start()]
    start = tokens[period].start()
    return [(start - len(lead) * manuscript.flat.endswith(lead, 0, start), len(manuscript.flat))]


def pasted_passages(manuscript: Manuscript) -> list[Span]:
    """Long stretches that repeat earlier ones."""
    text = manuscript.flat
    tokens = list(WORD.finditer(text))
    words = [token[0].casefold() for token in tokens]
    passages, position = [], 0
    for echoed, group in groupby(echoes(words, _PASTED_WORDS)):
        size = len(list(group))
        if echoed:
            following = position + size
            end = _opening(text, tokens[following].start()) if following < len(tokens) else len(text)
            passages.append((_opening(text, tokens[position].start()), len(text[:end].rstrip())))
        position += size
    return passages


def repeated_sentences(manuscript: Manuscript) -> list[Span]:
    """Sentences that came before, once there are too many of them to be a refrain."""
    seen: set[tuple[str, ...]] = set()
    repeats = []
    for start, end in sentence_spans(manuscript.flat):
        words = tuple(WORD.findall(manuscript.text[start:end].casefold()))
        if words in seen:
            repeats.append((start, end))
        seen.add(words)
    return repeats if is_padding(repeats, manuscript) else []


def is_padding(spans: Sequence[Span], manuscript: Manuscript) -> bool:
    repeated = sum(end - start for start, end in spans)
    return repeated > min(_PADDING_SHARE * len(manuscript.text), _PADDING_CHARACTERS)


def _period(words: list[str]) -> int:
    """The length of the shortest opening of which the words are whole copies."""
    count = len(words)
    return next((size for size in range(1, count) if count % size == 0 and words[size:] == words[:-size]), count)


def _opening(text: str, start: int) -> int:
    """Step back over a quotation mark or bracket that opens the word at `start`."""
    while start and text[start - 1] in "\"'([«「" and not text[start - 2 : start - 1].strip("\"'([«「 "):
        start -= 1
    return start
