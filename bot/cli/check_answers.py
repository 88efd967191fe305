"""`homeroom check answers FILE`."""

import argparse
import asyncio
import itertools
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

from agents.isolation.pool import IsolationError, IsolationPool
from agents.language import from_code
from agents.maths.checks import PRELOAD_ANSWERS, check_answer
from agents.maths.schema import KINDS, Verdict, locale_of
from agents.maths.verdicts import verdict
from bot.adapters.terminal.console import printable
from bot.cli.streams import JsonLine, print_json, read_json_lines
from bot.errors import Refusal

NEEDS_SETTINGS = False
_AT_ONCE = 32
_SECONDS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="JSON lines of id, kind, locale, student and key; - for standard input"
    )


async def run(arguments: argparse.Namespace, settings: None) -> int:
    rows = list(read_json_lines(arguments.file))
    if all(row.problem for row in rows):
        raise Refusal(
            f"{arguments.file} holds no rows. Write one JSON object a line, with id, kind, locale, student and key."
        )
    pool, waiting = IsolationPool(), iter(rows)
    outcomes: Counter[str] = Counter()
    try:
        while batch := list(itertools.islice(waiting, _AT_ONCE)):
            for row, judged in zip(batch, await asyncio.gather(*(_check(pool, row) for row in batch)), strict=True):
                outcomes[judged.outcome] += 1
                _show(row, judged, arguments.json)
    finally:
        await pool.close()
    print(", ".join(f"{count} {name.replace('_', ' ')}" for name, count in outcomes.most_common()), file=sys.stderr)
    return 0


def _show(row: JsonLine, judged: Verdict, as_json: bool) -> None:
    name = row.fields.get("id")
    reason = (
        f"equal, but {judged.reason}" if judged.outcome == "wrong_form" and row.fields.get("key") else judged.reason
    )
    if as_json:
        print_json({"id": name, "correct": judged.correct, "reason": reason})
    else:
        mark = {True: "✓", False: "✗", None: "?"}[judged.correct]
        print(printable(f"{mark} {f'line {row.number}' if name is None else name}: {reason}"))


def _text(value: object) -> str | None:
    """A spreadsheet's export turns an answer such as 0.5 into a number."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{Decimal(repr(value)):f}"
    return value if isinstance(value, str) else None


def _bad_row(row: JsonLine, problem: str) -> Verdict:
    return Verdict(outcome="unreadable", code="bad_row", reason=f"line {row.number} {problem}")


async def _check(pool: IsolationPool, row: JsonLine) -> Verdict:
    if row.problem:
        return _bad_row(row, row.problem)
    fields = row.fields
    student, key = _text(fields.get("student")), _text(fields.get("key"))
    kind, language = str(fields.get("kind") or "equivalent").strip().lower(), str(fields.get("locale") or "en").strip()
    if student is None:
        return _bad_row(row, "needs the answer as text in `student`")
    if "key" not in fields or (key is None and fields["key"] is not None):
        return _bad_row(row, "needs `key`: text, or null when only the form matters")
    if kind not in KINDS:
        return _bad_row(row, f"has an unknown `kind`. Use one of: {', '.join(KINDS)}")
    if not from_code(language):
        return _bad_row(row, "has an unknown `locale`. Use fr for decimal commas, or en")
    try:
        return await pool.run(
            check_answer, student, key, kind, locale_of(language), timeout=_SECONDS, preload=PRELOAD_ANSWERS
        )
    except IsolationError:
        return verdict("too_hard")
