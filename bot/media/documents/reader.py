"""From a file's bytes to a Document."""

import re
import unicodedata
from dataclasses import replace

from agents.grading.manuscript import count_words
from agents.isolation.pool import IsolationPool
from bot.media.documents.docx import read_docx
from bot.media.documents.opendocument import read_open_document
from bot.media.documents.plain import read_plain, unwrap
from bot.media.documents.rtf import read_rtf
from bot.media.documents.schema import Document, Passage
from bot.media.documents.web_page import is_web_page, read_web_page
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.isolated import read_isolated
from bot.media.unreadable import MOST_WORDS, Unreadable, check_size

_LONGEST_WORD = 40
_LONGEST_HEADING = 90
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_XML = re.compile(r"\s*<\?xml")


async def read_document(
    pool: IsolationPool, name: str, data: bytes, *, most_words: int = MOST_WORDS, background: bool = False
) -> Document:
    """Reads text, Markdown, HTML, DOCX, ODT, RTF or PDF, told apart by content. Raises Unreadable."""
    check_size(data)
    return await read_isolated(pool, parse_document, name, data, most_words, background=background)


async def read_text(
    pool: IsolationPool, text: str, *, most_words: int = MOST_WORDS, background: bool = False
) -> Document:
    """Pasted text, in the paragraphs that the same text would have in a file."""
    return await read_isolated(pool, parse_text, text, most_words, background=background)


def parse_text(text: str, most_words: int = MOST_WORDS, *, markdown: bool = False) -> Document:
    _check_length(text, 2 * most_words, most_words)
    return _with_text(_finish(read_plain(re.sub("\r\n?", "\n", text), markdown=markdown), most_words))


def parse_document(name: str, data: bytes, most_words: int = MOST_WORDS) -> Document:
    """Returns a document that has text to read. `read_document` runs this in the pool."""
    return _with_text(open_document(name, data, most_words))


def open_document(name: str, data: bytes, most_words: int = MOST_WORDS) -> Document:
    """Returns whatever a document holds, even if that is only pictures."""
    check_size(data)
    match sniff(name, data):
        case "pdf":
            from bot.media.documents.pdf import read_pdf

            return _finish(read_pdf(data, most_words), most_words)
        case "text":
            text = decode(data)
            if is_web_page(name, text):
                document = read_web_page(text)
            elif _XML.match(text):
                raise Unreadable("unsupported")
            else:
                _check_length(text, 2 * most_words, most_words)
                return _finish(read_plain(text, markdown=name.lower().endswith((".md", ".markdown"))), most_words)
        case "docx":
            document = read_docx(data)
        case "odt":
            document = read_open_document(data)
        case "rtf":
            document = read_rtf(data)
        case "picture":
            raise Unreadable("picture")
        case "zip":
            raise Unreadable("archive")
        case _:
            raise Unreadable("unsupported")
    _check_length(document.text, 2 * most_words, most_words)
    return _finish(replace(document, passages=unwrap(document.passages)), most_words)


def _check_length(text: str, allowed: int, stated: int) -> None:
    if len(text) > allowed * _LONGEST_WORD // 4 + 10_000 or (len(text) > allowed and count_words(text) > allowed):
        raise Unreadable("too_many_words", stated)


def _finish(document: Document, most_words: int) -> Document:
    if document.struck:  # The spaces on either side of it have met.
        closed_up = [replace(each, text=re.sub(r" +(?=[ ,.])", "", each.text)) for each in document.passages]
        document = replace(document, passages=closed_up)
    passages = [replace(passage, text=text) for passage in document.passages if (text := _clean(passage.text))]
    document = replace(document, passages=passages if any(p.heading for p in passages) else _guess_headings(passages))
    _check_length(document.text, most_words, most_words)
    return document


def _with_text(document: Document) -> Document:
    scans = len(document.scanned_pages)
    # A typed cover does not make the scanned pages behind it readable, nor a title the photograph under it.
    if scans * 2 > (document.pages or 0) or (scans and len(document.text) < 500):
        raise Unreadable("scanned")
    if document.pictures and count_words(document.text[:2000]) < 15:
        raise Unreadable("scanned")
    if not document.passages:
        raise Unreadable("struck" if document.struck.strip() else "empty")
    return document


def _clean(text: str) -> str:
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", text).strip()


def _guess_headings(passages: list[Passage]) -> list[Passage]:
    """With no styles to go by, a heading is a short line with no full stop, just before running text."""

    def is_label(text: str) -> bool:
        opens = text[0].isalnum() and not text[0].islower()
        return opens and len(text) <= _LONGEST_HEADING and (text[-1].isalnum() or text[-1] == ")") and " | " not in text

    labels = [is_label(passage.text) for passage in passages]
    return [
        replace(passage, heading=2 if not labels[position + 1] else 1)
        if labels[position] and not all(labels[position + 1 : position + 3])
        else passage
        for position, passage in enumerate(passages)
    ]
