import json
import tomllib

import pytest

from agents.grading.scorer.fit import as_toml, read_features
from agents.grading.scorer.weights import WEIGHTS_FILE


def test_other_corpora_are_refused(tmp_path):
    path = tmp_path / "essays.jsonl"
    path.write_text('{"corpus": "ellipse"}\n')
    with pytest.raises(SystemExit, match=r"ASAP 2\.0 only"):
        read_features(path)


def test_a_fit_has_the_shipped_form(tmp_path, essay, topic):
    path = tmp_path / "essays.jsonl"
    rows = ({"corpus": "asap2", "text": text, "prompt": topic} for text in (essay, essay[:400]))
    path.write_text("\n".join(map(json.dumps, rows)))
    norms = tomllib.loads(as_toml(read_features(path)))
    assert norms.keys() == tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8")).keys()
    assert norms["vocabulary"]["spread"] > 0
