"""The teacher's own marks, as `--marks` takes them: JSON lines, or a table with the same columns."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.grading.calibration import FEWEST_MARKS
from agents.grading.rubric import Scale
from agents.isolation.pool import IsolationPool
from bot.cli.grade_inputs import holds_json, json_rows, text_field
from bot.cli.streams import read_bytes
from bot.errors import Refusal
from bot.locales import Words
from bot.media.tables import load_table, read_number
from bot.media.unreadable import Unreadable

_COLUMNS = {
    "text": ("text", "essay", "texte"),
    "prompt": ("prompt", "topic", "sujet"),
    "mark": ("mark", "score", "note"),
}


@dataclass(frozen=True)
class MarkedEssay:
    text: str
    topic: str
    mark: float


async def read_marks(pool: IsolationPool, path: Path, scale: Scale, words: Words) -> list[MarkedEssay]:
    data = read_bytes(path)
    try:
        rows = json_rows(io.BytesIO(data)) if holds_json(path.name, data[:256]) else await _table_rows(pool, path, data)
        marked = [_marked(f"{path}, line {number}", fields, scale) for number, fields in rows]
    except Unreadable as problem:
        raise Refusal(problem.explain(words, str(path))) from None
    if len(marked) < FEWEST_MARKS:
        raise Refusal(f"{path} holds {len(marked)} marks, too few to calibrate on. Give about ten or more.")
    return marked


async def _table_rows(pool: IsolationPool, path: Path, data: bytes) -> Iterator[tuple[int, Any]]:
    table = await load_table(pool, path.name, data, [name for names in _COLUMNS.values() for name in names])
    places = {field: place for field, names in _COLUMNS.items() if (place := table.column(*names)) is not None}
    if not {"text", "mark"} <= places.keys():
        raise Refusal(f'{path} has no "text" and "mark" columns. Give JSON lines or a table with those names.')
    rows = ({field: row[place] for field, place in places.items()} for row in table.rows)
    return zip(table.numbers, rows, strict=True)


def _marked(where: str, fields: Any, scale: Scale) -> MarkedEssay:
    text = text_field(fields, "text") if isinstance(fields, dict) else None
    if not text:
        raise Refusal(f'{where} has no "text". Each row needs "text" and "mark", and may have "prompt".')
    typed = str(fields.get("mark", ""))
    # A bare 1 could be full marks or 1/20, so bare numbers always run from 0 to 1.
    mark = number if (number := read_number(typed)) is not None else scale.read(typed)
    if mark is None or not 0 <= mark <= 1:
        raise Refusal(f'{where}: the mark "{typed[:20]}" is not between 0 and 1. Write it as 0.75, 15/20 or 75%.')
    return MarkedEssay(text, text_field(fields, "prompt", "topic") or "", mark)
