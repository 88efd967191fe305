import io

import pytest
from openpyxl import Workbook

from bot.media.rosters import _HEADERS, Listed, NoNameColumn, listed_in, pasted_roster
from bot.media.tables import read_table

ROWS = [["Nom", "Prénom", "Classe", "Courriel"], ["Lefèvre", "Zoé", "2B", "z@example.org"], ["Cœur", "Léo", "2B", ""]]
CLEAN = [Listed("Zoé Lefèvre", email="z@example.org"), Listed("Léo Cœur")]


def read(data, name="roster.csv"):
    return listed_in(read_table(name, data if isinstance(data, bytes) else data.encode(), _HEADERS))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("title", [[], [["Liste des élèves", "", "", ""], []]])
def test_a_roster_reads_the_same_however_it_was_saved(separator, encoding, title):
    header = [cell.upper() for cell in ROWS[0]] if title else ROWS[0]
    rows = [*title, header, ROWS[1], ["", "", "", ""], ROWS[2], [], *[["Total : 2", "", "", ""]] * bool(title)]
    assert read("\r\n".join(separator.join(row) for row in rows).encode(encoding)) == CLEAN


def test_a_workbook_reads_like_its_csv():
    workbook, saved = Workbook(), io.BytesIO()
    for row in [["Seconde B"], [], *ROWS]:
        workbook.active.append(row)
    workbook.save(saved)
    assert read(saved.getvalue(), "roster.xlsx") == CLEAN


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Zoé Lefèvre\nLéo Cœur\n", Listed("Zoé Lefèvre")),
        ("1,Zoé,Lefèvre\n2,Léo,Cœur\n", Listed("Zoé Lefèvre")),
        ("Student ID,Name,Parent name\n007,Zoé Lefèvre,Ann\n", Listed("Zoé Lefèvre", "007")),
        ("学号,姓名,性别\n12,王小明,男\n", Listed("王小明", "12")),
        ("姓,名\n山田,太郎\n", Listed("山田 太郎")),
    ],
)
def test_other_layouts(text, first):
    assert read(text)[0] == first


@pytest.mark.parametrize("text", ["Who,Parent,Town\nZoé,Ann,Lyon\nLéo,Bob,Nice\n", "学号,性别\n1,男\n2,女\n"])
def test_columns_that_could_be_anything_are_not_guessed_at(text):
    with pytest.raises(NoNameColumn):
        read(text)


def test_pasted_names_lose_their_numbers_and_bullets():
    assert pasted_roster("1. Zoé Lefèvre\n\n- Cœur, Léo") == [Listed("Zoé Lefèvre"), Listed("Cœur, Léo")]
