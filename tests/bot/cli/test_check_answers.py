import json
import subprocess
import sys


def test_a_bad_row_never_stops_the_rest(homeroom, tmp_path):
    row = {"id": "a", "kind": "factored", "locale": "fr-FR", "student": "(x-3)(x+3)", "key": "x^2-9"}
    changes = [{}, {"student": "x²-9"}, {"student": "9^9^9^9"}, {"kind": "poem"}, {"student": None}, {"key": "(("}]
    changes += [{"id": 7, "kind": "equivalent", "student": 0.5, "key": "1/2"}, {"kind": "expanded", "key": None}]
    lines = [json.dumps(row | change) for change in changes]
    (tmp_path / "rows.jsonl").write_text("\ufeff" + "\r\n".join([lines[0], "{oops", *lines[1:]]), encoding="utf-8")
    done = homeroom("check", "answers", "rows.jsonl", "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert [row["correct"] for row in rows] == [True, None, False, None, None, None, None, True, False]
    assert rows[1]["reason"] == "line 2 is not a JSON object"
    assert rows[2] == {"id": "a", "correct": False, "reason": "equal, but not fully factorised"}
    assert rows[7]["id"] == 7


def test_a_file_with_no_rows_is_refused_in_one_line(homeroom, tmp_path):
    (tmp_path / "rows.csv").write_text("id,student\n1,2\n")
    done = homeroom("check", "answers", "rows.csv")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "one JSON object a line" in done.stderr


def test_the_main_process_loads_no_algebra():
    code = "import sys, bot.cli.check_answers, bot.commands.practice; assert not {'sympy', 'mpmath'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
