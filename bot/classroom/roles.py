"""The owner lets people in, shuts them out, and appoints and dismisses teachers."""

from bot.classroom.ownership import is_staff
from bot.classroom.refusals import NotYours
from bot.classroom.unit import Unit
from bot.errors import Declined
from storage import classes, notices, people
from storage.people import Person


async def _subject(unit: Unit, person_id: int) -> Person:
    person = await people.get(unit.tx, person_id)
    if person is None or unit.actor.role != "owner":
        raise NotYours
    return person


async def admit(unit: Unit, person_id: int) -> Person:
    person = await _subject(unit, person_id)
    if person.role in ("stranger", "revoked"):
        await people.set_role(unit.tx, person.id, "member")
        if person.refused_at:
            await unit.notify(person.id, "admitted")
    return person


async def revoke(unit: Unit, person_id: int) -> Person:
    """Nothing that was waiting for them is delivered."""
    person = await _subject(unit, person_id)
    if person.role == "owner":
        raise Declined("admission.owner_stays")
    await people.set_role(unit.tx, person.id, "revoked")
    await notices.withdraw(unit.tx, person.id)
    for account in await people.accounts_of(unit.tx, person.id):
        await people.drop_undelivered(unit.tx, account)
    return person


async def appoint_teacher(unit: Unit, person_id: int) -> Person:
    person = await _subject(unit, person_id)
    if not is_staff(person):
        await people.set_role(unit.tx, person.id, "teacher")
        await unit.notify(person.id, "appointed")
    return person


async def dismiss_teacher(unit: Unit, person_id: int) -> Person:
    """Their classes stay theirs, and the owner can open them or hand them over."""
    person = await _subject(unit, person_id)
    if person.role != "teacher":
        raise NotYours
    await people.set_role(unit.tx, person.id, "member")
    for school_class in await classes.taught_by(unit.tx, person.id):
        await notices.withdraw(unit.tx, person.id, school_class.id)
    return person
