"""The `[web]` table."""

from urllib.parse import urlsplit

from pydantic import field_validator

from agents.model.settings import Section, Url

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765


class WebSettings(Section):
    listen: str | None = None
    public_url: Url | None = None

    @field_validator("listen")
    @classmethod
    def _host_and_port(cls, listen: str | None) -> str | None:
        host, _, port = (listen or "host:0").rpartition(":")
        if not (host and "/" not in host and port.isascii() and port.isdigit() and int(port) < 65536):
            raise ValueError(f"should be HOST:PORT, such as {LOOPBACK}:{USUAL_PORT}")
        return listen

    @field_validator("public_url")
    @classmethod
    def _whole_site(cls, url: str | None) -> str | None:
        if url and urlsplit(url).path.strip("/"):
            raise ValueError("should have no path, such as https://homeroom.example.org")
        return url and url.rstrip("/")

    @property
    def is_wanted(self) -> bool:
        return bool(self.listen or self.public_url)

    @property
    def address(self) -> tuple[str, int]:
        host, _, port = (self.listen or f"{LOOPBACK}:{USUAL_PORT}").rpartition(":")
        return host.strip("[]"), int(port)
