"""/collect: the teacher uploads work for pupils who have no chat account."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from bot.classroom.gradebook import Gradebook
from bot.classroom.names import match_name
from bot.classroom.ownership import own_submission
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_gradebook, expect, expected, gradebook_of
from bot.commands.classes.marking import queue_marking
from bot.commands.classes.materials import read_uploads
from bot.commands.classes.roster import named_pupil
from bot.errors import Declined
from bot.messages import Block, bullets, button, heading, paragraph, quote, row, shorten
from bot.views.classes import title
from storage import submissions
from storage.classes import Pupil
from storage.database import Transaction
from storage.submissions import HandedIn


async def collect(call: Call) -> None:
    await _collect(call, await chosen_gradebook(call))


async def give_files(call: Call) -> None:
    await _collect(call, await gradebook_of(call.db, call, expected(call)))


async def _collect(call: Call, book: Gradebook) -> None:
    group, assignment = book.task.group, book.task.assignment
    if not book.roster:
        raise Declined("assignments.collect.no_roster", name=group.name)
    if not call.message.all_files:
        expect(call, "work_files", assignment.id)
        call.say("assignments.collect.send", name=group.name, title=title(assignment))
        return
    call.stage("assignments.collect.reading")
    pieces, problems = await read_uploads(call)
    owners = await call.services.tools.pool.run(_sure_owners, [piece.label for piece in pieces], book.roster)
    async with call.commit() as tx:
        book = await gradebook_of(tx, call, assignment.id)
        waiting_for = {pupil.id for pupil in book.missing}
        matched = []
        for owner, piece in _by_owner(pieces, owners).items():
            submission_id = await submissions.add(tx, assignment.id, call.person.id, piece, call.message.sent_at, True)
            # Replacing work that is already in is the teacher's to decide.
            if isinstance(owner, Pupil) and owner.id in waiting_for:
                await submissions.file_under(tx, submission_id, assignment.id, owner.id)
                queue_marking(call, submission_id)
                matched.append(f"{owner.name} ← {shorten(piece.label, 60)}")
        summary = call.words("assignments.collect.matched", count=len(matched), title=title(assignment))
        blocks: list[Block] = [heading(summary), bullets(matched)]
        if problems:
            blocks += [heading(call.words("assignments.collect.left_out")), bullets(problems)]
        call.reply(*blocks)
        await _ask_next(call, tx, assignment.id)


def _sure_owners(labels: Sequence[str], roster: Sequence[Pupil]) -> list[Pupil | None]:
    return [match_name(str(PurePosixPath(label).with_suffix("")), roster).sure for label in labels]


def _by_owner(pieces: Sequence[HandedIn], owners: Sequence[Pupil | None]) -> dict[Pupil | int, HandedIn]:
    """One pupil's photographed pages are one piece. Doubtful files are keyed by position instead.

    Two documents that bear the same name are both doubtful.
    """
    sorted_out: dict[Pupil | int, HandedIn] = {}
    for position, (piece, owner) in enumerate(zip(pieces, owners, strict=True)):
        theirs = [each for each, other in zip(pieces, owners, strict=True) if other is owner] if owner else []
        if owner and (len(theirs) == 1 or all(each.unread for each in theirs)):
            sorted_out[owner] = replace(theirs[0], files=[file for each in theirs for file in each.files])
        else:
            sorted_out[position] = piece
    return sorted_out


async def resume(call: Call) -> None:
    async with call.commit() as tx:
        if not await _ask_next(call, tx, call.number()):
            call.say("assignments.collect.all_matched")


async def press_owner(call: Call) -> None:
    await _settle(call, call.number(), call.number(1))


async def give_owner(call: Call) -> None:
    await _settle(call, expected(call), None)


async def _settle(call: Call, submission_id: int, pupil_id: int | None) -> None:
    """A pupil's id of 0 leaves the file out; None means that the name was typed."""
    async with call.commit() as tx:
        _, assignment, submission = await own_submission(tx, call.person, submission_id)
        roster = (await gradebook_of(tx, call, assignment.id)).roster
        pupil = named_pupil(call.argument, roster, call) if pupil_id is None else None
        pupil = pupil or next((each for each in roster if each.id == pupil_id), None)
        if submission.pupil_id is not None or (pupil_id and not pupil):
            raise Declined("core.old_button")
        if pupil:
            await submissions.file_under(tx, submission.id, assignment.id, pupil.id)
            queue_marking(call, submission.id)
            call.reply(paragraph(f"{pupil.name} ← {shorten(submission.label, 60)}"))
        else:
            await submissions.discard(tx, submission.id)
        if not await _ask_next(call, tx, assignment.id):
            call.say("assignments.collect.all_matched")


async def _ask_next(call: Call, tx: Transaction, assignment_id: int) -> bool:
    book = await gradebook_of(tx, call, assignment_id)
    call.session.awaiting = None
    if not (unmatched := await submissions.unmatched(tx, assignment_id)):
        return False
    piece, missing = unmatched[0], book.missing
    likely = match_name(piece.label, book.roster).candidates or match_name(piece.text[:100], book.roster).candidates

    def choice(pupil: Pupil) -> Block:
        label = pupil.name if pupil in missing else call.words("assignments.collect.replace", name=pupil.name)
        return row(button(shorten(label, 60), "work_owner", piece.id, pupil.id))

    expect(call, "work_owner", piece.id)
    call.reply(
        paragraph(call.words("assignments.collect.whose", file=shorten(piece.label, 100), count=len(unmatched))),
        *([quote(shorten(piece.text, 160))] if piece.text else []),
        *map(choice, likely or missing[:4]),
        row(
            button(call.words("review.buttons.read"), "mark_read", piece.id),
            button(call.words("assignments.collect.leave_out"), "work_owner", piece.id, 0),
        ),
    )
    return True
