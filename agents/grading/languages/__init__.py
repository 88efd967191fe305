"""Proofreading of French, Chinese and Japanese with no model. It finds slips and signposts, and gives no mark."""

from agents.grading.languages import chinese, french, japanese
from agents.grading.languages.remarks import judge_writing
from agents.grading.languages.slips import KINDS, without_overlaps
from agents.grading.manuscript import Manuscript
from agents.grading.schema import Correction
from agents.grading.verdict import Proofreading
from agents.grading.wording import PHRASES
from agents.language import Language

_CHECKERS = {"fr": french.find_slips, "zh": chinese.find_slips, "ja": japanese.find_slips}


def proofread(essay: Manuscript, written_in: Language, reader: Language) -> Proofreading:
    """Runs in the isolation pool. Each language's dictionaries load when it is first met."""
    corrections = [
        Correction(
            quote=essay.quote(slip.start, slip.end),
            replacement=slip.replacement,
            kind=KINDS[slip.pattern],
            pattern=slip.pattern,
            note=PHRASES.text(reader, f"slips.{slip.pattern}.note"),
            rule=PHRASES.text(reader, f"slips.{slip.pattern}.rule"),
        )
        for slip in without_overlaps(_CHECKERS[written_in](essay))
    ]
    return Proofreading(corrections, judge_writing(essay, written_in, reader))
