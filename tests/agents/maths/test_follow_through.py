import pytest

from agents.maths.checks import follows_through


@pytest.mark.parametrize(
    ("student", "formula", "earlier", "earlier_key", "key", "kind", "credited"),
    [
        ("17", "1.2 a + 5", "10", "20", "29", "decimal", True),
        ("18", "1.2 a + 5", "10", "20", "29", "decimal", False),
        ("17 €", "1.2 a + 5", "I think it is 4 + 6 = 10", "20", "29 €", "decimal", True),
        ("3.3", "a / 3", "10", "20", "6.7", "decimal", True),
        ("3", "a / 3", "10", "20", "6.7", "decimal", False),
        ("3 m", "2 a", "150 cm", "2 m", "4 m", "decimal", True),
        ("70%", "100 - a", "30", r"20\%", r"80\%", "decimal", True),
        ("70", "100 - a", "30%", r"20\%", r"80\%", "decimal", True),
        ("140°", "180 - a", "40°", "50°", "130°", "decimal", True),
        ("17", "1.2 a + 5", "no idea", "20", "29", "decimal", False),
    ],
)
def test_a_right_method_on_an_earlier_answer(student, formula, earlier, earlier_key, key, kind, credited):
    assert follows_through(student, formula, {"a": earlier}, key, kind, "en", {"a": earlier_key}) is credited
