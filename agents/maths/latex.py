"""A tree as LaTeX, in the form in which it was written."""

from agents.maths.schema import Locale
from agents.maths.tree import Node, number

_SIGNS = {"<=": r"\leq", ">=": r"\geq", "!=": r"\neq"}
_FIXED = {"infinity": r"\infty", "reals": r"\mathbb{R}"}
_BETWEEN = {"union": r" \cup ", "intersection": r" \cap ", "difference": r" \setminus ", "member": r" \in "}
_WORDS = {"en": {"and": "and", "or": "or", "not": "not"}, "fr": {"and": "et", "or": "ou", "not": "non"}}
_NAMED = ("sin", "cos", "tan", "ln", "log", "exp")
_CALLS = {"abs": r"\left|{}\right|", "factorial": "{}!", "degrees": r"{}^\circ", "binomial": r"\binom{{{}}}{{{}}}"}


def tree_latex(node: Node, locale: Locale) -> str:
    parts = [tree_latex(part, locale) for part in node.args]
    comma = r"\,;\," if locale == "fr" else r",\ "
    match node.op:
        case "number":
            return node.text.replace(".", "{,}") if locale == "fr" else node.text
        case "symbol":
            name, _, index = node.text.partition("_")
            name = rf"\overrightarrow{{{name[1:]}}}" if name.startswith("→") else name
            return f"{name}_{{{index}}}" if index else name
        case "constant":
            return r"\pi " if node.text == "pi" else node.text
        case "sum":
            signed = [part.op in ("negative", "plus_minus") for part in node.args]
            return parts[0] + "".join(p if sign else "+" + p for p, sign in zip(parts[1:], signed[1:], strict=True))
        case "negative" | "plus_minus":
            return ("-" if node.op == "negative" else r"\pm ") + _wrapped(
                parts[0], needed=node.args[0].op in ("negative", "sum")
            )
        case "product":
            return parts[0] + "".join(map(_next_factor, node.args[1:], parts[1:]))
        case "fraction":
            top, bottom = (tree_latex(part.bare, locale) for part in node.args)
            return rf"\frac{{{top}}}{{{bottom}}}"
        case "power":
            base = _wrapped(parts[0], needed=node.args[0].op in ("fraction", "product", "negative", "power"))
            return f"{base}^{{{parts[1]}}}"
        case "root":
            return rf"\sqrt{{{parts[0]}}}" if node.args[1] == number(2) else rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
        case "group":
            return _bracketed(parts[0])
        case "percent":
            return parts[0] + r"\,\%"
        case "mixed" | "named":
            return "".join(parts)
        case "call" if node.text in _CALLS:
            return _CALLS[node.text].format(*parts)
        case "call" if len(parts) > 1 and node.text != "log":
            return rf"\operatorname{{{node.text}}}{_bracketed(comma.join(parts))}"
        case "call":
            base = f"_{{{parts[1]}}}" if len(parts) > 1 else ""
            name = f"\\{node.text}" if node.text in _NAMED else rf"\operatorname{{{node.text}}}"
            return rf"{name}{base}{_bracketed(parts[0])}"
        case "relation":
            signs = [_SIGNS.get(sign, sign) for sign in node.text.split()]
            return parts[0] + "".join(f" {sign} {part}" for sign, part in zip(signs, parts[1:], strict=True))
        case "and" | "or" | "not":
            word = rf"\text{{ {_WORDS[locale][node.op]} }}"
            parts = [
                _wrapped(text, needed=part.op in ("and", "or")) for text, part in zip(parts, node.args, strict=True)
            ]
            return word + parts[0] if node.op == "not" else word.join(parts)
        case "set":
            return r"\left\{" + comma.join(parts) + r"\right\}" if parts else r"\emptyset"
        case "such_that":
            return r"\left\{" + r" \mid ".join(parts) + r"\right\}"
        case "list":
            return comma.join(parts)
        case "brackets":
            opening, closing = tuple("()" if node.text == "⟦⟧" else node.text)
            if node.args[-1].op == "infinity":
                parts[-1] = "+" + parts[-1]
            return rf"\left{opening}{comma.join(parts)}\right{closing}"
    return _FIXED.get(node.op) or _BETWEEN[node.op].join(parts)


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)"


def _wrapped(latex: str, *, needed: bool) -> str:
    return _bracketed(latex) if needed else latex


def _next_factor(factor: Node, latex: str) -> str:
    if factor.op == "negative":
        return r" \times " + _bracketed(latex)
    return r" \times " + latex if latex[0].isdigit() or factor.op == "fraction" else " " + latex
