"""The problem that a question's text sets, or that its task describes."""

from dataclasses import dataclass, replace
from fractions import Fraction

from agents.maths.schema import Locale, Operation, Task
from agents.maths.tree import Node, is_label, relation, symbol
from agents.maths.values import value_of
from agents.maths.wording import QuestionWording, is_numeral, read_formula

REWRITING: tuple[Operation, ...] = ("evaluate", "simplify", "expand", "factorise", "complete_square", "round")
_OF_POINTS = ("vector", "midpoint", "distance", "slope", "line")
_OF_VECTORS = {"norm": 1, "determinant": 2, "dot_product": 2}
_OF_VALUES = ("mean", "median", "range", "gcd", "lcm")


@dataclass(frozen=True)
class Problem:
    operation: Operation
    formulas: tuple[Node, ...]
    """Every definition has been put in its place."""
    given: tuple[Node, ...] = ()
    """These are frequencies, the unknown to solve for, or where to differentiate."""
    step: Fraction | None = None


def from_text(wording: QuestionWording) -> Problem | None:
    """Returns None unless the words ask for one thing, which accounts for every formula and number in the text."""
    asked = set(wording.operations) - {"round"}
    for general, special in [("evaluate", asked - {"evaluate"}), ("simplify", asked - {"simplify", "evaluate"})]:
        if special:
            asked.discard(general)
    if "line" in asked and "slope" not in asked:
        asked.discard("solve")
    if not asked and (wording.forms or wording.step):
        asked = {"evaluate"}
    if len(asked) != 1 or not wording.all_read:
        return None
    operation = asked.pop()
    formulas = list(wording.formulas)
    if operation in ("image", "evaluate", "derivative") and any(_defines_function(node) for node in formulas):
        formulas = [node for node in formulas if node.op != "brackets" or node.text == "()"]  # its domain
    problem: Problem | None
    if wording.frequencies:
        values, counts = wording.frequencies
        total = sum(map(value_of, counts))
        accounted = all(is_numeral(node) and value_of(node) == total for node in formulas)
        problem = Problem(operation, tuple(values), tuple(counts)) if accounted and operation in _OF_VALUES else None
    else:
        problem = _assemble(operation, formulas, wording.pairs)
    return replace(problem, step=wording.step) if problem else None


def from_task(task: Task, locale: Locale) -> Problem | None:
    """Returns None when the task lacks what its operation needs. Raises `MathsError` on an unreadable formula."""
    formulas, given = (task_formulas(part, locale) for part in (task.formulas, task.given))
    operation = task.operation
    if operation == "word_problem":
        operation = "solve" if any(f.is_statement and not _is_definition(f) for f in formulas) else "evaluate"
    if operation in _OF_VALUES:
        return (
            Problem(operation, tuple(formulas), tuple(given)) if formulas and len(given) in (0, len(formulas)) else None
        )
    if operation == "round":
        problem = _assemble("evaluate", formulas, [])
        return replace(problem, step=value_of(given[0])) if problem and given else None
    if operation in ("image", "preimage", "derivative"):
        given = [node.args[-1] if node.is_equation else node for node in given]
        if len(formulas) == 1 and formulas[0].is_expression and len(formulas[0].symbols) == 1:
            name = Node("product", (symbol("f"), Node("group", (symbol(*formulas[0].symbols),))))
            formulas = [relation(name, "=", formulas[0])]
    return _assemble(operation, formulas + given, [], in_order=True)


def shows_material(wording: QuestionWording, operation: Operation) -> bool:
    """Tells whether the question holds a formula that a task with this operation ought to have copied."""
    formulas = [node for node in wording.formulas if not _is_name(node)]
    if operation in ("solve", "preimage"):
        return any(node.has("relation") for node in formulas)
    if operation in (*REWRITING, "compare", "derivative"):
        if operation in ("evaluate", "round"):
            formulas = [node for node in formulas if not _defines_function(node) and not _is_call(node)]
        values = [node.args[-1] if _is_definition(node) else node for node in formulas]
        return not wording.estimates and any(node.is_expression and not _is_quantity(node) for node in values)
    if operation in _OF_POINTS:
        return sum(map(bool, map(_coordinates, formulas))) > 1
    return operation != "image" and bool(formulas)


def _is_call(node: Node) -> bool:
    """`f(3)` or `fg(3)`."""
    return node.op == "product" and node.args[-1].op == "group" and all(f.text in set("fgh") for f in node.args[:-1])


def _is_quantity(node: Node) -> bool:
    """A number, perhaps with a percent sign or a unit."""
    node = node.unsigned
    if node.op == "product":
        return is_numeral(node.args[0]) and "".join(part.text for part in node.args[1:]) in ("m", "cm", "km", "kg", "g")
    return node.op in ("number", "percent") or node.text == "degrees"


def task_formulas(sources: list[str], locale: Locale) -> list[Node]:
    trees = [read_formula(source, locale) for source in sources if source.strip()]
    return [part for tree in trees for part in (tree.args if tree.op == "list" else (tree,))]


def _is_name(node: Node) -> bool:
    """`x`, `f(x)`, `(AB)`, `ℝ` and `x ∈ ℝ` add nothing to a question."""
    if node.op == "member":
        return node.args[1].op == "reals"
    return node.op == "reals" or (is_label(node.bare) and not node.has("number", "sum", "negative", "constant"))


def _is_definition(node: Node) -> bool:
    if not (node.is_equation and len(node.args) == 2 and _is_name(node.args[0])):
        return False
    name = node.args[0]
    return _function(name) is not None or (name.op == "symbol" and name.text not in node.args[1].symbols)


def _defines_function(node: Node) -> bool:
    return _is_definition(node) and _function(node.args[0]) is not None


def _function(node: Node) -> tuple[str, Node] | None:
    """Returns the name and the argument of `f(…)`."""
    if node.op == "product" and len(node.args) == 2 and (node.args[0].op, node.args[1].op) == ("symbol", "group"):
        return node.args[0].text, node.args[1].bare
    return None


def _substitute(node: Node, definitions: dict[str, Node]) -> Node:
    if node.op == "symbol" and node.text in definitions and definitions[node.text].args[0] == node:
        rest = {name: other for name, other in definitions.items() if name != node.text}
        return Node("group", (_substitute(definitions[node.text].args[1], rest),))
    parts: list[Node] = []
    for part in node.args:
        name = parts[-1].text if parts and node.op == "product" and parts[-1].op == "symbol" else ""
        if part.op == "group" and name in definitions and (called := _function(definitions[name].args[0])):
            rest = {other: definition for other, definition in definitions.items() if other != name}
            body = definitions[name].args[1].replace({called[1]: _substitute(part, definitions)})
            parts[-1] = Node("group", (_substitute(body, rest),))
        else:
            parts.append(_substitute(part, definitions))
    return Node(node.op, tuple(parts), node.text)


def _assemble(operation: Operation, formulas: list[Node], pairs: list[str], in_order: bool = False) -> Problem | None:
    names = [node.bare for node in formulas if _is_name(node)]
    formulas = [node for node in formulas if not _is_name(node)]
    if operation in _OF_VALUES:
        return _of_values(operation, formulas)
    formulas = [part for node in formulas for part in (node.args if node.op == "list" else (node,))]
    if any(map(_coordinates, formulas)):
        return _of_coordinates(operation, formulas, names, pairs, in_order)
    definitions: dict[str, Node] = {}
    rest = []
    for node in formulas:
        name = next(part.text for part in node.walk() if part.op == "symbol") if _is_definition(node) else ""
        called = _function(node.args[0]) if name else None
        # In "solve y = 2x, x + y = 3" and "solve x(x) = 4", nothing is being defined.
        defines = name and (operation != "solve" or (called and name not in called[1].symbols and node.args[1].symbols))
        if defines and name not in definitions:
            definitions[name] = node
        else:
            rest.append(node)
    finds_unknown = (
        len(formulas) == len(rest) == 1 and rest[0].is_equation and {n.text for n in names} == rest[0].symbols
    )
    if operation == "solve" or (operation == "evaluate" and finds_unknown):
        return _to_solve([_substitute(node, definitions) for node in rest], names)
    if operation == "compare":
        targets = rest or [node.args[0] for node in definitions.values()]
        targets = [node for node in targets if not node.has("relation")]
        mentioned = [name for name in names if name in targets]
        targets = mentioned if len(mentioned) == 2 else targets
        return (
            Problem(operation, tuple(_substitute(node, definitions) for node in targets)) if len(targets) == 2 else None
        )
    primed = [node for node in (*names, *rest) if any(name.endswith("'") for name in node.symbols)]
    if operation in ("image", "preimage", "derivative") or primed:
        return _of_function("derivative" if primed and operation == "evaluate" else operation, definitions, rest, names)
    return _to_rewrite(operation, definitions, rest, names) if operation in REWRITING else None


def _to_rewrite(
    operation: Operation, definitions: dict[str, Node], rest: list[Node], names: list[Node]
) -> Problem | None:
    used = {name for node in (*rest, *(each.args[1] for each in definitions.values())) for name in node.symbols}
    targets = rest + [node.args[0] for name, node in definitions.items() if name not in used]
    if len(targets) != 1 or not targets[0].is_expression:
        return None
    if not all(
        name.symbols <= used | definitions.keys() and (name.op != "product" or _function(name)) for name in names
    ):
        return None
    target = _substitute(targets[0], definitions).bare
    while target.op == "product" and len(target.args) == 1:
        target = target.args[0].bare
    names_a_step = any(name.op == "symbol" and name.text in definitions and name != targets[0] for name in names)
    if names_a_step and not rest and targets[0].op == "symbol":
        return None  # it may be asking for that step
    unknown_function = any(_function(node) and node.args[0].text in "fgh" for node in target.walk())
    return None if unknown_function else Problem(operation, (target,))


def _to_solve(statements: list[Node], names: list[Node]) -> Problem | None:
    parts = [part for node in statements for part in (node.args if node.op == "and" else (node,))]
    if not parts or not all(part.op == "relation" and part.symbols for part in parts):
        return None
    letters = frozenset().union(*(part.symbols for part in parts))
    unknowns = tuple(dict.fromkeys(name for name in names if name.op == "symbol" and name.text in letters))
    if len(letters) == 1 and len(statements) > 1 and all(part.is_equation for part in parts):
        return None  # several questions in one
    return Problem("solve", tuple(parts), unknowns)


def _of_function(
    operation: Operation, definitions: dict[str, Node], rest: list[Node], names: list[Node]
) -> Problem | None:
    if operation == "derivative" and not definitions and len(rest) == 1 and rest[0].is_expression:
        return Problem(operation, (rest[0],))
    if len(definitions) != 1 or len(rest) > 1 or any("''" in name for node in (*names, *rest) for name in node.symbols):
        return None
    ((name, definition),) = definitions.items()
    body = definition.args[1]
    call = _function(rest[0]) if rest else None
    if call and call[0] != (f"{name}'" if operation == "derivative" else name):
        return None
    at = [call[1]] if call else rest
    if len(body.symbols) != 1 or not all(node.is_expression and not node.symbols for node in at):
        return None
    if operation == "derivative":
        return Problem(operation, (body,), tuple(at))
    if not at:
        return None
    if operation == "image":
        return Problem("evaluate", (body.replace({symbol(*body.symbols): Node("group", (at[0],))}),))
    return Problem("solve", (relation(body, "=", at[0]),)) if operation == "preimage" and not call else None


def _of_values(operation: Operation, formulas: list[Node]) -> Problem | None:
    lists = [node for node in formulas if node.op == "list"]
    if len(lists) != 1:
        return None
    only_its_length = all(node == lists[0] or node.text == str(len(lists[0].args)) for node in formulas)
    return Problem(operation, lists[0].args) if only_its_length else None


def _coordinates(node: Node) -> tuple[str, Node] | None:
    """Returns the name, if any, and the coordinates of a point or a vector."""
    name, pair = node.args if node.op == "named" or (node.is_equation and len(node.args) == 2) else (symbol(""), node)
    if pair.op == "brackets" and pair.text in ("()", "⟦⟧") and not pair.symbols:
        return name.text, pair
    return None


def _of_coordinates(
    operation: Operation, formulas: list[Node], names: list[Node], pairs: list[str], in_order: bool
) -> Problem | None:
    found = list(filter(None, map(_coordinates, formulas)))
    if len(found) != len(formulas):
        return None
    points = dict(found)
    spelt = ["".join(part.text for part in name.walk() if part.op == "symbol") for name in names]
    joined = {pair[-2:] for pair in (*pairs, *spelt) if len(pair.lstrip("→")) == 2 and set(pair[-2:]) <= points.keys()}
    if operation == "evaluate" and len(names) == len(joined) == 1:
        operation = "vector" if names[0].op == "symbol" else "distance"
    if operation == "norm" and len(joined) == 1:
        operation = "distance"
    if operation in _OF_VECTORS:
        are_vectors = in_order or all(not name.isupper() or name.startswith("→") for name in points)
        mentions_other = any(name.count("→") > 1 and len(set(name.split("→"))) < 3 for name in spelt)
        fits = len(found) == _OF_VECTORS[operation] and are_vectors and not mentions_other
        return Problem(operation, tuple(pair for _, pair in found)) if fits else None
    if operation not in _OF_POINTS or len(joined) > 1:
        return None
    if joined:
        return Problem(operation, tuple(points[letter] for letter in joined.pop()))
    names_others = any(len(pair.lstrip("→")) == 2 for pair in (*pairs, *spelt))
    if len(found) != 2 or names_others or (operation == "vector" and not in_order):
        return None
    return Problem(operation, tuple(pair for _, pair in found))
