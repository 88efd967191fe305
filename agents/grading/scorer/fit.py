"""Fit weights.toml: `python -m agents.grading.scorer.fit ../shared/data/essays/asap2-train.jsonl`.

The corpus has one overall score an essay. That is fitted by ridge regression in which every feature must pull the
way that a teacher would expect, and each feature's weight then goes to the criterion that the feature is about.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, pstdev

from agents.grading.agreement import kappa, nearest_step
from agents.grading.regression import bounded_ridge
from agents.grading.rubric import Aspect
from agents.grading.scorer.features import measure
from agents.grading.scorer.proofreading import proofread
from agents.grading.scorer.topic import match_topic
from agents.grading.scorer.weights import SHARES, WEIGHTS_FILE, WRITING_ASPECTS, Weights, limited, overall
from agents.grading.screening import screen

_LENGTH: dict[Aspect, float] = {"grammar": 0.1, "structure": 0.34, "depth": 0.56}
_COUNTS_FOR: dict[str, dict[Aspect, float]] = {
    **dict.fromkeys(("words", "log_words"), _LENGTH),
    **{name: {"grammar": -1} for name in ("spelling_errors", "grammar_errors", "mechanical_errors", "odd_phrasing")},
    "run_ons": {"grammar": -0.6, "structure": -0.4},
    **{name: {"grammar": 1} for name in ("natural_phrasing", "full_sentences", "commas")},
    **{name: {"structure": 1} for name in ("links", "flow", "follow_ups", "closing", "return_to_opening")},
    **{name: {"depth": 1} for name in ("long_words", "word_length", "reasons", "examples", "other_views")},
    **{name: {"depth": 1} for name in ("quotations", "consequences")},
}
_PENALTY = 20
_LEAST_WEIGHT = 0.003
_LEAST_FLOW = 0.007  # the corpus holds no essays with jumbled sentences to learn this from
_SPREAD = 1.04  # regression draws estimates towards the middle, and kappa wants them as spread as the raters'
_GRAMMAR_HEAD_START = 0.07  # so that clean writing reads as good grammar; the other two give it back
_HEADER = """\
# The built-in scorer's weights. Written by `python -m agents.grading.scorer.fit`; see docs/scorer.md.
# Fitted on {count} essays of ASAP 2.0 (Crossley et al., CC BY 4.0), scored by that corpus's raters.
# An estimate is its base plus, for each feature, weight × (value − mean) / spread.
"""


@dataclass(frozen=True)
class Example:
    prompt: str
    features: dict[str, float]
    closeness: float
    off_topic: bool
    mark: float


def read_examples(path: Path) -> list[Example]:
    examples = []
    for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
        row = json.loads(line)
        if not row["corpus"].startswith("asap2"):
            raise SystemExit("The shipped weights may be fitted on ASAP 2.0 only: the other corpora's terms forbid it.")
        text = screen(row["text"]).essay.flat
        match = match_topic(text, row["prompt"])
        assert match
        mark = (row["scores"]["overall"] - 1) / 5
        examples.append(
            Example(row["prompt_id"], measure(text, proofread(text)), match.closeness, match.off_topic, mark)
        )
    return examples


def fit(examples: Sequence[Example]) -> Weights:
    columns = {name: [example.features[name] for example in examples] for name in examples[0].features}
    scales = {name: {"mean": fmean(values), "spread": pstdev(values)} for name, values in columns.items()}
    signs = {name: sum(parts.values()) for name, parts in _COUNTS_FOR.items()}
    standard = [Weights("", {}, 0, scales).standardised(example.features) for example in examples]
    rows = [[sign * z[name] for name, sign in signs.items()] for z in standard]
    marks = [example.mark for example in examples]
    least = [_LEAST_FLOW if name == "flow" else _LEAST_WEIGHT for name in signs]
    slopes = dict(zip(signs, bounded_ridge(rows, marks, _PENALTY, [0.0] * len(signs), least), strict=True))

    def scaled(gain: float, middle: float) -> Weights:
        lift = _GRAMMAR_HEAD_START / (1 - SHARES["grammar"])
        base: dict[str, float] = {
            aspect: middle + lift * ((aspect == "grammar") - SHARES["grammar"]) for aspect in WRITING_ASPECTS
        }
        features = {name: dict(scale) for name, scale in scales.items()}
        for name, parts in _COUNTS_FOR.items():
            for aspect, part in parts.items():
                features[name][aspect] = gain * slopes[name] * part / SHARES[aspect]
        return Weights("", base, 0, features)

    gain, middle = 1.0, fmean(marks)
    for _ in range(6):  # estimates stop at 0 and 1, so the scale is found by trial
        weights = scaled(gain, middle)
        totals = [overall(weights.estimate(example.features)) for example in examples]
        gain *= _SPREAD * pstdev(marks) / pstdev(totals)
        middle += fmean(marks) - fmean(totals)
    left = [mark - total for mark, total in zip(marks, totals, strict=True)]
    (slope,) = bounded_ridge([[limited(example.closeness)] for example in examples], left, 1, [0.0], [0.03])
    return replace(weights, closeness=slope / 0.3)


def cross_validate(examples: Sequence[Example]) -> tuple[float | None, float | None]:
    """Kappa without and with the topic, each prompt being marked by weights fitted on the other prompts."""
    bare, with_topic, marks = [], [], []
    for prompt in sorted({example.prompt for example in examples}):
        weights = fit([example for example in examples if example.prompt != prompt])
        for example in (example for example in examples if example.prompt == prompt):
            estimates = weights.estimate(example.features)
            relevance = weights.relevance(estimates, example.closeness, example.off_topic)
            bare.append(nearest_step(overall(estimates), 5))
            with_topic.append(nearest_step(0.7 * overall(estimates) + 0.3 * relevance, 5))
            marks.append(example.mark)
    return kappa(bare, marks), kappa(with_topic, marks)


def as_toml(weights: Weights, count: int) -> str:
    lines = [_HEADER.format(count=count), "[base]", *(f"{name} = {base:.4f}" for name, base in weights.base.items())]
    lines += ["", "[relevance]", f"closeness = {weights.closeness:.4f}", "", "[features]"]
    for name, row in weights.features.items():
        lines.append(f"{name} = {{ {', '.join(f'{key} = {value:.4f}' for key, value in row.items())} }}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the built-in scorer's weights on ASAP 2.0.")
    parser.add_argument("essays", type=Path)
    examples = read_examples(parser.parse_args().essays)
    WEIGHTS_FILE.write_text(as_toml(fit(examples), len(examples)), encoding="utf-8")
    print("Kappa on prompts left out: {:.3f} without the topic, {:.3f} with it".format(*cross_validate(examples)))


if __name__ == "__main__":
    main()
