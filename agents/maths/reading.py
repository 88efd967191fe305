"""From the text of one result to its tree. The key settles what is ambiguous."""

import re

from agents.maths.compare import listed
from agents.maths.parser import readings
from agents.maths.schema import Kind, Locale
from agents.maths.tokens import MOST_CHARACTERS, is_maths_word, normalise
from agents.maths.tree import MathsError, Node, is_label
from agents.maths.units import Quantity, key_quantity, read_quantity
from agents.maths.values import refuse_huge

_LEAD_IN = re.compile(
    r"^(?:(?:(?:the |my )?(?:final )?(?:answer|result|solutions?)(?: is| are)?|(?:la |ma |le |les )?"
    r"(?:r[ée]ponse|r[ée]sultat|solutions?)(?: est| sont)?|it['’]?s|it is|c['’]est|[çc]a fait"
    r"|i (?:think|got|get|found)|is it|je pense que|j['’]ai trouv[ée]|je trouve|donc|so|therefore|thus|hence"
    r"|we get|on (?:trouve|obtient))\b\s*[:,=]?\s*)+|^[=≈]\s*(?![<>])",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"(?<=[\d}])(?: +[a-zéèêàâîôûç]{3,}s| *[一-鿿]{1,3})$")
_NOT_COUNTED = re.compile(
    r"hundred|thousand|[mb]illi|dozen|ths|hal[fv]|third|quart|tiers|demi|i[eè]me|aines|fois|times|plus|moins|minus"
    r"|less|pas|cos|abs|radian|[十百千万亿億倍半成割折]|以[上下]|未満"
)
_BOXED = re.compile(r"\\boxed\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_APPROXIMATION = re.compile(r"(?<=[\d})π])\s*(?:≈|\\approx)\s*-?\d+(?:(?:[.,]|\{,\})\d+)?[\s$.]*$")
_UNITS_OF_NOTHING = re.compile(r"(?<=[\d)}π ]) ?(?:(?:square )?units?(?:\^\{[23]\})?|unités?|u\.a)$")
_X_AS_TIMES = re.compile(r"(?<=[\d)}])\s*[xX]\s*(?=[\d(√])")


def read(text: str, kind: Kind, locale: Locale, like: Node | None = None) -> Node:
    """Reads a key, or an answer to the key `like`, without its unit."""
    if len(text) <= MOST_CHARACTERS and re.search(r"[/√π]|frac|sqrt|pi", text):
        text = _APPROXIMATION.sub("", text)
    quantity = key_quantity(text) if like is None else answer_quantity(text, like)
    return read_number(quantity.number if quantity else text, kind, locale, like)


def answer_quantity(text: str, key: Node) -> Quantity | None:
    """Splits off an answer's unit. Letters that the key uses are unknowns, and so is the t of `3t`."""
    quantity = None if key.symbols else read_quantity(_LEAD_IN.sub("", text))
    if quantity and quantity.could_be_letter and not quantity.is_spaced and quantity.written_unit[0] in "tA":
        return None
    return quantity


def read_number(text: str, kind: Kind, locale: Locale, like: Node | None) -> Node:
    """Reads what has no unit, or has lost it."""
    letters = like.symbols if like else frozenset()
    text = result_in(text, kind)
    if not letters:
        text = _UNITS_OF_NOTHING.sub("", text)
        if (counted := _COUNTED.search(text)) and not _NOT_COUNTED.search(counted[0]):
            text = text[: counted.start()]  # 12 apples
    if "x" not in letters and (like is not None or kind == "scientific"):
        text = _X_AS_TIMES.sub("×", text)
    if kind == "interval" and text == "R":
        text = "ℝ"
    options = readings(text, locale)
    if locale == "en" and kind in ("set", "tuple") and re.fullmatch(r"-?\d+(?:,\d{3})+", text):
        options += readings(text.replace(",", ", "), locale)  # 100,200
    tree = next((option for option in options if _fits(option, kind, like)), options[0])
    if like is not None and not tree.symbols <= letters:
        if _has_words(text, letters):
            raise MathsError("words")
        if any(f"{a}_{b}" not in letters and a in letters for a, b in re.findall(r"([a-z])(\d+)(?!\s*=)", text)):
            raise MathsError("digit_after_letter")
    refuse_huge(tree)
    return _as_kind(tree, kind)


def _has_words(text: str, letters: frozenset[str]) -> bool:
    """Tells whether short words, which the parser takes for products, stand apart from the rest."""
    runs = re.findall(r"(?:^|(?<= ))[a-zA-Z]{2,}(?=$|[ ,?!])(?! ?[=(])", text)
    if not letters:
        runs += re.findall(r"(?<=\d)[a-z]{2,}$", text)
    foreign = [run for run in runs if not is_maths_word(run) and not set(run.lower()) <= letters]
    return any(not letters or re.search("[aeiou]", run, re.IGNORECASE) or run == text for run in foreign)


def result_in(text: str, kind: Kind) -> str:
    """Returns an answer without the usual words and labels around it."""
    if len(text) <= MOST_CHARACTERS:
        boxed = _BOXED.findall(text)
        in_prose = re.search("[a-z]{2} [a-z]{2}", text)
        text = boxed[0] if len(boxed) == 1 and in_prose else _BOXED.sub(r" \1 ", text)
    text = _LEAD_IN.sub("", normalise(text))
    match kind:
        case "scientific":
            return re.sub(r"(?<=\d)e([+-]1)$", r"×10^{\1}", text)
        case "equation":
            return re.sub(r"^\(?[A-Za-zΔ]{1,2}'?\)?\s*:(?=.*=)", "", text)  # (d) : y = 2x
        case "tuple" | "set":
            return re.sub(r"(?<=\d)(?: | ?/ ?)(?=[xyz]\d? ?=)", " and ", text)
    return re.sub(r"^(-?),(?=\d+$)", r"\g<1>0,", text).rstrip(",?")


def _fits(tree: Node, kind: Kind, like: Node | None) -> bool:
    """Tells whether a reading of the commas gives the shape expected: `(2,3)` is a point, even in French."""
    if kind in ("tuple", "interval") or (like is not None and like.has("brackets")):
        return tree.has("brackets", "list", "and") or (tree.op == "relation" and not tree.is_equation)
    if like is not None and like.op == "set" and len(like.args) > 1:
        return len(listed(tree) or ()) != 1  # {1,2} has two members if the key has
    return like is None or not like.is_expression or tree.op != "list"


def _as_kind(tree: Node, kind: Kind) -> Node:
    if kind != "tuple":
        return tree
    inner = tree.args[-1] if tree.op == "named" or (tree.is_equation and is_label(tree.args[0])) else tree
    if inner.op == "set" and len(inner.args) == 1:
        inner = inner.args[0]
    is_point = (inner.op == "brackets" and inner.text in ("()", "⟦⟧")) or inner.text == "binomial"
    return Node("brackets", inner.args, "⟦⟧") if is_point else tree
