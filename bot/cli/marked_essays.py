"""Essays with people's marks, from JSON lines or from a teacher's spreadsheet."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from agents.grading.evaluation import OVERALL, Mark, MarkedEssay
from agents.grading.rubric import LETTERS, Scale, aspect_named
from agents.isolation.pool import IsolationPool
from bot.cli.streams import read_bytes, read_json_lines
from bot.errors import Refusal
from bot.locales import Words
from bot.media.tables import Table, load_table
from bot.media.unreadable import Unreadable

# In order of preference: beside a Mark or a Score, a Grade is the pupil's year and a Note is a remark.
_TEXT = (
    "text",
    "essay text",
    "full text",
    "essay",
    "answer",
    "response",
    "texte",
    "copie",
    "rédaction",
    "作文",
    "本文",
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


async def read_marked_essays(
    path: Path, out_of: float | None, pool: IsolationPool
) -> tuple[list[MarkedEssay], list[str]]:
    """The essays, and notes on what was assumed or skipped."""
    notes: list[str] = []
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json") or str(path) == "-":
        rows = {line.number: _from_json(line.fields, out_of) for line in read_json_lines(path)}
        needs = "`text` and a `mark` from 0 to 1 (or to --out-of), or `scores` with their `scale`"
    else:
        try:
            table = await load_table(pool, path.name, read_bytes(path), (*_TEXT, *_TOPIC, *_MARK))
        except Unreadable as error:
            raise Refusal(error.explain(Words("en"), str(path))) from None
        rows = _from_table(table, path, out_of, notes)
        needs = "an essay and a mark on the scale, such as 14 or 14/20"
    essays = [essay for essay in rows.values() if essay]
    if len(essays) < 2:
        raise Refusal(f"{path} has fewer than two marked essays. Each row needs {needs}.")
    if skipped := [str(number) for number, essay in rows.items() if not essay]:
        named = ", ".join(skipped[:_MOST_NAMED]) + ("…" if len(skipped) > _MOST_NAMED else "")
        notes.append(f"Rows skipped: {len(skipped)} ({named}). Each needs {needs}.")
    return essays, notes


def _from_json(fields: dict[str, Any], out_of: float | None) -> MarkedEssay | None:
    try:
        if "scores" in fields:
            marks = {
                trait: _on_scale(score, fields["scale"][trait])
                for trait, score in fields["scores"].items()
                if score is not None
            }
        else:
            marks = {OVERALL: Mark(share=fields["mark"] / (out_of or 1), steps=_FINEST_STEPS)}
        essay = MarkedEssay(text=fields["text"], topic=fields.get("prompt") or "", marks=marks)
    except (KeyError, TypeError, ValueError, AttributeError, ArithmeticError):
        return None
    return essay if OVERALL in marks else None


def _on_scale(score: float, scale: dict[str, float]) -> Mark:
    span = scale["max"] - scale["min"]
    return Mark(share=(score - scale["min"]) / span, steps=round(span / scale.get("step", 1)))


def _from_table(table: Table, path: Path, out_of: float | None, notes: list[str]) -> dict[int, MarkedEssay | None]:
    bare = replace(table, header=[_bare(heading) for heading in table.header])
    text, topic, overall = bare.column(*_TEXT), bare.column(*_TOPIC), bare.column(*_MARK)
    if text is None or overall is None:
        raise Refusal(f"{path} lacks headings. Name one column `text`, one `mark` and, if you like, one `topic`.")
    traits = {name: at for at, name in enumerate(bare.header) if at not in (text, topic) and aspect_named(name)}
    # A row of totals has no essay, and its sum must not pass for the top of the scale.
    rows = [row if len(row[text]) > _LONGEST_LABEL else [""] * len(row) for row in table.rows]
    marks = {
        name: _read_marks(table.header[at], [row[at] for row in rows], out_of if at == overall else None, notes)
        for name, at in ({OVERALL: overall} | traits).items()
    }
    essays: dict[int, MarkedEssay | None] = {}
    for index, (number, row) in enumerate(zip(table.numbers, table.rows, strict=True)):
        given = {name: mark for name, column in marks.items() if (mark := column[index])}
        essay = MarkedEssay(text=row[text], topic="" if topic is None else row[topic], marks=given)
        essays[number] = essay if essay.text and OVERALL in given else None
    return essays


def _read_marks(heading: str, cells: Sequence[str], out_of: float | None, notes: list[str]) -> list[Mark | None]:
    typed = [cell.strip() for cell in cells if cell.strip()]
    if sum(bool(re.fullmatch("[A-Fa-f][+-]?", cell)) for cell in typed) > len(typed) / 2:
        ranks = {band.letter: rank for rank, band in enumerate(reversed(LETTERS))} | {"E": 0}
        notes.append(f"Reading {_bare(heading)!r} as letters from F to A.")
        letters = (ranks.get(cell.strip().upper().rstrip("+-")) for cell in cells)
        return [None if rank is None else Mark(share=rank / 4, steps=4) for rank in letters]
    said = [float(found[1] or 100) for text in (heading, *typed) if (found := _OUT_OF.search(_plain(text)))]
    maximum = out_of or (said[0] if said else _likely_maximum(typed))
    if not out_of and not said and typed:
        notes.append(f"Reading {_bare(heading)!r} as out of {maximum:g}. If not, head it like `{_bare(heading)} /40`.")
    shares = [Scale(maximum=maximum).read(cell) for cell in cells]
    whole = all(math.isclose(share * maximum, round(share * maximum)) for share in shares if share is not None)
    steps = _FINEST_STEPS if maximum <= 1 else round(maximum) * (1 if whole else 2)
    return [None if share is None else Mark(share=share, steps=steps) for share in shares]


def _likely_maximum(cells: Sequence[str]) -> float:
    highest = max(
        (float(cell.replace(",", ".")) for cell in cells if re.fullmatch(r"\d{1,3}([.,]\d+)?", cell)), default=1
    )
    return next((maximum for maximum in _USUAL_MAXIMA if highest <= maximum), math.ceil(highest))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def _bare(heading: str) -> str:
    return _OUT_OF.sub("", _plain(heading)).strip(" :")
