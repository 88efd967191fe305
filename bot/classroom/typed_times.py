"""The time of day in a typed deadline, with both readings where it could be morning or evening."""

import re
from dataclasses import dataclass
from datetime import timedelta

from bot.classroom.date_words import PARTS_OF_DAY

END_OF_DAY = timedelta(hours=23, minutes=59)
_HOUR_OF_PART = {
    "before school": timedelta(hours=8),
    "early afternoon": timedelta(hours=14),
    "close": timedelta(hours=17),
    "morning": timedelta(hours=9),
    "noon": timedelta(hours=12),
    "afternoon": timedelta(hours=16),
    "dusk": timedelta(hours=18),
    "night": END_OF_DAY,
    "midnight": END_OF_DAY,
}
_CLOCKS = {
    "marked": r"(\d{1,2})(?:[:.]?(\d\d))?(?::00)? ?([ap])\.?(?: ?m\.?|(?<=\d[ap]))",
    "digital": r"(\d{1,2}):(\d\d)(?::\d\d)?(?: ?(?:h|hrs))?()",
    "french": r"(\d{1,2}) ?(?:heures?|h) ?(\d{1,2})?()",
    "chinese": r"(\d{1,2}) ?[点點时]钟? ?(\d{1,2}|半)?分?()",
    "japanese": r"(\d{1,2}) ?時 ?(\d{1,2}|半)?分?()",
    "spoken": r"(?:at|by|before|@) ?(\d{1,2})(?:\.(\d\d))?(?![\d.]\d|\d)()",
    "military": r"(?!20[2-4]\d(?! ?h))([01]\d|2[0-3])([0-5]\d)(?: ?(?:h|hrs))?(?!\d)()",
}


@dataclass
class Unread:
    """The part of a text that is not yet understood."""

    text: str

    def take(self, pattern: str) -> re.Match[str] | None:
        """Removes and returns the first match of whole words and numbers. Chinese and Japanese need no gap."""
        found = re.search(rf"(?:(?<![a-z\d])|(?![a-z\d]))(?:{pattern})(?:(?![a-z])|(?<![a-z\d]))", self.text)
        if found:
            self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"
        return found


def take_times(unread: Unread, *, twelve_hour: bool, exact_date: bool) -> list[timedelta]:
    """Returns each time that may be meant, counted from the start of the day named. Raises ValueError.

    `twelve_hour` says that people there write 8:30 for the evening too.
    """
    part = next((name for name, words in PARTS_OF_DAY.items() if unread.take(words)), None)
    style, found = next(((name, found) for name, form in _CLOCKS.items() if (found := unread.take(form))), ("", None))
    if part and not found:
        style, found = "spoken", unread.take(r"(\d{1,2})(?:\.(\d\d))?(?![\d日号號.])()")
    if part == "night" and unread.take(PARTS_OF_DAY["midnight"]):
        part = "midnight"
    elif part == "midnight":
        unread.take(PARTS_OF_DAY["night"])
    if not found:
        return [_HOUR_OF_PART[part]] if part else []
    hour, minute = int(found[1]), 30 if found[2] == "半" else int(found[2] or 0)
    # Japanese timetables count the small hours on from 24.
    if minute > 59 or hour > (29 if style == "japanese" else 24) or (found[3] == "a" and hour > 12):
        raise ValueError("no such time")
    if part or found[3]:
        hours = _stated_hours(hour, part, found[3], may_end_day=not (minute or exact_date))
    elif found[1].startswith("0"):
        hours = [hour]
    else:
        hours = _likely_hours(hour, minute, style, twelve_hour=twelve_hour)
    early = 15 if unread.take("less15") else 0
    times = [timedelta(hours=each, minutes=minute - early) for each in hours]
    return [END_OF_DAY if each == timedelta(days=1) else each for each in times]


def _stated_hours(hour: int, part: str | None, marker: str, *, may_end_day: bool) -> list[int]:
    if hour > 12:
        return [hour]
    if part in ("night", "midnight"):
        small_hour = hour % 12 < 4 or marker == "a"  # Friday night runs on into Saturday.
        return [hour % 12 + (24 if small_hour else 12)]
    if marker == "a" or (part in ("morning", "before school") and not marker):
        return [0, 24] if hour == 12 and may_end_day else [hour % 12]
    return [hour] if part == "noon" and hour > 9 else [hour % 12 + 12]


def _likely_hours(hour: int, minute: int, style: str, *, twelve_hour: bool) -> list[int]:
    if 1 <= hour <= 6:
        return [hour + 12]  # Nobody sets work for five in the morning, unless they write 05:00.
    if (hour, minute) == (11, 59):
        return [23]
    either = {
        "spoken": range(7, 13),
        "digital": range(7, 12) if twelve_hour else (),
        "chinese": (7, 8, 9, 12),
    }.get(style, ())
    return [hour, hour + 12] if hour in either else [hour]
