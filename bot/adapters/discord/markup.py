"""Spans as Discord's Markdown, escaped so that their text stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from bot.messages import Span

_INVISIBLE = "\u200b"
_LONGEST_URL = 500
# Discord hides a backslash before any punctuation, so escaping more than is needed costs only length.
_MARKS = re.compile(r"[\\*_~|`\[\]<]|@(?=everyone|here)|:(?=/|[\w+-]+:)")
_BLOCK_MARK = re.compile(r"^(\s*(?:\d+(?=\.(?!\S)))?)([#>+-]|(?<=\d)\.)")
_BARE_URL = re.compile(r"(https?://[\w.~/?=&%#+:@-]*[\w/=])", re.ASCII)
_BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff"


def render(spans: Sequence[Span]) -> str:
    rendered, previous = "", "plain"
    for style, url, text in _runs(spans):
        piece = _STYLES[style](text) if url is None else _each_line(text, _link_to(url))
        if rendered and "quote" in (style, previous) and rendered[-1] != "\n" and piece[0] != "\n":
            rendered += "\n"
        elif rendered.endswith(("*", "`")) and piece[0] == rendered[-1] and previous != "plain":
            rendered += _INVISIBLE  # or the two styles' marks would be read as one
        rendered, previous = rendered + piece, style
    return rendered


def length(text: str) -> int:
    """Count UTF-16 units, which are never fewer than the characters that Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def _runs(spans: Sequence[Span]) -> Iterator[tuple[str, str | None, str]]:
    """Neighbours in one style are joined, because markup can straddle them."""
    for (style, url), run in groupby((span for span in spans if span.text), _look):
        yield style, url, re.sub(r"\r\n?", "\n", "".join(span.text for span in run))


def _look(span: Span) -> tuple[str, str | None]:
    if span.style != "link":
        return span.style, None
    url = quote(span.url or "", safe="%/:?#&=+@,;")
    return ("link", url) if re.match("https?://.", url) and len(url) <= _LONGEST_URL else ("plain", None)


def _escape(line: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))


def _plain_line(line: str) -> str:
    """A backslash would break a web address, so it goes in angle brackets, which also forbid a preview."""
    return "".join(f"<{piece}>" if odd % 2 else _escape(piece) for odd, piece in enumerate(_BARE_URL.split(line)))


def _each_line(text: str, mark: Callable[[str], str]) -> str:
    """Marks must touch their text, and not all of them reach across lines."""

    def marked(line: str) -> str:
        core = line.strip(_BLANKS)
        return line.replace(core, mark(core), 1) if core else line

    return "\n".join(map(marked, text.split("\n")))


def _link_to(url: str) -> Callable[[str], str]:
    return lambda text: f"<{url}>" if text == url else f"[{_escape(text)}](<{url}>)"


def _code(text: str) -> str:
    return f"``{_part_backticks(text)}``" if "`" in text else f"`{text}`"


def _preformatted(text: str) -> str:
    core = text.strip("\n")
    return text.replace(core, f"```\n{_part_backticks(core)}\n```", 1) if core.strip() else text


def _part_backticks(text: str) -> str:
    """Code has no escapes, so a backtick is kept from touching another, or the fence."""
    return re.sub(r"(?<=`)(?=`|\Z)|\A(?=`)", _INVISIBLE, text)


def _quote(text: str) -> str:
    core = text.strip("\n")
    quoted = "\n".join(f"> {_plain_line(line)}" for line in core.split("\n"))
    return text.replace(core, quoted, 1) if core else text


_STYLES: dict[str, Callable[[str], str]] = {
    "plain": lambda text: _each_line(text, _plain_line),
    "bold": lambda text: _each_line(text, lambda line: f"**{_escape(line)}**"),
    "italic": lambda text: _each_line(text, lambda line: f"*{_escape(line)}*"),
    "code": lambda text: _each_line(text, _code),
    "preformatted": _preformatted,
    "quote": _quote,
}
