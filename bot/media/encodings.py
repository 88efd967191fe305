"""Text from bytes that do not say how they were saved."""

import re
import unicodedata
from collections.abc import Sequence

from bot.media.unreadable import Unreadable

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp1251"),
)
"""What Windows and Excel save in, for our languages. Each one added makes a short file likelier to be misread."""

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ufeff]")


def encoding_of(data: bytes, candidates: Sequence[str] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=candidates, prefer_superset=True, max_bytes=max(len(data), 1))
    # What is plain ASCII so far may go on as UTF-8, and chardet takes text that opens with `BM` for a picture.
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def decode(data: bytes, encoding: str = "") -> str:
    """Returns the text with line feeds for line ends. Raises Unreadable for what is not text."""
    try:
        text = data.decode(encoding or encoding_of(data))
    except UnicodeError:
        raise Unreadable("unsupported" if b"\x00" in data else "encoding") from None
    if "\x00" in text.rstrip("\x00"):
        raise Unreadable("unsupported")
    return unicodedata.normalize("NFC", re.sub("\r\r\n|\r\n?", "\n", _CONTROL.sub("", text)))
