"""Turns the topics that a request mentions into the skills that its questions use."""

import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import cast

from agents.exercise.generators.catalogue import FIRST_RELEASE, SKILLS
from agents.exercise.generators.levels import Country, SchoolLevel
from agents.exercise.generators.request.mentions import KeywordMention, cue, find_mentions, fold, spans_of, vocabulary
from agents.exercise.generators.request.schema import Detail, Strand, Trait
from agents.exercise.generators.schema import TOPIC_NAMES

_USUAL_YEARS = (10, 11)
"""A request that names no level gets what pupils of about fifteen know, where its topic leaves a choice."""
_LONGEST_LINK = 24
_STEM = 7
_LIST_END = re.compile(r"[\d.;。\n]|\bquestion")


@dataclass
class Named:
    """A topic with whatever narrows it, and where it stands in the request."""

    start: int
    end: int
    skills: list[str]
    is_broad: bool
    """It is a whole topic, such as algebra."""
    details: list[Detail] = field(default_factory=list)
    narrowed_from: list[str] = field(default_factory=list)
    count: int | None = None
    sort: str | None = None
    is_to_be_shown: bool = False
    """It is a kind of figure that the questions should come with, as in "probabilités avec un arbre"."""


def skills_of(mention: KeywordMention) -> list[str]:
    topics, named = mention.meanings.get("topic", ()), mention.meanings.get("skill", ())
    # "Proportionnalité" names a topic that also holds units, and the skills that claim the word know better.
    if sum(not SKILLS[skill].is_problem for skill in named) > 1:
        topics = ()
    return [skill.id for skill in SKILLS.values() if skill.id in named or skill.topic in topics]


def detail_of(mention: KeywordMention, text: str) -> Detail:
    return Detail(words=text[mention.start : mention.end], trait=cast(Trait | None, mention.meaning("trait")))


def name_topics(mentions: Sequence[KeywordMention], text: str, folded: str) -> list[Named]:
    """Two topics with no "and" between them narrow each other: "the area of a circle" is one strand."""
    named: list[Named] = []
    for mention in mentions:
        skills, last = skills_of(mention), named[-1] if named else None
        new = Named(mention.start, mention.end, skills, is_broad="topic" in mention.meanings)
        names_a_figure = any(spans_of(vocabulary()["wish"]["figures"], folded[mention.start : mention.end]))
        is_after_with = cue("with", r"{} (?:an?|une?|des)?\s*$").search(folded, 0, mention.start)
        new.is_to_be_shown = names_a_figure or bool(is_after_with)
        if last is None:
            named.append(new)
            continue
        gap = folded[last.end : mention.start]
        shared = [skill for skill in last.skills if skill in skills]
        is_linked = len(gap) < _LONGEST_LINK and not re.search(r"\d", gap) and not cue("apart").search(gap)
        if not is_linked:
            narrower = [skill for skill in _carried_over(last, gap, folded) if skill in skills]
            if _has_drills(narrower):
                new.skills, new.narrowed_from, new.is_broad = narrower, last.narrowed_from, False
            elif cue("measure").fullmatch(folded, new.start, new.end) and re.search(
                "[的の]", folded[last.start : last.end]
            ):
                last.details.append(Detail(words=text[new.start : new.end]))
                continue
            named.append(new)
        elif "trait" in mention.meanings and cue("with").search(gap) and not _has_drills(shared):
            last.details.append(detail_of(mention, text))
            last.end = mention.end
        elif _has_drills(shared) and (gap.strip() or not _is_a_list(last, new, shared)):
            _narrow_earlier(named, skills, folded)
            last.narrowed_from = last.narrowed_from or last.skills
            last.skills, last.end, last.is_broad = shared, mention.end, last.is_broad and new.is_broad
        elif cue("within", r" {} (?:(?:an?|the|une?|les?|la) )?").fullmatch(gap) and not new.is_broad:
            _qualify(last, new, text, head_is_last=False)
        elif last.is_broad and not new.is_broad and (gap.strip(" ") or not folded.isascii()):
            named[-1] = new  # "Des calculs de dérivées" names a topic only on the way to a skill.
        elif cue("of", r"\s*{}\s*(?:(?:an?|the|une?|la|le|l')\s*)?").fullmatch(gap):
            _qualify(last, new, text, head_is_last=not gap.isascii())
        else:
            named.append(new)
    unique = {(tuple(each.skills), tuple(each.details)): each for each in reversed(named)}
    return list(reversed(unique.values()))


def under_heading(topics: list[Named], text: str, folded: str, unknown: Sequence[KeywordMention]) -> list[Named]:
    """In "exponentials: equations and derivatives", the list says which aspects of the first topic are wanted."""
    heading, replaced = None, []
    for last, topic in itertools.pairwise(topics):
        gap = folded[last.end : topic.start]
        if _LIST_END.search(gap):
            heading = None
        elif cue("heading").search(gap) or (heading is None and ":" in folded[last.start : last.end]):
            heading = last
        if heading is None:
            continue
        has_colon = ":" in folded[heading.start : topic.start]
        if _narrow_to_heading(topic, heading, text[topic.start : topic.end], has_colon=has_colon):
            is_said_more_of = any(heading.end <= word.start < topic.start for word in unknown)
            if not (heading.narrowed_from or heading.details or is_said_more_of):
                replaced.append(heading)
    return [topic for topic in topics if topic not in replaced]


def _narrow_to_heading(topic: Named, heading: Named, words: str, *, has_colon: bool) -> bool:
    """Says whether the topic is a part of the heading, which then needs no questions of its own."""
    whole = heading.narrowed_from or heading.skills
    is_aspect = cue("aspect").fullmatch(fold(words))
    is_broad = any(all(each.id in whole for each in SKILLS.values() if each.topic == name) for name in TOPIC_NAMES)
    shared = [skill for skill in whole if skill in topic.skills]
    if not _has_drills(shared):
        shared = _named_after(fold(words), whole) if is_aspect else []
    if shared and (is_aspect or not is_broad):
        topic.skills, topic.narrowed_from, topic.is_broad = shared, whole, False
    elif is_aspect and has_colon and not is_broad:
        # No skill is about both. The questions stay on the heading, and the aspect is named if none shows it.
        topic.skills, topic.details = whole, [Detail(words=words)]
    return bool(shared)


def _named_after(words: str, skills: Sequence[str]) -> list[str]:
    """Those with the word in their name, whatever its ending."""
    start = re.compile(rf"\b{re.escape(words.removesuffix('s')[:_STEM])}")
    drills = (SKILLS[skill] for skill in skills if not SKILLS[skill].is_problem)
    return [skill.id for skill in drills if any(start.search(fold(name)) for name in skill.names.values())]


def _carried_over(last: Named, gap: str, folded: str) -> list[str]:
    """The skills to which the topic before narrows the next one.

    The circles are about area in "the area of triangles and circles", and so is the area a circle's in 圆的周长和面积.
    """
    if cue("its", r"{}\s*$").search(gap) or cue("finding").search(gap):
        return last.skills
    owner = re.match(r".+?(?=[的の])", folded[last.start : last.end])
    if owner and len(gap) == 1 and gap not in ",、。":
        return [skill for mention in find_mentions(owner[0]) for skill in skills_of(mention)]
    return last.narrowed_from if not re.search(r"\d", gap) else []


def _has_drills(skills: Collection[str]) -> bool:
    return any(not SKILLS[skill].is_problem for skill in skills)


def _is_a_list(first: Named, second: Named, shared: list[str]) -> bool:
    """Keywords side by side, as in "fractions percentages ratio", share a skill or two by chance."""
    return not (first.is_broad or second.is_broad) and len(shared) * 4 < min(len(first.skills), len(second.skills))


def _narrow_earlier(named: list[Named], skills: list[str], folded: str) -> None:
    """In "the area and perimeter of a circle", the area is a circle's too."""
    if len(named) > 1 and cue("apart", r"\s*{}\s*(?:the|l[ae']s?)?\s*").fullmatch(
        folded[named[-2].end : named[-1].start]
    ):
        shared = [skill for skill in named[-2].skills if skill in skills]
        if _has_drills(shared) and not named[-2].narrowed_from:
            named[-2].skills = shared


def _qualify(first: Named, second: Named, text: str, *, head_is_last: bool) -> None:
    """No skill is about both, so the questions of the one must at least speak of the other."""
    head, other = (second, first) if head_is_last else (first, second)
    details = [] if other.is_broad else [Detail(words=text[other.start : other.end])]
    first.skills, first.is_broad, first.details = head.skills, head.is_broad, [*first.details, *details]
    first.end = second.end


def as_strand(named: Named, text: str, level: SchoolLevel | None, country: Country, *, is_plain: bool) -> Strand:
    """`is_plain` says that this is the request's only topic, and that neither figures nor choices were asked for."""
    words = text[named.start : named.end]
    drills = [skill for skill in named.skills if not SKILLS[skill].is_problem] or _with_name_holding(words, named)
    drills = suited(drills, level, country)
    if len(named.details) == 1 and not named.details[0].trait:
        # "Dividing" is in the hint of many a skill, but in the name of the one that is meant.
        drills = _named_after(fold(named.details[0].words), drills) or drills
    if named.is_to_be_shown:
        drills = [skill for skill in drills if SKILLS[skill].has_figure] or drills
    problems = suited([skill for skill in named.skills if SKILLS[skill].is_problem], level, country)
    if drills and SKILLS[drills[0]].difficulties(level):
        problems = [skill for skill in problems if SKILLS[skill].difficulties(level)]
    nearby = [] if problems else suited(_nearest_problems(drills, level), level, country)
    # A request that named one skill of the first release must go on giving the same sheet.
    released = [skill for skill in named.skills if skill in FIRST_RELEASE]
    is_as_before = is_plain and not (named.is_broad or named.details or named.narrowed_from)
    if is_as_before and len(released) == 1 and SKILLS[released[0]].difficulties(level):
        is_named = fold(words) in map(fold, SKILLS[released[0]].names.values())
        drills = released if level is None or is_named else drills
    is_on_negatives = (0, len(words)) in spans_of(vocabulary()["trait"]["negatives"], fold(words))
    return Strand(
        words=words,
        skills=drills,
        problems=problems or nearby,
        has_only_nearby_problems=bool(nearby),
        details=named.details,
        implied=[Detail(words=words, trait="negatives")] if is_on_negatives and level else [],
        count=named.count,
        sort=named.sort,
    )


def _with_name_holding(words: str, named: Named) -> list[str]:
    """These serve a word that only a problem has as a keyword."""
    topics = {SKILLS[skill].topic for skill in named.skills}
    drills = (skill for skill in SKILLS.values() if skill.topic in topics and not skill.is_problem)
    return [skill.id for skill in drills if any(fold(words) in fold(name) for name in skill.names.values())]


def _nearest_problems(drills: list[str], level: SchoolLevel | None) -> list[str]:
    """The problems of the level that share the most keywords with these skills."""
    keywords = {keyword for skill in drills for keyword in SKILLS[skill].words.split()}
    problems = (skill for skill in SKILLS.values() if skill.is_problem and skill.difficulties(level))
    shared = {skill.id: len(keywords.intersection(skill.words.split())) for skill in problems}
    return [skill for skill, count in shared.items() if count == max(shared.values()) > 0]


def suited(skills: list[str], level: SchoolLevel | None, country: Country) -> list[str]:
    """Those of the level, or else those of earlier years, or else the first to be taught."""
    years = [level] if level else [SchoolLevel(country=country, year=year) for year in _USUAL_YEARS]
    fitting = [skill for skill in skills if any(map(SKILLS[skill].fits, years))]
    known = [skill for skill in skills if SKILLS[skill].difficulties(years[-1])]
    if level is None:
        return (known if len(skills) < len(SKILLS) // 10 else fitting) or known or skills
    first = min((SKILLS[skill].first_year(country) for skill in skills), default=0)
    return fitting or known or [skill for skill in skills if SKILLS[skill].first_year(country) == first]
