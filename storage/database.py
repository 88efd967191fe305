"""The SQLite file: one writer whose commits are shared, and a reader that sees only what is committed."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import aiosqlite

from storage.errors import StorageUnavailable
from storage.migrate import FORMAT_QUERY, check_format, migrate
from storage.page_gaps import PageGaps

log = logging.getLogger(__name__)

Row = sqlite3.Row
_Statement = tuple[str, Sequence[object]]

_PASSING_FAULTS = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_NOMEM,
}
_WRITER_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA temp_store = MEMORY;
PRAGMA wal_autocheckpoint = 0;
"""
_CHECKPOINT_BYTES = 4 * 1024 * 1024
_BUSY_MILLISECONDS = 5000
_CHECKPOINT_BUSY_MILLISECONDS = 50


@contextlib.contextmanager
def _naming_passing_faults() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS:
            raise StorageUnavailable(str(error)) from error
        raise


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, *values: object) -> list[Row]:
        with _naming_passing_faults():
            return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: object) -> Row | None:
        rows = await self.all(sql, *values)
        return rows[0] if rows else None

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return row[0] if row else None


class Transaction(Reader):
    """Its reads see its own writes, which nobody else sees before the commit."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self._deferred: list[_Statement] = []
        self.begun = False

    async def all(self, sql: str, *values: object) -> list[Row]:
        self.defer(sql, *values)
        return await self.run_deferred()

    async def execute(self, sql: str, *values: object) -> None:
        await self.all(sql, *values)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if statements := [(sql, values) for values in rows]:
            self._deferred += statements
            await self.run_deferred()

    def defer(self, sql: str, *values: object) -> None:
        """Run a statement together with the next one, or at the end of the block. If it fails, it fails there.

        This is for the few writes that every message makes, since a trip to SQLite's thread costs more than they do.
        """
        self._deferred.append((sql, values))

    async def run_deferred(self) -> list[Row]:
        statements, self._deferred = self._deferred, []
        if not statements:
            return []
        if not self.begun:
            self.begun, statements = True, [("SAVEPOINT block", ()), *statements]
        # aiosqlite has no public way to run several statements in one trip. With one trip for each, a reply in the
        # `chats` benchmark takes about 9% more processor time.
        connection: Any = self._connection
        with _naming_passing_faults():
            rows: list[Row] = await connection._execute(_run_in_order, connection._conn, statements)
        return rows

    async def insert(self, sql: str, *values: object) -> int:
        """Run an INSERT and return the `id` of its row."""
        return int(await self.value(f"{sql} RETURNING id", *values))

    async def change(self, sql: str, *values: object) -> int:
        """Run a statement and return how many rows it changed."""
        return len(await self.all(f"{sql} RETURNING 1", *values))


def _run_in_order(connection: sqlite3.Connection, statements: Sequence[_Statement]) -> list[Row]:
    return [connection.execute(*statement).fetchall() for statement in statements][-1]


class Database(Reader):
    def __init__(self, reader: aiosqlite.Connection, writer: aiosqlite.Connection, gaps: PageGaps) -> None:
        super().__init__(reader)
        self._writer = writer
        self._direct = Reader(writer)
        self._lock = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None
        self._gaps = gaps
        self._checkpoint_at_bytes = _CHECKPOINT_BYTES
        self._scrub_wanted = False
        self.scrub_failure: str | None = None
        """Why the last scrub left deleted rows on the disk, if it did."""

    @contextlib.asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, and on disk by the time the block ends. Never wait on the network inside it.

        Blocks that queue up together are savepoints of one commit, so a burst costs one fsync.
        """
        async with self._lock:
            if self._commit is None or not self._writer.in_transaction:
                self._commit = asyncio.create_task(self._commit_in_turn())
                self._commit.add_done_callback(lambda task: task.cancelled() or task.exception())
                await _to_the_end(self._direct.all("BEGIN IMMEDIATE"))
            commit, block = self._commit, Transaction(self._writer)
            try:
                yield block
                await block.run_deferred()
            except BaseException:
                if block.begun:
                    await _to_the_end(self._roll_back("ROLLBACK TO block"))
                raise
        await asyncio.shield(commit)

    async def scrub(self) -> bool:
        """Leave no byte of any deleted row on the disk. Return False if a reader or a disk fault stood in the way.

        The first call looks through the whole file, a stretch at a time. Later ones touch only what has been written.
        """
        while True:
            self._scrub_wanted, started = True, time.monotonic()
            try:
                async with self.transaction():
                    pass  # The checkpoint follows this block's commit.
            except StorageUnavailable as error:
                self.scrub_failure = str(error)
            if self.scrub_failure or self._gaps.swept:
                return not self.scrub_failure
            await asyncio.sleep(time.monotonic() - started)  # Others have the database for as long again.

    async def _commit_in_turn(self) -> None:
        async with self._lock:
            try:
                # A full disk makes SQLite roll the whole transaction back by itself.
                if self._commit is not asyncio.current_task() or not self._writer.in_transaction:
                    raise StorageUnavailable("the transaction was rolled back")
                await self._direct.all("COMMIT")
            except Exception:
                if self._commit is asyncio.current_task():
                    await self._roll_back("ROLLBACK")
                    await self._checkpoint()  # This gives a full disk the log's space back.
                raise
            else:
                if self._scrub_wanted or self._gaps.log_bytes >= self._checkpoint_at_bytes:
                    await self._checkpoint()
            finally:
                if self._commit is asyncio.current_task():
                    self._commit = None

    async def _checkpoint(self) -> None:
        """Move the log into the file and wipe those pages' gaps. SQLite's own checkpoints would not say which pages."""
        scrubbing, self._scrub_wanted = self._scrub_wanted, False
        try:
            await asyncio.to_thread(self._gaps.note_logged_pages)
            await self._empty_log()
            await self._direct.all("BEGIN IMMEDIATE")
            try:
                await asyncio.to_thread(self._gaps.wipe, sweep=scrubbing)
            finally:
                await self._roll_back("ROLLBACK")
                # A page in SQLite's cache still has its old gap, which the next change would write back.
                await self._direct.all("PRAGMA shrink_memory")
            if scrubbing:
                self.scrub_failure = None
        except (StorageUnavailable, sqlite3.Error, OSError) as error:
            log.debug("the checkpoint is put off: %s", error)
            if scrubbing:
                self.scrub_failure = str(error)
        self._checkpoint_at_bytes = self._gaps.log_bytes + _CHECKPOINT_BYTES

    async def _empty_log(self) -> None:
        # Every writer is waiting, so a long read, such as a backup, is not waited for.
        await self._direct.all(f"PRAGMA busy_timeout = {_CHECKPOINT_BUSY_MILLISECONDS}")
        try:
            if await self._direct.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                raise StorageUnavailable("the database is being read, perhaps by a backup")
        finally:
            await self._direct.all(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")

    async def _roll_back(self, statement: str) -> None:
        with contextlib.suppress(sqlite3.OperationalError):  # SQLite got there first
            await self._writer.execute_fetchall(statement)

    async def _settle(self) -> None:
        if self._commit:
            await asyncio.wait([self._commit])
        async with self._lock:
            pass


async def _to_the_end(step: Awaitable[object]) -> None:
    """Finish a step even when cancelled, so that the next holder of the lock finds a known state."""
    task = asyncio.ensure_future(step)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise


@contextlib.asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the file for writing, creating or upgrading it."""
    path.touch(mode=0o600)
    async with contextlib.AsyncExitStack() as stack:
        file = stack.enter_context(path.open("r+b", buffering=0))
        writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
        writer.row_factory = Row
        await writer.executescript("PRAGMA secure_delete = ON")  # Migrations delete things too.
        await migrate(writer)
        await writer.executescript(_WRITER_PRAGMAS)
        reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
        reader.row_factory = Row
        await reader.executescript("PRAGMA query_only = ON; PRAGMA temp_store = MEMORY;")
        database = Database(reader, writer, PageGaps(path, file, await Reader(writer).value("PRAGMA page_size")))
        stack.push_async_callback(database._settle)
        yield database


@contextlib.asynccontextmanager
async def open_for_reading(path: Path) -> AsyncIterator[Reader]:
    """Look at a database that another process may be serving."""
    async with aiosqlite.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, isolation_level=None) as connection:
        connection.row_factory = Row
        await connection.executescript("PRAGMA query_only = ON")
        (found,) = await connection.execute_fetchall(FORMAT_QUERY)
        check_format(*found)
        yield Reader(connection)
