"""The background task that drafts a mark for a piece of work."""

from agents.grading.graph import GRADE
from agents.grading.schema import GradeRequest, GradeResult
from agents.grading.welfare import suggests_danger
from agents.language import from_code
from bot.classroom.gradebook import Task
from bot.classroom.names import mask_names
from bot.classroom.ownership import responsible_for
from bot.classroom.worksheets import mark_worksheet
from bot.commands.call import Call
from bot.commands.grading_marks import may_repeat
from bot.locales import Words
from bot.media.documents import read_text
from bot.messages import Block, button, paragraph, row
from bot.views.classes import title
from storage import assignments, classes, submissions
from storage.classes import Pupil
from storage.submissions import Submission


def queue_marking(call: Call, submission_id: int) -> None:
    call.enqueue("work_mark", str(submission_id), cancellable=False)


async def mark(call: Call) -> None:
    call.effects.safeguarded = True
    submission = await submissions.get(call.db, call.number())
    pupil = submission and await classes.pupil(call.db, submission.pupil_id)
    assignment = submission and await assignments.get(call.db, submission.assignment_id)
    group = assignment and await classes.get(call.db, assignment.class_id)
    if not (submission and pupil and assignment and group):
        return
    call.runs_belong_to = group.teacher_id  # a draft's making is the teacher's business
    task, pool = Task(group, assignment), call.services.tools.pool
    in_danger = await pool.run(suggests_danger, submission.text, background=True)
    result = None
    if not (submission.replaced or submission.unread):
        if task.sheet:
            result = await mark_worksheet(pool, task.sheet, submission.text)
        else:
            result = await _known_result(call, submission) or await _grade(call, task, pupil, submission)

    def warning(words: Words) -> list[Block]:
        text = words("privacy.welfare.work", name=pupil.name, group=group.name, title=title(assignment))
        return [paragraph(text), row(button(words("review.buttons.read"), "mark_read", submission.id))]

    async with call.commit() as tx:
        if result:
            run_id = call.runs[0].id if call.runs else None
            await submissions.set_result(tx, submission.id, result.model_dump_json(), run_id)
        if (in_danger or (result and result.welfare_concern)) and await submissions.flag_welfare(tx, submission.id):
            told = await call.send_to(tx, (await responsible_for(tx, group)).id, warning)
            if not submission.uploaded:
                notes = ["privacy.welfare.support", *["privacy.welfare.teacher_told"] * told]
                call.reply(*(paragraph(call.words(note)) for note in notes), private=True)


async def _known_result(call: Call, submission: Submission) -> GradeResult | None:
    """The same text, handed in again for the same assignment, keeps its mark and costs nothing."""
    stored = await submissions.result_for_same_text(call.db, submission)
    result = GradeResult.model_validate_json(stored) if stored else None
    return result if result and may_repeat(result, call.model_name("grader")) else None


async def _grade(call: Call, task: Task, pupil: Pupil, submission: Submission) -> GradeResult:
    pool = call.services.tools.pool
    text, topic = (await read_text(pool, submission.text, background=True)).text, task.assignment.topic
    if call.may_reach_model("grader"):
        listed = [each.name for each in await classes.roster(call.db, task.group.id)]
        account = (await classes.account_names(call.db, task.group.id)).get(pupil.id, "")
        text = await pool.run(mask_names, text, listed, [pupil.name, account], background=True)
        topic = mask_names(topic, listed, [])
    request = GradeRequest(
        text=text,
        topic=topic,
        rubric=task.rubric,
        language=from_code(task.assignment.language) or "en",  # the teacher must be able to read what they approve
        early_exit=call.settings.grading.early_exit,
    )
    return (await call.run(GRADE, request)).result
