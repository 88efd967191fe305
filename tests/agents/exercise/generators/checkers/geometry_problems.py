"""Problems in geometry, by measuring their figures."""

import math

import sympy

from tests.agents.exercise.generators.checkers.charts import given, last
from tests.agents.exercise.generators.checkers.geometry import rim
from tests.agents.exercise.generators.harness import checker, numbers
from tests.agents.exercise.generators.instruments import (
    angle,
    area,
    length,
    volume,
)


@checker
def ladder(q):
    size, foot = map(float, numbers(q.text)[:2])
    height = length(q.figure, "AC")
    slipped = size * math.sin(math.acos((foot + last(q)) / size))
    return given(q, height, float(numbers(q.parts[1])[0]) - height, height - slipped)


@checker
def zip_wire(q):
    return given(q, length(q.figure, "DH"), angle(q.figure, "DCH"), length(q.figure, "DC"))


@checker
def new_floor(q):
    floor = area(q.figure, "ABCDEF")
    return given(q, floor, floor * int(numbers(q.text)[0]), length(q.figure, "ABCDEFA") - int(last(q)))


@checker
def fish_tank(q):
    water = volume(q.figure) * (1 - numbers(q.text)[0] / numbers(q.figure.labels.height)[0])
    return given(q, water, water / 10**3, water / 10**3 / last(q))


@checker
def tree_shadow(q):
    tree, stick = length(q.figure, "BC"), length(q.figure, "MN")
    return given(q, length(q.figure, "AB"), tree, tree / math.tan(math.atan2(stick, last(q))))


@checker
def sailing_race(q):
    course = length(q.figure, "ABCA")
    return given(q, length(q.figure, "CA"), course, course / (last(q) / 60))


@checker
def river_width(q):
    return given(q, angle(q.figure, "ACB"), length(q.figure, "AC"), length(q.figure, "CH"))


@checker
def ice_cream(q):
    ball = q.figure.model_copy(update={"shape": "sphere", "labels": q.figure.labels.model_copy(update={"height": ""})})
    whole = volume(q.figure) + volume(ball) / 2
    return given(q, volume(q.figure), whole, sympy.floor(1000 * last(q) / whole))


@checker
def running_track(q):
    assert math.isclose(length(q.figure, "AD"), numbers(q.text)[0])
    bends = 2 * rim(q.figure)[0]
    lap = bends + length(q.figure, "AB") + length(q.figure, "CD")
    return given(q, bends, lap, lap * last(q) / 1000)


@checker
def lean_to(q):
    along, across, up = (numbers(label)[0] for _, label in q.figure.labels if label)
    slope, ridge = sympy.Matrix([across, 0, -up]), sympy.Matrix([0, along, 0])
    face = slope.cross(ridge).norm()
    return given(q, slope.norm(), face, face * numbers(q.text)[0])


@checker
def roof_frame(q):
    assert math.isclose(length(q.figure, "AC"), length(q.figure, "BC"))
    return given(q, *(angle(q.figure, name) for name in ("ACB", "CMN", "AMN")))
