"""Walks every command and button as a pupil, another class's teacher and a stranger."""

import itertools
import pickle
import re
import time

import pytest

from agents.isolation.pool import IsolationPool
from bot.commands.table import BUTTONS, COMMANDS
from bot.messages import Chat, Incoming, Sender
from tests.fakes.classwork import NAMES, essay, zipped

ADA, BRUNO = NAMES[:2]
GUARDED = (
    "classes",
    "pupils",
    "assignments",
    "pupil_deadlines",
    "submissions",
    "marks",
    "co_teachers",
    "assignment_files",
    "essays",
    "grades",
    "exercises",
)
SECRETS = ("Zanzibar", "Quokka", "Xylophone", "13.7", "Wombat", "Marmalade")
# These act on their sender alone, and would end the walk early.
ON_ONESELF = ("forget", "language")


@pytest.fixture(autouse=True)
def each_page_is_typeset_once(monkeypatch):
    """The walk asks for the same sheets and cards many times, and an isolated call depends on its arguments alone."""
    run, results = IsolationPool.run, {}

    async def remembering(pool, *call, **options):
        if (key := pickle.dumps(call)) not in results:
            results[key] = pickle.dumps(await run(pool, *call, **options))
        return pickle.loads(results[key])

    monkeypatch.setattr(IsolationPool, "run", remembering)


@pytest.fixture
async def busy_room(room):
    """9B holds a released mark, a draft, an unmatched upload, an unpublished assignment and a request to erase."""
    school = room.school
    await room.teach("/roster Quokka Smith")
    await school.say(f"/join {room.code} {ADA}", by=ADA)
    await school.say(f"/join {room.code} {BRUNO}", by=BRUNO)
    await room.assign()
    await school.say(f"/submit {essay(1)} Zanzibar is far.", by=ADA)
    await room.teach("/review")
    for button, typed in (("Change score", "13.7"), ("Edit comment", "Xylophone")):
        await room.press(button)
        await room.teach(typed)
    await room.press("Approve")
    await room.release()
    await school.attach("w.zip", zipped({"Quokka Smith.txt": essay(2), "Wombat.txt": essay(3)}), "/collect", by="Grey")
    await school.say("/forget confirm", by=ADA)
    await school.say(f"/grade {essay(4)} Zanzibar is far.", by=ADA)
    await room.teach("/assign Marmalade due in 9 days")
    await school.say("/teacher Rival")
    await school.say("/class Other", by="Rival")
    return room


async def snapshot(school):
    tables = {table: [tuple(row) for row in await school.db.all(f"SELECT * FROM {table}")] for table in GUARDED}
    tables["roles"] = [
        tuple(row) for row in await school.db.all("SELECT id, role FROM people WHERE role != 'stranger'")
    ]
    return tables


def everything_in(heard):
    files = [path.read_bytes().decode("latin-1") for printed in heard for path in printed.files]
    return "\n".join([*(f"{printed.text}{printed.buttons}" for printed in heard), *files])


def secrets_in(text):
    """A timestamp such as 1798189713.72 is not the mark 13.7."""
    text = re.sub(r"\b\d{10}\.\d+", " ", text)
    return [secret for secret in SECRETS if secret in text]


def attempts():
    for name in COMMANDS.keys() - ON_ONESELF:
        for argument in ("", "1", "9B", ADA):
            yield {"text": f"/{name} {argument}"}
            yield {"text": "/cancel"}
    for name in BUTTONS.keys() - ON_ONESELF:
        for arguments in ("", "1", "2", "3", "1:1", "2:1:1", "3:1", "1:sure", "1:conversation:0", "1:999", "x:-1"):
            yield {"button": f"{name}:{arguments}"}
        yield {"text": "15"}


@pytest.mark.parametrize("intruder", [BRUNO, "Rival", "Stranger"])
async def test_nothing_of_a_class_is_shown_or_changed(busy_room, intruder):
    school, keys = busy_room.school, itertools.count()
    before, seen = await snapshot(school), len(school.printed)
    sender, chat = Sender(id=intruder.casefold(), name=intruder), Chat(id=intruder.casefold(), kind="private")
    for fields in attempts():
        # Rival may do as they like with a class of their own.
        if intruder == "Rival" and re.match(r"/(class|roster|assign) .|class_\w+:2", next(iter(fields.values()))):
            continue
        sent = Incoming(
            platform="terminal", key=str(next(keys)), chat=chat, sender=sender, sent_at=time.time(), **fields
        )
        await school.app.scheduler.receive([sent])
        await school.app.scheduler.settled()
    after = await snapshot(school)
    for table, rows in before.items():
        mine = [row for row in rows if "Other" not in row]
        assert [row for row in after[table] if row in mine] == mine, table
    assert (after["marks"], after["roles"]) == (before["marks"], before["roles"])
    added = await school.db.all(
        "SELECT name FROM submissions JOIN pupils ON pupils.id = pupil_id WHERE submissions.id > ?",
        len(before["submissions"]),
    )
    assert {row[0] for row in added} <= {intruder}
    heard = [printed for printed in school.printed[seen:] if printed.to == intruder.casefold()]
    shown = everything_in(heard)
    assert secrets_in(shown) == [] and busy_room.code not in shown
    assert "13.7" in secrets_in(" ".join(printed.text for printed in school.printed[:seen]))
    assert "Something went wrong" not in shown
    assert len(heard) > (3 if intruder == "Stranger" else 300)
