"""Open-Meteo's geocoder and forecast on loopback, with their documented quirks. Places are approximate."""

import asyncio
import unicodedata
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from aiohttp import web

from tests.fakes.loopback import serve

COUNTRIES = {
    "AR": {"en": "Argentina", "fr": "Argentine", "zh": "阿根廷", "ja": "アルゼンチン"},
    "AU": {"en": "Australia", "fr": "Australie", "zh": "澳大利亚", "ja": "オーストラリア"},
    "CA": {"en": "Canada", "fr": "Canada", "zh": "加拿大", "ja": "カナダ"},
    "CH": {"en": "Switzerland", "fr": "Suisse", "zh": "瑞士", "ja": "スイス"},
    "CN": {"en": "China", "fr": "Chine", "zh": "中国", "ja": "中国"},
    "FR": {"en": "France", "fr": "France", "zh": "法国", "ja": "フランス"},
    "GB": {"en": "United Kingdom", "fr": "Royaume-Uni", "zh": "英国", "ja": "イギリス"},
    "IN": {"en": "India", "fr": "Inde", "zh": "印度", "ja": "インド"},
    "JP": {"en": "Japan", "fr": "Japon", "zh": "日本", "ja": "日本"},
    "US": {"en": "United States", "fr": "États-Unis", "zh": "美国", "ja": "アメリカ合衆国"},
}
REGION_CODES = {"Texas": "TX", "Illinois": "IL", "Ontario": "ON", "New York": "NY"}
UNITS = {"time": "iso8601", "interval": "seconds", "temperature_2m": "°C", "wind_speed_10m": "km/h"}


@dataclass
class Town:
    name: str
    country_code: str
    admin1: str
    latitude: float
    longitude: float
    timezone: str
    population: int = 0
    feature_code: str = "PPL"
    names: dict = field(default_factory=dict)
    """The one alternate name that is kept for each language."""


def towns():
    """In the order that the geocoder lists them, which is not always the best known first."""
    china, france, japan, london = "Asia/Shanghai", "Europe/Paris", "Asia/Tokyo", "Europe/London"
    return [
        Town("Beijing", "CN", "Shanxi", 35.21, 110.73, china, names={"zh": "北京"}),
        Town("Beijing", "CN", "Beijing", 39.91, 116.4, china, 18_960_000, "PPLC", {"zh": "北京", "fr": "Pékin"}),
        Town("Pekin", "US", "Illinois", 40.57, -89.64, "America/Chicago", 33_000),
        Town("Shanghai", "CN", "Shanghai", 31.22, 121.46, china, 22_315_000, "PPLA", {"zh": "上海", "ja": "上海"}),
        Town("Paris", "FR", "Île-de-France", 48.85, 2.35, france, 2_138_000, "PPLC", {"zh": "巴黎", "ja": "パリ"}),
        Town("Paris", "US", "Texas", 33.66, -95.56, "America/Chicago", 24_800, "PPLA2"),
        Town("Paris Orly Airport", "FR", "Île-de-France", 48.73, 2.37, france, 0, "AIRP"),
        Town("Lyon", "FR", "Auvergne-Rhône-Alpes", 45.75, 4.85, france, 522_000, "PPLA", {"zh": "里昂"}),
        Town("Le Havre", "FR", "Normandy", 49.49, 0.11, france, 185_000),
        Town("Zermatt", "CH", "Valais", 46.02, 7.75, "Europe/Zurich", 6_600),
        Town("Londres", "AR", "Catamarca", -27.71, -67.13, "America/Argentina/Catamarca", 2_600),
        Town("London", "GB", "England", 51.51, -0.13, london, 8_961_000, "PPLC", {"fr": "Londres", "zh": "伦敦"}),
        Town("London", "CA", "Ontario", 42.98, -81.23, "America/Toronto", 422_000),
        Town("Bathinda", "IN", "Punjab", 30.21, 74.94, "Asia/Kolkata", 285_000),
        Town("Bath", "GB", "England", 51.38, -2.36, london, 94_000),
        Town("Tokyo", "JP", "Tokyo", 35.69, 139.69, japan, 9_733_000, "PPLC", {"ja": "東京", "zh": "东京"}),
        Town("Kyoto", "JP", "Kyoto", 35.02, 135.75, japan, 1_463_000, "PPLA", {"ja": "京都市", "zh": "京都"}),
        Town("Kamakura", "JP", "Kanagawa", 35.31, 139.55, japan, 172_000, names={"ja": "鎌倉市"}),
        Town("New York", "US", "New York", 40.71, -74.01, "America/New_York", 8_804_000, names={"zh": "纽约"}),
        Town("Portland", "US", "Oregon", 45.52, -122.68, "America/Los_Angeles", 652_000),
        Town("Portland", "US", "Maine", 43.66, -70.26, "America/New_York", 68_000),
        Town("Windsor", "CA", "Ontario", 42.3, -83.02, "America/Toronto", 229_000),
        Town("Windsor", "US", "Connecticut", 41.85, -72.64, "America/New_York", 29_000),
        Town("Dragons", "US", "Texas", 31.1, -99.1, "America/Chicago"),
        Town("Sydney", "AU", "New South Wales", -33.87, 151.21, "Australia/Sydney", 5_231_000, "PPLA", {"zh": "悉尼"}),
        Town("Singapore", "SG", "", 1.29, 103.85, "Asia/Singapore", 5_638_000, "PPLC", {"zh": "新加坡"}),
    ]


def refusal(status, reason="failed"):
    return web.json_response({"error": True, "reason": reason}, status=status)


def _fold(text):
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= c <= "\u036f").strip()


class FakeWeather:
    """`settings` is the `[weather]` table, and `environment` the same for a subprocess.

    Change `current`, `now` or `towns` to change the world. `delays` and `faults` are keyed by `search` or `forecast`;
    a fault is a function that returns the response, such as `lambda: refusal(429)`.
    """

    def __init__(self):
        self.settings = {}
        self.towns = towns()
        self.now = None
        """An aware datetime, or None for the real clock."""
        self.current = {
            "temperature_2m": 7.4,
            "apparent_temperature": 4.9,
            "relative_humidity_2m": 81,
            "precipitation": 0.3,
            "weather_code": 61,
            "wind_speed_10m": 12.2,
            "is_day": 1,
        }
        self.searches, self.forecasts = [], []
        self.delays, self.faults = {}, {}
        self._in_flight = 0

    @property
    def environment(self):
        return {f"HOMEROOM_WEATHER__{key.upper()}": value for key, value in self.settings.items()}

    @asynccontextmanager
    async def running(self):
        async with serve([web.get("/v1/{endpoint:search|forecast}", self._answer)]) as root:
            self.settings = {"geocoding_url": f"{root}/v1/search", "forecast_url": f"{root}/v1/forecast"}
            yield self

    async def _answer(self, request):
        endpoint, query = request.match_info["endpoint"], dict(request.query)
        (self.searches if endpoint == "search" else self.forecasts).append(query)
        if self._in_flight >= 5:
            return refusal(429, "Too many concurrent requests")
        self._in_flight += 1
        try:
            await asyncio.sleep(self.delays.get(endpoint, 0))
        finally:
            self._in_flight -= 1
        if endpoint in self.faults:
            return self.faults[endpoint]()
        try:
            return web.json_response(self._search(query) if endpoint == "search" else self._forecast(query))
        except (KeyError, ValueError) as error:
            return refusal(400, f"Invalid parameter: {error}")

    def _search(self, query):
        language, count = query.get("language", "en"), int(query.get("count", 10))
        if not 1 <= count <= 100:
            raise ValueError("count")
        name, _, region = map(_fold, query["name"].partition(","))

        def matches(town):
            known = [_fold(text) for text in (town.name, town.names.get(language, ""))]
            return name in known if len(name) == 2 else len(name) > 2 and any(text.startswith(name) for text in known)

        def within(town):
            country = COUNTRIES.get(town.country_code, {}).values()
            return region in map(_fold, [town.country_code, town.admin1, REGION_CODES.get(town.admin1, ""), *country])

        # The region is applied after the count, as in the service's source.
        found = [(number, town) for number, town in enumerate(self.towns, start=1001) if matches(town)][:count]
        results = [self._result(number, town, language) for number, town in found if not region or within(town)]
        return {"generationtime_ms": 0.5} | ({"results": results} if results else {})

    def _result(self, number, town, language):
        row = vars(town) | {"id": number, "name": town.names.get(language, town.name), "names": None}
        row["country"] = COUNTRIES.get(town.country_code, {}).get(language)
        if town.admin1 == town.name:
            row["admin1"] = row["name"]
        return {key: value for key, value in row.items() if value}

    def _forecast(self, query):
        latitude, longitude = float(query["latitude"]), float(query["longitude"])
        if abs(latitude) > 90 or abs(longitude) > 180 or int(query.get("forecast_days", 7)) > 16:
            raise ValueError("out of range")
        nearest = min(self.towns, key=lambda town: abs(town.latitude - latitude) + abs(town.longitude - longitude))
        zone = nearest.timezone if query.get("timezone") == "auto" else "GMT"
        local = (self.now or datetime.now(UTC)).astimezone(ZoneInfo(zone))
        current = {"time": f"{local:%Y-%m-%dT%H}:{local.minute // 15 * 15:02}", "interval": 900}
        current |= {variable: self.current[variable] for variable in query["current"].split(",")}
        return {
            "latitude": latitude,
            "longitude": longitude,
            "timezone": zone,
            "utc_offset_seconds": int(local.utcoffset().total_seconds()),
            "current_units": {variable: UNITS.get(variable, "") for variable in current},
            "current": current,
        }
