"""Generated questions as they stand on a sheet, where they may be multiple choice."""

import random
import re

from agents.exercise.generators.requirements import Requirements, can_be_multiple_choice
from agents.exercise.generators.schema import GeneratedQuestion
from agents.exercise.generators.sheet import Drawn
from agents.exercise.generators.writing import with_unit
from agents.exercise.schema import CHOICE_LETTERS, SheetQuestion
from agents.maths.schema import KeyCheck

_COMPUTED = KeyCheck(status="passed", reason="A generator computed the key together with the question.")
_MOST_WRONG_CHOICES = 3
_SHARED = ("text", "answer", "kind", "solution", "hint", "task", "figure", "part", "context", "misconceptions")


def as_questions(drawn: Drawn) -> list[SheetQuestion]:
    return [as_question(part, drawn.requirements) for part in drawn.parts]


def as_question(generated: GeneratedQuestion, requirements: Requirements) -> SheetQuestion:
    question = SheetQuestion(
        **{name: getattr(generated, name) for name in _SHARED},
        shown_answer=f"${generated.answer_latex}$",
        check=_COMPUTED,
        generated=generated,
        requirements=requirements,
        weight=generated.points,
    )
    return with_choices(question) if requirements.choices else question


def with_choices(question: SheetQuestion) -> SheetQuestion:
    """The wrong options are the question's misconceptions. With too few of them, it is returned as it is."""
    generated = question.generated
    if generated is None or not can_be_multiple_choice(generated):
        return question
    order = random.Random(f"choices/{generated.skill}/{generated.seed}").random
    options = sorted([None, *generated.misconceptions[:_MOST_WRONG_CHOICES]], key=lambda _: order())
    letter = CHOICE_LETTERS[options.index(None)]
    wrong = [each.model_copy(update={"answer": at}) for at, each in zip(CHOICE_LETTERS, options, strict=False) if each]
    return question.model_copy(
        update={
            "choices": [
                _as_option(
                    each.answer if each else generated.answer, each.latex if each else generated.answer_latex, generated
                )
                for each in options
            ],
            "answer": letter,
            "kind": "choice",
            "shown_answer": f"{letter}. ${generated.answer_latex}$",
            "misconceptions": wrong,
            "weight": 1,
        }
    )


def _as_option(key: str, latex: str, question: GeneratedQuestion) -> str:
    """All the options are written from their keys in one way, so that the right one does not stand out."""
    if question.kind == "choice":
        return f"${latex}$"
    value = key.removesuffix(question.unit).strip()
    if question.kind == "set" and not (
        question.locale == "fr" and (question.level is None or question.level.knows(f"${value}$"))
    ):
        value = re.sub(r"^\\\{(.*)\\\}$", r"\1", value)
    value = re.sub(r"(?<=\d),(?=\d)", "{,}", value) if question.locale == "fr" else value
    return f"${with_unit(value, question.unit)}$"
