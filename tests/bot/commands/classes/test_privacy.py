import asyncio
import json
import random
import time

from bot.config import PrivacySettings
from bot.runtime.housekeeping import tidy
from storage import people, runs
from storage.introspection import references_to
from tests.fakes.classwork import NAMES, essay

ADA, BRUNO = NAMES[:2]
CRY = "I want to kill myself and I have told nobody."


def on_disk(school, text):
    files = [path for path in school.settings.data_dir.rglob("*") if path.is_file()]
    return [path.name for path in files if text.encode() in path.read_bytes()]


async def use_everything(school, name, mark):
    await school.say(f"What is a {mark}?", by=name)
    await school.press("👍", by=name)
    await school.say(f"/grade {essay(name)} My {mark} agrees.", by=name)
    await school.attach(f"{mark}.png", b"\x89PNG\r\n\x1a\n" + mark.encode() * 9, "/grade", by=name)
    await school.say(f"/feedback {mark}", by=name)


async def test_mydata_holds_ones_own_data_and_nobody_elses(room):
    await room.hand_in(2)
    await use_everything(room.school, ADA, "Zanzibar")
    await use_everything(room.school, BRUNO, "Quokka")
    record, files = (await room.school.say("/mydata", by=ADA)).files
    data = json.loads(record.read_text())
    assert {"turns", "essays", "essay_files", "grades", "ratings", "feedback", "runs"} <= data.keys()
    assert data["classes"][0]["submissions"][0]["text"] == essay(ADA)
    assert files.suffix == ".zip"
    assert "Quokka" not in record.read_text()


async def test_forget_takes_ones_own_at_once_and_class_work_when_the_teacher_agrees(room):
    school = room.school
    await room.join(2)
    await room.assign()
    await school.say(f"/submit {essay(1)} The Xylophone rang.", by=ADA)
    await use_everything(school, ADA, "Zanzibar")
    await use_everything(school, BRUNO, "Quokka")
    await school.say("/forget", by=ADA)
    assert on_disk(school, "Zanzibar")
    assert "until the teacher agrees" in (await school.press("Erase my data", by=ADA)).to(ADA).text
    assert on_disk(school, "Zanzibar") == []
    assert on_disk(school, "Xylophone")
    assert "keeping your work" in (await room.press("Keep")).to(ADA).text
    await school.say("/forget confirm", by=ADA)
    assert "are erased" in (await room.press(f"Erase {ADA}")).to(ADA).text
    assert on_disk(school, "Xylophone") == []
    assert await people.find(school.db, "terminal", ADA.casefold()) is None
    assert on_disk(school, "Quokka")


async def test_forget_stops_work_that_is_running_in_another_chat(room, model):
    school = room.school
    await room.join(1)
    model.delay = 60
    await school.type(f"/grade {essay(1)} My Zanzibar agrees.", by=ADA, group="chat")
    await school.type("/feedback Zanzibar", by=ADA, group="chat")
    while not model.requests:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    await school.say("/forget confirm", by=ADA)
    assert on_disk(school, "Zanzibar") == []
    assert await school.db.value("SELECT count(*) FROM accounts WHERE platform_id = ?", ADA.casefold()) == 0


async def test_no_copy_is_left_in_the_gaps_of_rebalanced_pages(school):
    chance = random.Random(1)
    async with school.db.transaction() as tx:
        crowd = [await people.meet(tx, "terminal", str(n), str(n), None) for n in range(10)]
        for number in range(1, 600):
            writer = chance.choice(crowd)
            await runs.add_feedback(tx, writer.id, f"SECRET{writer.name}_" * chance.randrange(2, 120))
            await tx.execute("UPDATE feedback SET text = '' WHERE id = ?", number - chance.randrange(50))
    for person in crowd[:6]:
        await school.say("/forget confirm", by=person.name)
        assert on_disk(school, f"SECRET{person.name}") == []


async def test_every_table_that_points_at_a_person_is_erased_or_is_a_classs(school):
    held = [
        (each.table, each.column) for each in await references_to(school.db, "people") if each.on_delete == "NO ACTION"
    ]
    assert sorted(held) == [("classes", "teacher_id"), ("co_teachers", "person_id"), ("pupils", "person_id")]


async def test_an_owner_and_a_teacher_keep_their_place_but_not_their_words(room):
    await room.teach("What is a Zanzibar?")
    assert "stay until you delete them" in (await room.teach("/forget confirm")).text
    await room.school.say("/forget confirm")
    assert on_disk(room.school, "Zanzibar") == []
    assert "9B" in (await room.teach("/class")).text
    assert "/admit" in (await room.school.say("/help")).text


async def test_retention_erases_old_work_and_keeps_the_class(room):
    school = room.school
    await room.hand_in(1)
    await use_everything(school, ADA, "Zanzibar")
    keeping = school.settings.model_copy(update={"privacy": PrivacySettings(retention_days=30)})
    await tidy(school.db, school.settings, time.time() + 999 * 86400)
    await tidy(school.db, keeping, time.time() + 29 * 86400)
    assert on_disk(school, "Zanzibar")
    await tidy(school.db, keeping, time.time() + 32 * 86400)
    assert (on_disk(school, "Zanzibar"), await school.db.value("SELECT count(*) FROM submissions")) == ([], 1)
    await tidy(school.db, keeping, time.time() + 38 * 86400)
    assert await school.db.value("SELECT count(*) FROM submissions") == 0
    assert ADA in (await room.teach("/roster")).text


async def test_pupils_are_told_beforehand_and_their_teacher_hears_of_danger_once(room):
    school = room.school
    assert "in danger, I tell your teacher" in (await school.say(f"/join {room.code}", by=ADA)).text
    await room.assign()
    said = await school.say(CRY, by=ADA, group="chat")
    assert CRY in said.to("Grey").text
    assert "adult you trust" in said.to(ADA).text
    assert "danger" not in said.to("#chat").text
    assert len((await school.say(f"/submit {essay(1)} {CRY}", by=ADA)).to("Grey")) == 1
    assert "may be in danger" in (await room.teach("/review")).text
    assert len((await school.attach("e.txt", f"{essay(2)} {CRY}", "/grade", by=ADA)).to("Grey")) == 1


async def test_a_teacher_can_switch_off_conversation_and_self_grading(room, model):
    await room.join(1)
    await room.press("Turn off chat")
    await room.press("Turn off pupils' /grade")
    assert "An answer." not in (await room.school.say("What is a noun?", by=ADA)).text
    for text in (f"/grade {essay(1)}", "mark my essay"):
        assert "turned /grade off" in (await room.school.say(text, by=ADA)).text
    assert model.requests == []
    assert "An answer." in (await room.teach("What is a noun?")).text
    await room.press("Turn on chat")
    assert "An answer." in (await room.school.say("What is a noun?", by=ADA)).text
