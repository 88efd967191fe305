"""Signing in to the web with no password: by a link that works once, or by the code on a printed slip."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, replace

from bot.classroom.access import UNAMBIGUOUS, digest_of
from bot.classroom.identity import known_language
from bot.classroom.ownership import own_pupil
from bot.classroom.refusals import NotYours
from bot.classroom.unit import BareUnit, Unit
from bot.errors import Declined
from storage import classes, people, sign_ins
from storage.class_records import Pupil
from storage.database import Reader
from storage.people import Person

LINK_SECONDS = 600
BROWSER_SECONDS = 30 * 86400
WEB = "web"
"""This is the platform of an account that a slip made."""

_SLIP_SECRET_LENGTH = 12
_SLIP = re.compile(rf"(\d{{1,9}})-?([{UNAMBIGUOUS}]{{{_SLIP_SECRET_LENGTH}}})")


@dataclass(frozen=True)
class Slip:
    pupil: Pupil
    code: str
    """Only its digest is stored, so it can be shown just this once."""


async def issue_link(unit: Unit, seconds: float = LINK_SECONDS) -> str:
    """Returns the secret of a link that signs the actor in."""
    if unit.actor.role == "revoked":
        raise NotYours
    secret = secrets.token_urlsafe(32)
    await sign_ins.add_link(unit.tx, digest_of(secret), unit.actor.id, unit.now + seconds)
    return secret


async def issue_slip(unit: Unit, pupil_id: int) -> Slip:
    """Handing over a slip confirms its holder. Any earlier slip stops working, and its browsers are signed out.

    A teacher sees the code, so it must open nothing but this line: it is never issued for a chat account.
    """
    tx = unit.tx
    school_class, pupil = await own_pupil(tx, unit.actor, pupil_id)
    if not await may_have_slip(tx, pupil):
        raise Declined("web.slip.has_account", name=pupil.name)
    person_id = pupil.person_id
    if person_id is None:
        person_id = (await people.meet(tx, WEB, secrets.token_hex(8), pupil.name, None)).id
        await people.set_role(tx, person_id, "member")
        if language := known_language(unit.actor):
            await people.note_spoken_language(tx, person_id, language)
        pupil = replace(pupil, person_id=person_id, confirmed=True)
        await classes.save_pupil(tx, pupil)
    secret = "".join(secrets.choice(UNAMBIGUOUS) for _ in range(_SLIP_SECRET_LENGTH))
    await sign_ins.sign_out_everywhere(tx, person_id)
    await sign_ins.set_slip(tx, pupil.id, person_id, digest_of(f"{school_class.id}-{secret}"))
    return Slip(pupil, "-".join([str(school_class.id), *re.findall("....", secret)]))


async def may_have_slip(db: Reader, pupil: Pupil) -> bool:
    if pupil.person_id is None:
        return True
    accounts = await people.accounts_of(db, pupil.person_id)
    return [each.platform for each in accounts] == [WEB] and len(await classes.lines_of(db, pupil.person_id)) == 1


def _read_slip(typed: str) -> re.Match[str] | None:
    return _SLIP.fullmatch(re.sub(r"[\s\-‐–—ー]", "", unicodedata.normalize("NFKC", typed[:60])).upper())


def class_of_slip(typed: str) -> int | None:
    """Returns the class that a code names, so that one class's mistakes need not shut a whole school out."""
    found = _read_slip(typed)
    return int(found[1]) if found else None


async def sign_in_with_link(unit: BareUnit, secret: str) -> str:
    """Returns the secret for the browser's cookie."""
    person_id = await sign_ins.spend_link(unit.tx, digest_of(secret), unit.now)
    return await _sign_in(unit, person_id, "web.sign_in.bad_link")


async def sign_in_with_slip(unit: BareUnit, typed: str) -> str:
    """Returns the secret for the browser's cookie."""
    found = _read_slip(typed)
    person_id = await sign_ins.slip_holder(unit.tx, digest_of(f"{int(found[1])}-{found[2]}")) if found else None
    return await _sign_in(unit, person_id, "web.sign_in.bad_code")


async def _sign_in(unit: BareUnit, person_id: int | None, refusal: str) -> str:
    person = await people.get(unit.tx, person_id)
    if person is None or person.role == "revoked":
        raise Declined(refusal)
    secret = secrets.token_urlsafe(32)
    await sign_ins.add_browser(unit.tx, digest_of(secret), person.id, unit.now + BROWSER_SECONDS)
    return secret


async def signed_in_person(db: Reader, secret: str, now: float) -> Person | None:
    person = await people.get(db, await sign_ins.browser_holder(db, digest_of(secret), now)) if secret else None
    return person if person and person.role != "revoked" else None


async def sign_out(unit: BareUnit, secret: str) -> None:
    await sign_ins.delete_browser(unit.tx, digest_of(secret))
