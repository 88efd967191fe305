"""The text and attachments of a Telegram message, whatever form they came in."""

import mimetypes
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.adapters.telegram.client import Json
from bot.messages import MAX_FILE_BYTES, File

# In this order, because an animation also calls itself a document.
_USUAL_TYPES = {
    "animation": "video/mp4",
    "document": "",
    "voice": "audio/ogg",
    "audio": "audio/mpeg",
    "video": "video/mp4",
    "video_note": "video/mp4",
}
_MARKS = {"superscript": "^", "subscript": "_"}


@dataclass(frozen=True)
class TelegramFile:
    file_id: str
    file: File
    """The file has no data yet."""
    size: int
    """This is the declared size, or zero if Telegram declared none."""


def text_of(message: Json) -> str:
    if text := message.get("text") or message.get("caption"):
        return str(text)
    if rich := message.get("rich_message"):
        return _blocks(rich.get("blocks"))
    if poll := message.get("poll"):
        return "\n".join([poll["question"], *(option["text"] for option in poll["options"])])
    if checklist := message.get("checklist"):
        return "\n".join([checklist["title"], *(task["text"] for task in checklist["tasks"])])
    if picture := message.get("sticker") or message.get("dice"):
        return str(picture.get("emoji") or "🙂")
    return ""


def attachments_of(message: Json) -> list[TelegramFile]:
    if rich := message.get("rich_message"):
        return [_photo(sizes) for sizes in _rich_photos(rich.get("blocks"))]
    if sizes := message.get("photo") or message.get("live_photo", {}).get("photo"):
        return [_photo(sizes)]
    for kind, usual_type in _USUAL_TYPES.items():
        if sent := message.get(kind):
            media_type = sent.get("mime_type") or usual_type
            name = sent.get("file_name") or kind + (mimetypes.guess_extension(media_type) or "")
            return [_attachment(sent, name, media_type)]
    return []


def _photo(sizes: list[Json]) -> TelegramFile:
    largest = max(reversed(sizes), key=lambda size: size.get("width", 0) * size.get("height", 0))
    return _attachment(largest, "photo.jpg", "image/jpeg", picture=True)


def _attachment(sent: Json, name: str, media_type: str, *, picture: bool = False) -> TelegramFile:
    size = sent.get("file_size") or 0
    too_large = size > MAX_FILE_BYTES
    file = File(name=name, media_type=media_type, picture=picture, problem="too_large" if too_large else None)
    return TelegramFile(sent["file_id"], file, 0 if too_large else size)


def _rich_photos(blocks: list[Json] | None) -> Iterator[list[Json]]:
    for block in blocks or ():
        if sizes := block.get("photo"):
            yield sizes
        yield from _rich_photos(block.get("blocks") or block.get("items"))


def _blocks(blocks: list[Json] | None, between: str = "\n\n") -> str:
    return between.join(filter(None, map(_block, blocks or ())))


def _block(block: Json) -> str:
    """Go by fields rather than by type, so that a new kind of block keeps its words."""
    items = (f"{item.get('label', '•')} " + _blocks(item.get("blocks"), "\n") for item in block.get("items", ()))
    rows = (" | ".join(map(_inline, cells)) for cells in block.get("cells", ()))
    pieces = (
        _inline(block.get("summary")),
        _inline(block),
        _blocks(block.get("blocks")),
        *items,
        *rows,
        _inline(block.get("caption")),
        _inline(block.get("credit")),
    )
    return "\n".join(filter(None, pieces))


def _inline(text: Any) -> str:
    if isinstance(text, list):
        return "".join(map(_inline, text))
    if not isinstance(text, dict):
        return text or ""
    if expression := text.get("expression"):
        return f"${expression}$"
    inner = _inline(text.get("text") or text.get("alternative_text"))
    if mark := _MARKS.get(text.get("type", "")):
        return mark + (inner if len(inner) == 1 else f"({inner})")
    return inner
