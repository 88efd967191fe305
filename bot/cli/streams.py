"""What subcommands read and print."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.language import Language, from_code
from bot.adapters.terminal.console import printable
from bot.errors import Refusal
from bot.media.json_rows import json_rows
from bot.media.unreadable import Unreadable
from bot.messages import Block, Paragraph


@dataclass(frozen=True)
class JsonLine:
    number: int
    fields: dict[str, Any]
    problem: str | None = None
    """Why the line could not be read. One bad line never stops the rest."""


def reader_language() -> Language:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return from_code(next(filter(None, named), None)) or "en"


def read_bytes(path: Path) -> bytes:
    """`-` is standard input."""
    try:
        return sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}. Check the path.") from None


def write_bytes(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}. Choose another path.") from None


def read_json_lines(path: Path) -> Iterator[JsonLine]:
    data = read_bytes(path)
    number = 0
    try:
        for number, fields in json_rows(io.BytesIO(data)):
            yield JsonLine(number, fields) if isinstance(fields, dict) else JsonLine(number, {}, "is not a JSON object")
    except Unreadable:
        raise Refusal(f"{path} is not text. Save it as UTF-8, one JSON object a line.") from None
    if not number:
        raise Refusal(f"{path} is empty. It should hold one JSON object a line.")


def print_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row, ensure_ascii=False), flush=True)


def print_blocks(blocks: Iterable[Block]) -> None:
    paragraphs = (block.spans for block in blocks if isinstance(block, Paragraph))
    texts = ("".join(span.text + (f" ({span.url})" if span.url else "") for span in spans) for spans in paragraphs)
    print(printable("\n\n".join(texts)), flush=True)
