import random

import pytest

from agents.verse.check import check_verse
from agents.verse.chinese.tones import patterns
from tests.shared_data import shared_rows

SHANGHAI = ["黄浦江畔日光暖", "外滩钟声百年传", "东方明珠映蓝天", "晴日漫步心悠然"]
STORK_TOWER = ["白日依山尽", "黄河入海流", "欲穷千里目", "更上一层楼"]
SPRING_VIEW = [
    "國破山河在",
    "城春草木深",
    "感時花濺淚",
    "恨別鳥驚心",
    "烽火連三月",
    "家書抵萬金",
    "白頭搔更短",
    "渾欲不勝簪",
]


def codes(findings):
    return [(finding.code, finding.line) for finding in findings]


def test_the_shanghai_quatrain_passes_with_advice_on_its_tones():
    check = check_verse("qijue", SHANGHAI)
    assert check.ok is True
    assert codes(check.advice) == [("tone", 1), ("tone", 2), ("tone", 3), ("tone", 4)]


@pytest.mark.parametrize(
    "lines",
    [
        STORK_TOWER,
        ["白日依山盡", "黃河入海流", "欲窮千里目", "更上一層樓"],
        ["白日依山尽，黄河入海流。", "", "欲穷千里目，更上一层楼。"],
        ["1. 白日依山尽，", "2. 黄河入海流。", "3. 欲穷\u200b千里目，", "4. 更上一层楼！"],
        ["／".join(STORK_TOWER)],
    ],
)
def test_script_punctuation_and_layout_change_nothing(lines):
    check = check_verse("wujue", lines)
    assert (check.ok, check.advice, check.rhyme_systems) == (True, [], ["pingshui", "modern"])
    assert [line.tones for line in check.lines] == ["仄仄平平仄", "平平仄仄平", "仄平平仄仄", "仄仄仄平平"]
    assert [line.rhyme_group for line in check.lines] == ["", "十一尤", "", "十一尤"]


@pytest.mark.parametrize(
    ("second", "fourth", "systems"),
    [("回", "来", ["pingshui"]), ("山", "天", ["modern"]), ("山", "楼", []), ("天", "远", [])],
)
def test_the_check_says_which_system_the_rhyme_meets(second, fourth, systems):
    check = check_verse("wujue", ["白日依山尽", "黄河入海" + second, "欲穷千里目", "更上一层" + fourth])
    assert check.rhyme_systems == systems
    assert codes(check.faults) == ([] if systems else [("no_rhyme", 4)])


def test_length_faults_name_their_lines():
    check = check_verse("qijue", [SHANGHAI[0][1:], *SHANGHAI[1:], "多出来的一句话呀"])
    assert [(fault.code, fault.line, fault.found) for fault in check.faults] == [
        ("line_count", None, 5),
        ("length", 1, 6),
        ("length", 5, 8),
    ]


def test_regulated_verse_blames_the_one_line_that_leaves_the_rhyme():
    assert check_verse("wulu", SPRING_VIEW).ok
    assert codes(check_verse("wulu", [SPRING_VIEW[0], "城春草木香", *SPRING_VIEW[2:]]).faults) == [("no_rhyme", 2)]


@pytest.mark.parametrize(
    ("index", "line", "advice"),
    [
        (3, "更上三层楼", "three_level"),
        (1, "大河入海流", "lone_level"),
        (3, "更上一层流", "same_word"),
        (2, "欲穷三里目", None),
        (2, "欲穷万山目", None),  # 拗救
    ],
)
def test_blemishes_are_advice(index, line, advice):
    check = check_verse("wujue", [*STORK_TOWER[:index], line, *STORK_TOWER[index + 1 :]])
    assert check.ok
    assert [finding.code for finding in check.advice] == ([advice] if advice else [])


def test_an_oblique_rhyme_is_old_style_and_not_scanned():
    check = check_verse("wujue", ["春眠不觉晓", "处处闻啼鸟", "夜来风雨声", "花落知多少"])
    assert (check.ok, codes(check.advice)) == (True, [("oblique_rhyme", None)])


@pytest.mark.parametrize(("line", "unread"), [("白日□山尽", "□"), ("白日AI山尽", "AI"), ("白日3山尽", "3")])
def test_what_cannot_be_read_is_never_passed(line, unread):
    check = check_verse("wujue", [line, *STORK_TOWER[1:]])
    assert (check.ok, check.unread) == (None, [unread])


def test_the_four_schemes_are_the_textbook_ones():
    assert patterns(4, 7, opens_level=False, first_rhymes=True) == [
        "平平仄仄仄平平",
        "仄仄平平仄仄平",
        "仄仄平平平仄仄",
        "平平仄仄仄平平",
    ]
    assert patterns(4, 5, opens_level=True, first_rhymes=False) == [
        "平平平仄仄",
        "仄仄仄平平",
        "仄仄平平仄",
        "平平仄仄平",
    ]


def test_tang_quatrains_meet_the_targets():
    poems, chance = [row["lines"] for row in shared_rows("verse/tang-quatrains.jsonl")][::4], random.Random(0)

    def share(variants):
        return sum(check_verse("qijue", lines).ok is True for lines in variants) / len(poems)

    assert share(poems) >= 0.95
    assert share([poem[0], poem[1], poem[2][1:], poem[3]] for poem in poems) == 0
    assert share([*poem[:3], chance.choice(poems)[3]] for poem in poems) <= 0.15
