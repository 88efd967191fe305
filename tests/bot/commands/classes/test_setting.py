import time

import pytest

from bot.classroom.instructions import read_instructions
from bot.messages import Chat, Incoming, Sender
from tests.fakes.classwork import NAMES, TOPIC, essay, zipped

ADA, BRUNO, CHLOE = NAMES[:3]


@pytest.mark.parametrize(
    ("typed", "topic", "maximum"),
    [
        ("My town due Friday", "My town", None),
        ("My town, Friday /100", "My town", 100),
        ("Topic: My town\nDue: Friday\nScale: 40", "My town", 40),
        ("My town | Friday | /10", "My town", 10),
        ("A case for and against homework by Friday", "A case for and against homework", None),
        ("Is 3/4 of life luck? Friday", "Is 3/4 of life luck?", None),
        ("Ma ville noté sur 20 pour Friday", "Ma ville", 20),
        ("Ma ville pour Friday sur 20", "Ma ville", 20),
        ("我的家乡，Friday，满分100", "我的家乡", 100),
        ("我的家乡。截止Friday", "我的家乡。", None),
    ],
)
def test_topic_deadline_and_scale_are_told_apart(typed, topic, maximum):
    read = read_instructions(typed, lambda text: text.strip() == "Friday")
    assert (read.topic, read.deadline, read.scale and read.scale.maximum) == (topic, "Friday", maximum)


async def test_a_deadline_is_echoed_in_the_classs_zone_before_anyone_is_told(room):
    await room.join(1)
    await room.teach("/timezone Tokyo")
    heard = await room.teach(f"/assign {TOPIC}\ndue tomorrow 5pm\nletters")
    assert "17:00 (Tokyo)" in heard.text
    assert "A B C D F" in heard.text
    assert heard.to(ADA) == []
    assert TOPIC in (await room.press("Set it")).to(ADA).text
    assert "already set" in (await room.press("Set it")).text


async def test_an_unreadable_deadline_is_asked_for_again_and_the_topic_kept(room):
    assert "couldn't read “whenever”" in (await room.teach(f"/assign {TOPIC}\ndue: whenever")).text
    assert "already gone by" in (await room.teach("2020-01-01")).text
    assert TOPIC in (await room.teach("in 3 days")).text


async def test_a_bound_group_hears_of_work_and_a_code_binds_where_nobody_is_a_teacher(room):
    code = (await room.teach("/class")).text.split("in a channel, /bind ")[1][:9]
    assert "announced here" in (await room.school.say(f"/bind {code}", by="channel", group="news")).text
    assert "private classroom bot" in (await room.school.say(f"/bind {code}", by="copycat", group="other")).text
    assert TOPIC in (await room.assign()).to("#news").text


async def test_work_is_reused_in_another_class_with_its_own_deadline(room):
    await room.teach("/class 9C")
    await room.teach("/class 9B")
    await room.assign(f"{TOPIC} due in 5 days /40")
    await room.press("Reuse in another class")
    await room.press("9C")
    card = (await room.teach("in 9 days")).text
    assert all(part in card for part in ("For 9C", TOPIC, "out of 40"))


async def test_one_reminder_goes_to_those_who_have_not_handed_in(room):
    await room.join(3)
    await room.assign()
    await room.school.say(f"/submit {essay(1)}", by=ADA)
    await room.teach("/extend Chloe in 20 days")

    async def reminded():
        async with room.school.db.transaction() as tx:
            await tx.execute("UPDATE jobs SET due_at = 0 WHERE due_at < ?", time.time() + 6 * 86400)
        seen = len(room.school.printed)
        await room.school.restart()
        await room.school.say("")
        return [printed.to for printed in room.school.printed[seen:] if "reminder" in printed.text]

    assert await reminded() == [BRUNO.casefold()]
    await room.teach("/extend Bruno in 6 days")
    assert await reminded() == []


async def test_lateness_goes_by_the_messages_own_time_and_an_extension_mends_it(room):
    await room.join(2)
    await room.assign()
    due_at = time.time() - 660
    async with room.school.db.transaction() as tx:
        await tx.execute("UPDATE assignments SET due_at = ?", due_at)
    sender, chat = Sender(id=ADA.casefold(), name=ADA), Chat(id=ADA.casefold(), kind="private")
    early = Incoming(
        platform="terminal", key="k", chat=chat, sender=sender, sent_at=due_at - 240, text=f"/submit {essay(1)}"
    )
    await room.school.app.scheduler.receive([early])
    assert "On time" in (await room.school.say("")).text + room.school.printed[-1].text
    assert "After the deadline" in (await room.school.say(f"/submit {essay(2)}", by=BRUNO)).text
    assert f"Late\n{BRUNO}" in (await room.teach("/missing")).text
    assert "is now due" in (await room.teach("/extend Bruno tomorrow")).to(BRUNO).text
    assert "Late" not in (await room.teach("/missing")).text


async def test_with_two_assignments_open_the_pupil_says_which(room):
    await room.join(2)
    await room.assign()
    await room.assign("My town due in 6 days")
    await room.school.say("/submit", by=ADA)
    assert "too short" in (await room.school.say("thanks", by=ADA)).text
    assert "which assignment" in (await room.school.say(essay(1), by=ADA)).text
    assert "Handed in" in (await room.school.press("phones", by=ADA)).text
    assert "out of date" in (await room.school.press("My town", by=ADA)).text
    assert f"Missing\n{BRUNO}" in (await room.teach("/missing 1")).text
    assert f"Missing\n{ADA}, {BRUNO}" in (await room.teach("/missing town")).text


async def test_a_question_asked_in_a_group_can_be_answered_in_private(room):
    await room.join(1)
    await room.assign()
    await room.school.say("/submit", by=ADA, group="chat")
    assert "Handed in" in (await room.school.say(essay(1), by=ADA)).text
    assert "Handed in" not in (await room.school.say("What is a noun, if you please?", by=ADA, group="chat")).text


async def test_a_broken_file_is_refused_and_a_photo_waits_for_the_teacher(room):
    await room.join(1)
    await room.assign()
    assert "Nothing was handed in" in (await room.school.attach("e.docx", b"PK\x03\x04", "/submit", by=ADA)).text
    photo = b"\x89PNG\r\n\x1a\n" + bytes(40)
    assert "will read the pictures" in (await room.school.attach("page.png", photo, "/submit", by=ADA)).text
    card = await room.teach("/review")
    assert "no mark yet" in card.text
    assert "Approve" not in card.buttons
    assert (await room.press("Read")).files[0].read_bytes() == photo
    await room.press("Change score")
    assert "Approve" in (await room.teach("14")).buttons


async def test_uploaded_files_are_matched_and_doubtful_ones_asked_about(room):
    await room.teach("/roster " + "\n".join([*NAMES[:3], "Ada Novak"]))
    await room.assign()
    files = {"9B/lefevre.txt": essay(0), "OKAFOR_bruno.txt": essay(1), "ada.txt": essay(2), "bad.pdf": b"%PDF-1.4"}
    heard = await room.school.attach("work.zip", zipped(files), "/collect", by="Grey")
    assert f"{BRUNO} ← OKAFOR_bruno.txt" in heard.text
    assert "bad.pdf" in heard.text
    await room.school.restart()
    assert f"{CHLOE} ← 9B/lefevre.txt" in (await room.teach("chloe")).text
    assert "Every file is dealt with" in (await room.press("Ada Novak")).text
    assert f"Missing\n{ADA}" in (await room.teach("/missing")).text


async def test_a_pupil_with_a_nickname_finds_their_line_and_a_second_import_adds_nobody(room):
    await room.teach(f"/roster {ADA}, {BRUNO}")
    assert "your full name" in (await room.school.say(room.code, by="xX_ada_Xx")).text
    await room.school.say("okafor ada", by="xX_ada_Xx")
    heard = await room.teach(f"/roster {ADA.upper()}\n{BRUNO}")
    assert "Added: 0" in heard.text
    assert f"● {ADA.upper()} (xX_ada_Xx)\n○ {BRUNO}" in heard.text


async def test_a_classs_curriculum_is_followed_by_its_pupils(open_school):
    school = await open_school(access={"open": True})
    await school.say((await school.say("/class 9B")).text.split("in private:\n")[1][:15], by=ADA)
    await school.say("/curriculum england-ks4")
    await school.press("Use for 9B")
    for name in (ADA, BRUNO):
        await school.say("/exercise 2 questions on fractions", by=name)
    assert [row[0] for row in await school.db.all("SELECT curriculum_id FROM exercises ORDER BY id")] == [1, None]


async def test_the_teacher_hears_once_of_a_link_and_the_next_message_is_the_work(room):
    await room.join(2)
    await room.assign()
    heard = await room.school.say("/submit https://docs.google.com/document/d/1abc/edit", by=ADA)
    assert "Nothing was handed in" in heard.to(ADA).text
    assert all(part in heard.to("Grey").text for part in (ADA, "tried to hand in", "only a link"))
    assert (await room.school.attach("essay.gdoc", b"{}", "/submit", by=ADA)).to("Grey") == []
    assert "Handed in" in (await room.school.say(essay(1), by=ADA)).text
    heard = await room.school.attach("essay.docx", b"PK\x03\x04", "/submit", by=BRUNO)
    assert "could not read" in heard.to("Grey").text


async def test_a_poem_is_set_with_its_form_and_no_essay_criteria(room):
    await room.join(1)
    preview = await room.teach("/assign Write a haiku about winter due in 5 days")
    for heard in (preview, (await room.press("Set it")).to(ADA)):
        assert "Its form is checked: haiku" in heard.text
        assert "Criteria" not in heard.text
