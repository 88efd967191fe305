"""Tells what a file is from its first bytes, since names lie."""

import io
import re
import zipfile
from typing import Literal

from bot.media.archives import open_zip, unpack
from bot.media.unreadable import Unreadable

Format = Literal["pdf", "rtf", "docx", "odt", "xlsx", "xls", "ods", "zip", "picture", "text"]

_PICTURES = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/heic": rb"....ftyp(?:he[iv][cxms]|m[is]f1|avif)",
    "image/tiff": rb"II\*\x00|MM\x00\*",
}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
SHORTCUT_SUFFIXES = (".gdoc", ".gsheet", ".gslides", ".url", ".webloc", ".lnk", ".desktop", ".website")
_SHORTCUT = rb'\s*(?:\[InternetShortcut\]|\{.*"doc_id"\s*:\s*"[\w-]{25,}",\s*"(?:resource_|email))'
_BINARY_SUFFIXES = (".pdf", ".docx", ".odt", ".xlsx", ".ods", ".zip")


def picture_type(data: bytes) -> str | None:
    return next((kind for kind, start in _PICTURES.items() if re.match(start, data, re.DOTALL)), None)


def is_packed(start: bytes) -> bool:
    """A ZIP file, or a document that is packed as one."""
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sniff(name: str, data: bytes) -> Format:
    if picture_type(data):
        return "picture"
    if name.lower().endswith(SHORTCUT_SUFFIXES) or re.match(_SHORTCUT, data[:600], re.DOTALL):
        raise Unreadable("link")
    if is_packed(data):
        return _packaged(data)
    if re.search(rb"(?:^|[\s\xbf])%PDF-\d", data[:1024]) and (data.startswith(b"%PDF") or b" obj" in data[:4096]):
        return "pdf"
    if data[:64].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return "rtf"
    if data.startswith(_COMPOUND_FILE):
        # Office wraps a document that has a password in its old container.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable("encrypted")
        if "WordDocument".encode("utf-16-le") not in data and re.search(rb"[bB]\x00o\x00o\x00k\x00\x00", data):
            return "xls"
        raise Unreadable("old_format")
    if name.lower().endswith(_BINARY_SUFFIXES) and (b"\x00" in data[:4096] or len(data) < 8):
        raise Unreadable("damaged")
    return "text"


def _packaged(data: bytes) -> Format:
    with open_zip(io.BytesIO(data)) as package:
        names = set(package.namelist())
        if "[Content_Types].xml" in names:
            if any(re.match(r"word/document\d*\.xml", name) for name in names):
                return "docx"
            if "xl/workbook.xml" in names:
                return "xlsx"
            raise Unreadable("unsupported")
        if {"mimetype", "encrypted-package"} <= names:
            raise Unreadable("encrypted")
        if {"mimetype", "content.xml"} <= names:
            return _open_document(package)
        if any(name.startswith("Index/") and name.endswith(".iwa") for name in names):
            raise Unreadable("unsupported")  # Apple's Pages and Numbers
    return "zip"


def _open_document(package: zipfile.ZipFile) -> Format:
    if "META-INF/manifest.xml" in package.namelist() and b"encryption-data" in unpack(package, "META-INF/manifest.xml"):
        raise Unreadable("encrypted")
    kind = unpack(package, "mimetype")
    if b".text" in kind:
        return "odt"
    if b".spreadsheet" in kind:
        return "ods"
    raise Unreadable("unsupported")
