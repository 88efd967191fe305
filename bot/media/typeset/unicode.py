"""Markdown and LaTeX as plain text. Pure Python and linear in the text, so it may run on the event loop."""

import re
import unicodedata
from collections.abc import Sequence

from agents.exercise.notation.commands import OPERATORS, RELATIONS, SYMBOLS
from agents.exercise.notation.latex import FormulaError, FormulaTree, parse_formula
from agents.exercise.notation.markdown import Line, MarkdownBlock, parse_markdown

_ABOVE = dict(
    zip("0123456789+−=()abcdefghijklmnoprstuvwxyz∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ*′", strict=True)
)
_BELOW = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_MARKS = {"hat": "\u0302", "bar": "\u0305", "tilde": "\u0303", "dot": "\u0307", "ddot": "\u0308", "cancel": "\u0336"}
_DOUBLE = dict(zip("NZDQRC", "ℕℤ𝔻ℚℝℂ", strict=True))
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}


def to_unicode(markdown: str) -> str:
    """`Solve $\\frac{x^2}{3} \\le 1$ for $5` becomes `Solve x²/3 ≤ 1 for $5`."""
    return "\n\n".join(map(block_to_unicode, parse_markdown(markdown)))


def formula_to_unicode(latex: str) -> str:
    """A formula that cannot be read is given as it was written, with the signs that are known."""
    try:
        return re.sub(" +", " ", _text(parse_formula(latex))).strip()
    except FormulaError:
        return re.sub(r"\\([a-zA-Z]+)", lambda command: SYMBOLS.get(command[1], command[0]), latex)


def block_to_unicode(block: MarkdownBlock) -> str:
    return "\n".join(" | ".join(map(_line, row)) for row in block.rows)


def _line(line: Line) -> str:
    return "".join(formula_to_unicode(p.text) if p.style in ("formula", "display") else p.text for p in line)


def _text(formula: FormulaTree) -> str:
    parts = formula.parts
    match formula.kind:
        case "row":
            return _row(parts)
        case "space":
            return " "
        case "fraction":
            top = _text(parts[0]) if _is_product(parts[0]) else f"({_text(parts[0])})"
            return f"{top}/{_grouped(parts[1])}"
        case "binomial":
            return f"C({_text(parts[0])}, {_text(parts[1])})"
        case "root":
            index = _text(parts[1])
            body = _grouped(parts[0]) if parts[0].kind != "scripts" else f"({_text(parts[0])})"
            return (_ROOTS.get(index) or _script(parts[1], _ABOVE, "^") + "√") + body
        case "scripts":
            base = f"({_text(parts[0])})" if parts[0].kind in ("fraction", "root") else _text(parts[0])
            return base + _script(parts[1], _BELOW, "_") + _script(parts[2], _ABOVE, "^")
        case "fence":
            return _fence(_text(parts[0]), parts[1], _text(parts[2]))
        case "accent":
            return _accent(formula.text, _text(parts[0]))
        case "style":
            body = _text(parts[0])
            return _DOUBLE.get(body, body) if formula.text == "double" else body
        case "table":
            between = " | " if formula.text == "ruled" else " "
            return "\n".join(between.join(map(_text, row.parts)).strip() for row in parts)
    return formula.text


def _row(items: Sequence[FormulaTree]) -> str:
    items = [item for item in items if not item.is_empty]
    words = []
    for position, item in enumerate(items):
        text = _text(item)
        before = next((other for other in items[max(0, position - 3) : position][::-1] if other.kind != "space"), None)
        after = items[position + 1] if position + 1 < len(items) else None
        follows_term = before is not None and not _is_sign(before) and before.kind != "text"
        name = item.parts[0] if item.kind == "scripts" else item
        if item.is_symbol(RELATIONS) or (item.is_symbol(OPERATORS) and follows_term) or item.is_symbol(";"):
            text = f" {text} "
        elif item.is_symbol(","):
            text += " "
        elif name.kind == "function" or name.is_symbol("∑∏∫"):
            text = (" " if follows_term else "") + text + ("" if after and after.kind == "fence" else " ")
        elif item.kind == "fraction" and (_is_factor(after) or (before and before.is_symbol("÷/"))):
            text = f"({text})"
        elif item.kind == "fraction" and follows_term:
            # After a number it is a mixed number, and 2 1/3 must not read as 21/3.
            text = f" {text}" if before and before.kind == "number" else f"({text})"
        elif item.kind == "root" and _is_factor(after) and not text.endswith(")"):
            text = f"({text})"
        words.append(text)
    return "".join(words).strip(" ")


def _is_sign(item: FormulaTree) -> bool:
    return item.is_symbol(RELATIONS) or item.is_symbol(OPERATORS) or item.is_symbol(",;:.([{/")


def _is_factor(item: FormulaTree | None) -> bool:
    return item is not None and not _is_sign(item) and item.kind not in ("space", "text")


def _is_product(formula: FormulaTree) -> bool:
    items = formula.parts if formula.kind == "row" else (formula,)
    if items and items[0].is_symbol("−"):
        items = items[1:]
    return not any(_is_sign(item) or item.kind in ("fraction", "function") for item in items)


def _grouped(formula: FormulaTree) -> str:
    return f"({_text(formula)})" if formula.kind in ("row", "fraction") else _text(formula)


def _script(formula: FormulaTree, small: dict[str, str], mark: str) -> str:
    text = _text(formula).replace(" ", "")
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if len(text) == 1 else f"({text})")


def _accent(name: str, body: str) -> str:
    # Phones draw the combining arrow as an empty box.
    if name == "arrow":
        return f"vec({body})"
    if name == "hat" and len(body) == 3:
        return f"∠{body}"
    return unicodedata.normalize("NFC", "".join(character + _MARKS.get(name, "") for character in body))


def _fence(opening: str, body: FormulaTree, closing: str) -> str:
    text = _text(body)
    if body.kind == "table":
        text = text.replace("\n", " ; ")
        if opening == "{":
            return f"{{ {text} }}"
    return opening + text + closing
