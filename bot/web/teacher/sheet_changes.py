"""The changes to a worksheet that need no writer: order, points, and which questions it has."""

from collections.abc import Sequence

from agents.exercise.revisions import in_parts
from agents.exercise.schema import Exercise, FailedCheck, SheetQuestion


def with_questions(exercise: Exercise, questions: Sequence[SheetQuestion]) -> Exercise:
    """A failed check follows its question. Remarks on the first request go, since they cite the old numbers."""
    best, texts = exercise.best, [each.context + each.text for each in questions]
    faults = [each for each in best.faults if each.question is None]
    for fault in best.faults:
        about = best.sheet.questions[fault.question - 1] if fault.question else None
        if about and fault.code != "key" and about.context + about.text in texts:
            faults.append(fault.model_copy(update={"question": texts.index(about.context + about.text) + 1}))
    faults += [
        FailedCheck(code="key", question=number, detail=question.check.reason)
        for number, question in enumerate(questions, start=1)
        if question.check.status == "failed"
    ]
    sheet = best.sheet.model_copy(update={"questions": list(questions)})
    rounds = [best.model_copy(update={"sheet": sheet, "faults": faults})]
    return exercise.model_copy(update={"rounds": rounds, "delivered": 0, "notices": [], "left_out": []})


def moved(questions: Sequence[SheetQuestion], number: int, step: int) -> list[SheetQuestion]:
    """The parts of a problem move together."""
    wholes, place = in_parts(questions), len(in_parts(questions[:number])) - 1
    wholes.insert(max(0, place + step), wholes.pop(place))
    return [part for parts in wholes for part in parts]


def with_points_of(earlier: Exercise, revised: Exercise) -> Exercise:
    """A question that takes another's place takes its points too."""
    points = [each.points for each in earlier.sheet.questions]
    if len(points) != len(revised.sheet.questions):
        return revised
    sheet = revised.sheet.model_copy(update={"questions": with_points(revised.sheet.questions, points)})
    rounds = list(revised.rounds)
    rounds[revised.delivered] = revised.best.model_copy(update={"sheet": sheet})
    return revised.model_copy(update={"rounds": rounds})


def with_points(questions: Sequence[SheetQuestion], points: Sequence[float | None]) -> list[SheetQuestion]:
    return [
        question.model_copy(update={"points": given, "has_fixed_points": given is not None})
        for question, given in zip(questions, points, strict=True)
    ]
