"""The classroom with no door at all: a database, and units opened as one person or another."""

import time

import pytest

from agents.grading.rubric import default_rubric
from agents.grading.schema import CriterionResult, GradeResult
from bot.classroom import (
    drafting,
    enrolment,
    gradebook,
    hand_in,
    review,
    roster_import,
    school_classes,
    setting,
    uploads,
)
from bot.classroom.unit import Units
from bot.media.rosters import Listed
from storage import jobs, notices, people
from storage.class_records import HandedIn
from storage.database import open_database
from tests.fakes.classwork import TOPIC, essay

HALF_MARKS = GradeResult(
    status="graded",
    total=0.5,
    criteria=[
        CriterionResult(key=each.key, name=each.name, weight=0.25, score=0.5) for each in default_rubric().criteria
    ],
    words=100,
    engine="scripted",
)


class Office:
    """Grey teaches 9B. `await office.do("Grey", use_case, ...)` runs a use-case in a unit of its own."""

    def __init__(self, db):
        self.db, self.units = db, Units(db)

    async def open(self):
        await self.person("Grey", "teacher")
        self.school_class = await self.do("Grey", school_classes.create_class, "9B")
        return self

    async def person(self, name, role=None):
        known = await people.find(self.db, "telegram", name)
        if role or not (known and known.name):
            async with self.db.transaction() as tx:
                met = await people.meet(tx, "telegram", name, name, None)
                await people.set_role(tx, met.id, role or met.role)
        return await people.find(self.db, "telegram", name)

    async def do(self, name, use_case, *arguments, **options):
        async with self.units.open((await self.person(name)).id) as unit:
            return await use_case(unit, *arguments, **options)

    async def read(self, name, query, *arguments):
        return await query(self.db, await self.person(name), *arguments)

    async def list_pupils(self, *rows):
        listed = [Listed(row) if isinstance(row, str) else Listed(*row) for row in rows]
        return await self.do("Grey", roster_import.import_roster, self.school_class.id, listed)

    async def join(self, name, claiming=""):
        return (await self.do(name, enrolment.join, self.school_class.join_code, claiming)).pupil

    async def assign(self, topic=TOPIC):
        homework = await self.do("Grey", setting.draft_assignment, self.school_class.id, topic, "en", default_rubric())
        await self.do("Grey", setting.set_deadline, homework.assignment.id, time.time() + 5 * 86400)
        return (await self.do("Grey", setting.publish, homework.assignment.id)).assignment.id

    async def hand_in(self, name, assignment_id, text=None, sent_at=None):
        work = HandedIn("essay", text or essay(name))
        receipt = await self.do(name, hand_in.hand_in, work, sent_at or time.time(), assignment_id)
        await self.draft_everything()
        return receipt

    async def upload(self, pupil_id, assignment_id):
        await self.do(
            "Grey", uploads.upload, assignment_id, [HandedIn("paper", essay(f"paper {pupil_id}"))], [pupil_id]
        )
        await self.draft_everything()

    async def draft_everything(self):
        for job in await jobs.due_by(self.db, time.time()):
            piece = await drafting.load_piece(self.db, job.submission_id)
            async with self.units.open_bare() as unit:
                await jobs.finish(unit.tx, job.id)
                if piece:
                    await drafting.record_draft(unit, piece, drafting.Drafted(in_danger=False, result=HALF_MARKS))

    async def book(self, assignment_id):
        return await self.read("Grey", gradebook.open_gradebook, assignment_id)

    async def mark(self, assignment_id, pupil_id, total, by="Grey"):
        work = (await self.book(assignment_id)).work_of(pupil_id)
        return await self.do(by, review.mark_and_approve, work.submission.id, work.revision, total, work.scores, "")

    async def notices_for(self, name):
        person = await self.person(name)
        return [notice.kind for notice in await notices.unsent(self.db, 10_000) if notice.person_id == person.id]


@pytest.fixture
async def office(tmp_path):
    async with open_database(tmp_path / "classroom.db") as db:
        yield await Office(db).open()
