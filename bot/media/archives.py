"""ZIP files, read in memory and within limits. No member's name is ever used as a path."""

import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from bot.charsets import encoding_of
from bot.media.unreadable import MOST_MEMBERS, MOST_UNPACKED_BYTES, MOST_XML_BYTES, Unreadable
from bot.messages import MAX_FILE_BYTES

_NAMES_ARE_UTF8 = 0x800
_HAS_PASSWORD = 0x1
_UNICODE_PATH = 0x7075
_NAME_ENCODINGS = ("ascii", "utf-8", "cp850", "gb18030", "cp932", "big5hkscs")
_LITTER = re.compile(r"(?:^|/)(?:__MACOSX(?:/|$)|\.(?!\.?/)|~\$|(?:thumbs\.db|desktop\.ini|Icon\r)$)", re.IGNORECASE)
# Litter and folders count too, since each entry costs memory to list.
_MOST_ENTRIES = 5 * MOST_MEMBERS


@dataclass(frozen=True)
class Member:
    name: str
    """Its path inside the archive."""
    data: bytes = b""
    problem: Unreadable | None = None


def is_litter(path: str) -> bool:
    """What Finder, Explorer and word processors leave beside people's files."""
    return bool(_LITTER.search(path))


def natural_order(name: str) -> list[tuple[int, str]]:
    """Sorts `essay 2` before `essay 10`."""
    pieces = re.split("([0-9]{1,18})", name.casefold())
    return [(int(piece), "") if position % 2 else (0, piece) for position, piece in enumerate(pieces)]


def open_zip(stream: IO[bytes], most_bytes: int = MOST_UNPACKED_BYTES) -> zipfile.ZipFile:
    size = stream.seek(0, 2)
    stream.seek(max(0, size - 66_000))
    _, found, record = stream.read().rpartition(b"PK\x05\x06")
    if not found or len(record) < 18:
        raise Unreadable("cut_off")
    entries, listing_bytes = struct.unpack_from("<HI", record, 6)
    if (entries > _MOST_ENTRIES and entries != 0xFFFF) or 400 * _MOST_ENTRIES < listing_bytes <= size:
        raise Unreadable("too_many_files")
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError, struct.error):
        raise Unreadable("damaged") from None
    if sum(entry.file_size for entry in archive.infolist()) > most_bytes:
        raise Unreadable("unpacks_too_large", most_bytes >> 20)
    return archive


def unpack(archive: zipfile.ZipFile, member: str | zipfile.ZipInfo, most: int = MOST_XML_BYTES) -> bytes:
    try:
        entry = archive.getinfo(member) if isinstance(member, str) else member
        if entry.flag_bits & _HAS_PASSWORD:
            raise Unreadable("encrypted")
        if entry.file_size > most:
            raise Unreadable("unpacks_too_large", most >> 20)
        # Only deflate can be told to stop at the stated size, which may be a lie.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("unsupported")
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, NotImplementedError, OSError):
        raise Unreadable("damaged") from None


def listing(archive: zipfile.ZipFile, most: int = MOST_MEMBERS) -> list[tuple[str, zipfile.ZipInfo]]:
    """People's files, by their real names and in natural order."""
    entries = archive.infolist()
    # One computer wrote all the names, so together they show its encoding better than each alone.
    unlabelled = b"\n".join(_raw_name(entry) for entry in entries if not entry.flag_bits & _NAMES_ARE_UTF8)
    encoding = encoding_of(unlabelled, _NAME_ENCODINGS)
    named = ((_name(entry, encoding), entry) for entry in entries)
    kept = [(name, entry) for name, entry in named if name and not name.endswith("/") and not is_litter(name)]
    if len(kept) > most:
        raise Unreadable("too_many_files", most)
    if not kept:
        raise Unreadable("empty")
    return sorted(kept, key=lambda pair: natural_order(pair[0]))


def members(archive: zipfile.ZipFile, most: int = MOST_MEMBERS) -> Iterator[Member]:
    """One at a time. A bad member carries its problem, and never stops the rest."""
    for name, entry in listing(archive, most):
        yield read_member(archive, name, entry)


def read_member(archive: zipfile.ZipFile, name: str, entry: zipfile.ZipInfo) -> Member:
    if entry.file_size > MAX_FILE_BYTES:
        return Member(name, problem=Unreadable("too_large"))
    try:
        return Member(name, unpack(archive, entry))
    except Unreadable as problem:
        return Member(name, problem=problem)


def _raw_name(entry: zipfile.ZipInfo) -> bytes:
    return entry.orig_filename.encode("cp437", "replace")


def _name(entry: zipfile.ZipInfo, encoding: str) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _NAMES_ARE_UTF8:
        name = _unicode_path(entry.extra) or _raw_name(entry).decode(encoding, "replace")
    return unicodedata.normalize("NFC", name).replace("\\", "/").replace("\x00", "")


def _unicode_path(extra: bytes) -> str | None:
    while len(extra) >= 4:
        tag, size = struct.unpack_from("<HH", extra)
        if tag == _UNICODE_PATH:
            return extra[9 : 4 + size].decode("utf-8", "replace")
        extra = extra[4 + size :]
    return None
