"""homeroom restore"""

import argparse
import sqlite3
import time
from pathlib import Path

from bot.cli.streams import print_json
from bot.config import Settings
from bot.datadir import sole_process
from bot.errors import Refusal
from storage.backup import restore
from storage.errors import WrongDatabase


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="FILE", help="a file written by `homeroom backup`")


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    with sole_process(settings):
        try:
            replaced = restore(arguments.path, settings.database_path, time.strftime("%Y%m%d-%H%M%S"))
        except WrongDatabase as error:
            raise Refusal(f"cannot restore {arguments.path}: {error}") from None
        except (OSError, sqlite3.DatabaseError) as error:
            raise Refusal(f"cannot write to {settings.data_dir}: {error}. Check the free space.") from None
    if arguments.json:
        print_json({"path": str(settings.database_path), "replaced": replaced and str(replaced)})
    else:
        print(
            "Restored." + (f" The database that was there is now {replaced}; delete it when sure." if replaced else "")
        )
    return 0
