"""A located slip in an English essay, and the patterns that slips fall into."""

from dataclasses import dataclass

from agents.grading.schema import CorrectionKind

MISSPELLINGS = ("spelling", "double_letter", "silent_e", "ie_ei", "plural_ies")
PATTERN_KINDS: dict[str, CorrectionKind] = {
    **dict.fromkeys((*MISSPELLINGS, "spacing", "text_speak"), "spelling"),
    **dict.fromkeys(("capital_i", "sentence_capital", "name_capital"), "capitals"),
    **dict.fromkeys(("apostrophe", "comma_space", "opening_comma", "wide_marks"), "punctuation"),
    **dict.fromkeys(("agreement", "a_an", "verb_form", "word_form", "comparative", "doubled", "grammar"), "grammar"),
    **dict.fromkeys(("their", "its", "then_than", "to_too", "sound_alike", "word_choice"), "word_choice"),
}
"""Each pattern has a name and a rule in the phrase files."""


@dataclass(frozen=True)
class Mistake:
    start: int
    end: int
    pattern: str
    replacement: str | None
    """None when it is clearly wrong but what was meant is not clear."""

    @property
    def kind(self) -> CorrectionKind:
        return PATTERN_KINDS[self.pattern]


def cased_like(typed: str, replacement: str) -> str:
    return replacement[:1].upper() + replacement[1:] if typed[:1].isupper() else replacement
