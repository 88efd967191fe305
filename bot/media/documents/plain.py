"""Plain text and Markdown, and the mending of lines that were wrapped by hand or by an editor."""

import re
from dataclasses import replace

from agents.wrapping import is_closed, run_on_lines
from bot.media.documents.lines import Joiner, furniture
from bot.media.documents.schema import Document, Passage
from bot.media.markdown import without_markup

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t\xa0\u3000]+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}([-=*_])(?: ?\1){2,} *")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -]+:.*\n|[ -].*\n){1,40}?---\n")
# Markdown and chat apps strike text through with tildes, and keyboards with a combining stroke.
_STRUCK = re.compile(r"(?<!~)~~(?=[^\s~])[^~\n]{1,2000}(?<=\S)~~(?!~) ?|(?:.\u0336)+ ?")


def read_plain(text: str, *, markdown: bool) -> Document:
    if markdown:
        text = re.sub(r"<!--.*?(?:-->|\Z)", "", _FRONT_MATTER.sub("", text), flags=re.DOTALL)
    struck = _STRUCK.findall(text)
    text = _STRUCK.sub("", text)
    pages = [re.split("[\n\v\x85\u2028\u2029]", page.strip("\n")) for page in text.rstrip().split("\f")]
    paged = len(pages) > 1
    if paged:
        pages = _without_furniture(pages)
    lines: list[Passage] = []
    for number, page in enumerate(pages, start=1):
        for line in page:
            where = number if paged else None
            if heading := _HEADING.match(line):
                lines.append(Passage(heading[2].rstrip("# "), len(heading[1]), where))
            elif not _UNDERLINE.fullmatch(line):
                lines.append(Passage(re.sub(r"^ {0,3}> ?|\\$", "", line) if markdown else line, 0, where))
            elif lines and 0 < len(lines[-1].text) < 100 and line.strip()[0] in "=-" and not is_closed(lines[-1].text):
                lines[-1] = replace(lines[-1], heading=1 if "=" in line else 2)
    passages = unwrap(lines)
    if markdown:
        passages = [replace(passage, text=without_markup(passage.text)) for passage in passages]
    return Document(
        passages, pages=len(pages) if paged else None, struck=" ".join(struck).replace("~~", "").replace("\u0336", "")
    )


def unwrap(lines: list[Passage]) -> list[Passage]:
    """Paragraphs from lines. Empty lines come in, as evidence of where paragraphs end, and do not go out."""
    running = run_on_lines([line.text for line in lines], {at for at, line in enumerate(lines) if line.heading})
    if not running:
        return [line for line in lines if line.text.strip()]
    groups: list[list[Passage]] = []
    for position, line in enumerate(lines):
        if (
            position in running
            and line.table == groups[-1][-1].table
            and (line.table is None or " | " not in line.text)
        ):
            groups[-1].append(line)
        elif line.text.strip():
            groups.append([line])
    joiner = Joiner("\n".join(line.text for line in lines), typeset=False)
    return [replace(group[0], text=joiner.join([line.text for line in group])) for group in groups]


def _without_furniture(pages: list[list[str]]) -> list[list[str]]:
    filled = [[place for place, line in enumerate(page) if line.strip()] for page in pages]
    dropped = furniture([[page[place] for place in places] for page, places in zip(pages, filled, strict=True)])
    bodies = [
        [at for rank, at in enumerate(places) if (page, rank) not in dropped] for page, places in enumerate(filled)
    ]
    return [page[body[0] : body[-1] + 1] if body else [] for page, body in zip(pages, bodies, strict=True)]
