"""A worksheet with one pupil's own numbers is drawn when it is first needed, and kept."""

from agents.isolation.pool import IsolationPool
from bot.classroom.homework import Homework
from bot.classroom.own_work import Duty, duty_of
from bot.classroom.worksheets import pupil_exercise
from storage import assignments
from storage.class_records import Pupil
from storage.database import Database
from storage.people import Person

_SECONDS = 30


async def with_own_numbers(db: Database, pool: IsolationPool, homework: Homework, pupil: Pupil) -> Homework:
    """This checks no permission. It commits by itself, since drawing is slow and changes nobody's work."""
    assignment = homework.assignment
    if not (assignment.own_numbers and homework.exercise):
        return homework
    if pupil.id not in await assignments.pupil_sheets(db, assignment.id):
        # The moment of setting is in the seed, so that nobody can work out a classmate's numbers.
        seed = f"{assignment.created_at}/{pupil.id}"
        drawn = await pool.run(pupil_exercise, homework.exercise, seed, timeout=_SECONDS, background=True)
        async with db.transaction() as tx:
            await assignments.add_pupil_sheet(tx, assignment.id, pupil.id, drawn.model_dump_json())
    return homework.as_given((await assignments.pupil_sheets(db, assignment.id)).get(pupil.id))


async def duty_with_own_numbers(db: Database, pool: IsolationPool, person: Person, assignment_id: int) -> Duty:
    duty = await duty_of(db, person, assignment_id)
    await with_own_numbers(db, pool, duty.homework, duty.pupil)
    return await duty_of(db, person, assignment_id)
