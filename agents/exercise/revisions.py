"""Changes to a sheet that the generators can make by themselves."""

import random
from collections.abc import Callable, Sequence

from agents.exercise.choices import as_questions
from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.request.schema import SheetRequest
from agents.exercise.generators.requirements import Requirements
from agents.exercise.generators.schema import DIFFICULTIES, Difficulty
from agents.exercise.generators.sheet import Drawn, draw_parts, draw_sheet
from agents.exercise.schema import Edit, Sheet, SheetNotice, SheetQuestion

Parts = list[SheetQuestion]
"""One question, or all the parts of one problem. They are drawn again together."""

_STEPS = {"harder": 1, "easier": -1}


def in_parts(questions: Sequence[SheetQuestion]) -> list[Parts]:
    wholes: list[Parts] = []
    for question in questions:
        if question.part > 1 and wholes:
            wholes[-1].append(question)
        else:
            wholes.append([question])
    return wholes


def with_other_numbers(sheet: Sheet, chance: random.Random) -> Sheet:
    """The same skills, order and points. A question that no generator made stays as it is."""
    reviser = Reviser(sheet, chance)
    questions = [part for parts in in_parts(sheet.questions) for part in reviser.like(parts)]
    return sheet.model_copy(update={"questions": questions})


class Reviser:
    def __init__(self, sheet: Sheet, chance: random.Random) -> None:
        self._sheet = sheet
        self._chance = chance
        self._seen = {question.identity for question in sheet.questions}

    def like(self, parts: Parts, step: int = 0, skill: str | None = None) -> Parts:
        """Other numbers, or the same if the skill has no others that meet the question's requirements."""
        first = parts[0].generated
        if first is None:
            return parts
        difficulty = DIFFICULTIES[max(0, min(len(DIFFICULTIES) - 1, first.difficulty - 1 + step))]
        return self._redrawn(parts, skill or first.skill, difficulty, parts[0].requirements) or parts

    def _redrawn(self, parts: Parts, skill: str, difficulty: Difficulty, requirements: Requirements) -> Parts | None:
        first = parts[0].generated
        assert first
        requirements = requirements.model_copy(update={"parts": len(parts)})
        seed = self._chance.getrandbits(31)
        made = draw_parts(
            skill, difficulty, first.language, seed, self._seen, level=first.level, requirements=requirements
        )
        if made is None:
            return None
        self._seen.add(made[0].identity)
        questions = as_questions(Drawn(made, requirements))
        kept = ({"points": old.points, "weight": old.weight} for old in parts)
        return [new.model_copy(update=fields) for new, fields in zip(questions, kept, strict=True)]

    def edited(self, edit: Edit, may_use: Callable[[str], bool]) -> tuple[list[SheetQuestion], list[SheetNotice]]:
        """Makes the named questions harder, easier or just different. Naming a part names its whole problem."""
        step = _STEPS.get(edit.action, 0)
        questions: list[SheetQuestion] = []
        stuck = []
        for parts in in_parts(self._sheet.questions):
            numbers = range(len(questions) + 1, len(questions) + len(parts) + 1)
            before = parts[0].generated
            if before and (not edit.questions or set(numbers) & set(edit.questions)):
                allowed = SKILLS[before.skill].difficulties(before.level) or DIFFICULTIES
                is_at_the_end = bool(step) and before.difficulty + step not in allowed
                onward = SKILLS[before.skill].leads_to if is_at_the_end and step > 0 else None
                onward = onward if onward and may_use(onward) else None
                parts = self.like(parts, step, onward)
                if is_at_the_end and not onward:
                    stuck.append(str(numbers[0]))
            questions += parts
        return questions, [
            SheetNotice(code="hardest" if step > 0 else "easiest", value=", ".join(stuck))
        ] if stuck else []

    def extended(self, added: int) -> list[SheetQuestion]:
        """More questions like the last single ones, placed before any problem."""
        questions = self._sheet.questions
        singles = [question for question in questions if question.generated and not question.part]
        models = singles or [question for question in questions if question.generated and question.part == 1]
        new = [part for question in (models * added)[-added:] for part in self.like([question])] if added > 0 else []
        end = next((place for place, question in enumerate(questions) if question.part and singles), len(questions))
        return [*questions[:end], *new, *questions[end:]]

    def brought_in_line(self, request: SheetRequest) -> list[SheetQuestion]:
        """Keeps each question that meets an amended request, and replaces the others."""
        wholes = in_parts(self._sheet.questions)
        count = len(self._sheet.questions)
        spare_request = request.model_copy(update={"count": (count, count), "problems": 0, "own_questions": []})
        spares = draw_sheet(spare_request, self._chance.getrandbits(31), self._seen)
        due = {"all": count, "some": (count + 1) // 2}
        figures, choices = (
            due[each] if isinstance(each, str) else each or 0 for each in (request.figures, request.choices)
        )
        figures -= sum(parts[0].figure is not None for parts in wholes) if request.figures != "all" else 0
        questions: list[SheetQuestion] = []
        for parts in wholes:
            first = parts[0].generated
            if first is None:
                questions += parts
                continue
            needs_figure = figures > 0 and not parts[0].figure
            wanted = Requirements(
                shown=parts[0].requirements.shown,
                avoided=tuple(request.avoided),
                figure=False if request.figures == 0 else True if needs_figure else parts[0].requirements.figure,
                choices=choices > 0 and not first.part,
                parts=len(parts),
            )
            is_refused = first.skill in request.avoided_skills or (first.part and request.problems == 0)
            made = None if is_refused else self._meeting(parts, wanted)
            if made is None:
                fitting = [
                    spare
                    for spare in spares
                    if wanted.model_copy(update={"shown": (), "parts": 1}).are_met_by(spare.parts)
                ]
                fitting = fitting[: len(parts)]
                spares = [spare for spare in spares if spare not in fitting]
                made = [
                    q
                    for spare in fitting
                    for q in as_questions(Drawn(spare.parts, wanted.model_copy(update={"shown": ()})))
                ]
                made = made if len(made) == len(parts) else parts
            figures -= 1 if needs_figure and made[0].figure else 0
            choices -= 1 if made[0].choices else 0
            questions += made
        return questions

    def _meeting(self, parts: Parts, wanted: Requirements) -> Parts | None:
        generated = [part.generated for part in parts if part.generated]
        if wanted.are_met_by(generated):
            return as_questions(Drawn(generated, wanted))
        return self._redrawn(parts, generated[0].skill, generated[0].difficulty, wanted)


def without(sheet: Sheet, numbers: Sequence[int]) -> list[SheetQuestion]:
    """The other parts of a problem are numbered afresh, and keep its figure."""
    kept: list[SheetQuestion] = []
    for number, question in enumerate(sheet.questions, start=1):
        if number in numbers:
            continue
        earlier = [part for part in sheet.numbers_of_parts(number) if part < number]
        if question.part and set(earlier) & set(numbers):
            part = 1 + len(set(earlier) - set(numbers))
            # The letters of its follow-through formula would now name the wrong parts.
            generated = question.generated and question.generated.model_copy(update={"follows": ""})
            figure = sheet.figure_for(number) if part == 1 else question.figure
            question = question.model_copy(update={"part": part, "figure": figure, "generated": generated})
        kept.append(question)
    return kept
