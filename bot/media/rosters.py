"""A class list, from a school's export or from pasted lines."""

import re
from dataclasses import dataclass
from decimal import Decimal

from agents.isolation.pool import IsolationPool
from bot.media.tables import Table, label, load_table
from bot.media.unreadable import contents
from bot.messages import File

LONGEST_NAME = 80

_WHOLE = (
    *("full name", "student name", "pupil name", "name of student", "student", "pupil", "learner", "élève", "élèves"),
    *("nom complet", "nom prénom", "nom et prénom", "prénom nom", "nom de l'élève", "姓名", "学生姓名", "学生"),
    *("氏名", "名前", "生徒氏名", "生徒名", "students", "pupils", "names"),
)
_GIVEN = ("first name", "firstname", "given name", "forename", "legal forename", "prénom", "prénoms", "名")
_FAMILY = ("last name", "lastname", "surname", "legal surname", "family name", "nom de famille", "姓", "nom", "name")
_NUMBER = (
    *("id number", "student id", "student number", "admission number", "numéro d'identification", "identifiant"),
    *("ine", "upn", "学号", "学籍番号", "id"),
)
_EMAIL = (
    "email address",
    "email",
    "e-mail",
    "e-mail address",
    "adresse de courriel",
    "courriel",
    "mail",
    "邮箱",
    "メール",
)
_HEADERS = (*_WHOLE, *_GIVEN, *_FAMILY, *_NUMBER, *_EMAIL)
_FOOTER = re.compile(r"(?:total|effectif|count|合计|合計)\b|\d+ (?:eleves|pupils|students)$")
_LIST_MARK = re.compile(r"^\s*(?:\d{1,3}[.)、]?\s+|\d{1,3}[.)、]|[-•*]\s*)")


@dataclass(frozen=True)
class Listed:
    name: str
    number: str = ""
    email: str = ""


class NoNameColumn(Exception):
    def __init__(self, header: list[str]) -> None:
        super().__init__("no column of names")
        self.header = header


async def read_roster(pool: IsolationPool, file: File) -> list[Listed]:
    """Raises Unreadable or NoNameColumn."""
    return listed_in(await load_table(pool, file.name, contents(file), _HEADERS))


def pasted_roster(text: str) -> list[Listed]:
    """A name a line, or on one line between commas."""
    names = text.splitlines() if "\n" in text else re.split("[,;，、；]", text)
    if len(names) == 2 and re.fullmatch(r"[A-zÀ-ÿ'’-]+, ?[A-zÀ-ÿ'’-]+", text):  # Dupont, Marie
        names = [text]
    return _people([Listed(_LIST_MARK.sub("", name)) for name in names])


def listed_in(table: Table) -> list[Listed]:
    given, family, whole = table.column(*_GIVEN), table.column(*_FAMILY), table.column(*_WHOLE)
    if given is not None and family is not None:
        columns = [family, given] if table.header[family] == "姓" else [given, family]
    elif named := [column for column in (whole, family, given) if column is not None]:
        columns = named[:1]
    elif table.column(*_HEADERS) is not None:
        raise NoNameColumn(table.header)
    else:
        return _without_header(table)
    extras = (table.column(*_NUMBER), table.column(*_EMAIL))
    return _people(
        [
            Listed(" ".join(row[column] for column in columns), *("" if at is None else row[at] for at in extras))
            for row in table.rows
        ]
    )


def _without_header(table: Table) -> list[Listed]:
    """Only a bare list is taken on trust: among more columns, a guess could make a parent or a town a pupil."""
    rows = [table.header, *table.rows]
    wordy = [at for at in range(len(table.header)) if not any(re.search(r"\d|@", row[at]) for row in rows)]
    if len(table.header) == 1:
        return _people([Listed(_LIST_MARK.sub("", name)) for (name,) in rows])
    if not 1 <= len(wordy) <= 2 or any(len({row[at] for row in rows}) <= len(rows) / 2 for at in wordy):
        raise NoNameColumn(table.header)
    return _people([Listed(" ".join(row[at] for at in wordy)) for row in rows])


def _whole(number: str) -> str:
    """A spreadsheet may have saved 20260001 as 20260001.0 or 2.0260001E+07."""
    if re.fullmatch(r"\d+[.,]0+|\d[.,]\d+[eE]\+?\d\d?", number):
        return f"{Decimal(number.replace(',', '.')):.0f}"
    return number


def _people(listed: list[Listed]) -> list[Listed]:
    tidy = (Listed(" ".join(each.name.split())[:LONGEST_NAME], _whole(each.number), each.email) for each in listed)
    return [each for each in tidy if re.search(r"[^\W\d_]", each.name) and not _FOOTER.match(label(each.name))]
