import os

import pytest
from hypothesis import settings

from agents.context import RunContext, Tools
from agents.model.settings import ModelSettings
from agents.weather.settings import WeatherSettings
from tests.fakes.model import FakeModel

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

NOWHERE = "http://127.0.0.1:9"
NO_WEATHER = WeatherSettings(geocoding_url=NOWHERE, forecast_url=NOWHERE)


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch, tmp_path):
    """Hide the machine's own settings, and point every client at a closed loopback port."""
    for name in list(os.environ):
        if name.startswith(("HOMEROOM_", "OPENAI_", "TELEGRAM_", "DISCORD_", "LANGSMITH_", "LANGCHAIN_", "MLFLOW_")):
            monkeypatch.delenv(name)
    for key in ("MODEL__BASE_URL", "TELEGRAM__API_URL", "WEATHER__GEOCODING_URL", "WEATHER__FORECAST_URL"):
        monkeypatch.setenv(f"HOMEROOM_{key}", NOWHERE)
    monkeypatch.setenv("HOMEROOM_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def model():
    async with FakeModel().running() as fake:
        yield fake


@pytest.fixture
async def make_context():
    """`make_context()` runs on the built-in engines, and `make_context(model)` on the scripted server."""
    made = []

    def make(model=None, weather=NO_WEATHER, **model_settings):
        if model:
            model_settings = {"name": "scripted", "base_url": model.url, "retries": 0} | model_settings
        made.append(Tools(ModelSettings(**model_settings), weather))
        return RunContext(made[-1])

    yield make
    for tools in made:
        await tools.close()
