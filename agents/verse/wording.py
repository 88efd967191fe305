"""A check in words. The English wording is also what goes back to the poet."""

from pathlib import Path

from agents.language import Catalogue, Language
from agents.verse.forms import FORM_LANGUAGES
from agents.verse.schema import Form, VerseCheck, VerseFinding

PHRASES = Catalogue(Path(__file__).parent / "phrases")

_UNITS: dict[Language, str] = {"zh": "characters", "ja": "morae", "en": "syllables", "fr": "syllables"}
_MOST_WORDS = 8


def form_name(form: Form, language: Language) -> str:
    return PHRASES.text(language, f"verse.form.{form}")


def theme_name(theme: str, language: Language) -> str:
    return PHRASES.text(language, f"verse.theme.{theme}")


def word_count(count: int, poem_language: Language, language: Language) -> str:
    """`7 syllables`, in the unit that the poem's language is counted in."""
    return PHRASES.text(language, f"verse.unit.{_UNITS[poem_language]}", count=count)


def word_finding(finding: VerseFinding, check: VerseCheck, language: Language) -> str:
    """One sentence, which names its line."""
    languages = [PHRASES.text(language, f"verse.language.{code}") for code in FORM_LANGUAGES[check.form]]
    return PHRASES.text(
        language,
        f"verse.finding.{finding.code}",
        line=finding.line,
        other_line=finding.other_line,
        count=finding.found,
        amount=word_count(finding.found or 0, check.language, language),
        expected=finding.expected,
        words=quoted(finding.words, language),
        word=quoted(finding.words[:1], language),
        other_word=quoted(finding.words[1:2], language),
        form=form_name(check.form, language),
        language=PHRASES.text(language, f"verse.language.{check.language}"),
        languages=PHRASES.text(language, "verse.or").join(languages),
    )


def word_faults(check: VerseCheck, language: Language) -> list[str]:
    return [word_finding(fault, check, language) for fault in check.faults]


def word_advice(check: VerseCheck, language: Language) -> list[str]:
    return [word_finding(advice, check, language) for advice in check.advice]


def word_unread(check: VerseCheck, language: Language) -> str | None:
    """Names the words that could not be read, and the remedy."""
    if not check.unread:
        return None
    return PHRASES.text(language, f"verse.unread.{_UNITS[check.language]}", words=quoted(check.unread, language))


def word_rhyme_systems(check: VerseCheck, language: Language) -> str | None:
    """Says whether a Chinese poem rhymes under 平水韵, modern groups or both."""
    if not check.rhyme_systems:
        return None
    return PHRASES.text(language, f"verse.rhymes.{'both' if len(check.rhyme_systems) > 1 else check.rhyme_systems[0]}")


def quoted(words: list[str], language: Language) -> str:
    shown = [PHRASES.text(language, "verse.quoted", word=word[:40]) for word in words[:_MOST_WORDS]]
    return PHRASES.text(language, "verse.between").join(shown) + ("…" if len(words) > _MOST_WORDS else "")
