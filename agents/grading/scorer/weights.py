"""From features to the four estimates, by the weights in weights.toml."""

import math
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

from agents.grading.rubric import Aspect, default_rubric
from agents.grading.schema import SHORTEST_FITTED
from agents.grading.scorer.features import length_features
from agents.grading.scorer.floors import with_floors
from agents.grading.scorer.version import weights_version

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WRITING_ASPECTS: tuple[Aspect, ...] = ("grammar", "structure", "depth")
FURTHEST = 3.5
"""No feature counts for more than this many standard deviations, so none can be gamed far."""

_OFF_TOPIC_RELEVANCE = 0.1
_SOFTNESS = 0.04
_WEIGHTS = {criterion.key: criterion.weight for criterion in default_rubric().criteria}
SHARES = {aspect: _WEIGHTS[aspect] / sum(_WEIGHTS[each] for each in WRITING_ASPECTS) for aspect in WRITING_ASPECTS}


@dataclass(frozen=True)
class Weights:
    version: str
    base: dict[str, float]
    closeness: float
    features: dict[str, dict[str, float]]
    """For each feature, its `mean`, its `spread`, and its weight in each estimate that it counts for."""

    def standardised(self, features: dict[str, float]) -> dict[str, float]:
        return {
            name: max(-FURTHEST, min(FURTHEST, (features[name] - row["mean"]) / row["spread"]))
            for name, row in self.features.items()
        }

    def estimate(self, features: dict[str, float]) -> dict[Aspect, float]:
        # Nothing is known of length below the essays fitted on, so a shorter text counts as one of the shortest.
        standard = self.standardised(features | length_features(max(100 * features["words"], SHORTEST_FITTED)))
        fitted = {
            aspect: _bounded(
                self.base[aspect] + sum(row.get(aspect, 0) * standard[name] for name, row in self.features.items())
            )
            for aspect in WRITING_ASPECTS
        }
        return with_floors(fitted, features, SHARES)

    def relevance(self, estimates: dict[Aspect, float], closeness: float, off_topic: bool) -> float:
        """Raters give a thin answer little for relevance, so it starts from the other three and moves by closeness."""
        score = max(0.0, min(1.0, overall(estimates) + self.closeness * limited(closeness)))
        return min(score, _OFF_TOPIC_RELEVANCE) if off_topic else score

    def evidence(self, features: dict[str, float]) -> dict[str, float]:
        """The features gathered into the few qualities that ten marks are enough to weigh."""
        z = self.standardised(features)
        faults = ("spelling_errors", "grammar_errors", "mechanical_errors", "odd_phrasing", "odd_phrasing", "run_ons")
        return {
            "accuracy": fmean([z["natural_phrasing"], *(-z[fault] for fault in faults)]),
            "vocabulary": fmean(
                (features[name] - self.features[name]["mean"]) / self.features[name]["spread"]
                for name in ("vocabulary", "long_words")
            ),
            "word_choice": fmean([z["word_variety"], z["word_length"], z["word_rarity"]]),
        }


def overall(estimates: dict[Aspect, float]) -> float:
    return sum(share * estimates[aspect] for aspect, share in SHARES.items())


def limited(closeness: float) -> float:
    """Stuffing an essay with the topic's words soon stops paying."""
    return max(-0.4, min(0.25, closeness))


@cache
def shipped_weights() -> Weights:
    table = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return Weights(weights_version(), table["base"], table["relevance"]["closeness"], table["features"])


def _bounded(score: float) -> float:
    """Ease towards 0 instead of stopping there, so that weak essays stay in order."""
    return min(1.0, _SOFTNESS * math.log1p(math.exp(score / _SOFTNESS)))
