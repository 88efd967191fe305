"""Measured figures, their targets, and the table that shows them."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    """None for a figure that is only reported."""


def percentile(values, rank):
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def amount(value, unit):
    """Times are given in seconds, whichever unit shows them."""
    value *= 1000 if unit == "ms" else 1
    decimals = 2 if unit == "s" else 1 if unit == "ms" and value < 100 else 0
    return f"{value:,.{decimals}f} {unit}".strip()


def reported(what, value, unit):
    return Figure(what, amount(value, unit))


def capped(what, value, unit, most):
    return Figure(what, amount(value, unit), target=f"≤ {amount(most, unit)}", met=value <= most)


def within(what, value, baseline, unit, ratio, or_under=None):
    target = f"≤ {ratio:g}×" + (f" or {amount(or_under, unit)}" if or_under else "")
    met = value <= max(ratio * baseline, or_under or 0)
    return Figure(what, amount(value, unit), amount(baseline, unit), f"{value / baseline:.2f}×", target, met)


def sooner(what, seconds, baseline, times=None):
    target, met = (f"≥ {times:g}× sooner", baseline >= times * seconds) if times else ("", None)
    return Figure(what, amount(seconds, "s"), amount(baseline, "s"), f"{baseline / seconds:.1f}× sooner", target, met)


def table(rows):
    """The table is as docs/performance.md has it. Each figure that is past its bound gets a line below."""
    lines, missed = ["|Row|Figure|Measured|Baseline|Ratio|", "|---|---|--:|--:|--:|"], []
    for name, figures in rows.items():
        for position, each in enumerate(figures):
            cells = ["" if position else f"`{name}`", each.what, each.measured, each.baseline, each.ratio]
            lines.append(f"|{'|'.join(cells)}|")
            if each.met is False:
                missed.append(
                    f"\nMissed in `{name}`: {each.what}, {each.measured} (wanted: {each.target or 'a result'})"
                )
    return "\n".join(lines + missed)
