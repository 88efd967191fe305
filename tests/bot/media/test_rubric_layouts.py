"""Rubrics in the shapes that schools use. A layout is written a row a line, with `|` between cells and `¶` in them."""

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
FOUR = dict.fromkeys(["Thesis", "Evidence", "Organization", "Conventions"], 1)
THREE = dict.fromkeys(["Respect du sujet", "Organisation", "Orthographe"], 1)
IELTS = ["Task response", "Coherence and cohesion", "Lexical resource", "Grammatical range and accuracy"]


def read(layout, answers=()):
    return parse_rubric_file("a.docx", make.laid_out(layout), BASE, answers)


def summary(understood):
    """Returns the weights, the maximum, and the first criterion's number of levels and best descriptor."""
    assert understood.doubt is None
    rubric = understood.rubric
    levels = rubric.criteria[0].levels
    weights = {each.name: each.weight for each in rubric.criteria}
    return weights, rubric.scale.maximum, len(levels), levels[-1].descriptor if levels else ""


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *(
            (
                f"google-classroom.{kind}",
                ({"Argument": 10, "Structure": 6, "Grammar": 4}, 20, 4, "Very strong argument shown"),
            )
            for kind in ("xlsx", "csv")
        ),
        ("ascending-uk.docx", (FOUR, 20, 3, "strong")),
        ("fr-abbrev.docx", (THREE, 20, 4, "strong")),
        ("percent-bands.docx", (FOUR, 20, 4, "strong")),
        ("total-score-row.docx", (dict.fromkeys(FOUR, 4), 16, 4, "strong thesis")),
        ("zh-xuhao.xlsx", ({"内容": 40, "结构": 30, "语言": 30}, 100, 0, "")),
        ("zh-gaokao.docx", ({"内容": 20, "表达": 20, "特征": 20}, 60, 4, "符合题意 中心突出")),
        ("percent-total.xlsx", ({"Argument": 60, "Grammar": 40}, 20, 0, "")),
        ("holistic.docx", ({"Overall": 6}, 6, 6, "An essay at level 6 shows this much mastery.")),
        (
            "aqa.docx",
            ({"AO5 Content and Organisation": 24, "AO6 Technical Accuracy": 16}, 40, 4, "Compelling, convincing"),
        ),
        ("score-blank-slash.docx", (dict.fromkeys(FOUR, 4), 16, 4, "strong thesis")),
        ("fr-tick.docx", (THREE, 20, 0, "")),
        ("two-row-header.docx", (FOUR, 20, 4, "strong thesis")),
        ("ielts-title-row.docx", (dict.fromkeys(IELTS, 1), 20, 10, "• band 9 wording for task • second point")),
        ("ja-abc.docx", ({"知識・技能": 1, "思考・判断・表現": 1}, 20, 3, "strong")),
        ("canvas-import.csv", ({"Thesis": 10, "Grammar": 5}, 15, 2, "All there")),
        ("instructions-first.xlsx", ({"Argument": 60, "Grammar": 40}, 20, 0, "")),
    ],
)
def test_the_sample_rubrics(name, expected):
    assert summary(parse_rubric_file(name, (make.SAMPLES / "rubrics" / name).read_bytes(), BASE)) == expected


@pytest.mark.parametrize("name", ["ielts.pdf", "score-comments.pdf"])
def test_a_table_in_a_pdf_is_said_to_have_no_cells(name):
    with pytest.raises(BadRubric, match="flat_table"):
        parse_rubric_file(name, (make.SAMPLES / "rubrics" / name).read_bytes(), BASE)


PAIR = {"Ideas": 12, "Style": 8}
LAYOUTS = {
    "Canvas's page": (
        "Criteria|Ratings||Pts\nIdeas|12 pts¶Full Marks¶best|0 pts¶No Marks¶worst|12 pts\n"
        "Style|8 pts¶Full Marks¶best|0 pts¶No Marks¶worst|8 pts\nTotal Points: 20|||",
        (PAIR, 20, 2, "best"),
    ),
    "Moodle's page": (
        "Ideas|worst¶0 points|fair enough¶6 points|best¶12 points\nStyle|worst¶0 points|so so¶4 points|best¶8 points",
        (PAIR, 20, 3, "best"),
    ),
    "a row for each level": (
        "Criterion|Points|Descriptor\nIdeas|12|best\n|6|some\n|0|worst\nStyle|8|best\n|4|some\n|0|worst",
        (PAIR, 20, 3, "best"),
    ),
    "a scheme in one table": (
        "Ideas (12 marks)||\nLevel|Mark|Descriptor\nLevel 1|1-6|worst\nLevel 2|7-12|best\nStyle (8 marks)||\n"
        "Level|Mark|Descriptor\nLevel 1|1-4|worst\nLevel 2|5-8|best",
        (PAIR, 20, 2, "best"),
    ),
    "a small table under each heading": (
        "Ideas (12 points)\n3|2|1\nbest|some|worst\nStyle (8 points)\n3|2|1\nbest|some|worst",
        (PAIR, 20, 3, "best"),
    ),
    "points above the descriptors": (
        "|一等|二等\nIdeas|12-7分|6-0分\n|best|worst\nStyle|8-5分|4-0分\n|best|worst",
        (PAIR, 20, 2, "best"),
    ),
    "weights along a row": ("Ideas|Style|Total\n12|8|20", (PAIR, 20, 0, "")),
    "sections with subtotals": (
        "Critère|Attendu|Points\nFond||12\nIdées|variées|8\nExemples|précis|4\nForme||8\nLangue|juste|5\nPlan|net|3\nTotal||20",
        ({"Idées": 8, "Exemples": 4, "Langue": 5, "Plan": 3}, 20, 0, ""),
    ),
    "a merged column of groups": (
        "维度|指标|分值\n内容|切题|30\n|材料|20\n表达|结构|30\n|语言|20\n总分||100",
        ({"切题": 30, "材料": 20, "结构": 30, "语言": 20}, 100, 0, ""),
    ),
    "a single point": (
        "Concerns|Criteria|Advanced\n|Ideas: a clear claim|\n|Style: varied sentences|",
        ({"Ideas": 1, "Style": 1}, 20, 0, ""),
    ),
    "a form above and a table of weights below": (
        "Name:|____|Date:|____\n\nCriteria|Poor|Good\nIdeas|worst|best\nStyle|worst|best\n\nCriterion|Marks\nIdeas|12\nStyle|8",
        (PAIR, 20, 2, "best"),
    ),
    "first is best": (
        "Criteria|1 Excellent|2 Good|3 Poor\nIdeas|best|some|worst\nStyle|best|some|worst",
        ({"Ideas": 1, "Style": 1}, 20, 3, "best"),
    ),
    "weights in the names": ("Ideas (12 marks)|has a claim\nStyle (8 marks)|is varied", (PAIR, 20, 0, "")),
    "unknown headings": ("Aspecto|Puntos\nIdeas|12\nStyle|8", (PAIR, 20, 0, "")),
    "lettered criteria": ("|Criterion|Max\nA|Ideas|12\nB|Style|8", (PAIR, 20, 0, "")),
    "a holistic scale in lines": (
        "Holistic rubric\nScore 3: best\nScore 2: some\nScore 1: worst",
        ({"Overall": 3}, 3, 3, "best"),
    ),
    "blanks in lines": ("Ideas ____/12\nStyle ........ /8\nTotal score: ____/20", (PAIR, 20, 0, "")),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_other_layouts(name):
    layout, expected = LAYOUTS[name]
    assert summary(read(layout)) == expected


def test_levels_that_could_run_either_way_are_asked_about():
    layout = "Criteria|Acorn|Sapling|Oak\nIdeas|one idea|two ideas|three ideas"
    doubt = read(layout).doubt
    assert doubt.labels(Words("en")) == ["Best level is on the left", "Best level is on the right"]
    assert len({doubt.remedy(Words(language)) for language in LANGUAGES}) == len(LANGUAGES)
    assert [summary(read(layout, [side]))[3] for side in (0, 1)] == ["one idea", "three ideas"]


def test_plain_wording_settles_the_direction_and_is_pointed_out():
    understood = read("Criteria|Acorn|Oak\nIdeas|No claim|A clear, convincing claim\nStyle|Many errors|Precise")
    assert (summary(understood)[3], understood.notes[0]) == ("A clear, convincing claim", ("best", "Oak"))


def test_numbers_that_the_wording_contradicts_are_asked_about():
    layout = "Criteria|1|2|3\nIdeas|Clear and convincing|Some|No claim\nStyle|Precise|Some|Many errors"
    assert read(layout).doubt.kind == "direction"
    assert summary(read(layout, [0]))[3] == "Clear and convincing"


def test_a_row_that_sums_the_others_is_asked_about():
    layout = "Criterion|Points\nIdeas|12\nStyle|8\nAltogether|20"
    assert read(layout).doubt.detail == "Altogether"
    assert summary(read(layout, [0]))[:2] == (PAIR, 20)
    assert summary(read(layout, [1]))[:2] == (PAIR | {"Altogether": 20}, 40)


def test_two_rubrics_in_one_file_are_asked_about():
    layout = "Story\nCriterion|Points\nPlot|5\nStyle|5\nArgument\nCriterion|Points\nIdeas|12\nStyle|8"
    assert read(layout).doubt.labels(Words("en")) == ["Story", "Argument"]
    assert summary(read(layout, [1]))[0] == PAIR


CELLS = [
    "",
    "",
    "Criteria",
    "Level",
    "Points",
    "Score",
    "Ideas",
    "Style (8 marks)",
    "Total",
    "Good",
    "Poor",
    "0",
    "1",
    "2",
    "3",
    "4-6",
    "50%",
    "a long line of words that describes the work",
    "Rating Name",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=5), max_size=7), st.lists(st.integers(0, 1)))
def test_any_table_is_understood_asked_about_or_refused(rows, answers):
    with contextlib.suppress(BadRubric, Unreadable):
        understood = parse_rubric(
            "\n".join(f"|{'|'.join(row)}|" if len(row) > 1 else row[0] for row in rows), BASE, answers
        )
        assert understood.rubric.criteria and all(understood.explain_notes(Words("en")))


@pytest.mark.parametrize("double", ["Evidence (x2)", "Evidence ×2", "Evidence (coef. 2)"])
def test_beside_a_multiplier_the_other_criteria_count_once(double):
    layout = f"Category|4|3|2|1\nThesis|Clear|Stated|Vague|None\n{double}|Three facts|Two facts|One fact|None"
    assert summary(read(layout))[0] == {"Thesis": 1, "Evidence": 2}


@pytest.mark.parametrize(
    ("layout", "aside"),
    [
        ("Critère|Barème\nSujet|/12\nLangue|/8\nBonus|+1\nTOTAL|/20", "Bonus"),
        ("Domaine|Critère|Barème\nFond|Sujet|/6\n|Idées|/6\nForme|Langue|/8\nBonus|Originalité|+1", "Originalité"),
        ("Criterion|Points\nIdeas|12\nStyle|8\nLate penalty|-2", "Late penalty"),
        ("项目|一类|二类\n内容（12分）|切合题意|偏离题意\n语言（8分）|流畅|语病多\n备注：每3个错别字扣1分||", "备注"),
    ],
)
def test_a_bonus_a_penalty_or_a_remark_is_named_and_stays_out_of_the_total(layout, aside):
    understood = read(layout)
    assert summary(understood)[1] == 20
    assert ("aside", aside) in understood.notes
    assert ("section", "Bonus") not in understood.notes
