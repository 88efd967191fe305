import csv
import io
import itertools
import tomllib
from html import escape

import pytest

from agents.grading.rubric import default_rubric
from bot.media.rosters import parse_roster
from bot.media.rubrics import parse_rubric_file
from tests.fakes import documents as make

LAYOUTS = tomllib.loads((make.SAMPLES / "layouts.toml").read_text(encoding="utf-8"))


def saved(kind, layout):
    rows = [line.replace("¶", "\n").split("|") for line in layout.split("\n")]
    if kind == "docx":
        return make.laid_out(layout)
    if kind == "xlsx":
        return make.xlsx(rows)
    if kind == "html":
        cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row).replace("\n", "<br>") for row in rows)
        return f"<table><tr>{'<tr>'.join(cells)}</table>".encode()
    if kind == "csv":
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue().encode()
    return (layout if kind == "md" else layout.replace("|", "\t")).encode()


def readings(read, answers=()):
    """Returns every reading that some answers lead to."""
    reading = read(answers)
    if reading.doubt is None:
        return [reading]
    return [*itertools.chain(*(readings(read, (*answers, at)) for at in range(len(reading.doubt.options))))]


def reader_of(case):
    name, data = f"a.{case['format']}", saved(case["format"], case["layout"])
    if "pupils" in case:
        return lambda answers: parse_roster(name, data, answers)
    return lambda answers: parse_rubric_file(name, data, default_rubric(), answers)


def is_right(case, reading):
    if "pupils" in case:
        return sorted(each.name for each in reading.pupils) == sorted(case["pupils"])
    rubric, weights = reading.rubric, case["weights"]
    shares = {each.name: pytest.approx(rubric.share(each)) for each in rubric.criteria}
    top = "".join(level.descriptor for level in rubric.criteria[0].levels[-1:])
    has_levels = "best" not in case or (case["best"] in top and bool(case["best"]) == bool(top))
    return has_levels and shares == {name: weight / sum(weights.values()) for name, weight in weights.items()}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, cases in LAYOUTS.items() for name in cases])
def test_a_layout_is_read_rightly_or_some_answer_makes_it_so(kind, name):
    case = LAYOUTS[kind][name]
    read = reader_of(case)
    assert (read(()).doubt is not None) == case.get("asks", False)
    assert any(is_right(case, reading) for reading in readings(read))
