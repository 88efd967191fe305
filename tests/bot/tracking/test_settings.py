import subprocess
import sys

import pytest

from bot.config import load_settings
from bot.errors import Refusal


@pytest.mark.parametrize(
    ("key", "value", "remedy"),
    [
        ("TRACKING_URI", "sqlite:///mlflow.db", "mlflow server --backend-store-uri"),
        ("TRACKING_URI", "postgresql+psycopg://me:hunter2@localhost/mlflow", "mlflow server --backend-store-uri"),
        ("TRACKING_URI", "./mlruns", "mlflow server --backend-store-uri"),
        ("TRACKING_URI", "databricks", "Databricks is not supported"),
        ("TRACKING_URI", "databricks://profile", "Databricks is not supported"),
        ("TRACKING_URI", "localhost:5000", "starts with http://"),
        ("TRACKING_URI", "http://me:hunter2@localhost:5000", "mlflow.password"),
        ("TRACKING_URI", "http://localhost:5000/#/experiments/1", "end before"),
        ("OTLP_HEADERS", "Authorization: hunter2", "name=value"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_its_remedy(monkeypatch, key, value, remedy):
    monkeypatch.setenv(f"HOMEROOM_MLFLOW__{key}", value)
    with pytest.raises(Refusal) as refusal:
        load_settings()
    assert remedy in str(refusal.value) and "hunter2" not in str(refusal.value)


def test_mlflows_own_credentials_are_kept_out_of_logs(monkeypatch):
    monkeypatch.setenv("HOMEROOM_MLFLOW__TRACKING_URI", "http://127.0.0.1:9")
    monkeypatch.setenv("MLFLOW_TRACKING_TOKEN", "t0ken-t0ken")
    assert "t0ken-t0ken" in load_settings().secrets()


def test_the_default_install_needs_neither_mlflow_nor_opentelemetry():
    code = "import sys; sys.modules.update(mlflow=None, opentelemetry=None); import bot.app, bot.cli.evaluate"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_without_the_extra_the_refusal_says_how_to_install_it():
    code = "import sys; sys.modules['opentelemetry'] = None; from bot.cli.main import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "mlflow", "log"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "pip install '.[mlflow]'" in done.stderr
