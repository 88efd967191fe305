"""What holds for every skill. tests/benchmarks/skill_keys.py checks the keys on many more seeds."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from agents.exercise.figures.description import PHRASES as DESCRIPTIONS
from agents.exercise.generators.catalogue import FIRST_RELEASE, SKILLS, generate, generate_parts
from agents.exercise.generators.draw import PHRASES
from agents.exercise.generators.levels import COUNTRIES, FIRST_YEAR, LAST_YEAR, SchoolLevel
from agents.exercise.generators.request import read_request
from agents.exercise.generators.schema import DIFFICULTIES, GeneratedQuestion
from agents.exercise.generators.sheet import make_sheet
from agents.exercise.generators.sketches import sine
from agents.exercise.generators.writing import fixed
from agents.exercise.notation.markdown import formula_faults
from agents.exercise.phrasebook import PhraseTemplate
from agents.language import LANGUAGES
from tests.agents.exercise.generators.harness import assert_key_is_right, formulas

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))
"""Digests of what the first release gave: eight seeds of each skill, and a sheet for each request that named it."""
UNTIDY = re.compile(
    r"(?<![\d.,}_])[01][xy]\b|[+-] *[+-] *(?!\\infty)[\dx]|[xy] [+-] 0(?![.{])|\^\{1\}(?!\$)|\\times -|\d/\d|\( ?\)"
)


def everything(question):
    mistakes = " ".join(f"${each.latex}$ {each.name}" for each in question.misconceptions)
    shown = [question.context, question.text, question.hint, question.solution, f"${question.answer_latex}$", mistakes]
    return "\n\n".join(shown)


def digest(questions):
    rows = [[q.text, q.answer, q.kind, q.answer_latex, q.solution, q.hint] for q in questions]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:12]


@pytest.mark.parametrize("skill", SKILLS)
def test_the_key_and_the_working_are_right(skill):
    for difficulty in DIFFICULTIES:
        assert_key_is_right(skill, difficulty, seed=difficulty, marking=difficulty == len(skill) % 3 + 1)


@pytest.mark.parametrize("skill", SKILLS)
def test_questions_are_tidy_varied_and_reproducible(skill):
    for difficulty in DIFFICULTIES:
        made = [generate_parts(skill, difficulty, language, seed) for seed, language in enumerate(LANGUAGES)]
        assert any(
            generate_parts(skill, difficulty, "en", seed)[0].identity != made[0][0].identity for seed in range(1, 4)
        )
        assert made[0] == generate_parts(skill, difficulty, "en", 0)
        for parts in made:
            assert parts[0].figure or not SKILLS[skill].has_figure
            assert (len(parts) > 1) == SKILLS[skill].is_problem
            for question in parts:
                text = everything(question)
                assert not UNTIDY.search(" § ".join(formulas(text))), text
                assert question.hint and question.solution
                assert question.locale == "en" or not re.search(r"\d\.\d", re.sub(r"(?s)`+.*?`+", "", text)), text
        for question in made[difficulty]:
            assert not formula_faults(everything(question))
            assert GeneratedQuestion.model_validate_json(question.model_dump_json()) == question


@pytest.mark.parametrize("skill", SKILLS)
def test_the_first_year_of_each_difficulty_knows_its_notation(skill):
    language, country = min(COUNTRIES.items(), key=lambda each: SKILLS[skill].first_year(each[1]))
    levels = [SchoolLevel(country=country, year=year) for year in range(FIRST_YEAR, LAST_YEAR + 1)]
    for difficulty in DIFFICULTIES:
        level = next(each for each in levels if difficulty in SKILLS[skill].difficulties(each))
        question = generate(skill, difficulty, language, 0, level=level)
        assert question.difficulty == difficulty and level.knows(question.text)


def test_a_level_bounds_skills_difficulty_and_notation():
    sixieme, cinquieme = (SchoolLevel(country="france", year=year) for year in (7, 8))
    assert not SKILLS["square_equations"].fits(cinquieme)
    assert not SKILLS["order_of_operations"].fits(SchoolLevel(country="france", year=13))
    assert SKILLS["quadratic_equations"].fits(SchoolLevel(country="japan", year=10))
    assert not SKILLS["quadratic_equations"].fits(SchoolLevel(country="france", year=11))
    assert generate("order_of_operations", 3, "fr", 0, level=sixieme).difficulty == 1
    assert not sixieme.knows("$3 + (-2)$") and sixieme.knows("$3 - 2$")
    for seed in range(10):
        question = generate("linear_equations", 3, "fr", seed, level=cinquieme)
        assert not re.search(r"mathbb|S =|\^", everything(question))


@pytest.mark.parametrize("skill", FIRST_RELEASE)
def test_a_released_skill_gives_what_it_gave(skill):
    made = [generate(skill, d, language, seed) for d in DIFFICULTIES for language in ("en", "fr") for seed in range(8)]
    assert digest(made) == RELEASED[skill]["questions"]
    for request, sheet in RELEASED[skill]["requests"].items():
        assert digest(make_sheet(read_request(request), 7)) == sheet, request


def test_a_question_stored_with_no_language_opens():
    stored = generate("powers", 1, "fr", 0).model_dump(include={*GeneratedQuestion.model_fields} - {"language"})
    assert GeneratedQuestion.model_validate(stored).language == "fr"


def test_every_phrase_is_a_valid_template():
    for name, versions in (PHRASES.phrases | DESCRIPTIONS.phrases).items():
        for text in versions.values():
            assert PhraseTemplate(text).is_valid(), name
            assert name.endswith(".words") or text.count("$") % 2 == 0, name


def test_a_half_that_a_float_just_misses_is_rounded_up():
    assert fixed(10.9 * sine(30), 1) == "5.5"
    assert_key_is_right("trig_sides", 2, 73, marking=False)
