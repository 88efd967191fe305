"""The `[mlflow]` table."""

from agents.model.settings import Section


class MlflowSettings(Section):
    tracking_uri: str | None = None
