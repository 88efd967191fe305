"""From a name as someone typed it to the place that they most likely mean."""

import re
from collections.abc import Iterable, Sequence

from agents.language import Language
from agents.verse.scripts import KANA
from agents.weather.client import WeatherClient
from agents.weather.gazetteer import UNSPACED, cities, country_code, folded, regions, split_region
from agents.weather.schema import Place, WeatherError

TOWN = 5_000
"""The renown at which a match needs no second opinion."""

_MOST_PLACES = 4
_SEATS = {"PPLC": 500_000, "PPLA": 100_000, "PPLA2": 5_000, "PPLA3": 5_000}


async def find_places(client: WeatherClient, name: str, language: Language) -> list[Place]:
    """The best-known place of that name, then its namesakes. Raises WeatherError if the geocoder fails."""
    town, region = split_region(name)
    if not region and (abbreviated := re.fullmatch(r"(.+) (\w{2,3})", town)) and abbreviated[2].lower() in regions():
        with_region = await find_places(client, f"{abbreviated[1]}, {abbreviated[2].upper()}", language)
        if with_region:
            return with_region
    if region:
        # The geocoder knows regions' abbreviations and other names, which its results do not show.
        narrowed = await client.search(f"{town}, {region}", _languages(town, language)[0])
        if narrowed:
            return _ranked(_within(narrowed, region) or narrowed, town)
    found = await _search_widely(client, town, region, language)
    if folded(region) in regions():
        # Regions are listed by their English names. A namesake elsewhere is not what was asked for.
        return _ranked(_within(found, region) or _within(await client.search(town, "en"), region), town)
    if found or region or " " not in town:
        return _ranked(_within(found, region) or found, town)
    # "london ontario", or a name with a stray word after it
    town, _, region = town.rpartition(" ")
    found = await _search_widely(client, town, region, language)
    return _ranked(_within(found, region) or [place for place in found if renown(place, town) >= TOWN], town)


def renown(place: Place, name: str) -> float:
    """Roughly its population, and far less for an airport, a mountain or a name that only begins alike."""
    weight = float(max(place.population, _SEATS.get(place.feature_code, 1)))
    if place.feature_code and not place.feature_code.startswith("PPL"):
        weight /= 20
    return weight / 100 if _only_begins_alike(place, name) else weight


async def _search_widely(client: WeatherClient, town: str, region: str, language: Language) -> list[Place]:
    """The geocoder searches one language at a time, and can list villages while it leaves out a capital."""
    city = None if region else cities().get(folded(town))
    languages = _languages(town, language)
    searches = [(town, option) for option in languages]
    if city:
        searches.insert(1, (city.names["en"], languages[0]))
    if UNSPACED.search(town):
        searches.append((town[:-1] if town.endswith(("市", "県", "县", "区")) else f"{town}市", languages[0]))
    found: list[Place] = []
    for query, option in dict.fromkeys(searches):
        try:
            found += await client.search(query, option)
        except WeatherError:
            if not found:
                raise
            break
        large = [place for place in found if renown(place, town) >= TOWN and (not city or city.is_near(place))]
        if large or _within(found, region):
            break
    return found


def _languages(town: str, language: Language) -> list[Language]:
    if re.search(f"[{KANA}]", town):
        return ["ja"]
    if UNSPACED.search(town):
        return ["ja", "zh"] if language == "ja" else ["zh", "ja"]
    latin: list[Language] = [language, "en", "fr"]
    return list(dict.fromkeys(latin))


def _within(places: Sequence[Place], region: str) -> list[Place]:
    if not (wanted := folded(region)):
        return []
    abbreviated = {(country, folded(name)) for country, name in regions().get(wanted, ())}
    if in_region := [place for place in places if (place.country_code, folded(place.admin1)) in abbreviated]:
        return in_region  # As at the geocoder, CA is California before it is Canada.
    code = country_code(region)
    return [
        place
        for place in places
        if place.country_code == code or wanted in (folded(place.country), folded(place.admin1).removesuffix("省"))
    ]


def _only_begins_alike(place: Place, name: str) -> bool:
    # A name that differs altogether is a translation of the one that matched.
    found, wanted = folded(place.name), folded(split_region(name)[0])
    return found.startswith(wanted) and found[len(wanted) :] not in ("", "都", " city")


def _ranked(places: Iterable[Place], town: str) -> list[Place]:
    ranked: list[Place] = []
    for place in sorted(places, key=lambda place: -renown(place, town)):
        repeated = any((place.id and place.id == other.id) or place.names == other.names for other in ranked)
        if not ranked or not (repeated or _only_begins_alike(place, town)):
            ranked.append(place)
    return ranked[:_MOST_PLACES]
