"""Plain text and Markdown, and the mending of lines that were wrapped by hand or by an editor."""

import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

from bot.media.documents.lines import BULLET, UNSPACED, Joiner, furniture, is_closed
from bot.media.documents.schema import Document, Passage

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 170
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t\xa0\u3000]+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}([-=*_])(?: ?\1){2,} *")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -]+:.*\n|[ -].*\n){1,40}?---\n")
_MARKUP = re.compile(
    r"(?P<maths>\$[^$\n]{1,400}\$)|\\(?P<escaped>[^\w\s()\[\]{}])|!\[[^\]\n]{0,300}\]\([^)\n]{0,2000}\)"
    r"|\[(?P<link>[^\]\n]{1,300})\]\([^)\s]{1,2000}\)"
    r"|(?<![\w*])(?P<mark>\*{1,3}|_{1,3}|`)(?P<stressed>[^\s*_`](?:[^*_`]{0,1000}[^\s*_`])?)(?P=mark)(?![\w*])"
)


def read_plain(text: str, markdown: bool) -> Document:
    if markdown:
        text = re.sub(r"<!--.*?(?:-->|\Z)", "", _FRONT_MATTER.sub("", text), flags=re.DOTALL)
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
        passages = [replace(passage, text=_MARKUP.sub(_unmarked, passage.text)) for passage in passages]
    return Document(passages, pages=len(pages) if paged else None)


def unwrap(lines: list[Passage]) -> list[Passage]:
    """Paragraphs from lines. Empty lines come in, as evidence of where paragraphs end, and do not go out."""
    lines = _single_spaced(lines)
    width = _wrap_width([line.text.rstrip() for line in lines if line.text.strip() and not line.heading])
    if width is None:
        return [line for line in lines if line.text.strip()]
    # Where empty lines part the paragraphs, a full stop near the margin is no reason to end one.
    spaced = sum(not line.text.strip() for line in lines[1:-1]) * 25 > len(lines)
    groups: list[list[Passage]] = []
    for before, line in pairwise([Passage(""), *lines]):
        if line.text.strip():
            if not _runs_on(before, line, width, spaced):
                groups.append([])
            groups[-1].append(line)
    joiner = Joiner("\n".join(line.text for line in lines), typeset=False)
    return [replace(group[0], text=joiner.join([line.text for line in group])) for group in groups]


def _unmarked(found: re.Match[str]) -> str:
    return found["maths"] or found["escaped"] or found["link"] or found["stressed"] or ""


def _without_furniture(pages: list[list[str]]) -> list[list[str]]:
    filled = [[place for place, line in enumerate(page) if line.strip()] for page in pages]
    dropped = furniture([[page[place] for place in places] for page, places in zip(pages, filled, strict=True)])
    bodies = [
        [at for rank, at in enumerate(places) if (page, rank) not in dropped] for page, places in enumerate(filled)
    ]
    return [page[body[0] : body[-1] + 1] if body else [] for page, body in zip(pages, bodies, strict=True)]


def _single_spaced(lines: list[Passage]) -> list[Passage]:
    """Takes out the empty line that some programs put after every wrapped one."""
    filled = [line.text for line in lines[::2] if line.text.strip()]
    alternating = not any(a.text.strip() and b.text.strip() for a, b in pairwise(lines))
    if not alternating or sum(text.lstrip()[0].islower() for text in filled) < max(3, len(filled) / 2):
        return lines
    return [line for before, line in pairwise([Passage(""), *lines]) if line.text.strip() or not before.text.strip()]


def _columns(text: str) -> int:
    if not UNSPACED.search(text):
        return len(text)
    return sum(2 if unicodedata.east_asian_width(character) in "WFA" else 1 for character in text)


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which lines were wrapped, if they were. A few, such as an address, may run past it."""
    if len(lines) < 2:
        return None
    widths = [_columns(line) for line in lines]
    width = sorted(widths)[-1 - len(widths) // 20]
    cut = sum(size > 0.7 * width and not is_closed(line) for line, size in zip(lines[:-1], widths, strict=False))
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP and cut >= max(1, len(lines) / 5) else None


def _runs_on(before: Passage, line: Passage, width: int, spaced: bool) -> bool:
    last, text = before.text.rstrip(), line.text.strip()
    if not last or before.heading or line.heading or last.startswith("|") or text.startswith("|"):
        return False
    closed = is_closed(last)
    next_word = 2 if UNSPACED.match(text) else len(text.split()[0])
    reach = (_columns(last) + 1 + next_word) / width
    if BULLET.match(text) and (closed or reach <= 1 or last.endswith(";") or BULLET.match(last.lstrip())):
        return False
    if not closed:
        return reach > (0.5 if text[0].islower() else 0.8)
    indented = len(line.text) - len(line.text.lstrip()) > len(last) - len(last.lstrip())
    return not indented and reach > (0.8 if spaced else 0.99)
