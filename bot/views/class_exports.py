"""A class's marks as spreadsheets and printed pages. Only an approved mark counts as one."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from zoneinfo import ZoneInfo

from agents.grading.rubric import Scale
from bot.classroom.gradebook import Gradebook, Work
from bot.classroom.overrides import top_score
from bot.locales import Words
from bot.media.spreadsheets import Cell, Sheet
from bot.media.typeset.class_pages import Bar, FeedbackPage
from bot.views.classes import title
from bot.views.marks import comment_of, shown_total
from storage.classes import Pupil
from storage.submissions import Mark


def _lines(book: Gradebook) -> list[tuple[Pupil, Work | None]]:
    works = {work.pupil.id: work for work in book.works}
    return [(pupil, works.get(pupil.id)) for pupil in book.roster]


def _value(total: float | None, scale: Scale) -> Cell:
    return None if total is None else scale.show(total) if scale.letters else scale.points(total)


def _standing(work: Work | None) -> Mark | None:
    """The approved mark or, while the teacher looks again, the one that the pupil was given."""
    if work is None:
        return None
    return work.marks[-1] if work.approved else work.released


def _approved(work: Work | None) -> float | None:
    mark = _standing(work)
    return mark.total if mark else None


def _mark(work: Work | None, scale: Scale, words: Words) -> Cell:
    return _value(_approved(work), scale) if work else words("review.sheet.absent")


def _out_of(name: str, scale: Scale) -> str:
    return name if scale.letters else f"{name} /{scale.maximum:g}"


def _identity(words: Words) -> list[str]:
    return [words(f"review.sheet.{column}") for column in ("pupil", "number", "email")]


def marks_sheet(book: Gradebook, words: Words) -> Sheet:
    task, scale, top = book.task, book.task.rubric.scale, top_score(book.task)
    header = [*_identity(words), _out_of(words("review.sheet.mark"), scale), words("review.sheet.status")]
    header += [_out_of(words("review.sheet.draft_mark"), scale), *(f"{each.name} /{top}" for each in task.criteria)]
    header += [words(f"review.sheet.{column}") for column in ("handed_in", "late", "comment")]
    rows: list[list[Cell]] = []
    for pupil, work in _lines(book):
        status = (
            "absent"
            if work is None
            else "draft"
            if not work.approved
            else "approved"
            if work.ready_to_release
            else "released"
        )
        cells: list[Cell] = [
            pupil.name,
            pupil.number,
            pupil.email,
            _mark(work, scale, words),
            words(f"review.sheet.{status}"),
        ]
        if work:
            scores = (work.scores.get(each.key) for each in task.criteria)
            cells.append(None if work.approved else _value(work.total, scale))
            cells += [None if score is None else round(score * top, 1) for score in scores]
            cells.append(f"{datetime.fromtimestamp(work.submission.sent_at, ZoneInfo(task.group.zone)):%Y-%m-%d %H:%M}")
            cells += [words("review.sheet.yes") if work.late else None, comment_of(task, work)]
        rows.append(cells + [None] * (len(header) - len(cells)))
    return Sheet(task.group.name, header, rows)


def moodle_sheet(book: Gradebook) -> Sheet:
    """Moodle takes numbers only, and reads an empty cell as no grade. Letters go as percentages."""
    scale = book.task.rubric.scale
    points = Scale(maximum=100) if scale.letters else scale
    rows: list[list[Cell]] = []
    for pupil, work in _lines(book):
        feedback = " ".join(mark.comment.split()) if (mark := _standing(work)) else None
        rows.append([pupil.number, pupil.email, pupil.name, _value(_approved(work), points), feedback])
    return Sheet("Moodle", ["ID number", "Email address", "Full name", title(book.task.assignment), "Feedback"], rows)


def term_sheet(books: Sequence[Gradebook], words: Words) -> Sheet:
    """A column for each assignment. The mean leaves out what is absent or not yet approved."""
    header = [*_identity(words), *(_out_of(title(b.task.assignment, 40), b.task.rubric.scale) for b in books)]
    columns = [{pupil.id: work for pupil, work in _lines(book)} for book in books]
    rows: list[list[Cell]] = []
    for pupil in books[0].roster:
        works = [column.get(pupil.id) for column in columns]
        marks = (_mark(work, book.task.rubric.scale, words) for work, book in zip(works, books, strict=True))
        totals = [total for work in works if (total := _approved(work)) is not None]
        rows.append([pupil.name, pupil.number, pupil.email, *marks, round(100 * fmean(totals), 1) if totals else None])
    return Sheet(books[0].task.group.name, [*header, words("review.sheet.mean")], rows)


def feedback_pages(book: Gradebook, words: Words) -> list[FeedbackPage]:
    task, top = book.task, top_score(book.task)
    return [
        FeedbackPage(
            name=work.pupil.name,
            heading=f"{task.group.name} · {title(task.assignment, 300)}",
            mark=shown_total(mark.total, task.rubric.scale, words),
            bars=[
                Bar(each.name, score, f"{words.number(score * top)}/{top}")
                for each in task.criteria
                if (score := mark.scores.get(each.key)) is not None
            ],
            comment=mark.comment,
            footer=words("review.approved_by_teacher"),
        )
        for work in book.works
        if (mark := _standing(work))
    ]
