import pytest

pytest.importorskip("opentelemetry.proto", reason="needs the mlflow extra")

from agents.grading.evaluation import Evaluation, Figures
from bot.tracking.evaluations import metrics

DOWN = {"HOMEROOM_MLFLOW__TRACKING_URI": "http://127.0.0.1:9"}


@pytest.mark.parametrize(
    ("arguments", "environment", "remedy"),
    [
        (["mlflow", "log"], {}, "tracking_uri is not set"),
        (["mlflow", "log"], DOWN, "Start the server"),
        (["mlflow", "log", "--name", "year/9"], DOWN, "--name"),
        (["mlflow", "log", "--rubric", "missing.txt"], DOWN, "cannot read missing.txt"),
        (["evaluate", "marked.jsonl", "--mlflow"], DOWN, "Start the server"),
    ],
)
def test_a_refusal_is_one_line_and_comes_before_any_work(homeroom, arguments, environment, remedy):
    done = homeroom(*arguments, "--json", **environment)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert remedy in done.stderr


def test_any_trait_makes_a_metric_of_its_own_and_missing_figures_are_left_out():
    unknown = {"compared_with": "total", "essays": 2, "interval": None, "adapted": None, "word_count": None}
    figures = [Figures(trait=trait, kappa=kappa, **unknown) for trait, kappa in (("idées/5", 0.1), ("idées 5", 0.2))]
    counts = {"essays": 2, "without_total": 0, "stand_ins": 0, "flagged": 1}
    evaluation = Evaluation(engine="m", prompt_version="v", figures=figures, **counts)
    assert metrics(evaluation) == counts | {"idées_5.kappa": 0.1, "idées_5_.kappa": 0.2}
