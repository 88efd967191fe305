"""Checks a skill's keys by a route other than the generator's own arithmetic.

A checker in `checkers/` has the name of its skill. It sees only what an English pupil sees, and returns the answer:
LaTeX, a number, a tuple or a SymPy object, with no unit and unrounded. For a problem it returns a list, with one
answer for each part. A question that `verify_key` can work out from its text needs no checker.
"""

import importlib
import itertools
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

import sympy

from agents.exercise.figures.description import describe
from agents.exercise.generators.catalogue import SKILLS, generate_parts
from agents.language import LANGUAGES
from agents.maths.checks import check_answer, verify_key
from agents.maths.compare import same
from agents.maths.parser import parse
from agents.maths.solver import to_latex
from agents.maths.symbolic import to_sympy, unknown
from agents.maths.tree import MathsError

X, Y = unknown("x"), unknown("y")
_CHECKERS = {}


@dataclass(frozen=True)
class Seen:
    text: str
    """For a problem, the context and then every part."""
    difficulty: int
    figure: object
    description: str
    parts: list[str]


def checker(function, skill=None):
    skill = skill or function.__name__
    assert skill in SKILLS and skill not in _CHECKERS, skill
    _CHECKERS[skill] = function
    return function


@cache
def checkers():
    for path in sorted(Path(__file__).with_name("checkers").glob("*.py")):
        importlib.import_module(f"tests.agents.exercise.generators.checkers.{path.stem}")
    return _CHECKERS


def formulas(text):
    return re.findall(r"\$+([^$]+)\$", text)


def numbers(text):
    return [sympy.Rational(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def bare(question):
    """The key without its unit."""
    return question.answer.removesuffix(question.unit).strip()


def assert_key_is_right(skill, difficulty, seed, *, marking=True):
    """With `marking`, which is the slow part, `check_answer` must also accept the key and refuse each misconception."""
    versions = {language: generate_parts(skill, difficulty, language, seed) for language in LANGUAGES}
    english = versions["en"]
    for question, expected in zip(english, _expected(english), strict=True):
        if question.kind == "choice":
            assert check_answer(question.answer, expected, "choice", "en").correct, (question.answer, expected)
        else:
            assert _is_same(bare(question), expected), (question.answer, expected, question.text)
            for wrong in question.misconceptions:
                assert not _is_same(wrong.answer.removesuffix(question.unit).strip(), bare(question)), (wrong, expected)
        _assert_follows(question, english)
        _assert_working_is_true(question)
    for language, parts in versions.items():
        for question, original in zip(parts, english, strict=True):
            assert question.kind == "choice" or _is_same(bare(question), bare(original), question.locale), question
            if marking and (language in ("en", "fr") or question.kind == "choice" or question.unit != original.unit):
                _assert_is_marked_rightly(question)


@cache
def _is_same(answer, english, locale="en"):
    if locale == "fr" and answer.replace(",", ".").replace(";", ", ") == english:
        return True
    if re.fullmatch(r"(-?\d+(\.\d+)?( |$)){2}", f"{answer} {english}"):
        return Fraction(answer) == Fraction(english)
    return answer == english or same(parse(answer, locale), parse(english, "en"))


def _expected(parts):
    first = parts[0]
    if not (first.part or first.figure or first.unit or first.places is not None):
        check = verify_key(first.text, first.answer, first.kind, "en", first.task)
        assert check.status != "failed", (first.text, check)
        if check.status == "passed":
            return [check.expected]
    assert first.skill in checkers(), f"{first.skill} needs a checker: {first.text}"
    texts = [part.text for part in parts]
    description = describe(first.figure, "en") if first.figure else ""
    seen = Seen("\n".join(filter(None, [first.context, *texts])), first.difficulty, first.figure, description, texts)
    found = checkers()[first.skill](seen)
    return [_as_latex(each, part.places) for each, part in zip(found if first.part else [found], parts, strict=True)]


def _as_latex(value, places):
    if isinstance(value, str):
        return value
    if places is not None:
        digits = round(Decimal(str(sympy.N(value, 14))), 7)  # A measured half may fall just short.
        return str(digits.quantize(Decimal(10) ** -places, ROUND_HALF_UP))
    if isinstance(value, float):
        # A value measured on the figure stands for the simple fraction that it is next to.
        simple = Fraction(value).limit_denominator(10_000)
        assert abs(simple - value) < 1e-6, value
        value = simple
    if isinstance(value, tuple):
        return "(" + ", ".join(_as_latex(each, None) for each in value) + ")"
    return to_latex(sympy.S(value), "en")


def _assert_follows(question, parts):
    """The right earlier answers lead to the key."""
    if question.follows:
        formula = parse(question.follows, "en")
        earlier = dict(zip("abcd", parts[: question.part - 1], strict=False))
        known = {name: to_sympy(parse(bare(earlier[name]), "en")) for name in formula.symbols}
        value = to_sympy(formula).subs({unknown(name): each for name, each in known.items()})
        assert known and same(parse(_as_latex(value, question.places), "en"), parse(bare(question), "en")), question


def _assert_is_marked_rightly(question):
    for typed in dict.fromkeys([question.answer, question.answer_latex, bare(question)]):
        assert check_answer(typed, question.answer, question.kind, question.locale).correct, (typed, question)
    keys = [question.answer]
    for wrong in question.misconceptions:
        kind = question.kind if question.kind in ("choice", "set", "interval", "tuple", "equation") else "equivalent"
        for key in keys:
            assert not check_answer(wrong.answer, key, kind, question.locale).correct, (wrong, key, question.text)
        assert check_answer(wrong.answer, wrong.answer, kind, question.locale).correct, (wrong, question.text)
        keys.append(wrong.answer)


def _assert_working_is_true(question):
    """In each chain of equalities, neighbours with no letter are equal."""
    for formula in formulas(question.solution):
        try:
            tree = parse(re.split(r"\\approx|\\,\\text", formula)[0], question.locale)
        except MathsError:
            continue
        is_identity = SKILLS[question.skill].topic == "algebra" and question.task.operation in _REWRITING
        for left, right in itertools.pairwise(tree.args if tree.is_equation else ()):
            if is_identity or not left.symbols | right.symbols:
                assert same(left, right), (question.text, formula)


_REWRITING = ("simplify", "expand", "factorise", "complete_square")
