"""Writes an answer back as it was read, so that a pupil can see that `1/2x` is not `1/(2x)` before handing in."""

from agents.maths.reading import answer_quantity, read, result_in
from agents.maths.schema import Kind, Locale
from agents.maths.tree import MathsError, Node

_BETWEEN = {
    "member": r" \in ",
    "union": r" \cup ",
    "intersection": r" \cap ",
    "difference": r" \setminus ",
    "such_that": r" \mid ",
    "and": r" \wedge ",
    "or": r" \vee ",
    "mixed": r"\,",
    "named": "",
}
_BEFORE = {"negative": "-", "plus_minus": r"\pm ", "not": r"\neg "}
_ALONE = {"infinity": r"\infty ", "reals": r"\mathbb{R}"}
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def as_read(answer: str, key: str, kind: Kind, locale: Locale) -> str | None:
    """Returns LaTeX, or None if the answer cannot be read. The key only says what sort of thing is expected."""
    result = result_in(answer.strip().rpartition("\n")[2], kind)
    try:
        like = read(key, kind, locale) if key else None
        quantity = answer_quantity(result, like) if like else None
        written = _latex(read(result, kind, locale, like), " ; " if locale == "fr" else ", ")
    except MathsError:
        return None
    return rf"{written}\,\text{{{quantity.written_unit}}}" if quantity and quantity.written_unit else written


def _latex(node: Node, separator: str) -> str:
    parts = [_latex(each, separator) for each in node.args]
    inner = (
        [_latex(each.bare, separator) for each in node.args]
        if node.op in ("fraction", "power", "root", "call")
        else parts
    )
    match node.op:
        case "number":
            return node.text.replace(".", "{,}") if ";" in separator else node.text
        case "symbol" | "constant":
            return "π" if node.text == "pi" else node.text
        case "sum":
            signs = ("" if each.op in ("negative", "plus_minus") else "+" for each in node.args[1:])
            return parts[0] + "".join(sign + part for sign, part in zip(signs, parts[1:], strict=True))
        case "product":
            return parts[0] + "".join((r"\times " if part[:1] in "0123456789-\\" else " ") + part for part in parts[1:])
        case "fraction":
            return rf"\frac{{{inner[0]}}}{{{inner[1]}}}"
        case "power":
            return f"{{{parts[0]}}}^{{{inner[1]}}}"
        case "root":
            index = "" if inner[1:] in ([], ["2"]) else f"[{inner[1]}]"
            return rf"\sqrt{index}{{{inner[0]}}}"
        case "group":
            return f"({parts[0]})"
        case "percent":
            return rf"{parts[0]}\%"
        case "call":
            return f"|{inner[0]}|" if node.text == "abs" else rf"\operatorname{{{node.text}}}({separator.join(inner)})"
        case "relation":
            signs = (_SIGNS.get(sign, sign) for sign in node.text.split())
            return parts[0] + "".join(f" {sign} {part}" for sign, part in zip(signs, parts[1:], strict=True))
        case "set":
            return rf"\{{{separator.join(parts)}\}}"
        case "brackets":
            return f"{node.text[0]}{separator.join(parts)}{node.text[-1]}"
    return _ALONE.get(node.op) or _BEFORE.get(node.op, "") + _BETWEEN.get(node.op, separator).join(parts)
