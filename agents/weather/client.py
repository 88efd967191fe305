"""The Open-Meteo client."""

import asyncio
import contextlib
import json
import logging
import time
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from agents.language import Language
from agents.weather.cache import SharedCache
from agents.weather.schema import Conditions, Place, WeatherError
from agents.weather.settings import WeatherSettings

if TYPE_CHECKING:
    from aiohttp import ClientSession

log = logging.getLogger(__name__)

_CURRENT = {
    "temperature": "temperature_2m",
    "feels_like": "apparent_temperature",
    "humidity": "relative_humidity_2m",
    "precipitation": "precipitation",
    "code": "weather_code",
    "wind": "wind_speed_10m",
    "is_day": "is_day",
}
# The geocoder may cut its list to this length before it applies "City, Country".
_RESULTS = 30
_CACHED_ANSWERS = 256
# Open-Meteo allows an address five requests at a time. One is left over, since it may not yet have counted the last.
_AT_ONCE = 4
_TIMEOUTS_IN_QUEUE = 3
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class WeatherClient:
    """Both look-ups raise WeatherError."""

    def __init__(self, settings: WeatherSettings) -> None:
        self._settings = settings
        self._session: ClientSession | None = None
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._places = SharedCache[list[Place]](seconds=3600, size=_CACHED_ANSWERS)
        self._conditions = SharedCache[Conditions](seconds=600, size=_CACHED_ANSWERS)

    async def search(self, name: str, language: Language) -> list[Place]:
        """One request to the geocoder, in its own order. `places.find_places` chooses among them."""
        return await self._places.get((name.casefold(), language), lambda: self._search(name, language))

    async def conditions(self, place: Place) -> Conditions:
        return await self._conditions.get((place.latitude, place.longitude), lambda: self._forecast(place))

    async def close(self) -> None:
        await self._places.close()
        await self._conditions.close()
        if self._session:
            await self._session.close()

    async def _search(self, name: str, language: Language) -> list[Place]:
        body = await self._get(self._settings.geocoding_url, name=name, count=_RESULTS, language=language)
        rows = body.get("results") or []
        if not isinstance(rows, list):
            raise WeatherError("unusable")
        places = []
        for row in rows[:_RESULTS]:
            with contextlib.suppress(ValidationError, AttributeError):
                places.append(Place.model_validate({key: value for key, value in row.items() if value is not None}))
        return [place for place in places if place.name and place.located]

    async def _forecast(self, place: Place) -> Conditions:
        body = await self._get(
            self._settings.forecast_url,
            latitude=place.latitude,
            longitude=place.longitude,
            current=",".join(_CURRENT.values()),
            timezone="auto",
            forecast_days=1,
        )
        try:
            current = body["current"]
            values = {field: current.get(variable) for field, variable in _CURRENT.items()}
            conditions = Conditions(fetched_at=time.time(), local_time=current.get("time"), **values)
        except (KeyError, AttributeError, ValidationError):
            raise WeatherError("unusable") from None
        if conditions.temperature is None and conditions.sky is None:
            raise WeatherError("unusable")
        return conditions

    async def _get(self, url: str, **query: object) -> dict[str, Any]:
        try:
            # A service that hangs must not hold a whole queue for one timeout after another.
            async with asyncio.timeout(_TIMEOUTS_IN_QUEUE * self._settings.timeout_seconds), self._turns:
                return await self._request(url, {key: str(value) for key, value in query.items()})
        except TimeoutError:
            raise WeatherError("timeout") from None
        except WeatherError as error:
            log.info("%s", error)
            raise

    async def _request(self, url: str, query: dict[str, str]) -> dict[str, Any]:
        # Imported here so that commands which need no weather start sooner.
        import aiohttp

        if self._settings.api_key:
            query["apikey"] = self._settings.api_key.get_secret_value()
        self._session = self._session or aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=self._settings.timeout_seconds),
            trust_env=urlsplit(url).hostname not in _THIS_MACHINE,  # schools often reach the web through a proxy
        )
        try:
            async with self._session.get(url, params=query) as response:
                status, content = response.status, await response.read()
        except TimeoutError:
            raise WeatherError("timeout") from None
        except aiohttp.ClientError:
            raise WeatherError("down") from None
        if status != 200:
            raise WeatherError("busy" if status == 429 else "down" if status >= 500 else "refused")
        try:
            body = json.loads(content)
        except ValueError:
            raise WeatherError("unusable") from None
        if not isinstance(body, dict) or body.get("error"):
            raise WeatherError("unusable")
        return body
