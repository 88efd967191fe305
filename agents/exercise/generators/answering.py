"""The usual endings of a skill: an exact answer, a decimal one or a word, each in the reader's notation."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from agents.exercise.generators.draw import Answerable, Draw, LinkedParts, Worked
from agents.exercise.generators.writing import Number, dec, ends, fixed, num, poly, rounded, with_unit
from agents.language import Language
from agents.maths.schema import Kind

WrongNumbers: TypeAlias = Mapping[str, Number | float | None]
"""Wrong answers that are numbers, by the phrase that names each."""

_GIVEN = (r"P\((\w|\\overline\{\w\}) \\mid (\w|\\overline\{\w\})\)", r"P_{\2}(\1)")
_TERMS = [(r"(?<![a-zA-Z\\])u_", "a_"), (r"(?<![a-zA-Z\\])v_", "b_")]
_NOTATION: dict[Language, list[tuple[str, str]]] = {
    "en": [(r"\\overline\{([A-Z])\}", r"\1'")],
    "fr": [_GIVEN, (r"\\([lg])eq\b", r"\\\1eqslant")],
    "zh": [*_TERMS, (r"\\binom\{(\w+)\}\{(\w+)\}", r"\\mathrm{C}_{\1}^{\2}"), (r"\\([lg])eq\b", r"\\\1eqslant")],
    "ja": [
        _GIVEN,
        *_TERMS,
        (r"\\binom\{(\w+)\}\{(\w+)\}", r"{}_{\1}\\mathrm{C}_{\2}"),
        (r"\\([lg])eq\b", r"\\\1eqq"),
        (r"\\ln\b", r"\\log"),
        (r"\\approx\b", r"\\fallingdotseq"),
    ],
}
_FORMULA = re.compile(r"\$[^$]+\$")
_LONG_NUMBER = re.compile(r"(?<![\d.])\d{5,}")


def exact(
    d: Draw,
    answer: str | Number,
    *steps: str,
    ask: str = "ask",
    hint: str = "hint",
    kind: Kind = "reduced",
    mistakes: Mapping[str, Answerable | None] | None = None,
    unit: str = "",
    shown: str | None = None,
    follows: str = "",
) -> Worked:
    """Ends a question whose answer is a whole number, a fraction or a formula. The hint opens its solution."""
    worked = d.worked(
        answer, d.say(hint), *steps, ask=ask, hint=hint, kind=kind, mistakes=mistakes, unit=unit, follows=follows
    )
    return _in_notation(d, replace(worked, shown=shown))


def decimal(
    d: Draw,
    value: Number | float,
    *steps: str,
    ask: str = "ask",
    hint: str = "hint",
    mistakes: WrongNumbers | None = None,
    unit: str = "",
    places: int | None = None,
    kind: Kind | None = None,
    follows: str = "",
) -> Worked:
    """Ends a question whose answer is a decimal. Wrong answers are written as the key is, so that none stands out."""

    def write(number: Number | float) -> str:
        if places is not None:
            return fixed(number, places)
        is_kept = number == value or (_is_short(number) and (number < 1 or rounded(number, 3) == number))
        tidy = Fraction(number) if is_kept else rounded(number, 2)
        return fixed(tidy, 2) if unit == d.currency and tidy.denominator > 1 else dec(tidy)

    if places is None and not _is_short(value):
        raise ValueError(f"{value} needs a number of decimal places.")
    # No pupil offers a negative length or price, or a value that rounds to nothing.
    wrong = {
        name: write(number)
        for name, number in (mistakes or {}).items()
        if number is not None and (unit in ("", "%", "°C") or Fraction(write(number)) > 0)
    }
    if unit == d.currency:
        steps = (*steps, d.say("results.amount", amount=with_unit(write(value), unit)))
    kind = kind or ("decimal" if unit or places is not None else "reduced")
    worked = d.worked(
        write(value), d.say(hint), *steps, ask=ask, hint=hint, kind=kind, mistakes=wrong, unit=unit, places=places
    )
    return _in_notation(d, replace(worked, follows=follows))


def yes_or_no(d: Draw, *steps: str, is_yes: bool, mistake: str, ask: str = "ask", hint: str = "hint") -> Worked:
    right, wrong = (d.say("yes"), d.say("no")) if is_yes else (d.say("no"), d.say("yes"))
    return exact(d, right, *steps, ask=ask, hint=hint, kind="choice", mistakes={mistake: wrong})


def problem(d: Draw, *parts: Worked) -> LinkedParts:
    return LinkedParts(_notated(d, d.say("context")), list(parts))


def _is_short(number: Number | float) -> bool:
    return ends(Fraction(number))


def _in_threes(number: re.Match[str]) -> str:
    return f"{int(number[0]):,}".replace(",", r"\,")


def _notated(d: Draw, text: str) -> str:
    if d.language in ("en", "fr"):
        text = _FORMULA.sub(lambda formula: _LONG_NUMBER.sub(_in_threes, formula[0]), text)
    for pattern, replacement in _NOTATION[d.language]:
        text = re.sub(pattern, replacement, text)
    return text


def _in_notation(d: Draw, worked: Worked) -> Worked:
    shown = _notated(d, worked.shown or worked.answer)
    return replace(
        worked,
        text=_notated(d, worked.text),
        hint=_notated(d, worked.hint),
        steps=[_notated(d, step) for step in worked.steps],
        shown=None if shown == worked.answer else shown,
    )


def sums(*steps: Number | str, unit: str = "") -> str:
    """Writes `$a = b = c$` with its numbers as decimals, and a unit after the last."""
    written = [step if isinstance(step, str) else dec(step) for step in steps]
    kept = [step for step, before in zip(written, ["", *written], strict=False) if step != before]
    return "$" + " = ".join([*kept[:-1], with_unit(kept[-1], unit)]) + "$"


def about(formula: str, value: Number | float, places: int, unit: str = "") -> str:
    """Writes a calculation and its rounded result, with an equals sign if nothing was lost."""
    if rounded(value, places) == value:
        return f"${formula} = {with_unit(rounded(value, places), unit)}$"
    return rf"${formula} \approx {with_unit(fixed(value, places), unit)}$"


def product(*factors: Number | str) -> str:
    """Multiplies decimals, where `writing.times` multiplies fractions."""
    written = [factor if isinstance(factor, str) else dec(factor) for factor in factors]
    return r" \times ".join(f"({each})" if place and each[0] == "-" else each for place, each in enumerate(written))


def quotient(top: Number | str, bottom: Number | str) -> str:
    return r" \div ".join(each if isinstance(each, str) else dec(each) for each in (top, bottom))


def poly_in(letter: str, *coefficients: Number) -> str:
    return poly(*coefficients).replace("x", letter)


def listing(d: Draw, values: Sequence[Number]) -> str:
    return d.say("comma").join(f"${num(value)}$" for value in values)


def table(*rows: Sequence[object]) -> str:
    """Writes a Markdown table, whose first row is its heading."""
    lines = ["|" + "|".join(map(str, row)) + "|" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def someone(d: Draw) -> list[str]:
    """Returns some first names in a random order. Phrases use no pronoun for them."""
    return d.shuffled(d.say("people.names").split())
