"""Fills the templates. Every value is escaped, so users' text stays text."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bot.locales import Words
from bot.web.maths import markdown_html

STATIC = Path(__file__).with_name("static")


@cache
def static(name: str) -> str:
    """Returns a static file's address, which changes whenever the file does."""
    return f"/static/{name}?v={hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:10]}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(static=static, maths=markdown_html)


def render(template: str, words: Words, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(words=words, **values)
