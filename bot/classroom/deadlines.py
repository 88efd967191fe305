"""Deadlines as people type them in four languages. A word that is not understood refuses the whole.

This reader is our own because date libraries guess: they skip unknown words, and never say that a time is ambiguous.
"""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from bot.classroom.date_words import (
    FILLER,
    MONTH,
    MONTHS,
    NEAR_DAYS,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
    index_of,
    one_spelling,
)
from bot.classroom.typed_times import END_OF_DAY, Unread, take_times
from bot.classroom.zones import split_zone

_FURTHEST = timedelta(days=400)
_LONGEST = 100
_WEEK = timedelta(weeks=1)
_DAY = r"(\d{1,2})(?:st|nd|rd|th|er)?"
_NO_CLOCK = r"(?![\d:]|\.\d\d(?!\d)| ?(?:[ap]\.?m|h(?![a-z])|heure))"
_FROM_NOW = r"(?:with)?in|dans|sous|d'ici|from (?:now|today)|以?[后後内]|之[后内]"
_LATER = (
    r"\+|plus|extend(?:ed)?|another|more|extra|further|later|longer|de plus|plus tard|supplementaires?|encore"
    r"|(?:再|多给?|延[长長期后迟]|推[迟后]|顺延|宽限|あと|追加|延ばす)+"
)
_EARLIER = r"(?<![\w/])[-−](?=\s?\d)|earlier|sooner|plus tot|提前|前倒し|早める"
# People in these places write the month first, and tell the time by twelve hours.
_AMERICAN_ZONES = re.compile(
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


def understand_deadline(
    typed: str, now: datetime, language: str, *, current: datetime | None = None, extending: bool = False
) -> tuple[datetime, ...]:
    """Returns the moment meant, in the zone of `now`, or several to ask about. Raises DeadlineError.

    `current` is a deadline that is being moved: a shift counts from it, and a new day keeps its hour.
    When `extending`, a bare weekday is the first one that falls after it.
    """
    assert now.tzinfo
    if len(typed) > _LONGEST:
        raise DeadlineError("unreadable")
    text, named_zones = split_zone(typed)
    zones: list[tzinfo] = [ZoneInfo(name) for name in named_zones]
    if not zones or str(now.tzinfo) in named_zones:
        zones = [now.tzinfo]
    american = language == "en" and bool(_AMERICAN_ZONES.match(str(now.tzinfo)))
    moments: set[datetime] = set()
    try:
        for zone in zones:
            reader = _DeadlineReader(
                Unread(one_spelling(text, language)),
                now.astimezone(zone),
                current and current.astimezone(zone),
                extending=extending,
                month_first=american or language in ("zh", "ja"),
                twelve_hour=american,
            )
            moments |= {moment.astimezone(now.tzinfo) for moment in reader.moments()}
    except (ValueError, OverflowError):
        raise DeadlineError("unreadable") from None
    ahead = sorted(moment for moment in moments if not is_late(now.timestamp(), moment.timestamp()))
    if not ahead:
        raise DeadlineError("past")
    if ahead[0] - now > _FURTHEST:
        raise DeadlineError("far")
    return tuple(ahead)


def is_deadline(typed: str, now: datetime, language: str) -> bool:
    """A date that is past or impossible is still a date, and gets its own complaint."""
    try:
        understand_deadline(typed, now, language)
    except DeadlineError as error:
        return error.cause != "unreadable"
    return True


@dataclass(frozen=True)
class _Shift:
    count: int
    unit: str
    start: datetime


@dataclass
class _DeadlineReader:
    """Takes what it understands out of the text, piece by piece."""

    unread: Unread
    now: datetime
    current: datetime | None
    extending: bool
    month_first: bool
    twelve_hour: bool
    recurs: timedelta | None = None
    """How soon the day comes round again, when it was named only by its weekday or not at all."""

    def moments(self) -> list[datetime]:
        exact_date = bool(re.search(r"20\d\d", self.unread.text))
        weeks_on = self._weeks_on()
        written = self._written_date()
        shift = None if written else self._shift()
        if shift and shift.unit in ("minutes", "hours"):
            self._check_all_read()
            seconds = shift.start.timestamp() + timedelta(**{shift.unit: shift.count}).total_seconds()
            return [datetime.fromtimestamp(seconds // 60 * 60, self.now.tzinfo)]
        written = written or self._dotted_date() or self._day_of_month()
        times = take_times(self.unread, twelve_hour=self.twelve_hour, exact_date=exact_date)
        days = self._days(written, shift, has_time=bool(times))
        self._check_all_read()
        if not (days or times):
            raise ValueError("nothing was named")
        if not days:
            days = [max(self.now, self.current or self.now).date()]
            self.recurs = timedelta(days=1)
        usual = timedelta(hours=self.current.hour, minutes=self.current.minute) if self.current else END_OF_DAY
        starts = (datetime.combine(day + weeks_on, time(), self.now.tzinfo) for day in days)
        return [self._next(start + each) for start in starts for each in times or [usual]]

    def _next(self, due: datetime) -> datetime:
        earliest = max(self.now, self.current) if self.current and self.extending else self.now - timedelta(minutes=1)
        while self.recurs and due <= earliest:
            due += self.recurs
        return due

    def _check_all_read(self) -> None:
        if FILLER.sub("", self.unread.text):
            raise ValueError("words are left over")

    def _weeks_on(self) -> timedelta:
        """Takes the weeks in `a week on Friday`, `Friday week` and `vendredi en huit`."""
        day = rf"(?:{WEEKDAY}|tomorrow)"
        if found := self.unread.take(rf"(\d) weeks? (?:on |from )?(?={day})"):
            return int(found[1]) * _WEEK
        if found := re.search(rf"\b{day} (week|en 8|en 15)\b", self.unread.text):
            self.unread.take(found[1])
            return (2 if found[1] == "en 15" else 1) * _WEEK
        return timedelta()

    def _shift(self) -> _Shift | None:
        text = self.unread.text
        from_now, later, earlier = (
            bool(Unread(text).take(words)) for words in (_FROM_NOW, _LATER, _EARLIER if self.current else "$^")
        )
        for unit, words in UNITS.items():
            # On their own, `17h` is a time and `22日` is a date.
            bare = "" if from_now or later or earlier else r"(?!h(?![a-z])|heure|分|日(?!間))"
            clock = r"(?<![点點時时:])" + (r"(?<![aà] )" if unit == "hours" else "")
            if unit in ("minutes", "hours") and re.search(
                rf"\d ?个?(?:{UNITS['days']}|{UNITS['weeks']})(?![a-z])|{WEEKDAY}", text
            ):
                continue
            pattern = rf"{clock}(\d{{1,3}}) ?(?:more |extra )?个?{bare}(?:{words})(?:'? time)?"
            if found := self.unread.take(pattern):
                for marker in (_EARLIER if earlier else "$^", "de plus|plus tard", _LATER, _FROM_NOW):
                    self.unread.take(marker)
                start = self.current if self.current and (later or not from_now) else self.now
                return _Shift(-int(found[1]) if earlier else int(found[1]), unit, start)
        return None

    def _written_date(self) -> date | None:
        year = rf"(?:[ ,-]+(20\d\d|{self.now:%y}|{self.now.year % 100 + 1}){_NO_CLOCK})?"
        forms: list[tuple[str, Callable[[re.Match[str]], date]]] = [
            (r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?:t(?=\d))?", lambda m: self._date(m[3], int(m[2]), m[1])),
            (r"(?:(\d{4})年)? ?(\d{1,2})月 ?(\d{1,2})[日号號]?", lambda m: self._date(m[3], int(m[2]), m[1])),
            (rf"(?<![:.]){_DAY}[ -]?(?:of )?({MONTH})\.?{year}", lambda m: self._date(m[1], _month(m[2]), m[3])),
            (rf"({MONTH})\.?[ -]?(?:the )?{_DAY}{_NO_CLOCK}{year}", lambda m: self._date(m[2], _month(m[1]), m[3])),
            (r"(\d{1,2})[/-](\d{1,2})(?:[/-](\d{4}|\d\d))?", self._numeric_date),
            (r"(\d{1,2})\.(\d{1,2})\.(\d{4}|\d\d)", self._numeric_date),
            (rf"(?:end of|fin) ({MONTH})", lambda m: self._month_end((_month(m[1]) - self.now.month) % 12)),
            (r"(\d{1,2})月[底末]", lambda m: self._month_end((int(m[1]) - self.now.month) % 12)),
            ("end of next month|fin du mois prochain|(?:下个?|来)月[底末]", lambda m: self._month_end(1)),
            ("end of (?:the |this )?month|fin d[ue] mois|月[底末]|[今本]月[中内]", lambda m: self._month_end(0)),
            (r"(?:下个?|来)月の?(\d{1,2})[日号號]", lambda m: self._month_end(1).replace(day=int(m[1]))),
        ]
        for pattern, build in forms:
            if found := self.unread.take(pattern):
                return build(found)
        return None

    def _dotted_date(self) -> date | None:
        """`22.01` is a date, unless it is no date or another day is named: then it is a time."""
        found = re.search(r"(?<![\d.])(\d{1,2})\.(\d{1,2})(?!\d| ?[ap]\.?m?\b)\.?", self.unread.text)
        if not found:
            return None
        weekday = Unread(self.unread.text).take(f"({WEEKDAY})")
        try:
            day = self._numeric_date(found)
            is_date = day.weekday() == index_of(weekday[1], WEEKDAYS) if weekday else True
        except ValueError:
            is_date = False
        if is_date and not Unread(self.unread.text).take("|".join([*NEAR_DAYS, f"at {found[0]}"])):
            self.unread.text = self.unread.text.replace(found[0], " ")
            return day
        self.unread.text = self.unread.text.replace(found[0], f"{found[1]}:{found[2]}")
        return None

    def _day_of_month(self) -> date | None:
        # In English, a small number after a weekday could as well be the hour.
        after_weekday = re.search(
            rf"(?:\b(?:{WEEKDAY})\.?,? (?=1[3-9]|[23]\d)|(?:di|dimanche)\.? )(\d{{1,2}}){_NO_CLOCK}"
            r"(?! ?[点點時时]|[a-z日号號])",
            self.unread.text,
        )
        found = self.unread.take(rf"(?:the|le) {_DAY}{_NO_CLOCK}|(?:[本今]月)?(\d{{1,2}})(?:st|nd|rd|th|er|[日号號])")
        if found:
            day = int(found[1] or found[2])
        elif after_weekday:
            day = int(after_weekday[1])
            self.unread.text = self.unread.text[: after_weekday.start(1)] + self.unread.text[after_weekday.end(1) :]
        else:
            return None
        return self._month_end(0 if day >= self.now.day else 1).replace(day=day)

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

    def _month_end(self, months_on: int) -> date:
        return _months_after(self.now.date(), months_on, day=31)

    def _days(self, day: date | None, shift: _Shift | None, *, has_time: bool) -> list[date]:
        today, take = self.now.date(), self.unread.take
        if shift:
            start, count = shift.start.date(), shift.count
            months = shift.unit == "months"
            day = _months_after(start, count, start.day) if months else start + timedelta(**{shift.unit: count})
        for pattern, days in NEAR_DAYS.items():
            if take(pattern):
                if day and day != today + timedelta(days=days):
                    raise DeadlineError("weekday")
                day = today + timedelta(days=days)
        weekdays, weeks = self._weekdays()
        if day:
            if shift and shift.unit == "weeks" and weekdays:
                return [day + timedelta(days=each - day.weekday()) for each in weekdays]
            if weekdays and day.weekday() not in weekdays:
                raise DeadlineError("weekday")
            return [day]
        if weeks is not None:
            monday = today - timedelta(days=today.weekday()) + weeks * _WEEK
            return [monday + timedelta(days=each) for each in weekdays or [today.weekday()]]
        if not weekdays:
            return []
        self.recurs = _WEEK
        is_this = re.search(r"\b(?:this|ce)\b|[本这這今]", self.unread.text)
        is_next = re.search(r"\b(?:next|prochain)\b|次", self.unread.text)
        soonest = 0 if is_this or (has_time and not is_next) else 1
        return [today + timedelta(days=(each - today.weekday() - soonest) % 7 + soonest) for each in weekdays]

    def _weekdays(self) -> tuple[list[int], int | None]:
        """Returns the weekdays that may be meant, and how many weeks on, if a week is named."""
        take, weekdays = self.unread.take, []
        if found := take(f"({WEEKDAY})"):
            weekdays = [index_of(found[1], WEEKDAYS)]
        elif re.search("end of (?:the |this |next )?week|fin de (?:la )?semaine|[周週][中内]", self.unread.text):
            weekdays = [calendar.FRIDAY, calendar.SUNDAY]
            take("内")
        elif re.search("week-?end|[周週]末", self.unread.text):
            weekdays = [calendar.SUNDAY]
            take("week-?end|末")
        if take("(?:the )?week after next|再来週|下下个?(?:[周週]|星期)?"):
            return weekdays, 2
        if take("next week|(?:la )?semaine prochaine|来週|下个?(?:[周週]|星期)?"):
            return weekdays, 1
        if weekdays:
            take("week|semaine")
        return weekdays, None


def _month(word: str) -> int:
    return index_of(word, MONTHS) + 1


def _months_after(start: date, months: int, day: int) -> date:
    """Returns that day of a later month, or the month's last day if it is shorter."""
    years, month = divmod(start.month - 1 + months, 12)
    last = calendar.monthrange(start.year + years, month + 1)[1]
    return date(start.year + years, month + 1, min(day, last))
