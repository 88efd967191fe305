"""How well two sets of marks agree."""

import math
import random
from collections.abc import Sequence

Pairs = Sequence[tuple[float, float]]

_RESAMPLES = 400


def nearest_step(total: float, steps: int) -> float:
    """A total from 0 to 1, moved to the nearest mark of a scale that has so many steps."""
    return math.floor(max(0.0, min(1.0, total)) * steps + 0.5 + 1e-9) / steps


def kappa(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Quadratic weighted kappa: 1 is full agreement and 0 is chance. None when `second` never varies."""
    if len(set(second)) < 2:
        return None
    count = len(first)
    observed = sum((a - b) ** 2 for a, b in zip(first, second, strict=True))
    by_chance = sum(a * a for a in first) + sum(b * b for b in second) - 2 * sum(first) * sum(second) / count
    return 1 - observed / by_chance if by_chance > 0 else None


def mean_kappa(groups: Sequence[Pairs]) -> float | None:
    """Over groups that were marked on different scales, each counting by its size."""
    sized = [(len(pairs), kappa(*zip(*pairs, strict=True))) for pairs in groups if pairs]
    known = [(size, value) for size, value in sized if value is not None]
    return sum(size * value for size, value in known) / sum(size for size, _ in known) if known else None


def kappa_interval(groups: Sequence[Pairs]) -> tuple[float, float] | None:
    """The 95% interval of `mean_kappa`, by a seeded bootstrap over essays."""
    draw = random.Random(0)
    resampled = ([draw.choices(pairs, k=len(pairs)) for pairs in groups] for _ in range(_RESAMPLES))
    kappas = sorted(value for sample in resampled if (value := mean_kappa(sample)) is not None)
    return (kappas[int(0.025 * len(kappas))], kappas[int(0.975 * len(kappas))]) if kappas else None
