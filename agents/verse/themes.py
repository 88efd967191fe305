"""The themes that the composer follows, and the words by which a request names them."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from agents.language import unaccented
from agents.verse.scripts import HAN

MOST_THEMES = 2
_OFFERED = 3
_USUAL = ("friendship", "home", "travel")


@dataclass(frozen=True)
class Theme:
    asked: re.Pattern[str]
    near: tuple[str, ...]
    """Subjects that have no theme of their own, and come closest to this one."""
    within: str | None
    """The wider theme, as `family` is to `mother`."""
    one_of: tuple[str, ...]
    """A poem on this theme is about just one of these."""


@cache
def themes() -> dict[str, Theme]:
    """The narrower themes come before the wider."""
    table = tomllib.loads(files(__package__).joinpath("themes.toml").read_text(encoding="utf-8"))
    # A character by itself names a theme only where it is no part of a longer word, such as 长春 or 秋田.
    alone = rf"(?:(?<![{HAN}])|(?<=[的于於写寫首咏詠以上成入加个]))(?:%s)(?:(?![{HAN}])|(?=[的为為诗詩吧吗]))"
    return {
        name: Theme(
            asked=re.compile(
                "|".join(
                    [rf"(?<![a-zà-ÿ-])(?:{row['latin']})(?![a-zà-ÿ-])", row["cjk"], alone % row.get("alone", "(?!)")]
                ),
                re.IGNORECASE,
            ),
            near=tuple(row.get("near", "").split()),
            within=row.get("within"),
            one_of=tuple(row.get("one_of", ())),
        )
        for name, row in table.items()
    }


def nearest_themes(subjects: Sequence[str], besides: Sequence[str] = ()) -> list[str]:
    """What to offer for subjects that have no theme: those listed as near, then likely misspellings, then the usual."""
    text = unaccented(" ".join(subjects).lower())
    words = [word.removesuffix("s") for word in re.findall(r"\w+", text)]

    def is_named(subject: str) -> bool:
        return subject.removesuffix("s") in words if subject.isascii() else unaccented(subject) in text

    near = [name for name, theme in themes().items() if any(map(is_named, theme.near))]
    misspelt = [name for word in words for name in get_close_matches(word, themes(), cutoff=0.8)]
    return [name for name in dict.fromkeys([*near, *misspelt, *_USUAL, "moon"]) if name not in besides][:_OFFERED]
