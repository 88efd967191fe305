"""Answers as pupils type them. The cases are model-written and model-labelled."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.maths.checks import answer_latex, check_answer
from agents.maths.units import split_unit

# Under a kind and a locale: answer ¦ key ¦ the verdict's code or outcome. ⏎ is a new line.
CASES = r"""
equivalent en
X ¦ x ¦ right
E^x + 1 ¦ e^x+1 ¦ right
Xy + 2 ¦ xy+2 ¦ right
A = a + 1 ¦ a+1 ¦ right
u/r ¦ U/R ¦ right
r - R ¦ R - r ¦ different
2Pi ¦ 2\pi ¦ right
0.83... ¦ 5/6 ¦ right
0.8... ¦ 5/6 ¦ wrong
0.142857… ¦ 1/7 ¦ right
0.27272... ¦ 3/11 ¦ right
0.2̇7̇ ¦ 3/11 ¦ right
0.2̅7̅ ¦ 3/11 ¦ right
0.1(6) ¦ 1/6 ¦ right
0.3 recurring ¦ 1/3 ¦ right
0.25... ¦ 1/4 ¦ right
1.414... ¦ \sqrt2 ¦ rounded
3 x 4 = 12 + 5 = 17 ¦ 17 ¦ right
2 + 2 = 5 ¦ 5 ¦ false_step
Q3 - Q1 = 32 - 9 = 24 ¦ 23 ¦ different
b^2-4ac = 25 ¦ 25 ¦ right
(y2-y1)/(x2-x1) = 6/3 = 2 ¦ 2 ¦ right
area = 3*4 = 12 ¦ 12 ¦ right
2x = 10 ¦ 10 ¦ wrong
2x = 10 so x = 5 ¦ 5 ¦ right
2x = 10 => x = 5 ¦ 5 ¦ right
2x+3 = 13⏎2x = 10⏎x = 5 ¦ 5 ¦ right
2x+3 = 13, 2x = 10, x = 6 ¦ 5 ¦ wrong
3 + 4⏎= 7 ¦ 7 ¦ right
x = 4, x = 5 ¦ 5 ¦ wrong
x = 4 or x = 5 ¦ 5 ¦ wrong
4⏎5 ¦ 5 ¦ unreadable
5 because 2 + 3 = 5 ¦ 5 ¦ right
sqrt(52) ≈ 7.2 ¦ 7.2 ¦ right
sqrt(52) = 7.21 ¦ 2\sqrt{13} ¦ right
7.2 (1 dp) ¦ 7.2 ¦ right
3/12 = 0.25 = 25% ¦ 1/4 ¦ right
dy/dx = 2x+3 ¦ 2x+3 ¦ right
7! ¦ 7 ¦ right
negative 7 ¦ -7 ¦ right
negative 7 ¦ 7 ¦ different
3 out of 4 ¦ 3/4 ¦ right
33.3...% ¦ 1/3 ¦ right
5n ¦ 5 N ¦ right
\frac{\sin 30^\circ}{2} ¦ 1/4 ¦ right
12 👍 ¦ 12 ¦ right
the minimum is 5 ¦ 4 ¦ different
the image of 3 is 7 ¦ 7 ¦ right
the image of 7 is 3 ¦ 7 ¦ different
the length is 7 ¦ 7 ¦ right
there are 12 red sweets ¦ 12 ¦ right
about 7 ¦ 7 ¦ right
8 i think ¦ 7 ¦ different
it isn't 7 ¦ 7 ¦ unreadable
less than 7 ¦ 7 ¦ unreadable
7 hundred ¦ 7 ¦ unreadable
7 and a half ¦ 7 ¦ unreadable
maybe 6 maybe 7 ¦ 7 ¦ unreadable
help me on 3 ¦ 7 ¦ unreadable
idk 3 ¦ 7 ¦ unreadable
a decrease of 20% ¦ -20\% ¦ right
a decrease of 20% ¦ 20\% ¦ unreadable
答案是5 ¦ 5 ¦ right
最大値は4です ¦ 4 ¦ right
不是5 ¦ 5 ¦ unreadable
12个 ¦ 12 ¦ right
12m ¦ 12 ¦ right
12x ¦ 12 ¦ different
45 degrees ¦ 45^\circ ¦ right
45度 ¦ 45^\circ ¦ right
1.5m ¦ 1.5 m ¦ right
1500 MM ¦ 1.5\,\text{m} ¦ right
1.5 metres ¦ 150 cm ¦ right
150厘米 ¦ 1.5 m ¦ right
1.5メートル ¦ 1.5 m ¦ right
150 ¦ 1.5 m ¦ different
1.5 kg ¦ 1.5 m ¦ wrong_unit
1.5 furlongs ¦ 1.5 m ¦ unreadable
the height is 150 cm ¦ 1.5 m ¦ right
h = 3 × 0.5 = 1.5 m ¦ 1.5 m ¦ right
3 m × 4 m = 12 m² ¦ 12 m^2 ¦ right
12 cm2 ¦ 12 cm^2 ¦ right
1200 square millimetres ¦ 12 cm^2 ¦ right
12平方厘米 ¦ 12\,\text{cm}^2 ¦ right
25π cm² ¦ 25\pi cm^2 ¦ right
2 l ¦ 2000 cm^3 ¦ right
25 m/s ¦ 90 km/h ¦ right
90 km per hour ¦ 90 km/h ¦ right
時速90km ¦ 90 km/h ¦ right
7800 kg/m³ ¦ 7.8 g/cm^3 ¦ right
5 N/m^2 ¦ 5 Pa ¦ right
1:30 ¦ 90 min ¦ right
1 hour and 30 minutes ¦ 1.5 h ¦ right
1.3 h ¦ 1 h 30 min ¦ different
1 h 30 ¦ 90 ¦ unclear
£3.50 ¦ 3.5 £ ¦ right
350p ¦ £3.50 ¦ right
3.50 pounds ¦ £3.50 ¦ right
£3.50 ¦ 3.5 ¦ right
3.50 € ¦ £3.50 ¦ wrong_unit
-4° ¦ -4 °C ¦ right
3 ¦ 3m ¦ different
m + m ¦ 2 m ¦ right
equivalent fr
1 500 m ¦ 1,5 km ¦ right
1m50 ¦ 1,5 m ¦ right
3€50 ¦ 3,5 € ¦ right
1h05 ¦ 65 min ¦ right
12 mètres carrés ¦ 12 m^2 ¦ right
25 m.s-1 ¦ 90 km/h ¦ right
0,66… ¦ \frac23 ¦ right
il y a 12 billes rouges ¦ 12 ¦ right
il lui reste 5 euros ¦ 5 ¦ right
L'aire vaut 12 cm² ¦ 12 cm^2 ¦ right
ce n'est pas 7 ¦ 7 ¦ unreadable
7 je crois ¦ 7 ¦ right
2x = 10 donc x = 5 ¦ 5 ¦ right
decimal en
16.1° ¦ 16.1° ¦ right
16.1 ¦ 16.1° ¦ right
choice en
是的 ¦ 是 ¦ right
不是 ¦ 是 ¦ different
偶数です ¦ 偶数 ¦ right
no idea ¦ no ¦ unreadable
ℝ ¦ R ¦ right
y = 2x ¦ yes ¦ unreadable
lowest_terms en
1.44... ¦ 13/9 ¦ not_lowest_terms
1.44... = 13/9 ¦ 13/9 ¦ right
reduced en
240° ¦ 4\pi/3 ¦ other_unit
cos(30°) ¦ \sqrt3/2 ¦ not_finished
√3/2 ¦ \sqrt3/2 ¦ right
log(100) ¦ 2 ¦ not_finished
150 cm ¦ 150 cm ¦ right
150 ¦ 150 cm ¦ right
1.5 m ¦ 150 cm ¦ other_unit
90 min ¦ 1 h 30 min ¦ other_unit
1h30 ¦ 1 h 30 min ¦ right
(x+3)(x-3) = X² - 9 ¦ x^2-9 ¦ right
11 + 5*7 = 46 ¦ 46 ¦ right
set en
x = 2⏎x = -2 ¦ \{-2,2\} ¦ right
x² = 4 so x = 2 or x = -2 ¦ \{-2,2\} ¦ right
x = 10/2 = 5 ¦ \{5\} ¦ right
the roots are 2 and -2 ¦ \{-2,2\} ¦ right
x = 3 or x = 2 ¦ \{2\} ¦ wrong
interval en
(5, 11] ∩ [−9, 8) ¦ (5, 8) ¦ not_finished
(5, 11] ∩ [−9, 8) = (5, 8) ¦ (5, 8) ¦ right
[0,1] U (1,2] ¦ [0,2] ¦ not_finished
[0,1) U (1,2] ¦ [0,2] \setminus \{1\} ¦ right
2x > 4 so x > 2 ¦ (2,\infty) ¦ right
tuple en
((2+4)/2, 1) ¦ (3, 1) ¦ not_finished
(9-7, 1-2) = (2, -1) ¦ (2, -1) ¦ right
X = 2, y = 3 ¦ (2, 3) ¦ right
the midpoint is (2, 3) ¦ (2, 3) ¦ right
(1+√2, 1) ¦ (\sqrt2+1, 1) ¦ right
"""


def test_answers_as_typed():
    disagreements = []
    for line in CASES.strip().splitlines():
        if "¦" not in line:
            kind, locale = line.split()
            continue
        student, key, label = line.split(" ¦ ")
        verdict = check_answer(student.replace("⏎", "\n"), key, kind, locale)
        if label not in (verdict.code, verdict.outcome):
            disagreements.append(f"{line}: {verdict.code}")
    assert not disagreements, "\n".join(disagreements)


def test_rows_in_the_format_of_the_command():
    rows = map(json.loads, Path(__file__).with_name("typed_answers.jsonl").read_text(encoding="utf-8").splitlines())
    verdicts = [(row, check_answer(row["student"], row["key"], row["kind"], row["locale"])) for row in rows]
    assert [row["id"] for row, verdict in verdicts if verdict.correct is not row["correct"]] == []


@pytest.mark.parametrize("question", ["Calculate $3 + 4$.", "Calculate 3 + 4"])
@pytest.mark.parametrize("student", ["3+4", "Calculate 3 + 4", "A = 3+4", "it is 3+4"])
def test_the_question_typed_back_is_unfinished(question, student):
    assert check_answer(student, "7", "equivalent", "en", question).code == "copied"
    assert check_answer("3 + 4 = 7", "7", "equivalent", "en", question).correct


def test_a_unit_is_set_upright_and_reads_back():
    assert answer_latex("7,8 g/cm^3", "fr") == r"7{,}8\,\text{g/cm}^{3}"
    for key in ("7.8 g/cm^3", "1 h 30 min", "12.5 €", r"25\pi cm^2", "3 m"):
        assert check_answer(answer_latex(key, "en"), key, "reduced", "en").correct
    assert (split_unit("90 km/h"), split_unit("2x")) == (("90", "km/h"), ("2x", ""))


LENGTHS = {"mm": 1, "cm": 10, "dm": 100, "m": 1000, "km": 10**6}


@settings(max_examples=60)
@given(st.integers(1, 10**6), st.sampled_from(list(LENGTHS)), st.sampled_from(list(LENGTHS)), st.integers(1, 3))
def test_a_conversion_is_exact(amount, first, second, power):
    converted = amount * Fraction(LENGTHS[first], LENGTHS[second]) ** power
    key = f"{amount} {first}^{power}"
    assert check_answer(f"{converted} {second}^{power}", key, "equivalent", "en").correct
    assert check_answer(f"{converted + 1} {second}^{power}", key, "equivalent", "en").correct is False
