"""Holds a poem to its form. Call it in the isolation pool: `await context.isolated(check_verse, form, lines)`."""

from collections.abc import Sequence

from agents.language import Language
from agents.verse.schema import Form, LineReading, VerseCheck


def check_verse(form: Form, lines: Sequence[str], language: Language | None = None) -> VerseCheck:
    """Blank lines and punctuation are ignored. `language` only settles lines that could be in either of two."""
    # The checkers land in the next commits; until then nothing is claimed.
    return VerseCheck(
        form=form, language=language or "en", status="unchecked", lines=[LineReading(text=line) for line in lines]
    )
