"""A teacher's own choice of what the built-in scorer estimates for a criterion."""

import re
from typing import cast, get_args

from agents.grading.aspect_words import matching_aspect
from agents.grading.rubric import Aspect, Match, Rubric
from agents.grading.wording import PHRASES
from agents.language import LANGUAGES, unaccented

MATCHES: tuple[Match, ...] = (*get_args(Aspect), "teacher")

_SEPARATOR = re.compile(r"\s*(?:=|:|：|→|->|\s(?:to|as)\s)\s*|\s+")
_THE_TEACHER = {"me", "myself", "none", "moi", "professeur", "我", "私", "教师"}


def read_match(typed: str, rubric: Rubric) -> Rubric | None:
    """The rubric after `Thesis = structure`, `2 teacher` or `内容：深度`. None if either side is not understood."""
    for separator in _SEPARATOR.finditer(typed):
        key, match = _key_named(typed[: separator.start()], rubric), _match_named(typed[separator.end() :])
        if key and match:
            return rubric.matched(key, match)
    return None


def _key_named(name: str, rubric: Rubric) -> str | None:
    wanted = _folded(name)
    numbered = [each for number, each in enumerate(rubric.criteria, start=1) if wanted == str(number)]
    exact = [each for each in rubric.criteria if wanted in (_folded(each.name), _folded(each.key))]
    begun = [each for each in rubric.criteria if wanted and _folded(each.name).startswith(wanted)]
    named = exact or numbered or begun
    return named[0].key if len(named) == 1 else None


def _match_named(name: str) -> Match | None:
    wanted = _folded(name)
    for match in MATCHES:
        if wanted in (_folded(PHRASES.text(language, f"feedback.match.{match}")) for language in LANGUAGES):
            return match
    return "teacher" if wanted in _THE_TEACHER else cast(Aspect | None, matching_aspect(name))


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unaccented(name.casefold())))
