"""Every key is verified from the question's text, by a route other than the generator's own arithmetic."""

import itertools
import re
import statistics
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.exercise.generators.catalogue import SKILLS, generate
from agents.exercise.generators.schema import DIFFICULTIES, TOPIC_NAMES
from agents.maths.checks import check_answer, verify_key
from agents.maths.compare import same
from agents.maths.parser import parse
from agents.maths.solver import to_latex
from agents.maths.symbolic import to_sympy, unknown
from agents.maths.tree import MathsError

X, Y = unknown("x"), unknown("y")
UNTIDY = re.compile(
    r"(?<![\d.,}])[01][xy]\b|[+-] *[+-] *(?!\\infty)[\dx]|[xy}] [+-] 0(?![.{])|\^\{1\}(?!\$)|\\times -|\d/\d|\( ?\)"
)


def formulas(text):
    return re.findall(r"\$+([^$]+)\$", text)


def numbers(text):
    return [sympy.Rational(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text)]


def points(text):
    return [sympy.Point(int(x), int(y)) for x, y in re.findall(r"\((-?\d+), (-?\d+)\)", text)]


def sides(formula):
    return [to_sympy(side) for side in parse(formula, "en").args]


def body(text):
    return to_sympy(parse(re.search(r"f\(x\) = ([^$]+)", text)[1], "en"))


def region(text):
    ends = re.findall(r"([\[(])(-?\d+|-\\infty), (-?\d+|\+\\infty)([\])])", text)
    value = {r"-\infty": -sympy.oo, r"+\infty": sympy.oo}
    parts = [sympy.Interval(value.get(a) or int(a), value.get(b) or int(b), o == "(", c == ")") for o, a, b, c in ends]
    return (sympy.Intersection if r"\cap" in text else sympy.Union)(*parts) if parts else sympy.Reals


def chance(outcomes, event):
    outcomes = list(outcomes)
    return sympy.Rational(sum(map(event, outcomes)), len(outcomes))


def balls(text):
    return "".join(colour * int(count) for colour, count in zip("rbg", numbers(text), strict=False))


def rates(text):
    return [
        sympy.Rational(size) / (100 if verb == "rises" else -100)
        for verb, size in re.findall(r"(rises|falls) by \$(\d+)", text)
    ]


def solved(equation):
    (solution,) = sympy.solve(equation)
    return solution


def powers(text, level):
    left, right = sides(formulas(text)[1])
    return next(n for n in range(-40, 41) if right.subs(unknown("n"), n) == left)


def percentages(text, level):
    a, b = numbers(text)
    return [a * b / 100, b / a, solved(X * b / 100 - a)][level - 1]


def intervals(text, level):
    return region(text) if level > 1 else verify_key(f"Solve ${formulas(text)[1]}$.", "0", "interval", "en").expected


def linear_functions(text, level):
    p, at_p, q, at_q = numbers(text)
    return sympy.interpolate([(p, at_p), (q, at_q)], X)


def variations(text, level):
    return "increasing" if sympy.is_increasing(body(text), region(text), X) else "decreasing"


def extreme_values(text, level):
    values = [body(text).subs(X, x) for x in range(-13, 14) if x in region(text)]
    return min(values) if "minimum" in text else max(values)


def vector_operations(text, level):
    combination = to_sympy(parse(formulas(text)[-1], "en"))
    return sympy.Tuple(
        *(combination.subs({unknown("→u"): u, unknown("→v"): v}) for u, v in zip(*points(text), strict=True))
    )


def collinearity(text, level):
    if level == 3:
        a, b, c = numbers(text)
        return solved(sympy.Matrix([[a, b], [c, Y]]).det())
    return "yes" if sympy.Point.is_collinear(*points(text), *[sympy.Point(0, 0)] * (level == 1)) else "no"


def means(text, level):
    values = numbers(text)
    if level == 3:
        return solved((sum(values[:-1]) + X) / len(values) - values[-1])
    scores = [
        Fraction(int(score)) for count, score in zip(values[::2], values[1::2], strict=True) for _ in range(count)
    ]
    return sympy.Rational(statistics.mean(scores))


def spread(text, level):
    lower, _, upper = statistics.quantiles(map(int, numbers(text)))
    return int(lower if level == 2 else upper - lower)


def percentage_change(text, level):
    a, b = numbers(text)
    if level == 2:
        return b / a - 1
    return a + a * rates(text)[0] if level == 1 else solved(X + X * rates(text)[0] - b)


def successive_changes(text, level):
    price = 100
    for rate in rates(text):
        price += price * rate
    return (price - 100) / 100


def simple_probability(text, level):
    if level < 3:
        return chance(balls(text), lambda ball: (ball == "r") != ("not red" in text))
    _, faces, target = map(int, numbers(text))
    totals = map(sum, itertools.product(range(1, faces + 1), repeat=2))
    return chance(totals, lambda total: total == target or ("at least" in text and total > target))


def combined_events(text, level):
    a, b, third = numbers(text)
    both = a + b - third if level == 2 else third
    return [a + (b - both), both, (1 - a) - (b - both)][level - 1]


def probability_trees(text, level):
    draws = itertools.permutations(balls(text), 2) if "without" in text else itertools.product(balls(text), repeat=2)
    return chance(draws, lambda two: two[0] != two[1] if "different" in text else two == ("r", "r"))


def slopes(text, level):
    return sympy.diff(sympy.solve(sides(formulas(text)[0])[0], Y)[0], X)


ORACLES = {
    oracle.__name__: oracle
    for oracle in (
        *(
            powers,
            percentages,
            intervals,
            linear_functions,
            variations,
            extreme_values,
            vector_operations,
            collinearity,
        ),
        *(
            means,
            spread,
            percentage_change,
            successive_changes,
            simple_probability,
            combined_events,
            probability_trees,
            slopes,
        ),
    )
} | {
    "prime_factors": lambda text, level: numbers(text)[0],
    "domains": lambda text, level: sympy.calculus.util.continuous_domain(body(text), X, sympy.Reals),
    "vector_coordinates": lambda text, level: sympy.Tuple(*(points(text)[0] + points(text)[2] - points(text)[1])),
    "midpoints": lambda text, level: sympy.Tuple(*points(text)[0].rotate(sympy.pi, points(text)[1])),
    "line_equations": lambda text, level: sympy.Eq(
        sympy.Line(points(text)[0], slope=numbers(text)[0]).equation(X, Y), 0
    ),
}


def assert_key_is_right(skill, level, seed):
    english, french = (generate(skill, level, locale, seed) for locale in ("en", "fr"))
    checks = [verify_key(q.text, q.answer, q.kind, q.locale, q.task) for q in (english, french)]
    assert "failed" not in [check.status for check in checks], (english.text, french.text, checks)
    if checks[0].status == "passed":
        expected = checks[0].expected
    else:
        expected = ORACLES[skill](english.text, level)
        expected = expected if isinstance(expected, str) else to_latex(sympy.S(expected), "en")
    if english.kind != "choice":
        assert same(parse(english.answer, "en"), parse(expected, "en")), (english.text, expected)
        assert same(parse(french.answer, "fr"), parse(english.answer, "en"))
    else:
        assert check_answer(english.answer, expected, "choice", "en").correct, english.text
        assert check_answer(french.answer, expected, "choice", "fr").correct
    for question in (english, french):
        for typed in (question.answer, question.answer_latex):
            assert check_answer(typed, question.answer, question.kind, question.locale).correct, question
        assert_working_is_true(question)


def assert_working_is_true(question):
    """In each chain of equalities, neighbours with no letter are equal. In algebra, all are."""
    for formula in formulas(question.solution):
        try:
            tree = parse(formula, question.locale)
        except MathsError:
            continue
        for left, right in itertools.pairwise(tree.args if tree.is_equation else ()):
            if SKILLS[question.skill].topic == "algebra" or not left.symbols | right.symbols:
                assert same(left, right), (question.text, formula)


@pytest.mark.parametrize("skill", SKILLS)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**31))
def test_the_key_and_the_working_are_right(skill, seed):
    for level in DIFFICULTIES:
        assert_key_is_right(skill, level, seed)


@pytest.mark.parametrize("skill", SKILLS)
def test_questions_are_tidy_varied_and_reproducible(skill):
    for level, locale in itertools.product(DIFFICULTIES, ("en", "fr")):
        questions = [generate(skill, level, locale, seed) for seed in range(40)]
        assert len({question.text for question in questions}) >= 12
        assert questions[7] == generate(skill, level, locale, 7)
        for question in questions:
            everything = f"{question.text} {question.hint} {question.solution} ${question.answer_latex}$"
            assert not UNTIDY.search(" § ".join(formulas(everything))), everything
            assert question.hint and "$" in question.solution
            assert locale == "en" or not re.search(r"\d\.\d", everything)


def test_every_topic_has_skills_named_in_four_languages():
    assert len(SKILLS) >= 40
    assert {skill.topic for skill in SKILLS.values()} == set(TOPIC_NAMES)
    assert all(set(skill.names) == {"en", "fr", "zh", "ja"} for skill in SKILLS.values())
