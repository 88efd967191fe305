"""The questions that a teacher types into her request."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.exercise.generators.request.conditions import QUOTED
from agents.exercise.generators.request.mentions import blanked, cue, fold
from agents.exercise.generators.request.schema import OwnQuestion

Stretch = tuple[int, int]

_TERM = r"(?:\d|(?<![a-z])[a-z](?![a-z])|[()√])"
_FORMULA = re.compile(
    rf"\$[^$]+\$|{_TERM}[²³]? ?[=+×÷*^<>≤≥] ?-?{_TERM}|[\da-z)][²³]|√|\d[a-z] ?[-−] ?\d|\d ?% (?:of|de) \d"
    r"|\d/\d+ ?[-−:] ?\d|\d [-−x] \d|\d\([a-z\d]|\d/\d+ (?:of|de) \d"
)
_LABEL = re.compile(
    r"(?:^|(?<=[\s:;。]))(?:q(?:uestion)? ?\d{1,2}(?: ?[.):])?"
    r"|問\d{1,2}[.:]?|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}[.、](?!\d))\s*"
)
_LOOK_BACK = 40
_BULLET = re.compile(r"\s*[-*•–] +")
_POINTS = re.compile(r"[(\[]\s*(\d{1,2}(?:[.,]\d\d?)?) ?(?:marks?|points?|pts?|分|点)\s*[)\]]")
_SENTENCE_END = re.compile(r"(?<=[.?!]) +|(?<=[。?])")


@dataclass(frozen=True)
class Typed:
    questions: list[OwnQuestion]
    rest: str
    """This is the request without them."""


def formula_spans(folded: str) -> list[Stretch]:
    runs = re.finditer(r"(?:[\d=+×÷*/^<>≤≥√()$ -]|(?<![a-z]{2})[a-z]{1,2}(?![a-z]))+", folded)
    return [run.span() for run in runs if re.search(r"\S ?[=^<>≤≥] ?\S|√", run[0])]


def read_own_questions(text: str) -> Typed:
    folded = fold(text)
    # Folding turns x² into x2, so formulas are looked for in a copy that keeps the powers.
    folded = "".join(old if old in "²³" else new for old, new in zip(text, folded, strict=True))
    questions: list[OwnQuestion] = []
    taken, instruction = [], ""
    for start, end, is_listed in _pieces(folded):
        piece, before = folded[start:end], folded[max(0, start - _LOOK_BACK) : start]
        has_formula, verb = _FORMULA.search(piece), cue("instruction").search(piece)
        if questions and cue("key", r"\s*\(?{}").match(piece):
            key = cue("key", r"\s*\(?{}").sub("", piece, count=1)
            questions[-1] = questions[-1].model_copy(update={"answer": _bare(text[end - len(key) : end])})
        elif cue("about_sheet").search(piece) and not (is_listed and ("?" in piece or (verb and has_formula))):
            instruction = text[start + verb.start() : start + verb.end()] if verb else instruction
            continue
        elif has_formula and cue("example", r"{}[\s:\"«“]*$").search(before):
            continue
        elif (has_formula and (verb or is_listed)) or (is_listed and (verb or "?" in piece) and len(piece) > 10):
            is_bare = not verb and "?" not in piece and not re.search(r"[a-z]{4}", piece)
            questions.append(_question(text[start:end], piece, instruction.capitalize() if is_bare else ""))
        else:
            instruction = text[start + verb.start() : start + verb.end()] if verb else instruction
            continue
        labels = [
            label.start() for label in _LABEL.finditer(folded, start - len(before), start) if label.end() == start
        ]
        taken.append((min([start, *labels]), end))
    return Typed(questions, blanked(text, taken))


def _pieces(folded: str) -> Iterator[tuple[int, int, bool]]:
    """Each stretch that may be one question, and whether it was set apart as one: listed, quoted or announced."""
    is_announced = False
    for line in re.finditer(r"[^\n]+", folded):
        start, end = line.span()
        if bullet := _BULLET.match(folded, start, end):
            yield bullet.end(), end, True
            continue
        labels = _labels(folded, start, end)
        opening = labels[0][0] if labels else end
        if is_announced and not labels:
            yield start, end, True
        elif folded[start:opening].strip():
            yield from _running_text(folded, start, opening)
        for (_, after), (until, _) in zip(labels, [*labels[1:], (end, end)], strict=False):
            yield after, _without_remark(folded, after, until), True
        is_announced = is_announced or bool(cue("own", r"{}.*:\s*$").search(line[0]))


def _labels(folded: str, start: int, end: int) -> list[Stretch]:
    """The "2)" of "(x + 2)" is no label, nor is the "20." of "out of 20. Add…"."""
    found = [
        label.span() for label in _LABEL.finditer(folded, start, end) if not _is_open(folded[start : label.start()])
    ]
    names = [re.sub(r"question|[^\da-h]", "", folded[slice(*span)]) for span in found]
    labels: list[Stretch] = []
    expected = None
    for span, name in zip(found, names, strict=True):
        before = folded[start : span[0]].rstrip()
        is_first = not before or (name in ("1", "a") and (before[-1] in ":.。" or ")" in folded[slice(*span)]))
        if name == expected or (not labels and is_first):
            labels.append(span)
            expected = str(int(name) + 1) if name.isdigit() else chr(ord(name[0]) + 1)
    return labels


def _is_open(text: str) -> bool:
    """Whether a bracket is still open. That of an earlier label closes nothing."""
    depth = 0
    for character in text:
        depth = max(0, depth + {"(": 1, ")": -1}.get(character, 0))
    return depth > 0


def _running_text(folded: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    own = cue("own", r"{}[^:\n]{0,60}:\s*").search(folded, start, end)
    quoted = re.compile(QUOTED).finditer(folded, start, end)
    quotations = [found for found in quoted if _FORMULA.search(found[0]) or found[0][-2] == "?"]
    quotations = [
        found
        for found in quotations
        if not cue("title", r"{}[\s:]*$").search(folded, max(0, found.start() - _LOOK_BACK), found.start())
    ]
    if quotations:
        yield from ((found.start() + 1, found.end() - 1, True) for found in quotations)
        if key := cue("key", r"\s*[,(]?\s*(?P<key>{}[^\n]*)").match(folded, quotations[-1].end(), end):
            yield key.start("key"), key.end(), False
    elif own:
        yield start, own.end(), False
        yield from ((a, b, True) for a, b in _several(folded, own.end(), end))
    else:
        for a, b in _split(folded, start, end, _SENTENCE_END):
            verb = cue("instruction", r"(?:^|(?<=[:,;])|(?<=\band)|(?<=\bet)|(?<=\blike))\s*({})").search(folded[a:b])
            opening = a + verb.start(1) if verb and _FORMULA.search(folded, a + verb.end(), b) else a
            yield a, opening, False
            yield from ((c, d, opening > a) for c, d in _several(folded, opening, b))


def _several(folded: str, start: int, end: int) -> list[Stretch]:
    """A new question opens with an instruction, after one that already has its own instruction and formula."""
    spans: list[Stretch] = []
    for a, b in _split(
        folded, start, end, cue("instruction", r"(?:[;,]|(?<=[.?!。])|\b(?:and|et|then|puis))\s*(?={})")
    ):
        last = folded[slice(*spans[-1])] if spans else ""
        if spans and not (cue("instruction").search(last) and _FORMULA.search(last) and re.search(r"\d", folded[a:b])):
            spans[-1] = (spans[-1][0], b)
        else:
            spans.append((a, b))
    return [(a, _without_remark(folded, a, b)) for a, b in spans]


def _without_remark(folded: str, start: int, end: int) -> int:
    """Where a question ends, if what follows it is about the sheet again: "… 2x = 6. Out of 20." """
    for a, _ in _split(folded, start, end, _SENTENCE_END)[1:]:
        if (
            cue("about_sheet").search(folded, a, end)
            and not re.search(r"\?", folded[a:end])
            and not cue("instruction").search(folded, a, end)
        ):
            return a
    return end


def _split(folded: str, start: int, end: int, separator: re.Pattern[str]) -> list[Stretch]:
    edges = [start, *(edge for found in separator.finditer(folded, start, end) for edge in found.span()), end]
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if folded[a:b].strip()]


def _question(text: str, folded: str, instruction: str) -> OwnQuestion:
    points = answer = None
    if found := _POINTS.search(folded):
        points = float(found[1].replace(",", ".")) or None
        text, folded = (blanked(each, [found.span()]) for each in (text, folded))
    if key := cue("key", r"[(\[]?\s*{}").search(folded, 1):
        text, answer = text[: key.start()], _bare(text[key.end() :])
    text = " ".join(f"{instruction} {text}".split()).strip(" ;,；，")
    is_sentence = re.match(r"[^\W\d_]{2}", text)
    return OwnQuestion(text=text[0].upper() + text[1:] if is_sentence else text, answer=answer, points=points)


def _bare(key: str) -> str | None:
    """A key without the bracket or the full stop that closed the remark."""
    key = key.strip().rstrip(" .;。；")
    if sum(map(key.count, ")）")) > sum(map(key.count, "(（[")) or (
        key.endswith("]") and "[" not in key and ";" not in key
    ):
        key = key[:-1]
    return key.strip() or None
