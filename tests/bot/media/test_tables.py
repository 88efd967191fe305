import contextlib
import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from bot.media.archives import members, open_zip
from bot.media.spreadsheets import WorkbookTab, write_csv, write_xlsx
from bot.media.tables import read_tables
from bot.media.unreadable import Unreadable
from tests.fakes import documents as make

ROWS = [["Nom", "Prénom", "Note"], ["Dupont", "Éloïse", "15,5"], ["N’Diaye", "Noé", "9"]]
FRENCH = "".join(";".join(row) + "\r\n" for row in ROWS)


@pytest.mark.parametrize(
    "data",
    [
        FRENCH.encode("cp1252"),
        FRENCH.encode("mac_roman"),
        unicodedata.normalize("NFD", FRENCH).encode(),
        FRENCH.encode("utf-8-sig"),
        FRENCH.replace(";", "\t").encode("utf-16"),
        f"sep=;\r\n{FRENCH}".encode(),
        f"Seconde B, 2026;;\r\nProfesseur :;M. Roy;\r\n;;\r\n{FRENCH};;\r\n".encode(),
        FRENCH.replace("\r\n", ";;\r\n\r\n").encode(),
        FRENCH.replace("15,5", '"15,5"').replace(";", ", ").encode(),
        make.xlsx([["Seconde B"], [], *([None, *row] for row in ROWS)]),
    ],
    ids=lambda data: "",
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    (table,) = read_tables("roster.csv", data)
    assert [table.header, *table.rows] == ROWS
    assert table.column("first name", "PRENOM") == 1


def test_expected_names_find_the_header_below_a_title_of_its_own_width():
    (table,) = read_tables("marks.csv", b'Class,9B\ntext,mark\n"One, two;\nthree",0.5\n', ["text"])
    assert (table.titles, table.rows, table.numbers) == (["Class 9B"], [["One, two;\nthree", "0.5"]], [3])


@given(st.text(alphabet='ab,;"\t\n é1'))
def test_any_text_gives_even_rows_or_a_refusal(text):
    with contextlib.suppress(Unreadable):
        (table,) = read_tables("a.csv", text.encode())
        assert all(len(row) == len(table.header) for row in table.rows)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("作文/张三.txt", "gbk"),
        ("山田　ソラ.txt", "shift_jis"),
        ("Rédaction de Léa Lefèvre.txt", "cp850"),
        ("Zoé.txt", "utf-8"),
    ],
)
def test_an_archive_gives_real_names_without_litter(name, encoding):
    files = {name: "essay", f"__MACOSX/._{name}": "x", ".DS_Store": "x", "a/~$draft.docx": "x", "a/": ""}
    with open_zip(io.BytesIO(make.archive(files, encoding))) as archive:
        assert [(member.name, member.data) for member in members(archive)] == [(name, b"essay")]


def test_a_member_that_lies_about_its_size_is_not_unpacked():
    data = make.archive({"a.txt": b" " * 1_000_000}).replace((1_000_000).to_bytes(4, "little"), b"\x10\0\0\0")
    with open_zip(io.BytesIO(data)) as archive:
        assert [member.problem.cause for member in members(archive)] == ["damaged"]


SHEET = WorkbookTab("9/B", ["Name", "Mark"], [["=1+1", 15.5], ["@Zoé", 0], ["-x", None], ["Noé", "absent"]])


@pytest.mark.parametrize(("language", "separator", "mark"), [("en", ",", "15.5"), ("fr", ";", "15,5")])
def test_csv_suits_the_readers_excel_and_holds_no_formula(language, separator, mark):
    data = write_csv(SHEET, language)
    assert data.startswith(b"\xef\xbb\xbfName")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert rows[1:] == [["'=1+1", mark], ["'@Zoé", "0"], ["'-x", ""], ["Noé", "absent"]]


def test_xlsx_keeps_numbers_as_numbers_and_text_as_text():
    page = load_workbook(io.BytesIO(write_xlsx(SHEET))).active
    assert [list(row) for row in page.values][1:] == SHEET.rows
    assert page["A2"].data_type == "s"
