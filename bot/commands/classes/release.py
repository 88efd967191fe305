"""/release: approved marks go to their pupils in private."""

import time

from bot.classroom import release as releasing
from bot.classroom.refusals import NeedsConsent
from bot.commands.call import Call
from bot.commands.classes.choosing import chosen_gradebook
from bot.errors import Declined
from bot.messages import button, paragraph, row


async def release(call: Call) -> None:
    book, words = await chosen_gradebook(call, lambda tally: tally.to_release), call.words
    homework = book.homework
    if not book.to_release:
        raise Declined("review.release.nothing", title=homework.title(), count=len(book.to_review))
    about = {"name": homework.school_class.name, "title": homework.title()}
    notes = [words("review.release.confirm", count=len(book.to_release), drafts=len(book.to_review), **about)]
    fields: list[object] = [homework.assignment.id]
    if others := releasing.could_use_the_key(book, time.time()):
        notes.append(words("review.release.key_warning", count=len(others)))
        fields.append("sure")
    call.reply(*map(paragraph, notes), row(button(words("review.release.send"), "work_send", *fields)))


async def send(call: Call) -> None:
    try:
        async with call.unit() as unit:
            released = await releasing.release(unit, call.number(), sure="sure" in call.button_fields)
            call.say("review.release.sending", count=len(released))
    except NeedsConsent:
        await release(call)
