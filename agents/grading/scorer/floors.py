"""Keeping low estimates true to the level descriptors.

The corpus has overall scores only, so the fit cannot know that a criterion at 0 says "no idea is developed". These
rules are set, not fitted, and each of them can only rise with more words of the same quality.
"""

import math
from collections.abc import Mapping

from agents.grading.rubric import Aspect

_A_PARAGRAPH = 70  # words
_PER_SIGNPOST = 0.075
_MOST_FROM_SIGNPOSTS = 0.3
_ANY_PROSE = 0.07
_SOUND_PROSE = 0.25
"""The total that a paragraph in sound English may be lifted to."""
_ABOVE_LEVEL_0 = 0.15


def with_floors(
    fitted: Mapping[Aspect, float], features: Mapping[str, float], shares: Mapping[Aspect, float]
) -> dict[Aspect, float]:
    def overall(estimates: Mapping[Aspect, float]) -> float:
        return sum(share * estimates[aspect] for aspect, share in shares.items())

    # A sentence or two can show accuracy, but little structure or depth.
    fullness = _ramp(100 * features["words"], 0, _A_PARAGRAPH)
    grammar = fitted["grammar"]
    estimates = dict(fitted)
    for aspect, count in _signposts(features).items():
        earned = min(_MOST_FROM_SIGNPOSTS, _PER_SIGNPOST * count) * _ramp(grammar, 0.4, 0.55)
        estimates[aspect] = fullness * max(fitted[aspect], earned)

    # The raters' lowest mark covers totals up to 0.1. A paragraph of any prose earns the upper part of that.
    total = overall(estimates)
    total += fullness * _ANY_PROSE * (1 - _ramp(total, 0, 0.1))
    total = max(total, _SOUND_PROSE * fullness * _ramp(grammar, 0.25, 0.45))

    # An estimate near 0 is lifted at the cost of the higher ones, which adds nothing to that total.
    least = fullness * min(_ABOVE_LEVEL_0, 0.9 * total)
    above = {aspect: max(0.0, score - least) for aspect, score in estimates.items()}
    kept = min(1.0, (total - least) / (overall(above) or 1))
    return {aspect: least + kept * rest for aspect, rest in above.items()}


def _signposts(features: Mapping[str, float]) -> dict[Aspect, float]:
    """How many different ones each estimate has to show."""
    return {
        "structure": math.expm1(features["links"]) + features["closing"],
        "depth": sum(math.expm1(features[name]) for name in ("reasons", "examples", "other_views")),
    }


def _ramp(value: float, low: float, high: float) -> float:
    return max(0.0, min(1.0, (value - low) / (high - low)))
