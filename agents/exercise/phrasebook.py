"""Wording that holds LaTeX, with its four languages side by side.

A phrase is `key = [english, french, chinese, japanese]` in a table of a TOML file, and is named `table.key`. A phrase
with no words is one string. Values go in at `@name` or `@{name}`, which leaves braces and dollars to LaTeX.
"""

import string
import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from agents.language import LANGUAGES, Language


class PhraseTemplate(string.Template):
    delimiter = "@"


class Phrasebook:
    def __init__(self, *paths: Path) -> None:
        self._paths = paths

    @cached_property
    def phrases(self) -> dict[str, dict[Language, str]]:
        found: dict[str, dict[Language, str]] = {}
        for path in self._paths:
            for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
                for key, phrase in entries.items():
                    name, versions = f"{table}.{key}", [phrase] * len(LANGUAGES) if isinstance(phrase, str) else phrase
                    if name in found or len(versions) != len(LANGUAGES):
                        raise ValueError(f"{path.name}: {name} is defined twice, or is not in four languages.")
                    found[name] = dict(zip(LANGUAGES, versions, strict=True))
        return found

    def text(self, language: Language, name: str, values: Mapping[str, object]) -> str:
        return PhraseTemplate(self.phrases[name][language]).substitute(values)
