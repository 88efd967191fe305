"""A class list, from a school's export or from pasted lines."""

import re
from collections.abc import Sequence

from agents.isolation.pool import IsolationPool
from bot.media.documents.schema import Grid
from bot.media.documents.web_page import is_web_page
from bot.media.doubts import MOST_CHOICES, Option, Questions
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.isolated import read_isolated
from bot.media.roster_layout import find_header, find_layout, with_pupils_in_rows
from bot.media.roster_rows import LONGEST_NAME, Listed, RosterReading, read_block
from bot.media.roster_words import (
    EMAIL,
    HAN_OR_KANA,
    LIST_MARK,
    heading_of,
    looks_garbled,
    looks_like_name,
)
from bot.media.tables import NamedGrid, read_grids, split_text
from bot.media.unreadable import check_size, contents
from bot.messages import File

__all__ = ["LONGEST_NAME", "Listed", "RosterReading", "parse_pasted_roster", "parse_roster", "understand_roster"]


async def understand_roster(pool: IsolationPool, offered: File | str, answers: Sequence[int] = ()) -> RosterReading:
    """Reads a file or pasted text, with the answers to its doubts so far. Raises Unreadable."""
    if isinstance(offered, str):
        return await read_isolated(pool, parse_pasted_roster, offered, tuple(answers), background=False)
    check_size(contents(offered))
    return await read_isolated(pool, parse_roster, offered.name, offered.data, tuple(answers), background=False)


def parse_roster(name: str, data: bytes, answers: Sequence[int] = ()) -> RosterReading:
    questions = Questions(answers)
    if sniff(name, data) != "text" or is_web_page(name, text := decode(data)):
        return _read_sheets(read_grids(name, data), questions)
    text = _chosen_spelling(data, text, questions)
    cells = split_text(text) if name.lower().endswith((".csv", ".tsv")) else _pasted_cells(text.strip("\n"))
    return _read_sheets([NamedGrid("", cells)], questions)


def parse_pasted_roster(text: str, answers: Sequence[int] = ()) -> RosterReading:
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
    if heading_of(examples[0]) and not heading_of(examples[1]):
        return other
    return (other, text)[questions.ask("spelling", [Option("as", example) for example in examples])]


def _pasted_cells(text: str) -> Grid:
    """Returns cells for text that was copied from a table, and else a row for each name."""
    lines = [line.strip() for line in text.split("\n")]
    if re.match(r"\s*\|.*\|", text):
        return [[cell.strip(" *") for cell in line.strip("|").split("|")] for line in lines if re.search(r"\w", line)]
    if (len(lines) > 1 or "\t" in text) and not re.search("<.*@.*>", text):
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
    if len(EMAIL.findall(line)) > 1 and "<" in line:
        people = re.findall(r"([^<>]*)<([^<>]*)>", line)
        return [name.strip(' ,;"') + f" <{address}>" for name, address in people]
    lead, colon, rest = line.replace("：", ":").partition(":")
    if colon and len(names := _names_in(rest.strip(), alone=False)) > 1:
        return [f"{lead}:", *names]
    if re.search("[;；、]", LIST_MARK.sub("", line)):
        return [part.strip() for part in re.split("[;；]|(?<!\\d)、", line)]
    listed = re.sub(r",? (?:and|et|&) (?=[^,]*$)", ",", re.sub(r"(?<=\w\w\w)\.$", "", line)) if "," in line else line
    parts = [part.strip() for part in re.split("[,，]", listed) if part.strip()]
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


def _read_sheets(sheets: list[NamedGrid], questions: Questions) -> RosterReading:
    roster = RosterReading(left_out=[sheet.struck.strip() for sheet in sheets if sheet.struck.strip()])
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
        _read_grid(sheet.cells, trial := RosterReading(), Questions())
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


def _read_grid(cells: Grid, roster: RosterReading, questions: Questions) -> None:
    rows = _even(cells)
    if not rows:
        return
    rows = with_pupils_in_rows(rows)
    layout = find_layout(rows, questions)
    if not layout.blocks:
        return
    for block in layout.blocks:
        read_block(rows, layout, block, roster, questions)
