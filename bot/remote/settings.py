"""The `[temporal]` table."""

from agents.model.settings import Section


class TemporalSettings(Section):
    address: str | None = None
