import re

from tests.fakes.documents import docx, docx_table, run
from tests.fakes.drafts import draft, review, scanned_pdf

OURS = """# Year 9 history

## The Tudors
- The break with Rome and the closing of the monasteries.

## The Victorians
- Railways, factories and child labour.
"""


async def test_an_upload_is_followed_by_its_owner_alone_and_cited(open_school, model):
    school = await open_school(model, access={"open": True})
    await school.say("/curriculum", by="Ada")
    assert "The Victorians" in (await school.attach("ours.md", OURS, by="Ada")).text
    await school.restart()
    model.script(draft(sources=["S1"]), review(), draft(), review())
    assert "Curriculum: The Tudors" in (await school.say("/exercise the monasteries", by="Ada")).text
    assert "break with Rome" in model.requests[0].text and "Railways" not in model.requests[0].text
    await school.say("/exercise the monasteries", by="Bob")
    assert "break with Rome" not in model.requests[2].text


async def test_a_scanned_pdf_is_refused_with_the_cause_and_changes_nothing(school):
    await school.say("/curriculum england-ks4")
    assert "It is scanned" in (await school.attach("scan.pdf", scanned_pdf(), "/curriculum")).text
    assert "key stage 4" in (await school.say("/curriculum")).text


async def test_a_shipped_outline_is_chosen_and_dropped_by_button(school):
    await school.say("/curriculum")
    assert "Nombres et calculs" in (await school.press("France, seconde 2026")).text
    assert "Curriculum: Géométrie › Vecteurs" in (await school.say("/exercise 3 questions on vectors")).text
    await school.say("/curriculum")
    await school.press("No curriculum")
    assert "Curriculum:" not in (await school.say("/exercise 3 questions on vectors")).text


async def test_only_its_owner_deletes_an_upload(school):
    await school.attach("ours.md", OURS, "/curriculum", by="Ada", group="staff")
    await school.say("/curriculum", by="Ada", group="staff")
    assert "isn't yours" in (await school.press("Delete this one", by="Bob", group="staff")).text
    assert "Deleted: Year 9 history" in (await school.press("Delete this one", by="Ada", group="staff")).text
    assert await school.db.value("SELECT count(*) FROM curricula") == 0


async def test_a_remark_after_the_menu_is_not_taken_for_a_curriculum(school):
    await school.say("/curriculum")
    await school.say("thanks")
    assert await school.db.value("SELECT count(*) FROM curricula") == 0


async def test_a_word_document_set_for_a_class_reaches_its_pupils_sheets(open_school, model):
    def heading(text):
        return f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run(text)}</w:p>'

    body = heading("The Tudors") + docx_table([["Week 1", "The closing of the monasteries"]])
    body += heading("The Victorians") + f"<w:p>{run('Railways, factories and child labour.')}</w:p>"
    school = await open_school(model, access={"open": True})
    await school.say(re.search(r"/join \S+", (await school.say("/class 9B")).text)[0], by="Ada")
    assert "The Victorians" in (await school.attach("scheme.docx", docx(body=body), "/curriculum")).text
    await school.press("Use for 9B")
    model.script(draft(sources=["the scheme of work"]), review())
    heard = await school.say("/exercise the monasteries", by="Ada")
    assert "Curriculum: The Tudors" in heard.text and "Approved" in heard.text
    assert "closing of the monasteries" in model.requests[0].text and "Railways" not in model.requests[0].text
