"""Finds where a grid keeps its pupils: under which header, in which columns, and in how many blocks side by side."""

import re
from dataclasses import dataclass, replace

from bot.media.documents.schema import Grid
from bot.media.doubts import MOST_CHOICES, Option, Questions
from bot.media.roster_words import (
    EMAIL,
    HAN_OR_KANA,
    Heading,
    heading_of,
    is_summary,
    looks_like_name,
    names_a_part_of_the_class,
)
from bot.media.tables import label

_NAMES = ("whole", "given", "family", "either")
_MOST_TITLE_ROWS = 20
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Columns:
    """The columns of one block of pupils."""

    names: tuple[int, ...]
    number: int | None = None
    email: int | None = None
    role: int | None = None


@dataclass(frozen=True)
class RosterLayout:
    start: int
    """The position of the first row below any header."""
    blocks: list[Columns]
    header: list[str]


def find_header(rows: Grid) -> tuple[int, list[str]] | None:
    """Returns the position of the first row below a header that names a column of names, and that header."""

    def known(row: list[str]) -> int:
        return sum(heading_of(cell) is not None for cell in row)

    top = rows[:_MOST_TITLE_ROWS]
    # `Name: ________` above the list is a field to fill in, and no header.
    naming = [
        at for at, row in enumerate(top) if any(heading_of(cell) in _NAMES and "_" * 3 not in cell for cell in row)
    ]
    # Below several names, a lone heading starts a further page and not the list.
    naming = [at for at in naming if known(top[at]) > 1 or sum(looks_like_name(row[0]) for row in top[:at]) < 3]
    if not naming:
        return None
    position = max(naming, key=lambda at: known(top[at]))
    header, start = rows[position], position + 1
    if start in naming and all(heading_of(cell) for cell in rows[start] if cell):
        header, start = [lower or upper for upper, lower in zip(header, rows[start], strict=True)], start + 1
    elif position and known(rows[position - 1]) > 1:
        header = [lower or upper for upper, lower in zip(rows[position - 1], header, strict=True)]
    return start, header


def find_layout(rows: Grid, questions: Questions) -> RosterLayout:
    """The rows must be equally wide, and none of them empty."""
    if found := find_header(rows):
        start, header = found
        body = rows[start : start + _SAMPLE_ROWS]
        blocks = [_headed_block(header, body, span, questions) for span in _spans(header)]
        if all(block.names for block in blocks):
            return RosterLayout(start, blocks, header)
    elif parts := _parts_side_by_side(rows):
        return parts
    else:
        start, header = _unknown_header(rows)
    body = rows[start : start + _SAMPLE_ROWS]
    blocks = _unheaded_blocks(header, body, questions)
    if blocks and not start and questions.open is None and _may_be_header(rows):
        start = questions.ask("pupils", ["yes", "no"], " ".join(rows[0][at] for at in blocks[0].names))
    return RosterLayout(start, blocks, header)


def with_pupils_in_rows(rows: Grid) -> Grid:
    """Turns a grid that has its pupils along the top."""
    first, *names = rows[0]
    down = [row[0] for row in rows[1:]]
    are_names = len(names) > 1 and all(looks_like_name(name) and heading_of(name) is None for name in names)
    is_marks_down = heading_of(first) in _NAMES and all(" " in name or HAN_OR_KANA.match(name) for name in names)
    if (
        are_names
        and (is_marks_down or not down)
        and not any(looks_like_name(cell) and not is_summary(cell) and heading_of(cell) is None for cell in down)
    ):
        return [list(column) for column in zip(*rows, strict=True)]
    return rows


def _parts_side_by_side(rows: Grid) -> RosterLayout | None:
    """Finds columns such as `Boys` and `Girls`, which together are the class."""
    for position, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(row) > 1 and all(map(names_a_part_of_the_class, row)):
            return RosterLayout(position + 1, [Columns((at,)) for at in range(len(row))], row)
    return None


def _spans(header: list[str]) -> list[range]:
    """Returns the columns of each block. A heading of names that comes again starts another."""
    labels = [label(cell) for cell in header]
    first = next(at for at, cell in enumerate(header) if heading_of(cell) in _NAMES)
    repeats = [at for at, each in enumerate(labels) if each == labels[first]]
    lead = 0
    while len(repeats) > 1 and lead < first and labels[first - lead - 1] == labels[repeats[1] - lead - 1]:
        lead += 1
    starts = [0, *(at - lead for at in repeats[1:])]
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(header)], strict=True)]


def _values(body: Grid, column: int) -> list[str]:
    return [row[column] for row in body if row[column] and not is_summary(row[column])]


def _holds_names(body: Grid, column: int) -> bool:
    """Names are words that mostly differ from row to row, unlike a class or a sex."""
    values = _values(body, column)
    if not values or all(
        re.fullmatch("(?i)[mf]|male|female|masculin|f[ée]minin|yes|no|oui|non|[男女]", v) for v in values
    ):
        return False
    return sum(map(looks_like_name, values)) > 0.6 * len(values) and len(set(values)) > len(values) / 2


def _holds_whole_names(body: Grid, column: int) -> bool:
    values = _values(body, column)
    return sum(len(value.split()) > 1 or bool(HAN_OR_KANA.match(value[1:])) for value in values) > 0.6 * len(values)


def _email_column(body: Grid, columns: list[int]) -> int | None:
    filled = ((column, _values(body, column)) for column in columns)
    return next((at for at, values in filled if sum(bool(EMAIL.fullmatch(v)) for v in values) * 2 > len(values)), None)


def _headed_block(header: list[str], body: Grid, span: range, questions: Questions) -> Columns:
    headings = {at: heading_of(header[at]) for at in span}

    def under(heading: Heading) -> list[int]:
        return [at for at in span if headings[at] == heading]

    def wordy(heading: Heading) -> list[int]:
        # Under `Student` there may be ID numbers, and under `Preferred name` only a few names.
        counts = {
            at: sum(any(map(str.isalpha, value)) and "@" not in value for value in _values(body, at))
            for at in under(heading)
        }
        filled = [at for at, count in counts.items() if count * 2 > len(_values(body, at)) or not body]
        return sorted(filled, key=lambda at: -counts[at])

    names = _name_columns(header, body, wordy("whole"), wordy("given"), wordy("family"), wordy("either"))
    unknown = [at for at in span if headings[at] is None]
    if len(names) == 1 and not _holds_whole_names(body, names[0]):
        beside = sorted((at for at in unknown if _holds_names(body, at)), key=lambda at: abs(at - names[0]))
        options = [Option("yes"), Option("no")]
        if beside and not questions.ask("rest_of_name", options, _shown(header, body, beside[0])):
            names = tuple(sorted((*names, beside[0])))
    # The school's own number comes before the one that a program gave.
    numbers = sorted(under("number"), key=lambda at: (not _values(body, at), label(header[at]) != "id number"))
    email = next(iter(under("email")), None)
    email = _email_column(body, unknown) if email is None else email
    return Columns(names, next(iter(numbers), None), email, next(iter(under("role")), None))


def _name_columns(
    header: list[str], body: Grid, whole: list[int], given: list[int], family: list[int], either: list[int]
) -> tuple[int, ...]:
    """`Name` is the surname beside `First name`, the first name beside `Surname`, and else the whole name."""
    if either and bool(given) != bool(family):
        part = (given or family)[0]
        if all(row[part] in row[either[0]] for row in body):
            return (either[0],)
        given, family = given or either, family or either
    elif not (given or family) and {label(header[at]) for at in either} == {"名字", "名前"}:
        family, given = ([at for at in either if label(header[at]) == word] for word in ("名字", "名前"))
    if given and family:
        is_eastern = sum(bool(HAN_OR_KANA.match(row[family[0]])) for row in body) * 2 > len(_values(body, family[0]))
        return (family[0], given[0]) if is_eastern or header[family[0]] == "姓" else (given[0], family[0])
    return tuple((whole or either or family or given)[:1])


def _unknown_header(rows: Grid) -> tuple[int, list[str]]:
    """A header that we cannot read still shows itself: it has words where the rows below have numbers or addresses."""

    def is_data(cell: str) -> bool:
        return bool(re.search(r"\d|@", cell))

    for position, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        below = rows[position + 1 : position + _SAMPLE_ROWS]
        if sum(map(bool, row)) < 2 or not below:
            continue
        differs = any(
            cell and not is_data(cell) and sum(is_data(other[at]) for other in below) > 0.7 * len(below)
            for at, cell in enumerate(row)
        )
        if (differs or sum(heading_of(cell) is not None for cell in row) > 1) and not any(map(EMAIL.search, row)):
            return position + 1, row
        break
    return 0, [""] * len(rows[0])


def _may_be_header(rows: Grid) -> bool:
    """In a wide table of nothing but words, the first row could be a header or a pupil."""
    return sum(map(bool, rows[0])) > 2 and not any(re.search(r"\d|@", cell) for cell in rows[0])


def _unheaded_blocks(header: list[str], body: Grid, questions: Questions) -> list[Columns]:
    width = range(len(header))
    unknown = [at for at in width if heading_of(header[at]) not in ("other", "number", "email")]
    found = [at for at in unknown if _holds_names(body, at)]
    if len(header) == 1 or not found:
        return [Columns((0,))] if len(header) == 1 else []
    number = next((at for at in width if heading_of(header[at]) == "number" or _holds_ids(body, at)), None)
    extras = Columns((), number, _email_column(body, [at for at in width if heading_of(header[at]) != "other"]))
    whole = [at for at in found if _holds_whole_names(body, at)]
    is_pair = len(found) == 2 and found[1] == found[0] + 1 and not any(header) and _are_halves(body, found, whole)
    if len(found) == 1 or is_pair:
        return [replace(extras, names=tuple(found))]
    if whole == found and _are_numbered_on(body, found):
        return [Columns((at,)) for at in found]
    readings = {Option("column", _shown(header, body, at)): [replace(extras, names=(at,))] for at in found}
    halves = [(at, at + 1) for at in found if at + 1 in found and _may_be_halves(body, [at, at + 1], whole)]
    joined = {
        Option("joined", " ".join(_values(body, at)[0] for at in pair)): [replace(extras, names=pair)]
        for pair in halves
    }
    readings = dict([*[*joined.items()][:2], *readings.items()][: MOST_CHOICES - 1])
    if len(whole) > 1:
        readings[Option("all")] = [Columns((at,)) for at in whole]
    return list(readings.values())[questions.ask("names", list(readings))]


def _may_be_halves(body: Grid, pair: list[int], whole: list[int]) -> bool:
    """Two short Chinese or Japanese words may be two whole names, or a surname and a first name."""
    return not set(pair) & set(whole) or all(len(row[at]) <= 3 and " " not in row[at] for row in body for at in pair)


def _are_halves(body: Grid, pair: list[int], whole: list[int]) -> bool:
    return not set(pair) & set(whole) or all(len(row[pair[0]]) == 1 for row in body)


def _holds_ids(body: Grid, column: int) -> bool:
    values = _values(body, column)
    is_id = all(re.fullmatch(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]{0,2}", value) for value in values)
    return bool(values) and is_id and len(set(values)) == len(values)


def _are_numbered_on(body: Grid, columns: list[int]) -> bool:
    """Says whether each column of names has row numbers to its left, with none used twice."""
    numbers = [row[at - 1] for at in columns for row in body if at and row[at] and looks_like_name(row[at])]
    return columns[0] > 0 and all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers)


def _shown(header: list[str], body: Grid, column: int) -> str:
    examples = ", ".join(_values(body, column)[:2])
    return f"{header[column]}: {examples}" if header[column] else examples
