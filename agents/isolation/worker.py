"""One process of the pool: reads calls from standard input and answers on standard output."""

import contextlib
import gc
import importlib
import os
import pickle
import signal
import struct
import sys
from typing import BinaryIO

HEADER = struct.Struct("!Q")
WAITING_FACTOR = 3 if sys.platform == "win32" else 30
"""A call that is stuck without computing ends after this many times its limit. Windows has only this clock."""


def frame(value: object) -> bytes:
    body = pickle.dumps(value)
    return HEADER.pack(len(body)) + body


def _cap_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses the limit
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def _end_after(seconds: float) -> None:
    """Have the system end this process after so much processor time, even inside a library. Zero lifts the limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * WAITING_FACTOR)  # The parent may have been killed.


def _answer(call: bytes, replies: BinaryIO) -> bytes:
    try:
        function, arguments, preload, timeout = pickle.loads(call)
        for module in preload:
            importlib.import_module(module)
        replies.write(frame(("started", None)))
        replies.flush()
        _end_after(timeout)
        return frame(("returned", function(*arguments)))
    except Exception as error:
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            return frame(("raised", RuntimeError(type(error).__name__)))
        return frame(("raised", error))
    finally:
        _end_after(0)


def serve(megabytes: int, niceness: int = 0) -> None:
    # The parent decides when work stops: Ctrl-C and a service manager signal the whole group.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _cap_memory(megabytes)
    if sys.platform != "win32":
        os.nice(niceness)  # with few cores, the event loop must not wait behind marking
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print stray lines
    while header := sys.stdin.buffer.read(HEADER.size):
        modules = len(sys.modules)
        replies.write(_answer(sys.stdin.buffer.read(*HEADER.unpack(header)), replies))
        replies.flush()
        if len(sys.modules) > modules:
            gc.freeze()  # what was just loaded is here to stay, so later collections need not walk it


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
