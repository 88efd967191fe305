"""A place and its conditions. Plain values that survive JSON."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from agents.verse.schema import Sky

SOURCE_URL = "https://open-meteo.com/"
FRESH_SECONDS = 15 * 60
"""Open-Meteo's current conditions move in steps of this length."""

WeatherCause = Literal["down", "timeout", "busy", "refused", "unusable"]

_EXPLANATIONS: dict[WeatherCause, str] = {
    "down": "the weather service cannot be reached or is failing",
    "timeout": "the weather service did not answer within weather.timeout_seconds",
    "busy": "the weather service is limiting requests",
    "refused": "the weather service refused the request; check the URLs and api_key under [weather]",
    "unusable": "the weather service's answer could not be read; check the URLs under [weather]",
}
_WMO_CODES: dict[str, tuple[Sky, tuple[int, ...]]] = {
    "clear": ("clear", (0,)),
    "mostly_clear": ("clear", (1,)),
    "partly_cloudy": ("partly_cloudy", (2,)),
    "overcast": ("overcast", (3,)),
    "fog": ("fog", (45, 48)),
    "drizzle": ("drizzle", (51, 53, 55)),
    "freezing_drizzle": ("drizzle", (56, 57)),
    "light_rain": ("rain", (61,)),
    "rain": ("rain", (63,)),
    "heavy_rain": ("rain", (65,)),
    "freezing_rain": ("rain", (66, 67)),
    "light_snow": ("snow", (71, 77)),
    "snow": ("snow", (73,)),
    "heavy_snow": ("snow", (75,)),
    "showers": ("rain", (80, 81, 82)),
    "snow_showers": ("snow", (85, 86)),
    "thunderstorm": ("storm", (95,)),
    "thunderstorm_with_hail": ("storm", (96, 99)),
}
DESCRIPTIONS = {code: name for name, (_, codes) in _WMO_CODES.items() for code in codes}


class WeatherError(Exception):
    """Its text is safe to log: it holds neither the place nor the key."""

    def __init__(self, cause: WeatherCause) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return _EXPLANATIONS[self.cause]


class Place(BaseModel):
    """Field names are the geocoder's, which leaves out whatever is empty."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    id: int = 0
    name: str = ""
    """Empty for a shared location."""
    admin1: str = ""
    country: str = ""
    country_code: str = ""
    latitude: float | None = Field(default=None, ge=-90, le=90)
    longitude: float | None = Field(default=None, ge=-180, le=180)
    timezone: str = ""
    feature_code: str = ""
    population: int = 0

    @classmethod
    def shared(cls, latitude: float, longitude: float) -> "Place":
        """Rounded to about 10 km: enough for the weather, and nobody's doorstep."""
        return cls(latitude=round(latitude, 1), longitude=round(longitude, 1))

    @property
    def located(self) -> bool:
        """False for a name that the geocoder could not be asked about."""
        return self.latitude is not None and self.longitude is not None

    @property
    def names(self) -> list[str]:
        """From the town to the country, leaving out a region that only repeats the town."""
        region = "" if self.admin1.removesuffix("市") == self.name.removesuffix("市") else self.admin1
        return list(dict.fromkeys(filter(None, [self.name, region, self.country or self.country_code])))


class Conditions(BaseModel):
    """In °C, km/h, mm and per cent. Whatever the service left out is None."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    fetched_at: float
    local_time: datetime | None = None
    code: int | None = None
    temperature: float | None = None
    feels_like: float | None = None
    humidity: float | None = None
    precipitation: float | None = None
    wind: float | None = None
    is_day: bool | None = None

    @property
    def description(self) -> str | None:
        """Such as `light_rain`."""
        return None if self.code is None else DESCRIPTIONS.get(self.code)

    @property
    def sky(self) -> Sky | None:
        return _WMO_CODES[self.description][0] if self.description else None
