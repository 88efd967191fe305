"""Short ways to write a problem whose phrases are numbered by part."""

from agents.exercise.figures.schema import Figure
from agents.exercise.generators.draw import Answerable, Draw, LinkedParts, Mistakes, Worked
from agents.maths.schema import Kind


def part(
    d: Draw,
    number: int,
    answer: Answerable,
    *steps: str,
    unit: str = "",
    places: int | None = None,
    follows: str = "",
    mistakes: Mistakes | None = None,
    kind: Kind | None = None,
) -> Worked:
    """Words a part with `ask_N` and `hint_N`. One that has known mistakes is harder, and weighs double."""
    hint = f"hint_{number}"
    return d.worked(
        answer,
        d.say(hint),
        *steps,
        ask=f"ask_{number}",
        hint=hint,
        unit=unit,
        places=places,
        follows=follows,
        mistakes=mistakes,
        kind=kind,
        points=2 if mistakes else 1,
    )


def problem(d: Draw, figure: Figure, *parts: Worked) -> LinkedParts:
    """The easiest version stops before the last part."""
    return LinkedParts(d.say("context"), list(parts[:-1] if d.difficulty == 1 else parts), figure)
