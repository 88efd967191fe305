"""A consistent copy of the database, taken while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


def back_up(source: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    os.close(descriptor)
    partial = Path(name)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
            if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the copy failed SQLite's integrity check")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
