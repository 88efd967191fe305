"""homeroom doctor"""

import argparse
import logging
import sys

from bot.cli.streams import print_json
from bot.config import Settings, find_config
from bot.diagnosis import examine

LOG_LEVEL = logging.CRITICAL
_SIGNS = {"ok": "✓", "skipped": "–", "warning": "!", "failed": "✗"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It asks each configured model one tiny question. It exits with 1 if any check fails."


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    failed = []
    async for finding in examine(settings, find_config(arguments.config)):
        if arguments.json:
            print_json({"check": finding.check, "status": finding.status, "detail": finding.detail})
        else:
            print(f"{_SIGNS[finding.status]} {finding.check}: {finding.detail}", flush=True)
        if finding.status == "failed":
            failed.append(finding.check)
    if failed:
        print(f"homeroom: these checks failed: {', '.join(failed)}.", file=sys.stderr)
    return 1 if failed else 0
