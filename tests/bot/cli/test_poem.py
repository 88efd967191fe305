import asyncio
import json

import pytest

from tests.fakes.weather import FakeWeather


async def test_json_is_one_line_with_the_promised_fields(homeroom):
    async with FakeWeather().running() as weather:
        done = await asyncio.to_thread(homeroom, "poem", "北京 七言绝句", "--json", **weather.environment)
    row = json.loads(done.stdout)
    assert list(row) == ["title", "lines", "form", "place", "weather", "check", "engine"]
    assert (row["form"], row["place"], row["check"], row["engine"]) == ("qijue", "北京, 中国", "passed", "built-in")
    assert (row["weather"]["description"], row["weather"]["temperature"]) == ("light rain", 7.4)


def test_weather_is_null_when_none_could_be_had(homeroom):
    row = json.loads(homeroom("poem", "new", "york", "--json").stdout)
    assert (row["place"], row["weather"], row["form"]) == ("New York", None, "free")


@pytest.mark.parametrize(("request_", "cause"), [("haiku", "names no place"), ("Paris sonnet", "haiku, tanka")])
def test_a_refusal_names_the_cause_and_the_remedy(homeroom, request_, cause):
    done = homeroom("poem", request_, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_card_is_written_and_a_lacking_theme_is_named_beside_the_json(homeroom, tmp_path):
    done = homeroom("poem", "a haiku about dragons in Kyoto", "--card", str(tmp_path / "card.png"), "--json")
    assert (len(json.loads(done.stdout)["lines"]), "“dragons”" in done.stderr) == (3, True)
    assert (tmp_path / "card.png").read_bytes().startswith(b"\x89PNG")
