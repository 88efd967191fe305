"""What is known of places with no network: some well-known cities, and the time-zone database's own list."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import get_args

from agents.language import LANGUAGES, Language
from agents.verse.schema import Landscape
from agents.verse.scripts import HAN, KANA
from agents.weather.schema import Place

UNSPACED = re.compile(f"[{HAN}{KANA}]")

_CITY, _VILLAGE = 200_000, 10_000
_ACCENTS = re.compile("[\u0300-\u036f]")
_COUNTRY_ALIASES = {
    "US": "usa|united states of america|america|etats unis|美国|美國|アメリカ",
    "GB": "uk|united kingdom|great britain|britain|royaume uni|angleterre|england|scotland|wales|英国|英國|イギリス",
    "FR": "法国|法國|フランス",
    "CN": "chine|中国|中國",
    "JP": "japon|日本",
    "CA": "加拿大|カナダ",
    "AU": "australie|澳大利亚|澳洲|オーストラリア",
}


@dataclass(frozen=True)
class City:
    names: dict[Language, str]
    country_code: str
    latitude: float
    timezone: str
    landscape: tuple[Landscape, ...] = ()

    def is_near(self, place: Place) -> bool:
        same_country = place.country_code in ("", self.country_code)
        return same_country and place.latitude is not None and abs(place.latitude - self.latitude) < 1.5


def folded(name: str) -> str:
    """A name without its case, accents, punctuation or final 市."""
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())))
    return re.sub("(?<=..)市$", "", " ".join(re.findall(r"\w+", plain)))


def split_region(name: str) -> tuple[str, str]:
    """`Paris, Texas` as the town and what narrows it down."""
    town, *regions = (part.strip() for part in re.split("[,，、]", name))
    return town, next(filter(None, regions), "")


@cache
def cities() -> dict[str, City]:
    """By folded name, in every language."""
    known: dict[str, City] = {}
    for row in _rows(Path(__file__).with_name("cities.txt").read_text(encoding="utf-8"), "|"):
        *names, others, country_code, latitude, timezone, features = row
        landscape = tuple(feature for feature in get_args(Landscape) if feature in features.split())
        city = City(dict(zip(LANGUAGES, names, strict=True)), country_code, float(latitude), timezone, landscape)
        known |= {folded(name): city for name in [*names, *others.split(",")] if name}
    return known


@cache
def regions() -> dict[str, list[tuple[str, str]]]:
    """For each postal abbreviation, in lower case: the country and name of every region that it stands for."""
    known: dict[str, list[tuple[str, str]]] = {}
    for country, *entries in _rows(Path(__file__).with_name("regions.txt").read_text(encoding="utf-8"), "|"):
        for entry in entries:
            code, _, name = entry.partition(" ")
            known.setdefault(code.lower(), []).append((country, name))
    return known


def is_region(name: str) -> bool:
    named = {folded(region) for listed in regions().values() for _, region in listed}
    return folded(name) in regions().keys() | named or country_code(name) is not None


def country_code(name: str) -> str | None:
    wanted = folded(name)
    aliased = (code for code, aliases in _COUNTRY_ALIASES.items() if wanted in aliases.split("|"))
    named = (code for code, country in _countries().items() if wanted in (code.lower(), folded(country)))
    return next(aliased, None) or next(named, None)


def unlocated(name: str) -> Place:
    """A name as it was given, with a latitude and time zone only where they are known."""
    town, region = (part.title() if part.islower() else part for part in split_region(name))
    city = cities().get(folded(town))
    likely = city or _zone_cities().get(folded(town))
    if not likely or (region and country_code(region) != likely.country_code):
        return Place(name=town, admin1=region)
    # The time-zone database's Córdoba may not be the reader's, so the reply must say whose season it is.
    country = "" if city or region else _countries()[likely.country_code]
    return Place(name=town, admin1=region, country=country, latitude=likely.latitude, timezone=likely.timezone)


def landscape_of(place: Place) -> list[Landscape]:
    """What a poem may take the place to have. A namesake gets nothing of the well-known city's."""
    city = cities().get(folded(place.name))
    if city and city.is_near(place):
        return ["city", *city.landscape]
    if place.population >= _CITY:
        return ["city"]
    return ["village"] if 0 < place.population < _VILLAGE else []


def name_in(place: Place, language: Language) -> str:
    """The place's name in a language, where that is known."""
    city = cities().get(folded(place.name))
    in_script = bool(UNSPACED.search(place.name)) == (language in ("zh", "ja"))
    if city and city.is_near(place) and (not in_script or place.name in city.names.values()):
        return city.names[language]
    return re.sub("(?<=.[^日])市$", "", place.name)  # 鎌倉市 is an office's word, but 四日市 is the name itself


@cache
def _zone_cities() -> dict[str, City]:
    known = {}
    for code, position, zone, *_ in _zone_table("zone.tab"):
        latitude = int(position[:3])
        known[folded(zone.rpartition("/")[2].replace("_", " "))] = City({}, code, latitude, zone)
    return known


@cache
def _countries() -> dict[str, str]:
    return {row[0]: row[1] for row in _zone_table("iso3166.tab")}


def _zone_table(name: str) -> list[list[str]]:
    return _rows(files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8"), "\t")


def _rows(table: str, separator: str) -> list[list[str]]:
    return [line.split(separator) for line in table.splitlines() if line and not line.startswith("#")]
