"""The text of a file, however it was saved."""

import re
import unicodedata

from bot.charsets import encoding_of
from bot.media.unreadable import Unreadable

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ufeff]")


def decode(data: bytes) -> str:
    """Returns the text with line feeds for line ends. Raises Unreadable for what is not text."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeError:
        raise Unreadable("unsupported" if b"\x00" in data else "encoding") from None
    if text.rstrip("\x00").count("\x00") > 2 + len(text) / 100:
        raise Unreadable("unsupported")
    return unicodedata.normalize("NFC", re.sub("\r\r\n|\r\n?", "\n", _CONTROL.sub("", text)))
