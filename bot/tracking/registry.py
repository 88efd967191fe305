"""Logs the grader, with a copy of its code, and registers it."""

import importlib.metadata
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from agents.context import BUILT_IN
from bot.errors import Refusal
from bot.tracking.chat import TOKEN_LIMITS
from bot.tracking.configuration import GraderConfiguration
from bot.tracking.settings import MlflowSettings

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("agents", "bot", "storage")
_REQUEST_FIELDS = ("input", "custom_inputs", "temperature", *TOKEN_LIMITS)


@dataclass(frozen=True)
class Registered:
    name: str
    version: str

    @property
    def uri(self) -> str:
        return f"models:/{self.name}/{self.version}"


def register(settings: MlflowSettings, experiment_id: str, name: str, configuration: GraderConfiguration) -> Registered:
    """This blocks, and changes this process's environment, from which MLflow reads its settings as it is imported."""
    assert settings.tracking_uri
    _prepare_environment(settings)
    import mlflow
    from mlflow.exceptions import MlflowException
    from mlflow.models import ModelSignature
    from mlflow.types.responses import RESPONSES_AGENT_OUTPUT_SCHEMA
    from mlflow.types.schema import AnyType, Array, ColSpec, Schema

    registry = settings.registry_uri.get_secret_value() if settings.registry_uri else settings.tracking_uri
    mlflow.set_tracking_uri(settings.tracking_uri)
    mlflow.set_registry_uri(registry)
    mlflow.set_experiment(experiment_id=experiment_id)
    # Types are checked by ChatRequest: a signature cannot say "text or a list", and would refuse a whole temperature.
    # One column must be an Array, or MLflow spreads a request's messages over several rows.
    anything = AnyType()  # type: ignore[no-untyped-call]
    columns = [ColSpec(anything, field, required=False) for field in _REQUEST_FIELDS]
    inputs = Schema([ColSpec(Array(anything), "messages", required=False), *columns])
    endpoint = next(iter(configuration.model.endpoints("grader")), None)
    try:
        with tempfile.TemporaryDirectory() as folder:
            logged = mlflow.pyfunc.log_model(
                name="grader",
                python_model=str(Path(__file__).with_name("grader_model.py")),
                model_config=configuration.for_logging(),
                code_paths=[_copy(package, Path(folder)) for package in _PACKAGES],
                pip_requirements=_requirements(),
                signature=ModelSignature(inputs, RESPONSES_AGENT_OUTPUT_SCHEMA),
                metadata={"task": "agent/v1/responses"},
                params={"engine": endpoint.name if endpoint else BUILT_IN, "language": configuration.language},
                model_type="agent",
            )
    except (MlflowException, OSError) as error:
        raise Refusal(f"MLflow could not store the model: {_cause(error)}. See the tracking server's log.") from None
    try:
        version = mlflow.register_model(logged.model_uri, name)
    except Exception as error:  # each kind of registry has errors of its own
        raise Refusal(
            f"the model is logged as {logged.model_uri}, but was not registered: {_cause(error)}. "
            "Check --name and mlflow.registry_uri."
        ) from None
    return Registered(name, str(version.version))


def _prepare_environment(settings: MlflowSettings) -> None:
    os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
    os.environ["MLFLOW_RECORD_ENV_VARS_IN_MODEL_LOGGING"] = "false"
    os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "ERROR")
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")  # by default it tries a dead server for minutes
    for name, secret in (("TOKEN", settings.token), ("USERNAME", settings.username), ("PASSWORD", settings.password)):
        if secret:
            os.environ[f"MLFLOW_TRACKING_{name}"] = secret.get_secret_value()


def _copy(package: str, folder: Path) -> str:
    return str(shutil.copytree(_ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__", ".*")))


def _requirements() -> list[str]:
    """Homeroom's dependencies as installed. Its own code travels with the model, so it is not among them."""
    from packaging.requirements import Requirement

    declared = map(Requirement, [*(importlib.metadata.requires("homeroom") or []), "mlflow"])
    pins = []
    for each in declared:
        if not each.marker or each.marker.evaluate({"extra": ""}):
            extras = f"[{','.join(sorted(each.extras))}]" if each.extras else ""
            pins.append(f"{each.name}{extras}=={importlib.metadata.version(each.name)}")
    return pins


def _cause(error: Exception) -> str:
    without_passwords = re.sub(r"(?<=://)\S*@", "", str(error))
    return " ".join(without_passwords.split())[:240].rstrip(".") or type(error).__name__
