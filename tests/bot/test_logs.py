import logging

import pytest

from bot.logs import configure_logging


@pytest.fixture(autouse=True)
def restore_logging(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    level = logging.root.level
    yield
    for name in ("agents", "bot", "storage"):
        logging.getLogger(name).setLevel(logging.NOTSET)
    logging.root.setLevel(level)


def test_secrets_and_the_text_of_exceptions_stay_out_of_the_log(capsys):
    configure_logging(["123:SECRET"], logging.INFO)
    essay = " ".join(["my", "private", "essay"])
    logging.getLogger("httpx").info("GET /something")
    try:
        int(essay)
    except ValueError:
        logging.getLogger("bot.test").exception("failed at %s", "/bot123:SECRET/getMe")
    logged = capsys.readouterr().err
    assert "/bot***/getMe" in logged
    assert "ValueError" in logged
    assert essay not in logged
    assert "something" not in logged
