import pytest

from agents.grading.rubric import ASPECTS, LETTERS, Criterion, Rubric, Scale, aspect_named, default_rubric
from agents.language import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_default_rubric_is_whole_in_every_language(language):
    criteria = default_rubric(language).criteria
    assert tuple(aspect_named(each.name) for each in criteria) == ASPECTS
    assert all(len(each.levels) == 5 for each in criteria)


def test_scales_show_a_total():
    shown = [
        Scale().show(0.76),
        Scale().show(0.76, "fr"),
        Scale(maximum=100).show(0.756),
        Scale(letters=LETTERS).show(0.75),
    ]
    assert shown == ["15.2/20", "15,2/20", "76/100", "B"]


@pytest.mark.parametrize(
    ("mark", "total"), [("15", 0.75), ("7,5 / 10", 0.75), ("75%", 0.75), ("21", None), ("1/0", None)]
)
def test_scales_read_a_mark(mark, total):
    assert Scale().read(mark) == total


@pytest.mark.parametrize(
    ("name", "aspect"),
    [("Spelling & grammar", "grammar"), ("Organisation", "structure"), ("Historical evidence", None)],
)
def test_a_teachers_name_is_matched_only_when_it_asks_for_no_more(name, aspect):
    assert aspect_named(name) == aspect


def test_two_criteria_cannot_share_a_name():
    with pytest.raises(ValueError, match="same name"):
        Rubric(criteria=[Criterion(key="Wit", name="Wit"), Criterion(key="wit", name="wit")])
