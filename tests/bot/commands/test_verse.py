import pytest

from agents.verse.check import check_verse
from bot.locales import Words
from bot.views.verse import form_lines

SHANGHAI = "黄浦江畔日光暖／外滩钟声百年传／东方明珠映蓝天／晴日漫步心悠然"


async def test_a_quatrain_comes_back_as_a_lesson(school):
    heard = await school.say(f"/verse {SHANGHAI}")
    assert "✅" in heard.text
    assert "２　外滩钟声百年传\n　　仄平平平仄平平 ✓ rhyme 一先" in heard.text
    assert "Line 2 leaves its tone pattern" in heard.text
    assert "平水韵" in heard.text and "I guessed the form" in heard.text


async def test_a_named_form_waits_for_its_poem_across_a_restart(school):
    assert "Send me your poem" in (await school.say("/verse haiku")).text
    await school.restart()
    heard = await school.say("An old silent pond / A frog jumps into the green pond / Splash! Silence again")
    assert "❌ 8 syllables, not 7 · A¹ frog¹ jumps¹ into²" in heard.text
    assert "I guessed" not in heard.text
    assert "syllables" not in (await school.say("thanks")).text


async def test_an_unread_word_is_named_and_the_poem_not_passed(school):
    heard = await school.say("/verse haiku An old zorblix pond / A frog jumps into the pond / Splash! Silence again")
    assert "“zorblix”" in heard.text and "✅" not in heard.text


@pytest.mark.parametrize(("language", "shown"), [("fr", "5 mores"), ("zh", "5个音拍"), ("ja", "5音 · ふるいけや")])
async def test_the_lesson_is_in_the_pupils_language(school, language, shown):
    await school.say(f"/language {language}")
    assert shown in (await school.say("/verse 古池や蛙飛び込む水の音")).text


async def test_an_essay_is_declined_with_the_limit(school):
    assert "4000 characters" in (await school.say("/verse " + "word " * 900)).text


async def test_the_lesson_marks_the_fault_and_suggests_a_word(school):
    heard = await school.say("/verse haiku An old silent pond / A frog jumps into the water / Splash! Silence again")
    assert "2. A frog jumps into the wa[ter]" in heard.text and "into → in" in heard.text


def test_set_work_gets_a_few_lines_for_its_review_card():
    def card(first_line):
        check = check_verse("haiku", [first_line, "A frog jumps into the pond", "Splash! Silence again"])
        return form_lines(check, "haiku", Words("en"))

    assert card("An old silent pond") == ["Form ✓ haiku"]
    assert card("An old pond") == ["Form ✗ haiku", "Line 1 has 3 syllables; it needs 5."]
    assert "too long" in form_lines(None, "haiku", Words("en"))[1]
