"""Reads a pupil's answers to a worksheet, which may come in several messages."""

import re
from dataclasses import dataclass

# "2.5" is an answer, while "2. 5" and "2) 5" are answers to the second question.
_NUMBER = (
    r"(?:(?:q|question|ex|exercice|no\.?|n°|#|第|問)\s*(?P<named>\d{1,2})(?!\d|[.,]\d)\s*[题問]?[\s.):：、=]*"
    r"|[(（]?(?P<plain>\d{1,2})\s*(?:[)）:：、]|[.．](?!\d)|[题問番]目?[\s:：]*)|(?P<circled>[①-⑳]))"
)
_OPENS_LINE = re.compile(rf"\s*{_NUMBER}\s*", re.IGNORECASE)
_INSIDE_LINE = re.compile(rf"(?:[,;，；]\s*|\s+){_NUMBER}(?=\s*\S)", re.IGNORECASE)
_QUESTION = re.compile(r"[^\W\d]{3}[^\d]{0,80}[?？]")
_MOST_NUMBER = 99
_RATIO = re.compile(r"\d+:\d[\d:.,]*|\d+ : \d[\d :.,]*")
_APOLOGY = re.compile(
    r"\A\s*(?:(?:sorry|oops|wait|actually|i meant?|miss|sir|and|for|number|pardon|d[ée]sol[ée]e?|oups|en fait|madame"
    r"|monsieur|et|pour|l[ae]|num[ée]ro)\b[\s,.!:]*|(?:对不起|不好意思|すみません|ごめんなさい)[\s,，、。]*)+",
    re.IGNORECASE,
)
_IN_A_SENTENCE = re.compile(
    r"\A\s*(?:q|question)?\s*(\d{1,2}),? (?:is|was|should be|c['’]?est|est|[çc]a fait) (?=[-−£$€¥(\d]|[a-z] ?=)",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r" *(\d{1,2}) +(\S.*)")
_LONE_VALUE = re.compile(r"(?!\d{3}\b)[£$€¥]?[-−]?\d[\d.,]*[^\d=]*")
"""After a number and a space, this cannot go on that number as the rest of "2 1/2", "4 500" or "2 x = 4" does."""
_WHOLE_LINE = "\u00a0"
"""In the stored text, this space follows each number, so that an answer is not split a second time."""
_UNPLACED = "? "
"""In the stored text, this opens a line that belongs to no question."""


@dataclass(frozen=True)
class Answers:
    """Everything that a pupil has sent for one sheet."""

    count: int
    by_number: dict[int, str]
    unplaced: tuple[str, ...] = ()
    changed: tuple[int, ...] = ()
    """The last message gave these questions another answer."""

    @property
    def missing(self) -> list[int]:
        return [number for number in range(1, self.count + 1) if not self.by_number.get(number)]

    @property
    def text(self) -> str:
        """The text to store as the submission. `read_answers` reads the same answers back from it."""
        numbered = (f"{n}){_WHOLE_LINE}" + answer.replace("\n", "\n\t") for n, answer in sorted(self.by_number.items()))
        return "\n".join([*(_UNPLACED + line for line in self.unplaced), *numbered])


def opens_with_a_number(text: str) -> bool:
    """Whether a message begins as a numbered answer does, such as "2) 5". "2) how do I start?" does not."""
    rows = _with_labels(text)
    return bool(rows and _OPENS_LINE.match(rows[0])) and not _QUESTION.search(rows[0])


def read_answers(text: str, count: int) -> Answers:
    return _read(text, count, [list(range(1, count + 1))])


def add_answers(earlier: str, message: str, count: int) -> Answers:
    """Add a message to the stored text, which may be empty. A question that is answered again keeps the later answer.

    Lines without numbers are taken in order when there is one for each question, or for each that is still open.
    """
    before = read_answers(earlier, count)
    new = _read("\n".join(_with_labels(message)), count, [list(range(1, count + 1)), before.missing])
    given = {number: answer for number, answer in new.by_number.items() if answer}
    changed = tuple(
        number for number, answer in given.items() if before.by_number.get(number) not in (None, "", answer)
    )
    return Answers(count, before.by_number | given, tuple(dict.fromkeys(before.unplaced + new.unplaced)), changed)


def _with_labels(message: str) -> list[str]:
    """The lines of a message, with "2)" for a number that was typed loosely: "sorry 2 is -1", or "4 £240"."""
    plain = _IN_A_SENTENCE.sub(r"\1) ", _APOLOGY.sub("", message))
    rows = [row for row in (plain if _OPENS_LINE.match(plain) else message).splitlines() if row.strip()]
    bare = [found for row in rows if (found := _BARE_NUMBER.fullmatch(row))]
    is_counted = len(rows) > 1 and [int(found[1]) for found in bare] == list(range(1, len(rows) + 1))
    # "1 1/2" above "2 3/4", or "1 cm" above "2 cm", may be two answers without numbers.
    if is_counted and not all(re.fullmatch(r"\d+/\d+|\d{3}|\D+", found[2].strip()) for found in bare):
        return [f"{found[1]}) {found[2]}" for found in bare]
    labelled = {_number(found) for row in rows for found in _INSIDE_LINE.finditer(f" {row}")}
    latest = 0
    for place, row in enumerate(rows):
        loose = _BARE_NUMBER.fullmatch(row.rstrip())
        if found := _OPENS_LINE.match(row):
            latest = _along_line(_number(found), row[found.end() :], _MOST_NUMBER)[-1][0]
        elif loose and latest and int(loose[1]) == latest + 1 not in labelled and _LONE_VALUE.fullmatch(loose[2]):
            latest += 1
            rows[place] = f"{latest}) {loose[2]}"
    return rows


def _read(text: str, count: int, orders: list[list[int]]) -> Answers:
    rows = [row.rstrip() for row in text.splitlines() if row.strip()]
    unplaced = [row.removeprefix(_UNPLACED) for row in rows if row.startswith(_UNPLACED)]
    rows = [row for row in rows if not row.startswith(_UNPLACED)]
    # "2:3" is a ratio, unless the whole message is numbered in that way.
    numbers = [_number(found) for row in rows if ":" in row and (found := _OPENS_LINE.match(row))]
    colons_number = len(numbers) == len(rows) > 1 and numbers == sorted(set(numbers))
    written: dict[int, list[str]] = {}
    opening: list[str] = []
    under = opening
    for row in rows:
        found = _OPENS_LINE.match(row)
        is_working = row.startswith("\t") and bool(written)
        if not found or is_working or (_RATIO.fullmatch(row.strip()) and not colons_number):
            under.append(row.strip())
        elif not 1 <= _number(found) <= count:
            unplaced.append(row.strip())
        elif _WHOLE_LINE in found[0]:
            under = written[_number(found)] = [row[found.end() :]]
        else:
            for number, answer in _along_line(_number(found), row[found.end() :], count):
                under = written[number] = [answer]
    if written:
        answers = {number: "\n".join(filter(None, lines)) for number, lines in written.items()}
        return Answers(count, answers, (*unplaced, *opening))
    if order := next((order for order in orders if len(order) == len(opening)), None):
        return Answers(count, dict(zip(order, opening, strict=True)), tuple(unplaced))
    return Answers(count, {}, (*unplaced, *opening))


def _number(found: re.Match[str]) -> int:
    return ord(found["circled"]) - ord("①") + 1 if found["circled"] else int(found["named"] or found["plain"])


def _along_line(number: int, line: str, count: int) -> list[tuple[int, str]]:
    """Split "5, 2) 7, 3) x + 1" where the next number stands outside any bracket."""
    answers, start = [], 0
    for found in _INSIDE_LINE.finditer(line):
        answer = line[start : found.start()].strip()
        is_open = sum(map(answer.count, "(（[")) > sum(map(answer.count, ")）]"))
        # A colon may be that of a ratio, and "(2)" after a sign or a space may be a factor.
        is_doubtful = answer[-1:] in "+-−×*/=^:" or re.search(r"\d\s*:\s*$|\d :|^\s*\(", found[0])
        is_labelled = re.match(r"[,;，；]\s*\d+: ", line[found.start() :])
        if _number(found) == number + 1 <= count and answer and not is_open and (is_labelled or not is_doubtful):
            answers.append((number, answer))
            number, start = number + 1, found.end()
    return [*answers, (number, line[start:].strip())]
