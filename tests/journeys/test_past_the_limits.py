"""Input past a limit of docs/limits.md, sent to `homeroom run`, is refused for little time and memory."""

# ruff: noqa: F811

import os
import re
import sys
from pathlib import Path

import pytest

from tests.fakes import documents
from tests.fakes.classwork import TOPIC, essay, zipped
from tests.fakes.telegram_school import homeroom_run, telegram  # noqa: F401

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"), pytest.mark.timeout(600)]

PATIENCE = 120
# Processor time, which a busy machine does not stretch. The first use of a pool process pays for its imports.
MOST_SECONDS = 5
MOST_MEGABYTES = 512


def many(count):
    return zipped({f"{number}.txt": "An essay." for number in range(count)})


def swollen(files, megabytes):
    return documents.archive({f"{number}.txt": b" " * (megabytes << 20) for number in range(files)})


def nested_xml(depth):
    return documents.docx(body="<w:sdt>" * depth + "</w:sdt>" * depth)


def entities():
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    return documents.archive({"word/document.xml": f'<!DOCTYPE d [<!ENTITY e0 "ha">{levels}]><d>&e9;</d>'})


def table(rows):
    return "Name\n" + "".join(f"Pupil {number}\n" for number in range(rows))


FILES = [
    ("/submit", "large.txt", lambda: b"a" * ((20 << 20) + 1), "the limit is 20 MB"),
    ("/submit", "wordy.txt", lambda: b"word " * 4_000_000, "the limit is 20,000 words"),
    ("/submit", "one-word.txt", lambda: b"a" * (19 << 20), "the limit is 20,000 words"),
    ("/submit", "pages.pdf", lambda: documents.pdf(["A page."], after="#pagebreak()\n" * 501), "is 500 pages"),
    ("/submit", "swollen.docx", lambda: documents.docx([" " * (31 << 20)]), "the limit is 30 MB"),
    ("/submit", "nested.docx", lambda: nested_xml(100_000), "Nothing was handed in"),
    ("/submit", "entities.docx", entities, "Nothing was handed in"),
    ("/submit", "nested.rtf", lambda: b"{\\rtf1 " + b"{" * 1_000_000, "Nothing was handed in"),
    ("/grade", "many.zip", lambda: many(201), "the limit is 200"),
    ("/grade", "swollen.zip", lambda: swollen(4, 16), "the limit is 60 MB"),
    ("/grade", "nested.zip", lambda: zipped({"inner.zip": many(2)}), "It is a ZIP file"),
    ("/collect", "many.zip", lambda: many(501), "the limit is 500"),
    ("/collect", "more.zip", lambda: many(20_000), "too many files"),
    ("/collect", "swollen.zip", lambda: swollen(11, 19), "the limit is 200 MB"),
    ("/roster", "rows.csv", lambda: table(50_001), "the limit is 50,000 rows"),
    ("/roster", "pupils.csv", lambda: table(501), "at most 500 pupils"),
    ("/rubric", "long.txt", lambda: "Ideas 50%: clear\n" * 2_000, "the limit is 20"),
    ("/curriculum", "long.txt", lambda: b"word " * 100_001, "the limit is 100,000 words"),
]
TEXTS = [
    ("/rubric " + "\n".join(f"Skill {letter} 5%" for letter in "ABCDEFGHIJKLM"), "at most 12 criteria"),
    ("/assign " + "topic " * 501, "at most 3000 characters"),
    ("/exercise " + "sums " * 1201, "over 6000 characters"),
    ("/exercise 9999 questions on fractions", "at most 30 questions"),
    ("/verse haiku\n" + "a line\n" * 61, "up to 60 lines"),
]
ANSWERS = [("1+" * 300 + "1", "too long"), ("(" * 21 + "1" + ")" * 21, "too many brackets"), ("9^9^9^9", "too large")]


def family(process_id):
    children = (path.read_text().split() for path in Path(f"/proc/{process_id}/task").glob("*/children"))
    return [process_id, *(child for found in children for child in found)]


def seconds_used(process_id):
    """With its children, alive or ended."""
    stats = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family(process_id))
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process_id):
    statuses = (Path(f"/proc/{each}/status").read_text() for each in family(process_id))
    return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) >> 10


async def test_input_past_a_limit_is_refused_cheaply_and_the_bot_goes_on(telegram, tmp_path):
    teacher, ada = telegram.person("Grey"), telegram.person("Ada")
    async with homeroom_run(telegram, tmp_path / "run.log", HOMEROOM_LIMITS__DAILY_REQUESTS="3") as process:
        await process.logged("serving telegram")

        async def refused(person, words):
            before = seconds_used(process.child.pid)
            try:
                await person.reply(words, PATIENCE)
            except TimeoutError:
                pytest.fail(f"expected {words!r}, and last heard {person.replies[-1].text[:300]!r}")
            assert seconds_used(process.child.pid) - before < MOST_SECONDS, words
            assert peak_megabytes(process.child.pid) < MOST_MEGABYTES, words

        for text in (re.search(r"on Telegram: (\S+)", process.log)[1], "/class 9B", f"/assign {TOPIC} due in 5 days"):
            teacher.send(text)
        code = re.search(r"/join (\S+)", (await teacher.reply("/join", PATIENCE)).text)[1]
        await teacher.reply("Is this right?", PATIENCE)
        teacher.press("Set it")
        ada.send(f"/join {code}")
        await teacher.reply("It is set", PATIENCE)
        await ada.reply("You have joined", PATIENCE)

        for command, name, make, words in FILES:
            person = ada if command == "/submit" else teacher
            person.attach(name, make(), command)
            await refused(person, words)
        for text, words in TEXTS:
            teacher.paste(text)
            await refused(teacher, words)
        ada.send("/practice fractions")
        for text, words in ANSWERS:
            ada.send(text)
            await refused(ada, words)

        # Limits of rate and number.
        for number in range(11):
            ada.send(f"/submit {essay(number)}")
        await ada.reply("already handed this in 10 times", PATIENCE)
        for _ in range(4):
            ada.send("/poem Paris haiku")
        await ada.reply("used today's 3 requests", PATIENCE)
        assert ada.replies.text.count("Handed in (receipt") == 10
        assert "ERROR" not in process.log


async def test_many_large_files_at_once_are_all_answered_in_bounded_memory(telegram, tmp_path):
    people, bulk = [telegram.person(f"Pupil {number}") for number in range(16)], os.urandom(19 << 20)
    async with homeroom_run(telegram, tmp_path / "run.log", HOMEROOM_ACCESS__OPEN="true") as process:
        await process.logged("serving telegram")
        for person in people:
            person.attach("essay.docx", b"PK\x03\x04" + bulk, "/grade")
        for person in people:
            await person.reply("cut off", PATIENCE)
        assert peak_megabytes(process.child.pid) < MOST_MEGABYTES
