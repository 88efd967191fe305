import subprocess
import sys
from typing import get_args

import pytest

from agents.language import LANGUAGES
from agents.verse import wording
from agents.verse.check import check_verse
from agents.verse.forms import FORM_LANGUAGES, find_form, form_rules, leading_form
from agents.verse.schema import FORMS, AdviceCode, FaultCode


@pytest.mark.parametrize(
    ("request_text", "form"),
    [
        ("我在上海，请给我写一首七言绝句", "qijue"),
        ("北京 七言絕句", "qijue"),
        ("把七绝改成五律", "wulu"),
        ("改成五言绝句", "wujue"),
        ("来一首七言律诗", "qilu"),
        ("京都で五言絶句を", "wujue"),
        ("俳句ではなく短歌", "tanka"),
        ("和歌山の俳句", "haiku"),
        ("un haïku à Lyon", "haiku"),
        ("des alexandrins sur Nice", "alexandrine"),
        ("en vers libres", "free"),
        ("not a sonnet, a haiku", "haiku"),
        ("a limerick about Paris", "limerick"),
        ("a five-character quatrain", "wujue"),
        ("a poem in Limerick", None),
        ("a poem for Alexandria", None),
    ],
)
def test_the_form_is_found_in_a_request(request_text, form):
    assert find_form(request_text) == form


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("haiku old pond", ("haiku", "old pond")),
        ("Is this a tanka: a / b", ("tanka", "a / b")),
        ("七绝\n朝辞白帝彩云间", ("qijue", "朝辞白帝彩云间")),
        ("Sonnet 18\nShall I", ("sonnet", "Sonnet 18\nShall I")),
        ("I wrote a sonnet to the moon\nlast night", (None, "I wrote a sonnet to the moon\nlast night")),
        ("新诗改罢自长吟", (None, "新诗改罢自长吟")),
    ],
)
def test_only_a_name_ahead_of_a_poem_chooses_its_form(text, expected):
    assert leading_form(text) == expected


def test_every_form_has_rules_and_is_found_by_its_own_names():
    for form in FORMS:
        assert all(form_rules(form, language) for language in FORM_LANGUAGES[form])
        assert {find_form(wording.form_name(form, language)) for language in LANGUAGES} == {form}


def test_every_finding_is_worded_in_every_language():
    keys = {f"verse.finding.{code}" for code in get_args(FaultCode) + get_args(AdviceCode)}
    for language in LANGUAGES:
        assert keys <= wording.PHRASES.phrases[language].keys() == wording.PHRASES.phrases["en"].keys()


def test_a_fault_tells_the_poet_which_line_and_what_it_needs():
    check = check_verse("wujue", ["白日依山", "黄河入海流", "欲穷千里目", "更上一层天"])
    assert wording.word_faults(check, "en") == [
        "Line 1 has 4 characters; it needs 5.",
        "Line 4 ends on “天”, which does not rhyme with “流” in line 2.",
    ]


def test_importing_the_entry_points_loads_no_dictionary():
    code = (
        "import sys, agents.verse.pasted, agents.verse.composer.compose;"
        "print({'pypinyin', 'sudachipy', 'opencc', 'denckring'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
