"""The `[temporal]` table."""

from pathlib import Path

from pydantic import Field, SecretStr, field_validator, model_validator

from agents.model.settings import Section


class TemporalSettings(Section):
    address: str | None = None
    key: SecretStr | None = None
    namespace: str = Field(default="default", min_length=1)
    task_queue: str = Field(default="homeroom", min_length=1, max_length=200)
    jobs_at_once: int = Field(default=200, ge=1, le=5000)
    api_key: SecretStr | None = None
    tls: bool | None = None
    """Left out, it is on when there is an API key or a certificate."""
    ca_file: Path | None = None
    cert_file: Path | None = None
    cert_key_file: Path | None = None

    @field_validator("address")
    @classmethod
    def _host_and_port(cls, address: str | None) -> str | None:
        host, _, port = (address or "").rpartition(":")
        if address and not (host and not set(host) & set("/@ ") and port.isdecimal() and 0 < int(port) < 65536):
            raise ValueError("must be a host and a port, such as localhost:7233")
        return address

    @model_validator(mode="after")
    def _whole_certificate(self) -> "TemporalSettings":
        if bool(self.cert_file) != bool(self.cert_key_file):
            raise ValueError("cert_file and cert_key_file go together; set both")
        return self

    @property
    def uses_tls(self) -> bool:
        return bool(self.api_key or self.ca_file or self.cert_file) if self.tls is None else self.tls
