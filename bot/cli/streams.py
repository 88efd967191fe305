"""What subcommands read and print."""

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
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise Refusal(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8, one JSON object a line.") from None
    if not text.strip():
        raise Refusal(f"{path} is empty. It should hold one JSON object a line.")
    # Not splitlines(), which also breaks at separators that JSON allows inside a string.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1):
        if line.strip():
            yield _parse(number, line)


def _parse(number: int, line: str) -> JsonLine:
    try:
        fields = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        fields = None
    return JsonLine(number, fields) if isinstance(fields, dict) else JsonLine(number, {}, "is not a JSON object")


def print_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row, ensure_ascii=False), flush=True)


def print_blocks(blocks: Iterable[Block]) -> None:
    paragraphs = (block.spans for block in blocks if isinstance(block, Paragraph))
    texts = ("".join(span.text + (f" ({span.url})" if span.url else "") for span in spans) for spans in paragraphs)
    print(printable("\n\n".join(texts)), flush=True)
