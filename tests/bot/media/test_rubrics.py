import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.grading.rubric import default_rubric
from agents.language import LANGUAGES
from bot.locales import Words
from bot.media.rubrics import BadRubric, parse_rubric, parse_rubric_file
from bot.media.unreadable import Unreadable
from tests.fakes import documents as make

BASE = default_rubric()
GRID = [["Criterion", "Weight", "4", "2"], ["Argument", "60%", "Convincing", "Thin"], ["Style", "40%", "Vivid", "Flat"]]


def shares(rubric):
    return {each.key: round(rubric.share(each), 2) for each in rubric.criteria}


def bands(criterion):
    return {each.level: each.descriptor for each in criterion.levels}


@pytest.mark.parametrize(
    "text",
    [
        "Argument 60%\nStyle 40%",
        "Argument 60%, Style 40%",
        "Argument: 60; Style: 40",
        "Argument = 0.6\nStyle = 0.4",
        "Argument : 0,6\r\nStyle : 0,4",
        "My rubric\n1. Argument (60%): gives 3 reasons, at least\n2. Style (40%) – is vivid\nTotal: 100%",
        "- **Argument** (12 points)\n- **Style** (8 points)",
        "Argument /12\nStyle /8",
        "60% Argument\n40% Style",
        "Argument x3\nStyle x2",
        "Argument, 60, is clear\nStyle, 40, is vivid",
        "Argument | 60 | is clear\nStyle | 40 | is vivid",
        "Argument: is clear (60%)\nStyle: is vivid (40%)",
        "Argument 60%\nThe claim is clear and is backed by evidence.\nStyle 40%",
        "Argument：６０％\nStyle：４０％",
        "Criterion,Weight\nArgument,60\nStyle,40",
        "|Criterion|Weight (%)|\n|---|---|\n|Argument|60|\n|Style|40|",
        '[[criteria]]\nname = "Argument"\nweight = 3\n[[criteria]]\nname = "Style"\nweight = 2',
        "[criteria.Argument]\nweight = 60\n[criteria.Style]\nweight = 40",
        "[criteria]\nArgument = 0.6\nStyle = 0.4",
    ],
)
def test_weights_as_teachers_write_them(text):
    understood = parse_rubric(text, BASE)
    assert (shares(understood.rubric), understood.notes) == ({"Argument": 0.6, "Style": 0.4}, [])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", make.xlsx([["Persuasive writing"], [], ["Year", 9], ["Scale", "/100"], *GRID])),
        ("a.xlsx", make.xlsx([*zip(*GRID, strict=True)])),
        ("a.csv", "\r\n".join(map(";".join, GRID)).encode("utf-16")),
        ("a.txt", "\n".join(map("\t".join, GRID)).encode()),
        ("a.docx", make.docx(body=make.docx_table([["Name", "Date"]]) + make.docx_table(GRID))),
        ("a.csv", b"Criterion,Weight,Level,Descriptor\nArgument,60,4,Convincing\n,,2,Thin\nStyle,40,4,Vivid"),
        ("a.odt", make.odt(["Argument 60%", "Level 4: Convincing", "Level 2: Thin", "Style 40%"])),
        ("a.toml", b'[Argument]\nweight=60\nlevels={4="Convincing",2="Thin"}\n[Style]\nweight=40'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_grid_in_any_file(name, data):
    rubric = parse_rubric_file(name, data, BASE).rubric
    assert shares(rubric) == {"Argument": 0.6, "Style": 0.4}
    assert bands(rubric.criteria[0]) == {4: "Convincing", 2: "Thin"}


def test_named_bands_are_spread_over_the_levels():
    rubric = parse_rubric("Argument 100%\nWeak: none\nGood: some\nExcellent: many", BASE).rubric
    assert bands(rubric.criteria[0]) == {0: "none", 2: "some", 4: "many"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_that_is_shown_is_understood(language):
    understood = parse_rubric(Words(language)("rubric.example"), BASE)
    assert list(shares(understood.rubric).values()) == [0.6, 0.4]
    assert understood.rubric.year and not understood.notes
    assert set(bands(understood.rubric.criteria[0])) == {2, 4}


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Scale: /100", "80/100"),
        ("out of 10", "8/10"),
        ("Scale: letters", "B"),
        ("Scale: A 80, B 70, C 60", "A"),
        ("Argument 30 points\nStyle 20 points", "40/50"),
        ("Argument 60%, Style 40%; scale: letters", "B"),
        ('scale = 100\n[[criteria]]\nname = "Style"', "80/100"),
        ("[scale]\nletters = {Pass = 50, Fail = 0}", "Pass"),
    ],
)
def test_scales(text, mark):
    assert parse_rubric(text, BASE).rubric.scale.show(0.8) == mark


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (make.ESSAY, "no_criteria"),
        ("hello", "no_criteria"),
        ("Argument 60%\nargument 40%", "twice"),
        ("Argument 0%\nStyle 100%", "weight"),
        ("Argument -10%\nStyle 110%", "weight"),
        ("Argument 60%\nStyle", "no_weight"),
        ("Argument 60%\nStyle 8 points", "mixed"),
        ("Scale: bananas\nStyle 100%", "scale"),
        ('[[criteria]]\nname = "Style', "toml"),
        ("\n".join(f"Skill {letter} 5%" for letter in "abcdefghijklm"), "too_many"),
    ],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(BadRubric) as raised:
        parse_rubric(text, BASE)
    assert raised.value.fault == fault


@pytest.mark.parametrize(("text", "year"), [("Year: 9", "Year 9"), ("Year 9", "Year 9"), ("Classe : 3e", "3e")])
def test_a_year_level_alone_keeps_the_criteria(text, year):
    rubric = parse_rubric(text, BASE).rubric
    assert (rubric.year, rubric.criteria) == (year, BASE.criteria)


def test_percentages_that_miss_a_hundred_are_pointed_out():
    assert parse_rubric("Argument 60%\nStyle 30%", BASE).notes == [("rescaled", "90")]


PIECES = [
    "Style",
    "Scale",
    "Good",
    "Weight",
    "A",
    "4",
    "0",
    "60%",
    "/20",
    "\n",
    "\t",
    " ",
    ":",
    "|",
    ",",
    "=",
    "-",
    "(",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_anything_is_understood_or_refused(text):
    with contextlib.suppress(BadRubric, Unreadable):
        assert parse_rubric(text, BASE).rubric.criteria


def test_rows_as_even_as_wrapped_lines_are_not_reported_as_passed_over():
    rows = [
        ["Structure", "60%", "Clear “plan” {always}", "Uneven"],
        ["Grammar", "40%", "Almost no slips", "Slips distract"],
    ]
    understood = parse_rubric_file("a.docx", make.docx(body=make.docx_table([GRID[0], *rows])), BASE)
    assert (len(understood.rubric.criteria), understood.notes) == (2, [])


def test_a_table_that_lost_its_cells_is_refused():
    with pytest.raises(BadRubric, match="flat_table"):
        parse_rubric_file("a.pdf", make.pdf([" ".join(row) for row in GRID]), BASE)
