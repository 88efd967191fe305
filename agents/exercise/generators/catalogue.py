"""The skills, and the questions that any of them makes."""

import importlib
import pkgutil
import re
from collections.abc import Iterator

from pydantic import ValidationError

from agents.exercise.figures.layout import CrowdedError, lay_out
from agents.exercise.generators import skills
from agents.exercise.generators.draw import Draw, LinkedParts, UntidyError, Worked, need, written
from agents.exercise.generators.levels import SchoolLevel
from agents.exercise.generators.registry import REGISTERED
from agents.exercise.generators.schema import TOPIC_NAMES, Difficulty, GeneratedQuestion, Misconception, Skill
from agents.exercise.generators.writing import localise, localise_text, with_unit
from agents.language import Language
from agents.maths.schema import Task

_MOST_DRAWS = 20_000

FIRST_RELEASE = re.findall(
    r"\w+",
    """
    order_of_operations add_fractions multiply_fractions powers scientific_notation square_roots rationalise
    prime_factors common_divisors compare_numbers percentages intervals absolute_value substitute collect_terms
    expand_brackets expand_identities common_factor factorise_identities factorise_quadratics complete_square
    algebraic_fractions linear_equations product_equations square_equations quadratic_equations quotient_equations
    linear_inequalities sign_tables systems images preimages linear_functions domains variations extreme_values
    vector_coordinates vector_operations midpoints distances collinearity slopes line_equations means medians spread
    percentage_change successive_changes simple_probability combined_events probability_trees
    """,
)
"""A seed must go on giving the same questions of these skills, and sheets list them in this order."""


def _teaching_order(skill: Skill) -> tuple[int, int, int]:
    place = FIRST_RELEASE.index(skill.id) if skill.id in FIRST_RELEASE else len(FIRST_RELEASE)
    return list(TOPIC_NAMES).index(skill.topic), place, skill.years[0]


def _load() -> dict[str, Skill]:
    for module in pkgutil.iter_modules(skills.__path__, f"{skills.__name__}."):
        importlib.import_module(module.name)
    return {skill.id: skill for skill in sorted((skill for skill, _ in REGISTERED.values()), key=_teaching_order)}


SKILLS = _load()


def generate(
    skill: str, difficulty: Difficulty, language: Language, seed: int, *, level: SchoolLevel | None = None
) -> GeneratedQuestion:
    """One question, which for a problem is its first part."""
    return generate_parts(skill, difficulty, language, seed, level=level)[0]


def generate_parts(
    skill: str, difficulty: Difficulty, language: Language, seed: int, *, level: SchoolLevel | None = None
) -> list[GeneratedQuestion]:
    """Every part of a problem, or the one question of another skill.

    A level lowers the difficulty to the hardest that it allows. A skill that is beyond it is made as for no level.
    """
    allowed = SKILLS[skill].difficulties(level)
    if allowed:
        difficulty = min(difficulty, allowed[-1])
    else:
        level = None
    draw = Draw(skill, difficulty, language, seed, level)
    problem = _tidy_draw(skill, draw, level)
    common = {"skill": skill, "difficulty": difficulty, "language": language, "level": level, "seed": seed}
    return [
        GeneratedQuestion.model_validate(
            common
            | _localised(part, draw)
            | {
                "part": number if problem.context else 0,
                "context": localise_text(problem.context, draw.locale),
                "figure": part.figure or (problem.figure if number == 1 else None),
            }
        )
        for number, part in enumerate(problem.parts, start=1)
    ]


def _tidy_draw(skill: str, draw: Draw, level: SchoolLevel | None) -> LinkedParts:
    """Draws again until the numbers make a good question, with a sound figure, in the level's notation."""
    _, write = REGISTERED[skill]
    fault: Exception | None = None
    for _ in range(_MOST_DRAWS):
        try:
            made = write(draw)
            problem = made if isinstance(made, LinkedParts) else LinkedParts("", [made])
            if level:
                need(all(level.knows(f"{problem.context} {p.text} ${p.shown or p.answer}$") for p in problem.parts))
            for figure in [problem.figure, *(f for part in problem.parts for f in (part.figure, part.solution_figure))]:
                if figure:
                    lay_out(figure, draw.language)
        except (UntidyError, ValidationError, CrowdedError) as error:
            fault = error
        else:
            return problem
    raise RuntimeError(f"{skill} finds no tidy numbers at difficulty {draw.difficulty}.") from fault


def _localised(worked: Worked, draw: Draw) -> dict[str, object]:
    locale = draw.locale
    formulas, given = ([localise(each, locale) for each in part] for part in (worked.task.formulas, worked.task.given))
    return {
        "locale": locale,
        "text": localise_text(worked.text, locale),
        "answer": _as_key(worked.answer, worked, draw),
        "kind": worked.kind,
        "answer_latex": localise(worked.shown or _for_display(worked.answer, worked), locale),
        "solution": localise_text("\n\n".join(worked.steps), locale),
        "hint": localise_text(worked.hint, locale),
        "task": Task(operation=worked.task.operation, formulas=formulas, given=given),
        "unit": worked.unit,
        "places": worked.places,
        "solution_figure": worked.solution_figure,
        "misconceptions": list(_misconceptions(worked, draw)),
        "points": worked.points,
        "follows": worked.follows,
    }


def _as_key(answer: str, worked: Worked, draw: Draw) -> str:
    space = "" if worked.unit in ("", "°") else " "
    return localise(answer, draw.locale).replace("{,}", ",") + space + worked.unit


def _for_display(answer: str, worked: Worked) -> str:
    if worked.kind == "choice" and re.search(r"[^\W\d_]", answer) and "\\" not in answer:
        return rf"\text{{{answer}}}"
    return with_unit(answer, worked.unit)


def _misconceptions(worked: Worked, draw: Draw) -> Iterator[Misconception]:
    as_decimal = "frac" not in worked.answer and bool(worked.unit or "." in worked.answer)
    seen = {worked.answer}
    for name, value in worked.mistakes.items():
        is_impossible = worked.unit and not isinstance(value, str) and (value or 0) <= 0 and worked.answer[0] != "-"
        if value is None or is_impossible:
            continue
        answer = written(value, worked.places, as_decimal=as_decimal)
        if answer not in seen:
            seen.add(answer)
            yield Misconception(
                id=name.rpartition(".")[2],
                answer=_as_key(answer, worked, draw),
                latex=localise(_for_display(answer, worked), draw.locale),
                name=localise_text(draw.say(name), draw.locale),
            )
