import base64

import pytest
from defusedxml import ElementTree

from agents.exercise.choices import as_question
from agents.exercise.generators.catalogue import generate
from agents.exercise.generators.requirements import Requirements
from agents.maths.schema import KeyCheck
from bot.locales import Words
from bot.media.typeset.moodle import moodle_quiz
from bot.media.typeset.printout import Printout
from tests.fakes.sheets import asked, exercise_of, small_test


def exported(exercise, key=False):
    quiz = moodle_quiz(Printout([("", exercise)], "en", key))
    return quiz, ElementTree.fromstring(quiz.xml).findall("question")[1:]


def marks(question):
    return {answer.findtext("text"): answer.get("fraction") for answer in question.findall("answer")}


def test_numbers_and_choices_go_out_with_points_feedback_and_figure():
    quiz, (choice, length, cost) = exported(small_test())
    assert [each.get("type") for each in (choice, length, cost)] == ["multichoice", "numerical", "numerical"]
    assert list(marks(choice).values()) == ["0", "100", "0"]
    assert marks(length) == {"7.5": "100", "10.5": "0"} and "in m." in length.findtext("questiontext/text")
    assert "garden" in cost.findtext("questiontext/text") and cost.findtext("defaultgrade") == "4"
    assert base64.b64decode(cost.findtext("questiontext/file")).startswith(b"<svg")
    assert quiz.left_out == [1] and "questions 1." in quiz.shortfalls(Words("en"))[0]


@pytest.mark.parametrize(
    ("key", "kind", "language", "number"),
    [
        ("1,5", "equivalent", "fr", "1.5"),
        (r"\{-3\}", "set", "en", "-3"),
        (r"35^\circ", "equivalent", "en", "35"),
        (r"12\,\%", "equivalent", "fr", "12"),
        (r"\{1,5\}", "set", "en", None),
        ("7/4", "equivalent", "en", None),
        ("2*3", "factored", "en", None),
        ("7", "factored", "en", None),
        ("1 h 30 min", "equivalent", "en", "90"),
        (r"3 \times 10^{4}", "scientific", "en", None),
    ],
)
def test_only_a_plain_number_is_numerical(key, kind, language, number):
    _, questions = exported(exercise_of(asked("What?", key, kind), language=language))
    assert [marks(question) for question in questions] == ([{number: "100"}] if number else [])


def test_an_answer_that_moodle_cannot_read_becomes_a_choice_and_is_said_to():
    made = (generate("expand_identities", 1, "en", seed) for seed in range(20))
    question = as_question(next(each for each in made if len(each.misconceptions) > 1), Requirements())
    quiz, (choice,) = exported(exercise_of(question))
    assert quiz.made_multiple_choice == [1] and sorted(marks(choice).values()).count("100") == 1


def test_an_unchecked_key_marks_nobody_but_is_in_the_key():
    exercise = exercise_of(asked("What?", "4", check=KeyCheck(status="unchecked", reason="")))
    assert exported(exercise)[1] == []
    assert [each.get("type") for each in exported(exercise, key=True)[1]] == ["description"]


def test_markup_stays_text():
    _, (question,) = exported(exercise_of(asked(r"<script>]]> $x<\href{a}{b}$ $1<2$" + "\x07", "4")))
    text = question.findtext("questiontext/text")
    assert "<script" not in text and r"\(1&lt;2\)" in text and r"\(x" not in text
