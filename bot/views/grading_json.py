"""A grade as other programs read it, from the command line and from the served model."""

from collections.abc import Mapping, Sequence
from typing import Any

from agents.grading.rubric import Rubric
from agents.grading.schema import GradeResult, Remark
from bot.views.grading import gaps


def grade_row(essay_id: object, result: GradeResult, ids: Mapping[str, object] | None = None) -> dict[str, Any]:
    """`ids` gives the id by which a reader knows each script of the class, where that is not the script's own."""
    ids = ids or {}
    return {
        "id": essay_id,
        "status": result.status,
        "total": result.total,
        "criteria": {
            each.key: {"score": each.score, "comment": each.comment, "quotes": [quote.text for quote in each.quotes]}
            for each in result.criteria
        },
        "flags": result.flags,
        "words": result.words,
        "engine": result.engine,
        "reason": " ".join(gaps(result)) or None,
        "doubtful": result.doubtful,
        "corrections": [
            {"quote": each.quote.text, "replacement": each.replacement, "kind": each.kind}
            for each in result.corrections
        ],
        "strengths": _remarks(result.strengths),
        "next_steps": _remarks(result.next_steps),
        "similar_to": [ids.get(other, other) for other in result.similar_to],
        "shared_passages": [
            {
                "with": ids.get(each.other, each.other) if each.other else None,
                "quotes": [quote.text for quote in each.passages],
            }
            for each in result.shared
        ],
        "left_out": [{"quote": each.text, "reason": each.reason} for each in result.set_aside],
    }


def unmarked_row(essay_id: object, status: str, reason: str, rubric: Rubric, engine: str) -> dict[str, Any]:
    """For a file that could not be read. It has the same fields as any other row."""
    row = grade_row(essay_id, GradeResult(status="refused", criteria=[], words=0, engine=engine))
    unscored: dict[str, Any] = {"score": None, "comment": reason, "quotes": []}
    criteria = {criterion.key: unscored for criterion in rubric.criteria}
    return row | {"status": status, "criteria": criteria, "reason": reason or None}


def _remarks(remarks: Sequence[Remark]) -> list[dict[str, str | None]]:
    return [{"text": each.text, "quote": each.quote.text if each.quote else None} for each in remarks]
