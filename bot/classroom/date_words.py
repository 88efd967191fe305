"""The words of dates and times in four languages, and their rewriting into one spelling."""

import re
import unicodedata
from collections.abc import Callable

from agents.language import unaccented

WEEKDAYS = [
    "mon(?:day)?|lun(?:di)?",
    "tue(?:s|sday)?|mardi",
    "wed(?:s|nesday)?|mer(?:credi)?",
    "thu(?:rs?|rsday)?|jeu(?:di)?",
    "fri(?:day)?|ven(?:dredi)?",
    "sat(?:urday)?|sam(?:edi)?",
    "sun(?:day)?|dim(?:anche)?",
]
MONTHS = [
    "jan(?:uary|v|vier)?",
    "feb(?:ruary)?|fev(?:r|rier)?",
    "mar(?:ch|s)?",
    "apr(?:il)?|avr(?:il)?",
    "may|mai",
    "june?|juin",
    "july?|juil(?:l|let)?",
    "aug(?:ust)?|aout",
    "sep(?:t|tember|tembre)?",
    "oct(?:ober|obre)?",
    "nov(?:ember|embre)?",
    "dec(?:ember|embre)?",
]
WEEKDAY, MONTH = "|".join(WEEKDAYS), "|".join(MONTHS)
NEAR_DAYS = {
    "大后天|大後天|明[明々]後日|しあさって": 3,
    "(?:the )?day after tomorrow|apres[- ]demain|后天|後天|明後日|あさって": 2,
    "tom+or+ow|tmrw?|tmw|tomoz?|demain|明天|明日|あした|あす": 1,
    "today|aujourd'?hui|今天|今日|本日|きょう": 0,
}
UNITS = {
    "minutes": "min(?:ute)?s?|分钟|分",
    "hours": "h(?:ou)?rs?|heures?|h|小时|時間",
    "days": "d|j|days?|jours?|天|日間?",
    "weeks": "w|wks?|weeks?|semaines?|周|星期|礼拜|週間?",
    "months": "months?|mois|(?<=个)月|[かヶカケ]月",
}
PARTS_OF_DAY = {
    "early afternoon": "early afternoon|debut d'apres[- ]?midi",
    "afternoon": r"afternoon|after school|end of school|(?<![\d ])\s*\bp\.?m\b\.?|apres[- ]?midi|aprem|下午|午後"
    "|放学[前后]?|放課後",
    "close": "cob|close of (?:business|play)|tea ?time|下班",
    "dusk": "傍晚|夕方",
    "noon": "noon|midday|lunch ?(?:time)?|midi|中午|正午|お?昼(?:休み)?",
    "before school": "before school|avant les cours|上课前|始業前",
    "morning": r"morning|first thing|(?<![\d ])\s*\ba\.?m\b\.?|matin(?:ee)?|上午|早上|早晨|清晨|凌晨|早|午前"
    r"|朝(?:1|イチ)(?![\d時:])|朝",
    "midnight": "midnight|minuit|午夜|真夜中",
    "night": "evening|night|soir(?:ee)?|nuit|半夜|深夜|[晚晩夜][上里间]?",
}
FILLER = re.compile(
    r"\b(?:on|at|by|the|of|in|to|for|this|coming|next|due|before|until|till?|end|day|eod|o'?clock|sharp|latest|please"
    r"|no later than|au plus tard|d'ici|le|la|l'|a|de|du|ce|cet|cette|pour|avant|jusqu'au?|au|en|dans|fin|journee"
    r"|prochain|pile|precises?|dernier delai)(?:\b|(?<='))|[之以]?前|提?交|截止|为止|まで(?:に)?|厳守|必着"
    r"|提出|締め?切り?|いっぱい|[のに的本这這今週周个次中整到至在于]|[\s,.()、，。@!-]"
)

_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
    " sixteenth seventeenth eighteenth nineteenth"
)
_FRENCH = "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "vingt": 20, "trente": 30, "quarante": 40, "dix": 10}
_NUMBERS = {
    **{word: str(number) for words in (_ENGLISH, _FRENCH) for number, word in enumerate(words.split(), start=1)},
    **{word: f"{number}th" for number, word in enumerate(_ORDINALS.split(), start=1)},
    **{word: str(number) for word, number in _TENS.items()},
    **{"twentieth": "20th", "thirtieth": "30th", "premier": "1er", "une": "1"},
}
_NUMBER_WORD = "|".join(_NUMBERS)
# `sept` is September, unless something is being counted.
_SPELT_NUMBER = re.compile(
    rf"\b(?!first thing|sept\b(?! ?(?:h|jours|semaines|mois|{MONTH})))"
    rf"(?:({'|'.join(_TENS)})(?:[- ]et)?[- ](?=\w))?({_NUMBER_WORD})\b"
)
_IDIOMS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\btonight\b", "today night"),
    ("([今明])(?=[晚晩夜早朝])", r"\1天"),
    (r"\bthis (?=morning|afternoon|evening)|\bcet(?:te)? (?=apres|nuit)|\bce (?=matin|midi|soir)", "today "),
    (r"\b(?:a |1 )?fortnight\b|\b(?:1 )?quinzaine\b", "2 weeks"),
    (r"\ba couple of\b", "2"),
    (r"\b(\d weeks?) today\b", r"in \1"),
    (r"\blast day of\b", "end of"),
    ("半个月", "15天"),
    ("今度", "次"),
    ("週明け", " mon "),
    (r"\bhalf an hour\b|\b1 demi[- ]heure\b|半个?小时", "30 min"),
    (r"\ban? (?=(?:more |extra |further )?(?:hour|day|week|month))", "1 "),
    (r"\banother (?=\D)", "another 1 "),
    (r"\bhalf (?:past )?(\d{1,2})\b", r"at \1:30"),
    (r"\b(?:a )?quarter past (\d{1,2})\b", r"at \1:15"),
    (r"\b(?:a )?quarter to (\d{1,2})\b", r"at \1 less15"),
    (r"\b(\d{1,2}) o'?clock", r"at \1"),
    (r"\b(at \d{1,2}|\d{1,2}(?=[ -]\d\d ?[ap]\.?m))[ -](15|30|45)\b(?![/.-]\d| ?(?:th|[a-z]{3}))", r"\1:\2"),
    (r"\bmidi (?=et|moins)", "12h "),
    (r"\bminuit (?=et|moins)", "nuit 12h "),
    (r" et demie?\b", " 30"),
    (r" et quart\b", " 15"),
    (r" moins (?:le )?quart\b", " less15"),
    (r"(?<=[点點])([13])刻", lambda found: str(15 * int(found[1]))),
    (r"令和(\d{1,2})年", lambda found: f"{2018 + int(found[1])}年"),
]
_HAN_DIGITS = "零一二三四五六七八九"


def one_spelling(typed: str, language: str) -> str:
    """Returns the text in lower case with no accents, numbers in digits and every weekday in Latin letters."""
    text = " ".join(unicodedata.normalize("NFC", unaccented(typed.casefold().replace("’", "'"))).split())
    text = re.sub(
        "(?<![一二两三四])(?:星期|礼拜|禮拜|周|週)([一二三四五六日天])(?![后後曜])"
        r"|([月火水木金土日])曜日?|\(([月火水木金土日])\)",
        lambda day: f" {_day_name(day[1] or day[2] or day[3])} ",
        text,
    )
    # In French, `mar.` before a number is Tuesday.
    tuesday = r"(?<!\d )(?<!\d)\bmar\b" if language == "fr" else rf"\bmar\b(?=\.? \d+ (?:{MONTH}))"
    text = re.sub(tuesday, "mardi", text)
    text = re.sub("[零〇一二两三四五六七八九十]{1,4}", lambda number: _han_number(number[0]), text)
    text = _SPELT_NUMBER.sub(_in_digits, text)
    for pattern, replacement in _IDIOMS:
        text = re.sub(pattern, replacement, text)
    return text


def index_of(word: str, patterns: list[str]) -> int:
    return next(index for index, pattern in enumerate(patterns) if re.fullmatch(pattern, word))


def _day_name(character: str) -> str:
    index = max("一二三四五六天".find(character), "月火水木金土日".find(character))
    return WEEKDAYS[index][:3]


def _han_number(text: str) -> str:
    plain = text.replace("两", "二").replace("〇", "零")
    if "十" not in plain:
        return "".join(str(_HAN_DIGITS.index(digit)) for digit in plain)
    tens, _, units = plain.partition("十")
    return str(_HAN_DIGITS.index(tens or "一") * 10 + _HAN_DIGITS.index(units or "零"))


def _in_digits(found: re.Match[str]) -> str:
    tens, units = _TENS.get(found[1], 0), _NUMBERS[found[2]]
    if tens and re.match(r"\d\d", units):
        return f"{tens} {units}"
    return re.sub(r"\d+", lambda digits: str(tens + int(digits[0])), units)
