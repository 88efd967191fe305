import pytest

from agents.maths.checks import check_answer, find_key


@pytest.mark.parametrize(
    ("locale", "text", "right", "unfinished"),
    [
        ("en", "Factorise x^2 - 9", "(x+3)(x-3)", "x²-9"),
        ("en", "2x+3=7", "x = 2", "2x = 4"),
        ("en", "Solve x/3 + 1 = 4 (2 marks)", "9", "x/3 = 3"),
        ("en", "Solve 3x - 5 > 7", "x > 4", "3x > 12"),
        ("en", "Work out 2.5 x 4.2", "10.5", "2.5×4.2"),
        ("en", "Simplify 3a + 2b - a", "2a+2b", "3a+2b-a"),
        ("en", "Simplify sqrt(50)", "5√2", "√50"),
        ("en", "Write 48000 in standard form", "4.8e4", "48000"),
        ("en", "Write 360 as a product of prime factors", "2^3×3^2×5", "36×10"),
        ("en", "Make x the subject of y = 2x + 1", "x = (y-1)/2", "2x = y-1"),
        ("en", "x²-9を因数分解せよ", "(x-3)(x+3)", "x²-9"),
        ("fr", "Calculer 3/4 : 2/5", "15/8", "30/16"),
        ("fr", "Soit f(x) = 2x² - 1. Calculer f(3).", "17", "18-1"),
    ],
)
def test_a_key_is_found_with_the_form_that_was_asked(locale, text, right, unfinished):
    found = find_key(text, locale)
    assert found.check.status == "passed"
    assert check_answer(right, found.answer, found.kind, locale).correct
    assert not check_answer(unfinished, found.answer, found.kind, locale).correct


@pytest.mark.parametrize("text", ["Prove that 2n + 1 is odd", "A train covers 120 km in 2 hours. Find its speed.", ""])
def test_no_key_is_guessed(text):
    found = find_key(text, "en")
    assert (found.answer, found.check.status) == (None, "unchecked")


def test_the_teachers_key_is_checked():
    assert find_key("Solve 2x+3=7", "en", "x = 2").check.status == "passed"
    wrong = find_key("Solve 2x+3=7", "en", "3").check
    assert (wrong.status, wrong.expected) == ("failed", r"\{2\}")
    assert find_key("Capital of France?", "en", "Paris").kind == "choice"


def test_formulas_are_set_and_words_are_left():
    assert (
        find_key("Work out 3/4 ÷ 2/5 for 2 people.", "en").text
        == r"Work out $\frac{3}{4} \div  \frac{2}{5}$ for 2 people."
    )
