"""How a function becomes a skill."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from agents.exercise.generators.draw import PHRASES, Draw, LinkedParts, Worked
from agents.exercise.generators.levels import LAST_YEAR, Country
from agents.exercise.generators.schema import Skill, Topic

SkillWriter = Callable[[Draw], Worked | LinkedParts]
W = TypeVar("W", bound=SkillWriter)

REGISTERED: dict[str, tuple[Skill, SkillWriter]] = {}
_YEARS_OF_REVISION = 2


def skill(
    topic: Topic,
    years: int | tuple[int, int, int],
    *,
    until: int | None = None,
    starts: Mapping[Country, int] | None = None,
    figure: bool = False,
    leads_to: str | None = None,
) -> Callable[[W], W]:
    """Registers a function under its own name, which is also the name of its table of phrases.

    The table needs `title` and `words`. A function that is declared to return `LinkedParts` is a problem.
    `Skill` explains the arguments.
    """
    each = (years, years, years) if isinstance(years, int) else years

    def register(write: W) -> W:
        name = write.__name__
        if name in REGISTERED:
            raise ValueError(f"Two skills are called {name}.")
        entry = Skill(
            id=name,
            topic=topic,
            names={str(language): title for language, title in PHRASES.phrases[f"{name}.title"].items()},
            words=PHRASES.phrases[f"{name}.words"]["en"],
            years=each,
            until=until or min(LAST_YEAR, max(each[0] + _YEARS_OF_REVISION, each[-1] + 1)),
            starts=dict(starts or {}),
            has_figure=figure,
            is_problem=write.__annotations__["return"] is LinkedParts,
            leads_to=leads_to,
        )
        REGISTERED[name] = (entry, write)
        return write

    return register
