"""Rows of JSON: one on each line, or all of them in a list."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from bot.charsets import encoding_of
from bot.media.formats import SHORTCUT_SUFFIXES
from bot.media.unreadable import Unreadable
from bot.messages import MAX_FILE_BYTES

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_SAMPLE_BYTES = 2 * 1024 * 1024


def holds_json(name: str, start: bytes) -> bool:
    opens_a_row = re.match(r'\s*(?:\[\s*)?\{\s*"\w+"\s*:', start.decode(encoding_of(start), "ignore"))
    return name.lower().endswith(_SUFFIXES) or (bool(opens_a_row) and not name.lower().endswith(SHORTCUT_SUFFIXES))


def json_rows(stream: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Yields each row's number and value, which is None if it is not JSON. Raises Unreadable for what is not text."""
    stream.seek(0)
    encoding = encoding_of(stream.read(_SAMPLE_BYTES))
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding, "replace")
    try:
        start = text.read(4096)
        if start.rstrip("\x00").count("\x00") > 2 + len(start) / 100:
            raise Unreadable("unsupported")
        if (
            re.match(r"\s*(?:\[|\{[ \t]*\n)", start)
            and (whole := _parsed(start + text.read(MAX_FILE_BYTES))) is not None
        ):
            yield from enumerate(whole if isinstance(whole, list) else [whole], start=1)
            return
        text.seek(0)
        for number, line in enumerate(iter(partial(text.readline, MAX_FILE_BYTES), ""), start=1):
            if row := line.strip().strip("\ufeff\x00\x1a"):
                yield number, _parsed(row)
    finally:
        if not stream.closed:
            text.detach()  # Otherwise the wrapper would close its owner's stream.


def text_field(fields: dict[str, Any], *names: str) -> str | None:
    found = next((fields[name] for name in names if isinstance(fields.get(name), str)), None)
    return None if found is None else _LONE_SURROGATE.sub("\ufffd", found)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False, parse_constant=str)
    except (ValueError, RecursionError):
        return None
