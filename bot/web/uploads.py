"""Files on their way in and out of the browser."""

import asyncio
import contextlib
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import IO
from urllib.parse import quote

from aiohttp import BodyPartReader, web

from bot.errors import Declined
from bot.media.formats import picture_type
from bot.messages import MAX_FILE_BYTES, File
from bot.web.visit import Visit

MOST_FILES = 60
MOST_UPLOAD_BYTES = 60 * 1024 * 1024
_LONGEST_FIELD = 1024 * 1024
_SHOWN_IN_PLACE = ("image/jpeg", "image/png", "image/webp", "image/gif")


@dataclass(frozen=True)
class Upload:
    fields: dict[str, str]
    files: list[File]
    ended_at: float


@contextlib.asynccontextmanager
async def receive_upload(visit: Visit) -> AsyncIterator[Upload]:
    """Streams a form's files to disk, and holds them in memory only inside the block, for a few uploads at a time."""
    if visit.request.content_type != "multipart/form-data":
        raise Declined("web.error.bad_request")
    fields: dict[str, str] = {}
    sizes: list[tuple[str, int]] = []
    with tempfile.TemporaryFile(dir=visit.site.settings.data_dir) as spool:
        try:
            async for part in await visit.request.multipart():
                if not isinstance(part, BodyPartReader) or len(fields) > MOST_FILES:
                    raise Declined("web.error.bad_request")
                start, size = spool.tell(), await _spool(part, spool, len(sizes))
                if part.filename:
                    sizes.append((part.filename, size))
                else:
                    spool.seek(start)
                    fields[part.name or ""] = spool.read(size).decode(errors="replace").replace("\r\n", "\n")
                    spool.truncate(spool.seek(start))
        except ValueError:
            raise Declined("web.error.bad_request") from None
        ended_at = time.time()
        async with visit.site.upload_room:
            spool.seek(0)
            files = [File(name=name, data=await asyncio.to_thread(spool.read, size)) for name, size in sizes]
            yield Upload(fields, files, ended_at)


async def _spool(part: BodyPartReader, spool: IO[bytes], files_before: int) -> int:
    size = 0
    while chunk := await part.read_chunk(1 << 16):
        size += spool.write(chunk)
        if not part.filename and size > _LONGEST_FIELD:
            raise Declined("web.error.too_large")
        if size > MAX_FILE_BYTES:
            raise Declined("web.upload.file_too_large", name=(part.filename or "")[:80], size=MAX_FILE_BYTES >> 20)
        if spool.tell() > MOST_UPLOAD_BYTES or (part.filename and files_before >= MOST_FILES):
            raise Declined("web.upload.too_much", count=MOST_FILES, size=MOST_UPLOAD_BYTES >> 20)
    return size


def file_response(name: str, data: bytes) -> web.Response:
    """Only what is a plain picture by its own bytes is shown. Anything else is a download, and nothing can run."""
    media_type = picture_type(data)
    shown = media_type in _SHOWN_IN_PLACE
    headers = {
        "Content-Disposition": f"{'inline' if shown else 'attachment'}; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
    }
    return web.Response(body=data, content_type=media_type if shown else "application/octet-stream", headers=headers)
