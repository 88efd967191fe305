"""A figure in words: all that it shows, and nothing that it leaves to be worked out."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

from agents.exercise.figures.captions import numeral, printed
from agents.exercise.figures.graphs import Axis, BarChart, BoxPlot, Curve, Histogram, NumberLine, PieChart, Plot
from agents.exercise.figures.plane import distance_to_segment, heading, towards
from agents.exercise.figures.schema import Figure
from agents.exercise.figures.shapes import CubeStack, Diagram, Segment, Solid
from agents.exercise.figures.tables import DataTable, ProbabilityTree, SignTable, VariationTable, VennDiagram
from agents.exercise.phrasebook import Phrasebook
from agents.language import Language

PHRASES = Phrasebook(Path(__file__).with_name("description.toml"))
_MOST_POINTS_LISTED = 14
_TOUCHING = 0.004


def describe(figure: Figure, language: Language) -> str:
    """Plain text, with no markup."""
    space = "" if language in ("zh", "ja") else " "
    return space.join(_Describer(language).sentences(figure))


def _alignments(figure: Diagram) -> Iterator[list[str]]:
    """The points of each drawn straight line that has more than two, in order. It may be made of several segments."""
    places, slack = figure.places, _TOUCHING * figure.span
    lines: list[tuple[complex, set[str]]] = []
    for segment in (each for each in figure.segments if each.style != "measure"):
        start, end = places[segment.start], places[segment.end]
        along = towards(start, end)
        on_it = {name for name, place in places.items() if distance_to_segment(place, start, end) < slack}
        joined = [line for line in lines if line[1] & on_it and abs((line[0] / along).imag) < _TOUCHING]
        lines = [line for line in lines if line not in joined]
        lines.append((joined[0][0] if joined else along, on_it.union(*(names for _, names in joined))))
    for along, names in lines:
        if len(names) > 2:
            yield [name for _, name in sorted(((places[name] / along).real, name) for name in names)]


class _Describer:
    def __init__(self, language: Language) -> None:
        self._language = language

    def sentences(self, figure: Figure) -> Iterable[str]:
        match figure:
            case Diagram():
                return [*self._lines(figure), *self._circles(figure), *self._marks(figure)]
            case Solid():
                return self._solid(figure)
            case CubeStack():
                return [self._say("cubes.all", rows=self._rows(self._list(row) for row in figure.rows))]
            case Plot():
                return self._plot(figure)
            case NumberLine():
                return self._number_line(figure)
            case BarChart() | Histogram() | PieChart() | BoxPlot():
                return self._chart(figure)
            case DataTable():
                return self._table(figure)
            case SignTable():
                return self._signs(figure)
            case VariationTable():
                return self._variations(figure)
            case ProbabilityTree():
                return self._tree(figure)
            case VennDiagram():
                return [self._say("venn.all", **{name: text or "?" for name, text in figure})]

    def _show(self, value: str | float) -> str:
        return printed(value if isinstance(value, str) else numeral(value), self._language)

    def _say(self, phrase: str, /, **values: str | float) -> str:
        return PHRASES.text(self._language, phrase, {name: self._show(value) for name, value in values.items()})

    def _list(self, items: Iterable[str | float]) -> str:
        return self._say("join.items").join(map(self._show, items))

    def _rows(self, rows: Iterable[str]) -> str:
        return self._say("join.rows").join(rows)

    def _pair(self, x: float, y: float) -> str:
        return self._say("join.pair", x=x, y=y)

    def _entries(self, names: Iterable[str], values: Iterable[str | float]) -> str:
        return self._rows(self._say("join.entry", name=n, value=v) for n, v in zip(names, values, strict=True))

    def _segments(self, segments: Iterable[Segment]) -> str:
        return self._list(segment.start + segment.end for segment in segments)

    def _lines(self, figure: Diagram) -> Iterator[str]:
        yield self._say("diagram.opening")
        if unnamed := [point.name for point in figure.points if not point.named]:
            yield self._say("diagram.unnamed", names=self._list(unnamed))
        for style in ("solid", "dashed", "line", "arrow", "north"):
            if drawn := [segment for segment in figure.segments if segment.style == style]:
                yield self._say(f"diagram.{style}", names=self._segments(drawn))
        for names in _alignments(figure):
            yield self._say("diagram.aligned", names=self._list(names))
        if figure.shaded:
            yield self._say("diagram.shaded", name="".join(figure.shaded))

    def _circles(self, figure: Diagram) -> Iterator[str]:
        for circle in figure.circles:
            centre, start = figure.places[circle.centre], figure.places[circle.start]
            if circle.end:
                sweep = heading((figure.places[circle.end] - centre) / (start - centre)) % 360
                size = "half" if abs(sweep - 180) < 1 else "minor" if sweep < 180 else "major"
                yield self._say(f"diagram.{size}_arc", centre=circle.centre, start=circle.start, end=circle.end)
            else:
                on_it = [
                    name
                    for name, place in figure.places.items()
                    if abs(abs(place - centre) - abs(start - centre)) < _TOUCHING * figure.span
                ]
                on_it = [name for _, name in sorted((heading(figure.places[n] - centre), n) for n in on_it)]
                yield self._say(
                    "diagram.round" if len(on_it) > 3 else "diagram.circle",
                    centre=circle.centre,
                    names=self._list(on_it),
                )
            if circle.shaded:
                yield self._say("diagram.shaded_round")

    def _marks(self, figure: Diagram) -> Iterator[str]:
        for count in (1, 2, 3):
            if equal := [each.start + each.end for each in figure.segments if each.ticks == count]:
                yield self._say("diagram.equal", names=" = ".join(equal))
            if parallel := [each for each in figure.segments if each.parallel == count]:
                way = figure.vector(parallel[0])
                names = [e.start + e.end if (figure.vector(e) / way).real > 0 else e.end + e.start for e in parallel]
                yield self._say("diagram.parallel", names=self._list(names))
        for segment in figure.segments:
            if segment.label and segment.style != "north":
                phrase = "diagram.length" if segment.style in ("solid", "dashed", "measure") else "diagram.called"
                yield self._say(phrase, name=segment.start + segment.end, label=segment.label)
        for angle in figure.angles:
            name = angle.start + angle.vertex + angle.end
            if angle.right:
                yield self._say("diagram.right", name=name)
            else:
                yield self._say(
                    "diagram.reflex" if angle.reflex else "diagram.angle", name=name, label=angle.label or "?"
                )
        for angle in figure.angles:
            if any(each.style == "north" and each.end == angle.start for each in figure.segments):
                vertex = figure.places[angle.vertex]
                side = "east" if (figure.places[angle.end] - vertex).real > 0 else "west"
                yield self._say(f"diagram.{side}", point=angle.end, vertex=angle.vertex)

    def _solid(self, figure: Solid) -> Iterator[str]:
        yield self._say(f"solid.{figure.shape}")
        if figure.diagonal:
            yield self._say("solid.diagonal")
        for name, label in figure.labels:
            if label:
                own = f"solid.{figure.shape}_{name}"
                yield self._say(own if own in PHRASES.phrases else f"solid.{name}", label=label)

    def _axis(self, which: str, axis: Axis) -> str:
        title = self._say("axis.title", title=axis.title) if axis.title else ""
        return self._say(f"axis.{which}", title=title, low=axis.low, high=axis.high, step=axis.step)

    def _plot(self, figure: Plot) -> Iterator[str]:
        yield from (self._say("plot.opening"), self._axis("x", figure.x), self._axis("y", figure.y))
        for curve in figure.curves:
            points = self._list(self._pair(x, y) for x, y in self._readable(curve, figure))
            name = self._say("plot.name", name=curve.name) if curve.name else ""
            yield self._say(f"plot.{curve.style}", name=name, points=points)
            if curve.style == "smooth":
                yield self._trend(curve)
            if curve.dashed:
                yield self._say("plot.dashed")
            if curve.shaded and curve.style != "polygon":
                yield self._say("plot.shaded")
        if figure.dots:
            yield self._say("plot.dots", points=self._list(dot.name + self._pair(dot.x, dot.y) for dot in figure.dots))

    def _readable(self, curve: Curve, figure: Plot) -> list[list[float]]:
        """Of a finely drawn curve, the turning points and those that a reader could take from the grid."""
        inside = [[x, y] for x, y in curve.points if figure.x.holds(x) and figure.y.holds(y)]
        if len(inside) > _MOST_POINTS_LISTED and curve.style == "smooth":
            turns = [
                b for a, b, c in zip(inside, inside[1:], inside[2:], strict=False) if (b[1] - a[1]) * (c[1] - b[1]) < 0
            ]
            kept = [point for point in inside if point in turns or round(point[0], 9) in figure.x.ticks]
            inside = kept if len(kept) > 2 else inside
        places = 2 if min(figure.x.step, figure.y.step) >= 0.1 else 5
        return [[round(x, places), round(y, places)] for x, y in inside]

    def _trend(self, curve: Curve) -> str:
        moves = (
            "rises" if b[1] > a[1] else "falls" if b[1] < a[1] else "flat" for a, b in itertools.pairwise(curve.points)
        )
        turns = (self._say(f"plot.{move}") for move, _ in itertools.groupby(moves))
        return self._say("plot.trend", moves=self._say("join.then").join(turns))

    def _number_line(self, figure: NumberLine) -> Iterator[str]:
        ticks, numbered = figure.axis.ticks, sorted(figure.numbered)

        def count(start: float, end: float) -> float:
            return round((end - start) / figure.axis.step, 2)

        if numbered:
            first, second = numbered[:2]
            yield self._say("line.sparse", numbers=self._list(numbered), a=first, b=second, steps=count(first, second))
        else:
            yield self._say("line.full", low=ticks[0], high=ticks[-1], step=figure.axis.step)
        for dot in figure.dots:
            if numbered:
                start = max((each for each in numbered if each <= dot.x), default=numbered[0])
                phrase = "line.after" if dot.x >= start else "line.before"
                yield self._say(phrase, name=dot.name or "•", steps=abs(count(start, dot.x)), start=start)
            else:
                yield self._say("line.dot", name=dot.name or "•", x=dot.x)
        for each in figure.intervals:
            low = self._end(each.low, "left", included=each.includes_low)
            yield self._say("line.interval", low=low, high=self._end(each.high, "right", included=each.includes_high))

    def _end(self, end: float | None, side: str, *, included: bool) -> str:
        if end is None:
            return self._say(f"line.far_{side}")
        return self._say("line.included" if included else "line.excluded", x=end)

    def _chart(self, figure: BarChart | Histogram | PieChart | BoxPlot) -> Iterator[str]:
        match figure:
            case BarChart():
                title = self._say("axis.title", title=figure.title) if figure.title else ""
                yield self._say("chart.joined" if figure.joined else "chart.bars", title=title)
                yield self._axis("y", figure.y)
                yield self._say("chart.values", entries=self._entries(figure.categories, figure.values))
            case Histogram():
                classes = [self._say("chart.range", low=a, high=b) for a, b in itertools.pairwise(figure.edges)]
                yield from (self._say("chart.histogram"), self._axis("x", figure.x), self._axis("y", figure.y))
                yield self._say("chart.heights", entries=self._entries(classes, figure.heights))
            case PieChart():
                whole = sum(each.size for each in figure.slices)
                is_bare = not any(each.label for each in figure.slices)
                sizes = [f"{round(360 * e.size / whole)}°" if is_bare else e.label or "?" for e in figure.slices]
                yield self._say("chart.pie", entries=self._entries((each.name for each in figure.slices), sizes))
            case BoxPlot():
                yield self._axis("x", figure.axis)
                for box in figure.boxes:
                    name = self._say("axis.title", title=box.name) if box.name else ""
                    yield self._say("chart.box", name=name, **dict(zip("abcde", box.values, strict=True)))

    def _table(self, figure: DataTable) -> Iterator[str]:
        if figure.two_way:
            yield self._say("table.two_way", columns=self._list(figure.rows[0][1:]))
        else:
            yield self._say("table.plain")
        for name, *cells in figure.rows[1:] if figure.two_way else figure.rows:
            yield self._say("table.row", name=name, cells=self._list(c or self._say("table.blank") for c in cells))

    def _signs(self, figure: SignTable) -> Iterator[str]:
        yield self._say("signs.opening")
        for row in figure.rows:
            cells = []
            for place, (low, high) in enumerate(itertools.pairwise(figure.bounds)):
                sign = {"+": "positive", "-": "negative", "?": "unknown"}[row.signs[place]]
                cells.append(self._say(f"signs.{sign}", low=low, high=high))
                if place < len(row.marks) and row.marks[place] != "none":
                    cells.append(self._say("signs.zero" if row.marks[place] == "0" else "signs.undefined", x=high))
            yield self._say("table.row", name=row.name, cells=self._rows(cells))

    def _variations(self, figure: VariationTable) -> Iterator[str]:
        moves = [
            self._say("variations.rises" if figure.rises(place) else "variations.falls", low=low, high=high)
            for place, (low, high) in enumerate(itertools.pairwise(figure.bounds))
        ]
        yield self._say("variations.opening", name=figure.name, moves=self._rows(moves))
        known = [
            f"{figure.name}({x}) = {y}" if "∞" not in x + y else f"{figure.name}(x) → {y} (x → {x})"
            for x, y in zip(figure.bounds, figure.values, strict=True)
            if y
        ]
        if known:
            yield self._say("chart.values", entries=self._list(known))
        if figure.derivative:
            yield self._say("variations.derivative")

    def _tree(self, figure: ProbabilityTree) -> Iterator[str]:
        yield self._say("tree.opening")
        for path in [[], *(branch.path for branch in figure.branches)]:
            if branches := figure.after(path):
                entries = self._list(
                    self._say("tree.branch", name=each.path[-1], chance=each.probability or self._say("table.blank"))
                    for each in branches
                )
                yield self._say("tree.after" if path else "tree.root", path=" → ".join(path), entries=entries)
