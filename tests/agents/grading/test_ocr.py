import cmath

import pytest

from agents.grading.ocr import engine
from agents.grading.ocr.layout import Box, lay_out
from tests.fakes.photos import photograph, typed_page

SIZE = (2000, 2000)


def box(text, row, left=500, right=1500, turn=0.0, confidence=0.99):
    top = 500 + 45 * row
    corners = [complex(x, y) for x, y in ((left, top), (right, top), (right, top + 30), (left, top + 30))]
    turned = [(corner - 1000 - 1000j) * cmath.rect(1, turn) + 1000 + 1000j for corner in corners]
    return Box(text, confidence, [(corner.real, corner.imag) for corner in turned])


@pytest.mark.parametrize("turn", [0, 0.12, -0.12])
def test_lines_are_joined_into_paragraphs_whatever_the_tilt(turn):
    lines = [box("A title", 0, right=700, turn=turn), box("One well-", 1, turn=turn), box("known line", 2, turn=turn)]
    lines += [box("ends.", 3, turn=turn), box("Indented and", 4, left=560, turn=turn), box("cut", 5, turn=turn)]
    page = lay_out([*reversed(lines), box("- 2 -", 12, 980, 1040, turn)], SIZE)
    assert (page.text, page.runs_on) == ("A title\n\nOne well-known line ends.\n\nIndented and cut", True)


def test_vertical_japanese_is_read_from_the_right_with_no_spaces():
    def column(text, left):
        return Box(text, 0.99, [(left, 100), (left + 30, 100), (left + 30, 900), (left, 900)])

    assert lay_out([column("がふる。", 455), column("今日は雨", 500)], SIZE).text == "今日は雨がふる。"


def test_a_narrow_comma_in_chinese_is_not_held_against_the_pupil():
    assert lay_out([box("下雨了, 我回家。", 0)], SIZE).text == "下雨了，我回家。"


def test_columns_and_cut_off_pages_are_not_read():
    columns = [box("words", row, left, left + 400) for row in range(6) for left in (500, 1000)]
    assert lay_out(columns, SIZE) is None
    assert lay_out([box("words", row, right=1999) for row in range(6)], SIZE) is None


@pytest.mark.parametrize(("worst", "read"), [(0.97, True), (0.7, False), (0.0, False)])
def test_one_doubtful_line_leaves_the_page_to_the_teacher(monkeypatch, worst, read):
    lines = [box("sure words", row) for row in range(30)] + [box("smudge" if worst else "", 30, confidence=worst)]
    monkeypatch.setattr(engine, "_recognise", lambda image: lines)
    assert (engine.read_typed_page(photograph(typed_page("", size=SIZE))) is not None) == read


def test_a_blank_page_is_not_read(monkeypatch):
    monkeypatch.setattr(engine, "_recognise", lambda image: [])
    assert engine.read_typed_page(photograph(typed_page("", size=(200, 200)))) is None


def test_type_too_small_to_keep_its_spaces_is_not_read(monkeypatch):
    line = Box("justa second", 0.99, [(20, 20), (180, 20), (180, 33), (20, 33)])
    monkeypatch.setattr(engine, "_recognise", lambda image: [line])
    assert engine.read_typed_page(photograph(typed_page("", size=(200, 200)))) is None
