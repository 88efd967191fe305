import asyncio
import csv
import io
import json
import re
from pathlib import Path

import pytest

from agents.grading.rubric import Scale
from agents.isolation.pool import IsolationPool
from bot.cli.grade_marks import read_marks
from bot.cli.marked_essays import read_marked_essays
from bot.cli.streams import read_json_lines
from bot.errors import Refusal
from bot.locales import Words
from tests.fakes.documents import SAMPLES

LEVELS = [0, 1, 2, 3, 4] * 2


def essay(level):
    return f"Élève numéro {level} : je pense que les écoles doivent changer; c’est mon avis.\nVoilà pour le reste."


def spreadsheet(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    Path("marks.csv").write_bytes(text.getvalue().encode(encoding))
    return Path("marks.csv")


@pytest.fixture
async def pool():
    pool = IsolationPool()
    yield pool
    await pool.close()


async def test_the_configured_model_is_measured_overall_and_per_trait(homeroom, model):
    scale = {"min": 1, "max": 5, "step": 1}
    rows = [
        {
            "text": essay(level),
            "prompt": "L’école",
            "scores": {"overall": level + 1, "organization": 5 - level},
            "scale": {"overall": scale, "organization": scale},
        }
        for level in LEVELS
    ]
    Path("essays.jsonl").write_text("\n".join([*map(json.dumps, rows), "{broken"]))
    model.respond = lambda asked: {"level": int(re.search(r"numéro (\d)", asked.text)[1]), "comment": "Vu."}
    settings = {"HOMEROOM_MODEL__NAME": "scripted", "HOMEROOM_MODEL__BASE_URL": model.url}
    run = await asyncio.to_thread(homeroom, "evaluate", "essays.jsonl", "--json", **settings)
    evaluation = json.loads(run.stdout)
    overall, trait = evaluation["figures"]
    assert (evaluation["engine"], evaluation["essays"]) == ("scripted", 10)
    assert (overall["kappa"], overall["interval"], overall["word_count"]) == (1, [1, 1], 0)
    assert (trait["compared_with"], trait["kappa"]) == ("structure", -1)
    assert "Rows skipped: 1 (11)" in run.stderr


def test_essays_without_a_total_count_as_the_lowest_mark(homeroom):
    run = homeroom("evaluate", spreadsheet([["text", "mark /4"], *([essay(level), level] for level in LEVELS)]))
    assert re.search(r"overall +total +10 +0\.00", run.stdout)
    assert "count as the lowest mark: 10" in run.stdout


@pytest.mark.parametrize(
    ("heading", "marks", "options"),
    [
        ("Mark", ["5", "10", "15"], {}),
        ("Note /20", ["5", "10,0", "15"], {"delimiter": ";", "encoding": "cp1252"}),
        ("SCORE", ["10/40", "20/40", "30/40"], {"delimiter": "\t", "encoding": "utf-16"}),
        ("Score (%)", ["25", "50", "75"], {"encoding": "utf-8-sig"}),
        ("Grade", ["D", "c", "B+"], {}),
    ],
)
async def test_a_teachers_spreadsheet_is_read_as_it_was_saved(pool, heading, marks, options):
    rows = [["Class 9B"], [], ["Name", "Texte", heading], *(["Zoé", essay(1), mark] for mark in [*marks, "abs"])]
    essays, notes = await read_marked_essays(spreadsheet(rows, **options), None, pool)
    assert [(each.text, each.marks["overall"].share) for each in essays] == [(essay(1), n / 4) for n in (1, 2, 3)]
    assert "Rows skipped: 1 (7)" in notes[-1]


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("a.csv", "name,age\nAna,14\n", "Name one column `text`"),
        ("a.csv", "text,mark\nHello,\n", "fewer than two"),
        ("a.xlsx", "", "nothing in it"),
        ("a.jsonl", '{"text": "Hi", "mark": 14}\n{"text": 3, "scores": []}\n', "from 0 to 1"),
    ],
)
async def test_a_file_without_marked_essays_is_refused_with_a_remedy(pool, name, content, remedy):
    Path(name).write_text(content)
    with pytest.raises(Refusal, match=remedy):
        await read_marked_essays(Path(name), None, pool)


async def test_a_row_of_totals_does_not_set_the_scale(pool):
    rows = [["text", "mark"], [essay(1), 15], [essay(2), 10], ["Total", 25]]
    essays, _ = await read_marked_essays(spreadsheet(rows), None, pool)
    assert [each.marks["overall"].share for each in essays] == [0.75, 0.5]


@pytest.mark.parametrize(
    ("name", "first"), [("m-abs", 0.7), ("m-bare20", 0.7), ("m-letters", 1), ("m-note20", 0.7), ("m-zh", 0.7)]
)
async def test_grade_reads_marks_as_evaluate_does(pool, name, first):
    path = SAMPLES / "marks" / f"{name}.csv"
    essays, _ = await read_marked_essays(path, None, pool)
    marks = await read_marks(pool, path, Scale(), Words("en"))
    assert [each.mark for each in marks] == [each.marks["overall"].share for each in essays]
    assert (len(marks), marks[0].mark) == (10, first)


@pytest.mark.parametrize("header", [[], [["No", "Their work", "Week 3"]]])
async def test_columns_are_found_by_what_they_hold(pool, header):
    rows = [*header, *([number, essay(number), mark] for number, mark in enumerate([15, 5, 10], start=1))]
    essays, notes = await read_marked_essays(spreadsheet(rows), None, pool)
    assert [each.marks["overall"].share for each in essays] == [0.75, 0.25, 0.5]
    assert "Reading the essays from" in notes[0]


def test_a_json_list_is_read_row_by_row():
    assert [line.fields["id"] for line in read_json_lines(SAMPLES / "marks" / "answers-array.json")] == ["a1", "a2"]
