import asyncio
from datetime import UTC, date, datetime

import pytest
from aiohttp import web

from agents.conversation.reading import read
from agents.weather import seasons
from agents.weather.cache import SharedCache
from agents.weather.client import WeatherClient
from agents.weather.gazetteer import cities, name_in, unlocated
from agents.weather.places import find_places
from agents.weather.schema import DESCRIPTIONS, Conditions, Place, WeatherError
from agents.weather.settings import WeatherSettings
from tests.fakes.weather import FakeWeather, refusal

PARIS = Place(name="Paris", latitude=48.85, longitude=2.35)


@pytest.fixture
async def service():
    async with FakeWeather().running() as fake:
        yield fake


@pytest.fixture
async def client(service):
    client = WeatherClient(WeatherSettings(**service.settings, timeout_seconds=1, api_key="s3cret"))
    yield client
    await client.close()


@pytest.mark.parametrize(
    ("name", "language", "latitude"),
    [
        ("北京", "zh", 39.91),
        ("北京市", "zh", 39.91),
        ("東京", "zh", 35.69),
        ("东京", "ja", 35.69),
        ("京都", "ja", 35.02),
        ("鎌倉", "ja", 35.31),
        ("パリ", "en", 48.85),
        ("Paris", "zh", 48.85),
        ("Londres", "en", 51.51),
        ("Pékin", "en", 39.91),
        ("bath", "en", 51.38),
        ("Paris, Texas", "en", 33.66),
        ("Paris, TX", "fr", 33.66),
        ("Paris, USA", "en", 33.66),
        ("伦敦，英国", "zh", 51.51),
        ("london ontario", "en", 42.98),
        ("Singapore", "en", 1.29),
    ],
)
async def test_a_name_finds_the_place_that_was_meant(client, name, language, latitude):
    assert (await find_places(client, name, language))[0].latitude == latitude


@pytest.mark.parametrize(
    ("text", "region"),
    [
        ("Paris TX", "Texas"),
        ("paris tx haiku", "Texas"),
        ("a haiku for Windsor CT please", "Connecticut"),
        ("London, ON", "Ontario"),
        ("write a poem about London ON in French", "Ontario"),
        ("Portland, ME", "Maine"),
        ("haiku portland, me", "Maine"),
        ("PORTLAND, ME", "Maine"),
        ("I'm in Portland OR, write a poem", "Oregon"),
        ("a poem about London on a rainy day", "England"),
        ("Paris, me and my friend", "Île-de-France"),
    ],
)
async def test_a_postal_abbreviation_chooses_among_namesakes(client, text, region):
    assert (await find_places(client, read(text).mentions[0].name, "en"))[0].admin1 == region


async def test_a_town_that_is_not_in_the_named_region_is_not_replaced_by_a_namesake(client):
    assert await find_places(client, "Paris, ME", "en") == []


async def test_twelve_places_at_once_all_get_weather(service, client):
    service.delays["forecast"] = 0.02
    found = await asyncio.gather(*(client.conditions(Place(latitude=at, longitude=0)) for at in range(12)))
    assert [now.temperature for now in found] == [7.4] * 12


async def test_a_capital_that_the_geocoder_leaves_out_is_asked_for_by_its_english_name(service, client):
    service.towns[1].names = {}
    assert (await find_places(client, "北京", "zh"))[0].feature_code == "PPLC"


async def test_namesakes_leave_out_names_that_only_begin_alike(service, client):
    assert [place.admin1 for place in await find_places(client, "Paris", "en")] == ["Île-de-France", "Texas"]
    assert len(service.searches) == 1
    assert await find_places(client, "Xyzzy", "en") == []


async def test_one_bad_row_does_not_lose_the_others(service, client):
    rows = [None, {"name": "A"}, {"name": "B", "latitude": 99, "longitude": 0}, PARIS.model_dump() | {"country": None}]
    service.faults["search"] = lambda: web.json_response({"results": rows})
    assert await client.search("Paris", "en") == [PARIS]


async def test_conditions_carry_the_places_own_time_and_survive_nulls(service, client):
    service.now = datetime(2026, 11, 30, 23, 40, tzinfo=UTC)
    service.current |= {"wind_speed_10m": None, "is_day": 0}
    now = await client.conditions(PARIS)
    assert (now.local_time, now.temperature, now.sky, now.wind) == (datetime(2026, 12, 1, 0, 30), 7.4, "rain", None)
    assert seasons.time_of_day(now) == "night"
    assert seasons.season(PARIS.latitude, seasons.local_date(PARIS, now, 0)) == "winter"
    assert service.forecasts[0]["apikey"] == "s3cret"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda: refusal(429), "busy"),
        (lambda: refusal(400), "refused"),
        (lambda: refusal(502), "down"),
        (lambda: web.Response(text="<html>Sign in to the school network"), "unusable"),
        (lambda: web.json_response([]), "unusable"),
        (lambda: web.json_response({"current": None}), "unusable"),
        (lambda: web.json_response({"current": {"temperature_2m": None, "weather_code": None}}), "unusable"),
        (lambda: web.Response(text='{"current": {"temperature_2m": NaN}}'), "unusable"),
    ],
)
async def test_a_failure_names_its_cause_and_is_not_cached(service, client, caplog, fault, cause):
    service.faults["forecast"] = fault
    with pytest.raises(WeatherError) as raised:
        await client.conditions(PARIS)
    assert raised.value.cause == cause
    assert "s3cret" not in caplog.text
    service.faults.clear()
    assert (await client.conditions(PARIS)).temperature == 7.4


async def test_a_class_shares_one_request_even_if_its_first_asker_cancels(service, client):
    service.delays["forecast"] = 0.05
    first, *others = (asyncio.create_task(client.conditions(PARIS)) for _ in range(30))
    await asyncio.sleep(0)
    first.cancel()
    assert {now.temperature for now in await asyncio.gather(*others)} == {7.4}
    await client.conditions(PARIS)
    assert len(service.forecasts) == 1


@pytest.mark.parametrize(("seconds", "expected"), [(60, "abcb"), (0, "abacab")])
async def test_the_cache_is_bounded_and_expires(seconds, expected):
    cache, fetched = SharedCache(seconds, size=2), []
    for key in "abacab":

        async def fetch(key=key):
            fetched.append(key)

        await cache.get(key, fetch)
    assert "".join(fetched) == expected


@pytest.mark.parametrize(
    ("latitude", "month", "season"),
    [
        (31, 12, "winter"),
        (49, 3, "spring"),
        (49, 11, "autumn"),
        (-34, 12, "summer"),
        (-34, 6, "winter"),
        (1, 1, "tropical"),
    ],
)
def test_seasons(latitude, month, season):
    assert seasons.season(latitude, date(2026, month, 1)) == season


def test_with_no_network_a_season_is_known_only_where_the_place_is():
    assert (unlocated("上海").latitude, unlocated("new york").name) == (31, "New York")
    assert (unlocated("Hobart").latitude, unlocated("Hobart").country) == (-42, "Australia")
    assert unlocated("Paris, France").latitude == 49
    assert unlocated("Paris, Texas").latitude is None
    assert seasons.local_date(unlocated("Xyzzy"), None, 0) is None
    assert all(seasons.local_date(unlocated(name), None, 1e9) for name in cities())


def test_a_title_uses_the_poems_script_but_never_a_namesakes_translation():
    assert name_in(PARIS, "zh") == "巴黎"
    assert name_in(Place(name="Londres", latitude=51.5), "en") == "London"
    assert name_in(Place(name="Paris", latitude=33.66), "zh") == "Paris"


def test_every_documented_code_has_a_sky():
    assert len(DESCRIPTIONS) == 28
    assert all(Conditions(fetched_at=0, code=code).sky for code in DESCRIPTIONS)
    assert Conditions(fetched_at=0, code=42).sky is None
