"""Token counts without a tokeniser."""

import re

_CJK = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_SMALLEST_WINDOW = 500


def estimate_tokens(text: str) -> int:
    dense = 0 if text.isascii() else len(_CJK.findall(text))
    return dense + (len(text) - dense + 3) // 4


def was_truncated(sent: str, reported_tokens: int) -> bool:
    """Return whether a server's own count shows that it silently dropped part of the prompt, as Ollama does."""
    if reported_tokens <= _SMALLEST_WINDOW:
        return False
    # No tokeniser packs running text into much less than a token a word.
    if reported_tokens < 0.9 * (len(sent.split()) + len(_CJK.findall(sent)) // 4):
        return True
    fills_a_window = min(reported_tokens % 1024, -reported_tokens % 1024) <= 2
    return fills_a_window and estimate_tokens(sent) > 1.15 * reported_tokens
