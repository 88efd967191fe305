"""Why a model gave no usable answer."""

from typing import Literal

Cause = Literal["down", "busy", "timeout", "billing", "key", "rejected", "too_long", "unusable"]

_EXPLANATIONS: dict[Cause, str] = {
    "down": "the model server cannot be reached or is failing",
    "busy": "the model server is limiting requests",
    "timeout": "the model did not answer within model.timeout_seconds",
    "billing": "the model account has run out of credit",
    "key": "the model server refused model.api_key",
    "rejected": "the model server refused the request; check model.name and model.base_url",
    "too_long": "the text does not fit the model's context window",
    "unusable": "the model's answer was not in the form asked for",
}


class ModelError(Exception):
    """Its text is safe to log: it repeats neither the request nor the server's words."""

    def __init__(self, cause: Cause, retry_after: float | None = None) -> None:
        super().__init__(cause, retry_after)
        self.cause = cause
        self.retry_after = retry_after

    def __str__(self) -> str:
        return _EXPLANATIONS[self.cause]
