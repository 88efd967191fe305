"""A person's data as one JSON file, with the files that they sent in ZIPs beside it."""

import asyncio
import contextlib
import io
import json
import time
import zipfile
from collections.abc import AsyncIterator, Iterator
from typing import Any

from bot.media.kept_files import safe_name
from bot.messages import File
from storage.database import Reader
from storage.personal_data import FileReference

# Discord takes 10 MiB an upload.
_LARGEST_ZIP = 9 * 1024 * 1024
_ZIP_ENTRY_BYTES = 1024
"""This is more than a ZIP's own headers take for one file."""
_RECORD = "my-data.json"


async def export_parts(db: Reader, record: dict[str, Any]) -> AsyncIterator[File]:
    """Yield the export a part at a time, so that a caller who stores or sends each one holds only one in memory.

    The record holds JSON values and the streams of rows that `storage.personal_data` reads.
    """
    originals: dict[str, FileReference] = {}
    archived = io.BytesIO()
    with zipfile.ZipFile(archived, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(_RECORD, "w") as entry:
        async for text in _json_pieces(record, originals):
            entry.write(text.encode(errors="replace"))
    with zipfile.ZipFile(archived) as archive:
        if archive.getinfo(_RECORD).file_size <= _LARGEST_ZIP:
            yield File(name=_RECORD, data=archive.read(_RECORD), media_type="application/json")
        else:
            for name, piece in _pieces("my-data.zip", archived.getvalue()):
                yield File(name=name, data=piece, media_type="application/zip")
    number = 0
    async for contents in _zip_contents(db, originals):
        number += 1
        data = await asyncio.to_thread(_zip, contents)
        started = time.monotonic()
        yield File(name=f"my-files-{number}.zip", data=data, media_type="application/zip")
        await asyncio.sleep(2 * (time.monotonic() - started))  # Storing a part holds others up, so give them a turn.


async def _json_pieces(
    value: Any, originals: dict[str, FileReference], name: str = "", depth: int = 0
) -> AsyncIterator[str]:
    """Yield a value as indented JSON. Each file is noted in `originals`, and its name in the ZIPs stands for it."""
    indent = "\n" + " " * depth
    if isinstance(value, dict):
        yield "{"
        for position, (key, item) in enumerate(value.items()):
            yield f"{',' if position else ''}{indent} {json.dumps(str(key), ensure_ascii=False)}: "
            async for piece in _json_pieces(item, originals, str(value.get("name", "")), depth + 1):
                yield piece
        yield indent + "}"
    elif isinstance(value, list | AsyncIterator):
        yield "["
        separator = ""
        async for item in _each(value):
            yield f"{separator}{indent} "
            separator = ","
            async for piece in _json_pieces(item, originals, depth=depth + 1):
                yield piece
        yield indent + "]"
    elif isinstance(value, FileReference):
        path = f"{len(originals) + 1}-{safe_name(name)}"
        originals[path] = value
        yield json.dumps(path, ensure_ascii=False)
    else:
        yield json.dumps(_unpacked(value), ensure_ascii=False)


async def _each(items: list[Any] | AsyncIterator[Any]) -> AsyncIterator[Any]:
    if isinstance(items, list):
        for item in items:
            yield item
    else:
        async for item in items:
            yield item
            await asyncio.sleep(0)  # Others' messages are served between rows.


def _unpacked(value: object) -> object:
    """A JSON column is shown as JSON rather than as one long string."""
    if isinstance(value, str) and value.startswith('{"version"'):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


async def _zip_contents(db: Reader, originals: dict[str, FileReference]) -> AsyncIterator[dict[str, bytes]]:
    contents: dict[str, bytes] = {}
    size = 0
    for path, reference in originals.items():
        data = await reference.read(db)
        if data is None:
            continue  # It was erased while the export ran.
        for name, piece in _pieces(path, data):
            if contents and size + len(piece) + _ZIP_ENTRY_BYTES > _LARGEST_ZIP:
                yield contents
                contents, size = {}, 0
            contents[name] = piece
            size += len(piece) + _ZIP_ENTRY_BYTES
    if contents:
        yield contents


def _pieces(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Cut a file that fits in no part into NAME.001, NAME.002 and so on, which 7-Zip or `cat` joins again."""
    most = _LARGEST_ZIP - _ZIP_ENTRY_BYTES
    if len(data) <= most:
        yield name, data
        return
    for number, start in enumerate(range(0, len(data), most), start=1):
        yield f"{name}.{number:03}", data[start : start + most]


def _zip(contents: dict[str, bytes]) -> bytes:
    """Photos and documents are compressed already, so they are stored as they are."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()
