"""A place's own date, season and time of day."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from agents.verse.schema import Season, TimeOfDay
from agents.weather.schema import Conditions, Place

# Short of the tropic itself, since Hong Kong, Hanoi and Rio do speak of their winters.
_TROPICAL_LATITUDE = 20
_NORTHERN: tuple[Season, ...] = ("winter", "spring", "summer", "autumn")


def local_date(place: Place, conditions: Conditions | None, now: float) -> date | None:
    if conditions and conditions.local_time:
        return conditions.local_time.date()
    try:
        return datetime.fromtimestamp(now, ZoneInfo(place.timezone)).date()
    except (KeyError, ValueError, OSError):
        if place.longitude is None:
            return None
        return (datetime.fromtimestamp(now, UTC) + timedelta(hours=place.longitude / 15)).date()


def season(latitude: float | None, day: date | None) -> Season | None:
    """By whole months, as meteorologists count: December to February is the northern winter."""
    if latitude is None or day is None:
        return None
    if abs(latitude) < _TROPICAL_LATITUDE:
        return "tropical"
    return _NORTHERN[(day.month // 3 + (2 if latitude < 0 else 0)) % 4]


def time_of_day(conditions: Conditions) -> TimeOfDay | None:
    if conditions.is_day is False:
        return "night"
    if conditions.local_time is None or conditions.is_day is None:
        return None
    hour = conditions.local_time.hour
    return "morning" if hour < 10 else "day" if hour < 17 else "evening"
