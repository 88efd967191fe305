"""The `[grading]` table of config.toml."""

from agents.model.settings import Section


class GradingSettings(Section):
    early_exit: bool = False
    """Judge the criteria in turn, and go on only if relevance > 0.5, then grammar > 0.6, then structure > 0.7."""
