"""The essays behind the paths given to `homeroom grade`, one at a time, so that memory stays flat."""

import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from bot.errors import Refusal
from bot.locales import Words
from bot.media.archives import is_litter, listing, natural_order, open_zip, read_member
from bot.media.encodings import decode
from bot.media.formats import is_packed
from bot.media.json_rows import holds_json, json_rows, text_field
from bot.media.unreadable import Unreadable
from bot.messages import MAX_FILE_BYTES

_PACKAGE_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Item:
    """A file to read, a row's text, or the reason that there is neither."""

    id: str | int | float
    load: Callable[[], bytes] | None = None
    """Raises Unreadable or OSError. Call it before asking for the next item."""
    text: str = ""
    topic: str = ""
    problem: str = ""


def find_files(paths: Sequence[Path], ignored: Collection[Path]) -> list[tuple[str, Path]]:
    """Each file under its id: its name, or its path within the folder that was given."""
    found: list[tuple[str, Path]] = []
    for path in paths:
        if path.is_dir():
            inside = [Path(folder, name) for folder, _, names in os.walk(path) for name in names]
            named = [(each.relative_to(path).as_posix(), each) for each in inside if each.resolve() not in ignored]
            kept = [(name, each) for name, each in named if not is_litter(name) and each.is_file()]
            if not kept:
                raise Refusal(f"{path} holds no essays. Name a folder of documents, a ZIP file or a document.")
            found += sorted(kept, key=lambda pair: natural_order(pair[0]))
        elif path.exists():
            found.append((path.name, path))
        else:
            raise Refusal(f"cannot read {path}: there is no such file or folder. Check the path.")
    uses = Counter(name for name, _ in found)
    return [(_shown(name if uses[name] == 1 else path.as_posix()), path) for name, path in found]


def items(files: Sequence[tuple[str, Path]], words: Words) -> Iterator[Item]:
    for name, path in files:
        try:
            with path.open("rb") as stream:
                yield from _items_in(name, path, stream, words, alone=len(files) == 1)
        except OSError as error:
            yield Item(name, problem=words("grading.command_line.cannot_open", error=error.strerror))
        except Unreadable as problem:
            yield Item(name, problem=problem.explain(words))


def _items_in(name: str, path: Path, stream: IO[bytes], words: Words, *, alone: bool) -> Iterator[Item]:
    start = stream.read(256)
    if is_packed(start):
        with open_zip(stream) as archive:
            if _PACKAGE_PARTS.isdisjoint(archive.namelist()):
                for member, entry in listing(archive):
                    yield Item(member if alone else f"{name}/{member}", partial(_unpacked, archive, member, entry))
                return
    elif holds_json(name, start):
        number = 0
        for number, fields in json_rows(stream):
            yield _row(number, fields, words)
        if not number:
            raise Unreadable("empty")
        return
    yield Item(name, partial(_contents, path))


def _row(number: int, fields: Any, words: Words) -> Item:
    fields = fields if isinstance(fields, dict) else {}
    given = fields.get("id")
    name = given if isinstance(given, int | float) else text_field(fields, "id") or f"line {number}"
    text = text_field(fields, "text")
    if text is None:
        return Item(name, problem=words("grading.command_line.bad_line", line=number))
    return Item(name, text=text, topic=text_field(fields, "prompt", "topic") or "")


def _contents(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Unreadable("too_large")
    return path.read_bytes()


def _unpacked(archive: zipfile.ZipFile, name: str, entry: zipfile.ZipInfo) -> bytes:
    member = read_member(archive, name, entry)
    if member.problem:
        raise member.problem
    return member.data


def _shown(name: str) -> str:
    """A name that was unpacked from another system's ZIP may not be in this one's encoding."""
    try:
        return decode(os.fsencode(name)) if _LONE_SURROGATE.search(name) else name
    except Unreadable:
        return _LONE_SURROGATE.sub("\ufffd", name)
