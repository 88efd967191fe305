import itertools
import json
import random

import pytest
import typst
from pydantic import ValidationError

from agents.exercise.figures.description import describe
from agents.exercise.figures.layout import CrowdedError, lay_out
from agents.exercise.generators.catalogue import generate
from agents.language import LANGUAGES
from bot.media.typeset.figure import FIGURE_TEMPLATE, figure_data, figure_png
from tests.agents.exercise.figures.samples import SAMPLES, TRIANGLE, axis, read_figure


def sample(kind):
    return next(each for each in SAMPLES if each["kind"] == kind)


def assert_labels_are_clear(drawing):
    """It walks along every line in small steps, unlike the canvas."""

    def covers(label, point, margin=0j):
        apart, half = point - label.centre, (label.extent + margin) / 2
        return abs(apart.real) < half.real - 0.01 and abs(apart.imag) < half.imag - 0.01

    for first, second in itertools.combinations(drawing.labels, 2):
        assert not covers(first, second.centre, second.extent), (first, second)
    for stroke in (each for each in drawing.strokes if each.ink not in (None, "grid")):
        for a, b in itertools.pairwise([*stroke.points, *(stroke.points[:1] if stroke.closed else [])]):
            steps = 1 + int(abs(b - a) / 3)
            assert not any(covers(label, a + (b - a) * n / steps) for n in range(steps) for label in drawing.labels)


@pytest.mark.parametrize("fields", SAMPLES, ids=lambda fields: fields.get("shape", fields["kind"]))
def test_every_kind_is_drawn_and_described(fields):
    figure = read_figure(fields)
    assert len({describe(figure, language) for language in LANGUAGES}) >= 3
    assert_labels_are_clear(lay_out(figure, "fr"))
    assert figure_png(figure, "ja", 40).startswith(b"\x89PNG")


def test_typst_sets_no_label_wider_than_the_room_kept_for_it():
    figures = [read_figure(fields) for fields in SAMPLES]
    labels = [each for figure in figures for each in figure_data(figure, "fr")["labels"]]
    rooms = [label.extent.real for figure in figures for label in lay_out(figure, "fr").labels]
    probe = b"""#context [#metadata(json(bytes(sys.inputs.data)).labels.map(
        item => measure(figure-label(item, ("Libertinus Serif",))).width.pt())) <widths>]"""
    compiler = typst.Compiler(FIGURE_TEMPLATE.read_bytes() + probe, sys_inputs={"data": json.dumps({"labels": labels})})
    widths = json.loads(compiler.query("<widths>", field="value", one=True))
    assert [label for label, width, room in zip(labels, widths, rooms, strict=True) if width > room + 0.3] == []


def test_a_random_triangle_is_refused_or_has_clear_labels():
    chance, drawn = random.Random(1), 0
    for _ in range(60):
        points = [{"name": name, "x": chance.uniform(0, 9), "y": chance.uniform(0, 9)} for name in "ABC"]
        angles = [{"start": a, "vertex": b, "end": c, "label": "2x + 10°"} for a, b, c in ("ABC", "BCA")]
        try:
            drawing = lay_out(read_figure(TRIANGLE | {"points": points, "angles": angles, "to_scale": False}), "en")
        except (ValidationError, CrowdedError):
            continue
        assert_labels_are_clear(drawing)
        drawn += 1
    assert drawn > 10


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("diagram", {"angles": [{"start": "A", "vertex": "B", "end": "C", "right": True}]}, "marked right, but is 37°"),
        ("diagram", {"angles": [{"start": "A", "vertex": "B", "end": "C", "label": "60°"}]}, "says 60°, but is 37°"),
        ("diagram", {"segments": [{"start": "A", "end": "Z"}]}, "not listed"),
        ("diagram", {"segments": [{"start": "A", "end": end, "label": "5 cm"} for end in "BC"]}, "same scale"),
        ("diagram", {"segments": [{"start": "A", "end": end, "ticks": 1} for end in "BC"]}, "marked equal"),
        ("diagram", {"segments": [{"start": "A", "end": end, "parallel": 1} for end in "BC"]}, "marked parallel"),
        ("diagram", {"points": [{"name": name, "x": 0, "y": 0} for name in "ABC"]}, "too close"),
        ("solid", {"radius": 2}, "exactly these sizes"),
        ("plot", {"x": axis(0, 1000)}, "from 2 to 40 steps"),
        ("plot", {"dots": [{"x": 50, "y": 0}]}, "off the grid"),
        ("plot", {"dots": [{"x": float("nan"), "y": 0}]}, "dots.0.x"),
        ("bar_chart", {"values": [1, 2]}, "one value"),
        ("box_plot", {"boxes": [{"values": [5, 4, 3, 2, 1]}]}, "must increase"),
        ("variation_table", {"rises_first": False}, "contradicts"),
        ("tree", {"branches": [{"path": [name], "probability": "0.6"} for name in "AB"]}, "add up to 1"),
        ("venn", {"both": r"$\frac12$"}, "pattern"),
    ],
)
def test_a_figure_that_contradicts_itself_is_refused(kind, change, fault):
    with pytest.raises(ValidationError, match=fault):
        read_figure(sample(kind) | change)


def test_a_description_gives_the_marks_and_no_coordinates():
    assert describe(read_figure(TRIANGLE), "fr") == (
        "Une figure de géométrie. Segments : AB ; AC ; BC. AB = 6 cm. AC = 4,5 cm. BC = x. "
        "L'angle BAC est droit. Angle ABC = 37°."
    )


def test_a_label_stays_text():
    figure = read_figure(sample("venn") | {"first": '#panic("x")', "second": "@name *b*"})
    assert figure_png(figure, "en", 40) and "@name *b*" in describe(figure, "en")


def test_a_description_holds_what_the_eye_takes_from_the_figure():
    def described(skill, difficulty):
        question = generate(skill, difficulty, "en", 1)
        return describe(question.figure, "en"), question.answer

    assert "C, O, A lie on a straight line" in described("angles_at_a_point", 1)[0]
    assert "same direction: AB, CD" in described("parallel_lines", 2)[0]
    assert "in that order" in described("circle_theorems", 3)[0]
    wave, key = described("trig_graphs", 2)
    assert key == "(3, 2)" and "(45, 3)" in wave
