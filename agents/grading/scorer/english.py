"""Reading one English essay: its slips, the evidence for its mark, and all that can truly be said about it."""

from collections.abc import Sequence
from dataclasses import replace

from agents.grading.manuscript import WIDE, Manuscript, Span, count_words
from agents.grading.rubric import Aspect
from agents.grading.schema import Correction
from agents.grading.school_scale import length_feature
from agents.grading.scorer.comments import comments, relevance_comment
from agents.grading.scorer.features import measure
from agents.grading.scorer.mistake import Mistake
from agents.grading.scorer.outline import Outline, is_story
from agents.grading.scorer.padding import unrelated_passages
from agents.grading.scorer.proofreading import proofread
from agents.grading.scorer.steps import steps
from agents.grading.scorer.strengths import strengths
from agents.grading.scorer.terms import key_terms
from agents.grading.scorer.topic import is_foreign, is_open_task, match_topic
from agents.grading.scorer.version import weights_version
from agents.grading.scorer.weights import qualities, standardised
from agents.grading.verdict import EssayVerdict, Note, Reading
from agents.grading.wording import PHRASES
from agents.language import Language

_MOST_CORRECTIONS = 200
_FULL_TOPIC_SHARE = 0.25
"""An essay gains nothing by using the topic's words more than this."""


def read_essay(whole: Manuscript, topic: str, title: str, language: Language) -> Reading:
    essay = whole.without(whole.paragraphs[:1]) if whole.title else whole
    subject = Manuscript.of(topic or title).flat
    foreign = bool(subject) and is_foreign(subject)
    subject = "" if foreign else subject
    mistakes = proofread(essay.flat)
    unrelated = unrelated_passages(
        essay.flat, subject if topic else "", story=is_open_task(subject) or is_story(essay.flat)
    )
    measured = measure(essay.flat, mistakes, unrelated)
    features = qualities(measured) | {
        "length": length_feature(measured["words"]),
        "unrelated": sum(end - start for start, end in unrelated) / len(essay.text),
    }
    related = essay.without(unrelated)
    outline = Outline(related, _outside(mistakes, unrelated, essay, related), subject, language)
    reads_naturally = standardised(measured)["odd_phrasing"] < 1
    praise, advice = strengths(outline, reads_naturally=reads_naturally), steps(outline)
    verdicts: dict[Aspect, EssayVerdict] = {
        aspect: EssayVerdict(comment=comment, strengths=praise[aspect], next_steps=advice[aspect])
        for aspect, comment in comments(outline, reads_naturally=reads_naturally).items()
    }
    match = match_topic(related.flat, subject)
    if match and not topic:
        match = replace(match, off_topic=False)  # a title may be playful
    if match and topic:
        features |= {"topic_share": match.topic_share, "closeness": min(1, match.topic_share / _FULL_TOPIC_SHARE) - 1}
    verdicts["relevance"] = EssayVerdict(
        unassessed=None if match else "needs_model" if foreign and topic else "no_topic",
        comment=relevance_comment(outline, match, by_title=not topic) if match else "",
        strengths=praise["relevance"],
        next_steps=[outline.note("step.answer_first", outline.sentences[0], 0), *_cuts(essay, unrelated, outline)],
    )
    return Reading(
        verdicts,
        _corrections(essay, mistakes, language),
        features,
        off_topic=bool(match and match.off_topic),
        key_terms=key_terms(related.flat),
        unrelated=[essay.aside(span, "unrelated") for span in unrelated],
        version=weights_version(),
    )


def _outside(
    mistakes: Sequence[Mistake], passages: Sequence[Span], essay: Manuscript, rest: Manuscript
) -> list[Mistake]:
    """The mistakes that are left once some passages have gone, at their new places."""
    kept = (each for each in mistakes if not any(start <= each.start < end for start, end in passages))
    moved = ((each, rest.position_of(essay.starts[each.start])) for each in kept)
    return [replace(each, start=start, end=start + each.end - each.start) for each, start in moved]


def _cuts(essay: Manuscript, unrelated: Sequence[Span], outline: Outline) -> list[Note]:
    if not unrelated:
        return []
    count = sum(count_words(essay.text[start:end]) for start, end in unrelated)
    longest = max(unrelated, key=lambda span: span[1] - span[0])
    return [Note(outline.say("step.unrelated", count=count), essay.excerpt(longest), "unrelated", 5)]


def _corrections(essay: Manuscript, mistakes: Sequence[Mistake], language: Language) -> list[Correction]:
    # Proofreading saw one paragraph, so a heading and its next line may have looked like one faulty sentence.
    shown = [each for each in mistakes if "\n" not in essay.text[each.start : each.end]][:_MOST_CORRECTIONS]
    return [
        Correction(
            quote=essay.quote(each.start, each.end),
            replacement=each.replacement,
            kind=each.kind,
            note=PHRASES.text(language, f"english_slips.{each.pattern}.name"),
            pattern=each.pattern,
            rule=PHRASES.text(language, f"english_slips.{each.pattern}.rule"),
        )
        for each in [*_first_wide_mark(essay), *shown]
    ]


def _first_wide_mark(essay: Manuscript) -> list[Mistake]:
    """Full-width marks come from one keyboard setting, so they are one slip, and cost nothing."""
    wide = WIDE.search(essay.original, essay.starts[0])
    if not wide or wide.start() not in essay.starts or not essay.text[at := essay.position_of(wide.start())].isascii():
        return []
    start = max(essay.flat.rfind(" ", 0, at) + 1, 0)
    end = at + 2 if essay.text[at + 1 : at + 2] == " " and essay.starts[at + 1] == wide.start() else at + 1
    return [Mistake(start, end, "wide_marks", essay.text[start:end])]
