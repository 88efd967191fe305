"""The lines and cells of a rubric's file, which are small enough to keep while a question waits for its answer."""

import re

from pydantic import BaseModel

from bot.media.documents import parse_document
from bot.media.documents.schema import Grid
from bot.media.documents.web_page import is_web_page
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.rubrics.draft import BadRubric
from bot.media.rubrics.from_toml import looks_like_toml
from bot.media.tables import read_grids, split_text
from bot.media.unreadable import check_size

MOST_CHARACTERS = 20_000

_HAS_COLUMNS = re.compile(
    r'^\W*(?:sep=|(?:crit[eè]r\w+|name|category|评分项|観点)"? *[,;\t|])|\t.*\t|^ *\|.*\|', re.IGNORECASE | re.MULTILINE
)


class RubricPage(BaseModel):
    """A document, or one sheet of a workbook."""

    name: str = ""
    blocks: list[str | Grid]
    headings: list[str] = []


class RubricSource(BaseModel):
    pages: list[RubricPage] = []
    toml: str = ""
    struck: str = ""
    is_printed: bool = False
    """Whether it is a PDF, whose tables have lost their cells."""
    is_ruled: bool = False


def source_of_text(text: str) -> RubricSource:
    _check_length(len(text))
    text = re.sub(r"(?m)^```.*$", "", text)
    if looks_like_toml(text):
        return RubricSource(toml=text)
    blocks: list[str | Grid] = []
    if re.search(r"(?m)^ *\|.*\||^[ :-]*-\|[ :|-]+$", text):
        for line in text.split("\n"):
            if "|" not in line:
                blocks.append(line.strip(" *#"))
            elif re.search(r"\w", line):
                if not blocks or isinstance(blocks[-1], str):
                    blocks.append([])
                assert isinstance(blocks[-1], list)
                cells = line.strip().removeprefix("|").split("|")
                blocks[-1].append([re.sub("<br ?/?>", "\n", cell.strip(" #").replace("**", "")) for cell in cells])
    elif _HAS_COLUMNS.search(re.sub(r"(?m)^\t+(?!.*\t)", "", text)):
        blocks.append(split_text(text))
    else:
        blocks += text.split("\n")
    return RubricSource(pages=[RubricPage(blocks=[block for block in blocks if block])])


def source_of_file(name: str, data: bytes) -> RubricSource:
    check_size(data)
    kind = sniff(name, data)
    if kind in ("xlsx", "xls", "ods") or (kind == "text" and name.lower().endswith((".csv", ".tsv"))):
        grids = read_grids(name, data)
        # A long sheet of marks may stand beside the rubric.
        sizes = [sum(len(cell) + 1 for row in grid.cells for cell in row) for grid in grids]
        _check_length(min(sizes))
        pages = [
            RubricPage(name=grid.name, blocks=[grid.cells] if size <= MOST_CHARACTERS else [])
            for grid, size in zip(grids, sizes, strict=True)
        ]
        return RubricSource(pages=pages, struck=" ".join(grid.struck for grid in grids).strip())
    if kind == "text" and not is_web_page(name, text := decode(data)):
        _check_length(len(text))
        return RubricSource(toml=text) if name.lower().endswith(".toml") else source_of_text(text)
    document = parse_document(name, data)
    _check_length(len(document.text))
    page = RubricPage(
        blocks=[block if isinstance(block, list) else block.text for block in document.blocks()],
        headings=[passage.text for passage in document.passages if passage.heading],
    )
    return RubricSource(
        pages=[page], struck=document.struck.strip(), is_printed=kind == "pdf", is_ruled=document.is_ruled
    )


def _check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise BadRubric("too_long", MOST_CHARACTERS)
