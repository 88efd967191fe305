"""The pauses between attempts at something that may work later."""

from collections.abc import Iterator


def doubling_pauses(first: float, longest: float) -> Iterator[float]:
    """Yield seconds without end, each twice the last until they reach the longest."""
    pause = first
    while True:
        yield min(pause, longest)
        pause = min(pause * 2, longest)
