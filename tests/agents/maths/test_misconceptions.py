import pytest

from agents.language import LANGUAGES
from agents.maths.checks import name_misconception
from agents.maths.misconceptions import PHRASES

CASES = [
    ("added_denominators", r"Calculate $\frac{1}{2} + \frac{1}{3}$.", "2/5", "5/6", "lowest_terms"),
    ("not_inverted", r"Calculate $\frac{1}{2} \div \frac{3}{4}$.", "3/8", "2/3", "lowest_terms"),
    ("squared_each_term", "Expand $(x+3)^2$.", "X²+9", "x^2+6x+9", "reduced"),
    ("rooted_each_term", r"Calculate $\sqrt{9+16}$.", "7", "5", "reduced"),
    ("minus_before_bracket", "Simplify $5 - 2(x+3)$.", "11-2x", "-2x-1", "reduced"),
    ("first_term_only", "Expand 3(x+4)", "3x+4", "3x+12", "reduced"),
    ("multiplied_exponents", r"Simplify $x^2 \times x^5$.", "x^10", "x^7", "reduced"),
    ("added_exponents", "Simplify $(x^2)^5$.", "x^7", "x^{10}", "reduced"),
    ("negative_exponent", "Calculate $2^{-3}$.", "-8", "1/8", "reduced"),
    ("square_of_negative", "Calculate $x^2 + 1$ when $x = -3$.", "-8", "10", "reduced"),
    ("left_to_right", r"Calculate $2 + 3 \times 4$.", "20", "14", "reduced"),
    ("square_as_double", "", "2x", "x^2", "reduced"),
    ("square_as_double", "Calculate $5^2 + 1$.", "11", "26", "reduced"),
    ("double_as_square", "", "x^2", "2x", "reduced"),
    ("unlike_terms", "Simplify $x + 2x + 2$.", "5x", "3x+2", "reduced"),
    ("sign", "", "x = 4", r"\{-4\}", "set"),
    ("sign", "", "(x+2)(x+3)", "(x-2)(x+3)", "factored"),
    ("inverted", "", "3/2", "2/3", "equivalent"),
    ("power_of_ten", "", "15 cm", "1.5 m", "equivalent"),
    ("swapped", "", "(3, 2)", "(2, 3)", "tuple"),
    ("ends", "", "x >= 2", r"(2, \infty)", "interval"),
    ("reversed", "", "x < 2", r"(2, \infty)", "interval"),
]


@pytest.mark.parametrize(("code", "question", "student", "key", "kind"), CASES)
def test_a_matching_answer_is_named(code, question, student, key, kind):
    assert name_misconception(student, key, kind, "en", "ja", question) == PHRASES.text("ja", f"misconceptions.{code}")
    for other in (key, "987", "no idea", "9^9^9^9"):
        assert name_misconception(other, key, kind, "en", "en", question) is None


def test_the_questions_own_wrong_answers_come_first():
    assert name_misconception("-5 cm", "5 cm", "decimal", "en", "en", known=[("-5 cm", "Own.")]) == "Own."


def test_each_is_worded_in_every_language():
    for language in LANGUAGES:
        assert set(PHRASES.phrases[language]) == {f"misconceptions.{case[0]}" for case in CASES}
