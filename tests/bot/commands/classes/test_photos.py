import pytest

from bot.messages import Chat, Incoming, Sender
from tests.bot.commands.classes.conftest import Classroom
from tests.fakes.classwork import NAMES, essay, marker
from tests.fakes.model import failure

ADA = NAMES[0]
PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(40)


def reads(model, answer):
    marks = marker()
    model.respond = lambda asked: answer if asked.body["model"] == "eyes" else marks(asked)


@pytest.fixture
async def seeing(open_school, model):
    reads(model, {"text": essay(0)})
    settings = {"name": "scripted", "base_url": model.url, "retries": 0, "roles": {"vision": {"name": "eyes"}}}
    room = await Classroom(await open_school(settings)).open()
    await room.join(1)
    await room.assign()
    await room.school.attach("page.png", PHOTO, "/submit", by=ADA)
    return room


async def test_confirmed_photos_get_a_draft_that_says_where_its_text_came_from(seeing, model):
    assert model.requests == []
    assert essay(0)[:40] in (await seeing.school.press("Read my pages", by=ADA)).text
    assert "no mark yet" in (await seeing.teach("/review")).text
    await seeing.school.restart()
    assert "receipt 1" in (await seeing.school.press("Yes", by=ADA)).text
    card = await seeing.teach("/review")
    assert "Approve" in card.buttons and "from photos" in card.text
    shown = await seeing.press("Read")
    assert shown.files[0].read_bytes() == PHOTO and essay(0)[:40] in shown.text


async def test_nobody_else_can_have_the_photos_read(seeing, model):
    await seeing.join(2)
    for intruder in (NAMES[1].casefold(), "grey"):
        sender, chat = Sender(id=intruder, name=intruder), Chat(id=intruder, kind="private")
        await seeing.school.app.scheduler.receive(
            [Incoming(platform="terminal", key=intruder, chat=chat, sender=sender, sent_at=0, button="work_read:1")]
        )
        await seeing.school.app.scheduler.settled()
    assert model.requests == []


async def test_a_page_added_after_the_reading_is_not_left_out(seeing):
    await seeing.school.press("Read my pages", by=ADA)
    await seeing.school.attach("two.png", PHOTO, by=ADA)
    await seeing.school.press("Yes", by=ADA)
    assert "no mark yet" in (await seeing.teach("/review")).text
    assert "2 pages" in (await seeing.school.press("Read my pages", by=ADA)).text


async def test_a_reading_does_not_change_work_that_the_teacher_has_marked(seeing):
    await seeing.school.press("Read my pages", by=ADA)
    await seeing.teach("/review")
    await seeing.press("Change score")
    await seeing.teach("14")
    assert "receipt" not in (await seeing.school.press("Yes", by=ADA)).text
    assert essay(0)[:40] not in (await seeing.press("Read")).text


@pytest.mark.parametrize(("answer", "retry"), [({"legible": False, "text": ""}, False), (failure(500), True)])
async def test_photos_that_cannot_be_read_stay_handed_in(seeing, model, answer, retry):
    reads(model, answer)
    heard = await seeing.school.press("Read my pages", by=ADA)
    assert "still handed in" in heard.text and bool(heard.buttons) == retry
    assert "Press Read" in (await seeing.teach("/review")).text


async def test_nothing_is_offered_without_a_vision_model_or_ocr(room, monkeypatch):
    monkeypatch.setattr("agents.grading.ocr.is_installed", lambda: False)
    await room.join(1)
    await room.assign()
    assert not (await room.school.attach("page.png", PHOTO, "/submit", by=ADA)).buttons
