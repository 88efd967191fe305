"""A poem as a pupil pastes it: perhaps titled, signed, run together on one line, and of no stated form."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from pydantic import BaseModel

from agents.language import Language
from agents.verse import english, french, japanese
from agents.verse.check import check_verse, plain_text
from agents.verse.counting import LICENCE, scansions
from agents.verse.forms import CHINESE_SHAPES, FORM_LANGUAGES, JAPANESE_SHAPES
from agents.verse.hints import Hint, hints_for
from agents.verse.layout import HEIGHTS
from agents.verse.metre import check_counted
from agents.verse.schema import FORMS, Form, VerseCheck
from agents.verse.scripts import HAN, poem_language

MOST_CHARACTERS = 4000
MOST_LINES = 60

_BRACKETED_TITLE = re.compile(r"\s*[《〈【]([^》〉】\n]{1,40})[》〉】]")
_SIGNATURE = re.compile(rf"(?:[-—–~]+\s*(?=[A-ZÀ-Ý{HAN}])|(?:[Bb]y|[Pp]ar) (?=[A-ZÀ-Ý])|作者)[^,;!?，。]{{1,24}}$")
_BREAKS = (
    r"(?<=[.!?;。！？；])\s*(?=\w)",
    r"(?<=[.!?;,:—。！？；，、])\s*(?=\w)",
    r"\s+(?=[A-ZÀ-Ý](?![ '’]))|(?<=[.!?;,:])\s+(?=[A-ZÀ-Ý])",
    r"(?<=[.!?;,:])\s+(?=[A-ZÀ-Ý])",
    r"\s{2,}",
    rf"\s+|(?<=[，。！？；、,.])(?=[{HAN}])",
)
_LONGEST_RUN = 80


class Lesson(BaseModel):
    title: str
    check: VerseCheck
    guessed: bool
    """Nobody named the form."""
    hints: list[Hint] = []


def is_too_long(text: str) -> bool:
    return len(text) > MOST_CHARACTERS or len([row for row in text.splitlines() if row.strip()]) > MOST_LINES


def study_poem(text: str, form: Form | None, reader: Language) -> Lesson:
    """Try each way to lay the text out, in each form that it might be, and keep the one that fits best."""
    title = ""
    if bracketed := _BRACKETED_TITLE.match(text):
        title, text = bracketed[1], text[bracketed.end() :]
    rows = [
        row.strip() for line in text.splitlines() for row in re.split("[/／|｜]", line) if re.search(r"[^\W_]", row)
    ]
    if len(rows) not in (0, 1, 3) and _SIGNATURE.match(rows[-1]):
        rows.pop()
    likely = sorted(FORM_LANGUAGES[form or "free"], key=lambda option: option != reader)
    language = poem_language([plain_text(row) for row in rows], likely) or reader
    forms = [form] if form else [option for option in FORMS if language in FORM_LANGUAGES[option]]

    tried = []
    for option in forms:
        for heading, lines, reshaped in _layouts(rows, option, language) if option != "free" else ():
            check = check_verse(option, lines, language)
            if form or _resembles(check, reshaped or bool(heading)):
                # Where any number of lines will do, a short first line is more likely a fault than a title.
                doubt = len(heading) * (0.5 if option in HEIGHTS else 3)
                if option == "quatrain" and not form:
                    doubt += 3  # Four alexandrines with a slip are a sound quatrain, but the slip is the lesson.
                misfit = (_distance(check) + doubt, len(check.faults), reshaped)
                tried.append((misfit, Lesson(title=title or " · ".join(heading), check=check, guessed=not form)))
    if tried:
        lesson = min(tried, key=lambda pair: pair[0])[1]
    else:
        lesson = Lesson(title=title, check=counted_check(form or "free", rows, language), guessed=not form)
    lesson.hints = hints_for(lesson.check)
    return lesson


def counted_check(form: Form, rows: Sequence[str], language: Language) -> VerseCheck:
    """Like `check_verse`, except that the lines of free verse are counted too."""
    check = check_verse(form, rows, language)
    if form == "free":
        texts = [line.text for line in check.lines]
        counted = check_counted("free", [plain_text(text) for text in texts], check.language)
        check.lines = [line.model_copy(update={"text": text}) for line, text in zip(counted.lines, texts, strict=True)]
        check.unread = list(dict.fromkeys(counted.unread))
    return check


def _layouts(rows: list[str], form: Form, language: Language) -> Iterator[tuple[list[str], list[str], bool]]:
    """Heading, lines, and whether the pupil's rows were cut up, for each layout with the form's number of lines."""
    height = HEIGHTS.get(form)
    seen = []
    for skipped in range(min(3, len(rows))):
        heading, body = rows[:skipped], rows[skipped:]
        if not all(_could_be_title(row, form) for row in heading):
            break
        cuts = [body]
        if height and len(body) < height and (len(body) <= 2 or language == "zh"):
            breaks = _BREAKS if language in ("zh", "ja") else _BREAKS[:-1]
            cuts += [[part for row in body for part in re.split(pattern, row) if part.strip()] for pattern in breaks]
            cuts.append(_cut_by_count(" ".join(body), form, language))
        for lines in cuts:
            if lines not in seen and len(lines) == (height or len(lines)):
                seen.append(lines)
                yield heading, lines, lines is not body


def _could_be_title(row: str, form: Form) -> bool:
    as_long_as_a_line = form in CHINESE_SHAPES and len(re.findall(f"[{HAN}]", row)) == CHINESE_SHAPES[form][1]
    return len(row.split()) <= 6 and not as_long_as_a_line and not re.search("[，。,;]$", row)


def _cut_by_count(text: str, form: Form, language: Language) -> list[str]:
    """With nothing to mark the ends of lines, cut where the form's counts are reached."""
    if language == "zh":
        characters = "".join(re.findall(f"[{HAN}]", text))
        height, width = CHINESE_SHAPES.get(form, (0, 1))
        whole = len(characters) == height * width
        return [characters[start : start + width] for start in range(0, len(characters), width)] if whole else []
    pieces = list(text.replace(" ", "")) if language == "ja" else text.split()
    if form not in JAPANESE_SHAPES or len(pieces) > _LONGEST_RUN:
        return []

    @cache
    def counts(line: str) -> set[int]:
        if language == "ja":
            return {reading.morae for reading in japanese.read_line(plain_text(line))[0]}
        words = (english if language == "en" else french).read_line(plain_text(line))
        return {total for total, way in scansions(words).items() if way.cost < LICENCE}

    return _cut(pieces, JAPANESE_SHAPES[form], "" if language == "ja" else " ", counts) or []


def _cut(pieces: list[str], shape: Sequence[int], joiner: str, counts: Callable[[str], set[int]]) -> list[str] | None:
    if len(shape) == 1:
        return [joiner.join(pieces)] if pieces and shape[0] in counts(joiner.join(pieces)) else None
    for end in range(min(len(pieces), 2 * shape[0]), 0, -1):
        line = joiner.join(pieces[:end])
        if shape[0] in counts(line) and (rest := _cut(pieces[end:], shape[1:], joiner, counts)):
            return [line, *rest]
    return None


def _distance(check: VerseCheck) -> float:
    """How many syllables the lines are from the form, in all. A missed rhyme weighs as one."""
    distance = 0.0
    for fault in check.faults:
        bounds = [int(bound) for bound in re.findall(r"\d+", fault.expected)]
        distance += min(abs((fault.found or 0) - bound) for bound in bounds) if bounds else 1
    return distance


def _resembles(check: VerseCheck, reshaped: bool) -> bool:
    """Near enough that the pupil was probably trying for this form."""
    if not any(line.count for line in check.lines):
        return False
    if check.form == "quatrain":
        return check.status == "passed" and not reshaped
    exact = check.form == "alexandrine" or reshaped
    return _distance(check) <= len(check.lines) * (0.7 if exact or check.form in CHINESE_SHAPES else 1.5)
