import json

from agents.model.settings import ModelSettings
from bot.tracking.configuration import GraderConfiguration

MAIN, OTHER = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"
SETTINGS = ModelSettings(
    name="main",
    base_url="http://me:secret-0@127.0.0.1:1/v1",
    api_key="secret-1",
    roles={"grader": {"name": "strict", "base_url": OTHER, "api_key": "secret-2"}},
    fallback={"name": "spare", "api_key": "secret-3"},
)


def served(host):
    logged = json.dumps(GraderConfiguration(model=SETTINGS).for_logging())
    assert "secret" not in logged and "api_key" not in logged
    endpoints = GraderConfiguration.model_validate_json(logged).with_keys(host).endpoints("grader")
    return [(each.name, each.base_url, each.api_key and each.api_key.get_secret_value()) for each in endpoints]


def test_endpoints_are_logged_and_keys_come_from_the_host():
    assert served(SETTINGS) == [("strict", OTHER, "secret-2"), ("spare", MAIN, "secret-3")]


def test_a_key_alone_is_enough_and_stays_with_its_own_server():
    assert served(ModelSettings(api_key="k")) == [("strict", OTHER, None), ("spare", MAIN, "k")]


def test_a_key_that_the_host_holds_for_another_server_is_not_sent():
    elsewhere = {"base_url": "http://127.0.0.1:3/v1", "api_key": "k"}
    for host in (
        ModelSettings(**elsewhere, roles={"grader": elsewhere}),
        ModelSettings(**elsewhere, roles={"grader": {"name": "on that server", "api_key": "k2"}}),
    ):
        assert [key for _, _, key in served(host)] == [None, None]
