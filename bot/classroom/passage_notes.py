"""Notes on passages of a piece: the machine's suggestions, which a teacher may dismiss, and her own."""

import zlib
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from agents.grading.schema import Correction, GradeResult, Quote, Remark

MOST_OWN_NOTES = 100
LONGEST_NOTE = 1000


class OwnNote(BaseModel):
    quote: Quote
    """Its offsets count code points, where a browser counts UTF-16."""
    text: str = Field(max_length=LONGEST_NOTE)


class PassageNotes(BaseModel):
    version: Literal[1] = 1
    dismissed: list[str] = Field(default=[], max_length=5000)
    own: list[OwnNote] = Field(default=[], max_length=MOST_OWN_NOTES)

    @classmethod
    def stored(cls, notes: str | None) -> "PassageNotes":
        return cls.model_validate_json(notes) if notes else cls()


@dataclass(frozen=True)
class ShownNote:
    key: str
    kind: Literal["slip", "strength", "step", "own"]
    quote: Quote | None
    text: str
    replacement: str | None = None


def _key(suggestion: Correction | Remark) -> str:
    if isinstance(suggestion, Correction):
        return f"slip-{suggestion.quote.start}-{suggestion.quote.end}"
    return f"remark-{zlib.crc32(suggestion.text.encode())}"


def suggestions_of(draft: GradeResult | None) -> list[ShownNote]:
    if draft is None:
        return []
    return [
        *(ShownNote(_key(each), "strength", each.quote, each.text) for each in draft.strengths),
        *(ShownNote(_key(each), "step", each.quote, each.text) for each in draft.next_steps),
        *(
            ShownNote(_key(each), "slip", each.quote, each.note or each.rule, each.replacement)
            for each in draft.corrections
        ),
    ]


def own_notes(notes: PassageNotes) -> list[ShownNote]:
    return [ShownNote(f"own-{position}", "own", each.quote, each.text) for position, each in enumerate(notes.own)]


def without_dismissed(draft: GradeResult, notes: PassageNotes) -> GradeResult:
    if not notes.dismissed:
        return draft
    dismissed = set(notes.dismissed)
    kept = {
        name: [each for each in getattr(draft, name) if _key(each) not in dismissed]
        for name in ("strengths", "next_steps", "corrections")
    }
    return draft.model_copy(update=kept)
