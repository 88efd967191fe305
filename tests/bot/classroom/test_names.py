import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.classroom.names import mask_names, match_name, same_name
from storage.classes import Pupil

NAMES = ["Zoé Lefèvre", "Anna Lee", "Anna Maria Lee", "Sam O'Neil", "Sam Patel", "王小明", "王小", "山田 太郎"]
ROSTER = [Pupil(n, 1, name, number=f"S100{n}") for n, name in enumerate(NAMES)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("LEFEVRE_zoe_essay2.docx", "Zoé Lefèvre"),
        ("ZoeLefevreFinal.pdf", "Zoé Lefèvre"),
        ("lefevrezoe.txt", "Zoé Lefèvre"),
        ("Zoe\u0301 Lefe\u0300vre_812_assignsubmission_file_/essay.odt", "Zoé Lefèvre"),
        ("anna lee.txt", "Anna Lee"),
        ("Lee, Anna Maria.txt", "Anna Maria Lee"),
        ("sam-oneil.txt", "Sam O'Neil"),
        ("s1004.pdf", "Sam Patel"),
        ("初二3班王小明作文.docx", "王小明"),
        ("作文_山田太郎.docx", "山田 太郎"),
    ],
)
def test_a_whole_name_or_number_is_a_sure_match(text, name):
    assert match_name(text, ROSTER).sure.name == name


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        ("sam p.docx", ["Sam Patel", "Sam O'Neil"]),
        ("zoe lefebvre.pdf", ["Zoé Lefèvre"]),
        ("Sam Patel and Zoe Lefevre.txt", ["Zoé Lefèvre", "Sam Patel"]),
        ("scan0001.pdf", []),
    ],
)
def test_anything_less_is_doubtful(text, likeliest):
    match = match_name(text, ROSTER)
    assert match.sure is None
    assert [pupil.name for pupil in match.candidates][:2] == likeliest


def test_names_are_the_same_whatever_their_case_accents_or_order():
    assert same_name("LEFEVRE Zoe", "Zoé Lefèvre")
    assert not same_name("Anna Lee", "Anna Maria Lee")


def test_masking_hides_names_and_spares_ordinary_words():
    text = "LEFEVRE, Zoe — 王小明\nWill says he will go. Sam Patel and Sam agree."
    assert (
        mask_names(text, NAMES, ["Will Smith"])
        == "XXXXXXX, Xxx — 某某某\nXxxx says he will go. Xxx Xxxxx and Sam agree."
    )


@given(st.text(), st.text())
def test_masking_keeps_every_position(text, name):
    assert len(mask_names(text + name, [name], [name])) == len(text + name)
