"""Wipes the one place where SQLite's `secure_delete` leaves old rows: the unused middle of a b-tree page.

When SQLite rebalances pages, copies of the rows that it moved stay in that gap, and outlive the rows' deletion. Its own
remedy, VACUUM, rewrites the whole file while every writer waits. This module instead zeroes the gaps of the pages that
have been written, which the write-ahead log lists. SQLite never reads a gap, so a crash halfway harms nothing.

The layout is SQLite's stable file format: https://www.sqlite.org/fileformat2.html, sections 1.3, 1.6 and 4.1.
"""

import os
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from storage.errors import StorageUnavailable

SWEEP_PAGES = 1024

_HEADER_BYTES_BY_PAGE_TYPE = {2: 12, 5: 12, 10: 8, 13: 8}
_LOG_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24
_LOCK_BYTE = 1 << 30
# Any other page begins with a page number. Below this many pages (128 GB), its first byte cannot pass for a type.
_MOST_PAGES = 1 << 25


class PageGaps:
    """Knows which pages may hold leftovers: those that were logged, and at first the whole file.

    The file must stay open for as long as SQLite's connections do, since closing it drops this process's locks on it.
    """

    def __init__(self, path: Path, file: BinaryIO, page_size: int) -> None:
        self._log = Path(f"{path.resolve()}-wal")
        self._file = file
        self._page_size = page_size
        self._logged: set[int] = set()
        self._unswept: range | None = None

    @property
    def log_bytes(self) -> int:
        return self._log.stat().st_size

    @property
    def swept(self) -> bool:
        """Whether the pages that earlier processes wrote have all been wiped."""
        return self._unswept is not None and not self._unswept

    def note_logged_pages(self) -> None:
        """Call this before each checkpoint, which may empty the log."""
        with self._log.open("rb", buffering=0) as log:
            for offset in range(_LOG_HEADER_BYTES, self.log_bytes, _FRAME_HEADER_BYTES + self._page_size):
                log.seek(offset)
                self._logged.add(int.from_bytes(log.read(4)))

    def wipe(self, *, sweep: bool) -> None:
        """Wipe the logged pages and, with `sweep`, the next stretch of the file. The caller holds the write lock."""
        if self.log_bytes:
            # With an empty log and the write lock taken, no other process can change a page under us.
            raise StorageUnavailable("another process is writing to the database")
        page_count = os.fstat(self._file.fileno()).st_size // self._page_size
        self._file.seek(52)
        if any(self._file.read(4)) or page_count >= _MOST_PAGES:
            raise StorageUnavailable("erased text cannot be wiped from a file that uses auto_vacuum or passes 128 GB")
        unswept = range(1, page_count + 1) if self._unswept is None else self._unswept
        stretch = unswept[:SWEEP_PAGES] if sweep else range(0)
        pages = self._logged.union(self._tree_pages(stretch))
        wiped = [number for number in sorted(pages) if 1 < number <= page_count and self._wipe_page(number)]
        if wiped:
            os.fsync(self._file.fileno())
        self._logged.clear()
        self._unswept = unswept[SWEEP_PAGES:] if sweep else unswept

    def _tree_pages(self, stretch: range) -> Sequence[int]:
        """Most of a large file is photos, which one read can rule out."""
        if not stretch or _LOCK_BYTE // self._page_size + 1 in stretch:
            return stretch
        self._file.seek((stretch.start - 1) * self._page_size)
        first_bytes = self._file.read(len(stretch) * self._page_size)[:: self._page_size]
        return [
            number for number, byte in zip(stretch, first_bytes, strict=False) if byte in _HEADER_BYTES_BY_PAGE_TYPE
        ]

    def _wipe_page(self, number: int) -> bool:
        """Return whether there was anything to wipe."""
        offset = (number - 1) * self._page_size
        if offset == _LOCK_BYTE:
            return False  # This page holds no data, and Windows forbids reading it.
        self._file.seek(offset)
        page = self._file.read(self._page_size)
        page_type, _, cells, content_start = struct.unpack_from("!BHHH", page)
        if page_type not in _HEADER_BYTES_BY_PAGE_TYPE:
            return False
        gap_start = _HEADER_BYTES_BY_PAGE_TYPE[page_type] + 2 * cells
        gap = page[gap_start : content_start or 65536]
        zeros = bytes(len(gap))
        if gap == zeros:
            return False
        self._file.seek(offset + gap_start)
        self._file.write(zeros)
        return True
