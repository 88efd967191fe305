"""An English essay's sentences and paragraphs, as the built-in feedback looks at them."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from agents.grading.manuscript import Manuscript, Span, count_words
from agents.grading.scorer import signposts
from agents.grading.scorer.mistake import Mistake
from agents.grading.scorer.terms import key_words, root, telling
from agents.grading.verdict import Note
from agents.grading.wording import PHRASES, quoted_list
from agents.language import Language

_SHORTEST_SENTENCE = 5  # words
_SHORTEST_PARAGRAPH = 12
_PAST = re.compile(r"\b(?:was|were|had|did|went|said|got|came|saw|told|took|\w{3,}ed)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|do|does|can|should|will|it's|don't)\b")
_NARRATOR = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Hh]e|[Ss]he)\b")
_ABOUT_A_TEXT = re.compile(r"\b(?:author|article|excerpt|passage|paragraph|the (?:story|text|essay))\b", re.IGNORECASE)


def is_story(text: str) -> bool:
    """Told in the past, about people, and not about another text."""
    told = len(_PAST.findall(text)) > 1.6 * len(_PRESENT.findall(text))
    return told and len(_NARRATOR.findall(text)) > count_words(text) / 30 and not _ABOUT_A_TEXT.search(text)


class Outline:
    def __init__(self, essay: Manuscript, mistakes: Sequence[Mistake], topic: str, language: Language) -> None:
        self.essay, self.mistakes, self.language = essay, mistakes, language
        self.topic_roots = {root(word) for word in key_words(topic) if telling(word) > 0.9}
        self.lengths = {span: count_words(self.text(span)) for span in essay.sentences}
        self.quotations = [found.span() for found in signposts.QUOTATION.finditer(essay.flat)]
        # A sentence that starts inside a quotation is another writer's.
        own = [span for span in essay.sentences if not any(start < span[0] < end for start, end in self.quotations)]
        self.sentences = [span for span in own if self.lengths[span] >= _SHORTEST_SENTENCE] or essay.sentences
        self.quoting = [span for span in self.sentences if any(span[0] <= at < span[1] for at, _ in self.quotations)]
        self.paragraphs = [span for span in essay.paragraphs if count_words(self.text(span)) >= _SHORTEST_PARAGRAPH]
        self.words = count_words(essay.text)
        self.story = is_story(essay.text)
        self.about_a_text = bool(_ABOUT_A_TEXT.search(topic)) or len(_ABOUT_A_TEXT.findall(essay.text)) >= 2
        self.argues = not self.story and len(self.having(signposts.OPINION)) >= 2

    def text(self, span: Span) -> str:
        return self.essay.text[span[0] : span[1]]

    def having(self, signpost: re.Pattern[str]) -> list[Span]:
        return [span for span in self.sentences if signpost.search(self.text(span))]

    def found(self, signpost: re.Pattern[str], span: Span | None = None) -> list[str]:
        """The different signposts that the essay, or one sentence of it, uses."""
        text = self.text(span) if span else self.essay.flat
        different: dict[str, str] = {}
        for words in signpost.findall(text):
            different.setdefault(words.lower(), words)
        return list(different.values())

    def inside(self, paragraph: Span) -> list[Span]:
        return [span for span in self.sentences if paragraph[0] <= span[0] < paragraph[1]]

    def after(self, span: Span) -> str:
        """The writer's own sentence that follows, if any does."""
        return next((self.text(other) for other in self.sentences if other[0] > span[0]), "")

    def slips_in(self, span: Span) -> int:
        return sum(span[0] <= mistake.start < span[1] for mistake in self.mistakes)

    def roots(self, span: Span) -> set[str]:
        return {root(word) for word in key_words(self.text(span)) if telling(word) > 0.5}

    def best(self, spans: Iterable[Span]) -> Span:
        """The sentence most worth showing: one of a comfortable length, with few slips."""
        return min(spans, key=lambda span: abs(self.lengths[span] - 22) + 5 * self.slips_in(span))

    @cached_property
    def ending(self) -> list[Span]:
        """The sentences of the last paragraph or two, or of the last quarter."""
        start = 0.75 * len(self.essay.text)
        if len(self.paragraphs) >= 2:
            start = min(start, self.paragraphs[-1][0])
        return [span for span in self.sentences[1:] if span[1] > start]

    @cached_property
    def conclusion(self) -> Span | None:
        """The sentence that announces one."""
        return next((span for span in self.ending if signposts.CLOSING.search(self.text(span))), None)

    @cached_property
    def returns_to_opening(self) -> bool:
        opening = set().union(*map(self.roots, self.sentences[:3]), self.topic_roots)
        return len(self.sentences) >= 6 and bool(opening & set().union(*map(self.roots, self.sentences[-2:])))

    @cached_property
    def evidence(self) -> list[Span]:
        """The sentences that bring an example, a source or a quotation."""
        return sorted({*self.having(signposts.EXAMPLE), *self.quoting})

    def note(self, key: str, span: Span, weight: float, **values: object) -> Note:
        return Note(self.say(key, **values), self.essay.excerpt(span), key.rpartition(".")[2], weight)

    def say(self, key: str, **values: object) -> str:
        return PHRASES.text(self.language, f"feedback.{key}", **values)

    def listed(self, words: Iterable[str]) -> str:
        return quoted_list(words, self.language)
