"""An essay and its topic, from a file or a paste."""

import re
from dataclasses import dataclass

from agents.grading.manuscript import count_words
from agents.isolation.pool import IsolationPool
from bot.media.documents import read_document, read_text
from bot.media.unreadable import MOST_ESSAY_WORDS, Cause, Unreadable

FOR_THE_TEACHER: tuple[Cause, ...] = ("scanned", "picture")
"""A person can read these, so they are kept instead of being refused."""

LONGEST_TOPIC = 2000

_TOPIC_LABEL = re.compile(
    r"\s*(?:topic|prompt|question|task|sujet|th[èe]me|consigne|作文题目?|题目|題目|主题|话题|テーマ|課題|お題|設問)\s*[:：]\s*",
    re.IGNORECASE,
)
_ESSAY_LABEL = re.compile(r"\s(?:essay|text|texte|rédaction|正文|本文)\s*[:：]\s*|\s\|\s", re.IGNORECASE)
_LONGEST_ONE_LINE_TOPIC = 60
_NOT_PROSE = (".csv", ".tsv", ".toml", ".json", ".ini", ".xml", ".lnk", ".url", ".gdoc")


@dataclass(frozen=True)
class Writing:
    text: str
    topic: str = ""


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


async def read_essay_file(pool: IsolationPool, name: str, data: bytes, *, background: bool = False) -> Writing:
    """Raises Unreadable."""
    if name.lower().endswith(_NOT_PROSE):
        raise Unreadable("unsupported")
    document = await read_document(pool, name, data, most_words=MOST_ESSAY_WORDS, background=background)
    writing = split_topic(document.text)
    return writing if writing.text else Writing(document.text)


async def read_pasted_essay(pool: IsolationPool, text: str) -> str:
    """In the paragraphs that it would have as a file. Raises Unreadable."""
    return (await read_text(pool, text, most_words=MOST_ESSAY_WORDS)).text
