"""Refusals that a door may want to answer in its own way. Any other is a plain `Declined` with its phrase."""

from collections.abc import Sequence

from bot.errors import Declined
from storage.class_records import Pupil


class NotYours(Declined):
    """The words are the same whether a thing is gone or is someone else's, so that neither can be probed for."""

    def __init__(self) -> None:
        super().__init__("core.old_button")


class OutOfDate(Declined):
    """The mark has changed since the teacher saw it."""

    def __init__(self) -> None:
        super().__init__("review.out_of_date")


class WhichPupil(Declined):
    """A name fits several lines of the roster, or only resembles one, so a person must choose."""

    def __init__(self, candidates: Sequence[Pupil]) -> None:
        super().__init__("classes.roster.which")
        self.candidates = candidates


class NeedsConsent(Declined):
    """The use-case runs if it is called again with `sure=True`. Its phrase says what is at stake."""
