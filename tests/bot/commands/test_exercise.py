import random
import re
import secrets
from pathlib import Path

import pypdf
import pytest

from agents.exercise.schema import Exercise
from bot.media.typeset import worksheet
from tests.fakes.drafts import draft, question, review, sums
from tests.fakes.telegram_school import open_bot, telegram  # noqa: F401

OPEN = {"access": {"open": True}}


def named(heard, ending):
    return [Path(path) for path in heard.files if str(path).endswith(ending)]


async def stored(school):
    rows = await school.db.all("SELECT payload FROM exercises ORDER BY id")
    return [Exercise.model_validate_json(row["payload"]).sheet.questions for row in rows]


async def test_a_request_as_typed_gives_picture_text_pdf_and_key(school):
    heard = await school.say("/exercise Rédige moi un exercice de 5 ou 6 questions sur la partie Nombres et calculs")
    sheet, key = heard
    assert len(re.findall(r"^\d\. ", sheet.text, re.MULTILINE)) in (5, 6)
    assert "générateurs intégrés" in sheet.text and not {"$", "\\"} & set(heard.text)
    assert [Path(path).suffix for path in sheet.files] == [".png", ".pdf"]
    assert "Corrigé" in key.text and named(heard, "corrige.pdf")


async def test_a_bare_command_asks_and_an_uncovered_topic_lists_the_others(school):
    assert "What should" in (await school.say("/exercise")).text
    heard = await school.say("the causes of the First World War")
    assert "needs a language model" in heard.text and "Vectors and lines" in heard.text and not heard.files


@pytest.mark.parametrize(
    "words",
    ["Make question 1 harder", "Rends la question 1 plus difficile", "把第1题改难一点", "問1をもっと難しくして"],
)
async def test_one_question_is_made_harder(school, words):
    await school.say("/exercise 4 questions on equations")
    await school.say(words)
    before, after = await stored(school)
    assert after[0].generated.difficulty == before[0].generated.difficulty + 1
    assert after[1:] == before[1:]


async def test_other_edits_and_those_that_cannot_be_made(school):
    await school.say("/exercise 4 questions on equations")
    assert "no question 9" in (await school.say("Make question 9 harder")).text
    assert "needs a language model" in (await school.say("Rewrite question 2 about football")).text
    assert "Already at the hardest" in (await school.say("Make question 4 harder")).text
    await school.say("add two questions")
    await school.say("/exercise remove question 1")
    assert [len(questions) for questions in await stored(school)] == [4, 4, 6, 5]


async def test_version_b_survives_a_restart_and_a_second_press(school):
    await school.say("/exercise 4 questions on algebra")
    await school.restart()
    heard = await school.press("Version B")
    a, b = await stored(school)
    assert [(q.generated.skill, q.generated.difficulty) for q in a] == [
        (q.generated.skill, q.generated.difficulty) for q in b
    ]
    assert not {q.text for q in a} & {q.text for q in b}
    first, second = pypdf.PdfReader(named(heard, "worksheet-A-B.pdf")[0]).pages
    assert "Version A" in first.extract_text() and "Version B" in second.extract_text()
    assert (await school.press("Version B"))[0].text == heard[0].text


async def test_in_a_group_the_key_reaches_only_the_asker(open_school, model):
    school = await open_school(model, **OPEN)
    planted = draft(question("Calculate $83 \\times 89$.", "7388"))
    model.script(planted, review(9, "It should be 7387."), planted)
    heard = await school.say("/exercise one question on products", by="Ada", group="9B")
    (private,) = heard.to("Ada")
    (public,) = [printed for printed in heard if printed is not private]
    assert "Unapproved" in public.text and "Keys that failed their check: 1." in public.text
    assert "738" not in public.text + pypdf.PdfReader(public.files[-1]).pages[0].extract_text()
    assert "7387" in private.text
    for label in ("Worked key", "History", "Version B", "Word", "Moodle"):
        refused = await school.press(label, by="Bob", group="9B")
        assert "Only the person who asked" in refused.text and not refused.files
    for label in ("Worked key", "History"):
        given = await school.press(label, by="Ada", group="9B")
        assert given.files and given.to("Ada") == given


async def test_history_holds_every_draft_and_review(open_school, model):
    school = await open_school(model, **OPEN)
    model.script(draft(), review(5, "Too flat.", ["Vary them."]), draft(*sums(start=40)), review(9, "Better."))
    assert "Approved, with a note of 9/10" in (await school.say("/exercise times tables")).text
    history = named(await school.press("History"), ".md")[0].read_text(encoding="utf-8")
    expected = ["Draft 1", r"$10 \times 7$", "5/10", "Too flat.", "Vary them.", "Draft 2 (delivered)", "280", "Better."]
    assert re.search(".*".join(map(re.escape, expected)), history, re.DOTALL)


async def test_a_request_outlives_a_model_that_is_down(open_school, model):
    school = await open_school(model, **OPEN)
    assert "built-in generators stood in" in (await school.say("/exercise fractions")).text
    assert "kept your request" in (await school.say("/exercise the Tudors")).text
    model.script(draft(question("A loaf costs $5. Who reigned in 1540?", "Henry VIII")), review())
    heard = await school.press("Try again")
    assert "A loaf costs $5." in heard.text and "Unchecked: 1." in heard.text
    assert "the Tudors" in model.requests[-1].text


async def test_the_text_still_comes_when_no_page_can_be_made(school, monkeypatch):
    async def nothing(*_):
        return None

    monkeypatch.setattr(worksheet, "_typeset", nothing)
    heard = await school.say("/exercise 2 questions on fractions")
    assert "2. " in heard.text and "use the text" in heard.text and not heard.files


async def test_a_hardest_question_moves_up_to_a_harder_skill_of_the_request(school, monkeypatch):
    # With this seed, the sheet opens on the easier of the topic's skills.
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
    await school.say("/exercise 2 hard questions on inequalities")
    assert "Already" not in (await school.say("Make question 1 harder")).text
    before, after = await stored(school)
    assert (before[0].generated.skill, after[0].generated.skill) == ("linear_inequalities", "sign_tables")


async def test_an_anonymous_sender_gets_the_sheet_and_no_key(open_bot, telegram):  # noqa: F811
    bot, room = await open_bot(**OPEN), telegram.group("7B")
    room.post("/exercise@homeroom_bot 3 questions on fractions")
    text = " ".join(message.text for message in await bot.idle())
    assert "Work out" in text and "posting anonymously" in text and "Key:" not in text
    assert not any("key.pdf" in repr(message) for message in room.messages)
    assert any("worksheet.pdf" in repr(message) for message in room.messages)


async def test_what_was_left_out_comes_first_and_a_follow_up_revises(school):
    heard = await school.say("/exercise 6 questions sur les équations, avec une démonstration")
    assert "démonstration" in heard[0].text and not heard[0].files and "Approuvé" not in heard.text
    await school.say("sans fractions")
    before, after = await stored(school)
    assert any("frac" in q.text + q.answer for q in before) and not any("frac" in q.text + q.answer for q in after)


async def test_word_and_moodle_files_come_from_buttons(school):
    await school.say("/exercise 3 questions on the order of operations")
    assert len(named(await school.press("Word"), ".docx")) == 2
    heard = await school.press("Moodle")
    assert named(heard, ".xml")[0].read_text(encoding="utf-8").count('type="numerical"') == 3
