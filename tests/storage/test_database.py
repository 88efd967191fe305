import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage import facts, migrate
from storage.database import open_database
from storage.errors import StorageUnavailable, WrongDatabase


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "test.db") as db:
        yield db


async def put(db, name, value="x", fail=False):
    async with db.transaction() as tx:
        await facts.put(tx, name, value)
        if fail:
            raise ValueError(name)


async def names(db):
    return {row[0] for row in await db.all("SELECT name FROM facts WHERE name != 'installation'")}


async def test_blocks_that_share_a_commit_succeed_or_fail_alone(db):
    outcomes = await asyncio.gather(*(put(db, str(n), fail=n % 3 == 0) for n in range(30)), return_exceptions=True)
    assert await names(db) == {str(n) for n in range(30) if n % 3}
    assert sum(isinstance(outcome, ValueError) for outcome in outcomes) == 10


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_statement_that_fails_undoes_its_own_block_alone(db, deferred):
    async def clash():
        async with db.transaction() as tx:
            await facts.put(tx, "b", "x")
            assert await facts.get(tx, "b") == "x"
            if deferred:
                tx.defer("INSERT INTO facts VALUES ('b', 'again')")
            else:
                await tx.execute("INSERT INTO facts VALUES ('b', 'again')")
                pytest.fail("`execute` must run its statement at once")

    outcomes = await asyncio.gather(put(db, "a"), clash(), put(db, "c"), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), sqlite3.IntegrityError, type(None)]
    assert await names(db) == {"a", "c"}


async def test_the_reader_sees_nothing_before_the_commit(db):
    async with db.transaction() as tx:
        await facts.put(tx, "a", "x")
        assert await names(db) == set()
    assert await names(db) == {"a"}


@pytest.mark.parametrize("turns", range(12))
async def test_a_block_cancelled_at_any_moment_is_whole_or_absent(db, turns):
    async def pair():
        async with db.transaction() as tx:
            await facts.put(tx, "a", "x")
            await facts.put(tx, "b", "x")

    task = asyncio.create_task(pair())
    for _ in range(turns):
        await db.value("SELECT 1")
    task.cancel()
    await put(db, "c")
    assert await names(db) in ({"c"}, {"a", "b", "c"})


async def test_on_a_full_disk_exactly_the_blocks_that_returned_are_stored(db):
    async with db.transaction() as tx:
        await tx.execute(f"PRAGMA max_page_count = {await tx.value('PRAGMA page_count') + 20}")
    sizes = [10, 10, 500_000, 10, 500_000, 10]
    outcomes = await asyncio.gather(*(put(db, str(n), "x" * s) for n, s in enumerate(sizes)), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {type(None), StorageUnavailable}
    assert await names(db) == {str(n) for n, outcome in enumerate(outcomes) if outcome is None}


async def test_erased_text_leaves_the_disk_after_a_scrub(db, tmp_path):
    await put(db, "a", "my secret diary " * 500)
    async with db.transaction() as tx:
        await facts.remove(tx, "a")
    assert await db.scrub()
    assert not any(b"secret diary" in path.read_bytes() for path in tmp_path.glob("test.db*"))


@pytest.mark.parametrize(
    ("script", "complaint"),
    [("PRAGMA user_version = 999", "newer Homeroom"), ("CREATE TABLE t (x)", "another program")],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, script, complaint):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(WrongDatabase, match=complaint):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_a_failed_migration_leaves_the_version_and_tables_as_they_were(tmp_path, monkeypatch):
    broken = tmp_path / "broken.sql"
    broken.write_text("CREATE TABLE half (x); nonsense;")
    monkeypatch.setitem(migrate.MIGRATIONS, migrate.LATEST + 1, broken)
    with pytest.raises(sqlite3.OperationalError):
        async with open_database(tmp_path / "test.db"):
            pass
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (migrate.LATEST,)
        assert not connection.execute("SELECT * FROM sqlite_master WHERE name = 'half'").fetchall()
