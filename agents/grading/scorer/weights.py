"""From an essay's features to the few qualities that its mark rests on, by the norms in weights.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")

_FURTHEST = 3.5
"""No feature counts for more than this many standard deviations, so none can be gamed far."""
_ORDINARY_MISSPELLING = 0.04
"""Nine school essays in ten misspell a smaller share of their words."""


def standardised(features: Mapping[str, float]) -> dict[str, float]:
    return {name: (features[name] - norm["mean"]) / norm["spread"] for name, norm in _norms().items()}


def qualities(features: Mapping[str, float]) -> dict[str, float]:
    """Each is about 0 for a usual school essay. Stored results and calibrations rely on their names and sizes."""
    unbounded = standardised(features)
    z = {name: max(-_FURTHEST, min(_FURTHEST, value)) for name, value in unbounded.items()}
    faults = ("spelling_errors", "grammar_errors", "mechanical_errors", "odd_phrasing", "odd_phrasing", "run_ons")
    return {
        "accuracy": fmean([z["natural_phrasing"], *(-z[fault] for fault in faults)]),
        "vocabulary": fmean([unbounded["vocabulary"], unbounded["long_words"]]),
        "word_choice": fmean([z["word_variety"], z["word_length"], z["word_rarity"]]),
        "organisation": fmean([z["links"], z["flow"], z["closing"]]),
        "development": fmean([z["reasons"], z["examples"], z["other_views"]]),
        "misspelling": min(0.3, max(0.0, features["misspelt_share"] - _ORDINARY_MISSPELLING)),
    }


@cache
def _norms() -> dict[str, dict[str, float]]:
    return tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
