import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.exercise.choices import as_questions
from agents.exercise.generators.catalogue import FIRST_RELEASE, SKILLS
from agents.exercise.generators.request import mentions, read_request
from agents.exercise.generators.request.mentions import find_mentions, fold, spans_of, vocabulary
from agents.exercise.generators.request.schema import Strand
from agents.exercise.generators.request.strands import skills_of
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.exercise.generators.sheet import MOST_QUESTIONS, draw_sheet, make_sheet
from agents.exercise.titles import title


def titled(request):
    return title(request, [part for drawn in draw_sheet(request, 1) for part in as_questions(drawn)])


def test_five_or_six_questions_are_not_eleven():
    request = read_request("Rédige moi un exercice de 5 ou 6 questions sur la partie Nombres et calculs")
    assert (request.count, request.locale, titled(request)) == ((5, 6), "fr", "Nombres et calculs")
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
        ("2 exercices de 5 questions", (10, 10)),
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
    assert read_request(text).count == count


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
    ],
)
def test_skills(text, skills):
    assert set(read_request(text).skills) & set(FIRST_RELEASE) == skills


def test_every_name_that_we_show_is_understood():
    for skill in SKILLS.values():
        for name in skill.names.values():
            (mention,) = find_mentions(fold(name))
            assert skill.id in skills_of(mention), name
    for topic, names in TOPIC_NAMES.items():
        for name in names.values():
            assert topic in find_mentions(fold(name))[0].meanings["topic"], name


def test_every_keyword_compiles_and_is_found_by_the_letters_that_it_must_hold():
    lists = [words for table in vocabulary().values() for words in table.values()]
    for keyword in " ".join([*lists, *(skill.words for skill in SKILLS.values())]).split():
        assert mentions._pattern(keyword)
    assert list(spans_of("(?:linear_)?equations? colou?rs? a|b", "color b linear equation")) == [
        (8, 23),
        (0, 5),
        (6, 7),
    ]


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
        ("nombres complexes", "not_covered"),
        ("calcul de matrices", "not_covered"),
        ("musique : intervalles", "not_covered"),
        ("piano : intervalles", "not_covered"),
        ("les nombres complexes", "not_covered"),
        ("矩阵", "not_covered"),
    ],
)
def test_no_topic_is_not_an_unknown_topic(text, coverage):
    assert read_request(text).coverage == coverage


def test_difficulty_language_and_what_is_left_out():
    request = read_request("4 hard questions on vectors and Matrices, in French")
    assert (request.difficulty, request.locale, request.uncovered) == (3, "fr", ["Matrices"])
    assert read_request("fractions", "fr").locale == "fr"
    assert read_request("les inéquations", "en").locale == "fr"


@pytest.mark.parametrize("skill", FIRST_RELEASE)
def test_the_longest_sheet_repeats_nothing(skill):
    request = read_request("500 easy questions").model_copy(update={"strands": [Strand(skills=[skill])]})
    assert len({question.identity for question in make_sheet(request, 1)}) == MOST_QUESTIONS


@given(st.text(max_size=80))
def test_any_text_is_a_request(text):
    request = read_request(text)
    assert bool(request.skills) == (request.coverage != "not_covered")


@pytest.mark.parametrize(
    ("text", "count", "heading"),
    [
        ("six questions on factorising", (6, 6), "Factorising"),
        ("twenty-five questions on fracions", (25, 25), "Fractions"),
        ("dix-huit calculs de fractions", (18, 18), "Calculs de fractions"),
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
def test_requests_as_teachers_type_them(text, count, heading):
    request = read_request(text)
    assert request.skills and (request.count, titled(request)) == (count, heading)


@pytest.mark.parametrize("text", ["factions in parliament", "nuclear power", "the function of the heart"])
def test_everyday_words_are_not_taken_for_mathematics(text):
    assert read_request(text).coverage == "not_covered"


def test_what_is_refused_is_not_asked_for():
    request = read_request("équations sans fractions, pas trop difficiles")
    assert request.difficulty == 2 and "quotient_equations" not in {each.skill for each in make_sheet(request, 1)}
    assert not any("frac" in each.text + each.answer for seed in range(5) for each in make_sheet(request, seed))


def test_each_topic_gets_its_share():
    sheet = make_sheet(read_request("2 questions on fractions and 4 on powers"), 1)
    assert ["fractions" not in question.skill for question in sheet] == [False] * 2 + [True] * 4
