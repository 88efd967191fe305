"""Tells the pupils in a class list from the titles, totals and remarks that stand among them."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal

from bot.locales import Words
from bot.media.documents.schema import Grid
from bot.media.doubts import Doubt, Questions
from bot.media.roster_layout import Columns, RosterLayout
from bot.media.roster_words import (
    EMAIL,
    HAN_OR_KANA,
    LIST_MARK,
    heading_of,
    is_reading,
    is_staff,
    is_summary,
    is_title,
    names_a_subject,
    reads_like_a_phrase,
    says_pupil_has_left,
)
from bot.messages import shorten

LONGEST_NAME = 80
_MOST_NAMED = 12
_MOST_COMPARED = 500
_MOST_ASKED_SINGLY = 3
_REMARK = re.compile(r" \([a-zà-ÿ][\w ]*\)$| ?[(（](?:[转休借]\w{1,3}|転[入出校])[)）]$")


@dataclass(frozen=True)
class Listed:
    name: str
    number: str = ""
    email: str = ""


@dataclass
class RosterReading:
    pupils: list[Listed] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """The rows that are not pupils, and the sheets that were not read."""
    ruined_numbers: list[str] = field(default_factory=list)
    """The pupils whose ID a spreadsheet has rounded, as in 2.02601E+11."""
    doubt: Doubt | None = None

    def explain(self, words: Words) -> list[str]:
        def listed(texts: list[str]) -> str:
            more = [f"+{len(texts) - _MOST_NAMED}"] if len(texts) > _MOST_NAMED else []
            return " · ".join([*(shorten(text, 40) for text in texts[:_MOST_NAMED]), *more])

        notes = {"left_out": self.left_out, "ruined_numbers": self.ruined_numbers}
        return [words(f"doubts.roster.{kind}", detail=listed(texts)) for kind, texts in notes.items() if texts]


@dataclass(frozen=True, eq=False)
class _NameRow:
    pupil: Listed
    is_bare: bool
    """Whether its row has nothing but a name, or a part of one."""
    is_whole: bool
    """Whether every column of the name is filled."""
    is_numbered: bool
    """Whether it has a row number or a bullet."""
    leaving: str = ""
    """A cell of its row which says that the pupil has left."""

    @property
    def shown(self) -> str:
        return f"{self.pupil.name} ({self.leaving})" if self.leaving else self.pupil.name

    @property
    def is_odd(self) -> bool:
        return is_title(self.pupil.name) or reads_like_a_phrase(self.pupil.name)

    @property
    def has_digits(self) -> bool:
        return any(map(str.isdigit, self.pupil.name))

    @property
    def is_one_word(self) -> bool:
        return " " not in self.pupil.name and not HAN_OR_KANA.match(self.pupil.name)


def read_block(rows: Grid, layout: RosterLayout, block: Columns, roster: RosterReading, questions: Questions) -> None:
    """Adds one block's pupils to the roster. A row that is unlike the rest is left out, or else asked about."""
    entries = _without_readings(_entries(rows, layout, block, roster))
    signs = _signs_against(entries, is_headed=bool(layout.start))
    dropped = [entry for entry in entries if signs[entry] > 1]
    doubtful = [entry for entry in entries if signs[entry] == 1 or (entry.leaving and not signs[entry])]
    for asked in [doubtful] if len(doubtful) > _MOST_ASKED_SINGLY else [[entry] for entry in doubtful]:
        if questions.ask("pupils", ["yes", "no"], " · ".join(entry.shown for entry in asked)):
            dropped += asked
    roster.left_out += [entry.shown for entry in dropped]
    for pupil in (entry.pupil for entry in entries if entry not in dropped):
        # A list of parents has a row for each. Namesakes with nothing to tell them apart stay two pupils.
        if (pupil.number or pupil.email) and pupil in roster.pupils[-_MOST_COMPARED:]:
            roster.left_out.append(f"{pupil.name} ×2")
        else:
            roster.pupils.append(pupil)


def _entries(rows: Grid, layout: RosterLayout, block: Columns, roster: RosterReading) -> list[_NameRow]:
    """Returns the rows that may be pupils, and notes in the roster those that surely are not."""
    body = [row for row in rows[layout.start :] if row != layout.header and row not in rows[: layout.start]]
    titles = {cell for row in rows[: layout.start] for cell in row if cell}
    body = [row for row in body if not (row[block.names[0]] in titles and any(map(is_title, row)))]
    names = [_written_name(row, layout.header, block) for row in body]
    name_columns = {at for each in layout.blocks for at in each.names}
    # In a list of `Class pet 1` and `Class pet 2`, a name that reads like a title is no odder than the rest.
    titles_stand_out = sum(map(is_title, names)) < max(len(names) * 0.6, 2)
    entries: list[_NameRow] = []
    for row, written in zip(body, names, strict=True):
        name, number, email = _taken_apart(written)
        others = [cell for at, cell in enumerate(row) if cell and at not in name_columns]
        is_bare = not others or not all(row[at] for at in block.names)
        if not any(map(str.isalpha, name)):
            line = " ".join(filter(None, row))
            if (
                block is layout.blocks[0]
                and not any(row[at] for at in name_columns - {*block.names})
                and not line.isdigit()
            ):
                roster.left_out.append(line)
        elif (
            _is_no_pupil(row, name, block)
            or (is_bare and titles_stand_out and _is_surely_a_title(name, entries))
            or (not entries and not layout.start and _stands_above_the_list(row, layout, block))
        ):
            roster.left_out.append(written.strip())
        else:
            if remark := _REMARK.search(name):
                name = name[: remark.start()]
                roster.left_out.append(remark[0].strip())
            if block.number is not None and not (number := _whole(row[block.number])) and row[block.number]:
                roster.ruined_numbers.append(name)
            pupil = Listed(name[:LONGEST_NAME], number, email if block.email is None else row[block.email])
            before = _cells_before(row, block)
            is_numbered = bool(LIST_MARK.match(written)) or any(re.fullmatch(r"[A-Z]?\d+\.?", cell) for cell in before)
            # With blocks side by side, a remark could be about any pupil of the row.
            leaving = next(filter(says_pupil_has_left, others), "") if len(layout.blocks) == 1 else ""
            entries.append(_NameRow(pupil, is_bare, all(row[at] for at in block.names), is_numbered, leaving))
    return entries


def _cells_before(row: list[str], block: Columns) -> list[str]:
    return row[max(0, min(block.names) - 2) : min(block.names)]


def _is_no_pupil(row: list[str], name: str, block: Columns) -> bool:
    is_header = all(heading_of(row[at]) in ("whole", "given", "family", "either") for at in block.names)
    is_teacher = block.role is not None and is_staff(row[block.role])
    return is_header or is_teacher or is_summary(name) or any(map(is_summary, _cells_before(row, block)))


def _stands_above_the_list(row: list[str], layout: RosterLayout, block: Columns) -> bool:
    """With no header to end them, the titles are the first rows that do not fill the list's columns."""
    if len(layout.blocks) > 2:
        return sum(map(bool, row)) == 1
    return block.email is not None and not row[block.email] and not all(row[at] for at in block.names)


def _is_surely_a_title(name: str, above: list[_NameRow]) -> bool:
    """Among the pupils, `Anna List` may be one of them."""
    return is_title(name) and (not above or " " not in name or bool(re.search(r"[\d:：]", name)))


def _written_name(row: list[str], header: list[str], block: Columns) -> str:
    """Chinese names have no space in them. Japanese ones, under 姓 and 名, do."""
    parts = [row[at] for at in block.names]
    is_chinese = "姓氏" in (header[at] for at in block.names) and all(map(HAN_OR_KANA.match, parts))
    return ("" if is_chinese else " ").join(parts)


def _taken_apart(written: str) -> tuple[str, str, str]:
    """Returns the name, ID and address in a cell such as `3. Ana Silva <ana@example.org>`."""
    text = LIST_MARK.sub("", written.strip())
    email = EMAIL.search(text)
    text = EMAIL.sub("", text)
    has_whole_name = (len(text.split()) > 2 or HAN_OR_KANA.search(text)) and not is_title(text)
    number = re.search(r"\b[A-Z]{0,3}\d{4,}(?![\d/-])", text, re.ASCII) if has_whole_name else None
    text = re.sub(r"<\s*>|[(（]\s*[)）]|\s[男女]$", "", text.replace(number[0], "") if number else text)
    return " ".join(text.split()).strip(" ,;-–"), number[0] if number else "", email[0] if email else ""


def _without_readings(entries: list[_NameRow]) -> list[_NameRow]:
    """A Japanese list may give each name's reading in a row above or below it."""
    for readings, names in ((entries[::2], entries[1::2]), (entries[1::2], entries[::2])):
        are_readings = all(is_reading(entry.pupil.name) for entry in readings)
        if len(readings) == len(names) > 1 and are_readings and not all(is_reading(each.pupil.name) for each in names):
            return [replace(entry, is_bare=False, is_numbered=False) for entry in names]
    return entries


def _signs_against(entries: list[_NameRow], *, is_headed: bool) -> Counter[_NameRow]:
    """Counts the ways in which each row differs from most. One is a reason to ask, and two settle it."""
    signs: Counter[_NameRow] = Counter()
    ends = {*entries[:1], *entries[-1:]}

    def few(found: list[_NameRow]) -> list[_NameRow]:
        return found if len(found) * 2 < len(entries) else []

    unnumbered = [entry for entry in entries if not entry.is_numbered]
    if len(entries) - len(unnumbered) < max(len(unnumbered), 2):
        unnumbered = []
    signs.update({*unnumbered, *ends.intersection(few([entry for entry in entries if entry.is_bare]))})
    odd = few([entry for entry in entries if entry.is_odd])
    one_word = few([entry for entry in entries if entry.is_one_word])
    if is_headed:  # Under a header, a whole name with empty cells beside it is a newcomer.
        for entry in entries:
            if signs[entry] and entry.is_whole and not entry.is_odd and entry not in one_word:
                signs[entry] = 0
    # Some people have one name, so that counts only where a title stands, or beside another sign.
    first = [] if is_headed else entries[:1]
    signs.update({*odd, *(entry for entry in one_word if entry in first or signs[entry])})
    for entry in first if len(entries) > 1 else []:
        has_digits = entry in few([each for each in entries if each.has_digits])
        signs[entry] = max(signs[entry], names_a_subject(entry.pupil.name) + has_digits)
    return signs


def _whole(number: str) -> str:
    """A spreadsheet may have saved 20260001 as 20260001.0 or 2.0260001E+07. If it lost digits, there is no number."""
    if short := re.fullmatch(r"\d[.,](\d+)[eE]\+?(\d\d?)", number):
        return f"{Decimal(number.replace(',', '.')):.0f}" if len(short[1]) >= int(short[2]) else ""
    return re.sub(r"(?<=\d)[.,]0+$", "", number)
