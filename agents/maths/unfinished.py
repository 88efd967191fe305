"""Answers that equal the key, but still hold a step that the key has taken."""

import itertools

from agents.maths.schema import Kind
from agents.maths.tree import Node
from agents.maths.values import order, value_of


def unfinished_fault(answer: Node, key: Node, kind: Kind) -> str | None:
    """Returns the code of what is left to do, or None."""
    if kind in ("interval", "tuple", "set") and _is_unfinished(answer) and not _is_unfinished(key):
        return "not_finished"
    if kind == "reduced" and _functions(answer) and not _functions(key):
        return "not_finished"  # log 100 is not yet 2.
    if kind == "reduced" and {_angle_unit(answer), _angle_unit(key)} == {"degrees", "pi"}:
        return "other_unit"
    return None


def _is_unfinished(answer: Node) -> bool:
    """Tells whether an operation on intervals, or a sum in a pair of brackets, is still to be done."""
    for node in answer.walk():
        if node.op == "intersection":
            return True
        if node.op == "difference" and node.args[0].op != "reals" and node.args[1].op == "brackets":
            return True
        if node.op == "union" and any(itertools.starmap(_join_up, itertools.combinations(_united(node), 2))):
            return True
        if node.op == "brackets" and any(map(_is_arithmetic, node.args)):
            return True
    return False


def _functions(node: Node) -> set[str]:
    return {part.text for part in node.walk() if part.op == "call"} - {"degrees", "exp"}


def _angle_unit(node: Node) -> str | None:
    return next((part.text for part in node.walk() if part.text in ("degrees", "pi")), None)


def _united(node: Node) -> list[Node]:
    return [each for part in node.args for each in _united(part)] if node.op == "union" else [node]


def _join_up(first: Node, second: Node) -> bool:
    """Tells whether two intervals overlap or touch, so that their union is one interval."""
    if not all(part.op == "brackets" and len(part.args) == 2 and not part.symbols for part in (first, second)):
        return False
    for lower, upper in ((first, second), (second, first)):
        side = order(value_of(lower.args[1]), value_of(upper.args[0]))
        if side < 0 or (side == 0 and lower.text[1] != "]" and upper.text[0] != "["):
            return False
    return True


def _is_arithmetic(node: Node) -> bool:
    is_rational = node.is_expression and not node.has("symbol", "root", "constant", "call", "infinity", "power")
    return is_rational and node.has("sum", "product")
