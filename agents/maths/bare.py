"""Finding the formulas in a sentence that was typed without `$`."""

import re
from collections.abc import Iterator

from agents.maths.tokens import is_maths_word

_PIECE = re.compile(r"[^\s§\u3000-\u9fff：，；？！]+")
_OPERATOR = re.compile(r"[-−–+×÷*/=<>≤≥⩽⩾≠∩∪^]+")
_SIGN = re.compile(r"[\d√π=+×÷^²³<>≤≥⩽⩾∞%]|[a-z]'?\([a-z]\)|^[-−(][a-z]\b|\b[a-z][-/][a-z]\b")
_LABEL = re.compile(r"\(?[a-h]\)|\d+(?:st|nd|rd|th|er|re|ème)")
_ENDING = ".,;:?!"


def bare_formulas(text: str) -> Iterator[tuple[int, int]]:
    """Yields the span of each formula or number."""
    pieces = list(_PIECE.finditer(text))
    words = ["", *(piece[0] for piece in pieces), ""]
    run: list[re.Match[str]] = []
    for piece, before, after in zip(pieces, words, words[2:], strict=False):
        so_far = text[run[0].start() : run[-1].end()] if run else ""
        is_open = so_far.count("(") > so_far.count(")")
        belongs = _is_maths(piece[0], before, after) or (is_open and piece[0] == ";")
        has_ended = run and (text[run[-1].end() : piece.start()] != " " or (before[-1] in ".,;?!" and not is_open))
        if has_ended or not belongs:
            yield from _span(text, run)
            run = []
        if belongs:
            run.append(piece)
    yield from _span(text, run)


def _is_maths(piece: str, before: str, after: str) -> bool:
    if piece == ":":
        return bool(re.search(r"[\d)]$", before) and re.fullmatch(r"[(\d][\d/.,()+-]*(?<![,])", after))
    if piece == "x" and before[-1:].isdigit() and after[:1].isdigit():
        return True
    core = piece.rstrip(_ENDING)
    if _OPERATOR.fullmatch(core):
        return True
    if re.fullmatch(r"\(?[A-Za-z]{1,2}\)?", core) and (_OPERATOR.fullmatch(before) or _OPERATOR.fullmatch(after)):
        return len(core.strip("()")) == 1 or core.isupper() or not re.search("[aeiou]", core.replace("ab", ""))
    runs = re.findall(r"(?<![\\a-zA-Z])[^\W\d_²³π]+", core)
    are_letters = all(is_maths_word(run) or (len(run) < 4 and run.isascii()) for run in runs)
    return are_letters and bool(_SIGN.search(core)) and not _LABEL.fullmatch(core)


def _span(text: str, run: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """A run loses a last piece that opens an aside, as in `(3 marks)`, and a dash at its end."""
    if run and (re.fullmatch(r"[(\[]\d+|[-–]", run[-1][0])):
        run = run[:-1]
    source = text[run[0].start() : run[-1].end()].rstrip(_ENDING) if run else ""
    if re.search(r"\d|\w ?= ?\w|[²³√]|[a-z] [-+] [a-z]", source):
        yield run[0].start(), run[0].start() + len(source)


def with_times_sign(source: str) -> str:
    """In `2.5 x 4.2`, the x is no unknown."""
    return re.sub(r"(?<=[\d)]) x (?=\d|\(-?\d)|(?<=\d)x(?=10\^)", " × ", source)
