"""Time zones by the names that people know: cities, countries, abbreviations and offsets."""

import os
import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfoNotFoundError, available_timezones

from agents.language import LANGUAGES, unaccented

MOST_CHOICES = 8

_OFFSET = r"(?:utc|gmt)? ?([-+−]) ?(\d{1,2})(?:[:.h]?(\d\d))?"
# The database has fixed zones for whole hours only. These places keep the other offsets all year.
_PART_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_AFFIXES = re.compile(
    r"^(?:heure (?:de la |de |du |d'))|(?: standard)? time(?: ?zone)?$|(?:标准|標準)?(?:时间|時間|時|时区)$|[市省県府]$"
)
_ABBREVIATION = r"(?:[ecmp][sd]?t|bst|ces?t|eet|jst|kst|ist|hkt|sgt|ae[sd]t|nz[sd]t|eastern|central|pacific)\b(?! time)"
_IN_A_DEADLINE = re.compile(
    r"\b(?:utc|gmt)(?: ?[-+−] ?\d{1,2}(?::?\d\d)?)?\b|(?<=\d:\d\d)(?:z|[-+]\d\d:\d\d)$"
    # `et`, `est` and `cet` are French words too, so an abbreviation must follow the time or end the text.
    rf"|\b{_ABBREVIATION}(?=\W*$)|(?:(?<=[ap]m )|(?<=:\d\d )){_ABBREVIATION}"
    r"|\bheure (?:de |du |d['’])[^\W\d][^\d,()]*|\b(?:[a-z]+ ){1,2}time\b"
    r"|[\u4e00-\u9fff\u30a0-\u30ff]{2,6}(?:时间|時間)",
    re.IGNORECASE,
)


def find_zones(name: str) -> list[str]:
    """Returns the zone that is meant, or several to choose from, as for `USA`."""
    plain = _plain(name[:100])
    if offset := re.fullmatch(_OFFSET, plain):
        sign, hours, minutes = "+" if offset[1] == "+" else "-", int(offset[2]), int(offset[3] or 0)
        # The database's signs are the wrong way round: Etc/GMT-2 is two hours ahead.
        whole = f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"
        zone = _PART_HOURS.get(f"{sign}{hours}:{minutes}") if minutes else whole
        return [zone] if zone and zone in _all_zones() else []
    town, _, region = (_AFFIXES.sub("", part.strip()) for part in plain.partition(","))
    zones, around = _named(town), _named(region) if region else []
    # `Paris, Texas` is not in France, and the region alone places a town that is not listed.
    return [zone for zone in zones if zone in around] or around or zones


def find_zone(name: str) -> str | None:
    zones = find_zones(name)
    return zones[0] if len(zones) == 1 else None


def is_fixed(zone: str) -> bool:
    """Says whether the zone is a bare offset, which never changes to summer time."""
    return zone == "UTC" or zone.startswith("Etc/")


def zone_label(zone: str) -> str:
    if offset := re.fullmatch(r"Etc/GMT([-+])(\d+)", zone):
        return f"UTC{'+' if offset[1] == '-' else '-'}{offset[2]}"
    return zone.rpartition("/")[2].replace("_", " ")


def split_zone(typed: str) -> tuple[str, list[str]]:
    """Takes a zone, such as `EST` or `heure de Paris`, out of a deadline."""
    for found in _IN_A_DEADLINE.finditer(typed):
        # The match may have taken in a word too many, as in `Friday Paris time`.
        starts = [0, *(gap.end() for gap in re.finditer(r" |[^\x00-\u3000]", found[0]))]
        for start in starts:
            if zones := find_zones("UTC" if found[0] in "zZ" else found[0][start:]):
                return f"{typed[: found.start() + start]} {typed[found.end() :]}", zones
    return typed, []


def host_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return find_zone(os.environ.get("TZ") or get_localzone_name() or "") or "UTC"
    except ZoneInfoNotFoundError:
        return "UTC"


def _plain(name: str) -> str:
    text = unicodedata.normalize("NFC", unaccented(name.casefold())).replace("’", "'")
    return " ".join(re.sub(r"_|(?<=[a-z])-(?=[a-z])|(?<=[a-z])\.", " ", text).split())


def _named(plain: str) -> list[str]:
    return _listed().get(plain) or _translated().get(plain, []) if plain else []


@cache
def _all_zones() -> set[str]:
    return available_timezones()


@cache
def _listed() -> dict[str, list[str]]:
    """Returns the database's own names, and those of places.toml."""
    places = sorted(zone for zone in _all_zones() if "/" in zone)
    named = {_plain(zone.rpartition("/")[2]): [zone] for zone in places if not zone.startswith("Etc/")}
    named |= {_plain(zone): [zone] for zone in places}
    ours: dict[str, list[str]] = {}
    for zone, names in tomllib.loads((files("bot.classroom") / "places.toml").read_text(encoding="utf-8")).items():
        for name in names.split(","):
            ours.setdefault(_plain(name), []).append(zone)
    return named | ours


@cache
def _translated() -> dict[str, list[str]]:
    """Returns countries and the zones' own cities, as each interface language names them."""
    from babel import Locale

    by_country: dict[str, list[str]] = {}
    for line in (files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, _, zone = line.split("\t")[:3]
            by_country.setdefault(country, []).append(zone)
    named: dict[str, list[str]] = {}
    for locale in map(Locale, LANGUAGES):
        cities = {zone: names["city"] for zone, names in locale.time_zones.items() if "city" in names}
        named |= {_plain(city): [zone] for zone, city in cities.items() if zone in _all_zones()}
        for country, zones in by_country.items():
            # places.toml may narrow a country to the zones in which its schools are.
            usual = _listed().get(_plain(Locale("en").territories.get(country, country)))
            named[_plain(locale.territories.get(country, country))] = usual or zones[:MOST_CHOICES]
    return named
