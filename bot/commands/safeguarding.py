"""Writing that suggests a pupil is in danger goes to their teachers. Pupils are told so when they join."""

from agents.grading.schema import GradeResult
from agents.grading.welfare import suggests_danger
from bot.commands.call import Call
from bot.locales import Words
from bot.messages import Block, paragraph, quote, shorten
from storage import classes
from storage.database import Transaction

# Longer writing is an essay, which the grader screens away from the event loop.
_LONGEST_SCREENED = 4000


async def watch(call: Call, tx: Transaction) -> None:
    """Part of every message's commit."""
    if call.standing != "member" or call.effects.safeguarded or call.effects.erased or call.message.sender.anonymous:
        return
    text = "" if call.message.task else call.message.text[:_LONGEST_SCREENED]
    said = bool(text) and suggests_danger(text)
    if not (said or any(isinstance(run.result, GradeResult) and run.result.welfare_concern for run in call.runs)):
        return
    told = set()
    for pupil in await classes.places_of(tx, call.person.id):
        group = await classes.get(tx, pupil.class_id)
        if group and group.teacher_id not in told:

            def warning(words: Words, name: str = pupil.name, group: str = group.name) -> list[Block]:
                key = "privacy.welfare.message" if said else "privacy.welfare.essay"
                return [paragraph(words(key, name=name, group=group)), *[quote(shorten(text, 1500))] * said]

            told.add(group.teacher_id)
            await call.send_to(tx, group.teacher_id, warning)
    notes = ["privacy.welfare.support", *["privacy.welfare.teacher_told"] * bool(told)]
    call.reply(*(paragraph(call.words(note)) for note in notes), private=True)
