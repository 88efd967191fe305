"""The `[mlflow]` table."""

import os
import re
from urllib.parse import unquote, urlsplit

from pydantic import Field, SecretStr, field_validator

from agents.model.settings import Section, Url

_HEADER = re.compile(r"[\w-]+=[ -~]*", re.ASCII)


def _secret(variable: str) -> SecretStr | None:
    value = os.environ.get(variable, "").strip()
    return SecretStr(value) if value else None


class MlflowSettings(Section):
    tracking_uri: Url | None = None
    registry_uri: SecretStr | None = None
    """Anything that MLflow accepts, so it may hold a database's password."""
    experiment: str = Field(default="homeroom", min_length=1, max_length=256)
    include_text: bool = False
    token: SecretStr | None = Field(default_factory=lambda: _secret("MLFLOW_TRACKING_TOKEN"))
    username: SecretStr | None = Field(default_factory=lambda: _secret("MLFLOW_TRACKING_USERNAME"))
    password: SecretStr | None = Field(default_factory=lambda: _secret("MLFLOW_TRACKING_PASSWORD"))
    otlp_url: Url | None = None
    otlp_headers: SecretStr | None = None
    """The form is `name=value,name=value`, as in OTEL_EXPORTER_OTLP_HEADERS."""

    @property
    def sends_traces(self) -> bool:
        return bool(self.tracking_uri or self.otlp_url)

    @property
    def headers_for_otlp(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in _pairs(self.otlp_headers))
        return {name: value for name, _, value in pairs}

    @field_validator("tracking_uri", mode="before")
    @classmethod
    def _is_a_server(cls, uri: object) -> object:
        # MLflow's other kinds of URI need the whole of MLflow inside the bot's process.
        if isinstance(uri, str) and re.match(r"databricks($|:|-uc)", uri):
            raise ValueError("Databricks is not supported for tracking. Give the http(s) address of an `mlflow server`")
        if isinstance(uri, str) and re.match(r"(sqlite|postgresql|mysql|mssql|file)[:+]|[./~]|mlruns", uri):
            raise ValueError(
                "must be a server, not a database or a folder. Run `mlflow server --backend-store-uri` on that "
                "store, and give its address, such as http://localhost:5000"
            )
        return uri

    @field_validator("tracking_uri", "otlp_url")
    @classmethod
    def _is_bare(cls, url: str | None) -> str | None:
        if url and "@" in urlsplit(url).netloc:
            raise ValueError("must not hold a password. Use mlflow.username and mlflow.password, or otlp_headers")
        if url and re.search("[?#]", url):
            raise ValueError("must end before the ? or #")
        return url

    @field_validator("otlp_headers")
    @classmethod
    def _are_pairs(cls, headers: SecretStr | None) -> SecretStr | None:
        if not all(map(_HEADER.fullmatch, _pairs(headers))):
            raise ValueError("must be written name=value,name=value")
        return headers


def _pairs(headers: SecretStr | None) -> list[str]:
    return [unquote(pair.strip()) for pair in headers.get_secret_value().split(",") if pair.strip()] if headers else []
