"""Runs the `homeroom` command for a test."""

import contextlib
import io
import logging
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from bot.cli.main import main

# These touch no signal or file descriptor, and in a process of their own they spend seconds on loading libraries.
_IN_THIS_PROCESS = ("grade", "evaluate", "exercise", "poem", "check", "backup", "status")
_ONE_AT_A_TIME = threading.Lock()


def run_command(*arguments, typed="", own_process=False, **environment):
    """A variable that is not one of Homeroom's settings implies `own_process`, since it may act at start-up."""
    words = [str(argument) for argument in arguments]
    only_settings = all(name.startswith("HOMEROOM_") for name in environment)
    if words and words[0] in _IN_THIS_PROCESS and only_settings and not own_process:
        # The command starts an event loop, and the calling thread may have one.
        with _ONE_AT_A_TIME, ThreadPoolExecutor(1) as thread:
            return thread.submit(_run_here, words, typed, environment).result()
    return subprocess.run(
        [sys.executable, "-m", "bot", *words],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=150,
    )


def _run_here(words, typed, environment):
    stdin, stdout, stderr = (io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8") for text in (typed, "", ""))
    with (
        mock.patch.dict(os.environ, environment),
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch("gc.freeze"),
        _own_logging(),
    ):
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code or 0
    for stream in (stdout, stderr):
        stream.seek(0)
    return subprocess.CompletedProcess(words, code, stdout.read(), stderr.read())


@contextlib.contextmanager
def _own_logging():
    levels = {logger: logger.level for logger in map(logging.getLogger, ("", "agents", "bot", "storage"))}
    try:
        with mock.patch.object(logging.root, "handlers", []):
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
