"""A mark on an assignment: the teacher's review card, and what the pupil is sent."""

import re
from collections.abc import Mapping

from agents.grading.rubric import TOP_LEVEL, Scale
from agents.grading.schema import Calibration, GradeResult
from agents.language import from_code
from bot.classroom.gradebook import Gradebook, Task, Work
from bot.locales import Words
from bot.media.typeset.unicode import to_unicode
from bot.messages import Block, Inline, bold, button, heading, italic, lines, paragraph, quote, row, shorten
from bot.views.classes import moment, title
from bot.views.grading import bar
from storage.submissions import Mark

_TICKS = {1.0: "✓", 0.0: "✗", None: "?"}


def comment_of(task: Task, work: Work) -> str:
    """What the pupil will read: the teacher's words, or else the machine's as the teacher sees them on the card."""
    if work.marks:
        return work.marks[-1].comment
    if work.machine is None:
        return ""
    words = Words(from_code(task.assignment.language) or "en")
    return _worksheet_comment(task, work.machine, words) if task.sheet else _essay_comment(work.machine, words)


def comment_after(task: Task, work: Work, scores: Mapping[str, float | None]) -> str:
    """Without the machine's remarks on criteria where the teacher has clearly overruled it."""
    comment, words = comment_of(task, work), Words(from_code(task.assignment.language) or "en")
    for each in work.machine.criteria if work.machine else []:
        score = scores.get(each.key)
        if task.sheet and score == 1:
            comment = re.sub(rf"(?m)^{each.key}\. .*\n?", "", comment)
        elif score is not None and each.score is not None and abs(score - each.score) >= 1 / TOP_LEVEL:
            comment = comment.replace(words("review.remark", name=each.name, text=each.comment), "")
    return re.sub(r"\n{3,}", "\n\n", comment).strip()


def _essay_comment(result: GradeResult, words: Words) -> str:
    remarks = [
        words("review.remark", name=each.name, text=each.comment)
        for each in result.criteria
        if each.score is not None and each.comment
    ]
    steps = [
        f"{number}. {step.text}" + (f"\n   “{shorten(step.quote.text, 140)}”" if step.quote else "")
        for number, step in enumerate(result.next_steps, start=1)
    ]
    heading = [words("review.next_steps")] if steps else []
    return "\n\n".join([*remarks, "\n".join([*heading, *steps])]).strip()


def _worksheet_comment(task: Task, result: GradeResult, words: Words) -> str:
    assert task.sheet
    return "\n".join(
        words(
            f"review.outcome.{each.comment}", number=each.key, key=to_unicode(question.shown_answer or question.answer)
        )
        for each, question in zip(result.criteria, task.sheet.questions, strict=True)
        if each.comment != "right"
    )


def shown_total(total: float | None, scale: Scale, words: Words) -> str:
    return words("review.no_mark") if total is None else scale.show(total, words.language)


def score_lines(task: Task, scores: Mapping[str, float | None], words: Words) -> list[str]:
    if task.sheet:
        return ["  ".join(f"{key} {_TICKS.get(score, '½')}" for key, score in scores.items())] if scores else []
    rows = []
    for criterion in task.criteria:
        if (score := scores.get(criterion.key)) is not None:
            level = f"{words.number(score * TOP_LEVEL)}/{TOP_LEVEL}"
            rows.append(f"{bar(score)} {criterion.name} {level}")
    return rows


def _warnings(task: Task, work: Work, words: Words) -> list[str]:
    submission, machine = work.submission, work.machine
    found = [words("review.flag.welfare")] if submission.welfare else []
    if submission.second_look is not None:
        found.append(words("review.flag.second_look", reason=shorten(submission.second_look, 500)))
    if machine is None:
        return [*found, words("review.flag.unread" if submission.unread else "review.flag.being_marked")]
    if submission.transcribed:
        found.append(words("review.flag.transcribed"))
    found += [words(f"review.flag.{flag}") for flag in machine.flags]
    if machine.second_opinion and machine.second_opinion.disagrees:
        found.append(
            words("review.flag.disputed", mark=task.rubric.scale.show(machine.second_opinion.total, words.language))
        )
    if work.very_low:
        found.append(words("review.flag.very_low"))
    if machine.model_failure:
        found.append(words("review.flag.model_failed"))
    if left := [each.name for each in machine.criteria if each.weight and work.scores.get(each.key) is None]:
        found.append(words("review.flag.unscored", criteria=words("classes.comma").join(left)))
    return found


def agreement(calibration: Calibration, scale: Scale, words: Words) -> str:
    def gap(error: float) -> str:
        return f"{error:.0%}" if scale.letters else Scale(maximum=scale.maximum).show(error, words.language)

    kappa = calibration.agreement.kappa
    return words(
        "review.agreement",
        count=calibration.marks,
        now=gap(calibration.agreement.mean_error),
        before=gap(calibration.agreement_before.mean_error),
        kappa="–" if kappa is None else words.number(kappa, 2),
    )


def review_card(book: Gradebook, work: Work, words: Words) -> list[Block]:
    task, submission, waiting = book.task, work.submission, book.to_review
    standing = "approved" if work.approved else "changed" if work.marks else "draft"
    if work.released and work.released == work.marks[-1]:
        standing = "released"
    facts = [words("review.words", count=work.machine.words)] if work.machine and not task.sheet else []
    facts += [words("review.late", when=moment(submission.sent_at, task.group, words))] if work.late else []
    top: list[Inline] = [
        bold(f"{work.pupil.name} · {shown_total(work.total, task.rubric.scale, words)}"),
        " · ".join([words(f"review.standing.{standing}", engine=work.machine.engine if work.machine else "–"), *facts]),
        *score_lines(task, work.scores, words),
    ]
    blocks: list[Block] = [lines(top)]
    if warnings := _warnings(task, work, words):
        blocks.append(lines(warnings, "⚠ "))
    if submission.text:
        blocks.append(quote(submission.text[:600] if task.sheet else shorten(submission.text, 240)))
    if comment := comment_of(task, work):
        blocks.append(paragraph(bold(words("review.comment_heading")), "\n", comment))
    footer = [words("review.left", name=task.group.name, title=title(task.assignment, 30), count=len(waiting))]
    footer += [agreement(book.calibration, task.rubric.scale, words)] if book.calibration else []

    def offer(*actions: str) -> Block:
        return row(*(button(words(f"review.buttons.{a}"), f"mark_{a}", submission.id, work.stamp) for a in actions))

    can_approve = work.total is not None and not work.approved
    blocks += [lines(map(italic, footer)), offer(*["approve"] * can_approve, "score", "comment")]
    blocks.append(offer("read", *["changes"] * bool(work.marks), *["skip"] * (len(waiting) > 1)))
    if unflagged := [each.submission.id for each in waiting if not each.flagged and each.total is not None]:
        label = words("review.buttons.approve_all", count=len(unflagged))
        blocks.append(row(button(label, "mark_approve_all", task.assignment.id, max(unflagged))))
    if failed := sum(each.worth_retrying for each in waiting):
        blocks.append(row(button(words("review.buttons.mark_again", count=failed), "work_remark", task.assignment.id)))
    return blocks


def changes_view(task: Task, work: Work, words: Words) -> list[Block]:
    scale = task.rubric.scale
    machine = work.machine
    first = None if machine is None else machine.evidence.raw_total if machine.calibrated_on else machine.total
    rows = [words("review.change.machine", mark=shown_total(first, scale, words))]
    for mark in work.marks:
        change = words(
            f"review.change.{mark.change}", mark=shown_total(mark.total, scale, words), text=shorten(mark.comment, 200)
        )
        rows.append(f"{moment(mark.created_at, task.group, words)}: {change}")
    return [heading(work.pupil.name), lines(rows, "• ")]


def released_report(task: Task, mark: Mark, words: Words) -> list[Block]:
    total = bold(words("review.your_mark", mark=shown_total(mark.total, task.rubric.scale, words)))
    return [
        heading(f"{task.group.name} · {title(task.assignment, 80)}"),
        lines([total, *score_lines(task, mark.scores, words)]),
        *([paragraph(mark.comment)] if mark.comment else []),
        paragraph(italic(words("review.approved_by_teacher"))),
        row(button(words("review.buttons.second_look"), "second_look", mark.submission_id)),
    ]
