"""Why a file could not be read, and the limits on what is."""

from typing import Literal

from bot.locales import Words
from bot.messages import MAX_FILE_BYTES, File, shorten

MOST_ESSAY_WORDS = 20_000
MOST_WORDS = 200_000
MOST_PAGES = 500
MOST_ROWS = 50_000
MOST_MEMBERS = 2_000
MOST_UNPACKED_BYTES = 200 * 1024 * 1024
MOST_XML_BYTES = 30 * 1024 * 1024

Cause = Literal[
    "empty",
    "struck",  # all of its text is struck through
    "scanned",  # pages that are pictures, with no text
    "partly_scanned",  # the limit is the first page that is a picture
    "partly_pictured",  # typed text with a photo as large as a page
    "picture",
    "link",  # a link or a shortcut to a document that is kept elsewhere
    "encrypted",
    "cut_off",
    "damaged",
    "encoding",
    "too_large",
    "too_many_words",
    "too_many_pages",
    "too_many_rows",
    "too_many_files",
    "unpacks_too_large",
    "too_complex",  # reading ran out of time or memory
    "old_format",  # .doc
    "archive",  # a ZIP, where one document was expected
    "unsupported",
    "not_a_table",
    "unavailable",  # the platform did not hand the file over
]

_LIMITS: dict[Cause, int] = {
    "too_large": MAX_FILE_BYTES >> 20,
    "too_many_pages": MOST_PAGES,
    "too_many_rows": MOST_ROWS,
    "too_many_files": MOST_MEMBERS,
    "unpacks_too_large": MOST_UNPACKED_BYTES >> 20,
}


class Unreadable(Exception):
    def __init__(self, cause: Cause, limit: int = 0) -> None:
        super().__init__(cause, limit)
        self.cause = cause
        self.limit = limit or _LIMITS.get(cause, 0)

    def explain(self, words: Words, name: str = "") -> str:
        """The cause and the remedy, after the file's name if one is given."""
        limit = f"{self.limit:,}".replace(",", "\u202f" if words.language == "fr" else ",")
        reason = words(f"documents.causes.{self.cause}", limit=limit)
        return words("documents.named", name=shorten(name, 120), reason=reason) if name else reason


def contents(file: File) -> bytes:
    """The bytes of a file that came through a chat."""
    if file.problem:
        raise Unreadable(file.problem)
    return file.data


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable("too_large")
    if not data:
        raise Unreadable("empty")
