"""Prompts from Markdown files, and the way that people's writing is put into them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Prompt:
    name: str
    text: str
    version: str


@dataclass(frozen=True)
class Image:
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant"]
    text: str
    images: tuple[Image, ...] = ()


def load_prompt(beside: str, name: str) -> Prompt:
    """Read `NAME.md` from the folder of the module whose `__file__` is given."""
    text = Path(beside).with_name(f"{name}.md").read_text(encoding="utf-8").strip()
    return Prompt(name, text, _digest(text)[:8])


def fenced(label: str, text: str) -> str:
    """Wrap untrusted text in tags that it cannot close, because their name depends on the text itself."""
    tag = f"{label}-{_digest(text)[:12]}"
    return f"<{tag}>\n{text}\n</{tag}>"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
