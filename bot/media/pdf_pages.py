"""The pages of a PDF as pictures, for a browser that must not open the file itself."""

from bot.media.pictures import page_as_jpeg
from bot.media.unreadable import Unreadable


def page_count(name: str, data: bytes) -> int:
    import pypdfium2

    try:
        return len(pypdfium2.PdfDocument(data))
    except pypdfium2.PdfiumError:
        raise Unreadable("damaged") from None


def page_picture(name: str, data: bytes, index: int) -> bytes:
    import pypdfium2

    if index >= page_count(name, data):
        raise Unreadable("damaged")
    return page_as_jpeg(pypdfium2.PdfDocument(data)[index])
