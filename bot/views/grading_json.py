"""A grade as other programs read it, from the command line and from the served model."""

from typing import Any

from agents.grading.schema import GradeResult
from bot.views.grading import gaps


def grade_row(essay_id: object, result: GradeResult) -> dict[str, Any]:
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
    }
