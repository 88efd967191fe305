"""From an answer and a key, as text, to a verdict."""

import re
from dataclasses import dataclass
from fractions import Fraction

from agents.maths.budget import budget
from agents.maths.choices import judge_choice, plain
from agents.maths.compare import listed, same, without_label
from agents.maths.forms import EXPRESSION_KINDS, form_fault
from agents.maths.parser import readings
from agents.maths.ratios import judge_ratio
from agents.maths.reading import answer_quantity, read, read_number, result_in
from agents.maths.recurring import as_the_key_recurs, is_recurring
from agents.maths.schema import Kind, Locale, Verdict
from agents.maths.tokens import MOST_CHARACTERS, normalise
from agents.maths.tree import MathsError, Node, is_label, number, symbol
from agents.maths.units import Quantity, key_quantity, meanings_of, read_clock, read_quantity
from agents.maths.values import inexact, value_of
from agents.maths.verdicts import verdict
from agents.maths.wording import formula_sources
from agents.maths.working import Candidate, candidates

SECONDS = 2

_REFUSALS = ("empty", "too_long", "too_deep", "too_big", "too_hard")


@dataclass(frozen=True)
class Key:
    text: str
    kind: Kind
    locale: Locale
    tree: Node
    quantity: Quantity | None


def read_key(text: str, kind: Kind, locale: Locale) -> Key:
    return Key(text, kind, locale, read(text, kind, locale), key_quantity(text))


def judge(student: str, key: str | None, kind: Kind, locale: Locale, question: str) -> Verdict:
    try:
        with budget(SECONDS):
            code, result = decide(student, key, kind, locale)
            if code == "right" and question and key and kind != "choice" and _is_copied(result, key, locale, question):
                code = "copied"
            return verdict(code)
    except MathsError as error:
        return verdict(error.code)


def is_equal(student: str, key: str, kind: Kind, locale: Locale) -> bool:
    """Tells whether an answer has a key's value, in whatever form. The caller bounds the time."""
    try:
        return verdict(decide(student, key, kind, locale)[0]).outcome in ("right", "wrong_form")
    except MathsError:
        return False


def _is_copied(result: str, key: str, locale: Locale, question: str) -> bool:
    def written(text: str) -> Node | None:
        try:
            tree = readings(result_in(text, "equivalent").lower(), locale)[0]
        except MathsError:
            return None
        return (tree.args[-1] if tree.is_equation and is_label(tree.args[0]) else tree).flat

    answer = written(result)
    if answer is None or answer == written(key) or answer.unsigned.op in ("number", "brackets"):
        return False
    return answer in map(written, formula_sources(question))


def decide(student: str, key: str | None, kind: Kind, locale: Locale) -> tuple[str, str]:
    """Returns the code of the verdict, and the part of the answer that was judged. It may raise the code instead."""
    if key is None:
        return "no_key" if kind in ("equivalent", "choice") else _form_alone(student, kind, locale), student
    if kind == "choice" or re.fullmatch(r"\\text\{[A-Za-z]{4,}\}", key.strip()):
        return _choice(student, key, locale), student
    try:
        expected = read_key(key, kind, locale)
    except MathsError as error:
        if error.code in ("words", "unknown_sign") and plain(student) == plain(key):
            return "right", student
        are_words = all(re.fullmatch(r"[^\W\d_]{4,}", plain(text)) for text in (student, key))
        return "different" if are_words else "bad_key", student
    return _best_reading(student, expected)


def _form_alone(student: str, kind: Kind, locale: Locale) -> str:
    answer = read(student, kind, locale)
    # With no key to say otherwise, `y=x+1` is an equation, while `A=x+1` names an expression.
    is_equation = answer.is_equation and answer.args[0].text.islower() and kind in EXPRESSION_KINDS
    answer = answer if is_equation or kind in ("equation", "lowest_terms") else without_label(answer, None)
    return form_fault(answer, None, kind, locale) or "right"


def _choice(student: str, key: str, locale: Locale) -> str:
    if len(key) > MOST_CHARACTERS:  # It is a model answer in prose.
        return "right" if student.split() == key.split() else "too_long"
    code = judge_choice(student, key)
    if code == "different" and all(re.search(r"\d", text) for text in (student, key)):
        return "right" if is_equal(student, key, "equivalent", locale) else code
    return code


def _best_reading(student: str, key: Key) -> tuple[str, str]:
    """Judges the whole answer, and then each part that may be its result. Doubt makes it unreadable, never wrong."""
    whole = _code_for(student, key)
    if whole == "right" or whole in _REFUSALS:
        return whole, student
    parts = candidates(student, key.tree, key.locale, key_has_unit=key.quantity is not None)
    found = [(each, _code_for(each.text, key)) for each in parts]
    found.insert(0, (Candidate(student, is_certain=False), whole))
    for outcome in ("right", "wrong_form"):
        for candidate, code in found:
            if verdict(code).outcome == outcome:
                return "false_step" if candidate.has_false_step else code, candidate.text
    for candidate, code in found[::-1]:
        if candidate.is_certain and verdict(code).outcome == "wrong" and (code != "wrong_shape" or whole == code):
            return code, candidate.text
    if verdict(whole).outcome == "wrong" and "\n" in student.strip() and key.tree.is_expression:
        return "unclear", student
    return whole, student


def _code_for(text: str, key: Key) -> str:
    """Judges one result as it was typed, and then with its letters in the key's case."""
    codes = []
    for spelling in dict.fromkeys([text, _in_case_of(text, key.tree)]):
        try:
            codes.append(_compare(as_the_key_recurs(spelling, key.tree), key))
        except MathsError as error:
            codes.append(error.code)
        if codes[-1] == "right":
            break
    return min(
        codes[::-1], key=lambda code: ("right", "wrong_form", "wrong", "unreadable").index(verdict(code).outcome)
    )


def _in_case_of(text: str, key: Node) -> str:
    """Undoes a phone's capitals. A key that uses both `R` and `r` keeps them apart."""
    letters = {node.text[0] for node in key.walk() if node.op in ("symbol", "constant")}
    if not key.is_expression and not key.symbols:
        letters |= set(re.findall(r"\b[a-z]\b", text)) | set("xyz")

    def recased(run: re.Match[str]) -> str:
        swapped = "".join(each if each in letters else each.swapcase() for each in run[0])
        return swapped if set(swapped) <= letters else run[0]

    return re.sub(r"(?<![\\A-Za-z])[A-Za-z]{1,3}(?![A-Za-z])", recased, text)


def _compare(text: str, key: Key) -> str:
    if key.quantity:
        return _compare_quantity(text, key, key.quantity)
    if as_ratio := judge_ratio(result_in(text, key.kind), normalise(key.text), key.kind, key.locale):
        return as_ratio
    quantity = answer_quantity(text, key.tree)
    if quantity and quantity.parts > 1:
        return "unclear"  # The key does not say whether 1 h 30 min is 90 or 1.5.
    code = decide_trees(read(text, key.kind, key.locale, like=key.tree), key.tree, key.kind, key.locale)
    # The parser reads a recurring decimal as its fraction, which the pupil has not written.
    is_left_recurring = key.kind in ("lowest_terms", "single_fraction") and is_recurring(text)
    return f"not_{key.kind}" if code == "right" and is_left_recurring else code


def _compare_quantity(text: str, key: Key, expected: Quantity) -> str:
    """A bare number is in the key's unit. Another unit is converted, unless the kind `reduced` asks for the key's."""
    is_time = expected.meanings[0].dimensions == meanings_of("h")[0].dimensions
    if len(expected.written_unit) == 1:  # Beside the key `5 N`, the n of `5n` is that unit.
        text = re.sub(rf"(?<=[\d ]){re.escape(expected.written_unit.lower())}$", expected.written_unit, text)
    given = (read_clock(text) if is_time else None) or read_quantity(text)
    answer = read_number(given.number if given else text, key.kind, key.locale, key.tree)
    if expected.could_be_letter and expected.written_unit[0] in without_label(answer, key.tree).symbols:
        as_algebra = read_number(key.text, key.kind, key.locale, None)
        return decide_trees(read_number(text, key.kind, key.locale, as_algebra), as_algebra, key.kind, key.locale)
    if given is None:
        if re.search(r"\d ?[^\W\d_]{3,}$", text) and not re.search("degr|pi$", text):
            return "words"  # This unit is not in the table.
        code = decide_trees(answer, key.tree, key.kind, key.locale)
        return "unclear" if expected.parts > 1 else code
    units = given.meaning_like(expected)
    if units is None:
        return "wrong_unit"
    scale = units[1].size / units[0].size
    factor = Node("fraction", (number(scale.numerator), number(scale.denominator)))
    converted = key.tree if scale == 1 else Node("product", (without_label(key.tree, None), factor))
    code = decide_trees(answer, converted, key.kind, key.locale)
    if code == "right" and key.kind == "reduced" and (scale != 1 or (given.parts > 1) != (expected.parts > 1)):
        return "other_unit"
    if code in ("different", "rounded") and scale != 1:
        return "wrong_unit" if decide_trees(answer, key.tree, "equivalent", key.locale) == "right" else "different"
    return code


def decide_trees(answer: Node, expected: Node, kind: Kind, locale: Locale) -> str:
    if kind == "equation" and expected.is_equation and not answer.is_statement:
        return "wrong_shape"
    if kind == "equation":
        answer, expected = _with_y(answer), _with_y(expected)
    names = {node.text for side in (answer, expected) for node in side.walk()}
    in_key = {node.text for node in expected.walk()}
    # Japanese schools write the natural logarithm as log, and share the English locale.
    if locale == "en" and (names & {"e", "exp"} or ("ln" in in_key and "log" not in in_key and not answer.symbols)):
        answer, expected = _natural_logs(answer), _natural_logs(expected)
    if not same(answer, expected):
        return _near_miss(answer, expected) or "different"
    if kind != "equation":
        expected = without_label(expected, None)
        answer = without_label(answer, expected)
        if expected.is_expression and answer.op == "set":
            answer = answer.args[0]
    return form_fault(answer, expected, kind, locale) or "right"


def _with_y(equation: Node) -> Node:
    """`f(x)=2x` describes the same line as `y=2x`."""
    name = equation.args[0] if equation.is_equation else equation
    is_function = name.op == "product" and is_label(name) and name.args[-1] == Node("group", (symbol("x"),))
    return equation.replace({name: symbol("y")}) if is_function and "y" not in equation.symbols else equation


def _natural_logs(node: Node) -> Node:
    """Beside e, English writers mean `ln` by a `log` with no base."""
    is_bare_log = node.op == "call" and node.text == "log" and len(node.args) == 1
    return Node(node.op, tuple(map(_natural_logs, node.args)), "ln" if is_bare_log else node.text)


def _near_miss(answer: Node, key: Node) -> str | None:
    if key.op == "set" and (given := listed(answer)):
        return "incomplete" if same(Node("set", (*given, *key.args)), key) else None
    written = without_label(answer, key)
    decimals = written.unsigned.text.partition(".")[2] if written.unsigned.op == "number" else ""
    if decimals and key.is_expression and not key.symbols and key.unsigned.op != "number":
        error = abs(inexact(value_of(written)) - inexact(value_of(key, imaginary=True)))
        return "rounded" if len(decimals) > 1 and error < inexact(Fraction(1, 10 ** len(decimals))) else None
    return None
