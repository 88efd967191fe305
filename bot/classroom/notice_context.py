"""A notice together with the rows that it names, for a door to word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from agents.language import Language, from_code
from bot.classroom.homework import Homework
from bot.classroom.identity import language_of
from bot.classroom.refusals import NotYours
from storage import assignments, classes, people, submissions
from storage.class_records import Assignment, Pupil, SchoolClass, Submission
from storage.database import Reader
from storage.notices import Notice
from storage.people import Person

T = TypeVar("T")


def _present(row: T | None) -> T:
    if row is None:
        raise NotYours
    return row


@dataclass(frozen=True)
class NoticeContext:
    """Asking for a row that has gone since the notice was read raises `NotYours`."""

    notice: Notice
    addresses: Sequence[Sequence[str]]
    """Each is the platform and id of one of the reader's accounts."""
    language: Language
    _reader: Person | None
    _school_class: SchoolClass | None
    _assignment: Assignment | None
    _pupil: Pupil | None
    _submission: Submission | None

    @property
    def details(self) -> Mapping[str, Any]:
        return self.notice.details

    @property
    def is_for_group(self) -> bool:
        return self.notice.person_id is None and "addresses" not in self.details

    @property
    def reader(self) -> Person:
        return _present(self._reader)

    @property
    def school_class(self) -> SchoolClass:
        return _present(self._school_class)

    @property
    def homework(self) -> Homework:
        return Homework(self.school_class, _present(self._assignment))

    @property
    def pupil(self) -> Pupil:
        return _present(self._pupil)

    @property
    def submission(self) -> Submission:
        return _present(self._submission)


async def load_context(db: Reader, notice: Notice) -> NoticeContext:
    reader = await people.get(db, notice.person_id) if notice.person_id else None
    assignment = await assignments.get(db, notice.assignment_id) if notice.assignment_id else None
    if reader:
        addresses = [(each.platform, each.platform_id) for each in await people.accounts_of(db, reader.id)]
        language = language_of(reader)
    else:
        addresses = notice.details.get("addresses", [])
        language = from_code(assignment.language if assignment else notice.details.get("language")) or "en"
    return NoticeContext(
        notice,
        addresses,
        language,
        reader,
        await classes.get(db, notice.class_id) if notice.class_id else None,
        assignment,
        await classes.pupil(db, notice.pupil_id) if notice.pupil_id else None,
        await submissions.get(db, notice.submission_id) if notice.submission_id else None,
    )
