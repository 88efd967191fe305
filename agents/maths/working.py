"""Finding the result among the words and the working that a pupil types around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from agents.language import unaccented
from agents.maths.parser import parse
from agents.maths.schema import Locale
from agents.maths.tokens import is_maths_word
from agents.maths.tree import MathsError, Node
from agents.maths.units import meanings_of, read_quantity
from agents.maths.values import inexact, same_value, value_of


@dataclass(frozen=True)
class Candidate:
    """A part of an answer that may be its result."""

    text: str
    is_certain: bool
    """The pupil plainly offers it as the result, so it can be called wrong."""
    has_false_step: bool = False


_THEREFORE = re.compile(
    r"\b(?:so|therefore|thus|hence|then|donc|alors|d['’]o[uù]|soit|ainsi)\b|<=>|=>|-+>|[⇒⇔⟹⟺→∴]"
    r"|\\(?:[rR]ightarrow|Leftrightarrow|implies|iff|therefore)\b|所以|因此|解得|よって|したがって|だから|ゆえに",
    re.IGNORECASE,
)
_BECAUSE = re.compile(
    r"[,(]?\s*(?:\b(?:because|since|cos(?= [a-z]{2})|bc|car|parce qu|puisqu)(?:e?\b)|因为|なぜなら)", re.I
)
_CLAUSE_END = re.compile(r"\n|[,;.] |[，。；]")
_EQUALS = re.compile(r"(?<![<>!=/])[=＝≈≒](?![<>=/])|\\approx")
_WORD = re.compile(r"(?<![\\A-Za-z])(?:[^\W\d_²³π]|['’])+")
_INTRODUCES = re.compile(
    r"(?:\b(?:is|are|was|be|equals?|gives|get|makes|est|sont|vaut|valent|fait|font|de|a)|:|[是为為はが得]|等于|答え?)[\s:,，、：]*$"
)
_HEDGE = re.compile(
    r"(?:[\s,.!?。]|i think|i guess|i believe|maybe|probably|right|sir|miss|please|thanks|in total|altogether|exactly"
    r"|je pense|je crois|peut-etre|non|monsieur|madame|merci|en tout|au total|environ|approx\w*|roughly"
    r"|(?:to )?\d ?(?:d\.?p|s\.?f)|です|だと思います|かな|になります|吧|吗|左右)*"
)
# With one of these words, the number is not itself the answer.
_CHANGES_MEANING = re.compile(
    r"\b(?:not|no|never|nor|or|cannot|isnt|arent|wrong|false|except|than|least|most|under|over|above|below|between|half"
    r"|twice|double|triple|negative|minus|plus|times|squared?|cubed?|root|opposite|inverse|reciprocal|factorial|point"
    r"|ne|pas|jamais|ni|ou|faux|sauf|moins|entre|moitie|fois|carre|racine|oppose|virgule|mille|cents?|demie?s?|tiers"
    r"|(?:superieur|inferieur|hundred|thousand|[mb]illi|dozen|quart|third|halve|radian)\w*|\w+(?:ths?|iemes?|aines?))\b"
    r"(?<!length)(?<!width)(?<!month)(?<!depth)(?<!with)(?<!growth)|n['’]t|\bn['’]"
    r"|[不没非负負或十百千万亿億倍半成割折]|ない|ません|以[上下]|未満|大于|小于|より|マイナス|分之|分の"
)
_FALLS = re.compile(
    r"\b(?:decreas|fall|fell|drop|loss|down|reduc|baiss|diminu|perte)\w*|减少|下降|降低|減少|下が", re.IGNORECASE
)
_ASIDE = re.compile(r"\s*\((?:to )?(?:\d ?(?:d\.?p|s\.?f)\.?|[^\W\d_]{3}[^\d()=]*)\)$", re.IGNORECASE)
_PICTURES = re.compile("[\U0001f300-\U0001faff☺✅✔✓\ufe0f]")
_DERIVATIVE = re.compile(r"[dD][A-Za-z] ?/ ?d[a-z]")
_MOST_STEPS = 12


def candidates(answer: str, key: Node, locale: Locale, *, key_has_unit: bool) -> Iterator[Candidate]:
    """Yields each way to take a result from an answer that did not match as a whole."""
    text = _PICTURES.sub("", answer).strip()
    if not _CHANGES_MEANING.search(unaccented(aside[0].lower()) if (aside := _ASIDE.search(text)) else "not"):
        text = _ASIDE.sub("", text)
    text = re.sub(r"(?<=\d)!+$", "", text) if not key.has("call") else text
    text = _BECAUSE.split(text)[0]
    text = _THEREFORE.split(text)[-1].strip(" ,，、:\n")
    if "\n" in text and not key.is_expression:
        yield Candidate(" and ".join(filter(str.strip, text.splitlines())), is_certain=False)
    for clause in dict.fromkeys([text, _last_clause(text)]):
        if clause != answer:
            yield Candidate(clause, is_certain=True)
        inner = _inside_words(clause, key_has_unit=key_has_unit)
        if inner:
            yield inner
        for each in (inner.text, clause) if inner else (clause,):
            yield from _ends_of_chain(each, key, locale)


def _last_clause(text: str) -> str:
    """Drops earlier lines of working. `x = 4, x = 5` offers two answers, so it stays whole."""
    *earlier, last = [
        clause.strip() for clause in _CLAUSE_END.split(re.sub(r"\n\s*=", " =", text)) if clause.strip()
    ] or [""]
    is_working = all(
        re.search("[=<>≤≥]", clause) and not re.fullmatch(r"[A-Za-z] ?(?:[=<>≤≥]|[<>]=) ?[^=A-Za-z]+", clause)
        for clause in earlier
    )
    return last if is_working else text


def _inside_words(text: str, *, key_has_unit: bool) -> Candidate | None:
    """Finds the one formula of a sentence."""
    prose = [word for word in _WORD.finditer(text) if _is_prose(word[0], text[: word.start()], text[word.end() :])]
    if not prose:
        return None
    edges = [0, *(edge for word in prose for edge in word.span()), len(text)]
    gaps = [
        (start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if text[start:end].strip(" ,.:!?-")
    ]
    gaps = [gap for gap in gaps if re.search(r"[\d∅ℝπ]", text[slice(*gap)])]
    if not gaps:
        return None
    # In "the image of 3 is 7", the result is what the verb introduces.
    start, end = next((gap for gap in gaps[::-1] if _INTRODUCES.search(text[: gap[0]].lower())), gaps[0])
    before, after = unaccented(text[:start].lower()), unaccented(text[end:].lower())
    is_introduced, is_hedge = (
        bool(_INTRODUCES.search(text[:start].lower())),
        _HEDGE.fullmatch(after) or _HEDGE.fullmatch(text[end:]),
    )
    if _CHANGES_MEANING.search(f"{before} {after}") or (re.search(r"\d", after) and not is_hedge):
        return None
    if re.search(r"\d", before) and re.search(r"\b(?:and|et)\b|[和と]", before):
        return None
    if key_has_unit and re.match(r"\s*[^\W\d_]", after) and not is_hedge and re.search(r"\d\s*$", text[start:end]):
        return None  # The word may be a unit that the table lacks.
    formula = text[start:end].strip(" ,:!?，、：。")
    if _FALLS.search(text[:start] + text[end:]) and not formula.startswith(("-", "−")):
        return Candidate("-" + formula, is_certain=False)
    return Candidate(formula, is_certain=bool(is_hedge) and (is_introduced or not before.strip()))


def _is_prose(word: str, before: str, after: str) -> bool:
    follows_number = bool(re.search(r"(?:[\dπ)] ?|/)$", before))
    if is_maths_word(word) and not (word.lower() in ("max", "min") and not follows_number and after[:1] != "("):
        return False
    if follows_number and meanings_of(word):
        return False
    if len(word) == 1 and word.isascii():  # "I think" and "il y a", but not "a + 1"
        return (
            word in "Iiay"
            and bool(re.match(r" (?:[a-z]{2}|a |\d)", after))
            and not re.search(r"[-+*/=] ?$|\d$", before)
        )
    is_in_formula = re.search(r"[-+*/^\d(]$", before) or re.match(r"[+*/^\d(²³]|-\w(?![a-z])", after)
    return not (word.isascii() and is_in_formula and len(word) < 4)


def _ends_of_chain(text: str, key: Node, locale: Locale) -> Iterator[Candidate]:
    """Takes the result of `name = step = result`. An exact result may also be followed by its rounding."""
    pieces = [piece.strip() for piece in _EQUALS.split(text)]
    if not 2 <= len(pieces) <= _MOST_STEPS or not all(pieces[1:]):
        return
    if any(re.search(r"\d\s*(?:\b(?:or|ou|and|et)\b|[,;] |;)", piece) for piece in pieces[1:-1]):
        return  # These are several equations.
    if key.is_statement:
        if len(pieces) == 2:
            return
        name, pieces = f"{pieces[0]} = ", pieces[1:]
    else:
        name = ""
    trees = [None if _DERIVATIVE.fullmatch(piece) else _step(piece, locale) for piece in pieces]
    letters = key.symbols if key.is_expression else frozenset()
    if (
        len(pieces) == 2
        and trees[0]
        and _has_unknown(trees[0], letters)
        and not re.search(r"\d ?[mgsh] ?[×*x÷/]", text)
    ):
        return
    if trees[0] is None and _CHANGES_MEANING.search(re.sub(r"\(.*\)", "", unaccented(pieces[0].lower()))):
        return
    steps = [tree for tree in trees if tree and tree.is_expression and tree.symbols <= letters]
    is_false = not all(map(_leads_to, steps, steps[1:]))
    yield Candidate(name + pieces[-1], is_certain=trees[-1] is not None, has_false_step=is_false)
    if len(steps) > 1 and not is_false and trees[-2] is steps[-2]:
        yield Candidate(name + pieces[-2], is_certain=False)


def _step(piece: str, locale: Locale) -> Node | None:
    """Returns None for a name in words, and for a step with units, whose values cannot be compared as they are."""
    try:
        quantity = read_quantity(piece)
        if quantity and not quantity.could_be_letter:
            return Node("list")
        return parse(re.sub(r"(?<=[\d)]) ?[xX] ?(?=\d)", "×", piece), locale)
    except MathsError:
        return None


def _has_unknown(side: Node, letters: frozenset[str]) -> bool:
    """Tells `2x + 1`, which is one side of an equation, from `Q3 - Q1` and `b² - 4ac`, which name a result."""
    if side.op == "symbol":
        return side.text in letters
    unknowns = {name for name in side.symbols if len(name) == 1 and name.islower()}
    is_call = side.op == "product" and side.args[0].op == "symbol" and side.args[-1].op == "group"
    if unknowns != side.symbols or not unknowns or is_call or (letters and unknowns == letters):
        return False
    return not unknowns & set("fgh") and (len(unknowns) == 1 or bool(unknowns & set("xyz")))


def _leads_to(step: Node, following: Node) -> bool:
    """A step may be rounded, be turned into a percentage, or be carried on as in `3 × 4 = 12 + 5`."""
    try:
        if same_value(step, following) or is_rounding(following, step):
            return True
        if following.op == "percent" and (same_value(step, following.args[0]) or is_rounding(following.args[0], step)):
            return True
        if following.text == "degrees" or step.has("call"):
            return True  # An angle may be in degrees without its sign.
        return following.op in ("sum", "product", "fraction") and _leads_to(step, following.args[0])
    except MathsError:
        return False


def is_rounding(written: Node, exact: Node) -> bool:
    """Tells whether a numeral is an exact value, rounded or cut at its last digit."""
    numeral = written.unsigned.args[0] if written.unsigned.op == "percent" else written.unsigned
    if numeral.op != "number" or exact.symbols:
        return False
    value = value_of(exact)
    if isinstance(value, Fraction) and value.denominator == 1:
        return False
    step = Fraction(1, 10 ** len(numeral.text.partition(".")[2])) / (100 if written.has("percent") else 1)
    return bool(abs(inexact(value_of(written)) - inexact(value)) < inexact(step))
