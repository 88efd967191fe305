"""A plain request, as far as code understands it."""

from typing import Literal

from pydantic import BaseModel

from agents.exercise.generators.levels import SchoolLevel
from agents.exercise.generators.schema import Difficulty
from agents.language import Language
from agents.maths.schema import Locale, locale_of

SORTS = ("problems", "figures", "choices")
Amount = int | Literal["some", "all"]
Trait = Literal["fractions", "negatives", "decimals", "roots", "brackets", "untidy_answers", "calculator"]


class Detail(BaseModel, frozen=True):
    """Something that a question shows or not: a trait of its numbers, or else these words themselves."""

    words: str
    trait: Trait | None = None


class Strand(BaseModel, frozen=True):
    """One of the things that the questions should be about."""

    words: str = ""
    """The words are the teacher's own. There are none when she named no topic."""
    skills: list[str]
    """Each of these makes single questions."""
    problems: list[str] = []
    has_only_nearby_problems: bool = False
    """No problem is on this very topic, so those listed are on a related one."""
    details: list[Detail] = []
    implied: list[Detail] = []
    """What the topic's own name promises: a question on negative numbers must hold one."""
    count: int | None = None
    sort: str | None = None
    """The problems or the multiple choice were asked for on this topic, and not on the others."""

    @property
    def has_own_problems(self) -> bool:
        return bool(self.problems) and not self.has_only_nearby_problems


class OwnQuestion(BaseModel, frozen=True):
    """A question that the teacher typed into the request."""

    text: str
    answer: str | None = None
    points: float | None = None


class SheetConditions(BaseModel, frozen=True):
    """How the sheet is presented. None of it changes a question."""

    title: str | None = None
    minutes: int | None = None
    has_points: bool | None = None
    total_points: float | None = None
    points_each: float | None = None
    room: bool | None = None
    calculator: bool | None = None


class SheetRequest(BaseModel, frozen=True):
    coverage: Literal["covered", "no_topic", "not_covered"]
    """With `no_topic`, one strand spans every topic. With `not_covered`, there is none."""
    strands: list[Strand]
    language: Language
    is_translated: bool = False
    """The sheet is to be in another language than the request."""
    count: tuple[int, int] | None = None
    """The fewest and most questions to write, uncapped: "5 ou 6" is (5, 6). Her own questions come on top."""
    difficulty: Difficulty | None = None
    """None asks for a progression."""
    level: SchoolLevel | None = None
    level_name: str = ""
    unknown_level: str = ""
    """A level below or above those that the generators know. `level` is then the nearest."""
    problems: Amount | None = None
    problems_on_top: bool = False
    """The parts of the problems are not among the questions counted, as in "5 questions and a problem"."""
    figures: Amount | None = None
    choices: Amount | None = None
    avoided: list[Detail] = []
    avoided_skills: list[str] = []
    own_questions: list[OwnQuestion] = []
    conditions: SheetConditions = SheetConditions()
    proof: str = ""
    """The words that ask for a proof."""
    versions: str = ""
    """The words that ask for more than one version."""
    uncovered: list[str] = []
    """These are her words for what no skill does."""

    @property
    def locale(self) -> Locale:
        return locale_of(self.language)

    @property
    def skills(self) -> list[str]:
        return list(dict.fromkeys(skill for strand in self.strands for skill in strand.skills or strand.problems))
