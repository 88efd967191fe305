"""Writes weights.toml: `python -m agents.grading.scorer.fit asap2-train.jsonl`.

The file holds each feature's mean and spread in ordinary school essays. The raters' scores are not used.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, pstdev

from agents.grading.scorer.features import measure
from agents.grading.scorer.proofreading import proofread
from agents.grading.scorer.weights import WEIGHTS_FILE
from agents.grading.screening import screen

_NOT_STANDARDISED = ("words", "misspelt_share")
_HEADER = """\
# Written by `python -m agents.grading.scorer.fit`; see docs/scorer.md.
# Each feature's mean and spread in {count} essays of ASAP 2.0 (Crossley et al., CC BY 4.0).
"""


def read_features(path: Path) -> list[dict[str, float]]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
    if not all(row["corpus"].startswith("asap2") for row in rows):
        raise SystemExit("The shipped weights may be fitted on ASAP 2.0 only: the other corpora's terms forbid it.")
    texts = (screen(row["text"], row["prompt"]).essay.flat for row in rows)
    return [measure(text, proofread(text)) for text in texts]


def as_toml(essays: Sequence[dict[str, float]]) -> str:
    lines = [_HEADER.format(count=len(essays))]
    for name in essays[0]:
        if name not in _NOT_STANDARDISED:
            values = [features[name] for features in essays]
            lines.append(f"{name} = {{ mean = {fmean(values):.4f}, spread = {pstdev(values):.4f} }}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the built-in scorer's norms on ASAP 2.0.")
    parser.add_argument("essays", type=Path)
    WEIGHTS_FILE.write_text(as_toml(read_features(parser.parse_args().essays)), encoding="utf-8")


if __name__ == "__main__":
    main()
