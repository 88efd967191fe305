"""A formula's tree as Office Math, the equations that Word and LibreOffice let a teacher edit."""

from collections.abc import Iterable
from xml.sax.saxutils import escape, quoteattr

from agents.exercise.notation.commands import OPERATORS, RELATIONS
from agents.exercise.notation.latex import FormulaTree

_NAMESPACES = (
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    ' xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)
_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_ACCENTS = {"arrow": "\u20d7", "hat": "\u0302", "tilde": "\u0303", "dot": "\u0307", "ddot": "\u0308"}
_SPACES = {"thin": "\u2009", "word": "\u00a0", "wide": "\u2003"}
_DOUBLE = dict(zip("NZDQRC", "ℕℤ𝔻ℚℝℂ", strict=True))
_STYLES = {"bold": '<m:sty m:val="b"/>', "upright": '<m:sty m:val="p"/>', "script": '<m:scr m:val="script"/>'}
_AS_TEXT = "<m:nor/>"
_SYNTAX = frozenset('()[]{}|‖%#&"^_~`\\;')
"""LibreOffice reads these as its own syntax when they stand alone, unless they are marked as text."""


def equation(formula: FormulaTree) -> str:
    """The XML of one `m:oMath` element."""
    return f"<m:oMath {_NAMESPACES}>{_content(formula, '')}</m:oMath>"


def _run(text: str, style: str) -> str:
    properties = f"<m:rPr>{style}</m:rPr>" if style else ""
    return f'<m:r>{properties}{_FONT}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'


def _element(name: str, *children: str) -> str:
    return f"<m:{name}>{''.join(children)}</m:{name}>"


def _setting(name: str, value: str) -> str:
    return f"<m:{name} m:val={quoteattr(value)}/>"


def _content(formula: FormulaTree, style: str) -> str:
    """LibreOffice shows an error for a sign that lacks an operand, so such a sign is written as text."""
    items = [item for item in (formula.parts if formula.kind == "row" else (formula,)) if not item.is_empty]
    written = []
    for place, item in enumerate(items):
        has_left = place > 0 and not _is_sign(items[place - 1])
        has_right = place + 1 < len(items)
        is_whole = has_right and (has_left or item.is_symbol("+−±"))
        written.append(_run(item.text, _AS_TEXT) if _is_sign(item) and not is_whole else _node(item, style))
    return "".join(written)


def _is_sign(item: FormulaTree) -> bool:
    return item.is_symbol(RELATIONS) or item.is_symbol(OPERATORS) or item.is_symbol("/")


def _node(formula: FormulaTree, style: str) -> str:
    def part(name: str, place: int) -> str:
        return _element(name, _content(formula.parts[place], style) or _run("\u200b", _AS_TEXT))

    match formula.kind:
        case "row":
            return _content(formula, style)
        case "space":
            return _run(_SPACES[formula.text], _AS_TEXT)
        case "text" | "function":
            return _run(formula.text, _AS_TEXT)
        case "fraction":
            return _element("f", part("num", 0), part("den", 1))
        case "binomial":
            stack = _element("f", _element("fPr", _setting("type", "noBar")), part("num", 0), part("den", 1))
            return _fence("(", stack, ")")
        case "root" if formula.parts[1].is_empty:
            return _element("rad", _element("radPr", _setting("degHide", "1")), "<m:deg/>", part("e", 0))
        case "root":
            return _element("rad", part("deg", 1), part("e", 0))
        case "scripts":
            base, below, above = formula.parts
            if base.kind == "function" and base.text in ("lim", "min", "max") and above.is_empty:
                return _element("limLow", part("e", 0), part("lim", 1))
            if below.is_empty:
                return _element("sSup", part("e", 0), part("sup", 2))
            if above.is_empty:
                return _element("sSub", part("e", 0), part("sub", 1))
            return _element("sSubSup", part("e", 0), part("sub", 1), part("sup", 2))
        case "fence":
            return _fence(formula.parts[0].text, _content(formula.parts[1], style), formula.parts[2].text)
        case "accent":
            return _accent(formula.text, part("e", 0))
        case "style" if formula.text == "double" and formula.parts[0].text in _DOUBLE:
            return _run(_DOUBLE[formula.parts[0].text], "")
        case "style":
            return _content(formula.parts[0], _STYLES.get(formula.text, ""))
        case "table":
            return _table(formula, style)
    return _run(formula.text, _AS_TEXT if formula.text in _SYNTAX else style)


def _fence(opening: str, body: str, closing: str) -> str:
    if opening == "]" or closing == "[":  # LibreOffice cannot stretch the outward brackets of a French interval.
        return _run(opening, _AS_TEXT) + body + _run(closing, _AS_TEXT)
    signs = _element("dPr", _setting("begChr", opening), _setting("endChr", closing))
    return _element("d", signs, _element("e", body))


def _accent(name: str, body: str) -> str:
    if name in _ACCENTS:
        return _element("acc", _element("accPr", _setting("chr", _ACCENTS[name])), body)
    if name in ("box", "cancel"):
        sides = ("hideTop", "hideBot", "hideLeft", "hideRight", "strikeBLTR") if name == "cancel" else ()
        return _element("borderBox", _element("borderBoxPr", *(_setting(side, "1") for side in sides)), body)
    return _element("bar", _element("barPr", _setting("pos", "bot" if name.startswith("under") else "top")), body)


def _table(table: FormulaTree, style: str) -> str:
    if table.text == "aligned" or len(table.parts[0].parts) == 1:
        lines = (_content(FormulaTree("row", parts=_joined(row.parts)), style) for row in table.parts)
        return _element("eqArr", *(_element("e", line) for line in lines))
    rows = ([_content(cell, style) or _run(" ", _AS_TEXT) for cell in row.parts] for row in table.parts)
    return _element("m", *(_element("mr", *(_element("e", cell) for cell in row)) for row in rows))


def _joined(cells: Iterable[FormulaTree]) -> tuple[FormulaTree, ...]:
    return tuple(item for cell in cells for item in (cell.parts if cell.kind == "row" else (cell,)))
