"""Marking one essay once: the same request gets the stored result. Nothing here replies."""

import hashlib
import json
from dataclasses import dataclass

from agents.context import BUILT_IN
from agents.grading.examiner import PROMPT
from agents.grading.graph import GRADE
from agents.grading.rubric import Rubric, default_rubric
from agents.grading.schema import GradeRequest, GradeResult
from agents.grading.scorer.version import weights_version
from agents.runner import Run
from bot.commands.call import Call
from storage import grades
from storage.database import Reader, Transaction


@dataclass(frozen=True)
class Marking:
    result: GradeResult
    rubric: Rubric
    fingerprint: str | None = None
    """None if the result must not be given again."""
    run: Run[GradeResult] | None = None
    """None if the result came from storage."""

    @classmethod
    def stored(cls, grade: grades.Grade) -> "Marking":
        result, rubric = GradeResult.model_validate_json(grade.result), Rubric.model_validate_json(grade.rubric)
        return cls(result, rubric, grade.fingerprint)


def fingerprint(request: GradeRequest, model: str | None) -> str:
    """Of everything that decides a result: the request, the model, its prompt and the scorer's weights."""
    whole = request.model_copy(update={"rubric": request.rubric or default_rubric(request.language)})
    facts = [whole.model_dump(mode="json"), model, PROMPT.version, weights_version()]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def may_repeat(result: GradeResult, model: str | None) -> bool:
    """Not a failure, and not the work of a stand-in for the model that was meant."""
    return result.engine == (model or BUILT_IN) and not (result.model_failure or result.worth_retrying)


async def own_rubric(db: Reader, person_id: int) -> Rubric | None:
    stored = await grades.rubric_of(db, person_id)
    return Rubric.model_validate_json(stored) if stored else None


async def own_request(call: Call, essay: grades.Essay) -> GradeRequest:
    """Under the sender's rubric, in their language."""
    return GradeRequest(
        text=essay.text,
        topic=essay.topic,
        rubric=await own_rubric(call.db, call.person.id),
        language=call.language,
        early_exit=call.settings.grading.early_exit,
    )


async def mark(call: Call, request: GradeRequest) -> Marking:
    model = call.model_name("grader")
    rubric, key = request.rubric or default_rubric(request.language), fingerprint(request, model)
    if stored := await grades.result_for(call.db, key):
        return Marking(GradeResult.model_validate_json(stored), rubric, key)
    call.stage("grading.stages.marking")
    run = await call.run(GRADE, request)
    return Marking(run.result, rubric, key if may_repeat(run.result, model) else None, run)


async def store(tx: Transaction, essay_id: int, person_id: int, marking: Marking) -> int:
    result = marking.result
    grade = grades.Grade(
        essay_id,
        person_id,
        result.status,
        result.total,
        result.model_dump_json(),
        marking.rubric.model_dump_json(),
        result.engine,
        result.prompt_version,
        marking.fingerprint,
    )
    return await grades.add_grade(tx, grade)
