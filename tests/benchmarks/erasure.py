"""/forget and /mydata on a store of a school's size, while other pupils keep asking for /help."""

import asyncio
import itertools
import random
import sqlite3
import time
from contextlib import closing

from tests.benchmarks import writing
from tests.benchmarks.figures import capped, reported
from tests.benchmarks.rig import open_rig

PUPILS, TURNS, ESSAYS, PHOTOS = 300, 150_000, 12_000, 600
_PHOTO_BYTES = 1_000_000
_LEAVERS_PHOTOS = {"Zanzibar": 5, "Quokka": 210}
"""Everything that a leaver wrote holds their word."""
_MOST_DELAY_SECONDS = 0.5


async def measure():
    async with open_rig(model_seconds=0) as rig:
        pupils, leavers = rig.people(PUPILS), {word: rig.telegram.person(word) for word in _LEAVERS_PHOTOS}
        async with rig.serving():
            await asyncio.gather(*(rig.ask(pupil, "What makes the sky blue?") for pupil in pupils))
            for word, person in leavers.items():
                await rig.ask(person, f"What makes a {word} blue?")
        path = rig.folder / "data" / "homeroom.db"
        _fill(path)
        assert all(_copies_on_disk(path, word) for word in leavers)
        figures, askers = [reported("The store", path.stat().st_size / 1e6, "MB")], itertools.cycle(pupils)
        async with rig.serving() as bot:
            await rig.ask(next(askers), "/help")

            async def beside_others(what, work):
                before, began = bot.written_bytes(), time.monotonic()
                working, waits = asyncio.ensure_future(work), []
                while not working.done():
                    waits.append(asyncio.create_task(rig.ask(next(askers), "/help")))
                    await asyncio.wait([working], timeout=0.1)
                await working
                figures.append(reported(what, time.monotonic() - began, "s"))
                written = (bot.written_bytes() - before) / 1e6
                longest = max(await asyncio.gather(*waits))
                figures.append(capped("… longest wait for /help", longest, "ms", _MOST_DELAY_SECONDS))
                figures.append(reported("… written", written, "MB"))

            async def forget(person):
                await rig.ask(person, "/forget confirm", "erased")

            async def export(person):
                person.send("/mydata")
                await rig.telegram.until(lambda: _bytes_sent_to(person) >= 210 * _PHOTO_BYTES, 120)

            await beside_others("Looking through the whole file, after a start", forget(rig.telegram.person("New")))
            await beside_others("Nothing else, for comparison", asyncio.sleep(5))
            await beside_others("/mydata with 210 MB of photos", export(leavers["Quokka"]))
            figures.append(reported("… peak memory of the bot", bot.own_megabytes(), "MB"))
            for word, person in leavers.items():
                await beside_others(f"/forget with {_LEAVERS_PHOTOS[word]} MB of photos", forget(person))
                left = await asyncio.to_thread(_copies_on_disk, path, word)
                figures.append(capped("… copies of their text left on disk", left, "", 0))
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return figures


def _bytes_sent_to(person):
    return sum(len(file.data) for file in person.replies.files)


def _fill(path):
    """Add a year's use, in mixed order and with no wiping, so that copies of rows are left in the pages' gaps."""
    chance = random.Random(1)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        words = {
            person_id: next((word for word in _LEAVERS_PHOTOS if word in asked), "")
            for person_id, asked in db.execute("SELECT person_id, asked FROM turns")
        }
        writers = list(words)
        for number in range(TURNS):
            writer = chance.choice(writers)
            turn = (writer, f"chat {writer}", f"{words[writer]} {number}?", writing.ANSWER * chance.randrange(1, 9))
            db.execute(
                "INSERT INTO turns (person_id, session, asked, answered, private, created_at)"
                " VALUES (?, ?, ?, ?, 0, 0)",
                turn,
            )
            if number % 10 == 0:
                db.execute("UPDATE turns SET answered = ? WHERE id = ?", (writing.ANSWER, chance.randrange(number + 1)))
        others = [writer for writer in writers if not words[writer]]
        essays = [(chance.choice(writers), False) for _ in range(ESSAYS)]
        essays += [(chance.choice(others), True) for _ in range(PHOTOS)]
        essays += [(writer, True) for writer in writers for _ in range(_LEAVERS_PHOTOS.get(words[writer], 0))]
        chance.shuffle(essays)
        text = writing.essay(0) * 2
        for writer, has_photo in essays:
            essay_id = db.execute(
                "INSERT INTO essays (person_id, position, name, topic, text, state, cause_limit, created_at)"
                " VALUES (?, 0, '', '', ?, 'read', 0, 0)",
                (writer, text.replace("during", words[writer] or "during")),
            ).lastrowid
            if has_photo:
                db.execute(
                    "INSERT INTO essay_files (essay_id, name, media_type, data)"
                    " VALUES (?, 'page.jpg', 'image/jpeg', ?)",
                    (
                        essay_id,
                        words[writer].encode().join(chance.randbytes(2000) for _ in range(_PHOTO_BYTES // 2000)),
                    ),
                )


def _copies_on_disk(path, word):
    copies = 0
    for file in path.parent.iterdir():
        if file.is_file():
            with file.open("rb") as opened:
                tail = b""
                while chunk := opened.read(1 << 24):
                    copies += (tail + chunk).count(word.encode())
                    tail = chunk[1 - len(word) :]
    return copies
