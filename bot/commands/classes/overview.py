"""A teacher's view of the work that is set, and of who is missing."""

from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_class, chosen_gradebook
from bot.errors import Declined
from bot.messages import button, heading, lines, row
from bot.views.classes import assignment_card, moment, title
from storage import assignments, submissions

_LISTED = 10


async def list_assignments(call: Call) -> None:
    group = await chosen_class(call)
    numbered = list(enumerate(await assignments.published(call.db, group.id), start=1))[-_LISTED:]
    if not numbered:
        raise Declined("assignments.none_yet", name=group.name)
    call.reply(
        heading(group.name),
        lines(f"#{number} {title(each)} · {moment(each.due_at or 0, group, call.words)}" for number, each in numbered),
        *(row(button(f"#{number} {title(each, 40)}", "work_open", each.id)) for number, each in numbered),
    )


async def missing(call: Call) -> None:
    book = await chosen_gradebook(call)
    unmatched = await submissions.unmatched(call.db, book.task.assignment.id)
    call.reply(*assignment_card(book, len(unmatched), call.words))
