"""Consistent copies of the database, taken while it is in use, and the way back from one."""

import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import filelock

from storage.errors import WrongDatabase
from storage.migrate import FORMAT_QUERY, check_format

# Version 0.1.0 named a partial copy after its target.
_PARTIAL_NAME = re.compile(r"\.homeroom(-partial|-\d{8}-\d{6}\.db|\.restoring)\.\w{8}")


def verify(path: Path) -> None:
    """Raise WrongDatabase unless this is a whole Homeroom database that this code can open."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as connection:
            application_id, version, _ = connection.execute(FORMAT_QUERY).fetchone()
            check_format(application_id, version, tables=1)
            if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise WrongDatabase("it fails SQLite's integrity check. Restore a backup.")
    except sqlite3.DatabaseError as error:
        raise WrongDatabase(f"{error}. Use a file written by `homeroom backup`.") from None


def back_up(source: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    with _partial_file(target.parent) as partial:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        verify(partial)
        with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            # A restored copy hands out row ids again, and job ids made from them must not meet the old ones.
            copy.execute("UPDATE facts SET value = lower(hex(randomblob(4))) WHERE name = 'installation'")
            copy.execute("DELETE FROM facts WHERE name = 'running'")
        partial.replace(target)


@contextmanager
def _partial_file(folder: Path) -> Iterator[Path]:
    """Yield a private file to write into. Its lock shows other backups that it is not abandoned."""
    remove_abandoned(folder)
    partial = folder / f".homeroom-partial.{secrets.token_hex(4)}"
    try:
        with filelock.FileLock(f"{partial}.lock"):
            partial.touch(mode=0o600)
            yield partial
    finally:
        _remove_with_companions(partial)


def remove_abandoned(folder: Path) -> None:
    """Remove the partial copies that killed backups and restores left in a folder."""
    for partial in folder.glob(".homeroom*"):
        if _PARTIAL_NAME.fullmatch(partial.name):
            with suppress(OSError):  # It is still being written, or it is another user's.
                with filelock.FileLock(f"{partial}.lock", blocking=False):
                    pass
                _remove_with_companions(partial)


def _remove_with_companions(partial: Path) -> None:
    for suffix in ("-journal", "-wal", "-shm", "", ".lock"):
        Path(f"{partial}{suffix}").unlink(missing_ok=True)


def restore(source: Path, live: Path, label: str) -> Path | None:
    """Put a backup in place. What was there, with its log, is moved beside it and its path returned."""
    verify(source)
    incoming, replaced = live.with_suffix(".restoring"), live.with_stem(f"replaced-{label}")
    back_up(source, incoming)
    for suffix in ("-shm", "-wal", ""):
        if (old := Path(f"{live}{suffix}")).exists():
            old.rename(f"{replaced}{suffix}")
    incoming.replace(live)
    return replaced if replaced.exists() else None
