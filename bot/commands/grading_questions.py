"""Recognises "why this mark for structure?" in four languages, with no model."""

import re
from collections.abc import Sequence

from agents.grading.rubric import aspect_named
from agents.grading.schema import CriterionResult
from bot.media.tables import label

_LONGEST = 160
_WHY = (
    "why|how come|explain|pourquoi|pq|explique|expliquez|expliquer"
    "|为什么|为何|為什麼|怎么|解释|なぜ|何故|どうして|なんで|理由"
)
_MARK = (
    "marks?|grades?|scores?|scored|marked|graded|points?|notes?|notee"
    "|分数|得分|成绩|评分|扣分|分|点数|得点|評価|成績|点"
)
_LINKING = (
    "did|do|does|i|you|get|got|give|gave|given|lose|lost|have|is|was|it|this|that|my|me|the|a|such|so|only|just|for|in|on"
    "|of|out|low|lower|bad|high|higher|not|better|please|can|could|overall|total|essay|s|but|and"
    "|j|je|ai|eu|obtenu|perdu|m|as|avez|tu|vous|mis|donne|cette|ce|ma|mon|une|un|la|le|l|les|des|de|du|en|pour|sur|au|est"
    "|elle|que|si|aussi|seulement|basse|faible|mauvaise|moi|peux|mais|redaction|stp|svp|[0-9]+"
    "|我|的|是|这个|这么|那么|这样|只有|只|才|得了|得|给|了|低|高|在|上|方面|一下|请|作文|吗|呢|项"
    "|私|この|その|こんなに|なのですか|なんですか|のですか|ですか|でしょうか|なの|になった|低い|高い|教えて|ください|の|は|が|を|で|か"
)


def _any_of(words: str) -> re.Pattern[str]:
    longest_first = "|".join(sorted(words.split("|"), key=len, reverse=True))
    return re.compile(f"(?<![a-z])(?:{longest_first})(?![a-z])|(?=[^ -~])(?:{longest_first})")


_ASKS_WHY, _NAMES_A_MARK, _EXPECTED = _any_of(_WHY), _any_of(_MARK), _any_of(f"{_WHY}|{_MARK}|{_LINKING}")


def may_ask_why(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_ASKS_WHY.search(label(text)))


def asked_about(text: str, criteria: Sequence[CriterionResult]) -> list[CriterionResult]:
    """The criteria that a question is about: all for the mark as a whole, and none if it is some other question.

    Every word must be accounted for, so "why is the structure of DNA a helix?" is left to the conversation.
    """
    rest = label(text)
    about_a_mark = bool(_NAMES_A_MARK.search(rest))
    named = []
    for criterion in sorted(criteria, key=lambda each: -len(each.name)):
        if name := label(criterion.name):
            rest, found = _any_of(name).subn(" ", rest)
            named += [criterion] * bool(found)
    unknown = 0
    for word in _EXPECTED.sub(" ", rest).split():
        aspect = aspect_named(word)
        meant = [each for each in criteria if (aspect and each.aspect == aspect) or word in label(each.name).split()]
        named += meant
        unknown += not meant
    if not may_ask_why(text) or unknown > (1 if named and about_a_mark else 0) or not (named or about_a_mark):
        return []
    return [criterion for criterion in criteria if criterion in named or not named]
