"""School years in four countries, and the notation that each year has met."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from agents.language import Language

Country = Literal["england", "france", "china", "japan"]
COUNTRIES: dict[Language, Country] = {"en": "england", "fr": "france", "zh": "china", "ja": "japan"}
FIRST_YEAR, LAST_YEAR = 7, 13

YEAR_NAMES: dict[Country, list[str]] = {
    "england": ["Year 7", "Year 8", "Year 9", "Year 10", "Year 11", "Year 12", "Year 13"],
    "france": ["6e", "5e", "4e", "3e", "seconde", "première", "terminale"],
    "china": ["六年级", "七年级", "八年级", "九年级", "高一", "高二", "高三"],
    "japan": ["小6", "中1", "中2", "中3", "高1", "高2", "高3"],
}

_NEGATIVE = re.compile(r"(?:^|[$({=;,<>]|\\times|\\div)\s*-\s*(?:\d|\\frac|[a-z])")
"""England meets negative numbers before Year 7, and the other countries in the year after it."""
_FIRST_MET = [
    (re.compile(pattern), year)
    for pattern, year in [
        (r"\\sqrt|\^\{-|\\(?:sin|cos|tan)", 9),
        (r"\b[fg]\(", 10),
        (r"\\mathbb|\\infty|\\cup|\\cap|\\in\b|\\emptyset|\\\{", 11),
        (r"\\ln|\\lim|\\int|\\sum|[fg]'", 12),
    ]
]


class SchoolLevel(BaseModel, frozen=True):
    country: Country
    year: Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)]
    """Counted as in England, by the pupils' age: 7 is 6e, 六年级 and 小6, and 13 is terminale, 高三 and 高3."""

    @property
    def name(self) -> str:
        return YEAR_NAMES[self.country][self.year - FIRST_YEAR]

    def knows(self, text: str) -> bool:
        """Whether pupils of this year have met all the notation in the formulas of `text`."""
        formulas = re.findall(r"\$[^$]+\$", text)
        if self.year == FIRST_YEAR and self.country != "england" and any(map(_NEGATIVE.search, formulas)):
            return False
        return not any(mark.search(each) for mark, year in _FIRST_MET if year > self.year for each in formulas)
