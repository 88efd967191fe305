"""Importing a class list. It adds and updates, never removes, and never gives one pupil's line to another."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.classroom.enrolment import MOST_PUPILS, checked_name
from bot.classroom.names import same_name
from bot.classroom.ownership import own_class, own_pupil
from bot.classroom.refusals import NotYours
from bot.classroom.unit import Unit
from bot.errors import Declined
from bot.media.rosters import Listed
from storage import classes, submissions
from storage.class_records import Pupil

# A shorter number may be a mere row count.
_SHORTEST_ID = 4


@dataclass(frozen=True)
class PossibleMatch:
    """A row shares only its ID, or only its name, with a line. The teacher says whether they are one pupil."""

    pupil: Pupil
    listed: Listed


@dataclass
class RosterImport:
    added: int = 0
    known: int = 0
    renamed: list[PossibleMatch] = field(default_factory=list)
    """These lines had neither work nor an account, so they took their new names unasked."""
    questions: list[PossibleMatch] = field(default_factory=list)
    repeated_ids: list[str] = field(default_factory=list)
    """An ID that several rows share identifies nobody, and is not kept."""


def _repeated(numbers: Sequence[str]) -> list[str]:
    return [number for number, count in Counter(numbers).items() if number and count > 1]


def _identifies(number: str) -> bool:
    return len(number) >= _SHORTEST_ID and any(character.isdigit() for character in number)


def _same_name_and_identifier(pupil: Pupil, row: Listed) -> bool:
    # Siblings can share an address, so it counts only beside the name.
    email = bool(pupil.email) and pupil.email.casefold() == row.email.casefold()
    return (email or bool(pupil.number and pupil.number == row.number)) and same_name(pupil.name, row.name)


def _same_name_and_no_other_id(pupil: Pupil, row: Listed) -> bool:
    return not (_identifies(pupil.number) and _identifies(row.number)) and same_name(pupil.name, row.name)


def _same_name(pupil: Pupil, row: Listed) -> bool:
    return same_name(pupil.name, row.name)


def _same_id(pupil: Pupil, row: Listed) -> bool:
    return _identifies(pupil.number) and pupil.number == row.number


def _pair_off(free: list[Pupil], rows: list[Listed], fits: Callable[[Pupil, Listed], bool]) -> list[PossibleMatch]:
    """Takes each pair out of both lists. Namesakes pair off in the order in which they were listed."""
    pairs = []
    for row in list(rows):
        if pupil := next((each for each in free if fits(each, row)), None):
            free.remove(pupil)
            rows.remove(row)
            pairs.append(PossibleMatch(pupil, row))
    return pairs


async def import_roster(unit: Unit, class_id: int, listed: Sequence[Listed]) -> RosterImport:
    tx = unit.tx
    school_class = await own_class(tx, unit.actor, class_id)
    if len(listed) > MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    roster = sorted(await classes.roster(tx, school_class.id), key=lambda pupil: pupil.id)
    outcome = RosterImport(repeated_ids=_repeated([row.number for row in listed]))
    worthless = _repeated([pupil.number for pupil in roster])
    rows = [replace(row, number="") if row.number in outcome.repeated_ids else row for row in listed]
    free = [replace(pupil, number="") if pupil.number in worthless else pupil for pupil in roster]
    sure = _pair_off(free, rows, _same_name_and_identifier) + _pair_off(free, rows, _same_name_and_no_other_id)
    outcome.questions = _pair_off(free, rows, _same_name)
    for pair in _pair_off(free, rows, _same_id):
        at_stake = pair.pupil.person_id or await submissions.of_pupil(tx, pair.pupil.id)
        (outcome.questions if at_stake else outcome.renamed).append(pair)
    if len(roster) + len(rows) > MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    for pair in [*sure, *outcome.renamed]:
        await _update(unit, pair.pupil, pair.listed)
    for row in rows:
        await classes.add_pupil(tx, school_class.id, checked_name(row.name), row.number, row.email)
    outcome.added, outcome.known = len(rows), len(sure) + len(outcome.renamed)
    return outcome


async def settle_match(unit: Unit, pupil_id: int, listed: Listed, *, same_pupil: bool) -> Pupil:
    """Takes the teacher's answer to one of an import's questions."""
    school_class, pupil = await own_pupil(unit.tx, unit.actor, pupil_id)
    if not (_same_name(pupil, listed) or _same_id(pupil, listed)):
        raise NotYours
    if same_pupil:
        return await _update(unit, pupil, listed)
    if len(await classes.roster(unit.tx, school_class.id)) >= MOST_PUPILS:
        raise Declined("classes.roster.full", count=MOST_PUPILS)
    if _same_id(pupil, listed):
        # Marks would otherwise be exported under an ID that now means somebody else.
        await classes.save_pupil(unit.tx, replace(pupil, number=""))
    return await classes.add_pupil(unit.tx, school_class.id, checked_name(listed.name), listed.number, listed.email)


async def _update(unit: Unit, pupil: Pupil, row: Listed) -> Pupil:
    number, email = row.number or pupil.number, row.email or pupil.email
    updated = replace(pupil, name=checked_name(row.name), number=number, email=email, listed=True)
    await classes.save_pupil(unit.tx, updated)
    return updated
