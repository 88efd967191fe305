"""An essay and its topic, from a file or a paste."""

import re
from dataclasses import dataclass, replace

from agents.grading.manuscript import count_words
from agents.isolation.pool import IsolationPool
from bot.locales import Words
from bot.media.documents import Document, read_text
from bot.media.documents.reader import open_document
from bot.media.documents.schema import SMALLEST_PHOTO
from bot.media.isolated import read_isolated
from bot.media.unreadable import MOST_ESSAY_WORDS, Cause, Unreadable, check_size
from bot.messages import shorten

FOR_THE_TEACHER: tuple[Cause, ...] = ("scanned", "partly_scanned", "partly_pictured", "picture")
"""A person can read these, so they are kept instead of being refused."""

LONGEST_TOPIC = 2000

_TOPIC_LABEL = re.compile(
    r"\s*(?:topic|prompt|question|task|sujet|th[èe]me|consigne|作文题目?|题目|題目|主题|话题|テーマ|課題|お題|設問)\s*[:：]\s*",
    re.IGNORECASE,
)
_ESSAY_LABEL = re.compile(r"\s(?:essay|text|texte|rédaction|正文|本文)\s*[:：]\s*|\s\|\s", re.IGNORECASE)
_LONGEST_ONE_LINE_TOPIC = 60
_NOT_PROSE = (".csv", ".tsv", ".toml", ".json", ".ini", ".xml")
_LINK = re.compile(r"(?:https?://|www\.|\b(?:docs|drive)\.google\.com/|\b1drv\.ms/)[!-~]+", re.IGNORECASE)
_MOST_WORDS_BESIDE_A_LINK = 25
_MOST_WORDS_IN_A_HEADING = 80
_FEWEST_WORDS_BESIDE_A_PICTURE = 15
_PAGE_SIZED = 0.35


@dataclass(frozen=True)
class Writing:
    text: str
    topic: str = ""
    unread: Unreadable | None = None
    """Why a person must read it. `text` is then only the part that was typed."""
    pictures: int = 0
    """How many illustrations were passed over."""
    struck: str = ""

    def explain_left_out(self, words: Words) -> list[str]:
        notes = []
        if self.pictures:
            notes.append(words("documents.left_out.pictures", count=self.pictures))
        if self.struck:
            notes.append(words("documents.left_out.struck", text=shorten(self.struck, 60)))
        return notes


def split_topic(text: str) -> Writing:
    """Takes off a first line such as `Topic: …`."""
    label = _TOPIC_LABEL.match(text)
    if not label:
        return Writing(text.strip())
    topic, _, essay = text[label.end() :].partition("\n")
    if not essay.strip():
        # A slash command's option holds no line break.
        end = _ESSAY_LABEL.search(topic)
        if not end and count_words(topic) > _LONGEST_ONE_LINE_TOPIC:
            end = re.search(r"(?<=[.?!])\s+|(?<=[。？！])", topic)
        if end:
            topic, essay = topic[: end.start()], topic[end.end() :]
    return Writing(essay.strip(), topic.strip()[:LONGEST_TOPIC])


async def read_hand_in(pool: IsolationPool, name: str, data: bytes, *, background: bool = False) -> Writing:
    """Returns a file's text, and says what of it could not be read. Raises Unreadable if nobody could read it."""
    check_size(data)
    return await read_isolated(pool, parse_hand_in, name, data, background=background)


async def read_essay_file(pool: IsolationPool, name: str, data: bytes, *, background: bool = False) -> Writing:
    """Returns a whole essay, with any topic taken off it. Raises Unreadable."""
    if name.lower().endswith(_NOT_PROSE):
        raise Unreadable("unsupported")
    writing = await read_hand_in(pool, name, data, background=background)
    if writing.unread:
        raise writing.unread
    split = split_topic(writing.text)
    return replace(writing, text=split.text, topic=split.topic) if split.text else writing


async def read_pasted_essay(pool: IsolationPool, text: str) -> str:
    """Returns the text in the paragraphs that it would have as a file. Raises Unreadable."""
    document = await read_text(pool, text, most_words=MOST_ESSAY_WORDS)
    if _is_only_a_link(document):
        raise Unreadable("link")
    return document.text


def parse_hand_in(name: str, data: bytes) -> Writing:
    try:
        document = open_document(name, data, MOST_ESSAY_WORDS)
    except Unreadable as problem:
        if problem.cause not in FOR_THE_TEACHER:
            raise
        return Writing("", unread=problem)
    if unread := _unread_part(document):
        return Writing("" if unread.cause == "scanned" else document.text, unread=unread)
    if _is_only_a_link(document):
        raise Unreadable("link")
    struck = " ".join(document.struck.split())
    if not document.passages:
        raise Unreadable("struck" if struck else "empty")
    return Writing(document.text, pictures=len(document.pictures), struck=struck)


def _unread_part(document: Document) -> Unreadable | None:
    words = count_words(document.text[:5000])
    photos = [each for each in document.pictures if each.share is None or each.share >= SMALLEST_PHOTO]
    # A name and the question above a photograph are not the essay.
    if words < _MOST_WORDS_IN_A_HEADING and (photos or document.scanned_pages):
        return Unreadable("scanned")
    if words < _FEWEST_WORDS_BESIDE_A_PICTURE and document.pictures:
        return Unreadable("scanned")
    if document.scanned_pages:
        return Unreadable("partly_scanned", document.scanned_pages[0])
    if any((each.share or 0) >= _PAGE_SIZED for each in photos):
        return Unreadable("partly_pictured")
    return None


def _is_only_a_link(document: Document) -> bool:
    rest, links = _LINK.subn(" ", document.text[:5000])
    return bool(links or document.has_links) and count_words(rest) <= _MOST_WORDS_BESIDE_A_LINK
