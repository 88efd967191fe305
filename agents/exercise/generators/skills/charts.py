"""Statistics that are read from charts and tables."""

import itertools
import math
import statistics
from fractions import Fraction

from agents.exercise.figures.graphs import (
    Axis,
    BarChart,
    BoxPlot,
    Dot,
    FiveNumbers,
    Histogram,
    PieChart,
    PieSlice,
    Plot,
)
from agents.exercise.figures.tables import (
    DataTable,
)
from agents.exercise.generators.draw import Draw, Mistakes, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    axis_over,
    caption,
    curve,
    table,
)
from agents.exercise.generators.writing import (
    about,
    chain,
    dec,
    frac,
    rounded,
    times,
    total,
    with_unit,
)

_WAYS = ("walk", "bus", "bicycle", "car", "train")
_MONTHS = ("march", "april", "may", "june", "july", "august")


def _ways(d: Draw, count: int) -> list[str]:
    return [d.say(f"charts.{way}") for way in _WAYS[:count]]


@skill("statistics", (7, 7, 8), until=9, figure=True)
def bar_charts(d: Draw) -> Worked:
    step, names = d.by_difficulty(1, 2, 5), _ways(d, 5)
    counts = [step * each for each in d.shuffled(range(1, 12))[:5]]
    figure = BarChart(categories=names, values=[*counts], y=axis_over(counts, step, d.say("charts.pupils")))
    first, second = d.shuffled(range(5))[:2]
    a, b, whole = counts[first], counts[second], sum(counts)
    d.let(first=names[first], second=names[second])
    if d.difficulty == 1:
        mistakes: Mistakes = {"tallest": max(counts), "bar_missed": whole - counts[-1]}
        return d.worked(whole, d.say("hint"), chain(total(*counts), whole), figure=figure, mistakes=mistakes)
    if d.difficulty == 2:
        need(a > b)
        mistakes = {"squares": (a - b) // step, "one_bar": a, "added": a + b}
        return d.worked(
            a - b, d.say("hint"), chain(f"{a} - {b}", a - b), ask="ask_more", figure=figure, mistakes=mistakes
        )
    value = Fraction(100 * a, whole)
    need(value.denominator <= 2 and whole != 100)
    steps = [chain(total(*counts), whole), chain(times(frac(a, whole), 100), dec(value))]
    mistakes = {"percentages.part_as_rate": a, "simple_probability.odds": rounded(Fraction(100 * a, whole - a), 1)}
    return d.worked(value, *steps, ask="ask_share", unit="%", figure=figure, mistakes=mistakes)


@skill("statistics", (7, 8, 9), until=11, figure=True)
def pie_charts(d: Draw) -> Worked:
    whole, step, unit = (100, 5, "%") if d.difficulty == 1 else (360, 15, "°")
    sizes = [step * d.whole(2, 9) for _ in range(3)]
    sizes.append(whole - sum(sizes))
    need(sizes[-1] >= 2 * step and len(set(sizes)) == 4)
    names, pupils = _ways(d, 4), whole // step * d.whole(2, 12)
    need(pupils != whole)
    wanted = 3 if d.difficulty == 2 else d.whole(0, 3)
    labels = [caption(size, unit) if n < 3 or d.difficulty != 2 else "?" for n, size in enumerate(sizes)]
    figure = PieChart(slices=[PieSlice(name=n, size=s, label=t) for n, s, t in zip(names, sizes, labels, strict=True)])
    size, count = sizes[wanted], pupils * sizes[wanted] // whole
    d.let(pupils=pupils, way=names[wanted], count=count, whole=with_unit(whole, unit))
    if d.difficulty == 3:
        mistakes: Mistakes = {
            "as_percentage": rounded(Fraction(100 * count, size), 0),
            "as_count": 360,
            "rest": pupils - count,
        }
        return d.worked(
            pupils,
            d.say("hint"),
            chain(times(count, frac(whole, size)), pupils),
            ask="ask_total",
            figure=figure,
            mistakes=mistakes,
        )
    missing = chain(total(whole, *(-each for each in sizes[:3])), size) if d.difficulty == 2 else ""
    mistakes = {"as_count": size, "rest": pupils - count}
    return d.worked(
        count, missing, d.say("hint"), chain(times(frac(size, whole), pupils), count), figure=figure, mistakes=mistakes
    )


@skill("statistics", (7, 8, 10), until=11, figure=True)
def time_series(d: Draw) -> Worked:
    values, names = [10 * d.whole(2, 10) for _ in _MONTHS], [d.say(month) for month in _MONTHS]
    figure = BarChart(categories=names, values=[*values], y=axis_over(values, 10, d.say("rain")), joined=True)
    changes = [b - a for a, b in itertools.pairwise(values)]
    need(min(changes) < 0 < max(changes) != -min(changes))
    if d.difficulty == 1:
        high, low = max(values), min(values)
        mistakes: Mistakes = {"spread.largest": high, "ends": abs(values[-1] - values[0])}
        return d.worked(high - low, chain(f"{high} - {low}", high - low), unit="mm", figure=figure, mistakes=mistakes)
    if d.difficulty == 2:
        place = changes.index(max(changes))
        mistakes = {
            "fall": -min(changes),
            "spread.largest": values[place + 1],
            "not_neighbours": max(values) - min(values),
        }
        working = chain(f"{values[place + 1]} - {values[place]}", max(changes))
        return d.worked(max(changes), working, ask="ask_rise", unit="mm", figure=figure, mistakes=mistakes)
    first = d.whole(0, 3)
    window = values[first : first + 3]
    need(sum(window) % 3 == 0)
    d.let(first=names[first], last=names[first + 2])
    mistakes = {"means.total_only": sum(window), "middle": window[1]}
    return d.worked(
        sum(window) // 3,
        chain(frac(total(*window), 3), sum(window) // 3),
        ask="ask_average",
        unit="mm",
        figure=figure,
        mistakes=mistakes,
    )


@skill("statistics", (8, 8, 9), until=11, figure=True)
def frequency_tables(d: Draw) -> Worked:
    counts = d.shuffled(range(1, 11))[:5]
    whole, weighted = sum(counts), sum(goals * count for goals, count in enumerate(counts))
    names = (d.say("goals"), d.say("matches"))
    figure: DataTable | BarChart = table([names[0], *range(5)], [names[1], *counts])
    if d.pick(True, False):
        figure = BarChart(categories=list("01234"), values=[*counts], y=axis_over(counts, 1, names[1]), title=names[0])
    mode = counts.index(max(counts))
    if d.difficulty == 1:
        d.let(count=max(counts), mode=mode)
        return d.worked(
            mode, d.say("most"), figure=figure, mistakes={"frequency": max(counts), "largest": 4, "middle_column": 2}
        )
    if d.difficulty == 2:
        need(whole in (20, 25))
        value = Fraction(weighted, whole)
        working = chain(
            frac(total(*(times(*each) for each in enumerate(counts))), total(*counts)),
            frac(weighted, whole),
            dec(value),
        )
        mistakes: Mistakes = {
            "means.by_groups": Fraction(weighted, 5),
            "means.unweighted": 2,
            "frequency": Fraction(whole, 5),
        }
        return d.worked(
            dec(value), working, ask="ask_mean", hint="hint_mean", kind="equivalent", figure=figure, mistakes=mistakes
        )
    need(whole % 2)
    rank, running = (whole + 1) // 2, list(itertools.accumulate(counts))
    median = next(goals for goals, reached in enumerate(running) if reached >= rank)
    need(median != 2)
    d.let(whole=whole, rank=rank, running=d.say("comma").join(f"${each}$" for each in running), median=median)
    mistakes = {"middle_column": 2, "medians.position": rank, "frequency": sorted(counts)[2]}
    return d.worked(median, d.say("running"), ask="ask_median", hint="hint_median", figure=figure, mistakes=mistakes)


@skill("statistics", (9, 10, 11), starts={"japan": 8}, figure=True)
def histograms(d: Draw) -> Worked:
    is_even = d.difficulty < 3
    widths = [10] * 5 if is_even else d.shuffled([5, 5, 10, 20, 10])
    edges = list(itertools.accumulate(widths, initial=0))
    heights = [Fraction(each, 1 if is_even else 5) for each in d.shuffled(range(1, 12))[:5]]
    counts = [int(height * (1 if is_even else width)) for height, width in zip(heights, widths, strict=True)]
    y = axis_over(heights, 1 if is_even else Fraction(1, 5), d.say("charts.pupils" if is_even else "density"))
    x = Axis(low=0, high=50, step=10 if is_even else 5, title=d.say("motion.minutes"))
    figure = Histogram(x=x, y=y, edges=[*edges], heights=list(map(float, heights)))
    cut = d.whole(2, 3)
    d.let(cut=edges[cut])
    if d.difficulty == 2:
        middles = [edge + 5 for edge in edges[:-1]]
        value = Fraction(sum(map(math.prod, zip(middles, counts, strict=True))), sum(counts))
        working = about(
            frac(total(*itertools.starmap(times, zip(middles, counts, strict=True))), sum(counts)), value=value
        )
        mistakes: Mistakes = {"upper_ends": value + 5, "means.unweighted": 25}
        return d.worked(
            value,
            d.say("hint_mean"),
            working,
            ask="ask_mean",
            hint="hint_mean",
            unit="min",
            places=1,
            figure=figure,
            mistakes=mistakes,
        )
    bars = counts[:cut] if is_even else [times(w, dec(h)) for w, h in zip(widths[:cut], heights, strict=False)]
    mistakes = {
        "one_class": counts[cut - 1],
        "other_side": sum(counts[cut:]),
        "heights": None if is_even else dec(sum(heights[:cut])),
    }
    hint = "hint" if is_even else "hint_density"
    return d.worked(
        sum(counts[:cut]),
        d.say(hint),
        chain(total(*bars), sum(counts[:cut])),
        hint=hint,
        figure=figure,
        mistakes=mistakes,
    )


@skill("statistics", (10, 11, 11), starts={"france": 11}, figure=True)
def cumulative_frequency(d: Draw) -> Worked:
    step = d.pick(5, 10)
    whole, marks = 8 * step, sorted(d.shuffled(range(2, 11))[:3])
    lower, median, upper = (5 * each for each in marks)
    end = upper + 5 * d.whole(2, 3)
    points = [(0, 0), (lower, 2 * step), (median, 4 * step), (upper, 6 * step), (end, whole)]
    need(2 * median != end)
    figure = Plot(
        x=axis_over([end], 5, d.say("motion.minutes")),
        y=axis_over([whole], step, d.say("axis")),
        curves=[curve(points, "segments")],
    )
    d.let(whole=whole, cut=upper)
    if d.difficulty == 1:
        mistakes: Mistakes = {"half_count": whole // 2, "mid_scale": Fraction(end, 2)}
        return d.worked(
            median, d.say("read", height=whole // 2, time=median), unit="min", figure=figure, mistakes=mistakes
        )
    if d.difficulty == 2:
        cut, below = d.pick(points[1], points[3])
        d.let(cut=cut)
        steps = [d.say("read", height=below, time=cut), chain(f"{whole} - {below}", whole - below)]
        return d.worked(
            whole - below,
            *steps,
            ask="ask_more",
            figure=figure,
            mistakes={"histograms.other_side": below, "on_time_axis": end - cut},
        )
    steps = [d.say("read", height=height, time=time) for time, height in (points[1], points[3])]
    mistakes = {"half_count": whole // 2, "spread.whole_range": end, "spread.upper": upper}
    return d.worked(
        upper - lower,
        *steps,
        chain(f"{upper} - {lower}", upper - lower),
        ask="ask_spread",
        unit="min",
        figure=figure,
        mistakes=mistakes,
    )


def five_numbers(d: Draw) -> list[int]:
    return sorted(d.shuffled(range(1, 20))[:5])


def two_boxes(d: Draw, *series: list[int]) -> BoxPlot:
    names = ["A", "B"] if len(series) > 1 else [""]
    boxes = [FiveNumbers(name=name, values=[*values]) for name, values in zip(names, series, strict=True)]
    return BoxPlot(axis=Axis(low=0, high=20, title=d.say("box_plots.axis")), boxes=boxes)


@skill("statistics", (10, 10, 11), starts={"china": 9, "japan": 9}, figure=True)
def box_plots(d: Draw) -> Worked:
    values, others = five_numbers(d), five_numbers(d)
    least, lower, median, upper, most = values
    d.let(lower=lower, median=median, upper=upper)
    if d.difficulty == 1:
        mistakes: Mistakes = {"box_middle": dec(Fraction(lower + upper, 2)), "spread.upper": upper}
        return d.worked(median, d.say("read"), figure=two_boxes(d, values), mistakes=mistakes)
    if d.difficulty == 2:
        wrong = {"spread.whole_range": most - least, "half_box": upper - median, "spread.upper": upper}
        return d.worked(
            upper - lower,
            d.say("read"),
            chain(f"{upper} - {lower}", upper - lower),
            ask="ask_spread",
            figure=two_boxes(d, values),
            mistakes=wrong,
        )
    gap = (upper - lower) - (others[3] - others[1])
    need(gap > 0)
    working = chain(f"({upper} - {lower}) - ({others[3]} - {others[1]})", gap)
    wrong = {
        "spread.whole_range": abs(most - least - others[4] + others[0]),
        "medians": abs(median - others[2]),
        "one_class": upper - lower,
    }
    return d.worked(gap, d.say("hint"), working, ask="ask_compare", figure=two_boxes(d, values, others), mistakes=wrong)


@skill("statistics", (9, 9, 10), until=13, starts={"france": 11, "china": 12, "japan": 11}, figure=True)
def scatter_graphs(d: Draw) -> Worked:
    direction = d.pick(1, -1, 0) if d.difficulty == 1 else d.pick(1, -1)
    start, story = {1: (10, "ices"), -1: (90, "soups"), 0: (50, "loaves")}[direction]
    slope, temperatures = 2 * direction, sorted(d.shuffled(range(4, 33, 2))[:10])
    sales = [start + slope * t + d.signed(7 if direction else 30) for t in temperatures]
    need(direction or abs(statistics.correlation(temperatures, sales)) < 0.12)
    fit = [curve([(0, start), (35, start + 35 * slope)], "line")] if d.difficulty > 1 else []
    dots = [Dot(x=t, y=count) for t, count in zip(temperatures, sales, strict=True)]
    figure = Plot(
        x=Axis(low=0, high=40, step=5, title=d.say("temperature")),
        y=Axis(low=0, high=100, step=10, title=d.say(story)),
        curves=fit,
        dots=dots,
    )
    if d.difficulty == 1:
        kinds = {1: "positive", -1: "negative", 0: "none"}
        wrong = {f"about_{kind}": kind for sign, kind in kinds.items() if sign != direction}
        return d.choice(kinds[direction], wrong, d.say(f"about_{kinds[direction]}"), d.say("no_cause"), figure=figure)
    at = 5 * d.whole(2, 6)
    value = start + slope * at
    d.let(at=at, value=value)
    if d.difficulty == 2:
        mistakes: Mistakes = {
            "read_graphs.axes_swapped": (at - start) // slope if 0 < (at - start) / slope < 40 else None,
            "next_line": value + 10,
            "read_lines.intercept": start,
        }
        return d.worked(
            value,
            d.say("read"),
            d.say("within"),
            ask="ask_estimate",
            hint="hint_line",
            figure=figure,
            mistakes=mistakes,
        )
    steps = [d.say("read"), chain(frac(f"{value} - {start}", at), slope), d.say("within")]
    mistakes = {"bar_charts.squares": direction, "read_lines.direction": -slope, "upside_down": Fraction(1, slope)}
    return d.worked(slope, *steps, ask="ask_gradient", hint="read_lines.hint", figure=figure, mistakes=mistakes)
