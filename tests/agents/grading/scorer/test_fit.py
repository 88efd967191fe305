import json
import tomllib

import pytest

from agents.grading.scorer.fit import as_toml, fit, read_examples
from agents.grading.scorer.weights import shipped_weights
from tests.shared_data import shared_rows


def test_other_corpora_are_refused(tmp_path):
    path = tmp_path / "essays.jsonl"
    path.write_text('{"corpus": "ellipse"}\n')
    with pytest.raises(SystemExit, match=r"ASAP 2\.0 only"):
        read_examples(path)


def test_a_fit_has_the_shipped_form_and_never_rewards_a_mistake(tmp_path):
    path = tmp_path / "essays.jsonl"
    path.write_text("\n".join(map(json.dumps, shared_rows("essays/asap2-train.jsonl")[:20])))
    features = tomllib.loads(as_toml(fit(read_examples(path)), 20))["features"]
    shipped = shipped_weights().features
    assert {name: set(row) for name, row in features.items()} == {name: set(row) for name, row in shipped.items()}
    assert all(row["grammar"] < 0 for name, row in features.items() if name.endswith("_errors"))
