import pytest

from agents.language import LANGUAGES
from bot.media.rubrics.ready import ready_rubrics
from tests.fakes import documents as make

EITHER_WAY = make.laid_out("Criteria|Acorn|Sapling|Oak\nIdeas|one idea|two ideas|three ideas")


async def test_a_doubtful_rubric_waits_for_its_answer_through_a_restart(school):
    asked = await school.attach("grid.docx", EITHER_WAY, "/rubric")
    assert "which way these levels run" in asked.text
    assert "The default rubric" in (await school.say("/rubric")).text
    await school.attach("grid.docx", EITHER_WAY, "/rubric")
    await school.restart()
    saved = (await school.press("Best level is on the right")).text
    assert saved.index("three ideas") < saved.index("one idea")
    assert "three ideas" not in (await school.press("Best level is on the left")).text
    shown = (await school.say("/rubric")).text
    assert shown.index("three ideas") < shown.index("one idea")


async def test_a_ready_rubric_is_shown_before_it_is_taken(school):
    await school.say("/rubric ready")
    assert "Tension builds" in (await school.press("Story")).text
    await school.press("Use this rubric")
    assert "Tension builds" in (await school.say("/rubric")).text


def test_the_command_line_cannot_ask_so_it_says_how_to_mend_the_file(homeroom, tmp_path):
    (tmp_path / "grid.docx").write_bytes(EITHER_WAY)
    (tmp_path / "essay.txt").write_text(make.ESSAY, encoding="utf-8")
    finished = homeroom("grade", "essay.txt", "--rubric", "grid.docx")
    assert (finished.returncode, finished.stdout) == (1, "")
    assert "Put each level's points in its heading" in finished.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_whole_ready_rubrics(language):
    ready = ready_rubrics(language)
    assert len(ready) == 3
    for rubric in ready.values():
        assert rubric.name and rubric.scale.maximum in (20, 100)
        assert all(each.aspect and [level.level for level in each.levels] == [1, 2, 3, 4] for each in rubric.criteria)


async def test_a_teacher_chooses_what_a_criterion_is_estimated_by(school):
    await school.say("/rubric Flair 60%, Grammar 40%")
    assert "Flair, Grammar" in (await school.say("/rubric match Colour = structure")).text
    before = (await school.say("/rubric")).text
    await school.say("/rubric match Flair = structure")
    after = (await school.say("/rubric")).text
    assert after.lower().count("structure") > before.lower().count("structure")
