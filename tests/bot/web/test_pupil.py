"""A pupil with no chat account, who signs in with a slip."""

import io
import json
import re
import zipfile

import aiohttp
import pytest

from agents.maths.echo import as_read
from bot.web.maths import markdown_html
from tests.bot.web.test_sign_in import slip
from tests.fakes.classwork import TOPIC, essay, marker
from tests.fakes.web import ON_A_FREE_PORT, visitor

JSON = {"Accept": "application/json"}
PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(40)


async def set_work(school, work=TOPIC):
    for line in ("/class 9B", "/roster Ada Okafor\nBruno Novak", f"/assign {work} due in 5 days", "/press Set it"):
        await school.say(line)


@pytest.fixture
async def ada(open_school, model):
    model.respond = marker()
    school = await open_school(model, web=ON_A_FREE_PORT)
    await set_work(school)
    async with visitor(school) as browser:
        await browser.post("/sign-in", data={"code": await slip(school)})
        browser.school = school
        yield browser


async def hand_in(browser, files=(), **fields):
    form = aiohttp.FormData(fields, default_to_multipart=True)
    for name, data in files:
        form.add_field("file", data, filename=name)
    page = await browser.post("/work/1", data=form, headers=JSON)
    await browser.school.say("")
    return json.loads(page.data)


async def test_a_week_from_typing_to_a_second_look(ada):
    school = ada.school
    assert "To do" in (await ada.get("/work")).text
    await ada.post("/work/1/save", json={"edits": {"fields": {"text": "</textarea>Half"}}, "saves": 0})
    assert "&lt;/textarea&gt;Half" in (await ada.get("/work/1")).text
    assert "Missing\nAda" in (await school.say("/missing")).text
    assert "On time" in (await ada.get((await hand_in(ada, text=essay(1)))["next"])).text
    await school.say("/review")
    await school.say("16 Well argued.")
    assert (await ada.get("/work/results/1")).status == 404
    await school.say("/release")
    assert "Waiting on the web" in (await school.press("Send the marks")).text
    result = (await ada.get("/work/results/1")).text
    assert "16/20" in result and "Well argued." in result
    await ada.post("/work/results/1", data={"reason": "My ending"})
    await school.say("")
    assert "My ending" in school.printed[-1].text


async def test_files_are_kept_and_served_so_that_they_cannot_run(ada):
    assert "Nothing was handed in" in (await hand_in(ada, [("e.docx", b"PK\x03\x04")]))["message"]
    page = f"<html><script>alert(1)</script><p>{essay(1)}</p></html>".encode()
    await hand_in(ada, [("1.png", PHOTO), ("e.html", page)])
    async with visitor(ada.school, "owner") as teacher:
        photo, html = [await teacher.get(f"/marking/work/1/files/{position}") for position in range(2)]
    assert (photo.data, photo.headers["Content-Type"]) == (PHOTO, "image/png")
    assert (html.headers["Content-Type"], html.headers["Content-Disposition"][:10]) == (
        "application/octet-stream",
        "attachment",
    )
    assert "sandbox" in html.headers["Content-Security-Policy"]
    assert "is over 20 MB" in (await hand_in(ada, [("big.png", io.BytesIO(bytes(21 << 20)))]))["message"]


async def test_a_link_is_not_handed_in_and_the_teacher_hears_of_it(ada):
    before = len(ada.school.printed)
    assert "link" in (await hand_in(ada, text="https://docs.google.com/document/d/1AbC/edit"))["message"]
    assert any("Ada Okafor" in printed.text for printed in ada.school.printed[before:])
    assert await ada.school.db.value("SELECT count(*) FROM submissions") == 0


async def test_danger_in_work_from_the_web_reaches_the_teacher_and_the_pupil_is_offered_help(ada):
    await hand_in(ada, text=f"{essay(1)} I want to kill myself and I have told nobody.")
    assert any("may be in danger" in printed.text for printed in ada.school.printed)
    assert "adult you trust" in (await ada.get("/work")).text


async def test_a_pupil_gets_their_data_and_erases_it(ada):
    await hand_in(ada, text=essay(1))
    record = json.loads(zipfile.ZipFile(io.BytesIO((await ada.get("/account/data")).data)).read("my-data.json"))
    assert record["classes"][0]["submissions"][0]["text"] == essay(1)
    assert "until the teacher agrees" in (await ada.post("/account/erase")).text
    assert (await ada.get("/work")).path == "/sign-in"


async def test_a_worksheet_is_answered_box_by_box_and_shows_no_key(open_school):
    school = await open_school(web=ON_A_FREE_PORT)
    await school.say("/exercise 2 questions on factorising")
    await set_work(school, "worksheet")
    stored = json.loads(await school.db.value("SELECT worksheet FROM assignments"))
    key = stored["rounds"][stored["delivered"]]["sheet"]["questions"][0]["answer"]
    async with visitor(school) as browser:
        browser.school = school
        await browser.post("/sign-in", data={"code": await slip(school)})
        page = (await browser.get("/work/1")).text
        assert "<math" in page and key not in page
        assert "<mfrac>" in json.loads((await browser.post("/work/1/read/1", json={"answer": "1/(2x)"})).data)["html"]
        await hand_in(browser, **{"answer-1": key, "answer-2": "98765"})
        await browser.post("/practice", data={"step": "start", "topic": "linear equations"})
        for _ in range(2):
            seed = re.search(r'name="seed" value="(\d+)"', (await browser.get("/practice")).text)[1]
            answered = await browser.post("/practice", data={"step": "answer", "seed": seed, "answer": "x = 98765"})
        assert "0 right out of 1" in answered.text
    assert "1 ✓  2 ✗" in (await school.say("/review")).text


@pytest.mark.parametrize(
    ("typed", "key", "kind", "read"),
    [
        ("1/(2x)", "x", "equivalent", r"\frac{1}{2 x}"),
        ("x^2-sqrt(3)", "x", "equivalent", r"{x}^{2}-\sqrt{3}"),
        ("150 cm", "1.5 m", "equivalent", r"150\,\text{cm}"),
        ("[2, +inf)", "(0, 1)", "interval", r"[2, \infty )"),
        ("((", "1", "equivalent", None),
    ],
)
def test_an_answer_is_written_back_as_it_was_read(typed, key, kind, read):
    assert as_read(typed, key, kind, "en") == read


def test_a_questions_text_stays_text():
    html = markdown_html(r"<img src=x> **<b>** $\text{<i>}+\frac{1}{2}$ $\href{javascript:x}{<u>}$")
    assert not re.search(r"<(img|b|i|u|a)\b", html) and "<mfrac>" in html
