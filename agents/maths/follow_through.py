"""Credit for a right method that starts from the pupil's own wrong answer to an earlier part."""

import math
from collections.abc import Mapping
from fractions import Fraction

from agents.maths.budget import budget
from agents.maths.compare import without_label
from agents.maths.judge import decide, read_key
from agents.maths.latex import tree_latex
from agents.maths.parser import parse
from agents.maths.reading import read
from agents.maths.schema import Kind, Locale
from agents.maths.tree import MathsError, Node, number, symbol
from agents.maths.units import read_quantity
from agents.maths.values import inexact, value_of

SECONDS = 2


def follows(
    student: str,
    formula: str,
    earlier: Mapping[str, str],
    key: str,
    kind: Kind,
    locale: Locale,
    earlier_keys: Mapping[str, str],
) -> bool:
    try:
        with budget(SECONDS):
            tree = parse(formula, "en")
            if not tree.symbols & earlier.keys():
                return False
            own = {
                symbol(name): Node("group", (_result(earlier[name], earlier_keys.get(name), locale),))
                for name in tree.symbols & earlier.keys()
            }
            expected = read_key(key, kind, locale)
            unit = f" {expected.quantity.written_unit}" if expected.quantity else ""
            return any(
                decide(student, tree_latex(each, locale) + unit, "equivalent", locale)[0] == "right"
                for each in _as_written(tree.replace(own), expected.tree, kind)
            )
    except MathsError:
        return False


def _result(answer: str, key: str | None, locale: Locale) -> Node:
    """Returns an earlier answer without its working, in its key's unit. A percent or a degree is a unit too."""
    expected = read_key(key or "0", "equivalent", locale)
    text = decide(answer, expected.text, "equivalent", locale)[1]
    tree = without_label(read(text, "equivalent", locale, like=expected.tree), None)
    if tree.op == "set" and len(tree.args) == 1:
        tree = tree.args[0]
    if not tree.is_expression:
        raise MathsError("wrong_shape")
    if expected.tree.unsigned.op == "percent" and not tree.has("percent") and abs(value_of(tree)) < 1:
        return Node("product", (Node("group", (tree,)), number(100)))
    if tree.unsigned.text == "degrees" or (expected.tree.has("percent") and tree.unsigned.op == "percent"):
        return tree.replace({tree.unsigned: tree.unsigned.args[0]})
    given = read_quantity(text) if expected.quantity else None
    if given and expected.quantity and (units := given.meaning_like(expected.quantity)):
        return Node("product", (Node("group", (tree,)), _fraction(units[0].size / units[1].size)))
    return tree


def _as_written(exact: Node, key: Node, kind: Kind) -> list[Node]:
    """Returns the exact value, and its rounding where the key is a decimal. A percentage stays one."""
    numeral = key.unsigned
    is_percentage = numeral.op == "percent"
    if is_percentage or numeral.text == "degrees":
        numeral = numeral.args[0]
    forms = [exact]
    places = len(numeral.text.partition(".")[2])
    if numeral.op == "number" and (kind == "decimal" or places) and not exact.symbols:
        value = value_of(exact)
        for scale in {10**places, 10 ** max(places, 2)}:
            size = abs(value) * scale
            units = math.floor(size + Fraction(1, 2)) if isinstance(size, Fraction) else int(inexact(size) + 0.5)
            forms.append(_fraction(Fraction(units if value >= 0 else -units, scale)))
    return [Node("percent", (Node("group", (form,)),)) for form in forms] if is_percentage else forms


def _fraction(value: Fraction) -> Node:
    return Node("fraction", (number(value.numerator), number(value.denominator)))
