"""The interface languages: telling them apart, and phrase catalogues."""

import re
import tomllib
import unicodedata
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

Language = Literal["en", "fr", "zh", "ja"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
ENGLISH_NAMES: dict[Language, str] = {"en": "English", "fr": "French", "zh": "Chinese", "ja": "Japanese"}

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_HAN = re.compile("[一-鿿]")
_LATIN_WORD = re.compile("[a-zà-öø-ÿœ]+")
_MARKERS: dict[Language, frozenset[str]] = {
    "en": frozenset(
        re.findall(
            r"\w+",
            "the and is are was of to in for with my you your this that what why how please write give about it "
            "thanks thank hello hi can do does make poem essay mark have not",
        )
    ),
    "fr": frozenset(
        re.findall(
            r"\w+",
            "le la les un une des du de et est sont pour avec mon ma mes je tu vous ce cette que qui quoi pourquoi "
            "sur dans moi merci bonjour salut écris rédige donne fais poème exercice à au aux il elle pas ne",
        )
    ),
}


def unaccented(text: str) -> str:
    """For matching. It is left decomposed, with wide forms made plain and the marks on kana kept."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def from_code(code: str | None) -> Language | None:
    """Map `fr-CA`, `zh_TW.UTF-8` and the like to an interface language."""
    prefix = re.split("[-_.]", (code or "").lower())[0]
    return next((language for language in LANGUAGES if language == prefix), None)


def detect(text: str) -> Language | None:
    """Name the language of a message, or None when it gives too little to go on."""
    sample = text[:2000].lower()
    words = _LATIN_WORD.findall(sample)
    kana, han = len(_KANA.findall(sample)), len(_HAN.findall(sample))
    english, french = (sum(word in _MARKERS[language] for word in words) for language in ("en", "fr"))
    if kana + han >= 2 and kana + han > 2 * (english + french) and kana + han >= len(words) / 2:
        return "ja" if kana * 10 > han else "zh"
    lead = abs(english - french)
    if lead >= 2 or (lead == 1 and len(words) == 1):
        return "en" if english > french else "fr"
    return None


class Catalogue:
    """Phrases from `FOLDER/LANGUAGE/FAMILY.toml`, named `family.key`.

    A phrase is a `str.format` template, or a table of `one` and `other` that the value `count` chooses between.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def phrases(self) -> dict[Language, dict[str, str | dict[str, str]]]:
        return {
            language: {
                key: phrase
                for path in sorted((self._folder / language).glob("*.toml"))
                for key, phrase in _flatten(path.stem, tomllib.loads(path.read_text(encoding="utf-8"))).items()
            }
            for language in LANGUAGES
        }

    def text(self, language: Language, key: str, /, **values: object) -> str:
        phrase = self.phrases[language if key in self.phrases[language] else "en"][key]
        if isinstance(phrase, dict):
            singular = values["count"] == 1 or (language == "fr" and values["count"] == 0)
            phrase = phrase.get("one", phrase["other"]) if singular else phrase["other"]
        return phrase.format(**values)


def _flatten(prefix: str, table: dict[str, Any]) -> dict[str, str | dict[str, str]]:
    flat: dict[str, str | dict[str, str]] = {}
    for key, value in table.items():
        if isinstance(value, dict) and not ("other" in value and value.keys() <= {"one", "other"}):
            flat |= _flatten(f"{prefix}.{key}", value)
        else:
            flat[f"{prefix}.{key}"] = value
    return flat
