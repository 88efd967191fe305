"""/release: approved marks go to their pupils in private, and the teacher hears what arrived."""

from dataclasses import replace
from functools import partial

from bot.classroom.gradebook import Gradebook, Work
from bot.classroom.ownership import may_see, own_pupil
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_gradebook, gradebook_of
from bot.commands.classes.following import follow, outcome
from bot.errors import Declined
from bot.messages import Block, button, heading, paragraph, row
from bot.views.classes import names, title, vouch_button
from bot.views.marks import released_report
from storage import assignments, classes, people, submissions
from storage.database import Transaction


def _ready(book: Gradebook) -> list[Work]:
    return [work for work in book.works if work.ready_to_release]


async def release(call: Call) -> None:
    book = await chosen_gradebook(call, _ready)
    group, assignment = book.task.group, book.task.assignment
    if not (ready := _ready(book)):
        raise Declined("review.release.nothing", title=title(assignment), count=len(book.to_review))
    question = call.words(
        "review.release.confirm", name=group.name, title=title(assignment), count=len(ready), drafts=len(book.to_review)
    )
    call.reply(paragraph(question), row(button(call.words("review.release.send"), "work_send", assignment.id)))


async def send(call: Call) -> None:
    async with call.commit() as tx:
        book = await gradebook_of(tx, call, call.number())
        if not (ready := _ready(book)):
            raise Declined("review.release.nothing", title=title(book.task.assignment), count=len(book.to_review))
        tag = follow(call, "work_report", assignment=book.task.assignment.id, pupils=[work.pupil.id for work in ready])
        for work in ready:
            await submissions.release(tx, work.submission.id, work.marks[-1].id)
            if may_see(work.pupil, work.submission):
                await call.send_to(tx, work.pupil.person_id, partial(released_report, book.task, work.marks[-1]), tag)
        call.say("review.release.sending", count=len(ready))


async def report(call: Call) -> None:
    async with call.commit() as tx:
        ended = await outcome(call, tx)
        if ended and await assignments.get(tx, ended.facts["assignment"]):
            book = await gradebook_of(tx, call, ended.facts["assignment"])
            works = [work for work in book.works if work.pupil.id in ended.facts["pupils"]]
            call.reply(*await _report(call, tx, book, works, ended.undelivered), private=True)


async def _report(
    call: Call, tx: Transaction, book: Gradebook, works: list[Work], states: dict[tuple[str, str], str]
) -> list[Block]:
    outcomes: dict[str, list[Work]] = {}
    buttons: list[Block] = []
    for work in works:
        person = await people.get(tx, work.pupil.person_id) if work.pupil.person_id else None
        if person is None or person.role == "revoked":
            fate = "no_account"
        elif not may_see(work.pupil, work.submission):
            fate = "unconfirmed"
            buttons.append(vouch_button(work.pupil, person, call.words))
        else:
            fate = states.get((person.platform, person.platform_id), "delivered")
        outcomes.setdefault(fate, []).append(work)
    delivered = len(outcomes.pop("delivered", []))
    summary = call.words("review.release.delivered", title=title(book.task.assignment), count=delivered, of=len(works))
    missed = [
        paragraph(call.words(f"review.release.{fate}", names=names([work.pupil for work in group], call.words)))
        for fate, group in outcomes.items()
    ]
    return [heading(summary), *missed, *buttons]


async def confirm_pupil(call: Call) -> None:
    async with call.commit() as tx:
        _, pupil = await own_pupil(tx, call.person, call.number())
        if pupil.person_id != call.number(1) or pupil.confirmed:
            raise Declined("core.old_button")
        await classes.save_pupil(tx, replace(pupil, confirmed=True))
        for each in await submissions.of_pupil(tx, pupil.id):
            if each.released_mark_id and not may_see(pupil, each):
                book = await gradebook_of(tx, call, each.assignment_id)
                if (work := book.work(each.id)) and work.released:
                    await call.send_to(tx, pupil.person_id, partial(released_report, book.task, work.released))
        call.say("review.release.vouched", name=pupil.name)
