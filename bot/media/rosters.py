"""A class list, from a school's export or from pasted lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from agents.isolation.pool import IsolationPool
from bot.locales import Words
from bot.media.documents.schema import Grid
from bot.media.documents.web_page import is_web_page
from bot.media.doubts import MOST_CHOICES, Doubt, Option, Questions
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.isolated import read_isolated
from bot.media.roster_layout import Columns, RosterLayout, find_header, find_layout
from bot.media.roster_words import (
    EMAIL,
    HAN_OR_KANA,
    LIST_MARK,
    heading_of,
    is_staff,
    is_summary,
    is_title,
    looks_garbled,
    looks_like_name,
    names_a_subject,
)
from bot.media.tables import NamedGrid, read_grids, split_text
from bot.media.unreadable import check_size, contents
from bot.messages import File, shorten

LONGEST_NAME = 80
_MOST_NAMED = 12


@dataclass(frozen=True)
class Listed:
    name: str
    number: str = ""
    email: str = ""


@dataclass
class Roster:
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


async def understand_roster(pool: IsolationPool, offered: File | str, answers: Sequence[int] = ()) -> Roster:
    """Reads a file or pasted text, with the answers to its doubts so far. Raises Unreadable."""
    if isinstance(offered, str):
        return await read_isolated(pool, parse_pasted_roster, offered, tuple(answers), background=False)
    check_size(contents(offered))
    return await read_isolated(pool, parse_roster, offered.name, offered.data, tuple(answers), background=False)


def parse_roster(name: str, data: bytes, answers: Sequence[int] = ()) -> Roster:
    questions = Questions(answers)
    if sniff(name, data) != "text" or is_web_page(name, text := decode(data)):
        return _read_sheets(read_grids(name, data), questions)
    text = _chosen_spelling(data, text, questions)
    cells = split_text(text) if name.lower().endswith((".csv", ".tsv")) else _pasted_cells(text.strip("\n"))
    return _read_sheets([NamedGrid("", cells)], questions)


def parse_pasted_roster(text: str, answers: Sequence[int] = ()) -> Roster:
    return _read_sheets([NamedGrid("", _pasted_cells(re.sub("\r\n?", "\n", text).strip("\n")))], Questions(answers))


def _chosen_spelling(data: bytes, text: str, questions: Questions) -> str:
    """A list of names may be too short to show whether Windows or a Mac saved it, so odd spellings are asked about."""
    if not looks_garbled(text):
        return text
    windows, mac = (re.sub("\r\n?", "\n", data.decode(name, "replace")) for name in ("cp1252", "mac_roman"))
    other = {windows: mac, mac: windows}.get(text, text)
    cells = zip(re.split("[\n,;\t]", other), re.split("[\n,;\t]", text), strict=True)
    examples = next((pair for pair in cells if looks_garbled(pair[1]) and pair[0] != pair[1]), None)
    if examples is None:
        return text
    return (other, text)[questions.ask("spelling", [Option("as", example) for example in examples])]


def _pasted_cells(text: str) -> Grid:
    """Returns cells for text that was copied from a table, and else a row for each name."""
    lines = [line.strip() for line in text.split("\n")]
    if re.match(r"\s*\|.*\|", text):
        return [[cell.strip(" *") for cell in line.strip("|").split("|")] for line in lines if re.search(r"\w", line)]
    if len(lines) > 1 or "\t" in text:
        cells = split_text(text if text.count('"') % 2 == 0 else text.replace('"', "”"))
        split = [row for row in cells if len(row) > 1]
        has_data = any(re.fullmatch(r"\S*[\d@]\S*", cell) for row in split for cell in row)
        if split and ("\t" in text or has_data or find_header(_even(cells))):
            return cells
    # Chinese and Japanese tables are often typed with spaces between the columns.
    spaced = [re.split(" +", line) for line in lines if line]
    if HAN_OR_KANA.search(text) and len(set(map(len, spaced))) == 1 and find_header(_even(spaced)):
        return spaced
    return [[name] for line in lines for name in _names_in(line, alone=len(lines) == 1)]


def _names_in(line: str, *, alone: bool) -> list[str]:
    lead, colon, rest = line.replace("：", ":").partition(":")
    if colon and len(names := _names_in(rest.strip(), alone=False)) > 1:
        return [f"{lead}:", *names]
    if re.search("[;；、]", LIST_MARK.sub("", line)):
        return [part.strip() for part in re.split("[;；]|(?<!\\d)、", line)]
    parts = [part.strip() for part in re.split("[,，]", line) if part.strip()]
    # `Dupont, Marie` is one pupil.
    is_two = len(parts) == 2 and (all(map(HAN_OR_KANA.match, parts)) or (alone and all(" " in part for part in parts)))
    if len(parts) > 2 or is_two:
        return parts
    words = line.split()
    return words if len(words) > 2 and all(re.fullmatch("[\u3400-\u9fff]{2,4}", word) for word in words) else [line]


def _even(cells: Grid) -> Grid:
    """Returns the rows and columns that hold anything, with every row equally wide."""
    used = sorted({at for row in cells for at, cell in enumerate(row) if cell.strip()})
    rows = ([" ".join(row[at].split()) if at < len(row) else "" for at in used] for row in cells)
    return [row for row in rows if any(row)]


def _read_sheets(sheets: list[NamedGrid], questions: Questions) -> Roster:
    roster = Roster(left_out=[sheet.struck.strip() for sheet in sheets if sheet.struck.strip()])
    chosen = _chosen_sheets(sheets, questions) if len(sheets) > 1 else sheets
    roster.left_out += [_sheet_name(sheet) for sheet in sheets if sheet not in chosen]
    for sheet in chosen:
        _read_grid(sheet.cells, roster, questions)
    roster.doubt = questions.open
    return roster


def _sheet_name(sheet: NamedGrid) -> str:
    return sheet.name or next(cell for row in sheet.cells for cell in row if cell)


def _chosen_sheets(sheets: list[NamedGrid], questions: Questions) -> list[NamedGrid]:
    lists: list[tuple[NamedGrid, list[Listed]]] = []
    for sheet in sheets:
        _read_grid(sheet.cells, trial := Roster(), Questions())
        named = sum(looks_like_name(each.name) and not each.name.endswith(".") for each in trial.pupils)
        if trial.pupils and (find_header(_even(sheet.cells)) or (named > 1 and named * 2 > len(trial.pupils))):
            lists.append((sheet, trial.pupils))
    # A gradebook lists the same class on every sheet.
    if len({frozenset(each.name for each in pupils) for _, pupils in lists}) < 2:
        return [sheet for sheet, _ in lists[:1]]
    offered = lists[: MOST_CHOICES - 1]
    options = [Option("one", f"{sheet.name or pupils[0].name} ({len(pupils)})") for sheet, pupils in offered]
    answer = questions.ask("sheet", [*options, "all"])
    return [offered[answer][0]] if answer < len(offered) else [sheet for sheet, _ in lists]


def _read_grid(cells: Grid, roster: Roster, questions: Questions) -> None:
    rows = _even(cells)
    if len(rows) == 1 and len(rows[0]) > 2 and all(map(looks_like_name, rows[0])) and not find_header(rows):
        rows = [[name] for name in rows[0]]
    if not rows:
        return
    layout = find_layout(rows, questions)
    if not layout.blocks:
        return
    entries = [entry for block in layout.blocks for entry in _entries(rows, layout, block, roster)]
    doubtful = _unlike_the_rest(entries, is_headed=bool(layout.start))
    if doubtful and questions.ask("pupils", ["yes", "no"], " · ".join(entry.pupil.name for entry in doubtful)):
        roster.left_out += [entry.pupil.name for entry in doubtful]
        entries = [entry for entry in entries if entry not in doubtful]
    roster.pupils += [entry.pupil for entry in entries]


@dataclass(frozen=True)
class _Entry:
    pupil: Listed
    is_bare: bool
    """Whether its row has nothing but a name, or a part of one."""
    is_marked: bool
    """Whether it has a number or a bullet."""


def _entries(rows: Grid, layout: RosterLayout, block: Columns, roster: Roster) -> list[_Entry]:
    """Returns the rows that may be pupils, and notes in the roster those that surely are not."""
    entries = []
    body = [row for row in rows[layout.start :] if row != layout.header and row not in rows[: layout.start]]
    names = [" ".join(row[at] for at in block.names) for row in body]
    if _is_chinese(layout.header, block):
        names = [re.sub("(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])", "", name) for name in names]
    # In a list of `Pupil 1` and `Pupil 2`, a name that reads like a title is no odder than the rest.
    titles_stand_out = sum(map(is_title, names)) < max(len(names) * 0.6, 2)
    for row, written in zip(body, names, strict=True):
        name, number, email = _taken_apart(written)
        others = [cell for at, cell in enumerate(row) if cell and at not in block.names]
        is_bare = not others or not all(row[at] for at in block.names)
        if not any(map(str.isalpha, name)):
            has_pupil = any(row[at] for other in layout.blocks for at in other.names if other != block)
            if block == layout.blocks[0] and not has_pupil and not (line := " ".join(filter(None, row))).isdigit():
                roster.left_out.append(line)
        elif (
            is_summary(name)
            or is_summary(row[0] or name)
            or all(heading_of(row[at]) not in (None, "other") for at in block.names)
            or (is_bare and titles_stand_out and is_title(name))
            or (block.role is not None and is_staff(row[block.role]))
        ):
            roster.left_out.append(written.strip())
        else:
            number = _whole(row[block.number]) if block.number is not None else number
            if block.number is not None and row[block.number] and not number:
                roster.ruined_numbers.append(name)
            email = row[block.email] if block.email is not None else email
            pupil = Listed(name[:LONGEST_NAME], number, email)
            entries.append(_Entry(pupil, is_bare, is_marked=bool(LIST_MARK.match(written))))
    return entries


def _is_chinese(header: list[str], block: Columns) -> bool:
    """Chinese names have no space in them. Japanese ones, under 姓 and 名, do."""
    return {header[at] for at in block.names} in ({"姓氏", "名字"}, {"姓氏", "名"})


def _taken_apart(written: str) -> tuple[str, str, str]:
    """Returns the name, ID and address in a cell such as `3. Ana Silva <ana@example.org>`."""
    text = LIST_MARK.sub("", written.strip())
    email = EMAIL.search(text)
    text = EMAIL.sub("", text)
    number = re.search(r"\b[A-Z]{0,3}\d{4,}(?![\d/-])", text, re.ASCII) if not is_title(text) else None
    text = re.sub(r"<\s*>|[(（]\s*[)）]|\s[男女]$", "", text.replace(number[0], "") if number else text)
    return " ".join(text.split()).strip(" ,;-–"), number[0] if number else "", email[0] if email else ""


def _unlike_the_rest(entries: list[_Entry], *, is_headed: bool) -> list[_Entry]:
    """A title or a remark that we have no word for still differs in shape from the pupils' rows."""

    def is_rare(count: int) -> bool:
        return count * 2 < len(entries)

    bare = [entry for entry in entries if entry.is_bare]
    odd = [entry for entry in entries if not looks_like_name(entry.pupil.name) or _is_sentence(entry.pupil.name)]
    doubtful = [entry for entry in odd if is_rare(len(odd)) and entry.is_bare]
    if is_rare(len(bare)):
        doubtful += [entry for entry in bare if entry in (entries[0], entries[-1])]
    if len(entries) > 1 and not is_headed and entries[0].is_bare:
        first, *rest = entries
        lengths = [len(entry.pupil.name.split()) for entry in rest]
        if (
            names_a_subject(first.pupil.name)
            or (not first.is_marked and all(entry.is_marked for entry in rest))
            or (len(first.pupil.name.split()) == 1 and len(rest) > 1 and min(lengths) > 1)
            or (
                HAN_OR_KANA.match(first.pupil.name) and len(first.pupil.name) > 2 + max(len(e.pupil.name) for e in rest)
            )
        ):
            doubtful.append(first)
    return [entry for entry in entries if entry in doubtful]


def _is_sentence(name: str) -> bool:
    words = name.split()
    return len(words) > 2 and sum(word.islower() and len(word) > 3 for word in words) > 0 and not name.islower()


def _whole(number: str) -> str:
    """A spreadsheet may have saved 20260001 as 20260001.0 or 2.0260001E+07. If it lost digits, there is no number."""
    if short := re.fullmatch(r"\d[.,](\d+)[eE]\+?(\d\d?)", number):
        return f"{Decimal(number.replace(',', '.')):.0f}" if len(short[1]) >= int(short[2]) else ""
    return re.sub(r"(?<=\d)[.,]0+$", "", number)


class NoNameColumn(Exception):
    def __init__(self, header: list[str]) -> None:
        super().__init__("no column of names")
        self.header = header


async def read_roster(pool: IsolationPool, file: File) -> list[Listed]:
    """Returns the pupils, for a caller that cannot ask. Raises Unreadable or NoNameColumn."""
    roster = await understand_roster(pool, file)
    if roster.doubt:
        raise NoNameColumn([option.detail for option in roster.doubt.options])
    return roster.pupils


def pasted_roster(text: str) -> list[Listed]:
    return parse_pasted_roster(text).pupils
