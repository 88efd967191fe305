"""A recursive-descent parser for school mathematics. It builds a tree and evaluates nothing.

The signs of `]2;5[`, `|x|` and `{1}` open or close by context, which a table-driven grammar resolves badly.
"""

from collections.abc import Callable

from agents.maths.schema import Locale
from agents.maths.tokens import Token, normalise, tokenise
from agents.maths.tree import MathsError, Node, number

MOST_DEPTH = 20
MOST_TOKENS = 300

_RELATIONS = ("=", "<", ">", "<=", ">=", "!=")
_SET_OPERATIONS = {"∪": "union", "∖": "difference"}
_FACTOR_STARTS = ("number", "symbol", "constant", "function", "(", "{", "√", "∛", "frac", "binom", "⟦")
_AROUND_A_SET = ("end", "=", "∈", "∪", "∩", "∖", ",", ";", "{", "}", "\\{", "\\}", "[", "]")


def parse(text: str, locale: Locale) -> Node:
    """Returns the likeliest reading. Raises `MathsError`."""
    return readings(text, locale)[0]


def readings(text: str, locale: Locale) -> list[Node]:
    """Returns the readings of a text, the locale's first: a comma is a decimal mark or a separator."""
    text = normalise(text)
    usual = locale == "fr" or ";" in text
    found: list[Node] = []
    errors: list[MathsError] = []
    for decimal_comma in (usual, not usual) if "," in text else (usual,):
        try:
            found.append(_FormulaParser(tokenise(text, decimal_comma), mixed_numbers=locale == "en").whole())
        except MathsError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found


class _FormulaParser:
    def __init__(self, tokens: list[Token], mixed_numbers: bool) -> None:
        if not tokens:
            raise MathsError("empty")
        if len(tokens) > MOST_TOKENS:
            raise MathsError("too_long")
        self.tokens = tokens
        self.mixed_numbers = mixed_numbers
        self.position = self.depth = 0
        self.closers: tuple[str, ...] = ()
        """These signs end the innermost construct, and elsewhere would start a factor."""

    def peek(self, offset: int = 0) -> str:
        index = self.position + offset
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else "end"

    def take(self, *kinds: str) -> Token | None:
        if self.peek() not in kinds:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def close(self, *kinds: str) -> str:
        if token := self.take(*kinds):
            return token.kind
        raise MathsError("brackets" if self.peek() in ("end", ")", "]", "}", "\\}") else "syntax")

    def nested(self, rule: Callable[[], Node], closers: tuple[str, ...] = ()) -> Node:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise MathsError("too_deep")
        outer, self.closers = self.closers, closers
        node = rule()
        self.depth, self.closers = self.depth - 1, outer
        return node

    def joined(self, op: str, rule: Callable[[], Node], *signs: str) -> Node:
        parts = [rule()]
        while self.take(*signs):
            parts.append(rule())
        return Node(op, tuple(parts)) if len(parts) > 1 else parts[0]

    def whole(self) -> Node:
        node = self.listing()
        if self.peek() != "end":
            raise MathsError("brackets" if self.peek() in (")", "]", "}", "\\}") else "syntax")
        return node

    def listing(self) -> Node:
        return self.joined("list", self.statement, ",", ";")

    def statement(self) -> Node:
        if self.peek(-1) == ",":
            self.take("and", "or")  # 1, 2, and 3
        return self.joined("or", lambda: self.joined("and", self.relation, "and", "&"), "or")

    def relation(self) -> Node:
        if self.take("not"):
            return Node("not", (self.nested(self.relation, self.closers),))
        sides, signs = [self.union()], []
        if self.take("∈"):
            return Node("member", (sides[0], self.union()))
        while sign := self.take(*_RELATIONS):
            signs.append(sign.kind)
            sides.append(self.union())
        return Node("relation", tuple(sides), " ".join(signs)) if signs else sides[0]

    def union(self) -> Node:
        node = self.joined("intersection", self.sum, "∩")
        while sign := self.take(*_SET_OPERATIONS):
            node = Node(_SET_OPERATIONS[sign.kind], (node, self.joined("intersection", self.sum, "∩")))
        return node

    def sum(self) -> Node:
        terms = [self.signed(self.product)]
        while self.peek() in ("+", "-", "±"):
            terms.append(self.signed(self.product))
        node = Node("sum", tuple(terms)) if len(terms) > 1 else terms[0]
        if self.take("choose"):
            return Node("call", (node, self.nested(self.sum)), "binomial")
        return Node("fraction", (node, self.nested(self.sum))) if self.take("over") else node

    def signed(self, rule: Callable[[], Node]) -> Node:
        sign = self.take("+", "-", "±")
        if not sign:
            return rule()
        node = self.nested(lambda: self.signed(rule), self.closers) if self.peek() in ("+", "-") else rule()
        return node if sign.kind == "+" else Node("negative" if sign.kind == "-" else "plus_minus", (node,))

    def starts_factor(self) -> bool:
        return self.peek() in (*_FACTOR_STARTS, "[", "|") and self.peek() not in self.closers

    def product(self) -> Node:
        factors = [self.power()]
        divisions = 0
        while True:
            if self.peek() not in self.closers and self.take("/", "÷", ":"):
                if (divisions := divisions + 1) > MOST_DEPTH:
                    raise MathsError("too_deep")
                factors = [Node("fraction", (_product(factors), self.signed(self.power)))]
            elif self.take("*"):
                factors.append(self.signed(self.power))
            elif self.starts_factor():
                if self.peek() == self.peek(-1) == "number" and factors[-1].op == "number":
                    raise MathsError("syntax")
                factors.append(self.power())
            else:
                return _product(factors)

    def power(self) -> Node:
        node = self.atom()
        if self.take("!"):
            node = Node("call", (node,), "factorial")
        if self.take("^"):
            node = Node("power", (node, self.exponent()))
        if self.take("°"):
            node = Node("call", (node,), "degrees")
        return Node("percent", (node,)) if self.take("%") else node

    def exponent(self) -> Node:
        return self.nested(lambda: self.signed(self.power), self.closers).bare

    def atom(self) -> Node:
        kind = self.peek()
        if kind == "end":
            raise MathsError("syntax")
        token = self.tokens[self.position]
        self.position += 1
        match kind:
            case "number":
                return self.mixed(token.text) or number(token.text)
            case "symbol" | "constant":
                return Node(kind, text=token.text)
            case "∞" | "∅" | "ℝ":
                return Node({"∞": "infinity", "∅": "set", "ℝ": "reals"}[kind])
            case "(" | "[" | "]":
                return self.brackets(kind)
            case "{" | "\\{":
                return self.braces(kind)
            case "|":
                inside = self.nested(self.sum, ("|",))
                self.close("|")
                return Node("call", (inside,), "abs")
            case "frac":
                return Node("fraction", (self.argument(), self.argument()))
            case "binom":
                arguments = self.call_arguments() if self.peek() == "(" else (self.argument(), self.argument())
                return Node("call", arguments, "binomial")
            case "√" | "∛":
                return self.root(3 if kind == "∛" else 2)
            case "function":
                return self.nested(lambda: self.call(token.text), self.closers)
            case "⟦":
                rows = self.nested(lambda: self.joined("brackets", self.matrix_row, "⏎"))
                self.close("⟧")
                return Node("brackets", rows.args, "⟦⟧") if rows.op == "brackets" else rows
        raise MathsError("brackets" if kind in (")", "}", "\\}") else "syntax")

    def matrix_row(self) -> Node:
        row = self.joined("brackets", self.sum, "&")
        return Node("brackets", row.args, "⟦⟧") if row.op == "brackets" else row

    def mixed(self, whole: str) -> Node | None:
        """`2 1/2`, and in English `2\\frac{1}{2}`."""
        for shape in (["number", "/", "number"], ["frac", "{", "number", "}", "{", "number", "}"]):
            ahead = self.tokens[self.position : self.position + len(shape)]
            if [token.kind for token in ahead] != shape or (shape[0] == "frac" and not self.mixed_numbers):
                continue
            top, bottom = (token.text for token in ahead if token.kind == "number")
            if (whole + top + bottom).isdigit() and int(top) < int(bottom) and self.peek(-2) not in ("^", "/", "√"):
                self.position += len(shape)
                return Node("mixed", (number(whole), Node("fraction", (number(top), number(bottom)))))
        return None

    def argument(self) -> Node:
        """LaTeX takes one digit as an argument: `\\frac12`."""
        if self.peek() == "number" and len(digits := self.tokens[self.position].text) > 1 and digits[1] != ".":
            self.tokens[self.position] = Token("number", digits[1:])
            return number(digits[0])
        return self.nested(self.atom).bare

    def root(self, degree: int) -> Node:
        index = number(degree)
        if self.take("["):
            index = self.nested(self.sum)
            self.close("]")
        return Node("root", (self.nested(lambda: self.signed(self.atom), self.closers).bare, index))

    def call_arguments(self) -> tuple[Node, ...]:
        inside = self.atom()
        return inside.args if inside.op == "brackets" else (inside.bare,)

    def call(self, name: str) -> Node:
        base = (self.nested(self.atom).bare,) if name == "log" and self.take("_") else ()
        exponent = self.exponent() if self.take("^") else None
        if self.peek() in ("(", "{"):
            arguments = self.call_arguments()
        else:
            factors = [self.signed(self.power)]
            while self.peek() in ("symbol", "constant"):
                factors.append(self.power())
            arguments = (_product(factors),)
        if name == "matrix":
            rows = [Node("brackets", row.args, "⟦⟧") if row.op == "brackets" else row for row in arguments]
            return Node("brackets", tuple(rows), "⟦⟧")
        if len(arguments + base) > 1 + (name == "log") and name not in ("max", "min", "gcd", "lcm"):
            raise MathsError("syntax")
        if name in ("sin", "cos", "tan") and exponent == Node("negative", (number(1),)):
            return Node("call", arguments, f"a{name}")
        node = Node("call", arguments + base, name)
        return Node("power", (node, exponent)) if exponent else node

    def brackets(self, opening: str) -> Node:
        if opening == "[" and self.take("]"):
            return Node("set")
        items = [self.nested(self.statement)]
        while self.take(",", ";"):
            items.append(self.nested(self.statement, ("[",)))
        if len(items) == 2:
            return Node("brackets", tuple(items), opening + self.close(")", "]", "["))
        if opening == "]":
            raise MathsError("brackets")
        closing = self.close(")" if opening == "(" else "]")
        if len(items) > 1:
            return Node("brackets", tuple(items), opening + closing)
        return Node("group", (items[0],)) if items[0].is_expression or items[0].has("plus_minus") else items[0]

    def braces(self, opening: str) -> Node:
        before = self.peek(-2)
        if self.take("}", "\\}"):
            return Node("set")
        describes = self.peek() == "symbol" and self.peek(1) in ("|", ":", "∈")
        inside = self.nested(self.listing, ("|", ":", "/") if describes else ())
        if describes and self.take("|", ":", "/"):
            inside = Node("such_that", (inside, self.nested(self.statement)))
        self.close("}", "\\}")
        if inside.op in ("list", "such_that"):
            return Node("set", inside.args) if inside.op == "list" else inside
        is_set = opening == "\\{" or (before in _AROUND_A_SET and self.peek() in _AROUND_A_SET and not self.depth)
        if is_set:
            return Node("set", (inside,))
        return Node("group", (inside,)) if inside.op == "sum" else inside


def _product(factors: list[Node]) -> Node:
    if len(factors) == 1:
        return factors[0]
    if factors[-1].op == "brackets" and all(factor.op == "symbol" for factor in factors[:-1]):
        return Node("named", (_product(factors[:-1]), factors[-1]))
    return Node("product", tuple(factors))
