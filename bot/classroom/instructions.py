"""What a teacher types after /assign: a topic, with a deadline and a scale wherever they put them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from agents.grading.rubric import LETTERS, Scale

_DUE = r"(?:due(?: date)?|deadline|date limite|échéance|[àa] rendre|rendu)\b|截止(?:日期|时间)?|締め?切り?|期限"
_DUE_FIELD = re.compile(rf"(?:{_DUE})\s*[:：]?\s*(.*)", re.IGNORECASE)
_DUE_INSIDE = re.compile(rf"(?:(?<![a-z])(?:{_DUE}|(?:by|for|pour|avant)\b)\s*[:：]?|[,，。.?？])\s*", re.IGNORECASE)
_TOPIC_LABEL = re.compile(r"(?:topic|sujet|题目|題目|テーマ|題)\s*[:：]\s*", re.IGNORECASE)
_SCALE_LABEL = r"(?:scale|barème|note|mark(?:ed)?|满分|満点|配点)\s*[:：]?\s*"
_LETTERS = r"letters?|lettres?|A\s?[-–]\s?F|等级|五段階"
_SCALE_FIELD = re.compile(
    rf"(?:(?:{_SCALE_LABEL})?(?:/|out of |sur )|{_SCALE_LABEL})(\d{{1,4}})[分点]?|(?:{_SCALE_LABEL})?(?:{_LETTERS})",
    re.IGNORECASE,
)
_SCALE_INSIDE = re.compile(
    r"(?:(?<=\s)(?:/|not[ée]e? sur |marked out of )|[,，\s]?满分\s?)(\d{1,4})分?(?![\w/])"
    r"|,? (?:out of|sur) (10|20|40|50|100)$|[、\s](\d{1,4})点満点"
)
_WORKSHEET = re.compile(r"(?:worksheet|exercise|fiche|exercice|练习卷?|プリント|練習問題)", re.IGNORECASE)


@dataclass(frozen=True)
class Instructions:
    topic: str
    deadline: str
    scale: Scale | None
    worksheet: bool


def read_instructions(text: str, is_deadline: Callable[[str], bool]) -> Instructions:
    """Fields go on lines of their own or between bars. A deadline may also simply end the topic."""
    kept: list[str] = []
    deadline, scale = "", None
    for field in filter(None, (field.strip() for field in re.split(r"\n|\s\|\s|｜", text))):
        due = _DUE_FIELD.fullmatch(field)
        if found := _SCALE_FIELD.fullmatch(field):
            scale = _scale(found[1])
        elif due and (is_deadline(due[1]) or (kept and len(due[1]) < 25)):
            deadline = due[1]
        elif kept and is_deadline(field):
            deadline = field
        else:
            kept.append(_TOPIC_LABEL.sub("", field, count=1) if _TOPIC_LABEL.match(field) else field)
    topic = "\n".join(kept)
    if not scale and (found := _SCALE_INSIDE.search(topic)):
        scale, topic = (
            _scale(found[1] or found[2] or found[3]),
            f"{topic[: found.start()].rstrip()}{topic[found.end() :]}",
        )
    if not deadline:
        topic, deadline = _split_ending(topic, is_deadline)
    topic = topic.strip(" ,;，")
    return Instructions(topic, deadline, scale, bool(_WORKSHEET.fullmatch(topic)))


def _scale(maximum: str | None) -> Scale:
    return Scale(maximum=max(1, int(maximum))) if maximum else Scale(letters=LETTERS)


def _split_ending(topic: str, is_deadline: Callable[[str], bool]) -> tuple[str, str]:
    for found in _DUE_INSIDE.finditer(topic, max(0, len(topic) - 80)):
        if found.start() and is_deadline(ending := topic[found.end() :]):
            return topic[: found.start() + (found[0][0] in "。.?？")], ending
    return topic, ""
