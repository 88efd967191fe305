import json

import pytest

SHANGHAI = ["黄浦江畔日光暖", "外滩钟声百年传", "东方明珠映蓝天", "晴日漫步心悠然"]
ROWS = [
    {"id": "good", "form": "qijue", "lines": SHANGHAI},
    {"id": 2, "form": "七言绝句", "lines": [*SHANGHAI[:3], "晴日漫步悠然"]},
    {
        "id": "unread",
        "form": "haiku",
        "lines": ["An old zorblix pond", "A frog jumps into the pond", "Splash, and then no more"],
    },
    {"id": "no form", "form": "ode", "lines": ["x"]},
    {"id": "no lines", "form": "haiku", "lines": [1]},
]
TYPED = "\n".join([*map(json.dumps, ROWS), "{broken"])


def test_each_row_gets_one_result_and_a_bad_row_stops_nothing(homeroom):
    done = homeroom("check", "verse", "-", "--json", typed=TYPED)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert all(list(result) == ["id", "ok", "faults", "advice"] for result in results)
    assert [(result["id"], result["ok"]) for result in results] == [
        ("good", True),
        (2, False),
        ("unread", None),
        ("no form", None),
        ("no lines", None),
        (6, None),
    ]
    assert results[0]["faults"] == [] and "tone" in results[0]["advice"][0]
    assert results[1]["faults"] == ["Line 4 has 6 characters; it needs 7."]
    assert "zorblix" in results[2]["advice"][0]
    assert "qijue, wujue" in results[3]["faults"][0]


def test_without_json_it_is_for_reading(homeroom):
    assert "2: failed\n  ✗ Line 4 has 6 characters" in homeroom("check", "verse", "-", typed=TYPED).stdout


@pytest.mark.parametrize(("path", "typed"), [("missing.jsonl", ""), ("-", ""), ("-", "白日依山尽\n黄河入海流")])
def test_a_file_with_no_rows_is_refused_in_one_line(homeroom, path, typed):
    done = homeroom("check", "verse", path, "--json", typed=typed)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_a_poem_printed_on_one_row_is_cut_into_its_lines(homeroom):
    row = {"id": 1, "form": "haiku", "lines": ["古池や蛙飛びこむ水の音"]}
    assert json.loads(homeroom("check", "verse", "-", "--json", typed=json.dumps(row)).stdout)["ok"] is True
