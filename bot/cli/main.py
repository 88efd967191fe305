"""Parses the command line. Only the chosen subcommand's module is imported, which keeps `--help` instant.

A subcommand's module has `add_arguments(parser)` and `async def run(arguments, settings) -> int`.
"""

import argparse
import importlib
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

from agents.third_party_tracing import switch_off_langsmith
from bot.errors import Refusal

SUBCOMMANDS = {
    "chat": "talk to the bot in this terminal",
    "run": "serve every platform that has a token",
    "demo": "serve the desk with a made-up class, until stopped",
    "init": "set up by answering a few questions",
    "doctor": "check every setting and service",
    "backup": "copy the database, even while the bot runs",
    "restore": "put a backup in place of the database",
    "status": "show queues, latency, tokens and failures; exit with 1 when unhealthy",
    "grade": "grade documents, folders, ZIP files or JSON lines",
    "evaluate": "measure the grader's agreement with human scores",
    "exercise": "write one exercise with its key",
    "poem": "write one weather poem",
    "check answers": "check mathematical answers against their keys",
    "check verse": "check poems against their forms",
    "worker": "run agent jobs for a Temporal cluster",
    "mlflow log": "log and register the grader in MLflow",
}
_GROUPS = {"check": "check answers or verse", "mlflow": "work with MLflow"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def build_parser(words: list[str]) -> argparse.ArgumentParser:
    """The whole list of subcommands, with the arguments of the one that `words` names."""
    parser = _Parser(prog="homeroom", description="A classroom bot for Telegram and Discord.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    choices = {"": parser.add_subparsers(title="commands", metavar="COMMAND")}
    for name, summary in SUBCOMMANDS.items():
        group, _, last = name.rpartition(" ")
        if group not in choices:
            choices[group] = choices[""].add_parser(group, help=_GROUPS[group]).add_subparsers(required=True)
        subparser = choices[group].add_parser(last, help=summary, description=summary.capitalize() + ".")
        if words[: len(name.split())] == name.split():
            module = importlib.import_module(f"bot.cli.{name.replace(' ', '_')}")
            module.add_arguments(subparser)
            subparser.add_argument("--json", action="store_true", help="print JSON lines and nothing else")
            subparser.add_argument("--config", type=Path, metavar="FILE", help="read this config.toml")
            subparser.set_defaults(module=module)
    return parser


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    switch_off_langsmith()
    try:
        parser = build_parser(words)
        arguments = parser.parse_args(words)
        if arguments.version:
            from importlib.metadata import version

            print(f"homeroom {version('homeroom')}")
        elif "module" in arguments:
            return _run(arguments)
        else:
            parser.print_help()
    except Refusal as refusal:
        print("homeroom:", *str(refusal).split(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _run(arguments: argparse.Namespace) -> int:
    import asyncio
    import gc
    import logging

    from bot.config import load_settings
    from bot.logs import configure_logging

    module = arguments.module
    settings = load_settings(arguments.config) if getattr(module, "NEEDS_SETTINGS", True) else None
    configure_logging(settings.secrets() if settings else [], getattr(module, "LOG_LEVEL", logging.WARNING))
    gc.freeze()  # or every full collection, and the exit, would walk all the modules for a tenth of a second
    gc.set_threshold(5000)  # at the usual 700, one burst of messages brings on several full collections
    return int(asyncio.run(module.run(arguments, settings)))
