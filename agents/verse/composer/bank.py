"""A word bank: rules that expand into phrases. docs/verse.md describes the notation."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from agents.language import Language

_CHOICE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|\{(\w+)\}")
_SPECIFIC = 2
"""How much likelier a phrase becomes for each condition that it needs."""

PhraseText = tuple[str, ...]
"""One way to say a phrase, line by line."""


@dataclass(frozen=True)
class Phrase:
    """One idea, which a reader knows again in any of its wordings."""

    wordings: tuple[PhraseText, ...]
    weight: float


@cache
def rules(language: Language) -> dict[str, dict[str, list[str]]]:
    """Each rule's templates, under the conditions that they need."""
    folder = files(__package__).joinpath("banks")
    found: dict[str, dict[str, list[str]]] = {}
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith(f"{language}-"):
            found |= tomllib.loads(path.read_text(encoding="utf-8"))
    return found


@lru_cache(maxsize=256)
def phrases(language: Language, rule: str, true: frozenset[str]) -> tuple[Phrase, ...]:
    """Everything that the rule can say where `true` holds."""
    found = []
    for needs, templates in rules(language)[rule].items():
        if _holds(needs, true):
            weight = _SPECIFIC ** sum(not need.startswith("-") and need != "any" for need in needs.split())
            for template in templates:
                if wordings := tuple(tuple(text.split(" / ")) for text in _expand(language, template, true)):
                    found.append(Phrase(wordings, weight))
    return tuple(found)


def _expand(language: Language, template: str, true: frozenset[str]) -> Iterator[str]:
    choice = _CHOICE.search(template)
    if not choice:
        yield template
        return
    if choice[3]:
        options = [" / ".join(wording) for phrase in phrases(language, choice[3], true) for wording in phrase.wordings]
    else:
        options = [choice[2], ""] if choice[2] else choice[1].split("|")
    for option in options:
        yield from _expand(language, template[: choice.start()] + option + template[choice.end() :], true)


def _holds(needs: str, true: frozenset[str]) -> bool:
    return all(
        need == "any" or (need[1:] not in true if need.startswith("-") else not true.isdisjoint(need.split("|")))
        for need in needs.split()
    )
