"""From an answer and a key, as text, to a verdict."""

import re
from fractions import Fraction

from agents.maths.budget import budget
from agents.maths.choices import judge_choice, plain
from agents.maths.compare import listed, same, without_label
from agents.maths.forms import EXPRESSION_KINDS, form_fault
from agents.maths.parser import readings
from agents.maths.ratios import judge_ratio
from agents.maths.schema import Kind, Locale, Verdict
from agents.maths.tokens import MOST_CHARACTERS, normalise
from agents.maths.tree import MathsError, Node, is_label, symbol
from agents.maths.values import inexact, refuse_huge, value_of
from agents.maths.verdicts import verdict

SECONDS = 2

_LEAD_IN = re.compile(
    r"^(?:(?:(?:the |my )?(?:final )?(?:answer|result|solutions?)(?: is| are)?|(?:la |ma |le |les )?"
    r"(?:r[ée]ponse|r[ée]sultat|solutions?)(?: est| sont)?|it['’]?s|it is|c['’]est|[çc]a fait"
    r"|i (?:think|got|get|found)|is it|je pense que|j['’]ai trouv[ée]|je trouve|donc|so|therefore|thus|hence"
    r"|we get|on (?:trouve|obtient))\b\s*[:,=]?\s*)+|^[=≈]\s*(?![<>])",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"(?<=[\d)}π ])(?:\s*(?P<long>(?:[kcdm]m|[km]g|[cdm][lL]|km/h|m/s|min|€|£|°C|euros?|dollars?|pounds?|units?|unités?"
    r"|[mk]ph|ft|feet|foot|inch|yd|lb|oz|pence"
    r"|degrees|degrés|(?:centi|kilo)?m[eè]t(?:re|er)s?|litres?|minutes?|seconde?s?|hours?|heures?|days?|jours?|ans|years?))"
    r"|\s+(?P<short>[mgshL]))\s*(?P<power>\^\{?[23]\}?)?$"
)
_COUNTED = re.compile(r"(?<=[\d}])(?: +[a-zéèêàâîôûç]{3,}s| *[一-鿿]{1,3})$")
_NOT_COUNTED = re.compile(
    r"hundred|thousand|[mb]illi|dozen|ths|hal[fv]|third|quart|tiers|demi|i[eè]me|aines|fois|times|plus|moins|minus"
    r"|less|pas|cos|abs|radian|[十百千万亿億倍半成割折]|以[上下]|未満"
)
_BOXED = re.compile(r"\\boxed\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_APPROXIMATION = re.compile(r"(?<=[\d})])\s*(?:≈|\\approx)\s*-?\d+(?:(?:[.,]|\{,\})\d+)?[\s$.]*$")
_X_AS_TIMES = re.compile(r"(?<=[\d)}])\s*[xX]\s*(?=[\d(√])")


def judge(student: str, key: str | None, kind: Kind, locale: Locale, question: str) -> Verdict:
    try:
        with budget(SECONDS):
            code = decide(student, key, kind, locale)
            if code == "right" and question and key and kind != "choice" and _is_copied(student, key, locale, question):
                code = "copied"
            return verdict(code)
    except MathsError as error:
        return verdict(error.code)


def _is_copied(student: str, key: str, locale: Locale, question: str) -> bool:
    def written(text: str) -> Node | None:
        try:
            return without_label(readings(text, locale)[0], None).flat
        except MathsError:
            return None

    answer = written(student)
    if answer is None or answer == written(key) or answer.unsigned.op in ("number", "brackets"):
        return False
    return answer in map(written, re.findall(r"\$([^$]+)\$", question))


def decide(student: str, key: str | None, kind: Kind, locale: Locale) -> str:
    """The code of the verdict, returned or raised."""
    if key is None and kind in ("equivalent", "choice"):
        return "no_key"
    if key is not None and (kind == "choice" or re.fullmatch(r"\\text\{[A-Za-z]{4,}\}", key.strip())):
        if len(key) > MOST_CHARACTERS:  # a model answer in prose
            return "right" if student.split() == key.split() else "too_long"
        code = judge_choice(student, key)
        has_numbers = all(re.search(r"\d", text) for text in (student, key))
        return "right" if code == "different" and has_numbers and _equal_as_maths(student, key, locale) else code
    if key is not None and (as_ratio := judge_ratio(_result_in(student, kind), normalise(key), kind, locale)):
        return as_ratio
    try:
        expected, key_unit = read(key, kind, locale) if key is not None else (None, "")
    except MathsError as error:
        if error.code in ("words", "unknown_sign") and plain(student) == plain(key or ""):
            return "right"
        are_words = all(re.fullmatch(r"[^\W\d_]{4,}", plain(text)) for text in (student, key or ""))
        return "different" if are_words else "bad_key"
    answer, unit = read(student, kind, locale, like=expected)
    if expected is None:
        # With no key to say otherwise, `y=x+1` is an equation, while `A=x+1` names an expression.
        is_equation = answer.is_equation and answer.args[0].text.islower() and kind in EXPRESSION_KINDS
        answer = answer if is_equation or kind in ("equation", "lowest_terms") else without_label(answer, None)
        return form_fault(answer, None, kind, locale) or "right"
    if unit and key_unit and unit != key_unit:
        return "wrong_unit"
    return decide_trees(answer, expected, kind, locale)


def decide_trees(answer: Node, expected: Node, kind: Kind, locale: Locale) -> str:
    if kind == "equation" and expected.is_equation and not answer.is_statement:
        return "wrong_shape"
    if kind == "equation":
        answer, expected = _with_y(answer), _with_y(expected)
    if locale == "en" and any(node.text in ("e", "exp") for side in (answer, expected) for node in side.walk()):
        answer, expected = _natural_logs(answer), _natural_logs(expected)
    if not same(answer, expected):
        return _near_miss(answer, expected) or "different"
    if kind != "equation":
        expected = without_label(expected, None)
        answer = without_label(answer, expected)
        if expected.is_expression and answer.op == "set":
            answer = answer.args[0]
    return form_fault(answer, expected, kind, locale) or "right"


def _with_y(equation: Node) -> Node:
    """`f(x)=2x` describes the same line as `y=2x`."""
    name = equation.args[0] if equation.is_equation else equation
    is_function = name.op == "product" and is_label(name) and name.args[-1] == Node("group", (symbol("x"),))
    return equation.replace({name: symbol("y")}) if is_function and "y" not in equation.symbols else equation


def _natural_logs(node: Node) -> Node:
    """Beside e, English writers mean `ln` by a `log` with no base."""
    is_bare_log = node.op == "call" and node.text == "log" and len(node.args) == 1
    return Node(node.op, tuple(map(_natural_logs, node.args)), "ln" if is_bare_log else node.text)


def _equal_as_maths(student: str, key: str, locale: Locale) -> bool:
    try:
        return decide(student, key, "equivalent", locale) == "right"
    except MathsError:
        return False


def read(text: str, kind: Kind, locale: Locale, like: Node | None = None) -> tuple[Node, str]:
    """An answer and its unit. The key, `like`, settles what is ambiguous."""
    letters = like.symbols if like else frozenset()
    unit_is_marked = "\\text" in text or "\\mathrm" in text
    text, unit = _result_in(text, kind), ""
    found = _UNIT.search(text)
    if found and not letters and not (found["short"] and like is None and not unit_is_marked):
        text, unit = text[: found.start()], (found["long"] or found["short"]) + re.sub(r"\D", "", found["power"] or "")
        unit = "" if len(unit) > 4 else unit.lower()  # a unit in words may be the key's under another name
    elif (counted := _COUNTED.search(text)) and not letters and not _NOT_COUNTED.search(counted[0]):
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
        if re.fullmatch(r"[a-zA-Z]{2,}(?: [a-zA-Z]+)*|(?:[a-zA-Z] )+[a-zA-Z]{2,}.*", text) and not tree.has("call"):
            raise MathsError("words")
        if any(f"{a}_{b}" not in letters and a in letters for a, b in re.findall(r"([a-z])(\d+)(?!\s*=)", text)):
            raise MathsError("digit_after_letter")
    refuse_huge(tree)
    return _as_kind(tree, kind), unit


def _result_in(text: str, kind: Kind) -> str:
    """Without the words and labels around it."""
    if len(text) <= MOST_CHARACTERS:
        boxed = _BOXED.findall(text)
        in_prose = re.search("[a-z]{2} [a-z]{2}", text)
        text = boxed[0] if len(boxed) == 1 and in_prose else _BOXED.sub(r" \1 ", text)
        text = _APPROXIMATION.sub("", text) if re.search(r"[/√π]|frac|sqrt|pi", text) else text
    text = _LEAD_IN.sub("", normalise(text)).lstrip("£€ ")
    match kind:
        case "scientific":
            return re.sub(r"(?<=\d)e([+-]1)$", r"×10^{\1}", text)
        case "equation":
            return re.sub(r"^\(?[A-Za-zΔ]{1,2}'?\)?\s*:(?=.*=)", "", text)  # (d) : y = 2x
        case "tuple" | "set":
            return re.sub(r"(?<=\d)(?: | ?/ ?)(?=[xyz]\d? ?=)", " and ", text)
    return re.sub(r"^(-?),(?=\d+$)", r"\g<1>0,", text).rstrip(",?")


def _fits(tree: Node, kind: Kind, like: Node | None) -> bool:
    """Whether a reading of the commas gives the shape expected: `(2,3)` is a point, even in French."""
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


def _near_miss(answer: Node, key: Node) -> str | None:
    if key.op == "set" and (given := listed(answer)):
        return "incomplete" if same(Node("set", (*given, *key.args)), key) else None
    written = without_label(answer, key)
    decimals = written.unsigned.text.partition(".")[2] if written.unsigned.op == "number" else ""
    if decimals and key.is_expression and not key.symbols and key.unsigned.op != "number":
        error = abs(inexact(value_of(written)) - inexact(value_of(key, imaginary=True)))
        return "rounded" if len(decimals) > 1 and error < inexact(Fraction(1, 10 ** len(decimals))) else None
    return None
