"""A person's accounts, which are joined by a code that works once, and never by a name or an address."""

from dataclasses import replace
from typing import get_args

from agents.language import Language, from_code
from bot.classroom.access import digest_of, new_code, read_code
from bot.classroom.ownership import is_staff
from bot.classroom.refusals import NeedsConsent, NotYours
from bot.classroom.unit import Unit
from bot.errors import Declined
from storage import classes, people, sign_ins
from storage.database import Reader
from storage.people import Account, Person, Role

LINK_CODE_SECONDS = 600
MOST_ACCOUNTS = 6


def known_language(person: Person) -> Language | None:
    known = (from_code(code) for code in (person.chosen_language, person.spoken_language, person.app_language))
    return next(filter(None, known), None)


def language_of(person: Person) -> Language:
    return known_language(person) or "en"


async def issue_link_code(unit: Unit) -> str:
    """Any earlier code of the actor's stops working."""
    if unit.actor.role == "revoked":
        raise NotYours
    code = new_code()
    await people.set_link_code(unit.tx, unit.actor.id, digest_of(code), unit.now)
    return code


async def link_accounts(unit: Unit, typed_code: str, *, sure: bool = False) -> Person:
    """Makes the actor one person with whoever was given the code, and returns that person."""
    tx, actor, code = unit.tx, unit.actor, read_code(typed_code)
    holder = await people.link_code_holder(tx, digest_of(code), unit.now - LINK_CODE_SECONDS) if code else None
    if holder is None or "revoked" in (holder.role, actor.role):
        raise Declined("accounts.wrong_code")
    if holder.id == actor.id:
        raise Declined("accounts.same_account")
    joining = await people.accounts_of(tx, actor.id)
    if len(joining) + len(await people.accounts_of(tx, holder.id)) > MOST_ACCOUNTS:
        raise Declined("accounts.too_many", count=MOST_ACCOUNTS)
    await _refuse_two_places_in_a_class(tx, holder, actor)
    # Whoever talks somebody into sending a code would gain their classes and their marks.
    if not sure and (is_staff(actor) or await classes.lines_of(tx, actor.id)):
        raise NeedsConsent("accounts.warning", name=holder.name)
    role: Role = max(holder.role, actor.role, key=get_args(Role).index)
    await people.merge(tx, holder.id, actor.id)
    await people.set_role(tx, holder.id, role)
    # A teacher has seen a slip's code, and it must not come to open the pupil's other accounts.
    await sign_ins.delete_slips(tx, holder.id)
    unit.act_as(replace(holder, role=role))
    await unit.notify(holder.id, "account_linked", accounts=[account.id for account in joining])
    return unit.actor


async def _refuse_two_places_in_a_class(db: Reader, one: Person, other: Person) -> None:
    for pupil, second in ((one, other), (other, one)):
        taken = [*await classes.attended_by(db, second.id), *await classes.taught_by(db, second.id)]
        for school_class in await classes.attended_by(db, pupil.id):
            if school_class in taken:
                raise Declined("accounts.same_class", name=school_class.name)


async def remove_account(unit: Unit, account_id: int) -> Account:
    """Everything stays with the person. Whoever writes from that account next is a stranger."""
    accounts = await people.accounts_of(unit.tx, unit.actor.id)
    account = next((each for each in accounts if each.id == account_id), None)
    if account is None:
        raise NotYours
    if len(accounts) == 1:
        raise Declined("accounts.last_one")
    await people.remove_account(unit.tx, account)
    await sign_ins.sign_out_everywhere(unit.tx, unit.actor.id)
    return account
