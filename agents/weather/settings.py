"""Where weather comes from."""

from pydantic import Field, SecretStr

from agents.model.settings import Section, Url


class WeatherSettings(Section):
    geocoding_url: Url = "https://geocoding-api.open-meteo.com/v1/search"
    forecast_url: Url = "https://api.open-meteo.com/v1/forecast"
    api_key: SecretStr | None = None
    timeout_seconds: float = Field(default=5, gt=0)
