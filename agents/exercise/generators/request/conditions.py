"""The title, duration and points that a request states."""

import re
from dataclasses import dataclass, field

from agents.exercise.generators.request.counts import NUMBER, number_value
from agents.exercise.generators.request.mentions import blanked, cue
from agents.language import Language

_LONGEST_TITLE = 120
_FEWEST_POINTS = 4
"""Below this, "3 points" is more likely geometry than a total."""
QUOTED = r"(?:\"[^\"\n]+\"|“[^”\n]+”|«[^»\n]+»|「[^」\n]+」|『[^』\n]+』|《[^》\n]+》|(?<![a-z])['‘][^\n]+?'(?![a-z]))"
_N = rf"(?<![a-z\d])(?:{NUMBER})"
_DECIMAL = rf"(?:(?<![\d.,])\d{{1,3}}[.,]\d\d?|{_N})"
_POINT = r"[\s-]*(?:(?:marks?|points?|pts?)\b|点|分(?![钟鐘間数位之]))"
_QUESTION = r"(?:question|problem|exercice|item)"
_MINUTES = r"[\s-]*(?:(?:minutes?|mins?|mn)\b|分[钟鐘間])"
_HOURS = r"[\s-]*(?:(?:hours?|hrs?|heures?|h)(?![a-z])|个?小[时時]|時間)"
_SPOKEN_DURATIONS = {
    r"(?:an? |one )?hour and a half|une heure et demie|一个半小时|1時間半": 90,
    r"trois quarts d'heure|three quarters of an hour": 45,
    r"half[ -](?:an[ -])?hour|demi[ -]heure|半个?小时": 30,
    r"quarter of an hour|quart d'heure|一刻钟": 15,
    r"\ban hour|hour[ -]long": 60,
}


@dataclass
class Stated:
    """`rest` is the folded request without the words that have been read."""

    rest: str
    values: dict[str, object] = field(default_factory=dict)

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := re.search(pattern, self.rest):
            self.rest = blanked(self.rest, [found.span()])
        return found


def read_conditions(text: str, folded: str, language: Language) -> Stated:
    stated = Stated(folded)
    _read_title(stated, text)
    _read_duration(stated, language)
    _read_points(stated)
    return stated


def _read_title(stated: Stated, text: str) -> None:
    found = (
        stated.take(cue("title", rf"{{}}[\s:=]*(?P<quoted>{QUOTED})"))
        or stated.take(rf"(?P<quoted>{QUOTED})(?:という(?:タイトル|題名?|名前)|[为作]+标题|as (?:the|its) title)")
        or stated.take(cue("title", r"{}(?!\s*(?:[,.;、。]|and\b|et\b|$))[\s:=]*(?P<bare>(?:[^,.;\n、。]|\.(?=\d))+)"))
        or stated.take(rf"(?:^|(?:test|quiz|sheet|controle|devoir|fiche|evaluation|interro) )(?P<quoted>{QUOTED})")
    )
    if found and found.lastgroup:
        title = text[slice(*found.span(found.lastgroup))]
        title = title[1:-1] if found.lastgroup == "quoted" else re.sub(r"(?:にして|で|と)(?:ください)?$", "", title)
        stated.values["title"] = " ".join(title.split())[:_LONGEST_TITLE] or None


def _decimal(word: str) -> float:
    return float(word.replace(",", ".")) if re.fullmatch(r"\d+[.,]\d+", word) else number_value(word)


def _read_duration(stated: Stated, language: Language) -> None:
    # 分 alone is minutes in Japanese, and points in Chinese.
    minutes = rf"(?:{_MINUTES}|\s*分(?![数位割]|の\d))" if language == "ja" else _MINUTES
    spoken = next((value for words, value in _SPOKEN_DURATIONS.items() if stated.take(words)), None)
    if spoken:
        stated.values["minutes"] = spoken
    elif found := stated.take(rf"(?<!\ba )(?<!\bat )({_DECIMAL}){_HOURS}(?: ?([0-5]\d)(?:{minutes}|(?!\d| ?q)))?"):
        stated.values["minutes"] = round(60 * _decimal(found[1])) + int(found[2] or 0)
    elif found := stated.take(rf"\ba ({_DECIMAL}){_HOURS}(?= [a-z])"):
        stated.values["minutes"] = round(60 * _decimal(found[1]))
    elif found := stated.take(rf"(?:{_N} ?(?:-|to|a|~|〜) ?)?({_N})(?:aine)?(?: de)?{minutes}"):
        stated.values["minutes"] = number_value(found[1])


def _read_points(stated: Stated) -> None:
    each = stated.take(rf"({_DECIMAL}){_POINT}\s*(?:each|apiece|chacune?|ずつ|(?:per|a|par|for each|/) ?{_QUESTION})")
    each = each or stated.take(
        rf"(?:(?:each|chaque|every)(?: {_QUESTION})?(?: is)?(?: worth| vaut| valant| sur| notee sur)? "
        r"|每小?[道题]+|各問?|[1一]問)"
        rf"\s*({_DECIMAL}){_POINT}"
    )
    if each and _decimal(each[1]):
        stated.values |= {"has_points": True, "points_each": _decimal(each[1])}
    total = stated.take(
        rf"(?:\bout of|\bsur|(?<![\d)])/|满分|滿分|总分|総点)[\s:为是]*({_DECIMAL})"
        rf"(?:{_POINT}|(?=\s*(?:$|[^\sa-z\d/%-]|(?:avec|et|en|pour|sans|sur|de|with|and|on|for|in|please)\b)))"
    ) or stated.take(rf"({_DECIMAL}){_POINT}(?:満点)?")
    if total and _decimal(total[1]) >= _FEWEST_POINTS:
        stated.values |= {"has_points": True, "total_points": _decimal(total[1])}
