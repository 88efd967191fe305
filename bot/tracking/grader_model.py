"""The file that MLflow stores and runs as the model.

It speaks the protocol of MLflow's ResponsesAgent without subclassing it. That class refuses a Chat Completions request,
and copies every request, essay and all, into a trace whatever `mlflow.include_text` says.
"""

import atexit
from collections.abc import Iterator
from typing import Any

import numpy
from mlflow.exceptions import MlflowException
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext

from bot.config import load_settings
from bot.errors import Refusal
from bot.tracking.chat import as_event
from bot.tracking.configuration import GraderConfiguration
from bot.tracking.service import GradingService


class Grader(PythonModel):
    _skip_type_hint_validation = True

    def load_context(self, context: PythonModelContext) -> None:
        self._service = GradingService(GraderConfiguration.model_validate(context.model_config), load_settings())
        atexit.register(self._service.close)

    def predict(self, context: PythonModelContext, model_input: Any, params: Any = None) -> dict[str, Any]:
        try:
            return self._service.answer(_fields(model_input))
        except Refusal as refusal:
            raise MlflowException.invalid_parameter_value(str(refusal)) from None

    def predict_stream(
        self, context: PythonModelContext, model_input: Any, params: Any = None
    ) -> Iterator[dict[str, Any]]:
        yield as_event(self.predict(context, model_input))


def _fields(model_input: Any) -> dict[str, Any]:
    """MLflow turns a request into a table of one row when it enforces the signature."""
    rows = model_input.to_dict(orient="records") if hasattr(model_input, "columns") else [model_input]
    if len(rows) != 1:
        raise Refusal("Send one essay in each request.")
    return {name: value.tolist() if isinstance(value, numpy.ndarray) else value for name, value in rows[0].items()}


set_model(Grader())
