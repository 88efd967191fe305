"""The lock that keeps a data folder to one process."""

import contextlib
from collections.abc import Iterator

import filelock

from bot.config import Settings
from bot.errors import Refusal

# Long enough to outlast `is_running`, which takes the lock for an instant.
_WAIT_SECONDS = 0.5


def _lock(settings: Settings) -> filelock.BaseFileLock:
    return filelock.FileLock(settings.data_dir / "homeroom.lock")


@contextlib.contextmanager
def sole_process(settings: Settings) -> Iterator[None]:
    lock = _lock(settings)
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=_WAIT_SECONDS)
    except filelock.Timeout:
        raise Refusal(
            f"another Homeroom process is already running on {settings.data_dir}. Stop it, or set another data_dir."
        ) from None
    except OSError as error:
        raise Refusal(f"cannot use data_dir {settings.data_dir}: {error.strerror}. Choose another folder.") from None
    try:
        yield
    finally:
        lock.release()


def is_running(settings: Settings) -> bool:
    try:
        with _lock(settings).acquire(blocking=False):
            return False
    except filelock.Timeout:
        return True


def require_database(settings: Settings) -> None:
    if not settings.database_path.is_file():
        raise Refusal(f"there is no database in {settings.data_dir} yet. Start the bot once, or check data_dir.")
