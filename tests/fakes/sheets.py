"""A small test with one question of each sort, for the formats and the marking."""

from agents.exercise.generators.catalogue import generate
from agents.exercise.generators.schema import Misconception
from agents.exercise.schema import Exercise, Review, Round, Sheet, SheetQuestion
from agents.maths.schema import KeyCheck
from tests.agents.exercise.figures.samples import TRIANGLE, read_figure

PASSED = KeyCheck(status="passed", reason="")
GARDEN = "A garden is the right-angled triangle $ABC$. Fencing costs £4 a metre."


def asked(text, answer, kind="equivalent", **more):
    return SheetQuestion(text=text, answer=answer, kind=kind, **{"check": PASSED, "solution": "Because so."} | more)


def mistake(answer, name):
    return Misconception(id="slip", answer=answer, latex=answer, name=name)


def exercise_of(*questions, language="en", **more):
    sheet = Sheet(**{"title": "Title"} | more, language=language, locale=language, questions=list(questions))
    rounds = [Round(sheet=sheet, faults=[], review=Review(note=10, comment=""))]
    return Exercise(request="", rounds=rounds, delivered=0, ending="approved", engine="m")


def small_test():
    follows = generate("powers", 1, "en", 0).model_copy(update={"follows": "4 a"})
    return exercise_of(
        asked(r"Work out $\frac{3}{4} + \sqrt{2^{4}}$.", r"\frac{19}{4}", "lowest_terms", points=2),
        asked(
            "Expand $(x + 3)^{2}$.",
            "B",
            "choice",
            choices=["$x^{2} + 9$", "$x^{2} + 6x + 9$", "$2x + 6$"],
            misconceptions=[mistake("A", "The middle term is missing."), mistake("C", "Squaring is not doubling.")],
            points=1,
        ),
        asked(
            "Find $BC$.",
            "7.5 m",
            part=1,
            context=GARDEN,
            figure=read_figure(TRIANGLE),
            misconceptions=[mistake("10.5 m", "The two sides were added.")],
            points=3,
        ),
        asked("Find the cost of fencing $BC$.", "30", part=2, context=GARDEN, generated=follows, points=4),
        level="Year 9",
        minutes=20,
        room=True,
        calculator=False,
    )
