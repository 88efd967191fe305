"""Numbers and short texts as a figure shows them."""

import re

from agents.language import Language

OVERLINE = "\u0305"


def numeral(value: float) -> str:
    return f"{round(value, 6) + 0:f}".rstrip("0").removesuffix(".")


def printed(caption: str, language: Language) -> str:
    """The caption with true minus signs, the language's decimal mark, and a bar for `~A`."""
    caption = re.sub(r"(?<![^\W\d_]{2})-|-(?![^\W\d_]{2})", "−", caption)
    caption = re.sub(r"~(\w)", r"\1′" if language == "en" else rf"\1{OVERLINE}", caption)
    if language == "fr":
        return re.sub(r"(?<=\d)%", "\u202f%", re.sub(r"(?<=\d)\.(?=\d)", ",", caption))
    return caption
