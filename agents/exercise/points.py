"""Gives a sheet its title, duration and points, whoever wrote the questions."""

from collections.abc import Sequence

from agents.exercise.generators.request.schema import SheetConditions, SheetRequest
from agents.exercise.schema import Sheet, SheetQuestion

_STEPS = (1, 0.5, 0.25)
"""Points are whole where the total allows, and else in halves or quarters."""


def with_conditions(sheet: Sheet, request: SheetRequest) -> Sheet:
    conditions = request.conditions
    questions = [
        question.model_copy(update={"points": points})
        for question, points in zip(sheet.questions, _points(sheet.questions, conditions), strict=True)
    ]
    return sheet.model_copy(
        update={
            "title": conditions.title or sheet.title,
            "level": request.level_name,
            "minutes": conditions.minutes or None,
            "calculator": conditions.calculator,
            "room": bool(conditions.room),
            "questions": questions,
        }
    )


def _points(questions: Sequence[SheetQuestion], conditions: SheetConditions) -> list[float | None]:
    fixed = [question.points if question.has_fixed_points else conditions.points_each for question in questions]
    if conditions.has_points is False or not (conditions.has_points or any(fixed)):
        return [None] * len(questions)
    weights = [question.weight for question, points in zip(questions, fixed, strict=True) if points is None]
    left = (conditions.total_points or 0) - sum(filter(None, fixed))
    shares = iter(shared_out(left, weights) or weights)
    return [points or next(shares) for points in fixed]


def shared_out(total: float, weights: Sequence[float]) -> list[float] | None:
    """Shares in proportion to the weights, none of them nothing, that add up to the total. None when there are none."""
    step = next((step for step in _STEPS if total / step >= len(weights) and total % step == 0), None)
    if step is None or not weights:
        return None
    steps = [1] * len(weights)
    for _ in range(round(total / step) - len(weights)):
        # Of two questions that are owed the same, the later is the harder.
        steps[max(range(len(weights)), key=lambda place: (weights[place] / (steps[place] + 0.5), place))] += 1
    return [each * step for each in steps]
