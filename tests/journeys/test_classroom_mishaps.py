"""What goes wrong on a platform during an assignment: bursts, restarts, blocks and moves."""

# ruff: noqa: F811

import asyncio
import io
import sqlite3
import time
from contextlib import closing

from openpyxl import load_workbook

from tests.fakes.classwork import NAMES, TOPIC, essay
from tests.fakes.platforms import MARK, eventually, on_discord, on_telegram, site  # noqa: F401


async def hand_in(site, pupils):
    for pupil in pupils:
        await pupil.command("submit", essay(pupil.name), wait=False)
    await site.heard()


async def ready_to_release(site):
    teacher, pupils = await site.open_class(NAMES)
    await hand_in(site, pupils)
    await teacher.command("review")
    await teacher.press("Approve all unflagged (35)")
    await teacher.command("release")
    return teacher, pupils


def marks_received(site, pupils):
    everything = site.everything()
    return [everything.to(pupil).text.count("Your mark: 10/20") for pupil in pupils]


@on_telegram
async def test_140_essays_at_once_during_an_export_and_a_backup(site, model, homeroom, caplog):
    teacher, pupils = await site.open_class([f"{name} {house}" for house in ("I", "II", "III", "IV") for name in NAMES])
    model.respond = lambda asked: asyncio.Future()
    backing_up = asyncio.create_task(asyncio.to_thread(homeroom, "backup", "copy.db"))
    # The command takes a while to start, so spread the essays over its whole run.
    for number, pupil in enumerate(pupils):
        await pupil.command("submit", essay(pupil.name), wait=False)
        if number % 50 == 20:
            await teacher.command("export", wait=False)
        await asyncio.wait([backing_up], timeout=0.02)
    assert (await backing_up).returncode == 0
    await site.telegram.until(lambda: all("receipt" in pupil.account.replies.text for pupil in pupils), 90)
    await site.telegram.until(lambda: len(teacher.account.replies.files) == 6, 90)

    assert [len(pupil.account.replies) for pupil in pupils] == [2] * 140
    assert sorted(row[0] for row in await site.db.all("SELECT text FROM submissions")) == sorted(
        essay(pupil.name) for pupil in pupils
    )
    assert load_workbook(io.BytesIO(site.everything().file(".xlsx"))).active.max_row == 141
    assert "went wrong" not in site.everything().text and "ERROR" not in caplog.text
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT count(*) FROM pupils").fetchone() == (140,)


@on_telegram
async def test_a_release_waits_out_a_flood_limit_across_a_restart(site, monkeypatch):
    teacher, pupils = await ready_to_release(site)
    before = len(site.telegram.sent)
    site.telegram.flood(200, after=11)
    await teacher.press("Send the marks", wait=False)
    await site.telegram.until(lambda: len(site.telegram.sent) == before + 35)
    await site.school.stop()
    assert "delivered" not in site.everything().text

    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 201)
    monkeypatch.setattr("bot.classroom.following._LONGEST_PAUSE_SECONDS", 0.5)
    await site.school.start()
    await teacher.account.reply("35 of 35 delivered")
    assert marks_received(site, pupils) == [1] * 35


@on_telegram
async def test_an_essay_sent_in_time_while_the_bot_was_down_is_on_time(site, monkeypatch):
    teacher, (ada, bruno) = await site.open_class(NAMES[:2])
    due_at, now = await site.db.value("SELECT due_at FROM assignments"), time.time
    await site.school.stop()
    ada.account.send(f"/submit {essay(1)}", date=int(due_at) - 4 * 60)
    bruno.account.send(f"/submit {essay(2)}", date=int(due_at) + 5 * 60)
    downtime = due_at + 11 * 60 - now()
    monkeypatch.setattr(time, "time", lambda: now() + downtime)
    await site.school.start()
    heard = await site.heard()
    assert "On time" in heard.to(ada).text and "23:55" in heard.to(ada).text
    assert "After the deadline" in heard.to(bruno).text
    assert "reminder" not in heard.text
    assert (await teacher.command("missing")).text.endswith(f"Late\n{bruno.name}")


async def test_a_card_outlives_a_restart_and_approves_once_for_its_teacher_alone(site):
    teacher, (ada, bruno) = await site.open_class(NAMES[:2])
    await hand_in(site, [ada, bruno])
    adas, brunos = [await teacher.command("review", pupil.name) for pupil in (ada, bruno)]
    await site.restart()
    await teacher.press("Approve", on=adas, wait=False)
    await teacher.press("Approve", on=adas, wait=False)
    await site.heard()
    assert site.everything().text.count("✓ Approved") == 1
    assert "already approved" in (await teacher.press("Approve", on=adas)).text

    assert "Only a teacher" in (await bruno.forge("Approve", on=brunos)).to(bruno).text
    await bruno.command("submit", essay("revised"))
    assert "out of date" in (await teacher.press("Approve", on=brunos)).text
    assert await site.db.value("SELECT count(*) FROM marks") == 1


async def test_a_pupil_who_cannot_be_reached_is_named_and_gets_the_mark_later(site):
    teacher, pupils = await ready_to_release(site)
    seventh = pupils[6]
    seventh.shut_out_the_bot()
    heard = await teacher.press("Send the marks")
    assert marks_received(site, pupils) == [1] * 6 + [0] + [1] * 28
    assert "34 of 35 delivered" in heard.to(teacher).text and seventh.name in heard.to(teacher).text
    assert not heard.public

    await site.restart()
    seventh.let_the_bot_in()
    await seventh.write("/help")
    assert marks_received(site, pupils) == [1] * 35
    assert not MARK.search(site.everything().public.text)


@on_telegram
async def test_a_class_follows_its_group_into_a_supergroup(site):
    teacher, (ada,) = await site.open_class(NAMES[:1])
    await teacher.command("class", "10C")
    await teacher.command("assign", "Is homework useful? due in 3 days", in_group=True)
    await site.school.stop()
    teacher.account.press("Set it")
    await ada.command("assignments", in_group=True, wait=False)
    site.room.migrate()
    await site.school.start()
    heard = await site.heard()
    (announcement,) = heard.public
    assert "Is homework useful?" in announcement.text and announcement.original.fields["chat_id"] == site.room.id
    assert TOPIC in heard.to(ada).text

    await site.restart()
    await teacher.command("class", "10C")
    assert "9B ·" in (await teacher.command("missing", in_group=True)).to(teacher).text


async def test_work_reaches_the_pupils_when_their_group_is_closed_to_the_bot(site):
    teacher, (ada,) = await site.open_class(NAMES[:1])
    site.shut_the_group()
    await teacher.command("assign", "Is homework useful? due in 3 days")
    heard = await teacher.press("Set it")
    assert "Is homework useful?" in heard.to(ada).text
    assert "couldn't post" in heard.to(teacher).text


@on_discord
async def test_a_question_put_in_a_server_can_be_answered_there_or_by_direct_message(site):
    teacher, (ada, bruno) = await site.open_class(NAMES[:2])
    await hand_in(site, [ada, bruno])
    card = await teacher.command("review", ada.name, in_group=True)
    await teacher.press("Change score", on=card)
    assert f"{ada.name} · 11/20" in (await teacher.write("11")).text
    await teacher.command("review", bruno.name)
    await teacher.press("Change score")
    await teacher.command("cancel")
    await teacher.press("Change score", on=card)
    assert f"{ada.name} · 12/20" in (await teacher.write("12")).text

    asked = await teacher.press("Change score", on=card)
    await site.restart()
    refused = await teacher.answer(asked, "25")
    assert "isn't a mark on this scale" in refused.to(teacher).text
    assert f"{ada.name} · 13/20" in (await teacher.answer(refused, "13")).to(teacher).text
    assert not MARK.search(site.everything().public.text)
