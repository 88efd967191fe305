"""What would improve an English essay, apart from mending its slips. Each step is on a passage to try it on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from agents.grading.manuscript import Span, count_words
from agents.grading.rubric import Aspect
from agents.grading.scorer import signposts
from agents.grading.scorer.features import RUN_ON_WORDS
from agents.grading.scorer.outline import Outline
from agents.grading.scorer.terms import words_of
from agents.grading.verdict import Note

_LONG_PARAGRAPH = 220  # words
_QUOTE_MARK = re.compile('"')
_WHY = re.compile(r"\b(?:reasons?|why|so|if)\b", re.IGNORECASE)
_FULL_ESSAY = 150
"""A shorter answer needs no conclusion of its own, and has no room for another view."""


def steps(outline: Outline) -> dict[Aspect, list[Note]]:
    return {
        "grammar": list(_sentences(outline)),
        "structure": [*_paragraphs(outline), *_opening_and_ending(outline)],
        "depth": list(_story(outline) if outline.story else _argument(outline)),
        "vocabulary": list(_vocabulary(outline)),
    }


def run_ons(outline: Outline) -> list[Span]:
    """A long quotation does not make a sentence run on."""
    return [
        span
        for span in outline.sentences
        if count_words(signposts.QUOTATION.sub("", outline.text(span))) > RUN_ON_WORDS
    ]


def _sentences(outline: Outline) -> Iterator[Note]:
    if endless := run_ons(outline):
        longest = max(endless, key=outline.lengths.__getitem__)
        share = sum(outline.lengths[span] for span in endless) / outline.words
        yield outline.note("step.split", longest, 0.8 + 4 * share, count=outline.lengths[longest])
    first_words = {span: words_of(outline.text(span))[0] for span in outline.sentences}
    word, count = Counter(first_words.values()).most_common(1)[0]
    if count >= max(4, len(first_words) / 3):
        last = [span for span in outline.sentences if first_words[span] == word][-1]
        yield outline.note(
            "step.vary", last, 0.6 + 2 * count / len(first_words), count=count, word=outline.listed([word.capitalize()])
        )
    if median(outline.lengths.values()) < 10 and not outline.story:
        for first, second in pairwise(outline.sentences):
            both = first[0], second[1]
            if count_words(outline.text(both)) <= 16 and "\n" not in outline.text(both):
                yield outline.note("step.join", both, 1.4)
                break


def _paragraphs(outline: Outline) -> Iterator[Note]:
    sizes = {span: count_words(outline.text(span)) for span in outline.paragraphs}
    if not sizes:
        return
    longest = max(sizes, key=sizes.__getitem__)
    if sizes[longest] > _LONG_PARAGRAPH and len(inside := outline.inside(longest)) >= 6:
        weight = 2.2 if len(sizes) == 1 else 1.4
        yield outline.note("step.break_here", _sharpest_turn(outline, inside[2:-1]), weight, count=sizes[longest])
    body = outline.paragraphs[1:-1]
    if len(body) >= 2 and not outline.story:
        thinnest, fullest = min(body, key=sizes.__getitem__), max(body, key=sizes.__getitem__)
        if sizes[thinnest] < min(55, 0.45 * sizes[fullest]) and (inside := outline.inside(thinnest)):
            yield outline.note("step.thin_paragraph", inside[0], 1.5, count=sizes[thinnest], most=sizes[fullest])
    if len(outline.found(signposts.LINK)) < 2 and len(outline.sentences) >= 5:
        openings = [inside[0] for paragraph in body if (inside := outline.inside(paragraph))]
        unlinked = [
            span
            for span in openings or outline.sentences[1:]
            if not signposts.OPENS_WITH_LINK.match(outline.text(span))
        ]
        if unlinked:
            key = "step.link_in_time" if outline.story else "step.link_here"
            yield outline.note(key, unlinked[len(unlinked) // 2], 1)


def _opening_and_ending(outline: Outline) -> Iterator[Note]:
    if outline.story:
        return
    if announced := outline.having(signposts.ANNOUNCEMENT):
        words = outline.listed(outline.found(signposts.ANNOUNCEMENT, announced[0])[:1])
        yield outline.note("step.announcement", announced[0], 1.3, words=words)
    if outline.words < _FULL_ESSAY:
        return
    if not outline.conclusion and not outline.returns_to_opening:
        yield outline.note("step.conclude", outline.sentences[-1], 1.7)
    elif outline.conclusion and count_words(outline.essay.text[outline.conclusion[0] :]) < min(30, outline.words / 12):
        yield outline.note("step.fuller_ending", outline.conclusion, 1.2)
    elif outline.conclusion:
        yield outline.note("step.last_line", outline.sentences[-1], 0.5)


def _argument(outline: Outline) -> Iterator[Note]:
    reasons, evidence = outline.having(signposts.REASON), outline.evidence
    body = [span for span in outline.sentences[1:] if span not in outline.ending] or outline.sentences

    def is_supported(span: Span, *by: re.Pattern[str]) -> bool:
        return any(signpost.search(f"{outline.text(span)} {outline.after(span)}") for signpost in by)

    points = [span for span in body if not outline.text(span).endswith("?")] or body
    bare = [span for span in points if span not in evidence and not is_supported(span, signposts.EXAMPLE, _QUOTE_MARK)]
    claims = [
        span
        for span in outline.having(signposts.CLAIM)
        if span in bare and not is_supported(span, signposts.REASON, _WHY)
    ]
    if claims and len(reasons) < max(2, outline.words // 250):
        yield outline.note("step.give_reason", outline.best(claims), 1.2 if reasons else 2.2)
    if bare and len(evidence) < max(1, outline.words // 250):
        key = "step.quote_the_text" if outline.about_a_text else "step.give_example"
        yield outline.note(
            key, outline.best([span for span in bare if span in reasons] or bare), 1.3 if evidence else 1.9
        )
    ends = {end for _, end in outline.paragraphs if '"' in outline.essay.text[end - 2 : end]}
    if hanging := [span for span in outline.quoting if span[1] in ends and span in body]:
        yield outline.note("step.explain_quotation", hanging[0], 1.8)
    if (
        outline.argues
        and outline.words >= _FULL_ESSAY
        and not outline.having(signposts.OTHER_VIEW)
        and not outline.having(signposts.OBJECTION)
    ):
        yield outline.note("step.other_side", outline.having(signposts.OPINION)[0], 1.2)
    if sweeping := [
        span for span in outline.having(signposts.SWEEPING) if span in points and '"' not in outline.text(span)
    ]:
        span = outline.best(sweeping)
        yield outline.note("step.qualify", span, 0.9, words=outline.listed(outline.found(signposts.SWEEPING, span)[:1]))
    if unexplained := [
        span for span in evidence if span in points and not is_supported(span, signposts.EXPLANATION, signposts.REASON)
    ]:
        yield outline.note("step.so_what", outline.best(unexplained), 0.9)
    yield outline.note("step.go_further", outline.best([span for span in points if span in reasons] or points), 0.45)
    # Whether the essay is short is known only beside the task and the class, so this one is weighed and worded later.
    yield outline.note("step.length", min(bare or points, key=lambda span: abs(outline.lengths[span] - 14)), 0)


def _story(outline: Outline) -> Iterator[Note]:
    middle = outline.sentences[len(outline.sentences) // 2]
    if feelings := outline.having(signposts.FEELING):
        words = outline.listed(outline.found(signposts.FEELING, feelings[-1])[:1])
        yield outline.note("step.show_feeling", feelings[-1], 1.1, words=words)
    if '"' not in outline.essay.text and (reported := outline.having(signposts.REPORTED_SPEECH)):
        yield outline.note("step.add_speech", outline.best(reported), 1.3)
    yield outline.note("step.slow_down", middle, 0.7)
    yield outline.note("step.length", middle, 0)


def _vocabulary(outline: Outline) -> Iterator[Note]:
    own_words = signposts.QUOTATION.sub("", outline.essay.flat)
    for key, signpost, fewest in (
        ("step.vague", signposts.VAGUE, max(4, outline.words // 90)),
        ("step.hedge", signposts.HEDGE, 4),
        ("step.chatty", signposts.CHATTY, 1),
    ):
        uses = Counter(words.lower() for words in signpost.findall(own_words)).most_common(1)
        if uses and uses[0][1] >= fewest and (key == "step.vague" or not outline.story):
            words, count = uses[0]
            places = [span for span in outline.sentences if words in map(str.lower, outline.found(signpost, span))]
            if places:
                shown = outline.listed([re.sub(r"^i\b", "I", words)])
                yield outline.note(key, outline.best(places), min(1.8, 0.9 + 0.1 * count), words=shown, count=count)


def _sharpest_turn(outline: Outline, spans: Sequence[Span]) -> Span:
    """Where a new point most likely begins: at a linking word, or where the fewest words carry over."""

    def carried_over(pair: tuple[Span, Span]) -> float:
        announced = signposts.NEW_POINT.match(outline.text(pair[1]))
        leans_back = re.match(r"(?:This|That|It|They|He|She|These|So|And|Because)\b|[a-z\"]", outline.text(pair[1]))
        return len(outline.roots(pair[0]) & outline.roots(pair[1])) - (5 if announced else 0) + (3 if leans_back else 0)

    return min(pairwise(spans), key=carried_over)[1]
