"""Linear regression for a handful of columns."""

from collections.abc import Sequence
from operator import mul
from statistics import fmean

_SWEEPS = 200


def bounded_ridge(
    rows: Sequence[Sequence[float]],
    targets: Sequence[float],
    penalty: float,
    prior: Sequence[float],
    least: Sequence[float],
) -> list[float]:
    """Least-squares slopes, each drawn towards its `prior` and kept at or above its `least`, by coordinate descent."""
    columns = [_centred(column) for column in zip(*rows, strict=True)]
    products = [[sum(map(mul, first, second)) for second in columns] for first in columns]
    pulls = [sum(map(mul, column, targets)) for column in columns]
    slopes = list(prior)
    for _ in range(_SWEEPS):
        for index, row in enumerate(products):
            unexplained = pulls[index] - sum(map(mul, row, slopes)) + penalty * (prior[index] - slopes[index])
            slopes[index] = max(least[index], slopes[index] + unexplained / (row[index] + penalty))
    return slopes


def _centred(column: Sequence[float]) -> list[float]:
    mean = fmean(column)
    return [value - mean for value in column]
