import asyncio
import json
from pathlib import Path

import pytest

from bot.cli.grade_batch import in_order
from tests.fakes import documents as make
from tests.fakes.documents import ESSAY, TOPIC


def rows_of(finished):
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in finished.stdout.splitlines()]


def write_rows(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def test_a_folder_of_every_kind_is_graded_in_order_and_exported(homeroom):
    files = {
        "1.txt": make.wrapped().encode("cp1252"),
        "2.docx": make.docx(),
        "3.pdf": make.pdf(),
        "4.zip": make.archive({"山田太郎.odt": make.odt(), "__MACOSX/._山田太郎.odt": "x"}, "shift_jis"),
        "10.pdf": make.scanned_pdf(),
        "=11.docx": make.docx()[:200],
        ".DS_Store": b"x",
    }
    Path("class").mkdir()
    for name, data in files.items():
        Path("class", name).write_bytes(data)
    Path("more.jsonl").write_text(json.dumps({"id": 7, "text": ESSAY}) + "\nnot json\n")

    arguments = ("class", "more.jsonl", "--topic", TOPIC, "--export", "notes.csv", "--json")
    finished = homeroom("grade", *arguments, LC_ALL="fr_FR.UTF-8")

    rows = {row["id"]: row for row in rows_of(finished)}
    graded = ["1.txt", "2.docx", "3.pdf", "4.zip/山田太郎.odt", 7]
    assert list(rows) == [*graded[:4], "10.pdf", "=11.docx", 7, "line 2"]
    assert len({(rows[name]["status"], rows[name]["total"]) for name in graded}) == 1
    assert rows[7]["status"] == "graded" and list(rows[7]["criteria"]) == ["relevance", "grammar", "structure", "depth"]
    unmarked = [(rows[name]["status"], rows[name]["total"]) for name in ("10.pdf", "=11.docx", "line 2")]
    assert unmarked == [("needs_teacher", None), ("refused", None), ("refused", None)]
    assert rows[7]["flags"] == ["similar"] and rows["1.txt"]["similar_to"] == graded[1:]
    assert len({tuple(row) for row in rows.values()}) == 1
    assert "8/8" in finished.stderr
    exported = Path("notes.csv").read_text(encoding="utf-8")
    assert exported.startswith("\ufeffCopie;Note /20;") and "\n'=11.docx;;" in exported


async def test_a_teachers_rubric_and_marks_with_a_model_and_duplicates_graded_once(homeroom, model):
    model.respond = lambda asked: {"level": 4, "comment": "Good."}
    Path("rubric.txt").write_text('Voice 100%: says "I" and {means} it')
    essays = [f"{ESSAY} I have worn one for {years} years." for years in range(10)]
    write_rows("marks.jsonl", [{"text": text, "prompt": TOPIC, "mark": 0.5} for text in essays])
    write_rows("essays.jsonl", [{"id": str(number), "text": ESSAY, "prompt": TOPIC} for number in range(20)])
    arguments = ("essays.jsonl", "--rubric", "rubric.txt", "--marks", "marks.jsonl", "--json")
    environment = {"HOMEROOM_MODEL__NAME": "scripted", "HOMEROOM_MODEL__BASE_URL": model.url}

    finished = await asyncio.to_thread(homeroom, "grade", *arguments, **environment)

    assert [row["criteria"]["Voice"]["score"] for row in rows_of(finished)] == [0.5] * 20
    assert "Adapted to 10 of your marks" in finished.stderr
    assert len(model.requests) == len(essays) + 1
    assert 'says "I" and {means} it' in model.requests[0].text


def test_the_teachers_words_average_and_three_marks_set_the_scale(homeroom):
    texts = [ESSAY, ESSAY[: len(ESSAY) // 2] + " I dont know.", ESSAY[len(ESSAY) // 3 :]]
    write_rows("essays.jsonl", [{"id": number, "text": text} for number, text in enumerate(texts)])
    write_rows("marks.jsonl", [{"text": text, "mark": mark} for text, mark in zip(texts, (0.3, 0.1, 0.2), strict=True)])

    def graded(*options):
        return rows_of(homeroom("grade", "essays.jsonl", "--topic", TOPIC, "--json", *options))

    plain = graded("--annotated", "class.html")
    assert {"quote": "dont", "replacement": "don't", "kind": "punctuation"} in plain[1]["corrections"]
    assert all(each["text"] and each["quote"] in ESSAY for each in (*plain[0]["strengths"], *plain[0]["next_steps"]))
    assert Path("class.html").read_text(encoding="utf-8").count("<article>") == 3
    assert graded("--words", "800")[0]["total"] < plain[0]["total"] - 0.2
    assert graded("--average", "10/20")[0]["total"] == pytest.approx(plain[0]["total"] - 0.1, abs=0.001)
    assert sum(row["total"] for row in graded("--marks", "marks.jsonl")) == pytest.approx(0.6, abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "no such file"),
        (["essay.txt", "--export", "marks.pdf"], ".xlsx or .csv"),
        (["essay.txt", "--words", "0"], "--words must be"),
        (["essay.txt", "--average", "25"], "12/20"),
        (["essay.txt", "--match", "Plot=depth"], "Name a criterion"),
        (["essay.txt", "--marks", "marks.jsonl"], "line 1"),
    ],
)
def test_a_refusal_is_one_line(homeroom, arguments, cause):
    Path("essay.txt").write_text(ESSAY, encoding="utf-8")
    write_rows("marks.jsonl", [{"text": ESSAY, "mark": 15}])
    finished = homeroom("grade", *arguments, "--json")
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (1, "", 1)
    assert cause in finished.stderr


async def test_work_is_bounded_and_comes_back_in_order():
    started = []

    async def step(number):
        started.append(number)
        await asyncio.sleep(0.002 * (-number % 3))
        return number

    seen = [(number, len(started) - number) async for number in in_order(map(step, range(12)), 3)]
    assert [number for number, _ in seen] == list(range(12))
    assert max(ahead for _, ahead in seen) == 3
