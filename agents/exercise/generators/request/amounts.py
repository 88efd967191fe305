"""Shares the numbers of a request among the whole sheet, its topics and its sorts of question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.exercise.generators.request.counts import TOPIC, WISH, Count, find_counts
from agents.exercise.generators.request.mentions import KeywordMention, blanked, cue
from agents.exercise.generators.request.schema import Amount
from agents.exercise.generators.request.strands import Named
from agents.language import Language

_ONE = re.compile(r"\b(?:an?|une?|one)(?: (?!with|avec|of|de|on|sur)[a-z-]+){0,2} $|一[个道]$")
_LEADS_TO_SORT = re.compile(r"(?: ?(?:de|of|a|en|au|as|be|are|is|sous|format?e?|type|with|avec|une?|an?|des|の))* ?")
_LEADS_TO_COUNT = re.compile(r"[\s:(をはが题題問各]*")


@dataclass
class Amounts:
    total: tuple[int, int] | None = None
    sorts: dict[str, Amount] = field(default_factory=dict)
    problems_on_top: bool = False


def read_amounts(folded: str, topics: Sequence[Named], wishes: Sequence[KeywordMention], language: Language) -> Amounts:
    """It also gives each topic its own count, where the request divides the questions."""
    masked = blanked(folded, [(topic.start, topic.end) for topic in topics], TOPIC)
    masked = blanked(masked, [(wish.start, wish.end) for wish in wishes], WISH)
    counts = find_counts(masked)
    amounts = Amounts()
    sort_of = {count: wish for count in counts if (wish := _sort_of(count, wishes, masked, language))}
    for wish in wishes:
        sort = wish.meaning("wish") or ""
        own = next((count for count, each in sort_of.items() if each is wish), None)
        if own or not isinstance(amounts.sorts.get(sort), int):
            amounts.sorts[sort] = own.fewest if own else _vague_amount(wish, masked)
    of_problems = [count for count, wish in sort_of.items() if wish.meaning("wish") == "problems"]
    if isinstance(amounts.sorts.get("problems"), int):
        wish = sort_of[of_problems[0]] if of_problems else next(w for w in wishes if w.meaning("wish") == "problems")
        start = min([wish.start, *(count.start for count in of_problems)])
        amounts.problems_on_top = not _is_included(masked, start)
        _mark_topic_of_problems(wish, topics, masked)
        is_beside_others = cue("apart", r"{}\s*(?:an?|une?|one)?\s*$").search(masked[:start].rstrip(", 、"))
        if amounts.problems_on_top and not is_beside_others:
            amounts.total = (0, 0)
    counts = [count for count in counts if count not in of_problems]
    if not counts or (counts[0] in sort_of and _is_included(masked, counts[0].start) and len(counts) == 1):
        return amounts
    first, *others = counts
    parts = [count for count in counts if count not in sort_of]
    is_first_the_total = bool(others) and (
        bool(cue("including").search(masked, first.end, others[0].start))
        or (len(others) > 1 and first.fewest == sum(count.fewest for count in others))
    )
    stated_total = next(
        (count for count in counts if cue("in_all").search(masked, max(0, count.start - 9), count.end + 12)), None
    )
    whole = first if is_first_the_total or not others else stated_total
    if whole:
        amounts.total = (whole.fewest, whole.most)
        is_divided = not others and any(topic.is_for_problems for topic in topics)
        parts = [count for count in parts if is_divided or count is not whole]
    elif (
        first.is_of_exercises
        and not others[0].is_of_exercises
        and not cue("apart").search(masked, first.end, others[0].start)
    ):
        amounts.total, parts = (first.fewest * others[0].fewest, first.most * others[0].most), []
    else:
        amounts.total = (sum(count.fewest for count in counts), sum(count.most for count in counts))
    if len(topics) > 1 and cue("of_each").search(masked, max(0, counts[-1].start - 3), counts[-1].end + 14):
        amounts.total = (counts[-1].fewest * len(topics),) * 2
    elif len(topics) > 1:
        _share(parts, [topic for topic in topics if not topic.is_for_problems], language)
    return amounts


def _mark_topic_of_problems(wish: KeywordMention, topics: Sequence[Named], masked: str) -> None:
    """As ratio is in "5 questions on fractions and a problem on ratio"."""
    for topic in topics[1:]:
        follows = topic.start >= wish.end and re.fullmatch(
            r" (?:on|about|sur|de|d')\s*(?:the|l[ae']s?)?\s*", masked[wish.end : topic.start]
        )
        precedes = topic.end <= wish.start and masked[topic.end : wish.start] in ("", "の", "的")
        topic.is_for_problems = bool(follows or precedes)


def _is_included(masked: str, start: int) -> bool:
    return bool(cue("including", r"{}[^.;。]{0,40}$").search(masked[:start]))


def _sort_of(count: Count, wishes: Sequence[KeywordMention], masked: str, language: Language) -> KeywordMention | None:
    """The sort of question that a count is of: "3 word problems", "2 questions à choix multiples", "文章題を2問"."""
    after = [w for w in wishes if w.start >= count.start and _LEADS_TO_SORT.fullmatch(masked[count.end : w.start])]
    # "Ten questions with diagrams" does not count the diagrams.
    after = [
        w for w in after if w.meaning("wish") != "figures" or w.start < count.end or _is_included(masked, count.start)
    ]
    before = [w for w in wishes if w.end <= count.start and _LEADS_TO_COUNT.fullmatch(masked[w.end : count.start])]
    candidates = {"ja": before + after, "zh": after + before}.get(language, after)
    return candidates[0] if candidates else None


def _vague_amount(wish: KeywordMention, masked: str) -> Amount:
    sort, before = wish.meaning("wish"), masked[: wish.start]
    is_one_of_several = cue("some", r"{}[^,.;。]{0,24}$").search(before) or cue("some_after").match(masked, wish.end)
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
        if len(near) == 1 or (near and follows):
            near[-1].count = count.fewest
        else:
            for turn, topic in enumerate(near):
                topic.count = (count.fewest + len(near) - 1 - turn) // len(near)
