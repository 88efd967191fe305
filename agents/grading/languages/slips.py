"""A slip that a checker has found, and the patterns that slips fall into."""

from collections.abc import Iterable
from dataclasses import dataclass

from agents.grading.schema import CorrectionKind

_PATTERNS: dict[CorrectionKind, str] = {
    "spelling": """fr.spelling fr.accents fr.elision fr.hyphen
        zh.character zh.idiom zh.homophone
        ja.kana ja.kanji ja.okurigana""",
    "grammar": """fr.a_accent fr.et_est fr.on_ont fr.son_sont fr.ce_se fr.ou_accent fr.homophone fr.tout fr.leur
        fr.infinitive fr.participle fr.noun_number fr.gender fr.adjective fr.subject_verb fr.attribute fr.avoir
        fr.negation fr.mood fr.construction fr.doubled
        zh.de_adverb zh.de_complement zh.de_noun zh.measure zh.paired_links zh.no_subject zh.construction
        ja.ranuki ja.inuki ja.extra_kana ja.mixed_polite ja.mixed_plain ja.particle ja.twisted ja.tari ja.adverb""",
    "punctuation": """fr.punctuation fr.run_on
        zh.half_width zh.punctuation zh.run_on
        ja.punctuation ja.run_on""",
    "capitals": "fr.capitals",
    "word_choice": """fr.spoken fr.redundant
        zh.redundant zh.collocation
        ja.spoken ja.redundant ja.honorific ja.set_phrase""",
}
KINDS = {pattern: kind for kind, patterns in _PATTERNS.items() for pattern in patterns.split()}
"""Each pattern has a name and a rule in phrases/*/slips.toml."""


@dataclass(frozen=True)
class LanguageSlip:
    start: int
    end: int
    pattern: str
    replacement: str | None = None
    """It is None unless only one correction is likely."""


def without_overlaps(slips: Iterable[LanguageSlip]) -> list[LanguageSlip]:
    """Returns the slips in the text's order. Of two that overlap, the one that was given first is kept."""
    taken: set[int] = set()
    kept = []
    for slip in slips:
        if taken.isdisjoint(range(slip.start, slip.end)):
            taken.update(range(slip.start, slip.end))
            kept.append(slip)
    return sorted(kept, key=lambda slip: slip.start)


def cased_like(model: str, word: str) -> str:
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
