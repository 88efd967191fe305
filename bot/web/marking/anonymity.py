"""Marking with names hidden. The choice is a cookie that the page sets, so no name reaches the browser at all."""

from bot.classroom.gradebook import Gradebook
from bot.classroom.names import mask_names
from bot.classroom.work import Work
from bot.web.visit import Visit


class Naming:
    def __init__(self, visit: Visit, book: Gradebook) -> None:
        self.hidden = visit.request.cookies.get("hide_names") == "1"
        self._words = visit.words
        self._book = book

    def name(self, work: Work) -> str:
        return self._words("marking.piece_number", number=work.submission.id) if self.hidden else self._book.name(work)

    def text(self, work: Work, text: str) -> str:
        """Every character keeps its position."""
        own_names = [work.pupil.name, self._book.roster.account_names.get(work.pupil.id, "")]
        return mask_names(text, [], own_names) if self.hidden else text

    def classmates(self) -> dict[str, str]:
        return {str(each.submission.id): self.name(work) for work in self._book.works for each in (work, *work.others)}
