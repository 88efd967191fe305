"""A result's feedback as the plain text that a pupil is sent."""

from collections.abc import Sequence
from typing import Any

from agents.grading.schema import GradeResult, Remark
from agents.grading.slips import SLIP_STEP, SlipPattern, slip_patterns
from agents.grading.wording import PHRASES, quoted_list
from agents.language import Language

_LONGEST_QUOTE = 160
_MOST_PATTERNS = 2


def feedback_text(result: GradeResult) -> str:
    """The strengths, the next steps and the other slips, in the result's language. It may be empty."""
    language = result.language
    sections = {
        "strengths": [f"• {_remark(each, language)}" for each in result.strengths],
        "steps": [f"{at}. {_remark(each, language)}" for at, each in enumerate(result.next_steps, start=1)],
        "slips": [f"• {pattern_line(each, language)}" for each in other_slips(result)[:_MOST_PATTERNS]],
    }
    titled = ([PHRASES.text(language, f"feedback.letter.{key}"), *rows] for key, rows in sections.items() if rows)
    return "\n\n".join("\n".join(rows) for rows in titled)


def other_slips(result: GradeResult) -> Sequence[SlipPattern]:
    """The patterns that no next step is about."""
    covered = {step.kind for step in result.next_steps}
    return [each for each in slip_patterns(result.corrections) if SLIP_STEP + each.key not in covered]


def pattern_line(pattern: SlipPattern, language: Language) -> str:
    values = {"name": pattern.name, "slips": len(pattern.slips), "rule": pattern.rule}
    return PHRASES.text(language, "feedback.letter.pattern", examples=pattern.examples(language), **values).strip()


def with_text(result: GradeResult, text: str) -> GradeResult:
    """With every quotation taken again from `text`, in which masked names stand unmasked at the same places."""

    def refilled(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(refilled, value))
        if not isinstance(value, dict):
            return value
        if value.keys() >= {"text", "start", "end"} and isinstance(value["text"], str):
            return value | {"text": text[value["start"] : value["end"]]}
        return {key: refilled(each) for key, each in value.items()}

    return GradeResult.model_validate(refilled(result.model_dump()))


def _remark(remark: Remark, language: Language) -> str:
    if remark.quote is None:
        return remark.text
    passage = " ".join(remark.quote.text.split())
    if len(passage) > _LONGEST_QUOTE:
        passage = passage[:_LONGEST_QUOTE].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    return f"{remark.text}\n   {quoted_list([passage], language)}"
