import pytest

from agents.verse.check import check_verse

BAIDI = ["朝辞白帝彩云间", "千里江陵一日还", "两岸猿声啼不住", "轻舟已过万重山"]
POND = ["An old silent pond", "A frog jumps into the pond", "Splash! Silence again"]


@pytest.mark.parametrize(
    ("form", "heading", "lines"),
    [
        ("qijue", ["早发白帝城", "李白"], BAIDI),
        ("qijue", ["《早发白帝城》"], ["，".join(BAIDI[:2]), "，".join(BAIDI[2:])]),
        ("haiku", ["The Old Pond"], POND),
        ("haiku", ["Title: frog"], POND),
    ],
)
def test_a_plain_title_is_no_line_of_verse(form, heading, lines):
    assert check_verse(form, [*heading, *lines]).ok


@pytest.mark.parametrize(("form", "lines"), [("qijue", [BAIDI[1], *BAIDI]), ("haiku", ["In the rain", *POND])])
def test_a_line_too_many_is_no_title(form, lines):
    assert check_verse(form, lines).faults[0].code == "line_count"


def test_an_editors_notes_are_not_counted():
    assert check_verse("qijue", ["朝（zhāo）辞白帝彩云间①", BAIDI[1], f"{BAIDI[2]}（一作尽）", f"{BAIDI[3]}[2]"]).ok
