"""Picks the way to read a rubric from what it looks like."""

import re

from agents.grading.rubric import Rubric
from agents.isolation.pool import IsolationPool
from bot.media.documents import Document, parse_document
from bot.media.documents.schema import table_passages
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.isolated import read_isolated
from bot.media.rubrics.draft import BadRubric, Draft, Understood
from bot.media.rubrics.from_lines import read_lines, read_setting
from bot.media.rubrics.from_table import read_grid
from bot.media.rubrics.from_toml import looks_like_toml, read_toml
from bot.media.tables import read_grids, split_text
from bot.media.unreadable import check_size

MOST_CHARACTERS = 20_000

_HAS_COLUMNS = re.compile(
    r'^\W*(?:sep=|(?:crit[eè]r\w+|name|category|评分项|観点)"? *[,;\t|])|\t.*\t|^ *\|.*\|', re.IGNORECASE | re.MULTILINE
)
# A PDF keeps no cells, so a table's header arrives as one line of words.
_FLATTENED_HEADER = re.compile(
    r"(?:crit[eè]r\w+|category|评分项|観点)"
    r" +(?:weight|points|poids|pondération|barème|level|niveau|excellent|权重|配点|4 3)\b",
    re.IGNORECASE,
)


async def read_rubric(pool: IsolationPool, text: str, base: Rubric) -> Understood:
    """Raises BadRubric or Unreadable. Text that gives only a scale or a year level changes those in `base`."""
    return await read_isolated(pool, parse_rubric, text, base, background=False)


async def read_rubric_file(pool: IsolationPool, name: str, data: bytes, base: Rubric) -> Understood:
    check_size(data)
    return await read_isolated(pool, parse_rubric_file, name, data, base, background=False)


def parse_rubric(text: str, base: Rubric) -> Understood:
    _check_length(text)
    text, draft = re.sub(r"(?m)^```.*$", "", text), Draft()
    if looks_like_toml(text):
        read_toml(text, draft)
    elif re.search(r"(?m)^ *\|.*\||^[ :-]*-\|[ :|-]+$", text):
        rows = (line.strip().removeprefix("|").split("|") for line in text.split("\n") if re.search(r"\w", line))
        read_grid([[cell.strip(" *#") for cell in row] for row in rows], draft)
    elif _HAS_COLUMNS.search(re.sub(r"(?m)^\t+(?!.*\t)", "", text)):
        read_grid(split_text(text), draft)
    else:
        read_lines(text.split("\n"), draft)
    return draft.finish(base)


def parse_rubric_file(name: str, data: bytes, base: Rubric) -> Understood:
    check_size(data)
    kind, draft = sniff(name, data), Draft()
    if kind in ("xlsx", "ods") or (kind == "text" and name.lower().endswith((".csv", ".tsv"))):
        grid = read_grids(name, data)[0].cells
        _check_length("".join(cell for row in grid for cell in row))
        read_grid(grid, draft)
    elif kind == "text" and name.lower().endswith(".toml"):
        _check_length(text := decode(data))
        read_toml(text, draft)
    elif kind == "text":
        return parse_rubric(decode(data), base)
    else:
        _read_document(parse_document(name, data), draft)
    return draft.finish(base)


def _read_document(document: Document, draft: Draft) -> None:
    _check_length(document.text)
    # A small table of names and dates often stands above the grid.
    grid = max(document.tables, key=lambda table: sum(len(cell) for row in table for cell in row), default=None)
    if grid is None:
        if any(_FLATTENED_HEADER.match(passage.text) for passage in document.passages):
            raise BadRubric("flat_table")
        return read_lines([passage.text for passage in document.passages], draft)
    same_shape = [table for table in document.tables if table is grid or table[:1] == grid[:1]]
    read_grid([row for table in same_shape for row in table], draft)
    rows = [passage.text for table in document.tables for passage in table_passages(table, 0)]
    for passage in document.passages:
        is_blank_field = re.search(r"[_.…]{3}|[:：]$", passage.text)
        # Rows of about the same length may have been joined, as wrapped lines are.
        in_table = any(passage.text.startswith(row) for row in rows if " | " in row) or passage.text in rows
        if not in_table and not is_blank_field and not read_setting(passage.text, draft):
            if passage.heading and not draft.name:
                draft.name = passage.text
            else:
                draft.skipped.append(passage.text)
    return None


def _check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise BadRubric("too_long", MOST_CHARACTERS)
