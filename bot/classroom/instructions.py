"""What a teacher types after /assign: a topic, with a deadline and a scale wherever they put them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from agents.grading.rubric import LETTERS, Scale

_DUE = (
    r"(?:due(?: date)?|deadline|date limite|échéance|[àa] rendre|rendu)\b"
    r"|(?:提出|提交|上交|交稿)?(?:截止(?:日期|时间)?|(?:締め?切り?|〆切|期限)日?)|提出日|(?:提交|上交)(?:日期|时间)"
)
# Chinese and Japanese have no spaces between words, so a space there sets something apart.
_HAN_BREAK = r"、|(?<=[\u3040-\u9fff」』》”）])\s"
_DUE_FIELD = re.compile(rf"(?:{_DUE})\s*[:：]?\s*(.*)", re.IGNORECASE)
_DUE_INSIDE = re.compile(
    rf"(?:(?<![a-z])(?:{_DUE}|(?:by|for|pour|avant)\b)\s*[:：]?|[,，。.?？]|{_HAN_BREAK})\s*", re.IGNORECASE
)
_DUE_LAST = re.compile(r"(?<=[\s，、。])[^\s，、。]{2,15}(?:前[提上]?交|までに提出(?:すること)?)。?$")
# After `for`, these belong to the topic: `Describe your plans for tomorrow`, `A menu for Friday`.
_ABOUT_A_DAY = re.compile(
    r"(?:tomorrow|today|tonight|demain|aujourd|ce soir|(?:the|this|next|a|le|la|ce|une?) (?:week|month|semaine|mois)"
    r"|\w+ (?:days?|weeks?|months?|hours?|jours?|semaines?|mois)|明天|今天|明日|今日)\D*",
    re.IGNORECASE,
)
_LOOKS_AHEAD = re.compile(
    r"\b(?:plans?|planning|hopes?|ideas?|menu|forecast|timetable|schedule|wait|ready|prepar\w+|projets?|programme)\W*$",
    re.IGNORECASE,
)
# `due` that is no deadline, as in `due to pollution` and `due process`.
_STATED_DUE = re.compile(
    rf"(?<![a-z])(?<!is )(?<!are )(?<!their )(?:{_DUE})(?! (?:to|process|diligence|respect|care)\b)\s*([:：]?)\s*",
    re.IGNORECASE,
)
_ABOUT_TIME = re.compile(
    r"\d|day\b|\b(?:after|before|next|end|start|week|month|term|lesson|class|soon|asap|holidays?|break|easter|christmas"
    r"|après|avant|prochaine?|fin|semaine|cours|vacances|rentrée|\w+di)\b|[周週曜天日月前后後明末]",
    re.IGNORECASE,
)
_LONGEST_DEADLINE = 40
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
_NUMBER_OF_WORDS = r"(\d{1,2}[ ,.\u202f]?\d{3}|\d{2,3})"
_WORDS_FIELD = re.compile(
    rf"(?:(?:words|length|mots|longueur|字数|文字数|語数)\s*[:：]?\s*|(?=.*(?:words|mots|[字語词])))"
    rf"(?:about |around |environ |约|約)?{_NUMBER_OF_WORDS}\s*(?:words|mots|文?字|[語词])?(?:左右|程度)?",
    re.IGNORECASE,
)
_AVERAGE_FIELD = re.compile(
    r"(?:(?:usual |class )?average|moyenne(?: habituelle)?|平均[分点]?)\s*[:：]?\s*(\d.{0,11}|[A-F][+-]?)",
    re.IGNORECASE,
)
_OWN_NUMBERS = re.compile(
    r"[,，、\s]*(?:(?:with |their )*own numbers|individual(?:i[sz]ed)?"
    r"|(?:problèmes? |nombres |sujets? )?individu(?:el|alisé)s?"
    r"|每人不同(?:数字)?|一人一题|一人ずつ別(?:の数値)?|個別)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Instructions:
    topic: str
    deadline: str
    scale: Scale | None
    worksheet: bool
    words: int | None = None
    """The length that is asked for."""
    average: str = ""
    """The class's usual average, as it was typed."""
    own_numbers: bool = False
    """Whether each pupil gets a worksheet with numbers of their own."""


def read_instructions(text: str, is_deadline: Callable[[str], bool]) -> Instructions:
    """Fields go on lines of their own or between bars. A deadline may also simply end the topic."""
    kept: list[str] = []
    deadline, average = "", ""
    scale, words = None, None
    for field in filter(None, (field.strip() for field in re.split(r"\n|\s\|\s|｜", text))):
        due = _DUE_FIELD.fullmatch(field)
        if found := _SCALE_FIELD.fullmatch(field):
            scale = _scale(found[1])
        elif kept and (found := _WORDS_FIELD.fullmatch(field)):
            words = int(re.sub(r"\D", "", found[1]))
        elif found := _AVERAGE_FIELD.fullmatch(field):
            average = found[1]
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
    topic = topic.strip(" ,;，、\u3000")
    bare = _OWN_NUMBERS.sub("", topic).strip()
    if _WORKSHEET.fullmatch(bare):
        return Instructions(bare, deadline, scale, worksheet=True, own_numbers=bare != topic)
    return Instructions(topic, deadline, scale, worksheet=False, words=words, average=average)


def _scale(maximum: str | None) -> Scale:
    return Scale(maximum=max(1, int(maximum))) if maximum else Scale(letters=LETTERS)


def _split_ending(topic: str, is_deadline: Callable[[str], bool]) -> tuple[str, str]:
    """Takes a deadline off the topic's end. One that follows `due` is taken even if it cannot be read."""
    for found in _DUE_INSIDE.finditer(topic, max(0, len(topic) - 80)):
        before, ending = topic[: found.start() + (found[0][0] in "。.?？")], topic[found.end() :]
        if found.start() and is_deadline(ending) and not _belongs_to_topic(before, found[0].strip().lower(), ending):
            return before, ending
    for found in _STATED_DUE.finditer(topic, max(1, len(topic) - 80)):
        ending = topic[found.end() :]
        is_short = 0 < len(ending) <= _LONGEST_DEADLINE and not ending.endswith(("?", "？"))
        is_set_off = (
            found[1] or found[0].lower().startswith("due") or re.search(r"[,.?，。？] ?$", topic[: found.start()])
        )
        if is_short and (found[1] or (_ABOUT_TIME.search(ending) and (is_set_off or "rendre" in found[0]))):
            return topic[: found.start()], ending
    if last := _DUE_LAST.search(topic):
        return topic[: last.start()], last[0]
    return topic, ""


def _belongs_to_topic(before: str, link: str, ending: str) -> bool:
    if link not in ("for", "pour", ",", "，", "、", "") or re.search(r"[,.?，。？]\s*$", before):
        return False
    return bool(_ABOUT_A_DAY.fullmatch(ending) or (link.isalpha() and _LOOKS_AHEAD.search(before)))
