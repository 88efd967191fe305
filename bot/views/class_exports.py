"""A class's marks as spreadsheets and printed pages. Only an approved mark counts as one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import Literal
from zoneinfo import ZoneInfo

from agents.grading.rubric import Scale
from bot.classroom.gradebook import Gradebook
from bot.classroom.work import Work
from bot.locales import Words
from bot.media.spreadsheets import Cell, WorkbookTab
from bot.media.typeset.class_pages import Bar, FeedbackPage
from bot.views.classes import names
from bot.views.marks import shown_score, shown_total
from storage.class_records import Pupil


@dataclass(frozen=True)
class MoodleExport:
    """Moodle erases a grade for an empty cell, and gives up at an empty identifier, so such rows are left out."""

    sheet: WorkbookTab
    identified_by: Literal["number", "email"]
    without_mark: list[Pupil]
    without_identifier: list[Pupil]


def _value(total: float | None, scale: Scale) -> Cell:
    return None if total is None else scale.show(total) if scale.letters else scale.points(total)


def _approved(work: Work | None) -> float | None:
    return work.standing[1].total if work and work.standing else None


def _mark(work: Work | None, scale: Scale, words: Words) -> Cell:
    return _value(_approved(work), scale) if work else words("review.sheet.absent")


def _out_of(name: str, scale: Scale) -> str:
    return name if scale.letters else f"{name} /{scale.maximum:g}"


def _identity(words: Words) -> list[str]:
    return [words(f"review.sheet.{column}") for column in ("pupil", "number", "email")]


def _status(work: Work | None) -> str:
    if work is None:
        return "absent"
    if not work.approved:
        return "draft"
    return "approved" if work.ready_to_release else "released"


def marks_sheet(book: Gradebook, words: Words) -> WorkbookTab:
    homework, scale = book.homework, book.homework.rubric.scale
    points = {each.key: homework.out_of(each.key) for each in homework.criteria}
    header = [*_identity(words), _out_of(words("review.sheet.mark"), scale), words("review.sheet.status")]
    header.append(_out_of(words("review.sheet.draft_mark"), scale))
    header += [f"{each.name} /{points[each.key]:g}" for each in homework.criteria]
    header += [words(f"review.sheet.{column}") for column in ("handed_in", "late", "comment")]
    rows: list[list[Cell]] = []
    for pupil in book.roster.pupils:
        work = book.work_of(pupil.id)
        cells: list[Cell] = [pupil.name, pupil.number, pupil.email, _mark(work, scale, words)]
        cells.append(words(f"review.sheet.{_status(work)}"))
        if work:
            cells.append(None if work.approved else _value(work.total, scale))
            cells += [_value(work.scores.get(key), Scale(maximum=top)) for key, top in points.items()]
            sent_at = datetime.fromtimestamp(work.submission.sent_at, ZoneInfo(homework.school_class.zone))
            cells += [f"{sent_at:%Y-%m-%d %H:%M}", words("review.sheet.yes") if work.late else None, work.comment]
        rows.append(cells + [None] * (len(header) - len(cells)))
    return WorkbookTab(homework.school_class.name, header, rows)


def moodle_export(book: Gradebook) -> MoodleExport:
    """Moodle takes numbers only, so letters go as percentages. It matches by one column, so the fuller is chosen."""
    scale, roster = book.homework.rubric.scale, book.roster.pupils
    points = Scale(maximum=100) if scale.letters else scale
    marked = {work.pupil: work.standing[1] for work in book.works if work.standing and _approved(work) is not None}
    numbers, emails = Counter(each.number for each in roster), Counter(each.email.casefold() for each in roster)
    by_number = [pupil for pupil in marked if pupil.number and numbers[pupil.number] == 1]
    by_email = [pupil for pupil in marked if pupil.email and emails[pupil.email.casefold()] == 1]
    identified = by_number if len(by_number) >= len(by_email) else by_email
    rows: list[list[Cell]] = [
        [each.number, each.email, each.name, _value(marked[each].total, points), " ".join(marked[each].comment.split())]
        for each in identified
    ]
    return MoodleExport(
        WorkbookTab("Moodle", ["ID number", "Email address", "Full name", book.homework.title(), "Feedback"], rows),
        "number" if identified is by_number else "email",
        [pupil for pupil in roster if pupil not in marked],
        [pupil for pupil in marked if pupil not in identified],
    )


def moodle_notes(book: Gradebook, export: MoodleExport, words: Words) -> list[str]:
    notes = [
        words(f"review.export.moodle_by_{export.identified_by}" if export.sheet.rows else "review.export.moodle_empty")
    ]
    if export.without_mark:
        notes.append(words("review.export.moodle_no_mark", names=names(book.roster, export.without_mark, words)))
    if export.without_identifier:
        notes.append(words("review.export.moodle_no_id", names=names(book.roster, export.without_identifier, words)))
    return notes


def term_sheet(books: Sequence[Gradebook], words: Words) -> WorkbookTab:
    """It has a column for each assignment. The mean leaves out what is absent or not yet approved."""
    header = [*_identity(words), *(_out_of(book.homework.title(40), book.homework.rubric.scale) for book in books)]
    columns = [{work.pupil.id: work for work in book.works} for book in books]
    rows: list[list[Cell]] = []
    for pupil in books[0].roster.pupils:
        works = [column.get(pupil.id) for column in columns]
        marks = (_mark(work, book.homework.rubric.scale, words) for work, book in zip(works, books, strict=True))
        totals = [total for work in works if (total := _approved(work)) is not None]
        rows.append([pupil.name, pupil.number, pupil.email, *marks, round(100 * fmean(totals), 1) if totals else None])
    return WorkbookTab(books[0].homework.school_class.name, [*header, words("review.sheet.mean")], rows)


def feedback_pages(book: Gradebook, words: Words) -> list[FeedbackPage]:
    pages = []
    for work in book.works:
        if work.standing is None:
            continue
        version, mark = work.standing
        homework = version.homework
        bars = [
            Bar(each.name, score, shown_score(homework, each.key, score, words))
            for each in homework.criteria
            if (score := mark.scores.get(each.key)) is not None
        ]
        pages.append(
            FeedbackPage(
                name=book.name(work),
                heading=f"{homework.school_class.name} · {homework.title(300)}",
                mark=shown_total(mark.total, homework.rubric.scale, words),
                bars=bars,
                comment=mark.comment,
                footer=words("review.approved_by_teacher"),
            )
        )
    return pages
