import pytest

from agents.grading.matching import read_match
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


@pytest.mark.parametrize(
    ("name", "aspect"),
    [
        ("Thesis statement", "depth"),
        ("AO5", "overall"),
        ("AO5 Content and Organisation", "overall"),
        ("AO6: Technical accuracy", "grammar"),
        ("Lexical Resource", "vocabulary"),
        ("Grammatical range and accuracy", "grammar"),
        ("Coherence and cohesion", "structure"),
        ("Sentence structure", "grammar"),
        ("Maîtrise de la langue", "grammar"),
        ("表达", "vocabulary"),
        ("Overall", "overall"),
        ("Creativity", None),
        ("Historical accuracy", None),
    ],
)
def test_a_teachers_criteria_are_matched_to_what_can_be_estimated(name, aspect):
    assert Criterion(key=name, name=name).aspect == aspect


@pytest.mark.parametrize(
    ("typed", "aspects"),
    [
        ("Voice and tone = vocabulary", ["depth", "vocabulary"]),
        ("voice structure", ["depth", "structure"]),
        ("1：老师", [None, None]),
        ("Thesis = luck", None),
        ("Plot = depth", None),
    ],
)
def test_a_match_can_be_changed_and_is_stored(typed, aspects):
    rubric = Rubric(criteria=[Criterion(key=name, name=name) for name in ("Thesis", "Voice and tone")])
    changed = read_match(typed, rubric)
    assert (
        changed and [each.aspect for each in Rubric.model_validate_json(changed.model_dump_json()).criteria]
    ) == aspects


@pytest.mark.parametrize(
    ("scale", "typed", "shown"),
    [
        (Scale(), "14 sur 20", "14/20"),
        (Scale(), "14½", "14.5/20"),
        (Scale(), "14,25", "14.25/20"),
        (Scale(), "１６ points", "16/20"),
        (Scale(maximum=100), "85分", "85/100"),
        (Scale(maximum=100), "85.5", "85.5/100"),
        (Scale(letters=LETTERS), "b+", "B+"),
        (Scale(letters=LETTERS), "A−", "A-"),
    ],
)
def test_a_mark_is_shown_as_it_was_typed(scale, typed, shown):
    assert scale.show(scale.read(typed)) == shown


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ("15 Good use of evidence", (0.75, "Good use of evidence")),
        ("15", (0.75, "")),
        ("7,5 sur 10 : bien", (0.75, "bien")),
        ("15分，论据充分", (0.75, "论据充分")),
        ("15. Sure of itself", (0.75, "Sure of itself")),
        ("2nd paragraph is weak", None),
        ("15-16", None),
        ("25 Good", None),
        ("Good, 15", None),
    ],
)
def test_a_message_may_open_with_a_mark(message, read):
    assert Scale().read_opening(message) == read


def test_a_comment_that_opens_with_the_word_a_is_no_letter():
    scale = Scale(letters=LETTERS)
    assert (scale.read_opening("A good start"), scale.read_opening("B+ good start")[1]) == (None, "good start")


def test_criteria_are_out_of_the_rubrics_own_points():
    criteria = [Criterion(key="内容", name="内容", weight=20), Criterion(key="语言", name="语言", weight=40)]
    assert Rubric(criteria=criteria, scale=Scale(maximum=60)).out_of("内容") == 20
    assert (Rubric(criteria=criteria).out_of("内容"), default_rubric().out_of("depth")) == (4, 4)
