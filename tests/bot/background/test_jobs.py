"""Jobs and notices need no chat message, and survive a restart."""

import asyncio
import time
from typing import get_args

from bot.background import handlers
from bot.classroom import drafting, review, setting
from bot.classroom.unit import JobKind, NoticeKind
from bot.views.notices import NoticeRenderer
from storage import jobs, people
from storage.jobs import QueuedJob
from tests.fakes.classwork import NAMES, TOPIC, essay, marker

ADA = NAMES[0]


async def open_class(open_school, model):
    model.respond = marker()
    school = await open_school(model)
    await school.say("/class 9B")
    await school.say(f"/join {await school.db.value('SELECT join_code FROM classes')}", by=ADA)
    await school.say(f"/assign {TOPIC} due in 5 days")
    return school


def test_every_kind_of_job_has_a_handler_and_every_kind_of_notice_a_wording():
    assert handlers.HANDLERS.keys() == set(get_args(JobKind))
    assert NoticeRenderer(None, None).wordings.keys() == set(get_args(NoticeKind))


async def test_a_unit_opened_outside_chat_reaches_pupils_in_chat(open_school, model):
    school = await open_class(open_school, model)
    owner = await people.find(school.db, "terminal", "owner")
    async with school.app.services.units.open(owner.id) as unit:
        await setting.publish(unit, 1)
    await school.say(f"/submit {essay(1)}", by=ADA)
    assert any(TOPIC in printed.text and "New work" in printed.text for printed in school.printed)
    async with school.app.services.units.open(owner.id) as unit:
        assert await review.approve_unflagged(unit, 1, 99) == 1


async def test_a_job_waits_for_its_time_and_survives_a_restart(school, monkeypatch):
    rung = []

    async def ring(context, runner, job):
        async def write(unit):
            rung.append((job.details["name"], time.time() >= job.due_at - 0.05))

        return write

    monkeypatch.setitem(handlers.HANDLERS, "ring", handlers.JobHandler(ring))
    async with school.db.transaction() as tx:
        for name, wait in (("soon", 0.5), ("next week", 7 * 86400)):
            await jobs.add(tx, QueuedJob("ring", time.time() + wait, details={"name": name}))
    await school.restart()
    await school.say("")
    assert (rung, await school.db.value("SELECT count(*) FROM jobs")) == ([("soon", True)], 1)


async def test_work_that_cannot_be_marked_is_left_for_the_teacher_who_can_try_again(open_school, model, monkeypatch):
    async def broken(*arguments, **options):
        raise RuntimeError

    school = await open_class(open_school, model)
    await school.press("Set it")
    with monkeypatch.context() as patch:
        patch.setattr(drafting, "draft_piece", broken)
        assert "No machine could mark" in (await school.say(f"/submit {essay(1)}", by=ADA)).to("owner").text
    await school.press("Open the card")
    await school.press("Mark the failed ones again")
    assert "10/20" in (await school.say("/review")).text


async def test_withdrawing_work_stops_its_marking(open_school, model):
    school = await open_class(open_school, model)
    await school.press("Set it")
    await school.say("/missing")
    await school.press("Withdraw")
    model.delay = 600
    await school.type(f"/submit {essay(1)}", by=ADA)
    while not model.requests:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert "is withdrawn" in (await school.press("Yes, withdraw")).to(ADA).text
    assert await school.db.value("SELECT count(*) FROM jobs") == 0
