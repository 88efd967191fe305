"""Whether an answer means the same as a key, whatever the shape of each."""

from agents.maths.statements import same_statement
from agents.maths.tree import MathsError, Node, both_signs, is_label, number, relation, symbol
from agents.maths.values import same_value

_REGIONS = ("set", "reals", "union", "intersection", "difference", "such_that")


def same(answer: Node, key: Node) -> bool:
    """Raises `MathsError("wrong_shape")` when they are not the same sort of thing."""
    if key.op == "named":
        key = key.args[1]
    if _is_logic(key) and _is_logic(answer) and len(key.symbols | answer.symbols) > 1:
        answer, key = (
            side.replace({symbol(name): relation(symbol(name), ">", number(0)) for name in side.symbols})
            for side in (answer, key)
        )
    if key.op == "list" and all(part.is_statement for part in key.args):
        key = _as_statement(key)
    if key.is_expression:
        return _same_expression(answer, key)
    if _is_condition(key):
        return _same_as_statement(answer, key)
    answer = without_label(answer, key) if not _names_unknown(answer) else answer
    if key.op == "brackets":
        return _same_brackets(answer, key)
    expected, given = listed(key), listed(answer)
    if expected is not None and given is not None:
        return _covers(given, expected) and _covers(expected, given)
    in_order = answer.args if answer.op == "brackets" else _assigned(answer)
    if key.op == "list" and in_order and len(in_order) == len(key.args):
        return all(map(_matches, in_order, key.args))
    return _same_region(answer, key)


def without_label(answer: Node, key: Node | None) -> Node:
    """`A = 2+3 = 5` answers 5, provided that each step is true."""
    if answer.op == "named":
        return answer.args[1]
    if not answer.is_equation:
        return answer
    first, *steps = answer.args
    name = first.args[0] if first.op == "product" else first
    letters = (key.symbols if key and key.is_expression else frozenset()) | steps[-1].symbols
    if not is_label(first) or (name.symbols & letters and first.op != "brackets"):
        if key is None or not key.is_expression or first.symbols != key.symbols or first.op == "symbol":
            return answer
        steps = [first, *steps]
    if len(steps) > 1 and not all(step.is_expression and same_value(step, steps[-1]) for step in steps):
        return answer
    return without_label(steps[-1], key)


def _is_logic(node: Node) -> bool:
    """`A and not B`, whose letters are true or false."""
    return all(part.op in ("and", "or", "not", "symbol") for part in node.walk())


def _is_condition(node: Node) -> bool:
    """`x=1 or x=2` is one. `x=1 or 2` only lists values."""
    return all(map(_is_condition, node.args)) if node.op in ("and", "or") else node.is_statement


def _names_unknown(answer: Node) -> bool:
    return answer.is_equation and answer.args[-1].is_expression


def _same_expression(answer: Node, key: Node) -> bool:
    answer = without_label(answer, key)
    if answer.op == "set" and len(answer.args) == 1:
        answer = answer.args[0]
    if not answer.is_expression:
        raise MathsError("wrong_shape")
    if same_value(answer, key):
        return True
    # Asked for a percentage or an angle, pupils leave the sign out.
    unit = key.unsigned
    if (unit.op == "percent" or unit.text == "degrees") and answer.unsigned.op == "number":
        return same_value(answer, key.replace({unit: unit.args[0]}))
    angle = answer.unsigned
    return angle.text == "degrees" and same_value(answer.replace({angle: angle.args[0]}), key)


def _same_as_statement(answer: Node, key: Node) -> bool:
    if key.is_equation and is_label(key.args[0]):
        name, value = key.args[0], key.args[-1]
        names_result = name.op != "symbol" or name.text.isupper() or not value.is_expression
        if not answer.is_statement and (names_result or not value.symbols):
            return same(answer, value)
        if names_result and (not value.is_expression or (answer.is_equation and answer.args[0] == name)):
            return same(answer, value) if not value.is_expression else same(answer.args[-1], value)
    answer = _as_statement(answer)
    if _is_condition(answer) and (answer.has("member") or not answer.has("set", "brackets", "reals")):
        return same_statement(answer, key)
    if (coordinates := _assigned(key)) is not None:
        return same(answer, Node("brackets", coordinates, "⟦⟧"))
    if answer.is_expression and answer != symbol("R"):
        raise MathsError("wrong_shape")
    if (given := listed(answer)) is not None and (expected := listed(key)) is not None:
        return _covers(given, expected) and _covers(expected, given)
    return _same_region(without_label(answer, key), key)


def _as_statement(node: Node) -> Node:
    """`x=1, x=2` offers a choice, and `x=1, y=2` does not."""
    if node.op != "list" or not all(part.is_statement for part in node.args):
        return node
    if len(node.symbols) != 1:
        return Node("and", node.args)
    either = Node("or", node.args)
    # Nobody writes `x>1, x<2` or `x≠1, x≠2` to mean every number.
    is_always_true = not any(part.is_equation for part in node.args) and same_statement(
        either, Node("member", (symbol(*node.symbols), Node("reals")))
    )
    return Node("and", node.args) if is_always_true else either


def _assigned(node: Node) -> tuple[Node, ...] | None:
    """Returns the values in `x=2 and y=3`, by the order of their letters."""
    if node.op not in ("and", "list") or not all(p.is_equation and p.args[0].op == "symbol" for p in node.args):
        return None
    values = {part.args[0].text: part.args[-1] for part in node.args}
    return tuple(values[name] for name in sorted(values)) if len(values) == len(node.args) else None


def _same_brackets(answer: Node, key: Node) -> bool:
    if answer.op == "set" and len(answer.args) == 1 and answer.args[0].op == "brackets":
        answer = answer.args[0]
    could_be_point = key.text in ("()", "⟦⟧") or len(key.args) != 2
    if answer.op == "brackets":
        styles = {answer.text, key.text}
        if not (styles <= {"⟦⟧", "()", "[]"} if "⟦⟧" in styles else _ends(answer) == _ends(key)):
            return False
        return len(answer.args) == len(key.args) and all(map(_matches, answer.args, key.args))
    coordinates = _assigned(answer)
    if coordinates is None and (answer.op == "list" or answer.text == "binomial") and key.text == "⟦⟧":
        coordinates = answer.args
    if could_be_point and coordinates is not None:
        return len(coordinates) == len(key.args) and all(map(_matches, coordinates, key.args))
    if key.text == "⟦⟧":
        raise MathsError("wrong_shape")
    return _same_region(answer, key)


def _ends(brackets: Node) -> tuple[bool, bool]:
    """Tells whether each end is included. An infinite end never is: `forms` objects to a bracket that says so."""
    low, high = brackets.args[0], brackets.args[-1]
    return brackets.text[0] == "[" and not low.has("infinity"), brackets.text[1] == "]" and not high.has("infinity")


def listed(node: Node) -> list[Node] | None:
    """Returns the members of `{1;2}`, `1, 2`, `x=1 or x=2`, `x=1 or 2` and `x=±1`."""
    if node.op == "set":
        return [each for item in node.args for each in (both_signs(item) if item.op != "set" else [item])]
    if node.op == "union" and not all(part.op in ("set", "union") for part in node.args):
        return None
    if node.op in ("list", "or", "and", "union"):
        names = {part.args[0].text.partition("_")[0] for part in node.args if part.op == "relation"}
        parts = [[part] if part.op == "brackets" else listed(part) for part in node.args]
        if len(names) > 1 or None in parts:
            return None
        return [member for part in parts for member in part or ()]
    if node.op == "member" and node.args[0].op == "symbol" and node.args[1].op == "set":
        return listed(node.args[1])
    if node.is_equation and len(node.args) == 2:
        name, value = node.args if node.args[0].op == "symbol" else node.args[::-1]
        return listed(value) if name.op == "symbol" and name.text not in value.symbols else None
    readings = both_signs(node)
    return readings if readings[0].is_expression and node != symbol("R") else None


def _matches(answer: Node, key: Node) -> bool:
    if answer.is_expression != key.is_expression:
        return False
    try:
        return same(answer, key)
    except MathsError as error:
        if error.code in ("wrong_shape", "undefined"):
            return False
        raise


def _covers(members: list[Node], others: list[Node]) -> bool:
    return all(any(_matches(member, other) for member in members) for other in others)


def _same_region(answer: Node, key: Node) -> bool:
    return same_statement(_membership(answer), _membership(key))


def _membership(node: Node) -> Node:
    """A set of reals, or a condition on one unknown, as a statement about an unknown that nobody can type."""
    member = symbol("?")
    if node == symbol("R"):
        node = Node("reals")
    if node.op == "such_that":
        node = Node("and", node.args) if node.args[0].is_statement else node.args[1]
    if node.op in ("or", "list") and all(part.op in ("brackets", *_REGIONS) for part in node.args):
        node = Node("union", node.args)
    if node.op in ("brackets", *_REGIONS):
        return Node("member", (member, node))
    if (members := listed(node)) is not None and not node.is_expression:
        return Node("member", (member, Node("set", tuple(members))))
    node = _as_statement(node)
    if not node.is_statement or len(node.symbols) != 1:
        raise MathsError("wrong_shape")
    return node.replace({symbol(*node.symbols): member})
