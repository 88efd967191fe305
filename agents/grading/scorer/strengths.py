"""What an English essay does well. Each remark says what was found and where, and claims no understanding."""

import re
from collections.abc import Iterator

from agents.grading.rubric import Aspect
from agents.grading.scorer import signposts
from agents.grading.scorer.features import RUN_ON_WORDS
from agents.grading.scorer.lexicon import everyday_words, is_word, rarity
from agents.grading.scorer.outline import Outline
from agents.grading.scorer.terms import key_words, root
from agents.grading.verdict import Note

_BOOKISH = re.compile(
    r"(?:at(?:e|ed|ing)|ous|ive|[ae]nt|[ae]nce|[st]ion|ity|i[sz]ed?|[ai]ble|i[ca]al|ic|ify)(?:s|ly)?$"
)
_FEWEST_PRAISED, _LONGEST_PRAISED = 8, 50  # words


def strengths(outline: Outline, *, reads_naturally: bool) -> dict[Aspect, list[Note]]:
    return {
        "relevance": list(_relevance(outline)),
        "grammar": list(_grammar(outline, reads_naturally=reads_naturally)),
        "structure": list(_structure(outline)),
        "depth": list(_story(outline) if outline.story else _argument(outline)),
        "vocabulary": list(_vocabulary(outline)),
    }


def _relevance(outline: Outline) -> Iterator[Note]:
    opening = outline.sentences[: max(2, len(outline.sentences) // 4)]
    on_topic = [span for span in outline.sentences if outline.roots(span) & outline.topic_roots]
    stated = [span for span in on_topic if "?" not in outline.text(span) and outline.lengths[span] <= _LONGEST_PRAISED]
    positions = [span for span in outline.having(signposts.OPINION) if span in opening and span in stated]
    if positions and not outline.story:
        reasoned = signposts.REASON.search(outline.text(positions[0]))
        yield outline.note(
            "strength.reasoned_position" if reasoned else "strength.position", positions[0], 1.9 if reasoned else 1.5
        )
    elif stated:
        span = outline.best(stated)
        words = dict.fromkeys(word for word in key_words(outline.text(span)) if root(word) in outline.topic_roots)
        yield outline.note("strength.direct", span, 0.6, words=outline.listed(list(words)[:2]))


def _grammar(outline: Outline, *, reads_naturally: bool) -> Iterator[Note]:
    slips, best = len(outline.mistakes), outline.best(outline.sentences)
    controlled = reads_naturally and max(outline.lengths.values()) <= RUN_ON_WORDS + 5
    if controlled and outline.words >= 60 and slips <= outline.words / 120:
        key = "strength.careful" if slips else "strength.faultless"
        yield outline.note(key, best, 1.3 if slips else 1.7, count=slips, words=outline.words)
    elif not outline.slips_in(best) and 6 <= outline.lengths[best] <= 30:
        yield outline.note("strength.clean_sentence", best, 0.3)
    elif outline.words >= _FEWEST_PRAISED:
        yield outline.note("strength.start", best, 0.1)


def _structure(outline: Outline) -> Iterator[Note]:
    openings = [inside[0] for paragraph in outline.paragraphs[1:] if (inside := outline.inside(paragraph))]
    signposted = {span: link[0] for span in openings if (link := signposts.LINK.search(outline.text(span)[:30]))}
    links = outline.found(signposts.LINK)
    if len(different := list(dict.fromkeys(signposted.values()))) >= 2:
        words = outline.listed(different[:3])
        yield outline.note("strength.paragraphs", outline.best(signposted), 1 + 0.3 * len(different[:4]), words=words)
    elif len(links) >= 3 and (linked := outline.having(signposts.LINK)):
        yield outline.note(
            "strength.links", outline.best(linked), 0.8 + 0.1 * len(links[:7]), words=outline.listed(links[:3])
        )
    if outline.conclusion and outline.returns_to_opening and not outline.story:
        words = outline.listed(outline.found(signposts.CLOSING, outline.conclusion)[:1])
        yield outline.note("strength.concludes", outline.conclusion, 1.1, words=words)
    first = outline.sentences[0]
    if (
        outline.text(first).endswith("?")
        and not outline.slips_in(first)
        and outline.words >= 80
        and len(outline.roots(first) - outline.topic_roots) >= 2
    ):
        yield outline.note("strength.question", first, 1.1)


def _argument(outline: Outline) -> Iterator[Note]:
    readable = {span for span in outline.sentences if outline.lengths[span] <= _LONGEST_PRAISED}
    for span in reversed(outline.having(signposts.OBJECTION)):
        answered = signposts.REPLY.search(outline.text(span)[20:]) or any(
            signposts.REPLY.match(outline.text(later))
            for later in [each for each in outline.sentences if each > span][:4]
        )
        if answered and outline.argues and span in readable:
            yield outline.note("strength.answers_objection", span, 2.4)
            break
    explained = [
        span for span in outline.evidence if span in readable and signposts.EXPLANATION.match(outline.after(span))
    ]
    examples = [span for span in outline.having(signposts.EXAMPLE) if span in readable]
    quotations = [span for span in outline.quoting if span in readable and outline.about_a_text]
    if explained:
        span = outline.best(explained)
        words = outline.listed(signposts.EXPLANATION.findall(outline.after(span))[:1])
        yield outline.note("strength.explains_evidence", span, 2.3, words=words)
    elif quotations:
        yield outline.note(
            "strength.quotes", outline.best(quotations), 1.2 + 0.2 * len(quotations[:4]), count=len(quotations)
        )
    elif examples:
        span = outline.best(examples)
        words = outline.listed(outline.found(signposts.EXAMPLE, span)[:1])
        key = "strength.own_example" if signposts.OWN_LIFE.search(words) else "strength.example"
        yield outline.note(key, span, 1.2 + 0.2 * len(examples[:4]), words=words)
    if reasons := [span for span in outline.having(signposts.REASON) if span in readable]:
        span = outline.best(reasons)
        words = outline.listed(outline.found(signposts.REASON, span)[:1])
        yield outline.note("strength.reason", span, 0.8 + 0.1 * len(reasons[:5]), words=words)
    if contrasts := [span for span in outline.having(signposts.OTHER_VIEW) if span in readable]:
        span = outline.best(contrasts)
        words = outline.listed(outline.found(signposts.OTHER_VIEW, span)[:1])
        yield outline.note("strength.contrast", span, 1, words=words)


def _story(outline: Outline) -> Iterator[Note]:
    if speech := outline.having(signposts.SPEECH):
        yield outline.note("strength.speech", outline.best(speech), 1.8)
    if feelings := outline.having(signposts.FEELING):
        span = outline.best(feelings)
        yield outline.note(
            "strength.feeling", span, 1.2, words=outline.listed(outline.found(signposts.FEELING, span)[:1])
        )


def _vocabulary(outline: Outline) -> Iterator[Note]:
    """Words in a quotation are another writer's, and those in a sentence with a slip may be slips too."""
    choice = {}
    for span in outline.sentences:
        sentence = outline.text(span)
        if '"' not in sentence and not outline.slips_in(span):
            words = (word for word in key_words(sentence) if len(word) >= 8 and word in sentence and is_word(word))
            choice[span] = [
                word
                for word in words
                if rarity(word) > 4.9
                and _BOOKISH.search(word)
                and word in everyday_words()
                and root(word) not in outline.topic_roots
            ]
    ranked = sorted(choice, key=lambda span: -len(choice[span]))
    words_used = list({root(word): word for span in ranked for word in choice[span]}.values())
    if len(words_used) >= max(3, outline.words / 90):
        weight = 1 + 0.1 * len(words_used[:10])
        yield outline.note("strength.precise_words", ranked[0], weight, words=outline.listed(words_used[:3]))
