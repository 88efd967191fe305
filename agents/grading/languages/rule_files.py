"""Reads the `.rules` files, whose format docs/languages.md describes."""

import re
from dataclasses import dataclass
from pathlib import Path

UNSURE = "?"
DELETE = "∅"


@dataclass(frozen=True)
class RuleLine:
    pattern: str
    wrong: str
    right: str


def read_rules(path: Path) -> tuple[dict[str, list[str]], list[RuleLine]]:
    """Returns the file's named lists of words, and its rules in order."""
    lists: dict[str, list[str]] = {}
    rules: list[RuleLine] = []
    pattern = ""
    # An indented line continues the one above it.
    for line in re.sub(r"\n +", " ", path.read_text(encoding="utf-8")).splitlines():
        if not line or line.startswith("#"):
            continue
        if line.startswith("== "):
            pattern = line.removeprefix("== ")
        elif named := re.fullmatch(r"([A-Z_]+) = (.+)", line):
            lists[named[1]] = [word for item in named[2].split() for word in lists.get(item, [item])]
        else:
            for rule in line.split(" ¦ "):
                wrong, right = rule.split("→")
                rules.append(RuleLine(pattern, wrong.strip(), right.strip()))
    return lists, rules
