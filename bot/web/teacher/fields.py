"""Numbers, scales and deadlines, as a form shows them and reads them back."""

import re
import unicodedata
from datetime import datetime
from zoneinfo import ZoneInfo

from agents.grading.rubric import Letter, Scale
from bot.errors import Declined
from bot.text import shorten
from storage.class_records import SchoolClass

_NUMBER = r"[0-9]{1,4}(?:[.,][0-9]{1,8})?"
_THRESHOLD = re.compile(r"\s*(\S.{0,19}?)\s*[ ≥:=]\s*([0-9]{1,3}(?:\.[0-9]+)?)\s*%?\s*")
_FURTHEST_SECONDS = 366 * 86400


def read_number(typed: str, label: str, *, may_be_zero: bool = False) -> float:
    plain = unicodedata.normalize("NFKC", typed).strip(" %")
    number = float(plain.replace(",", ".")) if re.fullmatch(_NUMBER, plain) else None
    if number is None or not (number or may_be_zero):
        raise Declined("desk.not_a_number", label=label, typed=shorten(typed, 20))
    return number


def scale_field(scale: Scale) -> str:
    return ", ".join(f"{each.letter} {100 * each.at_least:g}" for each in scale.letters) or f"{scale.maximum:g}"


def read_scale(typed: str) -> Scale:
    """Reads `20`, `/100`, or letters with the percentage that each starts at, as in `A 85, B 65, C 0`."""
    plain = unicodedata.normalize("NFKC", typed[:500]).strip(" /")
    if re.fullmatch(_NUMBER, plain) and (maximum := float(plain.replace(",", "."))):
        return Scale(maximum=maximum)
    found = [_THRESHOLD.fullmatch(part) for part in re.split("[,;、]", plain) if part.strip()]
    starts = {each[1]: float(each[2]) / 100 for each in found if each}
    if not (1 < len(found) == len(set(starts.values())) and min(starts.values()) == 0 and max(starts.values()) <= 1):
        raise Declined("desk.bad_scale", typed=shorten(typed, 40))
    return Scale(letters=tuple(Letter(letter=letter, at_least=start) for letter, start in starts.items()))


def deadline_field(timestamp: float, school_class: SchoolClass) -> str:
    return f"{datetime.fromtimestamp(timestamp, ZoneInfo(school_class.zone)):%Y-%m-%dT%H:%M}"


def read_deadline(typed: str, school_class: SchoolClass, now: float) -> float:
    """The browser gives a date and a time with no zone, which are taken in the class's."""
    try:
        due_at = datetime.strptime(typed, "%Y-%m-%dT%H:%M").replace(tzinfo=ZoneInfo(school_class.zone)).timestamp()
    except ValueError:
        raise Declined("assignments.needs_deadline") from None
    if due_at > now + _FURTHEST_SECONDS:
        raise Declined("assignments.deadline.far", typed=typed.replace("T", " "))
    if due_at < now:
        raise Declined("assignments.needs_deadline")
    return due_at
