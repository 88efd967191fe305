"""Why each estimate is what it is, in terms of what was counted. The slips are summed up elsewhere."""

from agents.grading.rubric import Aspect
from agents.grading.scorer import signposts
from agents.grading.scorer.features import RUN_ON_WORDS
from agents.grading.scorer.outline import Outline
from agents.grading.scorer.steps import run_ons
from agents.grading.scorer.terms import key_words, root
from agents.grading.scorer.topic import TopicMatch
from agents.grading.wording import comma_list, joined


def comments(outline: Outline, *, reads_naturally: bool) -> dict[Aspect, str]:
    grammar = []
    if endless := run_ons(outline):
        grammar.append(outline.say("grammar.run_ons", count=len(endless), limit=RUN_ON_WORDS))
    if not reads_naturally:
        grammar.append(outline.say("grammar.odd"))
    different = len(set(map(root, key_words(outline.essay.flat))))
    return {
        "grammar": joined(grammar, outline.language),
        "structure": _structure(outline),
        "depth": _depth(outline),
        "vocabulary": outline.say("vocabulary.range", count=different, words=outline.words),
    }


def relevance_comment(outline: Outline, match: TopicMatch, *, by_title: bool) -> str:
    subject = outline.say("relevance.title" if by_title else "relevance.topic")
    if match.off_topic:
        return outline.say("relevance.off")
    if match.shared:
        return outline.say("relevance.close", subject=subject, words=outline.listed(match.shared[:3]))
    return outline.say("relevance.unnamed", subject=subject, words=outline.listed(match.missing[:3]))


def _structure(outline: Outline) -> str:
    links = [link.lower() for link in outline.found(signposts.LINK)]
    parts = [outline.say("structure.paragraphs", count=max(1, len(outline.paragraphs)))]
    parts.append(
        outline.say("structure.links", words=outline.listed(links[:4])) if links else outline.say("structure.bare")
    )
    if outline.conclusion:
        words = outline.listed(outline.found(signposts.CLOSING, outline.conclusion)[:1])
        parts.append(outline.say("structure.closed", words=words))
    elif outline.returns_to_opening:
        parts.append(outline.say("structure.returns"))
    return joined(parts, outline.language)


def _depth(outline: Outline) -> str:
    if outline.story:
        return outline.say("depth.story", count=outline.words)
    moves = {
        "reasons": outline.having(signposts.REASON),
        "examples": outline.evidence,
        "other_views": outline.having(signposts.OTHER_VIEW),
    }
    counts = [outline.say(f"depth.count.{move}", count=len(spans)) for move, spans in moves.items() if spans]
    return (
        outline.say("depth.found", counts=comma_list(counts, outline.language)) if counts else outline.say("depth.none")
    )
