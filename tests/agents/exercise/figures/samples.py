"""One figure of each kind, as a model would send it."""

from pydantic import TypeAdapter

from agents.exercise.figures.schema import Figure

read_figure = TypeAdapter(Figure).validate_python


def axis(low, high, step=1, title=""):
    return {"low": low, "high": high, "step": step, "title": title}


TRIANGLE = {
    "kind": "diagram",
    "points": [{"name": "A", "x": 0, "y": 0}, {"name": "B", "x": 6, "y": 0}, {"name": "C", "x": 0, "y": 4.5}],
    "segments": [
        {"start": "A", "end": "B", "label": "6 cm"},
        {"start": "A", "end": "C", "label": "4.5 cm"},
        {"start": "B", "end": "C", "label": "x"},
    ],
    "angles": [
        {"start": "B", "vertex": "A", "end": "C", "right": True},
        {"start": "A", "vertex": "B", "end": "C", "label": "37°"},
    ],
}
BOX = {"length": 6, "width": 4, "height": 5, "labels": {"length": "6 cm", "width": "4 cm", "height": "5 cm"}}
ROUND = {"radius": 3, "height": 7, "labels": {"radius": "3 cm", "height": "7 cm"}}
SAMPLES = [
    TRIANGLE,
    *({"kind": "solid", "shape": shape, **BOX} for shape in ("cuboid", "prism", "pyramid")),
    *({"kind": "solid", "shape": shape, **ROUND} for shape in ("cylinder", "cone", "silo")),
    {"kind": "solid", "shape": "cuboid", "diagonal": True, **BOX},
    {"kind": "solid", "shape": "sphere", "radius": 3, "labels": {"radius": "3 cm"}},
    {"kind": "cubes", "rows": [[1, 0, 1], [2, 1, 3]]},
    {
        "kind": "plot",
        "x": axis(-4, 5),
        "y": axis(-4, 5),
        "curves": [
            {"points": [[x, (x - 1) ** 2 - 3] for x in range(-2, 5)], "name": "y = f(x)"},
            {"points": [[0, 2], [2, 1]], "style": "line", "name": "d"},
            {"points": [[-3, -3], [-1, -2]], "style": "arrow", "name": "→u"},
        ],
        "dots": [{"x": 2, "y": 3, "name": "A"}],
    },
    {
        "kind": "number_line",
        "axis": axis(-3, 3, 0.5),
        "dots": [{"x": -2.5, "name": "A"}],
        "intervals": [{"low": -1, "high": 2, "includes_low": True}],
    },
    {"kind": "bar_chart", "categories": ["Bus", "Vélo", "徒歩"], "values": [8, 3, 5], "y": axis(0, 10, 1, "Effectif")},
    {
        "kind": "histogram",
        "x": axis(0, 40, 5, "Time (min)"),
        "y": axis(0, 2, 0.2),
        "edges": [0, 10, 15, 40],
        "heights": [1, 1.8, 0.4],
    },
    {
        "kind": "pie_chart",
        "slices": [{"name": n, "size": s, "label": f"{s}%"} for n, s in [("Tea", 60), ("Milk", 35), ("Water", 5)]],
    },
    {"kind": "box_plot", "axis": axis(0, 20), "boxes": [{"name": "A", "values": [2, 7, 10, 13, 19]}]},
    {"kind": "table", "two_way": True, "rows": [["", "B", "~B"], ["A", "3/4", "?"], ["~A", "√2", "0.5"]]},
    {
        "kind": "sign_table",
        "bounds": ["-∞", "-1/2", "3", "+∞"],
        "rows": [
            {"name": "2x + 1", "signs": ["-", "+", "+"], "marks": ["0", "none"]},
            {"name": "f(x)", "signs": ["+", "-", "+"], "marks": ["0", "undefined"]},
        ],
    },
    {
        "kind": "variation_table",
        "bounds": ["-4", "-1", "2", "6"],
        "values": ["-2", "5", "-3", "1"],
        "rises_first": True,
        "derivative": True,
    },
    {
        "kind": "tree",
        "branches": [
            {"path": path.split(), "probability": chance}
            for path, chance in {
                "A": "1/3",
                "A B": "0.2",
                "A ~B": "0.8",
                "~A": "2/3",
                "~A B": "?",
                "~A ~B": "0.55",
            }.items()
        ],
    },
    {"kind": "venn", "first": "A", "second": "B", "only_first": "7", "both": "3", "only_second": "12", "neither": "5"},
]
