"""Later messages that add to a request: "sans fractions", "make it out of 20", "add a word problem"."""

import re
from collections.abc import Sequence
from functools import reduce

from agents.exercise.generators.request import read_request
from agents.exercise.generators.request.mentions import cue, fold
from agents.exercise.generators.request.schema import SORTS, SheetConditions, SheetRequest
from agents.exercise.schema import Edit
from agents.language import Language

_LONGEST = 160
_NEW_TOPIC = re.compile(
    r"\b(?:with|by|for|to|par) (?:an?|one|une?|des|some)? ?(?:(?:question|exerci[cs]e|one)s? )?"
    r"(?:on|about|sur|de) (.+)|\b(?:with|by|for|to) an? (.+) question|[换改]成(.+)|を(.+)に[変替]え"
)


def is_an_amendment(message: str, language: Language) -> bool:
    """Anything that could be a new request, or a remark, is not."""
    folded = fold(message[: 2 * _LONGEST])
    if len(message) > _LONGEST and not cue("add").search(folded):
        return False  # An essay is not worth reading as a request.
    change = read_request(message, language)
    if adds_questions(message, change):
        return True
    if len(message) > _LONGEST or change.coverage != "no_topic" or cue("pleasantry").search(folded):
        return False
    if (cue("new_sheet").search(folded) and not cue("change").search(folded)) or (change.count and change.count[1]):
        return False
    return changes_questions(message, change) or change.conditions != SheetConditions()


def adds_questions(message: str, change: SheetRequest) -> bool:
    has_topic = change.coverage == "covered" and len(message) <= _LONGEST
    is_something = change.own_questions or (has_topic and change.count) or (change.strands and change.problems)
    return bool(is_something and cue("add", r"^\W*(?:\w+ ){0,3}{}|{}(?:して)?(?:ください)?\W*$").search(fold(message)))


def changes_questions(message: str, change: SheetRequest) -> bool:
    """Otherwise only the presentation changes."""
    has_sorts = any(getattr(change, sort) is not None for sort in SORTS)
    is_translated = bool(cue("translate").search(fold(message)))
    return bool(
        has_sorts
        or is_translated
        or change.level
        or change.avoided
        or change.avoided_skills
        or adds_questions(message, change)
    )


def read_replacement(edit: Edit, request: SheetRequest) -> SheetRequest | None:
    """What to draw for "replace question 2 with one on Thalès", if the generators understand all of the topic."""
    found = _NEW_TOPIC.search(fold(edit.words))
    if edit.action != "other" or not edit.questions or not found:
        return None
    topic = read_request(edit.words[slice(*found.span(found.lastindex or 0))], request.language, request)
    is_understood = topic.coverage == "covered" and not (topic.uncovered or topic.proof or topic.problems)
    if not is_understood or any(strand.details or not strand.skills for strand in topic.strands):
        return None
    return topic.model_copy(
        update={
            "count": (len(edit.questions),) * 2,
            "difficulty": topic.difficulty or request.difficulty or 2,
            "language": request.language,
            "avoided": [*request.avoided, *topic.avoided],
            "choices": "all" if request.choices == "all" else topic.choices,
            "figures": 0 if request.figures == 0 else topic.figures,
        }
    )


def read_amended(text: str, changes: Sequence[str], language: Language) -> SheetRequest:
    first = read_request(text, language)
    read = [(message, read_request(message, first.language)) for message in changes]
    if not read:
        return first
    later = reduce(_amended, read, first)
    strands = read_request(text, language, later).strands
    kept = [strand for strand in later.strands if strand not in first.strands]
    return _without_avoided(later.model_copy(update={"strands": [*strands, *kept]}))


def _amended(request: SheetRequest, amendment: tuple[str, SheetRequest]) -> SheetRequest:
    message, change = amendment
    stated = change.conditions.model_dump(exclude_none=True)
    if change.conditions.total_points or change.conditions.points_each:
        stated = {"total_points": None, "points_each": None} | stated
    fields = {
        "conditions": request.conditions.model_copy(update=stated),
        "avoided": [*request.avoided, *change.avoided],
        "avoided_skills": [*request.avoided_skills, *change.avoided_skills],
        "own_questions": [*request.own_questions, *change.own_questions],
    }
    if change.level:
        fields |= {name: getattr(change, name) for name in ("level", "level_name", "unknown_level")}
    if cue("translate").search(fold(message)):
        fields |= {"language": change.language, "is_translated": True}
    if adds_questions(message, change):
        added = read_request(message, request.language, request).strands if change.coverage == "covered" else []
        fields |= {"strands": [*request.strands, *(s.model_copy(update={"count": None}) for s in added)]}
        fields |= {"uncovered": [*request.uncovered, *change.uncovered], "proof": change.proof or request.proof}
        fields |= {sort: getattr(request, sort) or "some" for sort in SORTS if getattr(change, sort)}
    else:
        fields |= {sort: getattr(change, sort) for sort in SORTS if getattr(change, sort) is not None}
    return request.model_copy(update=fields)


def _without_avoided(request: SheetRequest) -> SheetRequest:
    """A topic that is now refused as a whole goes, unless it was the only one."""
    strands = [
        strand.model_copy(update={"skills": skills})
        for strand in request.strands
        if (skills := [skill for skill in strand.skills if skill not in request.avoided_skills]) or not strand.skills
    ]
    return request.model_copy(update={"strands": strands or request.strands})
