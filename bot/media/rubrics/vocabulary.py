"""How teachers write weights, totals, scales and year levels, in four languages."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from agents.grading.rubric import LETTERS, Letter, Scale
from agents.language import Language
from bot.media.tables import label

NUMBER = r"(?:\d{1,6}(?:[.,]\d{1,12})?|\.\d{1,12})"
POINTS = r"(?:points?|pts?\.?|marks?|分|点)"

WeightUnit = Literal["percent", "points", "share"]
RubricSetting = Literal["name", "year", "scale"]

_SETTINGS: dict[RubricSetting, str] = {
    "name": "name|title|rubric|nom|titre|grille|名称|标题|名前|タイトル",
    "year": "year|year level|year group|grade level|grade|level|class|classe|niveau|annee|年级|学年",
    "scale": "scale|out of|marked out of|total|total marks|total points|max|maximum|grading|grades|letters"
    "|bareme|echelle|note|note sur|notation|sur|满分|总分|分制|満点|合計|尺度",
}
_SUBTOTAL = r"sub ?total.*|sous total.*|小[计計]"
_TOTAL = (
    r"(?:grand |essay )?(?:total|totaux|sum)(?: (?:score|marks?|points?|pts|possible"
    r"|grade|general|des points|out of|sur|\d+))*"
    r"|(?:final|overall) (?:score|mark|grade)|note(?: finale| globale)(?: sur)?(?: \d+)?"
    r"|(?:合[计計]点?|总[计分]|総[計点]|計)(?: ?\d+[分点]?)?"
)
_FORM_FIELD = re.compile(
    r"(?:(?:student|pupil|teacher)(?: s)? )?(?:name|date|class|period|signature|comments?|feedback|nom|prenom|classe"
    r"|commentaires?|appreciation|姓名|班级|日期|评语|氏名|名前|コメント| )+"
)
_ASIDE = re.compile(
    r"(?:(?:points? )?(?:bonus|malus)|extra credit|(?:late )?penalt(?:y|ies)|penalites?|deductions)(?: .*)?"
    r"|(?:please )?note|n ?b|remarques?|(?:备注|備考|注意?|附加分|[加扣]分项?|[加減]点(?:項目)?)(?: .*)?"
)
_YEAR = re.compile(
    r"(?:year|grade|key stage|ks) ?\d{1,2}|\d{1,2}th grade|[3-6](?:e|eme)|seconde|premiere|terminale|cm[12]"
    r"|[初高][一二三]|.年级|(?:小学|中学|高校) ?\d ?年生?"
)


@dataclass(frozen=True)
class Weight:
    amount: float
    unit: WeightUnit
    is_multiplier: bool = False
    """Whether it was written as `x2` or `coef. 2`, so that a criterion with no weight counts once."""


def number(text: str) -> float:
    return float(text.replace(",", "."))


def read_weight(text: str) -> Weight | None:
    """Reads `30%`, `0.3`, `6 points`, `___/6` or `×2`."""
    typed = unicodedata.normalize("NFKC", text[:40]).casefold().replace("−", "-").strip(" \n()[]")
    typed = re.sub(rf"^(?:[_.\s]+|{NUMBER} *)(?=/|sur|out of)|^(?:weight(?:ing)?|poids|权重)[ :]*", "", typed)
    typed = re.sub(r"^(?:max(?:imum)?\.?|up to|满分|配点)[ :]*", "/", typed)
    typed = re.sub(rf"^({NUMBER}) ?[x×]$", r"x\1", typed)
    found = re.fullmatch(rf"(/|sur|out of|[x×]|coef+\.?|coefficient)? *(-?{NUMBER}) *(%|{POINTS})?", typed)
    if not found:
        return None
    points = bool(found[3]) or found[1] in ("/", "sur", "out of")
    unit: WeightUnit = "percent" if found[3] == "%" else "points" if points else "share"
    return Weight(number(found[2]), unit, is_multiplier=unit == "share" and bool(found[1]))


def is_aside(name: str) -> bool:
    """Says whether a row or a section is a bonus, a penalty or a remark, which stands outside the total."""
    return bool(_ASIDE.fullmatch(label(name)))


def is_total(text: str) -> bool:
    return len(text) < 60 and (is_subtotal(text) or bool(re.fullmatch(_TOTAL, label(text))))


def is_rubric_title(text: str) -> bool:
    return bool(
        re.search(
            r"(?i)rubric|scale|holistic|mark(?:ing)? (?:scheme|guide)|grille|barème|标准|细则|基準|ルーブリック", text
        )
    )


def is_subtotal(text: str) -> bool:
    return bool(re.fullmatch(_SUBTOTAL, label(text[:60])))


def is_form_field(line: str) -> bool:
    """Says whether a line is only blanks to fill in, such as `Name: ______ Date: ______`."""
    is_blank = re.search(r"[_.…]{3}|[:：]\s*(?:\||$)", line) or " | " in line
    return bool(is_blank and _FORM_FIELD.fullmatch(label(line[:200]) or " "))


def language_of(text: str) -> Language:
    """Returns the language in which to name a criterion that the rubric leaves unnamed."""
    signs: dict[Language, str] = {"ja": "[\u3040-\u30ff]", "zh": "[\u3400-\u9fff]", "fr": r"[éèà]|\b(?:les|des|est)\b"}
    return next((language for language, sign in signs.items() if len(re.findall(sign, text)) > 2), "en")


def setting_named(text: str) -> RubricSetting | None:
    plain = label(text)
    return next((setting for setting, names in _SETTINGS.items() if re.fullmatch(names, plain)), None)


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(label(text)))


def read_scale(text: str) -> Scale | None:
    """`/20`, `out of 100`, `0-6`, `letters`, or thresholds such as `A 90, B 75, C 0`."""
    typed = unicodedata.normalize("NFKC", text).strip().rstrip(".")
    lead = "(?:(?:marked |not[ée]e? )?(?:out of|sur)|/|[01] *(?:-|–|to|à)|满分|満点)"
    if found := re.fullmatch(rf"{lead}? *({NUMBER}) *(?:%|{POINTS}(?:制|満点)?)?", typed, re.IGNORECASE):
        return Scale(maximum=number(found[1])) if number(found[1]) else None
    if typed == "%" or label(typed) in ("percent", "percentage", "pourcentage", "百分制"):
        return Scale(maximum=100)
    letter = r"(?<![A-Za-z])([A-Z][+*-]?)(?![A-Za-z])"
    thresholds = re.findall(rf"{letter} *(?:[:=≥>(]|from|dès)* *({NUMBER})", typed)
    if len(thresholds) >= 2:
        return letter_scale([(name, number(at_least)) for name, at_least in thresholds])
    if (span := re.search(r"\b([A-F]) *(?:-|–|to|à) *([B-G])\b", typed)) and span[1] < span[2] != "F":
        return even_letters([chr(code) for code in range(ord(span[1]), ord(span[2]) + 1)])
    if len(letters := re.findall(letter, typed)) >= 3:
        return even_letters(letters)
    named = re.search(r"\b(?:letters?|lettres?|a (?:to |a )?f)\b|等级|評定", label(typed))
    return Scale(letters=LETTERS) if named else None


def even_letters(letters: list[str]) -> Scale:
    if letters == [each.letter for each in LETTERS]:
        return Scale(letters=LETTERS)
    steps = len(letters)
    return Scale(
        letters=tuple(Letter(letter=name, at_least=(steps - at) / steps) for at, name in enumerate(letters, 1))
    )


def letter_scale(thresholds: list[tuple[str, float]]) -> Scale | None:
    """Thresholds from 0 to 1, out of 20 or out of 100. Below the lowest there is an F, unless it is 0."""
    highest = max(at_least for _, at_least in thresholds)
    if highest > 100 or min(at_least for _, at_least in thresholds) < 0:
        return None
    out_of = 1 if highest <= 1 else 20 if highest <= 20 else 100
    letters = {name: at_least / out_of for name, at_least in thresholds}
    if min(letters.values()) > 0:
        letters.setdefault("F", 0)
    return Scale(letters=tuple(Letter(letter=name, at_least=at_least) for name, at_least in letters.items()))
