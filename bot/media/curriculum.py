"""A teacher's file or pasted text as a curriculum."""

from pathlib import PurePath

from agents.exercise.curriculum.schema import MOST_WORDS, Curriculum
from agents.exercise.curriculum.sections import CurriculumParagraph, split_curriculum
from agents.isolation.pool import IsolationPool
from bot.media.documents import parse_document
from bot.media.encodings import decode
from bot.media.formats import sniff
from bot.media.isolated import read_isolated
from bot.media.unreadable import Unreadable, check_size


async def read_curriculum(pool: IsolationPool, name: str, data: bytes) -> Curriculum:
    """Raises Unreadable."""
    check_size(data)
    return await read_isolated(pool, parse_curriculum, name, data, background=False)


def parse_curriculum(name: str, data: bytes) -> Curriculum:
    document = parse_document(name, data, MOST_WORDS)
    # In plain text, only the indentation of the table of contents tells a chapter from its parts.
    lines = decode(data).splitlines() if sniff(name, data) == "text" else []
    indents = {line.strip(): len(line) - len(line.lstrip()) for line in reversed(lines)}
    paragraphs = [CurriculumParagraph(p.text, p.heading, p.page, indents.get(p.text, 0)) for p in document.passages]
    curriculum = split_curriculum(PurePath(name).stem, paragraphs)
    if not curriculum.sections:
        raise Unreadable("empty")
    return curriculum
