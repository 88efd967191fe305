"""Coordinates, transformations on a grid, and views of solids. A point is a complex number with whole parts."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from agents.exercise.figures.graphs import (
    Axis,
    Curve,
    Plot,
)
from agents.exercise.figures.shapes import CubeStack
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.sketches import (
    curve,
    on_grid,
)
from agents.exercise.generators.writing import (
    chain,
    pair,
    total,
)

_REACH = 6


def xy(point: complex) -> tuple[Fraction, Fraction]:
    return Fraction(point.real), Fraction(point.imag)


def coordinates(point: complex) -> str:
    return pair(*xy(point))


def swapped(point: complex) -> str:
    return coordinates(complex(point.imag, point.real))


def grid_point(d: Draw, reach: int = 5) -> complex:
    return complex(d.signed(reach), d.signed(reach))


def _triangle(d: Draw, corner: complex) -> list[complex]:
    """A right-angled triangle with unequal sides, which starts at `corner`."""
    across, up = d.pick((2, 3), (3, 2), (1, 2), (2, 1))
    return [corner, corner + across * d.pick(1, -1), corner + 1j * up * d.pick(1, -1)]


def _shape(corners: Sequence[complex]) -> Curve:
    return curve(map(xy, corners), "polygon", shaded=True)


def _figure(*curves: Curve, **dots: complex) -> Plot:
    return on_grid(*curves, dots={name: xy(at) for name, at in dots.items()}, reach=_REACH)


def _image(d: Draw, image: complex, figure: Plot, why: str, mistakes: dict[str, complex], ask: str = "ask") -> Worked:
    need(max(abs(image.real), abs(image.imag)) <= _REACH)
    wrong = {name: coordinates(point) for name, point in mistakes.items()}
    worked = d.worked(
        coordinates(image),
        why,
        d.say("transformations.image", point=coordinates(image)),
        ask=ask,
        kind="tuple",
        figure=figure,
        mistakes=wrong,
    )
    return replace(worked, text=d.sentences(worked.text, d.say("transformations.ask")))


@skill("shapes", (7, 8, 8), until=9, starts={"france": 8, "china": 8, "japan": 8}, figure=True)
def read_coordinates(d: Draw) -> Worked:
    a, b, c = (complex(d.easy(6), d.easy(6)) for _ in range(3))
    need(min(abs(a - b), abs(b - c), abs(a - c)) > 2)
    wanted = a + c - b if d.difficulty == 3 else a
    need(abs(wanted.real) != abs(wanted.imag) and max(abs(wanted.real), abs(wanted.imag)) <= _REACH)
    figure = _figure(A=a, B=b, C=c)
    if d.difficulty == 1:
        figure = figure.model_copy(update={"x": Axis(low=0, high=7), "y": Axis(low=0, high=7)})
    mistakes = {"swapped_coordinates": swapped(wanted)}
    if d.difficulty == 3:
        need(abs(((a - b).conjugate() * (c - b)).imag) > 8)
        mistakes["vector_coordinates.wrong_order"] = coordinates(b + c - a)
    elif d.difficulty == 2:
        mistakes["wrong_sign"] = coordinates(wanted.conjugate())
    else:
        mistakes["counted_from_one"] = coordinates(wanted + 1 + 1j)
    steps = [
        d.say("fourth" if d.difficulty == 3 else "hint"),
        f"${'D' if d.difficulty == 3 else 'A'}{coordinates(wanted)}$",
    ]
    return d.worked(
        coordinates(wanted),
        *steps,
        ask="ask_fourth" if d.difficulty == 3 else "ask",
        kind="tuple",
        figure=figure,
        mistakes=mistakes,
    )


@skill("shapes", (8, 8, 9), until=11, figure=True, leads_to="combined_transformations")
def reflections(d: Draw) -> Worked:
    corners = _triangle(d, a := grid_point(d))
    along = d.pick(1 + 1j, 1 - 1j) if d.difficulty == 3 else d.pick(1 + 0j, 1j)
    through = d.signed(2) * along * 1j if d.difficulty == 2 else 0j
    sides = [((corner - through) * along.conjugate()).imag for corner in corners]
    need(min(sides) > 0 or max(sides) < 0)
    image = through + along / along.conjugate() * (a - through).conjugate()
    mirror = curve([xy(through), xy(through + along)], "line", "d")
    mistakes = {
        "half_turn": -a,
        "on_the_line": (a + image) / 2,
        "other_line": a.conjugate() if along != 1 else -a.conjugate(),
    }
    return _image(d, image, _figure(_shape(corners), mirror, A=a), d.say("hint"), mistakes)


@skill("shapes", (8, 9, 9), until=11, figure=True, leads_to="combined_transformations")
def rotations(d: Draw) -> Worked:
    corners = _triangle(d, a := grid_point(d))
    centre = 0j if d.difficulty == 2 else grid_point(d, 2)
    turn = -1 + 0j if d.difficulty == 1 else d.pick(1j, -1j)
    need(min(abs(corner - centre) for corner in corners) > 2)
    arm = a - centre
    d.let(arm=coordinates(arm), turned=coordinates(arm * turn))
    mistakes = {"about_origin": a * turn, "wrong_direction": centre - arm * turn, "mirrored": centre + arm.conjugate()}
    if d.difficulty == 1:
        del mistakes["wrong_direction"]
    ask = "ask_half" if d.difficulty == 1 else "ask_left" if turn == 1j else "ask_right"
    return _image(d, centre + arm * turn, _figure(_shape(corners), A=a, C=centre), d.say("arm"), mistakes, ask)


@skill("shapes", (9, 9, 10), until=11, figure=True)
def translations(d: Draw) -> Worked:
    corners, move = _triangle(d, a := grid_point(d, 4)), complex(d.easy(7, 2), d.easy(6, 2))
    need(abs(move) > 4 and abs(move.real) != abs(move.imag))
    figure = _figure(_shape(corners), _shape([corner + move for corner in corners]), A=a, B=a + move)
    d.let(move=coordinates(move))
    if d.difficulty == 3:
        point = grid_point(d)
        need(min(abs(point - each) for each in (a, a + move)) > 3)
        figure = _figure(*figure.curves, A=a, B=a + move, M=point)
        image = point + move
        wrong = {"backwards": coordinates(point - move), "vector_coordinates.vector_only": coordinates(move)}
        steps = [
            d.say("found"),
            chain(f"({total(xy(point)[0], xy(move)[0])};{total(xy(point)[1], xy(move)[1])})", coordinates(image)),
        ]
        return d.worked(coordinates(image), *steps, ask="ask_point", kind="tuple", figure=figure, mistakes=wrong)
    wrong = {
        "backwards": coordinates(-move),
        "swapped_coordinates": swapped(move),
        "read_vectors.end_point": coordinates(a + move),
    }
    return d.worked(coordinates(move), d.say("hint"), d.say("found"), kind="tuple", figure=figure, mistakes=wrong)


@skill("shapes", (9, 10, 11), starts={"france": 10}, figure=True)
def enlargements(d: Draw) -> Worked:
    factor = d.by_difficulty(Fraction(d.pick(2, 3)), Fraction(1, 2), d.pick(Fraction(-2), Fraction(-1, 2)))
    centre, corners = grid_point(d), _triangle(d, grid_point(d))
    arm = corners[0] - centre
    need(
        min(abs(corner - centre) for corner in corners) > 1.5
        and all((part * factor).denominator == 1 for part in xy(arm))
    )
    a, k = corners[0], float(factor)
    d.let(factor=factor, arm=coordinates(arm), scaled=coordinates(k * arm))
    mistakes = {"from_origin": k * a, "from_the_point": a + k * arm, "wrong_side": centre - k * arm}
    return _image(d, centre + k * arm, _figure(_shape(corners), A=a, C=centre), d.say("arm"), mistakes)


@skill("shapes", 10, until=11, figure=True)
def combined_transformations(d: Draw) -> Worked:
    corners, move = _triangle(d, a := grid_point(d)), grid_point(d, 4)
    moves: dict[str, Callable[[complex], complex]] = {
        "in_x": lambda z: z.conjugate(),
        "in_y": lambda z: -z.conjugate(),
        "quarter": lambda z: z * 1j,
        "slide": lambda z: z + move,
    }
    mirror = d.pick("in_x", "in_y")
    first, second = d.shuffled(d.by_difficulty([mirror, "slide"], ["quarter", "slide"], [mirror, "quarter"]))
    d.let(move=coordinates(move))
    middle = moves[first](a)
    d.let(first=d.say(first), second=d.say(second), middle=coordinates(middle))
    mistakes = {"other_order": moves[first](moves[second](a)), "first_only": middle}
    return _image(d, moves[second](middle), _figure(_shape(corners), A=a), d.say("halfway"), mistakes)


@skill("shapes", (7, 8, 9), until=11, figure=True)
def plans_and_elevations(d: Draw) -> Worked:
    columns = [sorted(d.whole(0, 3) for _ in range(d.by_difficulty(2, 2, 3))) for _ in range(3)]
    need(all(column[-1] for column in columns) and any(column[0] for column in columns))
    rows = [list(row) for row in zip(*columns, strict=True)]
    # A pile that is lower than the one in front and to its right would be hard to see.
    need(all(back[n] >= front[n + 1] for front, back in itertools.pairwise(rows) for n in range(2)))
    counts = {
        "cubes": [sum(row) for row in rows],
        "front": [max(column) for column in columns],
        "side": [max(row) for row in rows],
        "plan": [sum(map(bool, row)) for row in rows],
    }
    view = d.by_difficulty("cubes", d.pick("front", "plan"), d.pick("side", "front", "plan"))
    value = sum(counts[view])
    mistakes = {f"is_{other}": sum(counts[other]) for other in counts if other != view}
    worked = d.worked(
        value,
        d.say(f"how_{view}"),
        chain(total(*counts[view]), value),
        ask=f"ask_{view}",
        hint=f"how_{view}",
        figure=CubeStack(rows=rows),
        mistakes=mistakes,
    )
    return replace(worked, text=d.sentences(d.say("given"), worked.text))
