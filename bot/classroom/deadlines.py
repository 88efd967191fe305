"""Deadlines as people type them in four languages. A word that is not understood refuses the whole."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Literal

from agents.language import unaccented

END_OF_DAY = time(23, 59)
_FURTHEST = timedelta(days=400)

_WEEKDAYS = [
    "mon(?:day)?|lun(?:di)?",
    "tue(?:s|sday)?|mardi",
    "wed(?:s|nesday)?|mer(?:credi)?",
    "thu(?:rs?|rsday)?|jeu(?:di)?",
    "fri(?:day)?|ven(?:dredi)?",
    "sat(?:urday)?|sam(?:edi)?",
    "sun(?:day)?|dim(?:anche)?",
]
_MONTHS = [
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
_MONTH, _DAY = "|".join(_MONTHS), r"(\d{1,2})(?:st|nd|rd|th|er)?"
_NEAR_DAYS = {
    "(?:the )?day after tomorrow|apres[- ]demain|后天|後天|明後日|あさって": 2,
    "tomorrow|tmrw|demain|明天|明日|あした|明(?=[晚早])": 1,
    "today|tonight|aujourd'?hui|ce(?= soir)|今天|今日|本日|今(?=[晚夜])": 0,
}
_UNITS = {
    "min(?:ute)?s?|分钟|分": timedelta(minutes=1),
    "h(?:ou)?rs?|heures?|h|小时|時間": timedelta(hours=1),
    "days?|jours?|天|日間?": timedelta(days=1),
    "weeks?|semaines?|周|星期|週間?": timedelta(weeks=1),
}
_UNIT = "|".join(_UNITS)
_COUNT_WORDS = {"a": 1, "an": 1, "one": 1, "un": 1, "une": 1, "two": 2, "deux": 2, "three": 3, "trois": 3}
_FILLER = re.compile(
    r"\b(?:on|at|by|the|of|this|next|due|before|until|end|day|o'clock|le|la|a|de|du|ce|pour|avant|jusqu'au?|au"
    r"|prochain)\b|之?前|提?交|截止|まで(?:に)?|[のに的本这這今週周]|[\s,.()、，。-]"
)
# Where people write the month first.
_MONTH_FIRST_ZONES = re.compile(
    "US/|America/(New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Detroit|Boise|Indiana|Kentucky)"
    "|Pacific/Honolulu|Asia/Manila"
)


class DeadlineError(Exception):
    def __init__(self, cause: Literal["unreadable", "past", "far", "weekday"]) -> None:
        super().__init__(cause)
        self.cause = cause


def is_late(sent_at: float, due_at: float) -> bool:
    """A deadline of 23:59 includes that whole minute."""
    return sent_at >= due_at + 60


def read_deadline(typed: str, now: datetime, language: str) -> datetime:
    """The moment meant, in the zone of `now`. With no time named, it is the end of that day."""
    month_first = language in ("zh", "ja") or (language == "en" and bool(_MONTH_FIRST_ZONES.match(str(now.tzinfo))))
    try:
        due = _Reading(_plain(typed), now, month_first).moment()
    except (ValueError, OverflowError):
        raise DeadlineError("unreadable") from None
    if is_late(now.timestamp(), due.timestamp()):
        raise DeadlineError("past")
    if due - now > _FURTHEST:
        raise DeadlineError("far")
    return due


def _plain(typed: str) -> str:
    if len(typed) > 100:
        raise ValueError("too long")
    bare = unaccented(typed.casefold().replace("’", "'"))
    text = unicodedata.normalize("NFC", bare)
    text = re.sub("(?:星期|礼拜|禮拜|周|週)([一二三四五六日天])(?![后後])", lambda day: f" {_day_name(day[1])} ", text)
    text = re.sub(
        r"([月火水木金土日])曜日?|\(([月火水木金土日])\)", lambda day: f" {_day_name(day[1] or day[2])} ", text
    )
    return re.sub("[一二两三四五六七八九十]{1,3}", lambda number: str(_han_number(number[0])), text)


def _day_name(character: str) -> str:
    index = max("一二三四五六天".find(character), "月火水木金土日".find(character))
    return _WEEKDAYS[index][:3]


def _han_number(text: str) -> int:
    tens, ten, units = text.replace("两", "二").rpartition("十")
    return ("零一二三四五六七八九".index(tens or "一") * 10 if ten else 0) + "零一二三四五六七八九".index(units or "零")


def _index_of(word: str, patterns: list[str]) -> int:
    return next(index for index, pattern in enumerate(patterns) if re.fullmatch(pattern, word))


@dataclass
class _Reading:
    """Takes what it understands out of the text, piece by piece."""

    text: str
    now: datetime
    month_first: bool

    def moment(self) -> datetime:
        span = self._span()
        day = self.now.date() + span if span and span.days else self._written_date()
        clock = self._clock()
        day = self._named_day(day or self._dotted_date())
        if _FILLER.sub("", self.text) or not (span or day or clock is not None):
            raise ValueError("words are left over")
        if span and not day:
            return datetime.fromtimestamp((self.now.timestamp() + span.total_seconds()) // 60 * 60, self.now.tzinfo)
        due = datetime.combine(day or self.now.date(), END_OF_DAY if clock is None else clock, self.now.tzinfo)
        return due + timedelta(days=1) if not day and due < self.now else due

    def _take(self, pattern: str) -> re.Match[str] | None:
        # Whole words and whole numbers only; Chinese and Japanese need no gap.
        found = re.search(rf"(?:(?<![a-z\d])|(?![a-z\d]))(?:{pattern})(?![a-z])", self.text)
        if found:
            self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"
        return found

    def _span(self) -> timedelta | None:
        count = rf"(\d{{1,3}}|{'|'.join(_COUNT_WORDS)})"
        found = self._take(rf"(?:in |dans |\+ ?){count} ?({_UNIT})") or self._take(rf"{count}个?({_UNIT})以?[后後]")
        if not found:
            return None
        unit = list(_UNITS.values())[_index_of(found[2], list(_UNITS))]
        span = unit * (_COUNT_WORDS.get(found[1]) or int(found[1]))
        if unit.days == 0 and span.days:  # "in 36 hours" is a moment, not a day
            self.now, span = self.now + timedelta(days=span.days), timedelta(seconds=span.seconds or 1)
        return span

    def _written_date(self) -> date | None:
        forms: list[tuple[str, Callable[[re.Match[str]], date]]] = [
            (r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?:t(?=\d))?", lambda m: self._date(m[3], int(m[2]), m[1])),
            (r"(?:(\d{4})年)? ?(\d{1,2})月 ?(\d{1,2})[日号號]?", lambda m: self._date(m[3], int(m[2]), m[1])),
            (rf"{_DAY} ?(?:of )?({_MONTH})\.?(?:,? (20\d\d))?", lambda m: self._date(m[1], _month(m[2]), m[3])),
            (rf"({_MONTH})\.? ?{_DAY}(?![\d:])(?:,? (20\d\d))?", lambda m: self._date(m[2], _month(m[1]), m[3])),
            (r"(\d{1,2})[/-](\d{1,2})(?:[/-](\d{4}|\d\d))?", self._numeric_date),
            (r"(\d{1,2})\.(\d{1,2})\.(\d{4}|\d\d)", self._numeric_date),
        ]
        for pattern, build in forms:
            if found := self._take(pattern):
                return build(found)
        return None

    def _dotted_date(self) -> date | None:
        """Forms that could be a time, so they are tried once the time is taken."""
        if found := self._take(r"(\d{1,2})\.(\d{1,2})\.?"):
            return self._numeric_date(found)
        if found := self._take(rf"(?:the|le|(?<=di)) {_DAY}|(\d{{1,2}})(?:st|nd|rd|th|[日号號])"):
            day = int(found[1] or found[2])
            return self._date(str(day), self.now.month if day >= self.now.day else self.now.month % 12 + 1, None)
        return None

    def _numeric_date(self, found: re.Match[str]) -> date:
        first, second, year = [*found.groups(), None][:3]
        assert first and second
        if int(second) > 12 or (self.month_first and int(first) <= 12):
            first, second = second, first
        return self._date(first, int(second), year)

    def _date(self, day: str, month: int, year: str | None) -> date:
        if year:
            return date(int(year) % 2000 + 2000, month, int(day))
        # A date just gone by is a slip, which is better refused than moved on a year.
        passed = (month, int(day)) < (self.now.month, self.now.day) and self.now.month - month > 1
        return date(self.now.year + passed, month, int(day))

    def _named_day(self, day: date | None) -> date | None:
        today = self.now.date()
        for pattern, days in _NEAR_DAYS.items():
            if not day and self._take(pattern):
                day = today + timedelta(days=days)
        self._take("soir|evening|afternoon|night|[晚夜]上?")
        next_week = self._take("next week|(?:la )?semaine prochaine|来週|下个?[周週]?")
        if not (found := self._take(f"({'|'.join(_WEEKDAYS)})")):
            return day or (today + timedelta(weeks=1) if next_week else None)
        weekday = _index_of(found[1], _WEEKDAYS)
        if day and day.weekday() != weekday:
            raise DeadlineError("weekday")
        ahead = weekday - today.weekday()
        is_today = ahead == 0 and re.search(r"\b(?:this|ce)\b|[本这這今]", self.text)
        return day or today + timedelta(days=ahead + 7 if next_week or (ahead <= 0 and not is_today) else ahead)

    def _clock(self) -> time | None:
        if self._take("midnight|minuit|24[:h]00|24[h点時]"):
            return END_OF_DAY
        found = (
            self._take(r"(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\.?")
            or self._take(r"(\d{1,2}):(\d\d)(?::\d\d)?()")
            or self._take(r"(\d{1,2}) ?(?:heures?|h|[点點時时]钟?) ?(\d{1,2}|半)?分?()")
            or self._take(r"at (\d{1,2})(?:\.(\d\d))?()")
        )
        noon = self._take("noon|midday|midi|中午|正午")
        if not found:
            return time(12) if noon else None
        hour, minute = int(found[1]), 30 if found[2] == "半" else int(found[2] or 0)
        morning = self._take("(?:in the )?morning|matin|上午|早上?|午前|朝") or found[3] == "a"
        evening = (
            re.search("晚|夜|soir|night|evening|afternoon", self.text) or self._take("下午|午後") or found[3] == "p"
        )
        # Nobody sets work for five in the morning, unless they write 05:00.
        afternoon = evening or (not morning and 1 <= hour <= 6 and not found[1].startswith("0"))
        if hour == 12 and (found[3] == "a" or re.search("晚|夜|soir|night|evening", self.text)):
            return END_OF_DAY if minute == 0 else time(0, minute)
        return time(hour + 12 if afternoon and hour < 12 else hour, minute)


def _month(word: str) -> int:
    return _index_of(word, _MONTHS) + 1
