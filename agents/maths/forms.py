"""Whether an answer is written in the form asked. Its value is judged elsewhere."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import sympy

from agents.maths.schema import Kind, Locale
from agents.maths.symbolic import to_sympy
from agents.maths.tree import COLLECTIONS, Node, is_label, number
from agents.maths.unfinished import unfinished_fault
from agents.maths.values import value_of

EXPRESSION_KINDS = ("factored", "expanded", "reduced", "single_fraction", "completed_square", "scientific", "decimal")


def form_fault(answer: Node, key: Node | None, kind: Kind, locale: Locale) -> str | None:
    """Returns the code of what is amiss, or None."""
    if any(_includes_infinity(node) for node in answer.walk()):
        return "closed_infinity"
    if kind in EXPRESSION_KINDS and answer.is_equation and key is not None and key.is_equation:
        return next(filter(None, (form_fault(side, None, kind, locale) for side in answer.args)), None)
    if kind in EXPRESSION_KINDS and not answer.is_expression:
        return "wrong_shape"
    wants_solutions = kind in ("set", "interval", "tuple") or (key is not None and key.op in COLLECTIONS)
    if wants_solutions and not is_solved(answer) and (key is None or is_solved(key)):
        return "not_solved"
    if key is not None and (fault := unfinished_fault(answer, key, kind)):
        return fault
    match kind:
        case "factored":
            met = _is_factored(answer, key)
        case "expanded":
            met = _is_expanded(answer)
        case "reduced":
            met = _is_reduced(answer) or (key is not None and _is_one_power(key) and _is_one_power(answer))
        case "lowest_terms":
            met = _is_in_lowest_terms(answer, key)
        case "single_fraction":
            met = _is_single_fraction(answer, key)
        case "completed_square":
            met = _is_completed_square(answer)
        case "scientific":
            met = _is_scientific(answer.unsigned)
        case "rational_denominator":
            under_roots = [node.args[0] for node in answer.walk() if node.op == "root"]
            met = not any(map(_is_irrational, _denominators(answer))) and not _has_division(*under_roots)
        case "decimal":
            written = answer.unsigned
            is_percentage = key is not None and key.unsigned.op == written.op == "percent"
            met = (written.args[0] if written.text == "degrees" else written).op == "number" or is_percentage
        case "equation":
            met = answer.is_equation or (key is not None and not key.is_equation)
        case "set":
            # French schools insist on the braces; English ones list the solutions.
            bare_list = answer.op == "list" and not answer.has("relation") and locale == "fr"
            met = not bare_list and (key is not None or not answer.is_expression)
        case "tuple" if locale == "fr" and answer.op == "brackets" and answer.text == "[]":
            met = False  # that is an interval
        case "interval" | "tuple":
            met = key is not None or answer.has("brackets", "reals", "set")
        case _:
            met = True
    return None if met else f"not_{kind}"


def is_solved(answer: Node) -> bool:
    """In each relation, an unknown stands alone."""
    sides = [[side.bare for side in node.args if side.symbols] for node in answer.walk() if node.op == "relation"]
    return all(len(each) < 2 and all(is_label(side) and not side.has("call") for side in each) for each in sides)


def is_simplified(answer: Node) -> bool:
    """No fraction can be cancelled and no root of a number reduced."""
    fractions = [node for node in answer.walk() if node.op == "fraction"]
    roots = [node for node in answer.walk() if node.op == "root" and node.args[0].op == "number"]
    return all(map(_is_cancelled, fractions)) and all(map(_is_simplest_root, roots))


def _includes_infinity(node: Node) -> bool:
    return node.op == "brackets" and (
        (node.text[0] == "[" and node.args[0].has("infinity"))
        or (node.text[1] == "]" and node.args[-1].has("infinity"))
    )


def _integer(node: Node) -> int | None:
    """Returns the size of a whole number that is written as one."""
    node = node.unsigned
    return int(node.text) if node.op == "number" and node.text.isdigit() else None


def _terms(node: Node) -> tuple[Node, ...]:
    node = node.bare
    return node.args if node.op == "sum" else (node,)


def _factors(node: Node) -> Iterator[tuple[Node, int]]:
    """Yields each base with its whole exponent, which is negative in a denominator."""
    node = node.unsigned
    if node.op == "product":
        for factor in node.args:
            yield from _factors(factor)
    elif node.op == "fraction":
        yield from _factors(node.args[0])
        yield from ((base, -exponent) for base, exponent in _factors(node.args[1]))
    elif node.op == "power" and (size := _integer(node.args[1])) is not None:
        sign = -1 if node.args[1].bare.op == "negative" else 1
        yield from ((base, exponent * size * sign) for base, exponent in _factors(node.args[0]))
    else:
        yield node, 1


def _sums(node: Node) -> list[Node]:
    return [base for base, _ in _factors(node) if base.op == "sum" and base.symbols]


def _term_count(node: Node) -> int:
    """Counts the terms in inner brackets too: `(2x+3)-(x-1)` has four."""
    return sum(max(1, sum(map(_term_count, _sums(term)))) for term in _terms(node))


def _content(node: Node) -> int:
    """Returns the whole number that can be taken out."""
    return abs(int(sympy.expand(to_sympy(node)).as_content_primitive()[0].p))


def _is_factored(answer: Node, key: Node | None) -> bool:
    if not answer.symbols:
        if answer.unsigned.op == "sum":
            return key is not None and key.unsigned.op == "sum"
        as_primes = any(side and side.unsigned.op in ("product", "power") for side in (answer, key))
        sizes = [_integer(base) for base, _ in _factors(answer)]
        return not as_primes or None in sizes or all(map(sympy.isprime, sizes))
    key_is_product = key is not None and key.unsigned.op != "sum"
    # A key such as (2a-2)(a+5) shows that the teacher leaves numbers inside the brackets.
    numbers_may_stay = key is not None and key_is_product and any(_content(part) > 1 for part in _sums(key))
    for part in _sums(answer):
        expression = to_sympy(part)
        top, bottom = sympy.together(expression).as_numer_denom()
        pieces = [count for piece, count in sympy.factor_list(sympy.expand(top))[1] if piece.free_symbols]
        if sum(pieces) > 1 or bottom.free_symbols or (_content(part) > 1 and not numbers_may_stay):
            return False
        if _term_count(part) > len(sympy.Add.make_args(sympy.expand(expression))):
            return False
    if answer.unsigned.op == "sum" and key is not None and key_is_product:
        return sum(abs(exponent) for base, exponent in _factors(key) if base.symbols) < 2  # x²-2 for (x-√2)(x+√2)
    return True


def _is_expanded(node: Node) -> bool:
    return all(
        _is_expanded(term.bare)
        if term.bare.op == "sum"
        else not any(b.op == "sum" and e > 0 for b, e in _factors(term))
        for term in _terms(node)
    )


def _is_reduced(node: Node) -> bool:
    whole = node.unsigned
    if whole.op == "fraction" and any(part.unsigned.op == "sum" for part in whole.args):
        return all(map(_is_reduced, whole.args)) and _is_cancelled(whole) and not _has_division(*whole.args)
    terms = _terms(node)
    shapes = [_monomial(term) for term in terms]
    zero_term = len(terms) > 1 and any(term.unsigned == number(0) for term in terms)
    return None not in shapes and len(set(shapes)) == len(shapes) and not zero_term


def _is_one_power(node: Node) -> bool:
    """`2^6`, which is as simple as a question on indices wants it."""
    return node.unsigned.op == "power" and all(_integer(part) is not None for part in node.unsigned.args)


def _monomial(term: Node) -> frozenset[tuple[Node, int]] | None:
    """Returns what a tidy term multiplies its coefficient by, or None when it is not tidy."""
    if term.unsigned.op in ("mixed", "percent"):
        return frozenset()
    factors = list(_factors(term))
    numbers = [(base, exponent) for base, exponent in factors if base.op == "number"]
    others = [(base, exponent) for base, exponent in factors if base.op != "number"]
    roots = [base for base, _ in others if base.op == "root" and not base.symbols]
    exponents = Counter(exponent for base, exponent in numbers if base != number(1) or exponent < 0)
    untidy = (
        any(abs(exponent) != 1 or count > 1 for exponent, count in exponents.items())
        or (len(factors) > 1 and (number(0), 1) in numbers)
        or len({base.args[0] if base.op == "power" else base for base, _ in others}) < len(others)
        or any(exponent == 0 or (base.op == "sum" and exponent > 0) for base, exponent in others)
        or any(base in roots and abs(exponent) > 1 for base, exponent in others)
        or len(roots) > 1
        or not all(map(_is_simplest_root, roots))
        or _minus_signs(term) > 1
        or not all(_is_cancelled(node) for node in term.walk() if node.op == "fraction")
    )
    return None if untidy else frozenset(others)


def _minus_signs(node: Node) -> int:
    if node.op not in ("negative", "group", "product", "fraction"):
        return 0
    return (node.op == "negative") + sum(map(_minus_signs, node.args))


def _is_simplest_root(root: Node) -> bool:
    radicand, index = _integer(root.args[0]), _integer(root.args[1])
    if radicand is None or index is None:
        return root.args[0].op == "sum"
    return radicand > 1 and all(count < index for count in sympy.factorint(radicand, limit=10_000).values())


def _is_cancelled(fraction: Node) -> bool:
    top, bottom = fraction.args
    if _integer(bottom) == 1 or _minus_signs(fraction) > 1:
        return False
    numerals = [node for node in fraction.walk() if node.op == "number"]
    if _has_division(top, bottom) or any("." in node.text for node in numerals):
        return False
    if (size := _integer(top)) is not None and (other := _integer(bottom)) is not None:
        return math.gcd(size, other) == 1
    if math.gcd(_content(top), _content(bottom)) > 1:
        return False
    return not (top.symbols and bottom.symbols and sympy.gcd(to_sympy(top), to_sympy(bottom)).free_symbols)


def _is_in_lowest_terms(answer: Node, key: Node | None) -> bool:
    if not all(_is_cancelled(node) for node in answer.walk() if node.op == "fraction"):
        return False
    if any(term.unsigned.op == "fraction" and _minus_signs(term) > 1 for term in _terms(answer)[:1]):
        return False
    if key is None or not key.is_expression or key.symbols or not isinstance(value_of(key, imaginary=True), Fraction):
        return True
    written = answer.unsigned
    if written.op == "fraction":
        return all(_integer(part) is not None for part in written.args) and _minus_signs(answer) < 2
    return _integer(written) is not None or written.op == "mixed" or written == key.unsigned == number(written.text)


def _denominators(node: Node) -> Iterator[Node]:
    for part in node.walk():
        if part.op == "fraction":
            yield part.args[1]
        elif part.op == "power" and part.args[1].bare.op == "negative":
            yield Node("power", (part.args[0], part.args[1].unsigned))


def _has_division(*nodes: Node) -> bool:
    """Looks for a division outside exponents, roots and functions."""
    return any(
        node.op in ("fraction", "mixed")
        or (node.op == "power" and (node.args[1].bare.op == "negative" or _has_division(node.args[0])))
        or (node.op in ("sum", "product", "negative", "group") and _has_division(*node.args))
        for node in nodes
    )


def _is_single_fraction(answer: Node, key: Node | None) -> bool:
    whole = answer.unsigned
    if whole.op == "fraction":
        return not _has_division(*whole.args)
    if _has_division(whole) or (whole.op == "number" and "." in whole.text):
        return False
    return not whole.args or (key is not None and not _has_division(key))


def _is_irrational(denominator: Node) -> bool:
    return any(
        node.op == "root"
        or node == Node("constant", text="i")
        or (node.op == "power" and (node.args[1].has("fraction") or "." in node.args[1].unsigned.text))
        for node in denominator.walk()
    )


def _is_completed_square(answer: Node) -> bool:
    """The unknown stands once, so it is inside the square if there is one."""
    if not answer.symbols:
        return True
    counts = Counter(node.text for node in answer.walk() if node.op == "symbol")
    squared = {name for node in answer.walk() if node.op == "power" for name in node.args[0].symbols}
    constants = [term for term in _terms(answer) if not term.symbols and not term.has("root", "constant")]
    if "x" in counts:
        return len(constants) < 2 and counts["x"] == 1 and ("y" not in squared or counts["y"] == 1)
    return len(constants) < 2 and any(counts[name] == 1 for name in squared or counts)


def _is_scientific(node: Node) -> bool:
    parts = [part.unsigned for part in (node.args if node.op == "product" else (node,))]
    powers = [p for p in parts if p.op == "power" and p.args[0] == number(10) and _integer(p.args[1]) is not None]
    if len(parts) == 2 and not powers and number(10) in parts:
        powers = [number(10)]
    rest = [part for part in parts if part not in powers]
    if len(parts) - len(rest) > 1 or len(rest) > 1:
        return False
    return node == number(0) or all(part.op == "number" and 1 <= Fraction(part.text) < 10 for part in rest)
