"""Naming the misconception behind a wrong answer.

Each one is a rule that pupils really apply. An answer matches when that rule, applied to the question or to the key,
gives it.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from agents.language import Catalogue, Language
from agents.maths.budget import budget
from agents.maths.compare import without_label
from agents.maths.judge import is_equal, read_key
from agents.maths.latex import tree_latex
from agents.maths.problems import REWRITING, from_text
from agents.maths.schema import Kind, Locale
from agents.maths.tree import MathsError, Node, number
from agents.maths.values import same_value, value_of
from agents.maths.wording import read_wording

SECONDS = 2
MOST_QUESTION = 2000
PHRASES = Catalogue(Path(__file__).with_name("phrases"))

Rule = Callable[[Node], Node | None]


def name(
    student: str,
    key: str,
    kind: Kind,
    locale: Locale,
    language: Language,
    question: str,
    known: Sequence[tuple[str, str]],
) -> str | None:
    try:
        with budget(SECONDS):
            if is_equal(student, key, kind, locale):
                return None
            for wrong, sentence in known:
                if is_equal(student, wrong, kind, locale):
                    return sentence
            if kind == "choice":
                return None
            expected = read_key(key, kind, locale)
            unit = f" {expected.quantity.written_unit}" if expected.quantity else ""
            for code, tree in _wrong_answers(without_label(expected.tree, None), kind, locale, question):
                if is_equal(student, tree_latex(tree, locale) + unit, kind, locale):
                    return PHRASES.text(language, f"misconceptions.{code}")
    except MathsError:
        pass  # The verdict stands without a name.
    return None


def _wrong_answers(key: Node, kind: Kind, locale: Locale, question: str) -> Iterator[tuple[str, Node]]:
    """Yields the most telling first: a rule on the question says more than a changed sign in the key."""
    for source in _sources(key, locale, question):
        for code, rule in _RULES.items():
            yield from ((code, changed) for changed in _applied(rule, source))
    if kind == "interval" and key.op == "brackets":
        low, high = key.args
        yield from (("ends", Node("brackets", key.args, ends)) for ends in ("[]", "[)", "(]", "()"))
        if high.op == "infinity":
            yield "reversed", Node("brackets", (_negated(high), low), "(]" if key.text[0] == "[" else "()")
        elif low.has("infinity"):
            yield "reversed", Node("brackets", (high, low.unsigned), "[)" if key.text[1] == "]" else "()")
    elif key.op in ("brackets", "set") and key.args:
        if key.op == "brackets":
            yield "swapped", Node(key.op, key.args[::-1], key.text)
        yield "sign", Node(key.op, tuple(map(_negated, key.args)), key.text)
        yield from (("sign", changed) for changed in _one_part_negated(key))
    elif key.is_expression:
        yield "sign", _negated(key)
        if key.symbols:
            for code, rule in (("square_as_double", _square_as_double), ("double_as_square", _double_as_square)):
                yield from ((code, changed) for changed in _applied(rule, key))
            for part in key.walk():
                if part.op == "sum":
                    yield from (("sign", key.replace({part: changed})) for changed in _one_part_negated(part))
        else:
            if key.unsigned.op == "fraction":
                yield "inverted", Node("fraction", (number(1), key))
            for scale in ("10", "100", "1000", "0.1", "0.01", "0.001"):
                yield "power_of_ten", Node("product", (Node("group", (key,)), number(scale)))


def _sources(key: Node, locale: Locale, question: str) -> list[Node]:
    """Returns the question's formulas of which the key is the value."""
    if not question or not key.is_expression:
        return []
    wording = read_wording(question[:MOST_QUESTION], locale)
    problem = from_text(wording)
    formulas = problem.formulas if problem and problem.operation in REWRITING else wording.formulas
    found = []
    for formula in formulas:
        tree = without_label(formula, None)
        try:
            if tree.is_expression and same_value(tree, key):
                found.append(tree)
        except MathsError:
            continue
    return found


def _applied(rule: Rule, tree: Node) -> Iterator[Node]:
    """Yields the tree with the rule applied at each place in turn, and then at all of them."""
    changes = {node: Node("group", (changed,)) for node in tree.walk() if (changed := rule(node))}
    yield from (tree.replace({node: changed}) for node, changed in changes.items())
    if len(changes) > 1:
        yield tree.replace(changes)


def _negated(node: Node) -> Node:
    return node.args[0] if node.op == "negative" else Node("negative", (node,))


def _one_part_negated(node: Node) -> Iterator[Node]:
    for place, part in enumerate(node.args):
        yield Node(node.op, (*node.args[:place], _negated(part), *node.args[place + 1 :]), node.text)


def _product(*factors: Node) -> Node:
    return Node("product", tuple(Node("group", (factor,)) for factor in factors))


def _added_denominators(node: Node) -> Node | None:
    if node.op != "sum" or any(term.unsigned.op != "fraction" for term in node.args):
        return None
    tops, bottoms = (
        Node("sum", tuple(term.replace({term.unsigned: term.unsigned.args[side]}) for term in node.args))
        for side in (0, 1)
    )
    return Node("fraction", (tops, bottoms))


def _not_inverted(node: Node) -> Node | None:
    return _product(*node.args) if node.op == "fraction" and node.args[1].bare.op == "fraction" else None


def _squared_each_term(node: Node) -> Node | None:
    if node.op != "power" or node.args[0].bare.op != "sum" or node.args[1] != number(2):
        return None
    terms = node.args[0].bare.args
    return Node("sum", tuple(Node("power", (Node("group", (term,)), number(2))) for term in terms))


def _rooted_each_term(node: Node) -> Node | None:
    if node.op != "root" or node.args[0].op != "sum":
        return None
    roots = (term.replace({term.unsigned: Node("root", (term.unsigned, node.args[1]))}) for term in node.args[0].args)
    return Node("sum", tuple(roots))


def _first_term_only(node: Node) -> Node | None:
    if node.op != "product" or node.args[-1].bare.op != "sum" or node.args[0].bare.op == "sum":
        return None
    first, *others = node.args[-1].bare.args
    return Node("sum", (_product(*node.args[:-1], first), *others))


def _minus_before_bracket(node: Node) -> Node | None:
    factors = node.args[0].args if node.op == "negative" and node.args[0].op == "product" else node.args
    if node.op != "negative" or factors[-1].op != "group" or factors[-1].bare.op != "sum":
        return None
    first, *others = factors[-1].bare.args
    return _product(*factors[:-1], Node("sum", (_negated(first), *others)))


def _left_to_right(node: Node) -> Node | None:
    if node.op != "sum" or node.symbols or (last := node.args[-1].unsigned).op not in ("product", "fraction"):
        return None
    first = node.args[-1].replace({last: last.args[0]})
    return Node(last.op, (Node("group", (Node("sum", (*node.args[:-1], first)),)), *last.args[1:]))


def _square_as_double(node: Node) -> Node | None:
    is_small_power = node.op == "power" and node.args[1].op == "number"
    return _product(*node.args) if is_small_power else None


def _double_as_square(node: Node) -> Node | None:
    is_multiple = node.op == "product" and [part.op for part in node.args] == ["number", "symbol"]
    return Node("power", node.args[::-1]) if is_multiple and node.args[0].text in ("2", "3") else None


def _multiplied_exponents(node: Node) -> Node | None:
    if node.op != "product" or any(part.op != "power" or part.args[0] != node.args[0].args[0] for part in node.args):
        return None
    return Node("power", (node.args[0].args[0], _product(*(part.args[1] for part in node.args))))


def _added_exponents(node: Node) -> Node | None:
    if node.op != "power" or (inner := node.args[0].bare).op != "power":
        return None
    return Node("power", (inner.args[0], Node("sum", (inner.args[1], node.args[1]))))


def _negative_exponent(node: Node) -> Node | None:
    if node.op != "power" or node.args[1].op != "negative":
        return None
    return _negated(Node("power", (node.args[0], node.args[1].unsigned)))


def _square_of_negative(node: Node) -> Node | None:
    if node.op == "power" and node.args[0].bare.op == "negative" and node.args[1] == number(2):
        return _negated(node)
    is_minus_square = node.op == "negative" and node.args[0].op == "power" and not node.symbols
    return node.args[0] if is_minus_square and node.args[0].args[1] == number(2) else None


def _unlike_terms(node: Node) -> Node | None:
    """Makes 5x of 3x + 2."""
    if node.op != "sum" or len(node.symbols) != 1 or all(term.symbols for term in node.args) or node.has("power"):
        return None
    (letter,) = node.symbols
    total = value_of(node, {letter: Fraction(1)})
    return _product(number(str(total)), Node("symbol", text=letter)) if isinstance(total, Fraction) else None


_RULES: dict[str, Rule] = {
    "added_denominators": _added_denominators,
    "not_inverted": _not_inverted,
    "squared_each_term": _squared_each_term,
    "rooted_each_term": _rooted_each_term,
    "minus_before_bracket": _minus_before_bracket,
    "first_term_only": _first_term_only,
    "multiplied_exponents": _multiplied_exponents,
    "added_exponents": _added_exponents,
    "negative_exponent": _negative_exponent,
    "square_of_negative": _square_of_negative,
    "left_to_right": _left_to_right,
    "square_as_double": _square_as_double,
    "unlike_terms": _unlike_terms,
}
