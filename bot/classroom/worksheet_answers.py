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
_RATIO = re.compile(r"\d+:\d[\d:.,]*|\d+ : \d[\d :.,]*")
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
    """Whether a message begins as a numbered answer does, such as "2) 5"."""
    return bool(_OPENS_LINE.match(text))


def read_answers(text: str, count: int) -> Answers:
    return _read(text, count, [list(range(1, count + 1))])


def add_answers(earlier: str, message: str, count: int) -> Answers:
    """Add a message to the stored text, which may be empty. A question that is answered again keeps the later answer.

    Lines without numbers are taken in order when there is one for each question, or for each that is still open.
    """
    before = read_answers(earlier, count)
    new = _read(message, count, [list(range(1, count + 1)), before.missing])
    given = {number: answer for number, answer in new.by_number.items() if answer}
    changed = tuple(
        number for number, answer in given.items() if before.by_number.get(number) not in (None, "", answer)
    )
    return Answers(count, before.by_number | given, tuple(dict.fromkeys(before.unplaced + new.unplaced)), changed)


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
