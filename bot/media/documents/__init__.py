"""Documents as people really save them, read into paragraphs, headings, pages and tables."""

from bot.media.documents.reader import parse_document, read_document, read_text
from bot.media.documents.schema import Document, Passage
from bot.media.unreadable import Unreadable

__all__ = ["Document", "Passage", "Unreadable", "parse_document", "read_document", "read_text"]
