"""From phone typing, ASCII or LaTeX to one stream of tokens."""

import re
import unicodedata
from typing import NamedTuple

from agents.maths.tree import MathsError

MOST_CHARACTERS = 600


class Token(NamedTuple):
    kind: str
    """It is number, symbol, constant, function, or the sign itself."""
    text: str = ""


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, words in spellings.items() for spelling in words.split()}


_FUNCTIONS = _table(
    {name: name for name in re.findall(r"\w+", "sin cos tan sec cot sinh cosh tanh exp ln floor conjugate")}
    | {"log": "log lg", "abs": "abs", "csc": "csc cosec", "ceiling": "ceil ceiling", "matrix": "matrix"}
    | {f"a{name}": f"a{name} arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
    | {"sech": "sech", "csch": "csch cosech", "coth": "coth", "max": "max", "min": "min"}
    | {"gcd": "gcd hcf pgcd", "lcm": "lcm ppcm", "factorial": "factorial", "sign": "sgn signum"}
)
_GREEK = dict(
    zip(
        re.findall(r"\w+", "alpha beta gamma delta epsilon theta lambda mu rho sigma tau phi varphi omega Delta Omega"),
        "αβγδεθλμρστφφωΔΩ",
        strict=True,
    )
)
_GREEK |= {"varepsilon": "ε", "zeta": "ζ", "eta": "η", "kappa": "κ", "nu": "ν", "xi": "ξ", "chi": "χ", "psi": "ψ"}
_GREEK |= {"Gamma": "Γ", "Theta": "Θ", "Lambda": "Λ", "Sigma": "Σ", "Phi": "Φ", "Psi": "Ψ", "vartheta": "θ"}
_WORDS = _table(
    {"√": "sqrt racine rac root", "∛": "cbrt", "∞": "inf infty infinity infini oo", "π": "pi", "*": "fois times"}
    | {"or": "or ou", "and": "and et", "not": "not", "∪": "union", "∩": "inter", "∈": "in", "-": "moins minus negative"}
    | {"+": "plus", "/": "sur over", "%": "percent pourcent", "binom": "binomial"}
)
_COMMANDS = _table(
    {"frac": "frac dfrac tfrac cfrac", "binom": "binom dbinom tbinom", "*": "times cdot ast", "÷": "div"}
    | {"<=": "le leq leqslant", ">=": "ge geq geqslant", "<": "lt", ">": "gt", "!=": "ne neq", "=": "approx simeq"}
    | {"∪": "cup", "∩": "cap", "∖": "setminus backslash smallsetminus", "∅": "emptyset varnothing empty", "ℝ": "R"}
    | {"±": "pm", "or": "lor vee", "and": "land wedge", "|": "vert lvert rvert mid", "\\{": "lbrace", "\\}": "rbrace"}
    | {"[": "lbrack", "]": "rbrack", "(": "lparen langle", ")": "rparen rangle"}
    | {"√": "sqrt", "∞": "infty", "π": "pi", "∈": "in", "over": "over", "choose": "choose"}
)
_SIGNS = _table(
    {"-": "− – — ‐ ‑ ➖ ー", "+": "➕", "*": "× · ⋅ ∙ • ∗ ✕ ✖", "÷": "➗", "/": "⁄ ∕", "^": "** ˆ", "=": "== ≈ ≃"}
    | {"<=": "≤ ⩽ ≦ =<", ">=": "≥ ⩾ ≧ =>", "!=": "≠ <> =/= #", "±": "+/-", "∅": "Ø ø ⌀", ";": "、", "∞": "♾"}
)
_PLAIN_SIGNS = frozenset([*"+-*/÷^=<>()[]{}|,;:%!±√∛∞∪∩∖∈∅ℝ&_", "<=", ">=", "\\{", "\\}", "\\\\"])

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ", "₀₁₂₃₄₅₆₇₈₉ₙ"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE if pattern.startswith("(?#any case)") else 0), replacement)
    for pattern, replacement in [
        (r"\\\\(?:\[\d+\w\w\])?", "⏎"),
        (r"\\m(left|right)(?![a-z])", r"\\\1"),
        (r"^\*\*(.+)\*\*\.?$", r"\1"),
        (r"^<([^<>=]+,[^<>=]+)>$", r"(\1)"),
        (r":=", "="),
        (r"(?<=\d) (?:out of|in) (?=\d)", "/"),
        (r"([÷:]|\\div)\s*(\d+/\d+)", r"\1(\2)"),
        (r"\\mp(?![a-z])|∓", "±-"),
        (r"\\ell(?![a-z])|\\([ij])math(?![a-z])", lambda letter: f" {letter[1] or 'l'} "),
        (r"(?#any case)(?<=[Rℝ])\s*\\(?=[\[\]][^;,]+[;,])|\bpriv[ée] de\b", "∖"),
        (r"(\d[.,]\d{0,6}?)(\d{1,6}?)\2+ ?(?:\.{2,}|⋯|\\[lc]?dots)", r"\1\\overline{\2}"),
        (r"(\d[.,])(\d) ?\.{3} ?(?=%)", r"\1\\overline{\2}"),
        (r"(?<=\d) ?(?:\.{3}|⋯|\\[lc]?dots)", ""),
        (r"(\d)[\u0307\u0323](\d*)(\d)[\u0307\u0323]", r"\\overline{\1\2\3}"),
        (r"(?:\d[\u0304\u0305\u0307])+", lambda run: r"\overline{" + run[0][::2] + "}"),
        (r"(?#any case)(\d[.,]\d*?)(\d)\2* ?(?:recurring|repeating|rec\b|r$)", r"\1\\overline{\2}"),
        (r"^(-?\d+[.,]\d*)\((\d+)\)$", r"\1\\overline{\2}"),
        (r"(?<=\d)(\s*\\[dt]?frac)\s*(\d)\s*(\d)(?![\d.,])", r"\1{\2}{\3}"),
        (r"\b([a-z])\s*(?:\\notin|∉)", r" not \1∈"),
        (r"\broot\(([^(),]+),\s*(\d+)\)", r"√[\2](\1)"),
        (r"(^|=)\s*\+-", r"\1±"),
        (r"\bminf\b", "-∞"),
        (r"\\dot\s*\{(\d)\}(\d*)\\dot\s*\{(\d)\}", r"\\overline{\1\2\3}"),
        (r"(\d,\d+)\.(?=10\s*\^)", r"\1×"),
        (r"\\left\s*(?:\\\||\\[lr]?Vert|\||\\l?vert)|\\lvert|\\lVert", " abs("),
        (r"\\right\s*(?:\\\||\\[lr]?Vert|\||\\r?vert)|\\rvert|\\rVert", ")"),
        (r"\\\||‖", "|"),
        (r"\\left\s*\\\{\s*\\begin\{\w+\}(?:\{[lcr]+\})?(.*?)\\end\{\w+\}\s*\\right\.", r"⟪\1⟫"),
        (r"\\begin\{(?:[dr]?cases|aligned)\}(.*?)\\end\{\w+\}", r"⟪\1⟫"),
        (r"⟪.*?⟫", lambda rows: "(" + re.sub(r"[,.]?\s*⏎", " and ", rows[0][1:-1].replace("&", "").strip(" ⏎.")) + ")"),
        (r"\\begin\{(?:[pb]?matrix|array)\}(?:\{[lcr]+\})?", "⟦"),
        (r"(?:⏎\s*)?\\end\{(?:[pb]?matrix|array)\}", "⟧"),
        (r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle)(?![a-zA-Z])|\\[!()\[\]]|\\?\$", ""),
        (r"\\[,;: ]|~|\\q?quad|\\(?:thin|nobreak)space", " "),
        (r"\\(?:vec|overrightarrow)\s*(?:\{\s*(\w+)\s*\}|(\w))", r"⟨\1\2⟩"),
        (r"\\(?:mathbb|mathbf)\s*(?:\{\s*R\s*\}|R)|\bIR\b", "ℝ"),
        (r"\\(?:overline|bar)\s*\{(?=[^{}]*i[^{}]*\})", " conjugate{"),
        (r"(?<=[\d}])\s*\\(?:text|mbox)\s*\{\s*(?!and|cent|doz|hund|thou|mill|bill|min|km)[a-z]{4}[a-z ]*\}\s*$", ""),
        (r"\\exponentialE", " e"),
        (r"\\imaginaryI", " i"),
        (r"\\(?:text\w*|math(?:rm|it|bf|cal|scr)|mbox|operatorname)\s*\{([^{}]*)\}", r" \1 "),
        (r"\\(?:boxed|fbox|num|np|mathbf|boldsymbol)(?![a-zA-Z])", ""),
        (r"\\lfloor", " floor("),
        (r"\\lceil", " ceiling("),
        (r"\\rfloor|\\rceil", ")"),
        (r"\^\s*(?:\{\s*\\circ\s*\}|\\circ)|\\degree", "°"),
        (r"\\%", "%"),
        (r"%(?=(?:pi|e|i)\b)", ""),
        (r"(?#any case)\bracine\s+cubique(?:\s+de)?|\bcube\s+root(?:\s+of)?", "∛"),
        (r"(?#any case)(?<![a-z])(?:racine(?:\s+carr[ée]e?)?(?:\s+de\b)?|(?:square\s+)?root\s+of\b)", "√"),
        (r"(?#any case)\s*\b(?:au\s+carr[ée]|squared)\b", "^{2}"),
        (r"(?#any case)\s*\b(?:au\s+cube|cubed)\b", "^{3}"),
        (r"(?#any case)\b(?:puissance|exposant|to\s+the\s+power(?:\s+of)?)\b", "^"),
        (r"(?#any case)\bl['’]infini\b", "∞"),
        (r"(?#any case)\bappartient\s+[àa]\b", "∈"),
        (r"(?#any case)(?:l['’])?\b(?:ensemble\s+)?vide\b|(?:the\s+)?\bempty(?:\s+set)?\b|无解|解なし|空集合?", "∅"),
        (r"(?#any case)(?:il\s+n['’]y\s+a\s+)?\b(?:pas\s+de|aucune?|no)\s+(?:real\s+)?solutions?(?:\s+réelles?)?", "∅"),
        (r"(?#any case)^(?:there (?:are|is) )?(?:∅|no (?:real )?roots?)$|^impossible$", "∅"),
        (r"(?#any case)^\s*(?:none|aucune?)\s*$", "∅"),
        (r"(?#any case)\btous\s+les\s+r[ée]els\b|\ball\s+real(?:s|\s+numbers)\b", "ℝ"),
        (r"或者?|または", " or "),
        (r"且|かつ", " and "),
        (r"(?<=[\[\])}])\s*[Uu]\s*(?=[\[\]({]|\\\{)", "∪"),
        (r"(^\s*|[=∈]\s*)R(?=\s*(?:\\?\{|\\\s|\\setminus|\\backslash|∖|[-−]\s*\\?\{|\^?\{?[*+]\}?\s*$))", r"\1ℝ"),
        (r"ℝ\s*(?:\\\s*|[-−]\s*)?(?=\\?\{)", "ℝ∖"),
        (r"ℝ\s*(?:[_^]?\{?\+\}?\^?\{?\*\}?|\^?\{?\*\}?[_^]?\{?\+\}?)", "]0;∞["),
        (r"ℝ\s*(?:[_^]?\{?-\}?\^?\{?\*\}?|\^?\{?\*\}?[_^]?\{?-\}?)\s*$", "]-∞;0["),
        (r"ℝ\s*[_^]?\{?\+\}?", "[0;∞["),
        (r"ℝ\s*[_^]?\{?-\}?\s*$", "]-∞;0]"),
        (r"ℝ\s*\^?\{?\*\}?", r"ℝ∖\\{0\\}"),
        (r"[\s.。]+$", ""),
    ]
]
_TOKEN = re.compile(r"\\[a-zA-Z]+|[a-zA-Z]+|⟨\w+⟩|\\[{}]|\+/-|=/=|\*\*|[<>=]=|=[<>]|<>|!=|\S")
_SUBSCRIPT = re.compile(r"_\s*(?:\{([\w +,-]{1,12})\}|(\d+|[^\W_]))|(\d{1,2})(?![\d.])")
_EXPONENT = re.compile(r"[eE]([+-]?\d{1,4})(?![\d.a-z])")
_RECURRING = re.compile(r"\\(?:overline|bar|dot)\s*\{(\d{1,12})\}")


def normalise(text: str) -> str:
    """Gives one spelling to what keyboards and LaTeX write in several ways."""
    if len(text) > MOST_CHARACTERS:
        raise MathsError("too_long")
    text = re.sub(f"[{_RAISED}]+", lambda run: "^{" + unicodedata.normalize("NFKC", run[0]) + "}", text)
    text = re.sub(f"[{_LOWERED}]+", lambda run: "_{" + unicodedata.normalize("NFKC", run[0]) + "}", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
    text = unicodedata.normalize("NFKC", text.replace("ℝ", r"\R ").replace("′", "'")).replace(r"\R ", "ℝ")
    text = " ".join(re.sub("[\u200b-\u200f\u2060-\u2064\ufe0f\ufeff]", "", text).split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return text.strip()


def tokenise(text: str, decimal_comma: bool) -> list[Token]:
    """Split normalised text."""
    tokens: list[Token] = []
    position = depth = 0
    while match := _TOKEN.search(text, position):
        piece, position = match[0], match.end()
        if re.match(r"\.?[0-9]", text[match.start() : match.start() + 2]):
            position = _number(text, match.start(), decimal_comma, depth > 0, tokens)
            continue
        tokens += _tokens_of(piece)
        depth += (piece in ("(", "[", "{", "\\{")) - (piece in (")", "]", "}", "\\}"))
        if tokens[-1].kind == "symbol":
            if subscript := _SUBSCRIPT.match(text, position):
                index = (subscript[1] or subscript[2] or subscript[3]).replace(" ", "")
                tokens[-1], position = Token("symbol", f"{tokens[-1].text}_{index}"), subscript.end()
            while text[position : position + 1] in ("'", "’"):
                tokens[-1], position = Token("symbol", tokens[-1].text + "'"), position + 1
    return tokens


def _number(text: str, start: int, decimal_comma: bool, in_brackets: bool, tokens: list[Token]) -> int:
    thousands = " " if decimal_comma else r" |\{,\}" if in_brackets else r" |\{,\}|,"
    point = r"\.|\{,\}|," if decimal_comma else r"\.|\{,\}"
    match = re.compile(
        rf"([1-9]\d{{0,2}}(?:(?:{thousands})\d{{3}}(?!\d))+|\d*)"
        rf"(?:(?:{point})(\d{{3}}(?: \d{{3}})* \d{{1,3}}(?![\d/])|\d+|(?=\\(?:overline|bar|dot))))?",
        re.ASCII,
    ).match(text, start)
    assert match
    whole, decimals, end = re.sub(r"\D", "", match[1]) or "0", (match[2] or "").replace(" ", ""), match.end()
    if match[2] is not None and (recurring := _RECURRING.match(text, end)):
        top = int(whole + decimals + recurring[1]) - int(whole + decimals)
        bottom = int("9" * len(recurring[1]) + "0" * len(decimals))
        tokens += [Token("("), Token("number", str(top)), Token("/"), Token("number", str(bottom)), Token(")")]
        return recurring.end()
    digits = f"{whole}.{decimals}" if decimals else whole
    exponent = _EXPONENT.match(text, end)
    if exponent and (exponent[0] not in ("e-1", "e+1") or decimals):  # 2e-1 is more likely about Euler's number
        sign = [Token("-")] if exponent[1].startswith("-") else []
        tokens += [Token("{"), Token("number", digits), Token("*"), Token("number", "10"), Token("^"), *sign]
        tokens += [Token("number", exponent[1].lstrip("+-")), Token("}")]
        return exponent.end()
    tokens.append(Token("number", digits))
    return end


def _tokens_of(piece: str) -> list[Token]:
    if piece.startswith("⟨") and len(piece) > 2:
        return [Token("symbol", "→" + piece[1:-1])]
    if re.fullmatch(r"\\[a-zA-Z]+", piece):
        name = piece[1:]
        if name in _COMMANDS:
            return [_sign(_COMMANDS[name])]
        if name in _GREEK:
            return [Token("symbol", _GREEK[name])]
        if name in _FUNCTIONS:
            return _letters(name)
        raise MathsError("unknown_sign")
    if piece.isascii() and piece.isalpha():
        return _letters(piece)
    sign = _SIGNS.get(piece, piece)
    if sign in _PLAIN_SIGNS or sign in ("!=", "π", "⟦", "⟧", "⏎", "°"):
        return [_sign(sign)]
    if sign in _GREEK.values():
        return [Token("symbol", sign)]
    raise MathsError("words" if sign.isalpha() else "unknown_sign")


def _sign(sign: str) -> Token:
    return Token("constant", "pi") if sign == "π" else Token(sign)


_NAMES_IN_A_RUN = re.compile(
    "|".join(sorted({*_FUNCTIONS, *_GREEK, "sqrt", "pi"} - {"lg", "mu", "nu", "xi", "sec"}, key=len, reverse=True))
    + "|."
)


def is_maths_word(word: str) -> bool:
    """Tells whether a word names a function, a sign or a Greek letter."""
    return word in _GREEK or word in _GREEK.values() or word.lower() in _FUNCTIONS or word.lower() in _WORDS


def _letters(run: str) -> list[Token]:
    """`2xy` and `xsqrt(2)` are products, but `bonjour` is not."""
    if run in _GREEK and run not in ("nu", "xi"):
        return [Token("symbol", _GREEK[run])]
    if run.lower() in _WORDS:
        return [_sign(_WORDS[run.lower()])]
    if run.lower() in _FUNCTIONS:
        return [Token("function", _FUNCTIONS[run.lower()])]
    if len(run) == 1:
        return [Token("constant" if run in "ei" else "symbol", run)]
    parts = _NAMES_IN_A_RUN.findall(run)
    letters = [part for part in parts if len(part) == 1]
    could_be_word = re.search("[aeiou]", run, re.IGNORECASE) or len(set(letters)) < len(letters)
    if len(letters) > 3 and could_be_word and letters != sorted(set(letters)):
        raise MathsError("words")
    return [token for part in parts for token in _letters(part)]
