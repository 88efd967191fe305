"""A piece's own files: photos and the pages of a PDF as pictures, and anything as a download."""

from aiohttp import web

from bot.classroom import uploads
from bot.classroom.refusals import NotYours
from bot.classroom.work import Work
from bot.errors import Declined
from bot.media.isolated import read_isolated
from bot.media.pdf_pages import page_count, page_picture
from bot.media.unreadable import Unreadable
from bot.web.uploads import file_response
from bot.web.visit import Visit
from storage.class_records import KeptFile

MOST_PAGES_SHOWN = 40


async def shown_files(visit: Visit, work: Work) -> list[dict[str, object]]:
    shown: list[dict[str, object]] = []
    for position, file in enumerate((await uploads.read_submission(visit.db, visit.person, work.submission.id))[1]):
        address = f"/marking/work/{work.submission.id}/files/{position}"
        pictures = [address] if file.media_type.startswith("image/") else []
        if file.data.startswith(b"%PDF"):
            try:
                pages = await read_isolated(visit.pool, page_count, file.name, file.data, background=False)
            except Unreadable:
                pages = 0  # It can still be downloaded.
            pictures = [f"{address}/pages/{page}" for page in range(min(pages, MOST_PAGES_SHOWN))]
        shown.append({"name": file.name, "address": address, "pictures": pictures})
    return shown


async def _file(visit: Visit) -> KeptFile:
    _, files = await uploads.read_submission(visit.db, visit.person, visit.number("submission"))
    if visit.number("file") >= len(files):
        raise NotYours
    return files[visit.number("file")]


async def download(visit: Visit) -> web.Response:
    file = await _file(visit)
    return file_response(file.name, file.data)


async def pdf_page(visit: Visit) -> web.Response:
    file = await _file(visit)
    try:
        picture = await read_isolated(
            visit.pool, page_picture, file.name, file.data, visit.number("page"), background=False
        )
    except Unreadable as problem:
        raise Declined("classes.as_said", text=problem.explain(visit.words, file.name)) from None
    return file_response("page.jpg", picture)
