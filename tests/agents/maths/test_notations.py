"""Model-written and model-labelled answers of every kind: `answer ¦ key ¦ verdict`, under `# kind locale`."""

from pathlib import Path

from agents.maths.checks import check_answer


def test_answers_in_many_notations():
    disagreements = []
    for line in Path(__file__).with_name("notations.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            _, kind, locale = line.split()
            continue
        student, key, label = line.split(" ¦ ")
        verdict = check_answer(student, None if key == "-" else key, kind, locale)
        if verdict.correct not in {"right": [True], "wrong": [False], "not right": [False, None]}[label]:
            disagreements.append((line, verdict.code))
    assert disagreements == []
