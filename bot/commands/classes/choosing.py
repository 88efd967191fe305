"""Which class and assignment a teacher's command or button is about."""

from collections.abc import Callable

from bot.classroom.gradebook import Gradebook, load_gradebook
from bot.classroom.ownership import current_class, own_assignment
from bot.commands.call import Call
from bot.errors import Declined
from bot.messages import shorten
from storage import assignments
from storage.classes import Class
from storage.database import Reader

_RECENT = 6


async def chosen_class(call: Call) -> Class:
    return await current_class(call.db, call.person, call.message.chat)


async def gradebook_of(db: Reader, call: Call, assignment_id: int | None) -> Gradebook:
    return await load_gradebook(db, *await own_assignment(db, call.person, assignment_id))


async def chosen_gradebook(
    call: Call, prefer: Callable[[Gradebook], object] = lambda book: True, named: str | None = None
) -> Gradebook:
    """A button's assignment; or the one named by number or words; or the class's latest that suits."""
    if call.message.button:
        return await gradebook_of(call.db, call, call.number())
    group = await chosen_class(call)
    work_set = await assignments.published(call.db, group.id)
    if not work_set:
        raise Declined("assignments.none_yet", name=group.name)
    if named := call.argument if named is None else named:
        numbered = [each for number, each in enumerate(work_set, start=1) if named.lstrip("#") == str(number)]
        matches = numbered or [each for each in work_set if named.casefold() in each.topic.casefold()]
        if not matches:
            raise Declined("assignments.unknown", name=group.name, typed=shorten(named, 40))
        return await load_gradebook(call.db, group, matches[-1])
    for assignment in reversed(work_set[-_RECENT:]):
        if prefer(book := await load_gradebook(call.db, group, assignment)):
            return book
    return await load_gradebook(call.db, group, work_set[-1])


def expect(call: Call, listener: str, about: int) -> None:
    """Send the person's next plain message to a listener, with the id of the row that it is about."""
    # Only state that changed follows a question from a group to the private chat, so each asking must differ.
    call.session.awaiting, call.session.state["classes"] = listener, {"about": about, "asked_at": call.entry_id}


def expected(call: Call) -> int:
    """The id given to `expect`. The wait is over, unless the listener declines and so leaves the session as it was."""
    call.session.awaiting = None
    return int(call.session.state.pop("classes", {}).get("about", 0))
