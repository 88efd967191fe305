"""What a pupil is shown of a released mark. The teacher's preview draws the same template from the same values."""

from typing import Any

from bot.classroom.own_work import ReleasedMark
from bot.classroom.worksheet_answers import read_answers
from bot.locales import Words
from bot.views.marks import shown_score, shown_total
from bot.web.annotation import released_runs


def released_values(released: ReleasedMark, words: Words) -> dict[str, Any]:
    """Returns the value `result` of `released.html`."""
    homework, mark, submission = released.homework, released.mark, released.submission
    scored = [(each, score) for each in homework.criteria if (score := mark.scores.get(each.key)) is not None]
    return {
        "total": None if mark.total is None else shown_total(mark.total, homework.rubric.scale, words),
        "scores": []
        if homework.sheet
        else [(each.name, score, shown_score(homework, each.key, score, words)) for each, score in scored],
        "comment": mark.comment,
        "redraft_wanted": bool(submission.returned and not submission.replaced),
        "runs": [] if homework.sheet else released_runs(released),
        "questions": _questions(released, words),
        "language": homework.language,
    }


def _questions(released: ReleasedMark, words: Words) -> list[dict[str, Any]]:
    homework, sheet = released.homework, released.homework.sheet
    if sheet is None:
        return []
    answers = read_answers(released.submission.text, len(sheet.questions)).by_number
    rows = []
    for number, question in enumerate(sheet.questions, start=1):
        score = released.mark.scores.get(str(number))
        # Worked solutions would make a second try pointless, and a key that failed its check is never shown.
        solved = score != 1 and not released.submission.returned and question.check.status != "failed"
        rows.append(
            {
                "text": question.text,
                "written": answers.get(number, ""),
                "score": score,
                "points": "" if score is None else shown_score(homework, str(number), score, words),
                "solution": question.solution if solved else "",
                "key": question.shown_answer or question.answer if solved else "",
            }
        )
    return rows
