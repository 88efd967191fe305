"""Puts together what a request says."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.levels import COUNTRIES, FIRST_YEAR, LAST_YEAR, SchoolLevel
from agents.exercise.generators.request.amounts import read_amounts
from agents.exercise.generators.request.mentions import KeywordMention, blanked, cue
from agents.exercise.generators.request.own_questions import formula_spans, read_own_questions
from agents.exercise.generators.request.scan import Scan, request_language, scan
from agents.exercise.generators.request.schema import SORTS, Detail, OwnQuestion, SheetConditions, SheetRequest
from agents.exercise.generators.request.strands import (
    Named,
    as_strand,
    detail_of,
    name_topics,
    skills_of,
    under_heading,
)
from agents.exercise.generators.schema import DIFFICULTIES, Difficulty
from agents.language import Language

MOST_CHARACTERS = 6000
_MOST_DETAILS = 8
_FRENCH_TOTAL = 20
_CONDITION_OF = {"points": "has_points", "room": "room", "calculator": "calculator"}


class _AskedLevel(NamedTuple):
    level: SchoolLevel | None = None
    level_name: str = ""
    unknown_level: str = ""


def read_request(text: str, default_language: Language = "en", later: SheetRequest | None = None) -> SheetRequest:
    """The level and the figures that a `later` message asks for decide which skills the topics stand for."""
    text = unicodedata.normalize("NFC", text[:MOST_CHARACTERS])
    typed = read_own_questions(text)
    scanned = scan(typed.rest, request_language(text, default_language))
    request = _read(scanned, later)
    return _with_own_questions(request, typed.questions, scanned) if typed.questions else request


def _with_own_questions(request: SheetRequest, questions: list[OwnQuestion], scanned: Scan) -> SheetRequest:
    count = request.count
    # "These 3 questions" are her own, and so are some of "10 questions, including these".
    if count and (request.coverage != "covered" or cue("among").search(scanned.folded)):
        count = (max(0, count[0] - len(questions)), max(0, count[1] - len(questions)))
    if request.coverage == "not_covered" or (request.coverage == "no_topic" and not (count and count[1])):
        request, count = request.model_copy(update={"coverage": "covered", "strands": []}), (0, 0)
    conditions = request.conditions
    if any(question.points for question in questions):  # Her points outrank a total that she did not state.
        conditions = conditions.model_copy(update={"total_points": scanned.stated.get("total_points")})
    return request.model_copy(update={"own_questions": questions, "count": count, "conditions": conditions})


def _read(scanned: Scan, later: SheetRequest | None) -> SheetRequest:
    topics = name_topics(list(filter(scanned.is_topic, scanned.mentions)), scanned.text, scanned.folded)
    # The digit of "year 9" is no count.
    levels = [each.span for each in scanned.of("year") + scanned.of("stage") + scanned.of("wish", "versions")]
    topics = under_heading(topics, scanned.text, blanked(scanned.folded, levels), scanned.unknown)
    topics = [topic for topic in topics if not _only_leads_to_uncovered(topic, scanned)]
    # In "10 calculs de Pythagore", the calculations are only what is counted.
    counted = [topic for topic in topics if cue("counted").fullmatch(scanned.folded, topic.start, topic.end)]
    counted = [topic for topic in counted if scanned.folded[: topic.start].rstrip()[-1:].isdigit() and len(topics) > 1]
    topics = [topic for topic in topics if topic not in counted]
    wishes = [each for each in scanned.of("wish") if each.meaning("wish") in SORTS]
    amounts = read_amounts(blanked(scanned.folded, levels, "_"), topics, wishes, scanned.spoken)
    sorts = amounts.sorts | {sort: 0 for each in scanned.refused if (sort := each.meaning("wish")) in SORTS}
    proof = next(map(scanned.words, scanned.of("wish", "proof")), "")
    uncovered, coverage = _uncovered(scanned), "covered"
    is_other_subject = scanned.of("other", "subject") and not (topics and sorts.get("problems"))
    if is_other_subject or (not topics and (uncovered or scanned.unknown or proof)):
        coverage, topics = "not_covered", []
    elif not topics:
        coverage, topics = "no_topic", [Named(0, 0, list(SKILLS), is_broad=True)]
    details = scanned.unknown[:_MOST_DETAILS] if topics else []
    uncovered += map(scanned.words, scanned.phrases(scanned.unknown[len(details) :]))
    topics = _with_details(topics, details, scanned)
    avoided_skills = [skill for each in scanned.refused if "wish" not in each.meanings for skill in skills_of(each)]
    for topic in topics:
        topic.skills = [skill for skill in topic.skills if skill not in avoided_skills] or topic.skills
    asked = (
        _AskedLevel(later.level, later.level_name, later.unknown_level) if later and later.level else _level(scanned)
    )
    country = asked.level.country if asked.level else COUNTRIES[scanned.spoken]
    is_plain = len(topics) == 1 and not (sorts.get("figures") or sorts.get("choices") or (later and later.figures))
    language = next((each.meaning("language") for each in scanned.of("language")), scanned.spoken)
    return SheetRequest.model_validate(
        {
            "coverage": coverage,
            "strands": [as_strand(topic, scanned.text, asked.level, country, is_plain=is_plain) for topic in topics],
            "language": language,
            "is_translated": language != scanned.spoken,
            "count": amounts.total,
            "difficulty": _difficulty(scanned),
            "problems_on_top": amounts.problems_on_top,
            "avoided": _avoided(scanned),
            "avoided_skills": avoided_skills,
            "conditions": _conditions(scanned),
            "proof": proof,
            "versions": next(map(scanned.words, scanned.of("wish", "versions")), ""),
            "uncovered": list(dict.fromkeys(uncovered)),
        }
        | asked._asdict()
        | sorts
    )


def _only_leads_to_uncovered(topic: Named, scanned: Scan) -> bool:
    """A request for "calcul de matrices" is not about calculation."""
    after = (each.start for each in scanned.of("other", "uncovered") if each.start >= topic.end)
    return topic.is_broad and any(cue("of", r"\s*{}?\s*").fullmatch(scanned.folded, topic.end, at) for at in after)


def _uncovered(scanned: Scan) -> list[str]:
    """A formula is among them, since the generators cannot follow a pattern such as "equations like 2x + 3 = 7"."""
    unread = blanked(scanned.folded, [each.span for each in (*scanned.mentions, *scanned.refused)])
    formulas = [scanned.text[start:end].strip() for start, end in formula_spans(unread)]
    return [*map(scanned.words, scanned.of("other")), *formulas]


def _with_details(topics: list[Named], unknown: Sequence[KeywordMention], scanned: Scan) -> list[Named]:
    """A word beside a topic narrows it. One that is listed apart is a strand, made from all the skills named."""
    traits = [each for each in scanned.of("trait") if each.meaning("trait") not in ("untidy_answers", "calculator")]
    every = list(dict.fromkeys(skill for topic in topics for skill in topic.narrowed_from or topic.skills))
    apart: list[Named] = []
    for word in scanned.phrases([*unknown, *traits]) if topics else []:
        gaps = [scanned.folded[min(topic.end, word.end) : max(topic.start, word.start)] for topic in topics]
        beside = [(len(gap), place) for place, gap in enumerate(gaps) if not cue("apart").search(gap)]
        if beside:
            topics[min(beside)[1]].details.append(detail_of(word, scanned.text))
        else:
            apart.append(Named(*word.span, every, is_broad=True, details=[detail_of(word, scanned.text)]))
    return [*topics, *apart]


def _avoided(scanned: Scan) -> list[Detail]:
    refused = [
        detail_of(each, scanned.text) for each in scanned.refused if "trait" in each.meanings or not each.meanings
    ]
    # To ask for whole answers is to refuse untidy ones.
    wanted = [detail_of(each, scanned.text) for each in scanned.of("trait", "untidy_answers")]
    return [detail for detail in refused if detail.trait != "untidy_answers"] + wanted


def _difficulty(scanned: Scan) -> Difficulty | None:
    named = set()
    for mention in scanned.of("difficulty"):
        before, after = cue("not_too", r"{}\s*$"), cue("not_too_after")
        is_softened = before.search(scanned.before(mention)) or after.match(scanned.folded, mention.end)
        named.add("2" if is_softened else mention.meaning("difficulty"))
    return next((each for each in DIFFICULTIES if named == {str(each)}), None)


def _level(scanned: Scan) -> _AskedLevel:
    """A year outranks a stage, such as GCSE. China and Japan write some years alike, so the language decides."""
    mention = next(iter(scanned.of("year") + scanned.of("stage")), None)
    if mention is None:
        return _AskedLevel()
    country, year, *name = (mention.meaning("year") or mention.meaning("stage") or "").split()
    if country in ("china", "japan") and scanned.spoken in ("zh", "ja"):
        country = COUNTRIES[scanned.spoken]
    level = SchoolLevel.model_validate({"country": country, "year": min(LAST_YEAR, max(FIRST_YEAR, int(year)))})
    if level.year != int(year):
        return _AskedLevel(level, unknown_level=scanned.words(mention))
    return _AskedLevel(level, " ".join(name) or level.name)


def _conditions(scanned: Scan) -> SheetConditions:
    values: dict[str, object] = {}
    for mention in [*scanned.of("wish"), *scanned.of("trait"), *scanned.refused]:
        if name := _CONDITION_OF.get(mention.meaning("wish") or mention.meaning("trait") or ""):
            values[name] = mention not in scanned.refused
    if scanned.of("wish", "test"):
        values.setdefault("has_points", True)
    if scanned.spoken == "fr" and values.get("has_points") and "points_each" not in scanned.stated:
        values["total_points"] = _FRENCH_TOTAL
    return SheetConditions.model_validate(values | scanned.stated)
