"""What the text of a question shows: its formulas, and what its words ask for."""

import itertools
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from agents.maths.bare import bare_formulas, with_times_sign
from agents.maths.latex import tree_latex
from agents.maths.parser import readings
from agents.maths.schema import Kind, Locale, Operation
from agents.maths.tree import MathsError, Node

_VOCABULARY = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))


def _any_of(patterns: str) -> re.Pattern[str]:
    options = "|".join(sorted(patterns.split(), key=len, reverse=True)).replace("_", r"\s+")
    return re.compile(f"(?:(?<![a-z])|(?![a-z]))(?:{options})(?:(?![a-z])|(?<![a-z]))")


_OPERATIONS: dict[Operation, re.Pattern[str]] = {
    name: _any_of(cues) for name, cues in _VOCABULARY["operations"].items()
}
_FORMS: dict[Kind, re.Pattern[str]] = {name: _any_of(cues) for name, cues in _VOCABULARY["forms"].items()}
_NEUTRAL, _MODIFIERS = _any_of(_VOCABULARY["neutral"]), _any_of(_VOCABULARY["modifiers"])
_METHODS, _SELECTING, _APPROXIMATE, _COUNTING, _ESTIMATE = (
    _any_of(_VOCABULARY[name]) for name in ("methods", "selecting", "approximate", "counting", "estimate")
)

_MATHS = re.compile(r"\$\$(.+?)\$\$|(?<!\\)\$([^$]+?)\$(?!\d)|\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
_NUMBERING = re.compile(
    r"^\W*(?:(?:question|exercice|exercise)\s*\d+\W+|(?:\d{1,2}|[a-h])[.)]\**\s)"
    r"|\(question \d+\)|[(\[]\d+(?:[.,]5)? (?:points?|pts?|marks?)[)\]]",
    re.IGNORECASE,
)
_PLACES = {"unité": 0, "entier": 0, "whole": 0, "integer": 0, "dixième": 1, "tenth": 1, "centième": 2, "hundredth": 2}
_PLACES |= {"millième": 3, "thousandth": 3, "one": 1, "two": 2, "three": 3}
_ROUNDING = re.compile(
    r"(?:\bau |à l['’]|to the nearest )"
    r"(?P<word>unité|entier|whole|integer|dixième|tenth|centième|hundredth|millième|thousandth)"
    r"(?: number| près)?|(?:correct )?to \$?(?P<places>\d|one|two|three)\$? (?:decimal places?|d\.?p\b)"
    r"|à \$?(?:10\^\{-(?P<power>\d)\}|0(?:,|\{,\})(?P<zeros>0*)1)\$? près"
)
_TEMPLATE = re.compile(r"(?:sous la|in the) forme? \$([^$=]*[a-z][^$=]*)\$(?:,? (?:où|avec|where|with) [^.]*)?")
_BLANK = re.compile(r"[\d})$]\s*=\s*(?:\$\s*)?(?:\?|\\[lc]?dots|\\square)")
_NUMBER_SET = re.compile(
    r"\\mathbb\s*\{?[NZDQC]|[ℕℤ𝔻ℚℂ]"
    r"|(?:\b(?i:dans|sur|in|on|over)\b|∈)[\s$]*(?:\\\(\s*)?(?:\\[a-z]*\s*\{?|I)?[NZDQC]\b"
)
"""A set of numbers other than ℝ, however it is typed. The solver works in ℝ alone."""
_FREQUENCY_TABLE = re.compile(r"^\s*\|[^|]*\|(.+)\n[\s|:-]+\n\s*\|\W*(?:effectif|frequency)[^|]*\|(.+)", re.I | re.M)


@dataclass(frozen=True)
class QuestionWording:
    formulas: list[Node]
    """They are in order, with the numbers in its sentences. A list of values is one node."""
    all_read: bool
    typeset: bool
    """It marks some formula as one, so its numbers are not only dates and quantities."""
    operations: list[Operation]
    forms: list[Kind]
    step: Fraction | None
    """This is what to round to."""
    frequencies: tuple[list[Node], list[Node]] | None
    pairs: list[str]
    """Each is two points that the sentences name together, as `AB`."""
    modified: bool
    """A word such as "twice" or "smallest" may change what is asked."""
    direct: bool
    """The sentences that ask are made of words that we know."""
    plain: bool
    """So are all the others."""
    selects: bool
    """It may keep only some solutions: the positive ones, the whole ones, those in a domain."""
    approximates: bool
    counts: bool
    """It asks how many, so the result may be rounded either way."""
    estimates: bool


def read_wording(text: str, locale: Locale) -> QuestionWording:
    text = _NUMBERING.sub("", text.replace("§", " ")).replace("**", "")
    text = _TEMPLATE.sub(lambda form: "vertex form" if re.search(r"\)\^\{?2", form[1]) else "simplify", text)
    if _BLANK.search(text):
        text += " calculate"
    rounding = _ROUNDING.search(text)
    text = _ROUNDING.sub(" ", text, count=1)
    table = _FREQUENCY_TABLE.search(text)
    frequencies = _table(table, locale) if table else None
    if table and frequencies:
        text = text.replace(table[0], " ")
    prose, sources = _split(text)
    trees = [_formula(source, locale) for source in sources]
    words = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", prose.lower())).replace("’", "'")
    words = _METHODS.sub(" ", unicodedata.normalize("NFC", words))
    pairs = re.findall(r"\b[A-Z]{2}\b", prose)
    sentences = [(sentence, _unknown(sentence, pairs)) for sentence in re.split(r"[.?!。．？\n]", words)]
    asking = [unknown for sentence, unknown in sentences if any(cue.search(sentence) for cue in _OPERATIONS.values())]
    modified = any(_MODIFIERS.search(unknown) for _, unknown in sentences)
    operations = [name for name, cue in _OPERATIONS.items() if cue.search(words)]
    in_other_set = bool(_NUMBER_SET.search(text))
    return QuestionWording(
        formulas=_with_lists(prose, trees),
        all_read=None not in trees and not in_other_set,
        typeset=bool(_MATHS.search(text)),
        operations=operations,
        forms=[name for name, cue in _FORMS.items() if cue.search(words)],
        step=_step(rounding) if rounding else None,
        frequencies=frequencies,
        pairs=pairs,
        modified=modified or ("round" in operations and not rounding),
        direct=bool(asking) and not any(asking),
        plain=not any(unknown for _, unknown in sentences),
        selects=in_other_set or bool(_SELECTING.search(words)),
        approximates=bool(_APPROXIMATE.search(words)),
        counts=bool(_COUNTING.search(words)),
        estimates=bool(_ESTIMATE.search(words)),
    )


def _unknown(sentence: str, pairs: list[str]) -> str:
    for known in (*_FORMS.values(), *_OPERATIONS.values(), _NEUTRAL):
        sentence = known.sub(" ", sentence)
    names = {pair.lower() for pair in pairs}
    words = re.findall(r"[^\W\d_]+", sentence)
    return " ".join(word for word in words if not (word.isascii() and len(word) == 1) and word not in names)


def with_typeset_formulas(text: str, locale: Locale) -> str:
    """Sets in LaTeX each formula that was typed without `$`. Lone numbers stay in the sentence."""

    def typeset(prose: str) -> str:
        for start, end in reversed(list(bare_formulas(prose))):
            source = with_times_sign(prose[start:end])
            tree = _formula(source, locale)
            if tree is None or tree.op in ("number", "list") or re.search(r"=\s*$|^[\d.,]+[a-z]{2,}$|^\d+h", source):
                continue
            # The tree would show a division sign, or a ratio's colon, as a fraction.
            latex = _as_typed(source) if re.search("[:÷]", source) else tree_latex(tree, locale).strip()
            if latex and re.search("[×*]", source) and not tree.symbols:  # The tree has lost the sign of 4 × (7 − 2).
                latex = re.sub(r"(?<=[\d})]) (?=\\left\()", r" \\times ", latex)
            prose = f"{prose[:start]}${latex}${prose[end:]}" if latex else prose
        return prose

    edges = [0, *(edge for marked in _MATHS.finditer(text) for edge in marked.span()), len(text)]
    pieces = [text[start:end] for start, end in itertools.pairwise(edges)]
    return "".join(piece if place % 2 else typeset(piece) for place, piece in enumerate(pieces))


def _as_typed(source: str) -> str | None:
    if not re.fullmatch(r"[-+×÷:/()\d ]+", source):
        return None
    return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", source).replace("÷", r"\div ").replace("×", r"\times ")


def formula_sources(text: str) -> list[str]:
    """Returns the formulas of a question as they were typed, with or without `$`."""
    return _split(text)[1]


def _split(text: str) -> tuple[str, list[str]]:
    """Returns the prose, with § for each formula, and the formulas."""
    prose, sources = "", []
    pieces = _MATHS.split(text)
    for index in range(0, len(pieces), 5):
        between = pieces[index]
        position = 0
        for start, end in bare_formulas(between):
            prose += between[position:start] + " § "
            sources.append(with_times_sign(between[start:end]))
            position = end
        prose += between[position:]
        if marked := next(filter(None, pieces[index + 1 : index + 5]), None):
            prose += " § "
            sources.append(marked)
    return prose, sources


def _formula(source: str, locale: Locale) -> Node | None:
    source = re.sub(r"(?:=\s*(?:\?|\\[lc]?dots|\\square)?|[,;])\s*$", "", source.strip())
    source = re.sub(r"^\s*([a-z])\s*(?::|\\colon)\s*([a-z])\s*(?:\\mapsto|↦)", r"\1(\2)=", source)
    source = re.sub(r"^\s*\(E_?\d?\)\s*:", "", source)
    try:
        return read_formula(source, locale)
    except MathsError:
        return None


def read_formula(source: str, locale: Locale) -> Node:
    options = readings(source, locale)
    if re.fullmatch(r"\s*[A-Z]\s*(?:\\left)?\(.*,.*\)\s*", source):  # A(1,2) is a point in any language
        return next((option for option in options if option.op == "named"), options[0])
    return options[0]


def is_numeral(node: Node) -> bool:
    return node.unsigned.op == "number"


def _with_lists(prose: str, trees: list[Node | None]) -> list[Node]:
    """Numbers with only commas between them make one list."""
    formulas: list[Node] = []
    for gap, tree in zip(prose.split("§"), trees, strict=False):
        if tree is None:
            continue
        values = tree.args if tree.op == "list" else (tree,)
        if formulas and formulas[-1].op in ("percent", "fraction") and gap.strip() in ("de", "of") and is_numeral(tree):
            formulas[-1] = Node("product", (formulas[-1], tree))
        elif not all(map(is_numeral, values)):
            formulas += values
        elif formulas and formulas[-1].op == "list" and re.fullmatch(r"[\s,;、，]*(?:and|et)?\s*", gap):
            formulas[-1] = Node("list", formulas[-1].args + values)
        else:
            formulas.append(Node("list", values))
    return [node.args[0] if node.op == "list" and len(node.args) == 1 else node for node in formulas]


def _table(rows: re.Match[str], locale: Locale) -> tuple[list[Node], list[Node]] | None:
    cells = [[_formula(cell, locale) for cell in row.strip(" |").split("|")] for row in rows.groups()]
    values, counts = ([cell for cell in row if cell and is_numeral(cell)] for row in cells)
    return (values, counts) if len(values) == len(counts) == len(cells[0]) == len(cells[1]) else None


def _step(found: re.Match[str]) -> Fraction:
    places = found["word"] or found["places"] or found["power"] or str(len(found["zeros"]) + 1)
    return Fraction(1, 10 ** (_PLACES[places] if places in _PLACES else int(places)))
