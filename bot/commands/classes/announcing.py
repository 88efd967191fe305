"""Tells a class of new work or a new deadline: in its group, or else each pupil in private."""

from collections.abc import Sequence
from functools import partial

from bot.classroom.gradebook import Task
from bot.classroom.ownership import bound_chat
from bot.commands.call import Call
from bot.commands.classes.following import follow, outcome
from bot.commands.classes.materials import worksheet_blocks
from bot.locales import Words
from bot.messages import Block, paragraph
from bot.views.classes import announcement, moment, title
from storage import assignments, classes
from storage.database import Reader


def moved(task: Task, due_at: float, words: Words) -> list[Block]:
    when = moment(due_at, task.group, words)
    return [paragraph(words("assignments.moved", name=task.group.name, title=title(task.assignment), when=when))]


async def tell_class(call: Call, db: Reader, task: Task, *, new: bool, sheet: Sequence[Block] = ()) -> None:
    if chat := bound_chat(task.group):
        tag = follow(call, "work_announced", assignment=task.assignment.id, new=new)
        call.announce(call.message.platform, chat, *_news(task, new, sheet, call.words), tag=tag)
    else:
        await _tell_each(call, db, task, new, sheet)


async def check_announcement(call: Call) -> None:
    """The bot may have been removed from the group, or never have been allowed to post there."""
    ended = await outcome(call, call.db)
    if ended is None or "failed" not in ended.undelivered.values():
        return
    assignment = await assignments.get(call.db, ended.facts["assignment"])
    group = assignment and await classes.get(call.db, assignment.class_id)
    if not (assignment and group):
        return
    task, new = Task(group, assignment), ended.facts["new"]
    sheet = await worksheet_blocks(call, task) if new else []
    async with call.commit() as tx:
        await _tell_each(call, tx, task, new, sheet)
        call.reply(paragraph(call.words("assignments.not_announced", name=group.name)), private=True)


async def _tell_each(call: Call, db: Reader, task: Task, new: bool, sheet: Sequence[Block]) -> None:
    for pupil in await classes.roster(db, task.group.id):
        await call.send_to(db, pupil.person_id, partial(_news, task, new, sheet))


def _news(task: Task, new: bool, sheet: Sequence[Block], words: Words) -> list[Block]:
    due_at = task.assignment.due_at or 0
    return [*announcement(task, due_at, words), *sheet] if new else moved(task, due_at, words)
