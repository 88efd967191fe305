"""Standard input and output for the terminal chat."""

import asyncio
import contextlib
import json
import os
import re
import sys
import threading
from collections.abc import AsyncIterator

from bot.adapters.terminal.adapter import OWNER, Printed

_STYLES = {"bold": "1", "italic": "3", "quote": "2", "code": "36", "link": "4"}
# People's text must not be able to move the cursor or retitle the window.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


async def typed_lines() -> AsyncIterator[str]:
    """Yield one message for each line. A final backslash continues the message."""
    loop = asyncio.get_running_loop()
    chunks: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        # Not sys.stdin, whose lock would stop the interpreter from exiting while this waits.
        with contextlib.suppress(OSError, RuntimeError):
            while chunk := os.read(0, 65536):
                loop.call_soon_threadsafe(chunks.put_nowait, chunk)
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(chunks.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    rest, message, ended = b"", "", False
    while not ended:
        chunk = await chunks.get()
        ended = not chunk
        *complete, rest = (rest + (chunk or b"\n")).split(b"\n")
        for raw in complete:
            line = raw.decode("utf-8-sig", errors="replace").rstrip("\r")
            if line.endswith("\\"):
                message += line[:-1] + "\n"
            else:
                yield message + line
                message = ""
    if message:
        yield message


class Console:
    def __init__(self, *, as_json: bool, interactive: bool) -> None:
        self._as_json = as_json
        self._interactive = interactive
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def show(self, printed: Printed) -> None:
        files = [str(path) for path in printed.files]
        if self._as_json:
            row = {"text": printed.text, "files": files, "buttons": printed.buttons}
            print(json.dumps(row if printed.to == OWNER else row | {"to": printed.to}, ensure_ascii=False), flush=True)
            return
        rows = [self._styled(f"→ {printed.to}", "quote")] if printed.to != OWNER else []
        if self._colour:
            spans = printed.part.spans
            rows.append("".join(self._styled(s.text, s.style) + (f" ({s.url})" if s.url else "") for s in spans))
        else:
            rows.append(printable(printed.text))
        rows += [f"📎 {path}" for path in files]
        rows.append(" ".join(f"[{printable(label)}]" for label in printed.buttons))
        print("\n".join(filter(None, rows)) + "\n", flush=True)

    def note(self, text: str) -> None:
        print(printable(text), file=sys.stderr, flush=True)

    def prompt(self, speaker: str) -> None:
        if self._interactive:
            print(f"{'you' if speaker == OWNER else speaker}> ", end="", file=sys.stderr, flush=True)

    def _styled(self, text: str, style: str) -> str:
        code = _STYLES.get(style) if self._colour else None
        return f"\x1b[{code}m{printable(text)}\x1b[0m" if code else printable(text)
