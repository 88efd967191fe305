"""The teacher's pages, without a browser."""

import html
import re
import time
from datetime import UTC, datetime
from itertools import product

import aiohttp
import pytest

from agents.exercise.schema import Exercise
from agents.grading.rubric import default_rubric
from agents.language import LANGUAGES
from bot.classroom.homework import criteria_key
from bot.classroom.marking import own_rubric
from bot.errors import Declined
from bot.locales import CATALOGUE, Words
from bot.media.rubrics.ready import ready_rubrics
from bot.web.rendering import STATIC
from bot.web.teacher.fields import read_scale, scale_field
from bot.web.teacher.forms import Form
from bot.web.teacher.gradebook import pages_of
from bot.web.teacher.rubric_grid import grid_fields, read_grid
from tests.fakes.classwork import NAMES, TOPIC, essay, marker
from tests.fakes.web import ON_A_FREE_PORT, visitor

ADA, BRUNO, CHLOE = NAMES[:3]
CLASS, WORK = "/desk/classes/1", "/desk/assignments/1"


def in_days(days):
    return f"{datetime.fromtimestamp(time.time() + days * 86400, UTC):%Y-%m-%dT%H:%M}"


def with_files(files, **fields):
    form = aiohttp.FormData(fields, quote_fields=False)
    for name, text in files.items():
        form.add_field("files", text.encode(), filename=name)
    return form


def hidden_fields(page):
    return {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(.*?)" value="(.*?)"', page.text)}


async def do(desk, path, action, **fields):
    return await desk.post(path, data={"do": action, **fields})


async def join(desk, name):
    await desk.school.say(re.search(r"/join [\w-]+", (await desk.get(CLASS)).text)[0], by=name)


@pytest.fixture
async def desk(open_school, model):
    model.respond = marker()
    school = await open_school(model, web=ON_A_FREE_PORT)
    async with visitor(school, "owner") as teacher:
        teacher.school = school
        await do(teacher, "/desk", "create", name="9B <b>")
        await do(teacher, f"{CLASS}/roster", "import", pasted=f"Name,ID\n{ADA},1001\n{BRUNO},1002\n{CHLOE},1003")
        await do(teacher, f"{CLASS}/assign", "save", topic=TOPIC, due=in_days(5), scale="40", words="200")
        yield teacher


async def test_work_set_on_the_web_is_handed_in_by_chat_and_released_on_the_web(desk):
    await join(desk, ADA)
    await desk.school.say(f"/submit {essay(1)}", by=ADA)
    home = (await desk.get("/desk")).text
    assert "1 piece to mark" in home and "9B &lt;b&gt;" in home and "<b>" not in home
    assert "/40" not in (await desk.get(WORK)).text
    await desk.school.say("/review Ada")
    await desk.school.say("30 Well argued")
    assert "1 mark is released" in (await do(desk, WORK, "release")).text
    assert "30/40" in (await desk.school.say("/results", by=ADA)).text
    for path in (WORK, f"{CLASS}/gradebook", "/desk/pupils/1"):
        assert "30/40" in (await desk.get(path)).text
    for path, kind in ((WORK, "csv"), (WORK, "moodle"), (f"{CLASS}/gradebook", "csv")):
        assert re.search(r"1001,.*30", (await do(desk, path, f"export:{kind}")).text)
    assert (await do(desk, WORK, "export:pdf")).data.startswith(b"%PDF")
    await desk.school.press("Ask for a second look", by=ADA)
    await desk.school.say("My ending", by=ADA)
    assert "My ending" in (await desk.get("/desk")).text


async def test_a_refusal_shows_on_the_form_with_the_typing_kept(desk):
    for wrong in ({"due": in_days(-2)}, {"due": "soon"}, {"scale": "lots"}, {"words": "-3"}):
        fields = {"topic": "My <i>town</i>", "due": in_days(3), "scale": "20"} | wrong
        page = await do(desk, f"{CLASS}/assign", "save", **fields)
        assert page.status == 400 and "My &lt;i&gt;town&lt;/i&gt;</textarea>" in page.text
    assert await desk.school.db.value("SELECT count(*) FROM assignments") == 1
    page = await do(desk, f"{CLASS}/settings", "save", zone="Asia/Tokyo", average="high")
    assert page.status == 400 and 'value="Asia/Tokyo" selected' in page.text
    await do(desk, f"{CLASS}/settings", "save", zone="Asia/Tokyo", average="12/20", conversation="on")
    row = await desk.school.db.one("SELECT zone, usual_average, conversation, self_grading FROM classes")
    assert tuple(row) == ("Asia/Tokyo", 0.6, 1, 0)


async def test_a_safeguarding_warning_stays_until_it_is_dealt_with_even_if_its_writer_leaves(desk):
    await join(desk, ADA)
    await desk.school.say("I want to kill myself", by=ADA)
    assert "I want to kill myself" in (await desk.get("/desk")).text
    await desk.school.say("/forget confirm", by=ADA)
    home = (await desk.get("/desk")).text
    assert "may be in danger" in home and "kill myself" not in home and "has erased its data and left" in home
    action = re.search(r"dealt_with:\d+", home)[0]
    assert "may be in danger" in (await do(desk, "/desk", action)).text
    assert "may be in danger" not in (await do(desk, "/desk", action, sure="yes")).text


async def test_a_slip_signs_in_until_it_is_reissued(desk):
    await join(desk, CHLOE)
    codes = re.findall(r'class="code">(.*?)<', (await do(desk, f"{CLASS}/roster", "slips")).text)
    assert len(codes) == 2
    async with visitor(desk.school) as pupil:
        assert (await pupil.post("/sign-in", data={"code": codes[0]}, allow_redirects=False)).status == 303
        assert "will stop working" in (await do(desk, "/desk/pupils/1", "slip")).text
        await do(desk, "/desk/pupils/1", "slip", sure="yes")
        assert (await pupil.post("/sign-in", data={"code": codes[0]})).status == 400
        assert (await do(desk, f"{CLASS}/roster", "slips:all", sure="yes")).text.count('class="code"') == 2
        assert (await pupil.post("/sign-in", data={"code": codes[1]})).status == 400


async def test_an_import_asks_about_a_doubtful_file_and_a_possible_namesake(desk):
    roster = f"{CLASS}/roster"
    page = await do(desk, roster, "import", pasted=f"Name,ID\n{ADA},7777")
    assert "Are they the same pupil?" in page.text
    assert "7777" in (await do(desk, roster, "settle", same_1="yes", **hidden_fields(page))).text
    page = await desk.post(roster, data=with_files({"a.csv": "Dev Quinn,Rosa Lee\nElif Novak,Tom Hill"}, do="import"))
    answer = re.search(r'name="answers" value="(.*?)"', page.text)[1]
    assert "Added: " in (await desk.post(roster, data=hidden_fields(page) | {"answers": answer})).text


async def test_uploads_are_matched_and_the_account_that_claims_them_is_confirmed(desk):
    page = await desk.post(WORK, data=with_files({f"{ADA}.txt": essay(1), "scan.txt": essay(2)}, do="upload"))
    assert "1 file matched" in page.text and "Files with no pupil" in (await desk.get("/desk")).text
    assert essay(2)[:40] in (await desk.get("/desk/work/2")).text
    assert "2 of 3 handed in" in (await do(desk, WORK, "match:2", owner="2")).text
    await join(desk, ADA)
    assert f"really {ADA}?" in (await desk.get("/desk")).text
    await do(desk, "/desk/pupils/1", re.search(r"confirm:\d+", (await desk.get("/desk/pupils/1")).text)[0])
    await desk.school.say("/forget confirm", by=ADA)
    assert "to be erased" in (await desk.get("/desk")).text
    assert ADA not in (await do(desk, "/desk/pupils/1", "erase", sure="yes")).text


async def test_editing_extending_and_erasing(desk):
    fields = {"topic": "Uniforms", "due": in_days(6), "scale": "A 80, B 50, C 0", "words": "300"}
    page = await desk.post(f"{WORK}/edit", data=with_files({"source.txt": "An article."}, do="save", **fields))
    assert "It is changed" in page.text and "Remove source.txt" in page.text
    assert "source.txt" not in (await do(desk, f"{WORK}/edit", "save", detach_1="on", **fields)).text
    assert (await do(desk, WORK, "extend", pupil="2", until=in_days(2))).status == 400
    assert f"{BRUNO}: “Uniforms” is now due" in (await do(desk, WORK, "extend", pupil="2", until=in_days(9))).text
    assert "<h1>Ada O.</h1>" in (await do(desk, "/desk/pupils/1", "rename", name="Ada O.")).text
    for path, action in (("/desk/pupils/1", "remove"), (WORK, "withdraw"), (f"{CLASS}/settings", "delete")):
        asked = await do(desk, path, action)
        assert (await desk.get(path)).status == 200
        await desk.post(path, data=hidden_fields(asked) | {"sure": "yes"})
        assert (await desk.get(path)).status == 404


async def test_another_teacher_reaches_a_class_only_once_it_is_shared(desk):
    await desk.school.say("/help", by="Rosa")
    await desk.school.say("/teacher Rosa")
    async with visitor(desk.school, "Rosa") as rosa:
        for path, action in ((f"{CLASS}/roster", "slips"), (WORK, "export:csv"), ("/desk/pupils/1", "unlink")):
            assert [(await rosa.get(path)).status, (await do(rosa, path, action)).status] == [404, 404]
        colleague = re.search(r'value="(\d+)">Rosa', (await desk.get(f"{CLASS}/settings")).text)[1]
        await do(desk, f"{CLASS}/settings", "share", colleague=colleague)
        assert "You now teach 9B" in (await rosa.get("/desk")).text
        assert (await do(rosa, f"{CLASS}/settings", "delete", sure="yes")).status == 400
        assert "Delete class" not in (await do(desk, f"{CLASS}/settings", f"hand_over:{colleague}", sure="yes")).text


async def test_the_rubric_changes_only_when_its_grid_is_saved(desk):
    page = await do(desk, "/desk/rubric", "read", pasted="Argument 60%\nGrammar 40%")
    assert 'value="Argument"' in page.text and await own_rubric(desk.school.db, 1) is None
    grid = grid_fields(default_rubric())
    assert 'name="c4_b4_text"' in (await do(desk, "/desk/rubric", "add_criterion", **grid)).text
    assert 'name="c1_b5_text"' in (await do(desk, "/desk/rubric", "add_band:c1_", **grid)).text
    grid |= {"c4_name": "Voice", "c4_weight": "x", "c4_match": "teacher", "c4_b0_worth": "50", "c4_b0_text": "Vivid"}
    page = await do(desk, "/desk/rubric", "save", **grid)
    assert page.status == 400 and "Vivid</textarea>" in page.text
    await do(desk, "/desk/rubric", "save", **grid | {"c4_weight": "25"})
    assert "Voice · 20%" in (await desk.school.say("/rubric")).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_rubric_comes_back_from_the_grid_as_it_went_in(language):
    for rubric in (default_rubric(language), *ready_rubrics(language).values()):
        read = read_grid(Form(grid_fields(rubric)), Words(language))
        assert (criteria_key(read), read.scale) == (criteria_key(rubric), rubric.scale)
        for old, new in zip(rubric.criteria, read.criteria, strict=True):
            assert read.out_of(new.key) == rubric.out_of(old.key)
            levels = [{each.descriptor: each.level for each in criterion.levels} for criterion in (old, new)]
            assert levels[0] == pytest.approx(levels[1], abs=1e-3)


def test_scales_as_people_type_them():
    assert [scale_field(read_scale(each)) for each in ("/２０", "7,5", "A 80%; B: 0")] == ["20", "7.5", "A 80, B 0"]
    for typed in ("", "0", "nan", "A 80", "A 80, B 50", "A 180, B 0", "A 50, A 0"):
        with pytest.raises(Declined):
            read_scale(typed)


def test_every_phrase_that_a_template_names_exists():
    templates = (STATIC.parent / "templates" / "teacher").glob("*.html")
    pattern = re.compile(r"""["']((?:desk|assignments|classes|review|exercise|rubric|privacy)\.[\w.]*\w)["']""")
    assert {key for path in templates for key in pattern.findall(path.read_text("utf-8"))} <= CATALOGUE.phrases[
        "en"
    ].keys()


async def test_a_worksheet_is_built_and_set_and_its_key_is_not_released_unasked(open_school):
    school = await open_school(web=ON_A_FREE_PORT)

    async def questions(sheet_id):
        payload = await school.db.value("SELECT payload FROM exercises WHERE id = ?", sheet_id)
        return [(each.text, each.points) for each in Exercise.model_validate_json(payload).sheet.questions]

    async with visitor(school, "owner") as desk:
        desk.school = school
        await do(desk, "/desk", "create", name="9B")
        await do(desk, "/worksheets", "write", request="3 questions on linear equations")
        first, second, third = (text for text, _ in await questions(1))
        await do(desk, "/worksheets?sheet=1", "down:1", points_1="1", points_2="2", points_3="3,5")
        assert await questions(2) == [(second, 2), (first, 1), (third, 3.5)]
        await do(desk, "/worksheets?sheet=2", "replace:1")
        replaced, *kept = await questions(3)
        assert replaced[0] != second and replaced[1] == 2 and kept == [(first, 1), (third, 3.5)]
        page = await do(desk, "/worksheets?sheet=3", "own", question="Solve 2x + 1 = 7", answer="x = 4")
        assert "Unapproved" in page.text and "Failed its check" in page.text
        assert "Unapproved" not in (await do(desk, "/worksheets?sheet=4", "remove:4")).text
        await do(desk, "/worksheets?sheet=5", "revise", change="Make question 3 harder")
        assert [points for _, points in await questions(6)] == [2, 1, 3.5]
        assert b"<quiz" in (await do(desk, "/worksheets?sheet=5", "download:sheet.xml", sure="yes")).data
        assert 'value="6.5"' in (await desk.get(f"{CLASS}/assign?sheet=5")).text
        await do(desk, f"{CLASS}/assign?sheet=5", "save", topic="Equations", due=in_days(3), scale="6.5")
        await join(desk, ADA)
        await join(desk, BRUNO)
        await school.say("/submit 1) 98765\n2) 98765\n3) 98765", by=ADA)
        await school.say("/review Ada")
        await school.say("3 Keep going")
        assert "1 other pupil can still hand in" in (await do(desk, WORK, "release")).text
        assert "1 mark is released" in (await do(desk, WORK, "release", sure="yes")).text


async def test_a_large_class_has_light_pages_and_each_pupil_is_on_one_page_of_the_gradebook(desk):
    listed = "\n".join(f"Maximiliana Featherstone-{a}{b}{c},{a}{b}{c}" for a, b, c in product("abcdefg", repeat=3))
    await do(desk, f"{CLASS}/roster", "import", pasted=f"Name,ID\n{listed}")
    pages = [await desk.get(f"{CLASS}/gradebook?page={number}") for number in (1, 2, 3, 4)]
    shown = [pupil for page in pages for pupil in re.findall(r"/desk/pupils/(\d+)", page.text)]
    assert len(shown) == len(set(shown)) == 346
    assert 'href="?page=4"' in pages[0].text and 'href="?page=5"' not in pages[0].text
    assert (await desk.get(f"{CLASS}/gradebook?page=99")).text == pages[-1].text
    for page in (*pages, await desk.get(WORK), await desk.get(f"{CLASS}/roster")):
        assert len(page.data) < 150_000
    # A mark's cell takes about 60 bytes.
    assert max(map(len, pages_of(range(350), assignments=60))) * 60 * 60 < 100_000


async def test_a_request_for_a_second_look_still_shows_once_a_redraft_has_come(desk):
    await join(desk, ADA)
    await desk.school.say(f"/submit {essay(1)}", by=ADA)
    await desk.school.say("/review Ada")
    await desk.school.press("Redraft")
    await desk.school.press("Yes, return it")
    assert "No approved mark is waiting to be released." in (await do(desk, WORK, "release")).text
    async with visitor(desk.school, ADA) as pupil:
        await pupil.post("/work/results/1", data={"reason": "You missed my ending"})
    await desk.school.say(f"/submit {essay(2)}", by=ADA)
    assert "You missed my ending" in (await desk.get("/marking/work/2")).text
