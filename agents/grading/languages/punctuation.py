"""Punctuation that Chinese and Japanese share."""

import re
from collections.abc import Iterator

from agents.grading.languages.slips import LanguageSlip
from agents.grading.manuscript import Manuscript

_PAIRS = {"“": "”", "「": "」", "『": "』", "《": "》"}


def as_typed(essay: Manuscript) -> str:
    """Returns `essay.text` with the pupil's own quotation marks. Each of an ellipsis's three dots becomes …."""
    return re.sub("""["'.]""", lambda mark: essay.original[essay.starts[mark.start()]], essay.text)


def find_unclosed(text: str, pattern: str) -> Iterator[LanguageSlip]:
    """Finds a quotation that is opened and never closed. A speech may run over several paragraphs."""
    for opening, closing in _PAIRS.items():
        last = text.rfind(opening)
        if last > text.rfind(closing) and text.count(opening) > text.count(closing):
            yield LanguageSlip(last, last + 1, pattern)
