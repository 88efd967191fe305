import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.verse.pasted import study_poem
from agents.verse.schema import FORMS

POND = "An old silent pond\nA frog jumps into the pond\nSplash! Silence again"


@pytest.mark.parametrize(
    ("text", "form", "title"),
    [
        ("白日依山尽，黄河入海流。欲穷千里目，更上一层楼。", "wujue", ""),
        ("白日依山尽黄河入海流欲穷千里目更上一层楼", "wujue", ""),
        ("《登鹳雀楼》白日依山尽 黄河入海流 欲穷千里目 更上一层楼", "wujue", "登鹳雀楼"),
        ("登鹳雀楼\n王之涣\n白日依山尽，黄河入海流。\n欲穷千里目，更上一层楼。", "wujue", "登鹳雀楼 · 王之涣"),
        ("黄浦江畔日光暖／外滩钟声百年传／东方明珠映蓝天／晴日漫步心悠然", "qijue", ""),
        ("古池や蛙飛び込む水の音", "haiku", ""),
        ("古池や　蛙飛び込む　水の音", "haiku", ""),
        ("奥山に 紅葉踏み分け 鳴く鹿の\n声聞く時ぞ 秋は悲しき", "tanka", ""),
        (POND.replace("\n", " ").lower(), "haiku", ""),
        (f"The Pond\n\n{POND}\n— Bashō", "haiku", "The Pond"),
        ("Demain\nDemain, dès l’aube, à l’heure où blanchit la campagne,", "alexandrine", "Demain"),
        ("I have eaten\nthe plums\nthat were in\nthe icebox", "free", ""),
    ],
)
def test_a_pasted_poem_is_laid_out_and_its_form_guessed(text, form, title):
    lesson = study_poem(text, None, "en")
    assert (lesson.check.form, lesson.title, lesson.check.ok, lesson.guessed) == (form, title, True, True)


@pytest.mark.parametrize(
    ("text", "form", "fault"),
    [
        ("白日依山尽，黄河入海。欲穷千里目，更上一层楼。", None, "length"),
        (POND.replace("the pond", "the green pond"), None, "length"),
        ("春眠不觉晓\n白日依山尽\n黄河入海流\n欲穷千里目\n更上一层楼", "wujue", "line_count"),
        ("Occupent nos esprits et travaillent encore trop", "alexandrine", "length"),
        (
            "Occupent nos esprits, travaillent nos corps\nEt nous alimentons nos aimables remords",
            "alexandrine",
            "length",
        ),
    ],
)
def test_a_fault_is_not_hidden_by_another_form_or_layout(text, form, fault):
    assert study_poem(text, form, "en").check.faults[0].code == fault


@given(st.text("ab eé/\n,.—《》山雨のきょ　A", max_size=50), st.sampled_from([None, *FORMS]))
def test_any_paste_gets_a_lesson_in_the_form_that_was_named(text, form):
    lesson = study_poem(text, form, "en")
    assert lesson.check.form == form or lesson.guessed
