"""What checkers read from a question: its formulas as SymPy objects, and its unsigned numbers."""

import re

import sympy

from agents.maths.parser import parse
from agents.maths.symbolic import to_sympy
from tests.agents.exercise.generators.harness import formulas


def amounts(text):
    """The numbers of a text, without the powers of its units."""
    return [sympy.Rational(each) for each in re.findall(r"\d+(?:\.\d+)?", re.sub(r"\}\^\{[23]\}|\\,", "", text))]


def value(formula):
    return to_sympy(parse(formula, "en"))


def formula(text, place=0):
    """A formula, or the right-hand side of a definition."""
    return value(formulas(text)[place].rpartition("=")[2])


def difference(equation):
    left, right = equation.split("=")
    return value(left) - value(right)


def only(values):
    (found,) = values
    return found


def unknown_in(equation):
    """The one real solution of an equation, which a function gives as an expression equal to zero."""
    letter = sympy.Symbol("wanted", real=True)
    return only(sympy.solve(equation(letter), letter))


def first_whole(condition, start=0):
    return next(n for n in range(start, 100_000) if condition(n))


def yes_if(condition):
    return "yes" if condition else "no"
