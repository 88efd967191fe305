"""A formula as it was written. Nothing in a tree has been worked out, so its form can be judged."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass


class MathsError(Exception):
    """A formula cannot be read or worked with. `code` is a key of `verdicts.REASONS`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, slots=True)
class Node:
    """`op` is one of:

    - leaves, spelt by `text`: number, symbol, constant (pi, e, i), infinity
    - expressions: sum, negative, plus_minus, product, fraction, power, root (radicand, index), group (brackets),
      percent, mixed (whole part, fraction), call (`text` names the function)
    - statements: relation (`text` holds the signs, with spaces between), member, and, or, not
    - collections: set, list (no brackets), brackets (`text` is `()`, `[)`, `][` and so on), reals, union,
      intersection, difference, such_that, named (a name and its coordinates)
    """

    op: str
    args: tuple["Node", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["Node"]:
        yield self
        for argument in self.args:
            yield from argument.walk()

    def has(self, *ops: str) -> bool:
        return any(node.op in ops for node in self.walk())

    @property
    def symbols(self) -> frozenset[str]:
        return frozenset(node.text for node in self.walk() if node.op == "symbol")

    @property
    def bare(self) -> "Node":
        """Returns the node without outer brackets."""
        return self.args[0].bare if self.op == "group" else self

    @property
    def unsigned(self) -> "Node":
        """Returns the node without outer brackets and minus signs."""
        return self.args[0].unsigned if self.op in ("group", "negative") else self

    @property
    def flat(self) -> "Node":
        """Returns a tree that is the same whether it was typed with brackets or with \\frac."""
        node = self.bare
        return Node(node.op, tuple(part.flat for part in node.args), "()" if node.text == "⟦⟧" else node.text)

    @property
    def is_statement(self) -> bool:
        return self.op in STATEMENTS

    @property
    def is_expression(self) -> bool:
        return not self.has(*STATEMENTS, *COLLECTIONS, "plus_minus")

    @property
    def is_equation(self) -> bool:
        return self.op == "relation" and set(self.text.split()) == {"="}

    def replace(self, replacements: Mapping["Node", "Node"]) -> "Node":
        if self in replacements:
            return replacements[self]
        return Node(self.op, tuple(argument.replace(replacements) for argument in self.args), self.text)


STATEMENTS = ("relation", "member", "and", "or", "not")
COLLECTIONS = ("set", "list", "brackets", "reals", "union", "intersection", "difference", "such_that", "named")


def number(value: int | str) -> Node:
    return Node("number", text=str(value))


def symbol(name: str) -> Node:
    return Node("symbol", text=name)


def minus(left: Node, right: Node) -> Node:
    return Node("sum", (left, Node("negative", (right,))))


def relation(left: Node, sign: str, right: Node) -> Node:
    return Node("relation", (left, right), sign)


def both_signs(node: Node) -> list[Node]:
    """Returns the two readings of a formula with ±, or else the formula alone."""
    if not node.has("plus_minus"):
        return [node]

    def signed(part: Node, op: str) -> Node:
        return Node(op if part.op == "plus_minus" else part.op, tuple(signed(a, op) for a in part.args), part.text)

    return [signed(node, "group"), signed(node, "negative")]


def is_label(node: Node) -> bool:
    """Tells whether this only names a result, as `S`, `AB`, `f(3)`, `|u|` and `(x ; y)` do."""
    if node.op == "symbol":
        return True
    if node.op == "brackets" or (node.op == "call" and node.text == "abs"):
        return all(map(is_label, node.args))
    if node.op != "product" or node.args[0].op != "symbol":
        return False
    if len(node.args) == 2 and node.args[1].op == "group":
        return node.args[0].text[0] in "fghpuv" or node.args[0].text[0].isupper()
    return all(part.op == "symbol" and (part.text[0].isupper() or part.text.startswith("→")) for part in node.args)
