"""Interface text: `LANGUAGE/FAMILY.toml`."""

from pathlib import Path

from agents.language import Catalogue, Language

CATALOGUE = Catalogue(Path(__file__).parent)
NATIVE_NAMES: dict[Language, str] = {"en": "English", "fr": "Français", "zh": "中文", "ja": "日本語"}


class Words:
    """The phrases of one language: `words("core.cancelled", count=2)`."""

    def __init__(self, language: Language) -> None:
        self.language: Language = language

    def __call__(self, key: str, /, **values: object) -> str:
        return CATALOGUE.text(self.language, key, **values)

    def number(self, value: float, decimals: int = 1) -> str:
        text = f"{value:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
        return text.replace(".", ",") if self.language == "fr" else text
