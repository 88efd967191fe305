"""Counts failed sign-ins. A school shares one address, so its limit is far above a single class's."""

import time
from collections import Counter

WINDOW_SECONDS = 600
FAILURES_FOR_A_CLASS = 40
FAILURES_FOR_AN_ADDRESS = 400


class Throttle:
    def __init__(self) -> None:
        self._failures: Counter[tuple[str, int | None] | str] = Counter()
        self._since = time.monotonic()

    def allows(self, address: str, class_id: int | None) -> bool:
        if time.monotonic() - self._since > WINDOW_SECONDS:
            self._failures.clear()
            self._since = time.monotonic()
        failures = self._failures
        return failures[address, class_id] < FAILURES_FOR_A_CLASS and failures[address] < FAILURES_FOR_AN_ADDRESS

    def note_failure(self, address: str, class_id: int | None) -> None:
        self._failures.update([(address, class_id), address])
