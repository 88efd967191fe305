import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.counts import read_count
from agents.exercise.generators.request import read_request
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.exercise.generators.sheet import MOST_QUESTIONS, another, make_sheet


def test_five_or_six_questions_are_not_eleven():
    request = read_request("Rédige moi un exercice de 5 ou 6 questions sur la partie Nombres et calculs")
    assert (request.count, request.locale, request.title) == ((5, 6), "fr", "Nombres et calculs")
    sheets = [make_sheet(request, seed) for seed in range(12)]
    assert {len(sheet) for sheet in sheets} == {5, 6}
    for sheet in sheets:
        assert {SKILLS[question.skill].topic for question in sheet} == {"numbers"}
        assert len({question.skill for question in sheet}) == len(sheet)
        levels = [question.difficulty for question in sheet]
        assert levels == sorted(levels) and set(levels) == {1, 2, 3}
    assert make_sheet(request, 3) == sheets[3]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("un exercice sur les fractions", None),
        ("un exercice de dix questions", (10, 10)),
        ("une dizaine de questions", (10, 10)),
        ("entre 4 et 7 questions", (4, 7)),
        ("2 exercices de 5 questions", (5, 5)),
        ("une seule question", (1, 1)),
        ("year 10 questions on surds", None),
        ("for year 9, 8 hard algebra questions", (8, 8)),
        ("a 10-question quiz", (10, 10)),
        ("3-4 problems", (3, 4)),
        ("exercices de 2nde", None),
        ("出五道方程题", (5, 5)),
        ("因数分解を８問", (8, 8)),
    ],
)
def test_counts(text, count):
    assert read_count(text) == count


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("des calculs de fractions", {"add_fractions", "multiply_fractions"}),
        ("systems of equations", {"systems"}),
        ("équations de droites", {"line_equations"}),
        ("les inéquations", {"linear_inequalities", "sign_tables"}),
        ("un exercice sur la factorisation", {"common_factor", "factorise_identities"}),
        ("des équations du second degré", {"quadratic_equations"}),
        ("fonctions : images et antécédents", {"images", "preimages"}),
        ("quadratic equations for year 10", {"quadratic_equations"}),
        ("請出五道方程组", {"systems"}),
        ("連立方程式の問題", {"systems"}),
        ("les fonctions et la trigonométrie", {s for s in SKILLS if SKILLS[s].topic == "functions"}),
        ("surds and trigonometry", {"square_roots", "rationalise"}),
    ],
)
def test_skills(text, skills):
    assert set(read_request(text).skills) == skills


def test_every_name_that_we_show_is_understood():
    for skill in SKILLS.values():
        for name in skill.names.values():
            assert skill.id in read_request(name).skills, name
    for topic, names in TOPIC_NAMES.items():
        for name in names.values():
            assert {SKILLS[skill].topic for skill in read_request(name).skills} == {topic}, name


@pytest.mark.parametrize(
    ("text", "coverage"),
    [
        ("", "no_topic"),
        ("Fais-moi 5 questions de maths faciles pour ma classe de seconde", "no_topic"),
        ("Please write a short maths worksheet with answers", "no_topic"),
        ("请给我出五道数学题", "no_topic"),
        ("数学の問題を作ってください", "no_topic"),
        ("5 questions sur la Révolution française", "not_covered"),
        ("an exercise on photosynthesis", "not_covered"),
        ("the powers of government", "not_covered"),
        ("équations différentielles", "not_covered"),
        ("calcul de dérivées", "not_covered"),
        ("les nombres complexes", "not_covered"),
        ("三角函数", "not_covered"),
    ],
)
def test_no_topic_is_not_an_unknown_topic(text, coverage):
    assert read_request(text).coverage == coverage


def test_difficulty_language_and_what_is_left_out():
    request = read_request("4 hard questions on vectors and Trigonometry, in French")
    assert (request.difficulty, request.locale, request.left_out) == (3, "fr", ["Trigonometry"])
    assert read_request("fractions", "fr").locale == "fr"
    assert read_request("les inéquations", "en").locale == "fr"


@pytest.mark.parametrize("skill", SKILLS)
def test_the_longest_sheet_repeats_nothing(skill):
    request = read_request("500 easy questions").model_copy(update={"skills": [skill]})
    sheet = make_sheet(request, 1)
    assert len({question.text for question in sheet}) == MOST_QUESTIONS
    assert another(sheet[0], 0, 3).difficulty == 3


@given(st.text(max_size=80))
def test_any_text_is_a_request(text):
    request = read_request(text)
    assert bool(request.skills) == (request.coverage != "not_covered")


@pytest.mark.parametrize(
    ("text", "count", "title"),
    [
        ("six questions on factorising", (6, 6), "Factorising"),
        ("twenty-five questions on fracions", (25, 25), "Fractions"),
        ("dix-huit calculs de fractions", (18, 18), "Fractions"),
        ("half a dozen questions on surds", (6, 6), "Surds"),
        ("10 quadratics", (10, 10), "Quadratics"),
        ("at least 5 questions on quadratc equatons", (5, 7), "Quadratic equations"),
        ("développer et factoriser, 8 questions", (8, 8), "Développement · Factorisation"),
        ("systèmes de deux équations", None, "Systèmes d'équations"),
        ("6 questions, 3 on fractions and 3 on powers", (6, 6), "Fractions · Powers"),
        ("10 questions on vectors, including 2 questions on midpoints", (10, 10), "Vectors · Midpoints"),
        ("un DM de maths pour lundi", None, "Mathématiques"),
    ],
)
def test_requests_as_teachers_type_them(text, count, title):
    request = read_request(text)
    assert request.skills and (request.count, request.title) == (count, title)


@pytest.mark.parametrize("text", ["factions in parliament", "nuclear power", "the function of the heart"])
def test_everyday_words_are_not_taken_for_mathematics(text):
    assert read_request(text).coverage == "not_covered"


def test_what_is_refused_is_not_asked_for():
    request = read_request("équations sans fractions, pas trop difficiles")
    assert (request.skills, request.difficulty) == (["linear_equations", "product_equations", "square_equations"], 2)


def test_each_topic_gets_its_share():
    sheet = make_sheet(read_request("2 questions on fractions and 4 on powers"), 1)
    assert [question.skill == "powers" for question in sheet] == [False] * 2 + [True] * 4
