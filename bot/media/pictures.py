"""Photos and scanned pages as JPEG, which every model, OCR engine and browser can take."""

import io
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from agents.isolation.pool import IsolationPool
from bot.media.archives import open_zip, unpack
from bot.media.documents.reader import open_document
from bot.media.documents.schema import SMALLEST_PHOTO
from bot.media.formats import picture_type, sniff
from bot.media.isolated import read_isolated
from bot.media.unreadable import Unreadable, contents
from bot.messages import File

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURES = 20
_LONGEST_SIDE = 2400
_SHOWN_EVERYWHERE = ("image/jpeg", "image/png", "image/gif", "image/webp")


async def viewable(pool: IsolationPool, file: File) -> File:
    """Returns a HEIC or TIFF photo as a JPEG, and any other file as it is. Raises Unreadable."""
    if picture_type(contents(file)) in (None, *_SHOWN_EVERYWHERE):
        return file
    try:
        first, *others = await read_isolated(pool, _frames, file.data, background=False)
    except Unreadable:
        return file  # The teacher's own program may still open it.
    if others:
        return file  # A scan of several pages is kept whole.
    name = f"{PurePath(file.name).stem}.jpg"
    return file.model_copy(update={"name": name, "data": first, "media_type": "image/jpeg"})


def as_jpeg(data: bytes) -> bytes:
    """Returns a photo upright and no larger than reading needs. Raises Unreadable."""
    return _frames(data)[0]


def pages_to_read(name: str, data: bytes) -> list[str | bytes]:
    """Returns a file's typed text, and each photo or scanned page as a JPEG. Raises Unreadable.

    A PDF's pages are in order. In other documents, the typed text comes before the photos.
    """
    kind = sniff(name, data)
    if kind == "picture":
        return [*_frames(data)]
    document = open_document(name, data)
    typed: list[str | bytes] = [document.text] if document.text else []
    if kind in ("docx", "odt"):
        photos = [each for each in document.pictures if each.part and (each.share or 1) >= SMALLEST_PHOTO]
        _check_count(len(photos))
        with open_zip(io.BytesIO(data)) as package:
            return [*typed, *(as_jpeg(unpack(package, each.part)) for each in photos)]
    if kind != "pdf":
        raise Unreadable("scanned")
    import pypdfium2 as pdfium

    with pdfium.PdfDocument(data) as pdf:
        scanned = document.scanned_pages or range(1, len(pdf) + 1)
        _check_count(len(scanned))
        pages: list[str | bytes] = []
        for number, page in enumerate(pdf, start=1):
            if number in scanned:
                pages.append(page_as_jpeg(page))
            elif text := "\n\n".join(passage.text for passage in document.passages if passage.page == number):
                pages.append(text)
        return pages


def page_as_jpeg(page: Any) -> bytes:
    """Takes a page of pypdfium2's."""
    return _saved(page.render(scale=_LONGEST_SIDE / max(page.get_size())).to_pil())


def _check_count(count: int) -> None:
    if count > MOST_PICTURES:
        raise Unreadable("too_many_pages", MOST_PICTURES)


def _frames(data: bytes) -> list[bytes]:
    from pi_heif import register_heif_opener
    from PIL import Image, ImageOps, ImageSequence

    register_heif_opener()
    try:
        with Image.open(
            io.BytesIO(data), formats=("JPEG", "PNG", "GIF", "WEBP", "HEIF", "AVIF", "TIFF", "BMP")
        ) as image:
            if image.format != "TIFF":
                return [_saved(ImageOps.exif_transpose(image))]
            _check_count(getattr(image, "n_frames", 1))
            return [_saved(ImageOps.exif_transpose(page)) for page in ImageSequence.Iterator(image)]
    except Image.DecompressionBombError:
        raise Unreadable("too_complex") from None
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError):
        raise Unreadable("damaged") from None


def _saved(image: "Image") -> bytes:
    from PIL import Image as Images

    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    # Ink on a clear ground would otherwise be black on black.
    paper = Images.new("RGBA", image.size, "white")
    output = io.BytesIO()
    Images.alpha_composite(paper, image.convert("RGBA")).convert("RGB").save(output, "JPEG", quality=90)
    return output.getvalue()
