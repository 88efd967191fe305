"""Essays with people's marks, from JSON lines or from a teacher's spreadsheet, for `evaluate` and `--marks`."""

import io
import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from agents.grading.evaluation import OVERALL, HumanMark, MarkedEssay
from agents.grading.rubric import LETTERS, Scale, aspect_named
from agents.isolation.pool import IsolationPool
from bot.cli.streams import read_bytes
from bot.errors import Refusal
from bot.locales import Words
from bot.media.isolated import read_isolated
from bot.media.json_rows import holds_json, json_rows, text_field
from bot.media.tables import Table, label, read_number, read_tables
from bot.media.unreadable import Unreadable, check_size

# In order of preference: beside a Mark or a Score, a Grade is the pupil's year and a Note is a remark.
_TEXT = (
    *("text", "essay text", "full text", "online text", "essay", "answer", "response", "texte", "copie", "rédaction"),
    *("作文", "本文"),
)
_TOPIC = ("topic", "prompt", "question", "task", "sujet", "consigne", "题目", "課題", "テーマ")
_MARK = (
    *("mark", "teacher mark", "teacher's mark", "final mark", "score", "overall", "total", "grade", "note"),
    *("分数", "成绩", "得分", "总分", "点数", "得点", "評価"),
)
_OUT_OF = re.compile(r"[(\[]?\s*(?:(?:/|out of|sur|满分)\s*([1-9]\d*)|(%))\s*[)\]]?$")
_USUAL_MAXIMA = (1, 4, 5, 6, 10, 20, 100)
_FINEST_STEPS = 100
_MOST_NAMED = 10
_LONGEST_LABEL = 7  # `Average`, `Moyenne`
_SHORTEST_UNHEADED_ESSAY = 40
_LETTER = re.compile("[A-Fa-f][+*-]?")
_SUMMARY_ROW = re.compile(r"(?:\w+ )?(?:total|average|mean|moyenne|points)(?: \w+){0,3}")
_MAXIMUM_ROW = re.compile("points(?: possible)?|max(?:imum)?|out of|bareme|满分|満点")

_Rows = dict[str, MarkedEssay | None]
"""Each row under its number, or None if it has no essay or no mark."""


async def read_marked_essays(
    path: Path,
    out_of: float | None,
    pool: IsolationPool,
    *,
    scale: Scale | None = None,
    fewest: int = 2,
    words: Words | None = None,
) -> tuple[list[MarkedEssay], list[str]]:
    """Returns the essays, and notes on what was assumed or skipped. `scale` is that of the teacher's rubric."""
    notes: list[str] = []
    data, scale = read_bytes(path), scale or Scale()
    try:
        if holds_json(path.name, data[:256]):
            rows = {str(number): _from_json(fields, out_of, scale) for number, fields in json_rows(io.BytesIO(data))}
            needs = '`text` and a `mark` from 0 to 1 or such as "14/20", or `scores` with their `scale`'
        else:
            check_size(data)
            tables = await read_isolated(
                pool, read_tables, path.name, data, (*_TEXT, *_TOPIC, *_MARK), background=False
            )
            rows = _from_tables(tables, path, out_of, scale, notes)
            needs = "an essay and a mark on the scale, such as 14 or 14/20"
    except Unreadable as error:
        raise Refusal(error.explain(words or Words("en"), str(path))) from None
    essays = [essay for essay in rows.values() if essay]
    skipped = [number for number, essay in rows.items() if not essay]
    named = ", ".join(skipped[:_MOST_NAMED]) + ("…" if len(skipped) > _MOST_NAMED else "")
    if len(essays) < fewest:
        too_few = f"{path} has fewer than {'two' if fewest == 2 else fewest} marked essays. Each row needs {needs}"
        raise Refusal(f"{too_few}: see line {named}." if skipped else f"{too_few}.")
    if skipped:
        notes.append(f"Rows skipped: {len(skipped)} ({named}). Each needs {needs}.")
    return essays, notes


def _from_json(fields: Any, out_of: float | None, scale: Scale) -> MarkedEssay | None:
    try:
        if "scores" in fields:
            marks = {
                trait: _on_scale(score, fields["scale"][trait])
                for trait, score in fields["scores"].items()
                if score is not None
            }
        else:
            # A bare 1 could be full marks or 1/20, so in JSON bare numbers run from 0 to 1.
            number = read_number(typed := str(fields["mark"]))
            share = scale.read(typed) if number is None else number / (out_of or 1)
            marks = {} if share is None else {OVERALL: HumanMark(share=share, steps=_FINEST_STEPS)}
        text, topic = text_field(fields, "text"), text_field(fields, "prompt", "topic")
    except (KeyError, TypeError, ValueError, AttributeError, ArithmeticError):
        return None
    return MarkedEssay(text=text, topic=topic or "", marks=marks) if text and OVERALL in marks else None


def _on_scale(score: float, scale: dict[str, float]) -> HumanMark:
    span = scale["max"] - scale["min"]
    return HumanMark(share=(score - scale["min"]) / span, steps=round(span / scale.get("step", 1)))


def _from_tables(tables: list[Table], path: Path, out_of: float | None, scale: Scale, notes: list[str]) -> _Rows:
    rows: _Rows = {}
    for table in tables:
        found = _from_table(table, out_of, scale, notes)
        if not found:
            notes.append(f"The sheet {table.name!r} was left out, since it has no essays with marks.")
        rows |= {f"{table.name} {number}" if len(tables) > 1 else number: essay for number, essay in found.items()}
    if not rows:
        raise Refusal(
            f"{path} does not show which columns hold the essays and their marks."
            " Name one column `text`, one `mark` and, if you like, one `topic`."
        )
    return rows


def _essay_column(table: Table, topic: int | None) -> int | None:
    """With no heading to go by, the essays are the one column of long texts that differ."""
    columns = [
        {row[at] for row in table.rows if len(row[at]) >= _SHORTEST_UNHEADED_ESSAY} for at in range(len(table.header))
    ]
    long = [at for at, texts in enumerate(columns) if len(texts) * 2 > len(table.rows) and at != topic]
    return long[0] if len(long) == 1 else None


def _mark_column(table: Table) -> int | None:
    """With no heading to go by, the marks are the one column of marks that does not merely count the rows."""
    found = []
    for at in range(len(table.header)):
        cells = [row[at] for row in table.rows if row[at]]
        marks = [cell for cell in cells if _LETTER.fullmatch(cell) or Scale(maximum=100).read(cell) is not None]
        numbers = [read_number(cell) for cell in marks]
        counts_rows = all(a is not None and b == a + 1 for a, b in pairwise(numbers))
        if len(marks) * 2 > len(table.rows) and len(set(marks)) > 1 and not counts_rows:
            found.append(at)
    return found[0] if len(found) == 1 else None


def _from_table(table: Table, out_of: float | None, scale: Scale, notes: list[str]) -> _Rows:
    bare = replace(table, header=[_bare(heading) for heading in table.header])
    text, topic, overall = bare.column(*_TEXT), bare.column(*_TOPIC), bare.column(*_MARK)
    is_headed = text is not None and overall is not None
    if text is None or all(len(row[text]) <= _LONGEST_LABEL for row in table.rows):
        # In a gradebook, `Essay` heads the marks for the essay.
        text = text if (found := _essay_column(table, topic)) is None else found
    overall = _mark_column(table) if overall is None else overall
    if text is None or overall is None:
        return {}
    if len(table.header[text]) >= _SHORTEST_UNHEADED_ESSAY and len(table.header[overall]) <= _LONGEST_LABEL:
        header = [f"column {at + 1}" for at in range(len(table.header))]
        table = bare = replace(
            table, header=header, rows=[table.header, *table.rows], numbers=[table.header_number, *table.numbers]
        )
    if not is_headed:
        notes.append(
            f"Reading the essays from {table.header[text][:40]!r} and the marks from {table.header[overall][:40]!r}."
        )
    stated = (row[overall] for row in table.rows if any(_MAXIMUM_ROW.fullmatch(label(cell[:40])) for cell in row))
    out_of = out_of or next(filter(None, map(read_number, stated)), None)
    traits = {name: at for at, name in enumerate(bare.header) if at not in (text, topic) and aspect_named(name)}
    # A row of totals has no essay, and its sum must not pass for the top of the scale.
    rows = [
        row
        if len(row[text]) > _LONGEST_LABEL and not _SUMMARY_ROW.fullmatch(label(row[text][:60]))
        else [""] * len(row)
        for row in table.rows
    ]
    marks = {
        name: _read_marks(table.header[at], [row[at] for row in rows], out_of if at == overall else None, scale, notes)
        for name, at in ({OVERALL: overall} | traits).items()
    }
    essays: _Rows = {}
    for index, (number, row) in enumerate(zip(table.numbers, table.rows, strict=True)):
        given = {name: mark for name, column in marks.items() if (mark := column[index])}
        essay = MarkedEssay(text=row[text], topic="" if topic is None else row[topic], marks=given)
        essays[str(number)] = essay if essay.text and OVERALL in given else None
    return essays


def _read_marks(
    heading: str, cells: Sequence[str], out_of: float | None, scale: Scale, notes: list[str]
) -> list[HumanMark | None]:
    typed = [cell.strip() for cell in cells if cell.strip()]
    if scale.letters and sum(scale.read(cell) is not None for cell in typed) > len(typed) / 2:
        return [
            None if (share := scale.read(cell)) is None else HumanMark(share=share, steps=_FINEST_STEPS)
            for cell in cells
        ]
    if sum(bool(_LETTER.fullmatch(cell)) for cell in typed) > len(typed) / 2:
        ranks = {band.letter: rank for rank, band in enumerate(reversed(LETTERS))} | {"E": 0}
        notes.append(f"Reading {_bare(heading)!r} as letters from F to A.")
        letters = (ranks.get(cell.strip().upper().rstrip("+*-")) for cell in cells)
        return [None if rank is None else HumanMark(share=rank / 4, steps=4) for rank in letters]
    said = [float(found[1] or 100) for text in (heading, *typed) if (found := _OUT_OF.search(_plain(text)))]
    maximum = out_of or (said[0] if said else _likely_maximum(typed, scale))
    if not out_of and not said and typed:
        notes.append(f"Reading {_bare(heading)!r} as out of {maximum:g}. If not, head it like `{_bare(heading)} /40`.")
    shares = [Scale(maximum=maximum).read(cell) for cell in cells]
    whole = all(math.isclose(share * maximum, round(share * maximum)) for share in shares if share is not None)
    steps = _FINEST_STEPS if maximum <= 1 else round(maximum) * (1 if whole else 2)
    return [None if share is None else HumanMark(share=share, steps=steps) for share in shares]


def _likely_maximum(cells: Sequence[str], scale: Scale) -> float:
    highest = max(
        (float(cell.replace(",", ".")) for cell in cells if re.fullmatch(r"\d{1,3}([.,]\d+)?", cell)), default=1
    )
    if scale != Scale() and 1 < highest <= scale.maximum:
        return scale.maximum
    return next((maximum for maximum in _USUAL_MAXIMA if highest <= maximum), math.ceil(highest))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def _bare(heading: str) -> str:
    return _OUT_OF.sub("", _plain(heading)).strip(" :")
