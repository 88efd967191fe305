"""A rubric in TOML. Criteria may be a list of tables, named tables, or a table of weights."""

import re
import tomllib
from dataclasses import replace
from typing import Any

from agents.grading.matching import MATCHES
from agents.grading.rubric import Scale
from bot.media.rubrics.bands import Band, read_band
from bot.media.rubrics.draft import BadRubric, DraftCriterion, RubricDraft
from bot.media.rubrics.vocabulary import even_letters, letter_scale, read_weight, setting_named
from bot.media.tables import read_number

_CRITERIA = ("criteria", "criterion", "criteres", "critere", "weights")
_LOOKS_LIKE_TOML = re.compile(r"""^[ \t]*(?:\[\[?[^\]\n]+\]\]?[ \t]*$|[\w-]+ *= *["'\[{])""", re.MULTILINE)


def looks_like_toml(text: str) -> bool:
    return bool(_LOOKS_LIKE_TOML.search(text)) and "=" in text


def read_toml(text: str, draft: RubricDraft) -> None:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        try:
            # Phones curl quotation marks as they are typed, and web pages give no-break spaces.
            table = tomllib.loads(re.sub("[“”]", '"', text).replace("\xa0", " "))
        except tomllib.TOMLDecodeError:
            raise BadRubric("toml", error) from None
    if isinstance(table.get("rubric"), dict):
        table = table.pop("rubric") | table
    listed = any(key.lower() in _CRITERIA for key in table)
    for key, value in table.items():
        setting = setting_named(key)
        if key.lower() in _CRITERIA:
            entries = value.items() if isinstance(value, dict) else [("", each) for each in _listed(value)]
            draft.criteria += [_criterion(name, entry, draft) for name, entry in entries]
        elif setting == "scale":
            _scale(value, draft)
        elif setting:
            draft.set(setting, str(value))
        elif not listed and key != "version" and (isinstance(value, dict) or read_weight(str(value))):
            draft.criteria.append(_criterion(key, value, draft))
        elif key != "version":
            draft.skipped.append(key)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _criterion(name: str, entry: Any, draft: RubricDraft) -> DraftCriterion:
    if not isinstance(entry, dict):
        is_weight = not isinstance(entry, str) or read_weight(entry)
        entry = {"weight" if is_weight else "description": entry} if name else {"name": entry}
    criterion = DraftCriterion(str(entry.get("name", name or entry.get("key", ""))))
    for key, value in entry.items():
        if key in ("weight", "points"):
            criterion.weight = read_weight(f"/{value}" if key == "points" else str(value))
            if criterion.weight is None:
                raise BadRubric("weight", criterion.name)
        elif key in ("description", "descriptor", "descriptors", "levels") and isinstance(value, str):
            criterion.description = value
        elif key in ("levels", "descriptors", "bands"):
            criterion.bands += _bands(value)
        elif key == "match" and value in MATCHES:
            criterion.match = value
        elif band := read_band(key):
            criterion.bands.append((band, str(value)))
        elif key not in ("name", "key"):
            draft.skipped.append(f"{criterion.name}: {key}")
    return criterion


def _bands(value: Any) -> list[tuple[Band, str]]:
    """A bare list runs from the lowest band up."""
    if isinstance(value, dict):
        return [(read_band(key) or Band(), str(text)) for key, text in value.items()]
    entries = _listed(value)
    if not all(isinstance(entry, dict) for entry in entries):
        return [(Band(), str(text)) for text in reversed(entries)]

    def first(entry: dict[str, Any], *keys: str) -> str:
        return next((str(entry[key]) for key in keys if key in entry), "")

    def band(entry: dict[str, Any]) -> Band:
        found = read_band(first(entry, "level", "score", "name")) or Band()
        return replace(found, label=first(entry, "label", "name") or found.label)

    return [(band(entry), first(entry, "descriptor", "description", "text")) for entry in entries]


def _scale(value: Any, draft: RubricDraft) -> None:
    if isinstance(value, dict):
        value = next((value[key] for key in ("letters", "maximum", "max", "out_of") if value.get(key)), value)
    scale: Scale | None = None
    if isinstance(value, list) and value and all(isinstance(letter, str) and letter for letter in value):
        scale = even_letters(value)
    elif isinstance(value, dict):
        thresholds = [(key, found) for key in value if key and (found := read_number(str(value[key]))) is not None]
        scale = letter_scale(thresholds) if len(thresholds) == len(value) > 1 else None
    if scale:
        draft.scale = scale
    else:
        draft.set("scale", "letters" if value is True else str(value))
