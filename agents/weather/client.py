"""The Open-Meteo client."""

from agents.weather.settings import WeatherSettings


class WeatherClient:
    def __init__(self, settings: WeatherSettings) -> None:
        self._settings = settings

    async def close(self) -> None:
        pass
