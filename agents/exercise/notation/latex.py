"""LaTeX as a tree. Pages are built from the tree, so no part of a formula is ever run as code."""

import re
from dataclasses import dataclass
from typing import Literal

from agents.exercise.notation import commands

LONGEST = 2000
_DEEPEST = 14
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_NUMBER = re.compile(r"[0-9]+(?:(?:[.,]|\{,\}|\\,(?=[0-9]{3}))[0-9]+)*")
_EXPONENT = re.compile(r"-?[0-9]+")
_WORDS = re.compile("[À-ÖØ-öø-ÿ\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]+")
_ROW_GAP = re.compile(r"\[[\d.]+ ?(?:pt|mm|cm|em|ex)\]")
_ROW_ENDS = frozenset({"", "}", "&", "\\\\", r"\right", r"\end"})
_CLOSES = {"(": ")]", "[": "])", "{": "}", "|": "|", "‖": "‖", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "⟦": "⟧"}

FormulaKind = Literal[
    "row", "symbol", "number", "text", "function", "space", "fraction", "binomial", "root", "scripts", "fence",
    "accent", "style", "table",
]  # fmt: skip


class FormulaError(ValueError):
    """Its text says what to mend, in English."""


@dataclass(frozen=True)
class FormulaTree:
    """`parts` of a root: body, index. Of scripts: base, below, above. Of a fence: opening, body, closing."""

    kind: FormulaKind
    text: str = ""
    parts: tuple["FormulaTree", ...] = ()

    @property
    def is_empty(self) -> bool:
        return self.kind == "row" and not self.parts

    def is_symbol(self, among: str | frozenset[str]) -> bool:
        return self.kind == "symbol" and self.text in among


NOTHING = FormulaTree("row")


def parse_formula(latex: str) -> FormulaTree:
    if len(latex) > LONGEST:
        raise FormulaError("it is too long")
    parser = _LatexParser(latex)
    rows = parser.rows()
    if stray := parser.take():
        raise FormulaError(f"`{stray}` closes nothing")
    formula = rows[0].parts[0] if len(rows) == len(rows[0].parts) == 1 else FormulaTree("table", "aligned", rows)
    if _depth(formula) > 3 * _DEEPEST:
        raise FormulaError("it is nested too deeply")
    return formula


def _depth(formula: FormulaTree) -> int:
    depth, level = 0, [formula]
    while level := [part for node in level for part in node.parts]:
        depth += 1
    return depth


def _symbol(text: str) -> FormulaTree:
    return FormulaTree("symbol", text) if text else NOTHING


def _row(items: list[FormulaTree]) -> FormulaTree:
    return items[0] if len(items) == 1 else FormulaTree("row", parts=tuple(items))


def _fence(opening: str, body: FormulaTree, closing: str) -> FormulaTree:
    return FormulaTree("fence", parts=(_symbol(opening), body, _symbol(closing)))


class _LatexParser:
    def __init__(self, latex: str) -> None:
        self._latex = latex
        self._at = 0
        self._depth = 0

    def peek(self) -> str:
        while self._latex[self._at : self._at + 1].isspace():
            self._at += 1
        token = _TOKEN.match(self._latex, self._at)
        return token[0] if token else ""

    def take(self) -> str:
        token = self.peek()
        self._at += len(token)
        return token

    def rows(self) -> tuple[FormulaTree, ...]:
        rows = [[self._sequence()]]
        while self.peek() in ("&", "\\\\"):
            if self.take() == "\\\\":
                self._match(_ROW_GAP)
                rows.append([])
            rows[-1].append(self._sequence())
        if len(rows) > 1 and rows[-1] == [NOTHING]:
            rows.pop()
        width = max(map(len, rows))
        return tuple(FormulaTree("row", parts=(*row, *[NOTHING] * (width - len(row)))) for row in rows)

    def _match(self, pattern: re.Pattern[str]) -> str:
        self.peek()
        found = pattern.match(self._latex, self._at)
        self._at = found.end() if found else self._at
        return found[0] if found else ""

    def _expect(self, token: str) -> None:
        if self.take() != token:
            raise FormulaError(f"`{token}` is missing")

    def _sequence(self, until: str = "") -> FormulaTree:
        brackets = _Brackets()
        while (token := self.peek()) not in _ROW_ENDS and token != until:
            if token in ("^", "_"):
                brackets.items.append(self._scripts(brackets.last_item()))
            elif number := self._match(_NUMBER):
                brackets.add(FormulaTree("number", number.replace("{,}", ",").replace(r"\,", "\u202f")))
            elif words := self._match(_WORDS):
                brackets.add(FormulaTree("text", words))
            elif not (atom := self._atom()).is_empty or token == "{":
                brackets.add(atom)
        return _row(brackets.items)

    def _scripts(self, base: FormulaTree) -> FormulaTree:
        scripts: dict[str, FormulaTree] = {}
        while self.peek() in ("^", "_"):
            mark = self.take()
            if mark in scripts:
                raise FormulaError(f"a second `{mark}` needs braces")
            digits = self._match(_EXPONENT)
            scripts[mark] = parse_formula(digits) if digits else self._argument()
        if scripts == {"^": _symbol("∘")}:
            return _row([base, _symbol("°")])
        return FormulaTree("scripts", parts=(base, scripts.get("_", NOTHING), scripts.get("^", NOTHING)))

    def _argument(self) -> FormulaTree:
        if self.peek() in _ROW_ENDS or self.peek() in ("^", "_"):
            raise FormulaError("a command lacks its argument")
        return self._atom()

    def _atom(self) -> FormulaTree:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise FormulaError("it is nested too deeply")
        token = self.take()
        if token == "{":
            atom = self._sequence()
            self._expect("}")
        elif token.startswith("\\"):
            atom = self._command(token[1:])
        elif token == "~":
            atom = FormulaTree("space", "word")
        elif not token.isprintable():
            atom = NOTHING
        else:
            atom = FormulaTree("number", token) if token in "0123456789" else _symbol(commands.TYPED.get(token, token))
        self._depth -= 1
        return atom

    def _command(self, name: str) -> FormulaTree:
        if name in commands.SYMBOLS:
            return _symbol(commands.SYMBOLS[name])
        if name in commands.FUNCTIONS:
            return FormulaTree("function", name.removeprefix("b"))
        if name in commands.SPACES:
            return FormulaTree("space", commands.SPACES[name])
        if name in commands.FRACTIONS:
            parts = (self._argument(), self._argument())
            return FormulaTree("fraction" if commands.FRACTIONS[name] == "fraction" else "binomial", parts=parts)
        if name in commands.ACCENTS:
            return FormulaTree("accent", commands.ACCENTS[name], (self._argument(),))
        if name in commands.STYLES:
            return FormulaTree("style", commands.STYLES[name], (self._argument(),))
        if name in commands.TEXTS or name == "operatorname":
            return FormulaTree("function" if name == "operatorname" else "text", self._words())
        if name in commands.IGNORED:
            return NOTHING
        match name:
            case "sqrt":
                return self._root()
            case "left":
                opening, body = self._delimiter(), self._sequence()
                self._expect(r"\right")
                return _fence(opening, body, self._delimiter())
            case "begin":
                return self._environment()
            case "pmod":
                return _fence("(", _row([FormulaTree("function", "mod"), self._argument()]), ")")
            case "xrightarrow":
                return FormulaTree("scripts", parts=(_symbol("⟶"), NOTHING, self._argument()))
            case "not" if (sign := self._argument().text) in commands.NEGATED:
                return _symbol(commands.NEGATED[sign])
        raise FormulaError(f"`\\{name}` is not supported")

    def _root(self) -> FormulaTree:
        index = NOTHING
        if self.peek() == "[":
            self.take()
            index = self._sequence(until="]")
            self._expect("]")
        return FormulaTree("root", parts=(self._argument(), index))

    def _delimiter(self) -> str:
        token = self.take()
        sign = commands.SYMBOLS.get(token[1:], "") if token.startswith("\\") else token
        if sign != "." and sign not in commands.DELIMITERS:
            raise FormulaError(r"`\left` and `\right` each need a bracket")
        return sign.strip(".")

    def _words(self) -> str:
        self._expect("{")
        words, depth = "", 1
        for found in _TOKEN.finditer(self._latex, self._at):
            token = found[0]
            depth += {"{": 1, "}": -1}.get(token, 0)
            if not depth:
                self._at = found.end()
                return re.sub(r"\s+", " ", words)
            if token.startswith("\\"):
                if token[1:] not in commands.SYMBOLS and token[1:] not in commands.SPACES:
                    raise FormulaError(f"`{token}` is not supported inside text")
                words += commands.SYMBOLS.get(token[1:], " ")
            elif token not in "{}":
                words += token.replace("~", " ")
        raise FormulaError("`}` is missing")

    def _environment(self) -> FormulaTree:
        name = self._words()
        if name.rstrip("*") not in commands.ENVIRONMENTS:
            raise FormulaError(f"the environment `{name}` is not supported")
        layout, opening, closing = commands.ENVIRONMENTS[name.rstrip("*")]
        if name == "array":
            columns = self._words()
            layout = "ruled" if "|" in columns else "centre" if "c" in columns else layout
        table = FormulaTree("table", layout, self.rows())
        self._expect(r"\end")
        if self._words() != name:
            raise FormulaError(f"`\\end{{{name}}}` is missing")
        return _fence(opening, table, closing) if opening else table


class _Brackets:
    """Pairs the brackets of a row as it is read, including the outward ones of a French interval: `]−∞ ; 2[`."""

    def __init__(self) -> None:
        self.items: list[FormulaTree] = []
        self._open: list[int] = []

    def last_item(self) -> FormulaTree:
        if not self.items or self._open[-1:] == [len(self.items) - 1]:
            return NOTHING
        return self.items.pop()

    def add(self, item: FormulaTree) -> None:
        if item.kind == "symbol" and self._close(item.text):
            return
        if item.kind == "symbol" and (item.text in _CLOSES or item.text == "]"):
            self._open.append(len(self.items))
        self.items.append(item)

    def _close(self, sign: str) -> bool:
        # The bar of P(A|B) has no partner.
        if sign in ")]}" and len(self._open) > 1 and self.items[self._open[-1]].text == "|":
            self._open.pop()
        if not self._open:
            return False
        start = self._open[-1]
        opening, body = self.items[start].text, self.items[start + 1 :]
        two_ends = any(item.is_symbol(";,") or (item.kind == "number" and "," in item.text) for item in body)
        if sign not in _CLOSES.get(opening, "") and not (opening in "[]" and sign in "[]" and two_ends):
            return False
        self._open.pop()
        self.items[start:] = [_fence(opening, _row(body), sign)]
        return True
