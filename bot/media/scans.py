"""Photos and scanned documents as the pages that the transcription job takes."""

from collections.abc import Iterable

from agents.grading import ocr
from agents.grading.transcription import MOST_PAGES, TYPED_TEXT, Page, TranscriptionRequest
from agents.isolation.pool import IsolationPool
from bot.media.formats import picture_type
from bot.media.isolated import read_isolated
from bot.media.pictures import pages_to_read
from bot.media.unreadable import Unreadable

_READ_AS_THEY_ARE = ("image/jpeg", "image/png", "image/webp", "image/gif")


def can_read_scans(vision_model: str | None) -> bool:
    return bool(vision_model) or ocr.is_installed()


async def scan_request(
    pool: IsolationPool, files: Iterable[tuple[str, bytes]], *, background: bool = False
) -> TranscriptionRequest:
    """Takes the names and bytes of one essay's files, in reading order. Raises Unreadable."""
    pages = []
    for name, data in files:
        if (media_type := picture_type(data)) in _READ_AS_THEY_ARE:
            pages.append(Page(media_type=media_type, data=data))
        else:
            pages += map(_page, await read_isolated(pool, pages_to_read, name, data, background=background))
        if len(pages) > MOST_PAGES:
            raise Unreadable("too_many_pages", MOST_PAGES)
    if all(page.media_type == TYPED_TEXT for page in pages):
        raise Unreadable("scanned")
    return TranscriptionRequest(pages=pages)


def _page(content: str | bytes) -> Page:
    if isinstance(content, str):
        return Page(media_type=TYPED_TEXT, data=content.encode(errors="replace"))
    return Page(media_type="image/jpeg", data=content)
