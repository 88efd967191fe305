"""The XML parts of DOCX and OpenDocument files."""

import zipfile
from xml.etree.ElementTree import Element, ParseError

from bot.media.archives import unpack
from bot.media.unreadable import Unreadable

SMALLEST_POINTS = 3
"""Text below this size cannot be seen on the page, so it is no part of the document."""

Look = dict[str, str]
"""The properties of a style, by name."""


def read_part(package: zipfile.ZipFile, name: str) -> Element:
    """With namespaces dropped, since the strict and transitional standards differ only in those."""
    from defusedxml.ElementTree import fromstring

    try:
        root: Element = fromstring(unpack(package, name))
    except (ParseError, ValueError, LookupError):
        raise Unreadable("damaged") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


def is_white(colour: str) -> bool:
    digits = colour.removeprefix("#").upper()
    return colour == "white" or (len(digits) == 6 and digits[::2] == "FFF")


def small_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 9 else default


def is_dark(colour: str) -> bool:
    """Says whether white text shows on this ground."""
    return colour not in ("", "auto", "none", "transparent") and not is_white(colour)
