"""Units, read from a table of exact factors. The number before a unit is left to the parser."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from agents.language import unaccented
from agents.maths.tokens import MOST_CHARACTERS, normalise
from agents.maths.tree import MathsError


@dataclass(frozen=True)
class MeasureUnit:
    size: Fraction
    dimensions: frozenset[tuple[str, int]]

    def times(self, other: "MeasureUnit", exponent: int) -> "MeasureUnit":
        powers = Counter(dict(self.dimensions))
        powers.update({name: power * exponent for name, power in other.dimensions})
        return MeasureUnit(self.size * other.size**exponent, frozenset(each for each in powers.items() if each[1]))


@dataclass(frozen=True)
class Quantity:
    number: str
    """This is all that stands before the unit. `1 h 30 min` is counted in its last unit, as 90."""
    written_unit: str
    meanings: tuple[MeasureUnit, ...]
    """There may be several: a pound is a mass and a sum of money."""
    parts: int = 1
    could_be_letter: bool = False
    """The unit is one letter that nothing marks as a unit, so `5 m` may be algebra."""
    is_spaced: bool = True

    def meaning_like(self, other: "Quantity") -> tuple[MeasureUnit, MeasureUnit] | None:
        """Returns this unit and the other's, if they measure the same sort of thing."""
        pairs = ((own, theirs) for own in self.meanings for theirs in other.meanings)
        return next((pair for pair in pairs if pair[0].dimensions == pair[1].dimensions), None)


def _read_table() -> dict[str, list[MeasureUnit]]:
    table: dict[str, list[MeasureUnit]] = {}
    for sort in tomllib.loads(Path(__file__).with_name("units.toml").read_text(encoding="utf-8")).values():
        for size, *spellings in map(str.split, sort["units"]):
            for spelling in spellings:
                name = unaccented(spelling).replace("_", " ")
                for form in (name, name + "s") if len(name) > 3 else (name,):
                    table.setdefault(form, []).append(
                        MeasureUnit(Fraction(size), frozenset(sort["dimensions"].items()))
                    )
    return table


_UNITS = _read_table()
# A phone adds capitals. Single letters keep their case, since n, v, a and j are unknowns.
_ANY_CASE = {name.lower(): units for name, units in _UNITS.items() if len(name) > 1 or name in "mgsh"}
_ONE = MeasureUnit(Fraction(1), frozenset())
_PER = re.compile(r"\s*(?:/|\bper\b|\bpar\b|\ban?\b(?= hour)|\ba l['’]|每|毎)\s*")
_FACTOR = re.compile(r"(.+?)\s*(?:\^?\s*\{?(-?[123])\}?)?")
_WORDED_POWERS = [
    (re.compile(r"(?:square |sq\.? ?|平方)(.+)|(.+) carres?", re.IGNORECASE), 2),
    (re.compile(r"(?:cubic |立方)(.+)|(.+) cubes?", re.IGNORECASE), 3),
]
_UNIT_START = re.compile(r"(?<=[\d)}π ])(?:[^\W\d_]|[€£¥°])|(?<=pi)[a-z]")
_MARKED = re.compile(r"\\(?:text\w*|mathrm|mbox)\s*\{([^{}]*)\}")
_LEADING_CURRENCY = re.compile(r"((?:.*[=≈] ?)?-?) ?([€£¥]) ?([^€£¥=]+)")
_LEADING_RATE = re.compile(r"([時时分秒])速 ?(.+)")
_TERM = re.compile(r"(\d+(?:[.,]\d+)?) ?([^\d.,]*)")
_CLOCK = re.compile(r"(\d{1,2}):([0-5]\d)(?::([0-5]\d))?")
# What the number after a unit counts, and how many digits it has: 1h30, 1m50, 3€50.
_IMPLIED = {"h": ("min", "12"), "min": ("s", "12"), "m": ("cm", "2"), "kg": ("g", "3"), "km": ("m", "3")}
_IMPLIED |= {"€": ("cent", "2"), "euros": ("cent", "2"), "heures": ("min", "12"), "点": ("min", "12")}
_LONGEST_UNIT = 40


def _factor(text: str) -> list[MeasureUnit]:
    for pattern, exponent in _WORDED_POWERS:
        if found := pattern.fullmatch(text):
            return [_ONE.times(unit, exponent) for unit in _factor(found[1] or found[2])]
    found = _FACTOR.fullmatch(text)
    if not found:
        return []
    units = _UNITS.get(found[1]) or _ANY_CASE.get(found[1].lower(), [])
    return [_ONE.times(unit, int(found[2] or 1)) for unit in units]


def meanings_of(written: str) -> tuple[MeasureUnit, ...]:
    """Reads a unit such as `g/cm^{3}`, `m·s^{-1}` or `km per hour`. The result is empty if it is not one."""
    meanings = [_ONE]
    for position, side in enumerate(_PER.split(unaccented(written).strip(), maxsplit=2)):
        names = [side] if _factor(side) else re.split(r"\s*(?:[.·⋅*]|\\cdot)\s*|\s+(?=\w+\^\{?-)", side)
        for name in names[:4]:
            meanings = [unit.times(other, -1 if position else 1) for unit in meanings for other in _factor(name)]
    return tuple(unit for unit in meanings if unit.dimensions)


def read_quantity(text: str) -> Quantity | None:
    """Splits an answer that ends in a unit. Raises `MathsError` if it is too long."""
    if len(text) > MOST_CHARACTERS:
        raise MathsError("too_long")
    is_marked = bool(_MARKED.search(text))
    text = re.sub(r"\\(euro|pounds|yen|Omega)\b", lambda name: _COMMANDS[name[1]], text)
    text = normalise(_MARKED.sub(lambda word: f" {word[1]} " if meanings_of(word[1]) else word[0], text))
    if currency := _LEADING_CURRENCY.fullmatch(text):
        amount, per, rest = (
            currency[3].partition("/") if re.search(r"/ ?[^\W\d]", currency[3]) else (currency[3], "", "")
        )
        text = f"{currency[1]}{amount} {currency[2]}{per}{rest}"
    if rate := _LEADING_RATE.fullmatch(text):
        text = f"{rate[2]}/{rate[1]}"
    if mixed := _in_several_units(text):
        return mixed
    for start in _UNIT_START.finditer(text, max(0, len(text) - _LONGEST_UNIT)):
        number, written = text[: start.start()], text[start.start() :]
        if re.search(r"(?:[\d)}π]|pi) *$", number) and (meanings := meanings_of(written)):
            could_be_letter = not is_marked and bool(
                re.fullmatch(r"[A-Za-z](?:\^?\{?-?\d\}?|/[a-z](?<![sh]))?", written)
            )
            return Quantity(number.strip(), written, meanings, 1, could_be_letter, number.endswith(" "))
    return None


_COMMANDS = {"euro": "€", "pounds": "£", "yen": "¥", "Omega": "Ω"}


def read_clock(text: str) -> Quantity | None:
    """Reads `1:30` as a time, for use where the key is one."""
    clock = _CLOCK.fullmatch(text.strip())
    return clock and _in_several_units(f"{clock[1]} h {clock[2]} min" + (f" {clock[3]} s" if clock[3] else ""))


def _in_several_units(text: str) -> Quantity | None:
    terms = [(number, re.sub(r"\s+(?:and|et)$", "", name.strip())) for number, name in _TERM.findall(text)]
    if not 2 <= len(terms) <= 4 or _TERM.sub("", text):
        return None
    if not terms[-1][1]:
        implied, lengths = _IMPLIED.get(terms[-2][1].lower(), ("", ""))
        if str(len(terms[-1][0])) not in lengths:
            return None
        terms[-1] = (terms[-1][0], implied)
    for last in meanings_of(terms[-1][1]):
        units = [unit for _, name in terms for unit in meanings_of(name) if unit.dimensions == last.dimensions]
        sizes = [unit.size for unit in units]
        if len(units) == len(terms) and sizes == sorted(set(sizes), reverse=True):
            amounts = (Fraction(number.replace(",", ".")) for number, _ in terms)
            total = sum(amount * size for amount, size in zip(amounts, sizes, strict=True)) / last.size
            return Quantity(str(total), terms[-1][1], (last,), parts=len(terms))
    return None


def key_quantity(key: str) -> Quantity | None:
    """Splits a key that has a unit. `5 m` has one, while `5m` and `\\frac{2}{3} t` are algebra."""
    quantity = read_quantity(key)
    if quantity is None or re.search(r"(?<![\\a-zA-Z])(?!pi|sqrt|e-?\d)[a-z]", quantity.number.rpartition("=")[2]):
        return None
    if quantity.could_be_letter:
        is_algebra = "frac" in quantity.number and not re.search("pi|π", quantity.number)
        if is_algebra or not quantity.is_spaced or quantity.written_unit[0] in "pl":
            return None
    return quantity


def split_unit(key: str) -> tuple[str, str]:
    """Returns a key's number and its unit, which is empty if it has none."""
    quantity = key_quantity(key)
    return (quantity.number, quantity.written_unit) if quantity else (key, "")


def unit_latex(written: str) -> str:
    upright = re.sub(r"[^\^{}\d-]+", lambda name: rf"\text{{{name[0]}}}", written)
    return re.sub(r"\^(-?\d)", r"^{\1}", upright)
