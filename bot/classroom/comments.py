"""The comment that a draft proposes for the pupil, in the assignment's language."""

import re
from pathlib import Path

from agents.exercise.schema import Sheet
from agents.grading.letter import feedback_text
from agents.grading.rubric import TOP_LEVEL
from agents.grading.schema import CriterionResult, GradeResult
from agents.language import Catalogue, Language
from bot.classroom.homework import Homework
from bot.media.typeset.unicode import to_unicode
from storage.class_records import Scores

PHRASES = Catalogue(Path(__file__).with_name("phrases"))


def draft_comment(homework: Homework, draft: GradeResult) -> str:
    if homework.sheet:
        return _worksheet_comment(homework.sheet, draft, homework.language)
    # The built-in scorer's words on each criterion only repeat its strengths and steps.
    remarks = [_remark(each, homework.language) for each in draft.criteria if _has_remark(each)]
    return "\n\n".join([*remarks, feedback_text(draft)]).strip()


def without_overruled(comment: str, homework: Homework, draft: GradeResult | None, scores: Scores) -> str:
    """Drops the machine's remarks on the criteria where the teacher has clearly overruled it."""
    for each in draft.criteria if draft else []:
        score = scores.get(each.key)
        if homework.sheet and score == 1 and each.score != 1:
            comment = re.sub(rf"(?m)^{each.key}\. .*\n?", "", comment)
        elif score is not None and each.score is not None and abs(score - each.score) >= 1 / TOP_LEVEL:
            comment = comment.replace(_remark(each, homework.language), "")
    return re.sub(r"\n{3,}", "\n\n", comment).strip()


def for_the_pupil(draft: GradeResult, comment: str) -> GradeResult:
    """Keeps of a draft its located slips, and whatever remarks the teacher left in the comment."""
    return draft.model_copy(
        update={
            "criteria": [
                each if each.comment in comment else each.model_copy(update={"comment": "", "quotes": []})
                for each in draft.criteria
            ],
            "strengths": [each for each in draft.strengths if each.text in comment],
            "next_steps": [each for each in draft.next_steps if each.text in comment],
            "flags": [],
            "shared": [],
            "second_opinion": None,
            "welfare_concern": False,
        }
    )


def _has_remark(criterion: CriterionResult) -> bool:
    return criterion.score is not None and bool(criterion.comment) and not criterion.estimated


def _remark(criterion: CriterionResult, language: Language) -> str:
    return PHRASES.text(language, "comment.remark", name=criterion.name, text=criterion.comment)


def _worksheet_comment(sheet: Sheet, draft: GradeResult, language: Language) -> str:
    """It has a line for each question that was not simply right. A key that failed its check is never shown."""
    misconceptions = {remark.criterion: to_unicode(remark.text) for remark in draft.next_steps}
    rows = []
    for criterion, question in zip(draft.criteria, sheet.questions, strict=True):
        key = to_unicode(question.shown_answer or question.answer)
        if criterion.comment != "right" and key and question.check.status != "failed":
            outcome = PHRASES.text(language, f"comment.outcome.{criterion.comment}", key=key)
            rows.append(" · ".join(filter(None, (f"{criterion.key}. {outcome}", misconceptions.get(criterion.key)))))
    return "\n".join(rows)
