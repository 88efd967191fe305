"""A word bank: rules that expand into phrases. docs/verse.md describes the notation."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from agents.language import Language

_CHOICE = re.compile(r"\(([^()]*)\)|\{(\w+)\}")
_SPECIFIC = 3
"""How much likelier a phrase becomes for each condition that it needs."""


@cache
def rules(language: Language) -> dict[str, dict[str, list[str]]]:
    """Each rule's templates, under the conditions that they need."""
    folder = files(__package__).joinpath("banks")
    found: dict[str, dict[str, list[str]]] = {}
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith(f"{language}-"):
            found |= tomllib.loads(path.read_text(encoding="utf-8"))
    return found


@lru_cache(maxsize=128)
def phrases(language: Language, rule: str, true: frozenset[str]) -> dict[str, float]:
    """Everything that the rule can say where `true` holds, with weights that add up to 1."""
    weights: dict[str, float] = {}
    for needs, templates in rules(language)[rule].items():
        if _holds(needs, true):
            weight = _SPECIFIC ** sum(not need.startswith("-") and need != "any" for need in needs.split())
            for template in templates:
                for phrase, share in expand(language, template, true):
                    weights[phrase] = weights.get(phrase, 0) + weight * share
    total = sum(weights.values())
    return {phrase: weight / total for phrase, weight in weights.items()}


def expand(language: Language, template: str, true: frozenset[str]) -> Iterator[tuple[str, float]]:
    choice = _CHOICE.search(template)
    if not choice:
        yield template, 1
        return
    if choice[2]:
        options = list(phrases(language, choice[2], true).items())
    else:
        options = [(option, 1 / (choice[1].count("|") + 1)) for option in choice[1].split("|")]
    for option, weight in options:
        for phrase, share in expand(language, template[: choice.start()] + option + template[choice.end() :], true):
            yield phrase, weight * share


def _holds(needs: str, true: frozenset[str]) -> bool:
    return all(
        need == "any" or (need[1:] not in true if need.startswith("-") else not true.isdisjoint(need.split("|")))
        for need in needs.split()
    )
