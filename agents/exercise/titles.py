"""The title of a generated sheet: the fewest names that say what is on it and no more."""

from collections.abc import Sequence
from pathlib import Path

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.request.schema import SheetRequest, Strand
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.exercise.schema import SheetQuestion
from agents.language import Catalogue, Language

_PHRASES = Catalogue(Path(__file__).with_name("phrases"))
_MOST_NAMES = 3
_FAMILIES = {
    "quadratics": "factorise_quadratics complete_square quadratic_equations",
    "equations": "linear_equations product_equations square_equations quotient_equations quadratic_equations",
    "factorising": "common_factor factorise_identities factorise_quadratics",
    "percentages": "percentages percentage_change successive_changes",
    "vectors": "vector_coordinates vector_operations collinearity",
    "statistics": "means medians spread",
    "probability": "simple_probability combined_events probability_trees",
    "fractions": "add_fractions multiply_fractions",
    "surds": "square_roots rationalise",
    "expanding": "expand_brackets expand_identities",
    "identities": "expand_identities factorise_identities",
    "inequalities": "linear_inequalities sign_tables",
    "lines": "slopes line_equations",
    "primes": "prime_factors common_divisors",
}
"""Teachers ask for these by a verb or a short form, such as "factoriser" or "probas", which would make a poor title."""


def title(request: SheetRequest, questions: Sequence[SheetQuestion]) -> str:
    language, used = request.language, [question.skill for question in questions if question.skill]
    strands = [each for each in request.strands if each.words and set(used) & {*each.skills, *each.problems}]
    names = dict.fromkeys(_name(strand, request) for strand in strands if not _is_only_a_detail(strand))
    topics = dict.fromkeys(TOPIC_NAMES[SKILLS[skill].topic][language] for skill in used if strands)
    for choice in (names, topics):
        if 1 <= len(choice) <= _MOST_NAMES:
            return " · ".join(choice)
    return _PHRASES.text(language, "titles.mathematics")


def _is_only_a_detail(strand: Strand) -> bool:
    return [detail.words for detail in strand.details] == [strand.words]


def _name(strand: Strand, request: SheetRequest) -> str:
    """A skill's name, or its family's or its topic's, or else the teacher's own words."""
    language, skills = request.language, strand.skills or strand.problems
    named = [*TOPIC_NAMES.values(), *(SKILLS[skill].names for skill in skills)]
    if names := next((names for names in named if _is_one_of(strand.words, names)), None):
        return names[language]
    if len(skills) == 1 and not request.problems:
        return SKILLS[skills[0]].names[language]
    for family, members in _FAMILIES.items():
        if len(skills) > 1 and set(skills) <= set(members.split()):
            return _PHRASES.text(language, f"titles.{family}")
    if _can_stand(strand.words, language) and not request.is_translated:
        return strand.words[0].upper() + strand.words[1:]
    return TOPIC_NAMES[SKILLS[skills[0]].topic][language]


def _is_one_of(words: str, names: dict[str, str]) -> bool:
    return words.casefold() in map(str.casefold, names.values())


def _can_stand(words: str, language: Language) -> bool:
    shortest = 2 if language in ("zh", "ja") else 4
    return (
        shortest <= len(words) <= 45
        and "\n" not in words
        and words.lower() not in ("trig", "trigo", "stats", "proba", "probas", "calcul")
    )
