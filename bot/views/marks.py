"""A mark as it is shown, and what a pupil is sent when it is released."""

from collections.abc import Sequence

from agents.grading.redrafts import recurring_slips
from agents.grading.rubric import Scale
from agents.isolation.pool import IsolationPool
from bot.classroom.homework import Homework
from bot.classroom.own_work import ReleasedMark
from bot.locales import Words
from bot.messages import Block, bold, button, heading, italic, lines, paragraph, row, shorten
from bot.views.grading import bar
from bot.views.grading_changes import recurring_view
from bot.views.grading_copy import Copy, annotated_copies
from bot.views.worksheet_work import solution_blocks, solution_file
from storage.class_records import Scores

_TICKS = {1.0: "✓", 0.0: "✗", None: "?"}


def shown_total(total: float | None, scale: Scale, words: Words) -> str:
    return words("review.no_mark") if total is None else scale.show(total, words.language)


def shown_score(homework: Homework, key: str, score: float, words: Words) -> str:
    return Scale(maximum=homework.out_of(key)).show(score, words.language)


def score_lines(homework: Homework, scores: Scores, words: Words) -> list[str]:
    if homework.sheet:
        return ["  ".join(f"{key} {_TICKS.get(score, '½')}" for key, score in scores.items())] if scores else []
    return [
        f"{bar(score)} {criterion.name} {shown_score(homework, criterion.key, score, words)}"
        for criterion in homework.criteria
        if (score := scores.get(criterion.key)) is not None
    ]


async def released_report(pool: IsolationPool, released: ReleasedMark, words: Words) -> list[Block]:
    homework, mark, submission = released.homework, released.mark, released.submission
    blocks: list[Block] = [heading(f"{homework.school_class.name} · {homework.title(80)}")]
    if mark.total is not None:
        total = bold(words("review.your_mark", mark=shown_total(mark.total, homework.rubric.scale, words)))
        blocks.append(lines([total, *score_lines(homework, mark.scores, words)]))
    if mark.comment:
        blocks.append(paragraph(mark.comment))
    blocks += [paragraph(italic(f"“{shorten(each.quote.text, 160)}”"), "\n", each.text) for each in released.notes.own]
    # Worked solutions would make a second try pointless.
    if homework.sheet and not submission.returned:
        blocks += solution_blocks(homework.sheet, submission.text, mark.scores, words)
    if submission.returned and not submission.replaced:
        blocks.append(paragraph(bold(words("review.redraft.wanted"))))
    blocks.append(paragraph(italic(words("review.approved_by_teacher"))))
    blocks.append(row(button(words("review.buttons.second_look"), "second_look", submission.id)))
    if homework.exercise and not submission.returned:
        blocks += await solution_file(pool, homework.exercise, words)
    return [*blocks, *_annotated_copy(released, words)]


def _annotated_copy(released: ReleasedMark, words: Words) -> list[Block]:
    homework, mark, submission, draft = released.homework, released.mark, released.submission, released.kept_draft
    if draft is None or not (draft.corrections or any(each.quote for each in (*draft.strengths, *draft.next_steps))):
        return []
    text, topic = submission.marked_text or submission.text, homework.assignment.topic
    copy = Copy(
        homework.title(30),
        topic,
        text,
        draft,
        homework.rubric,
        mark=mark.total,
        scores=mark.scores,
        comment=mark.comment,
    )
    return [annotated_copies([copy], words)]


def recurring_slips_view(released: Sequence[ReleasedMark], words: Words) -> list[Block]:
    """The marks come latest first, and only the last version of each essay counts."""
    essays = {each.homework.assignment.id: each.draft for each in reversed(released) if not each.homework.sheet}
    patterns = recurring_slips([draft for draft in essays.values() if draft])
    return recurring_view(patterns, words) if patterns else []
