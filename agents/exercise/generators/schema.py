"""What the generators offer and return."""

from typing import Literal

from pydantic import BaseModel

from agents.maths.schema import Kind, Locale, Task

Difficulty = Literal[1, 2, 3]
DIFFICULTIES: tuple[Difficulty, ...] = (1, 2, 3)

Topic = Literal["numbers", "algebra", "equations", "functions", "geometry", "statistics"]
TOPIC_NAMES: dict[Topic, dict[str, str]] = {
    "numbers": {"en": "Numbers and calculation", "fr": "Nombres et calculs", "zh": "数与运算", "ja": "数と計算"},
    "algebra": {"en": "Algebra", "fr": "Calcul littéral", "zh": "代数式", "ja": "文字式"},
    "equations": {
        "en": "Equations and inequalities",
        "fr": "Équations et inéquations",
        "zh": "方程与不等式",
        "ja": "方程式と不等式",
    },
    "functions": {"en": "Functions", "fr": "Fonctions", "zh": "函数", "ja": "関数"},
    "geometry": {"en": "Vectors and lines", "fr": "Vecteurs et droites", "zh": "向量与直线", "ja": "ベクトルと直線"},
    "statistics": {
        "en": "Statistics and probability",
        "fr": "Statistiques et probabilités",
        "zh": "统计与概率",
        "ja": "統計と確率",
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
    """What a request may call it: see skills.toml."""
    beyond_seconde: bool = False
    leads_to: str | None = None
    """A harder skill of the same sort, for a question that is already at its own skill's hardest."""


class GeneratedQuestion(BaseModel, frozen=True):
    """Code computed its key, so it needs no `verify_key`. `text`, `solution` and `hint` are Markdown with `$LaTeX$`."""

    skill: str
    difficulty: Difficulty
    locale: Locale
    seed: int
    text: str
    answer: str
    """Valid as the key of `check_answer`, with `kind` and `locale`."""
    kind: Kind
    answer_latex: str
    """For display, without `$`."""
    solution: str
    hint: str
    task: Task


class SheetRequest(BaseModel, frozen=True):
    """A plain request, as far as the generators understand it."""

    coverage: Literal["covered", "no_topic", "not_covered"]
    """With `no_topic`, `skills` spans every topic. With `not_covered`, it is empty."""
    skills: list[str]
    title: str
    """Names what was chosen, in the language of `locale`."""
    count: tuple[int, int] | None = None
    """The fewest and most questions asked for, uncapped: "5 ou 6" is (5, 6)."""
    shares: list[tuple[int, list[str]]] = []
    """How many questions on which skills, when the request divides them."""
    difficulty: Difficulty | None = None
    """None asks for a progression."""
    locale: Locale
    left_out: list[str] = []
    """Topics that the request names beside those covered, in its own words."""
