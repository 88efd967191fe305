"""Logging that holds no token, key or essay."""

import logging
import sys
import traceback
from collections.abc import Sequence
from typing import Any

_OURS = ("agents", "bot", "storage")
_SHORTEST_SECRET = 6


class _Discreet(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have left the full text there
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def formatException(self, ei: Any) -> str:
        # An exception's own text often quotes the value that it choked on, so give only its type and place.
        return "".join([*traceback.format_tb(ei[2]), ei[0].__name__])


def configure_logging(secrets: Sequence[str], level: int) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Discreet(secrets))
    # Libraries stay at ERROR: below it they log request URLs, which hold tokens, and message bodies.
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
