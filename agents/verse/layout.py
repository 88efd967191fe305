"""From the rows of a printed poem to its lines of verse."""

import re

from agents.verse.forms import CHINESE_SHAPES, JAPANESE_SHAPES
from agents.verse.schema import Form
from agents.verse.scripts import HAN

HEIGHTS: dict[Form, int] = (
    {form: shape[0] for form, shape in CHINESE_SHAPES.items()}
    | {form: len(shape) for form, shape in JAPANESE_SHAPES.items()}
    | {"sonnet": 14, "limerick": 5, "quatrain": 4}
)

_MARKED_TITLE = re.compile(r"[《〈【#]|(?:title|titre|[标標]?[题題]目?) ?[:：]", re.IGNORECASE)
_CAPITALISED_TITLE = re.compile(
    r"[A-ZÀ-Ý][\w'’-]*(?: (?:of|the|in|on|an?|and|to|de|du|la))*(?: [A-ZÀ-Ý\d][\w'’-]*){1,3}"
)
_EDITORS_NOTE = re.compile(r"[(（](?:[一或又]作[^()（）]{1,8}|[a-zà-ǜ ]+)[)）]|\[\d+\]|[①-⑳]")


def verse_lines(form: Form, rows: list[str]) -> list[str]:
    """A heading goes only when it cannot be mistaken for verse and the rest is the form's number of lines."""
    if form in CHINESE_SHAPES:
        rows = [_EDITORS_NOTE.sub("", row) for row in rows]
        rows = [row for row in rows if re.search(r"[^\W_]", row)]
    for skipped in range(3):
        body = _uncoupled(rows[skipped:], HEIGHTS[form]) if form in CHINESE_SHAPES else rows[skipped:]
        if len(body) == HEIGHTS.get(form) and all(_is_heading(row, body, form) for row in rows[:skipped]):
            return body
    return rows


def _is_heading(row: str, body: list[str], form: Form) -> bool:
    if _MARKED_TITLE.match(row):
        return True
    if form in CHINESE_SHAPES:
        full = [len(re.findall(f"[{HAN}]", line)) == CHINESE_SHAPES[form][1] for line in (row, *body)]
        return not full[0] and all(full[1:]) and not re.search("[，。？！；,.?!;]", row)
    return bool(_CAPITALISED_TITLE.fullmatch(row))


def _uncoupled(rows: list[str], height: int) -> list[str]:
    """Chinese verse is often printed a couplet to a row."""
    parts = [part for row in rows for part in re.findall(r"[^，。？！；,.?!;／/\s]+[，。？！；,.?!;]*", row)]
    parts = [part for part in parts if re.search(r"[^\W_]", part)]
    return parts if len(rows) < len(parts) == height else rows
