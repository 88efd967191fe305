"""/progress and /export."""

from bot.classroom.gradebook import Gradebook, load_gradebook
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class, chosen_gradebook
from bot.errors import Declined
from bot.media.kept_files import safe_name
from bot.media.spreadsheets import Sheet, spreadsheet_file
from bot.media.typeset.class_pages import chart_picture, feedback_pdf
from bot.messages import Block, File, button, paragraph, row
from bot.views import class_exports, progress
from bot.views.classes import title
from storage import assignments, classes, practice, runs
from storage.classes import Class

_LATEST_REMARKS = 5


async def show_progress(call: Call) -> None:
    group = await chosen_class(call)
    book = None
    if await assignments.published(call.db, group.id):
        book = await chosen_gradebook(call, lambda book: any(work.total is not None for work in book.works))
    accounts = [pupil.person_id for pupil in await classes.roster(call.db, group.id) if pupil.person_id]
    charts = progress.charts(book, await practice.weak_skills(call.db, accounts), call.words)
    picture = await chart_picture(call.services.tools.pool, group.name, charts, call.language) if charts else None
    blocks: list[Block] = (
        [File(name="progress.png", data=picture, media_type="image/png", picture=True)] if picture else []
    )
    opinions = await runs.opinions(call.db, accounts, _LATEST_REMARKS)
    call.reply(*blocks, *progress.summary(group, book, charts, opinions, call.words))


async def export(call: Call) -> None:
    book = await chosen_gradebook(call, lambda book: book.works)
    assignment = book.task.assignment
    files = await _spreadsheets(call, class_exports.marks_sheet(book, call.words), _stem(book))
    others = [
        button(call.words(f"review.export.{kind}"), f"work_{kind}", assignment.id)
        for kind in ("moodle", "print", "term")
    ]
    intro = call.words(
        "review.export.intro", name=book.task.group.name, title=title(assignment), drafts=len(book.to_review)
    )
    call.reply(paragraph(intro), *files, *(row(each) for each in others))


async def export_moodle(call: Call) -> None:
    book = await chosen_gradebook(call)
    # Moodle reads commas and decimal points in every language.
    file = await spreadsheet_file(
        call.services.tools.pool, class_exports.moodle_sheet(book), f"{_stem(book)}-moodle", "csv", "en"
    )
    unknown = sum(not (pupil.number or pupil.email) for pupil in book.roster)
    notes = [
        call.words("review.export.moodle_how"),
        *[call.words("review.export.moodle_ids", count=unknown)] * bool(unknown),
    ]
    call.reply(*map(paragraph, notes), file)


async def export_term(call: Call) -> None:
    group = (await chosen_gradebook(call)).task.group
    sheet = class_exports.term_sheet(await _all_books(call, group), call.words)
    call.reply(paragraph(group.name), *await _spreadsheets(call, sheet, safe_name(group.name)))


async def print_feedback(call: Call) -> None:
    book = await chosen_gradebook(call)
    pages = class_exports.feedback_pages(book, call.words)
    if not pages:
        raise Declined("review.export.nothing_approved")
    pdf = await feedback_pdf(call.services.tools.pool, pages, call.language)
    if pdf is None:
        raise Declined("review.export.not_typeset")
    intro = call.words("review.export.printed", count=len(pages), drafts=len(book.to_review))
    call.reply(paragraph(intro), File(name=f"{_stem(book)}.pdf", data=pdf, media_type="application/pdf"))


async def _all_books(call: Call, group: Class) -> list[Gradebook]:
    return [await load_gradebook(call.db, group, each) for each in await assignments.published(call.db, group.id)]


async def _spreadsheets(call: Call, sheet: Sheet, stem: str) -> list[File]:
    pool = call.services.tools.pool
    return [await spreadsheet_file(pool, sheet, stem, kind, call.language) for kind in ("xlsx", "csv")]


def _stem(book: Gradebook) -> str:
    return safe_name(f"{book.task.group.name[:20]}-{book.task.assignment.topic[:30]}")
