"""homeroom chat"""

import argparse
import sys

from bot.adapters.terminal.adapter import TerminalAdapter
from bot.adapters.terminal.console import Console, typed_lines
from bot.app import serve
from bot.cli.streams import reader_language
from bot.config import Settings
from bot.locales import Words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = Words("en")("core.terminal")


def terminal_adapter(settings: Settings, as_json: bool) -> TerminalAdapter:
    interactive, language = sys.stdin.isatty(), reader_language()
    console = Console(as_json=as_json, interactive=interactive)
    if interactive:
        words = Words(language)
        console.note("\n\n".join([words("core.hello"), words("core.welcome"), words("core.terminal")]) + "\n")
    return TerminalAdapter(settings.data_dir, typed_lines(), console, language, interactive)


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    await serve(settings, [terminal_adapter(settings, arguments.json)])
    return 0
