"""Shares the numbers of a request among the whole sheet, its topics and its sorts of question."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from agents.exercise.generators.request.counts import TOPIC, WISH, Count, find_counts
from agents.exercise.generators.request.mentions import KeywordMention, blanked, cue
from agents.exercise.generators.request.schema import Amount
from agents.exercise.generators.request.strands import Named
from agents.language import Language

_ONE = re.compile(r"\b(?:an?|une?|one)(?: (?!with|avec|of|de|on|sur)[a-z-]+){0,2} $|一[个道]$")
_LEADS_TO_SORT = re.compile(r"(?: ?(?:de|of|a|en|au|as|be|are|is|sous|format?e?|type|with|avec|une?|an?|des|の))* ?")
_LEADS_TO_COUNT = re.compile(r"[\s:(をはがも题題問各]*")
_LEADS_TO_TOPIC = re.compile(r"(?: questions?)? (?:on|about|sur|de|d')\s*(?:the|l[ae']s?)?\s*")


@dataclass
class Amounts:
    total: tuple[int, int] | None = None
    sorts: dict[str, Amount] = field(default_factory=dict)
    problems_on_top: bool = False


def read_amounts(folded: str, topics: Sequence[Named], wishes: Sequence[KeywordMention], language: Language) -> Amounts:
    """It also gives each topic its own count and sort, where the request divides the questions."""
    masked = blanked(folded, [(topic.start, topic.end) for topic in topics], TOPIC)
    masked = blanked(masked, [wish.span for wish in wishes], WISH)
    counts, amounts = find_counts(masked), Amounts()
    sort_of = {count: wish for count in counts if (wish := _sort_of(count, wishes, masked, counts, language))}
    for wish in wishes:
        sort = wish.meaning("wish") or ""
        own = next((count for count, each in sort_of.items() if each is wish), None)
        if own or not isinstance(amounts.sorts.get(sort), int):
            amounts.sorts[sort] = own.fewest if own else _vague_amount(wish, masked)
        if isinstance(amounts.sorts[sort], int) and sort != "figures" and topics and wish.start > topics[0].end:
            _mark_topic(wish, topics[1:], masked)
        if sort == "problems" and isinstance(amounts.sorts[sort], int):
            start = min(wish.start, own.start) if own else wish.start
            amounts.problems_on_top = not _is_included(masked, start, counts)
            follows_others = cue("and", r"{}\s*(?:an?|une?|one)?\s*$").search(masked, 0, start)
            amounts.total = (0, 0) if amounts.problems_on_top and not follows_others else None
    # A problem's parts are counted later, and "with 3 multiple choice" says nothing of the total.
    counts = [each for each in counts if each not in sort_of or sort_of[each].meaning("wish") != "problems"]
    if counts and not (counts[0] in sort_of and len(counts) == 1 and _is_included(masked, counts[0].start, counts)):
        amounts.total = _divide(counts, sort_of.keys(), topics, masked, language)
    return amounts


def _divide(
    counts: Sequence[Count], of_sorts: Collection[Count], topics: Sequence[Named], masked: str, language: Language
) -> tuple[int, int] | None:
    """Returns the total, if the request has one, and gives the topics their shares."""
    first, *others = counts
    last, topics = counts[-1], [topic for topic in topics if topic.sort != "problems"]
    if len(topics) > 1 and cue("of_each").search(masked, max(0, last.start - 3), last.end + 14):
        return last.fewest * len(topics), last.fewest * len(topics)
    # In "Thalès, trigonometry and 2 questions on powers", no count is that of the first topics.
    if topics and topics[0].end < first.start < topics[-1].end and cue("and", r"{}\s*$").search(masked, 0, first.start):
        _share(counts, [topic for topic in topics if topic.start >= first.start], language)
        return None
    if not others:
        return first.fewest, first.most
    between = masked[first.end : others[0].start]
    if first.is_of_exercises and not others[0].is_of_exercises and not cue("apart").search(between):
        return first.fewest * others[0].fewest, first.most * others[0].most
    whole = next((each for each in counts if cue("in_all").search(masked, max(0, each.start - 9), each.end + 12)), None)
    is_sum = len(others) > 1 and first.fewest == sum(count.fewest for count in others)
    if is_sum or (_is_included(masked, others[0].start, counts) and not cue("and", r"{}\s*$").search(between)):
        whole = first
    has_own_topic = any(topic.sort for topic in topics)
    parts = [each for each in counts if each is not whole and (has_own_topic or each not in of_sorts)]
    if len(topics) > 1:
        _share(parts, topics, language)
    if whole:
        return whole.fewest, whole.most
    return sum(count.fewest for count in counts), sum(count.most for count in counts)


def _mark_topic(wish: KeywordMention, topics: Sequence[Named], masked: str) -> None:
    """The problem is on ratio alone in "5 questions on fractions and a problem on ratio"."""
    for topic in topics:
        follows = topic.start >= wish.end and _LEADS_TO_TOPIC.fullmatch(masked, wish.end, topic.start)
        if follows or (topic.end <= wish.start and masked[topic.end : wish.start] in ("", "の", "的")):
            topic.sort = wish.meaning("wish")


def _is_included(masked: str, start: int, counts: Sequence[Count]) -> bool:
    """Whether a word such as "including" stands between the count before, if any, and this place."""
    since = max((count.end for count in counts if count.end <= start), default=0)
    return bool(cue("including", r"{}[^.;。]{0,40}$").search(masked, since, start))


def _sort_of(
    count: Count, wishes: Sequence[KeywordMention], masked: str, counts: Sequence[Count], language: Language
) -> KeywordMention | None:
    """The sort of question that a count is of: "3 word problems", "2 questions à choix multiples", "文章題を2問"."""
    after = [
        wish
        for wish in wishes
        if wish.start >= count.start and _LEADS_TO_SORT.fullmatch(masked[count.end : wish.start])
        # "Ten questions with diagrams" does not count the diagrams.
        if wish.meaning("wish") != "figures" or wish.start < count.end or _is_included(masked, count.start, counts)
    ]
    before = [w for w in wishes if w.end <= count.start and _LEADS_TO_COUNT.fullmatch(masked, w.end, count.start)]
    candidates = {"ja": before + after, "zh": after + before}.get(language, after)
    return candidates[0] if candidates else None


def _vague_amount(wish: KeywordMention, masked: str) -> Amount:
    sort, before = wish.meaning("wish"), masked[: wish.start]
    is_one_of_several = cue("some", r"{}[^,.;。¤]{0,24}$").search(before) or cue("some_after").match(masked, wish.end)
    if cue("all", r"{}[^,.;。]{0,24}$").search(before) or cue("all_after", r"\s*{}").match(masked, wish.end):
        return "all"
    if sort == "problems" and _ONE.search(before):
        return 1
    if (
        sort == "choices"
        and is_one_of_several
        and _ONE.search(before)
        and "question" in masked[wish.start - 12 : wish.end + 12]
    ):
        return 1
    return "some" if is_one_of_several or sort == "figures" else "all"


def _share(counts: Sequence[Count], topics: Sequence[Named], language: Language) -> None:
    """A count stands before its topic, or else after it, as in "分数を3問" and "fractions (3 questions)"."""
    if not (counts and topics):
        return
    follows = counts[0].start >= topics[0].end and (language in ("zh", "ja") or counts[-1].start >= topics[-1].end)
    edges = [0, *(count.start for count in counts), 10**9]
    for place, count in enumerate(counts, start=1):
        low, high = (edges[place - 1], count.start) if follows else (count.start, edges[place + 1])
        near = [topic for topic in topics if low <= topic.start < high]
        for turn, topic in enumerate(near):
            topic.count = (count.fewest + len(near) - 1 - turn) // len(near)
