"""What the generators offer and return."""

from typing import Any, Literal

from pydantic import BaseModel, model_validator

from agents.exercise.figures.schema import Figure
from agents.exercise.generators.levels import Country, SchoolLevel
from agents.language import Language
from agents.maths.schema import Kind, Locale, Task

Difficulty = Literal[1, 2, 3]
DIFFICULTIES: tuple[Difficulty, ...] = (1, 2, 3)

Topic = Literal[
    "numbers", "ratio", "algebra", "equations", "functions", "sequences", "analysis", "shapes", "measures",
    "trigonometry", "geometry", "statistics", "programming",
]  # fmt: skip
TOPIC_NAMES: dict[Topic, dict[str, str]] = {
    "numbers": {"en": "Numbers and calculation", "fr": "Nombres et calculs", "zh": "数与运算", "ja": "数と計算"},
    "ratio": {"en": "Ratio and proportion", "fr": "Proportionnalité", "zh": "比与比例", "ja": "比と比例"},
    "algebra": {"en": "Algebra", "fr": "Calcul littéral", "zh": "代数式", "ja": "文字式"},
    "equations": {
        "en": "Equations and inequalities",
        "fr": "Équations et inéquations",
        "zh": "方程与不等式",
        "ja": "方程式と不等式",
    },
    "functions": {"en": "Functions", "fr": "Fonctions", "zh": "函数", "ja": "関数"},
    "sequences": {"en": "Sequences", "fr": "Suites", "zh": "数列", "ja": "数列"},
    "analysis": {"en": "Calculus", "fr": "Analyse", "zh": "导数与积分", "ja": "微分と積分"},
    "shapes": {"en": "Geometry", "fr": "Géométrie", "zh": "图形与几何", "ja": "図形"},
    "measures": {"en": "Measures", "fr": "Grandeurs et mesures", "zh": "图形的度量", "ja": "図形の計量"},
    "trigonometry": {"en": "Trigonometry", "fr": "Trigonométrie", "zh": "三角函数", "ja": "三角比と三角関数"},
    "geometry": {"en": "Vectors and lines", "fr": "Vecteurs et droites", "zh": "向量与直线", "ja": "ベクトルと直線"},
    "statistics": {
        "en": "Statistics and probability",
        "fr": "Statistiques et probabilités",
        "zh": "统计与概率",
        "ja": "統計と確率",
    },
    "programming": {
        "en": "Programming and logic",
        "fr": "Algorithmique et logique",
        "zh": "算法与逻辑",
        "ja": "プログラムと論理",
    },
}
"""By interface language."""


class Skill(BaseModel, frozen=True):
    id: str
    """Stored with pupils' results, so never renamed."""
    topic: Topic
    names: dict[str, str]
    """By interface language."""
    words: str
    """What a request may call it: regular expressions in lower case without accents, in which _ is a space."""
    years: tuple[int, int, int]
    """The first school year for each difficulty, counted as `Level.year` is."""
    until: int
    """The last year in which a teacher would set it without naming it."""
    starts: dict[Country, int] = {}
    """The first year, in the countries that teach it earlier or later. The other years move with it."""
    has_figure: bool = False
    """Every question of it has one."""
    is_problem: bool = False
    leads_to: str | None = None
    """A harder skill of the same sort, for a question that is already at its own skill's hardest."""

    def first_year(self, country: Country) -> int:
        return self.starts.get(country, self.years[0])

    def difficulties(self, level: SchoolLevel | None) -> list[Difficulty]:
        """Those that pupils of this level can be set. It is empty for a skill that they have not met."""
        if level is None:
            return list(DIFFICULTIES)
        year = level.year - self._delay(level)
        return [difficulty for difficulty, first in zip(DIFFICULTIES, self.years, strict=True) if first <= year]

    def fits(self, level: SchoolLevel | None) -> bool:
        """Whether it is neither too hard nor too easy for the level."""
        if level is None:
            return True
        return bool(self.difficulties(level)) and level.year <= self.until + max(0, self._delay(level))

    def _delay(self, level: SchoolLevel) -> int:
        return self.first_year(level.country) - self.years[0]


class Misconception(BaseModel, frozen=True):
    """A wrong answer that pupils really give."""

    id: str
    answer: str
    """Valid as a key, like the question's own answer."""
    latex: str
    name: str
    """A sentence for the pupil that says what went wrong, as Markdown. It does not give the answer away."""


class GeneratedQuestion(BaseModel, frozen=True):
    """Code computed its key, so it needs no `verify_key`. Its texts are Markdown with `$LaTeX$`."""

    skill: str
    difficulty: Difficulty
    locale: Locale
    language: Language
    level: SchoolLevel | None = None
    seed: int
    text: str
    answer: str
    """Valid as the key of `check_answer`, with `kind` and `locale`. It ends with the unit, if there is one."""
    kind: Kind
    answer_latex: str
    """For display, without `$`."""
    solution: str
    hint: str
    task: Task
    unit: str = ""
    places: int | None = None
    """The number of decimal places to which the answer was rounded."""
    figure: Figure | None = None
    """In a problem, it stands on the first part and serves them all."""
    solution_figure: Figure | None = None
    """For the worked key only, since it may give the answer away."""
    misconceptions: list[Misconception] = []
    points: int = 1
    """Its weight beside other questions."""
    part: int = 0
    """Its place in a problem, from 1. It is 0 for a question that stands alone."""
    context: str = ""
    """What a problem states before its parts. Every part repeats it."""
    follows: str = ""
    """The answer as a formula in which `a`, `b`, `c` and `d` are the answers to the first four parts."""

    @model_validator(mode="before")
    @classmethod
    def _with_language(cls, fields: Any) -> Any:
        """The first release stored a locale alone."""
        return {"language": fields.get("locale"), **fields} if isinstance(fields, dict) else fields

    @property
    def identity(self) -> str:
        """What tells it from another question. Two may share their text, and differ only in the figure."""
        return self.context + self.text + (self.figure.model_dump_json() if self.figure else "")
