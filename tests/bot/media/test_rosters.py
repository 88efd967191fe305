import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.language import LANGUAGES
from bot.locales import Words
from bot.media.rosters import Listed, parse_pasted_roster, parse_roster
from bot.media.unreadable import Unreadable
from tests.fakes import documents as make

ROWS = [["Nom", "Prénom", "Classe", "Courriel"], ["Lefèvre", "Zoé", "2B", "z@example.org"], ["Cœur", "Léo", "2B", ""]]
CLEAN = [Listed("Zoé Lefèvre", email="z@example.org"), Listed("Léo Cœur")]
TWO = ["Alice Martin", "Ben Okafor"]


def read(data, name="roster.csv", answers=()):
    return parse_roster(name, data if isinstance(data, bytes) else data.encode(), answers)


def sample(name, answers=()):
    return read((make.SAMPLES / "rosters" / name).read_bytes(), name, answers)


def names(roster):
    assert roster.doubt is None
    return [each.name for each in roster.pupils]


@pytest.mark.parametrize(
    ("name", "pupils", "left_out"),
    [
        ("classroom.csv", TWO, ["Date", "Points"]),
        ("canvas.csv", ["Martin, Alice", "Okafor, Ben"], ["Points Possible", "Student, Test"]),
        ("name-surname.csv", [*TWO, "Zoe Martin"], []),
        ("fr-prenom-s.csv", ["Léa MARTIN", "Lucas DUPONT"], []),
        ("fr-noms-prenoms.csv", ["Léa MARTIN", "Lucas DUPONT"], []),
        ("first-last.csv", [*TWO, "Dev Patel"], []),
        ("titled-list.txt", TWO, ["Class 9B English"]),
        ("zh-two-up.xlsx", ["王伟", "李芳", "张敏", "刘洋"], []),
        ("ja-meibo.csv", ["山田 太郎", "佐藤 花子", "鈴木 一郎"], []),
        ("student-first.csv", TWO, []),
        ("moodle-zh2.csv", ["王伟", "李芳"], []),
        ("old.xls", ["王伟", "李芳"], []),
        *((name, TWO, []) for name in ("word-list.docx", "html.xls")),
    ],
)
def test_the_sample_rosters(name, pupils, left_out):
    roster = sample(name)
    assert (names(roster), roster.left_out) == (pupils, left_out)


def test_addresses_and_numbers_are_kept():
    assert sample("pronote.csv").pupils[1] == Listed("DE LA TOUR Léa", email="lea@example.org")
    assert sample("moodle-ja.csv").pupils[0] == Listed("山田 太郎", "1001", "a@example.org")


def test_several_sheets_are_asked_about_and_the_rest_are_named():
    doubt = sample("two-sheets.xlsx").doubt
    assert doubt.labels(Words("en")) == ["Sheet (2)", "9C (1)", "All of them"]
    assert len({doubt.question(Words(language)) for language in LANGUAGES}) == len(LANGUAGES)
    second = sample("two-sheets.xlsx", [1])
    assert (names(second), second.explain(Words("en"))) == (["Dev Patel"], ["Left out: Sheet"])
    assert names(sample("two-sheets.xlsx", [2])) == [*TWO, "Dev Patel"]
    assert sample("two-sheets.xlsx", [7]).doubt == doubt


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("title", [[], [["Liste des élèves", "", "", ""], []]])
def test_a_roster_reads_the_same_however_it_was_saved(separator, encoding, title):
    header = [cell.upper() for cell in ROWS[0]] if title else ROWS[0]
    rows = [*title, header, ROWS[1], ["", "", "", ""], ROWS[2], [], *([["Total : 2", "", "", ""]] if title else [])]
    roster = read("\r\n".join(separator.join(row) for row in rows).encode(encoding))
    assert (roster.pupils, roster.doubt) == (CLEAN, None)


def test_a_workbook_and_pasted_cells_read_like_the_csv():
    assert read(make.xlsx([["Seconde B"], [], *ROWS]), "roster.xlsx").pupils == CLEAN
    assert parse_pasted_roster("\n".join(map("\t".join, ROWS))).pupils == CLEAN


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Zoé Lefèvre\nLéo Cœur\n", Listed("Zoé Lefèvre")),
        ("1,Zoé,Lefèvre\n2,Léo,Cœur\n", Listed("Zoé Lefèvre")),
        ("Student ID,Name,Parent name\n007,Zoé Lefèvre,Ann\n", Listed("Zoé Lefèvre", "007")),
        ("学号,姓名,性别\n12,王小明,男\n", Listed("王小明", "12")),
        ("姓,名\n山田,太郎\n", Listed("山田 太郎")),
        (
            "Alumno,Edad,Correo\nAna Ruiz,14,a@example.org\nLuis Gil,15,l@example.org",
            Listed("Ana Ruiz", "", "a@example.org"),
        ),
    ],
)
def test_other_layouts(text, first):
    roster = read(text)
    assert (roster.pupils[0], roster.doubt) == (first, None)


def test_columns_that_could_be_anything_are_asked_about():
    text = "Who,Parent,Town\nZoé Roy,Ann Roy,Lyon\nLéo Gil,Bob Gil,Nice\n"
    assert names(read(text)) == ["Zoé Roy", "Léo Gil"]
    text = "Zoé Roy,Ann Roy,14\nLéo Gil,Bob Gil,15\n"
    assert read(text).doubt.labels(Words("en"))[:2] == ["Names: Zoé Roy, Léo Gil", "Names: Ann Roy, Bob Gil"]
    assert names(read(text, answers=[1])) == ["Ann Roy", "Bob Gil"]
    assert read("学号,性别\n1,男\n2,女\n").pupils == []


def test_a_first_line_that_differs_from_the_rest_is_asked_about():
    text = "Robins\nAlice Martin\nBen Okafor"
    assert parse_pasted_roster(text).doubt.detail == "Robins"
    assert names(parse_pasted_roster(text, [1])) == TWO


def test_accents_that_came_out_wrong_are_asked_about():
    data = "Name\nBen Smith\nAmy Jones\nSean O’Brien\nZoë Hall\nRenée D’Arcy".encode("mac_roman")
    assert names(read(data, answers=[0]))[2:] == ["Sean O’Brien", "Zoë Hall", "Renée D’Arcy"]


def test_an_id_that_excel_rounded_is_dropped_and_named():
    roster = read("Name,ID\nAlice Martin,2.02601E+11\nBen Okafor,2.0260001E+07")
    assert ([each.number for each in roster.pupils], roster.ruined_numbers) == (["", "20260001"], ["Alice Martin"])


@pytest.mark.parametrize(
    ("text", "pupils"),
    [
        ("1. Zoé Lefèvre\n\n- Cœur, Léo", ["Zoé Lefèvre", "Cœur, Léo"]),
        ("Dupont, Marie", ["Dupont, Marie"]),
        ("Alice Martin, Ben Okafor", TWO),
        ("Alice Martin <a@example.org>; Ben Okafor <b@example.org>", TWO),
        ("Pupil C\nPupil D\nPupil 0001", ["Pupil C", "Pupil D", "Pupil 0001"]),
        ("Ana\nChristian\nMel", ["Ana", "Christian", "Mel"]),
        ("Ana Roy\n=A1+1\n<b>Ben</b>\nCher\nDev Patel", ["Ana Roy", "=A1+1", "<b>Ben</b>", "Cher", "Dev Patel"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("王伟 李芳 张敏", ["王伟", "李芳", "张敏"]),
    ],
)
def test_pasted_names(text, pupils):
    assert names(parse_pasted_roster(text)) == pupils


CELLS = ["Name", "Surname", "Prénom", "ID", "Ana", "Ben Roy", "王伟", "1", "1001", "a@b.org", "Total", "9B", ":", '"']


@given(st.lists(st.sampled_from([*CELLS, *",,\t\n\n "]), max_size=30).map("".join), st.lists(st.integers(0, 2)))
def test_anything_gives_names_a_question_or_a_refusal(text, answers):
    for attempt in (lambda: read(text, answers=answers), lambda: parse_pasted_roster(text, answers)):
        with contextlib.suppress(Unreadable):
            roster = attempt()
            assert all(each.name for each in roster.pupils)
            assert roster.doubt is None or all(roster.doubt.labels(Words("en")))


@pytest.mark.parametrize(
    "text", ["Name,ID\nAna Roy,1001\nLi Na,1002\nBen Gil,", "学号,姓名\n1001,王伟\n1002,李芳\n,张敏"]
)
def test_a_pupil_with_no_id_yet_is_simply_taken(text):
    assert len(names(read(text))) == 3


@pytest.mark.parametrize("remark", ["Withdrawn", "Radiée le 12/11", "已转学", "転出"])
def test_a_pupil_who_has_left_is_asked_about(remark):
    listed = f"Name,Sex,Notes\nAlice Martin,F,\nCara Diaz,F,{remark}\nBen Okafor,M,Prefect"
    assert f"Cara Diaz ({remark})" in read(listed).doubt.question(Words("en"))
    assert [each.name for each in read(listed, answers=[1]).pupils] == TWO


def test_a_heading_settles_how_the_accents_were_saved():
    listed = "Élèves;Né(e) le;Régime\nBENOÎT Léa;12/03/2011;DP\nN'DIAYE Aïcha;22/11/2011;DP"
    roster = read(listed.encode("cp1252"))
    assert (roster.doubt, [each.name for each in roster.pupils]) == (None, ["BENOÎT Léa", "N'DIAYE Aïcha"])
