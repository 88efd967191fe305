import asyncio
import io
import json
import random
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bot.media import personal_export
from storage import allowance, page_gaps, people, personal_data, runs, tables
from storage.database import open_database
from storage.errors import StorageUnavailable
from storage.introspection import column_types, references_to
from storage.tables import POLICIES, WITH_PARENT, Policy, Untouched


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture
async def db(path):
    async with open_database(path) as db:
        yield db


async def meet(db, count):
    async with db.transaction() as tx:
        return [await people.meet(tx, "terminal", str(n), str(n), None) for n in range(count)]


async def add_photos(db, person, photos):
    async with db.transaction() as tx:
        essay_id = await tx.insert(
            "INSERT INTO essays (person_id, position, name, topic, text, state, cause_limit, created_at)"
            " VALUES (?, 0, '', '', '', 'waiting', 0, 0)",
            person.id,
        )
        for photo in photos:
            await tx.execute(
                "INSERT INTO essay_files (essay_id, name, media_type, data) VALUES (?, 'page.jpg', 'image/jpeg', ?)",
                *(essay_id, photo),
            )


async def forget(db, person, **options):
    await personal_data.erase_bulk(db, person.id)
    async with db.transaction() as tx:
        await personal_data.erase_own(tx, person)
        await personal_data.erase_if_unneeded(tx, person)
    return await personal_data.finish_erasure(db, **options)


def writers_on_disk(path):
    stored = b"".join(file.read_bytes() for file in path.parent.glob("test.db*"))
    return {int(number) for number in set(re.findall(rb"SECRET(\d+)_", stored))}


def churn(chance, crowd, count):
    """Statements that grow and shrink rows and index entries, which makes SQLite rebalance its pages."""
    for _ in range(count):
        writer = chance.choice(crowd)
        secret = f"SECRET{writer.id}_"
        yield (
            "INSERT INTO turns (person_id, session, asked, answered, private, created_at) VALUES (?, ?, ?, '', 0, 0)",
            (writer.id, f"{chance.random()}{secret}", secret * chance.choice([2, 20, 60, 120, 700])),
        )
        yield "UPDATE turns SET asked = '' WHERE id = (SELECT max(id) FROM turns) - ?", (chance.randrange(50),)


async def test_every_table_declares_what_retention_forget_and_mydata_do_to_it(db):
    found = await db.all("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    assert {row[0] for row in found} == POLICIES.keys(), "declare each table in storage/tables.py"
    cascading = {r.table for parent in POLICIES for r in await references_to(db, parent) if r.on_delete == "CASCADE"}
    for table, policy in POLICIES.items():
        assert set(policy.secret_columns) <= (await column_types(db, table)).keys()
        for rule in (policy.retention, policy.forget, policy.mydata):
            assert rule is not WITH_PARENT or table in cascading, f"{table} hangs from nothing"
            if isinstance(rule, str):
                assert await db.all(f"SELECT 1 FROM {table} WHERE {rule}", 0) == []


@pytest.mark.parametrize(("rule", "left"), [(Untouched("A login stays."), 1), (WITH_PARENT, 0)])
async def test_a_table_that_hangs_from_people_is_treated_as_declared(db, monkeypatch, rule, left):
    (ada,) = await meet(db, 1)
    async with db.transaction() as tx:
        await tx.execute("CREATE TABLE logins (person_id REFERENCES people ON DELETE CASCADE, hash, created_at)")
        await tx.execute("INSERT INTO logins VALUES (?, 'x', 0)", ada.id)
    policy = Policy(retention=rule, forget=rule, mydata="person_id = ?1", secret_columns=("hash",))
    monkeypatch.setitem(tables.POLICIES, "logins", policy)
    await personal_data.expire(db, 1e12)
    exported = await personal_data.own_rows(db, ada.id)
    assert [row async for row in exported["logins"]] == [{"person_id": ada.id, "created_at": 0}]
    assert await forget(db, ada)
    assert await db.value("SELECT count(*) FROM logins") == left


@pytest.mark.parametrize("seed", range(3))
async def test_no_erased_text_stays_or_comes_back_while_others_keep_writing(db, path, monkeypatch, seed):
    monkeypatch.setattr("storage.database._CHECKPOINT_BYTES", 100_000)
    chance, crowd = random.Random(seed), await meet(db, 8)
    while len(crowd) > 1:
        async with db.transaction() as tx:
            for statement, values in churn(chance, crowd, 150):
                await tx.execute(statement, *values)
        assert writers_on_disk(path) == {person.id for person in crowd}
        others = "SELECT * FROM turns WHERE person_id != ? ORDER BY id"
        leaver = crowd.pop(chance.randrange(len(crowd)))
        before = await db.all(others, leaver.id)
        assert await forget(db, leaver)
        assert writers_on_disk(path) == {person.id for person in crowd}
        assert await db.all(others, leaver.id) == before
    with closing(sqlite3.connect(path)) as fresh:
        assert fresh.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_leftovers_of_an_earlier_process_are_wiped_and_lookalike_files_are_not(path, monkeypatch):
    monkeypatch.setattr(page_gaps, "SWEEP_PAGES", 20)
    lookalikes = [bytes([page_type]) * 20_000 for page_type in (2, 5, 10, 13)]
    async with open_database(path) as db:
        keeper, *crowd = await meet(db, 8)
        await add_photos(db, keeper, lookalikes)
    with closing(sqlite3.connect(path)) as earlier, earlier:
        earlier.execute("PRAGMA secure_delete = ON")
        for statement in churn(random.Random(1), crowd, 900):
            earlier.execute(*statement)
        earlier.execute("DELETE FROM turns WHERE person_id != ?", (crowd[0].id,))
        (empty_page,) = earlier.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ratings'").fetchone()
    # Whether this churn leaves copies in the gaps depends on SQLite's version, so one is planted too.
    with path.open("r+b") as file:
        file.seek(empty_page * 4096 - 2000)
        file.write(b"SECRET99_")
    assert 99 in writers_on_disk(path)
    async with open_database(path) as db:
        assert await db.scrub()
        assert writers_on_disk(path) == {crowd[0].id}
        assert [row[0] for row in await db.all("SELECT data FROM essay_files")] == lookalikes
        assert await db.value("PRAGMA integrity_check") == "ok"


async def test_an_erasure_changes_few_pages_beyond_its_own(db, path):
    ada, bruno = await meet(db, 2)
    await add_photos(db, ada, [b"a" * 40_000])
    await add_photos(db, bruno, [b"b" * 4_000_000])
    await db.scrub()
    before = path.read_bytes()
    assert await forget(db, ada)
    after = path.read_bytes()
    assert sum(before[at : at + 4096] != after[at : at + 4096] for at in range(0, len(before), 4096)) < 25


async def test_an_erasure_that_a_backup_holds_up_says_so_and_blocks_no_writer(db, path):
    ada, bruno = await meet(db, 2)
    await add_photos(db, ada, [f"SECRET{ada.id}_".encode()])
    with closing(sqlite3.connect(path)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM people;")
        assert not await forget(db, ada, wait=0)
        assert "backup" in db.scrub_failure
        waiting = asyncio.create_task(personal_data.finish_erasure(db, wait=60))
        await add_photos(db, bruno, [b"b"])
        assert not waiting.done()
    assert await waiting
    assert (writers_on_disk(path), db.scrub_failure) == (set(), None)


async def test_an_erasure_needs_little_free_disk_and_a_failed_write_gives_the_log_back(db, path, monkeypatch):
    (ada,) = await meet(db, 1)
    await add_photos(db, ada, [b"a" * 1_000_000] * 20)
    sizes, note = [], page_gaps.PageGaps.note_logged_pages
    monkeypatch.setattr(
        page_gaps.PageGaps, "note_logged_pages", lambda gaps: (sizes.append(gaps.log_bytes), note(gaps))
    )
    assert await forget(db, ada)
    assert max(sizes) < 8_000_000
    (bruno,) = await meet(db, 1)
    async with db.transaction() as tx:
        await tx.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageUnavailable):
        await add_photos(db, bruno, [b"b" * 30_000_000])
    async with db.transaction():
        pass
    assert path.with_name("test.db-wal").stat().st_size == 0


async def test_an_export_comes_in_parts_within_the_limit_and_loses_nothing(db, monkeypatch):
    monkeypatch.setattr(personal_export, "_LARGEST_ZIP", 50_000)
    chance, (ada, bruno) = random.Random(1), await meet(db, 2)
    photos = [chance.randbytes(size) for size in (0, 20_000, 20_000, 48_976, 120_000, 5)]
    await add_photos(db, ada, photos)
    await add_photos(db, bruno, [b"not hers"])
    remarks = [chance.randbytes(300).hex() + '"é\n' for _ in range(250)]
    async with db.transaction() as tx:
        for remark in remarks:
            await runs.add_feedback(tx, ada.id, remark)
    record = {"version": 1, "classes": [], **await personal_data.own_rows(db, ada.id)}
    parts = [part async for part in personal_export.export_parts(db, record)]
    assert max(len(part.data) for part in parts) <= 50_000
    joined = b"".join(part.data for part in parts if part.name.startswith("my-data.zip."))
    data = json.loads(zipfile.ZipFile(io.BytesIO(joined)).read("my-data.json"))
    assert [row["text"] for row in data["feedback"]] == remarks
    files = {}
    for archive in (zipfile.ZipFile(io.BytesIO(part.data)) for part in parts if part.name.startswith("my-files")):
        for name in archive.namelist():
            whole = re.sub(r"\.\d{3}$", "", name)
            files[whole] = files.get(whole, b"") + archive.read(name)
    assert [files.pop(row["data"]) for row in data["essay_files"]] == photos
    assert files == {}


async def test_a_file_erased_during_an_export_is_not_replaced_by_somebody_elses(db):
    ada, bruno = await meet(db, 2)
    await add_photos(db, ada, [b"hers"])
    (row,) = [row async for row in (await personal_data.own_rows(db, ada.id))["essay_files"]]
    await forget(db, ada)
    await add_photos(db, bruno, [b"his"])
    assert await row["data"].read(db) is None


async def test_each_person_has_a_cap_on_kept_files_and_on_feedback(db):
    ada, bruno = await meet(db, 2)
    await add_photos(db, ada, [b"x" * 10])
    cap = allowance.KEPT_MEGABYTES
    assert await allowance.exceeded_megabytes(db, ada.id, cap << 20, teaches=False) == cap
    assert await allowance.exceeded_megabytes(db, ada.id, cap << 20, teaches=True) is None
    assert await allowance.exceeded_megabytes(db, bruno.id, cap << 20, teaches=False) is None
    for _ in range(allowance.DAILY_FEEDBACK):
        assert await allowance.may_send_feedback(db, ada.id)
        async with db.transaction() as tx:
            await runs.add_feedback(tx, ada.id, "More poems.")
    assert [await allowance.may_send_feedback(db, person.id) for person in (ada, bruno)] == [False, True]
