"""homeroom backup"""

import argparse
import sqlite3
import time
from pathlib import Path

from bot.cli.streams import print_json
from bot.config import Settings
from bot.datadir import require_database
from bot.errors import Refusal
from storage.backup import back_up, verify
from storage.errors import WrongDatabase


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a file to write, or a folder to put a dated file in")


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    require_database(settings)
    target = Path(arguments.path)
    if target.is_dir() or arguments.path.endswith(("/", "\\")):
        target /= time.strftime("homeroom-%Y%m%d-%H%M%S.db")
    if target.exists() and target.stat().st_size:
        _check_replaceable(target, settings.database_path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        back_up(settings.database_path, target)
    except WrongDatabase as error:
        raise Refusal(f"cannot back up {settings.database_path}: {error}") from None
    except (OSError, sqlite3.DatabaseError) as error:
        raise Refusal(f"cannot write {target}: {error}. Check the path and the free space.") from None
    if arguments.json:
        print_json({"path": str(target.absolute()), "bytes": target.stat().st_size})
    else:
        print(f"Backed up to {target}.")
    return 0


def _check_replaceable(target: Path, live: Path) -> None:
    if target.samefile(live):
        raise Refusal(f"{target} is the live database. Name another file.")
    try:
        verify(target)
    except WrongDatabase:
        raise Refusal(f"{target} exists and is not a Homeroom backup, so it was left alone. Name another.") from None
