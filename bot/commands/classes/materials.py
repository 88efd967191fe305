"""What an assignment is made from, and reading what is handed in for it."""

import asyncio
import io
from collections.abc import Sequence

from agents.exercise.schema import Exercise
from agents.grading.manuscript import count_words
from agents.grading.rubric import Rubric, default_rubric
from bot.classroom.gradebook import Task
from bot.commands.call import Call
from bot.commands.grading_marks import own_rubric
from bot.errors import Declined
from bot.media.archives import Member, members, open_zip
from bot.media.documents import read_document
from bot.media.essays import FOR_THE_TEACHER, read_pasted_essay
from bot.media.formats import picture_type, sniff
from bot.media.isolated import read_isolated
from bot.media.typeset.worksheet import Printout, as_pdf
from bot.media.unreadable import MOST_ESSAY_WORDS, Unreadable, contents
from bot.messages import Block, File, shorten
from bot.views.exercise import sheet_blocks
from storage import assignments
from storage.submissions import HandedIn

MOST_UPLOADS = 500
_LONGEST_GREETING = 15


async def rubric_for_assignment(call: Call) -> Rubric:
    return await own_rubric(call.db, call.person.id) or default_rubric(call.language)


async def worksheet_for_assignment(call: Call) -> tuple[str, str]:
    """The title and a copy of the teacher's last exercise."""
    stored = await assignments.latest_exercise(call.db, call.person.id)
    if stored is None:
        raise Declined("assignments.no_worksheet")
    return Exercise.model_validate_json(stored).sheet.title, stored


async def worksheet_blocks(call: Call, task: Task) -> list[Block]:
    """The questions and their PDF, never the key. Nothing for an essay."""
    if task.exercise is None:
        return []
    pdf = await as_pdf(call.services.tools.pool, Printout([("", task.exercise)], call.language))
    printable = (
        [File(name=f"{call.words('exercise.files.sheet')}.pdf", data=pdf, media_type="application/pdf")] if pdf else []
    )
    return [*sheet_blocks(task.exercise, call.words)[1:], *printable]


async def read_work(call: Call) -> HandedIn | None:
    """A pupil's message as one piece of work: its files together, or else its text. None when it holds neither."""
    message, pool = call.message, call.services.tools.pool
    quoted = message.quoted
    own_quote = quoted if quoted and quoted.sender and quoted.sender.id == message.sender.id else None
    files = message.files or (own_quote.files if own_quote else ())
    text = call.argument or (own_quote.text if own_quote and not files else "")
    name = ""
    try:
        parts = []
        for file in files:
            name = file.name
            parts.append(await _read_file(call, name, contents(file)))
        if parts:
            # A few words beside a file are a greeting; more are part of the work.
            typed = [text] if count_words(text) > _LONGEST_GREETING else []
            name, text = "", "\n\n".join([*typed, *(part.text for part in parts if part.text)])
        if not (parts or text):
            return None
        if text:
            await read_pasted_essay(pool, text)  # refuses what is too long, while the pupil can still mend it
    except Unreadable as problem:
        raise Declined("assignments.not_taken", reason=problem.explain(call.words, name)) from None
    return (
        _together(parts, text)
        if parts
        else HandedIn(call.words("review.words", count=count_words(text)), text, None, [])
    )


def _together(parts: Sequence[HandedIn], text: str) -> HandedIn:
    """If any page cannot be read by a machine, the whole waits for the teacher."""
    unread = next(filter(None, (part.unread for part in parts)), None)
    label = shorten(", ".join(part.label for part in parts), 200)
    return HandedIn(label, text, unread, [file for part in parts for file in part.files])


async def read_uploads(call: Call) -> tuple[list[HandedIn], list[str]]:
    """Each file of a teacher's upload, ZIPs opened, and a line about each one that cannot be used."""
    pool, pieces, problems = call.services.tools.pool, [], []
    found: list[Member] = []
    for file in call.message.all_files:
        try:
            found += await read_isolated(pool, _unzipped, file.name, contents(file), background=True)
        except Unreadable as problem:
            found.append(Member(file.name, problem=problem))
    if len(found) > MOST_UPLOADS:
        raise Declined("assignments.not_taken", reason=Unreadable("too_many_files", MOST_UPLOADS).explain(call.words))

    async def read(member: Member) -> HandedIn | Unreadable:
        try:
            return member.problem or await _read_file(call, member.name, member.data, background=True)
        except Unreadable as problem:
            return problem

    for member, outcome in zip(found, await asyncio.gather(*map(read, found)), strict=True):
        if isinstance(outcome, Unreadable):
            problems.append(outcome.explain(call.words, member.name))
        else:
            pieces.append(outcome)
    return pieces, problems


def _unzipped(name: str, data: bytes) -> list[Member]:
    return list(members(open_zip(io.BytesIO(data)))) if sniff(name, data) == "zip" else [Member(name, data)]


async def _read_file(call: Call, name: str, data: bytes, background: bool = False) -> HandedIn:
    original = [(name.rpartition("/")[2], picture_type(data) or "", data)]
    try:
        document = await read_document(
            call.services.tools.pool, name, data, most_words=MOST_ESSAY_WORDS, background=background
        )
    except Unreadable as problem:
        if problem.cause not in FOR_THE_TEACHER:
            raise
        return HandedIn(name, "", problem.cause, original)
    return HandedIn(name, document.text, None, original)
